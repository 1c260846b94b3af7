#include "runtime/fly/volumes/ground.h"

#include "runtime/fly/volumes/tiles_below.h"

// The layers that one look serves.
enum { LOOK_SPAN = 8 };

static void look_in_tiles_below(wendi_ground_finder* finder) {
    wendi_voxel top = finder->top, column = top;
    int32_t depth = finder->depth + LOOK_SPAN - top.at[finder->up];
    for (uint64_t left = wendi_lowest_cells[finder->up]; left && depth >= 0; left &= left - 1) {
        uint32_t cell = wendi_lowest_bit(left);
        if (finder->heights[cell] > 1) continue;
        for (uint32_t axis = 0; axis < 3; axis++)
            column.at[axis] = (top.at[axis] & ~3) + (int32_t)(cell >> 2 * axis & 3);
        finder->heights[cell] =
            wendi_ground_in_tiles_below(finder->flight, column, depth, finder->work);
    }
}

void wendi_look_down(wendi_ground_finder* finder, wendi_voxel voxel) {
    uint32_t up = finder->up;
    finder->top = voxel;
    finder->work->spent += WENDI_GROUND_TILE_CYCLES;
    uint64_t left = wendi_lowest_cells[up];
    int32_t lowest = wendi_clamp_i32(voxel.at[up] - LOOK_SPAN - finder->depth, 0, WENDI_MAX_SIDE);
    for (int32_t side = 4; left && voxel.at[up] >= lowest;
         voxel.at[up] = (voxel.at[up] & -side) - 1) {
        finder->work->spent += WENDI_GROUND_NODE_CYCLES;
        uint64_t leaf = wendi_leaf_round(finder->tree, voxel, &side);
        for (int32_t layer = voxel.at[up] & 3; leaf && layer >= 0; layer--) {
            uint64_t found = leaf >> (layer << 2 * up) & left;
            for (left &= ~found; found; found &= found - 1)
                finder->heights[wendi_lowest_bit(found)] = (voxel.at[up] & ~3) + layer + 1;
        }
    }
    for (; left; left &= left - 1) finder->heights[wendi_lowest_bit(left)] = 0;
    if (finder->flight->voxels_below > 0) look_in_tiles_below(finder);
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
