// The ground under a voxel: the top of the first blocked voxel at or below it, or else height 0.
#ifndef WENDI_FLY_VOLUMES_GROUND_H
#define WENDI_FLY_VOLUMES_GROUND_H

#include "runtime/format/flight/flight.h"
#include "runtime/work/budget.h"

// Remembers the last 4 x 4 columns that it looked down, as the next is nearly always one of them.
typedef struct wendi_ground_finder {
    const wendi_octree* tree;
    wendi_work* work;
    uint32_t up, across[2];
    wendi_voxel top;     // where it looked from
    int32_t heights[64]; // by the column's lowest cell in a leaf
} wendi_ground_finder;

static inline void wendi_ground_finder_init(wendi_ground_finder* finder, const wendi_flight* flight,
                                            wendi_work* work) {
    finder->tree = &flight->tree;
    finder->work = work;
    finder->up = flight->up_axis;
    finder->across[0] = (flight->up_axis + 1) % 3;
    finder->across[1] = (flight->up_axis + 2) % 3;
    finder->top = (wendi_voxel){{-4, -4, -4}};
}

// The voxel's column must be in bounds. Its height may be any.
int32_t wendi_ground_under(wendi_ground_finder* finder, wendi_voxel voxel);

// A height that no ground under a cube of the octree's, or in it, is above. It looks no lower than
// `lowest`.
int32_t wendi_highest_ground(const wendi_flight* flight, wendi_voxel corner, int32_t side,
                             double lowest, wendi_work* work);

#endif
