#include "tests/support/samples.h"

#include <math.h>
#include <sys/stat.h>

static void assert_sample(const char* path, const sample* kind) {
    ck_assert_uint_eq(read_triangles(path), kind->has_nodes ? 4 : 2);
    ck_assert_uint_eq(read_up_axis, kind->up_axis);
    for (size_t i = 0; i < 18; i++) ck_assert_double_eq(read_corners[i], sample_corners[i]);
    for (size_t i = 0; kind->has_nodes && i < 18; i += 3) {
        ck_assert_double_eq_tol(read_corners[18 + i], 10 - 2 * sample_corners[i + 1], 1e-5);
        ck_assert_double_eq_tol(read_corners[19 + i], 20 + 2 * sample_corners[i], 1e-5);
        ck_assert_double_eq_tol(read_corners[20 + i], 30 + 2 * sample_corners[i + 2], 1e-5);
    }
}

START_TEST(every_format_keeps_its_own_axes_units_and_order) {
    save_samples();
    assert_sample(samples[_i].name, &samples[_i]);
}
END_TEST

// With a byte-order mark and CRLF, and no last line end.
static void save_as_windows_does(const char* path, const char* text, size_t unit_bytes) {
    FILE* file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fputs(unit_bytes == 1 ? "\xEF\xBB\xBF" : "\xFF\xFE", file);
    for (; text[1]; text++) {
        if (*text == '\n') fwrite("\r", 1, unit_bytes, file);
        fwrite((char[]){*text, 0}, 1, unit_bytes, file);
    }
    fclose(file);
}

START_TEST(text_reads_the_same_however_it_was_saved) {
    save_samples();
    char path[32];
    snprintf(path, sizeof path, "höhle %s", samples[_i].name);
    path[strlen(path) - 1] += 'A' - 'a';
    for (size_t unit_bytes = 1; unit_bytes <= 2; unit_bytes++) {
        save_as_windows_does(path, contents(samples[_i].name), unit_bytes);
        assert_sample(path, &samples[_i]);
    }
}
END_TEST

// A cut that takes only padding leaves the triangles, as does one between an OBJ's lines, which
// nothing can tell from a whole file.
START_TEST(a_cut_file_is_refused_or_has_lost_nothing) {
    save_samples();
    const char* path = samples[_i].name;
    struct stat facts;
    ck_assert_int_eq(stat(path, &facts), 0);
    for (off_t size = facts.st_size - 1; size >= 0; size--) {
        ck_assert_int_eq(truncate(path, size), 0);
        wendi_mesh_file file;
        wend_error error;
        if (wendi_mesh_file_read(path, &file, &error) == WEND_OK) {
            wendi_mesh_file_free(&file);
            if (_i != 0 || size != 42) assert_sample(path, &samples[_i]);
        } else if (size > 4) {
            ck_assert_msg(strstr(error.message, "cut short"), "at %d: %s", (int)size,
                          error.message);
        }
    }
    ASSERT_CONTAINS(refusal(path), "is empty");
}
END_TEST

