// Triangulates a small simple polygon by cutting off ears.
#ifndef WENDI_BAKE_FLOORS_EARS_H
#define WENDI_BAKE_FLOORS_EARS_H

#include "bake/surface/surface.h"
#include "platform/ears.h"

typedef struct wendi_ear_job {
    const wendi_floor_vertex* corners; // counter-clockwise
    uint32_t count;
    // NULL, or a point that the triangles' planes should pass within `tolerance` of.
    const wendi_floor_vertex* guide;
    double tolerance;
    wendi_ear* scratch; // one for each corner
} wendi_ear_job;

// Writes two fewer triangles than there are corners, and prefers short cuts. Returns how many,
// which is fewer still if the polygon is not simple.
uint32_t wendi_cut_ears(wendi_ear_job job, wendi_corner_indices* triangles);

#endif
