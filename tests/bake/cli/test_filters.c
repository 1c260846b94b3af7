// The flags that change a level for one command: obstacles, the costs of areas, and altitudes.
#include "tests/support/tool.h"

// A yard of 20 by 10 whose corner is at x.
static void bake_yard(double x, const char* up) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"footprint\": {\"outline\": {\"min\": [%.0f, 0], \"max\": [%.0f, 10]}}, "
             "\"settings\": {\"up\": \"%s\"}}",
             x, x + 20, up);
    save("a.json", text);
    run_tool(0, "bake a.json -o a.wend");
}

START_TEST(a_path_goes_round_obstacles) {
    bake_yard(_i == 2 ? 5e6 : 0, _i == 1 ? "z" : "y");
    static const char* const lines[] = {"path a.wend --json --from 2,0,1 --to 18,0,1 --obstacle "
                                        "8,0,-1,12,2,4 --obstacle 8,0,3,12,2,9",
                                        "path a.wend --json --from 2,1,0 --to 18,1,0 --obstacle "
                                        "8,-1,0,12,9,2 --obstacle 3,0,5,5,9,6",
                                        "path a.wend --json --from 5000002,0,1 --to 5000018,0,1 "
                                        "--obstacle 5000008,0,-1,5000012,2,9"};
    run_tool(0, lines[_i]);
    ck_assert_double_eq_tol(result_number("length"), 24, 0.01);
}
END_TEST

START_TEST(rows_and_crowds_keep_out_of_obstacles) {
    bake_yard(0, "y");
    save("a.walkscen", "version 1\na\n2 0 5 18 0 5 16 1\n2 0 1 2 0 9 8 1\n");
    run_tool(0, "run a.wend a.walkscen --json --obstacle 8,0,-1,12,2,11");
    ck_assert_double_eq(result_number("solved"), 1);
    run_tool(0, "run a.wend --random 30 --json --obstacle 8,0,-1,12,2,11");
    ck_assert_double_eq(result_number("solved"), 30);
    run_tool(0, "simulate a.wend --crowd 2 --steps 200 --scenario a.walkscen --json --obstacle "
                "8,0,-1,12,2,11");
    ck_assert_double_eq(result_number("arrived"), 1);
}
END_TEST

START_TEST(a_filter_prices_and_closes_a_link) {
    save("a.json",
         "{\"footprint\": {\"outline\": {\"min\": [0, 0], \"max\": [20, 10]}}, \"links\": "
         "[{\"from\": [2, 0, 2], \"to\": [18, 0, 2], \"cost\": 1, \"area\": 3}]}");
    run_tool(0, "bake a.json -o a.wend");
    static const char* const flags[] = {"--area-cost 3=2 --close-area 4",
                                        "--area-cost 3=50 --area-cost 4=2",
                                        "--close-area 3 --close-area 4"};
    char line[128];
    snprintf(line, sizeof line, "path a.wend --json --from 2,0,5 --to 18,0,5 %s", flags[_i]);
    run_tool(0, line);
    ck_assert_uint_eq(json_array_size(result("points")), _i == 0 ? 4 : 2);
}
END_TEST

START_TEST(a_flier_keeps_its_altitude) {
    bake_wall();
    run_tool(0, "path wall.wend --json --from 2,11,8 --to 14,11,8 --altitude 10,inf --margin 1");
    run_tool(1, "path wall.wend --json --from 2,5,8 --to 14,5,8 --altitude 2,9");
    ck_assert_str_eq(result_text("status"), "unreachable");
    run_tool(1, "path wall.wend --json --from 2,5,8 --to 14,5,8 --altitude 9,14");
    ASSERT_CONTAINS(tool_errors, "the start is outside --altitude");
    run_tool(0, "path wall.wend --json --from 2,5,8 --to 14,5,8 --altitude 9,14 --snap 5");
    // The way through the hole is just above its sill.
    run_tool(1, "path wall.wend --json --from 2,11,8 --to 14,11,8 --altitude 9,14 --above-ground");
    ck_assert_str_eq(result_text("status"), "unreachable");
    run_tool(0, "run wall.wend --json --random 20 --altitude 0,inf --above-ground --margin 2");
    ck_assert_double_eq(result_number("solved"), 20);
    run_tool(0, "simulate wall.wend --squad 2 --radius 0 --steps 9 --altitude 9,14 --margin 1");
    run_tool(2, "run wall.wend --random 1 --altitude 5,6");
    ASSERT_CONTAINS(tool_errors, "at least 2 voxels");
}
END_TEST

static const char* const faults[][2] = {
    {"--above-ground", "needs --altitude"},     {"--altitude 9,3", "a greater one"},
    {"--area-cost 3", "such as 2=0.5"},         {"--area-cost 3=0", "from 1e-6"},
    {"--area-cost 3=nan", "from 1e-6"},         {"--area-cost 32=1", "from 0 to 31"},
    {"--close-area -1", "from 0 to 31"},        {"--close-area 1,2", "from 0 to 31"},
    {"--obstacle 1,1,1,0,0,0", "least corner"}, {"--obstacle 0,0,0,1,1", "least corner"},
    {"--close-area 1", "are for walkers"}};

START_TEST(each_fault_is_named) {
    bake_wall();
    char line[128];
    snprintf(line, sizeof line, "path wall.wend --from 1,1,1 --to 2,2,2 %s", faults[_i][0]);
    run_tool(2, line);
    ASSERT_CONTAINS(tool_errors, faults[_i][1]);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("filters and obstacles");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, a_path_goes_round_obstacles, 0, 3);
    tcase_add_test(tests, a_flier_keeps_its_altitude);
    tcase_add_test(tests, rows_and_crowds_keep_out_of_obstacles);
    tcase_add_loop_test(tests, a_filter_prices_and_closes_a_link, 0, 3);
    tcase_add_loop_test(tests, each_fault_is_named, 0, COUNT_OF(faults));
    return suite;
}
