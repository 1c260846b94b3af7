#include "tests/support/tool.h"

#include <wend/bake.h>

#include <math.h>

#define ACROSS "path wall.wend --json --from 1.5,1.5,1.5 --to 14.5,1.5,1.5"

static double coordinate(size_t point, size_t axis) {
    return json_number_value(json_array_get(json_array_get(result("points"), point), axis));
}

START_TEST(every_method_goes_through_the_hole) {
    static const char* const lines[] = {ACROSS, ACROSS " --method octree", ACROSS " --method theta",
                                        ACROSS " --method=grid --fly"};
    bake_wall();
    run_tool(0, lines[_i]);
    ck_assert_str_eq(result_text("status"), "ok");
    size_t last = json_array_size(result("points")) - 1;
    ck_assert(coordinate(0, 0) == 1.5 && coordinate(last, 0) == 14.5);
    double length = 0;
    for (size_t i = 0; i < last; i++)
        length += hypot(
            hypot(coordinate(i + 1, 0) - coordinate(i, 0), coordinate(i + 1, 1) - coordinate(i, 1)),
            coordinate(i + 1, 2) - coordinate(i, 2));
    ck_assert_double_eq_tol(result_number("length"), length, 1e-6);
    ck_assert_double_gt(length, 2 * hypot(10.5, 10.5));
}
END_TEST

START_TEST(a_simulated_squad_is_traced_and_the_same_on_any_threads) {
    run_tool(0, "generate debris --size 96 -o field.3dmap");
    run_tool(0, "bake field.3dmap -o field.wend");
    run_tool(0, "simulate field.wend --squad 9 --steps 600 --trace one.csv --json");
    ck_assert_double_eq(result_number("steps"), 600);
    ck_assert_double_eq_tol(result_number("replans"), 9 * 20, 20);
    ck_assert_double_gt(result_number("in_range_share"), 0.5);
    run_tool(0, "simulate field.wend --squad 9 --steps 600 --trace many.csv --threads 3");
    ck_assert(files_are_equal("one.csv", "many.csv"));
    save("void.3dmap", "voxel 64 64 64\n");
    run_tool(0, "bake void.3dmap --radius 1 -o void.wend");
    run_tool(0, "simulate void.wend --squad 4 --steps 600 --json");
    ck_assert_double_gt(result_number("in_range_share"), 0.5);
}
END_TEST

static const struct {
    const char *line, *status, *message;
} failures[] = {
    {ACROSS " --from -3,0,2", "bad_start", "x is -3, not from 0 to 16"},
    {ACROSS " --from nan,1,1", "bad_start", "not finite"},
    {ACROSS " --to 8.5,1,1", "bad_goal", "--snap"},
    {ACROSS " --to 3.5,12.5,3.5", "unreachable", "no way"},
    {ACROSS " --to 3.5,12.5,3.5 --partial", "partial", "stops short"},
    {ACROSS " --blocker 0,0,0,1 --blocker 8,0,12,8,16,12,5", "unreachable", "no way"},
    {ACROSS " --blocker 14,1,1,2", "bad_goal", "--snap"},
    {ACROSS " --radius 65", "bad_radius", "limit is 64"},
    {ACROSS " --method grid --work-limit 1", "out_of_budget", "--work-limit"},
    {ACROSS " --method theta --nodes 16", "out_of_nodes", "--nodes"},
};

START_TEST(no_path_exits_with_1_and_says_why) {
    bake_wall();
    run_tool(1, failures[_i].line);
    ck_assert_str_eq(result_text("status"), failures[_i].status);
    ASSERT_CONTAINS(tool_errors, failures[_i].message);
}
END_TEST

START_TEST(a_snapped_end_is_reported) {
    bake_wall();
    run_tool(0, ACROSS " --from 8.01,1.5,1.5 --snap 1");
    ck_assert(json_is_true(result("start_moved")) && json_is_false(result("goal_moved")));
    ck_assert_double_lt(coordinate(0, 0), 8);
}
END_TEST

