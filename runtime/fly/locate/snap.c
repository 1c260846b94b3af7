// Moves an end that does not fit to a near place that does, and that is in its view: so it passes
// through no wall. Pushing it away from the nearest walls nearly always finds the nearest such
// place. Where they hem it in, rays look for one.
#include "runtime/fly/locate/ends.h"
#include "runtime/fly/locate/sides.h"
#include "runtime/fly/trace/sweep.h"

// A snapped point stays this far from walls, in voxels, so that rays can start from it.
#define SNAP_CLEARANCE (1.0 / 16)

enum {
    MOST_PUSHES = 10,
    PROJECTION_ROUNDS = 64,
    FINEST_FAN = 8, // rays from the middle of a cube's face to its edge
    REFINEMENTS = 3,
    MOST_FAILED_ATTACHES = 64
};

typedef struct snapper {
    const wendi_flier* flier;
    wendi_exact wanted;
    wendi_exact origin;    // `wanted`, or the nearest point to it that is in the open
    wendi_exact to_limits; // from there, straight into the band and the keep-in volumes
    double limit;          // from `wanted`; it shrinks to the best place so far
    double least_room;     // that rounding a place to floats cannot use up
    wendi_work* work;
    wendi_fly_end* end;
    uint32_t failed_attaches;
    bool has_place;
} snapper;

// The share of the way from the origin that is in view; more than 1 if it all is.
static double share_in_view(const snapper* state, wendi_exact to) {
    wendi_sweep sweep = {.from = state->origin, .to = to};
    state->work->spent += WENDI_SWEEP_CYCLES;
    wendi_flier eye = {.flight = state->flier->flight};
    return wendi_flier_hits(&eye, 0, true, &sweep) ? sweep.fraction : INFINITY;
}

// Judges the place as it will be reported.
static bool try_place(snapper* state, wendi_exact point) {
    const wendi_flier* flier = state->flier;
    wend_vec3 place = wendi_to_level(flier->flight, point);
    wendi_segment way = {state->wanted, wendi_to_voxels(flier->flight, place)};
    double distance = wendi_exact_distance(way.from, way.to);
    state->work->spent += WENDI_SWEEP_CYCLES;
    if (distance > state->limit ||
        wendi_flier_hits(flier, 0, false, &(wendi_sweep){.from = way.to, .to = way.to}) ||
        (flier->airspace.volumes && wendi_airspace_enters_solid(&flier->airspace, way)) ||
        share_in_view(state, way.to) <= 1)
        return false;
    wendi_fly_end end;
    if (!wendi_attach_end(flier, place, state->work, &end)) {
        state->failed_attaches++;
        return false;
    }
    *state->end = end;
    state->limit = distance;
    return state->has_place = true;
}

// The points whose product with `normal` is at least `least`.
typedef struct half_space {
    wendi_exact normal;
    double least;
} half_space;

static wendi_box inner_bounds(const snapper* state) {
    wendi_exact ones = {{1, 1, 1}}, far = wendi_far_corner(&state->flier->flight->tree);
    return (wendi_box){wendi_exact_step((wendi_exact){{0, 0, 0}}, ones, state->least_room),
                       wendi_exact_step(far, ones, -state->least_room)};
}

// The nearest point to the origin that is in bounds and in all the half spaces, by Dykstra's
// algorithm. False if that does not settle to within `error`.
static bool project(const snapper* state, const half_space* spaces, uint32_t count, double error,
                    wendi_exact* point) {
    wendi_box bounds = inner_bounds(state);
    double pushes[MOST_PUSHES] = {0};
    wendi_exact outside = {{0, 0, 0}};
    *point = state->origin;
    for (uint32_t round = 0; round < PROJECTION_ROUNDS; round++) {
        double moved = 0;
        state->work->spent += (uint64_t)(count + 2) * WENDI_NEAREST_VOXEL_CYCLES;
        for (uint32_t i = 0; i < count; i++) {
            double push = wendi_max_f64(spaces[i].least - wendi_exact_dot(spaces[i].normal, *point),
                                        -pushes[i]);
            pushes[i] += push;
            moved += fabs(push);
            *point = wendi_exact_step(*point, spaces[i].normal, push);
        }
        wendi_exact loose = wendi_exact_step(*point, outside, 1), before = *point;
        *point = wendi_exact_clamp(loose, bounds.low, bounds.high);
        outside = wendi_exact_sub(loose, *point);
        if (moved + wendi_exact_distance(before, *point) <= error) return true;
    }
    return false;
}

