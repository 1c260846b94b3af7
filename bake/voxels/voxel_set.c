#include "bake/voxels/voxel_set.h"

static uint32_t* find_slot(const wendi_voxel_set* set, uint32_t key) {
    uint32_t at = (uint32_t)((key * 0x9E3779B97F4A7C15ULL) >> 32);
    for (;; at++) {
        uint32_t* slot = &set->slots[at & (set->slot_count - 1)];
        if (*slot == 0 || set->blocks.items[*slot - 1].key == key) return slot;
    }
}

static bool widen_table(wendi_pool* pool, wendi_voxel_set* set) {
    uint32_t slot_count = wendi_max_u32(64, set->slot_count * 2);
    uint32_t* slots = WENDI_NEW(pool, uint32_t, slot_count);
    if (!slots) return false;
    wendi_release(pool, set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    for (uint32_t i = 0; i < set->blocks.count; i++)
        *find_slot(set, set->blocks.items[i].key) = i + 1;
    return true;
}

wendi_block* wendi_voxel_set_block(wendi_pool* pool, wendi_voxel_set* set, uint32_t key) {
    uint32_t found = set->slots ? *find_slot(set, key) : 0;
    if (found == 0) {
        if (set->blocks.count >= set->slot_count / 2 && !widen_table(pool, set)) return NULL;
        if (!WENDI_PUSH(pool, set->blocks, (wendi_keyed_block){.key = key})) return NULL;
        found = *find_slot(set, key) = set->blocks.count;
    }
    return &set->blocks.items[found - 1].block;
}

const wendi_block* wendi_voxel_set_find(const wendi_voxel_set* set, uint32_t key) {
    uint32_t found = set->slots ? *find_slot(set, key) : 0;
    return found ? &set->blocks.items[found - 1].block : NULL;
}

void wendi_voxel_set_add(wendi_pool* pool, wendi_voxel_set* set, const wendi_voxel_set* other) {
    for (uint32_t i = 0; i < other->blocks.count; i++) {
        const wendi_keyed_block* source = &other->blocks.items[i];
        wendi_block* block = wendi_voxel_set_block(pool, set, source->key);
        if (!block) return;
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) block->planes[z] |= source->block.planes[z];
    }
}

void wendi_voxel_set_remove(wendi_voxel_set* set, const wendi_voxel_set* other) {
    for (uint32_t i = 0; set->slots && i < other->blocks.count; i++) {
        const wendi_keyed_block* source = &other->blocks.items[i];
        uint32_t found = *find_slot(set, source->key);
        for (uint32_t z = 0; found && z < WENDI_BLOCK_SIDE; z++)
            set->blocks.items[found - 1].block.planes[z] &= ~source->block.planes[z];
    }
}

void wendi_voxel_set_release(wendi_pool* pool, wendi_voxel_set* set) {
    WENDI_RELEASE(pool, set->blocks.items, set->slots);
    *set = (wendi_voxel_set){0};
}
