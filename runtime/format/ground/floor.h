// The walkable surface: one oriented triangle mesh, in layers, and a grid to find its triangles by.
#ifndef WENDI_FORMAT_GROUND_FLOOR_H
#define WENDI_FORMAT_GROUND_FLOOR_H

#include "platform/bits.h"
#include "platform/plane.h"
#include "runtime/format/blob/slice.h"
#include "runtime/format/ground/lattice.h"

#include <wend/base.h>

enum { WENDI_MAX_FLOOR_TRIANGLES = 1 << 24 };

// A cell lists the triangles within this many units of it, so that a rounded point finds its floor.
enum { WENDI_FLOOR_MARGIN = 8 };

typedef struct wendi_floor_vertex {
    wendi_spot spot;
    int32_t height;
} wendi_floor_vertex;

// Counter-clockwise, with an area above zero. Side k runs from corner k to the next. The triangles
// round a vertex form one fan.
typedef struct wendi_floor_triangle {
    uint32_t corners[3];
    uint32_t neighbours[3]; // across each side, or WENDI_NONE at a wall
    uint32_t layer;         // no two triangles of a layer overlap from above by more than 0.001
} wendi_floor_triangle;

// Square cells of 1 << shift lattice units from the lattice's corner, row by row.
typedef struct wendi_cell_grid {
    uint32_t shift;
    uint32_t counts[2];
} wendi_cell_grid;

_Static_assert(sizeof(wendi_floor_vertex) == 12 && sizeof(wendi_floor_triangle) == 28,
               "blob layout changed");

typedef struct wendi_floor {
    const wendi_floor_vertex* vertices;
    const wendi_floor_triangle* triangles;
    const uint32_t* cell_starts; // into `cell_triangles`; one more than there are cells
    const uint32_t* cell_triangles;
    wendi_cell_grid grid;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t cell_triangle_count;
    uint32_t layer_count;
} wendi_floor;

wend_status wendi_vertices_check(const wendi_floor_vertex* vertices, uint32_t count,
                                 wendi_slice* slice, wend_error* error);
wend_status wendi_floor_check(const wendi_floor* floor, wendi_slice* slice, wend_error* error);

// Clamped to the grid.
WENDI_INLINE uint32_t wendi_cell_along(const wendi_cell_grid* grid, uint32_t axis, double at) {
    uint32_t on_lattice = (uint32_t)wendi_min_f64(wendi_max_f64(at, 0), WENDI_LATTICE_SIDE);
    return wendi_min_u32(on_lattice >> grid->shift, grid->counts[axis] - 1);
}

WENDI_INLINE uint32_t wendi_grid_cell(const wendi_cell_grid* grid, double x, double y) {
    return wendi_cell_along(grid, 1, y) * grid->counts[0] + wendi_cell_along(grid, 0, x);
}

WENDI_INLINE wendi_exact wendi_floor_point(const wendi_floor* floor, uint32_t vertex) {
    wendi_floor_vertex at = floor->vertices[vertex];
    return (wendi_exact){{at.spot.x, at.spot.y, at.height}};
}

WENDI_INLINE wendi_xy wendi_floor_centre(const wendi_floor* floor, uint32_t triangle) {
    wendi_xy sum = {0, 0};
    for (uint32_t k = 0; k < 3; k++)
        sum = wendi_xy_step(
            sum, wendi_xy_of(wendi_floor_point(floor, floor->triangles[triangle].corners[k])), 1);
    return wendi_xy_scale(sum, 1.0 / 3);
}

// Each constant is a table of three two-bit answers.
WENDI_INLINE uint32_t wendi_next_corner(uint32_t corner) {
    return 0x9U >> 2 * corner & 3;
}

WENDI_INLINE uint32_t wendi_previous_corner(uint32_t corner) {
    return 0x12U >> 2 * corner & 3;
}

#endif
