// Snap rounding (Hobby; Greene and Yao). Every end and every crossing of some segments is rounded
// to the lattice, and each segment is bent through all such spots whose unit squares it passes.
// The pieces then meet only at their ends, or coincide.
#ifndef WENDI_SNAP_H
#define WENDI_SNAP_H

#include "bake/surface/surface.h"

typedef struct wendi_ring_segment {
    wendi_spot from, to;
    uint32_t ring;
} wendi_ring_segment;

typedef struct wendi_snapped_piece {
    uint32_t from, to; // in `spots`
    uint32_t ring;
} wendi_snapped_piece;

typedef struct wendi_snapped {
    WENDI_ARRAY(wendi_spot) spots; // distinct, and sorted by x and then y
    WENDI_ARRAY(wendi_snapped_piece) pieces;
} wendi_snapped;

// The segments form closed rings. False if memory ran out.
bool wendi_snap_segments(wendi_pool* pool, const wendi_ring_segment* segments, uint32_t count,
                         wendi_snapped* snapped);

#endif
