// What a baker has been given.
#ifndef WENDI_BAKE_BAKER_INPUT_H
#define WENDI_BAKE_BAKER_INPUT_H

#include "bake/floors/floors.h"
#include "bake/layers/layers.h"
#include "bake/navmesh/features.h"
#include "bake/pack/pack.h"
#include "bake/prefabs/prefabs.h"
#include "bake/voxels/voxel_set.h"
#include "platform/sized.h"
#include "runtime/format/flight/flight.h"
#include "runtime/format/ground/ground.h"
#include "runtime/format/world/gates.h"

typedef struct wendi_flight_input {
    bool is_wanted;
    float radii[WEND_MAX_FLIER_SIZES]; // ascending, from 0
    uint32_t size_count;
    WENDI_ARRAY(wendi_exact) seeds;
    wendi_prefabs prefabs;
    bool is_shape_only; // the level will only be a prefab, so it needs no landmarks
    bool is_tile;       // the world goes on past its grid

    // Without a grid; zero to choose.
    float voxel_size;
    wendi_bounds bounds;

    // For voxels.
    wendi_grid_record grid; // a voxel size of 0 until it is set
    wendi_voxel_set voxels;
    bool listed_are_free;
} wendi_flight_input;

typedef struct wendi_ground_input {
    bool is_wanted;
    wendi_agent_limits walkers[WEND_MAX_WALKER_HEIGHTS]; // the default first
    uint32_t height_count;
    wendi_layer_settings layers; // its flags are the whole bake's
    wendi_bounds bounds;         // zero for all
    double unit_metres;
    wendi_footprint footprint;
    wendi_features features;
    wend_graph_def graphs[WENDI_WALK_METHODS]; // with a struct_size if wanted

    // From the flight's input, during a bake.
    const wendi_exact* seeds;
    uint32_t seed_count;
    bool has_fliers;

    // Only in a tile's, from the whole world.
    const wendi_shells* shells;
    wendi_lattice lattice;
    double most_radius;
} wendi_ground_input;

typedef struct wendi_tilings {
    wendi_tiling items[WENDI_MAX_TILINGS];
    uint32_t count;
} wendi_tilings;

typedef struct wendi_baked_tile {
    wendi_packed blob;
    wendi_header header;
    wendi_tile_label label;
    const wendi_gates* gates;
    uint32_t room_bytes;
    bool has_floor;
} wendi_baked_tile;

// As in wend_world_def.
typedef struct wendi_world_host {
    uint32_t part_count;
    wend_part_fn* add_part;
    void* part_user;
    wend_take_tile_fn* take_tile;
    wend_old_tile_fn* old_tile;
    void* tile_user;
} wendi_world_host;

typedef struct wendi_world_input {
    bool is_wanted;
    double tile_size, max_radius;
    WENDI_ARRAY(wend_detail_def) details;
    wendi_world_host host;
    wendi_tilings given; // by a loaded world, in place of those two
    WENDI_ARRAY(wendi_baked_tile) old_tiles;
    const struct wendi_world_plan* plan;
    uint32_t tile_count, baked_count; // of the last bake
} wendi_world_input;

struct wend_baker {
    wend_baker_def def;
    wendi_pool input_pool;
    wendi_pool blob_pool;
    wendi_pool plan_pool;
    wendi_soup soup;
    wendi_flight_input flight;
    wendi_ground_input ground;
    wendi_world_input world;
};

// For the stages to widen.
static inline wendi_header wendi_empty_header(const wend_baker* baker) {
    return (wendi_header){.bounds_min = {INFINITY, INFINITY, INFINITY},
                          .bounds_max = {-INFINITY, -INFINITY, -INFINITY},
                          .tolerance = INFINITY,
                          .up_axis = baker->def.up_axis};
}

static inline void wendi_add_unit(const wend_baker* baker, wendi_contents* contents) {
    if (baker->def.unit_metres != 1)
        contents->spans[WENDI_LEVEL_UNIT][0] = (wendi_span){&baker->def.unit_metres, 1, true};
}

#define WENDI_EITHER_OR "a level has either a voxel grid or meshes and boxes, not both"

#define WENDI_BAD_CALL(error, what) WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s", what)

// The grid's bounds, or else those of the settings. False if neither is set.
bool wendi_given_bounds(const wendi_flight_input* input, wendi_bounds* bounds);

// Fails if there is nothing to bake.
wend_status wendi_check_geometry(const wend_baker* baker, uint64_t triangle_count,
                                 wend_error* error);

// Passes on a callback's failure, with its own message if it gave one.
wend_status wendi_host_failed(wend_status status, const wend_error* cause, const char* callback,
                              uint32_t item, wend_error* error);

// All zero stands for the default.
wend_status wendi_read_bounds(const double min[3], const double max[3], wendi_bounds* bounds,
                              wend_error* error);

#endif
