// The slabs are the separating axes of a triangle and a box (Akenine-Moller). Each is bounded by
// all three corners, so it is sound however badly its axis is rounded, as on a sliver.
#include "bake/voxels/cover.h"

// Rounding must not turn a touch into a miss.
#define TOUCH 1e-6

static wendi_slab slab_along(const wendi_triangle* triangle, wendi_exact axis) {
    wendi_slab slab = {axis, INFINITY, -INFINITY};
    double margin = (fabs(axis.at[0]) + fabs(axis.at[1]) + fabs(axis.at[2])) / 2 +
                    TOUCH * wendi_exact_length(axis);
    for (uint32_t i = 0; i < 3; i++) {
        double product = wendi_exact_dot(axis, triangle->corners[i]);
        slab.low = wendi_min_f64(slab.low, product - margin);
        slab.high = wendi_max_f64(slab.high, product + margin);
    }
    return slab;
}

bool wendi_cover_init(wendi_cover* cover, const wendi_triangle* triangle, const int32_t counts[3]) {
    wendi_bounds bounds = wendi_triangle_bounds(triangle);
    for (uint32_t axis = 0; axis < 3; axis++) {
        double margin = TOUCH + 0.5;
        cover->ranges[axis] =
            wendi_centres_between(bounds.low.at[axis] - margin, bounds.high.at[axis] + margin,
                                  (wendi_range){0, counts[axis] - 1});
        if (cover->ranges[axis].first > cover->ranges[axis].last) return false;
    }
    wendi_triangle_frame shape = wendi_frame_triangle(triangle);
    for (uint32_t i = 0; i < 3; i++) {
        const double* edge = shape.edges[i].at;
        cover->plane_slabs[i] = slab_along(triangle, (wendi_exact){{0, edge[2], -edge[1]}});
        cover->row_slabs[i] = slab_along(triangle, (wendi_exact){{edge[2], 0, -edge[0]}});
        cover->row_slabs[i + 3] = slab_along(triangle, (wendi_exact){{edge[1], -edge[0], 0}});
    }
    cover->row_slabs[6] = slab_along(triangle, shape.normal);
    return true;
}

// `point` gives the other two coordinates, and is zero along `axis`.
WENDI_INLINE wendi_range narrow(const wendi_slab* slabs, uint32_t count, wendi_exact point,
                                uint32_t axis, wendi_range within) {
    double low = -INFINITY, high = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double slope = slabs[i].axis.at[axis], base = wendi_exact_dot(slabs[i].axis, point);
        if (slope == 0) {
            if (base < slabs[i].low || base > slabs[i].high) return (wendi_range){0, -1};
            continue;
        }
        double a = (slabs[i].low - base) / slope, b = (slabs[i].high - base) / slope;
        low = wendi_max_f64(low, wendi_min_f64(a, b));
        high = wendi_min_f64(high, wendi_max_f64(a, b));
    }
    return wendi_centres_between(low, high, within);
}

wendi_range wendi_cover_rows(const wendi_cover* cover, int32_t z) {
    return narrow(cover->plane_slabs, WENDI_PLANE_SLABS, (wendi_exact){{0, 0, z + 0.5}}, 1,
                  cover->ranges[1]);
}

wendi_range wendi_cover_row(const wendi_cover* cover, int32_t y, int32_t z) {
    return narrow(cover->row_slabs, WENDI_ROW_SLABS, (wendi_exact){{0, y + 0.5, z + 0.5}}, 0,
                  cover->ranges[0]);
}
