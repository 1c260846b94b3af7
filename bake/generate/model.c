#include "bake/generate/model.h"

#include "platform/error.h"

#include <math.h>
#include <stdlib.h>

wend_status wendi_model_build(wendi_model_fn* add_parts, void* user, wendi_model* model,
                              wend_error* error) {
    wendi_model counted = {0};
    add_parts(&counted, user);
    *model = (wendi_model){.vertices = calloc(counted.vertex_count, sizeof *model->vertices),
                           .indices = calloc(counted.triangle_count, 3 * sizeof *model->indices)};
    if (!model->vertices || !model->indices) {
        wendi_model_free(model);
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for a mesh of %u triangles",
                          counted.triangle_count);
    }
    add_parts(model, user);
    return WEND_OK;
}

void wendi_model_free(wendi_model* model) {
    free(model->vertices);
    free(model->indices);
    *model = (wendi_model){0};
}

void wendi_model_bounds(const wendi_model* model, wend_vec3* low, wend_vec3* high) {
    *low = *high = model->vertices[0];
    for (const wend_vec3* at = model->vertices; at < model->vertices + model->vertex_count; at++) {
        *low = (wend_vec3){fminf(low->x, at->x), fminf(low->y, at->y), fminf(low->z, at->z)};
        *high = (wend_vec3){fmaxf(high->x, at->x), fmaxf(high->y, at->y), fmaxf(high->z, at->z)};
    }
}

wend_vec3 wendi_model_point(double x, double y, double z) {
    return (wend_vec3){(float)(floor(64 * x + 0.5) / 64), (float)(floor(64 * y + 0.5) / 64),
                       (float)(floor(64 * z + 0.5) / 64)};
}

void wendi_model_add_vertex(wendi_model* model, wend_vec3 vertex) {
    if (model->vertices) model->vertices[model->vertex_count] = vertex;
    model->vertex_count++;
}

void wendi_model_add_triangle(wendi_model* model, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[] = {a, b, c};
    for (uint32_t i = 0; model->indices && i < 3; i++)
        model->indices[3 * model->triangle_count + i] = corners[i];
    model->triangle_count++;
}

void wendi_model_add_solid(wendi_model* model, const wend_vec3 corners[WENDI_SOLID_CORNERS]) {
    static const uint8_t faces[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                    2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    uint32_t first = model->vertex_count;
    for (uint32_t i = 0; i < WENDI_SOLID_CORNERS; i++) wendi_model_add_vertex(model, corners[i]);
    for (const uint8_t* face = faces; face < faces + sizeof faces; face += 3)
        wendi_model_add_triangle(model, first + face[0], first + face[1], first + face[2]);
}

void wendi_model_add_box(wendi_model* model, wendi_extent x, wendi_extent y, wendi_extent z) {
    wend_vec3 corners[WENDI_SOLID_CORNERS];
    for (uint32_t i = 0; i < WENDI_SOLID_CORNERS; i++)
        corners[i] = wendi_model_point(i & 1 ? x.high : x.low, i & 2 ? y.high : y.low,
                                       i & 4 ? z.high : z.low);
    wendi_model_add_solid(model, corners);
}
