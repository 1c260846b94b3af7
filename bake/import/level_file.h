// The JSON level file, as docs/guide/input-files.md gives it.
#ifndef WENDI_IMPORT_LEVEL_FILE_H
#define WENDI_IMPORT_LEVEL_FILE_H

#include "bake/import/common/transform.h"
#include "bake/import/footprint.h"
#include "bake/import/graph_settings.h"
#include "bake/import/walk_features.h"
#include "bake/import/walk_settings.h"

#include <wend/level.h>

typedef struct wendi_corners {
    double min[3];
    double max[3];
} wendi_corners;

typedef struct wendi_radii {
    float items[WEND_MAX_FLIER_SIZES - 1]; // Distinct, and above 0.
    uint32_t count;
    bool is_given; // Perhaps as none but radius 0.
} wendi_radii;

// What to bake. At most one of the last two is set.
typedef struct wendi_modes {
    bool fly;
    bool walk;
    bool surface;
} wendi_modes;

// What both flags and the file can set. Zero is unset. Lengths are in baked units.
typedef struct wendi_bake_settings {
    wendi_modes modes;
    wendi_walk_settings walk;
    wendi_graph_requests graphs;
    float voxel_size;
    wendi_radii radii;
    uint32_t up_axis;
    double scale;
    double unit; // In metres.
    double tile_size, max_radius;
} wendi_bake_settings;

// A mesh or a prefab.
typedef struct wendi_placed_file {
    char* path; // From the working folder.
    wendi_transform transform;
    size_t first;      // The list's first entry with this path.
    bool is_repeated;  // Of a first entry: a later one has its path.
    json_t* materials; // From names to areas, or NULL.
    uint32_t area;
    bool is_clipped;
} wendi_placed_file;

typedef struct wendi_placed_box {
    wendi_corners corners;
    wendi_transform transform;
    uint32_t area;
} wendi_placed_box;

typedef struct wendi_filed_detail {
    wendi_corners corners;
    float voxel_size;
} wendi_filed_detail;

// Positions are in the file's units, before `settings.scale`.
typedef struct wendi_level_file {
    wendi_placed_file* meshes;
    size_t mesh_count;
    json_t* materials; // For all the meshes.
    wendi_placed_box* boxes;
    size_t box_count;
    wendi_placed_file* prefabs;
    size_t prefab_count;
    wendi_filed_footprint footprint;
    wend_link_def* links;
    size_t link_count;
    wendi_filed_region* regions;
    size_t region_count;
    double (*seed_points)[3];
    size_t seed_point_count;
    wendi_filed_detail* details;
    size_t detail_count;
    wendi_corners bounds; // All zero if unset.
    wendi_bake_settings settings;
} wendi_level_file;

// Does not open the meshes or prefabs. On failure `level` is empty.
wend_status wendi_level_file_read(const char* path, wendi_level_file* level, wend_error* error);

void wendi_level_file_free(wendi_level_file* level);

// False if the list is full. Radius 0 and repeats take no room.
bool wendi_radii_add(wendi_radii* radii, float radius);

// As a choice, y is 1 and z is 2.
extern const char* const wendi_up_axis_names[];

// Whether the bounds are finite, and `min` is below `max` on every axis.
bool wendi_corners_have_volume(const wendi_corners* bounds);

#endif
