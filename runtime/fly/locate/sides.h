// Which side of a mesh's surfaces a point is on, where that is finer than a voxel.
#ifndef WENDI_FLY_LOCATE_SIDES_H
#define WENDI_FLY_LOCATE_SIDES_H

#include "runtime/format/flight/coordinates.h"

// How far from `from` the plane is of the farthest facet that the way to `to` goes through, or -1
// if it goes through none. The two must be within a few voxels. A point on a floor is above it.
double wendi_deepest_crossing(const wendi_flight* flight, wendi_exact from, wendi_exact to);

#endif
