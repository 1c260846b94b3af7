#include "tests/support/tool.h"

#include <math.h>
#include <string.h>

static void run_line(int32_t expected_exit, const char* format, double number) {
    char line[256];
    snprintf(line, sizeof line, format, number);
    run_tool(expected_exit, line);
}

START_TEST(a_tiled_voxel_map_holds_the_same_voxels) {
    if (_i)
        save("a.3dmap", "rev_voxel 70 20 33\n1 1 1\n40 1 2\n69 19 32\n");
    else
        run_tool(0, "generate debris --size 96 --seed 7 -o a.3dmap");
    run_tool(0, "bake a.3dmap -o whole.wend");
    run_tool(0, "info whole.wend --json");
    double blocked = result_number("blocked_voxels");
    run_tool(0, "bake a.3dmap -o a.wend --tile 16 --json");
    ck_assert_double_eq(result_number("tiles"), result_number("tiles_baked"));
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(result_number("blocked_voxels"), blocked);
}
END_TEST

START_TEST(an_update_gives_the_bytes_of_a_fresh_bake) {
    save("a.3dmap", "voxel 128 64 64\n10 10 10\n100 50 50\n");
    run_tool(2, "bake a.3dmap -o a.wend --update");
    run_tool(0, "bake a.3dmap -o a.wend --tile 32 --update --json");
    ck_assert_double_eq(result_number("tiles_baked"), result_number("tiles"));
    run_tool(0, "bake a.3dmap -o a.wend --tile 32 --update --json");
    ck_assert_double_eq(result_number("tiles_baked"), 0);
    save("a.3dmap", "voxel 128 64 64\n10 10 10\n11 10 10\n100 50 50\n");
    run_tool(0, "bake a.3dmap -o a.wend --tile 32 --update --json");
    ck_assert_double_eq(result_number("tiles_baked"), 1);
    run_tool(0, "bake a.3dmap -o b.wend --tile 32");
    ck_assert(files_are_equal("a.wend", "b.wend"));
}
END_TEST

START_TEST(meshes_in_many_files_bake_as_one_file_does) {
    const char *west = "v 0 0 0\nv 0 0 40\nv 40 0 40\nf -3 -2 -1\n",
               *east = "v 0 0 0\nv 40 0 40\nv 40 0 0\nf -3 -2 -1\n";
    char both[128];
    snprintf(both, sizeof both, "%s%s", west, east);
    save("west.obj", west);
    save("east.obj", east);
    save("both.obj", both);
    save("a.json", "{\"meshes\": [{\"file\": \"west.obj\"}, {\"file\": \"east.obj\"}]}");
    run_tool(0, "bake both.obj -o b.wend --walk --tile 4");
    save("a.wend", "not a world");
    for (uint32_t i = 0; i < 2; i++) {
        run_line(0, "bake a.json -o a.wend --walk --tile 4 --update --json --threads %.0f", 1 + i);
        ck_assert_double_eq(result_number("tiles_baked"), i ? 0 : result_number("tiles"));
        ck_assert(files_are_equal("a.wend", "b.wend"));
    }
}
END_TEST

START_TEST(a_path_is_whole_within_a_budget) {
    save("a.json", "{\"boxes\": [{\"min\": [0, -1, 0], \"max\": [400, 0, 20]},"
                   "{\"min\": [100, 0, 0], \"max\": [101, 3, 15]}, {\"min\": [300, 0, 5], \"max\": "
                   "[301, 3, 20]}],"
                   "\"settings\": {\"tile\": 10, \"modes\": [\"walk\"]}}");
    run_tool(0, "bake a.json -o a.wend");
    run_tool(0, "info a.wend --json");
    double all = result_number("resident_bytes");
    run_tool(0, "path a.wend --from 2,0,2 --to 398,0,18 --radius 0.5 --json");
    double length = result_number("length");
    ck_assert_double_eq_tol(length, 399.5, 0.2);
    run_line(0, "path a.wend --from 2,0,2 --to 398,0,18 --radius 0.5 --json --resident %.0f",
             all / 4);
    ck_assert_double_eq_tol(result_number("length"), length, length * 0.005);
    ck_assert_double_eq_tol(result_number("cost"), length, length * 0.005);
    run_line(1, "path a.wend --from 2,0,2 --to 398,0,18 --resident %.0f", 1000);
    ASSERT_CONTAINS(tool_errors, "its index alone takes");
    run_tool(1, "path a.wend --from 2,0,2 --to 398,0,18 --radius 3");
    ASSERT_CONTAINS(tool_errors, "--max-radius 3");
}
END_TEST

