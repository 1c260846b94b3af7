// A move is pruned if the previous voxel has a shorter way to its end, or one as short whose last
// move is straighter. So of all the optimal last moves into a voxel the straightest is never
// pruned, however its own start was reached, and one arrival at each voxel is enough.
#include "runtime/fly/reference/grid_moves.h"

// The voxels level with the centre on each axis.
static const uint64_t level_with_centre[3] = {0x022202220222, 0x007000700070, 0x000007770000};
// The moves along one, two and three axes.
static const uint64_t moves_by_axes[4] = {0, 0x002002520020, 0x025205050252, 0x050500000505};

// The moves whose whole box is free.
WENDI_INLINE uint64_t legal_moves(uint64_t free_voxels) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint64_t level = free_voxels & level_with_centre[axis];
        uint32_t stride = 1U << 2 * axis;
        free_voxels &= level | level << stride | level >> stride;
    }
    return free_voxels;
}

// Moves every voxel by the step from `from` to `to`.
WENDI_INLINE uint64_t shifted(uint64_t voxels, uint32_t from, uint32_t to) {
    uint32_t turn = (to - from) & 63;
    return (voxels << turn | voxels >> (-turn & 63)) & WENDI_GRID_AROUND;
}

// The moves that go on along some or all of the axes of `arrival`.
WENDI_INLINE uint64_t natural_moves(uint32_t arrival) {
    uint64_t moves = 1ULL << WENDI_GRID_STAY;
    for (uint32_t axis = 0; axis < 3; axis++)
        moves |= shifted(moves, 1U << 2 * axis, arrival & 3U << 2 * axis);
    return moves;
}

// The voxels that the way through `detour` reaches better than the way through the centre. The
// previous voxel reaches those two by moves along `detour_axes` and `arrival_axes`.
WENDI_INLINE uint64_t better_through(uint64_t free_voxels, uint32_t detour, uint32_t detour_axes,
                                     uint32_t arrival_axes) {
    uint64_t onward = legal_moves(shifted(free_voxels, detour, WENDI_GRID_STAY)), better = 0;
    for (uint32_t last = 1; last <= 3; last++) {
        // Adding the number of axes settles ties for the straighter last move.
        uint64_t length = wendi_step_length(detour_axes) + wendi_step_length(last) + last;
        uint64_t beaten = 0;
        for (uint32_t own = 1; own <= 3; own++)
            beaten |= length < wendi_step_length(arrival_axes) + wendi_step_length(own) + own
                          ? moves_by_axes[own]
                          : 0;
        better |= shifted(onward & moves_by_axes[last], WENDI_GRID_STAY, detour) & beaten;
    }
    return better;
}

uint64_t wendi_grid_successors(uint64_t free_voxels, uint32_t arrival) {
    const uint64_t stay = 1ULL << WENDI_GRID_STAY;
    uint64_t legal = legal_moves(free_voxels) & ~stay;
    if (arrival == WENDI_GRID_STAY) return legal;
    uint64_t natural = natural_moves(arrival) & legal;
    if (free_voxels == WENDI_GRID_AROUND) return natural;

    uint32_t previous = 2 * WENDI_GRID_STAY - arrival;
    uint64_t direct = shifted(legal_moves(shifted(free_voxels, previous, WENDI_GRID_STAY)),
                              WENDI_GRID_STAY, previous);
    uint64_t forced = legal & ~natural & ~direct;
    for (uint64_t left = direct & ~stay & ~(1ULL << previous); left && forced; left &= left - 1) {
        uint32_t detour = wendi_lowest_bit(left);
        forced &= ~better_through(free_voxels, detour,
                                  wendi_move_axes(detour + WENDI_GRID_STAY - previous),
                                  wendi_move_axes(arrival));
    }
    return natural | forced;
}
