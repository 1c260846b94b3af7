// Wrong arguments, and structs from older and newer releases.
#include "tests/support/random_grid.h"
#include "tests/support/scene.h"

#include <math.h>
#include <string.h>

static test_scene scene;
static const wend_vec3 start = {0.5F, 0.5F, 0.5F}, goal = {0.5F, 0.5F, 4.5F};

static void set_up(void) {
    scene = test_scene_new(test_serpentine(6, 2));
}

static void tear_down(void) {
    test_scene_free(&scene);
}

static wend_status find(const wend_level* level, const void* options, void* path) {
    return wend_fly_find_path(level, scene.flier.context, start, goal, options, path);
}

static void expect_of_every_query(const wend_level* level, const void* options,
                                  wend_status expected) {
    wend_vec3 point;
    uint64_t seed = 1;
    REQUIRE_STATUS(find(level, options, &scene.flier.path), expected);
    REQUIRE_STATUS(wend_fly_reachable(level, NULL, start, goal, options), expected);
    REQUIRE_STATUS(wend_fly_nearest_free(level, start, 1, options, &point), expected);
    REQUIRE_STATUS(wend_fly_random_point(level, start, 1, options, &seed, &point), expected);
    if (expected != WEND_BAD_RADIUS) // a ray may be wider than a path
        REQUIRE_STATUS(wend_fly_raycast(level, start, start, options, NULL), expected);
}

START_TEST(a_missing_or_unloaded_level_is_refused) {
    wend_level_info info = {.struct_size = sizeof info};
    expect_of_every_query(scene.baked.level, NULL, WEND_OK);
    expect_of_every_query(NULL, NULL, WEND_BAD_ARGUMENT);
    wend_level_unload(scene.baked.level);
    expect_of_every_query(scene.baked.level, NULL, WEND_STALE_LEVEL);
    REQUIRE_STATUS(wend_level_get_info(scene.baked.level, &info), WEND_STALE_LEVEL);
    wend_level_unload(NULL);
}
END_TEST

static const struct {
    wend_fly_options options;
    wend_status status;
} wrong_options[] = {
    {{.method = TEST_METHODS}, WEND_BAD_ARGUMENT},
    {{.flags = 1U << 31}, WEND_BAD_ARGUMENT},
    {{.snap = -1}, WEND_BAD_ARGUMENT},
    {{.snap = NAN}, WEND_BAD_ARGUMENT},
    {{.radius = -1}, WEND_BAD_RADIUS},
    {{.radius = NAN}, WEND_BAD_RADIUS},
    {{.radius = 64.1F}, WEND_BAD_RADIUS},
};

START_TEST(wrong_options_are_refused) {
    wend_fly_options options = wrong_options[_i].options;
    options.struct_size = sizeof options;
    expect_of_every_query(scene.baked.level, &options, wrong_options[_i].status);
}
END_TEST

START_TEST(missing_outputs_and_wrong_distances_are_refused) {
    const wend_level* level = scene.baked.level;
    wend_path path = scene.flier.path;
    wend_vec3 point;
    wend_fly_hit unsized = {0};
    uint64_t seed = 1;
    const wend_status statuses[] = {
        wend_fly_resume(level, NULL, 0, &path),
        wend_fly_find_path(level, NULL, start, goal, NULL, &path),
        find(level, NULL, NULL),
        find(level, NULL, &(wend_path){.point_capacity = 1, .points = &point}),
        find(level, NULL, &(wend_path){.struct_size = sizeof path, .point_capacity = 9}),
        wend_fly_raycast(level, start, goal, NULL, &unsized),
        wend_fly_nearest_free(level, start, 1, NULL, NULL),
        wend_fly_nearest_free(level, start, -1, NULL, &point),
        wend_fly_nearest_free(level, start, NAN, NULL, &point),
        wend_fly_random_point(level, start, 1, NULL, NULL, &point),
        wend_fly_random_point(level, start, 1, NULL, &seed, NULL),
        wend_fly_random_point(level, start, -1, NULL, &seed, &point),
        wend_fly_random_point(level, start, NAN, NULL, &seed, &point),
        wend_level_get_info(level, NULL)};
    for (int32_t i = 0; i < COUNT_OF(statuses); i++)
        ck_assert_msg(statuses[i] == WEND_BAD_ARGUMENT, "call %d gives %s", i,
                      wend_status_name(statuses[i]));
}
END_TEST

START_TEST(there_is_nothing_to_resume_in_a_new_context) {
    wend_status status =
        wend_fly_resume(scene.baked.level, scene.flier.context, 0, &scene.flier.path);
    ck_assert(status == WEND_BAD_ARGUMENT || status == WEND_STALE_LEVEL);
}
END_TEST

// The first `size` bytes of a struct, in a block of just that size.
static void* cut_to(const void* whole, uint32_t size) {
    return memcpy(test_blob_copy(whole, size).bytes, &size, sizeof size);
}

