// What a baker has been given.
#ifndef WENDI_BAKE_BAKER_INPUT_H
#define WENDI_BAKE_BAKER_INPUT_H

#include "bake/floors/floors.h"
#include "bake/layers/layers.h"
#include "bake/navmesh/features.h"
#include "bake/prefabs/prefabs.h"
#include "bake/voxels/voxel_set.h"
#include "platform/sized.h"
#include "runtime/format/flight/flight.h"
#include "runtime/format/ground/ground.h"

typedef struct wendi_flight_input {
    bool is_wanted;
    float radii[WEND_MAX_FLIER_SIZES]; // ascending, from 0
    uint32_t size_count;
    WENDI_ARRAY(wendi_exact) seeds;
    wendi_prefabs prefabs;
    bool is_shape_only; // the level will only be a prefab, so it needs no landmarks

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
} wendi_ground_input;

struct wend_baker {
    wend_baker_def def;
    wendi_pool input_pool;
    wendi_pool blob_pool;
    wendi_soup soup;
    wendi_flight_input flight;
    wendi_ground_input ground;
};

#define WENDI_EITHER_OR "a level has either a voxel grid or meshes and boxes, not both"

#define WENDI_BAD_CALL(error, what) WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s", what)

// The grid's bounds, or else those of the settings. False if neither is set.
bool wendi_given_bounds(const wendi_flight_input* input, wendi_bounds* bounds);

// All zero stands for the default.
wend_status wendi_read_bounds(const double min[3], const double max[3], wendi_bounds* bounds,
                              wend_error* error);

#endif
