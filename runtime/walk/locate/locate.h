// Finds the floor at a point, by the floor's grid.
#ifndef WENDI_WALK_LOCATE_LOCATE_H
#define WENDI_WALK_LOCATE_LOCATE_H

#include "runtime/format/level.h"

#include <wend/walk.h>

typedef struct wendi_footing {
    wendi_exact point; // on the triangle
    uint32_t triangle;
} wendi_footing;

// Checks a level and gives its ground.
static inline wend_status wendi_ground_of(const wend_level* level, const wendi_ground** ground) {
    wend_status status = wendi_level_check(level);
    if (status != WEND_OK) return status;
    *ground = &level->ground;
    return level->ground.record ? WEND_OK : WEND_NOT_BAKED;
}

// The height of a triangle's plane at (x, y), kept within the heights of its corners.
double wendi_floor_height(const wendi_floor* floor, uint32_t triangle, double x, double y);

static inline bool wendi_floor_holds(const wendi_floor* floor, uint32_t triangle, wendi_xy point) {
    wendi_floor_triangle own = wendi_floor_triangle_at(floor, triangle);
    for (uint32_t k = 0; k < 3; k++)
        if (wendi_xy_turn(wendi_xy_of(wendi_floor_point(floor, own.corners[k])),
                          wendi_xy_of(wendi_floor_point(floor, own.corners[wendi_next_corner(k)])),
                          point) < 0)
            return false;
    return true;
}

// Of the floors at `point`'s x and y whose height is from `lowest` to `highest`, the one nearest
// `point`'s height. A point that rounding put just off a floor is on it.
bool wendi_floor_at(const wendi_floor* floor, wendi_exact point, double lowest, double highest,
                    wendi_footing* found);

// The nearest floor within `reach`. With a finite `rise`, distance is along the ground plane, and
// only floors within that of the point's height count.
bool wendi_floor_near(const wendi_floor* floor, wendi_exact point, double reach, double rise,
                      wendi_footing* found);

// The triangle of the baked navmesh that holds a point of a floor triangle.
uint32_t wendi_baked_triangle_at(const wendi_ground* ground, uint32_t floor_triangle,
                                 wendi_xy point);

// Gives a caller a point of the floor, and returns WEND_OK.
wend_status wendi_write_floor_point(const wendi_ground* ground, wendi_footing footing,
                                    wend_floor_point* floor);

// The public calls, within one tile.
wend_status wendi_walk_floor_below(const wend_level* level, wend_vec3 point, float max_drop,
                                   wend_floor_point* floor);
wend_status wendi_walk_nearest_floor(const wend_level* level, wend_vec3 point, float max_distance,
                                     wend_floor_point* floor);

#endif
