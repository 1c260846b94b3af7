// The taut way from a source through a chain of sides, kept as its last corner and what that sees.
#ifndef WENDI_WALK_FUNNEL_CONE_H
#define WENDI_WALK_FUNNEL_CONE_H

#include "runtime/format/ground/navmesh.h"

typedef struct wendi_cone {
    wendi_xy root;
    double root_distance;
    wendi_xy limits[2]; // the corners that bound the view: right, then left
    wendi_xy ends[2];   // of the side that the way has reached, likewise
} wendi_cone;

enum { WENDI_RIGHT = 0, WENDI_LEFT = 1 };

// Whether one direction points past another, on that hand.
WENDI_INLINE bool wendi_points_past(uint32_t hand, wendi_xy limit, wendi_xy way) {
    return hand == WENDI_LEFT ? limit.x * way.y > limit.y * way.x
                              : limit.x * way.y < limit.y * way.x;
}

// Whether `point` lies past the line from `from` through `via`, on that hand.
WENDI_INLINE bool wendi_is_past(uint32_t hand, wendi_xy from, wendi_xy via, wendi_xy point) {
    return wendi_points_past(hand, wendi_xy_sub(via, from), wendi_xy_sub(point, from));
}

// From the source to one end of the side.
WENDI_INLINE double wendi_cone_end_distance(const wendi_cone* cone, uint32_t hand) {
    return cone->root_distance + wendi_xy_distance(cone->root, cone->limits[hand]) +
           wendi_xy_distance(cone->limits[hand], cone->ends[hand]);
}

// From the source to a point that lies past the limit on that hand.
WENDI_INLINE double wendi_cone_distance_round(const wendi_cone* cone, uint32_t hand,
                                              wendi_xy point) {
    if (wendi_is_past(hand, cone->limits[hand], cone->ends[hand], point))
        return wendi_cone_end_distance(cone, hand) + wendi_xy_distance(cone->ends[hand], point);
    return cone->root_distance + wendi_xy_distance(cone->root, cone->limits[hand]) +
           wendi_xy_distance(cone->limits[hand], point);
}

// From the source, through the side, to a point beyond it.
WENDI_INLINE double wendi_cone_distance(const wendi_cone* cone, wendi_xy point) {
    if (wendi_is_past(WENDI_RIGHT, cone->root, cone->limits[WENDI_RIGHT], point))
        return wendi_cone_distance_round(cone, WENDI_RIGHT, point);
    if (wendi_is_past(WENDI_LEFT, cone->root, cone->limits[WENDI_LEFT], point))
        return wendi_cone_distance_round(cone, WENDI_LEFT, point);
    return cone->root_distance + wendi_xy_distance(cone->root, point);
}

#endif
