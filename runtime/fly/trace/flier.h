// Who asks a flight query: a caller's options, read into a radius and an airspace.
#ifndef WENDI_FLY_TRACE_FLIER_H
#define WENDI_FLY_TRACE_FLIER_H

#include "runtime/fly/trace/sight.h"

#include <wend/fly.h>

typedef struct wendi_flier {
    const wendi_flight* flight;
    wend_fly_options options;
    double radius; // in voxels
    wendi_width girth;
    bool is_thorough; // finding a place is the whole query, so a snap may look for longer
    wendi_airspace airspace;
} wendi_flier;

wend_status wendi_read_fly_options(wend_fly_options* known, const wend_fly_options* options);

// The flier has its options, flight and radius.
wend_status wendi_read_airspace(wendi_flier* flier, const wend_level* level);

// Checks the level and the options, and with `needs_graph` that the graph serves the radius.
wend_status wendi_flier_init(wendi_flier* flier, const wend_level* level,
                             const wend_fly_options* options, bool needs_graph);

static inline void wendi_set_flier_radius(wendi_flier* flier, double radius) {
    flier->radius = flier->airspace.radius = radius;
    flier->girth = wendi_girth_of((float)radius);
}

static inline wendi_sight wendi_flier_sight(const wendi_flier* flier, wendi_work* work) {
    wendi_sight sight = wendi_sight_for(flier->flight, (float)flier->radius, work);
    if (flier->airspace.volumes) sight.air = &flier->airspace;
    return sight;
}

#endif
