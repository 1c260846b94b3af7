// Goes through the floor triangles round a point, by rings of the grid's cells. A few may come more
// than once.
#ifndef WENDI_WALK_LOCATE_RING_SCAN_H
#define WENDI_WALK_LOCATE_RING_SCAN_H

#include "runtime/format/ground/floor.h"

#include <string.h>

enum { WENDI_RING_MEMORY = 256 };

typedef struct wendi_ring_scan {
    wendi_xy point;
    double least_square;       // from there to the box
    int32_t first[2], last[2]; // the box's cells
    int32_t x, y;              // of the middle cell
    int32_t last_ring;
    int32_t ring, cells_left;
    uint32_t next, end; // in `cell_triangles`
    uint32_t recent[WENDI_RING_MEMORY];
} wendi_ring_scan;

static inline double wendi_square_to_box(wendi_xy point, wendi_spot low, wendi_spot high) {
    wendi_xy gap = {wendi_max_f64(wendi_max_f64(low.x - point.x, point.x - high.x), 0),
                    wendi_max_f64(wendi_max_f64(low.y - point.y, point.y - high.y), 0)};
    return wendi_xy_dot(gap, gap);
}

// Keeps to the cells of a box, from the one that is nearest the point.
static inline void wendi_begin_rings(wendi_ring_scan* scan, const wendi_floor* floor,
                                     wendi_xy point, wendi_spot low, wendi_spot high) {
    scan->point = point;
    scan->least_square = wendi_square_to_box(point, low, high);
    scan->last_ring = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t first = wendi_cell_along(&floor->grid, axis, axis ? low.y : low.x),
                 last = wendi_cell_along(&floor->grid, axis, axis ? high.y : high.x),
                 middle = wendi_cell_along(&floor->grid, axis, axis ? point.y : point.x);
        middle = wendi_min_u32(wendi_max_u32(middle, first), last);
        scan->first[axis] = (int32_t)first;
        scan->last[axis] = (int32_t)last;
        *(axis ? &scan->y : &scan->x) = (int32_t)middle;
        scan->last_ring = (int32_t)wendi_max_u32((uint32_t)scan->last_ring,
                                                 wendi_max_u32(middle - first, last - middle));
    }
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
        double width = scan->ring * side;
        if (scan->ring == scan->last_ring || scan->least_square + width * width > reach * reach)
            return false;
        scan->cells_left = 8 * ++scan->ring;
    }
    int32_t turn = --scan->cells_left % 4, along = scan->cells_left / 4 - scan->ring;
    int32_t sign = turn < 2 ? 1 : -1;
    int32_t x = scan->x + sign * (turn % 2 ? scan->ring : along),
            y = scan->y + sign * (turn % 2 ? along : -scan->ring);
    scan->next = scan->end = 0;
    if (x < scan->first[0] || x > scan->last[0] || y < scan->first[1] || y > scan->last[1])
        return true;
    double half = side / 2 + WENDI_FLOOR_MARGIN;
    wendi_xy gap = {wendi_max_f64(fabs((x + 0.5) * side - scan->point.x) - half, 0),
                    wendi_max_f64(fabs((y + 0.5) * side - scan->point.y) - half, 0)};
    if (wendi_xy_dot(gap, gap) > reach * reach) return true;
    uint32_t cell = (uint32_t)y * grid->counts[0] + (uint32_t)x;
    scan->next = wendi_cell_start(floor, cell);
    scan->end = wendi_cell_start(floor, cell + 1);
    return true;
}

// False once the cell in hand has no more.
static inline bool wendi_next_in_cell(wendi_ring_scan* scan, const wendi_floor* floor,
                                      uint32_t* triangle) {
    while (scan->next < scan->end) {
        *triangle = wendi_cell_triangle(floor, scan->next++);
        if (scan->recent[*triangle % WENDI_RING_MEMORY] == *triangle) continue;
        scan->recent[*triangle % WENDI_RING_MEMORY] = *triangle;
        return true;
    }
    return false;
}

#endif
