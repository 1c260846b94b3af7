// Chooses a world's grids of tiles.
#ifndef WENDI_BAKE_WORLD_TILINGS_H
#define WENDI_BAKE_WORLD_TILINGS_H

#include "bake/baker/input.h"

wend_status wendi_choose_tilings(const wendi_bake* bake, const wend_baker* baker,
                                 const wendi_parts* parts, wendi_tilings* tilings);

// The voxels of a flier's tiling along an axis.
static inline int32_t wendi_tiling_voxels(const wendi_tiling* tiling, uint32_t axis) {
    return (int32_t)((tiling->high[axis] - tiling->low[axis]) / tiling->voxel_size + 0.5);
}

// How many times a detail halves a tiling's voxels.
static inline uint32_t wendi_halvings_for(const wendi_tiling* tiling,
                                          const wend_detail_def* detail) {
    uint32_t halvings = 0;
    while (halvings < 16 && tiling->voxel_size > detail->voxel_size * 1.0001 * (1U << halvings))
        halvings++;
    return halvings;
}

#endif
