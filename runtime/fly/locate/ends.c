#include "runtime/fly/locate/ends.h"

#include "runtime/fly/locate/nearest.h"
#include "runtime/fly/trace/sweep.h"

// A snapped point stays this far from walls, in voxels, so that rays can start from it.
#define SNAP_CLEARANCE (1.0 / 16)

// A mesh's voxels stand at most this far out from its surfaces, except in a crevice.
#define OWN_SIDE_REACH 3.0

typedef struct way_out {
    const wendi_flight* flight;
    wendi_exact from;
    double allowed_depth;
} way_out;

static wendi_exact nearest_in(wendi_voxel voxel, wendi_exact point, double inset) {
    return wendi_exact_clamp(point, wendi_exact_in(voxel, inset), wendi_exact_in(voxel, 1 - inset));
}

static bool is_on_own_side(const void* user, wendi_voxel voxel) {
    const way_out* way = user;
    wendi_exact to = nearest_in(voxel, way->from, SNAP_CLEARANCE);
    return wendi_deepest_crossing(way->flight, way->from, to) < way->allowed_depth;
}

// The nearest free voxel that is behind no surface of a mesh. Failing that the point is inside a
// solid, and leaves by a surface that it is only just behind. The caller's limit has no say, or a
// short one would choose the wrong side.
static bool find_own_side(const wendi_flight* flight, wendi_nearest* query) {
    static const double allowed_depths[] = {0, 1.0 / 16, 1.0 / 4, 1};
    for (size_t i = 0; flight->facet_count && i < sizeof allowed_depths / sizeof *allowed_depths;
         i++) {
        way_out way = {flight, query->point, allowed_depths[i]};
        wendi_nearest tested = *query;
        tested.distance = OWN_SIDE_REACH;
        tested.test = is_on_own_side;
        tested.user = &way;
        if (!wendi_find_nearest(&tested)) continue;
        query->voxel = tested.voxel;
        query->distance = tested.distance;
        return true;
    }
    return false;
}

// The nearest point of free space on the point's own side of the wall.
static bool leave_wall(const wendi_flight* flight, wendi_exact point, double limit,
                       wendi_work* work, wendi_exact* outside) {
    wendi_nearest query = {.tree = &flight->tree, .point = point, .distance = limit, .work = work};
    bool found =
        (find_own_side(flight, &query) || wendi_find_nearest(&query)) && query.distance <= limit;
    // As much clearance as the limit leaves room for.
    *outside =
        nearest_in(query.voxel, point, wendi_min_f64((limit - query.distance) / 2, SNAP_CLEARANCE));
    return found;
}

// A point outside the bounds is in empty space, and may not come in through a wall on them.
static bool enters_through_wall(const wendi_flight* flight, wendi_exact from, wendi_exact to) {
    wendi_exact inside =
        wendi_exact_clamp(from, (wendi_exact){{0, 0, 0}}, wendi_far_corner(&flight->tree));
    wendi_sweep sweep = {.geometry = &flight->tree, .from = inside, .to = to};
    return wendi_exact_distance(from, inside) > WENDI_FLY_TOLERANCE && wendi_sweep_any(&sweep);
}

// Where a snap began, and how far it may go.
typedef struct snap_range {
    wendi_exact wanted;
    double limit;
} snap_range;

static bool attach_within(const wendi_flier* flier, snap_range range, wendi_exact moved,
                          wendi_work* work, wendi_fly_end* end) {
    wend_vec3 place = wendi_to_level(flier->flight, moved);
    wendi_segment way = {range.wanted, wendi_to_voxels(flier->flight, place)};
    return wendi_exact_distance(way.from, way.to) <= range.limit &&
           !(flier->airspace.volumes && wendi_airspace_enters_solid(&flier->airspace, way)) &&
           wendi_attach_end(flier, place, work, end);
}

// `point` is outside the walls, but perhaps too near them.
static bool make_room(const wendi_flier* flier, snap_range range, wendi_exact point,
                      wendi_work* work, wendi_fly_end* end) {
    return attach_within(flier, range, point, work, end);
}

// Takes the nearest way out of the volumes round `point` that no wall bars.
static bool leave_volumes(const wendi_flier* flier, snap_range range, wendi_exact point,
                          wendi_work* work, wendi_fly_end* end) {
    wendi_exact exits[WENDI_MAX_EXITS];
    uint32_t count = wendi_find_exits(&flier->airspace, point, SNAP_CLEARANCE, exits, work);
    for (uint32_t i = 0; i < count; i++) {
        if (wendi_exact_distance(range.wanted, exits[i]) > range.limit) continue;
        wendi_sweep sweep = {.geometry = &flier->flight->tree, .from = point, .to = exits[i]};
        work->spent += WENDI_SWEEP_CYCLES;
        if (!wendi_sweep_any(&sweep) && attach_within(flier, range, exits[i], work, end))
            return true;
    }
    return false;
}

static bool snap_end(const wendi_flier* flier, snap_range range, wendi_work* work,
                     wendi_fly_end* end) {
    wendi_exact outside;
    if (!leave_wall(flier->flight, range.wanted, range.limit, work, &outside) ||
        enters_through_wall(flier->flight, range.wanted, outside))
        return false;
    return (flier->airspace.volumes && leave_volumes(flier, range, outside, work, end)) ||
           make_room(flier, range, outside, work, end);
}

bool wendi_place_end(const wendi_flier* flier, wend_vec3 wanted, float snap, wendi_work* work,
                     wendi_fly_end* end) {
    if (!wendi_is_finite(wanted)) return false;
    if (wendi_attach_end(flier, wanted, work, end)) return true;
    const wendi_flight* flight = flier->flight;
    snap_range range = {wendi_to_voxels(flight, wanted), snap / flight->voxel_size};
    if (snap == 0 || !snap_end(flier, range, work, end)) return false;
    end->was_moved = true;
    return true;
}
