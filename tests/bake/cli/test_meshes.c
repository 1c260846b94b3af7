#include "tests/support/tool.h"

#include <sys/stat.h>

// A closed cube from 0 to 4.
#define CORNERS "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 0 0 4\nv 4 0 4\nv 4 4 4\nv 0 4 4\n"
#define SIDES "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
#define CUBE                                                                                       \
    CORNERS "f 1 2 3\nf 1 3 4\nf 5 6 7\nf 5 7 8\nf 1 2 6\nf 1 6 5\nf 2 3 7\nf 2 7 6\n"             \
            "f 3 4 8\nf 3 8 7\nf 4 1 5\nf 4 5 8\n"
#define BAKE_CUBE "bake cube.obj -o a.wend "

static double result_item(const char* key, size_t index) {
    ck_assert_uint_lt(index, json_array_size(result(key)));
    return json_number_value(json_array_get(result(key), index));
}

static const char* const untidy_cubes[] = {
    "\xEF\xBB\xBF" CUBE,
    CORNERS "f 1 2 3 4\r\nf 5 6 7 8\r\n" SIDES,
    CORNERS "f -8 -7 -6 -5\nf -4 -3 -2 -1\n" SIDES,
    "mtllib gone.mtl\no höhle\nusemtl rock\n" CUBE "l 1 7\np 2",
    CORNERS SIDES "vn 0 0 1\n\tf\t1//1\t2//1 3//1 4//1 # base\nf 5/9 6/9 \\\r\n 7/9 8/9",
    "v .0 +0 0e0 0.5 0.5 0.5\n" CORNERS "f 1 3 4 5\nf 6 7 8 9\nf 2 3 7 6\nf 3 4 8 7\nf 4 5 9 8\n"
    "f 5 2 6 9\n"};

START_TEST(an_untidy_obj_bakes_the_same_bytes) {
    save("cube.obj", CUBE);
    save("würfel洞.OBJ", untidy_cubes[_i]);
    run_tool(0, BAKE_CUBE "--voxel 0.25 --radius 0.5");
    run_tool(0, "bake würfel洞.OBJ -o b.wend --voxel 0.25 --radius 0.5");
    ck_assert(files_are_equal("a.wend", "b.wend"));
}
END_TEST

START_TEST(the_chosen_voxel_size_is_reported) {
    save("cube.obj", CUBE);
    run_tool(0, BAKE_CUBE "--json");
    double chosen = result_number("voxel_size");
    ck_assert_double_eq(result_number("triangles"), 12);
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(result_number("voxel_size"), chosen);
    ck_assert_str_eq(result_text("up"), "y");
}
END_TEST

START_TEST(flags_are_in_scaled_units_and_nothing_is_turned) {
    save("cube.obj", CUBE);
    run_tool(0, BAKE_CUBE "--scale 10 --up z --voxel 2 --bounds -10,-10,-10,50,50,90");
    run_tool(0, "info a.wend --json");
    ck_assert_str_eq(result_text("up"), "z");
    ck_assert_double_eq(result_item("bounds_max", 2), 90);
    run_tool(0, "path a.wend --fly --from 5,5,5 --to 35,35,35");
    run_tool(1, "path a.wend --fly --from 5,5,5 --to 45,35,35 --json");
    ck_assert_str_eq(result_text("status"), "unreachable");
}
END_TEST

START_TEST(a_seed_point_drops_the_inside) {
    save("cube.obj", CUBE);
    run_tool(0, BAKE_CUBE "--voxel 0.25 --bounds -2,-2,-2,6,6,6 --seed-point -1,-1,-1");
    run_tool(1, "path a.wend --fly --from 2,2,2 --to 2,2,3 --json");
    ck_assert_str_eq(result_text("status"), "bad_start");
}
END_TEST

START_TEST(a_level_file_equals_its_flags_and_yields_to_them) {
    save("cube.obj", CUBE);
    ck_assert_int_eq(mkdir("levels", 0700), 0);
    save("levels/a.json",
         "\xEF\xBB\xBF{\"meshes\": [\"../cube.obj\"], \"seed_points\": [[2, 2, 2]],\r\n"
         "\"bounds\": {\"min\": [-1, -1, -1], \"max\": [5, 5, 5]},\r\n"
         "\"settings\": {\"scale\": 2, \"voxel\": 0.5, \"radii\": [1], \"up\": \"z\"}}");
    run_tool(0, "bake levels/a.json -o b.wend");
    run_tool(0, BAKE_CUBE "--scale 2 --voxel 0.5 --radius 1 --up z --seed-point 4,4,4 "
                          "--bounds -2,-2,-2,10,10,10");
    ck_assert(files_are_equal("a.wend", "b.wend"));
#define OVERRIDES "--scale 1 --voxel 1 --radius 0 --up y --seed-point 7,7,7 --bounds -4,-4,-4,8,8,8"
    run_tool(0, "bake levels/a.json -o b.wend " OVERRIDES);
    run_tool(0, BAKE_CUBE OVERRIDES);
    ck_assert(files_are_equal("a.wend", "b.wend"));
    remove("levels/a.json");
}
END_TEST