START_TEST(a_crowd_walks_the_same_within_a_budget) {
    save("a.json", "{\"boxes\": [{\"min\": [0, -1, 0], \"max\": [400, 0, 20]},"
                   "{\"min\": [100, 0, 0], \"max\": [101, 3, 15]}],"
                   "\"settings\": {\"tile\": 10, \"modes\": [\"walk\"]}}");
    save("a.walkscen", "version 1\na\n2 0 2 398 0 18 0 0\n398 0 2 2 0 18 0 0\n");
    run_tool(0, "bake a.json -o a.wend");
    run_tool(0, "info a.wend --json");
    double budget = result_number("resident_bytes") / 2;
    run_tool(0, "simulate a.wend --crowd 2 --steps 3200 --scenario a.walkscen --json");
    double seconds = result_number("emptied_seconds");
    run_line(0,
             "simulate a.wend --crowd 2 --steps 3200 --scenario a.walkscen --json --resident %.0f",
             budget);
    ck_assert_double_eq(result_number("arrived"), 2);
    ck_assert_double_eq_tol(result_number("emptied_seconds"), seconds, 0.01 * seconds);
    ck_assert_double_gt(result_number("tile_loads"), 40);
    ck_assert_double_le(result_number("max_resident_bytes"), budget);

    run_tool(0, "simulate a.wend --crowd 3 --steps 6000 --json");
    double arrived = result_number("arrived");
    ck_assert_double_gt(arrived, 8);
    run_line(0, "simulate a.wend --crowd 3 --steps 6000 --json --resident %.0f", budget);
    ck_assert_double_eq_tol(result_number("arrived"), arrived, 2);
}
END_TEST

START_TEST(a_world_has_the_scenario_of_the_whole_level) {
    run_tool(0, "generate debris --size 96 --seed 7 -o a.3dmap");
    run_tool(0, "bake a.3dmap -o a.wend");
    run_tool(0, "scenario a.wend --rows 8 -o whole.3dscen");
    run_tool(0, "bake a.3dmap -o a.wend --tile 32");
    run_tool(0, "scenario a.wend --rows 8 -o a.3dscen");
    ck_assert(files_are_equal("a.3dscen", "whole.3dscen"));
    run_tool(0, "run a.wend a.3dscen --json");
    ck_assert_double_eq(result_number("solved"), 8);
    run_tool(0, "migrate a.wend -o b.wend");
    ck_assert(files_are_equal("a.wend", "b.wend"));
}
END_TEST

START_TEST(random_rows_are_solved_within_a_budget) {
    run_tool(0,
             _i ? "generate terrain --size 256 -o a.json" : "generate debris --size 96 -o a.3dmap");
    run_tool(0, _i ? "bake a.json --walk --tile 32 -o a.wend" : "bake a.3dmap --tile 24 -o a.wend");
    run_tool(0, "info a.wend --json");
    double all = result_number("resident_bytes");
    ck_assert_double_lt(
        result_number("index_resident_bytes") + result_number("max_tile_resident_bytes"), all / 3);
    run_tool(0, "run a.wend --random 20 --radius 0.3 --json");
    ck_assert_double_eq(result_number("solved"), 20);
    run_line(0, "run a.wend --random 20 --radius 0.3 --json --resident %.0f", all / 3);
    ck_assert_double_eq(result_number("solved"), 20);
}
END_TEST

// Seen from above, of the faces that point up.
static double area_of_obj(const char* path) {
    static double vertices[4096][2];
    FILE* file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    double area = 0;
    char line[256];
    for (uint32_t count = 1; count < COUNT_OF(vertices) && fgets(line, sizeof line, file);) {
        char* at = line + 1;
        double values[3];
        for (uint32_t i = 0; i < 3; i++) values[i] = strtod(at, &at);
        if (line[0] == 'v') {
            vertices[count][0] = values[0];
            vertices[count++][1] = values[2];
        }
        if (line[0] != 'f') continue;
        const double *a = vertices[lround(values[0])], *b = vertices[lround(values[1])],
                     *c = vertices[lround(values[2])];
        area += ((b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1])) / 2;
    }
    fclose(file);
    return area;
}

