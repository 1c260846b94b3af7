// Exact sweeps of a sphere through the level, in doubles. Touching counts as a hit.
#ifndef WENDI_FLY_TRACE_SWEEP_H
#define WENDI_FLY_TRACE_SWEEP_H

#include "runtime/fly/trace/flier.h"

typedef struct wendi_sweep {
    const wendi_octree* geometry;
    wendi_exact from, to;
    double radius;
    double fraction;            // where the sphere meets `voxel`
    wendi_voxel voxel;          // the one that was hit
    wendi_exact normal;         // of a first contact with solids, or zero; not of unit length
    const wendi_volume* volume; // what wendi_flier_hits met instead, or NULL
} wendi_sweep;

// Sweeps the flier, made larger by `margin` voxels, with `sweep`'s ends. Closed volumes count too.
bool wendi_flier_hits(const wendi_flier* flier, double margin, bool wants_first,
                      wendi_sweep* sweep);

#endif
