// A cell is where a triangle of the query's navmesh and a patch overlap: convex, of one price, and
// with the navmesh's own narrow places among its sides. Where no overlay has changed the navmesh,
// it is a whole patch. A query that prices nothing has a cell for each triangle.
#ifndef WENDI_WALK_AREAS_CELLS_H
#define WENDI_WALK_AREAS_CELLS_H

#include "runtime/walk/areas/prices.h"
#include "runtime/walk/edit/store.h"

typedef struct wendi_walk_cell {
    uint32_t triangle;
    uint32_t patch; // 0 if there are no prices
} wendi_walk_cell;

// A step out of a cell is the patch's side that it crosses, plus four times the triangle's; either
// is 3 if it crosses none. So this one is no step.
enum { WENDI_LINK_STEP = 15, WENDI_MAX_CELL_EXITS = 6 };

typedef struct wendi_cell_map {
    const wendi_navmesh* mesh;
    const wendi_navmesh* baked;
    const wendi_triangle_state* states; // NULL with no overlay
    const wendi_area_mesh* areas;       // NULL if there are no prices
    double least_width;                 // of a triangle's side that the walker passes
} wendi_cell_map;

typedef struct wendi_exit {
    wendi_xy ends[2]; // right and left
    uint32_t step;
} wendi_exit;

WENDI_INLINE bool wendi_is_whole_patch(const wendi_cell_map* map, wendi_walk_cell cell) {
    return map->areas->mesh.triangles[cell.patch].home == cell.triangle &&
           (!map->states || map->states[cell.triangle].is_baked);
}

// Lists the ways out that no wall or narrow place shuts, and returns how many.
uint32_t wendi_cell_exits(const wendi_cell_map* map, wendi_walk_cell cell,
                          wendi_exit exits[WENDI_MAX_CELL_EXITS]);

// Takes a step that wendi_cell_exits listed, and returns the step back.
WENDI_INLINE uint32_t wendi_step_to_cell(const wendi_cell_map* map, wendi_walk_cell* cell,
                                         uint32_t step) {
    uint32_t back = WENDI_LINK_STEP;
    if (map->areas && step % 4 != 3) {
        wendi_side entry = wendi_across(&map->areas->mesh, 4 * cell->patch + step % 4);
        cell->patch = entry >> 2;
        back = 12 + entry % 4;
    }
    if (step / 4 == 3) return back;
    wendi_side entry = wendi_across(map->mesh, 4 * cell->triangle + step / 4);
    cell->triangle = entry >> 2;
    return back % 4 + entry % 4 * 4;
}

#endif
