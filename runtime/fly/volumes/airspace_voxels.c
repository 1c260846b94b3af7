// Voxels against the volumes and the limits.
#include "runtime/fly/volumes/band.h"
#include "runtime/fly/volumes/keep_in.h"
#include "runtime/fly/volumes/raster.h"

#include <float.h>

// Enough to cover the rounding of a carve, which works in floats.
#define CARVE_ERROR (WENDI_SKIN / 2)

// Two rules are safe, and this takes the one that closes less. Either all of an open voxel is
// clear, or each centre is so far off that no point between eight of them can be within the radius.
static wendi_rounded_box closed_box_of(const wendi_airspace* air, const wendi_volume* volume,
                                       double margin) {
    double reach = wendi_berth(air, volume) + volume->radius + 2 * (WENDI_SKIN + volume->blur);
    bool is_round = reach > 0.5;
    double distance = (is_round ? sqrt(reach * reach + 0.75) : reach) + margin;
    return (wendi_rounded_box){wendi_exact_step(volume->half, volume->spread, is_round ? 0 : 0.5),
                               distance * distance};
}

WENDI_INLINE wendi_nearby near_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side) {
    wendi_f4 low = wendi_voxel_corner(corner);
    return wendi_volumes_near(air->volumes, air->flight, low,
                              wendi_f4_add(low, wendi_f4_splat((float)side)),
                              wendi_widest_berth(air) + 2);
}

// Whether the centres within `half_side` of `middle` are all out of closed_box_of, or all in it.
WENDI_INLINE wendi_cube_state cube_in(const wendi_airspace* air, const wendi_volume* volume,
                                      wendi_f4 middle, float half_side) {
    const wendi_volume_lanes* lanes = &volume->lanes;
    double reach = wendi_berth(air, volume) + volume->radius + 2 * (WENDI_SKIN + volume->blur);
    bool is_round = reach > 0.5;
    float square = (float)(reach * reach + (is_round ? 0.75 : 0));
    wendi_f4 offset = wendi_f4_sub(middle, wendi_f4_load(lanes->centre)), zero = wendi_f4_splat(0);
    wendi_f4 local = wendi_along_lanes(lanes, offset);
    wendi_f4 gaps = wendi_f4_sub(wendi_f4_abs(local), wendi_f4_load(lanes->half));
    float growth = is_round ? 0 : 0.5F, span = half_side + CARVE_ERROR + volume->blur;
    wendi_f4 spread = wendi_f4_load(lanes->spread);
    wendi_f4 nearest =
        wendi_f4_max(wendi_f4_sub(gaps, wendi_f4_scale(spread, span + growth)), zero);
    if (wendi_f4_dot(nearest, nearest) > square) return WENDI_CUBE_EVEN;
    wendi_f4 farthest =
        wendi_f4_max(wendi_f4_add(gaps, wendi_f4_scale(spread, span - growth)), zero);
    return wendi_f4_dot(farthest, farthest) > square ? WENDI_CUBE_SPLIT : WENDI_CUBE_CLOSED;
}

wendi_cube_state wendi_airspace_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                     int32_t rim, wendi_work* work) {
    wendi_cube_state state = WENDI_CUBE_EVEN;
    float least_cost = side > WENDI_BLOCK_SIDE ? 1 : FLT_MAX; // a block's parts would cost the same
    if (wendi_has_band(air)) state = wendi_band_cube(air, corner, side, rim, work);
    for (uint32_t axis = 0; axis < 3; axis++) corner.at[axis] -= rim;
    side += 2 * rim;
    if (wendi_is_kept_in(air) && state != WENDI_CUBE_CLOSED) {
        wendi_cube_state kept = wendi_keep_in_cube(air, corner, side, work);
        if (kept != WENDI_CUBE_EVEN) state = kept;
    }
    if (state == WENDI_CUBE_CLOSED) return state;
    wendi_nearby nearby = near_cube(air, corner, side);
    wendi_f4 middle = wendi_f4_add(wendi_voxel_corner(corner), wendi_f4_splat((float)side / 2));
    work->spent += WENDI_CARVE_CUBE_CYCLES + wendi_visit_cycles(air->volumes);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        float cost = wendi_airspace_cost(air, volume);
        if (cost <= least_cost) continue;
        wendi_volume copy;
        volume = wendi_volume_for(air, volume, &copy);
        work->spent += WENDI_CARVE_VOLUME_CYCLES;
        wendi_cube_state own = cube_in(air, volume, middle, (float)(side - 1) / 2);
        if (own == WENDI_CUBE_SPLIT) state = own;
        if (own == WENDI_CUBE_CLOSED && cost == INFINITY) return own;
    }
    return state;
}

bool wendi_airspace_closes(const wendi_airspace* air, wendi_voxel voxel) {
    if ((wendi_has_band(air) && wendi_band_closes(air, voxel)) ||
        (wendi_is_kept_in(air) && wendi_keep_in_closes(air, voxel)))
        return true;
    wendi_nearby nearby = near_cube(air, voxel, 1);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (wendi_airspace_cost(air, volume) < INFINITY) continue;
        wendi_volume copy;
        volume = wendi_volume_for(air, volume, &copy);
        wendi_rounded_box box = closed_box_of(air, volume, CARVE_ERROR + volume->blur);
        wendi_exact local = wendi_volume_local(volume, wendi_exact_in(voxel, 0.5));
        if (wendi_box_holds(volume, &box, local, 0)) return true;
    }
    return false;
}

void wendi_airspace_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                          wendi_work* work) {
    if (wendi_has_band(air)) wendi_band_carve(air, corner, block, work);
    if (wendi_is_kept_in(air)) wendi_keep_in_carve(air, corner, block, work);
    wendi_nearby nearby = near_cube(air, corner, WENDI_BLOCK_SIDE);
    wendi_f4 middle =
        wendi_f4_add(wendi_voxel_corner(corner), wendi_f4_splat(WENDI_BLOCK_SIDE / 2.0F));
    work->spent += wendi_visit_cycles(air->volumes);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (wendi_airspace_cost(air, volume) < INFINITY) continue;
        wendi_volume copy;
        volume = wendi_volume_for(air, volume, &copy);
        work->spent += WENDI_CARVE_VOLUME_CYCLES;
        if (cube_in(air, volume, middle, (WENDI_BLOCK_SIDE - 1) / 2.0F) == WENDI_CUBE_EVEN)
            continue;
        work->spent += 3 * (uint64_t)WENDI_CARVE_VOLUME_CYCLES;
        wendi_rounded_box box = closed_box_of(air, volume, 0);
        wendi_carve_box(volume, &box, corner, block, work);
    }
}
