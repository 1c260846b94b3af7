// The surface of the voxels that are not open, with the faces in each block merged into rectangles.
#include "runtime/draw/painter.h"

// Each voxel's bit says whether its neighbour across `face` is free. `beyond` is the next block.
static uint64_t free_across(const wendi_block* here, const wendi_block* beyond, uint32_t face,
                            uint32_t z) {
    uint64_t plane = here->planes[z], next = beyond->planes[z];
    switch (face) {
    case 0: return (plane << 1 & ~WENDI_FIRST_COLUMN) | (next >> 7 & WENDI_FIRST_COLUMN);
    case 1: return (plane & ~WENDI_FIRST_COLUMN) >> 1 | (next & WENDI_FIRST_COLUMN) << 7;
    case 2: return plane << 8 | next >> 56;
    case 3: return plane >> 8 | next << 56;
    case 4: return z > 0 ? here->planes[z - 1] : beyond->planes[WENDI_BLOCK_SIDE - 1];
    default: return z + 1 < WENDI_BLOCK_SIDE ? here->planes[z + 1] : beyond->planes[0];
    }
}

static bool has_all(uint64_t plane, uint64_t bits) {
    return (plane & bits) == bits;
}

// Grows the first voxel of plane `z` into a box one voxel thick along `axis`, and removes that.
static wendi_voxel_box take_rectangle(wendi_block* left, wendi_voxel corner, uint32_t z,
                                      uint32_t axis) {
    uint64_t plane = left->planes[z];
    uint32_t bit = wendi_lowest_bit(plane), sides[3] = {1, 1, 1};
    uint64_t row = 1ULL << bit;
    for (; axis != 0 && bit % 8 + sides[0] < 8 && has_all(plane, row << 1); sides[0]++)
        row |= row << 1;
    uint64_t rows = row;
    for (; axis != 1 && bit / 8 + sides[1] < 8 && has_all(plane, rows << 8); sides[1]++)
        rows |= rows << 8;
    left->planes[z] &= ~rows;
    for (; axis != 2 && z + sides[2] < 8 && has_all(left->planes[z + sides[2]], rows); sides[2]++)
        left->planes[z + sides[2]] &= ~rows;
    wendi_voxel_box box = {.low = wendi_block_voxel(corner, z * 64 + bit)};
    for (uint32_t i = 0; i < 3; i++) box.high.at[i] = box.low.at[i] + (int32_t)sides[i];
    return box;
}

static void draw_block_faces(const wendi_painter* painter, wendi_voxel corner,
                             const wendi_block* free_voxels, uint32_t face) {
    const wendi_octree* tree = painter->open->stored;
    wendi_voxel next = corner;
    next.at[face / 2] += face & 1 ? WENDI_BLOCK_SIDE : -WENDI_BLOCK_SIDE;
    wendi_block beyond = {{0}};
    if (wendi_in_bounds(tree, next)) beyond = wendi_open_block(painter->open, next);
    wendi_block exposed = wendi_block_in_bounds(tree->counts, corner);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        exposed.planes[z] &= ~free_voxels->planes[z] & free_across(free_voxels, &beyond, face, z);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        while (exposed.planes[z])
            wendi_paint_voxel_face(painter, take_rectangle(&exposed, corner, z, face / 2), face, 0);
}

// Only the blocks on a closed cube's faces can be exposed.
static void draw_closed_cube(const wendi_painter* painter, wendi_voxel_box box, uint32_t shift) {
    for (uint32_t face = 0; face < WENDI_FACES; face++) {
        uint32_t axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        wendi_voxel beyond = box.low, block = box.low;
        beyond.at[axis] += face & 1 ? 1 << shift : -1;
        if (!wendi_in_bounds(painter->open->stored, beyond) ||
            wendi_cube_at(painter->open, beyond, shift).kind == WENDI_SPACE_CLOSED)
            continue;
        if (face & 1) block.at[axis] = box.high.at[axis] - WENDI_BLOCK_SIDE;
        for (; block.at[v] < box.high.at[v]; block.at[v] += WENDI_BLOCK_SIDE)
            for (block.at[u] = box.low.at[u]; block.at[u] < box.high.at[u];
                 block.at[u] += WENDI_BLOCK_SIDE)
                draw_block_faces(painter, block, &(wendi_block){{0}}, face);
    }
}

// Returns whether its children are still to be drawn.
static bool draw_cube(const wendi_painter* painter, wendi_voxel corner, uint32_t shift) {
    wendi_voxel_box box;
    if (!wendi_visible_cube(painter, corner, 1 << shift, &box)) return false;
    wendi_space_kind kind = wendi_cube_at(painter->open, corner, shift).kind;
    if (kind == WENDI_SPACE_CLOSED) draw_closed_cube(painter, box, shift);
    if (kind != WENDI_SPACE_MIXED || shift > 3) return kind == WENDI_SPACE_MIXED;
    wendi_block open = wendi_open_block(painter->open, corner);
    for (uint32_t face = 0; face < WENDI_FACES; face++)
        draw_block_faces(painter, corner, &open, face);
    return false;
}

void wendi_draw_blocked(const wendi_painter* painter) {
    wendi_open_tree* tree = painter->open;
    for (wendi_cube_walk at = wendi_first_cube(tree); at.shift < tree->stored->root_shift;)
        wendi_next_cube(tree, &at, draw_cube(painter, at.corner, at.shift));
}
