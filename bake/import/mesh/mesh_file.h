// Mesh files: OBJ, glTF, GLB, FBX, COLLADA, PLY and STL. Coordinates stay in the file's own axes
// and units, and no triangle is welded, dropped or moved within its part.
#ifndef WENDI_BAKE_IMPORT_MESH_MESH_FILE_H
#define WENDI_BAKE_IMPORT_MESH_MESH_FILE_H

#include "bake/import/mesh/contents.h"

#define WENDI_MESH_EXTENSIONS ".obj, .gltf, .glb, .fbx, .dae, .ply or .stl"

// Whether the extension, in any case, is that of a mesh.
bool wendi_is_mesh_path(const char* path);

// On failure `file` is empty, and the error names the file and the cause. One thread at a time.
wend_status wendi_mesh_file_read(const char* path, wendi_mesh_file* file, wend_error* error);

void wendi_mesh_file_free(wendi_mesh_file* file);

// `mesh` has packed vertices, indices and a transform, and is valid during the call.
typedef wend_status wendi_mesh_fn(const wend_mesh_def* mesh, void* user, wend_error* error);

// Calls `visit` for each instance, until one call fails. `transform`, twelve numbers or NULL, is
// applied after the file's own.
wend_status wendi_mesh_file_visit(const wendi_mesh_file* file, const double* transform,
                                  wendi_mesh_fn* visit, void* user, wend_error* error);

// The same with `wend_baker_add_mesh`.
wend_status wendi_mesh_file_add(const wendi_mesh_file* file, const double* transform,
                                wend_baker* baker, wend_error* error);

#endif
