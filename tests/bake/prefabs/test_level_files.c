// Prefabs through the command line.
#include "platform/os/file.h"
#include "tests/support/tool.h"

#include <wend/bake.h>

#define BOUNDS "\"bounds\": {\"min\": [0, 0, 0], \"max\": [48, 48, 48]}"
#define PLACED(file)                                                                               \
    "{" BOUNDS ", \"settings\": {\"voxel\": 1}, \"prefabs\": ["                                    \
    "{\"file\": \"" file "\", \"position\": [16, 16, 16], \"rotation\": [20, 30, 40]},"            \
    "{\"file\": \"" file "\", \"position\": [40, 2, 2], \"clip\": true}]}"

// Closed, from 0 to 12.
static const char cube[] = "v 0 0 0\nv 12 0 0\nv 12 12 0\nv 0 12 0\nv 0 0 12\nv 12 0 12\n"
                           "v 12 12 12\nv 0 12 12\nf 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\n"
                           "f 3 4 8 7\nf 4 1 5 8\n";

static const struct {
    const char *level, *bake_prefab;
} sources[] = {{PLACED("wall.3dmap"), "bake wall.3dmap -o p.wend --radius 1"},
               {PLACED("cube.obj"), "bake cube.obj -o p.wend --voxel 1"},
               {PLACED("nest.json"), "bake nest.json -o p.wend --voxel 1"}};

START_TEST(a_source_equals_its_baked_prefab) {
    bake_wall();
    save("cube.obj", cube);
    save("nest.json", "{\"prefabs\": [\"wall.wend\"], \"meshes\": [\"cube.obj\"]}");
    save("a.json", sources[_i].level);
    save("b.json", PLACED("p.wend"));
    run_tool(0, sources[_i].bake_prefab);
    run_tool(0, "bake a.json -o a.wend --threads 3 --json");
    ck_assert_double_eq(result_number("prefabs"), 1);
    ck_assert_double_eq(result_number("placements"), 2);
    ck_assert_str_eq(tool_errors, "");
    run_tool(0, "bake b.json -o b.wend --threads 1");
    ck_assert(files_are_equal("a.wend", "b.wend"));
}
END_TEST

START_TEST(a_scaled_level_scales_its_prefabs) {
    save("cube.obj", cube);
    save("a.json", "{\"prefabs\": [{\"file\": \"cube.obj\", \"position\": [100, 0, 0]}]}");
    run_tool(0, "bake a.json -o a.wend --scale 2 --voxel 2");
    run_tool(0, "path a.wend --from 206,6,6 --to 218,18,18");
    run_tool(1, "path a.wend --from 206,6,6 --to 230,18,18 --json");
    ck_assert_str_eq(result_text("status"), "unreachable");
}
END_TEST

static void place_entry(wend_baker* baker, const json_t* entry) {
    wendi_file file;
    const char* name = json_string_value(json_object_get(entry, "file"));
    ck_assert_int_eq(wendi_file_read(name, &file, NULL), WEND_OK);
    double matrix[12];
    for (size_t i = 0; i < 12; i++)
        matrix[i] = json_number_value(json_array_get(json_object_get(entry, "matrix"), i));
    wend_prefab_def prefab = {
        .struct_size = sizeof prefab, .blob = file.bytes, .blob_bytes = file.size};
    wend_placement_def placement = {.struct_size = sizeof placement, .transform = matrix};
    ck_assert_int_eq(wend_baker_add_prefab(baker, &prefab, &placement.prefab, NULL), WEND_OK);
    free(file.bytes);
    ck_assert_int_eq(wend_baker_place_prefab(baker, &placement, NULL), WEND_OK);
}

