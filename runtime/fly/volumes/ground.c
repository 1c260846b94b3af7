#include "runtime/fly/volumes/ground.h"

// The layers that one look serves.
enum { LOOK_SPAN = 8 };

// Of 4^3 cells, the first layer across each axis.
static const uint64_t lowest_cells[3] = {0x1111111111111111, 0x000F000F000F000F, 0xFFFF};

// The blocked voxels of the leaf round `voxel`, and the side of the cell that is all like that.
static uint64_t leaf_at(const wendi_octree* tree, wendi_voxel voxel, int32_t* side) {
    uint64_t packed = wendi_pack_voxel(voxel);
    uint32_t index = 0;
    for (uint32_t shift = tree->root_shift - 2; shift > 0; shift -= 2) {
        const wendi_wide_branch* branch = &tree->wide[index];
        uint32_t cell = wendi_packed_cell(packed, shift), morton = wendi_morton_of_cell[cell];
        *side = 1 << shift;
        if (!(branch->mixed >> morton & 1)) return 0 - (branch->occupied >> cell & 1);
        index = branch->first_child + wendi_rank(branch->mixed, morton);
    }
    return tree->leaves[index];
}

void wendi_look_down(wendi_ground_finder* finder, wendi_voxel voxel) {
    uint32_t up = finder->up;
    finder->top = voxel;
    finder->work->spent += WENDI_GROUND_TILE_CYCLES;
    uint64_t left = lowest_cells[up];
    int32_t lowest = wendi_clamp_i32(voxel.at[up] - LOOK_SPAN - finder->depth, 0, WENDI_MAX_SIDE);
    for (int32_t side = 4; left && voxel.at[up] >= lowest;
         voxel.at[up] = (voxel.at[up] & -side) - 1) {
        finder->work->spent += WENDI_GROUND_NODE_CYCLES;
        uint64_t leaf = leaf_at(finder->tree, voxel, &side);
        for (int32_t layer = voxel.at[up] & 3; leaf && layer >= 0; layer--) {
            uint64_t found = leaf >> (layer << 2 * up) & left;
            for (left &= ~found; found; found &= found - 1)
                finder->heights[wendi_lowest_bit(found)] = (voxel.at[up] & ~3) + layer + 1;
        }
    }
    for (; left; left &= left - 1) finder->heights[wendi_lowest_bit(left)] = 0;
}

int32_t wendi_ground_under(wendi_ground_finder* finder, wendi_voxel voxel) {
    uint32_t up = finder->up, u = finder->across[0], v = finder->across[1];
    int32_t last = finder->tree->counts[up] - 1, height = wendi_min_i32(voxel.at[up], last);
    if (height < 0) return 0;
    const int32_t* ground =
        &finder->heights[(voxel.at[u] & 3) << 2 * u | (voxel.at[v] & 3) << 2 * v];
    const int32_t* top = finder->top.at;
    if (((voxel.at[u] ^ top[u]) | (voxel.at[v] ^ top[v])) & ~3 || height > top[up] ||
        height < top[up] - LOOK_SPAN) {
        voxel.at[up] = wendi_min_i32(height | (LOOK_SPAN - 1), last);
        wendi_look_down(finder, voxel);
    }
    if (*ground > height + 1) {
        voxel.at[up] = height;
        wendi_look_down(finder, voxel);
    }
    return *ground;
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
        for (int32_t i = first; i <= last; i++) layers |= lowest_cells[axis] << (i << 2 * axis);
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
