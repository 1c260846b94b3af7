// Route graphs from the command line and the level file.
#include "tests/support/tool.h"

// A yard of 20 by 10 with a wall at x = 9 to 11, which leaves a gap of 2 at z = 8 to 10.
#define YARD                                                                                       \
    "\"footprint\": {\"outline\": {\"min\": [0, 0], \"max\": [20, 10]},"                           \
    "\"obstacles\": [{\"min\": [9, -1], \"max\": [11, 8]}]}"
#define NETWORK(keys) "{" YARD ", \"graphs\": {\"waypoint\": {" keys "}}}"
#define ACROSS "path a.wend --json --from 5,0,5 --to 15,0,5"

static void expect_failure(int32_t status, const char* level, const char* cause) {
    save("a.json", level);
    run_tool(status, "bake a.json -o a.wend");
    ASSERT_CONTAINS(tool_errors, cause);
}

START_TEST(a_flag_adds_a_graph_and_a_missing_one_is_explained) {
    save("a.json", "{" YARD "}");
    run_tool(0, "bake a.json -o a.wend --json --graph visibility --graph voronoi-visibility=0.25");
    ck_assert_int_eq(json_integer_value(json_object_get(result("visibility"), "nodes")), 2);
    run_tool(0, "info a.wend --json");
    ck_assert(json_number_value(json_object_get(result("voronoi-visibility"), "clearance")) ==
              0.25);
    run_tool(0, ACROSS " --method visibility");
    ck_assert_double_eq_tol(result_number("length"), 12, 0.0012);
    ck_assert(json_is_false(result("fell_back")));
    run_tool(1, ACROSS " --method waypoint");
    ASSERT_CONTAINS(tool_errors, "bake it again with --graph waypoint");
}
END_TEST

START_TEST(a_bad_flag_says_what_to_change) {
    save("a.json", "{" YARD "}");
    run_tool(2, "bake a.json -o a.wend --graph corridor");
    ASSERT_CONTAINS(tool_errors, "visibility, voronoi-visibility, waypoint");
    run_tool(2, "bake a.json -o a.wend --graph navigator=0");
    ASSERT_CONTAINS(tool_errors, "the unity must be a number above 0");
    run_tool(2, "bake a.json -o a.wend --graph visibility=1");
    ASSERT_CONTAINS(tool_errors, "takes no size");
    run_tool(2, "bake a.json -o a.wend --graph grid --fly");
    ASSERT_CONTAINS(tool_errors, "add --walk or --surface");
}
END_TEST

START_TEST(a_network_is_followed_and_scaled) {
    save("a.json",
         NETWORK("\"spacing\": 4, \"points\": [[5, 0, 9], [15, 0, 9]], \"edges\": [[0, 1]]"));
    run_tool(0, "bake a.json -o a.wend");
    ck_assert_str_eq(tool_errors, "");
    run_tool(0, ACROSS " --method waypoint");
    ck_assert_double_eq_tol(result_number("length"), 4 + 10 + 4, 0.001);
    run_tool(0, "bake a.json -o a.wend --scale 2");
    run_tool(0, "path a.wend --json --from 10,0,10 --to 30,0,10 --method waypoint");
    ck_assert_double_eq_tol(result_number("length"), 36, 0.001);
}
END_TEST

START_TEST(unserved_floor_is_reported_and_counted) {
    save("a.json", NETWORK("\"points\": [[5, 0, 5]]"));
    run_tool(0, "bake a.json -o a.wend");
    ASSERT_CONTAINS(tool_errors, "no waypoint serves 49.");
    ASSERT_CONTAINS(tool_errors, "sees no waypoint; add one there");
    save("a.walkscen", "version 1\na\n1 0 1 8 0 7 0 0\n1 0 1 15 0 1 0 0\n");
    run_tool(0, "run a.wend a.walkscen --method waypoint --json");
    ck_assert(result_number("solved") == 2 && result_number("fell_back") == 1);
}
END_TEST

START_TEST(a_bad_network_is_named) {
    expect_failure(1,
                   NETWORK("\"points\": [[5, 0, 5], [15, 0, 5], [5, 0, 9]],"
                           "\"edges\": [[0, 1], [0, 2], [2, 1]]"),
                   "walls cross 2 of the waypoints' 3 edges");
    ASSERT_CONTAINS(tool_errors, "edge 0, from waypoint 0 at (5, 0, 5) to waypoint 1");
    ASSERT_CONTAINS(tool_errors, "edge 2, from waypoint 2");
    expect_failure(1, NETWORK("\"points\": [[10, 0, 5]]"), "waypoint 0 at (10, 0, 5) has no floor");
    expect_failure(1, NETWORK("\"points\": [[5, 0, 5]], \"edges\": [[0, 1]]"), "names waypoint 1");
    expect_failure(1, NETWORK("\"edges\": [[0, 0.5]]"), "graphs.waypoint.edges[0]");
    expect_failure(1, NETWORK("\"spacing\": 0"), "graphs.waypoint.spacing");
    expect_failure(1, "{" YARD ", \"graphs\": {\"waypoints\": {}}}", "\"waypoint\"");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("route graphs in the tool");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, a_flag_adds_a_graph_and_a_missing_one_is_explained);
    tcase_add_test(tests, a_bad_flag_says_what_to_change);
    tcase_add_test(tests, a_network_is_followed_and_scaled);
    tcase_add_test(tests, unserved_floor_is_reported_and_counted);
    tcase_add_test(tests, a_bad_network_is_named);
    return suite;
}
