// What is known of an input of `wend bake`: what was read, and the settings in force.
#ifndef WENDI_BAKE_IMPORT_INPUT_STATE_H
#define WENDI_BAKE_IMPORT_INPUT_STATE_H

#include "bake/import/level_file.h"
#include "bake/import/mesh/mesh_file.h"
#include "bake/import/voxel_map.h"

enum { WENDI_MAX_SEED_FLAGS = 64 };

typedef struct wendi_seed_points {
    double items[WENDI_MAX_SEED_FLAGS][3];
    size_t count;
} wendi_seed_points;

// What is set here replaces the level file's. All of it is in baked units.
typedef struct wendi_bake_overrides {
    wendi_bake_settings settings;
    wendi_corners bounds;
    wendi_seed_points seed_points;
    wend_warning_fn* warning; // Or NULL.
    void* warning_user;
    // For the source of a prefab: the level that places it, and a voxel size if it sets none.
    struct wendi_bake_input* user;
    float usual_voxel_size;
} wendi_bake_overrides;

// The files of a level's prefabs and of theirs, each once.
typedef struct wendi_prefab_store {
    struct wendi_prefab_file* newest;
    void* tree; // Of the same files, for tsearch.
    size_t count;
} wendi_prefab_store;

typedef struct wendi_bake_input {
    const char* path;
    const wendi_bake_overrides* overrides;
    wendi_bake_settings settings; // Those in force, with the modes, axis, scale and unit set.
    bool is_ground_optional; // Nobody asked for it, so fliers alone will do if there is no floor.
    bool is_voxel_map;
    wendi_voxel_map map;
    wendi_level_file level; // A lone mesh is a level with one entry.
    wendi_mesh_file* files; // One for each of the level's meshes; empty where a path repeats.
    struct wendi_prefab_file** prefab_files; // Likewise for its prefabs.
    size_t prefab_name_count;                // The different paths among them.
    uint32_t prefab_depth;                   // How deep sources are nested below this level.
    uint64_t triangle_count;
    wendi_prefab_store store; // Only the outermost level's is used.
} wendi_bake_input;

#endif
