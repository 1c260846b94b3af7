// From the materials of each mesh format, and from a level file, to the areas of triangles.
#include "bake/baker/input.h"
#include "bake/import/areas.h"
#include "tests/support/require.h"
#include "tests/support/samples.h"
#include "tests/support/tool.h"

// One digit for each triangle. The mesh's own area is 1.
static const char* areas_of(const char* path, const char* materials) {
    static char digits[64];
    wendi_mesh_file file;
    wend_baker* baker = NULL;
    wend_error error = {0};
    wendi_mesh_areas areas = {json_loads(materials, 0, NULL), NULL, 1};
    REQUIRE_STATUS(wendi_mesh_file_read(path, &file, NULL), WEND_OK);
    REQUIRE(wendi_materials_check(areas.materials, &file, 1, &error) == WEND_OK, "%s",
            error.message);
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wendi_mesh_file_add(&file, WENDI_IDENTITY.m, &areas, baker, NULL), WEND_OK);
    memset(digits, 0, sizeof digits);
    for (uint32_t i = 0; i < baker->soup.areas.count; i++)
        digits[i] = (char)('0' + baker->soup.areas.items[i]);
    wend_baker_destroy(baker);
    wendi_mesh_file_free(&file);
    json_decref(areas.materials);
    return digits;
}

START_TEST(an_obj_needs_no_mtl_file) {
    save("a.obj",
         "mtllib gone.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3\n"
         "usemtl wet mud # a comment\r\nf 1 2 \\\n3 4\ng other\nusemtl idle\nusemtl вода\nf 1 2 3\n"
         "usemtl луга\nf 1 2 3\nusemtl\nf 1 2 3\nusemtl wet mud\nf 1 2 3\nusemtl last\n");
    ck_assert_str_eq(areas_of("a.obj", "{\"wet mud\": 2, \"вода\": 3, \"луга\": 0, \"last\": 4}"),
                     "1223012");
}
END_TEST

START_TEST(a_gltf_needs_no_images) {
    save_samples();
    save_edited("a.gltf", "\"indices\": 1}",
                "\"indices\": 1, \"material\": 1}, {\"attributes\": {\"POSITION\": 0}, "
                "\"indices\": 1, \"material\": 0}");
    save_edited("a.gltf", "\"scene\": 0,",
                "\"scene\": 0, \"materials\": [{}, {\"name\": \"mud\", \"normalTexture\": "
                "{\"index\": 7}}],");
    ck_assert_str_eq(areas_of("a.gltf", "{\"mud\": 2}"), "22112211");
}
END_TEST

START_TEST(a_collada_instance_binds_its_own) {
    save_samples();
    save_edited("a.dae", "<library_geometries>",
                "<library_effects><effect id='e'/></library_effects><library_materials>"
                "<material id='m' name='mud'><instance_effect url='#e'/></material>"
                "<material id='n' name='ice'><instance_effect url='#e'/></material>"
                "</library_materials><library_geometries>");
    save_edited("a.dae", "<triangles", "<triangles material='s'");
    for (const char* id = "mn"; *id; id++) {
        char bound[256];
        snprintf(
            bound, sizeof bound,
            "url='#g'><bind_material><technique_common><instance_material symbol='s' target='#%c'/>"
            "</technique_common></bind_material></instance_geometry>",
            *id);
        save_edited("a.dae", "url='#g'/>", bound);
    }
    ck_assert_str_eq(areas_of("a.dae", "{\"mud\": 2, \"ice\": 3}"), "2233");
}
END_TEST

START_TEST(an_fbx_has_one_for_each_polygon) {
    save_samples();
    save_edited("a.fbx", "PolygonVertexIndex",
                "LayerElementMaterial: 0 {\nMappingInformationType: \"ByPolygon\"\n"
                "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *2 {\na: 0,1\n}\n}\n"
                "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n"
                "PolygonVertexIndex");
    save_edited("a.fbx", "Model: 2,",
                "Material: 5, \"Material::mud\", \"\" {\nVersion: 102\n}\n"
                "Material: 6, \"Material::ice\", \"\" {\nVersion: 102\n}\nModel: 2,");
    save_edited("a.fbx", "C: \"OO\",2,0",
                "C: \"OO\",5,2\nC: \"OO\",6,2\nC: \"OO\",5,4\nC: \"OO\",6,4\nC: \"OO\",2,0");
    ck_assert_str_eq(areas_of("a.fbx", "{\"mud\": 2, \"ice\": 3}"), "2323");
}
END_TEST

