// The convex pieces that are left of the walkable facets. They abut exactly, and never overlap.
#ifndef WENDI_BAKE_FLOORS_PIECES_H
#define WENDI_BAKE_FLOORS_PIECES_H

#include "bake/floors/facets.h"

typedef struct wendi_floor_piece {
    uint8_t corner_count;
    uint8_t area;
} wendi_floor_piece;

// Those of a run of facets.
typedef struct wendi_piece_batch {
    WENDI_ARRAY(wendi_floor_piece) pieces;
    WENDI_ARRAY(wendi_exact) corners; // piece by piece, counter-clockwise
    double most_cramped_headroom;     // over a facet that has no piece
} wendi_piece_batch;

typedef struct wendi_floor_pieces {
    wendi_piece_batch* batches;
    uint32_t batch_count;
} wendi_floor_pieces;

wend_status wendi_carve_facets(const wendi_bake* bake, const wendi_floor_rules* rules,
                               const wendi_floor_facets* facets, wendi_floor_pieces* pieces);

#endif
