// The unit and the up axis that a file declares, and a level far from the origin.
#include "tests/support/samples.h"
#include "tests/support/tool.h"

// A square floor, and a wall most of the way across it.
static void save_floor(const char* path, double centimetres, double side) {
    FILE* file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fprintf(file,
            "GlobalSettings: {Properties70: {P: \"UpAxis\", 1\nP: \"UpAxisSign\", 1\n"
            "P: \"UnitScaleFactor\", %g}}\nObjects: {Geometry: 1, \"\", \"Mesh\" {\n"
            "Vertices: *24 {a: 0,0,0, 0,0,1, 1,0,1, 1,0,0, .5,0,0, .5,0,.7, .5,.3,.7, .5,.3,0}\n"
            "PolygonVertexIndex: *8 {a: 0,1,2,-4,4,5,6,-8}}\n"
            "Model: 2 {Properties70: {P: \"Lcl Scaling\", %g, %g, %g}}}\n"
            "Connections: {C: \"OO\",2,0\nC: \"OO\",1,2}\n",
            centimetres, side, side, side);
    fclose(file);
}

static const struct {
    double centimetres, side;
    const char *input, *flags;
    double unit, height;
    const char* warning;
} units[] = {
    {1, 1000, "a.fbx", "", 0.01, 180, NULL},
    {100, 10, "a.fbx", "", 1, 1.8, NULL},
    {2.54, 1000, "a.fbx", "", 0.0254, 70.866, NULL},
    {1, 1000, "a.fbx", "--height 150", 0.01, 150, NULL},
    {1, 1000, "a.fbx", "--scale 0.01", 1, 1.8, NULL},
    {1, 1000, "a.fbx", "--scale 10 --unit 0.001", 0.001, 1800, NULL},
    {100, 1000, "a.fbx", "--scale 0.01", 1, 1.8, NULL},
    {1, 1000, "a.fbx", "--scale 0.02", 1, 1.8, "taken to give metres; give --unit"},
    {1, 100, "a.fbx", "", 1, 1.8, "the level 1 m long, so it is taken as 1 m; give --unit"},
    {1, 1000, "a.fbx", "--height 2", 1, 2, "the walker 0.02 m tall, so it is taken as 1 m"},
    {100, 1000, "a.fbx", "--height 180", 1, 180, "the walker 180 m tall; give --unit"},
    {1, 100, "a.fbx", "--unit 0.01", 0.01, 180, "check the scale and the unit"},
    {100000, 10, "a.fbx", "", 1, 1.8, "1000 m, which no level can have"},
    {1, 1000, "{\"meshes\": [{\"file\": \"a.fbx\", \"scale\": 2}]}", "", 0.01, 180, NULL},
    {1, 1000, "{\"meshes\": [{\"file\": \"a.fbx\", \"scale\": 0.02}]}", "", 1, 1.8, NULL},
    {1, 10, "{\"meshes\": [{\"file\": \"a.fbx\", \"scale\": 2}, \"m.fbx\"]}", "", 1, 1.8, NULL},
    {1, 1000, "{\"meshes\": [\"a.fbx\"]}", "", 0.01, 180, NULL},
    {1, 1000, "{\"meshes\": [{\"file\": \"a.fbx\", \"scale\": 0.01}]}", "", 1, 1.8, NULL},
    {1, 1000, "{\"meshes\": [\"a.fbx\"], \"settings\": {\"unit\": 0.1}}", "", 0.1, 18, NULL},
    {1, 1000, "{\"meshes\": [\"a.fbx\", \"m.fbx\"]}", "", 0.01, 180, "m.fbx one of 1 m"}};

START_TEST(the_default_walker_is_put_into_the_unit) {
    save_floor("a.fbx", units[_i].centimetres, units[_i].side);
    save_floor("m.fbx", 100, 10);
    save("a.json", units[_i].input);
    char line[128];
    snprintf(line, sizeof line, "bake %s -o a.wend --walk --json %s",
             *units[_i].input == '{' ? "a.json" : "a.fbx", units[_i].flags);
    run_tool(0, line);
    if (units[_i].warning) ASSERT_CONTAINS(tool_errors, units[_i].warning);
    if (!units[_i].warning) ck_assert_str_eq(tool_errors, "");
    ck_assert_double_eq_tol(result_number("unit_metres"), units[_i].unit, 1e-12);
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq_tol(result_number("unit_metres"), units[_i].unit, 1e-12);
    ck_assert_double_eq_tol(result_number("agent_height"), units[_i].height, 1e-3);
}
END_TEST

START_TEST(agents_do_as_well_in_centimetres_as_in_metres) {
    double arrived[2], in_range[2];
    for (size_t i = 0; i < 2; i++) {
        save_floor("a.fbx", i ? 1 : 100, i ? 6000 : 60);
        run_tool(0, "bake a.fbx -o a.wend --walk --json");
        ck_assert_double_eq(json_number_value(json_array_get(result("size_metres"), 0)), 60);
        run_tool(0, "simulate a.wend --crowd 200 --steps 600 --json");
        arrived[i] = result_number("arrived");
        run_tool(0, i ? "bake a.fbx -o a.wend --fly --voxel 100"
                      : "bake a.fbx -o a.wend --fly --voxel 1");
        run_tool(0, "simulate a.wend --squad 6 --steps 1200 --json");
        in_range[i] = result_number("in_range_share");
    }
    ck_assert_double_gt(arrived[0], 200);
    ck_assert_double_eq_tol(arrived[1], arrived[0], 0.15 * arrived[0]);
    ck_assert_double_gt(in_range[0], 0.5);
    ck_assert_double_eq_tol(in_range[1], in_range[0], 0.15);
}
END_TEST

