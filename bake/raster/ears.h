// Triangulates a small simple polygon by cutting off ears, and finds spots in them.
#ifndef WENDI_BAKE_RASTER_EARS_H
#define WENDI_BAKE_RASTER_EARS_H

#include "bake/raster/heightfield.h"

enum { WENDI_MOST_POLYGON_CORNERS = 4 * WENDI_TILE_CELLS };

typedef struct wendi_polygon_cut {
    wendi_floor_vertex corners[WENDI_MOST_POLYGON_CORNERS]; // counter-clockwise
    uint32_t count;
    // Two fewer triangles than corners, in the order that they were cut, each with its tip second.
    wendi_corner_indices ears[WENDI_MOST_POLYGON_CORNERS];
} wendi_polygon_cut;

// Prefers short cuts and, if there is a `guide`, ears whose planes pass within `tolerance` of it.
// False if the polygon has no triangulation.
bool wendi_cut_ears(wendi_polygon_cut* polygon, const wendi_floor_vertex* guide, int32_t tolerance);

// An ear made ready for many tests.
typedef struct wendi_ear_plane {
    wendi_floor_vertex from;
    int64_t sides[2][2]; // to the other two corners
    int64_t area;        // twice
    double rises[2];     // along them, over the area
} wendi_ear_plane;

WENDI_INLINE wendi_ear_plane wendi_plane_through(wendi_floor_vertex a, wendi_floor_vertex b,
                                                 wendi_floor_vertex c) {
    int64_t area = wendi_turn(a.spot, b.spot, c.spot);
    return (wendi_ear_plane){
        a,
        {{b.spot.x - a.spot.x, b.spot.y - a.spot.y}, {c.spot.x - a.spot.x, c.spot.y - a.spot.y}},
        area,
        {(b.height - a.height) / (double)area, (c.height - a.height) / (double)area}};
}

// False if the spot is outside the ear, whose area must be positive.
WENDI_INLINE bool wendi_height_in_ear(const wendi_ear_plane* ear, wendi_spot spot, double* height) {
    int64_t x = spot.x - ear->from.spot.x, y = spot.y - ear->from.spot.y;
    int64_t first = x * ear->sides[1][1] - y * ear->sides[1][0],
            second = y * ear->sides[0][0] - x * ear->sides[0][1];
    if ((first | second | (ear->area - first - second)) < 0) return false;
    *height = ear->from.height + (double)first * ear->rises[0] + (double)second * ear->rises[1];
    return true;
}

WENDI_INLINE void wendi_find_ear_planes(const wendi_polygon_cut* polygon, uint32_t count,
                                        wendi_ear_plane* planes) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t* at = polygon->ears[i].at;
        planes[i] = wendi_plane_through(polygon->corners[at[0]], polygon->corners[at[1]],
                                        polygon->corners[at[2]]);
    }
}

// An ear that holds a spot, or WENDI_NONE. The search starts at `guess`.
WENDI_INLINE uint32_t wendi_ear_at(const wendi_ear_plane* planes, uint32_t count, uint32_t guess,
                                   wendi_spot spot, double* height) {
    uint32_t ear = guess;
    while (!wendi_height_in_ear(&planes[ear], spot, height)) {
        ear = (ear ? ear : count) - 1;
        if (ear == guess) return WENDI_NONE;
    }
    return ear;
}

#endif
