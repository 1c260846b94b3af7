// Distances from voxel centres to the blocked voxels of an octree.
#ifndef WENDI_FLY_TRACE_VOXEL_CLEARANCE_H
#define WENDI_FLY_TRACE_VOXEL_CLEARANCE_H

#include "runtime/format/flight/block.h"
#include "runtime/work/budget.h"

// The squared distance from each point, first + step * (x, y, z) + 0.5, to the nearest blocked
// voxel, and at most `most`. Beyond 2,048 voxels the last bit may be rounded.
void wendi_measure_voxels(const wendi_octree* tree, wendi_voxel first, int32_t step, float most,
                          float squares[WENDI_BLOCK_VOXELS], wendi_work* work);

// The voxels of the block at `corner` that are in bounds, and whose squared distance from every
// blocked voxel, less `slack`, is over `square`. `slack` is a multiple of 1/4.
wendi_block wendi_beyond_voxels(const wendi_octree* tree, wendi_voxel corner, float square,
                                float slack, wendi_work* work);

// Whether a leaf that has a blocked voxel lies within a squared distance of a box.
bool wendi_has_leaf_within(const wendi_octree* tree, wendi_f4 low, wendi_f4 high, float square,
                           wendi_work* work);

#endif
