// Places the ends of a query in the flier's free space.
#ifndef WENDI_FLY_LOCATE_ENDS_H
#define WENDI_FLY_LOCATE_ENDS_H

#include "runtime/fly/trace/flier.h"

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

// Places an end, moving it by at most `snap` level units. False if it fits nowhere.
bool wendi_place_end(const wendi_flier* flier, wend_vec3 wanted, float snap, wendi_work* work,
                     wendi_fly_end* end);

static inline uint32_t wendi_end_component(const wendi_flier* flier, const wendi_fly_end* end) {
    return flier->size->graph.places[end->cluster].component;
}

#endif
