// A breadth-first flood of one block's bits: the cost and the shape of ways within a cluster.
#ifndef WENDI_FLY_CLUSTERS_BLOCK_FLOOD_H
#define WENDI_FLY_CLUSTERS_BLOCK_FLOOD_H

#include "runtime/fly/smooth/polyline.h"
#include "runtime/format/flight/clusters.h"
#include "runtime/work/budget.h"

// How many more steps the way between two voxels of a block takes than it would in an empty one.
uint32_t wendi_detour_in_block(const wendi_octree* tree, wendi_voxel from, wendi_voxel to,
                               wendi_work* work);

// Adds to the route the centres of `from`, of each turn, and of `to`. `open` is NULL for a cube
// that is all open. Adds nothing, and returns false, if there is no such way.
bool wendi_cross_cube(wendi_polyline* route, const wendi_block* open, wendi_voxel from,
                      wendi_voxel to, wendi_work* work);

#endif
