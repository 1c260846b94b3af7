// How jump point search reads the open tree: the voxels round a voxel, and straight jumps.
#include "runtime/fly/reference/grid_moves.h"

// The first 0 to 4 slabs of a leaf along each axis.
static const uint64_t first_slabs[3][5] = {
    {0, 0x1111111111111111, 0x3333333333333333, 0x7777777777777777, UINT64_MAX},
    {0, 0x000F000F000F000F, 0x00FF00FF00FF00FF, 0x0FFF0FFF0FFF0FFF, UINT64_MAX},
    {0, 0x000000000000FFFF, 0x00000000FFFFFFFF, 0x0000FFFFFFFFFFFF, UINT64_MAX}};

// A small box of voxels as the bits of a leaf whose corner is the box's.
typedef struct window {
    uint64_t blocked;
    int32_t open_side; // the box lies in aligned open cubes at least this large; else 4
} window;

// The leaf round `voxel`. Lowers `open_side` to the side of the open cube there.
WENDI_INLINE uint64_t read_leaf(wendi_open_tree* tree, wendi_voxel voxel, int32_t* open_side) {
    wendi_open_cube cube = wendi_cube_at(tree, voxel, 2);
    *open_side =
        cube.kind == WENDI_SPACE_CLEAR ? wendi_clamp_i32(1 << cube.shift, 0, *open_side) : 4;
    return cube.closed;
}

// Reads from `low` to `high`, at most four voxels along each axis. What lies out of bounds or
// beyond `high` means nothing.
WENDI_INLINE window read_window(wendi_open_tree* tree, wendi_voxel low, wendi_voxel high) {
    wendi_voxel ends[2];
    uint32_t split = 0, apart = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        ends[0].at[axis] = wendi_clamp_i32(low.at[axis], 0, INT32_MAX);
        ends[1].at[axis] =
            wendi_clamp_i32(high.at[axis], INT32_MIN, tree->stored->counts[axis] - 1);
        uint32_t differing = (uint32_t)(ends[0].at[axis] ^ ends[1].at[axis]);
        split |= (uint32_t)(differing > 3) << axis;
        apart |= differing;
    }
    window seen = {0, WENDI_MAX_SIDE};
    uint32_t slot = 0;
    do {
        wendi_voxel voxel = {
            {ends[slot & 1].at[0], ends[slot >> 1 & 1].at[1], ends[slot >> 2].at[2]}};
        uint64_t leaf = read_leaf(tree, voxel, &seen.open_side);
        for (uint32_t axis = 0; leaf && axis < 3; axis++) {
            int32_t offset = (voxel.at[axis] & ~3) - low.at[axis];
            leaf = offset > 0 ? (leaf & first_slabs[axis][4 - offset]) << (offset << 2 * axis)
                              : (leaf & ~first_slabs[axis][-offset]) >> (-offset << 2 * axis);
        }
        seen.blocked |= leaf;
        slot = (slot - split) & split; // the next subset of the split axes
    } while (slot && apart >= (uint32_t)seen.open_side);
    return seen;
}

WENDI_INLINE wendi_voxel offset_by(wendi_voxel voxel, int32_t steps) {
    return (wendi_voxel){{voxel.at[0] + steps, voxel.at[1] + steps, voxel.at[2] + steps}};
}

uint64_t wendi_grid_free_around(wendi_open_tree* tree, wendi_voxel voxel) {
    uint64_t blocked = read_window(tree, offset_by(voxel, -1), offset_by(voxel, 1)).blocked;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (voxel.at[axis] == 0) blocked |= first_slabs[axis][1];
        if (voxel.at[axis] + 1 == tree->stored->counts[axis]) blocked |= ~first_slabs[axis][2];
    }
    return ~blocked & WENDI_GRID_AROUND;
}

WENDI_INLINE int32_t jump_along(wendi_open_tree* tree, wendi_voxel from, uint32_t axis,
                                int32_t sign, int32_t limit) {
    const uint64_t section = WENDI_GRID_AROUND & first_slabs[axis][1];
    const uint64_t line = 1ULL << (WENDI_GRID_STAY - (1U << 2 * axis));
    wendi_voxel low = offset_by(from, -1), high = offset_by(from, 1);
    uint64_t behind = 0;
    for (int32_t steps = 0; steps <= limit;) {
        int32_t at = from.at[axis] + sign * steps;
        low.at[axis] = high.at[axis] = at & ~3;
        window seen = read_window(tree, low, high);
        tree->work->spent += WENDI_GRID_WINDOW_CYCLES;
        int32_t end = steps + 1 + ((sign > 0 ? ~at : at) & (seen.open_side - 1));
        if (!(seen.blocked | behind)) steps = end;
        for (; steps < end && steps <= limit; steps++, at += sign) {
            uint64_t beside = seen.blocked >> ((at & 3) << 2 * axis) & section;
            if (beside & line) return 0;
            if (behind & ~beside) return steps;
            behind = beside;
        }
    }
    return limit;
}

int32_t wendi_grid_jump(wendi_open_tree* tree, wendi_voxel from, uint32_t move, int32_t limit) {
    int32_t sign = move > WENDI_GRID_STAY ? 1 : -1;
    if (wendi_move_step(move, 0)) return jump_along(tree, from, 0, sign, limit);
    if (wendi_move_step(move, 1)) return jump_along(tree, from, 1, sign, limit);
    return jump_along(tree, from, 2, sign, limit);
}
