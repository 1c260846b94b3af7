// A voxel scene with an overlay, and a plain list of its volumes for the oracle.
#ifndef WEND_TESTS_SKY_H
#define WEND_TESTS_SKY_H

#include "tests/support/scene.h"
#include "tests/support/volume_oracle.h"

enum { SKY_VOLUMES = 70 };

typedef struct test_sky {
    test_scene scene;
    void* block;
    wend_overlay* overlay;
    wend_volume_def volumes[SKY_VOLUMES];
    wend_handle handles[SKY_VOLUMES];
    int32_t count;
    float radius;
} test_sky;

// Takes over the grid, and bakes it for fliers of `radius` too.
test_sky test_sky_new(test_grid grid, float radius);
test_sky test_sky_upright(test_grid grid, float radius, int32_t up_axis);
void test_sky_free(test_sky* sky);

// Adds a volume if `index` is `count`, and else moves that one.
void test_sky_set(test_sky* sky, int32_t index, wend_volume_def def);
void test_sky_remove(test_sky* sky, int32_t index);

test_query test_sky_query(const test_sky* sky, wend_vec3 start, wend_vec3 goal);

// How far a segment keeps from the volumes that are solid or keep out.
double test_sky_gap(const test_sky* sky, wend_vec3 from, wend_vec3 to);

// As test_scene_fly, and a path must keep its radius from those volumes.
wend_status test_sky_fly(test_sky* sky, const test_query* query);

#endif
