// Moves a point of a path sideways, away from the walls.
#ifndef WENDI_FLY_SMOOTH_RETRACT_H
#define WENDI_FLY_SMOOTH_RETRACT_H

#include "runtime/fly/trace/leeway.h"

typedef struct wendi_bead {
    wendi_f4 point;
    float gap;     // the room that the flier has there, up to what was wanted
    bool was_held; // it crept, and would have gone on
} wendi_bead;

typedef struct wendi_point_retraction {
    wendi_f4 source;
    wendi_f4 tangent; // unit; the point moves square to it
    float wanted;     // the gap that is enough
    float first_move; // how far to try at first
    float longest_move;
    bool creeps; // it moves by no more than about half of its distance from the wall
} wendi_point_retraction;

// The nearest place with the gap that is wanted or, short of that, the middle of the passage.
// `source` sees it.
wendi_bead wendi_retract(wendi_sight* sight, const wendi_point_retraction* task);

#endif
