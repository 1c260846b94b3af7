#include "bake/clusters/relief.h"

#include "bake/core/union_find.h"
#include "runtime/fly/trace/clearance.h"

#include <stdlib.h>

// The cells with a border of closed ones, so that each has six neighbours.
enum { ROW = WENDI_BLOCK_SIDE + 1, LAYER = ROW * ROW, PADDED = (ROW + 1) * LAYER };

static uint32_t padded_index(uint32_t cell) {
    return (cell & 7) + (cell >> 3 & 7) * ROW + ((cell >> 6) + 1) * LAYER;
}

// How far a cell of an open cube is from the nearest face that could have anything behind it.
static void measure_insets(const wendi_flight* flight, const wendi_relief* relief,
                           float insets[3][WENDI_BLOCK_SIDE]) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t low = relief->cube.corner.at[axis], high = low + relief->cube.side;
        int32_t count = flight->tree.counts[axis];
        for (int32_t i = 0; i < WENDI_BLOCK_SIDE; i++) {
            int32_t at = relief->first.at[axis] + i * relief->step;
            uint32_t spills = flight->solids.spills >> 2 * axis;
            float to_low = low > 0 || spills & 1 ? (float)(at - low) + 0.5F : INFINITY;
            float to_high = high < count || spills & 2
                                ? (float)(wendi_min_i32(high, count) - at) - 0.5F
                                : INFINITY;
            insets[axis][i] = wendi_min_f32(to_low, to_high);
        }
    }
}

// Between two cells that are far apart, clearance can dip as it does where two balls meet, but not
// below what the open cube itself leaves.
static void allow_for_step(const wendi_flight* flight, const wendi_relief* relief, float* squares) {
    float insets[3][WENDI_BLOCK_SIDE], dip = (float)(relief->step * relief->step) / 4;
    measure_insets(flight, relief, insets);
    for (uint32_t row = 0; row < 64; row++) {
        float across = wendi_min_f32(insets[1][row & 7], insets[2][row >> 3]);
        for (uint32_t x = 0; x < WENDI_BLOCK_SIDE; x++) {
            float inset = wendi_min_f32(across, insets[0][x]), *square = &squares[8 * row + x];
            *square = wendi_max_f32(*square - dip, wendi_min_f32(*square, inset * inset));
        }
    }
}

static void set_widths(const wendi_flight* flight, float* squares, wendi_relief* relief) {
    float slack = wendi_step_slack(flight);
    if (relief->step > 1) allow_for_step(flight, relief, squares);
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell += 4) {
        wendi_f4 left = wendi_f4_sub(wendi_f4_load(&squares[cell]), wendi_f4_splat(slack));
        wendi_f4_store(&squares[cell], wendi_f4_sqrt(wendi_f4_max(left, wendi_f4_splat(0))));
    }
    wendi_width point = wendi_girth_of(0);
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++) {
        wendi_width width = wendi_width_of(squares[cell]);
        relief->widths[cell] = width > point ? width : 0;
    }
    if (wendi_in_bounds(&flight->tree, wendi_cell_voxel(relief, WENDI_BLOCK_VOXELS - 1))) return;
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++)
        if (!wendi_in_bounds(&flight->tree, wendi_cell_voxel(relief, cell)))
            relief->widths[cell] = 0;
}

