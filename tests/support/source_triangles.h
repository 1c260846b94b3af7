// Triangles baked as they are given, and what the public API then shows of them.
#ifndef WEND_TESTS_SOURCE_TRIANGLES_H
#define WEND_TESTS_SOURCE_TRIANGLES_H

#include "tests/support/scene.h"

#include <wend/draw.h>
#include <wend/walk.h>

enum { MAX_TRIANGLES = 1024 };

// Each triangle has vertices of its own.
typedef struct triangle_soup {
    wend_vec3 corners[3 * MAX_TRIANGLES];
    uint32_t count;
    uint32_t flags;
    uint32_t up_axis;
    const double* transform;
} triangle_soup;

void soup_add_triangle(triangle_soup* soup, wend_vec3 a, wend_vec3 b, wend_vec3 c);
void soup_add_quad(triangle_soup* soup, wend_vec3 a, wend_vec3 b, wend_vec3 c, wend_vec3 d);
void soup_add_rectangle(triangle_soup* soup, float x, float z, float width, float depth, float y);

// Two turns about the y axis, from radius 2 to 4, rising 3 a turn from zero.
enum { SPIRAL_SEGMENTS = 32 };
void soup_add_spiral(triangle_soup* soup);

// The spiral, a bumpy field with holes under it, and loose tilted triangles above.
void soup_add_landscape(triangle_soup* soup, uint64_t seed);

// Gives the baker the soup and its settings, in two calls.
wend_status soup_set_ground(const triangle_soup* soup, wend_baker* baker, wend_error* error);
wend_status soup_add_to_baker(const triangle_soup* soup, wend_baker* baker, wend_error* error);

// `def` may be NULL.
test_blob soup_bake(const triangle_soup* soup, const wend_baker_def* def);

// The last of that bake's warnings, or "".
extern wend_error last_warning;

typedef struct shape_list {
    wend_shape items[3 * MAX_TRIANGLES];
    uint32_t count;
} shape_list;

typedef struct floors {
    wendi_baked_level baked;
    shape_list triangles, walls, connections;
    double area;        // from above; a triangle that faces down counts against it
    double wall_length; // in space
} floors;

// Fills in the rest from `baked`.
void floors_draw(floors* level);

floors* floors_of(const triangle_soup* soup);
void floors_free(floors* level);

double distance_between(wend_vec3 a, wend_vec3 b);

#endif
