// Whatever a caller gets wrong has a status.
#include "tests/runtime/course.h"

#include <float.h>

static const wend_vec3 start = {0.5F, 0, 2.4F}, goal = {2.5F, 0, 2.4F};

static course* site;

static void set_up(void) {
    site = course_new();
    course_add_tiles(site, ".../. ./. .", 1, 0);
    course_bake(site);
}

static void tear_down(void) {
    course_free(site);
}

static void expect_of_all(const wend_level* level, wend_vec3 from, wend_walk_options options,
                          wend_status expected) {
    wend_walk_hit hit = {.struct_size = sizeof hit};
    wend_floor_point found = {.struct_size = sizeof found};
    uint64_t seed = 0;
    REQUIRE_STATUS(wend_walk_find_path(level, site->context, from, goal, &options, &site->path),
                   expected);
    ck_assert_uint_eq(site->path.point_count, 0);
    REQUIRE_STATUS(wend_walk_reachable(level, site->context, from, goal, &options), expected);
    REQUIRE_STATUS(wend_walk_clearance(level, from, 1, &options, &hit), expected);
    REQUIRE_STATUS(wend_walk_raycast(level, from, goal, &options, &hit), expected);
    REQUIRE_STATUS(wend_walk_move(level, from, goal, &options, &hit), expected);
    REQUIRE_STATUS(wend_walk_random_point(level, from, 1, &options, &seed, &found), expected);
}

START_TEST(bad_options_are_refused) {
    const uint32_t size = sizeof(wend_walk_options);
    const wend_filter cheap = {.struct_size = sizeof cheap, .costs = {-0.5F}}, unsized = {0};
    const wend_walk_options bad[] = {{0},
                                     {.struct_size = size, .method = WEND_WALK_GRID + 1},
                                     {.struct_size = size, .flags = 4},
                                     {.struct_size = size, .snap = -1},
                                     {.struct_size = size, .snap = NAN},
                                     {.struct_size = size, .clearance = INFINITY},
                                     {.struct_size = size, .filter = &cheap},
                                     {.struct_size = size, .filter = &unsized}};
    for (int32_t i = 0; i < COUNT_OF(bad); i++)
        expect_of_all(site->level, start, bad[i], WEND_BAD_ARGUMENT);
    expect_of_all(site->level, start, (wend_walk_options){.struct_size = size, .radius = -1},
                  WEND_BAD_RADIUS);
    expect_of_all(site->level, start, (wend_walk_options){.struct_size = size, .radius = NAN},
                  WEND_BAD_RADIUS);
    expect_of_all(NULL, start, site->options, WEND_BAD_ARGUMENT);
}
END_TEST

START_TEST(points_off_the_level_are_bad_ends) {
    const wend_vec3 bad[] = {{NAN, 0, 1},    {1, INFINITY, 1}, {1, 0, -INFINITY}, {FLT_MAX, 0, 1},
                             {-0.01F, 0, 1}, {3.01F, 0, 1},    {1, 0, -0.01F},    {0.5F, 0, 3.01F},
                             {0.5F, 1, 1},   {0.5F, -1, 1},    {1, -FLT_MAX, 1}};
    for (int32_t i = 0; i < COUNT_OF(bad); i++) {
        expect_of_all(site->level, bad[i], site->options, WEND_BAD_START);
        REQUIRE_STATUS(course_walk(site, start, bad[i]), WEND_BAD_GOAL);
    }
    REQUIRE_STATUS(wend_walk_move(site->level, start, bad[0], NULL, NULL), WEND_BAD_GOAL);
    REQUIRE_STATUS(wend_walk_move(site->level, start, bad[3], NULL, NULL), WEND_BLOCKED);
}
END_TEST

START_TEST(huge_options_give_a_status) {
    site->options.snap = INFINITY;
    site->options.clearance = FLT_MAX;
    course_length(site, VEC3(-100, 0, 2.4), goal);
    site->options.radius = FLT_MAX;
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_BAD_START);
}
END_TEST

START_TEST(null_and_short_results_are_refused) {
    const wend_level* level = site->level;
    wend_walk_hit hit = {0};
    wend_floor_point found = {.struct_size = sizeof found};
    wend_path pointless = {.struct_size = sizeof pointless, .point_capacity = 4};
    uint64_t seed = 0;
    const wend_status statuses[] = {
        wend_walk_resume(level, site->context, 0, &site->path),
        wend_walk_find_path(level, NULL, start, goal, NULL, &site->path),
        wend_walk_find_path(level, site->context, start, goal, NULL, NULL),
        wend_walk_find_path(level, site->context, start, goal, NULL, &pointless),
        wend_walk_find_path(level, site->context, start, goal, NULL, &(wend_path){0}),
        wend_walk_clearance(level, start, 1, NULL, NULL),
        wend_walk_clearance(level, start, 1, NULL, &hit),
        wend_walk_move(level, start, goal, NULL, &hit),
        wend_walk_random_point(level, start, 1, NULL, NULL, &found),
        wend_walk_random_point(level, start, NAN, NULL, &seed, &found),
        wend_walk_random_point(level, start, 1, NULL, &seed, NULL)};
    for (int32_t i = 0; i < COUNT_OF(statuses); i++)
        REQUIRE(statuses[i] == WEND_BAD_ARGUMENT, "call %d: %s", i, wend_status_name(statuses[i]));
}
END_TEST

START_TEST(a_context_needs_a_whole_aligned_block) {
    size_t bytes = wend_walk_context_size(NULL);
    ck_assert_uint_le(bytes, 256U << 10);
    wend_walk_context* context = NULL;
    REQUIRE_STATUS(wend_walk_context_init(NULL, site->block, bytes - 1, &context, NULL),
                   WEND_OUT_OF_MEMORY);
    REQUIRE_STATUS(wend_walk_context_init(NULL, (uint8_t*)site->block + 4, bytes, &context, NULL),
                   WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_walk_context_init(NULL, NULL, bytes, &context, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_walk_context_init(NULL, site->block, bytes, NULL, NULL), WEND_BAD_ARGUMENT);
    wend_walk_context_def def = {.struct_size = sizeof def, .max_nodes = 15};
    ck_assert_uint_eq(wend_walk_context_size(&def), 0);
}
END_TEST

START_TEST(a_level_unloaded_under_a_paused_search_is_stale) {
    site->options.work_slice = 1;
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_PENDING);
    wend_level_unload(site->baked.level);
    REQUIRE_STATUS(wend_walk_resume(site->level, site->context, 0, &site->path), WEND_STALE_LEVEL);
    expect_of_all(site->level, start, site->options, WEND_STALE_LEVEL);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("ground arguments");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, bad_options_are_refused);
    tcase_add_test(tests, points_off_the_level_are_bad_ends);
    tcase_add_test(tests, huge_options_give_a_status);
    tcase_add_test(tests, null_and_short_results_are_refused);
    tcase_add_test(tests, a_context_needs_a_whole_aligned_block);
    tcase_add_test(tests, a_level_unloaded_under_a_paused_search_is_stale);
    return suite;
}