// Sends each cell uphill, and returns the number of peaks. Of equal cells the earlier is higher.
static uint32_t climb(wendi_relief* relief, uint16_t peaks[WENDI_MOST_BASINS]) {
    uint32_t ranks[PADDED] = {0}, count = 0;
    uint16_t uphill[WENDI_BLOCK_VOXELS];
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++)
        ranks[padded_index(cell)] = (uint32_t)relief->widths[cell] << 16 | (~cell & 0xFFFF);
    for (uint32_t row = 0; row < WENDI_BLOCK_VOXELS; row += WENDI_BLOCK_SIDE) {
        const uint32_t* at = &ranks[padded_index(row)];
        for (int32_t x = 0; x < WENDI_BLOCK_SIDE; x++) {
            uint32_t best = wendi_max_u32(at[x], wendi_max_u32(at[x - 1], at[x + 1]));
            best = wendi_max_u32(best, wendi_max_u32(at[x - ROW], at[x + ROW]));
            best = wendi_max_u32(best, wendi_max_u32(at[x - LAYER], at[x + LAYER]));
            uphill[row + (uint32_t)x] = (uint16_t)~best;
        }
    }
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++)
        if (uphill[cell] == cell && relief->widths[cell]) {
            relief->basins[cell] = (uint8_t)count;
            peaks[count++] = (uint16_t)cell;
        }
    // Each round doubles how far a cell has climbed.
    for (uint32_t moved = count > 1; moved;) {
        moved = 0;
        for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++) {
            uint16_t next = uphill[uphill[cell]];
            moved |= (uint32_t)next ^ uphill[cell];
            uphill[cell] = next;
        }
    }
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++)
        relief->basins[cell] = count > 1 && relief->widths[cell] ? relief->basins[uphill[cell]] : 0;
    return count;
}

// The widest step between two basins.
typedef struct pass {
    wendi_width width;
    uint16_t cell; // on its low side
    uint8_t axis;
    uint8_t basins[2];
} pass;

enum { MOST_PASSES = 3 * WENDI_BLOCK_VOXELS };

static int compare_passes(const void* first, const void* second) {
    const pass *a = first, *b = second;
    if (a->width != b->width) return b->width - a->width;
    return a->cell != b->cell ? a->cell - b->cell : a->axis - b->axis;
}

// Widest first.
static uint32_t find_passes(const wendi_relief* relief, pass passes[MOST_PASSES]) {
    uint16_t newest[WENDI_MOST_BASINS] = {0}, older[MOST_PASSES]; // by the lower basin, plus one
    uint32_t count = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        for (uint32_t cell = 0, stride = 1U << 3 * axis; cell + stride < WENDI_BLOCK_VOXELS;
             cell++) {
            uint32_t a = relief->basins[cell], b = relief->basins[cell + stride];
            if (a == b || (cell >> 3 * axis & 7) == 7) continue;
            uint32_t width = wendi_min_u32(relief->widths[cell], relief->widths[cell + stride]);
            if (width == 0) continue;
            uint32_t low = wendi_min_u32(a, b), high = wendi_max_u32(a, b), at = newest[low];
            while (at && passes[at - 1].basins[1] != high) at = older[at - 1];
            if (!at) {
                older[count] = newest[low];
                at = newest[low] = (uint16_t)++count;
            } else if (passes[at - 1].width >= width) {
                continue;
            }
            passes[at - 1] = (pass){
                (wendi_width)width, (uint16_t)cell, (uint8_t)axis, {(uint8_t)low, (uint8_t)high}};
        }
    qsort(passes, count, sizeof *passes, compare_passes);
    return count;
}

// A basin whose peak is no higher than a pass is part of a plateau. Returns how many are left.
static uint32_t level_plateaus(wendi_relief* relief, uint16_t* peaks, uint32_t count, pass* passes,
                               uint32_t pass_count) {
    uint32_t sets[WENDI_MOST_BASINS];
    wendi_make_sets(sets, count);
    for (uint32_t i = 0; i < pass_count; i++) {
        uint32_t a = wendi_find_set(sets, passes[i].basins[0]);
        uint32_t b = wendi_find_set(sets, passes[i].basins[1]);
        wendi_width first = relief->widths[peaks[a]], second = relief->widths[peaks[b]];
        if (wendi_min_u32(first, second) > passes[i].width) continue;
        peaks[wendi_min_u32(a, b)] = peaks[first >= second ? a : b];
        wendi_unite_sets(sets, a, b);
    }
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        if (sets[i] == i) peaks[left++] = peaks[i];
    wendi_number_sets(sets, count);
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++)
        relief->basins[cell] = (uint8_t)sets[relief->basins[cell]];
    for (uint32_t i = 0; i < pass_count; i++)
        for (uint32_t end = 0; end < 2; end++)
            passes[i].basins[end] = (uint8_t)sets[passes[i].basins[end]];
    return left;
}

