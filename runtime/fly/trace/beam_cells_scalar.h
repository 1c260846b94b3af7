// The scalar twin of beam_cells_sse.h, and the statement of what it computes.
#ifndef WENDI_FLY_TRACE_BEAM_CELLS_SCALAR_H
#define WENDI_FLY_TRACE_BEAM_CELLS_SCALAR_H

#include "runtime/fly/trace/beam_cells.h"

// Cell (i, j) of a projection is at i + 4j. The sums are exact, in 256ths of a step.
WENDI_INLINE void wendi_beam_set_terms(wendi_beam* beam) {
    int32_t first[4], second[4];
    wendi_i4_store(first, wendi_f4_round(wendi_f4_scale(beam->first_weights, 128)));
    wendi_i4_store(second, wendi_f4_round(wendi_f4_scale(beam->second_weights, 128)));
    for (uint32_t plane = 0; plane < 3; plane++)
        for (int32_t cell = 0; cell < 16; cell++) {
            int32_t sum =
                first[plane] * (2 * (cell & 3) - 3) - second[plane] * (2 * (cell >> 2) - 3);
            beam->cell_terms[plane][cell] = (int8_t)((sum + 128) >> 8);
        }
}

WENDI_INLINE uint64_t wendi_beam_cells(const wendi_beam* beam, wendi_i4 corner, uint32_t shift) {
    // The cells that project to (0, 0), and the bits from one place to the next on each axis.
    const uint64_t columns[3] = {0x0001000100010001ULL, 0xFULL, 0x1111ULL};
    const uint32_t steps[4] = {1, 4, 16, 1};
    wendi_i4 term_lanes, width_lanes;
    wendi_beam_node_terms(beam, corner, shift, &term_lanes, &width_lanes);
    int32_t terms[4], widths[4], low[4], high[4];
    wendi_i4_store(terms, term_lanes);
    wendi_i4_store(widths, width_lanes);
    wendi_i4_store(low, wendi_i4_shift_right(wendi_i4_sub(beam->low, corner), shift));
    wendi_i4_store(high, wendi_i4_shift_right(wendi_i4_sub(beam->high, corner), shift));

    uint64_t cells = UINT64_MAX;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t out_of_range = 0;
        for (int32_t place = 0; place < 4; place++)
            out_of_range |= (uint32_t)(place < low[axis] || place > high[axis]) << place;
        cells &= wendi_cells_in_range[axis][out_of_range];
        for (uint32_t cell = 0; cell < 16; cell++) {
            // Wrapping can only let in a cell that is far from the line.
            int32_t sum = ((terms[axis] + beam->cell_terms[axis][cell] + 128) & 255) - 128;
            if (sum != -128 && (sum > widths[axis] || -sum > widths[axis]))
                cells &=
                    ~(columns[axis] << ((cell & 3) * steps[axis] + (cell >> 2) * steps[axis + 1]));
        }
    }
    return cells;
}

#endif
