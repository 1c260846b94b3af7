// Surfaces to split, and a judge of their layers that shares no geometry with the baker.
#ifndef WEND_TESTS_BAKE_LAYERS_FLOORS_H
#define WEND_TESTS_BAKE_LAYERS_FLOORS_H

#include "bake/layers/layers.h"

// A bake on malloc. Its pool holds everything that a test makes.
wendi_bake test_begin_bake(wendi_pool* pool);

// Adds a vertex, in level units, to a surface with a unit of 2^-14.
void test_add_vertex(wendi_pool* pool, wendi_surface* surface, double x, double y, double height);
void test_add_triangle(wendi_pool* pool, wendi_surface* surface, uint32_t a, uint32_t b,
                       uint32_t c);

// A ramp that is `lanes` quads wide, with 16 quads to a turn. `tilt` adds height along x.
wendi_surface test_spiral(const wendi_bake* bake, uint32_t steps, uint32_t lanes, double tilt);

// How far one triangle must move to be clear of another, in level units; 0 or less if it is clear.
double test_overlap_depth(const wendi_surface* surface, uint32_t a, uint32_t b);

typedef struct test_layers {
    uint32_t count, connections;
    double length; // of the connections
} test_layers;

// Finds layers, and fails the test unless they are connected and overlap by at most 0.001.
test_layers test_find_layers(const wendi_bake* bake, wendi_layer_settings settings,
                             wendi_surface* surface);

#endif
