// Places the ends of a query in the flier's free space.
#ifndef WENDI_FLY_LOCATE_ENDS_H
#define WENDI_FLY_LOCATE_ENDS_H

#include "runtime/fly/trace/box_gap.h"
#include "runtime/fly/trace/flier.h"

typedef struct wendi_fly_end {
    // Where searches begin or end: the place itself or, if that is within the skin of a wall or in
    // a crevice, a point that the flier can go straight to. The way from here to the centre of
    // `voxel` is clear.
    wendi_f4 point;
    wendi_f4 anchor; // in view of `point`: a voxel's centre from which the cluster's hub is reached
    wend_vec3 place; // as the path reports it
    wendi_voxel voxel;
    wendi_voxel_span
        loose; // empty, unless the way to the cluster winds through these voxels' cubes
    uint32_t cluster;
    uint32_t component; // the same for all the ends that the flier can fly between, volumes aside
    bool is_offset;     // `point` is not `place`
    bool is_tight;      // `voxel` is a hub, as none near by is open, and may not be open itself
    bool was_moved;
} wendi_fly_end;

// Places an end just where it is. False if the flier does not fit there.
bool wendi_attach_end(const wendi_flier* flier, wend_vec3 place, wendi_work* work,
                      wendi_fly_end* end);

// The same, unless it is on a surface or behind one. Quick to refuse, so it suits sampled places.
bool wendi_place_in_the_open(const wendi_flier* flier, wend_vec3 place, wendi_work* work,
                             wendi_fly_end* end);

// Places an end, moving it by at most `snap` level units. False if it fits nowhere.
bool wendi_place_end(const wendi_flier* flier, wend_vec3 wanted, float snap, wendi_work* work,
                     wendi_fly_end* end);

// For a place where that fails, though the flier is clear of everything: no way out of there is
// wide enough to be found. Sets only the end's point and place, and its cluster to WENDI_NONE.
bool wendi_place_in_nook(const wendi_flier* flier, wend_vec3 place, wendi_work* work,
                         wendi_fly_end* end);

#endif
