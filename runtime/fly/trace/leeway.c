#include "runtime/fly/trace/leeway.h"

#include "platform/space.h"
#include "runtime/fly/solids/surface.h"
#include "runtime/fly/trace/beam.h"

// A look this far is cheap, and spares a wide one where a wall is close.
#define FIRST_REACH 2.0F

typedef struct nearest {
    wendi_f4 point;
    wendi_f4 offset; // from the nearest so far
    float square;
    uint32_t voxels_tested;
} nearest;

WENDI_INLINE wendi_f4 offset_from_cube(wendi_f4 point, wendi_i4 corner, float side) {
    wendi_f4 local = wendi_f4_sub(point, wendi_i4_to_f4(corner));
    return wendi_f4_sub(local, wendi_f4_clamp(local, wendi_f4_splat(0), wendi_f4_splat(side)));
}

static bool test_voxels(void* user, wendi_i4 corner, uint64_t voxels) {
    nearest* best = user;
    wendi_f4 offset = offset_from_cube(best->point, corner, 4);
    if (wendi_f4_dot(offset, offset) >= best->square) return false;
    for (; voxels; voxels &= voxels - 1, best->voxels_tested++) {
        offset = offset_from_cube(best->point,
                                  wendi_cell_corner(corner, wendi_lowest_bit(voxels), 0), 1);
        float square = wendi_f4_dot(offset, offset);
        if (square >= best->square) continue;
        best->square = square;
        best->offset = offset;
    }
    return false;
}

static bool find_voxel(const wendi_sight* sight, wendi_f4 point, float reach, wendi_leeway* room) {
    nearest best = {.point = point, .square = reach * reach};
    wendi_capsule ball = wendi_capsule_of(point, point, reach);
    wendi_beam_walker walker = {sight->geometry, &ball, test_voxels, &best, 0};
    wendi_beam_walk(&walker, point, point);
    sight->work->spent +=
        WENDI_SIGHT_RAY_CYCLES + walker.cycles + best.voxels_tested * WENDI_LEEWAY_VOXEL_CYCLES;
    if (best.square >= reach * reach) return false;
    *room = (wendi_leeway){wendi_f4_unit(best.offset), sqrtf(best.square) - sight->radius};
    return true;
}

static void find_solid(const wendi_sight* sight, wendi_f4 point, wendi_leeway* room) {
    double reach = sight->radius + room->gap;
    wendi_near_wall wall =
        wendi_nearest_solid(sight->solids, wendi_exact_of(point), reach, sight->work);
    if (wall.distance < reach)
        *room = (wendi_leeway){wendi_rounded(wall.away), (float)wall.distance - sight->radius};
}

static void find_volume(const wendi_sight* sight, wendi_f4 point, wendi_leeway* room) {
    const wendi_airspace* air = sight->air;
    wendi_nearby nearby = wendi_volumes_near(air->volumes, air->flight, point, point,
                                             wendi_widest_berth(air) + room->gap);
    sight->work->spent += WENDI_AIR_RAY_CYCLES;
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (wendi_airspace_cost(air, volume) < INFINITY) continue;
        wendi_volume copy;
        volume = wendi_volume_for(air, volume, &copy);
        sight->work->spent += WENDI_AIR_VOLUME_CYCLES;
        float gap = (float)(wendi_volume_distance(volume, wendi_exact_of(point)) -
                            wendi_berth(air, volume));
        if (gap >= room->gap) continue;
        *room =
            (wendi_leeway){wendi_rounded(wendi_volume_outward(volume, wendi_exact_of(point))), gap};
    }
}

wendi_leeway wendi_measure_leeway(const wendi_sight* sight, wendi_f4 point, float limit) {
    wendi_leeway room = {wendi_f4_splat(0), limit};
    if (sight->solids)
        find_solid(sight, point, &room);
    else if (limit <= 2 * FIRST_REACH ||
             !find_voxel(sight, point, sight->radius + FIRST_REACH, &room))
        find_voxel(sight, point, sight->radius + limit, &room);
    if (sight->air) find_volume(sight, point, &room);
    return room;
}

bool wendi_has_leeway(const wendi_sight* sight, wendi_f4 from, wendi_f4 to, float extra) {
    wendi_airspace air;
    wendi_sight wider = wendi_wider_sight(sight, extra, &air);
    wider.most_cost = FLT_MAX;
    // A costly volume may be skirted, though not entered.
    return wendi_sees(&wider, from, to) &&
           !(sight->air && sight->air->volumes->costly_count > 0 && sight->most_cost < FLT_MAX &&
             wendi_airspace_exceeds(sight->air, from, to, sight->most_cost, sight->work));
}
