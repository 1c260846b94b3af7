// The parts of a world's geometry that the tiles in hand need.
#ifndef WENDI_BAKE_WORLD_STOCK_H
#define WENDI_BAKE_WORLD_STOCK_H

#include "bake/world/plan.h"

typedef struct wendi_stocked_part {
    wendi_pool pool;
    uint32_t part;
    wendi_soup soup;
    wendi_shells shells;
    wendi_cell_lists lists;
} wendi_stocked_part;

// All zero is empty.
typedef struct wendi_stock {
    const wendi_tiling* tiling;
    WENDI_ARRAY(wendi_stocked_part) parts; // in order
} wendi_stock;

// Drops the parts that none of these cells needs, and fetches those that are missing. The cells
// are of one tiling.
wend_status wendi_restock(const wendi_bake* bake, const wend_baker* baker,
                          const wendi_world_plan* plan, const uint32_t* cells, uint32_t count,
                          wendi_stock* stock);

// Needed after a failure too.
void wendi_release_stock(wendi_stock* stock);

#endif
