// Exact sweeps of a sphere through the voxels, in doubles. Touching counts as a hit.
#ifndef WENDI_FLY_TRACE_SWEEP_H
#define WENDI_FLY_TRACE_SWEEP_H

#include "runtime/fly/trace/flier.h"

typedef struct wendi_sweep {
    const wendi_octree* geometry;
    wendi_exact from, to;
    double radius;
    double fraction;            // where the sphere meets `voxel`
    wendi_voxel voxel;          // the one that was hit
    const wendi_volume* volume; // what wendi_flier_hits met instead, or NULL
} wendi_sweep;

// Whether the sphere touches any voxel; the one found need not be the first.
bool wendi_sweep_any(wendi_sweep* sweep);

// Sweeps the flier, made larger by `margin` voxels, with `sweep`'s ends. A level of triangles has
// two safe bounds, its voxels and the space of a baked size; this takes whichever lets the flier
// further. Closed volumes count too.
bool wendi_flier_hits(const wendi_flier* flier, double margin, bool wants_first,
                      wendi_sweep* sweep);

#endif
