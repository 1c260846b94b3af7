// What is read from a mesh file.
#ifndef WENDI_IMPORT_MESH_CONTENTS_H
#define WENDI_IMPORT_MESH_CONTENTS_H

#include <wend/bake.h>

// It has the triangles from `first` up to the next one's.
typedef struct wendi_mesh_material {
    char* name;
    size_t first;
} wendi_mesh_material;

typedef struct wendi_mesh_part {
    wend_vec3* vertices;
    size_t vertex_count;
    uint32_t* indices; // Three to a triangle. A polygon of n corners gives n - 2 triangles.
    size_t triangle_count;
    wendi_mesh_material* materials; // Names may repeat.
    size_t material_count;
} wendi_mesh_part;

typedef struct wendi_mesh_instance {
    size_t part;
    double transform[12]; // As in wend_mesh_def: those of its node and all above it.
} wendi_mesh_instance;

typedef struct wendi_mesh_file {
    wendi_mesh_part* parts;
    size_t part_count;
    wendi_mesh_instance* instances;
    size_t instance_count;
    uint64_t triangle_count; // Over all instances; never 0.
    uint32_t up_axis;        // What the file declares: 1 for y, 2 for z, 0 for neither.
    char** side_paths;       // The other files that were read: a glTF's buffers.
    size_t side_path_count;
} wendi_mesh_file;

#endif
