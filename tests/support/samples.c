#include "tests/support/samples.h"

#include <math.h>

const double sample_corners[18] = {1, 0, 0, 4, 0, 0, 4, 2, 0.5, 1, 0, 0, 4, 2, 0.5, 1, 2, 3};

const sample samples[SAMPLE_COUNT] = {
    {"a.obj", 0, false},  {"a.stl", 0, false}, {"a.ply", 0, false}, {"a.gltf", 1, true},
    {"a.dae", 2, true},   {"a.fbx", 2, true},  {"b.stl", 0, false}, {"le.ply", 0, false},
    {"be.ply", 0, false}, {"a.glb", 1, true},  {"b.fbx", 1, false}};

static const float vertices[12] = {1, 0, 0, 4, 0, 0, 4, 2, 0.5F, 1, 2, 3};
static const uint32_t indices[6] = {0, 1, 2, 0, 2, 3};

static const char obj[] = "v 1 0 0\nv 4 0 0\nv 4 2 0.5\nv 1 2 3\nf 1 2 3\nf 1 3 4\n";

static const char stl[] =
    "solid a vertex\nfacet normal 0 0 1\nouter loop\nvertex 1 0 0\nvertex 4 0 0\nvertex 4 2 0.5\n"
    "endloop\nendfacet\nfacet normal -1.#IND 0 0\nouter loop\nvertex 1 0 0\nvertex 4 2 0.5\n"
    "vertex 1 2 3\nendloop\nendfacet\nendsolid\n";

#define PLY_HEADER(format)                                                                         \
    "ply\nformat " format " 1.0\ncomment a\nelement vertex 4\nproperty float x\n"                  \
    "property float y\nproperty float z\nelement face 2\n"                                         \
    "property list uchar int vertex_indices\nend_header\n"

#define GLTF(uri)                                                                                  \
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0, 1]}],\n"       \
    "\"nodes\": [{\"mesh\": 0},\n"                                                                 \
    "{\"translation\": [10, 20, 30], \"scale\": [2, 2, 2], \"children\": [2]},\n"                  \
    "{\"mesh\": 0, \"rotation\": [0, 0, 0.70710678, 0.70710678]}],\n"                              \
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1}]}],\n"     \
    "\"accessors\": [\n"                                                                           \
    "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 4, \"type\": \"VEC3\"},\n"            \
    "{\"bufferView\": 1, \"componentType\": 5125, \"count\": 6, \"type\": \"SCALAR\"}],\n"         \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 48},\n"                                     \
    "{\"buffer\": 0, \"byteOffset\": 48, \"byteLength\": 24}],\n"                                  \
    "\"buffers\": [{" uri "\"byteLength\": 72}]}\n"

static const char collada[] =
    "<?xml version='1.0' encoding='utf-8'?>\n"
    "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>\n"
    "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>\n"
    "<library_geometries><geometry id='g'><mesh><source id='p'>\n"
    "<float_array id='f' count='12'>1 0 0 4 0 0 4 2 0.5 1 2 3</float_array>\n"
    "<technique_common><accessor source='#f' count='4' stride='3'><param name='X' type='float'/>\n"
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>\n"
    "</source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>\n"
    "<triangles count='2'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2 0 2 3</p>\n"
    "</triangles></mesh></geometry></library_geometries>\n"
    "<library_visual_scenes><visual_scene id='s'>\n"
    "<node id='a'><instance_geometry url='#g'/></node>\n"
    "<node id='b'><translate>10 20 30</translate><scale>2 2 2</scale>\n"
    "<node id='c'><rotate>0 0 1 90</rotate><instance_geometry url='#g'/></node></node>\n"
    "</visual_scene></library_visual_scenes>\n"
    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>\n";

static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\nP: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
    "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n}\n}\n"
    "Objects: {\nGeometry: 1, \"Geometry::g\", \"Mesh\" {\n"
    "Vertices: *12 {\na: 1,0,0,4,0,0,4,2,0.5,1,2,3\n}\n"
    "PolygonVertexIndex: *6 {\na: 0,1,-3,0,2,-4\n}\n}\n"
    "Model: 2, \"Model::a\", \"Mesh\" {\nVersion: 232\n}\n"
    "Model: 3, \"Model::b\", \"Null\" {\nProperties70: {\n"
    "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",10,20,30\n"
    "P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",2,2,2\n}\n}\n"
    "Model: 4, \"Model::c\", \"Mesh\" {\nProperties70: {\n"
    "P: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\",0,0,90\n}\n}\n}\n"
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",3,0\nC: \"OO\",4,3\nC: \"OO\",1,2\nC: "
    "\"OO\",1,4\n}\n";

