#include "runtime/format/ground/link_index.h"

#include <string.h>

enum { LINKS_PER_CELL = 2, MOST_CELLS = 4096 };

// A blend of the corners' distances would be no bound: across a large triangle it is far too long.
wendi_bearings wendi_bearings_at(const wendi_navmesh* baked, uint32_t triangle, wendi_xy point,
                                 double spread) {
    const uint32_t* corners = baked->triangles[triangle].corners;
    wendi_bearings found = {.least.piece = wendi_landmarks_of(baked, corners[0])->piece};
    memset(&found.most, 0xFF, sizeof found.most);
    for (uint32_t k = 0; k < 3; k++) {
        double steps =
            (wendi_xy_distance(point, wendi_side_start(baked, 4 * triangle + k)) + spread) /
            baked->landmark_unit;
        int32_t reach = steps >= 0 && steps < UINT16_MAX ? (int32_t)steps + 1 : UINT16_MAX;
        const uint16_t* known = wendi_landmarks_of(baked, corners[k])->distances;
        for (uint32_t i = 0; i < WENDI_NAVMESH_LANDMARKS; i++) {
            int32_t least = known[i] - reach, most = known[i] + reach;
            if (least > found.least.distances[i]) found.least.distances[i] = (uint16_t)least;
            if (most < found.most.distances[i]) found.most.distances[i] = (uint16_t)most;
        }
    }
    return found;
}

wendi_link_index wendi_link_index_lay_out(uint32_t link_capacity, wendi_arena* arena) {
    wendi_link_index index = {0};
    if (link_capacity == 0) return index;
    uint32_t wanted = wendi_min_u32(link_capacity / LINKS_PER_CELL + 1, MOST_CELLS);
    index.cell_count = 1U << wendi_highest_bit(wanted);
    index.exits = wendi_arena_take(arena, link_capacity, sizeof *index.exits);
    index.bearings = wendi_arena_take(arena, link_capacity, sizeof *index.bearings);
    index.next_entries = wendi_arena_take(arena, link_capacity, sizeof *index.next_entries);
    index.cells = wendi_arena_take(arena, index.cell_count, sizeof *index.cells);
    index.piece_boxes = wendi_arena_take(arena, index.cell_count, sizeof *index.piece_boxes);
    index.least_rates = wendi_arena_take(arena, WEND_MAX_AREAS, sizeof *index.least_rates);
    return index;
}

wend_status wendi_link_index_clear(wendi_link_index* index, const wendi_cell_grid* floor,
                                   wendi_slice* slice) {
    if (index->cell_count == 0) return WEND_OK;
    double columns = sqrt((double)index->cell_count * floor->counts[0] / floor->counts[1]);
    index->counts[0] = (uint32_t)wendi_min_f64(wendi_max_f64(columns, 1), index->cell_count);
    index->counts[1] = index->cell_count / index->counts[0];
    index->cell_side = wendi_max_f64((double)floor->counts[0] / index->counts[0],
                                     (double)floor->counts[1] / index->counts[1]) *
                       (1U << floor->shift);
    WENDI_PASS(slice, area, WEND_MAX_AREAS, WENDI_LOAD_INDEX_CYCLES) {
        index->least_rates[area] = INFINITY;
    }
    WENDI_PASS(slice, i, index->cell_count, 2 * WENDI_LOAD_INDEX_CYCLES) {
        index->cells[i][0] = index->cells[i][1] = WENDI_NONE;
        index->piece_boxes[i] = (wendi_link_box){{INT16_MAX, INT16_MAX}, {-1, -1}};
    }
    return WEND_OK;
}

void wendi_link_index_measure(wendi_link_index* index, const wendi_navmesh* baked, uint32_t number,
                              const wendi_link* link) {
    for (uint32_t end = 0; end < 2; end++)
        index->bearings[number][end] =
            wendi_bearings_at(baked, link->triangles[end], wendi_link_end(link, end), 0);
    index->exits[number] = (wendi_link_exit){link->ends[1][0], link->ends[1][1],
                                             index->bearings[number][1].least.piece, WENDI_NONE};
}

void wendi_link_index_add(wendi_link_index* index, uint32_t number, const wendi_link* link) {
    wendi_link_exit* exit = &index->exits[number];
    int16_t cell[2];
    for (uint32_t end = 0; end < 2; end++) {
        for (uint32_t axis = 0; axis < 2; axis++)
            cell[axis] = wendi_link_grid_line(index, axis, link->ends[end][axis]);
        uint32_t* first = &index->cells[wendi_link_grid_cell(index, cell[0], cell[1])][end];
        *(end ? &exit->next : &index->next_entries[number]) = *first;
        *first = number;
    }
    wendi_link_box* box = &index->piece_boxes[exit->piece & (index->cell_count - 1)];
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (cell[axis] < box->low[axis]) box->low[axis] = cell[axis];
        if (cell[axis] > box->high[axis]) box->high[axis] = cell[axis];
    }
    double span = wendi_xy_distance(wendi_link_end(link, 0), wendi_link_end(link, 1));
    float* least = &index->least_rates[link->area];
    if (span > 0) *least = wendi_min_f32(*least, (float)(link->cost / span));
}
