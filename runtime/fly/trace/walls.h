// The walls round a point, in a level of either kind.
#ifndef WENDI_FLY_TRACE_WALLS_H
#define WENDI_FLY_TRACE_WALLS_H

#include "runtime/fly/solids/surface.h"
#include "runtime/format/flight/flight.h"

// In a level of voxels, touching one counts as being inside.
wendi_near_wall wendi_nearest_wall(const wendi_flight* flight, wendi_exact point, double limit,
                                   wendi_work* work);

// In a level with solids, whether the point's voxel is blocked though no surface touches it: the
// seeds did not reach it, or it is within something.
bool wendi_is_in_filled_voxel(const wendi_flight* flight, wendi_exact point, wendi_work* work);

#endif
