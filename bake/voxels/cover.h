// Which voxels one triangle touches, a row along x at a time. Voxels are closed, so
// whatever a triangle touches is covered, and a wall of no thickness has no gap.
#ifndef WENDI_COVER_H
#define WENDI_COVER_H

#include "bake/core/soup.h"
#include "runtime/format/flight/octree.h"

// Empty if first > last.
typedef struct wendi_range {
    int32_t first, last;
} wendi_range;

// The voxels of `within` whose centres lie from `low` to `high`.
static inline wendi_range wendi_centres_between(double low, double high, wendi_range within) {
    low = wendi_min_f64(wendi_max_f64(low - 0.5, within.first), within.last + 1);
    high = wendi_max_f64(wendi_min_f64(high - 0.5, within.last), within.first - 1);
    return (wendi_range){(int32_t)ceil(low), (int32_t)floor(high)};
}

// The voxel centres whose product with `axis` is in range; no others can be near the triangle.
typedef struct wendi_slab {
    wendi_exact axis;
    double low, high;
} wendi_slab;

enum { WENDI_ROW_SLABS = 7, WENDI_PLANE_SLABS = 3 };

typedef struct wendi_cover {
    wendi_range ranges[3];
    wendi_slab row_slabs[WENDI_ROW_SLABS];
    wendi_slab plane_slabs[WENDI_PLANE_SLABS]; // those that do not depend on x
} wendi_cover;

// The triangle is in voxels. False if no voxel within `counts` can be covered.
bool wendi_cover_init(wendi_cover* cover, const wendi_triangle* triangle, const int32_t counts[3]);

// The rows of plane z, and the voxels of a row, that are covered.
wendi_range wendi_cover_rows(const wendi_cover* cover, int32_t z);
wendi_range wendi_cover_row(const wendi_cover* cover, int32_t y, int32_t z);

#endif
