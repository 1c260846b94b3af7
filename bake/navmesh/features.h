// Places a level's links on its navmesh.
#ifndef WENDI_BAKE_NAVMESH_FEATURES_H
#define WENDI_BAKE_NAVMESH_FEATURES_H

#include "bake/core/misses.h"
#include "bake/navmesh/navmesh.h"
#include "runtime/walk/areas/regions.h"

typedef struct wendi_features {
    WENDI_ARRAY(wend_link_def) links;
    WENDI_ARRAY(wendi_region) regions; // with points of their own
    wendi_misses link_misses;          // during a bake
    const bool* are_links_gone;        // likewise: with floors that no seed leads to
} wendi_features;

// `ground` has its record, lattice, up axis and floor.
wend_status wendi_place_features(const wendi_bake* bake, const wendi_features* features,
                                 wendi_ground ground, wendi_built_navmesh* built);

#endif
