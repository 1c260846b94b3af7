#include "bake/surface/cells.h"

// Long thin triangles make a fine grid large; past this many entries a triangle, it is coarsened.
enum { MOST_ENTRIES = 8, SPARE_ENTRIES = 1 << 16 };

typedef struct filler {
    const wendi_floor* floor;
    int32_t margin;
    uint32_t* ends;    // by cell, or NULL to count only
    uint32_t* entries; // NULL until the ends are summed
    uint64_t entry_count;
} filler;

// Widens [low, high] by the x of the part of a side that lies between two values of y.
static void add_side(wendi_spot a, wendi_spot b, double bottom, double top, double* low,
                     double* high) {
    for (uint32_t end = 0; end < 2; end++) {
        wendi_spot from = end ? a : b, to = end ? b : a;
        double y = wendi_min_f64(wendi_max_f64(from.y, bottom), top), x = from.x;
        if ((y - from.y) * (y - to.y) > 0) return;
        if (y != from.y) x += (to.x - from.x) * (y - from.y) / (to.y - from.y);
        *low = wendi_min_f64(*low, x);
        *high = wendi_max_f64(*high, x);
    }
}

static void add_triangle(filler* state, uint32_t index) {
    const wendi_floor* floor = state->floor;
    const wendi_cell_grid* grid = &floor->grid;
    wendi_spot spots[3];
    double lowest = INFINITY, highest = -INFINITY, side = 1 << grid->shift;
    for (uint32_t k = 0; k < 3; k++) {
        spots[k] = floor->vertices[wendi_floor_corner(floor, index, k)].spot;
        lowest = wendi_min_f64(lowest, spots[k].y - state->margin);
        highest = wendi_max_f64(highest, spots[k].y + state->margin);
    }
    for (uint32_t y = wendi_cell_along(grid, 1, lowest); y <= wendi_cell_along(grid, 1, highest);
         y++) {
        double low = INFINITY, high = -INFINITY;
        for (uint32_t k = 0; k < 3; k++)
            add_side(spots[k], spots[wendi_next_corner(k)], y * side - state->margin,
                     (y + 1) * side + state->margin, &low, &high);
        uint32_t first = wendi_cell_along(grid, 0, low - state->margin);
        uint32_t end = wendi_cell_along(grid, 0, high + state->margin) + 1;
        state->entry_count += first < end ? end - first : 0;
        for (uint32_t x = first; state->ends && x < end; x++) {
            uint32_t* cell_end = &state->ends[y * grid->counts[0] + x];
            if (state->entries)
                state->entries[--*cell_end] = index;
            else
                ++*cell_end;
        }
    }
}

static void add_triangles(filler* state) {
    state->entry_count = 0;
    for (uint32_t index = state->floor->triangle_count; index-- > 0;) add_triangle(state, index);
}

wend_status wendi_fill_cells(const wendi_bake* bake, int32_t margin, double cells_per_triangle,
                             wendi_floor* floor) {
    uint32_t farthest[2] = {0, 0};
    for (uint32_t i = 0; i < floor->vertex_count; i++) {
        farthest[0] = wendi_max_u32(farthest[0], (uint32_t)floor->vertices[i].spot.x);
        farthest[1] = wendi_max_u32(farthest[1], (uint32_t)floor->vertices[i].spot.y);
    }
    filler state = {.floor = floor, .margin = margin};
    wendi_cell_grid* grid = &floor->grid;
    for (uint32_t shift = 4;; shift++) {
        *grid = (wendi_cell_grid){shift, {(farthest[0] >> shift) + 1, (farthest[1] >> shift) + 1}};
        if ((double)grid->counts[0] * grid->counts[1] >
            cells_per_triangle * floor->triangle_count + 4)
            continue;
        add_triangles(&state);
        if (state.entry_count <= (uint64_t)MOST_ENTRIES * floor->triangle_count + SPARE_ENTRIES)
            break;
    }

    // Each cell's end counts up, is summed, and counts back down to the cell's start.
    uint32_t cells = grid->counts[0] * grid->counts[1];
    uint32_t* entries = WENDI_NEW(bake->pool, uint32_t, state.entry_count);
    state.ends = WENDI_NEW(bake->pool, uint32_t, cells + 1);
    if (!entries || !state.ends) return wendi_out_of_memory(bake);
    add_triangles(&state);
    for (uint32_t cell = 0; cell < cells; cell++) state.ends[cell + 1] += state.ends[cell];
    state.entries = entries;
    add_triangles(&state);
    floor->cell_starts = wendi_wide_table(state.ends);
    floor->cell_triangles = wendi_wide_table(entries);
    floor->cell_triangle_count = (uint32_t)state.entry_count;
    return WEND_OK;
}
