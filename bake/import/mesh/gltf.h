// A glTF's JSON, and the numbers in its buffers.
#ifndef WENDI_BAKE_IMPORT_MESH_GLTF_H
#define WENDI_BAKE_IMPORT_MESH_GLTF_H

#include "bake/import/common/json.h"
#include "bake/import/mesh/reader.h"

// The `values` of `count` items, each of as many numbers as its type has.
typedef struct wendi_gltf_array {
    const double* values;
    uint32_t count;
} wendi_gltf_array;

typedef struct wendi_gltf {
    wendi_mesh_reader* reader;
    wendi_json root, buffers, views, accessors;
    wendi_file chunk;            // A GLB's own buffer.
    wendi_file *loaded, *viewed; // By buffer and by view, once they are needed.
    wendi_gltf_array* arrays;    // Likewise by accessor.
} wendi_gltf;

void wendi_gltf_open(wendi_gltf* gltf, wendi_mesh_reader* reader);

// A whole number that may be absent.
uint32_t wendi_gltf_whole(wendi_gltf* gltf, const wendi_json* object, const char* key,
                          uint32_t fallback);

// The item of `list` that the number `reference` stands for.
wendi_json wendi_gltf_follow(wendi_gltf* gltf, const wendi_json* list, wendi_json reference);

// The accessor that `reference` stands for, whose items must have `width` numbers.
wendi_gltf_array wendi_gltf_read(wendi_gltf* gltf, wendi_json reference, uint32_t width);

// If the primitive is compressed with Draco, gives its attributes their numbers, and returns its
// corners: three to a triangle, whatever its mode. Otherwise `values` is NULL.
wendi_gltf_array wendi_gltf_decompress(wendi_gltf* gltf, const wendi_json* primitive);

#endif
