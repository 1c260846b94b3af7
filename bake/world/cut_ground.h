// The part of a tile's input that only a walker's has.
#ifndef WENDI_BAKE_WORLD_CUT_GROUND_H
#define WENDI_BAKE_WORLD_CUT_GROUND_H

#include "bake/world/tile_input.h"

// `input` has its cell and its triangles, which are not yet in its hash.
wend_status wendi_cut_ground(const wendi_bake* bake, const wend_baker* baker,
                             const wendi_world_plan* plan, uint32_t cell, wendi_tile_input* input);

#endif
