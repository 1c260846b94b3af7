// The voxels of a block that lie near blocked ones, by shifting bits: fast, but only for short
// reaches.
#ifndef WENDI_FLY_TRACE_DILATION_H
#define WENDI_FLY_TRACE_DILATION_H

#include "runtime/format/flight/block.h"
#include "runtime/work/budget.h"

// Four times the squared distance to a voxel five steps away.
enum { WENDI_DILATION_LIMIT = 81 };

// The voxels of the block at `corner` whose squared distance from a blocked voxel is at most
// `quarters` / 4. `quarters` must be below the limit.
wendi_block wendi_dilate_block(const wendi_octree* tree, wendi_voxel corner, int32_t quarters,
                               wendi_work* work);

#endif
