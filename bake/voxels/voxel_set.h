// A sparse set of voxels: a hash table of the blocks that have any.
#ifndef WENDI_VOXEL_SET_H
#define WENDI_VOXEL_SET_H

#include "bake/core/pool.h"
#include "runtime/format/flight/block.h"

typedef struct wendi_keyed_block {
    wendi_block block;
    uint32_t key;
} wendi_keyed_block;

// All zero is empty.
typedef struct wendi_voxel_set {
    WENDI_ARRAY(wendi_keyed_block) blocks;
    uint32_t* slots; // an index into `blocks` plus one, or 0
    uint32_t slot_count;
} wendi_voxel_set;

// The block with that key, added empty if new; NULL if memory ran out. Adding moves the others.
wendi_block* wendi_voxel_set_block(wendi_pool* pool, wendi_voxel_set* set, uint32_t key);

// NULL if the set has no block with that key.
const wendi_block* wendi_voxel_set_find(const wendi_voxel_set* set, uint32_t key);

// A block's place in `blocks`.
static inline uint32_t wendi_voxel_set_index(const wendi_voxel_set* set, const wendi_block* block) {
    return (uint32_t)((const wendi_keyed_block*)block - set->blocks.items);
}

// These put `other`'s voxels into `set`, and take them out. The pool records a lack of memory.
void wendi_voxel_set_add(wendi_pool* pool, wendi_voxel_set* set, const wendi_voxel_set* other);
void wendi_voxel_set_remove(wendi_voxel_set* set, const wendi_voxel_set* other);

void wendi_voxel_set_release(wendi_pool* pool, wendi_voxel_set* set);

#endif
