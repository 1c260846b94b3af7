// The NEON form of beam_cells_scalar.h.
#ifndef WENDI_FLY_TRACE_BEAM_CELLS_NEON_H
#define WENDI_FLY_TRACE_BEAM_CELLS_NEON_H

#include "runtime/fly/trace/beam_cells.h"

WENDI_INLINE void wendi_beam_set_terms(wendi_beam* beam) {
    static const int16_t across[8] = {-3, -1, 1, 3, -3, -1, 1, 3};
    static const int16_t rows[2][8] = {{-3, -3, -3, -3, -1, -1, -1, -1}, {1, 1, 1, 1, 3, 3, 3, 3}};
    int32_t first[4], second[4];
    wendi_i4_store(first, wendi_f4_round(wendi_f4_scale(beam->first_weights, 128)));
    wendi_i4_store(second, wendi_f4_round(wendi_f4_scale(beam->second_weights, 128)));
    for (uint32_t plane = 0; plane < 3; plane++)
        for (uint32_t half = 0; half < 2; half++) {
            // Only the low byte of the rounded quotient is kept, so the sums may wrap.
            int16x8_t sums = vmlsq_n_s16(vmulq_n_s16(vld1q_s16(across), (int16_t)first[plane]),
                                         vld1q_s16(rows[half]), (int16_t)second[plane]);
            vst1_s8(&beam->cell_terms[plane][8 * half], vrshrn_n_s16(sums, 8));
        }
}

WENDI_INLINE uint64_t wendi_beam_cells(const wendi_beam* beam, wendi_i4 corner, uint32_t shift) {
    // For each projection: the place in it of each cell of a node's first plane, and what each next
    // plane adds to that.
    static const uint8_t places[3][16] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                                          {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3},
                                          {0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12}};
    static const uint8_t strides[3] = {0, 4, 1};
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    static const int32_t steps[4] = {0, 1, 2, 3};
    wendi_i4 term_lanes, width_lanes;
    wendi_beam_node_terms(beam, corner, shift, &term_lanes, &width_lanes);
    int32_t terms[4], widths[4], low[4], high[4];
    wendi_i4_store(terms, term_lanes);
    wendi_i4_store(widths, width_lanes);
    wendi_i4_store(low, wendi_i4_shift_right(wendi_i4_sub(beam->low, corner), shift));
    wendi_i4_store(high, wendi_i4_shift_right(wendi_i4_sub(beam->high, corner), shift));

    uint64_t in_range = UINT64_MAX;
    uint8x16_t missed[4] = {vdupq_n_u8(0), vdupq_n_u8(0), vdupq_n_u8(0), vdupq_n_u8(0)};
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32x4_t outside = vorrq_u32(vcltq_s32(vld1q_s32(steps), vdupq_n_s32(low[axis])),
                                       vcgtq_s32(vld1q_s32(steps), vdupq_n_s32(high[axis])));
        in_range &=
            wendi_cells_in_range[axis]
                                [vaddvq_u32(vshlq_u32(vshrq_n_u32(outside, 31), vld1q_s32(steps)))];
        int8x16_t sums =
            vaddq_s8(vdupq_n_s8((int8_t)terms[axis]), vld1q_s8(beam->cell_terms[axis]));
        uint8x16_t misses = vcgtq_s8(vabsq_s8(sums), vdupq_n_s8((int8_t)widths[axis]));
        for (uint32_t z = 0; z < 4; z++)
            missed[z] = vorrq_u8(
                missed[z], vqtbl1q_u8(misses, vaddq_u8(vld1q_u8(places[axis]),
                                                       vdupq_n_u8((uint8_t)(z * strides[axis])))));
    }
    for (uint32_t z = 0; z < 4; z++) missed[z] = vandq_u8(missed[z], vld1q_u8(bits));
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(missed[0], missed[1]), vpaddq_u8(missed[2], missed[3]));
    return in_range & ~vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

#endif
