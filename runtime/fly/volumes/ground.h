// The ground under a voxel: the top of the first blocked voxel at or below it, or else the
// bottom of the level.
#ifndef WENDI_FLY_VOLUMES_GROUND_H
#define WENDI_FLY_VOLUMES_GROUND_H

#include "runtime/fly/volumes/columns.h"

// Remembers the last 4 x 4 columns that it looked down, as the next is nearly always one of them.
typedef struct wendi_ground_finder {
    const wendi_flight* flight;
    const wendi_octree* tree;
    wendi_work* work;
    uint32_t up, across[2];
    int32_t depth;       // a ground further down than this may be given as any that is
    wendi_voxel top;     // where it looked from
    int32_t heights[64]; // by the column's lowest cell in a leaf
} wendi_ground_finder;

static inline void wendi_ground_finder_init(wendi_ground_finder* finder, const wendi_flight* flight,
                                            double depth, wendi_work* work) {
    finder->flight = flight;
    finder->tree = &flight->tree;
    finder->work = work;
    finder->depth = (int32_t)wendi_min_f64(depth, WENDI_MAX_SIDE) + 2;
    finder->up = flight->up_axis;
    finder->across[0] = (flight->up_axis + 1) % 3;
    finder->across[1] = (flight->up_axis + 2) % 3;
    finder->top = (wendi_voxel){{-4, -4, -4}};
}

// The voxel's column must be in bounds. Its height may be any.
int32_t wendi_ground_under(wendi_ground_finder* finder, wendi_voxel voxel);

// Sets `heights` for the 4 x 4 columns round a voxel that is in bounds, or just under them.
void wendi_look_down(wendi_ground_finder* finder, wendi_voxel voxel);

#endif
