// Bakes one tile, and reads back what the world's index needs of it.
#ifndef WENDI_BAKE_WORLD_TILE_H
#define WENDI_BAKE_WORLD_TILE_H

#include "bake/world/tile_input.h"

// The blob is allocated from `blob_pool`.
wend_status wendi_bake_tile(const wendi_bake* bake, const wend_baker* baker,
                            const wendi_tile_input* input, wendi_pool* blob_pool,
                            wendi_baked_tile* tile);

// Loads the tile that `blob` starts with, as a game would. Its gates are allocated from
// `blob_pool`. WEND_NOT_FOUND if the blob is sound but no tile. Sets `tile->blob` if its length is
// known.
wend_status wendi_read_tile(const wendi_bake* bake, wendi_packed blob, wendi_pool* blob_pool,
                            wendi_baked_tile* tile);

#endif
