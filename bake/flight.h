// The flight bake: from voxels, triangles and prefabs to the sections of every flier size.
#ifndef WENDI_BAKE_FLIGHT_H
#define WENDI_BAKE_FLIGHT_H

#include "bake/prefabs/prefabs.h"
#include "bake/voxels/voxel_set.h"
#include "runtime/format/flight/flight.h"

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

// The grid's bounds, or else those of the settings. False if neither is set.
bool wendi_given_bounds(const wendi_flight_input* input, wendi_bounds* bounds);

// Bakes the prefabs with the voxels if the grid is set, and with the soup if not. Widens the
// header's bounds and narrows its tolerance.
wend_status wendi_bake_flight(const wendi_bake* bake, const wendi_flight_input* input,
                              const wendi_soup* soup, wendi_header* header,
                              wendi_contents* contents);

#endif
