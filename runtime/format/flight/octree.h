// The sparse voxel octree (Brewer, Game AI Pro 3, chapter 21).
//
// Only nodes with children, the branches, are stored: layer by layer from the root, and in Morton
// order within a layer. Any other node is a slot of its parent. A branch of layer 0 is a block of
// 8^3 voxels whose mixed children are leaves of 4^3. A blob holds the child masks and the leaves;
// the links follow from them and are made at load, which is cheaper than validating stored ones.
// Voxels outside the bounds mean nothing: a node is solid if all that it has inside is blocked.
#ifndef WENDI_FORMAT_FLIGHT_OCTREE_H
#define WENDI_FORMAT_FLIGHT_OCTREE_H

#include "platform/bits.h"
#include "platform/vector.h"
#include "runtime/format/blob/slice.h"

enum { WENDI_MAX_SIDE = 8192, WENDI_MAX_LAYERS = 12, WENDI_MAX_BRANCHES = 1 << 24 };

typedef struct wendi_voxel {
    int32_t at[3];
} wendi_voxel;

// Bit x + 2y + 4z stands for a child. A child that is neither mixed nor solid is open.
typedef struct wendi_child_masks {
    uint8_t mixed;
    uint8_t solid;
} wendi_child_masks;

// Eight times the parent's index plus the child's slot, or WENDI_NONE.
typedef uint32_t wendi_node;

// A face is twice its axis, plus one on the positive side.
enum { WENDI_FACES = 6 };

typedef struct wendi_branch {
    uint16_t corner[3];
    wendi_child_masks children;
    uint32_t layer;
    uint32_t first_child;               // a branch, or in layer 0 a leaf
    wendi_node self;                    // its slot in its parent
    wendi_node neighbours[WENDI_FACES]; // of the same size or larger
} wendi_branch;

// Two layers in one, as 4^3 cells, so that a ray or a look-up takes half the steps.
typedef struct wendi_wide_branch {
    uint64_t occupied; // bit x + 4y + 16z: mixed or solid
    uint64_t mixed;    // in Morton order, to rank the children
    uint32_t first_child;
} wendi_wide_branch;

typedef struct wendi_octree {
    const wendi_wide_branch* wide;
    const uint64_t* leaves; // bit x + 4y + 16z is set where blocked
    const wendi_branch* branches;
    uint32_t root_shift; // the root's side is 1 << root_shift
    int32_t counts[3];   // the bounds, in voxels
    float last_voxel[4]; // one less, as a ray needs them
    uint32_t branch_count;
    uint32_t leaf_count;
} wendi_octree;

// Even and at least 4, so that wide branches tile the tree.
uint32_t wendi_root_shift(const int32_t counts[3]);

// Checks the masks and makes the links. `tree` comes with its leaves, bounds and both counts;
// `branches` and `wide` each have room for `branch_count` items.
wend_status wendi_octree_link_sliced(wendi_octree* tree, const wendi_child_masks* masks,
                                     wendi_branch* branches, wendi_wide_branch* wide,
                                     wendi_slice* slice, wend_error* error);

static inline wend_status wendi_octree_link(wendi_octree* tree, const wendi_child_masks* masks,
                                            wendi_branch* branches, wendi_wide_branch* wide,
                                            wend_error* error) {
    return wendi_octree_link_sliced(tree, masks, branches, wide, WENDI_WHOLE, error);
}

// From x + 4y + 16z to the same cell's Morton index.
extern const uint8_t wendi_morton_of_cell[64];

WENDI_INLINE uint32_t wendi_cell_index(wendi_voxel voxel, uint32_t shift) {
    return (uint32_t)((voxel.at[0] >> shift & 3) | (voxel.at[1] >> shift & 3) << 2 |
                      (voxel.at[2] >> shift & 3) << 4);
}

// Sixteen bits an axis, for a descent that asks for a voxel's cell again and again.
WENDI_INLINE uint64_t wendi_pack_voxel(wendi_voxel voxel) {
    return (uint32_t)(voxel.at[0] | voxel.at[1] << 16) | (uint64_t)voxel.at[2] << 32;
}

