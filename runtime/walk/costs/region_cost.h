// What cost regions add to a straight way, and the ways round them that add less.
#ifndef WENDI_WALK_COSTS_REGION_COST_H
#define WENDI_WALK_COSTS_REGION_COST_H

#include "runtime/walk/query/query.h"

typedef struct wendi_stretch {
    wendi_xy from, to;
    double lowest, highest; // of the floor along it
} wendi_stretch;

// The corners of a region that a way passes in going round it on one hand.
typedef struct wendi_detour {
    wendi_xy corners[WENDI_MAX_REGION_CORNERS];
    uint32_t count;
    double extra;  // length; infinite if an end is in the region
    bool has_room; // by the baked clearances, which know only corners that see the region's middle
} wendi_detour;

// How much of a way lies in a region.
double wendi_length_through(const wendi_region* region, const wendi_stretch* way);

static inline double wendi_region_multiplier(const wendi_walk_query* query,
                                             const wendi_region* region) {
    float asked = query->filter.costs[region->area];
    return asked != 0 ? asked : region->cost;
}

// The extra cost of going straight through a region.
double wendi_extra_cost_through(const wendi_walk_query* query, const wendi_region* region,
                                const wendi_stretch* way);

// Keeping the region on the walker's left, or not.
void wendi_find_detour(const wendi_walk_query* query, const wendi_region* region,
                       const wendi_stretch* way, bool keeps_it_left, wendi_detour* detour);

// For searches: each region adds the least of going through it and round it. A way that is yet to
// go on is spared a region that it ends in, as it may still go round.
double wendi_least_extra_cost(const wendi_walk_query* query, const wendi_stretch* way,
                              bool goes_on);

// Whether a point is in the region's polygon, at whatever height.
bool wendi_region_covers(const wendi_region* region, wendi_xy point);

#endif
