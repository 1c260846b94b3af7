// Input past each limit of docs/guide/input-files.md is refused by name, within 1 GB.
#include "tests/support/tool.h"

#define BOX "{\"min\": [0, 0, 0], \"max\": [1, 1, 1]}"
#define PLY_VERTICES(count)                                                                        \
    "ply\nformat binary_little_endian 1.0\nelement vertex " count                                  \
    "\nproperty uchar x\nproperty uchar y\nproperty uchar z\n"
#define PLY_FACE                                                                                   \
    "element face 1\nproperty list uchar uchar vertex_indices\nend_header\nabcdefghi\3\1\1\2"
#define GLTF(count)                                                                                \
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"            \
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], \"accessors\": [{"     \
    "\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": " count "}],"      \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"                                      \
    "\"buffers\": [{\"byteLength\": 36, \"uri\": \"a.bin\"}], \"nodes\": ["

// Each node places the one after it twice.
#define DOUBLING_NODES                                                                             \
    "<COLLADA><library_visual_scenes><visual_scene><instance_node url='#0'/>"                      \
    "</visual_scene></library_visual_scenes><library_nodes><node id='0"
#define DOUBLING_NODE                                                                              \
    "'><instance_node url='#%1$d'/><instance_node url='#%1$d'/></node><node id='%1$d"

// A file is its head, then so many parts, then its tail. A part may print its number, from 1.
static const struct {
    const char *name, *flags, *cause;
    const char* head;
    int32_t part_count;
    const char *part, *tail;
} excesses[] = {
    {"a.3dmap", "", "from 1 to 8192", "voxel 9 100000 9\n", 0, "", ""},
    {"a.ply", "", "cut short", PLY_VERTICES("2000000000") PLY_FACE, 0, "", ""},
    {"a.ply", "", "element NAME COUNT", PLY_VERTICES("20000000000") PLY_FACE, 0, "", ""},
    {"a.ply", "", "cut short", PLY_VERTICES("0") "element edge 2000000000\n" PLY_FACE, 0, "", ""},
    {"a.stl", "", "of 4294967295 triangles", "", 134, "\xFF", ""},
    {"a.obj", "", "the limit is 8192", "v 0 0 0\nf", 8193, " 1", "\n"},
    {"a.gltf", "", "past its view", GLTF("60000000"), 0, "", "{\"mesh\": 0}]}"},
    {"a.gltf", "", "1024 deep", GLTF("3"), 1024, "{\"children\": [%d]},", "{}]}"},
    {"a.gltf", "", "a child twice", GLTF("3"), 40, "{\"children\": [%1$d, %1$d]},", "{}]}"},
    {"a.gltf", "", "2048 deep", "", 2049, "{\"a\":", ""},
    {"a.fbx", "", "more than 64 deep", "Connections: {}\n", 100000, "A:{", NULL},
    {"a.fbx", "", "not as many as it says", "Vertices: *2000000000 {a: 1}", 0, "", ""},
    {"a.dae", "", "cut short", "<COLLADA>", 100000, "<node>", ""},
    {"a.dae", "", "512 MiB", DOUBLING_NODES, 60, DOUBLING_NODE, "'/></library_nodes></COLLADA>"},
    {"a.json", "", "2048 deep", "", 2049, "[", ""},
    {"a.json", "", "100040000 triangles", "{\"meshes\": [", 2500, "\"many.obj\",",
     "\"many.obj\"]}"},
    {"a.json", "", "16384 different", "{\"prefabs\": [", 16384, "\"%d\",", "\"a\"]}"},
    {"a.json", "", "a prefab of itself", "{\"prefabs\": [\"./a.json\"]}", 0, "", ""},
    {"a.json", "--walk", "65536 regions", "{\"boxes\": [" BOX "], \"regions\": [", 65536,
     "{\"outline\": {\"width\": 1, \"height\": 1}, \"heights\": [0, 1]},",
     "{\"outline\": {\"width\": 1, \"height\": 1}, \"heights\": [0, 1]}]}"},
    {"a.json", "--voxel 2", "the prefabs fill more than 4194304 blocks",
     "{\"prefabs\": [{\"file\": \"cube.3dmap\", \"scale\": 3000}]}", 0, "", ""},
    {"a.json", "--fly --voxel 0.014", "the surfaces fill more than 4194304 blocks", "{\"boxes\": [",
     20, "{\"min\": [0, %1$d, 0], \"max\": [100, %1$d.5, 100]},", BOX "]}"},
    {"a.json", "--fly --voxel 0.0001", "the limit is 8192", "{\"boxes\": [" BOX "]}", 0, "", ""},
    {"a.json", "--fly --voxel 1e-30", "from 0.000001", "{\"boxes\": [" BOX "]}", 0, "", ""},
    {"a.json", "--fly --voxel 1 --radius 3000", "8192", "{\"boxes\": [" BOX "]}", 0, "", ""},
    {"a.json", "--scale 1e30", "within 100000000000000", "{\"boxes\": [" BOX "]}", 0, "", ""}};

