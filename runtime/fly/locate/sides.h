// Which side of the walls a point is on, where it lies on a surface or within something solid.
#ifndef WENDI_FLY_LOCATE_SIDES_H
#define WENDI_FLY_LOCATE_SIDES_H

#include "runtime/fly/trace/walls.h"

// In voxels, a little more than the caller's floats may be off by.
double wendi_place_rounding(const wendi_flight* flight);

typedef enum wendi_standing {
    WENDI_IN_THE_OPEN,
    WENDI_ON_A_SURFACE, // to within rounding
    WENDI_BURIED
} wendi_standing;

// In a level with solids, moves a point that lies on a surface just off it: up, if that is a floor.
wendi_standing wendi_find_standing(const wendi_flight* flight, wendi_exact* point,
                                   wendi_work* work);

// Moves a buried point just out of what it is in, by a short way that passes through nothing else.
// False if that is longer than `limit`.
bool wendi_dig_out(const wendi_flight* flight, wendi_exact* point, double limit, wendi_work* work);

#endif
