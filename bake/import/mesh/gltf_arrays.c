// Buffers, their views and accessors, and the two kinds of compression.
#include "bake/import/common/path.h"
#include "bake/import/mesh/draco.h"
#include "bake/import/mesh/gltf.h"

#include <libxml/uri.h>
#include <meshoptimizer.h>
#include <resolv.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH_AT = 8, CHUNKS_AT = 12, CHUNK_HEADER_BYTES = 8, FIRST_COMPONENT_TYPE = 5120 };

#define REFUSE(gltf, node, ...)                                                                    \
    wendi_require((gltf)->reader, WENDI_JSON_FAIL(node, &(gltf)->reader->error, __VA_ARGS__))

static wendi_file take_chunk(wendi_mesh_reader* reader, size_t* at) {
    const wendi_file* file = reader->file;
    if (file->size - *at < CHUNK_HEADER_BYTES) return (wendi_file){0};
    wendi_file chunk = {file->bytes + *at + CHUNK_HEADER_BYTES,
                        wendi_bits_at(file->bytes + *at, WENDI_UINT32)};
    *at += CHUNK_HEADER_BYTES + chunk.size;
    if (*at > file->size) wendi_refuse_mesh(reader, WENDI_CUT_SHORT);
    return chunk;
}

static void release_json(void* value) {
    json_decref(value);
}

void wendi_gltf_open(wendi_gltf* gltf, wendi_mesh_reader* reader) {
    *gltf = (wendi_gltf){.reader = reader};
    const wendi_file* file = reader->file;
    wendi_file json;
    if (wendi_begins_with(file, "glTF")) {
        size_t at = CHUNKS_AT;
        if (file->size < at || wendi_bits_at(file->bytes + LENGTH_AT, WENDI_UINT32) > file->size)
            wendi_refuse_mesh(reader, WENDI_CUT_SHORT);
        if (wendi_bits_at(file->bytes + strlen("glTF"), WENDI_UINT32) != 2)
            wendi_refuse_mesh(reader, "this is not glTF 2; export it again as that");
        json = take_chunk(reader, &at);
        gltf->chunk = take_chunk(reader, &at);
    } else {
        json = wendi_mesh_text(reader).file;
    }
    size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    wendi_require(reader, wendi_json_parse(reader->path, json, flags, &gltf->root, &reader->error));
    wendi_hold(reader, gltf->root.value, release_json);
    gltf->buffers = wendi_json_member(&gltf->root, "buffers");
    gltf->views = wendi_json_member(&gltf->root, "bufferViews");
    gltf->accessors = wendi_json_member(&gltf->root, "accessors");
    gltf->loaded = wendi_scratch(reader, json_array_size(gltf->buffers.value), sizeof(wendi_file));
    gltf->viewed = wendi_scratch(reader, json_array_size(gltf->views.value), sizeof(wendi_file));
    gltf->arrays =
        wendi_scratch(reader, json_array_size(gltf->accessors.value), sizeof *gltf->arrays);
}

static uint32_t whole_of(wendi_gltf* gltf, wendi_json node) {
    uint32_t whole = 0;
    wendi_require(gltf->reader,
                  wendi_json_whole(&node, 0, UINT32_MAX, &whole, &gltf->reader->error));
    return whole;
}

uint32_t wendi_gltf_whole(wendi_gltf* gltf, const wendi_json* object, const char* key,
                          uint32_t fallback) {
    wendi_require(gltf->reader, wendi_json_whole_key(object, key, 0, UINT32_MAX, &fallback,
                                                     &gltf->reader->error));
    return fallback;
}

wendi_json wendi_gltf_follow(wendi_gltf* gltf, const wendi_json* list, wendi_json reference) {
    wendi_json item = wendi_json_item(list, whole_of(gltf, reference));
    if (!json_is_object(item.value))
        REFUSE(gltf, &reference, "%s[%zu] is missing; export it again", list->key, item.index);
    return item;
}

static wendi_file fetch(wendi_gltf* gltf, const wendi_json* buffer) {
    wendi_mesh_reader* reader = gltf->reader;
    const char* uri = wendi_json_text(buffer, "uri");
    if (!*uri) return buffer->index == 0 ? gltf->chunk : (wendi_file){0};
    char* room = wendi_scratch(reader, strlen(uri) + 1, 1);
    if (strncmp(uri, "data:", strlen("data:")) == 0) {
        const char* digits = strstr(uri, ";base64,");
        int size = digits ? b64_pton(digits + strlen(";base64,"), (uint8_t*)room, strlen(uri)) : -1;
        if (size < 0) REFUSE(gltf, buffer, "%s", "its data is not Base64; export it again");
        return (wendi_file){room, (size_t)size};
    }
    char* path = wendi_path_beside(reader->path, xmlURIUnescapeString(uri, 0, room));
    wendi_hold(reader, path, free);
    const char* kept = wendi_keep_text(reader, path, strlen(path));
    WENDI_KEEP(reader, reader->result->side_paths, kept);
    return *wendi_load_mesh_bytes(reader, path);
}

