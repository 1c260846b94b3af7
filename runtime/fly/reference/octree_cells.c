#include "runtime/fly/reference/octree_cells.h"

#include "platform/assert.h"

static const uint64_t voxels_on_face[WENDI_FACES] = {0x1111111111111111, 0x8888888888888888,
                                                     0x000F000F000F000F, 0xF000F000F000F000,
                                                     0x000000000000FFFF, 0xFFFF000000000000};
static const uint8_t children_on_face[WENDI_FACES] = {0x55, 0xAA, 0x33, 0xCC, 0x0F, 0xF0};

WENDI_INLINE wendi_voxel corner_of(wendi_open_cell cell) {
    return (wendi_voxel){{(uint16_t)cell, (uint16_t)(cell >> 16), (uint16_t)(cell >> 32)}};
}

WENDI_INLINE wendi_open_cell cube_round(wendi_voxel voxel, uint32_t shift) {
    return (wendi_pack_voxel(voxel) & ~(((1ULL << shift) - 1) * 0x100010001)) |
           shift * (1ULL << WENDI_CELL_SHIFT_AT);
}

wendi_open_cell wendi_open_cell_at(wendi_open_tree* tree, wendi_voxel voxel) {
    wendi_open_cube cube = wendi_cube_at(tree, voxel, 2);
    return cube_round(voxel, cube.kind == WENDI_SPACE_CLEAR ? cube.shift : 0);
}

WENDI_INLINE void add(wendi_cell_list* list, wendi_open_cell cell) {
    WENDI_ASSERT(list->count < WENDI_MAX_CELL_NEIGHBOURS);
    list->cells[list->count++] = cell;
}

// Adds a cube that is entered through its own `face`.
WENDI_INLINE void add_cube(wendi_open_tree* tree, wendi_voxel corner, uint32_t shift, uint32_t face,
                           wendi_cell_list* list) {
    if (!wendi_in_bounds(tree->stored, corner)) return;
    wendi_open_cube cube = wendi_cube_at(tree, corner, shift);
    if (cube.kind == WENDI_SPACE_CLEAR) add(list, cube_round(corner, cube.shift));
    if (cube.kind == WENDI_SPACE_MIXED)
        add(list, cube_round(corner, shift) | (uint64_t)(face + 1) << WENDI_CELL_FACE_AT);
}

static void list_on_face(wendi_open_tree* tree, wendi_voxel corner, uint32_t shift, uint32_t face,
                         wendi_cell_list* list) {
    if (shift > 2) {
        for (uint32_t left = children_on_face[face]; left; left &= left - 1)
            add_cube(tree, wendi_child_corner(corner, wendi_lowest_bit(left), 1 << (shift - 1)),
                     shift - 1, face, list);
        return;
    }
    for (uint64_t left = ~wendi_cube_at(tree, corner, 2).closed & voxels_on_face[face]; left;
         left &= left - 1) {
        wendi_voxel voxel = wendi_leaf_voxel(corner, wendi_lowest_bit(left));
        if (wendi_in_bounds(tree->stored, voxel)) add(list, wendi_pack_voxel(voxel));
    }
}

WENDI_INLINE wendi_voxel across(wendi_voxel voxel, uint32_t face, int32_t side) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (axis == face / 2) voxel.at[axis] += face & 1 ? side : -side;
    return voxel;
}

static void list_beside_voxel(wendi_open_tree* tree, wendi_voxel voxel, wendi_cell_list* list) {
    wendi_open_cube own = wendi_cube_at(tree, voxel, 2);
    uint32_t bit = wendi_cell_index(voxel, 0);
    for (uint32_t face = 0; face < WENDI_FACES; face++) {
        wendi_voxel next = across(voxel, face, 1);
        if (!wendi_in_bounds(tree->stored, next)) continue;
        wendi_open_cube cube = voxels_on_face[face] >> bit & 1 ? wendi_cube_at(tree, next, 2) : own;
        if (cube.kind == WENDI_SPACE_CLEAR)
            add(list, cube_round(next, cube.shift));
        else if (!(cube.closed >> wendi_cell_index(next, 0) & 1))
            add(list, wendi_pack_voxel(next));
    }
}

void wendi_cell_neighbours(wendi_open_tree* tree, wendi_open_cell cell, wendi_cell_list* list) {
    wendi_voxel corner = corner_of(cell);
    uint32_t shift = wendi_cell_shift(cell);
    list->count = 0;
    if (wendi_cell_is_face(cell))
        list_on_face(tree, corner, shift, (uint32_t)(cell >> WENDI_CELL_FACE_AT) - 1, list);
    else if (shift == 0)
        list_beside_voxel(tree, corner, list);
    else
        for (uint32_t face = 0; face < WENDI_FACES; face++)
            add_cube(tree, across(corner, face, 1 << shift), shift, face ^ 1, list);
}

wendi_open_cell_box wendi_box_of_cell(const wendi_octree* tree, wendi_open_cell cell) {
    wendi_voxel low = corner_of(cell), high;
    uint32_t shift = wendi_cell_shift(cell), part = (uint32_t)(cell >> WENDI_CELL_FACE_AT);
    if (shift == 0) return (wendi_open_cell_box){wendi_voxel_centre(low), wendi_voxel_centre(low)};
    for (uint32_t axis = 0; axis < 3; axis++) {
        high.at[axis] = wendi_clamp_i32(low.at[axis] + (1 << shift), 0, tree->counts[axis]) - 1;
        if (part == 2 * axis + 1) high.at[axis] = low.at[axis];
        if (part == 2 * axis + 2) low.at[axis] = high.at[axis];
    }
    return (wendi_open_cell_box){wendi_voxel_centre(low), wendi_voxel_centre(high)};
}
