// Seeded sequences of changes, against the oracles and against fresh bakes.
#include "tests/support/geometry_oracle.h"
#include "tests/support/random_grid.h"
#include "tests/support/sky.h"

#include <math.h>

static void change_at_random(test_sky* sky, int32_t most, uint64_t* seed) {
    const test_grid* grid = &sky->scene.grid;
    int32_t index = test_random_int(seed, 0, most - 1);
    if (index < sky->count && test_random_int(seed, 0, 3) == 0) {
        test_sky_remove(sky, index);
        return;
    }
    float size = grid->voxel_size * (float)test_random_int(seed, 1, 200 / (most + 6));
    wend_volume_def def = test_random_volume(test_random_place(grid, 2, seed), size, seed);
    def.effect = (uint32_t)test_random_int(seed, 0, 4) % 3;
    def.cost = 4;
    test_sky_set(sky, index < sky->count ? index : sky->count, def);
}

// The level with every voxel blocked whose centre is within `growth` voxels of a volume.
static test_sky bake_afresh(const test_sky* sky, double growth) {
    const test_grid* old = &sky->scene.grid;
    test_grid grid = test_grid_new(old->counts[0], old->counts[1], old->counts[2]);
    uint8_t* bits = grid.bits;
    grid = *old;
    grid.bits = bits;
    FOR_EACH_CELL(cell, test_grid_bounds(old)) {
        wend_vec3 centre = test_grid_centre(old, cell);
        test_grid_set(&grid, cell,
                      test_grid_is_blocked(old, cell) ||
                          test_sky_gap(sky, centre, centre) <= growth * old->voxel_size);
    }
    return test_sky_new(grid, sky->radius);
}

static bool is_reachable_in(const test_sky* sky, test_query query) {
    query.options.overlay = NULL;
    return wend_fly_reachable(sky->scene.baked.level, NULL, query.start, query.goal,
                              &query.options) == WEND_OK;
}

static test_query random_query(const test_sky* sky, uint64_t* seed) {
    wend_vec3 start = test_random_free_place(&sky->scene.grid, seed);
    return test_sky_query(sky, start, test_random_free_place(&sky->scene.grid, seed));
}

static test_sky random_sky(int32_t number, int32_t side) {
    test_grid grid = test_random_grid(number, side);
    return test_sky_new(grid, number % 3 == 2 ? grid.voxel_size : 0);
}

// Volumes grown by a voxel close the gaps of up to two. What is still joined must be found.
START_TEST(changes_agree_with_a_fresh_bake) {
    test_sky sky = random_sky(_i, 44);
    const wend_level* level = sky.scene.baked.level;
    uint64_t seed = (uint64_t)_i;
    for (int32_t round = 0; round < 2; round++) {
        for (int32_t i = 0; i < 12; i++) change_at_random(&sky, 8, &seed);
        test_sky fresh = bake_afresh(&sky, 1);
        for (int32_t i = 0; i < 40; i++) {
            test_query query = random_query(&sky, &seed);
            wend_status status = test_sky_fly(&sky, &query);
            REQUIRE_OF(&query, status == WEND_OK || !is_reachable_in(&fresh, query),
                       "%s, but a fresh bake has a way", wend_status_name(status));
            REQUIRE_STATUS(wend_fly_reachable(level, sky.scene.flier.context, query.start,
                                              query.goal, &query.options),
                           status);
        }
        test_sky_free(&fresh);
    }
    test_sky_free(&sky);
}
END_TEST

START_TEST(rough_queries_are_safe_in_any_slices) {
    test_sky sky = random_sky(_i, _i % 4 ? 40 : 100);
    const test_grid* grid = &sky.scene.grid;
    uint32_t nodes = _i % 3 ? 4096 : 40;
    test_scene_resize(&sky.scene, nodes, TEST_AMPLE_POINTS);
    test_flier sliced = test_flier_new(nodes, TEST_AMPLE_POINTS);
    uint64_t seed = (uint64_t)_i;
    for (int32_t i = 0; i < 60; i++) {
        for (int32_t k = 0; k < 5; k++) change_at_random(&sky, _i % 5 ? 10 : SKY_VOLUMES, &seed);
        test_query query = random_query(&sky, &seed);
        query.options.method = (uint32_t)i % TEST_METHODS;
        query.options.snap = (float)test_random_int(&seed, 0, 8) * grid->voxel_size;
        query.options.flags = (uint32_t)test_random_int(&seed, 0, WEND_FLY_ALLOW_PARTIAL);
        if (i % 3 == 0) query.options.work_limit = (uint32_t)test_random_int(&seed, 1, 300);
        uint64_t whole = test_path_digest(test_sky_fly(&sky, &query), &sky.scene.flier.path);
        query.options.work_slice = 1U << test_random_int(&seed, 0, 6);
        wend_status status = test_flier_find(&sliced, sky.scene.baked.level, &query);
        while (status == WEND_PENDING)
            status = wend_fly_resume(sky.scene.baked.level, sliced.context,
                                     query.options.work_slice, &sliced.path);
        REQUIRE_OF(&query, test_path_digest(status, &sliced.path) == whole, "slices give %s",
                   wend_status_name(status));
    }
    test_flier_free(&sliced);
    test_sky_free(&sky);
}
END_TEST

START_TEST(rays_and_points_respect_the_volumes) {
    test_sky sky = test_sky_new(test_grid_new(40, 30, 50), (float)(_i % 3) * 0.7F);
    const wend_level* level = sky.scene.baked.level;
    uint64_t seed = (uint64_t)_i;
    for (int32_t i = 0; i < 150; i++) {
        change_at_random(&sky, 10, &seed);
        test_query ray = random_query(&sky, &seed);
        wend_fly_hit hit = {.struct_size = sizeof hit};
        wend_status status = wend_fly_raycast(level, ray.start, ray.goal, &ray.options, &hit);
        double gap = test_sky_gap(&sky, ray.start, ray.goal) - sky.radius;
        REQUIRE_OF(&ray, (status == WEND_OK) == (gap > 0), "the gap is %g", gap);
        if (status == WEND_BLOCKED && hit.fraction > 0)
            ck_assert_double_eq_tol(test_sky_gap(&sky, ray.start, hit.point), sky.radius, 1e-4);
        wend_vec3 ends[] = {ray.start, ray.goal};
        wend_path line = {.struct_size = sizeof line, 2, ends, 2};
        REQUIRE_STATUS(wend_fly_check_path(level, &line, 0, &ray.options, NULL), status);

        if (wend_fly_nearest_free(level, ray.start, 30, &ray.options, &ray.start) != WEND_OK)
            continue;
        REQUIRE_STATUS(wend_fly_random_point(level, ray.start, 25, &ray.options, &seed, &ray.goal),
                       WEND_OK);
        REQUIRE_STATUS(test_sky_fly(&sky, &ray), WEND_OK);
    }
    test_sky_free(&sky);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("random volumes");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, changes_agree_with_a_fresh_bake, 0, 24);
    tcase_add_loop_test(tests, rough_queries_are_safe_in_any_slices, 24, 44);
    tcase_add_loop_test(tests, rays_and_points_respect_the_volumes, 0, 6);
    return suite;
}
