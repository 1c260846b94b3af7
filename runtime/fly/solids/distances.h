// The distances to the solids from a lattice of 8^3 points.
#ifndef WENDI_FLY_SOLIDS_DISTANCES_H
#define WENDI_FLY_SOLIDS_DISTANCES_H

#include "runtime/format/flight/block.h"
#include "runtime/format/flight/solids.h"
#include "runtime/work/budget.h"

// A voxel that a surface touches has its centre within the root of this of it.
#define WENDI_TOUCHED_SQUARE 0.76F

// Between two voxel centres that share a face, the squared distance from anything is at most this
// much less than at both.
#define WENDI_SOLIDS_SLACK 0.25F

// Lowers each square to the squared distance from its point, first + step * (x, y, z) + 0.5. Inside
// a box that is 0. One that falls to `least` may be left at any value up to that.
//
// Voxels that lie on the grid need no slack, so a square from them has it added. Without that a
// corridor of two voxels would be shut.
void wendi_lower_to_solids(const wendi_solids* solids, wendi_voxel first, int32_t step, float least,
                           float squares[WENDI_BLOCK_VOXELS], wendi_work* work);

#endif
