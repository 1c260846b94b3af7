// A level of triangles and boxes. It is built in a frame of its own, which is then turned and
// moved.
#ifndef WEND_TESTS_MODEL_H
#define WEND_TESTS_MODEL_H

#include "tests/support/scene.h"
#include "tests/support/triangle_oracle.h"

#define POINT(x, y, z) ((test_point){{x, y, z}})

enum { MODEL_TRIANGLES = 512, MODEL_BOXES = 4, MODEL_SEEDS = 4 };

typedef struct test_model {
    test_triangle triangles[MODEL_TRIANGLES];
    size_t triangle_count;
    test_point boxes[MODEL_BOXES][2];
    size_t box_count;
    test_point seeds[MODEL_SEEDS];
    size_t seed_count;
    double frame[12];
    float voxel_size;                  // 0 for the default
    float radii[WEND_MAX_FLIER_SIZES]; // up to the first 0
    double reach; // the bounds are a cube this far each way from `centre`; 0 for the default
    double centre[3];
} test_model;

test_model model_new(float voxel_size, double reach);

double random_between(uint64_t* seed, double low, double high);
test_point random_point(uint64_t* seed, double reach);

// Moves the geometry by up to a voxel each way within its bounds, and may turn it at random.
void model_jostle(test_model* model, bool turn, uint64_t* seed);

// Moves the geometry and its bounds.
void model_move(test_model* model, test_point offset);

// These round corners to floats, as the baker takes them.
void model_add_triangle(test_model* model, test_point a, test_point b, test_point c);
void model_add_quad(test_model* model, test_point a, test_point b, test_point c, test_point d);

// Six walls of no thickness.
void model_add_room(test_model* model, test_point low, test_point high);

// A wall of no thickness across `axis`, far larger than the bounds.
void model_add_partition(test_model* model, int32_t axis, double at);

// Triangles of every shape within `reach` of the middle, slivers, lines and points among them.
void model_add_litter(test_model* model, int32_t count, double reach, uint64_t* seed);

void model_add_box(test_model* model, test_point low, test_point high);

test_point model_to_world(const test_model* model, test_point point);
test_point model_from_world(const test_model* model, test_point point);

// Gives a baker the settings and all the geometry; the first failure ends it.
wend_status model_feed(const test_model* model, wend_baker* baker, wend_error* error);

// `def` may be NULL. `*blob` is set only on success.
wend_status model_try_bake(const test_model* model, const wend_baker_def* def, test_blob* blob,
                           wend_error* error);
test_blob model_bake(const test_model* model, const wend_baker_def* def);

#endif
