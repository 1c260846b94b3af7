// The scalar twin of beam_cells_sse.h, and the statement of what it computes.
#ifndef WENDI_FLY_TRACE_BEAM_CELLS_SCALAR_H
#define WENDI_FLY_TRACE_BEAM_CELLS_SCALAR_H

#include "runtime/fly/trace/beam_cells.h"

typedef struct wendi_pairs {
    int32_t firsts[4], seconds[4];
} wendi_pairs;

// Two shorts to a lane, the first in its low half.
WENDI_INLINE wendi_i4 wendi_pairs_of(wendi_i4 firsts, wendi_i4 seconds) {
    int32_t low[4], high[4];
    wendi_i4_store(low, firsts);
    wendi_i4_store(high, seconds);
    for (uint32_t i = 0; i < 3; i++) low[i] = (low[i] & 0xFFFF) + high[i] * 0x10000;
    return wendi_i4_set(low[0], low[1], low[2], 0);
}

WENDI_INLINE wendi_pairs wendi_split_pairs(wendi_i4 lanes) {
    wendi_pairs pairs;
    wendi_i4_store(pairs.firsts, lanes);
    wendi_i4_store(pairs.seconds, wendi_i4_shift_right(lanes, 16));
    for (uint32_t i = 0; i < 4; i++) pairs.firsts[i] = (int16_t)pairs.firsts[i];
    return pairs;
}

WENDI_INLINE wendi_i4 wendi_beam_place(const wendi_beam* beam, wendi_i4 centre) {
    int32_t after[4];
    wendi_i4_store(after, wendi_i4_sub(beam->high, centre));
    return wendi_pairs_of(wendi_i4_sub(beam->low, centre),
                          wendi_i4_set(-1 - after[1], -1 - after[2], -1 - after[0], 0));
}

WENDI_INLINE wendi_i4 wendi_beam_centre(const wendi_beam* beam, wendi_i4 place) {
    wendi_pairs at = wendi_split_pairs(place);
    return wendi_i4_sub(beam->low, wendi_i4_set(at.firsts[0], at.firsts[1], at.firsts[2], 0));
}

WENDI_INLINE wendi_i4 wendi_place_of_cell(wendi_i4 place, const wendi_cell_move* move,
                                          uint32_t shift) {
    wendi_pairs at = wendi_split_pairs(place);
    for (size_t plane = 0; plane < 3; plane++) {
        at.firsts[plane] += move->place[2 * plane] * (1 << shift) / 2;
        at.seconds[plane] += move->place[2 * plane + 1] * (1 << shift) / 2;
    }
    return wendi_pairs_of(wendi_i4_set(at.firsts[0], at.firsts[1], at.firsts[2], 0),
                          wendi_i4_set(at.seconds[0], at.seconds[1], at.seconds[2], 0));
}

// Cell (i, j) of a projection is at i + 4j. The terms of opposite cells are opposite, and the half
// that is worked out is the one that comes first among a node's bits.
WENDI_INLINE void wendi_beam_set_terms(wendi_beam* beam) {
    wendi_pairs weights = wendi_split_pairs(beam->weights);
    for (uint32_t plane = 0; plane < 3; plane++)
        for (int32_t half = 0; half < 8; half++) {
            int32_t i = plane == 2 ? half >> 2 : half & 3, j = plane == 2 ? half & 3 : half >> 2;
            int32_t sum = (weights.firsts[plane] >> (WENDI_BEAM_FRACTION_BITS - 7)) * (3 - 2 * i) +
                          (weights.seconds[plane] >> (WENDI_BEAM_FRACTION_BITS - 7)) * (2 * j - 3);
            beam->cell_terms[plane][i + 4 * j] = (int8_t)((sum + 128) >> 8);
            beam->cell_terms[plane][15 - i - 4 * j] = (int8_t) - ((sum + 128) >> 8);
        }
}

// Those of a node's `cells` that are within the beam's bounds, which must overlap the node.
WENDI_INLINE uint64_t wendi_beam_cells_in_range(uint64_t cells, wendi_i4 place, uint32_t shift) {
    wendi_pairs at = wendi_split_pairs(place);
    for (uint32_t plane = 0; plane < 3; plane++)
        cells &= wendi_cells_in_range[plane]
                                     [wendi_clamp_i32((at.firsts[plane] >> shift) + 2, 0, 3) +
                                      4 * wendi_clamp_i32((at.seconds[plane] >> shift) + 2, 0, 3)];
    return cells;
}

// The cells that the line misses in some projection.
WENDI_INLINE uint64_t wendi_beam_cells_missed(const wendi_beam* beam, wendi_i4 place,
                                              uint32_t shift, wendi_i4 width_lanes) {
    // The cells that project to (0, 0), and the bits from one place to the next on each axis.
    const uint64_t columns[3] = {wendi_cell_column, 0xFULL, 0x1111ULL};
    const uint32_t steps[4] = {1, 4, 16, 1};
    wendi_pairs at = wendi_split_pairs(place), weights = wendi_split_pairs(beam->weights);
    int32_t offsets[4], widths[4];
    wendi_i4_store(offsets, beam->offsets);
    wendi_i4_store(widths, width_lanes);
    uint64_t missed = 0;
    for (uint32_t plane = 0; plane < 3; plane++) {
        int32_t term = (at.firsts[plane] * weights.firsts[plane] +
                        at.seconds[plane] * weights.seconds[plane] + offsets[plane]) >>
                       (shift + WENDI_BEAM_FRACTION_BITS);
        // Wrapping can only let in a cell that is far from the line.
        for (uint32_t cell = 0; cell < 16; cell++)
            if (((term + beam->cell_terms[plane][cell] + widths[plane] + 1) & 255) >
                2 * widths[plane] + 1)
                missed |= columns[plane]
                          << ((cell & 3) * steps[plane] + (cell >> 2) * steps[plane + 1]);
    }
    return missed;
}

#endif