START_TEST(no_floor_is_baked_for_an_up_that_wend_lacks) {
    save_floor("a.fbx", 100, 10);
    save_edited("a.fbx", _i ? "Sign\", 1" : "Axis\", 1", _i ? "Sign\", -1" : "Axis\", 0");
    run_tool(1, "bake a.fbx -o a.wend --walk");
    ASSERT_CONTAINS(tool_errors, _i ? "UpAxisSign" : "x as its UpAxis");
    run_tool(0, "bake a.fbx -o a.wend --voxel 1");
    ASSERT_CONTAINS(tool_errors, "for fliers only");
    run_tool(1, "path a.wend --walk --from 1,0,1 --to 2,0,2");
    save("a.json", "{\"meshes\": [{\"file\": \"a.fbx\", \"rotation\": [180, 0, 0]}]}");
    run_tool(0, "bake a.json -o a.wend --walk --up y");
}
END_TEST

#define TURNED "{\"file\": \"y.fbx\", \"rotation\": [90, 0, 0]}"

static const struct {
    const char *level, *up;
    bool warns;
} ups[] = {{TURNED "]", "z", false},
           {TURNED ", \"z.fbx\"]", "z", false},
           {"\"y.fbx\", " TURNED "]", "y", false},
           {"\"y.fbx\", \"z.fbx\"]", "y", true},
           {TURNED "], \"boxes\": [{\"min\": [0, 0, 0], \"max\": [9, 1, 9]}]", "y", true}};

START_TEST(up_turns_with_a_whole_level_and_not_with_a_prop) {
    save_floor("y.fbx", 100, 10);
    save_floor("z.fbx", 100, 10);
    save_edited("z.fbx", "Axis\", 1", "Axis\", 2");
    char text[256];
    snprintf(text, sizeof text, "{\"meshes\": [%s}", ups[_i].level);
    save("a.json", text);
    run_tool(0, "bake a.json -o a.wend --walk");
    ck_assert((strstr(tool_errors, "give --up") != NULL) == ups[_i].warns);
    run_tool(0, "info a.wend --json");
    ck_assert_str_eq(json_string_value(result("up")), ups[_i].up);
}
END_TEST

// The floors are 0.5 mm apart, and then 2 mm.
START_TEST(floors_are_welded_within_a_millimetre_in_any_unit) {
    double metre = (double[]){1, 100, 1000}[_i];
    for (int32_t is_apart = 0; is_apart < 2; is_apart++) {
        double near = (is_apart ? 0.002 : 0.0005) * metre, far = 4 * metre;
        char text[512];
        snprintf(text, sizeof text,
                 "v 0 0 0\nv 0 0 %g\nv %g 0 0\nv %g 0 0\nv %g 0 %g\nv %g 0 0\nf 1 2 3\nf 4 5 6\n",
                 far, -far, near, near, far, far);
        save("a.obj", text);
        snprintf(text, sizeof text, "bake a.obj -o a.wend --surface --unit %g", 1 / metre);
        run_tool(0, text);
        snprintf(text, sizeof text, "path a.wend --from %g,0,%g --to %g,0,%g", -metre, metre, metre,
                 metre);
        run_tool(is_apart, text);
        ASSERT_CONTAINS(tool_output, is_apart ? "unreachable" : "ok");
    }
}
END_TEST

START_TEST(a_far_wall_stays_where_the_file_puts_it) {
    save("a.obj", "v 5000000 0 5000000\nv 5000000 0 5000010\nv 5000020 0 5000010\n"
                  "v 5000020 0 5000000\nv 5000010.2 0 5000000\nv 5000010.2 0 5000010\n"
                  "v 5000010.2 3 5000010\nv 5000010.2 3 5000000\nf 1 2 3 4\nf 5 6 7 8\n");
    run_tool(0, "bake a.obj -o a.wend --voxel 0.25");
    char line[128];
    for (int32_t fits = 0; fits < 2; fits++) {
        snprintf(
            line, sizeof line,
            "path a.wend --%s --from 5000010.45,0.5,5000005 --to 5000015,0.5,5000005 --radius %g",
            _i ? "fly" : "walk", fits ? 0.22 : 0.28);
        run_tool(!fits, line);
        ASSERT_CONTAINS(tool_output, fits ? "ok" : "bad_start");
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("declarations");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, the_default_walker_is_put_into_the_unit, 0, COUNT_OF(units));
    tcase_add_test(tests, agents_do_as_well_in_centimetres_as_in_metres);
    tcase_add_loop_test(tests, no_floor_is_baked_for_an_up_that_wend_lacks, 0, 2);
    tcase_add_loop_test(tests, up_turns_with_a_whole_level_and_not_with_a_prop, 0, COUNT_OF(ups));
    tcase_add_loop_test(tests, floors_are_welded_within_a_millimetre_in_any_unit, 0, 3);
    tcase_add_loop_test(tests, a_far_wall_stays_where_the_file_puts_it, 0, 2);
    return suite;
}
