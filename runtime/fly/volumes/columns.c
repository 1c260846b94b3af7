#include "runtime/fly/volumes/columns.h"

int32_t wendi_top_of_column(const wendi_octree* tree, uint32_t up, wendi_voxel voxel,
                            wendi_work* work) {
    for (int32_t side = 4; voxel.at[up] >= 0; voxel.at[up] = (voxel.at[up] & -side) - 1) {
        work->spent += WENDI_GROUND_NODE_CYCLES;
        uint64_t leaf = wendi_leaf_round(tree, voxel, &side);
        for (wendi_voxel at = voxel; leaf && at.at[up] >= (voxel.at[up] & ~3); at.at[up]--)
            if (leaf >> ((at.at[0] & 3) | (at.at[1] & 3) << 2 | (at.at[2] & 3) << 4) & 1)
                return at.at[up] + 1;
    }
    return 0;
}

typedef struct box_step {
    const wendi_wide_branch* branch;
    uint64_t cells; // still to enter
    wendi_voxel corner;
} box_step;

// Those of 4^3 cells, each of side 1 << shift, that meet the voxels from `low` to `high`.
static uint64_t cells_in(wendi_voxel low, wendi_voxel high, wendi_voxel corner, uint32_t shift) {
    uint64_t cells = UINT64_MAX;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t first = wendi_clamp_i32(low.at[axis] - corner.at[axis], 0, INT32_MAX) >> shift;
        int32_t last = wendi_min_i32((high.at[axis] - corner.at[axis]) >> shift, 3);
        uint64_t layers = 0;
        for (int32_t i = first; i <= last; i++)
            layers |= wendi_lowest_cells[axis] << (i << 2 * axis);
        cells &= layers;
    }
    return cells;
}

bool wendi_box_has_ground(const wendi_octree* tree, wendi_box box, wendi_work* work) {
    wendi_voxel low, high;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (box.high.at[axis] < 0 || box.low.at[axis] >= tree->counts[axis]) return false;
        low.at[axis] = (int32_t)wendi_max_f64(box.low.at[axis], 0);
        high.at[axis] = (int32_t)wendi_min_f64(box.high.at[axis], tree->counts[axis] - 1);
    }
    box_step stack[WENDI_MAX_LAYERS / 2], *top = stack;
    uint32_t shift = tree->root_shift - 2;
    *top = (box_step){.branch = tree->wide};
    top->cells = tree->wide->occupied & cells_in(low, high, top->corner, shift);
    for (;;) {
        for (; !top->cells; top--, shift += 2)
            if (top == stack) return false;
        uint32_t cell = wendi_lowest_bit(top->cells), morton = wendi_morton_of_cell[cell];
        top->cells &= top->cells - 1;
        if (!(top->branch->mixed >> morton & 1)) return true;
        work->spent += WENDI_GROUND_NODE_CYCLES;
        uint32_t child = top->branch->first_child + wendi_rank(top->branch->mixed, morton);
        wendi_voxel corner = top->corner;
        for (uint32_t axis = 0; axis < 3; axis++)
            corner.at[axis] += (int32_t)(cell >> 2 * axis & 3) << shift;
        uint64_t cells = cells_in(low, high, corner, shift - 2);
        if (shift == 2) {
            if (tree->leaves[child] & cells) return true;
            continue;
        }
        *++top = (box_step){&tree->wide[child], tree->wide[child].occupied & cells, corner};
        shift -= 2;
    }
}
