// The first half of wendi_link_surface, which mending given floors also needs.
#ifndef WENDI_LINK_H
#define WENDI_LINK_H

#include "bake/surface/surface.h"

// Drops, winds and orders the triangles and sets their neighbours, but leaves the vertices alone.
// Of equal triangles, the one with the greatest `layer` stays.
wend_status wendi_pair_sides(const wendi_bake* bake, wendi_surface* surface);

// Leaves it with no area and no open side, until the sides are paired again.
static inline void wendi_drop_triangle(wendi_surface* surface, uint32_t triangle) {
    surface->triangles.items[triangle] = (wendi_floor_triangle){0};
}

// Twice its area from above, and positive if it is counter-clockwise.
static inline int64_t wendi_surface_turn(const wendi_surface* surface, uint32_t triangle) {
    return wendi_turn(wendi_surface_spot(surface, triangle, 0),
                      wendi_surface_spot(surface, triangle, 1),
                      wendi_surface_spot(surface, triangle, 2));
}

#endif