START_TEST(meshes_and_boxes_are_placed) {
    save("cube.obj", CUBE);
    save("a.json",
         "{\"meshes\": [\"cube.obj\", {\"file\": \"cube.obj\", \"position\": [8, 0, 0]}],"
         "\"boxes\": [{\"min\": [0, 0, 0], \"max\": [4, 4, 4], \"position\": [0, 8, 0]}]}");
    run_tool(0, "bake a.json -o a.wend --voxel 0.5 --scale 2");
    run_tool(1, "path a.wend --fly --from 12,4,4 --to 20,4,4 --json");
    ck_assert_str_eq(result_text("status"), "unreachable");
    run_tool(1, "path a.wend --fly --from 12,4,4 --to 4,20,4 --json");
    ck_assert_str_eq(result_text("status"), "bad_goal");
    ck_assert_int_eq(symlink("cube.obj", "link"), 0);
    run_tool(2, "bake a.json -o link");
    ck_assert_str_eq(contents("cube.obj"), CUBE);
}
END_TEST

START_TEST(radii_are_listed_and_served) {
    save("cube.obj", CUBE);
    bake_wall();
    run_tool(0, _i ? "bake wall.3dmap -o a.wend --radius 2 --radius 0.5"
                   : BAKE_CUBE "--voxel 0.25 --radius 2 --radius 0.5");
    run_tool(0, "info a.wend");
    ASSERT_CONTAINS(tool_output, " 0 0.5 2\n");
    run_tool(0, "run a.wend --fly --random 50 --radius 0.6 --json");
    ck_assert_double_eq(result_number("solved"), 50);
    run_tool(1, "run a.wend --fly --random 50 --radius 300");
    ASSERT_CONTAINS(tool_errors, "too large");
}
END_TEST

static const struct {
    int32_t exit_status;
    const char *line, *message;
} faults[] = {{1, BAKE_CUBE "--voxel 0.0001", "8192"},
              {1, BAKE_CUBE "--voxel 0.1 --radius 500", "8192"},
              {1, BAKE_CUBE "--voxel 0.5 --seed-point 99,0,0", "seed"},
              {2, BAKE_CUBE "--voxel 0", "above 0"},
              {2, BAKE_CUBE "--scale -1", "above 0"},
              {2, BAKE_CUBE "--up x", "y or z"},
              {2, BAKE_CUBE "--bounds 0,0,0,1,0,1", "lowest corner"},
              {2, BAKE_CUBE "--seed-point 0,nan,0", "three numbers"},
              {2, "bake a.wend -o cube.obj", "would overwrite"},
              {2, "bake a.3dmap -o a.wend --voxel 2", "--scale"},
              {1, "bake a.json -o a.wend", "a.json: meshes[1]: cannot read gone.obj"},
              {1, "bake a.blend -o a.wend", ".gltf"}};

START_TEST(a_fault_is_named_and_the_earlier_output_stays) {
    save("cube.obj", CUBE);
    save("a.3dmap", "voxel 4 4 4");
    save("a.json", "{\"meshes\": [\"cube.obj\", \"gone.obj\"]}");
    save("a.blend", "BLENDER");
    save("a.wend", "earlier");
    run_tool(faults[_i].exit_status, faults[_i].line);
    ASSERT_CONTAINS(tool_errors, faults[_i].message);
    ck_assert_str_eq(contents("a.wend"), "earlier");
}
END_TEST

START_TEST(real_files_declare_their_axes_and_extensions) {
    ck_assert_int_eq(symlink(WEND_SHARED_DIR "/data/levels", "levels"), 0);
    double sizes[2][3];
    for (size_t i = 0; i < 2; i++) {
        run_tool(0, i ? "bake levels/tower-big-meshopt.glb -o a.wend --walk --height 0.4 --json"
                      : "bake levels/tower-big.glb -o a.wend --walk --height 0.4 --json");
        for (size_t k = 0; k < 3; k++) sizes[i][k] = result_item("size_metres", k);
    }
    for (size_t k = 0; k < 3; k++) ck_assert_double_eq_tol(sizes[1][k], sizes[0][k], 0.02);
    run_tool(0, "bake levels/parking_garage.dae -o a.wend --voxel 1");
    run_tool(0, "info a.wend --json");
    ck_assert_str_eq(result_text("up"), "z");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("meshes");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, an_untidy_obj_bakes_the_same_bytes, 0, COUNT_OF(untidy_cubes));
    tcase_add_test(tests, the_chosen_voxel_size_is_reported);
    tcase_add_test(tests, flags_are_in_scaled_units_and_nothing_is_turned);
    tcase_add_test(tests, a_seed_point_drops_the_inside);
    tcase_add_test(tests, a_level_file_equals_its_flags_and_yields_to_them);
    tcase_add_test(tests, meshes_and_boxes_are_placed);
    tcase_add_loop_test(tests, radii_are_listed_and_served, 0, 2);
    tcase_add_loop_test(tests, a_fault_is_named_and_the_earlier_output_stays, 0, COUNT_OF(faults));
    if (test_has_shared("real mesh files"))
        tcase_add_test(tests, real_files_declare_their_axes_and_extensions);
    return suite;
}
