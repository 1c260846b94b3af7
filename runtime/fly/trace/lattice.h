// The least squared distances so far from 8^3 points to some boxes. A squared distance to a box is
// a sum of one term for each axis. A set of the points' octants is a bit for each x + 2y + 4z.
#ifndef WENDI_FLY_TRACE_LATTICE_H
#define WENDI_FLY_TRACE_LATTICE_H

#include "runtime/format/flight/block.h"

typedef struct wendi_voxel_lattice {
    float places[3][8];         // of the points, along each axis
    wendi_f4 lows[3], highs[3]; // of the first four octants; along z, of each half twice
    float tops[8];              // the highest square in each octant
    float* squares;
    float settled; // a square up to this counts as 0; negative for none
    uint32_t octants_tried;
} wendi_voxel_lattice;

// `points` comes with `squares` and `settled`. `most` must be a multiple of 1/4, as every square of
// a voxel's distance is, so that no sum is rounded.
void wendi_lattice_begin(wendi_voxel_lattice* points, wendi_voxel first, int32_t step, float most);

// The octants whose bounds are nearer a box than their top.
uint32_t wendi_octants_near(const wendi_voxel_lattice* points, wendi_f4 low, wendi_f4 high);

// Those of `octants` in which a box would lower a square.
uint32_t wendi_octants_lowered(wendi_voxel_lattice* points, wendi_f4 low, wendi_f4 high,
                               uint32_t octants);

void wendi_lower_to_box(wendi_voxel_lattice* points, wendi_f4 low, wendi_f4 high, uint32_t octants);

// After lowering: settles squares, and finds the tops again.
void wendi_renew_tops(wendi_voxel_lattice* points, uint32_t octants);

#endif
