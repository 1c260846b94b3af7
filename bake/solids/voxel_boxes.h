// Merges the blocked voxels of an octree into boxes.
#ifndef WENDI_BAKE_SOLIDS_VOXEL_BOXES_H
#define WENDI_BAKE_SOLIDS_VOXEL_BOXES_H

#include "bake/solids/body.h"

// Leaves out the voxels that `surfaces`, which may be NULL, could touch. False if memory ran out.
bool wendi_box_voxels(wendi_pool* pool, const wendi_octree* tree, const wendi_solids* surfaces,
                      wendi_merged_boxes* boxes);

#endif
