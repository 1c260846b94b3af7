// What one tile is baked from.
#ifndef WENDI_BAKE_WORLD_TILE_INPUT_H
#define WENDI_BAKE_WORLD_TILE_INPUT_H

#include "bake/world/plan.h"

typedef struct wendi_tile_input {
    const wendi_tiling* tiling;
    wendi_cell cell;
    uint64_t hash; // of all that its bytes depend on, in whatever order geometry was added
    bool is_empty;
    wendi_soup soup;

    wendi_ground_input ground; // with the links that stay in the cell
    const wendi_agent_limits* walker;
    wendi_shells shells;
    WENDI_ARRAY(wend_link_def) links; // that have an end in it

    wendi_flight_input flight;
    wendi_voxel first_own, end_own; // the voxels that no other tile counts
} wendi_tile_input;

#endif
