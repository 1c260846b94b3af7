// The triangles that the host added, in level coordinates.
#ifndef WENDI_BAKE_CORE_SOUP_H
#define WENDI_BAKE_CORE_SOUP_H

#include "bake/core/stage.h"
#include "platform/triangle.h"

#include <string.h>

#define WENDI_FARTHEST_COORDINATE 1e14

typedef struct wendi_bounds {
    wendi_exact low, high;
} wendi_bounds;

typedef struct wendi_corner_indices {
    uint32_t at[3];
} wendi_corner_indices;

// A solid parallelepiped: the points whose products with each normal lie between two values.
typedef struct wendi_solid {
    wendi_exact normals[3];
    wendi_bounds products;
    wendi_bounds bounds;
} wendi_solid;

typedef struct wendi_soup {
    WENDI_ARRAY(wendi_exact) vertices;
    WENDI_ARRAY(wendi_corner_indices) triangles;
    WENDI_ARRAY(uint8_t) areas;      // by triangle
    WENDI_ARRAY(wendi_solid) solids; // their faces are among the triangles
} wendi_soup;

wend_status wendi_soup_add_mesh(wendi_pool* pool, wendi_soup* soup, const wend_mesh_def* mesh,
                                wend_error* error);
wend_status wendi_soup_add_box(wendi_pool* pool, wendi_soup* soup, const wend_box_def* box,
                               wend_error* error);

bool wendi_soup_is_solid_at(const wendi_soup* soup, wendi_exact point);

static inline wendi_triangle wendi_soup_triangle(const wendi_soup* soup, uint32_t index) {
    const uint32_t* at = soup->triangles.items[index].at;
    const wendi_exact* vertices = soup->vertices.items;
    return (wendi_triangle){{vertices[at[0]], vertices[at[1]], vertices[at[2]]}};
}

static inline wendi_exact wendi_triangle_normal(const wendi_triangle* triangle) {
    return wendi_exact_cross(wendi_exact_sub(triangle->corners[1], triangle->corners[0]),
                             wendi_exact_sub(triangle->corners[2], triangle->corners[0]));
}

static inline uint64_t wendi_hash_point(wendi_exact point) {
    uint64_t hash = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double value = point.at[axis] + 0.0; // makes both zeros one
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ hash >> 29 ^ bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL;
    }
    return hash;
}

static inline bool wendi_is_same_point(wendi_exact a, wendi_exact b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2];
}

static inline wendi_bounds wendi_no_bounds(void) {
    return (wendi_bounds){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
}

static inline void wendi_bounds_add(wendi_bounds* bounds, wendi_exact point) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        bounds->low.at[axis] = wendi_min_f64(bounds->low.at[axis], point.at[axis]);
        bounds->high.at[axis] = wendi_max_f64(bounds->high.at[axis], point.at[axis]);
    }
}

static inline wendi_bounds wendi_triangle_bounds(const wendi_triangle* triangle) {
    wendi_bounds bounds = {triangle->corners[0], triangle->corners[0]};
    wendi_bounds_add(&bounds, triangle->corners[1]);
    wendi_bounds_add(&bounds, triangle->corners[2]);
    return bounds;
}

static inline bool wendi_bounds_hold(const wendi_bounds* bounds, wendi_exact point) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (point.at[axis] < bounds->low.at[axis] || point.at[axis] > bounds->high.at[axis])
            return false;
    return true;
}

static inline double wendi_longest_side(wendi_bounds bounds) {
    wendi_exact sides = wendi_exact_sub(bounds.high, bounds.low);
    return wendi_max_f64(wendi_max_f64(sides.at[0], sides.at[1]), sides.at[2]);
}

#endif
