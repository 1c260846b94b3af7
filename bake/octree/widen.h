// From a level of voxels to the voxels that a larger flier cannot be centred in.
#ifndef WENDI_WIDEN_H
#define WENDI_WIDEN_H

#include "bake/octree/build.h"

// Lists the voxels whose centres are within `radius` plus the skin of a blocked voxel.
wend_status wendi_dilate_voxels(const wendi_bake* bake, const wendi_octree* geometry, double radius,
                                wendi_voxel_list* list);

#endif
