// Paths on seeded levels, against the oracles. A test's index is its level's number.
#include "platform/os/thread_pool.h"
#include "tests/support/random_grid.h"
#include "tests/support/route_oracle.h"
#include "tests/support/scene.h"

#include <math.h>

static test_query random_query(const test_grid* grid, int32_t method, uint64_t* seed) {
    wend_vec3 start = test_random_free_place(grid, seed);
    return test_query_of(method, start, test_random_free_place(grid, seed));
}

static size_t index_of(const test_grid* grid, wend_vec3 place) {
    return test_grid_index(grid, test_cell_of(test_grid_point(grid, place)));
}

START_TEST(a_clear_path_is_found_exactly_when_the_flood_fill_says_so) {
    test_scene scene = test_scene_new(test_random_grid(_i, _i % 7 == 6 ? 90 : 40));
    uint32_t component_count = 0;
    uint32_t* labels = oracle_components(&scene.grid, &component_count);
    ck_assert_uint_eq(scene.baked.info.components, component_count);
    uint64_t seed = 1;
    for (int32_t i = 0; i < 12 * TEST_METHODS; i++) {
        test_query query = random_query(&scene.grid, i % TEST_METHODS, &seed);
        bool is_joined =
            labels[index_of(&scene.grid, query.start)] == labels[index_of(&scene.grid, query.goal)];
        wend_status expected = is_joined ? WEND_OK : WEND_UNREACHABLE;
        REQUIRE_STATUS(wend_fly_reachable(scene.baked.level, NULL, query.start, query.goal, NULL),
                       expected);
        test_scene_expect(&scene, &query, expected);
        query.options.flags = WEND_FLY_ALLOW_PARTIAL;
        if (!is_joined && i < 3 * TEST_METHODS) test_scene_expect(&scene, &query, WEND_PARTIAL);
    }
    free(labels);
    test_scene_free(&scene);
}
END_TEST

START_TEST(grid_paths_are_optimal_and_fast_ones_are_near_that) {
    test_scene scene = test_scene_new(test_random_grid(_i, 26));
    const test_grid* grid = &scene.grid;
    uint64_t seed = 2;
    test_cell start = test_random_free_cell(grid, &seed);
    double* lengths = oracle_route_lengths(grid, start);
    double fast_total = 0, optimal_total = 0;
    for (int32_t i = 0; i < 30; i++) {
        test_cell goal = test_random_free_cell(grid, &seed);
        double optimum = lengths[test_grid_index(grid, goal)] * grid->voxel_size;
        if (isinf(optimum)) continue;
        test_query query = test_query_of(WEND_FLY_GRID, test_grid_centre(grid, start),
                                         test_grid_centre(grid, goal));
        double length = test_scene_expect(&scene, &query, WEND_OK)->length;
        REQUIRE_OF(&query, fabs(length - optimum) <= 1e-5 * optimum + 1e-3 * grid->voxel_size,
                   "the length is %g and the optimum %g", length, optimum);
        query.options.method = WEND_FLY_FAST;
        fast_total += test_scene_expect(&scene, &query, WEND_OK)->length;
        optimal_total += optimum;
    }
    ck_assert_double_le(fast_total, 1.3 * optimal_total);
    free(lengths);
    test_scene_free(&scene);
}
END_TEST

// Any query at all: ends in walls and out of bounds, partial paths and tight limits.
static test_query rough_query(const test_grid* grid, int32_t method, uint64_t* seed) {
    test_query query = random_query(grid, method, seed);
    if (test_random_int(seed, 0, 3) == 0) query.start = test_random_place(grid, 1, seed);
    if (test_random_int(seed, 0, 3) == 0) query.goal = test_random_place(grid, 1, seed);
    if (test_random_int(seed, 0, 2) == 0)
        query.options.work_limit = (uint32_t)test_random_int(seed, 1, 300);
    query.options.snap = 2 * grid->voxel_size;
    query.options.flags = test_random_int(seed, 0, 1) ? WEND_FLY_ALLOW_PARTIAL : 0;
    return query;
}

