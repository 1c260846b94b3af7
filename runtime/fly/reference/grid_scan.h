// How jump point search reads the octree: the voxels round a voxel, and straight jumps.
#ifndef WENDI_FLY_REFERENCE_GRID_SCAN_H
#define WENDI_FLY_REFERENCE_GRID_SCAN_H

#include "runtime/fly/reference/grid_moves.h"
#include "runtime/work/budget.h"

// The free voxels round `voxel`, which must be in bounds.
uint64_t wendi_grid_free_around(const wendi_octree* tree, wendi_voxel voxel);

// Repeats a legal straight `move` until a wall beside the line ends, or for `limit` steps, which
// must stay in bounds. Returns the steps taken, or 0 if the line is blocked first.
int32_t wendi_grid_jump(const wendi_octree* tree, wendi_voxel from, uint32_t move, int32_t limit,
                        wendi_work* work);

#endif
