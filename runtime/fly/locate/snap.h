// Finds a near place where a flier fits and that is in view of a point, so that the way there
// passes through no wall. Pushing the point away from the nearest walls nearly always gives the
// nearest such place. Where they hem it in, rays look for one.
#ifndef WENDI_FLY_LOCATE_SNAP_H
#define WENDI_FLY_LOCATE_SNAP_H

#include "runtime/fly/locate/ends.h"
#include "runtime/fly/trace/walls.h"

// A snapped point stays this far from walls, in voxels, so that rays can start from it.
#define WENDI_SNAP_CLEARANCE (1.0 / 16)

typedef struct wendi_snapper {
    const wendi_flier* flier;
    wendi_exact wanted;
    wendi_exact origin;    // `wanted`, or the nearest point to it that is in the open
    wendi_exact to_limits; // from there, straight into the band and the keep-in volumes
    double limit;          // from `wanted`; it shrinks to the best place so far
    double least_room;     // that rounding a place to floats cannot use up
    double view_margin;    // so that no way from the origin only just misses an edge
    wendi_work* work;
    wendi_fly_end* end;
    uint32_t failed_attaches;
    bool has_place;
    bool is_escape;   // the flier fits at the origin, and must fit all the way from it
    bool met_an_edge; // a push has gone round something, not just away from faces
} wendi_snapper;

// Call once the origin is known.
void wendi_set_view_margin(wendi_snapper* state);

// The share of the way from the origin that is in view; more than 1 if it all is.
double wendi_share_in_view(const wendi_snapper* state, wendi_exact to);

// Where a place may be.
wendi_box wendi_snap_bounds(const wendi_snapper* state);

// Makes a point the end's place if, as it will be reported, it fits and is the nearest so far.
bool wendi_try_place(wendi_snapper* state, wendi_exact point);

// Tries the nearest place to `from` that is `room` clear of the walls round it.
bool wendi_push_from_walls(wendi_snapper* state, wendi_exact from, double room);

// Casts rays for a place, unless the one that it has cannot be bettered. Returns whether it has
// one.
bool wendi_snap_by_rays(wendi_snapper* state);

#endif
