#include "runtime/fly/volumes/ground.h"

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

static void look_down(wendi_ground_finder* finder, wendi_voxel voxel) {
    static const uint64_t lowest_cells[3] = {0x1111111111111111, 0x000F000F000F000F, 0xFFFF};
    uint32_t up = finder->up;
    finder->top = voxel;
    finder->work->spent += WENDI_GROUND_TILE_CYCLES;
    uint64_t left = lowest_cells[up];
    for (int32_t side = 4; left && voxel.at[up] >= 0; voxel.at[up] = (voxel.at[up] & -side) - 1) {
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
    if (((voxel.at[u] ^ top[u]) | (voxel.at[v] ^ top[v])) & ~3 || height > top[up]) {
        // From a little higher, for a way that climbs.
        voxel.at[up] = wendi_min_i32(height | 7, last);
        look_down(finder, voxel);
    }
    if (*ground > height + 1) {
        voxel.at[up] = height;
        look_down(finder, voxel);
    }
    return *ground;
}

int32_t wendi_highest_ground(const wendi_flight* flight, wendi_voxel corner, int32_t side,
                             double lowest, wendi_work* work) {
    const wendi_octree* tree = &flight->tree;
    uint32_t up = flight->up_axis;
    int32_t top = wendi_min_i32(corner.at[up] + side, tree->counts[up]);
    while (top > 0 && top >= lowest) {
        work->spent += WENDI_GROUND_NODE_CYCLES;
        corner.at[up] = top - 1;
        if (!wendi_in_bounds(tree, corner)) break;
        wendi_node node = wendi_node_at(tree, corner);
        if (wendi_node_side(tree, node) < side || wendi_node_is_solid(tree, node)) break;
        top = (top - 1) & -wendi_node_side(tree, node);
    }
    return top;
}
