// A triangle cut into strips, one cell wide, along one axis of the raster.
#ifndef WENDI_BAKE_RASTER_STRIPS_H
#define WENDI_BAKE_RASTER_STRIPS_H

#include "bake/raster/raster.h"

typedef struct wendi_sweep_point {
    double along, across, height;
} wendi_sweep_point;

// An edge from its earlier end, so two triangles get the same points on one that they share.
typedef struct wendi_slant {
    wendi_sweep_point from;
    double across, height; // per cell along
} wendi_slant;

typedef struct wendi_strips {
    wendi_slant longest, shorter[2];
    wendi_sweep_point end;
} wendi_strips;

// What a part of the triangle spans.
typedef struct wendi_extent {
    double least, low; // across, and in height
    double most, high;
} wendi_extent;

WENDI_INLINE wendi_slant wendi_slant_between(wendi_sweep_point from, wendi_sweep_point to) {
    double length = to.along > from.along ? to.along - from.along : INFINITY;
    return (wendi_slant){from, (to.across - from.across) / length,
                         (to.height - from.height) / length};
}

WENDI_INLINE void wendi_begin_strips(const wendi_triangle* triangle, uint32_t axis,
                                     wendi_strips* sweep) {
    const wendi_exact* at = triangle->corners;
    uint32_t a = at[1].at[axis] < at[0].at[axis], b = at[2].at[axis] < at[0].at[axis],
             c = at[2].at[axis] < at[1].at[axis];
    const uint32_t ranks[3] = {a + b, 1 - a + c, 2 - b - c};
    wendi_sweep_point sorted[3];
    for (uint32_t k = 0; k < 3; k++)
        sorted[ranks[k]] = (wendi_sweep_point){at[k].at[axis], at[k].at[1 - axis], at[k].at[2]};
    sweep->longest = wendi_slant_between(sorted[0], sorted[2]);
    sweep->shorter[0] = wendi_slant_between(sorted[0], sorted[1]);
    sweep->shorter[1] = wendi_slant_between(sorted[1], sorted[2]);
    sweep->end = sorted[2];
}

WENDI_INLINE wendi_extent wendi_point_extent(wendi_sweep_point point) {
    return (wendi_extent){point.across, point.height, point.across, point.height};
}

WENDI_INLINE wendi_extent wendi_join_extents(wendi_extent a, wendi_extent b) {
    return (wendi_extent){wendi_min_f64(a.least, b.least), wendi_min_f64(a.low, b.low),
                          wendi_max_f64(a.most, b.most), wendi_max_f64(a.high, b.high)};
}

WENDI_INLINE wendi_extent wendi_slant_at(const wendi_slant* edge, double along) {
    double run = along - edge->from.along;
    return wendi_point_extent((wendi_sweep_point){along, edge->from.across + run * edge->across,
                                                  edge->from.height + run * edge->height});
}

// The line across the triangle at a place within it.
WENDI_INLINE wendi_extent wendi_section_at(const wendi_strips* sweep, double along) {
    const wendi_slant* shorter = &sweep->shorter[along >= sweep->shorter[1].from.along];
    return wendi_join_extents(wendi_slant_at(&sweep->longest, along),
                              wendi_slant_at(shorter, along));
}

// `strips` are some of those that the triangle enters, and at least one.
WENDI_INLINE void wendi_measure_strips(const wendi_strips* sweep, wendi_cell_range strips,
                                       wendi_extent* extents) {
    wendi_extent before =
        wendi_section_at(sweep, wendi_max_f64(strips.first, sweep->longest.from.along));
    wendi_extent* last = extents;
    for (int32_t line = strips.first + 1; line <= strips.last; line++) {
        wendi_extent after = wendi_section_at(sweep, line);
        *last++ = wendi_join_extents(before, after);
        before = after;
    }
    double limit = strips.last + 1;
    *last = wendi_join_extents(before, limit < sweep->end.along ? wendi_section_at(sweep, limit)
                                                                : wendi_point_extent(sweep->end));
    wendi_sweep_point middle = sweep->shorter[1].from;
    if (middle.along < strips.first || middle.along > limit) return;
    wendi_extent* home = &extents[(int32_t)wendi_min_f64(middle.along, strips.last) - strips.first];
    *home = wendi_join_extents(*home, wendi_point_extent(middle));
}

#endif
