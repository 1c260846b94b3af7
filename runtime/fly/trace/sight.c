#include "runtime/fly/trace/sight.h"

#include "runtime/fly/trace/beam.h"

typedef struct capsule {
    wendi_f4 from, step;
    wendi_f4 step_over_square; // projects onto the segment as a fraction
    wendi_sight* sight;
    float reach;
    uint32_t voxels_tested;
} capsule;

static bool any_voxel(void* user, wendi_i4 corner, uint64_t voxels) {
    wendi_sight* sight = user;
    sight->obstacle =
        wendi_f4_add(wendi_i4_to_f4(wendi_cell_corner(corner, wendi_lowest_bit(voxels), 0)),
                     wendi_f4_set(0.5F, 0.5F, 0.5F, 0));
    return true;
}

// From the segment's nearest point to `point`, which counts from the segment's start.
WENDI_INLINE wendi_f4 offset_from_segment(const capsule* shape, wendi_f4 point) {
    float along = wendi_f4_dot(point, shape->step_over_square);
    along = wendi_min_f32(wendi_max_f32(along, 0), 1);
    return wendi_f4_sub(point, wendi_f4_scale(shape->step, along));
}

// Walks toward the nearest pair of points, and clears the voxel as soon as the direction between a
// pair separates the two shapes by more than the reach.
WENDI_INLINE bool may_touch(const capsule* shape, wendi_i4 voxel) {
    wendi_f4 half = wendi_f4_set(0.5F, 0.5F, 0.5F, 0);
    wendi_f4 low = wendi_f4_sub(wendi_i4_to_f4(voxel), shape->from);
    wendi_f4 centre = wendi_f4_add(low, half), high = wendi_f4_add(centre, half);
    wendi_f4 point = centre;
    for (uint32_t round = 0; round < 4; round++) {
        wendi_f4 away = offset_from_segment(shape, point);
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

static bool any_voxel_in_reach(void* user, wendi_i4 corner, uint64_t voxels) {
    capsule* shape = user;
    for (; voxels; voxels &= voxels - 1) {
        shape->voxels_tested++;
        if (may_touch(shape, wendi_cell_corner(corner, wendi_lowest_bit(voxels), 0)))
            return any_voxel(shape->sight, corner, voxels);
    }
    return false;
}

WENDI_INLINE bool beam_is_clear(wendi_sight* sight, wendi_f4 from, wendi_f4 to, float reach,
                                wendi_beam_visitor* visit, void* user) {
    wendi_beam beam;
    wendi_beam_init(&beam, from, to, reach, sight->geometry->counts);
    uint32_t tested = 0;
    bool hit = wendi_beam_walk(sight->geometry, &beam, visit, user, &tested);
    sight->work->spent += WENDI_SIGHT_RAY_CYCLES + tested * WENDI_SIGHT_NODE_CYCLES;
    return !hit;
}

static bool sees_with_radius(wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    capsule shape = {.sight = sight,
                     .from = from,
                     .step = wendi_f4_sub(to, from),
                     .reach = sight->radius + WENDI_SKIN};
    float square = wendi_max_f32(wendi_f4_dot(shape.step, shape.step), 1e-20F);
    shape.step_over_square = wendi_f4_scale(shape.step, 1 / square);
    bool sees = beam_is_clear(sight, from, to, shape.reach, any_voxel_in_reach, &shape);
    sight->work->spent += (uint64_t)shape.voxels_tested * WENDI_SIGHT_VOXEL_CYCLES;
    return sees;
}

// Whether the segment's line meets the last obstacle, within the segment's bounds.
WENDI_INLINE bool meets_last_obstacle(const wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    wendi_f4 half_step = wendi_f4_scale(wendi_f4_sub(to, from), 0.5F);
    wendi_f4 reach = wendi_f4_abs(half_step), half_side = wendi_f4_splat(sight->obstacle_half_side);
    wendi_f4 offset = wendi_f4_sub(wendi_f4_add(from, half_step), sight->obstacle);
    wendi_f4 cross = wendi_f4_sub(wendi_f4_mul(offset, wendi_f4_yzx(half_step)),
                                  wendi_f4_mul(wendi_f4_yzx(offset), half_step));
    wendi_f4 beside = wendi_f4_sub(
        wendi_f4_mul(wendi_f4_add(reach, wendi_f4_yzx(reach)), half_side), wendi_f4_abs(cross));
    wendi_f4 beyond = wendi_f4_sub(wendi_f4_add(reach, half_side), wendi_f4_abs(offset));
    return !wendi_f4_any_negative(wendi_f4_min(beside, beyond));
}

bool wendi_sees(wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    // Searches and tightening cast ray after ray at the same obstacle.
    sight->work->spent += WENDI_SIGHT_RECALL_CYCLES;
    if (meets_last_obstacle(sight, from, to)) return false;
    if (sight->air && wendi_airspace_exceeds(sight->air, from, to, sight->most_cost, sight->work))
        return false;
    return sight->radius > 0 ? sees_with_radius(sight, from, to)
                             : beam_is_clear(sight, from, to, WENDI_SKIN, any_voxel, sight);
}
