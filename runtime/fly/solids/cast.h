// Sweeps a sphere against the solids.
#ifndef WENDI_FLY_SOLIDS_CAST_H
#define WENDI_FLY_SOLIDS_CAST_H

#include "runtime/fly/volumes/contact.h"
#include "runtime/format/flight/solids.h"

typedef enum wendi_cast_mode {
    WENDI_CAST_ROUGH, // any contact, or a miss by under a hundredth of a voxel or so
    WENDI_CAST_ANY,
    WENDI_CAST_FIRST
} wendi_cast_mode;

typedef struct wendi_cast {
    wendi_segment way; // must lie near the level
    double radius;
    wendi_cast_mode mode;
    wendi_solid_place suspect; // a rough cast may try it first; a hit sets it
    // If set, what the sphere starts in. Only triangles then count, and not that box's own.
    wendi_solid_place leaving;
    double fraction;    // of a hit; in a rough cast, of somewhere near what was hit
    wendi_exact normal; // of a first contact; not of unit length
    uint32_t cycles;    // what the cast cost
} wendi_cast;

// Whether the sphere touches anything, or starts in a box.
bool wendi_cast_solids(const wendi_solids* solids, wendi_cast* cast);

#endif
