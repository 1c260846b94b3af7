// The integer lattice that ground data lies on, so that its geometric tests are exact.
//
// The ground plane's x and y are the two level axes after the up axis: z and x where y is up, x and
// y where z is. So counter-clockwise, and left, are as seen from above in a right-handed level.
#ifndef WENDI_FORMAT_GROUND_LATTICE_H
#define WENDI_FORMAT_GROUND_LATTICE_H

#include "platform/vector.h"

#include <stdbool.h>

// Coordinates and heights run from 0 to this, so floats hold them and doubles hold their products.
enum { WENDI_LATTICE_SIDE = 1 << 24 };

typedef struct wendi_spot {
    int32_t x, y;
} wendi_spot;

typedef struct wendi_lattice {
    double corner[3]; // in the level's axes
    double unit;      // a power of two
} wendi_lattice;

static inline bool wendi_is_same_lattice(const wendi_lattice* a, const wendi_lattice* b) {
    return a->unit == b->unit && a->corner[0] == b->corner[0] && a->corner[1] == b->corner[1] &&
           a->corner[2] == b->corner[2];
}

// Twice the signed area: positive if a, b, c turn left.
static inline int64_t wendi_turn(wendi_spot a, wendi_spot b, wendi_spot c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

static inline bool wendi_same_spot(wendi_spot a, wendi_spot b) {
    return a.x == b.x && a.y == b.y;
}

static inline double wendi_spot_distance(wendi_spot a, wendi_spot b) {
    double x = a.x - b.x, y = a.y - b.y;
    return sqrt(x * x + y * y);
}

// From a place in the level to the ground plane's x and y and the height, in lattice units.
static inline wendi_exact wendi_onto_lattice(const wendi_lattice* lattice, uint32_t up_axis,
                                             wendi_exact place) {
    wendi_exact point;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t axis = (up_axis + 1 + i) % 3;
        point.at[i] = (place.at[axis] - lattice->corner[axis]) / lattice->unit;
    }
    return point;
}

static inline wendi_exact wendi_off_lattice(const wendi_lattice* lattice, uint32_t up_axis,
                                            wendi_exact point) {
    wendi_exact place;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t axis = (up_axis + 1 + i) % 3;
        place.at[axis] = lattice->corner[axis] + point.at[i] * lattice->unit;
    }
    return place;
}

#endif
