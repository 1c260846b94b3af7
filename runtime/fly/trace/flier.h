// Who asks a flight query: a caller's options, read into a baked size and an airspace.
#ifndef WENDI_FLY_TRACE_FLIER_H
#define WENDI_FLY_TRACE_FLIER_H

#include "runtime/fly/trace/sight.h"

#include <wend/fly.h>

typedef struct wendi_flier {
    const wendi_flight* flight;
    const wendi_flier_size* size; // NULL if the radius is above all, which only a ray may be
    wend_fly_options options;
    double radius; // as asked for, in voxels
    wendi_airspace airspace;
} wendi_flier;

// Checks the level and the options, and with `needs_size` picks the baked size.
wend_status wendi_flier_init(wendi_flier* flier, const wend_level* level,
                             const wend_fly_options* options, bool needs_size);

static inline wendi_sight wendi_flier_sight(const wendi_flier* flier, wendi_work* work) {
    wendi_sight sight = wendi_sight_for(flier->flight, flier->size, work);
    if (flier->airspace.volumes) sight.air = &flier->airspace;
    return sight;
}

#endif
