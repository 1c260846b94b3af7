#include "runtime/format/flight/octree.h"

#include "platform/error.h"

const uint8_t wendi_morton_of_cell[64] = {
    0,  1,  8,  9,  2,  3,  10, 11, 16, 17, 24, 25, 18, 19, 26, 27, 4,  5,  12, 13, 6,  7,
    14, 15, 20, 21, 28, 29, 22, 23, 30, 31, 32, 33, 40, 41, 34, 35, 42, 43, 48, 49, 56, 57,
    50, 51, 58, 59, 36, 37, 44, 45, 38, 39, 46, 47, 52, 53, 60, 61, 54, 55, 62, 63};

uint32_t wendi_root_shift(const int32_t counts[3]) {
    uint32_t shift = 4;
    for (uint32_t axis = 0; axis < 3; axis++)
        while (counts[axis] > 1 << shift) shift += 2;
    return shift;
}

uint64_t wendi_leaf_in_bounds(const wendi_octree* tree, wendi_voxel corner) {
    static const uint64_t repeats[3] = {0x1111111111111111, 0x0001000100010001, 1};
    uint64_t kept = UINT64_MAX;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t slabs = wendi_clamp_i32(tree->counts[axis] - corner.at[axis], 0, 4);
        if (slabs < 4) kept &= ((1ULL << (slabs << 2 * axis)) - 1) * repeats[axis];
    }
    return kept;
}

uint64_t wendi_leaf_at(const wendi_octree* tree, wendi_voxel voxel) {
    uint32_t index = 0;
    for (uint32_t shift = tree->root_shift - 2; shift > 0; shift -= 2) {
        const wendi_wide_branch* branch = &tree->wide[index];
        uint32_t cell = wendi_cell_index(voxel, shift), morton = wendi_morton_of_cell[cell];
        if (!(branch->mixed >> morton & 1)) return 0 - (branch->occupied >> cell & 1);
        index = branch->first_child + wendi_rank(branch->mixed, morton);
    }
    return tree->leaves[index];
}

bool wendi_is_free(const wendi_octree* tree, wendi_voxel voxel) {
    return wendi_in_bounds(tree, voxel) &&
           !(wendi_leaf_at(tree, voxel) >> wendi_cell_index(voxel, 0) & 1);
}

wendi_node wendi_node_at(const wendi_octree* tree, wendi_voxel voxel) {
    uint32_t branch = 0;
    for (uint32_t shift = tree->root_shift - 1;; shift--) {
        wendi_node node = branch * 8;
        for (uint32_t axis = 0; axis < 3; axis++)
            node |= (uint32_t)(voxel.at[axis] >> shift & 1) << axis;
        if (shift == 2 || !wendi_node_is_mixed(tree, node)) return node;
        branch = wendi_node_content(tree, node);
    }
}

wendi_node wendi_node_neighbour(const wendi_octree* tree, wendi_node node, uint32_t face) {
    uint32_t axis = face >> 1, mirrored = (node & 7) ^ (1U << axis);
    if ((node >> axis & 1) != (face & 1)) {
        wendi_node sibling = (node & ~7U) | mirrored;
        return wendi_in_bounds(tree, wendi_node_corner(tree, sibling)) ? sibling : WENDI_NONE;
    }
    wendi_node outer = wendi_node_parent(tree, node)->neighbours[face];
    if (outer == WENDI_NONE || !wendi_node_is_mixed(tree, outer)) return outer;
    return wendi_node_content(tree, outer) * 8 + mirrored;
}

