#include "bake/solids/body.h"

#include <stdlib.h>

// In voxels: how far rounding in a matrix may move a corner of a prefab that is on the grid.
#define ON_GRID (1.0 / 2048)

enum { MOST_CLIPPED_CORNERS = 16 };

typedef struct polygon {
    wendi_exact corners[MOST_CLIPPED_CORNERS];
    uint32_t count;
} polygon;

static bool is_before(wendi_exact a, wendi_exact b) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (a.at[axis] != b.at[axis]) return a.at[axis] < b.at[axis];
    return false;
}

static wendi_triangle in_order(wendi_triangle triangle) {
    for (uint32_t i = 0; i < 3; i++) {
        wendi_exact* pair = &triangle.corners[i % 2];
        wendi_exact first = pair[0];
        if (!is_before(pair[1], first)) continue;
        pair[0] = pair[1];
        pair[1] = first;
    }
    return triangle;
}

// Keeps the side of a plane where `sign` times the coordinate is at most that of the plane.
static polygon clipped(const polygon* whole, uint32_t axis, double plane, double sign) {
    polygon part = {.count = 0};
    for (uint32_t i = 0; i < whole->count && part.count + 2 <= MOST_CLIPPED_CORNERS; i++) {
        wendi_exact ends[2] = {whole->corners[i], whole->corners[(i + 1) % whole->count]};
        bool is_out = (ends[0].at[axis] - plane) * sign > 0;
        if (!is_out) part.corners[part.count++] = ends[0];
        if (is_out == ((ends[1].at[axis] - plane) * sign > 0)) continue;
        // From the inner end, so that the triangle across the edge gets the same point.
        wendi_exact in = ends[is_out], out = ends[!is_out];
        wendi_exact cut =
            wendi_exact_lerp(in, out, (plane - in.at[axis]) / (out.at[axis] - in.at[axis]));
        cut.at[axis] = plane;
        part.corners[part.count++] = cut;
    }
    return part;
}

static bool add_whole(wendi_pool* pool, wendi_solid_body* body, wendi_triangle triangle) {
    wendi_body_triangle rounded;
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t axis = 0; axis < 3; axis++) // The sum makes both zeros one.
            rounded.corners[i].at[axis] = (float)triangle.corners[i].at[axis] + 0.0F;
    return WENDI_PUSH(pool, body->triangles, rounded);
}

bool wendi_body_add_triangle(wendi_pool* pool, wendi_solid_body* body, wendi_triangle triangle,
                             const wendi_bounds* bounds) {
    triangle = in_order(triangle);
    wendi_bounds own = wendi_triangle_bounds(&triangle);
    if (wendi_bounds_within(&own, bounds)) return add_whole(pool, body, triangle);
    polygon part = {{triangle.corners[0], triangle.corners[1], triangle.corners[2]}, 3};
    for (uint32_t axis = 0; axis < 3; axis++) {
        part = clipped(&part, axis, bounds->low.at[axis], -1);
        part = clipped(&part, axis, bounds->high.at[axis], 1);
    }
    for (uint32_t i = 2; i < part.count; i++)
        if (!add_whole(pool, body,
                       (wendi_triangle){{part.corners[0], part.corners[i - 1], part.corners[i]}}))
            return false;
    return true;
}

static int compare_triangles(const void* a, const void* b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): any fixed order will do
    return memcmp(a, b, sizeof(wendi_body_triangle));
}

static int compare_boxes(const void* a, const void* b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): any fixed order will do
    return memcmp(a, b, sizeof(wendi_solid_box));
}

static uint32_t sort_distinct(void* items, uint32_t count, size_t bytes,
                              int (*compare)(const void*, const void*)) {
    if (count == 0) return 0;
    qsort(items, count, bytes, compare);
    uint8_t* at = items;
    uint32_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (compare(at + (kept - 1) * bytes, at + i * bytes) != 0)
            memmove(at + kept++ * bytes, at + i * bytes, bytes);
    return kept;
}

void wendi_body_finish(wendi_solid_body* body) {
    body->extent = wendi_body_bounds(body, &WENDI_OWN_FRAME);
    body->triangles.count = sort_distinct(body->triangles.items, body->triangles.count,
                                          sizeof(wendi_body_triangle), compare_triangles);
    body->boxes.count =
        sort_distinct(body->boxes.items, body->boxes.count, sizeof(wendi_solid_box), compare_boxes);
}

static int compare_items(const void* a, uint32_t a_count, const void* b, uint32_t b_count,
                         size_t bytes) {
    if (a_count != b_count) return a_count < b_count ? -1 : 1;
    return a_count && a != b ? memcmp(a, b, a_count * bytes) : 0;
}

#define COMPARE(a, b) compare_items((a).items, (a).count, (b).items, (b).count, sizeof *(a).items)

int wendi_compare_bodies(const wendi_solid_body* a, const wendi_solid_body* b) {
    int order = COMPARE(a->triangles, b->triangles);
    if (order == 0) order = COMPARE(a->voxels, b->voxels);
    return order ? order : COMPARE(a->boxes, b->boxes);
}

void wendi_body_release(wendi_pool* pool, const wendi_solid_body* body) {
    WENDI_RELEASE(pool, body->triangles.items, body->boxes.items, body->voxels.items);
}

wendi_bounds wendi_body_bounds(const wendi_solid_body* body, const wendi_body_frame* frame) {
    wendi_bounds bounds = wendi_no_bounds();
    for (uint32_t i = 0; i < body->triangles.count; i++) {
        wendi_triangle triangle = wendi_placed_triangle(frame, &body->triangles.items[i]);
        wendi_bounds_join(&bounds, wendi_triangle_bounds(&triangle));
    }
    for (uint32_t i = 0; i < body->voxels.count; i++)
        wendi_bounds_join(&bounds, wendi_placed_bounds(frame, &body->voxels.items[i]));
    return bounds;
}

wendi_bounds wendi_solid_box_bounds(const wendi_solid_box* box) {
    wendi_exact normals[3];
    for (uint32_t i = 0; i < 3; i++) normals[i] = wendi_exact_from(box->normals[i]);
    wendi_body_frame edges = {.origin = {{0, 0, 0}}};
    wendi_invert(normals, edges.steps);
    wendi_bounds bounds = wendi_no_bounds();
    for (uint32_t corner = 0; corner < 8; corner++) {
        wendi_exact products;
        for (uint32_t i = 0; i < 3; i++)
            products.at[i] = (corner >> i & 1 ? box->high : box->low)[i];
        wendi_bounds_add(&bounds, wendi_frame_point(&edges, products));
    }
    return bounds;
}

static double off_whole(double value) {
    return fabs(value - floor(value + 0.5));
}

bool wendi_is_on_grid(const wendi_placed_body* placed) {
    const wendi_solid_body* body = placed->body;
    if (body->triangles.count > 0) return false;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double error = off_whole(placed->frame.origin.at[axis]);
        uint32_t leanings = 0;
        for (uint32_t i = 0; i < 3; i++) {
            error += off_whole(placed->frame.steps[i].at[axis]) * body->extent.high.at[i];
            leanings += fabs(placed->frame.steps[i].at[axis]) > 0.5;
        }
        if (error > ON_GRID || leanings != 1) return false;
    }
    return true;
}
