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

WENDI_INLINE wendi_cone wendi_cone_through(wendi_xy root, double distance, wendi_xy right,
                                           wendi_xy left) {
    return (wendi_cone){root, distance, {right, left}, {right, left}};
}

// Whether `point` lies past the line from `from` through `via`, on that hand.
WENDI_INLINE bool wendi_is_past(uint32_t hand, wendi_xy from, wendi_xy via, wendi_xy point) {
    double turn = wendi_xy_turn(from, via, point);
    return hand == WENDI_LEFT ? turn > 0 : turn < 0;
}

// Goes on to the next side, whose end on that hand is `corner`. When the root moves, the corners
// between it and the side are forgotten, so distances can come out a little short.
WENDI_INLINE void wendi_cone_step(wendi_cone* cone, uint32_t hand, wendi_xy corner) {
    cone->ends[hand] = corner;
    if (wendi_is_past(hand, cone->root, cone->limits[hand], corner)) return;
    cone->limits[hand] = corner;
    while (wendi_is_past(!hand, cone->root, cone->limits[!hand], corner)) {
        cone->root_distance += wendi_xy_distance(cone->root, cone->limits[!hand]);
        cone->root = cone->limits[!hand];
        cone->limits[!hand] = cone->ends[!hand];
    }
}

// From the source to one end of the side.
WENDI_INLINE double wendi_cone_end_distance(const wendi_cone* cone, uint32_t hand) {
    return cone->root_distance + wendi_xy_distance(cone->root, cone->limits[hand]) +
           wendi_xy_distance(cone->limits[hand], cone->ends[hand]);
}

// From the source, through the side, to a point beyond it.
WENDI_INLINE double wendi_cone_distance(const wendi_cone* cone, wendi_xy point) {
    wendi_xy last = cone->root;
    double distance = cone->root_distance;
    for (uint32_t hand = 0; hand < 2; hand++) {
        if (!wendi_is_past(hand, cone->root, cone->limits[hand], point)) continue;
        last = cone->limits[hand];
        distance += wendi_xy_distance(cone->root, last);
        if (wendi_is_past(hand, last, cone->ends[hand], point)) {
            distance += wendi_xy_distance(last, cone->ends[hand]);
            last = cone->ends[hand];
        }
        break;
    }
    return distance + wendi_xy_distance(last, point);
}

#endif
