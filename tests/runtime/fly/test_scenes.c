// Small scenes that trip up navigation systems. Each test runs once for each method.
#include "tests/support/random_grid.h"
#include "tests/support/scene.h"

#include <math.h>

START_TEST(a_sealed_goal_in_a_huge_level_needs_no_search) {
    test_grid room = test_grid_new(9, 9, 9);
    test_grid_add_room(&room, BOX(2, 2, 2, 8, 8, 8), 1);
    size_t count = 0;
    wend_voxel* voxels = test_grid_list(&room, &count);
    wend_grid_def def = {.struct_size = sizeof def, .voxel_counts = {1000, 700, 900}};
    test_scene scene = test_scene_from_blob(room, test_bake_voxels(NULL, &def, voxels, count));
    test_scene_resize(&scene, 16, 4);
    test_query query = test_query_of(_i, VEC3(990, 690, 890), VEC3(5, 5, 5));
    ck_assert_uint_lt(test_scene_expect(&scene, &query, WEND_UNREACHABLE)->work, 10);
    query.options.work_limit = query.options.work_slice = 1;
    test_scene_expect(&scene, &query, WEND_UNREACHABLE);
    free(voxels);
    test_scene_free(&scene);
}
END_TEST

START_TEST(a_partial_path_is_never_an_arrival) {
    test_grid grid = test_grid_new(70, 20, 20);
    test_grid_add_room(&grid, BOX(58, 6, 6, 64, 12, 12), 1);
    test_grid_fill(&grid, BOX(20, 0, 0, 20, 19, 16), true);
    test_scene scene = test_scene_new(grid);
    test_query query = test_query_of(_i, VEC3(1.5F, 9.5F, 9.5F), VEC3(61.5F, 9.5F, 9.5F));
    test_scene_expect(&scene, &query, WEND_UNREACHABLE);
    query.options.flags = WEND_FLY_ALLOW_PARTIAL;
    const wend_path* path = test_scene_expect(&scene, &query, WEND_PARTIAL);
    ck_assert_double_lt(test_gap(path->points[path->point_count - 1], query.goal), 12);
    query.goal.x = 68;
    test_scene_expect(&scene, &query, WEND_OK);
    test_scene_free(&scene);
}
END_TEST

// Two free boxes in solid rock, which meet at `joint` along an edge or only at a corner.
static void check_contact(int32_t method, int32_t joint, int32_t edge_axis) {
    test_grid grid = test_grid_new(2 * joint, 2 * joint, 2 * joint);
    test_box first = BOX(0, 0, 0, joint - 1, joint - 1, joint - 1);
    test_box second = {CELL(joint, joint, joint), test_grid_bounds(&grid).high};
    if (edge_axis < 3) {
        second.low.at[edge_axis] = 0;
        second.high.at[edge_axis] = joint - 1;
    }
    test_grid_fill(&grid, test_grid_bounds(&grid), true);
    test_grid_fill(&grid, first, false);
    test_grid_fill(&grid, second, false);
    test_scene scene = test_scene_new(grid);
    test_cell beside = second.low;
    if (edge_axis < 3) beside.at[edge_axis] = joint - 1;
    test_query query =
        test_query_of(method, test_grid_centre(&grid, first.high), test_grid_centre(&grid, beside));
    test_scene_expect(&scene, &query, WEND_UNREACHABLE);
    test_scene_free(&scene);
}

START_TEST(an_edge_or_a_corner_is_no_passage) {
    static const int32_t joints[] = {1, 3, 4, 8, 16}; // within leaves, and between nodes
    for (int32_t i = 0; i < 4 * COUNT_OF(joints); i++) check_contact(_i, joints[i / 4], i % 4);
}
END_TEST

START_TEST(a_diagonal_wall_is_flown_round) {
    test_grid grid = test_grid_new(24, 3, 24);
    for (int32_t i = 0; i < 22; i++) test_grid_fill(&grid, BOX(i, 0, i, i, 2, i), true);
    test_scene scene = test_scene_new(grid);
    test_query query = test_query_of(_i, VEC3(2.5F, 1.5F, 1.5F), VEC3(1.5F, 1.5F, 2.5F));
    ck_assert_float_gt(test_scene_expect(&scene, &query, WEND_OK)->length, 56);
    test_scene_free(&scene);
}
END_TEST

