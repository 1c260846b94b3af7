// Distances and shortest ways on a mesh of floor triangles, by brute force. Y is up. It knows a
// level only by the triangles that it draws, and shares no code with Wend.
#ifndef WEND_TESTS_RUNTIME_FLOOR_ORACLE_H
#define WEND_TESTS_RUNTIME_FLOOR_ORACLE_H

#include "tests/support/require.h"

#include <math.h>
#include <wend/level.h>

#define NO_TILE UINT32_MAX

typedef struct tile {
    wend_vec3 corners[3];
    uint32_t beyond[3]; // across the side from each corner to the next; NO_TILE at a wall
    uint32_t layer;
    uint32_t visit;
} tile;

typedef struct floor_oracle {
    tile* tiles;
    uint32_t* queue;
    uint32_t count, visit;
    double height_error; // the farthest that the last clear sweep's line was from the floor
} floor_oracle;

floor_oracle oracle_of(const wend_level* level, uint32_t triangle_count);
void oracle_free(floor_oracle* floor);

double level_distance(wend_vec3 a, wend_vec3 b);

// The tile that holds a point, to within 0.02 of its height, or NO_TILE.
uint32_t oracle_locate(const floor_oracle* floor, wend_vec3 point);

// Sweeps a disk from a point of tile `start`. Returns the tile where it ends, or NO_TILE if a wall
// of its storey comes nearer than `radius`.
uint32_t oracle_sweep(floor_oracle* floor, uint32_t start, wend_vec3 from, wend_vec3 to,
                      double radius);

// The cost from the first place to each over a visibility graph, or INFINITY. Its nodes are
// octagons round the corners, so it is a little above the optimum and misses the very tightest
// gaps.
void oracle_costs(floor_oracle* floor, const wend_link_def* links, uint32_t link_count,
                  double radius, const wend_vec3* places, uint32_t place_count, double* costs);

#endif
