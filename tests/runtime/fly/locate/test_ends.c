// Awkward starts and goals. Each test runs once for each method.
#include "tests/support/scene.h"

#include <float.h>
#include <math.h>

// A floor two voxels thick, and above it a sealed room whose inside spans 9 to 15 on each axis.
static test_scene scene;
static const wend_vec3 outdoors = {3.5F, 4.5F, 3.5F}, indoors = {12.5F, 12.5F, 12.5F};

static void set_up(void) {
    test_grid grid = test_grid_new(21, 19, 22);
    test_grid_fill(&grid, BOX(0, 0, 0, 20, 1, 21), true);
    test_grid_add_room(&grid, BOX(8, 8, 8, 15, 15, 15), 1);
    scene = test_scene_new(grid);
}

static void tear_down(void) {
    test_scene_free(&scene);
}

static const wend_path* expect(int32_t method, wend_vec3 start, wend_vec3 goal, float snap,
                               wend_status status) {
    test_query query = test_query_of(method, start, goal);
    query.options.snap = snap;
    REQUIRE_STATUS(wend_fly_reachable(scene.baked.level, NULL, start, goal, &query.options),
                   status);
    return test_scene_expect(&scene, &query, status);
}

static wend_vec3 with_axis(wend_vec3 place, int32_t axis, float value) {
    float* parts[] = {&place.x, &place.y, &place.z};
    *parts[axis] = value;
    return place;
}

START_TEST(an_end_just_inside_the_floor_is_lifted) {
    wend_vec3 sunk = {18.3F, 1.99F, 18.7F};
    const wend_path* path = expect(_i, sunk, outdoors, 0.25F, WEND_OK);
    ck_assert_uint_eq(path->flags, WEND_PATH_START_MOVED);
    ck_assert_double_lt(test_gap(path->points[0], sunk), 0.1);
    ck_assert_uint_eq(expect(_i, outdoors, sunk, 0.25F, WEND_OK)->flags, WEND_PATH_GOAL_MOVED);
    ck_assert_uint_eq(expect(_i, sunk, sunk, 0.25F, WEND_OK)->flags,
                      WEND_PATH_START_MOVED | WEND_PATH_GOAL_MOVED);
}
END_TEST

START_TEST(an_end_deeper_than_the_snap_is_refused) {
    expect(_i, VEC3(18, 1.99F, 18), outdoors, 0, WEND_BAD_START);
    expect(_i, VEC3(18, 2, 18), outdoors, 0, WEND_BAD_START); // touching
    expect(_i, VEC3(18, 1.5F, 18), outdoors, 0.45F, WEND_BAD_START);
    expect(_i, outdoors, VEC3(18, 1.5F, 18), 0.45F, WEND_BAD_GOAL);
}
END_TEST

START_TEST(an_end_that_fits_is_not_moved) {
    wend_vec3 grazing = {18, nextafterf(2, 3), 18};
    ck_assert_uint_eq(expect(_i, grazing, outdoors, 0, WEND_OK)->flags, 0);
    ck_assert_uint_eq(expect(_i, outdoors, grazing, 5, WEND_OK)->flags, 0);
}
END_TEST

START_TEST(an_end_keeps_its_own_side_of_a_wall) {
    static const float inner[] = {8.7F, 8.99F, 9, 9.001F, 14.999F, 15, 15.01F, 15.3F};
    static const float outer[] = {7.999F, 8, 8.01F, 8.3F, 15.7F, 15.99F, 16, 16.001F};
    for (int32_t i = 0; i < 3 * COUNT_OF(inner); i++) {
        wend_vec3 inside = with_axis(indoors, i % 3, inner[i / 3]);
        wend_vec3 outside = with_axis(indoors, i % 3, outer[i / 3]);
        expect(_i, outdoors, inside, 4, WEND_UNREACHABLE);
        expect(_i, inside, outdoors, 4, WEND_UNREACHABLE);
        expect(_i, indoors, inside, 4, WEND_OK);
        expect(_i, indoors, outside, 4, WEND_UNREACHABLE);
        expect(_i, outside, outdoors, 4, WEND_OK);
    }
}
END_TEST

