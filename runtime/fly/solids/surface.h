// Finds the surface of the solids that is nearest a point.
#ifndef WENDI_FLY_SOLIDS_SURFACE_H
#define WENDI_FLY_SOLIDS_SURFACE_H

#include "runtime/format/flight/solids.h"
#include "runtime/work/budget.h"

typedef struct wendi_near_wall {
    double distance;  // the limit, if nothing is nearer
    wendi_exact away; // unit, from the surface toward the point; zero within voxels
    wendi_exact face; // the unit normal of its triangle, either way round, or else `away` or 0
    double rounding;  // how far storing it may have moved it
    wendi_solid_place inside; // the box, or else the voxels, that the point is in
} wendi_near_wall;

wendi_near_wall wendi_nearest_solid(const wendi_solids* solids, wendi_exact point, double limit,
                                    wendi_work* work);

typedef struct wendi_way_out {
    wendi_exact heading; // unit
    double distance;
} wendi_way_out;

// The ways from a point in a box straight to each of its faces. Returns how many.
uint32_t wendi_find_box_exits(const wendi_solids* solids, wendi_solid_place box, wendi_exact point,
                              wendi_way_out exits[6]);

#endif
