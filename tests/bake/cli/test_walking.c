#include "tests/support/tool.h"

// A yard of 20 by 10 with a wall at x = 9 to 11, which leaves a gap of 2 at z = 8 to 10.
#define YARD                                                                                       \
    "\"footprint\": {\"outline\": {\"min\": [0, 0], \"max\": [20, 10]},"                           \
    "\"obstacles\": [{\"min\": [9, -1], \"max\": [11, 8]}]}"
#define ACROSS "path a.wend --json --from 5,0,5 --to 15,0,5"

static void bake(const char* level) {
    save("a.json", level);
    run_tool(0, "bake a.json -o a.wend");
}

START_TEST(a_path_goes_round_the_wall) {
    bake("{" YARD "}");
    run_tool(0, ACROSS);
    ck_assert_double_eq_tol(result_number("length"), 5 + 2 + 5, 0.01);
    ck_assert_uint_eq(json_array_size(result("layers")), json_array_size(result("points")));
    run_tool(0, ACROSS " --radius 0.25");
    double tight = result_number("length");
    ck_assert_double_gt(tight, 12.2);
    run_tool(0, ACROSS " --radius 0.25 --clearance 0.5");
    ck_assert_double_gt(result_number("length"), tight + 0.2);
    run_tool(0, ACROSS " --radius 0.25 --method medial");
    ck_assert_double_gt(result_number("length"), tight + 0.2);
    run_tool(1, ACROSS " --radius 1.1");
    ck_assert_str_eq(result_text("status"), "unreachable");
    run_tool(1, ACROSS " --radius 1.1 --partial");
    ck_assert_str_eq(result_text("status"), "partial");
}
END_TEST

START_TEST(a_bad_end_is_explained) {
    bake("{" YARD "}");
    run_tool(1, "path a.wend --from 0.25,0,5 --to 5,0,5 --radius 0.5");
    ASSERT_CONTAINS(tool_errors, "the start is 0.25 from a wall");
    run_tool(0, "path a.wend --from 0.25,0,5 --to 5,0,5 --radius 0.5 --snap 1");
    run_tool(1, "path a.wend --from 5,0,5 --to 4,3,5");
    ASSERT_CONTAINS(tool_errors, "the goal has no floor within 0.9");
    ASSERT_CONTAINS(tool_errors, "4,0,5");
}
END_TEST

START_TEST(the_agent_is_named_only_where_there_are_two) {
    bake("{\"boxes\": [{\"min\": [0, -1, 0], \"max\": [20, 0, 10]}]}");
    run_tool(2, ACROSS);
    ASSERT_CONTAINS(tool_errors, "give --fly or --walk");
    run_tool(2, ACROSS " --fly --walk");
    run_tool(0, ACROSS " --walk");
    run_tool(2, ACROSS " --walk --method theta");
    run_tool(2, ACROSS " --fly --method medial");
    bake_wall();
    run_tool(1, "run wall.wend --random 1 --walk");
    ASSERT_CONTAINS(tool_errors, "no ground data");
    bake("{" YARD "}");
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(result_number("query_bytes"), result_number("walk_query_bytes"));
}
END_TEST

START_TEST(rows_are_positions) {
    bake("{" YARD "}");
    save("a.walkscen", "version 1\r\nyard\r\n1.5 0 2 4.5 0 6 5 1\r\n10 0 2 1 0 1 9 1\r\n");
    run_tool(0, "run a.wend a.walkscen --paths paths --json");
    ck_assert_str_eq(contents("paths"), "1.5 0 2 4.5 0 6\nnone\n");
    ck_assert_double_eq_tol(result_number("mean_length_ratio"), 1, 1e-4);
    save("a.3dscen", "version 1\nyard\n1 0 2 4 0 6 5 1\n");
    run_tool(1, "run a.wend a.3dscen");
    ASSERT_CONTAINS(tool_errors, "a scenario for fliers");
}
END_TEST

START_TEST(random_rows_are_seeded_and_solved) {
    bake("{" YARD "}");
    run_tool(0, "run a.wend --random 100 --radius 1.1 --paths a --json");
    ck_assert_double_eq(result_number("solved"), 100);
    run_tool(0, "run a.wend --random 100 --radius 1.1 --paths b");
    ck_assert(files_are_equal("a", "b"));
    run_tool(0, "run a.wend --random 100 --radius 1.1 --paths b --seed 1");
    ck_assert(!files_are_equal("a", "b"));
    run_tool(1, "run a.wend --random 1 --radius 30");
    ASSERT_CONTAINS(tool_errors, "fits radius 30");
}
END_TEST

