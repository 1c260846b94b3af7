// Joins baked tiles into a world's blob.
#ifndef WENDI_BAKE_WORLD_INDEX_H
#define WENDI_BAKE_WORLD_INDEX_H

#include "bake/world/plan.h"

// The tiles that a world stores: its blanks, and then the others in the order of their cells.
typedef struct wendi_tile_list {
    uint32_t* cells;       // by cell: its tile, or WENDI_NONE
    wendi_indices sources; // by tile: the cell to bake
    wendi_baked_tile* tiles;
    uint32_t blank_count;
} wendi_tile_list;

// The tiles are left to be baked.
wend_status wendi_list_tiles(const wendi_bake* bake, const wendi_world_plan* plan,
                             wendi_tile_list* list);

// Tiles that the host has taken are left out.
wend_status wendi_join_tiles(const wendi_bake* bake, const wend_baker* baker,
                             const wendi_world_plan* plan, const wendi_tile_list* list,
                             wendi_pool* blob_pool, wendi_packed* packed);

#endif
