// Looks for a place along fans of rays, each finer than the last.
#include "runtime/fly/locate/snap.h"
#include "runtime/fly/trace/clearance.h"

// A push that goes this much farther than one wall asks may have missed a nearer place.
#define FAIR_DETOUR 0.5

enum {
    FINEST_FAN = 8, // rays from the middle of a cube's face to its edge
    SLIDES = 10,
    MOST_FAILED_ATTACHES = 16
};

// Once a clear place has turned out to be in a crevice, only those in open voxels are worth a try.
static bool may_attach(const wendi_snapper* state, wendi_exact point) {
    if (!state->is_escape && state->failed_attaches == 0) return true;
    const wendi_flight* flight = state->flier->flight;
    wendi_exact centre = wendi_exact_in(wendi_voxel_at(&flight->tree, point), 0.5);
    double reach = state->flier->radius + WENDI_SKIN,
           needed = sqrt(reach * reach + wendi_step_slack(flight));
    wendi_sight sight = wendi_flier_sight(state->flier, state->work);
    return wendi_sees(&sight, wendi_rounded(point), wendi_rounded(centre)) &&
           wendi_nearest_wall(flight, centre, needed, state->work).distance >= needed;
}

// Tries the first places along a ray where the flier is clear of walls. If there is none, one may
// lie within `spread` times its length to the side.
static void march(wendi_snapper* state, wendi_exact heading, double spread) {
    if (wendi_exact_dot(heading, state->to_limits) < 0) return;
    wendi_box bounds = wendi_snap_bounds(state);
    double length = wendi_min_f64(state->limit, 2 * WENDI_MAX_SIDE);
    wendi_segment ray = {state->origin, wendi_exact_step(state->origin, heading, length)};
    wendi_interval inside = wendi_within_box(&ray, &bounds, 0);
    if (inside.first > inside.last) return;
    double needed = state->flier->radius + state->least_room;
    double in_view = wendi_share_in_view(state, ray.to) * length -
                     (state->is_escape ? WENDI_SNAP_CLEARANCE : needed);
    double last = wendi_min_f64(inside.last * length, in_view);
    double most_hope = needed;
    wendi_exact hope = state->origin;
    double to_limits = wendi_exact_length(state->to_limits);
    if (to_limits > 0) to_limits *= to_limits / (wendi_exact_dot(heading, state->to_limits) + 1e-9);
    for (double way = wendi_max_f64(inside.first * length, to_limits);
         way <= last && state->failed_attaches < MOST_FAILED_ATTACHES;) {
        wendi_exact point = wendi_exact_step(state->origin, heading, way);
        wendi_near_wall wall = wendi_nearest_wall(state->flier->flight, point,
                                                  needed + WENDI_SNAP_CLEARANCE, state->work);
        double step = 0.4 + way / 16;
        if (wall.distance < needed)
            step = (needed + WENDI_SNAP_CLEARANCE - wall.distance) /
                       wendi_max_f64(wendi_exact_dot(heading, wall.away), 0.5) +
                   way / 64;
        else if (may_attach(state, point) && wendi_try_place(state, point))
            return;
        if (wall.distance < needed && wall.distance + spread * way / 2 > most_hope) {
            most_hope = wall.distance + spread * way / 2;
            hope = point;
        }
        if (way == last) break;
        way = wendi_min_f64(way + step, last);
    }
    if (most_hope > needed && !state->is_escape)
        wendi_push_from_walls(state, hope, WENDI_SNAP_CLEARANCE);
}

// A ray that would run into the nearest wall runs along it, which is the way out of a crevice.
static wendi_exact heading_for(wendi_exact direction, const wendi_near_wall* wall) {
    double into = wendi_min_f64(wendi_exact_dot(direction, wall->away), 0);
    return wendi_exact_unit(wendi_exact_step(direction, wall->away, -into));
}

// Marches through the points of a cube's faces that the fan before it lacked.
static void march_fan(wendi_snapper* state, int32_t half, const wendi_near_wall* wall) {
    for (int32_t z = -half; z <= half; z++)
        for (int32_t y = -half; y <= half; y++) {
            bool is_rim = z * z == half * half || y * y == half * half;
            for (int32_t x = -half; x <= half; x += is_rim ? 1 : 2 * half) {
                if (!((x | y | z) & 1)) continue;
                wendi_exact direction = wendi_exact_unit((wendi_exact){{x, y, z}});
                wendi_exact along = heading_for(direction, wall);
                if (wendi_exact_dot(along, along) > 0) march(state, along, 1.0 / half);
                // The wall may end before the ray gets to it.
                if (wendi_exact_dot(direction, wall->away) < 0) march(state, direction, 1.0 / half);
            }
        }
}

// Pulls the place toward the origin a little at a time, so that it slides along the walls.
static void slide_nearer(wendi_snapper* state) {
    double share = 0.25;
    for (uint32_t i = 0; i < SLIDES && share * state->limit > WENDI_SNAP_CLEARANCE; i++) {
        wendi_exact best = wendi_to_voxels(state->flier->flight, state->end->place);
        double before = state->limit;
        wendi_push_from_walls(state, wendi_exact_lerp(best, state->origin, share),
                              WENDI_SNAP_CLEARANCE);
        if (state->limit > before - WENDI_SNAP_CLEARANCE / 2) share /= 2;
    }
}

// Rays that end nearer each other than a quarter of a voxel would add little. Any mouth of a
// crevice will do, but a snap goes on for a nearer place than the first.
static bool needs_fan(const wendi_snapper* state, int32_t half) {
    if (half > 2 && half >= 4 * state->limit) return false;
    if (state->is_escape) return !state->has_place && half < FINEST_FAN;
    return half <= (state->has_place ? 2 : FINEST_FAN);
}

bool wendi_snap_by_rays(wendi_snapper* state) {
    double radius = state->flier->radius;
    wendi_near_wall wall =
        wendi_nearest_wall(state->flier->flight, state->origin, radius + 1, state->work);
    if (radius - wall.distance > state->limit) return state->has_place;
    if (state->has_place &&
        (!state->met_an_edge || state->limit < radius - wall.distance + FAIR_DETOUR))
        return true;
    state->to_limits = wendi_exact_sub(
        wendi_nearest_in_limits(&state->flier->airspace, state->origin, 0, state->work),
        state->origin);
    for (int32_t half = 1; needs_fan(state, half); half *= 2) {
        double before = state->limit;
        march_fan(state, half, &wall);
        if (state->limit < before && !state->is_escape) slide_nearer(state);
    }
    return state->has_place;
}
