// Voxels against the volumes and the limits.
#include "runtime/fly/volumes/band.h"
#include "runtime/fly/volumes/keep_in.h"
#include "runtime/fly/volumes/raster.h"

// Enough to cover the rounding of a carve, which works in floats.
#define CARVE_ERROR (WENDI_SKIN / 2)

// Two rules are safe, and this takes the one that closes less. Either all of an open voxel is
// clear, or each centre is so far off that no point between eight of them can be within the radius.
static wendi_rounded_box closed_box_of(const wendi_airspace* air, const wendi_volume* volume,
                                       double margin) {
    double reach = wendi_berth(air, volume) + volume->radius + 2 * WENDI_SKIN;
    bool is_round = reach > 0.5;
    double distance = (is_round ? sqrt(reach * reach + 0.75) : reach) + margin;
    return (wendi_rounded_box){wendi_exact_step(volume->half, volume->spread, is_round ? 0 : 0.5),
                               distance * distance};
}

WENDI_INLINE wendi_nearby near_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side) {
    wendi_f4 low = wendi_voxel_corner(corner);
    return wendi_volumes_near(air->volumes, low, wendi_f4_add(low, wendi_f4_splat((float)side)),
                              wendi_widest_berth(air) + 2);
}

wendi_cube_state wendi_airspace_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                     int32_t rim, wendi_work* work) {
    wendi_cube_state state = WENDI_CUBE_EVEN;
    if (wendi_has_band(air)) state = wendi_band_cube(air, corner, side, rim, work);
    for (uint32_t axis = 0; axis < 3; axis++) corner.at[axis] -= rim;
    side += 2 * rim;
    if (wendi_is_kept_in(air) && state != WENDI_CUBE_CLOSED) {
        wendi_cube_state kept = wendi_keep_in_cube(air, corner, side, work);
        if (kept != WENDI_CUBE_EVEN) state = kept;
    }
    if (state == WENDI_CUBE_CLOSED) return state;
    wendi_nearby nearby = near_cube(air, corner, side);
    work->spent += WENDI_CARVE_CUBE_CYCLES;
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        float cost = wendi_airspace_cost(air, volume);
        if (cost == 1) continue;
        work->spent += WENDI_CARVE_VOLUME_CYCLES;
        wendi_rounded_box box = closed_box_of(air, volume, 0);
        wendi_exact local = wendi_volume_local(volume, wendi_exact_in(corner, side / 2.0));
        double half_side = (side - 1) / 2.0;
        if (!wendi_box_holds(volume, &box, local, half_side)) continue;
        if (!wendi_box_holds(volume, &box, local, -half_side))
            state = WENDI_CUBE_SPLIT;
        else if (cost == INFINITY)
            return WENDI_CUBE_CLOSED;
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
        wendi_rounded_box box = closed_box_of(air, volume, CARVE_ERROR);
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
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (wendi_airspace_cost(air, volume) < INFINITY) continue;
        work->spent += 3 * (uint64_t)WENDI_CARVE_VOLUME_CYCLES;
        wendi_rounded_box box = closed_box_of(air, volume, 0);
        wendi_carve_box(volume, &box, corner, block, work);
    }
}
