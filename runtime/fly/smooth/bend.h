// Pulls one corner of a route toward the chord between its neighbours.
#ifndef WENDI_FLY_SMOOTH_BEND_H
#define WENDI_FLY_SMOOTH_BEND_H

#include "runtime/fly/trace/sight.h"

typedef struct wendi_fly_bend {
    wendi_f4 ends[2], corner;
    float legs[2], chord; // the lengths from each end to the corner, and to the other
} wendi_fly_bend;

WENDI_INLINE wendi_fly_bend wendi_bend_at(const wendi_f4* corner) {
    return (wendi_fly_bend){
        {corner[-1], corner[1]},
        corner[0],
        {wendi_f4_distance(corner[-1], corner[0]), wendi_f4_distance(corner[1], corner[0])},
        wendi_f4_distance(corner[-1], corner[1])};
}

// What going straight would save.
WENDI_INLINE float wendi_bend_slack(const wendi_fly_bend* bend) {
    return bend->legs[0] + bend->legs[1] - bend->chord;
}

// Moves the corner and keeps its legs clear, by moves that each stand to gain about `least_gain`.
// Then puts in `points` what may take its place, and returns how many: none if `may_drop` and the
// chord is clear, two if `may_cut` and a cut is, or else the corner.
uint32_t wendi_pull_bend(wendi_fly_bend* bend, float least_gain, bool may_drop, bool may_cut,
                         wendi_sight* sight, wendi_f4 points[2]);

#endif