// Gives each branch its place and its children's place.
static wend_status place_branches(const wendi_octree* tree, const wendi_child_masks* masks,
                                  wendi_branch* branches, wendi_slice* slice, wend_error* error) {
    uint32_t *below_root = &slice->carried[0], *leaves = &slice->carried[1];
    WENDI_PASS(slice, index, tree->branch_count, WENDI_LOAD_OCTREE_PLACE_CYCLES) {
        wendi_branch* branch = &branches[index];
        if (index == 0) *branch = (wendi_branch){.layer = tree->root_shift - 3, .self = WENDI_NONE};
        wendi_child_masks children = branch->children = masks[index];
        branch->first_child = branch->layer ? 1 + *below_root : *leaves;
        *(branch->layer ? below_root : leaves) += wendi_count_bits(children.mixed);
        if (*below_root >= tree->branch_count || (children.mixed & children.solid))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "octree node %u has impossible children",
                              index);
        for (uint32_t left = children.mixed | children.solid; left; left &= left - 1) {
            wendi_node node = index * 8 + wendi_lowest_bit(left);
            wendi_voxel corner = wendi_node_corner(tree, node);
            if (!wendi_in_bounds(tree, corner))
                return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                                  "octree node %u has a child out of bounds", index);
            if (branch->layer == 0 || !wendi_node_is_mixed(tree, node)) continue;
            slice->spent += WENDI_LOAD_OCTREE_CHILD_CYCLES;
            branches[wendi_node_content(tree, node)] = (wendi_branch){
                .corner = {(uint16_t)corner.at[0], (uint16_t)corner.at[1], (uint16_t)corner.at[2]},
                .layer = branch->layer - 1,
                .self = node};
        }
        bool is_last = index == *below_root;
        if (is_last && (index + 1 != tree->branch_count || *leaves != tree->leaf_count))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                              "the octree refers to %u nodes and %u leaves but has %u and %u",
                              index + 1, *leaves, tree->branch_count, tree->leaf_count);
    }
    return WEND_OK;
}

static void widen(const wendi_octree* tree, uint32_t index, wendi_wide_branch* wide) {
    uint64_t mixed = 0, solid = 0, occupied = 0;
    for (uint32_t slot = 0; slot < 8; slot++) {
        wendi_node node = index * 8 + slot;
        if (wendi_node_is_solid(tree, node)) solid |= 255ULL << 8 * slot;
        if (!wendi_node_is_mixed(tree, node)) continue;
        wendi_child_masks below = tree->branches[wendi_node_content(tree, node)].children;
        mixed |= (uint64_t)below.mixed << 8 * slot;
        solid |= (uint64_t)below.solid << 8 * slot;
    }
    for (uint32_t cell = 0; cell < 64; cell++)
        occupied |= ((mixed | solid) >> wendi_morton_of_cell[cell] & 1) << cell;
    wide->mixed = mixed;
    wide->occupied = occupied;
}

wend_status wendi_octree_link_sliced(wendi_octree* tree, const wendi_child_masks* masks,
                                     wendi_branch* branches, wendi_wide_branch* wide,
                                     wendi_slice* slice, wend_error* error) {
    if (tree->branch_count == 0 || tree->branch_count > WENDI_MAX_BRANCHES)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the octree has %u nodes; 1 to %d are allowed",
                          tree->branch_count, WENDI_MAX_BRANCHES);
    tree->root_shift = wendi_root_shift(tree->counts);
    for (uint32_t axis = 0; axis < 4; axis++)
        tree->last_voxel[axis] = axis < 3 ? (float)(tree->counts[axis] - 1) : 0;
    tree->branches = branches;
    tree->wide = wide;
    WENDI_TRY(place_branches(tree, masks, branches, slice, error));

    // Children follow in their parents' order, so each run starts where the one before it ends.
    uint32_t *wide_count = &slice->carried[0], *next_child = &slice->carried[1];
    WENDI_PASS(slice, index, tree->branch_count, WENDI_LOAD_OCTREE_LINK_CYCLES) {
        wendi_branch* branch = &branches[index];
        for (uint32_t face = 0; face < WENDI_FACES; face++)
            branch->neighbours[face] =
                index ? wendi_node_neighbour(tree, branch->self, face) : WENDI_NONE;
        if (branch->layer % 2 == 0) continue;
        if (index == 0 || (branch->layer == 1 && branch[-1].layer != 1))
            *next_child = branch->layer > 1; // after the root, or else the first leaf
        wendi_wide_branch* made = &wide[(*wide_count)++];
        widen(tree, index, made);
        slice->spent += WENDI_LOAD_OCTREE_WIDEN_CYCLES;
        made->first_child = *next_child;
        *next_child += wendi_count_bits(made->mixed);
    }
    return WEND_OK;
}