// Three tiles in a row.
#define STRIP                                                                                      \
    "v 0 0 0\nv 0 0 1\nv 1 0 0\nv 1 0 1\nv 2 0 0\nv 2 0 1\nv 3 0 0\nv 3 0 1\n"                     \
    "usemtl road\nf 1 2 4 3\nusemtl mud\nf 3 4 6 5\nusemtl grass\nf 5 6 8 7\n"

static void bake_strip(int32_t expected_exit, const char* mesh_keys, const char* level_keys) {
    char text[256];
    snprintf(text, sizeof text, "{\"meshes\": [{\"file\": \"a.obj\"%s}]%s}", mesh_keys, level_keys);
    save("a.obj", STRIP);
    save("a.json", text);
    run_tool(expected_exit, "bake a.json --surface -o a.wend --json");
}

// Only tiles of one area merge.
static const struct {
    const char *mesh_keys, *level_keys;
    uint32_t pieces;
} strips[] = {{", \"area\": 3", "", 1},
              {", \"materials\": {\"mud\": 2}", "", 3},
              {"", ", \"materials\": {\"road\": 2}", 2},
              {", \"area\": 2, \"materials\": {\"mud\": 2}", ", \"materials\": {\"mud\": 5}", 1}};

START_TEST(a_level_file_gives_areas) {
    bake_strip(0, strips[_i].mesh_keys, strips[_i].level_keys);
    ck_assert_double_eq(result_number("floor_triangles"), 2 * strips[_i].pieces);
}
END_TEST

static const char* const faults[][3] = {
    {", \"materials\": {\"gras\": 2}", "",
     "meshes[0]: no material is named \"gras\"; did you mean \"grass\"?"},
    {"", ", \"materials\": {\"concrete\": 2}", "use \"road\", \"mud\", \"grass\""},
    {", \"materials\": {\"mud\": 32}", "", "materials.mud"},
    {", \"materials\": [1]", "", "names and their areas"},
    {", \"area\": -1", "", "meshes[0].area"},
    {"", ", \"boxes\": [{\"min\": [0, 0, 0], \"max\": [1, 1, 1], \"area\": 32}]", "boxes[0].area"}};

START_TEST(each_fault_is_named) {
    bake_strip(1, faults[_i][0], faults[_i][1]);
    ASSERT_CONTAINS(tool_errors, faults[_i][2]);
}
END_TEST

START_TEST(the_baker_refuses_an_area_that_is_too_large) {
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    wend_box_def box = {.struct_size = sizeof box, .area = 256, .max = {1, 1, 1}};
    REQUIRE_STATUS(wend_baker_add_box(baker, &box, NULL), WEND_BAD_INPUT);
    box.area = 31;
    REQUIRE_STATUS(wend_baker_add_box(baker, &box, NULL), WEND_OK);
    ck_assert(baker->soup.areas.count == 12 && baker->soup.areas.items[11] == 31);
    wend_baker_destroy(baker);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("areas of meshes");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, an_obj_needs_no_mtl_file);
    tcase_add_test(tests, a_gltf_needs_no_images);
    tcase_add_test(tests, a_collada_instance_binds_its_own);
    tcase_add_test(tests, an_fbx_has_one_for_each_polygon);
    tcase_add_loop_test(tests, a_level_file_gives_areas, 0, COUNT_OF(strips));
    tcase_add_loop_test(tests, each_fault_is_named, 0, COUNT_OF(faults));
    tcase_add_test(tests, the_baker_refuses_an_area_that_is_too_large);
    return suite;
}