#define WENDI_PACKED_CELL_BITS 0x300030003

// As wendi_cell_index. The product gathers two bits of each axis at its top.
WENDI_INLINE uint32_t wendi_packed_cell(uint64_t packed, uint32_t shift) {
    return (uint32_t)((packed >> shift & WENDI_PACKED_CELL_BITS) * 0x400100040000000 >> 58);
}

WENDI_INLINE bool wendi_in_bounds(const wendi_octree* tree, wendi_voxel voxel) {
    return (uint32_t)voxel.at[0] < (uint32_t)tree->counts[0] &&
           (uint32_t)voxel.at[1] < (uint32_t)tree->counts[1] &&
           (uint32_t)voxel.at[2] < (uint32_t)tree->counts[2];
}

// The voxels of the leaf at `corner` that are in bounds.
uint64_t wendi_leaf_in_bounds(const wendi_octree* tree, wendi_voxel corner);

// The blocked voxels of the aligned 4^3 cube round `voxel`, which must be in bounds.
uint64_t wendi_leaf_at(const wendi_octree* tree, wendi_voxel voxel);

// Whether `voxel` is in bounds and not blocked.
bool wendi_is_free(const wendi_octree* tree, wendi_voxel voxel);

// The smallest node that holds `voxel`, which must be in bounds: open, solid or a leaf.
wendi_node wendi_node_at(const wendi_octree* tree, wendi_voxel voxel);

// The node of the same size or larger across `face`, or WENDI_NONE outside the bounds.
wendi_node wendi_node_neighbour(const wendi_octree* tree, wendi_node node, uint32_t face);

WENDI_INLINE const wendi_branch* wendi_node_parent(const wendi_octree* tree, wendi_node node) {
    return &tree->branches[node >> 3];
}

WENDI_INLINE bool wendi_node_is_mixed(const wendi_octree* tree, wendi_node node) {
    return wendi_node_parent(tree, node)->children.mixed >> (node & 7) & 1;
}

WENDI_INLINE bool wendi_node_is_solid(const wendi_octree* tree, wendi_node node) {
    return wendi_node_parent(tree, node)->children.solid >> (node & 7) & 1;
}

// The side in voxels: 4 for a leaf.
WENDI_INLINE int32_t wendi_node_side(const wendi_octree* tree, wendi_node node) {
    return 4 << wendi_node_parent(tree, node)->layer;
}

// For a mixed node: its index among the branches or, if its side is 4, among the leaves.
WENDI_INLINE uint32_t wendi_node_content(const wendi_octree* tree, wendi_node node) {
    const wendi_branch* parent = wendi_node_parent(tree, node);
    return parent->first_child + wendi_rank(parent->children.mixed, node & 7);
}

WENDI_INLINE wendi_voxel wendi_child_corner(wendi_voxel corner, uint32_t slot, int32_t child_side) {
    for (uint32_t axis = 0; axis < 3; axis++)
        corner.at[axis] += (int32_t)(slot >> axis & 1) * child_side;
    return corner;
}

WENDI_INLINE wendi_voxel wendi_node_corner(const wendi_octree* tree, wendi_node node) {
    const uint16_t* corner = wendi_node_parent(tree, node)->corner;
    return wendi_child_corner((wendi_voxel){{corner[0], corner[1], corner[2]}}, node & 7,
                              wendi_node_side(tree, node));
}

// The point `offset` voxels along every axis from a voxel's corner.
static inline wendi_exact wendi_exact_in(wendi_voxel voxel, double offset) {
    return (wendi_exact){{voxel.at[0] + offset, voxel.at[1] + offset, voxel.at[2] + offset}};
}

// The voxel that bit `index` of a leaf stands for.
WENDI_INLINE wendi_voxel wendi_leaf_voxel(wendi_voxel corner, uint32_t index) {
    for (uint32_t axis = 0; axis < 3; axis++) corner.at[axis] += (int32_t)(index >> 2 * axis & 3);
    return corner;
}

#endif