START_TEST(the_library_assembles_a_generated_field_to_the_same_bytes) {
    run_tool(0, "generate debris --size 96 --seed 4 -o trümmer.json --json");
    double pieces = result_number("asteroids") + result_number("wrecks");
    ck_assert_double_eq(result_number("prefabs") + 1, scratch_sweep(false));
    ck_assert_double_lt(result_number("prefabs"), pieces);
    run_tool(0, "bake trümmer.json -o a.wend --json");
    ck_assert_double_eq(result_number("placements"), pieces);
    run_tool(0, "run a.wend --random 50 --json");
    ck_assert_double_eq(result_number("solved"), 50);

    wend_baker* baker = NULL;
    wend_flight_def flight = {.struct_size = sizeof flight, .bounds_max = {96, 96, 96}};
    ck_assert_int_eq(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    ck_assert_int_eq(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    json_t* level = json_load_file("trümmer.json", 0, NULL);
    const json_t* entries = json_object_get(level, "prefabs");
    for (size_t i = json_array_size(entries); i-- > 0;)
        place_entry(baker, json_array_get(entries, i));
    const void* blob = NULL;
    size_t bytes = 0;
    ck_assert_int_eq(wend_baker_bake(baker, &blob, &bytes, NULL), WEND_OK);
    save_bytes("b.wend", blob, bytes);
    ck_assert(files_are_equal("a.wend", "b.wend"));
    json_decref(level);
    wend_baker_destroy(baker);
}
END_TEST

#define AFTER_WALL(entry) "{" BOUNDS ", \"prefabs\": [\"wall.wend\", " entry "]}"

static const struct {
    const char *level, *message;
} faults[] = {
    {AFTER_WALL("\"gone.wend\""), "gone.wend"},
    {AFTER_WALL("\"gone.obj\""), "a.json: prefabs[1]: "},
    {AFTER_WALL("\"junk.wend\""), "a.json: prefabs[1]: junk.wend: "},
    {AFTER_WALL("\"floor.wend\""), "floor.wend: the prefab has no flight data"},
    {AFTER_WALL("\"a.json\""), "a.json is a prefab of itself"},
    {AFTER_WALL("{\"file\": \"wall.wend\", \"position\": [0, 60, 0]}"),
     "prefabs[1]: the prefab lies outside the bounds: along y it runs from 60 to 76"},
    {AFTER_WALL("{\"file\": \"wall.wend\", \"position\": [0, 40, 0]}"), "move or clip it"},
    {AFTER_WALL("{\"file\": \"wall.wend\", \"scale\": [1, 2, 1]}"), "stretches"},
    {AFTER_WALL("{\"file\": \"wall.wend\", \"clip\": 1}"), "true or false"},
    {AFTER_WALL("{\"position\": [0, 0, 0]}"), "a prefab file's name"},
    {"{\"prefabs\": [\"wall.wend\"], \"settings\": {\"modes\": [\"walk\"]}}", "only prefabs"}};

START_TEST(a_fault_is_named_and_the_earlier_output_stays) {
    bake_wall();
    save("junk.wend", "no level");
    save("floor.json", "{\"footprint\": {\"outline\": {\"min\": [0, 0], \"max\": [4, 4]}}}");
    run_tool(0, "bake floor.json -o floor.wend");
    save("a.wend", "earlier");
    for (int32_t i = 0; i < COUNT_OF(faults); i++) {
        save("a.json", faults[i].level);
        run_tool(1, "bake a.json -o a.wend");
        ASSERT_CONTAINS(tool_errors, faults[i].message);
        ck_assert_str_eq(contents("a.wend"), "earlier");
    }
    save("a.json", AFTER_WALL("\"wall.wend\""));
    save("b.json", "{\"prefabs\": [\"a.json\"]}");
    run_tool(2, "bake b.json -o wall.wend");
    ASSERT_CONTAINS(tool_errors, "would overwrite");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("prefab files");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, a_source_equals_its_baked_prefab, 0, COUNT_OF(sources));
    tcase_add_test(tests, a_scaled_level_scales_its_prefabs);
    tcase_add_test(tests, the_library_assembles_a_generated_field_to_the_same_bytes);
    tcase_add_test(tests, a_fault_is_named_and_the_earlier_output_stays);
    return suite;
}
