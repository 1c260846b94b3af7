// Shortens a route.
#ifndef WENDI_FLY_SMOOTH_TIGHTEN_H
#define WENDI_FLY_SMOOTH_TIGHTEN_H

#include "runtime/fly/smooth/polyline.h"
#include "runtime/fly/trace/sight.h"

// A pinned corner is never moved.
enum { WENDI_CORNER_UNTRIED, WENDI_CORNER_NEEDED, WENDI_CORNER_TIGHT, WENDI_CORNER_PINNED };

typedef struct wendi_tightener {
    uint8_t* marks; // what has been tried at each point since it or a neighbour last moved
    uint32_t round;
    uint32_t corner;
    float length;     // when the round began
    float least_gain; // a move that could gain no more than this is not worth its rays
} wendi_tightener;

// `marks` must have room for the route's capacity, and a mark for each of its points.
void wendi_tighten_begin(wendi_tightener* state, const wendi_polyline* route);

// Moves one corner and leaves the route clear, so work can end at any. False once it is tight
// enough.
bool wendi_tighten_step(wendi_tightener* state, wendi_polyline* route, wendi_sight* sight);

#endif
