// What of one part of a world's input lies near each cell of a tiling.
#ifndef WENDI_BAKE_WORLD_CELL_LISTS_H
#define WENDI_BAKE_WORLD_CELL_LISTS_H

#include "bake/baker/input.h"

// A cell lists its items by kind, in this order. Only the baker's own part has the last three.
typedef enum wendi_input_kind {
    WENDI_ITEM_TRIANGLE,
    WENDI_ITEM_SOLID,
    WENDI_ITEM_PLACEMENT,
    WENDI_ITEM_LINK,
    WENDI_ITEM_BLOCK, // of voxels
    WENDI_INPUT_KINDS
} wendi_input_kind;

typedef struct wendi_cell_lists {
    wendi_cell_range range;
    uint32_t* starts; // by cell of the range, and one more
    uint32_t* items;
    uint32_t first_items[WENDI_INPUT_KINDS + 1];
} wendi_cell_lists;

// The items of one kind in a cell.
typedef struct wendi_cell_items {
    const uint32_t* items;
    uint32_t count;
    uint32_t first; // less this, an item is an index among its kind
} wendi_cell_items;

// The cells whose tiles may take something within `bounds`. False if there are none.
bool wendi_cells_taking(const wendi_tiling* tiling, wendi_bounds bounds, wendi_cell_range* range);

// `soup` is NULL for the baker's own part.
wend_status wendi_list_cells(const wendi_bake* bake, const wend_baker* baker,
                             const wendi_tiling* tiling, const wendi_soup* soup,
                             wendi_cell_range range, wendi_cell_lists* lists);

// Sets the flags, by their numbers, of the cells that would list any geometry.
void wendi_mark_cells(const wend_baker* baker, const wendi_tiling* tiling, const wendi_soup* soup,
                      bool* has_geometry);

wendi_cell_items wendi_items_in(const wendi_cell_lists* lists, wendi_cell cell,
                                wendi_input_kind kind);

static inline bool wendi_range_has_cell(wendi_cell_range range, wendi_cell cell) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (cell.at[axis] < range.first.at[axis] || cell.at[axis] > range.last.at[axis])
            return false;
    return true;
}

static inline wendi_bounds wendi_tiling_bounds(const wendi_tiling* tiling) {
    return (wendi_bounds){{{tiling->low[0], tiling->low[1], tiling->low[2]}},
                          {{tiling->high[0], tiling->high[1], tiling->high[2]}}};
}

#endif