static FILE* begin_file(const char* path, const char* text) {
    FILE* file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    return file;
}

static void put_words(FILE* file, const void* words, size_t count, bool is_big_endian) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const char*)words + 4 * i, 4);
        for (size_t byte = 0; byte < 4; byte++)
            fputc((uint8_t)(word >> 8 * (is_big_endian ? 3 - byte : byte)), file);
    }
}

static void save_binary_ply(const char* path, const char* header, bool is_big_endian) {
    FILE* file = begin_file(path, header);
    put_words(file, vertices, 12, is_big_endian);
    for (size_t face = 0; face < 2; face++) {
        fputc(3, file);
        put_words(file, indices + 3 * face, 3, is_big_endian);
    }
    fclose(file);
}

static void save_binary_stl(void) {
    FILE* file = begin_file("b.stl", "");
    fprintf(file, "%-80s", "solid is how some binary files begin");
    put_words(file, (uint32_t[]){2}, 1, false);
    for (size_t i = 0; i < 6; i++) {
        if (i % 3 == 0) put_words(file, (float[3]){0}, 3, false);
        put_words(file, vertices + 3 * indices[i], 3, false);
        if (i % 3 == 2) fwrite("\0", 1, 2, file);
    }
    fclose(file);
}

static void end_with_buffer(FILE* file) {
    put_words(file, vertices, 12, false);
    put_words(file, indices, 6, false);
    fclose(file);
}

static void save_glb(void) {
    uint32_t json_bytes = (sizeof GLTF("") + 3) / 4 * 4;
    FILE* file = begin_file("a.glb", "glTF");
    put_words(file, (uint32_t[]){2, 28 + json_bytes + 72, json_bytes}, 3, false);
    fprintf(file, "JSON%-*s", (int)json_bytes, GLTF(""));
    put_words(file, (uint32_t[]){72, 0x4E4942}, 2, false);
    end_with_buffer(file);
}

// Returns where the record begins, for `end_record`.
static long begin_record(FILE* file, const char* name, uint32_t count, const void* properties,
                         size_t bytes) {
    long start = ftell(file);
    put_words(file, (uint32_t[]){0, count, (uint32_t)bytes}, 3, false);
    fprintf(file, "%c%s", (int)strlen(name), name);
    fwrite(properties, 1, bytes, file);
    return start;
}

#define BEGIN_RECORD(file, name, count, text)                                                      \
    begin_record(file, name, count, text, sizeof(text) - 1)

static void end_record(FILE* file, long start) {
    fwrite((char[13]){0}, 1, 13, file);
    uint32_t end = (uint32_t)ftell(file);
    fseek(file, start, SEEK_SET);
    put_words(file, &end, 1, false);
    fseek(file, 0, SEEK_END);
}

static void put_array(FILE* file, const char* name, char type, const void* words, uint32_t count) {
    char property[64] = {type};
    memcpy(property + 1, (uint32_t[]){count, 0, 4 * count}, 12);
    memcpy(property + 13, words, 4 * count);
    end_record(file, begin_record(file, name, 1, property, 13 + 4 * count));
}

#define FBX_ID(byte) "L" byte "\0\0\0\0\0\0\0"
#define FBX_OBJECT(byte) FBX_ID(byte) "S\1\0\0\0aS\4\0\0\0Mesh"
#define FBX_LINK(from, to) "S\2\0\0\0OO" FBX_ID(from) FBX_ID(to)

