// The largest disk that can move between two points among convex polygons, by exact geometry. It
// shares no code with Wend, and builds no navmesh.
#ifndef WEND_TESTS_RUNTIME_OVERLAY_GAP_ORACLE_H
#define WEND_TESTS_RUNTIME_OVERLAY_GAP_ORACLE_H

#include "tests/runtime/game.h"

// A solid is a wall, an obstacle or one of the outline's four sides.
enum { MAX_SOLIDS = 4 + WALLS + SLOTS };

typedef struct flat_point {
    double x, z;
} flat_point;

typedef struct solid_gap {
    uint32_t solids[2];
    flat_point nearest[2]; // on each solid
    double width;
} solid_gap;

typedef struct gap_oracle {
    polygon solids[MAX_SOLIDS];
    solid_gap gaps[MAX_SOLIDS * (MAX_SOLIDS - 1) / 2]; // narrowest first
    uint32_t solid_count, gap_count;
} gap_oracle;

void gap_oracle_build(gap_oracle* oracle, const game* state);

// The radius above which gaps part two free points, or INFINITY. The room at the points themselves
// is not counted.
double gap_oracle_radius(const gap_oracle* oracle, wend_vec3 start, wend_vec3 goal);

#endif