// The bytes that a view, or its extension for compression, names.
static wendi_file range_of(wendi_gltf* gltf, const wendi_json* view) {
    wendi_json buffer = wendi_gltf_follow(gltf, &gltf->buffers, wendi_json_member(view, "buffer"));
    wendi_file* whole = &gltf->loaded[buffer.index];
    if (!whole->bytes) *whole = fetch(gltf, &buffer);
    if (whole->size < wendi_gltf_whole(gltf, &buffer, "byteLength", 0))
        REFUSE(gltf, &buffer, "%s", WENDI_CUT_SHORT);
    size_t offset = wendi_gltf_whole(gltf, view, "byteOffset", 0);
    size_t size = whole_of(gltf, wendi_json_member(view, "byteLength"));
    if (!whole->bytes || offset + size > whole->size)
        REFUSE(gltf, view, "%s", "it reaches past its buffer; export it again");
    return (wendi_file){whole->bytes + offset, size};
}

// The decoders assert what is checked before each here.
static bool unpack(const wendi_json* how, wendi_file packed, size_t count, size_t stride,
                   char* out) {
    const char *mode = wendi_json_text(how, "mode"), *filter = wendi_json_text(how, "filter");
    const uint8_t* in = (const uint8_t*)packed.bytes;
    bool holds_indices = stride == 2 || stride == 4;
    if (strcmp(mode, "TRIANGLES") == 0)
        return holds_indices && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(out, count, stride, in, packed.size) == 0;
    if (strcmp(mode, "INDICES") == 0)
        return holds_indices &&
               meshopt_decodeIndexSequence(out, count, stride, in, packed.size) == 0;
    if (strcmp(mode, "ATTRIBUTES") != 0 || stride % 4 != 0 || stride > 256 ||
        meshopt_decodeVertexBuffer(out, count, stride, in, packed.size) != 0)
        return false;
    if (strcmp(filter, "OCTAHEDRAL") == 0 && stride <= 8)
        meshopt_decodeFilterOct(out, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0)
        meshopt_decodeFilterExp(out, count, stride);
    else
        return !*filter || strcmp(filter, "NONE") == 0;
    return true;
}

static wendi_file bytes_of(wendi_gltf* gltf, const wendi_json* view) {
    wendi_file* bytes = &gltf->viewed[view->index];
    if (bytes->bytes) return *bytes;
    wendi_json extensions = wendi_json_member(view, "extensions");
    wendi_json how = wendi_json_member(&extensions, "EXT_meshopt_compression");
    if (!how.value) return *bytes = range_of(gltf, view);
    wendi_file packed = range_of(gltf, &how);
    size_t count = wendi_gltf_whole(gltf, &how, "count", 0);
    size_t stride = wendi_gltf_whole(gltf, &how, "byteStride", 0);
    if (stride > 0)
        *bytes = (wendi_file){wendi_scratch(gltf->reader, count, stride), count * stride};
    if (stride == 0 || !unpack(&how, packed, count, stride, bytes->bytes))
        REFUSE(gltf, &how, "%s", "the compressed data is damaged; export it again");
    return *bytes;
}

// `place` gives the view and an offset, and `format` the type of the numbers.
static double* read_numbers(wendi_gltf* gltf, const wendi_json* place, const wendi_json* format,
                            uint32_t count, uint32_t width) {
    static const wendi_scalar types[] = {{'i', 1, false}, {'u', 1, false}, {'i', 2, false},
                                         {'u', 2, false}, {'i', 4, false}, {'u', 4, false},
                                         {'f', 4, false}};
    uint32_t code = wendi_gltf_whole(gltf, format, "componentType", 0) - FIRST_COMPONENT_TYPE;
    if (code >= sizeof types / sizeof *types)
        REFUSE(gltf, format, "%s", "its componentType is none of glTF's");
    wendi_scalar type = types[code];
    wendi_json view = wendi_gltf_follow(gltf, &gltf->views, wendi_json_member(place, "bufferView"));
    wendi_file bytes = bytes_of(gltf, &view);
    uint64_t item_bytes = width * type.bytes;
    uint64_t offset = wendi_gltf_whole(gltf, place, "byteOffset", 0);
    uint64_t stride = wendi_gltf_whole(gltf, &view, "byteStride", 0);
    if (stride == 0) stride = item_bytes;
    if (count > 0 && offset + (count - 1) * stride + item_bytes > bytes.size)
        REFUSE(gltf, place, "%s", "it reaches past its view; export it again");
    bool is_normalised = json_is_true(json_object_get(format->value, "normalized"));
    double one = ldexp(1, 8 * type.bytes - (type.kind == 'i')) - 1;
    double* values = wendi_scratch(gltf->reader, count, width * sizeof *values);
    for (size_t i = 0; i < (size_t)count * width; i++) {
        values[i] = wendi_scalar_at(
            bytes.bytes + offset + i / width * stride + i % width * type.bytes, type);
        if (is_normalised && type.kind != 'f') values[i] = fmax(values[i] / one, -1);
    }
    return values;
}

