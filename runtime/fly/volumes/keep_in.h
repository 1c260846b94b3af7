// The keep-in volumes' share of each call in airspace.h.
#ifndef WENDI_FLY_VOLUMES_KEEP_IN_H
#define WENDI_FLY_VOLUMES_KEEP_IN_H

#include "runtime/fly/volumes/airspace.h"

double wendi_keep_in_exit(const wendi_airspace* air, wendi_segment way, double margin,
                          wendi_work* work);

wendi_exact wendi_keep_in_nearest(const wendi_airspace* air, wendi_exact point, double depth,
                                  wendi_work* work);

wendi_cube_state wendi_keep_in_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                    wendi_work* work);

bool wendi_keep_in_closes(const wendi_airspace* air, wendi_voxel voxel);

void wendi_keep_in_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                         wendi_work* work);

#endif