// Each wall that is too near adds the plane that touches it, and the point goes to the nearest
// place that is `room` clear of them all.
static bool push_from_walls(snapper* state, double room) {
    double radius = state->flier->radius;
    half_space spaces[MOST_PUSHES];
    wendi_exact point;
    for (uint32_t count = 0; count < MOST_PUSHES; count++) {
        if (!project(state, spaces, count, room / 8, &point) ||
            wendi_exact_distance(point, state->origin) > state->limit)
            return false;
        double share = share_in_view(state, point);
        if (share <= 1) point = wendi_exact_lerp(state->origin, point, share * (1 - 1.0 / 64));
        wendi_near_wall wall =
            wendi_nearest_wall(state->flier->flight, point, radius + room, state->work);
        if (wall.distance > radius + room * 3 / 4) return try_place(state, point);
        spaces[count] = (half_space){wall.away, wendi_exact_dot(wall.away, point) - wall.distance +
                                                    radius + room};
    }
    return false;
}

// Tries the first places along a ray where the flier is clear of walls.
static bool march(snapper* state, wendi_exact heading) {
    if (wendi_exact_dot(heading, state->to_limits) < 0) return false;
    wendi_box bounds = inner_bounds(state);
    double length = wendi_min_f64(state->limit, 2 * WENDI_MAX_SIDE);
    wendi_segment ray = {state->origin, wendi_exact_step(state->origin, heading, length)};
    wendi_interval inside = wendi_within_box(&ray, &bounds, 0);
    if (inside.first > inside.last) return false;
    double needed = state->flier->radius + state->least_room;
    double last =
        wendi_min_f64(inside.last * length, share_in_view(state, ray.to) * length - needed);
    double stride = 1.0 / 8;
    double to_limits = wendi_exact_length(state->to_limits);
    if (to_limits > 0) to_limits *= to_limits / (wendi_exact_dot(heading, state->to_limits) + 1e-9);
    for (double way = wendi_max_f64(inside.first * length, to_limits);
         way <= last && state->failed_attaches < MOST_FAILED_ATTACHES;) {
        wendi_exact point = wendi_exact_step(state->origin, heading, way);
        wendi_near_wall wall =
            wendi_nearest_wall(state->flier->flight, point, needed + SNAP_CLEARANCE, state->work);
        double step = stride;
        if (wall.distance < needed)
            step = (needed + SNAP_CLEARANCE - wall.distance) /
                       wendi_max_f64(wendi_exact_dot(heading, wall.away), 0.5) +
                   way / 64;
        else if (try_place(state, point))
            return true;
        else
            stride *= 1.5;
        if (way == last) break;
        way = wendi_min_f64(way + step, last);
    }
    return false;
}

// A ray that would run into the nearest wall runs along it, which is the way out of a crevice.
static wendi_exact heading_for(wendi_exact direction, const wendi_near_wall* wall) {
    double into = wendi_min_f64(wendi_exact_dot(direction, wall->away), 0);
    return wendi_exact_unit(wendi_exact_step(direction, wall->away, -into));
}

// Marches through the points of a cube's faces that the fan before it lacked.
static void march_fan(snapper* state, int32_t half, const wendi_near_wall* wall,
                      wendi_exact* best) {
    for (int32_t z = -half; z <= half; z++)
        for (int32_t y = -half; y <= half; y++) {
            bool is_rim = z * z == half * half || y * y == half * half;
            for (int32_t x = -half; x <= half; x += is_rim ? 1 : 2 * half) {
                if (!((x | y | z) & 1)) continue;
                wendi_exact direction = wendi_exact_unit((wendi_exact){{x, y, z}});
                wendi_exact along = heading_for(direction, wall);
                if (wendi_exact_dot(along, along) > 0 && march(state, along)) *best = along;
                // The wall may end before the ray gets to it.
                if (wendi_exact_dot(direction, wall->away) < 0 && march(state, direction))
                    *best = direction;
            }
        }
}

static bool look_round(snapper* state) {
    double radius = state->flier->radius;
    wendi_near_wall wall =
        wendi_nearest_wall(state->flier->flight, state->origin, radius + 1, state->work);
    if (radius - wall.distance > state->limit) return false;
    state->to_limits = wendi_exact_sub(
        wendi_nearest_in_limits(&state->flier->airspace, state->origin, 0, state->work),
        state->origin);
    wendi_exact best = {{0, 0, 0}};
    int32_t half = 1;
    // Rays that end nearer each other than a quarter of a voxel would add little.
    for (; half <= FINEST_FAN && !state->has_place && (half <= 2 || half < 4 * state->limit);
         half *= 2)
        march_fan(state, half, &wall, &best);
    for (uint32_t round = 0; round < REFINEMENTS && state->has_place; round++, half *= 2)
        for (uint32_t face = 0; face < WENDI_FACES; face++) {
            wendi_exact near = best;
            near.at[face / 2] += (face & 1 ? 1.0 : -1.0) / half;
            if (march(state, near = wendi_exact_unit(near))) best = near;
        }
    return state->has_place;
}

