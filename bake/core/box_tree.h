// Finds the boxes that meet a box: a tree of four branches, split along their Morton order.
#ifndef WENDI_BAKE_CORE_BOX_TREE_H
#define WENDI_BAKE_CORE_BOX_TREE_H

#include "bake/core/stage.h"

typedef struct wendi_tree_box {
    float low[3], high[3];
} wendi_tree_box;

typedef struct wendi_tree_node {
    float low[3][4], high[3][4];
    uint32_t children[4]; // of nodes or of boxes
    uint32_t leaves;      // a bit for each that is a box
} wendi_tree_node;

typedef WENDI_ARRAY(wendi_tree_node) wendi_box_tree;

enum { WENDI_BOX_INDEX_BITS = 28 };

// The boxes in Morton order, as keys whose low bits are their indices. NULL if memory ran out.
uint64_t* wendi_order_boxes(wendi_pool* pool, const wendi_tree_box* boxes, uint32_t count);

static inline uint32_t wendi_box_of_key(uint64_t key) {
    return (uint32_t)key & ((1U << WENDI_BOX_INDEX_BITS) - 1);
}

// These two return false if memory ran out. `found` is emptied first.
bool wendi_build_box_tree(wendi_pool* pool, const wendi_tree_box* boxes, uint32_t count,
                          wendi_box_tree* tree);
bool wendi_find_boxes(wendi_pool* pool, const wendi_box_tree* tree, wendi_tree_box box,
                      wendi_indices* found);

#endif
