// The least squared distances so far from a lattice of 8^3 points to the solids. Positions count
// from its first point, in the level's voxels. A set of its octants has bit x + 2y + 4z for each.
#ifndef WENDI_FLY_SOLIDS_GAUGE_H
#define WENDI_FLY_SOLIDS_GAUGE_H

#include "runtime/fly/solids/lanes.h"

typedef struct wendi_gauge {
    wendi_f4 places[2], splats[8]; // of the points along an axis
    float* squares;
    float bounds[8]; // by octant: what is farther than the root of this lowers nothing
    float bound;     // the largest of those
    float anchors[3][8], anchor_squares[8]; // by octant: the point of a triangle nearest its middle
    float step;
    float least; // a square up to this is settled
    uint32_t cycles;
} wendi_gauge;

// A row is 8 after the one below it, and a plane 64.
WENDI_INLINE float* wendi_octant_squares(const wendi_gauge* state, uint32_t octant) {
    return &state->squares[4 * (octant & 1) + 16 * (octant & 2) + 64 * (octant & 4)];
}

WENDI_INLINE float wendi_largest_lane(wendi_f4 values) {
    float lanes[4];
    wendi_f4_store(lanes, values);
    return wendi_max_f32(wendi_max_f32(lanes[0], lanes[1]), wendi_max_f32(lanes[2], lanes[3]));
}

WENDI_INLINE void wendi_set_bound(wendi_gauge* state, uint32_t octant, wendi_f4 largest_squares) {
    float largest = wendi_largest_lane(largest_squares);
    state->bounds[octant] = largest > state->least ? largest * (1 + 0x1p-10F) : -1;
    state->bound = wendi_largest_lane(
        wendi_f4_max(wendi_f4_load(state->bounds), wendi_f4_load(state->bounds + 4)));
}

static inline void wendi_renew_bound(wendi_gauge* state, uint32_t octant) {
    const float* squares = wendi_octant_squares(state, octant);
    wendi_f4 largest = wendi_f4_splat(0);
    for (size_t z = 0; z < 4; z++)
        for (size_t y = 0; y < 4; y++)
            largest = wendi_f4_max(largest, wendi_f4_load(&squares[64 * z + 8 * y]));
    wendi_set_bound(state, octant, largest);
}

// Along one axis, the least by which a square from `low` to `high` exceeds that from `anchor`, for
// a point from `first` to `last`. That is concave, so it is least at an end.
WENDI_INLINE wendi_f4 wendi_least_excess(wendi_f4 low, wendi_f4 high, wendi_f4 first, wendi_f4 last,
                                         wendi_f4 anchor) {
    wendi_f4 excesses[2];
    for (uint32_t i = 0; i < 2; i++) {
        wendi_f4 end = i ? last : first, own = wendi_f4_sub(anchor, end);
        wendi_f4 gap = wendi_f4_sub(wendi_f4_clamp(end, low, high), end);
        excesses[i] = wendi_f4_sub(wendi_f4_mul(gap, gap), wendi_f4_mul(own, own));
    }
    return wendi_f4_min(excesses[0], excesses[1]);
}

// The octants where something within these bounds could lower a square.
WENDI_INLINE uint32_t wendi_octants_within(const wendi_gauge* state, wendi_f4 low, wendi_f4 high) {
    float step = state->step;
    wendi_quad lows = {wendi_f4_set(0, 4 * step, 0, 4 * step),
                       wendi_f4_set(0, 0, 4 * step, 4 * step), wendi_f4_splat(0)};
    uint32_t octants = 0;
    for (size_t z = 0; z < 2; z++, lows.z = wendi_f4_splat(4 * step)) {
        wendi_quad highs = wendi_quad_add(lows, wendi_quad_splat(wendi_f4_splat(3 * step)));
        wendi_f4 gaps = wendi_quad_gaps(wendi_quad_splat(low), wendi_quad_splat(high), lows, highs);
        octants |= wendi_f4_at_most(gaps, wendi_f4_load(&state->bounds[4 * z])) << 4 * z;
    }
    return octants;
}

// Lowers the squares of the octants `among`.
void wendi_lower_to_triangle(wendi_gauge* state, const wendi_f4 corners[3], uint32_t among);

#endif
