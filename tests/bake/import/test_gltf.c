// What shapes a glTF's triangles besides its nodes. The buffer holds each array in turn.
#include "tests/support/samples.h"

#include <meshoptimizer.h>

#define TRIANGLE 0, 0, 0, 0, 0, 10, 10, 0, 0

static char buffer[4096], views[2048], accessors[2048];
static size_t buffer_bytes;
static int32_t view_count;

#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

static void add_view(const void* bytes, size_t size, const char* more) {
    memcpy(buffer + buffer_bytes, bytes, size);
    APPEND(views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu%s}",
           view_count++ ? "," : "", buffer_bytes, size, more);
    buffer_bytes += (size + 3) / 4 * 4;
}

// On the last view.
static void add_accessor(int32_t type, int32_t count, const char* shape, const char* more) {
    APPEND(accessors, "%s{'bufferView': %d, 'componentType': %d, 'count': %d, 'type': '%s'%s}",
           *accessors ? "," : "", view_count - 1, type, count, shape, more);
}

#define VIEW(type, more, ...) add_view((type[]){__VA_ARGS__}, sizeof(type[]){__VA_ARGS__}, more)
#define FLOATS(count, shape, ...)                                                                  \
    (VIEW(float, "", __VA_ARGS__), add_accessor(5126, count, shape, ""))

// Apostrophes stand for quotation marks. The scene has node 0.
static void save_gltf(const char* members) {
    char text[8192] = "";
    APPEND(text,
           "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'bufferViews': [%s], "
           "'accessors': [%s], %s}",
           views, accessors, members);
    for (char* at = text; (at = strchr(at, '\''));) *at = '"';
    save("a.gltf", text);
    save_bytes("a.bin", buffer, buffer_bytes);
}

#define BUFFER "'buffers': [{'uri': 'a.bin'}, {'byteLength': 99}], "
#define PRIMITIVE(more) "'meshes': [{'primitives': [{'attributes': {'POSITION': 0" more "}]"
#define ONE_NODE "'nodes': [{'mesh': 0}]"

START_TEST(sparse_values_replace_interleaved_ones) {
    VIEW(uint8_t, "", 2);
    VIEW(float, "", 20, 0, 0);
    VIEW(float, ", 'byteStride': 24", 0, 0, 0, 7, 7, 7, 0, 0, 10, 7, 7, 7, 10, 0, 0);
    add_accessor(5126, 3, "VEC3",
                 ", 'sparse': {'count': 1, 'indices': {'bufferView': 0, 'componentType': 5121}, "
                 "'values': {'bufferView': 1}}");
    save_gltf(BUFFER PRIMITIVE("}") "}], " ONE_NODE);
    assert_corners("a.gltf", 1, (double[]){0, 0, 0, 0, 0, 10, 20, 0, 0});
    buffer[0] = 3;
    save_bytes("a.bin", buffer, buffer_bytes);
    ASSERT_CONTAINS(refusal("a.gltf"), "item 3 of 3");
}
END_TEST

START_TEST(a_node_s_morph_weights_overrule_its_mesh_s) {
    FLOATS(3, "VEC3", TRIANGLE);
    FLOATS(3, "VEC3", 0, 4, 0, 0, 4, 0, 0, 8, 0);
    save_gltf(BUFFER PRIMITIVE(
        "}, 'targets': [{}, {'POSITION': 1}]") ", 'weights': [1, 0.5]}], "
                                               "'nodes': [{'mesh': 0, 'children': [1]}, {'mesh': "
                                               "0, 'weights': [0, 2]}]");
    assert_corners("a.gltf", 2,
                   (double[]){0, 2, 0, 0, 2, 10, 10, 4, 0, 0, 8, 0, 0, 8, 10, 10, 16, 0});
}
END_TEST