START_TEST(an_export_has_each_piece_of_floor_once) {
    save("a.obj", "v 0 0 0\nv 0 0 30\nv 40 2 0\nv 0 5 0\nv 0 5 10\nv 30 5 0\nf 1 2 3\nf 4 5 6\n");
    run_tool(0, _i ? "bake a.obj --walk --tile 7 -o a.wend"
                   : "bake a.obj --surface --tile 7 -o a.wend");
    run_tool(0, "export a.wend --layers floor.obj");
    ck_assert_double_eq_tol(area_of_obj("floor.obj"), 600 + 150, 0.5);
    run_tool(1, "export a.wend --rooms rooms.json");
    ASSERT_CONTAINS(tool_errors, "without --tile");
}
END_TEST

// Aprons, gates and each tile's tables cost less than the landmarks that tiles go without.
START_TEST(tiles_take_no_more_room_than_a_whole_level) {
    run_tool(0, "generate terrain --size 256 -o a.json");
    run_tool(0, "bake a.json --walk -o a.wend");
    run_tool(0, "info a.wend --json");
    double stored = result_number("bytes"), loaded = result_number("resident_bytes");
    run_tool(0, "bake a.json --walk --tile 64 -o a.wend");
    run_tool(0, "info a.wend --json");
    ck_assert_double_le(result_number("bytes"), stored);
    ck_assert_double_le(result_number("resident_bytes"), loaded);
}
END_TEST

START_TEST(obstacles_lie_across_tiles_that_stream) {
    save("a.json", "{\"boxes\": [{\"min\": [0, -1, 0], \"max\": [400, 0, 20]}],"
                   "\"settings\": {\"tile\": 10, \"modes\": [\"walk\"]}}");
    run_tool(0, "bake a.json -o a.wend");
    run_tool(0, "info a.wend --json");
    char path[128] = "path a.wend --from 2,0,2 --to 398,0,2 --json --obstacle 9,0,-1,11,2,18",
         line[256];
    size_t used = strlen(path);
    if (_i)
        snprintf(path + used, sizeof path - used, " --resident %.0f",
                 result_number("resident_bytes") / 3);
    snprintf(line, sizeof line, "%s --obstacle 389,0,-1,391,2,18", path);
    run_tool(0, line);
    ck_assert_double_eq_tol(result_number("length"), 2 * hypot(7, 16) + 382, _i ? 4 : 0.5);
    snprintf(line, sizeof line, "%s --obstacle 199,0,-1,201,2,21", path);
    run_tool(1, line);
    ASSERT_CONTAINS(tool_output, "unreachable");
}
END_TEST

START_TEST(a_squad_hunts_within_a_budget) {
    run_tool(0, "generate debris --size 192 --seed 7 -o a.3dmap");
    run_tool(0, "bake a.3dmap -o a.wend --tile 32 --radius 1");
    run_tool(0, "info a.wend --json");
    double budget = result_number("resident_bytes") / 4;
    run_tool(0, "simulate a.wend --squad 4 --steps 2000 --json");
    ck_assert_double_gt(result_number("in_range_share"), 0.8);
    run_line(0, "simulate a.wend --squad 4 --steps 2000 --json --resident %.0f", budget);
    ck_assert_double_gt(result_number("in_range_share"), 0.8);
    ck_assert_double_gt(result_number("tile_loads"), 0);
    ck_assert_double_le(result_number("max_resident_bytes"), budget);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("tiles");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, a_tiled_voxel_map_holds_the_same_voxels, 0, 2);
    tcase_add_test(tests, an_update_gives_the_bytes_of_a_fresh_bake);
    tcase_add_test(tests, meshes_in_many_files_bake_as_one_file_does);
    tcase_add_test(tests, a_path_is_whole_within_a_budget);
    tcase_add_test(tests, a_crowd_walks_the_same_within_a_budget);
    tcase_add_test(tests, a_world_has_the_scenario_of_the_whole_level);
    tcase_add_loop_test(tests, random_rows_are_solved_within_a_budget, 0, 2);
    tcase_add_loop_test(tests, an_export_has_each_piece_of_floor_once, 0, 2);
    tcase_add_test(tests, tiles_take_no_more_room_than_a_whole_level);
    tcase_add_loop_test(tests, obstacles_lie_across_tiles_that_stream, 0, 2);
    tcase_add_test(tests, a_squad_hunts_within_a_budget);
    return suite;
}