// With no tail, each part is a brace to close.
static void save_repeats(const char* name, const char* head, int32_t count, const char* part,
                         const char* tail) {
    FILE* file = fopen(name, "w");
    ck_assert_ptr_nonnull(file);
    fputs(head, file);
    for (int32_t i = 1; i <= count; i++) fprintf(file, part, i);
    for (int32_t i = 0; !tail && i < count; i++) fputc('}', file);
    fputs(tail ? tail : "", file);
    fclose(file);
}

static void cap_memory(void) {
    tool_memory_limit = 1 << 30;
}

START_TEST(an_excess_is_refused_by_name) {
    save("cube.3dmap", "voxel 1 1 1\n0 0 0\n");
    save_bytes("a.bin", (char[36]){0}, 36);
    save_repeats("many.obj", "v 0 0 0\n", 40000, "f 1 1 1\n", "");
    save_repeats(excesses[_i].name, excesses[_i].head, excesses[_i].part_count, excesses[_i].part,
                 excesses[_i].tail);
    char line[128];
    snprintf(line, sizeof line, "bake %s -o a.wend --threads 2 %s", excesses[_i].name,
             excesses[_i].flags);
    run_tool(1, line);
    ASSERT_CONTAINS(tool_errors, excesses[_i].cause);
}
END_TEST

START_TEST(a_huge_or_endless_file_is_refused) {
    save("a.obj", "");
    ck_assert_int_eq(truncate("a.obj", (off_t)4 << 30), 0);
    run_tool(1, "bake a.obj -o a.wend");
    ASSERT_CONTAINS(tool_errors, "must be under 4 GiB");
    run_tool(1, "info /dev/zero");
    ASSERT_CONTAINS(tool_errors, "past 256 MiB");
}
END_TEST

// Every file of a step places all ten of the next, so there are 10^7 ways to the box.
START_TEST(nested_prefabs_share_their_files_down_to_a_depth_of_8) {
    for (int32_t i = 0; i < 80; i++) {
        char name[16], part[16];
        snprintf(name, sizeof name, "%d-%d.json", i / 10, i % 10 + 1);
        snprintf(part, sizeof part, "\"%d-%%d.json\",", i / 10 + 1);
        if (i >= 70) {
            save(name, "{\"boxes\": [" BOX "], \"settings\": {\"voxel\": 0.5}}");
        } else {
            save_repeats(name, "{\"prefabs\": [", 10, part, "\"./7-1.json\"]}");
        }
    }
    save("eight.json", "{\"prefabs\": [\"0-1.json\"]}");
    run_tool(0, "bake eight.json -o a.wend --threads 1");
    run_tool(0, "info a.wend --json");
    double blocked = result_number("blocked_voxels");
    run_tool(0, "bake 6-1.json -o a.wend --threads 1");
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(result_number("blocked_voxels"), blocked);
    // The deep way comes second, when its files have been read already.
    save("nine.json", "{\"prefabs\": [\"0-1.json\", \"eight.json\"]}");
    run_tool(1, "bake nine.json -o a.wend");
    ASSERT_CONTAINS(tool_errors, "more than 8 deep");
}
END_TEST

START_TEST(a_walker_has_fewer_nodes_than_a_flier) {
    save("a.json", "{\"footprint\": {\"outline\": {\"width\": 9, \"height\": 9}}}");
    run_tool(0, "bake a.json -o a.wend");
    run_tool(2, "run a.wend --random 1 --nodes 16777217");
    ASSERT_CONTAINS(tool_errors, "at most 16777216");
    run_tool(2, "simulate a.wend --crowd 1 --steps 1 --nodes 16777217");
    ASSERT_CONTAINS(tool_errors, "at most 16777216");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("limits");
    TCase* tests = scratch_case(suite);
    tcase_add_checked_fixture(tests, cap_memory, NULL);
    tcase_add_loop_test(tests, an_excess_is_refused_by_name, 0, COUNT_OF(excesses));
    tcase_add_test(tests, a_huge_or_endless_file_is_refused);
    tcase_add_test(tests, nested_prefabs_share_their_files_down_to_a_depth_of_8);
    tcase_add_test(tests, a_walker_has_fewer_nodes_than_a_flier);
    return suite;
}