static const struct {
    const char *path, *old, *replacement, *message;
} faults[] = {
    {"a.obj", "0.5", "nan", "a.obj:3: the vertex's z is \"nan\""},
    {"a.obj", "0.5", "-1.#IND", "not a number"},
    {"a.obj", "0.5", "1e999", "not a number"},
    {"a.obj", "0.5", "0,5", "without commas"},
    {"a.obj", "f 1 2 3", "f 1 \\\n2 3\nf 1 2 5", "a.obj:7: the face uses vertex 5"},
    {"a.obj", "f 1 2 3", "f 0 1 2", "counted from 1"},
    {"a.obj", "f 1 2 3", "f -5 -1 -2", "only 4 come before"},
    {"a.obj", "f 1 2 3\nf 1 3 4", "l 1 2", "no triangles"},
    {"a.obj", "\nf 1 3 4\n", "", "no face uses the last vertices"},
    {"a.obj", "v 1", "version https://git-lfs.github.com/spec/v1", "git lfs pull"},
    {"a.stl", "0.5", "NaN", "a.stl:6: the vertex's z"},
    {"a.stl", "vertex 4 0 0\n", "", "three vertices"},
    {"a.ply", "0.5", "nan", "a.ply:13: expected finite numbers"},
    {"a.ply", "0.5", "0,5", "commas"},
    {"a.ply", "4 0 0", "4 0", "a.ply:12: expected a value for each property"},
    {"a.ply", "3 0 2 3", "3 0 2 4", "vertex 4"},
    {"a.ply", "vertex_indices", "others", "no triangles"},
    {"a.ply", "face 2", "face 0", "no more rows"},
    {"a.ply", "3 0 2 3", "3 0 2 -3", "vertex -3"},
    {"a.ply", "element face", "element vertex 9\nelement face", "only one element"},
    {"a.ply", " x\n", " u\n", "x, y or z"},
    {"a.dae", "0.5", "NaN", "NaN"},
    {"a.dae", "10 20", "inf 20", "transform"},
    {"a.fbx", "0.5", "nan", "NaN"},
    {"a.fbx", "C: \"OO\",1,2\nC: \"OO\",1,4", "", "no triangles"},
    {"a.gltf", "\"count\": 4", "\"count\": 3", "missing"},
    {"a.gltf", "\"indices\": 1", "\"mode\": 0", "no triangles"},
    {"a.gltf", "a%20b", "gone", "a.gltf: cannot read gone.bin"},
    {"a.gltf", "72", "76", "buffers[0]: the file is cut short"},
    {"a.gltf", "\"2.0\"", "\"1.0\"", "not glTF 2"},
    {"a.gltf", "\"byteOffset\": 48", "\"byteOffset\": 52", "past its buffer"},
    {"a.gltf", "\"count\": 6", "\"count\": 7", "accessors[1]: it reaches past its view"},
    {"a.gltf", "{\"mesh\": 0}", "{\"mesh\": 1}", "meshes[1] is missing"},
    {"a.gltf", "{", "{\"extensionsRequired\": [\"EXT_new_geometry\"],", "EXT_new_geometry"},
    {"a.dae", "url='#g'", "url='other.dae#g'", "line 12: <instance_geometry> needs"},
    {"a.dae", "0 2 3</p>", "0 2</p>", "left over"},
    {"a.dae", " 0 2 3</p>", "</p>", "fewer than it says"},
    {"a.dae", " 2 3</float", "</float", "more than the 10 numbers"},
    {"a.dae", "</source>", "</sauce>", "line 8 is not XML"},
    {"a.dae", "<instance_geometry url='#g'/>", "<instance_node url='#a'/>", "within itself"},
    {"a.dae", "<COLLADA", "<!DOCTYPE a [<!ENTITY e 'x'>]><COLLADA id='&e;'", "not XML"},
    {"a.obj", "f 1 3 4", "surf 0 1 0 1 1 2 3 4", "line 6 is not made of polygons"},
    {"a.fbx", "g\", \"Mesh", "g\", \"NurbsSurface", "\"a\" is not made of polygons"},
    {"a.dae", "<mesh>", "<brep/><mesh>", "<geometry> is not made of polygons"},
    {"a.dae", "<triangles", "<polylist><p>0 1 2 0 2 3</p></polylist><triangles", "no <vcount>"},
    {"a.dae", "<mesh>", "<asset><unit meter='1'/></asset><mesh>", "<geometry> has a unit"},
    {"a.dae", "<translate>", "<asset><up_axis>Y_UP</up_axis></asset><translate>", "<node> has a"},
    {"a.dae", "<geometry ", "<asset><unit/></asset><geometry ", "<library_geometries> has a unit"},
    {"a.ply", "face 2", "face 1", "a.ply:16: expected no more rows"},
    {"a.fbx", "0.5", "0,5", "decimal point"},
    {"a.fbx", "10,20,30", "10,5,20,5,30,5", "decimal point"},
    {"a.fbx", "0,2,-4", "0,2,-5", "vertex 4"},
    {"a.fbx", "7400", "6100", "older than 2011"},
    {"a.fbx", "C: \"OO\",1,2", "C: \"OO\",3,4", "within itself"}};

START_TEST(a_fault_is_named) {
    save_samples();
    save_edited(faults[_i].path, faults[_i].old, faults[_i].replacement);
    const char* message = refusal(faults[_i].path);
    ASSERT_CONTAINS(message, faults[_i].message);
}
END_TEST

START_TEST(a_binary_stl_that_counts_too_few_is_refused) {
    char bytes[84 + 2 * 50] = {[80] = 1};
    save_bytes("b.stl", bytes, sizeof bytes);
    ASSERT_CONTAINS(refusal("b.stl"), "has 2 triangles and counts 1");
    save_bytes("b.stl", bytes, sizeof bytes - 1); // Padding.
    ck_assert_uint_eq(read_triangles("b.stl"), 1);
}
END_TEST

START_TEST(an_obj_keeps_slivers_repeats_and_order_across_groups) {
    save("a.obj", "v 1 0 0\nv 2 0 0\nv 3 0 0\no a\nf 1 1 1\no b\nusemtl m\nf 2 3 1\n"
                  "o a\nf 3 2 1\nf 3 2 1\n");
    ck_assert_uint_eq(read_triangles("a.obj"), 4);
    const double firsts[] = {1, 2, 3, 3};
    for (size_t i = 0; i < 4; i++) ck_assert_double_eq(read_corners[9 * i], firsts[i]);
}
END_TEST

// Data must not be taken for the end of the header's last line.
START_TEST(binary_ply_data_may_begin_with_any_byte) {
    save_samples();
    long body = strstr(contents("le.ply"), "end_header\n") + 11 - contents("le.ply");
    for (uint32_t byte = 0; byte < 256; byte++) {
        FILE* file = fopen("le.ply", "r+b");
        ck_assert(file && fseek(file, body, SEEK_SET) == 0);
        fputc((int)byte, file);
        fclose(file);
        ck_assert_uint_eq(read_triangles("le.ply"), 2);
        ck_assert_double_eq(read_corners[0], 1 + ldexp(byte, -23));
    }
}
END_TEST

