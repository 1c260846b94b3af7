// A ball of voxels is a union of boxes, and growing by a box is growing along each axis in turn.
#include "runtime/fly/trace/dilation.h"

#include "runtime/fly/trace/beam.h"

#include <string.h>

enum { MARGIN = 4, WINDOW = WENDI_BLOCK_SIDE + 2 * MARGIN };

// The block and a leaf all round it: bit x of rows[y][z]. A leaf's planes fit the rows of a word.
typedef union window {
    uint16_t rows[WINDOW][WINDOW];
    uint64_t words[WINDOW][WINDOW / 4];
} window;

// The wide branch of 16 voxels round `voxel`, or NULL if that is all free.
WENDI_INLINE const wendi_wide_branch* branch_at(const wendi_octree* tree, wendi_voxel voxel) {
    const wendi_wide_branch* branch = tree->wide;
    uint64_t packed = wendi_pack_voxel(voxel);
    for (uint32_t shift = tree->root_shift - 2; shift > 2; shift -= 2) {
        uint32_t cell = wendi_packed_cell(packed, shift);
        if (!(branch->occupied >> cell & 1)) return NULL;
        branch = wendi_wide_child(tree, branch, cell);
    }
    return branch;
}

// Returns how many leaves had something.
static uint32_t fill_window(const wendi_octree* tree, wendi_voxel corner, window* view) {
    // Along each axis the window lies across two wide branches.
    wendi_voxel firsts[2];
    uint64_t ranges[2][3];
    bool is_cut = false;
    for (uint32_t axis = 0; axis < 3; axis++) {
        firsts[0].at[axis] = (corner.at[axis] - MARGIN) & ~15;
        firsts[1].at[axis] = firsts[0].at[axis] + 16;
        ranges[0][axis] = wendi_cells_in_range[axis][corner.at[axis] & 8 ? 1 : 3];
        ranges[1][axis] = ~ranges[0][axis];
        is_cut |= corner.at[axis] + WENDI_BLOCK_SIDE + MARGIN > tree->counts[axis];
    }
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < 8; slot++) {
        wendi_voxel first = {
            {firsts[slot & 1].at[0], firsts[slot >> 1 & 1].at[1], firsts[slot >> 2].at[2]}};
        const wendi_wide_branch* branch =
            wendi_in_bounds(tree, first) ? branch_at(tree, first) : NULL;
        if (!branch) continue;
        uint64_t cells = branch->occupied & ranges[slot & 1][0] & ranges[slot >> 1 & 1][1] &
                         ranges[slot >> 2][2];
        for (; cells; cells &= cells - 1, count++) {
            uint32_t cell = wendi_lowest_bit(cells);
            wendi_voxel at;
            for (uint32_t axis = 0; axis < 3; axis++)
                at.at[axis] = first.at[axis] + 4 * (int32_t)(cell >> 2 * axis & 3);
            uint64_t leaf = wendi_wide_leaf(tree, branch, cell);
            if (is_cut) leaf &= wendi_leaf_in_bounds(tree, at);
            for (uint32_t axis = 0; axis < 3; axis++) at.at[axis] -= corner.at[axis] - MARGIN;
            for (int32_t y = 0; y < 4; y++)
                view->words[at.at[1] + y][at.at[2] >> 2] |= (leaf >> 4 * y & 0x000F000F000F000F)
                                                            << at.at[0];
        }
    }
    return count;
}

// The most steps along an axis that stay within `quarters`, or -1.
WENDI_INLINE int32_t steps_within(int32_t quarters) {
    return (quarters >= 0) + (quarters >= 1) + (quarters >= 9) + (quarters >= 25) +
           (quarters >= 49) - 1;
}

wendi_block wendi_dilate_block(const wendi_octree* tree, wendi_voxel corner, int32_t quarters,
                               wendi_work* work) {
    static const int32_t gaps[MARGIN + 2] = {0, 1, 9, 25, 49, WENDI_DILATION_LIMIT};
    window view = {0};
    wendi_block near = {{0}};
    uint32_t leaves = fill_window(tree, corner, &view);
    work->spent += WENDI_DILATE_LOOK_CYCLES + leaves * WENDI_DILATE_LEAF_CYCLES;
    if (leaves == 0) return near;

    int32_t most = steps_within(quarters);
    work->spent += WENDI_DILATE_BLOCK_CYCLES + (uint32_t)most * WENDI_DILATE_STEP_CYCLES;
    uint16_t along_z[MARGIN + 1][WINDOW][WENDI_BLOCK_SIDE], grown[WENDI_BLOCK_VOXELS / 8] = {0};
    for (int32_t y = MARGIN - most; y < WINDOW - MARGIN + most; y++) {
        const uint16_t* row = &view.rows[y][MARGIN];
        memcpy(along_z[0][y], row, sizeof along_z[0][y]);
        for (int32_t steps = 1; steps <= most; steps++)
            for (int32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
                along_z[steps][y][z] = along_z[steps - 1][y][z] | row[z - steps] | row[z + steps];
    }
    // What joins while `x` steps are left is grown that far along x.
    for (int32_t x = most; x >= 0; x--) {
        for (uint32_t i = 0; i < 64; i++) grown[i] |= (uint16_t)(grown[i] << 1 | grown[i] >> 1);
        for (int32_t y = 0; gaps[x] + gaps[y] <= quarters; y++) {
            int32_t z = steps_within(quarters - gaps[x] - gaps[y]);
            if (z == steps_within(quarters - gaps[x + 1] - gaps[y])) continue;
            const uint16_t* rows = (const uint16_t*)along_z[z];
            for (int32_t i = 0; i < 64; i++)
                grown[i] |= rows[8 * (MARGIN - y) + i] | rows[8 * (MARGIN + y) + i];
        }
    }
    uint8_t bytes[WENDI_BLOCK_SIDE][WENDI_BLOCK_SIDE];
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        for (uint32_t y = 0; y < WENDI_BLOCK_SIDE; y++)
            bytes[z][y] = (uint8_t)(grown[8 * y + z] >> MARGIN);
    memcpy(&near, bytes, sizeof near);
    return near;
}
