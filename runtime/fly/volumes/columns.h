// What is blocked in the columns and boxes of one octree.
#ifndef WENDI_FLY_VOLUMES_COLUMNS_H
#define WENDI_FLY_VOLUMES_COLUMNS_H

#include "runtime/fly/volumes/contact.h"
#include "runtime/format/flight/flight.h"
#include "runtime/work/budget.h"

// Of 4^3 cells, the first layer across each axis.
static const uint64_t wendi_lowest_cells[3] = {0x1111111111111111, 0x000F000F000F000F, 0xFFFF};

// The blocked voxels of the leaf round `voxel`, and the side of the cell that is all like that.
static inline uint64_t wendi_leaf_round(const wendi_octree* tree, wendi_voxel voxel,
                                        int32_t* side) {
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

// The top of the first blocked voxel at or below one in bounds, or else 0.
int32_t wendi_top_of_column(const wendi_octree* tree, uint32_t up, wendi_voxel voxel,
                            wendi_work* work);

// Whether any voxel of a box, whose corners may be anywhere, is blocked.
bool wendi_box_has_ground(const wendi_octree* tree, wendi_box box, wendi_work* work);

#endif
