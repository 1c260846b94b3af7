// Joins a level's triangles part by part. A *patch* is those of one part that continue each other.
// An edge that other parts may share is a *seam*, which waits for the last of them.
#ifndef WENDI_BAKE_FLOORS_PATCHES_H
#define WENDI_BAKE_FLOORS_PATCHES_H

#include "bake/core/box_tree.h"
#include "bake/core/parts.h"
#include "bake/floors/face_sets.h"

// The face of all the triangles that are known to be in no shell.
enum { WENDI_OPEN_PATCH = 0 };

typedef struct wendi_seam_side {
    wendi_exact ends[2]; // in order
    uint32_t side;
} wendi_seam_side;

typedef WENDI_ARRAY(wendi_seam_side) wendi_seam_sides;

typedef struct wendi_patches {
    wendi_pool* pool;
    const wendi_parts* parts;
    wendi_box_tree tree;     // of the parts
    wendi_seam_sides* seams; // by the part that they wait for
    wendi_face_sets sets;    // of the patches, in the order of their first triangles
} wendi_patches;

// These return false if memory ran out.
bool wendi_begin_patches(wendi_pool* pool, const wendi_parts* parts, wendi_patches* patches);

// Takes the parts in order. Gives each triangle's front as a face of its patch, in `faces`, which
// starts as zeros.
bool wendi_add_patches(wendi_pool* scratch, wendi_patches* patches, const wendi_soup* soup,
                       uint32_t part, uint32_t* faces);

#endif
