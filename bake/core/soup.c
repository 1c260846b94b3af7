#include "bake/core/soup.h"

#include <string.h>

static wendi_exact transformed(const double* transform, wendi_exact point) {
    if (!transform) return point;
    wendi_exact moved;
    for (size_t row = 0; row < 3; row++) {
        const double* t = transform + 4 * row;
        moved.at[row] = wendi_exact_dot((wendi_exact){{t[0], t[1], t[2]}}, point) + t[3];
    }
    return moved;
}

static bool mirrors(const double* t) {
    return t && wendi_exact_dot((wendi_exact){{t[0], t[1], t[2]}},
                                wendi_exact_cross((wendi_exact){{t[4], t[5], t[6]}},
                                                  (wendi_exact){{t[8], t[9], t[10]}})) < 0;
}

static wend_status reserve(wendi_pool* pool, wendi_soup* soup, size_t vertices, size_t triangles,
                           wend_error* error) {
    if (triangles > WEND_MAX_TRIANGLES - soup->triangles.count ||
        vertices > 3U * WEND_MAX_TRIANGLES - soup->vertices.count)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "the level has more than %d triangles, or three times as many vertices; "
                          "bake its collision geometry instead",
                          WEND_MAX_TRIANGLES);
    if (!WENDI_RESERVE(pool, soup->vertices, vertices) ||
        !WENDI_RESERVE(pool, soup->triangles, triangles) ||
        !WENDI_RESERVE(pool, soup->areas, triangles))
        return wendi_no_room(error);
    return WEND_OK;
}

// Writes past the array's end.
static wend_status write_areas(wendi_soup* soup, uint32_t usual, const uint8_t* areas, size_t count,
                               wend_error* error) {
    for (size_t i = 0; i < count; i++) {
        uint32_t area = areas && areas[i] ? areas[i] : usual;
        if (area >= WEND_MAX_AREAS)
            return WENDI_FAIL(error, WEND_BAD_INPUT, "the area is %u; it must be below %d", area,
                              WEND_MAX_AREAS);
        soup->areas.items[soup->areas.count + i] = (uint8_t)area;
    }
    return WEND_OK;
}

// Takes in the vertices and areas that were written past the arrays' ends, and their triangles, or
// none of them.
static wend_status commit(wendi_soup* soup, uint32_t vertex_count, const uint32_t* indices,
                          uint32_t triangle_count, wend_error* error) {
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        uint32_t vertex = indices ? indices[i] : i;
        if (vertex >= vertex_count)
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "triangle %u uses vertex %u, and there are only %u", i / 3, vertex,
                              vertex_count);
        const double* at = soup->vertices.items[soup->vertices.count + vertex].at;
        if (!(fabs(at[0]) + fabs(at[1]) + fabs(at[2]) <= WENDI_FARTHEST_COORDINATE))
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "vertex %u is at (%g, %g, %g); repair it or its transform so that it "
                              "is finite and within %g of zero",
                              vertex, at[0], at[1], at[2], WENDI_FARTHEST_COORDINATE);
        soup->triangles.items[soup->triangles.count + i / 3].at[i % 3] =
            soup->vertices.count + vertex;
    }
    soup->vertices.count += vertex_count;
    soup->triangles.count += triangle_count;
    soup->areas.count += triangle_count;
    return WEND_OK;
}

wend_status wendi_soup_add_mesh(wendi_pool* pool, wendi_soup* soup, const wend_mesh_def* mesh,
                                wend_error* error) {
    const uint8_t* vertices = mesh->double_vertices ? mesh->double_vertices : mesh->vertices;
    size_t bytes = mesh->double_vertices ? sizeof(wendi_exact) : sizeof(wend_vec3);
    size_t stride = mesh->vertex_stride ? mesh->vertex_stride : bytes;
    if (stride < bytes || (!vertices && mesh->vertex_count) ||
        (mesh->vertices && mesh->double_vertices))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "give either vertices or double_vertices, and a vertex_stride of at "
                          "least %zu",
                          bytes);
    WENDI_TRY(reserve(pool, soup, mesh->vertex_count, mesh->triangle_count, error));
    WENDI_TRY(write_areas(soup, mesh->area, mesh->triangle_areas, mesh->triangle_count, error));
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        wendi_exact at;
        float floats[3];
        memcpy(mesh->double_vertices ? (void*)&at : floats, vertices + i * stride, bytes);
        if (!mesh->double_vertices) at = (wendi_exact){{floats[0], floats[1], floats[2]}};
        soup->vertices.items[soup->vertices.count + i] = transformed(mesh->transform, at);
    }
    uint32_t first = soup->triangles.count;
    WENDI_TRY(commit(soup, (uint32_t)mesh->vertex_count, mesh->indices,
                     (uint32_t)mesh->triangle_count, error));
    // The faces of a mirrored solid still point out, and those of a mirrored room in.
    if (!mirrors(mesh->transform)) return WEND_OK;
    for (uint32_t i = first; i < soup->triangles.count; i++) {
        const uint32_t* old = soup->triangles.items[i].at;
        soup->triangles.items[i] = (wendi_corner_indices){{old[0], old[2], old[1]}};
    }
    return WEND_OK;
}

wend_status wendi_soup_add_box(wendi_pool* pool, wendi_soup* soup, const wend_box_def* box,
                               wend_error* error) {
    // Counter-clockwise from outside; a transform that mirrors needs the other order.
    uint32_t faces[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                          2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(box->min[axis] <= box->max[axis]))
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "a box runs from %g to %g; min must not exceed max", box->min[axis],
                              box->max[axis]);
    WENDI_TRY(reserve(pool, soup, 8, 12, error));
    WENDI_TRY(write_areas(soup, box->area, NULL, 12, error));
    if (!WENDI_RESERVE(pool, soup->solids, 1)) return wendi_no_room(error);
    wendi_exact* corners = &soup->vertices.items[soup->vertices.count];
    for (uint32_t i = 0; i < 8; i++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            corners[i].at[axis] = (i >> axis & 1 ? box->max : box->min)[axis];
        corners[i] = transformed(box->transform, corners[i]);
    }

    wendi_solid solid = {.bounds = wendi_no_bounds()};
    for (uint32_t i = 0; i < 8; i++) wendi_bounds_add(&solid.bounds, corners[i]);
    double volume = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        wendi_exact normal =
            wendi_exact_cross(wendi_exact_sub(corners[1 << (axis + 1) % 3], corners[0]),
                              wendi_exact_sub(corners[1 << (axis + 2) % 3], corners[0]));
        volume = wendi_exact_dot(normal, wendi_exact_sub(corners[1 << axis], corners[0]));
        double near = wendi_exact_dot(normal, corners[0]);
        solid.normals[axis] = normal;
        solid.products.low.at[axis] = wendi_min_f64(near, near + volume);
        solid.products.high.at[axis] = wendi_max_f64(near, near + volume);
    }
    for (uint32_t i = 0; i < 36 && volume < 0; i++) faces[i] ^= 1;
    WENDI_TRY(commit(soup, 8, faces, 12, error));
    if (volume != 0) soup->solids.items[soup->solids.count++] = solid;
    return WEND_OK;
}

bool wendi_soup_is_solid_at(const wendi_soup* soup, wendi_exact point) {
    for (uint32_t i = 0; i < soup->solids.count; i++) {
        const wendi_solid* solid = &soup->solids.items[i];
        wendi_exact products;
        for (uint32_t axis = 0; axis < 3; axis++)
            products.at[axis] = wendi_exact_dot(solid->normals[axis], point);
        if (wendi_bounds_hold(&solid->products, products)) return true;
    }
    return false;
}
