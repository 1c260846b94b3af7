// The ways out of the closed volumes round a point.
#ifndef WENDI_FLY_VOLUMES_ESCAPE_H
#define WENDI_FLY_VOLUMES_ESCAPE_H

#include "runtime/fly/volumes/airspace.h"

// Straight out of the volume, and toward each of a voxel's neighbours.
enum { WENDI_MAX_EXITS = 27 };

// Lists, nearest first, places where the flier is `clearance` from the volumes that it was in.
// There are none if it is in no volume. Walls play no part.
uint32_t wendi_find_exits(const wendi_airspace* air, wendi_exact point, double clearance,
                          wendi_exact exits[WENDI_MAX_EXITS], wendi_work* work);

#endif
