// An obstacle's polygon, as the caller gave it and as it is cut from the navmesh.
#ifndef WENDI_WALK_EDIT_OBSTACLE_SHAPE_H
#define WENDI_WALK_EDIT_OBSTACLE_SHAPE_H

#include "runtime/format/ground/ground.h"

#include <wend/overlay.h>

// Clipping to the lattice adds up to four corners, and a floor triangle and two heights five more.
enum {
    WENDI_MAX_OUTLINE = WEND_MAX_OBSTACLE_POINTS + 4,
    WENDI_MAX_CLIPPED = WENDI_MAX_OUTLINE + 5
};

// In lattice units, counter-clockwise and clipped to the lattice, which may leave no points.
typedef struct wendi_obstacle_shape {
    wendi_xy points[WENDI_MAX_OUTLINE];
    uint32_t count;
    double lowest, highest; // of the floors that it blocks
} wendi_obstacle_shape;

// Of the line through a side: wendi_turn to a point is its product with `inward`, less `offset`.
typedef struct wendi_outline_side {
    wendi_xy inward;
    double offset;
    double band; // the most that the turn is for a vertex on the side
} wendi_outline_side;

// Strictly convex and counter-clockwise. Point `count` repeats point 0.
typedef struct wendi_outline {
    uint32_t count;
    wendi_spot low, high;
    wendi_spot points[WENDI_MAX_OUTLINE + 1];
    wendi_outline_side sides[WENDI_MAX_OUTLINE];
} wendi_outline;

static inline void wendi_widen_box(wendi_spot* low, wendi_spot* high, wendi_spot at) {
    *low = (wendi_spot){at.x < low->x ? at.x : low->x, at.y < low->y ? at.y : low->y};
    *high = (wendi_spot){at.x > high->x ? at.x : high->x, at.y > high->y ? at.y : high->y};
}

// A convex polygon in space.
typedef struct wendi_clipped {
    wendi_exact points[WENDI_MAX_CLIPPED];
    uint32_t count;
} wendi_clipped;

// Keeps the part where `normal`'s product with a point is at least `least`.
void wendi_clip(wendi_clipped* polygon, wendi_exact normal, double least);

// Checks a caller's convex polygon and puts it on the lattice, counter-clockwise. Errors call it
// "an `noun`".
wend_status wendi_read_polygon(const wendi_ground* ground, const char* noun, const double* points,
                               uint32_t count, wendi_clipped* polygon, wend_error* error);

wend_status wendi_read_obstacle(const wendi_ground* ground, const wend_obstacle_def* def,
                                wendi_obstacle_shape* shape, wend_error* error);

// Moves each side out by `growth`, and rounds. False if that leaves no area.
bool wendi_outline_of(const wendi_obstacle_shape* shape, double growth, wendi_outline* outline);

// Where a vertex is: bit i for the outline's side i. It has neither bit if it is as near that line
// as a point of the line that was rounded to the lattice may be.
typedef struct wendi_bearing {
    uint32_t inner, outer;
} wendi_bearing;

wendi_bearing wendi_bearing_of(const wendi_outline* outline, wendi_spot spot);

// The side that two vertices are both on, as far as rounding lets them be; else WENDI_NONE.
uint32_t wendi_outline_side_under(const wendi_outline* outline, wendi_spot a, wendi_spot b);

// Whether a segment or a convex, counter-clockwise polygon shares more than a border with the
// outline.
bool wendi_outline_overlaps(const wendi_outline* outline, const wendi_spot* spots, uint32_t count);

// The same, and quicker for one who has the bearings of the spots.
bool wendi_bearings_overlap(const wendi_outline* outline, const wendi_spot* spots,
                            const wendi_bearing* bearings, uint32_t count);

// A bit for each side that has some of a triangle outside it. False if they do not overlap.
bool wendi_outline_cuts(const wendi_outline* outline, const wendi_spot spots[3], uint32_t* sides);

WENDI_INLINE uint32_t wendi_all_sides(const wendi_outline* outline) {
    return (1U << outline->count) - 1;
}

#endif
