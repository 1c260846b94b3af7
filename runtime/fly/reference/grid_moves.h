// The 26 moves between voxels, which of them jump point search must try, and its jumps.
#ifndef WENDI_FLY_REFERENCE_GRID_MOVES_H
#define WENDI_FLY_REFERENCE_GRID_MOVES_H

#include "runtime/fly/trace/open_tree.h"

// The 3^3 voxels round one voxel are bits laid out as in a leaf: x + 4y + 16z, each from 0 to 2.
// A move is the bit of the voxel that it leads to.
#define WENDI_GRID_AROUND 0x077707770777ULL
enum { WENDI_GRID_STAY = 21 };

// Lengths are integers, so that sums do not drift and equal ways tie exactly.
enum { WENDI_GRID_FRACTION_BITS = 31 };
#define WENDI_GRID_ONE (1ULL << WENDI_GRID_FRACTION_BITS)
#define WENDI_GRID_ROOT_2 3037000500ULL
#define WENDI_GRID_ROOT_3 3719550787ULL

// -1, 0 or 1.
WENDI_INLINE int32_t wendi_move_step(uint32_t move, uint32_t axis) {
    return (int32_t)(move >> 2 * axis & 3) - 1;
}

// Along how many axes a move goes.
WENDI_INLINE uint32_t wendi_move_axes(uint32_t move) {
    return wendi_count_bits(~move & WENDI_GRID_STAY);
}

WENDI_INLINE uint64_t wendi_step_length(uint32_t axes) {
    static const uint64_t lengths[] = {0, WENDI_GRID_ONE, WENDI_GRID_ROOT_2, WENDI_GRID_ROOT_3};
    return lengths[axes];
}

// The moves to try from a voxel that was reached by `arrival` and has `free_voxels` round it.
uint64_t wendi_grid_successors(uint64_t free_voxels, uint32_t arrival);

// The open voxels round `voxel`, which must be in bounds.
uint64_t wendi_grid_free_around(wendi_open_tree* tree, wendi_voxel voxel);

// Repeats a legal straight `move` until a wall beside the line ends, or for `limit` steps, which
// must stay in bounds. Returns the steps taken, or 0 if the line is blocked first.
int32_t wendi_grid_jump(wendi_open_tree* tree, wendi_voxel from, uint32_t move, int32_t limit);

#endif
