// Which voxel centres lie in a volume that has been grown or shrunk.
#ifndef WENDI_FLY_VOLUMES_RASTER_H
#define WENDI_FLY_VOLUMES_RASTER_H

#include "runtime/fly/volumes/volumes.h"
#include "runtime/work/budget.h"

// All that is within a distance of a box, which has a volume's centre and axes.
typedef struct wendi_rounded_box {
    wendi_exact half;
    double distance_squared;
} wendi_rounded_box;

// Whether the box may hold a point of the cube round `local` or, with a negative `half_side`,
// whether it surely holds all of them.
static inline bool wendi_box_holds(const wendi_volume* volume, const wendi_rounded_box* box,
                                   wendi_exact local, double half_side) {
    double sum = 0;
    for (uint32_t i = 0; i < 3; i++) {
        double gap = fabs(local.at[i]) - half_side * volume->spread.at[i] - box->half.at[i];
        sum += gap > 0 ? gap * gap : 0;
    }
    return sum <= box->distance_squared;
}

// Removes the voxels whose centres the box holds from the block at `corner`. Works in floats.
void wendi_carve_box(const wendi_volume* volume, const wendi_rounded_box* box, wendi_voxel corner,
                     wendi_block* block, wendi_work* work);

#endif