static void save_binary_fbx(void) {
    FILE* file = begin_file("b.fbx", "Kaydara FBX Binary  ");
    fwrite("\0\x1A\0\xE8\x1C\0", 1, 7, file);
    long outer = BEGIN_RECORD(file, "FBXHeaderExtension", 0, "");
    end_record(file, BEGIN_RECORD(file, "FBXVersion", 1, "I\xE8\x1C\0\0"));
    end_record(file, outer);
    outer = BEGIN_RECORD(file, "Objects", 0, "");
    long inner = BEGIN_RECORD(file, "Geometry", 3, FBX_OBJECT("\1"));
    put_array(file, "Vertices", 'f', vertices, 12);
    put_array(file, "PolygonVertexIndex", 'i', (int32_t[]){0, 1, -3, 0, 2, -4}, 6);
    end_record(file, inner);
    inner = BEGIN_RECORD(file, "Model", 3, FBX_OBJECT("\2"));
    end_record(file, BEGIN_RECORD(file, "Version", 1, "I\xE8\0\0\0"));
    end_record(file, inner);
    end_record(file, outer);
    outer = BEGIN_RECORD(file, "Connections", 0, "");
    end_record(file, BEGIN_RECORD(file, "C", 3, FBX_LINK("\2", "\0")));
    end_record(file, BEGIN_RECORD(file, "C", 3, FBX_LINK("\1", "\2")));
    end_record(file, outer);
    fwrite((char[32]){0}, 1, 32, file);
    fclose(file);
}

void save_samples(void) {
    save("a.obj", obj);
    save("a.stl", stl);
    save_binary_stl();
    save("a.ply", PLY_HEADER("ascii") "1 0 0\n4 0 0\n4 2 0.5\n1 2 3\n3 0 1 2\n3 0 2 3\n");
    save_binary_ply("le.ply", PLY_HEADER("binary_little_endian"), false);
    save_binary_ply("be.ply", PLY_HEADER("binary_big_endian"), true);
    save("a.gltf", GLTF("\"uri\": \"a%20b.bin\", "));
    end_with_buffer(begin_file("a b.bin", ""));
    save_glb();
    save("a.dae", collada);
    save("a.fbx", fbx);
    save_binary_fbx();
}

void save_edited(const char* path, const char* old, const char* replacement) {
    const char* text = contents(path);
    const char* at = strstr(text, old);
    ck_assert_msg(at, "%s lacks %s", path, old);
    FILE* file = begin_file(path, "");
    fprintf(file, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    fclose(file);
}

double read_corners[9 * 64];
uint32_t read_up_axis;

size_t read_triangles(const char* path) {
    wendi_mesh_file file;
    wend_error error = {0};
    ck_assert_msg(wendi_mesh_file_read(path, &file, &error) == WEND_OK, "%s", error.message);
    size_t count = 0;
    ck_assert_uint_le(9 * file.triangle_count, COUNT_OF(read_corners));
    for (uint32_t i = 0; i < file.instances.count; i++)
        for (size_t k = 0; k < file.instances.items[i].part->indices.count; k++, count += 3)
            memcpy(read_corners + count, wendi_mesh_corner(&file.instances.items[i], k).at,
                   sizeof(wendi_exact));
    ck_assert_uint_eq(file.triangle_count, count / 9);
    read_up_axis = file.up_axis;
    wendi_mesh_file_free(&file);
    return count / 9;
}

void assert_corners(const char* path, size_t triangles, const double* corners) {
    ck_assert_uint_eq(read_triangles(path), triangles);
    for (size_t i = 0; i < 9 * triangles; i++)
        ck_assert_msg(fabs(read_corners[i] - corners[i]) < 1e-6, "corner %zu has %.9g for %.9g",
                      i / 3, read_corners[i], corners[i]);
}

const char* refusal(const char* path) {
    static wend_error error;
    wendi_mesh_file file;
    ck_assert_msg(wendi_mesh_file_read(path, &file, &error) != WEND_OK, "%s was read", path);
    ck_assert_uint_eq(file.instances.count, 0);
    ASSERT_CONTAINS(error.message, path);
    return error.message;
}
