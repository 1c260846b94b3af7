// The ground bake: from triangles or a footprint to the ground's sections.
#ifndef WENDI_BAKE_GROUND_H
#define WENDI_BAKE_GROUND_H

#include "bake/corridors/features.h"
#include "bake/layers/layers.h"
#include "runtime/format/ground/ground.h"

typedef struct wendi_ground_input {
    bool is_wanted;
    wendi_walker walker;
    wendi_layer_settings layers; // its flags are the whole bake's
    wendi_bounds bounds;         // zero for all
    wendi_footprint footprint;
    wendi_features features;
    wend_graph_def graphs[WENDI_WALK_METHODS]; // with a struct_size if wanted
} wendi_ground_input;

// Widens the header's bounds and narrows its tolerance.
wend_status wendi_bake_ground(const wendi_bake* bake, const wendi_ground_input* input,
                              const wendi_soup* soup, wendi_header* header,
                              wendi_contents* contents);

#endif
