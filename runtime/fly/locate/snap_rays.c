// Looks for a place along fans of rays, each finer than the last.
#include "runtime/fly/locate/snap.h"
#include "runtime/fly/trace/clearance.h"

// A push that goes this much farther than one wall asks may have missed a nearer place.
#define FAIR_DETOUR 0.5

// In voxels: a ray that would meet the nearest wall sooner is not cast.
#define LEAST_RAY 0.02

enum {
    FINEST_FAN = 8, // rays from the middle of a cube's face to its edge
    SLIDES = 10,
    KNOWN_VOXELS = 64,
    // Placing an end is one step of a slice, so the rays stop after this much work.
    MOST_SNAP_UNITS = 4000,
    MOST_BETTERING_UNITS = 1500,
    MOST_SLIDE_UNITS = 700,
    MOST_ESCAPE_UNITS = 700,
    THOROUGH_FACTOR = 8,
    MOST_FAILED_ATTACHES = 16
};

// What the rays of one search share.
typedef struct fan {
    wendi_near_wall wall; // the nearest to the origin
    uint64_t spent_before;
    uint64_t shut[KNOWN_VOXELS]; // by hash, a voxel that is not open, packed, plus one
} fan;

static bool is_spent(const wendi_snapper* state, const fan* rays) {
    uint64_t units = state->is_escape   ? MOST_ESCAPE_UNITS
                     : state->has_place ? MOST_BETTERING_UNITS
                                        : MOST_SNAP_UNITS;
    if (state->flier->is_thorough && !state->has_place) units *= THOROUGH_FACTOR;
    return state->work->spent - rays->spent_before > units * WENDI_CYCLES_PER_UNIT;
}

static bool is_in_open_voxel(const wendi_snapper* state, fan* rays, wendi_exact point) {
    const wendi_flight* flight = state->flier->flight;
    wendi_voxel voxel = wendi_voxel_at(&flight->tree, point);
    uint64_t key = wendi_pack_voxel(voxel) + 1;
    uint64_t* known = &rays->shut[(key * 0x9E3779B97F4A7C15ULL >> 32) % KNOWN_VOXELS];
    state->work->spent += WENDI_NEAREST_NODE_CYCLES;
    if (*known == key) return false;
    double reach = state->flier->radius + WENDI_SKIN;
    wendi_sight sight = wendi_sight_for(
        flight, (float)sqrt(reach * reach + wendi_step_slack(flight)) - WENDI_SKIN, state->work);
    wendi_f4 centre = wendi_rounded(wendi_exact_in(voxel, 0.5));
    if (!wendi_sees(&sight, centre, centre)) {
        *known = key;
        return false;
    }
    sight = wendi_flier_sight(state->flier, state->work);
    return wendi_sees(&sight, wendi_rounded(point), centre);
}

// Tries the first places along a ray where the flier is clear of walls. If there is none, one may
// lie within `spread` times its length to the side.
static void march(wendi_snapper* state, fan* rays, wendi_exact heading, double spread) {
    if (is_spent(state, rays) || wendi_exact_dot(heading, state->to_limits) < 0) return;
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
        // An escape is clear all the way.
        wendi_near_wall wall = {.distance = needed};
        if (!state->is_escape)
            wall = wendi_nearest_wall(state->flier->flight, point, needed + WENDI_SNAP_CLEARANCE,
                                      state->work);
        // Once a clear place has turned out to be in a crevice, only open voxels are worth a try.
        bool is_choosy = state->is_escape || state->failed_attaches > 0;
        double step = 0.4 + way / 16;
        if (wall.distance < needed)
            step = (needed + WENDI_SNAP_CLEARANCE - wall.distance) /
                       wendi_max_f64(wendi_exact_dot(heading, wall.away), 0.5) +
                   way / 64;
        else if ((!is_choosy || is_in_open_voxel(state, rays, point)) &&
                 wendi_try_place(state, point))
            return;
        if (wall.distance < needed && wall.distance + spread * way / 2 > most_hope) {
            most_hope = wall.distance + spread * way / 2;
            hope = point;
        }
        if (way == last || is_spent(state, rays)) break;
        way = wendi_min_f64(way + step, last);
    }
    if (most_hope > needed && !state->is_escape)
        wendi_push_from_walls(state, hope, WENDI_SNAP_CLEARANCE);
}

// Most rays toward the nearest wall would end on it at once. Those that graze it run along it
// instead, which is the way out of a crevice.
static void march_toward(wendi_snapper* state, fan* rays, wendi_exact heading, double spread) {
    double into = -wendi_exact_dot(heading, rays->wall.away);
    if (into * LEAST_RAY <= rays->wall.distance) march(state, rays, heading, spread);
    if (into > 0 && into < wendi_min_f64(spread, 0.9))
        march(state, rays, wendi_exact_unit(wendi_exact_step(heading, rays->wall.away, into)),
              spread);
}

// Marches through the points of a cube's faces that the fan before it lacked.
static void march_fan(wendi_snapper* state, fan* rays, int32_t half) {
    for (int32_t z = -half; z <= half; z++)
        for (int32_t y = -half; y <= half; y++) {
            bool is_rim = z * z == half * half || y * y == half * half;
            for (int32_t x = -half; x <= half; x += is_rim ? 1 : 2 * half) {
                if ((x | y | z) & 1)
                    march_toward(state, rays, wendi_exact_unit((wendi_exact){{x, y, z}}),
                                 1.0 / half);
            }
        }
}

// Pulls the place toward the origin a little at a time, so that it slides along the walls.
static void slide_nearer(wendi_snapper* state) {
    uint64_t most_spent = state->work->spent + (uint64_t)MOST_SLIDE_UNITS * WENDI_CYCLES_PER_UNIT;
    double share = 0.25;
    for (uint32_t i = 0; i < SLIDES && state->work->spent < most_spent &&
                         share * state->limit > WENDI_SNAP_CLEARANCE;
         i++) {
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
    fan rays = {.wall = wall, .spent_before = state->work->spent};
    for (int32_t half = 1; needs_fan(state, half); half *= 2) {
        double before = state->limit;
        march_fan(state, &rays, half);
        if (state->limit < before && !state->is_escape) slide_nearer(state);
    }
    return state->has_place;
}