START_TEST(a_link_is_taken_in_its_direction_and_reported) {
    bake("{" YARD ", \"settings\": {\"scale\": 2}, \"links\": [{\"from\": [8, 0, 5], "
         "\"to\": [12, 0, 5], \"id\": 77, \"one_way\": true}]}");
    run_tool(0, "path a.wend --json --from 10,0,10 --to 30,0,10");
    ck_assert_double_eq_tol(result_number("length"), 20, 0.01);
    ck_assert_int_eq(json_integer_value(json_array_get(result("links"), 1)), 77);
    run_tool(0, "path a.wend --json --from 30,0,10 --to 10,0,10");
    ck_assert_double_eq_tol(result_number("length"), 24, 0.01);
}
END_TEST

START_TEST(a_dear_region_is_avoided) {
    bake("{" YARD ", \"regions\": [{\"outline\": {\"min\": [3, 4], \"max\": [5, 6]}, "
         "\"heights\": [0, 1], \"cost\": 50}]}");
    run_tool(0, "path a.wend --json --from 1,0,5 --to 7,0,5");
    ck_assert_double_gt(result_number("length"), 6.4);
}
END_TEST

static const struct {
    const char* text;
    const char* message;
} bad_features[] = {
    {"{" YARD ", \"links\": [{\"from\": [1, 0, 1]}]}", "links[0].to: missing"},
    {"{" YARD ", \"links\": [{\"from\": [1, 0, 1], \"to\": [2, 0, 1], \"id\": 0}]}",
     "links[0].id: expected a whole number from 1"},
    {"{\"boxes\": [{\"min\": [0, -1, 0], \"max\": [9, 0, 9]}], "
     "\"links\": [{\"from\": [1, 0, 1], \"to\": [2, 9, 1]}]}",
     "link 1 has an end at (2, 9, 1)"},
    {"{" YARD ", \"regions\": [{\"outline\": [[0, 0], [4, 4], [1, 1]], "
     "\"heights\": [0, 1]}]}",
     "regions[0]: the region has no area"},
};

START_TEST(a_bad_link_or_region_is_named) {
    save("a.json", bad_features[_i].text);
    run_tool(1, "bake a.json -o a.wend");
    ASSERT_CONTAINS(tool_errors, bad_features[_i].message);
}
END_TEST

START_TEST(a_simulated_crowd_walks_its_rows_and_is_the_same_on_any_threads) {
    bake("{" YARD "}");
    save("a.walkscen",
         "version 1\na\n2 0 2 18 0 2 0 0\n18 0 5 2 0 5 0 0\n10 0 2 2 0 8 0 0\n50 0 2 2 0 8 0 0\n");
    run_tool(0, "simulate a.wend --crowd 4 --steps 300 --scenario a.walkscen --json");
    ck_assert_double_eq(result_number("arrived") + result_number("left_out"), 4);
    ck_assert_double_ge(result_number("arrived"), 2);
    ck_assert_double_lt(result_number("emptied_seconds"), 25);
    run_tool(1, "simulate a.wend --crowd 5 --steps 1 --scenario a.walkscen");
    ASSERT_CONTAINS(tool_errors, "has 4 rows");
    run_tool(2, "simulate a.wend --crowd 4 --steps 1 --scenario a.walkscen --trace a.walkscen");
    run_tool(1, "simulate a.wend --crowd 4 --steps 1 --method grid");
    ASSERT_CONTAINS(tool_errors, "--graph grid");
    run_tool(0, "simulate a.wend --crowd 270 --radius 0.1 --steps 60 --trace one.csv --json");
    ck_assert_double_gt(result_number("arrived"), 10);
    run_tool(0, "simulate a.wend --crowd 270 --radius 0.1 --steps 60 --trace many.csv --threads 3");
    ck_assert(files_are_equal("one.csv", "many.csv"));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("walking");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, a_path_goes_round_the_wall);
    tcase_add_test(tests, a_bad_end_is_explained);
    tcase_add_test(tests, the_agent_is_named_only_where_there_are_two);
    tcase_add_test(tests, rows_are_positions);
    tcase_add_test(tests, random_rows_are_seeded_and_solved);
    tcase_add_test(tests, a_link_is_taken_in_its_direction_and_reported);
    tcase_add_test(tests, a_dear_region_is_avoided);
    tcase_add_test(tests, a_simulated_crowd_walks_its_rows_and_is_the_same_on_any_threads);
    tcase_add_loop_test(tests, a_bad_link_or_region_is_named, 0, COUNT_OF(bad_features));
    return suite;
}