START_TEST(a_skin_follows_its_joints_and_not_its_node) {
    FLOATS(3, "VEC3", TRIANGLE);
    VIEW(uint8_t, "", 0, 0, 0, 0, 1, 9, 0, 0, 0, 1, 0, 0);
    add_accessor(5121, 3, "VEC4", "");
    VIEW(uint8_t, "", 255, 0, 0, 0, 255, 0, 0, 0, 204, 51, 0, 0);
    add_accessor(5121, 3, "VEC4", ", 'normalized': true");
    FLOATS(2, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,
           1, 0, 0, -1, 0, 1);
    save_gltf(BUFFER PRIMITIVE(
        ", 'JOINTS_0': 1, 'WEIGHTS_0': 2}") "}], "
                                            "'skins': [{'joints': [1, 2], 'inverseBindMatrices': "
                                            "3}], "
                                            "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [100, "
                                            "0, 0]}, "
                                            "{'translation': [0, 1, 0], 'children': [2]}, "
                                            "{'translation': [0, 5, 0]}]");
    assert_corners("a.gltf", 1, (double[]){0, 0, 0, 0, 5, 10, 10, 1, 0});
    save_edited("a.gltf", ", \"inverseBindMatrices\": 3", "");
    assert_corners("a.gltf", 1, (double[]){0, 1, 0, 0, 6, 10, 10, 2, 0});
}
END_TEST

START_TEST(quantised_positions_are_placed_once_for_each_instance) {
    VIEW(int16_t, ", 'byteStride': 8", 0, 0, 0, 7, 0, 0, 32767, 7, -32768, 0, 0, 7);
    add_accessor(5122, 3, "VEC3", ", 'normalized': true");
    FLOATS(2, "VEC3", 0, 0, 0, 0, 3, 0);
    VIEW(int8_t, "", 0, 0, 0, 127, 0, 127, 0, 0);
    add_accessor(5120, 2, "VEC4", ", 'normalized': true");
    save_gltf(BUFFER PRIMITIVE(
        "}") "}], 'extensionsRequired': ['KHR_mesh_quantization'], "
             "'nodes': [{'mesh': 0, 'scale': [2, 2, 2], 'extensions': {'EXT_mesh_gpu_instancing':"
             "{'attributes': {'TRANSLATION': 1, 'ROTATION': 2}}}}]");
    assert_corners("a.gltf", 2, (double[]){0, 0, 0, 0, 0, 2, -2, 0, 0, 0, 6, 0, 0, 6, -2, 2, 6, 0});
}
END_TEST

START_TEST(strips_and_fans_keep_their_winding) {
    FLOATS(4, "VEC3", TRIANGLE, 10, 0, 10);
    save_gltf(BUFFER PRIMITIVE("}, 'mode': 5") "}], " ONE_NODE);
    assert_corners("a.gltf", 2, (double[]){TRIANGLE, 10, 0, 0, 0, 0, 10, 10, 0, 10});
    save_edited("a.gltf", "\"mode\": 5", "\"mode\": 6");
    assert_corners("a.gltf", 2, (double[]){TRIANGLE, 0, 0, 0, 10, 0, 0, 10, 0, 10});
}
END_TEST

static void add_packed_view(const uint8_t* bytes, size_t size, const char* how) {
    memcpy(buffer + buffer_bytes, bytes, size);
    APPEND(views,
           "%s{'buffer': 1, 'byteLength': 36, 'extensions': {'EXT_meshopt_compression': {'buffer': "
           "0, 'byteOffset': %zu, 'byteLength': %zu, 'count': 3, %s}}}",
           view_count++ ? "," : "", buffer_bytes, size, how);
    buffer_bytes += size;
}

START_TEST(meshopt_views_are_decoded) {
    uint8_t packed[1024];
    float filtered[9];
    meshopt_encodeFilterExp(filtered, 3, 12, 15, (float[]){TRIANGLE});
    add_packed_view(packed, meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 12),
                    "'byteStride': 12, 'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'");
    add_accessor(5126, 3, "VEC3", "");
    const uint32_t corners[] = {0, 1, 2};
    add_packed_view(packed,
                    (_i ? meshopt_encodeIndexSequence
                        : meshopt_encodeIndexBuffer)(packed, sizeof packed, corners, 3),
                    _i ? "'byteStride': 4, 'mode': 'INDICES'"
                       : "'byteStride': 2, 'mode': 'TRIANGLES'");
    add_accessor(_i ? 5125 : 5123, 3, "SCALAR", "");
    save_gltf(BUFFER PRIMITIVE("}, 'indices': 1") "}], " ONE_NODE);
    assert_corners("a.gltf", 1, (double[]){TRIANGLE});
    save_edited("a.gltf", "\"byteStride\": 12", "\"byteStride\": 13");
    ASSERT_CONTAINS(refusal("a.gltf"), "damaged");
}
END_TEST

