// Convex polygons as the meeting of half-planes.
#ifndef WENDI_CONVEX_H
#define WENDI_CONVEX_H

#include "runtime/format/ground/rooms.h"

// The points whose product with the unit `normal` is at most `limit`.
typedef struct wendi_half_plane {
    wendi_xy normal;
    double limit;
} wendi_half_plane;

// Counter-clockwise. Two corners make a segment, and one a point.
typedef struct wendi_convex {
    uint32_t count;
    wendi_xy corners[WENDI_MAX_ROOM_CORNERS];
} wendi_convex;

static inline double wendi_beyond(wendi_half_plane plane, wendi_xy point) {
    return wendi_xy_dot(plane.normal, point) - plane.limit;
}

// What lies left of the line from `a` to `b`.
static inline wendi_half_plane wendi_left_of(wendi_xy a, wendi_xy b) {
    wendi_xy normal = wendi_xy_unit(wendi_xy_left(wendi_xy_sub(a, b)));
    return (wendi_half_plane){normal, wendi_xy_dot(normal, a)};
}

static inline wendi_xy wendi_corner_after(const wendi_convex* polygon, uint32_t corner) {
    return polygon->corners[corner + 1 == polygon->count ? 0 : corner + 1];
}

// The first four planes are a rectangle's, each a quarter turn left of the one before.
void wendi_convex_of(const wendi_half_plane* planes, uint32_t count, wendi_convex* polygon);

void wendi_convex_clip(wendi_convex* polygon, wendi_half_plane plane);

// How far its farthest corner is beyond the plane.
double wendi_convex_beyond(const wendi_convex* polygon, wendi_half_plane plane);

bool wendi_convex_holds(const wendi_convex* polygon, wendi_xy point);

// Narrows `range`, which holds fractions of the way from `a` to `b`, to what is at least `depth`
// inside the plane. False if nothing is left.
static inline bool wendi_clip_range(wendi_half_plane plane, double depth, wendi_xy a, wendi_xy b,
                                    double range[2]) {
    double first = wendi_beyond(plane, a) + depth, last = wendi_beyond(plane, b) + depth;
    if (first > 0 && last > 0) return false;
    if (first > 0) range[0] = wendi_max_f64(range[0], first / (first - last));
    if (last > 0) range[1] = wendi_min_f64(range[1], first / (first - last));
    return range[0] <= range[1];
}

#endif
