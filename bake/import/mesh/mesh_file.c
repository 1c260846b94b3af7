#include "bake/import/mesh/mesh_file.h"

#include "bake/import/common/path.h"
#include "bake/import/common/transform.h"
#include "bake/import/mesh/source.h"

#include <stdlib.h>
#include <string.h>

static const wendi_mesh_format formats[] = {{".obj", wendi_obj_prepare, WENDI_AXES_UNDECLARED},
                                            {".gltf", wendi_gltf_prepare, WENDI_AXES_Y_UP},
                                            {".glb", wendi_gltf_prepare, WENDI_AXES_Y_UP},
                                            {".fbx", wendi_fbx_prepare, WENDI_AXES_IN_METADATA},
                                            {".dae", wendi_collada_prepare, WENDI_AXES_IN_ROOT},
                                            {".ply", wendi_ply_prepare, WENDI_AXES_UNDECLARED},
                                            {".stl", wendi_stl_prepare, WENDI_AXES_UNDECLARED}};

static const wendi_mesh_format* format_of(const char* path) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (wendi_has_extension(path, formats[i].extension)) return &formats[i];
    return NULL;
}

bool wendi_is_mesh_path(const char* path) {
    return format_of(path) != NULL;
}

static void free_part(const wendi_mesh_part* part) {
    for (size_t i = 0; i < part->material_count; i++) free(part->materials[i].name);
    free(part->materials);
    free(part->vertices);
    free(part->indices);
}

static wend_status read_source(wendi_mesh_source* source, const wendi_mesh_format* format,
                               wend_error* error) {
    if (source->file.size == 0)
        return WENDI_MESH_FAIL(source, error, "%s", "the file is empty; export it again");
    if (wendi_begins_with(&source->file, "version https://git-lfs"))
        return WENDI_MESH_FAIL(source, error, "%s",
                               "this is a Git LFS pointer, so run `git lfs pull`");
    WENDI_TRY(format->prepare(source, error));
    return wendi_scene_import(source, format, error);
}

wend_status wendi_mesh_file_read(const char* path, wendi_mesh_file* file, wend_error* error) {
    *file = (wendi_mesh_file){0};
    const wendi_mesh_format* format = format_of(path);
    if (!format)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "%s: the name of a mesh ends in " WENDI_MESH_EXTENSIONS, path);
    wendi_mesh_source source = {.path = path, .hint = format->extension + 1, .result = file};
    WENDI_TRY(wendi_file_read(path, &source.file, error));
    wend_status status = read_source(&source, format, error);
    free(source.file.bytes);
    free_part(&source.only_part);
    if (status != WEND_OK) wendi_mesh_file_free(file);
    return status;
}

void wendi_mesh_file_free(wendi_mesh_file* file) {
    for (size_t i = 0; i < file->part_count; i++) free_part(&file->parts[i]);
    for (size_t i = 0; i < file->side_path_count; i++) free(file->side_paths[i]);
    free(file->parts);
    free(file->instances);
    free(file->side_paths);
    *file = (wendi_mesh_file){0};
}

wend_status wendi_mesh_file_visit(const wendi_mesh_file* file, const double* transform,
                                  wendi_mesh_fn* visit, void* user, wend_error* error) {
    wendi_transform identity = wendi_transform_scaling(1, 1, 1);
    for (size_t i = 0; i < file->instance_count; i++) {
        const wendi_mesh_part* part = &file->parts[file->instances[i].part];
        wendi_transform placed =
            wendi_transform_then(file->instances[i].transform, transform ? transform : identity.m);
        wend_mesh_def mesh = {.struct_size = sizeof mesh,
                              .vertex_stride = sizeof *part->vertices,
                              .vertices = part->vertices,
                              .vertex_count = part->vertex_count,
                              .indices = part->indices,
                              .triangle_count = part->triangle_count,
                              .transform = placed.m};
        WENDI_TRY(visit(&mesh, user, error));
    }
    return WEND_OK;
}

static wend_status add_mesh(const wend_mesh_def* mesh, void* baker, wend_error* error) {
    return wend_baker_add_mesh(baker, mesh, error);
}

wend_status wendi_mesh_file_add(const wendi_mesh_file* file, const double* transform,
                                wend_baker* baker, wend_error* error) {
    return wendi_mesh_file_visit(file, transform, add_mesh, baker, error);
}
