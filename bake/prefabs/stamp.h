// From placed prefabs to the level's voxels.
#ifndef WENDI_STAMP_H
#define WENDI_STAMP_H

#include "bake/prefabs/prefabs.h"
#include "bake/voxels/voxel_set.h"
#include "runtime/format/flight/flight.h"

// Finds every voxel of the grid that a blocked voxel of a placed prefab overlaps.
wend_status wendi_stamp(const wendi_bake* bake, const wendi_prefabs* prefabs,
                        const wendi_grid_record* grid, wendi_voxel_set* stamped);

#endif
