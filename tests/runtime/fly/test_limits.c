// Running out of things, and pausing, on a long serpentine. Each test runs once for each method.
#include "tests/support/random_grid.h"
#include "tests/support/scene.h"

enum { WIDTH = 40, TURNS = 60 };

// How many units a search may run past its limit or its slice.
enum { OVERRUN = 200 };

static test_scene scene;
static test_query query;

static void set_up(void) {
    scene = test_scene_new(test_serpentine(WIDTH, TURNS));
    query = test_query_of(0, VEC3(0.5F, 0.5F, 0.5F), VEC3(20.5F, 0.5F, 2 * TURNS + 0.5F));
}

static void tear_down(void) {
    test_scene_free(&scene);
}

static wend_status resume(const wend_level* level, uint32_t slice) {
    return wend_fly_resume(level, scene.flier.context, slice, &scene.flier.path);
}

static uint64_t whole_digest(int32_t method) {
    query.options.method = (uint32_t)method;
    return test_path_digest(WEND_OK, test_scene_expect(&scene, &query, WEND_OK));
}

static void start_paused(int32_t method) {
    query.options.method = (uint32_t)method;
    query.options.work_slice = 5;
    test_scene_expect(&scene, &query, WEND_PENDING);
}

START_TEST(a_small_pool_is_named) {
    query.options.method = (uint32_t)_i;
    for (uint32_t nodes = 16; nodes <= 64; nodes += 12) {
        test_scene_resize(&scene, nodes, TEST_AMPLE_POINTS);
        query.options.flags = 0;
        test_scene_expect(&scene, &query, WEND_OUT_OF_NODES);
        query.options.flags = WEND_FLY_ALLOW_PARTIAL;
        ck_assert_float_gt(test_scene_expect(&scene, &query, WEND_PARTIAL)->length, 0);
    }
}
END_TEST

START_TEST(every_pool_gives_a_path_or_says_that_it_ran_out) {
    query.options.method = (uint32_t)_i;
    wend_status status = WEND_OUT_OF_NODES;
    for (uint32_t nodes = 16; status == WEND_OUT_OF_NODES; nodes += nodes / 4) {
        ck_assert_uint_lt(nodes, TEST_AMPLE_NODES);
        test_scene_resize(&scene, nodes, TEST_AMPLE_POINTS);
        status = test_scene_fly(&scene, &query);
    }
    REQUIRE_STATUS(status, WEND_OK);
}
END_TEST

START_TEST(a_small_point_buffer_is_named_and_can_be_replaced) {
    uint64_t digest = whole_digest(_i);
    uint32_t needed = scene.flier.path.point_count;
    ck_assert_uint_gt(needed, TURNS);
    const uint32_t capacities[] = {0, 1, 2, needed - 1};
    for (int32_t i = 0; i < COUNT_OF(capacities); i++) {
        test_scene_resize(&scene, TEST_AMPLE_NODES, capacities[i]);
        wend_path* path = &scene.flier.path;
        test_scene_expect(&scene, &query, WEND_OUT_OF_POINTS);
        ck_assert_uint_eq(path->point_count, needed);
        free(path->points);
        path->points = test_allocate(needed * sizeof *path->points);
        path->point_capacity = needed;
        ck_assert_uint_eq(test_path_digest(resume(scene.baked.level, 0), path), digest);
    }
}
END_TEST

START_TEST(a_work_limit_is_named_and_kept) {
    whole_digest(_i);
    uint32_t whole = scene.flier.path.work, refusals = 0, overrun = 0;
    for (uint32_t limit = 1; limit < 2 * whole; limit += 1 + limit / 3) {
        query.options.work_limit = limit;
        query.options.flags = 0;
        wend_status status = test_scene_fly(&scene, &query);
        // A limit that falls while the path is being shortened still gives a path.
        if (status != WEND_OK || limit < 10) REQUIRE_STATUS(status, WEND_OUT_OF_BUDGET);
        if (limit > whole) REQUIRE_STATUS(status, WEND_OK);
        if (scene.flier.path.work > limit + overrun) overrun = scene.flier.path.work - limit;
        refusals += status != WEND_OK;
        query.options.flags = WEND_FLY_ALLOW_PARTIAL;
        // A way that was found in time is traced past the limit, and so arrives.
        wend_status lenient = test_scene_fly(&scene, &query);
        if (status == WEND_OK || lenient != WEND_OK)
            REQUIRE_STATUS(lenient, status == WEND_OK ? WEND_OK : WEND_PARTIAL);
    }
    ck_assert_uint_gt(refusals, 5);
    ck_assert_uint_le(overrun, OVERRUN);
}
END_TEST

