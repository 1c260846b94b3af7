// Turns a caller's options and positions into a flier size and places in its free space.
#ifndef WENDI_FLY_LOCATE_ENDS_H
#define WENDI_FLY_LOCATE_ENDS_H

#include "runtime/fly/trace/sight.h"

#include <wend/fly.h>

typedef struct wendi_flier {
    const wendi_flight* flight;
    const wendi_flier_size* size; // NULL if the radius is above all, which only a ray may be
    wend_fly_options options;
    double radius; // as asked for, in voxels
    wendi_airspace airspace;
} wendi_flier;

typedef struct wendi_fly_end {
    // Where searches begin or end: the place itself or, if that is within the skin of a wall, the
    // centre of `voxel`. The way from here to that centre is clear.
    wendi_f4 point;
    wend_vec3 place; // as the path reports it
    wendi_voxel voxel;
    uint32_t cluster;
    bool is_offset; // `point` is not `place`
    bool was_moved;
} wendi_fly_end;

// Checks the level and the options, and with `needs_size` picks the baked size.
wend_status wendi_flier_init(wendi_flier* flier, const wend_level* level,
                             const wend_fly_options* options, bool needs_size);

// Judged as the caller would, against the bounds in floats. False for NaN.
bool wendi_is_in_bounds(const wendi_flight* flight, wend_vec3 place);

static inline wendi_sight wendi_flier_sight(const wendi_flier* flier, wendi_work* work) {
    wendi_sight sight = wendi_sight_for(flier->flight, flier->size, work);
    if (flier->airspace.volumes) sight.air = &flier->airspace;
    return sight;
}

// Places an end, moving it by at most `snap` level units. False if it fits nowhere.
bool wendi_place_end(const wendi_flier* flier, wend_vec3 wanted, float snap, wendi_work* work,
                     wendi_fly_end* end);

static inline uint32_t wendi_end_component(const wendi_flier* flier, const wendi_fly_end* end) {
    return flier->size->graph.places[end->cluster].component;
}

static inline wendi_exact wendi_to_voxels(const wendi_flight* flight, wend_vec3 place) {
    return (wendi_exact){{(place.x - flight->corner[0]) / flight->voxel_size,
                          (place.y - flight->corner[1]) / flight->voxel_size,
                          (place.z - flight->corner[2]) / flight->voxel_size}};
}

static inline wend_vec3 wendi_to_level(const wendi_flight* flight, wendi_exact point) {
    return (wend_vec3){(float)(flight->corner[0] + point.at[0] * flight->voxel_size),
                       (float)(flight->corner[1] + point.at[1] * flight->voxel_size),
                       (float)(flight->corner[2] + point.at[2] * flight->voxel_size)};
}

static inline wendi_exact wendi_exact_of(wendi_f4 point) {
    float lanes[4];
    wendi_f4_store(lanes, point);
    return (wendi_exact){{lanes[0], lanes[1], lanes[2]}};
}

static inline wendi_f4 wendi_rounded(wendi_exact point) {
    return wendi_f4_set((float)point.at[0], (float)point.at[1], (float)point.at[2], 0);
}

#endif
