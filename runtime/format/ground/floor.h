// The walkable surface: one oriented triangle mesh, in layers, and a grid to find its triangles by.
#ifndef WENDI_FORMAT_GROUND_FLOOR_H
#define WENDI_FORMAT_GROUND_FLOOR_H

#include "platform/bits.h"
#include "platform/plane.h"
#include "runtime/format/blob/slice.h"
#include "runtime/format/ground/index_table.h"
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
    const wendi_floor_vertex* vertices; // once baked, with the navmesh's and the area mesh's
    wendi_index_table triangles;        // the fields of each wendi_floor_triangle
    wendi_index_table cell_starts;      // into `cell_triangles`; one more than there are cells
    wendi_index_table cell_triangles;
    wendi_cell_grid grid;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t cell_triangle_count;
    uint32_t layer_count;
} wendi_floor;

// Once the vertices have been checked.
wend_status wendi_floor_check(const wendi_floor* floor, wendi_slice* slice, wend_error* error);

WENDI_INLINE uint32_t wendi_floor_corner(const wendi_floor* floor, uint32_t triangle, uint32_t k) {
    return wendi_index_at(floor->triangles, 7 * (size_t)triangle + k);
}

WENDI_INLINE uint32_t wendi_floor_neighbour(const wendi_floor* floor, uint32_t triangle,
                                            uint32_t side) {
    return wendi_index_at(floor->triangles, 7 * (size_t)triangle + 3 + side);
}

WENDI_INLINE uint32_t wendi_floor_layer(const wendi_floor* floor, uint32_t triangle) {
    return wendi_index_at(floor->triangles, 7 * (size_t)triangle + 6);
}

WENDI_INLINE wendi_floor_triangle wendi_floor_triangle_at(const wendi_floor* floor,
                                                          uint32_t index) {
    if (!floor->triangles.is_narrow)
        return ((const wendi_floor_triangle*)floor->triangles.items)[index];
    return (wendi_floor_triangle){
        {wendi_floor_corner(floor, index, 0), wendi_floor_corner(floor, index, 1),
         wendi_floor_corner(floor, index, 2)},
        {wendi_floor_neighbour(floor, index, 0), wendi_floor_neighbour(floor, index, 1),
         wendi_floor_neighbour(floor, index, 2)},
        wendi_floor_layer(floor, index)};
}

WENDI_INLINE uint32_t wendi_cell_start(const wendi_floor* floor, uint32_t cell) {
    return wendi_index_at(floor->cell_starts, cell);
}

WENDI_INLINE uint32_t wendi_cell_triangle(const wendi_floor* floor, uint32_t entry) {
    return wendi_index_at(floor->cell_triangles, entry);
}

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
            sum, wendi_xy_of(wendi_floor_point(floor, wendi_floor_corner(floor, triangle, k))), 1);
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
