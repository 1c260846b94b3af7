#include "runtime/fly/trace/sight.h"

#include "runtime/fly/solids/cast.h"
#include "runtime/fly/trace/beam.h"
#include "runtime/format/flight/coordinates.h"

typedef struct wide_ray {
    wendi_capsule shape;
    wendi_sight* sight;
} wide_ray;

WENDI_INLINE bool any_voxel(void* user, wendi_i4 corner, uint64_t voxels) {
    wendi_sight* sight = user;
    sight->obstacle =
        wendi_f4_add(wendi_i4_to_f4(wendi_cell_corner(corner, wendi_lowest_bit(voxels), 0)),
                     wendi_f4_set(0.5F, 0.5F, 0.5F, 0));
    return true;
}

static bool any_voxel_in_reach(void* user, wendi_i4 corner, uint64_t voxels) {
    const wide_ray* ray = user;
    for (; voxels; voxels &= voxels - 1) {
        ray->sight->work->spent += WENDI_SIGHT_VOXEL_CYCLES;
        if (wendi_capsule_may_touch(&ray->shape,
                                    wendi_cell_corner(corner, wendi_lowest_bit(voxels), 0)))
            return any_voxel(ray->sight, corner, voxels);
    }
    return false;
}

WENDI_INLINE bool beam_is_clear(wendi_sight* sight, wendi_f4 from, wendi_f4 to,
                                wendi_beam_walker walker) {
    bool hit = wendi_beam_walk(&walker, from, to);
    sight->work->spent += WENDI_SIGHT_RAY_CYCLES + walker.cycles;
    return !hit;
}

WENDI_APART static bool thin_ray_is_clear(wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    return beam_is_clear(sight, from, to,
                         (wendi_beam_walker){sight->geometry, NULL, any_voxel, sight, 0});
}

WENDI_APART static bool wide_ray_is_clear(wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    wide_ray ray = {wendi_capsule_of(from, to, sight->radius + WENDI_SKIN), sight};
    return !wendi_capsule_must_touch(&ray.shape, sight->obstacle, sight->obstacle_half_side) &&
           beam_is_clear(
               sight, from, to,
               (wendi_beam_walker){sight->geometry, &ray.shape, any_voxel_in_reach, &ray, 0});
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

WENDI_APART static bool cast_is_clear(wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    wendi_cast cast = {.way = {wendi_exact_of(from), wendi_exact_of(to)},
                       .radius = sight->radius + WENDI_SKIN,
                       .mode = WENDI_CAST_ROUGH,
                       .suspect = sight->suspect};
    bool hits = wendi_cast_solids(sight->solids, &cast);
    sight->work->spent += cast.cycles;
    if (!hits) return true;
    sight->suspect = cast.suspect;
    sight->obstacle = wendi_f4_lerp(from, to, (float)cast.fraction);
    return false;
}

WENDI_INLINE bool clears_walls(wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    if (sight->solids) return cast_is_clear(sight, from, to);
    // Searches and tightening cast ray after ray at the same obstacles.
    sight->work->spent += WENDI_SIGHT_RECALL_CYCLES;
    if (sight->radius > 0) return wide_ray_is_clear(sight, from, to);
    return !meets_last_obstacle(sight, from, to) && thin_ray_is_clear(sight, from, to);
}

WENDI_APART static bool clears_volumes_and_walls(wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    return (sight->solids || !meets_last_obstacle(sight, from, to)) &&
           !wendi_airspace_exceeds(sight->air, from, to, sight->most_cost, sight->work) &&
           clears_walls(sight, from, to);
}

bool wendi_sees(wendi_sight* sight, wendi_f4 from, wendi_f4 to) {
    return sight->air ? clears_volumes_and_walls(sight, from, to) : clears_walls(sight, from, to);
}
