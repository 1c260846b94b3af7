// A mesh file on its way to Assimp. Assimp misreads some untidy files and takes some cut ones for
// whole, so each format first has a step that checks the bytes and tidies them.
#ifndef WENDI_IMPORT_MESH_SOURCE_H
#define WENDI_IMPORT_MESH_SOURCE_H

#include "bake/import/common/encoding.h"
#include "bake/import/common/text.h"
#include "bake/import/mesh/contents.h"

typedef struct wendi_mesh_source {
    const char* path;
    const char* hint; // The extension, without its dot, by which Assimp picks a reader.
    wendi_file file;
    wendi_mesh_file* result;
    wendi_mesh_part only_part; // Its materials, for a format whose own are kept from Assimp.
} wendi_mesh_source;

typedef wend_status wendi_prepare_fn(wendi_mesh_source* source, wend_error* error);

wendi_prepare_fn wendi_obj_prepare, wendi_gltf_prepare, wendi_fbx_prepare, wendi_collada_prepare,
    wendi_ply_prepare, wendi_stl_prepare;

// Where Assimp leaves the file's up axis.
typedef enum wendi_axes {
    WENDI_AXES_UNDECLARED,
    WENDI_AXES_Y_UP,
    WENDI_AXES_IN_METADATA,
    WENDI_AXES_IN_ROOT
} wendi_axes;

typedef struct wendi_mesh_format {
    const char* extension;
    wendi_prepare_fn* prepare;
    wendi_axes axes;
} wendi_mesh_format;

// Has Assimp read the prepared bytes, and fills `source->result`.
wend_status wendi_scene_import(wendi_mesh_source* source, const wendi_mesh_format* format,
                               wend_error* error);

#define WENDI_MESH_FAIL(source, error, format, ...)                                                \
    WENDI_FAIL(error, WEND_BAD_INPUT, "%s: " format, (source)->path, __VA_ARGS__)

#define WENDI_CUT_SHORT "the file is cut short; copy or export it again"
#define WENDI_NO_TRIANGLES                                                                         \
    "the file has no triangles; export the level's meshes with their faces, as points and lines "  \
    "block nothing"

bool wendi_begins_with(const wendi_file* file, const char* prefix);

// Room for the tidy form of `size` bytes, which may be a little longer than they are.
static inline size_t wendi_tidy_capacity(size_t size) {
    return 2 * size + 128;
}

// Copies what it needs of `text` to `source->file`.
typedef wend_status wendi_rewrite_fn(wendi_text* text, wendi_mesh_source* source,
                                     wend_error* error);

// Replaces the source's text, however it was saved, with what `rewrite` makes of it.
wend_status wendi_rewrite_text(wendi_mesh_source* source, wendi_rewrite_fn* rewrite,
                               wend_error* error);

// Appends the field and then `ending`.
void wendi_write_field(wendi_file* tidy, wendi_field field, char ending);

// Appends a line of our own.
void wendi_write_words(wendi_file* tidy, const char* words);

// Appends the text's current line, with single spaces.
void wendi_write_line(wendi_file* tidy, const wendi_text* text);

// Checks that fields 1 to 3 of the current line are numbers that fit floats.
wend_status wendi_check_vertex_line(const wendi_text* text, const char* layout, wend_error* error);

#endif
