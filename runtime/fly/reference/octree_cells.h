// The octree as a graph: its open nodes and the free voxels of its leaves, joined by their faces.
#ifndef WENDI_FLY_REFERENCE_OCTREE_CELLS_H
#define WENDI_FLY_REFERENCE_OCTREE_CELLS_H

#include "platform/simd.h"
#include "runtime/format/flight/octree.h"

// A cell's `part` is a voxel's bit in a leaf, a whole open node, or WENDI_PART_FACE plus a face.
// The last stands for all the smaller cells on that face of a mixed node, which a search lists only
// if it gets there. So no cell has more than WENDI_MAX_CELL_NEIGHBOURS, however large it is.
enum { WENDI_PART_WHOLE = 64, WENDI_PART_FACE, WENDI_PARTS = WENDI_PART_FACE + WENDI_FACES };
enum { WENDI_MAX_CELL_NEIGHBOURS = 16 };

typedef struct wendi_cell {
    wendi_node node;
    uint32_t part;
} wendi_cell;

typedef struct wendi_cell_list {
    wendi_cell cells[WENDI_MAX_CELL_NEIGHBOURS];
    uint32_t count;
} wendi_cell_list;

// Spans the centres of a cell's voxels within the bounds: a flier fits anywhere in it.
typedef struct wendi_cell_box {
    wendi_f4 low, high;
} wendi_cell_box;

// `voxel` must be free.
wendi_cell wendi_cell_at(const wendi_octree* tree, wendi_voxel voxel);

// The cells beside `cell` or, if it is a face, on it.
void wendi_cell_neighbours(const wendi_octree* tree, wendi_cell cell, wendi_cell_list* list);

wendi_cell_box wendi_box_of_cell(const wendi_octree* tree, wendi_cell cell);

WENDI_INLINE bool wendi_cell_is_face(wendi_cell cell) {
    return cell.part >= WENDI_PART_FACE;
}

WENDI_INLINE int32_t wendi_cell_side(const wendi_octree* tree, wendi_cell cell) {
    return cell.part < WENDI_PART_WHOLE ? 1 : wendi_node_side(tree, cell.node);
}

#endif