START_TEST(a_far_level_keeps_its_coordinates) {
    wend_grid_def grid = {
        .struct_size = sizeof grid, .voxel_counts = {8, 8, 8}, .corner = {1e9, 0, 0}};
    wend_baker* baker = NULL;
    const void* blob = NULL;
    size_t bytes = 0;
    ck_assert_int_eq(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    ck_assert_int_eq(wend_baker_set_grid(baker, &grid, NULL), WEND_OK);
    ck_assert_int_eq(wend_baker_bake(baker, &blob, &bytes, NULL), WEND_OK);
    save_bytes("far.wend", blob, bytes);
    wend_baker_destroy(baker);
    run_tool(0, "path far.wend --from 1000000001.25,1,1 --to 1000000006.5,1,1 --json");
    ck_assert_double_eq(coordinate(0, 0), 1000000001.25);
    ck_assert_double_eq(result_number("length"), 5.25);
    save("rows", "version 1\nfar\n1 1 1 2 1 1 1 1\n");
    run_tool(0, "run far.wend rows --paths paths");
    ck_assert_str_eq(contents("paths"), "1000000001.5 1.5 1.5 1000000002.5 1.5 1.5\n");
}
END_TEST

START_TEST(run_answers_rows_in_order_and_counts_statuses) {
    bake_wall();
    save("rows", "version 1\nwall.3dmap\n0 0 0 3 4 0 10 1\n8 0 0 1 1 1 5 1\n0 0 0 3 12 3 0 0\n"
                 "99 0 0 1 1 1 5 1\n0 0 0 0 0 2 2 1\n");
    run_tool(0, "run wall.wend rows --paths paths --json");
    ck_assert_str_eq(contents("paths"),
                     "0.5 0.5 0.5 3.5 4.5 0.5\nnone\nnone\nnone\n0.5 0.5 0.5 0.5 0.5 2.5\n");
    ck_assert(result_number("rows") == 5 && result_number("solved") == 2);
    ASSERT_CONTAINS(tool_output, "\"unsolved\": {\"bad_start\": 2, \"unreachable\": 1}");
    ck_assert_double_eq(result_number("mean_length_ratio"), 0.75);
    ck_assert_double_eq(result_number("max_length_ratio"), 1);
    ck_assert_double_le(result_number("p50_us"), result_number("p99_us"));
    ck_assert_double_le(result_number("mean_us"), result_number("max_us"));
    run_tool(0, "run wall.wend rows --rows 2 --json");
    ck_assert(result_number("rows") == 2 && result_number("solved") == 1);
}
END_TEST

START_TEST(a_bad_scenario_leaves_the_earlier_paths) {
    bake_wall();
    save("paths", "earlier");
    save("rows", "version 1\nwall.3dmap\n0 0 0 3 4\n");
    run_tool(1, "run wall.wend rows --paths paths");
    ASSERT_CONTAINS(tool_errors, "rows:3:");
    ck_assert_str_eq(contents("paths"), "earlier");
}
END_TEST

START_TEST(random_rows_are_reachable_and_seeded) {
    bake_wall();
    run_tool(0, "run wall.wend --random 200 --paths a --json");
    ck_assert(result_number("rows") == 200 && result_number("solved") == 200);
    run_tool(0, "run wall.wend --random 200 --paths b");
    ck_assert(files_are_equal("a", "b"));
    run_tool(0, "run wall.wend --random 200 --paths b --seed 1");
    ck_assert(!files_are_equal("a", "b"));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("queries");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, every_method_goes_through_the_hole, 0, 4);
    tcase_add_loop_test(tests, no_path_exits_with_1_and_says_why, 0, COUNT_OF(failures));
    tcase_add_test(tests, a_snapped_end_is_reported);
    tcase_add_test(tests, a_far_level_keeps_its_coordinates);
    tcase_add_test(tests, run_answers_rows_in_order_and_counts_statuses);
    tcase_add_test(tests, a_bad_scenario_leaves_the_earlier_paths);
    tcase_add_test(tests, random_rows_are_reachable_and_seeded);
    tcase_add_test(tests, a_simulated_squad_is_traced_and_the_same_on_any_threads);
    return suite;
}
