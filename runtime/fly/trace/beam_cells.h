// Which of 4^3 cells a thick segment may touch: the inner loop of every ray.
#ifndef WENDI_FLY_TRACE_BEAM_CELLS_H
#define WENDI_FLY_TRACE_BEAM_CELLS_H

#include "platform/simd.h"

// Projection p is onto axes p and p + 1. In it a cell's side of the line is a sum, kept in bytes:
// a term for the node plus a term for the cell, which is the same in every node of every size.
typedef struct wendi_beam {
    wendi_f4 from;
    wendi_f4 first_weights;  // of axis p in the sum
    wendi_f4 second_weights; // of axis p + 1
    wendi_f4 cell_width;     // how far from the line a cell's centre may lie, for a thin line
    wendi_f4 reach_width;    // and how much further for the beam's reach, at one voxel a cell
    wendi_i4 low, high;      // the voxels that bound the beam
    _Alignas(16) int8_t cell_terms[3][16];
} wendi_beam;

// 2^-shift for each even shift.
extern const float wendi_cell_scales[7][4];

// By a nibble of the places along an axis that are out of the beam's bounds, the cells that are
// not.
extern const uint64_t wendi_cells_in_range[3][16];

WENDI_INLINE void wendi_beam_set_terms(wendi_beam* beam);

// `reach` is the distance from the segment within which voxels matter. The ends must be in bounds,
// or no more than the reach and a few voxels outside.
WENDI_INLINE void wendi_beam_init(wendi_beam* beam, wendi_f4 from, wendi_f4 to, float reach,
                                  const int32_t counts[3]) {
    wendi_f4 reaches = wendi_f4_splat(reach), zero = wendi_f4_splat(0);
    wendi_f4 last = wendi_i4_to_f4(wendi_i4_set(counts[0] - 1, counts[1] - 1, counts[2] - 1, 0));
    wendi_f4 low = wendi_f4_sub(wendi_f4_min(from, to), reaches);
    wendi_f4 high = wendi_f4_add(wendi_f4_max(from, to), reaches);
    beam->low = wendi_f4_truncate(wendi_f4_clamp(low, zero, last));
    beam->high = wendi_f4_truncate(wendi_f4_clamp(high, zero, last));

    // Sums of touched nodes stay within a byte at this many steps to a cell.
    wendi_f4 steps = wendi_f4_splat(120 / (2 + reach));
    wendi_f4 first = wendi_f4_sub(to, from), second = wendi_f4_yzx(first);
    wendi_f4 span = wendi_f4_add(wendi_f4_abs(first), wendi_f4_abs(second));
    wendi_f4 scale = wendi_f4_div(steps, wendi_f4_max(span, wendi_f4_splat(1e-20F)));
    beam->from = from;
    first = wendi_f4_mul(first, scale);
    second = wendi_f4_mul(second, scale);
    beam->first_weights = second;
    beam->second_weights = first;
    // Each term is rounded by up to half a step; the rest covers the error of the floats.
    beam->cell_width = wendi_f4_add(wendi_f4_scale(steps, 0.5F), wendi_f4_splat(1.25F));
    wendi_f4 length =
        wendi_f4_sqrt(wendi_f4_add(wendi_f4_mul(first, first), wendi_f4_mul(second, second)));
    beam->reach_width = wendi_f4_mul(length, reaches);
    wendi_beam_set_terms(beam);
}

// The node's term, and the width that a sum must be within, for cells of 1 << shift.
WENDI_INLINE void wendi_beam_node_terms(const wendi_beam* beam, wendi_i4 corner, uint32_t shift,
                                        wendi_i4* terms, wendi_i4* widths) {
    wendi_f4 scale = wendi_f4_load(wendi_cell_scales[shift / 2]);
    wendi_f4 offset = wendi_f4_mul(wendi_f4_sub(wendi_i4_to_f4(corner), beam->from), scale);
    wendi_f4 centre = wendi_f4_add(offset, wendi_f4_splat(2));
    *terms = wendi_f4_round(wendi_f4_sub(wendi_f4_mul(centre, beam->first_weights),
                                         wendi_f4_mul(wendi_f4_yzx(centre), beam->second_weights)));
    *widths =
        wendi_f4_truncate(wendi_f4_add(beam->cell_width, wendi_f4_mul(beam->reach_width, scale)));
}

#if defined(WENDI_SSE)
#include "runtime/fly/trace/beam_cells_sse.h"
#elif defined(WENDI_NEON)
#include "runtime/fly/trace/beam_cells_neon.h"
#else
#include "runtime/fly/trace/beam_cells_scalar.h"
#endif

#endif
