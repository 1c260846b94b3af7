// Where in a navmesh triangle a walker's centre can be, as far as its own corners and walls say.
#ifndef WENDI_WALK_COSTS_ROOM_H
#define WENDI_WALK_COSTS_ROOM_H

#include "platform/simd.h"
#include "runtime/walk/areas/cells.h"

typedef struct wendi_triangle_room {
    uint32_t triangle; // that the rest is for, or WENDI_NONE
    uint32_t walls;    // a bit for each side
    wendi_xy corners[3], headings[3];
    double lengths[3];
    float normal_x[4], normal_y[4], offset[4]; // give the distance from each side's line
} wendi_triangle_room;

void wendi_measure_room(wendi_triangle_room* room, const wendi_navmesh* mesh, uint32_t triangle);

// Whether both ends of a portal are farther than that from each side.
WENDI_INLINE bool wendi_is_in_the_open(const wendi_triangle_room* room, const wendi_xy ends[2],
                                       double distance) {
    wendi_f4 least = wendi_f4_splat(INFINITY);
    for (uint32_t end = 0; end < 2; end++)
        least = wendi_f4_min(
            least, wendi_f4_add(wendi_f4_scale(wendi_f4_load(room->normal_x), (float)ends[end].x),
                                wendi_f4_scale(wendi_f4_load(room->normal_y), (float)ends[end].y)));
    return !wendi_f4_at_most(
        least, wendi_f4_add(wendi_f4_load(room->offset), wendi_f4_splat((float)distance + 8)));
}

// Narrows a portal to where a walker of that radius may cross it, and by a skin at each end.
// Returns a bit for each end that a wall moved, or WENDI_NONE if none of it is left.
uint32_t wendi_narrow_portal(const wendi_triangle_room* room, double radius, wendi_xy ends[2]);

// How far a walker that goes straight from one point to another must follow a third side, because a
// corner leaves no room before it.
double wendi_squeeze_past(const wendi_triangle_room* room, double radius, wendi_xy from,
                          wendi_xy to, const wendi_xy side[2]);

#endif
