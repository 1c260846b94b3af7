// How much room a flier has to spare.
#ifndef WENDI_FLY_TRACE_LEEWAY_H
#define WENDI_FLY_TRACE_LEEWAY_H

#include "runtime/fly/trace/sight.h"

typedef struct wendi_leeway {
    wendi_f4 away; // unit, from the nearest wall or closed volume; zero if none is within the limit
    float gap;     // between that and the flier's sphere, or else the limit
} wendi_leeway;

// A caller's margin, in voxels.
static inline float wendi_margin_of(const wendi_flight* flight, float margin) {
    return (float)wendi_min_f64(margin / flight->voxel_size, 64);
}

wendi_leeway wendi_measure_leeway(const wendi_sight* sight, wendi_f4 point, float limit);

// The sight of a flier that is `extra` larger. It refers to `air`, which this fills.
static inline wendi_sight wendi_wider_sight(const wendi_sight* sight, float extra,
                                            wendi_airspace* air) {
    wendi_sight wider = *sight;
    wider.radius += extra;
    if (!sight->air) return wider;
    *air = *sight->air;
    air->radius += extra;
    wider.air = air;
    return wider;
}

// Whether the flier has `extra` to spare all the way.
bool wendi_has_leeway(const wendi_sight* sight, wendi_f4 from, wendi_f4 to, float extra);

#endif
