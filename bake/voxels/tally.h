// Counts the blocks that geometry would fill, by drawing it on a grid whose voxels are those
// blocks. A level with too many is then refused before it takes their time and memory.
#ifndef WENDI_TALLY_H
#define WENDI_TALLY_H

#include "bake/voxels/cover.h"
#include "bake/voxels/voxel_set.h"
#include "runtime/format/flight/flight.h"

enum { WENDI_MAX_BLOCKS = WENDI_MAX_CLUSTERS };

typedef struct wendi_tally {
    wendi_pool* pool;
    wendi_grid_record grid; // of blocks
    wendi_voxel_set set;
    uint32_t count;
} wendi_tally;

// False if `grid` is too small to hold too many.
bool wendi_tally_begin(wendi_pool* pool, const wendi_grid_record* grid, wendi_tally* tally);

// Counts the new ones of a run along x. False once there are too many, or if memory ran out.
bool wendi_tally_add(wendi_tally* tally, wendi_range run, int32_t y, int32_t z);

// Releases the tally, and returns whether there were too many.
bool wendi_tally_end(wendi_tally* tally);

wend_status wendi_too_many_blocks(const char* what, const wendi_grid_record* grid,
                                  wend_error* error);

#endif
