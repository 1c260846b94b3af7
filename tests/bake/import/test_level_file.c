#include "bake/import/level_file.h"
#include "tests/support/scratch.h"

#include <uchar.h>

static wendi_level_file level;
static wend_error error;

// Apostrophes stand for quotation marks.
static wend_status read_level(const char* text) {
    char json[512];
    snprintf(json, sizeof json, "%s", text);
    for (char* at = json; *at; at++)
        if (*at == '\'') *at = '"';
    save("a.json", json);
    wendi_level_file_free(&level);
    return wendi_level_file_read("./a.json", &level, &error);
}

START_TEST(every_key_is_read) {
    ck_assert_uint_eq(
        read_level("{'meshes': ['art\\\\a.obj', {'file': '/b.glb'}],"
                   "'boxes': [{'min': [1, 2, 3], 'max': [4, 5, 6]}], 'seed_points': [[7, 8, 9]],"
                   "'bounds': {'min': [-1, -2, -3], 'max': [1, 2, 3]},"
                   "'settings': {'voxel': 0.5, 'radii': [2, 0, 1, 2], 'up': 'Z', 'scale': 0.01}}"),
        WEND_OK);
    ck_assert_uint_eq(level.mesh_count, 2);
    ck_assert_str_eq(level.meshes[0].path, "./art/a.obj");
    ck_assert_str_eq(level.meshes[1].path, "/b.glb");
    ck_assert(level.box_count == 1 && level.boxes[0].corners.max[1] == 5);
    ck_assert(level.seed_point_count == 1 && level.seed_points[0][2] == 9);
    ck_assert(level.bounds.min[1] == -2 && level.bounds.max[2] == 3);
    ck_assert(level.settings.voxel_size == 0.5F && level.settings.scale == 0.01);
    ck_assert(level.settings.radii.count == 2 && level.settings.up_axis == 2);
}
END_TEST

static const struct {
    const char* keys;
    double moved[3]; // Where 1, 2, 3 goes.
} placements[] = {
    {"'scale': 2", {2, 4, 6}},
    {"'rotation': [90, 0, 0]", {1, -3, 2}},
    {"'rotation': [0, 90, 0]", {3, 2, -1}},
    {"'rotation': [90, 0, -270]", {3, 1, 2}},
    {"'rotation': [0.5, 0.5, 0.5, 0.5]", {3, 1, 2}},
    {"'rotation': [0, 0.71, 0, 0.71]", {3, 2, -1}},
    {"'position': [10, 0, 0], 'rotation': [0, 0, 90], 'scale': [-1, 2, 1]", {6, -1, 3}},
    {"'matrix': [0, 1, 0, 5, 1, 0, 0, 6, 0, 0, 2, 7, 0, 0, 0, 1]", {7, 7, 13}}};

START_TEST(a_placement_scales_then_turns_then_moves) {
    char text[256];
    snprintf(text, sizeof text, "{'meshes': [{'file': 'a.obj', %s}]}", placements[_i].keys);
    ck_assert_uint_eq(read_level(text), WEND_OK);
    for (size_t axis = 0; axis < 3; axis++) {
        const double* row = level.meshes[0].transform.m + 4 * axis;
        ck_assert_double_eq_tol(row[0] + 2 * row[1] + 3 * row[2] + row[3],
                                placements[_i].moved[axis], 1e-12);
    }
}
END_TEST

START_TEST(names_survive_utf16) {
    static const char16_t text[] = u"\uFEFF{\r\n\"meshes\": [\"höhle 洞 🦇.obj\"]\r\n}";
    save_bytes("a.json", text, sizeof text - sizeof *text);
    ck_assert_uint_eq(wendi_level_file_read("a.json", &level, &error), WEND_OK);
    ck_assert_str_eq(level.meshes[0].path, "höhle 洞 🦇.obj");
}
END_TEST

static const char* const faults[][2] = {
    {"", "a.json: the file is empty"},
    {"{}", "the level is empty"},
    {"[]", "expected an object"},
    {"{\r\n'meshes': ['a.obj',]}", "a.json:2:"},
    {"{'meshes': ['a.obj'", "cut short"},
    {"{// a\n}", "no comments"},
    {"{'settings': {'voxel': 0,25}}", "with a decimal point"},
    {"{'boxes': [{'min': [0,5, 0, 0]}]}", "boxes[0].min: expected three numbers"},
    {"{\xE2\x80\x9Cmeshes\xE2\x80\x9D: []}", "straight double quotes"},
    {"{\xC2\xA0}", "no-break space"},
    {"{'meshes': ['h\xF6hle.obj']}", "save the file as UTF-8"},
    {"{'MESHES': []}", "did you mean \"meshes\""},
    {"{'graphs': {'Grid': {}}}", "did you mean \"grid\""},
    {"{'settings': {'seed': 1.5}}", "a whole number"},
    {"{'meshes': [], 'meshes': []}", "duplicate"},
    {"{'meshs': []}", "a.json: unknown key \"meshs\"; did you mean \"meshes\"?"},
    {"{'lights': []}", "the keys here are meshes, boxes"},
    {"{'settings': {'voxel_size': 1}}",
     "settings: unknown key \"voxel_size\"; did you mean \"voxel\""},
    {"{'meshes': ['a.obj', {'positon': 1}]}", "meshes[1]: unknown key"},
    {"{'meshes': 'a.obj'}", "meshes: expected a list"},
    {"{'meshes': [{}]}", "meshes[0].file: missing"},
    {"{'meshes': [{'file': 'a', 'position': [1, '2', 3]}]}", "meshes[0].position[1]: expected a n"},
    {"{'meshes': [{'file': 'a', 'scale': 0}]}", "none of them 0"},
    {"{'meshes': [{'file': 'a', 'rotation': [0, 1, 0, 90]}]}", "unit quaternion"},
    {"{'meshes': [{'file': 'a', 'scale': 1, 'matrix': []}]}", "either a matrix"},
    {"{'meshes': [{'file': 'a', 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 5,6,7,1]}]}", "row by row"},
    {"{'boxes': [{'min': [0, 2, 0], 'max': [1, 1, 1]}]}", "boxes[0]: min is above max in y"},
    {"{'bounds': {'min': [0, 0, 0], 'max': [1, 0, 1]}}", "bounds: they hold no space"},
    {"{'seed_points': [1, 2, 3]}", "seed_points[0]: expected three numbers"},
    {"{'settings': {'voxel': 0}}", "settings.voxel: expected a number above 0, found 0"},
    {"{'settings': {'radii': [1, 2, 3, 4, 5, 6, 7, 8]}}", "at most 7"},
    {"{'settings': {'up': 'x'}}", "settings.up"}};

START_TEST(a_fault_is_named_with_its_place) {
    ck_assert_uint_eq(read_level(faults[_i][0]), WEND_BAD_INPUT);
    ASSERT_CONTAINS(error.message, faults[_i][1]);
    ck_assert_ptr_null(level.meshes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("level file");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, every_key_is_read);
    tcase_add_loop_test(tests, a_placement_scales_then_turns_then_moves, 0, COUNT_OF(placements));
    tcase_add_test(tests, names_survive_utf16);
    tcase_add_loop_test(tests, a_fault_is_named_with_its_place, 0, COUNT_OF(faults));
    return suite;
}