START_TEST(open_space_is_crossed_in_a_straight_line) {
    test_scene scene = test_scene_new(test_grid_new(150, 37, 90));
    test_query query = test_query_of(_i, VEC3(0.5F, 0.5F, 0.5F), VEC3(149.5F, 36.5F, 89.5F));
    double straight = test_gap(query.start, query.goal);
    double on_grid = 36 * sqrt(3) + (89 - 36) * sqrt(2) + (149 - 89);
    ck_assert_double_eq_tol(test_scene_expect(&scene, &query, WEND_OK)->length,
                            _i == WEND_FLY_GRID ? on_grid : straight, 1e-3);
    test_scene_free(&scene);
}
END_TEST

// The levels differ only in their corners, so the answers must be the same to the bit.
START_TEST(a_level_very_far_from_the_origin_gives_the_same_answers) {
    test_grid far_grid = test_random_grid(2, 30);
    far_grid.corner[0] = 1e9;
    far_grid.corner[1] = -4e11;
    far_grid.corner[2] = 123456.75;
    test_scene near = test_scene_new(test_random_grid(2, 30)), far = test_scene_new(far_grid);
    ck_assert_mem_eq(far.grid.origin, far.grid.corner, sizeof far.grid.corner);
    uint64_t seed = 1;
    for (int32_t i = 0; i < 40; i++) {
        wend_vec3 start = test_random_free_place(&near.grid, &seed);
        test_query query = test_query_of(_i, start, test_random_free_place(&near.grid, &seed));
        ck_assert_uint_eq(test_path_digest(test_scene_fly(&near, &query), &near.flier.path),
                          test_path_digest(test_scene_fly(&far, &query), &far.flier.path));
    }
    test_scene_free(&near);
    test_scene_free(&far);
}
END_TEST

// Here a float's step is 1/256 of a voxel, the coarsest that loads without an origin.
START_TEST(paths_stay_clear_where_floats_are_coarse) {
    test_grid grid = test_random_grid(8, 30);
    for (int32_t axis = 0; axis < 3; axis++) grid.corner[axis] = axis == 1 ? -65000.3 : 65000.3;
    test_scene scene = test_scene_new(grid);
    ck_assert_double_eq(scene.grid.origin[0], 0);
    uint64_t seed = 1;
    for (int32_t i = 0; i < 40; i++) {
        wend_vec3 start = test_random_free_place(&scene.grid, &seed);
        test_query query = test_query_of(_i, start, test_random_free_place(&scene.grid, &seed));
        test_scene_expect(&scene, &query,
                          wend_fly_reachable(scene.baked.level, NULL, start, query.goal, NULL));
    }
    test_scene_free(&scene);
}
END_TEST

START_TEST(the_far_end_of_the_longest_level_works) {
    int32_t last = WEND_MAX_VOXELS_PER_SIDE - 1;
    test_grid grid = test_grid_new(3, 3, last + 1);
    test_grid_fill(&grid, BOX(0, 0, last - 2, 2, 1, last - 2), true);
    test_grid_fill(&grid, BOX(0, 1, 5, 2, 2, 5), true);
    test_scene scene = test_scene_new(grid);
    test_query query = test_query_of(_i, test_grid_centre(&grid, CELL(0, 2, 0)),
                                     test_grid_centre(&grid, CELL(2, 0, last)));
    ck_assert_float_lt(test_scene_expect(&scene, &query, WEND_OK)->length, 8300);
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("scenes");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_sealed_goal_in_a_huge_level_needs_no_search, 0, TEST_METHODS);
    tcase_add_loop_test(tests, a_partial_path_is_never_an_arrival, 0, TEST_METHODS);
    tcase_add_loop_test(tests, an_edge_or_a_corner_is_no_passage, 0, TEST_METHODS);
    tcase_add_loop_test(tests, a_diagonal_wall_is_flown_round, 0, TEST_METHODS);
    tcase_add_loop_test(tests, open_space_is_crossed_in_a_straight_line, 0, TEST_METHODS);
    tcase_add_loop_test(tests, a_level_very_far_from_the_origin_gives_the_same_answers, 0,
                        TEST_METHODS);
    tcase_add_loop_test(tests, paths_stay_clear_where_floats_are_coarse, 0, TEST_METHODS);
    tcase_add_loop_test(tests, the_far_end_of_the_longest_level_works, 0, TEST_METHODS);
    return suite;
}
