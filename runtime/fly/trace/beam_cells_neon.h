// The NEON form of beam_cells_scalar.h.
#ifndef WENDI_FLY_TRACE_BEAM_CELLS_NEON_H
#define WENDI_FLY_TRACE_BEAM_CELLS_NEON_H

#include "runtime/fly/trace/beam_cells.h"

WENDI_INLINE wendi_i4 wendi_pairs_of(wendi_i4 firsts, wendi_i4 seconds) {
    return vsliq_n_s32(firsts, seconds, 16);
}

WENDI_INLINE wendi_i4 wendi_beam_place(const wendi_beam* beam, wendi_i4 centre) {
    int32x4_t before = vmvnq_s32(wendi_i4_sub(beam->high, centre));
    return wendi_pairs_of(wendi_i4_sub(beam->low, centre),
                          vcopyq_laneq_s32(vextq_s32(before, before, 1), 2, before, 0));
}

WENDI_INLINE wendi_i4 wendi_beam_centre(const wendi_beam* beam, wendi_i4 place) {
    return wendi_i4_sub(beam->low, vsetq_lane_s32(0, vmovl_s16(vmovn_s32(place)), 3));
}

WENDI_INLINE wendi_i4 wendi_place_of_cell(wendi_i4 place, const wendi_cell_move* move,
                                          uint32_t shift) {
    return vreinterpretq_s32_s16(vmlaq_n_s16(vreinterpretq_s16_s32(place),
                                             vreinterpretq_s16_u8(vld1q_u8((const uint8_t*)move)),
                                             (int16_t)(1 << (shift - 1))));
}

// Each projection's cells are in the order of a node's bits, so the last's are at x + 4z.
WENDI_INLINE void wendi_beam_set_terms(wendi_beam* beam) {
    static const int16_t across[8] = {-3, -1, 1, 3, -3, -1, 1, 3};
    static const int16_t rows[8] = {-3, -3, -3, -3, -1, -1, -1, -1};
    int16_t weights[8];
    vst1q_s16(weights,
              vshrq_n_s16(vreinterpretq_s16_s32(beam->weights), WENDI_BEAM_FRACTION_BITS - 7));
    for (size_t plane = 0; plane < 3; plane++) {
        int16x8_t sums =
            vmlsq_n_s16(vmulq_n_s16(vld1q_s16(plane == 2 ? across : rows), weights[2 * plane + 1]),
                        vld1q_s16(plane == 2 ? rows : across), weights[2 * plane]);
        int8x8_t half = vrshrn_n_s16(sums, 8);
        vst1q_s8(beam->cell_terms[plane], vcombine_s8(half, vneg_s8(vrev64_s8(half))));
    }
}

WENDI_INLINE uint64_t wendi_beam_cells_in_range(uint64_t cells, wendi_i4 place, uint32_t shift) {
    int16x8_t shifted = vshlq_s16(vreinterpretq_s16_s32(place), vdupq_n_s16((int16_t)-shift));
    uint32x4_t cut =
        vreinterpretq_u32_s16(vmaxq_s16(vaddq_s16(shifted, vdupq_n_s16(2)), vdupq_n_s16(0)));
    uint16x8_t indices = vreinterpretq_u16_u32(vsraq_n_u32(cut, cut, 14));
    return cells & wendi_cells_in_range[0][vgetq_lane_u16(indices, 0)] &
           wendi_cells_in_range[1][vgetq_lane_u16(indices, 2)] &
           wendi_cells_in_range[2][vgetq_lane_u16(indices, 4)];
}

// A byte of ones for each cell of a projection that the line misses.
WENDI_INLINE uint8x16_t wendi_beam_misses(const wendi_beam* beam, int32x4_t terms, int32x4_t limits,
                                          uint32_t plane) {
    uint8x16_t lane = vdupq_n_u8((uint8_t)(4 * plane));
    uint8x16_t sums = vaddq_u8(vqtbl1q_u8(vreinterpretq_u8_s32(terms), lane),
                               vreinterpretq_u8_s8(vld1q_s8(beam->cell_terms[plane])));
    return vcgtq_u8(sums, vqtbl1q_u8(vreinterpretq_u8_s32(limits), lane));
}

WENDI_INLINE uint64_t wendi_beam_cells_missed(const wendi_beam* beam, wendi_i4 place,
                                              uint32_t shift, wendi_i4 widths) {
    int32x4_t bias = vaddq_s32(widths, vdupq_n_s32(1)), limits = vaddq_s32(bias, widths);
    int32x4_t terms =
        vmlal_s16(vmlal_s16(beam->offsets, vmovn_s32(place), vmovn_s32(beam->weights)),
                  vshrn_n_s32(place, 16), vshrn_n_s32(beam->weights, 16));
    terms = vaddq_s32(wendi_i4_shift_right(terms, shift + WENDI_BEAM_FRACTION_BITS), bias);

    // Gather each row of four answers into a nibble, and spread it along the third axis.
    uint8x16_t bits = vreinterpretq_u8_u32(vdupq_n_u32(0x08040201));
    uint8x16_t rows = vpaddq_u8(vandq_u8(wendi_beam_misses(beam, terms, limits, 0), bits),
                                vandq_u8(wendi_beam_misses(beam, terms, limits, 2), bits));
    rows = vpaddq_u8(rows, rows);
    uint8x16_t by_y = vreinterpretq_u8_u32(vdupq_laneq_u32(vreinterpretq_u32_u8(rows), 0));
    static const uint8_t planes[16] = {4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7};
    uint8x16_t nibbles = vorrq_u8(vorrq_u8(by_y, vqtbl1q_u8(rows, vld1q_u8(planes))),
                                  wendi_beam_misses(beam, terms, limits, 1));
    uint16x8_t pairs = vreinterpretq_u16_u8(nibbles);
    return vget_lane_u64(vreinterpret_u64_u8(vsli_n_u8(vmovn_u16(pairs), vshrn_n_u16(pairs, 8), 4)),
                         0);
}

#endif
