// Finds the blocked voxels near a segment without stepping along it.
//
// A segment meets a box exactly when their bounds overlap and they meet in each of the three axis
// projections. Each projection of a wide branch or a leaf is 4 x 4 cells, one byte each in a SIMD
// register, so all 64 cells are tested at once, and only occupied ones that pass are entered.
// The test errs only toward touching, by under 1/20 of a cell for a thin beam.
#ifndef WENDI_FLY_TRACE_BEAM_H
#define WENDI_FLY_TRACE_BEAM_H

#include "runtime/fly/trace/beam_cells.h"
#include "runtime/fly/trace/capsule.h"
#include "runtime/format/flight/octree.h"

// Gets a leaf's corner and those of its blocked voxels that the beam may touch. True ends the walk.
typedef bool wendi_beam_visitor(void* user, wendi_i4 corner, uint64_t voxels);

// A cell's x, y and z, a byte each.
extern const uint32_t wendi_cell_offsets[64];

WENDI_INLINE wendi_i4 wendi_cell_corner(wendi_i4 corner, uint32_t cell, uint32_t shift) {
    return wendi_i4_add(corner,
                        wendi_i4_shift_left(wendi_i4_from_bytes(wendi_cell_offsets[cell]), shift));
}

typedef struct wendi_beam_step {
    wendi_i4 corner;
    uint64_t cells; // still to enter
    const wendi_wide_branch* branch;
} wendi_beam_step;

// Stands for the inside of a solid node.
extern const wendi_wide_branch wendi_solid_branch;

WENDI_INLINE const wendi_wide_branch*
wendi_wide_child(const wendi_octree* tree, const wendi_wide_branch* branch, uint32_t cell) {
    uint32_t morton = wendi_morton_of_cell[cell];
    if (!(branch->mixed >> morton & 1)) return &wendi_solid_branch;
    return &tree->wide[branch->first_child + wendi_rank(branch->mixed, morton)];
}

WENDI_INLINE uint64_t wendi_wide_leaf(const wendi_octree* tree, const wendi_wide_branch* branch,
                                      uint32_t cell) {
    uint32_t morton = wendi_morton_of_cell[cell];
    if (!(branch->mixed >> morton & 1)) return UINT64_MAX;
    return tree->leaves[branch->first_child + wendi_rank(branch->mixed, morton)];
}

// Those of `cells` that the beam may touch.
WENDI_INLINE uint64_t wendi_cells_near(const wendi_beam* beam, const wendi_capsule* shape,
                                       uint64_t cells, wendi_i4 corner, uint32_t shift,
                                       uint32_t* tested) {
    cells &= wendi_beam_cells(beam, corner, shift);
    ++*tested;
    // A plane pays where the capsule is flat across the node.
    if (!shape || !cells || shape->reach < 2.5F * (float)(1 << shift)) return cells;
    ++*tested;
    return cells & wendi_capsule_cut(shape, corner, shift);
}

// Visits every leaf where the beam may touch a blocked voxel, in no useful order, and adds the
// nodes that it tested to `*tested`. `shape` is the beam as a capsule, or NULL if it is thin.
// Returns whether the visitor ended the walk.
WENDI_INLINE bool wendi_beam_walk(const wendi_octree* tree, const wendi_beam* beam,
                                  const wendi_capsule* shape, wendi_beam_visitor* visit, void* user,
                                  uint32_t* tested) {
    wendi_beam_step stack[WENDI_MAX_LAYERS / 2], *top = stack;
    wendi_beam_step at = {wendi_i4_set(0, 0, 0, 0), 0, tree->wide};
    uint32_t shift = tree->root_shift - 2; // of the cells of `at`

    // While the beam's bounds lie within one cell, no test is needed to choose it.
    int32_t low[4], high[4];
    wendi_i4_store(low, beam->low);
    wendi_i4_store(high, beam->high);
    uint32_t spread = (uint32_t)((low[0] ^ high[0]) | (low[1] ^ high[1]) | (low[2] ^ high[2])) | 4;
    uint64_t packed = wendi_pack_voxel((wendi_voxel){{low[0], low[1], low[2]}});
    for (; spread >> shift == 0; shift -= 2) {
        uint32_t cell = wendi_packed_cell(packed, shift);
        if (!(at.branch->occupied >> cell & 1)) return false;
        at.branch = wendi_wide_child(tree, at.branch, cell);
    }
    at.corner = wendi_i4_shift_left(wendi_i4_shift_right(beam->low, shift + 2), shift + 2);

    for (;;) {
        at.cells = wendi_cells_near(beam, shape, at.branch->occupied, at.corner, shift, tested);
        for (; shift == 2 && at.cells; at.cells &= at.cells - 1) {
            uint32_t cell = wendi_lowest_bit(at.cells);
            wendi_i4 corner = wendi_cell_corner(at.corner, cell, 2);
            uint64_t voxels = wendi_cells_near(beam, shape, wendi_wide_leaf(tree, at.branch, cell),
                                               corner, 0, tested);
            if (voxels && visit(user, corner, voxels)) return true;
        }
        for (; !at.cells; shift += 2) {
            if (top == stack) return false;
            at = *--top;
        }
        uint32_t cell = wendi_lowest_bit(at.cells);
        at.cells &= at.cells - 1;
        *top++ = at;
        at.corner = wendi_cell_corner(at.corner, cell, shift);
        at.branch = wendi_wide_child(tree, at.branch, cell);
        shift -= 2;
    }
}

#endif