START_TEST(other_ply_elements_are_skipped) {
    save_samples();
    save_edited("a.ply", "element face", "element camera 2\nproperty float zoom\nelement face");
    save_edited("a.ply", "3 0 1 2", "7\n8\n3 0 1 2");
    assert_sample("a.ply", &(sample){0});
}
END_TEST

START_TEST(a_ply_strip_turns_every_other_triangle_and_restarts) {
    save("a.ply",
         "ply\nformat ascii 1.0\nelement tristrips 1\nproperty list int int vertex_indices\n"
         "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
         "end_header\n9 0 1 2 3 -1 3 3 1 0\n0 0 0\n0 0 1\n1 0 0\n1 0 1\n");
    assert_corners("a.ply", 3, (double[]){0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0,
                                          1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 0, 0, 0});
}
END_TEST

START_TEST(zero_bytes_may_end_a_file_but_not_stand_for_its_end) {
    save_samples();
    char text[2048] = {0};
    size_t length = (size_t)snprintf(text, sizeof text, "%s", contents(samples[_i].name));
    for (size_t zeros = 1; zeros < 100; zeros += 50) {
        save_bytes(samples[_i].name, text, length + zeros);
        assert_sample(samples[_i].name, &samples[_i]);
    }
    memset(text + length - 5, 0, 5);
    save_bytes(samples[_i].name, text, length);
    refusal(samples[_i].name);
}
END_TEST

// A float there is good to half a unit.
START_TEST(far_coordinates_keep_their_digits) {
    save_samples();
    const char* path = samples[_i].name;
    bool is_gltf = strstr(path, "gltf");
    if (!is_gltf) save_edited(path, "0.5", "5000000.123");
    if (samples[_i].has_nodes) save_edited(path, "30", "5000000.456");
    read_triangles(path);
    if (!is_gltf) ck_assert_double_eq(read_corners[8], 5000000.123);
    if (samples[_i].has_nodes) ck_assert_double_eq(read_corners[20], 5000000.456);
}
END_TEST

static double area_read(size_t triangles) {
    double area = 0;
    for (const double* t = read_corners; t < read_corners + 9 * triangles; t += 9)
        area += fabs((t[3] - t[0]) * (t[7] - t[1]) - (t[6] - t[0]) * (t[4] - t[1])) / 2;
    return area;
}

static const struct {
    int32_t count, corners[12][2];
    double area;
} polygons[] = {
    {4, {{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4},
    {8, {{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {3, 0}, {3, 3}, {0, 3}}, 7},
    {6, {{0, 0}, {1, 0}, {2, 0}, {2, 2}, {2, 2}, {0, 2}}, 4},
    {10, {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8},
    {5, {{0, 3}, {2, -3}, {-3, 1}, {3, 1}, {-2, -3}}, NAN}};

START_TEST(a_polygon_is_covered_exactly_from_any_corner_in_either_winding) {
    int32_t count = polygons[_i].count;
    for (int32_t start = 0; start < 2 * count; start++) {
        FILE* file = fopen("a.obj", "w");
        ck_assert_ptr_nonnull(file);
        for (int32_t i = 0; i < count; i++)
            fprintf(file, "v %d %d 0\n", polygons[_i].corners[i][0], polygons[_i].corners[i][1]);
        fputs("f", file);
        for (int32_t i = 0; i < count; i++)
            fprintf(file, " %d", (start < count ? start + i : start - i) % count + 1);
        fclose(file);
        ck_assert_uint_eq(read_triangles("a.obj"), count - 2);
        if (!isnan(polygons[_i].area)) ck_assert_double_eq(area_read(count - 2), polygons[_i].area);
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("mesh file");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, every_format_keeps_its_own_axes_units_and_order, 0, SAMPLE_COUNT);
    tcase_add_loop_test(tests, text_reads_the_same_however_it_was_saved, 0, TEXT_SAMPLE_COUNT);
    tcase_add_loop_test(tests, a_cut_file_is_refused_or_has_lost_nothing, 0, SAMPLE_COUNT);
    tcase_add_loop_test(tests, a_fault_is_named, 0, COUNT_OF(faults));
    tcase_add_test(tests, a_binary_stl_that_counts_too_few_is_refused);
    tcase_add_test(tests, an_obj_keeps_slivers_repeats_and_order_across_groups);
    tcase_add_loop_test(tests, zero_bytes_may_end_a_file_but_not_stand_for_its_end, 0,
                        TEXT_SAMPLE_COUNT);
    tcase_add_loop_test(tests, far_coordinates_keep_their_digits, 0, TEXT_SAMPLE_COUNT);
    tcase_add_test(tests, a_ply_strip_turns_every_other_triangle_and_restarts);
    tcase_add_test(tests, other_ply_elements_are_skipped);
    tcase_add_test(tests, binary_ply_data_may_begin_with_any_byte);
    tcase_add_loop_test(tests, a_polygon_is_covered_exactly_from_any_corner_in_either_winding, 0,
                        COUNT_OF(polygons));
    return suite;
}
