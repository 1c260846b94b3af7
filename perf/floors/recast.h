// Recast's navigation mesh for a level whose up axis is y.
#ifndef WEND_PERF_RECAST_H
#define WEND_PERF_RECAST_H

#include "tests/support/triangle_oracle.h"

typedef struct walker {
    float radius, height, step, cell;
} walker;

// A walkable mesh, as triangles with their real heights.
typedef struct walkable {
    test_triangle* triangles;
    uint32_t* pieces; // equal for triangles that are connected
    size_t count;
    size_t wall_count; // edges
    double seconds;    // of CPU time, to bake it
} walkable;

// Its count is 0 if Recast fails. The caller frees the arrays.
WEND_API walkable recast_bake(const wend_vec3* corners, size_t triangle_count, walker agent);

// Detour's data for a surface of which every triangle is floor, or NULL. Detour frees it.
WEND_API uint8_t* recast_bake_surface(const wend_vec3* corners, size_t triangle_count, walker agent,
                                      size_t* bytes);

typedef struct recast_tile {
    int32_t column, row;
    wend_vec3 low, high;
    uint8_t* data; // Detour's, which frees it; NULL if the tile has no floor.
    size_t bytes;
    uint32_t polygon_count;
} recast_tile;

// How far round a tile its triangles must reach.
WEND_API float recast_tile_border(walker agent);

// Fills in the tile from `data` on. False if Recast fails.
WEND_API bool recast_bake_tile(const wend_vec3* corners, size_t triangle_count, walker agent,
                               recast_tile* tile);

#endif
