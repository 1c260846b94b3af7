// A triangle mesh that can be edited. Edge 3t + k is side k of triangle t, and has the triangle on
// its left. Nothing is looked up by position, so a sheet may overlap itself.
#ifndef WENDI_BAKE_FLOORS_SHEET_H
#define WENDI_BAKE_FLOORS_SHEET_H

#include "bake/surface/surface.h"

typedef struct wendi_edge {
    uint32_t from; // WENDI_NONE in the first edge of a triangle that was removed
    uint32_t twin; // WENDI_NONE at a wall
} wendi_edge;

// How much further heights may stray.
typedef struct wendi_spare {
    float down, up;
} wendi_spare;

typedef struct wendi_sheet_face {
    wendi_spare spare;
    uint32_t area;
} wendi_sheet_face;

typedef struct wendi_sheet {
    WENDI_ARRAY(wendi_floor_vertex) vertices;
    wendi_edge* edges;
    wendi_sheet_face* faces;
    uint32_t triangle_count;
    // For each vertex, an edge that leaves it: the one along a wall, if any does. Or WENDI_NONE.
    uint32_t* exits;
} wendi_sheet;

// Given where each edge starts, finds the twins and exits, and splits each vertex where fans only
// touch. False if memory ran out.
bool wendi_link_sheet(wendi_pool* pool, wendi_sheet* sheet);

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
    return sheet->edges[wendi_next_edge(edge)].from;
}

// The next edge counter-clockwise that leaves the same vertex, or WENDI_NONE past a wall.
static inline uint32_t wendi_edge_to_left(const wendi_sheet* sheet, uint32_t edge) {
    return sheet->edges[wendi_previous_edge(edge)].twin;
}

static inline wendi_spot wendi_sheet_spot(const wendi_sheet* sheet, uint32_t vertex) {
    return sheet->vertices.items[vertex].spot;
}

#endif
