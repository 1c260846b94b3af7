// A constrained Delaunay triangulation of the plane, by Lawson's flips and Sloan's edge insertion.
#ifndef WENDI_TRIANGULATE_H
#define WENDI_TRIANGULATE_H

#include "bake/core/editor.h"
#include "bake/surface/snap.h"

typedef struct wendi_triangulation {
    wendi_editor editor;
    const wendi_snapped_piece* pieces;
    uint32_t *first_pieces, *next_pieces; // lists of those that leave each vertex
} wendi_triangulation;

// Fills a triangle far larger than the lattice. The vertices are the spots and then that triangle's
// corners, and every piece is a side. `snapped` must outlive the result. False if memory ran out.
bool wendi_triangulate(wendi_pool* pool, const wendi_snapped* snapped, wendi_triangulation* made);
void wendi_triangulation_release(wendi_pool* pool, const wendi_triangulation* made);

// Lists the pieces that run along a side in its direction. WENDI_NONE begins and ends the list.
uint32_t wendi_next_piece(const wendi_triangulation* made, wendi_side side, uint32_t piece);

#endif