START_TEST(an_end_below_the_level_is_not_lifted_through_the_floor) {
    expect(_i, VEC3(3.5F, -0.5F, 3.5F), outdoors, 4, WEND_BAD_START);
}
END_TEST

START_TEST(ends_in_one_cell_have_a_path) {
    ck_assert_float_eq(expect(_i, outdoors, outdoors, 0, WEND_OK)->length, 0);
    wend_vec3 in_corner = {9.001F, 9.001F, 9.001F};
    ck_assert_float_eq(expect(_i, in_corner, in_corner, 0, WEND_OK)->length, 0);
    ck_assert_float_lt(expect(_i, in_corner, VEC3(9.9F, 9.2F, 9.7F), 0, WEND_OK)->length, 2);
    ck_assert_float_lt(expect(_i, outdoors, VEC3(3.6F, 4.5F, 3.5F), 0, WEND_OK)->length, 0.11F);
}
END_TEST

START_TEST(ends_on_and_beyond_each_face_get_a_status) {
    for (int32_t face = 0; face < 6; face++) {
        int32_t axis = face / 2;
        float plane = face % 2 ? (float)scene.grid.counts[axis] : 0, out = face % 2 ? 1 : -1;
        wend_vec3 on = with_axis(outdoors, axis, plane);
        bool is_floor = face == 2;
        expect(_i, on, outdoors, 0, is_floor ? WEND_BAD_START : WEND_OK);
        expect(_i, outdoors, on, 0, is_floor ? WEND_BAD_GOAL : WEND_OK);
        wend_vec3 beyond = with_axis(outdoors, axis, plane + 0.001F * out);
        expect(_i, beyond, outdoors, 0, WEND_BAD_START);
        expect(_i, outdoors, beyond, 0, WEND_BAD_GOAL);
        expect(_i, beyond, outdoors, 0.6F, is_floor ? WEND_BAD_START : WEND_OK);
    }
}
END_TEST

START_TEST(ends_that_are_not_finite_or_are_vast_get_a_status) {
    static const float values[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 3e9F, -1e20F};
    const wend_level* level = scene.baked.level;
    for (int32_t i = 0; i < 3 * COUNT_OF(values); i++) {
        wend_vec3 odd = with_axis(outdoors, i % 3, values[i / 3]), found;
        uint64_t seed = 1;
        expect(_i, odd, outdoors, 2, WEND_BAD_START);
        expect(_i, outdoors, odd, 2, WEND_BAD_GOAL);
        ck_assert_uint_ne(wend_fly_nearest_free(level, odd, 2, NULL, &found), WEND_OK);
        REQUIRE_STATUS(wend_fly_random_point(level, odd, 2, NULL, &seed, &found), WEND_BAD_START);
    }
}
END_TEST

START_TEST(an_endless_snap_finds_the_nearest_place) {
    wend_vec3 deep = {3.5F, 0.4F, 3.5F};
    ck_assert_double_lt(test_gap(expect(_i, deep, outdoors, FLT_MAX, WEND_OK)->points[0], deep),
                        1.7);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("ends");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, an_end_just_inside_the_floor_is_lifted, 0, TEST_METHODS);
    tcase_add_loop_test(tests, an_end_deeper_than_the_snap_is_refused, 0, TEST_METHODS);
    tcase_add_loop_test(tests, an_end_that_fits_is_not_moved, 0, TEST_METHODS);
    tcase_add_loop_test(tests, an_end_keeps_its_own_side_of_a_wall, 0, TEST_METHODS);
    tcase_add_loop_test(tests, an_end_below_the_level_is_not_lifted_through_the_floor, 0,
                        TEST_METHODS);
    tcase_add_loop_test(tests, ends_in_one_cell_have_a_path, 0, TEST_METHODS);
    tcase_add_loop_test(tests, ends_on_and_beyond_each_face_get_a_status, 0, TEST_METHODS);
    tcase_add_loop_test(tests, ends_that_are_not_finite_or_are_vast_get_a_status, 0, TEST_METHODS);
    tcase_add_loop_test(tests, an_endless_snap_finds_the_nearest_place, 0, TEST_METHODS);
    return suite;
}
