// A cube is clear if it is out of reach of the blocked voxels, which hold all the geometry. That
// all of its voxels are open would not do: a wire can pass between their centres.
#include "runtime/fly/trace/open_tree.h"

#include "runtime/fly/trace/voxel_clearance.h"
#include "runtime/format/flight/grown.h"

#include <string.h>

// A cube's state is its kind or, if it is clear, the shift of the largest clear cube round it. A
// large cube is kept as its place above its state.
enum { STATE_BITS = 4, STATE_MASK = 15 };
_Static_assert(WENDI_SPACE_CLEAR == 2, "a clear leaf's state is its kind, and no other is less");

// More would cost a short query more to clear than they save a long one.
enum { MOST_KEPT_BLOCKS = 1 << 15 };

void wendi_open_tree_begin(wendi_open_tree* tree, const wendi_flight* flight, float radius,
                           void* room, size_t bytes, wendi_work* work) {
    tree->flight = flight;
    wendi_wall_rule walls = wendi_wall_rule_for(flight, radius);
    tree->stored = walls.tree;
    tree->reach = walls.radius + WENDI_SKIN;
    tree->work = work;
    tree->radius = radius;
    tree->is_stored = wendi_step_slack(flight) == 0 && tree->reach < 0.5F;
    if (tree->is_stored) return;
    memset(tree->cubes, 0xFF, sizeof tree->cubes);
    uint32_t count =
        wendi_min_u32(1U << wendi_highest_bit(bytes / WENDI_KEPT_BLOCK_BYTES), MOST_KEPT_BLOCKS);
    tree->slot_mask = count - 1;
    tree->blocks = room;
    tree->block_keys = (uint32_t*)(tree->blocks + count);
    memset(tree->block_keys, 0xFF, count * sizeof *tree->block_keys);
    work->spent += (uint64_t)count * WENDI_FORGET_BLOCK_CYCLES;
}

static wendi_space_kind kind_of_large_cube(const wendi_open_tree* tree, wendi_voxel voxel,
                                           uint32_t shift) {
    float slack = wendi_step_slack(tree->flight), side = (float)(1 << shift);
    if (slack == 0 && wendi_stored_cube(tree->stored, voxel, shift).kind == WENDI_SPACE_CLOSED)
        return WENDI_SPACE_CLOSED;
    wendi_voxel corner = wendi_cube_corner(voxel, shift);
    float low[4] = {0}, high[4] = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        low[axis] = (float)corner.at[axis] + 0.5F;
        high[axis] = wendi_min_f32(low[axis] + side, (float)tree->stored->counts[axis] + 0.5F) - 1;
    }
    wendi_f4 first = wendi_f4_load(low), last = wendi_f4_load(high);
    float reach = tree->reach + WENDI_SKIN;
    int32_t far = (1 << shift) - 1;
    wendi_voxel end = {{corner.at[0] + far, corner.at[1] + far, corner.at[2] + far}};
    if (wendi_gap_to_spill(tree->flight, corner, end) > reach &&
        !wendi_has_leaf_within(tree->stored, first, last, reach * reach + slack, tree->work))
        return WENDI_SPACE_CLEAR;
    // Less half the cube's diagonal, and all of a leaf's.
    float spare = tree->reach - 0.87F * side - 7;
    wendi_f4 middle = wendi_f4_lerp(first, last, 0.5F);
    return spare > 0 &&
                   wendi_has_leaf_within(tree->stored, middle, middle, spare * spare, tree->work)
               ? WENDI_SPACE_CLOSED
               : WENDI_SPACE_MIXED;
}

static uint32_t key_of_cube(wendi_voxel voxel, uint32_t shift) {
    uint32_t key = 0;
    for (uint32_t axis = 0; axis < 3; axis++) key = key << 9 | (uint32_t)voxel.at[axis] >> shift;
    return key;
}

// Climbs to a cube that is known, and judges those below it that do not share its state.
static uint32_t state_of_large_cube(wendi_open_tree* tree, wendi_voxel voxel, uint32_t shift) {
    uint32_t at = shift, state = WENDI_SPACE_MIXED;
    for (; at < tree->stored->root_shift; at++) {
        uint32_t kept = tree->cubes[at - 4][wendi_cell_index(voxel, at)];
        if (kept >> STATE_BITS != key_of_cube(voxel, at)) continue;
        state = kept & STATE_MASK;
        break;
    }
    while (at-- > shift) {
        if (state == WENDI_SPACE_MIXED) state = kind_of_large_cube(tree, voxel, at);
        if (state == WENDI_SPACE_CLEAR) state = at;
        tree->cubes[at - 4][wendi_cell_index(voxel, at)] =
            key_of_cube(voxel, at) << STATE_BITS | state;
    }
    return state;
}

