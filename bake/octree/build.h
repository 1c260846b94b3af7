// From voxels to a linked octree.
#ifndef WENDI_BUILD_H
#define WENDI_BUILD_H

#include "bake/core/stage.h"
#include "bake/voxels/voxel_set.h"

typedef struct wendi_built_octree {
    wendi_octree tree;
    const wendi_child_masks* masks;
    uint64_t blocked_voxels;
} wendi_built_octree;

// An aligned cube of listed voxels: one block, or every voxel of a cube of 8 << level.
typedef struct wendi_patch {
    uint32_t key;
    uint32_t level;
    const wendi_block* block; // NULL for every voxel
} wendi_patch;

// Patches that do not overlap, in the order of their keys.
typedef struct wendi_voxel_list {
    const wendi_patch* patches;
    const void* blocks; // the memory that the patches point into, if the list owns it
    uint32_t patch_count;
    int32_t counts[3];
    bool listed_are_free;
} wendi_voxel_list;

// Lists a set's blocks, which must outlive the list.
wend_status wendi_list_voxels(const wendi_bake* bake, const wendi_voxel_set* set,
                              wendi_voxel_list* list);

wend_status wendi_build_octree(const wendi_bake* bake, const wendi_voxel_list* list,
                               wendi_built_octree* built);

#endif
