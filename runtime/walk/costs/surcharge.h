// What it must cost to get to a goal that lies deep in dear floor. An estimate that did not know
// would have the search try the whole level for a cheaper way in.
#ifndef WENDI_WALK_COSTS_SURCHARGE_H
#define WENDI_WALK_COSTS_SURCHARGE_H

#include "runtime/walk/costs/lanes.h"
#include "runtime/walk/query/query.h"
#include "runtime/work/budget.h"

enum { WENDI_SURCHARGE_RINGS = 4 };

// Each unit of way within `radii[i]` of the goal costs at least `rates[i]` more.
typedef struct wendi_surcharge {
    float radii[WENDI_SURCHARGE_RINGS], rates[WENDI_SURCHARGE_RINGS];
    uint32_t count;
} wendi_surcharge;

wendi_surcharge wendi_surcharge_round(const wendi_walk_query* query, const wendi_stand* goal,
                                      wendi_work* work);

// For points at these distances from the goal.
WENDI_INLINE wendi_f4 wendi_surcharge_at(const wendi_surcharge* rings, wendi_f4 distances) {
    wendi_f4 sum = wendi_f4_splat(0);
    for (uint32_t i = 0; i < rings->count; i++)
        sum = wendi_f4_add(sum,
                           wendi_f4_scale(wendi_f4_min(distances, wendi_f4_splat(rings->radii[i])),
                                          rings->rates[i]));
    return sum;
}

#endif
