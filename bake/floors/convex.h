// Convex polygons in space, and cuts through them.
#ifndef WENDI_BAKE_FLOORS_CONVEX_H
#define WENDI_BAKE_FLOORS_CONVEX_H

#include "bake/core/box_tree.h"
#include "platform/simd.h"
#include "runtime/format/ground/floor.h"

// In lattice units: far more than doubles lose, and far less than rounding to the lattice does.
#define WENDI_HAIR 1e-5

enum { WENDI_MOST_CONVEX_CORNERS = 40 };

typedef struct wendi_convex_polygon {
    uint32_t count;
    wendi_exact corners[WENDI_MOST_CONVEX_CORNERS];
} wendi_convex_polygon;

// A linear function of the ground plane. As a line it has a unit slope, and rises to the outside.
typedef struct wendi_linear {
    double x, y, constant;
} wendi_linear;

WENDI_INLINE double wendi_linear_at(wendi_linear function, wendi_exact point) {
    return function.x * point.at[0] + function.y * point.at[1] + function.constant;
}

WENDI_INLINE wendi_linear wendi_line_through(wendi_exact point, wendi_xy outward) {
    return (wendi_linear){outward.x, outward.y, -wendi_xy_dot(outward, wendi_xy_of(point))};
}

WENDI_INLINE wendi_xy wendi_heading(wendi_exact from, wendi_exact to) {
    return wendi_xy_unit(wendi_xy_sub(wendi_xy_of(to), wendi_xy_of(from)));
}

// With the outside on its right.
WENDI_INLINE wendi_linear wendi_line_along(wendi_exact from, wendi_exact to) {
    return wendi_line_through(from, wendi_xy_left(wendi_heading(to, from)));
}

typedef struct wendi_value_range {
    double low, high;
} wendi_value_range;

WENDI_INLINE wendi_value_range wendi_linear_over(wendi_linear function, const wendi_exact* points,
                                                 uint32_t count) {
    wendi_value_range range = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        double value = wendi_linear_at(function, points[i]);
        range =
            (wendi_value_range){wendi_min_f64(range.low, value), wendi_max_f64(range.high, value)};
    }
    return range;
}

// Narrows a range of fractions to where a value that runs from `start` to `end` is at most zero.
WENDI_INLINE void wendi_trim_range(wendi_value_range* range, double start, double end) {
    if (start > 0 && end > 0)
        range->high = -INFINITY;
    else if (start > 0)
        range->low = wendi_max_f64(range->low, start / (start - end));
    else if (end > 0)
        range->high = wendi_min_f64(range->high, start / (start - end));
}

// Writes the part of a polygon where `function` plus `rise` times the height is at most zero, and
// if there is a `rest`, the other part there. Corners within a hair of the cut go to both.
void wendi_cut_convex(wendi_convex_polygon* polygon, wendi_linear function, double rise,
                      wendi_convex_polygon* rest);

// Holds the points with a margin along the ground, and others below and above, whatever floats do.
// What is far off the lattice is drawn in.
WENDI_INLINE wendi_tree_box wendi_box_round(const wendi_exact* points, uint32_t count,
                                            double margin, double below, double above) {
    wendi_f4 low = wendi_f4_splat((float)WENDI_LATTICE_SIDE + 1024), high = wendi_f4_splat(-1024);
    wendi_f4 most = low, least = high;
    for (const wendi_exact* point = points; point < points + count; point++) {
        wendi_f4 at =
            wendi_f4_set((float)point->at[0], (float)point->at[1], (float)point->at[2], 0);
        low = wendi_f4_min(low, at);
        high = wendi_f4_max(high, at);
    }
    float lows[4], highs[4], side = (float)margin + 2;
    wendi_f4_store(lows, wendi_f4_sub(wendi_f4_max(low, least),
                                      wendi_f4_set(side, side, (float)below + 2, 0)));
    wendi_f4_store(highs, wendi_f4_add(wendi_f4_min(high, most),
                                       wendi_f4_set(side, side, (float)above + 2, 0)));
    return (wendi_tree_box){{lows[0], lows[1], lows[2]}, {highs[0], highs[1], highs[2]}};
}

#endif