static void apply_sparse(wendi_gltf* gltf, const wendi_json* accessor, uint32_t count,
                         uint32_t width, double* values) {
    wendi_json sparse = wendi_json_member(accessor, "sparse");
    if (!sparse.value) return;
    wendi_json indices = wendi_json_member(&sparse, "indices");
    wendi_json source = wendi_json_member(&sparse, "values");
    uint32_t changes = whole_of(gltf, wendi_json_member(&sparse, "count"));
    const double* places = read_numbers(gltf, &indices, &indices, changes, 1);
    const double* changed = read_numbers(gltf, &source, accessor, changes, width);
    for (size_t i = 0; i < changes; i++) {
        if (!(places[i] >= 0 && places[i] < count))
            REFUSE(gltf, &indices, "it changes item %g of %u", places[i], count);
        memcpy(values + (size_t)places[i] * width, changed + i * width, width * sizeof *values);
    }
}

// 0 for a type that no geometry has.
static uint32_t width_of(const wendi_json* accessor) {
    static const char* const types[17] = {
        [1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const char* type = wendi_json_text(accessor, "type");
    uint32_t width = 16;
    while (width > 0 && !(types[width] && strcmp(types[width], type) == 0)) width--;
    return width;
}

static wendi_json accessor_at(wendi_gltf* gltf, wendi_json reference, uint32_t width) {
    wendi_json accessor = wendi_gltf_follow(gltf, &gltf->accessors, reference);
    if (width_of(&accessor) != width)
        REFUSE(gltf, &reference, "its accessor's items must have %u numbers", width);
    return accessor;
}

wendi_gltf_array wendi_gltf_read(wendi_gltf* gltf, wendi_json reference, uint32_t width) {
    wendi_json accessor = accessor_at(gltf, reference, width);
    wendi_gltf_array* array = &gltf->arrays[accessor.index];
    if (array->values) return *array;
    uint32_t count = whole_of(gltf, wendi_json_member(&accessor, "count"));
    double* values = json_object_get(accessor.value, "bufferView")
                         ? read_numbers(gltf, &accessor, &accessor, count, width)
                         : wendi_scratch(gltf->reader, count, width * sizeof *values);
    apply_sparse(gltf, &accessor, count, width, values);
    return *array = (wendi_gltf_array){values, count};
}

wendi_gltf_array wendi_gltf_decompress(wendi_gltf* gltf, const wendi_json* primitive) {
    wendi_json extensions = wendi_json_member(primitive, "extensions");
    wendi_json how = wendi_json_member(&extensions, "KHR_draco_mesh_compression");
    if (!how.value) return (wendi_gltf_array){0};
    wendi_json view = wendi_gltf_follow(gltf, &gltf->views, wendi_json_member(&how, "bufferView"));
    wendi_file packed = bytes_of(gltf, &view);
    uint32_t points = 0, triangles = 0;
    void* mesh = wendi_draco_decode(packed.bytes, packed.size, &points, &triangles);
    if (!mesh) REFUSE(gltf, &how, "%s", "the compressed data is damaged; export it again");
    wendi_hold(gltf->reader, mesh, wendi_draco_release);
    double* corners = wendi_scratch(gltf->reader, triangles, 3 * sizeof *corners);
    wendi_draco_corners(mesh, corners);
    wendi_json attributes = wendi_json_member(primitive, "attributes");
    wendi_json ids = wendi_json_member(&how, "attributes");
    const char* name = NULL;
    json_t* id = NULL;
    json_object_foreach(ids.value, name, id) {
        bool is_skin = strncmp(name, "JOINTS_", 7) == 0 || strncmp(name, "WEIGHTS_", 8) == 0;
        if (!is_skin && strcmp(name, "POSITION") != 0) continue;
        uint32_t width = is_skin ? 4 : 3;
        double* values = wendi_scratch(gltf->reader, points, width * sizeof *values);
        gltf->arrays[accessor_at(gltf, wendi_json_member(&attributes, name), width).index] =
            (wendi_gltf_array){values, points};
        if (!wendi_draco_attribute(mesh, wendi_gltf_whole(gltf, &ids, name, 0), width, values))
            REFUSE(gltf, &how, "the compressed data lacks %s; export it again", name);
    }
    return (wendi_gltf_array){corners, 3 * triangles};
}