static void judge_block(wendi_open_tree* tree, wendi_voxel voxel, wendi_kept_block* kept) {
    uint32_t state = state_of_large_cube(tree, voxel, 4);
    if (state != WENDI_SPACE_MIXED) {
        memset(kept->closed, state == WENDI_SPACE_CLOSED ? 0xFF : 0, sizeof kept->closed);
        memset(kept->states, (int32_t)state, sizeof kept->states);
        return;
    }
    wendi_voxel corner = wendi_cube_corner(voxel, 3);
    wendi_block open = wendi_open_voxels(tree->flight, corner, tree->radius, tree->work),
                beyond = open;
    float slack = wendi_step_slack(tree->flight), reach = tree->reach;
    if (slack > 0)
        beyond = wendi_beyond_voxels(tree->stored, corner, reach * reach, slack, tree->work);
    if (wendi_gap_to_spill(tree->flight, corner,
                           wendi_block_voxel(corner, WENDI_BLOCK_VOXELS - 1)) <= reach)
        beyond = (wendi_block){{0}};
    wendi_block near = wendi_block_in_bounds(tree->stored->counts, corner);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        near.planes[z] &= ~(open.planes[z] & beyond.planes[z]);
    for (uint32_t leaf = 0; leaf < 8; leaf++) {
        uint64_t voxels = wendi_block_leaf(&open, leaf);
        bool is_clear = wendi_block_leaf(&near, leaf) == 0;
        kept->closed[leaf] = is_clear ? 0 : ~voxels;
        kept->states[leaf] = voxels ? WENDI_SPACE_MIXED : WENDI_SPACE_CLOSED;
        if (is_clear) kept->states[leaf] = WENDI_SPACE_CLEAR;
    }
    kept->states[8] =
        wendi_block_first(&open) == WENDI_NONE ? WENDI_SPACE_CLOSED : WENDI_SPACE_MIXED;
    if (wendi_block_first(&near) == WENDI_NONE) memset(kept->states, 3, sizeof kept->states);
    tree->work->spent += WENDI_KEEP_BLOCK_CYCLES;
}

WENDI_INLINE const wendi_kept_block* block_at(wendi_open_tree* tree, wendi_voxel voxel) {
    uint32_t key = wendi_block_key(voxel), slot = key & tree->slot_mask;
    if (tree->block_keys[slot] != key) judge_block(tree, voxel, &tree->blocks[slot]);
    tree->block_keys[slot] = key;
    return &tree->blocks[slot];
}

wendi_block wendi_open_block(wendi_open_tree* tree, wendi_voxel voxel) {
    if (tree->is_stored) return wendi_block_free(tree->stored, voxel);
    wendi_block open = wendi_block_left_by(block_at(tree, voxel)->closed);
    wendi_block inside = wendi_block_in_bounds(tree->stored->counts, voxel);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) open.planes[z] &= inside.planes[z];
    return open;
}

wendi_open_cube wendi_judge_cube(wendi_open_tree* tree, wendi_voxel voxel, uint32_t shift) {
    tree->work->spent += WENDI_JUDGE_CUBE_CYCLES;
    wendi_open_cube cube = {0};
    if (shift >= 4) {
        cube.shift = state_of_large_cube(tree, voxel, shift);
    } else {
        const wendi_kept_block* kept = block_at(tree, voxel);
        uint32_t leaf = 0;
        for (uint32_t axis = 0; axis < 3; axis++)
            leaf |= (uint32_t)(voxel.at[axis] >> 2 & 1) << axis;
        cube.closed = kept->closed[leaf];
        cube.shift = kept->states[shift == 3 ? 8 : leaf];
    }
    cube.kind = (wendi_space_kind)wendi_min_u32(cube.shift, WENDI_SPACE_CLEAR);
    return cube;
}

void wendi_next_cube(const wendi_open_tree* tree, wendi_cube_walk* walk, bool enters) {
    walk->shift -= enters;
    // Counts up in Morton order, and climbs where that carries.
    for (; !enters && walk->shift < tree->stored->root_shift; walk->shift++)
        for (uint32_t axis = 0; axis < 3; axis++) {
            walk->corner.at[axis] ^= 1 << walk->shift;
            if (walk->corner.at[axis] >> walk->shift & 1) return;
        }
}