START_TEST(older_structs_are_not_overrun) {
    const wend_level* level = scene.baked.level;
    wend_fly_options options = {.struct_size = sizeof options};
    for (uint32_t size = 4; size <= sizeof options; size += 4) {
        void* older = cut_to(&options, size);
        expect_of_every_query(level, older, WEND_OK);
        free(older);
    }
    void* path = cut_to(&scene.flier.path, offsetof(wend_path, flags)); // no release had so few
    REQUIRE_STATUS(find(level, NULL, path), WEND_BAD_ARGUMENT);
    float* hit = cut_to(&(wend_fly_hit){0}, offsetof(wend_fly_hit, point));
    REQUIRE_STATUS(wend_fly_raycast(level, start, goal, NULL, (wend_fly_hit*)hit), WEND_BLOCKED);
    float way = hypotf(hypotf(goal.x - start.x, goal.y - start.y), goal.z - start.z);
    ck_assert_float_eq_tol(hit[1], 0.125F * way, 1e-4F);
    uint32_t* info = cut_to(&(wend_level_info){0}, 8);
    REQUIRE_STATUS(wend_level_get_info(level, (wend_level_info*)info), WEND_OK);
    ck_assert(info[0] == 8 && info[1] == 1);
    free(path);
    free(hit);
    free(info);
}
END_TEST

START_TEST(newer_structs_work_until_they_use_a_new_field) {
    struct {
        wend_fly_options known;
        uint32_t added;
    } newer = {.known.struct_size = sizeof newer};
    expect_of_every_query(scene.baked.level, &newer, WEND_OK);
    struct {
        wend_path known;
        uint64_t added;
    } path = {scene.flier.path, 7};
    path.known.struct_size = sizeof path;
    REQUIRE_STATUS(find(scene.baked.level, NULL, &path), WEND_OK);
    ck_assert(path.known.struct_size == sizeof path && path.added == 7);
    newer.added = 1;
    expect_of_every_query(scene.baked.level, &newer, WEND_BAD_ARGUMENT);
    expect_of_every_query(scene.baked.level, &(wend_fly_options){0}, WEND_BAD_ARGUMENT);
}
END_TEST

START_TEST(context_sizes_follow_the_node_count) {
    static const uint32_t wrong[] = {1, 15, (1U << 26) + 1, UINT32_MAX};
    wend_fly_context_def def = {.struct_size = sizeof def};
    ck_assert_uint_eq(wend_fly_context_size(&def), wend_fly_context_size(NULL));
    ck_assert_uint_le(wend_fly_context_size(NULL), 256 * 1024);
    for (uint32_t method = 0; method < TEST_METHODS; method++) {
        def.max_nodes = wend_fly_suggested_nodes(method);
        ck_assert_uint_ge(wend_fly_context_size(&def), wend_fly_context_size(NULL));
    }
    for (int32_t i = 0; i < COUNT_OF(wrong); i++) {
        def.max_nodes = wrong[i];
        ck_assert_uint_eq(wend_fly_context_size(&def), 0);
    }
}
END_TEST

START_TEST(a_context_needs_an_aligned_block_of_its_size) {
    size_t bytes = wend_fly_context_size(NULL);
    wend_fly_context* context = NULL;
    for (size_t offset = 0; offset <= 64; offset += 8) {
        uint8_t* block = test_allocate(offset + bytes);
        wend_status status = wend_fly_context_init(NULL, block + offset, bytes, &context, NULL);
        REQUIRE_STATUS(status, offset % WEND_ALIGNMENT ? WEND_BAD_ARGUMENT : WEND_OK);
        if (status == WEND_OK)
            REQUIRE_STATUS(wend_fly_find_path(scene.baked.level, context, start, goal, NULL,
                                              &scene.flier.path),
                           WEND_OK);
        REQUIRE_STATUS(wend_fly_context_init(NULL, block, bytes - 1, &context, NULL),
                       WEND_OUT_OF_MEMORY);
        REQUIRE_STATUS(wend_fly_context_init(NULL, block, bytes, NULL, NULL), WEND_BAD_ARGUMENT);
        free(block);
    }
    REQUIRE_STATUS(wend_fly_context_init(NULL, NULL, bytes, &context, NULL), WEND_BAD_ARGUMENT);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("arguments");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_missing_or_unloaded_level_is_refused);
    tcase_add_loop_test(tests, wrong_options_are_refused, 0, COUNT_OF(wrong_options));
    tcase_add_test(tests, missing_outputs_and_wrong_distances_are_refused);
    tcase_add_test(tests, there_is_nothing_to_resume_in_a_new_context);
    tcase_add_test(tests, older_structs_are_not_overrun);
    tcase_add_test(tests, newer_structs_work_until_they_use_a_new_field);
    tcase_add_test(tests, context_sizes_follow_the_node_count);
    tcase_add_test(tests, a_context_needs_an_aligned_block_of_its_size);
    return suite;
}
