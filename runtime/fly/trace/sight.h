// The line-of-sight test that searches use: fast, and safe rather than exact.
#ifndef WENDI_FLY_TRACE_SIGHT_H
#define WENDI_FLY_TRACE_SIGHT_H

#include "runtime/fly/volumes/airspace.h"
#include "runtime/format/flight/grown.h"

#include <float.h>

typedef struct wendi_sight {
    wendi_f4 obstacle; // the centre of the voxel that blocked the last ray to fail
    const wendi_octree* geometry;
    const wendi_solids* solids; // NULL in a level of voxels
    wendi_solid_place suspect;  // what blocked the last ray to fail among those
    wendi_work* work;
    const wendi_airspace* air; // NULL to see only the baked level
    float most_cost;           // a dearer volume blocks the view
    float radius;
    float obstacle_half_side; // of a cube round `obstacle` that is all blocked
} wendi_sight;

static inline wendi_sight wendi_sight_for(const wendi_flight* flight, float radius,
                                          wendi_work* work) {
    wendi_wall_rule walls = wendi_wall_rule_for(flight, radius);
    // The first obstacle lies where no ray reaches.
    return (wendi_sight){.obstacle = wendi_f4_set(-65536, -65536, -65536, 0),
                         .geometry = walls.tree,
                         .solids = flight->solids.nodes ? &flight->solids : NULL,
                         .work = work,
                         .most_cost = FLT_MAX,
                         .radius = walls.radius,
                         .obstacle_half_side = 0.5F};
}

// True only if the segment keeps more than the radius plus the skin from the geometry. May
// refuse one that passes within a few hundredths of a voxel more. Charges its work.
bool wendi_sees(wendi_sight* sight, wendi_f4 from, wendi_f4 to);

WENDI_INLINE float wendi_extra_cost(const wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    return sight->air ? wendi_airspace_extra_cost(sight->air, from, to, sight->work) : 0;
}

#endif
