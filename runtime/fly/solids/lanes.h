// Four points at a time, an axis to a register.
#ifndef WENDI_FLY_SOLIDS_LANES_H
#define WENDI_FLY_SOLIDS_LANES_H

#include "platform/simd.h"
#include "runtime/format/flight/solids.h"

// Room for the children that a walk has yet to visit, in the level and in one instance.
enum { WENDI_BVH_STACK = 2 * (3 * WENDI_MAX_BVH_DEPTH + 1) + 4 };

// On a walk's stack, the end of an instance.
enum { WENDI_CHILD_LEAVE = WENDI_CHILD_KINDS };

typedef struct wendi_quad {
    wendi_f4 x, y, z;
} wendi_quad;

WENDI_INLINE wendi_quad wendi_quad_splat(wendi_f4 point) {
    return (wendi_quad){wendi_f4_splat_lane(point, 0), wendi_f4_splat_lane(point, 1),
                        wendi_f4_splat_lane(point, 2)};
}

WENDI_INLINE wendi_quad wendi_quad_add(wendi_quad a, wendi_quad b) {
    return (wendi_quad){wendi_f4_add(a.x, b.x), wendi_f4_add(a.y, b.y), wendi_f4_add(a.z, b.z)};
}

WENDI_INLINE wendi_quad wendi_quad_sub(wendi_quad a, wendi_quad b) {
    return (wendi_quad){wendi_f4_sub(a.x, b.x), wendi_f4_sub(a.y, b.y), wendi_f4_sub(a.z, b.z)};
}

WENDI_INLINE wendi_quad wendi_quad_scale(wendi_quad a, wendi_f4 factors) {
    return (wendi_quad){wendi_f4_mul(a.x, factors), wendi_f4_mul(a.y, factors),
                        wendi_f4_mul(a.z, factors)};
}

WENDI_INLINE wendi_quad wendi_quad_clamp(wendi_quad a, wendi_quad low, wendi_quad high) {
    return (wendi_quad){wendi_f4_clamp(a.x, low.x, high.x), wendi_f4_clamp(a.y, low.y, high.y),
                        wendi_f4_clamp(a.z, low.z, high.z)};
}

WENDI_INLINE wendi_f4 wendi_quad_dot(wendi_quad a, wendi_quad b) {
    return wendi_f4_add(wendi_f4_add(wendi_f4_mul(a.x, b.x), wendi_f4_mul(a.y, b.y)),
                        wendi_f4_mul(a.z, b.z));
}

WENDI_INLINE wendi_f4 wendi_f4_load_shorts(const int16_t shorts[4]) {
    return wendi_i4_to_f4(wendi_i4_load_shorts(shorts));
}

// The low or high corners of a node's children, in steps.
WENDI_INLINE wendi_quad wendi_node_corners(const wendi_bvh_node* node, uint32_t is_high) {
    return (wendi_quad){wendi_f4_load_shorts(node->bounds[is_high][0]),
                        wendi_f4_load_shorts(node->bounds[is_high][1]),
                        wendi_f4_load_shorts(node->bounds[is_high][2])};
}

// The squared distances between four pairs of boxes.
WENDI_INLINE wendi_f4 wendi_quad_gaps(wendi_quad low, wendi_quad high, wendi_quad other_low,
                                      wendi_quad other_high) {
    wendi_quad ahead = wendi_quad_sub(other_low, high), behind = wendi_quad_sub(low, other_high);
    wendi_f4 zero = wendi_f4_splat(0);
    wendi_quad gap = {wendi_f4_max(wendi_f4_max(ahead.x, behind.x), zero),
                      wendi_f4_max(wendi_f4_max(ahead.y, behind.y), zero),
                      wendi_f4_max(wendi_f4_max(ahead.z, behind.z), zero)};
    return wendi_quad_dot(gap, gap);
}

// From a box to each of a node's children, in steps.
WENDI_INLINE wendi_f4 wendi_node_gaps(const wendi_bvh_node* node, wendi_quad low, wendi_quad high) {
    return wendi_quad_gaps(low, high, wendi_node_corners(node, 0), wendi_node_corners(node, 1));
}

typedef struct wendi_bvh_entry {
    uint32_t child;
    float key;
} wendi_bvh_entry;

// Pushes the children in `slots` so that the least key is on top. Returns the new top.
WENDI_INLINE wendi_bvh_entry* wendi_push_by_key(wendi_bvh_entry* top, const wendi_bvh_node* node,
                                                uint32_t slots, wendi_f4 key_lanes) {
    float keys[4];
    wendi_f4_store(keys, key_lanes);
    for (const wendi_bvh_entry* first = top; slots; slots &= slots - 1) {
        uint32_t slot = wendi_lowest_bit(slots);
        wendi_bvh_entry* at = top++;
        for (; at > first && at[-1].key < keys[slot]; at--) *at = at[-1];
        *at = (wendi_bvh_entry){node->children[slot], keys[slot]};
    }
    return top;
}

#endif
