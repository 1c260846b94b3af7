#include "bake/generate/glb.h"

#include "platform/assert.h"

#include <inttypes.h>
#include <string.h>

enum { FILE_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, VERTEX_BYTES = 12, TRIANGLE_BYTES = 6 };

// In glTF's numbers, 5126 is a float, 5123 is a uint16_t, and 34962 and 34963 are buffers of
// vertices and of indices.
#define INDICES                                                                                    \
    ",{\"bufferView\":1,\"byteOffset\":%" PRIu32 ",\"componentType\":5123,\"count\":%" PRIu32      \
    ",\"type\":\"SCALAR\"}"

static void write_little_endian(uint32_t value, uint32_t bytes, FILE* stream) {
    for (uint32_t i = 0; i < bytes; i++) putc((uint8_t)(value >> 8 * i), stream);
}

static uint32_t padded(uint32_t bytes) {
    return (bytes + 3) / 4 * 4;
}

static uint32_t describe(const wendi_model* model, uint32_t first_painted, const char* material,
                         char* json, size_t capacity) {
    wend_vec3 low, high;
    wendi_model_bounds(model, &low, &high);
    uint32_t painted = model->triangle_count - first_painted;
    uint32_t vertex_bytes = VERTEX_BYTES * model->vertex_count;
    uint32_t index_bytes = TRIANGLE_BYTES * model->triangle_count;
    char painted_indices[128] = "";
    if (painted)
        snprintf(painted_indices, sizeof painted_indices, INDICES, TRIANGLE_BYTES * first_painted,
                 3 * painted);
    return (uint32_t)snprintf(
        json, capacity,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0}],\"materials\":[{\"name\":\"%s\"}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}%s]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":%" PRIu32
        ",\"type\":\"VEC3\","
        "\"min\":[%.12g,%.12g,%.12g],\"max\":[%.12g,%.12g,%.12g]}" INDICES "%s],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%" PRIu32
        ",\"byteStride\":12,\"target\":34962},"
        "{\"buffer\":0,\"byteOffset\":%" PRIu32 ",\"byteLength\":%" PRIu32 ",\"target\":34963}],"
        "\"buffers\":[{\"byteLength\":%" PRIu32 "}]}",
        material, painted ? ",{\"attributes\":{\"POSITION\":0},\"indices\":2,\"material\":0}" : "",
        model->vertex_count, (double)low.x, (double)low.y, (double)low.z, (double)high.x,
        (double)high.y, (double)high.z, 0U, 3 * first_painted, painted_indices, vertex_bytes,
        vertex_bytes, index_bytes, vertex_bytes + index_bytes);
}

void wendi_glb_write(const wendi_model* model, uint32_t first_painted, const char* material,
                     FILE* stream) {
    WENDI_ASSERT(model->vertex_count <= UINT16_MAX && first_painted > 0);
    char json[2048];
    uint32_t json_bytes = padded(describe(model, first_painted, material, json, sizeof json));
    uint32_t data_bytes =
        VERTEX_BYTES * model->vertex_count + TRIANGLE_BYTES * model->triangle_count;
    fputs("glTF", stream);
    write_little_endian(2, 4, stream);
    write_little_endian(
        FILE_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + json_bytes + padded(data_bytes), 4, stream);
    write_little_endian(json_bytes, 4, stream);
    fprintf(stream, "JSON%-*s", (int32_t)json_bytes, json);
    write_little_endian(padded(data_bytes), 4, stream);
    fwrite("BIN", 1, 4, stream);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        uint32_t words[3];
        memcpy(words, &model->vertices[i], sizeof words);
        for (uint32_t axis = 0; axis < 3; axis++) write_little_endian(words[axis], 4, stream);
    }
    for (uint32_t i = 0; i < 3 * model->triangle_count; i++)
        write_little_endian(model->indices[i], 2, stream);
    write_little_endian(0, padded(data_bytes) - data_bytes, stream);
}