static wendi_opening opening_of(const wendi_relief* relief, const pass* way) {
    uint32_t axis = way->axis, layer = (uint32_t)way->cell >> 3 * axis & 7;
    uint32_t turned = (uint32_t)way->cell << (9 - 3 * axis);
    wendi_opening opening = {.least = way->width,
                             .gate = (uint8_t)((turned >> 9 | turned) >> 3 & 63),
                             .axis = way->axis,
                             .plane =
                                 (uint8_t)(relief->first.at[axis] - relief->cube.corner.at[axis] +
                                           (int32_t)(layer + 1) * relief->step)};
    wendi_width widths[64];
    for (uint32_t place = 0; place < 64; place++) {
        uint32_t cell = wendi_layer_cell(axis, layer, place);
        widths[place] = (wendi_width)wendi_min_u32(relief->widths[cell],
                                                   relief->widths[cell + (1U << 3 * axis)]);
        opening.cells |= (uint64_t)(widths[place] > 0) << place;
    }
    opening.cells = wendi_layer_piece(opening.cells, 1ULL << opening.gate);
    for (uint64_t left = opening.cells; left; left &= left - 1)
        opening.least = (wendi_width)wendi_min_u32(opening.least, widths[wendi_lowest_bit(left)]);
    return opening;
}

void wendi_measure_relief(const wendi_flight* flight, wendi_cube cube, wendi_relief* relief,
                          wendi_findings* found) {
    relief->cube = cube;
    relief->first = wendi_first_sample(&flight->tree, cube);
    relief->step = cube.side / WENDI_BLOCK_SIDE;
    float squares[WENDI_BLOCK_VOXELS];
    wendi_measure_clearances(flight, relief->first, relief->step, flight->most_radius + 2, squares,
                             &(wendi_work){0});
    wendi_find_basins(flight, squares, relief, found);
}

void wendi_find_basins(const wendi_flight* flight, float squares[WENDI_BLOCK_VOXELS],
                       wendi_relief* relief, wendi_findings* found) {
    set_widths(flight, squares, relief);
    uint16_t peaks[WENDI_MOST_BASINS];
    pass passes[MOST_PASSES];
    uint32_t count = climb(relief, peaks);
    uint32_t pass_count = count > 1 ? find_passes(relief, passes) : 0;
    if (pass_count > 0) count = level_plateaus(relief, peaks, count, passes, pass_count);
    if (!found) return;

    wendi_cube cube = relief->cube;
    uint32_t first = relief->first_basin = found->basins.count;
    wendi_basin basin = {
        .key = wendi_block_key(cube.corner),
        .level = (uint8_t)wendi_highest_bit((uint32_t)relief->step),
        .is_open = !wendi_node_is_mixed(&flight->tree, wendi_node_at(&flight->tree, cube.corner)) &&
                   wendi_node_side(&flight->tree, wendi_node_at(&flight->tree, cube.corner)) >=
                       WENDI_BLOCK_SIDE};
    for (uint32_t i = 0; i < count; i++) {
        wendi_voxel hub = wendi_cell_voxel(relief, peaks[i]);
        basin.peak = relief->widths[peaks[i]];
        for (uint32_t axis = 0; axis < 3; axis++)
            basin.hub[axis] = (uint8_t)(hub.at[axis] - cube.corner.at[axis]);
        (void)WENDI_PUSH(found->pool, found->basins, basin);
    }
    for (const pass* way = passes; way < passes + pass_count; way++)
        if (way->basins[0] != way->basins[1])
            wendi_add_saddle(
                found, (wendi_saddle){{first + way->basins[0], first + way->basins[1]}, way->width},
                opening_of(relief, way));
}
