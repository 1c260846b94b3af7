// Which of 4^3 cells a thick segment may touch: the inner loop of every ray.
#ifndef WENDI_FLY_TRACE_BEAM_CELLS_H
#define WENDI_FLY_TRACE_BEAM_CELLS_H

#include "platform/simd.h"

#include <stddef.h>

// Projection p is onto axes p and p + 1. In it a cell's side of the line is a sum, kept in bytes:
// a term for the node plus a term for the cell, which is the same in every node of every size.
//
// A node is known by its place, a pair of shorts for each projection: by how many voxels the beam's
// bounds begin after the node's centre on the first axis, and end before it on the second. That
// tells which cells are in bounds, and the node's term is linear in it.
typedef struct wendi_beam {
    wendi_i4 low, high;   // the voxels that bound the beam
    wendi_i4 weights;     // a pair for each projection, in fractions of a step of the sum
    wendi_i4 offsets;     // the sums at place 0, likewise
    wendi_f4 cell_width;  // how far from the line a cell's centre may lie, for a thin line
    wendi_f4 reach_width; // and how much further for the beam's reach, at one voxel a cell
    _Alignas(16) int8_t cell_terms[3][16];
} wendi_beam;

enum { WENDI_BEAM_FRACTION_BITS = 9 };

// From a node's place to a cell's, in half cells.
typedef struct wendi_cell_move {
    _Alignas(16) int16_t place[6];
    uint32_t cells_after; // in Morton order
} wendi_cell_move;

extern const wendi_cell_move wendi_cell_moves[64];

// 2^-shift for each even shift.
extern const float wendi_cell_scales[7][4];

// For each projection, the cells that are left without the first i on its first axis and the last j
// on its second, at i + 4j.
extern const uint64_t wendi_cells_in_range[3][16];

// The cells along z from the first. Compilers that see the value multiply by it in five steps.
extern const uint64_t wendi_cell_column;

#if defined(WENDI_SSE)
#include "runtime/fly/trace/beam_cells_sse.h"
#elif defined(WENDI_NEON)
#include "runtime/fly/trace/beam_cells_neon.h"
#else
#include "runtime/fly/trace/beam_cells_scalar.h"
#endif

// `reach` is the distance from the segment within which voxels matter. The ends must be in bounds,
// or no more than the reach and a few voxels outside.
WENDI_INLINE void wendi_beam_bound(wendi_beam* beam, wendi_f4 from, wendi_f4 to, float reach,
                                   wendi_f4 last_voxel) {
    wendi_f4 reaches = wendi_f4_splat(reach), zero = wendi_f4_splat(0);
    wendi_f4 low = wendi_f4_sub(wendi_f4_min(from, to), reaches);
    wendi_f4 high = wendi_f4_add(wendi_f4_max(from, to), reaches);
    beam->low = wendi_f4_truncate(wendi_f4_clamp(low, zero, last_voxel));
    beam->high = wendi_f4_truncate(wendi_f4_clamp(high, zero, last_voxel));
}

// Sets the rest. The line goes through the segment's middle, in a direction that has been rounded.
WENDI_INLINE void wendi_beam_aim(wendi_beam* beam, wendi_f4 from, wendi_f4 to, float reach,
                                 bool is_thin) {
    const float fractions = 1 << WENDI_BEAM_FRACTION_BITS;
    // Sums of touched nodes stay within a byte at this many steps to a cell.
    float steps = 120 / (2 + reach);
    wendi_f4 step = wendi_f4_sub(to, from), size = wendi_f4_abs(step);
    wendi_f4 span = wendi_f4_add(size, wendi_f4_yzx(size));
    wendi_f4 scale =
        wendi_f4_div(wendi_f4_splat(steps * fractions), wendi_f4_max(span, wendi_f4_splat(1e-20F)));
    wendi_i4 first_weights = wendi_f4_round(wendi_f4_mul(wendi_f4_yzx(step), scale));
    wendi_i4 second_weights = wendi_f4_round(wendi_f4_mul(step, scale));
    beam->weights = wendi_pairs_of(first_weights, second_weights);

    wendi_f4 first = wendi_i4_to_f4(first_weights), second = wendi_i4_to_f4(second_weights);
    wendi_f4 middle = wendi_f4_add(from, wendi_f4_scale(step, 0.5F));
    wendi_f4 end = wendi_i4_to_f4(wendi_i4_add(beam->high, wendi_i4_set(1, 1, 1, 1)));
    beam->offsets = wendi_f4_round(
        wendi_f4_add(wendi_f4_mul(first, wendi_f4_sub(middle, wendi_i4_to_f4(beam->low))),
                     wendi_f4_mul(second, wendi_f4_yzx(wendi_f4_sub(end, middle)))));

    // A cell's term is rounded by up to half a step; the rest covers the error of the floats.
    beam->cell_width = wendi_f4_splat(steps / 2 + 0.8F);
    wendi_f4 length =
        is_thin
            ? wendi_f4_splat(steps * fractions + 1)
            : wendi_f4_sqrt(wendi_f4_add(wendi_f4_mul(first, first), wendi_f4_mul(second, second)));
    wendi_f4 drift = wendi_f4_scale(span, 0.25F / fractions);
    beam->reach_width = wendi_f4_add(wendi_f4_scale(length, reach / fractions), drift);
    wendi_beam_set_terms(beam);
}

// The most that the sum of a touched cell of 1 << shift can be. The least is one under minus that.
WENDI_INLINE wendi_i4 wendi_beam_widths(const wendi_beam* beam, uint32_t shift) {
    wendi_f4 reach = wendi_f4_mul(beam->reach_width, wendi_f4_load(wendi_cell_scales[shift / 2]));
    return wendi_f4_truncate(
        wendi_f4_min(wendi_f4_add(beam->cell_width, reach), wendi_f4_splat(INT8_MAX)));
}

#endif
