// Follows a way over the floor's own triangles, for heights and layers.
#ifndef WENDI_WALK_LOCATE_FOLLOW_FLOOR_H
#define WENDI_WALK_LOCATE_FOLLOW_FLOOR_H

#include "runtime/walk/locate/locate.h"

// Gets a point, short of the way's end, that is needed to keep close to the floor.
typedef void wendi_floor_visitor(void* user, wendi_footing footing);

// Follows the clear, straight way from `from` to `to`, and returns where it ends. `visit` may be
// NULL. With a visitor, the triangle on a plain may be any of that layer. `*steps` is 0, and counts
// the triangles.
wendi_footing wendi_follow_counted(const wendi_ground* ground, wendi_footing from, wendi_xy to,
                                   wendi_floor_visitor* visit, void* user, uint32_t* steps);

static inline wendi_footing wendi_follow_floor(const wendi_ground* ground, wendi_footing from,
                                               wendi_xy to, wendi_floor_visitor* visit,
                                               void* user) {
    uint32_t steps = 0;
    return wendi_follow_counted(ground, from, to, visit, user, &steps);
}

#endif
