// The open tree as a graph: its clear cubes and the open voxels of its leaves, joined by their
// faces.
#ifndef WENDI_FLY_REFERENCE_OCTREE_CELLS_H
#define WENDI_FLY_REFERENCE_OCTREE_CELLS_H

#include "runtime/fly/trace/open_tree.h"

// A cube's packed corner, then a byte for the shift of its side, then 0 or one more than a face.
// With a face it stands for all the smaller cells on that face of a mixed cube, which a search
// lists only if it gets there. So no cell has more than WENDI_MAX_CELL_NEIGHBOURS, however large it
// is.
typedef uint64_t wendi_open_cell;

enum { WENDI_CELL_SHIFT_AT = 48, WENDI_CELL_FACE_AT = 56, WENDI_CELL_BITS = 59 };
enum { WENDI_MAX_CELL_NEIGHBOURS = 16 };

typedef struct wendi_cell_list {
    wendi_open_cell cells[WENDI_MAX_CELL_NEIGHBOURS];
    uint32_t count;
} wendi_cell_list;

// Spans the centres of a cell's voxels within the bounds: a flier fits anywhere in it.
typedef struct wendi_open_cell_box {
    wendi_f4 low, high;
} wendi_open_cell_box;

// `voxel` must be open.
wendi_open_cell wendi_open_cell_at(wendi_open_tree* tree, wendi_voxel voxel);

// The cells beside `cell` or, if it is a face, on it.
void wendi_cell_neighbours(wendi_open_tree* tree, wendi_open_cell cell, wendi_cell_list* list);

wendi_open_cell_box wendi_box_of_cell(const wendi_octree* tree, wendi_open_cell cell);

WENDI_INLINE bool wendi_cell_is_face(wendi_open_cell cell) {
    return cell >> WENDI_CELL_FACE_AT != 0;
}

WENDI_INLINE uint32_t wendi_cell_shift(wendi_open_cell cell) {
    return cell >> WENDI_CELL_SHIFT_AT & 15;
}

#endif