START_TEST(slices_are_about_as_long_as_asked) {
    uint64_t digest = whole_digest(_i);
    const wend_path* path = &scene.flier.path;
    start_paused(_i);
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING) {
        uint32_t before = path->work;
        status = resume(scene.baked.level, 20);
        ck_assert_uint_le(path->work - before, 20 + OVERRUN);
        ck_assert(status != WEND_PENDING || (path->work - before >= 19 && !path->point_count));
    }
    ck_assert_uint_eq(test_path_digest(status, path), digest);
    ck_assert_uint_eq(test_path_digest(resume(scene.baked.level, 1), path), digest);
}
END_TEST

START_TEST(unloading_under_a_paused_search_fails_cleanly) {
    start_paused(_i);
    wend_level_unload(scene.baked.level);
    REQUIRE_STATUS(resume(scene.baked.level, 0), WEND_STALE_LEVEL);
    ck_assert_uint_eq(scene.flier.path.point_count, 0);
    wendi_baked_level_free(&scene.baked);
    REQUIRE_STATUS(resume(NULL, 0), WEND_STALE_LEVEL);
}
END_TEST

START_TEST(another_level_cannot_continue_a_paused_search) {
    start_paused(_i);
    test_scene other = test_scene_new(test_grid_new(9, 9, 9));
    REQUIRE_STATUS(resume(other.baked.level, 0), WEND_STALE_LEVEL);

    start_paused(_i);
    wend_level* level = scene.baked.level;
    wend_level_unload(level);
    wend_load_def def = {.struct_size = sizeof def,
                         .blob = other.blob.bytes,
                         .blob_bytes = other.blob.size,
                         .level_block = scene.baked.block,
                         .level_bytes = scene.baked.needs.level_bytes,
                         .scratch_block = test_allocate(other.baked.needs.scratch_bytes),
                         .scratch_bytes = other.baked.needs.scratch_bytes};
    REQUIRE_STATUS(wend_level_load(&def, &level, NULL), WEND_OK);
    REQUIRE_STATUS(resume(level, 0), WEND_STALE_LEVEL); // at the very same address
    free(def.scratch_block);
    test_scene_free(&other);
}
END_TEST

START_TEST(a_new_query_abandons_a_paused_one) {
    start_paused(_i);
    query.start.y = -1;
    test_scene_expect(&scene, &query, WEND_BAD_START);
    ck_assert_uint_ne(resume(scene.baked.level, 0), WEND_OK);
    ck_assert_uint_eq(scene.flier.path.point_count, 0);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("limits");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_small_pool_is_named, 0, TEST_METHODS);
    tcase_add_loop_test(tests, every_pool_gives_a_path_or_says_that_it_ran_out, 0, TEST_METHODS);
    tcase_add_loop_test(tests, a_small_point_buffer_is_named_and_can_be_replaced, 0, TEST_METHODS);
    tcase_add_loop_test(tests, a_work_limit_is_named_and_kept, 0, TEST_METHODS);
    tcase_add_loop_test(tests, slices_are_about_as_long_as_asked, 0, TEST_METHODS);
    tcase_add_loop_test(tests, unloading_under_a_paused_search_fails_cleanly, 0, TEST_METHODS);
    tcase_add_loop_test(tests, another_level_cannot_continue_a_paused_search, 0, TEST_METHODS);
    tcase_add_loop_test(tests, a_new_query_abandons_a_paused_one, 0, TEST_METHODS);
    return suite;
}
