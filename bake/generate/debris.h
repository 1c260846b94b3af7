// A seeded cube of space with asteroids and hollow wrecks, the same on every platform, and its kit.
#ifndef WENDI_GENERATE_DEBRIS_H
#define WENDI_GENERATE_DEBRIS_H

#include "bake/generate/piece.h"

enum { WENDI_MIN_DEBRIS_SIZE = 16 };

// The pieces lie within the cube and apart from one another, wrecks first.
typedef struct wendi_debris {
    wendi_piece* pieces;
    uint32_t piece_count;
    uint32_t wreck_count;
} wendi_debris;

// `size` is in voxels per side. On failure `debris` is empty.
wend_status wendi_debris_scatter(uint32_t size, uint64_t seed, wendi_debris* debris,
                                 wend_error* error);

void wendi_debris_free(wendi_debris* debris);

enum { WENDI_MAX_KIT_PIECES = 32 };

// A few prefabs that stand in for the pieces, each placed many times.
typedef struct wendi_kit {
    wendi_piece pieces[WENDI_MAX_KIT_PIECES]; // Each is centred in a grid of its own.
    uint32_t piece_count;
} wendi_kit;

// Returns the piece of the kit that stands in for `piece` and fits its bounds, adding one if none
// is nearly large enough.
uint32_t wendi_kit_choose(wendi_kit* kit, const wendi_piece* piece, uint64_t* seed);

// Gives a baker a piece of the kit, with the piece's centre at zero.
wend_status wendi_kit_piece_add(const wendi_piece* piece, wend_baker* baker, wend_error* error);

// The transform that puts a piece of the kit where `piece` is, turned as that is.
void wendi_kit_transform(const wendi_piece* piece, double transform[12]);

#endif