// The data is what draco_encoder makes of the triangle, which it may begin at any corner.
START_TEST(a_draco_primitive_in_a_data_uri_is_decoded) {
    APPEND(views, "{'buffer': 0, 'byteLength': 75}");
    APPEND(accessors, "{'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
                      "{'componentType': 5123, 'count': 3, 'type': 'SCALAR'}");
    save_gltf("'buffers': [{'uri': 'data:application/gltf-buffer;base64,"
              "RFJBQ08CAgEBAAAAAwEAAQAAAQf/AREB/wAAAQAJAwAAAgEBAQADA1UVrSoDBHCBDAUAAA"
              "AA/wcAAAAAAAAAAAAAAAAAAAAAIEEL'}], " PRIMITIVE(
                  "}, 'indices': 1, 'extensions': {'KHR_draco_mesh_compression': "
                  "{'bufferView': 0, 'attributes': {'POSITION': 0}}}") "}], " ONE_NODE);
    ck_assert_uint_eq(read_triangles("a.gltf"), 1);
    const double expected[] = {TRIANGLE};
    size_t first = read_corners[2] > 5 ? 1 : 2 * (read_corners[0] > 5);
    for (size_t i = 0; i < 9; i++)
        ck_assert_double_eq_tol(read_corners[i], expected[(i + 3 * first) % 9], 1e-5);
    save_edited("a.gltf", "75}", "30}");
    ASSERT_CONTAINS(refusal("a.gltf"), "damaged");
}
END_TEST

// The data is two triangles, one 5 above the other, in Draco's sequential encoding.
START_TEST(draco_gives_triangles_in_any_mode_and_without_indices) {
    APPEND(views, "{'buffer': 0, 'byteLength': 100}");
    APPEND(accessors, "{'componentType': 5126, 'count': 6, 'type': 'VEC3'},"
                      "{'componentType': 5123, 'count': 6, 'type': 'SCALAR'}");
    save_gltf("'buffers': [{'uri': 'data:;base64,"
              "RFJBQ08CAgEAAAACBgEAAQIDBAUBAQAJAwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgQQAA"
              "IEEAAAAAAAAAAAAAAAAAAKBAAAAAAAAAAAAAAKBAAAAgQQAAIEEAAKBAAAAAAA=='}], " PRIMITIVE(
                  "}, 'indices': 1, 'mode': 5, 'extensions': {'KHR_draco_mesh_compression': "
                  "{'bufferView': 0, 'attributes': {'POSITION': 0}}}") "}], " ONE_NODE);
    const double expected[] = {TRIANGLE, 0, 5, 0, 0, 5, 10, 10, 5, 0};
    assert_corners("a.gltf", 2, expected);
    save_edited("a.gltf", "\"indices\": 1, \"mode\": 5,", "");
    assert_corners("a.gltf", 2, expected);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("glTF");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, sparse_values_replace_interleaved_ones);
    tcase_add_test(tests, a_node_s_morph_weights_overrule_its_mesh_s);
    tcase_add_test(tests, a_skin_follows_its_joints_and_not_its_node);
    tcase_add_test(tests, quantised_positions_are_placed_once_for_each_instance);
    tcase_add_test(tests, strips_and_fans_keep_their_winding);
    tcase_add_loop_test(tests, meshopt_views_are_decoded, 0, 2);
    tcase_add_test(tests, a_draco_primitive_in_a_data_uri_is_decoded);
    tcase_add_test(tests, draco_gives_triangles_in_any_mode_and_without_indices);
    return suite;
}
