// Goes through the floor triangles that the grid lists for a box. A few may come more than once.
#ifndef WENDI_WALK_LOCATE_FLOOR_SCAN_H
#define WENDI_WALK_LOCATE_FLOOR_SCAN_H

#include "runtime/format/ground/floor.h"

#include <string.h>

enum { WENDI_RECENT_FLOORS = 64 };

typedef struct wendi_floor_scan {
    const wendi_floor* floor;
    uint32_t first_x, last_x, y, last_y;
    uint32_t next, end;                   // in `cell_triangles`
    uint32_t recent[WENDI_RECENT_FLOORS]; // as several cells list the same triangle
} wendi_floor_scan;

// `a` and `b` are any opposite corners.
static inline wendi_floor_scan wendi_floor_scan_over(const wendi_floor* floor, wendi_xy a,
                                                     wendi_xy b) {
    const wendi_cell_grid* grid = &floor->grid;
    wendi_floor_scan scan = {.floor = floor,
                             .first_x = wendi_cell_along(grid, 0, wendi_min_f64(a.x, b.x)),
                             .last_x = wendi_cell_along(grid, 0, wendi_max_f64(a.x, b.x)),
                             .y = wendi_cell_along(grid, 1, wendi_min_f64(a.y, b.y)),
                             .last_y = wendi_cell_along(grid, 1, wendi_max_f64(a.y, b.y))};
    memset(scan.recent, 0xFF, sizeof scan.recent);
    return scan;
}

static inline bool wendi_next_floor(wendi_floor_scan* scan, uint32_t* triangle) {
    const wendi_floor* floor = scan->floor;
    for (;;) {
        while (scan->next < scan->end) {
            *triangle = wendi_cell_triangle(floor, scan->next++);
            if (scan->recent[*triangle % WENDI_RECENT_FLOORS] == *triangle) continue;
            scan->recent[*triangle % WENDI_RECENT_FLOORS] = *triangle;
            return true;
        }
        if (scan->y > scan->last_y) return false;
        uint32_t row = scan->y++ * floor->grid.counts[0];
        scan->next = wendi_cell_start(floor, row + scan->first_x);
        scan->end = wendi_cell_start(floor, row + scan->last_x + 1);
    }
}

#endif
