// Baking levels that are given voxel by voxel.
#include "platform/os/thread_pool.h"
#include "tests/support/random_grid.h"
#include "tests/support/scene.h"

static void run_backwards(wend_task_fn* run, void* task, uint32_t count, void* user) {
    (void)user;
    while (count-- > 0) run(count, count * 7 % 5, task);
}

static void expect_blob(const test_blob* expected, test_blob found) {
    ck_assert(test_same_blob(*expected, found));
    free(found.bytes);
}

START_TEST(order_repeats_and_workers_do_not_change_the_bytes) {
    test_grid grid = test_random_grid(_i, 60);
    test_blob expected = test_bake(&grid);
    wend_grid_def grid_def = test_grid_def(&grid);
    size_t count = 0;
    wend_voxel* listed = test_grid_list(&grid, &count);
    wend_voxel* voxels = test_allocate(2 * count * sizeof *voxels);
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * count; i++) {
        int32_t other = test_random_int(&seed, 0, (int32_t)i);
        voxels[i] = voxels[other];
        voxels[other] = listed[i % count];
    }
    expect_blob(&expected, test_bake_voxels(NULL, &grid_def, voxels, 2 * count));

    wend_baker_def def = {.struct_size = sizeof def,
                          .jobs = {.parallel_for = run_backwards, .worker_count = 5}};
    expect_blob(&expected, test_bake_voxels(&def, &grid_def, listed, count));
    wendi_thread_pool_start(2 + (uint32_t)_i % 7, &def.jobs);
    expect_blob(&expected, test_bake_voxels(&def, &grid_def, listed, count));
    wendi_thread_pool_stop(&def.jobs);

    grid.listed_are_free = !grid.listed_are_free;
    expect_blob(&expected, test_bake(&grid));
    free(voxels);
    free(listed);
    free(expected.bytes);
    test_grid_free(&grid);
}
END_TEST

START_TEST(baking_between_additions_changes_nothing) {
    test_grid grid = test_random_grid(1, 40);
    wend_grid_def grid_def = test_grid_def(&grid);
    size_t count = 0, size = 0;
    wend_voxel* voxels = test_grid_list(&grid, &count);
    wend_baker* baker = NULL;
    const void* bytes = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_grid(baker, &grid_def, NULL), WEND_OK);
    for (size_t third = 0; third < 3; third++) {
        size_t first = count * third / 3, end = count * (third + 1) / 3;
        REQUIRE_STATUS(wend_baker_add_voxels(baker, voxels + first, end - first, NULL), WEND_OK);
        REQUIRE_STATUS(wend_baker_bake(baker, &bytes, &size, NULL), WEND_OK);
    }
    expect_blob(&(test_blob){(uint8_t*)bytes, size}, test_bake(&grid));
    wend_baker_destroy(baker);
    free(voxels);
    test_grid_free(&grid);
}
END_TEST

static const int32_t plain_sizes[][3] = {{1, 1, 1}, {16, 16, 16}, {17, 5, 65}};

START_TEST(empty_and_solid_levels_bake) {
    const int32_t* sides = plain_sizes[_i / 4];
    bool is_solid = _i % 2;
    test_grid grid = test_grid_new(sides[0], sides[1], sides[2]);
    grid.listed_are_free = _i / 2 % 2;
    test_grid_fill(&grid, test_grid_bounds(&grid), is_solid);
    test_scene scene = test_scene_new(grid);
    ck_assert_uint_eq(scene.baked.info.blocked_voxels, is_solid ? test_grid_volume(&grid) : 0);
    ck_assert_uint_eq(scene.baked.info.components, !is_solid);
    for (int32_t method = 0; method < TEST_METHODS; method++) {
        test_query query = test_query_of(method, VEC3(0.25F, 0.25F, 0.25F),
                                         test_grid_centre(&grid, test_grid_bounds(&grid).high));
        query.options.snap = 100;
        test_scene_expect(&scene, &query, is_solid ? WEND_BAD_START : WEND_OK);
    }
    test_scene_free(&scene);
}
END_TEST

START_TEST(the_up_axis_is_recorded) {
    wend_baker_def def = {.struct_size = sizeof def, .up_axis = 2};
    wend_grid_def grid = {.struct_size = sizeof grid, .voxel_counts = {2, 3, 4}};
    test_scene scene =
        test_scene_from_blob(test_grid_new(2, 3, 4), test_bake_voxels(&def, &grid, NULL, 0));
    ck_assert_uint_eq(scene.baked.info.up_axis, 2);
    ck_assert(test_same_place(scene.baked.info.bounds_max, VEC3(2, 3, 4)));
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("voxel bake");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, order_repeats_and_workers_do_not_change_the_bytes, 0, 10);
    tcase_add_test(tests, baking_between_additions_changes_nothing);
    tcase_add_loop_test(tests, empty_and_solid_levels_bake, 0, 4 * COUNT_OF(plain_sizes));
    tcase_add_test(tests, the_up_axis_is_recorded);
    return suite;
}
