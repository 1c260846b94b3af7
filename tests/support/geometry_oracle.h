// Distances by brute force, in voxels, with each voxel a closed cube. Shares no code with Wend.
#ifndef WEND_TESTS_GEOMETRY_ORACLE_H
#define WEND_TESTS_GEOMETRY_ORACLE_H

#include "tests/support/grid.h"

double oracle_distance(test_point a, test_point b);
test_point oracle_between(test_point from, test_point to, double fraction);

// The least distance from a segment to a blocked voxel, or `limit`, which must be above 0, if that
// is less. Exactly 0 where they touch. A capsule is clear if this is more than its radius.
double oracle_clearance(const test_grid* grid, test_point from, test_point to, double limit);

// The least distance from `point` to a free voxel, or `limit` if that is less.
double oracle_depth(const test_grid* grid, test_point point, double limit);

// A copy of `grid` that is blocked wherever a voxel's centre is within `reach` of a blocked voxel.
test_grid oracle_grown(const test_grid* grid, double reach);

// How far `point` is inside the bounds; negative outside them.
double oracle_margin(const test_grid* grid, test_point point);

#endif
