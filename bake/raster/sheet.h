// A triangle mesh that can be edited. Edge 3t + k is side k of triangle t, and has the triangle on
// its left. Nothing is looked up by position, so a sheet may overlap itself.
#ifndef WENDI_BAKE_RASTER_SHEET_H
#define WENDI_BAKE_RASTER_SHEET_H

#include "bake/surface/surface.h"

typedef struct wendi_edge {
    uint32_t from; // WENDI_NONE in the first edge of a triangle that was removed
    uint32_t twin; // WENDI_NONE at a wall
} wendi_edge;

typedef struct wendi_sheet {
    WENDI_ARRAY(wendi_floor_vertex) vertices;
    WENDI_ARRAY(wendi_edge) edges;
    uint32_t* exits; // for each vertex, an edge that leaves it: the one along a wall, if any does
} wendi_sheet;

// Adds the triangles and the vertices that they use to the surface, and releases the sheet.
wend_status wendi_sheet_finish(const wendi_bake* bake, wendi_sheet* sheet, wendi_surface* surface);

// These two have no branch, which would often be mispredicted.
static inline uint32_t wendi_next_edge(uint32_t edge) {
    return edge + 1 - 3 * (edge % 3 >> 1);
}

static inline uint32_t wendi_previous_edge(uint32_t edge) {
    return edge + 2 - 3 * ((edge % 3 + 1) >> 1);
}

static inline uint32_t wendi_edge_end(const wendi_sheet* sheet, uint32_t edge) {
    return sheet->edges.items[wendi_next_edge(edge)].from;
}

// The next edge counter-clockwise that leaves the same vertex, or WENDI_NONE past a wall.
static inline uint32_t wendi_edge_to_left(const wendi_sheet* sheet, uint32_t edge) {
    return sheet->edges.items[wendi_previous_edge(edge)].twin;
}

static inline wendi_spot wendi_sheet_spot(const wendi_sheet* sheet, uint32_t vertex) {
    return sheet->vertices.items[vertex].spot;
}

// The edge from one vertex to another, or WENDI_NONE.
uint32_t wendi_find_edge(const wendi_sheet* sheet, uint32_t from, uint32_t to);

// Writes a triangle, each of whose edges says where it starts and what its twin is.
void wendi_set_triangle(wendi_sheet* sheet, uint32_t triangle, wendi_edge a, wendi_edge b,
                        wendi_edge c);

#endif
