// The point of a sloping triangle that is nearest a target and keeps its distance from a few
// shapes.
#ifndef WENDI_WALK_QUERY_FREE_POINT_H
#define WENDI_WALK_QUERY_FREE_POINT_H

#include "platform/plane.h"

#include <stdbool.h>
#include <stdint.h>

enum { WENDI_MAX_KEEP_OUTS = 5, WENDI_KEEP_OUT_CORNERS = 6 };

// In lattice units: how much of a margin a point may give up, so that a gap that only just fits has
// one.
#define WENDI_KEEP_OUT_SLACK 1.5

// A point this far from a wall is on one side of it, however it is rounded.
#define WENDI_SMALL_MARGIN 6.0

// A wall, or a convex, counter-clockwise polygon.
typedef struct wendi_keep_out {
    wendi_xy corners[WENDI_KEEP_OUT_CORNERS];
    uint32_t count;
    double margin;
} wendi_keep_out;

// Places and heights count from the target.
typedef struct wendi_free_space {
    wendi_xy corners[3]; // counter-clockwise
    wendi_xy slope;
    double height; // of the triangle's plane at the target
    wendi_keep_out keep_outs[WENDI_MAX_KEEP_OUTS];
    uint32_t keep_out_count;
} wendi_free_space;

// False if there is none within `reach`. Adds the pairs of curves that it crossed to `*pairs`.
bool wendi_nearest_free_point(const wendi_free_space* space, double reach, wendi_xy* found,
                              uint32_t* pairs);

#endif
