// Follows a straight line over the navmesh, and lists the sides that it crosses.
#ifndef WENDI_WALK_LOCATE_TRAIL_H
#define WENDI_WALK_LOCATE_TRAIL_H

#include "runtime/format/ground/navmesh.h"

// A point, and the navmesh triangle that holds it.
typedef struct wendi_place {
    wendi_xy point;
    uint32_t triangle;
} wendi_place;

// The sides that straight lines have crossed. Zero keeps no list.
typedef struct wendi_trail {
    uint32_t* sides; // a side that is crossed back is taken off again
    uint32_t count, capacity;
    uint32_t steps; // counts up the triangles visited
    double width;   // of the last line's narrowest side
    // If above 0, a line also fails where it passes a corner much nearer than both this and its
    // ends are.
    double berth;
} wendi_trail;

// The triangle where the line ends, or WENDI_NONE if it meets a wall or the list is full.
uint32_t wendi_cross_navmesh(const wendi_navmesh* mesh, wendi_place from, wendi_xy to,
                             wendi_trail* trail);

#endif
