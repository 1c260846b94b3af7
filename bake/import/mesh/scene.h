// What a mesh file holds. Coordinates stay in the file's own axes and units, as doubles, and no
// triangle is welded, dropped or moved within its part.
#ifndef WENDI_BAKE_IMPORT_MESH_SCENE_H
#define WENDI_BAKE_IMPORT_MESH_SCENE_H

#include "bake/core/pool.h"
#include "bake/import/common/transform.h"
#include "platform/vector.h"

typedef WENDI_ARRAY(const char*) wendi_names;

typedef struct wendi_mesh_part {
    WENDI_ARRAY(wendi_exact) vertices;
    wendi_indices indices; // Three to a triangle. A polygon of n corners gives n - 2 triangles.
    wendi_indices slots;   // One to a triangle: its place among an instance's materials.
} wendi_mesh_part;

typedef struct wendi_mesh_instance {
    const wendi_mesh_part* part;
    wendi_transform transform;
    wendi_names materials; // A slot past these, or with NULL, has none.
} wendi_mesh_instance;

typedef struct wendi_mesh_file {
    wendi_pool pool;
    WENDI_ARRAY(wendi_mesh_instance) instances;
    uint64_t triangle_count; // Over all instances; never 0.
    uint32_t up_axis;        // What the file declares: 1 for y, 2 for z, 0 for neither.
    const char* other_up;    // How it declares some other direction, or NULL.
    double unit;             // In metres, or 0 if it declares none.
    wendi_names side_paths;  // The other files that were read: a glTF's buffers.
    wendi_exact low, high;   // Of its scene.
    bool is_shed;            // Its parts have their counts, and no items.
} wendi_mesh_file;

// Where a corner lies in the file's scene. Triangle n has corners 3n to 3n + 2.
wendi_exact wendi_mesh_corner(const wendi_mesh_instance* instance, size_t corner);

// It has packed vertices and indices, and points to the instance's transform.
wend_mesh_def wendi_mesh_def_of(const wendi_mesh_instance* instance);

#endif