// The sliced search has a new context each time, so this also shows that reuse changes nothing.
START_TEST(any_slices_give_the_result_of_one_call) {
    test_scene scene = test_scene_new(test_random_grid(_i, 36));
    uint32_t nodes = _i % 3 ? 4096 : 40;
    test_scene_resize(&scene, nodes, TEST_AMPLE_POINTS);
    uint64_t seed = 3;
    for (int32_t i = 0; i < 10 * TEST_METHODS; i++) {
        test_query query = rough_query(&scene.grid, i % TEST_METHODS, &seed);
        uint64_t whole = test_path_digest(test_scene_fly(&scene, &query), &scene.flier.path);
        test_flier fresh = test_flier_new(nodes, scene.flier.path.point_count);
        int32_t longest = 1 << test_random_int(&seed, 0, 7);
        query.options.work_slice = (uint32_t)longest;
        wend_status status = test_flier_find(&fresh, scene.baked.level, &query);
        while (status == WEND_PENDING)
            status = wend_fly_resume(scene.baked.level, fresh.context,
                                     (uint32_t)test_random_int(&seed, 1, longest), &fresh.path);
        REQUIRE_OF(&query, test_path_digest(status, &fresh.path) == whole,
                   "slices of up to %d give %s after %u units, not %u", longest,
                   wend_status_name(status), fresh.path.work, scene.flier.path.work);
        test_flier_free(&fresh);
    }
    test_scene_free(&scene);
}
END_TEST

enum { THREADS = 4, SHARED_QUERIES = 200 };

typedef struct shared_work {
    const wend_level* level;
    test_flier fliers[THREADS];
    test_query queries[SHARED_QUERIES];
    uint64_t digests[SHARED_QUERIES];
} shared_work;

static void answer(uint32_t item, uint32_t worker, void* task) {
    shared_work* work = task;
    test_flier* flier = &work->fliers[worker];
    wend_status status = test_flier_find(flier, work->level, &work->queries[item]);
    work->digests[item] = test_path_digest(status, &flier->path);
}

START_TEST(threads_share_a_level_and_leave_it_unchanged) {
    test_scene scene = test_scene_new(test_random_grid(3, 36));
    test_blob before = test_blob_copy(scene.baked.block, scene.baked.needs.level_bytes);
    shared_work work = {.level = scene.baked.level};
    uint64_t seed = 4;
    for (int32_t i = 0; i < SHARED_QUERIES; i++)
        work.queries[i] = rough_query(&scene.grid, i % TEST_METHODS, &seed);
    for (int32_t i = 0; i < THREADS; i++)
        work.fliers[i] = test_flier_new(TEST_AMPLE_NODES, TEST_AMPLE_POINTS);
    wend_jobs jobs;
    wendi_thread_pool_start(THREADS, &jobs);
    wendi_jobs_run(&jobs, answer, &work, SHARED_QUERIES);
    wendi_thread_pool_stop(&jobs);
    for (int32_t i = 0; i < SHARED_QUERIES; i++) {
        wend_status status = test_scene_fly(&scene, &work.queries[i]);
        ck_assert_uint_eq(work.digests[i], test_path_digest(status, &scene.flier.path));
    }
    ck_assert(test_same_blob(before, (test_blob){scene.baked.block, before.size}));
    for (int32_t i = 0; i < THREADS; i++) test_flier_free(&work.fliers[i]);
    free(before.bytes);
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("random paths");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_clear_path_is_found_exactly_when_the_flood_fill_says_so, 0, 40);
    tcase_add_loop_test(tests, grid_paths_are_optimal_and_fast_ones_are_near_that, 40, 60);
    tcase_add_loop_test(tests, any_slices_give_the_result_of_one_call, 60, 80);
    tcase_add_test(tests, threads_share_a_level_and_leave_it_unchanged);
    return suite;
}
