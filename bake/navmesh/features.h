// Places a level's links and cost regions on its navmesh.
#ifndef WENDI_BAKE_NAVMESH_FEATURES_H
#define WENDI_BAKE_NAVMESH_FEATURES_H

#include "bake/core/misses.h"
#include "bake/navmesh/navmesh.h"

typedef struct wendi_region_input {
    wendi_exact corners[WENDI_MAX_REGION_CORNERS]; // in level coordinates, at the least height
    uint32_t corner_count;
    double height_range;
    float cost;
    uint32_t area;
} wendi_region_input;

typedef struct wendi_features {
    WENDI_ARRAY(wend_link_def) links;
    WENDI_ARRAY(wendi_region_input) regions;
    wendi_misses link_misses; // during a bake
    const bool* are_links_gone; // likewise: with floors that no seed leads to
} wendi_features;

// `ground` has its record, lattice, up axis and floor.
wend_status wendi_place_features(const wendi_bake* bake, const wendi_features* features,
                                 wendi_ground ground, wendi_built_navmesh* built,
                                 wendi_region** regions);

#endif
