// The octree of the voxels that are open for one radius. Only that of the geometry is stored, so a
// cube is judged when it is asked for, and the answers near the last few are kept.
#ifndef WENDI_FLY_TRACE_OPEN_TREE_H
#define WENDI_FLY_TRACE_OPEN_TREE_H

#include "runtime/fly/trace/clearance.h"

typedef struct wendi_kept_block {
    uint64_t closed[8]; // by leaf
    uint8_t states[9];  // of each leaf, and of the block: a kind or, if it is clear, a shift
} wendi_kept_block;

enum { WENDI_KEPT_BLOCK_BYTES = sizeof(wendi_kept_block) + sizeof(uint32_t) };

typedef struct wendi_open_tree {
    const wendi_flight* flight;
    const wendi_octree* stored;
    wendi_work* work;
    float radius;
    float reach;                              // by which the flier keeps from the stored voxels
    bool is_stored;                           // the open voxels are the free ones
    uint32_t cubes[WENDI_MAX_LAYERS - 2][64]; // of 16 voxels and up
    uint32_t slot_mask;
    uint32_t* block_keys;
    wendi_kept_block* blocks;
} wendi_open_tree;

typedef enum wendi_space_kind {
    WENDI_SPACE_MIXED, // or not known to be either of the others
    WENDI_SPACE_CLOSED,
    WENDI_SPACE_CLEAR // the flier fits anywhere between the centres of its voxels
} wendi_space_kind;

// What lies out of bounds means nothing.
typedef struct wendi_open_cube {
    uint64_t closed; // if a leaf was asked for, its voxels that are not open
    wendi_space_kind kind;
    uint32_t shift; // of the largest clear cube that holds a clear one
} wendi_open_cube;

// Keeps blocks in `room`, which must hold one at least and be aligned for one.
void wendi_open_tree_begin(wendi_open_tree* tree, const wendi_flight* flight, float radius,
                           void* room, size_t bytes, wendi_work* work);

// The open voxels of the block round `voxel`, which must be in bounds.
wendi_block wendi_open_block(wendi_open_tree* tree, wendi_voxel voxel);

wendi_open_cube wendi_judge_cube(wendi_open_tree* tree, wendi_voxel voxel, uint32_t shift);

WENDI_INLINE wendi_open_cube wendi_stored_cube(const wendi_octree* tree, wendi_voxel voxel,
                                               uint32_t shift) {
    const wendi_open_cube closed = {UINT64_MAX, WENDI_SPACE_CLOSED, 0}, mixed = {0};
    const uint64_t siblings = 0x330033, packed = wendi_pack_voxel(voxel);
    const wendi_wide_branch* branch = tree->wide;
    for (uint32_t at = tree->root_shift - 2;; at -= 2) {
        uint32_t cell = wendi_packed_cell(packed, at), morton = wendi_morton_of_cell[cell];
        if (at < shift || !(branch->mixed >> morton & 1)) {
            uint64_t occupied = branch->occupied >> (cell & 0x2A) & siblings;
            if (!occupied) return (wendi_open_cube){0, WENDI_SPACE_CLEAR, at + 1};
            if (at < shift)
                return occupied == siblings && !(branch->mixed >> (morton & 56) & 255) ? closed
                                                                                       : mixed;
            return branch->occupied >> cell & 1 ? closed
                                                : (wendi_open_cube){0, WENDI_SPACE_CLEAR, at};
        }
        uint32_t child = branch->first_child + wendi_rank(branch->mixed, morton);
        if (at == 2) return (wendi_open_cube){.closed = tree->leaves[child]};
        if (at == shift) return mixed;
        branch = &tree->wide[child];
    }
}

// The aligned cube of 1 << shift round `voxel`, which must be in bounds: from a leaf, of shift 2,
// up to a child of the root.
WENDI_INLINE wendi_open_cube wendi_cube_at(wendi_open_tree* tree, wendi_voxel voxel,
                                           uint32_t shift) {
    return tree->is_stored ? wendi_stored_cube(tree->stored, voxel, shift)
                           : wendi_judge_cube(tree, voxel, shift);
}

WENDI_INLINE wendi_voxel wendi_cube_corner(wendi_voxel voxel, uint32_t shift) {
    for (uint32_t axis = 0; axis < 3; axis++) voxel.at[axis] &= -(1 << shift);
    return voxel;
}

// A walk over the tree's cubes, depth first. It is over when `shift` is the root's.
typedef struct wendi_cube_walk {
    wendi_voxel corner;
    uint32_t shift;
} wendi_cube_walk;

static inline wendi_cube_walk wendi_first_cube(const wendi_open_tree* tree) {
    return (wendi_cube_walk){.shift = tree->stored->root_shift - 1};
}

// Goes on to a cube's first child, or else past all of it. That may be out of bounds.
void wendi_next_cube(const wendi_open_tree* tree, wendi_cube_walk* walk, bool enters);

#endif
