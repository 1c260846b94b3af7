// Finds a gate for each arc of the rim that a flier's volumes and band have on a cell's face. It
// goes over the blocks that they split, row by row, and joins the pieces of their open voxels.
#ifndef WENDI_GATES_RIM_GATES_H
#define WENDI_GATES_RIM_GATES_H

#include "runtime/fly/trace/flier.h"
#include "runtime/gates/window.h"

// A piece that has been forgotten only makes two gates of one arc.
enum { WENDI_KEPT_RIM_PIECES = 64 };

typedef struct wendi_face_gates {
    wendi_gate* gates;
    uint32_t count, capacity;
    bool is_full;
} wendi_face_gates;

typedef struct wendi_rim_piece {
    uint64_t voxels; // bit u + 8v
    int16_t corner[2];
    uint32_t gate;
} wendi_rim_piece;

typedef struct wendi_rim_scan {
    wendi_face_gates list;
    wendi_rim_piece pieces[WENDI_KEPT_RIM_PIECES]; // a ring
    uint32_t piece_count;
    uint32_t face;
    wendi_voxel first, last; // of the face
    wendi_voxel next;        // in the next block
    wendi_exact offset;      // from the cell's corner to the tile's
    wendi_gate_scale scale;
} wendi_rim_scan;

static inline void wendi_add_face_gate(wendi_face_gates* list, wendi_gate gate) {
    list->is_full |= list->count == list->capacity;
    if (!list->is_full) list->gates[list->count++] = gate;
}

// The scan has its list, and the flier has volumes or a band.
void wendi_begin_rim_scan(wendi_rim_scan* scan, const wendi_flier* flier,
                          const wendi_tiling* tiling, wendi_cell cell, uint32_t face);

// Takes one step. False after the last.
bool wendi_scan_rim(wendi_rim_scan* scan, const wendi_flier* flier, wendi_work* work);

#endif
