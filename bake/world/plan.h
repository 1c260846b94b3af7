// What every tile of a world needs to know of the whole: the tilings, and what lies near each cell.
#ifndef WENDI_BAKE_WORLD_PLAN_H
#define WENDI_BAKE_WORLD_PLAN_H

#include "bake/baker/input.h"
#include "bake/floors/shells.h"

// A cell lists its items by kind, in this order.
typedef enum wendi_input_kind {
    WENDI_ITEM_TRIANGLE,
    WENDI_ITEM_SOLID,
    WENDI_ITEM_PLACEMENT,
    WENDI_ITEM_LINK,
    WENDI_ITEM_BLOCK, // of voxels
    WENDI_INPUT_KINDS
} wendi_input_kind;

typedef struct wendi_world_plan {
    wendi_tilings tilings;
    uint32_t cell_count;
    uint32_t* starts; // by cell, and one more
    uint32_t* items;
    uint32_t first_items[WENDI_INPUT_KINDS + 1];
    wendi_shells shells; // if floors are to be found
    uint64_t* shape_hashes;
    uint8_t made_from[offsetof(wend_baker, world) - offsetof(wend_baker, soup)];
} wendi_world_plan;

// The items of one kind in a cell.
typedef struct wendi_cell_items {
    const uint32_t* items;
    uint32_t count;
    uint32_t first; // less this, an item is an index among its kind
} wendi_cell_items;

// The baker keeps its plan until its input changes.
wend_status wendi_plan_world(const wendi_bake* bake, wend_baker* baker,
                             const wendi_world_plan** plan);

wendi_cell_items wendi_items_in(const wendi_world_plan* plan, uint32_t cell, wendi_input_kind kind);

static inline const wendi_tiling* wendi_planned_tiling(const wendi_world_plan* plan,
                                                       uint32_t cell) {
    const wendi_tiling* tiling = &plan->tilings.items[plan->tilings.count - 1];
    while (tiling->first_cell > cell) tiling--;
    return tiling;
}

static inline wendi_bounds wendi_tiling_bounds(const wendi_tiling* tiling) {
    return (wendi_bounds){{{tiling->low[0], tiling->low[1], tiling->low[2]}},
                          {{tiling->high[0], tiling->high[1], tiling->high[2]}}};
}

#endif
