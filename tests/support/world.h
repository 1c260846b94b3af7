// A model, baked and loaded. Points are given in the model's own frame.
#ifndef WEND_TESTS_WORLD_H
#define WEND_TESTS_WORLD_H

#include "tests/support/model.h"

typedef struct test_world {
    test_model model; // with its boxes' faces among the triangles
    wendi_baked_level baked;
    test_flier flier;
} test_world;

test_world* world_new(const test_model* model);
// Takes over the blob, which must be of the same geometry.
test_world* world_from_blob(const test_model* model, test_blob blob);
void world_free(test_world* world);

wend_vec3 world_place(const test_world* world, test_point point);
test_point world_point(const test_world* world, wend_vec3 place);

// The least distance from a segment to the source geometry's surface.
double world_clearance(const test_world* world, wend_vec3 from, wend_vec3 to);

test_query world_query(const test_world* world, test_point start, test_point goal, float radius);

// Runs a query, and fails the test if its path comes within its radius of the source geometry or
// if `wend_fly_reachable` disagrees. The path is left in `world->flier.path`.
wend_status world_fly(test_world* world, const test_query* query);

// The same for the default method.
wend_status world_try(test_world* world, test_point start, test_point goal, float radius);

// The same for every method, whose status must be `expected`.
void world_expect(test_world* world, test_point start, test_point goal, float radius,
                  wend_status expected);

// Fails the test unless each segment of the flier's path passes a raycast with the query's radius,
// and points along it can start a new query. The path is overwritten.
void require_path_is_usable(const wend_level* level, test_flier* flier, const test_query* query);

#endif
