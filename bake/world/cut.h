// Cuts one tile's input out of the world's.
#ifndef WENDI_BAKE_WORLD_CUT_H
#define WENDI_BAKE_WORLD_CUT_H

#include "bake/world/stock.h"
#include "bake/world/tile_input.h"

// The input refers to itself, so it must not be copied.
wend_status wendi_cut_tile(const wendi_bake* bake, const wend_baker* baker,
                           const wendi_world_plan* plan, const wendi_stock* stock, uint32_t cell,
                           wendi_tile_input* input);

#endif
