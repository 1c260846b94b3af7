#include "bake/import/mesh/mesh_file.h"

#include "bake/import/common/path.h"
#include "bake/import/mesh/reader.h"

#include <stdlib.h>

static wendi_read_mesh_fn* reader_for(const char* path) {
    static const struct {
        const char* extension;
        wendi_read_mesh_fn* read;
    } formats[] = {{".obj", wendi_read_obj},     {".gltf", wendi_read_gltf},
                   {".glb", wendi_read_gltf},    {".fbx", wendi_read_fbx},
                   {".dae", wendi_read_collada}, {".ply", wendi_read_ply},
                   {".stl", wendi_read_stl}};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (wendi_has_extension(path, formats[i].extension)) return formats[i].read;
    return NULL;
}

bool wendi_is_mesh_path(const char* path) {
    return reader_for(path) != NULL;
}

static void measure(wendi_mesh_file* file) {
    file->low = file->high = wendi_mesh_corner(file->instances.items, 0);
    for (uint32_t i = 0; i < file->instances.count; i++) {
        const wendi_mesh_instance* instance = &file->instances.items[i];
        for (uint32_t k = 0; k < instance->part->vertices.count; k++) {
            double at[3];
            wendi_transform_point(&instance->transform, instance->part->vertices.items[k].at, at);
            for (uint32_t axis = 0; axis < 3; axis++) {
                file->low.at[axis] = wendi_min_f64(file->low.at[axis], at[axis]);
                file->high.at[axis] = wendi_max_f64(file->high.at[axis], at[axis]);
            }
        }
    }
}

static void run(wendi_mesh_reader* reader) {
    if (setjmp(reader->way_out)) return;
    wendi_read_mesh_fn* read = reader_for(reader->path);
    if (!read) wendi_refuse_mesh(reader, "the name of a mesh ends in " WENDI_MESH_EXTENSIONS);
    reader->file = wendi_load_mesh_bytes(reader, reader->path);
    if (reader->file->size == 0) wendi_refuse_mesh(reader, "the file is empty; export it again");
    if (wendi_begins_with(reader->file, "version https://git-lfs"))
        wendi_refuse_mesh(reader, "this is a Git LFS pointer, so run `git lfs pull`");
    read(reader);
    if (reader->result->triangle_count == 0) wendi_refuse_mesh(reader, WENDI_NO_TRIANGLES);
    measure(reader->result);
}

wend_status wendi_mesh_file_read(const char* path, wendi_mesh_file* file, wend_error* error) {
    *file = (wendi_mesh_file){0};
    wendi_mesh_reader reader = {.path = path, .result = file};
    wend_allocator heap = wendi_allocator_or_default((wend_allocator){0});
    wendi_pool_init(&file->pool, heap);
    wendi_pool_init(&reader.scratch, heap);
    run(&reader);
    for (uint32_t i = 0; i < reader.held.count; i++)
        reader.held.items[i].release(reader.held.items[i].thing);
    wendi_pool_release_all(&reader.scratch);
    if (reader.error.status == WEND_OK) return WEND_OK;
    wendi_mesh_file_free(file);
    if (error) *error = reader.error;
    return reader.error.status;
}

void wendi_mesh_file_shed(wendi_mesh_file* file) {
    for (uint32_t i = 0; i < file->instances.count; i++) {
        wendi_mesh_part* part = (wendi_mesh_part*)file->instances.items[i].part;
        WENDI_RELEASE(&file->pool, part->vertices.items, part->indices.items, part->slots.items);
        part->vertices.items = NULL;
        part->indices.items = part->slots.items = NULL;
    }
    file->is_shed = true;
}

void wendi_mesh_file_free(wendi_mesh_file* file) {
    wendi_pool_release_all(&file->pool);
    *file = (wendi_mesh_file){0};
}
