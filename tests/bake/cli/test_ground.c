#include "tests/support/tool.h"

// A floor, a ramp up from its far side, and a deck from the ramp's top back over the floor.
#define DECKS                                                                                      \
    "v 0 0 0\nv 8 0 0\nv 8 0 4\nv 0 0 4\nv 0 3 10\nv 8 3 10\nv 8 0 -1\nv 12 3 10\nv 12 3 0\n"      \
    "v 8 3 14\nv 12 3 14\nv 0 3 14\nv 8 3 -2\nv 12 3 -2\nv 0 3 -2\nv 0 3 2\nv 8 3 2\nv 12 3 2\n"   \
    "v 9 3 10\nv 9 3 14\nv 9 3 2\nv 9 3 -2\n"                                                      \
    "f 1 2 3 4\nf 4 3 6 5\nf 5 6 10 12\nf 6 19 20 10\nf 19 8 11 20\nf 21 18 8 19\n"                \
    "f 22 14 18 21\nf 13 22 21 17\nf 15 13 17 16\n"
#define SEAM "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nv 4 0 1\nv 6 0 1\nv 4 0 3\nf 1 2 3 4\nf 5 6 7\n"
#define WALL "v 0 0 0\nv 4 0 0\nv 4 4 0\nf 1 2 3\n"

// The area from above of an exported mesh, whose faces must all point along y.
static double exported_area(const char* path, uint32_t* groups) {
    static double x[1024], z[1024];
    FILE* file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    char line[256];
    double area = 0;
    size_t count = 1;
    *groups = 0;
    while (fgets(line, sizeof line, file) && count < 1024) {
        double numbers[3];
        char* at = line + 1;
        for (size_t i = 0; i < 3; i++) numbers[i] = strtod(at, &at);
        *groups += line[0] == 'g';
        if (line[0] == 'v') {
            x[count] = numbers[0];
            z[count++] = numbers[2];
        }
        if (line[0] != 'f') continue;
        size_t a = (size_t)numbers[0], b = (size_t)numbers[1], c = (size_t)numbers[2];
        double twice = (z[b] - z[a]) * (x[c] - x[a]) - (x[b] - x[a]) * (z[c] - z[a]);
        ck_assert_double_gt(twice, 0);
        area += twice / 2;
    }
    fclose(file);
    return area;
}

static void expect_export(double area, uint32_t layers) {
    uint32_t groups = 0;
    run_tool(0, "export a.wend --layers out.obj");
    ck_assert_double_eq_tol(exported_area("out.obj", &groups), area, 0.01);
    ck_assert_uint_eq(groups, layers);
}

START_TEST(each_solver_splits_the_decks_once) {
    static const char* const flags[] = {"height", "local --effort 0.1 --seed 3",
                                        "height --no-reduction", "ilp --time-limit 100"};
    char line[128];
    snprintf(line, sizeof line, "bake a.obj -o a.wend --surface --json --layers %s", flags[_i]);
    save("a.obj", DECKS);
    run_tool(0, line);
    ck_assert_str_eq(tool_errors, "");
    ck_assert_double_eq(result_number("layers"), 2);
    ck_assert_double_eq(result_number("connections"), 1);
    if (_i == 3) ck_assert(result_number("lower_bound") == 1 && json_is_true(result("optimal")));
    expect_export(32 + 48 + 48 + 24 + 48, 2);
}
END_TEST

START_TEST(the_bound_of_short_connections_is_a_length) {
    save("a.obj", DECKS);
    run_tool(0, "bake a.obj -o a.wend --surface --json --layers ilp --layer-weights length");
    ck_assert_double_eq_tol(result_number("lower_bound"), 3, 0.05);
}
END_TEST

START_TEST(with_no_mode_a_mesh_bakes_for_both) {
    save("a.obj", DECKS);
    run_tool(0, "bake a.obj -o a.wend");
    run_tool(0, "bake a.obj -o b.wend --walk --fly");
    ck_assert(files_are_equal("a.wend", "b.wend"));
    run_tool(0, "info a.wend --json");
    ck_assert(result_number("blocked_voxels") > 0 && result_number("layers") > 1);
    ck_assert_double_eq(result_number("agent_height"), 1.8);
}
END_TEST

