// A generated triangle mesh, and the closed solids that it is made of.
#ifndef WENDI_GENERATE_MODEL_H
#define WENDI_GENERATE_MODEL_H

#include <wend/bake.h>

enum { WENDI_SOLID_CORNERS = 8 };

typedef struct wendi_model {
    wend_vec3* vertices; // multiples of 1/64, so that text holds them exactly
    uint32_t* indices;   // three to a triangle, wound to face out
    uint32_t vertex_count;
    uint32_t triangle_count;
} wendi_model;

typedef struct wendi_extent {
    double low, high;
} wendi_extent;

typedef void wendi_model_fn(wendi_model* model, void* user);

// Calls `add_parts` twice: to count, while the model has no arrays, and to fill them. On failure
// `model` is empty.
wend_status wendi_model_build(wendi_model_fn* add_parts, void* user, wendi_model* model,
                              wend_error* error);

void wendi_model_free(wendi_model* model);

void wendi_model_bounds(const wendi_model* model, wend_vec3* low, wend_vec3* high);

// The nearest multiples of 1/64.
wend_vec3 wendi_model_point(double x, double y, double z);

void wendi_model_add_vertex(wendi_model* model, wend_vec3 vertex);
void wendi_model_add_triangle(wendi_model* model, uint32_t a, uint32_t b, uint32_t c);

// The bits of a corner's index stand for x, y and z, as on a box.
void wendi_model_add_solid(wendi_model* model, const wend_vec3 corners[WENDI_SOLID_CORNERS]);

void wendi_model_add_box(wendi_model* model, wendi_extent x, wendi_extent y, wendi_extent z);

#endif
