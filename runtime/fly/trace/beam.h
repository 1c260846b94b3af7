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
#include "runtime/format/flight/width.h"
#include "runtime/work/cycles.h"

// Gets a leaf's corner and those of its blocked voxels that the beam may touch. True ends the walk.
typedef bool wendi_beam_visitor(void* user, wendi_i4 corner, uint64_t voxels);

// A cell's x, y and z, a byte each.
extern const uint32_t wendi_cell_offsets[64];

WENDI_INLINE wendi_i4 wendi_cell_corner(wendi_i4 corner, uint32_t cell, uint32_t shift) {
    return wendi_i4_add(corner,
                        wendi_i4_shift_left(wendi_i4_from_bytes(wendi_cell_offsets[cell]), shift));
}

typedef struct wendi_beam_step {
    wendi_i4 place;
    uint64_t cells; // still to enter
    const wendi_wide_branch* branch;
} wendi_beam_step;

// Stands for the inside of a solid node.
extern const wendi_wide_branch wendi_solid_branch;

// The branch's mixed cells up to `cell` in Morton order, with its bit on top.
WENDI_INLINE uint64_t wendi_mixed_up_to(const wendi_wide_branch* branch, size_t cell) {
    return branch->mixed << wendi_cell_moves[cell].cells_after;
}

WENDI_INLINE const wendi_wide_branch*
wendi_wide_child(const wendi_octree* tree, const wendi_wide_branch* branch, size_t cell) {
    uint64_t mixed = wendi_mixed_up_to(branch, cell);
    if (!(mixed >> 63)) return &wendi_solid_branch;
    return &tree->wide[(size_t)branch->first_child + wendi_count_bits(mixed) - 1];
}

WENDI_INLINE uint64_t wendi_wide_leaf(const wendi_octree* tree, const wendi_wide_branch* branch,
                                      size_t cell) {
    uint64_t mixed = wendi_mixed_up_to(branch, cell);
    if (!(mixed >> 63)) return UINT64_MAX;
    return tree->leaves[(size_t)branch->first_child + wendi_count_bits(mixed) - 1];
}

WENDI_INLINE wendi_i4 wendi_beam_corner(const wendi_beam* beam, wendi_i4 place, uint32_t shift) {
    return wendi_i4_sub(wendi_beam_centre(beam, place),
                        wendi_i4_shift_left(wendi_i4_set(2, 2, 2, 0), shift));
}

typedef struct wendi_beam_walker {
    const wendi_octree* tree;
    const wendi_capsule* shape; // the segment with its reach, or NULL if that is only the skin
    wendi_beam_visitor* visit;
    void* user;
    uint32_t cycles; // what the nodes cost
} wendi_beam_walker;

// Those of `cells` that the beam may touch.
WENDI_INLINE uint64_t wendi_cells_near(wendi_beam_walker* walker, const wendi_beam* beam,
                                       uint64_t cells, wendi_i4 place, uint32_t shift) {
    const wendi_capsule* shape = walker->shape;
    cells = wendi_beam_cells_in_range(cells, place, shift);
    walker->cycles += WENDI_BEAM_NODE_CYCLES;
    if (!cells) return 0;
    // A thin beam is hardly wider among voxels than among larger cells.
    cells &=
        ~wendi_beam_cells_missed(beam, place, shift, wendi_beam_widths(beam, shape ? shift : 0));
    walker->cycles += WENDI_BEAM_LINE_CYCLES;
    // A plane pays where the capsule is flat across the node.
    if (!shape || !cells || shape->reach < 2.5F * (float)(1 << shift)) return cells;
    walker->cycles += WENDI_BEAM_PLANE_CYCLES;
    return cells & wendi_capsule_cut(shape, wendi_beam_corner(beam, place, shift), shift);
}

// Walks a branch whose cells are leaves.
WENDI_INLINE bool wendi_beam_walk_leaves(wendi_beam_walker* walker, const wendi_beam* beam,
                                         const wendi_wide_branch* branch, wendi_i4 place) {
    for (uint64_t cells = wendi_cells_near(walker, beam, branch->occupied, place, 2); cells;
         cells &= cells - 1) {
        size_t cell = wendi_lowest_bit(cells);
        wendi_i4 at = wendi_place_of_cell(place, &wendi_cell_moves[cell], 2);
        uint64_t leaf = wendi_wide_leaf(walker->tree, branch, cell);
        uint64_t voxels = wendi_cells_near(walker, beam, leaf, at, 0);
        if (voxels && walker->visit(walker->user, wendi_beam_corner(beam, at, 0), voxels))
            return true;
    }
    return false;
}

// Visits every leaf where a blocked voxel may be within reach of the segment, in no useful order.
// Returns whether the visitor ended the walk.
WENDI_INLINE bool wendi_beam_walk(wendi_beam_walker* walker, wendi_f4 from, wendi_f4 to) {
    const wendi_octree* tree = walker->tree;
    wendi_beam beam;
    float reach = walker->shape ? walker->shape->reach : WENDI_SKIN;
    wendi_beam_bound(&beam, from, to, reach, wendi_f4_load(tree->last_voxel));
    wendi_beam_step stack[WENDI_MAX_LAYERS / 2], *top = stack, at = {.branch = tree->wide};
    uint32_t shift = tree->root_shift - 2; // of the cells of `at`

    // While the beam's bounds lie within one cell, no test is needed to choose it.
    uint64_t low = wendi_i4_pack_shorts(beam.low);
    uint64_t spread = (low ^ wendi_i4_pack_shorts(beam.high)) | 4;
    for (; !(spread >> shift & WENDI_PACKED_CELL_BITS); shift -= 2) {
        uint32_t cell = wendi_packed_cell(low, shift);
        if (!(at.branch->occupied >> cell & 1)) return false;
        at.branch = wendi_wide_child(tree, at.branch, cell);
    }
    wendi_beam_aim(&beam, from, to, reach, !walker->shape);
    wendi_i4 corner = wendi_i4_shift_left(wendi_i4_shift_right(beam.low, shift + 2), 2);
    at.place = wendi_beam_place(
        &beam, wendi_i4_shift_left(wendi_i4_add(corner, wendi_i4_set(2, 2, 2, 0)), shift));
    if (shift == 2) return wendi_beam_walk_leaves(walker, &beam, at.branch, at.place);

    for (;;) {
        at.cells = wendi_cells_near(walker, &beam, at.branch->occupied, at.place, shift);
        for (; shift == 4 && at.cells; at.cells &= at.cells - 1) {
            size_t cell = wendi_lowest_bit(at.cells);
            if (wendi_beam_walk_leaves(walker, &beam, wendi_wide_child(tree, at.branch, cell),
                                       wendi_place_of_cell(at.place, &wendi_cell_moves[cell], 4)))
                return true;
        }
        for (; !at.cells; shift += 2) {
            if (top == stack) return false;
            at = *--top;
        }
        size_t cell = wendi_lowest_bit(at.cells);
        at.cells &= at.cells - 1;
        *top++ = at;
        at.place = wendi_place_of_cell(at.place, &wendi_cell_moves[cell], shift);
        at.branch = wendi_wide_child(tree, at.branch, cell);
        shift -= 2;
    }
}

#endif
