// The altitude band's share of each call in airspace.h.
#ifndef WENDI_FLY_VOLUMES_BAND_H
#define WENDI_FLY_VOLUMES_BAND_H

#include "runtime/fly/volumes/airspace.h"

// How far down the ground makes a difference.
static inline double wendi_band_depth(const wendi_band* band) {
    return band->high < WENDI_MAX_SIDE ? band->high : wendi_max_f64(band->low, 0);
}

// Whether all of a box is in a band above the ground, since no ground is near under it and none
// could be too far.
bool wendi_is_aloft(const wendi_airspace* air, wendi_box box, wendi_work* work);

double wendi_band_exit(const wendi_airspace* air, wendi_segment way, double margin,
                       wendi_work* work);

// Straight up or down from `point`.
wendi_exact wendi_band_nearest(const wendi_airspace* air, wendi_exact point, double depth,
                               wendi_work* work);

wendi_cube_state wendi_band_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                 int32_t rim, wendi_work* work);

bool wendi_band_closes(const wendi_airspace* air, wendi_voxel voxel);

void wendi_band_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                      wendi_work* work);

#endif
