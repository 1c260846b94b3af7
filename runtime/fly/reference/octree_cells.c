#include "runtime/fly/reference/octree_cells.h"

#include "platform/assert.h"
#include "runtime/format/flight/clusters.h"

static const uint64_t voxels_on_face[WENDI_FACES] = {0x1111111111111111, 0x8888888888888888,
                                                     0x000F000F000F000F, 0xF000F000F000F000,
                                                     0x000000000000FFFF, 0xFFFF000000000000};
static const uint8_t children_on_face[WENDI_FACES] = {0x55, 0xAA, 0x33, 0xCC, 0x0F, 0xF0};

wendi_cell wendi_cell_at(const wendi_octree* tree, wendi_voxel voxel) {
    wendi_node node = wendi_node_at(tree, voxel);
    return (wendi_cell){node, wendi_node_is_mixed(tree, node) ? wendi_cell_index(voxel, 0)
                                                              : WENDI_PART_WHOLE};
}

WENDI_INLINE void add(wendi_cell_list* list, wendi_node node, uint32_t part) {
    WENDI_ASSERT(list->count < WENDI_MAX_CELL_NEIGHBOURS);
    list->cells[list->count++] = (wendi_cell){node, part};
}

// The voxels of a leaf that are in bounds and not blocked.
WENDI_INLINE uint64_t free_voxels(const wendi_octree* tree, wendi_node leaf) {
    uint64_t voxels = ~tree->leaves[wendi_node_content(tree, leaf)];
    wendi_voxel corner = wendi_node_corner(tree, leaf);
    for (uint32_t axis = 0; axis < 3; axis++)
        for (int32_t slab = tree->counts[axis] - corner.at[axis]; slab < 4; slab++)
            voxels &= ~(voxels_on_face[2 * axis] << (slab << 2 * axis));
    return voxels;
}

// Adds a node that is entered through its own `face`.
WENDI_INLINE void add_node(const wendi_octree* tree, wendi_node node, uint32_t face,
                           wendi_cell_list* list) {
    if (node == WENDI_NONE || wendi_node_is_solid(tree, node)) return;
    add(list, node, wendi_node_is_mixed(tree, node) ? WENDI_PART_FACE + face : WENDI_PART_WHOLE);
}

static void list_on_face(const wendi_octree* tree, wendi_node node, uint32_t face,
                         wendi_cell_list* list) {
    if (wendi_node_side(tree, node) == 4) {
        for (uint64_t left = free_voxels(tree, node) & voxels_on_face[face]; left; left &= left - 1)
            add(list, node, wendi_lowest_bit(left));
        return;
    }
    for (uint32_t left = children_on_face[face]; left; left &= left - 1) {
        wendi_node child = wendi_node_content(tree, node) * 8 + wendi_lowest_bit(left);
        if (wendi_in_bounds(tree, wendi_node_corner(tree, child)))
            add_node(tree, child, face, list);
    }
}

static void list_beside_voxel(const wendi_octree* tree, wendi_cell cell, wendi_cell_list* list) {
    uint64_t own = free_voxels(tree, cell.node);
    for (uint32_t face = 0; face < WENDI_FACES; face++) {
        uint32_t stride = 1U << (face & ~1U), step = face & 1 ? stride : 0 - stride;
        if (!(voxels_on_face[face] >> cell.part & 1)) {
            if (own >> (cell.part + step) & 1) add(list, cell.node, cell.part + step);
            continue;
        }
        wendi_node next = wendi_node_neighbour(tree, cell.node, face);
        uint32_t opposite = cell.part - 3 * step;
        if (next == WENDI_NONE || !wendi_node_is_mixed(tree, next))
            add_node(tree, next, face ^ 1, list);
        else if (free_voxels(tree, next) >> opposite & 1)
            add(list, next, opposite);
    }
}

void wendi_cell_neighbours(const wendi_octree* tree, wendi_cell cell, wendi_cell_list* list) {
    list->count = 0;
    if (wendi_cell_is_face(cell))
        list_on_face(tree, cell.node, cell.part - WENDI_PART_FACE, list);
    else if (cell.part < WENDI_PART_WHOLE)
        list_beside_voxel(tree, cell, list);
    else
        for (uint32_t face = 0; face < WENDI_FACES; face++)
            add_node(tree, wendi_node_neighbour(tree, cell.node, face), face ^ 1, list);
}

wendi_cell_box wendi_box_of_cell(const wendi_octree* tree, wendi_cell cell) {
    wendi_voxel low = wendi_node_corner(tree, cell.node), high;
    if (cell.part < WENDI_PART_WHOLE) {
        wendi_f4 centre = wendi_voxel_centre(wendi_leaf_voxel(low, cell.part));
        return (wendi_cell_box){centre, centre};
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t end = low.at[axis] + wendi_node_side(tree, cell.node);
        high.at[axis] = wendi_clamp_i32(end, 0, tree->counts[axis]) - 1;
        if (cell.part == WENDI_PART_FACE + 2 * axis) high.at[axis] = low.at[axis];
        if (cell.part == WENDI_PART_FACE + 2 * axis + 1) low.at[axis] = high.at[axis];
    }
    return (wendi_cell_box){wendi_voxel_centre(low), wendi_voxel_centre(high)};
}