// Takes the nearest way out of the volumes round the origin that no wall bars.
static bool leave_volumes(snapper* state) {
    wendi_exact exits[WENDI_MAX_EXITS];
    uint32_t count = wendi_find_exits(&state->flier->airspace, state->origin, SNAP_CLEARANCE, exits,
                                      state->work);
    for (uint32_t i = 0; i < count; i++)
        if (try_place(state, exits[i])) return true;
    return false;
}

static bool snap_end(snapper* state, wendi_standing standing) {
    const wendi_flight* flight = state->flier->flight;
    if (wendi_exact_distance(state->wanted, state->origin) > state->limit ||
        (standing == WENDI_BURIED &&
         !wendi_dig_out(flight, &state->origin, state->limit, state->work)))
        return false;
    return (state->flier->airspace.volumes && leave_volumes(state)) ||
           push_from_walls(state, SNAP_CLEARANCE) || push_from_walls(state, state->least_room) ||
           look_round(state);
}

// A point on a surface joins the open from just off it. Its path starts where it is, unless the
// first leg would then graze something else.
static bool rest_on_surface(const snapper* state, wend_vec3 wanted) {
    const wendi_flier* flier = state->flier;
    wendi_fly_end* end = state->end;
    if (!wendi_attach_end(flier, wendi_to_level(flier->flight, state->origin), state->work, end))
        return false;
    wendi_sweep leg = {.from = wendi_exact_of(end->point), .to = state->wanted};
    state->work->spent += WENDI_SWEEP_CYCLES;
    if (wendi_is_in_bounds(flier->flight, wanted) &&
        (!wendi_flier_hits(flier, 0, true, &leg) ||
         (1 - leg.fraction) * wendi_exact_distance(leg.from, leg.to) <= 16 * state->least_room)) {
        end->place = wanted;
        end->is_offset = true;
    }
    return true;
}

static bool is_well_within_a_free_voxel(const wendi_flight* flight, wend_vec3 place) {
    wendi_exact point = wendi_to_voxels(flight, place);
    if (!wendi_is_inside(&flight->tree, point, 0)) return false;
    wendi_voxel voxel = wendi_voxel_at(&flight->tree, point);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (fabs(point.at[axis] - voxel.at[axis] - 0.5) > 0.5 - WENDI_SKIN) return false;
    return wendi_is_free(&flight->tree, voxel);
}

bool wendi_place_end(const wendi_flier* flier, wend_vec3 wanted, float snap, wendi_work* work,
                     wendi_fly_end* end) {
    if (!wendi_is_finite(wanted)) return false;
    const wendi_flight* flight = flier->flight;
    // Among solids a flier can seem to fit where it is on a surface, or behind one.
    bool needs_standing = flight->solids.nodes && !is_well_within_a_free_voxel(flight, wanted);
    if (!needs_standing && wendi_attach_end(flier, wanted, work, end)) return true;
    if (!needs_standing && snap == 0) return false;

    snapper state = {.flier = flier,
                     .wanted = wendi_to_voxels(flight, wanted),
                     .limit = snap / flight->voxel_size,
                     .least_room = 2 * wendi_place_rounding(flight) + 1.0 / 512,
                     .work = work,
                     .end = end};
    // A point outside the bounds is in empty space, and may not come in through a wall on them.
    wendi_exact ones = {{1, 1, 1}}, far = wendi_far_corner(&flight->tree);
    state.origin = wendi_exact_clamp(state.wanted, (wendi_exact){{-1, -1, -1}},
                                     wendi_exact_step(far, ones, 1));
    wendi_standing standing = wendi_find_standing(flight, &state.origin, work);
    if (needs_standing && standing != WENDI_BURIED &&
        (standing == WENDI_ON_A_SURFACE ? rest_on_surface(&state, wanted)
                                        : wendi_attach_end(flier, wanted, work, end)))
        return true;
    if (snap == 0 || !snap_end(&state, standing)) return false;
    end->was_moved = true;
    return true;
}
