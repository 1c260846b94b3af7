// The ground under a world's tile, which may lie in the tiles below it. One that is not loaded has
// none, so a query must first see to those that matter.
//
// A tile's lowest layer may stand for what lies beyond it, so the tiles below answer for that too.
#ifndef WENDI_FLY_VOLUMES_TILES_BELOW_H
#define WENDI_FLY_VOLUMES_TILES_BELOW_H

#include "runtime/fly/volumes/columns.h"

// The ground at or under the lowest voxel of a column, or the bottom of the world. Only the tiles
// within `depth` voxels are asked.
int32_t wendi_ground_in_tiles_below(const wendi_flight* flight, wendi_voxel column, int32_t depth,
                                    wendi_work* work);

// As wendi_box_has_ground, for the tile and those below it.
bool wendi_box_has_any_ground(const wendi_flight* flight, wendi_box box, wendi_work* work);

#endif
