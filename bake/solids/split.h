// Divides the things in a node among its children, by the surface area heuristic.
#ifndef WENDI_BAKE_SOLIDS_SPLIT_H
#define WENDI_BAKE_SOLIDS_SPLIT_H

#include "platform/simd.h"
#include "runtime/format/flight/solids.h"

typedef struct wendi_bvh_item {
    float low[4], high[4];
    uint32_t kind; // of child
    uint32_t index;
} wendi_bvh_item;

// A run of items.
typedef struct wendi_bvh_part {
    wendi_f4 low, high;
    uint32_t first, count;
    bool is_leaf; // one item, or a few triangles
} wendi_bvh_part;

// Reorders the run into up to four parts, with the largest last, and returns how many. No part is
// a node deeper than WENDI_MAX_BVH_DEPTH allows.
uint32_t wendi_split_items(wendi_bvh_item* items, uint32_t first, uint32_t count, uint32_t depth,
                           wendi_bvh_part parts[4]);

#endif