START_TEST(no_floor_is_an_error_only_if_one_was_asked_for) {
    save("a.obj", WALL);
    run_tool(0, "bake a.obj -o a.wend");
    ASSERT_CONTAINS(tool_errors, "warning: baked for fliers only: ");
    ASSERT_CONTAINS(tool_errors, "no floor");
    run_tool(0, "bake a.obj -o b.wend --fly");
    ck_assert_str_eq(tool_errors, "");
    run_tool(1, "bake a.obj -o a.wend --fly --walk");
    ASSERT_CONTAINS(tool_errors, "no floor");
    ck_assert(files_are_equal("a.wend", "b.wend"));
    run_tool(1, "bake a.obj -o a.wend --step 3");
    ASSERT_CONTAINS(tool_errors, "step height is 3");
}
END_TEST

START_TEST(seams_join_unless_kept_and_idle_flags_get_warnings) {
    save("a.obj", SEAM);
    run_tool(0, "bake a.obj -o a.wend --surface --keep-seams --radius 1");
    ASSERT_CONTAINS(tool_errors, "no effect without --fly");
    expect_export(18, 2);
    run_tool(0, "bake a.obj -o a.wend --surface");
    expect_export(18, 1);
    save("a.json", "{\"meshes\": [\"a.obj\"], \"settings\": {\"close_seams\": false}}");
    run_tool(0, "bake a.json -o a.wend --surface");
    expect_export(18, 2);
    run_tool(0, "bake a.json -o a.wend --surface --close-seams");
    ck_assert_str_eq(tool_errors, "");
    expect_export(18, 1);
}
END_TEST

START_TEST(a_level_file_has_the_same_settings_and_flags_override_it) {
    save("a.obj", DECKS);
    save("a.json",
         "{\"meshes\": [\"a.obj\"], \"settings\": {\"modes\": [\"walk\"], \"height\": 1.5, "
         "\"step\": 0.2, \"slope\": 20, \"cell\": 0.25, \"layers\": \"local\", \"seed\": 4, "
         "\"effort\": 0.1, \"layer_weights\": \"length\", \"reduction\": false}}");
    run_tool(0, "bake a.json -o a.wend");
    run_tool(0, "bake a.obj -o b.wend --walk --height=1.5 --step=0.2 --slope=20 --cell=0.25 "
                "--layers=local --seed=4 --effort=0.1 --layer-weights=length --no-reduction");
    ck_assert(files_are_equal("a.wend", "b.wend"));
    run_tool(0, "bake a.json -o a.wend --surface --height 2");
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(result_number("agent_height"), 2);
    expect_export(200, 2);
}
END_TEST

START_TEST(each_height_that_is_named_is_baked_and_served) {
    // A wall from side to side, with a gap 1 high under it.
    save("a.json",
         "{\"boxes\": [{\"min\": [0, -1, 0], \"max\": [12, 0, 4]}, {\"min\": [5, 1, 0], "
         "\"max\": [6, 4, 4]}], \"settings\": {\"modes\": [\"walk\"], \"height\": [1.8, 0.9]}}");
    run_tool(0, "bake a.json -o a.wend");
    run_tool(0, "bake a.json -o b.wend --height 1.8 --height 0.9 --height 1.8");
    ck_assert(files_are_equal("a.wend", "b.wend"));
    run_tool(1, "path a.wend --from 1,0,2 --to 11,0,2");
    run_tool(0, "path a.wend --from 1,0,2 --to 11,0,2 --height 0.5 --json");
    ck_assert_double_eq_tol(result_number("length"), 10, 1e-3);
    run_tool(1, "path a.wend --from 1,0,2 --to 2,0,2 --height 2");
    ASSERT_CONTAINS(tool_errors, "up to 1.8 high; bake it again with --height 2");
    run_tool(0, "run a.wend --random 20 --height 0.9 --json");
    ck_assert_double_eq(result_number("solved"), 20);
    run_tool(0, "simulate a.wend --crowd 4 --steps 200 --height 0.9 --json");
    ck_assert(result_number("arrived") > 0);
    run_tool(1, "bake a.json -o b.wend --height 1.8 --height 0.3 --step 0.4");
    ASSERT_CONTAINS(tool_errors, "step height is 0.4");
}
END_TEST

