// A breadth-first flood of one block's bits: the cost and the shape of ways within a cluster.
#ifndef WENDI_FLY_CLUSTERS_BLOCK_FLOOD_H
#define WENDI_FLY_CLUSTERS_BLOCK_FLOOD_H

#include "runtime/fly/search/query.h"

// How many more steps the way between two voxels of a block takes than it would in an empty one.
uint32_t wendi_detour_in_block(const wendi_octree* tree, wendi_voxel from, wendi_voxel to,
                               wendi_work* work);

// Adds to the route the centres of `from`, of each turn, and of `to`. `free_voxels` is NULL for a
// cube that is all free. False if there is no such way.
bool wendi_cross_cube(wendi_fly_query* query, const wendi_block* free_voxels, wendi_voxel from,
                      wendi_voxel to);

// A cube's voxel at a point within it or on its faces.
static inline wendi_voxel wendi_voxel_in_cube(wendi_voxel corner, int32_t side, wendi_f4 point) {
    int32_t lanes[4];
    wendi_i4_store(lanes, wendi_f4_truncate(point));
    for (uint32_t axis = 0; axis < 3; axis++)
        corner.at[axis] = wendi_clamp_i32(lanes[axis], corner.at[axis], corner.at[axis] + side - 1);
    return corner;
}

static inline wendi_voxel wendi_voxel_inside(const wendi_cluster* cluster, wendi_f4 point) {
    return wendi_voxel_in_cube(wendi_cluster_corner(cluster), wendi_cluster_side(cluster), point);
}

#endif
