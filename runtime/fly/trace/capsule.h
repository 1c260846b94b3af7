// A segment with a reach, against voxels. A beam's bounds and projections fit a wide capsule
// loosely, so planes that touch the capsule cut away the rest, 64 cells at a time.
#ifndef WENDI_FLY_TRACE_CAPSULE_H
#define WENDI_FLY_TRACE_CAPSULE_H

#include "platform/simd.h"

typedef struct wendi_capsule {
    wendi_f4 from, step;
    wendi_f4 step_over_square; // projects onto the segment as a fraction
    float reach;
} wendi_capsule;

WENDI_INLINE wendi_capsule wendi_capsule_of(wendi_f4 from, wendi_f4 to, float reach) {
    wendi_f4 step = wendi_f4_sub(to, from);
    float square = wendi_max_f32(wendi_f4_dot(step, step), 1e-20F);
    return (wendi_capsule){from, step, wendi_f4_scale(step, 1 / square), reach};
}

// From the segment's nearest point to `point`, which counts from the segment's start.
WENDI_INLINE wendi_f4 wendi_capsule_offset(const wendi_capsule* shape, wendi_f4 point) {
    float along = wendi_f4_dot(point, shape->step_over_square);
    along = wendi_min_f32(wendi_max_f32(along, 0), 1);
    return wendi_f4_sub(point, wendi_f4_scale(shape->step, along));
}

// True only if the capsule touches the cube. Misses some that it barely does.
WENDI_INLINE bool wendi_capsule_must_touch(const wendi_capsule* shape, wendi_f4 centre,
                                           float half_side) {
    wendi_f4 offset = wendi_capsule_offset(shape, wendi_f4_sub(centre, shape->from));
    wendi_f4 gap = wendi_f4_max(wendi_f4_sub(wendi_f4_abs(offset), wendi_f4_splat(half_side)),
                                wendi_f4_splat(0));
    return wendi_f4_dot(gap, gap) <= shape->reach * shape->reach;
}

// Walks toward the nearest pair of points, and clears the voxel as soon as the direction between a
// pair separates the two shapes by more than the reach.
WENDI_INLINE bool wendi_capsule_may_touch(const wendi_capsule* shape, wendi_i4 voxel) {
    wendi_f4 half = wendi_f4_set(0.5F, 0.5F, 0.5F, 0);
    wendi_f4 low = wendi_f4_sub(wendi_i4_to_f4(voxel), shape->from);
    wendi_f4 centre = wendi_f4_add(low, half), high = wendi_f4_add(centre, half);
    wendi_f4 point = centre;
    for (uint32_t round = 0; round < 4; round++) {
        wendi_f4 away = wendi_capsule_offset(shape, point);
        float distance = sqrtf(wendi_f4_dot(away, away));
        if (distance <= shape->reach) return true;
        float box_nearest =
            wendi_f4_sum(wendi_f4_min(wendi_f4_mul(away, low), wendi_f4_mul(away, high)));
        float segment_farthest = wendi_max_f32(wendi_f4_dot(away, shape->step), 0);
        if (box_nearest - segment_farthest > shape->reach * distance) return false;
        point = wendi_f4_clamp(wendi_f4_sub(point, away), low, high);
    }
    return true;
}

// Those of the 4^3 cells at `corner` that may reach behind the tangent plane that faces their
// middle. The test errs only toward keeping a cell, by under 1/6 of its side.
WENDI_INLINE uint64_t wendi_capsule_cut(const wendi_capsule* shape, wendi_i4 corner,
                                        uint32_t shift) {
    // Heights over the plane are bytes, at this many steps to a cell.
    const float steps = 23, side = (float)(1 << shift);
    const uint64_t ones = 0x0101010101010101;
    wendi_f4 middle = wendi_f4_add(wendi_f4_sub(wendi_i4_to_f4(corner), shape->from),
                                   wendi_f4_xyz(wendi_f4_splat(2 * side)));
    wendi_f4 away = wendi_capsule_offset(shape, middle);
    float distance = sqrtf(wendi_f4_dot(away, away));
    if (distance < 1) return UINT64_MAX; // the direction would be mostly rounding
    wendi_f4 normal = wendi_f4_scale(away, steps / distance);
    wendi_i4 rounded = wendi_f4_round(normal);
    wendi_f4 weights = wendi_i4_to_f4(rounded);

    // The height of the middle, less half a cell and what rounding the weights may add.
    float spread = 1.5F * wendi_f4_sum(wendi_f4_abs(weights));
    float height = (distance - shape->reach) * steps / side -
                   wendi_f4_sum(wendi_f4_add(
                       wendi_f4_scale(wendi_f4_abs(normal), 0.5F),
                       wendi_f4_scale(wendi_f4_abs(wendi_f4_sub(normal, weights)), 1.5F)));
    if (height > spread + 1) return 0;
    if (height < -spread) return UINT64_MAX;

    // Byte 2z + y / 2 of a word is a cell's height. Its top bit is set if that is half a step or
    // more.
    int32_t along[4];
    wendi_i4_store(along, rounded);
    float first = height + 127.5F - 1.5F * (float)(along[0] + along[1] + along[2]);
    uint64_t heights = (uint64_t)(int32_t)first * ones + (uint64_t)along[1] * 0x0200020002000200 +
                       (uint64_t)along[2] * 0x0303020201010000;
    uint64_t along_x = (uint64_t)along[0] * ones, along_y = (uint64_t)along[1] * ones, front = 0;
    for (uint32_t x = 0; x < 4; x++, heights += along_x)
        front |= (heights & ones << 7) >> (7 - x) | ((heights + along_y) & ones << 7) >> (3 - x);
    return ~front;
}

#endif