START_TEST(a_footprint_is_its_outline_less_its_obstacles) {
    save("a.json",
         "{\"footprint\": {\"outline\": {\"min\": [0, 0], \"max\": [10, 8]}, \"elevation\": 3, "
         "\"obstacles\": [[[1, 1], [5, 1], [1, 3]], {\"min\": [8, 6], \"max\": [12, 9]}]}}");
    run_tool(0, "bake a.json -o a.wend --scale 2");
    expect_export(4 * (80 - 4 - 4), 1);
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(json_number_value(json_array_get(result("bounds_min"), 1)), 6);
    run_tool(1, "bake a.json -o a.wend --fly");
    ASSERT_CONTAINS(tool_errors, "only a footprint");
}
END_TEST

static const struct {
    const char *text, *message;
} bad_files[] = {
    {"{\"footprint\": {}}", "footprint.outline: missing"},
    {"{\"footprint\": {\"outline\": [[0, 0], [1, 1]]}}", "three or more points"},
    {"{\"footprint\": {\"outline\": [[0, 0], [1, 1], [1, 0, 2]]}}", "outline[2]: expected two"},
    {"{\"footprint\": {\"outline\": {\"min\": [0, 0], \"max\": [0, 1]}}}", "no area"},
    {"{\"footprint\": {\"obstacles\": 3}}", "obstacles: expected a list"},
    {"{\"settings\": {\"hieght\": 2}}", "did you mean \"height\""},
    {"{\"settings\": {\"layers\": \"best\"}}", "settings.layers: expected"},
    {"{\"settings\": {\"close_seams\": 1}}", "true or false"},
    {"{\"settings\": {\"seed\": -1}}", "whole number"},
    {"{\"settings\": {\"modes\": [\"walk\", \"surface\"]}}", "choose"},
};

START_TEST(a_bad_level_file_names_its_key) {
    save("a.json", bad_files[_i].text);
    run_tool(1, "bake a.json -o a.wend");
    ASSERT_CONTAINS(tool_errors, bad_files[_i].message);
}
END_TEST

START_TEST(a_command_says_which_data_it_lacks) {
    static const char* const for_fliers[] = {"path a.wend --fly --from 1,1,1 --to 2,1,1",
                                             "run a.wend --fly --random 1",
                                             "scenario a.wend -o a.3dscen"};
    save("a.obj", DECKS);
    run_tool(0, "bake a.obj -o a.wend --surface");
    for (int32_t i = 0; i < COUNT_OF(for_fliers); i++) {
        run_tool(1, for_fliers[i]);
        ASSERT_CONTAINS(tool_errors, "a.wend has no flight data");
    }
    run_tool(2, "export a.wend --layers a.wend");
    bake_wall();
    run_tool(1, "export wall.wend --layers out.obj");
    ASSERT_CONTAINS(tool_errors, "no ground data");
    run_tool(2, "bake wall.3dmap -o b.wend --walk");
    ASSERT_CONTAINS(tool_errors, "fliers only");
}
END_TEST

START_TEST(a_generated_building_bakes_the_same_on_any_thread_count) {
    run_tool(0, "generate building --storeys 2 --rooms 2 --seed 5 -o a.obj");
    run_tool(0, "bake a.obj -o a.wend --walk --threads 1");
    run_tool(0, "bake a.obj -o b.wend --walk --threads 5 --json");
    ck_assert_double_ge(result_number("layers"), 3);
    ck_assert(files_are_equal("a.wend", "b.wend"));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("ground");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, each_solver_splits_the_decks_once, 0, 4);
    tcase_add_test(tests, the_bound_of_short_connections_is_a_length);
    tcase_add_test(tests, with_no_mode_a_mesh_bakes_for_both);
    tcase_add_test(tests, no_floor_is_an_error_only_if_one_was_asked_for);
    tcase_add_test(tests, seams_join_unless_kept_and_idle_flags_get_warnings);
    tcase_add_test(tests, a_level_file_has_the_same_settings_and_flags_override_it);
    tcase_add_test(tests, each_height_that_is_named_is_baked_and_served);
    tcase_add_test(tests, a_footprint_is_its_outline_less_its_obstacles);
    tcase_add_loop_test(tests, a_bad_level_file_names_its_key, 0, COUNT_OF(bad_files));
    tcase_add_test(tests, a_command_says_which_data_it_lacks);
    tcase_add_test(tests, a_generated_building_bakes_the_same_on_any_thread_count);
    return suite;
}
