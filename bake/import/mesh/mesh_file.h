// Mesh files: OBJ, glTF, GLB, FBX, COLLADA, PLY and STL.
#ifndef WENDI_BAKE_IMPORT_MESH_MESH_FILE_H
#define WENDI_BAKE_IMPORT_MESH_MESH_FILE_H

#include "bake/import/mesh/scene.h"

#define WENDI_MESH_EXTENSIONS ".obj, .gltf, .glb, .fbx, .dae, .ply or .stl"

// Whether the extension, in any case, is that of a mesh.
bool wendi_is_mesh_path(const char* path);

// On failure `file` is empty, and the error names the file and the cause.
wend_status wendi_mesh_file_read(const char* path, wendi_mesh_file* file, wend_error* error);

// Frees the geometry, and keeps what is known about it.
void wendi_mesh_file_shed(wendi_mesh_file* file);

void wendi_mesh_file_free(wendi_mesh_file* file);

#endif
