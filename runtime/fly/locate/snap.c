#include "runtime/fly/locate/snap.h"

#include "runtime/fly/trace/sweep.h"

enum { MOST_PUSHES = 10, PROJECTION_ROUNDS = 64 };

void wendi_set_view_margin(wendi_snapper* state) {
    double radius = state->is_escape ? state->flier->radius : 0;
    wendi_near_wall wall = wendi_nearest_wall(state->flier->flight, state->origin,
                                              radius + WENDI_FLY_TOLERANCE, state->work);
    state->view_margin =
        wendi_max_f64(0.9 * (wall.distance - radius) - 2 * wall.rounding - 1e-6, 0);
}

double wendi_share_in_view(const wendi_snapper* state, wendi_exact to) {
    wendi_sweep sweep = {.from = state->origin, .to = to};
    state->work->spent += WENDI_SWEEP_CYCLES;
    wendi_flier eye = {.flight = state->flier->flight};
    return wendi_flier_hits(state->is_escape ? state->flier : &eye, state->view_margin, true,
                            &sweep)
               ? sweep.fraction
               : INFINITY;
}

bool wendi_try_place(wendi_snapper* state, wendi_exact point) {
    const wendi_flier* flier = state->flier;
    wend_vec3 place = wendi_to_level(flier->flight, point);
    wendi_segment way = {state->wanted, wendi_to_voxels(flier->flight, place)};
    double distance = wendi_exact_distance(way.from, way.to);
    state->work->spent += WENDI_SWEEP_CYCLES;
    if (distance > state->limit ||
        wendi_flier_hits(flier, 0, false, &(wendi_sweep){.from = way.to, .to = way.to}) ||
        (flier->airspace.volumes && wendi_airspace_enters_solid(&flier->airspace, way)) ||
        wendi_share_in_view(state, way.to) <= 1)
        return false;
    wendi_fly_end end;
    if (!wendi_attach_end(flier, place, state->work, &end) || (state->is_escape && end.is_offset)) {
        state->failed_attaches++;
        return false;
    }
    *state->end = end;
    state->limit = distance;
    return state->has_place = true;
}

wendi_box wendi_snap_bounds(const wendi_snapper* state) {
    wendi_exact ones = {{1, 1, 1}}, far = wendi_far_corner(&state->flier->flight->tree);
    return (wendi_box){wendi_exact_step((wendi_exact){{0, 0, 0}}, ones, state->least_room),
                       wendi_exact_step(far, ones, -state->least_room)};
}

// The points whose product with `normal` is at least `least`.
typedef struct half_space {
    wendi_exact normal;
    double least;
} half_space;

// Moves `point` to the nearest that is in bounds and in all the half spaces, by Dykstra's
// algorithm. False if that does not settle to within `error`.
static bool project(const wendi_snapper* state, const half_space* spaces, uint32_t count,
                    double error, wendi_exact* point) {
    wendi_box bounds = wendi_snap_bounds(state);
    double pushes[MOST_PUSHES] = {0};
    wendi_exact outside = {{0, 0, 0}};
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
bool wendi_push_from_walls(wendi_snapper* state, wendi_exact from, double room) {
    double radius = state->flier->radius;
    half_space spaces[MOST_PUSHES];
    for (uint32_t count = 0; count < MOST_PUSHES; count++) {
        wendi_exact point = from;
        if (!project(state, spaces, count, room / 8, &point) ||
            wendi_exact_distance(point, state->origin) > state->limit)
            return false;
        double share = wendi_share_in_view(state, point);
        if (share <= 1) point = wendi_exact_lerp(state->origin, point, share * (1 - 1.0 / 64));
        wendi_near_wall wall =
            wendi_nearest_wall(state->flier->flight, point, radius + room, state->work);
        if (wall.distance > radius + room * 3 / 4) return wendi_try_place(state, point);
        state->met_an_edge |= share <= 1 || fabs(wendi_exact_dot(wall.away, wall.face)) < 0.999;
        spaces[count] = (half_space){wall.away, wendi_exact_dot(wall.away, point) - wall.distance +
                                                    radius + room};
    }
    return false;
}
