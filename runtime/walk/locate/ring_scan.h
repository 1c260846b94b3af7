// Goes through the floor triangles round a point, by rings of the grid's cells. A few may come more
// than once.
#ifndef WENDI_WALK_LOCATE_RING_SCAN_H
#define WENDI_WALK_LOCATE_RING_SCAN_H

#include "runtime/format/ground/floor.h"

#include <string.h>

enum { WENDI_RING_MEMORY = 64 };

typedef struct wendi_ring_scan {
    wendi_xy point;
    int32_t x, y; // of the middle cell
    int32_t ring, cells_left;
    uint32_t next, end; // in `cell_triangles`
    uint32_t recent[WENDI_RING_MEMORY];
} wendi_ring_scan;

static inline void wendi_begin_rings(wendi_ring_scan* scan, const wendi_floor* floor,
                                     wendi_xy point) {
    scan->point = point;
    scan->x = (int32_t)wendi_cell_along(&floor->grid, 0, point.x);
    scan->y = (int32_t)wendi_cell_along(&floor->grid, 1, point.y);
    scan->ring = 0;
    scan->cells_left = 1;
    scan->next = scan->end = 0;
    memset(scan->recent, 0xFF, sizeof scan->recent);
}

// Moves to the next cell, which is empty if it is out of reach. False if all the rest are.
static inline bool wendi_next_ring_cell(wendi_ring_scan* scan, const wendi_floor* floor,
                                        double reach) {
    const wendi_cell_grid* grid = &floor->grid;
    double side = (double)((uint64_t)1 << grid->shift);
    if (scan->cells_left == 0) {
        // Nothing in a ring is nearer than the rings inside it are wide.
        if (scan->ring * side > reach ||
            (uint32_t)scan->ring + 1 >= wendi_max_u32(grid->counts[0], grid->counts[1]))
            return false;
        scan->cells_left = 8 * ++scan->ring;
    }
    int32_t turn = --scan->cells_left % 4, along = scan->cells_left / 4 - scan->ring;
    int32_t sign = turn < 2 ? 1 : -1;
    int32_t x = scan->x + sign * (turn % 2 ? scan->ring : along),
            y = scan->y + sign * (turn % 2 ? along : -scan->ring);
    scan->next = scan->end = 0;
    if ((uint32_t)x >= grid->counts[0] || (uint32_t)y >= grid->counts[1]) return true;
    double half = side / 2 + WENDI_FLOOR_MARGIN;
    wendi_xy gap = {wendi_max_f64(fabs((x + 0.5) * side - scan->point.x) - half, 0),
                    wendi_max_f64(fabs((y + 0.5) * side - scan->point.y) - half, 0)};
    if (wendi_xy_dot(gap, gap) > reach * reach) return true;
    const uint32_t* start = &floor->cell_starts[(uint32_t)y * grid->counts[0] + (uint32_t)x];
    scan->next = start[0];
    scan->end = start[1];
    return true;
}

// False once the cell in hand has no more.
static inline bool wendi_next_in_cell(wendi_ring_scan* scan, const wendi_floor* floor,
                                      uint32_t* triangle) {
    while (scan->next < scan->end) {
        *triangle = floor->cell_triangles[scan->next++];
        if (scan->recent[*triangle % WENDI_RING_MEMORY] == *triangle) continue;
        scan->recent[*triangle % WENDI_RING_MEMORY] = *triangle;
        return true;
    }
    return false;
}

#endif
