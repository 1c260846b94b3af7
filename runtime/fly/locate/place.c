// Places an end as it is if it can, from a surface or a crevice if it must, and else by a snap.
#include "runtime/fly/locate/ends.h"
#include "runtime/fly/locate/sides.h"
#include "runtime/fly/locate/snap.h"
#include "runtime/fly/trace/sweep.h"

// How far from a crevice, in voxels, its mouth is looked for.
#define ESCAPE_REACH 12.0

// Takes the nearest way out of the volumes round the origin that no wall bars.
static bool leave_volumes(wendi_snapper* state) {
    wendi_exact exits[WENDI_MAX_EXITS];
    uint32_t count = wendi_find_exits(&state->flier->airspace, state->origin, WENDI_SNAP_CLEARANCE,
                                      exits, state->work);
    for (uint32_t i = 0; i < count; i++)
        if (wendi_try_place(state, exits[i])) return true;
    return false;
}

static bool snap_end(wendi_snapper* state, wendi_standing standing) {
    const wendi_flight* flight = state->flier->flight;
    if (wendi_exact_distance(state->wanted, state->origin) > state->limit ||
        (standing == WENDI_BURIED &&
         !wendi_dig_out(flight, &state->origin, state->limit, state->work)))
        return false;
    wendi_set_view_margin(state);
    if (state->flier->airspace.volumes && leave_volumes(state)) return true;
    if (!wendi_push_from_walls(state, state->origin, WENDI_SNAP_CLEARANCE))
        wendi_push_from_walls(state, state->origin, state->least_room);
    return wendi_snap_by_rays(state);
}

static bool is_clear_at(const wendi_flier* flier, wendi_exact point, wendi_work* work) {
    work->spent += WENDI_SWEEP_CYCLES;
    return wendi_is_inside(&flier->flight->tree, point, -WENDI_FLY_TOLERANCE) &&
           !wendi_flier_hits(flier, 0, false, &(wendi_sweep){.from = point, .to = point});
}

// From a crevice where no open voxel is in view, goes straight to a point that has one.
static bool escape(wendi_snapper way_out) {
    way_out.is_escape = true;
    way_out.limit = ESCAPE_REACH;
    if (!is_clear_at(way_out.flier, way_out.origin, way_out.work)) return false;
    wendi_set_view_margin(&way_out);
    return wendi_snap_by_rays(&way_out);
}

// Makes an end that was placed at or from the origin begin where the caller asked, unless its first
// leg would then graze something.
static void begin_at(const wendi_snapper* state, wend_vec3 wanted, wendi_standing standing) {
    const wendi_flier* flier = state->flier;
    wendi_sweep leg = {.from = wendi_exact_of(state->end->point), .to = state->wanted};
    state->work->spent += WENDI_SWEEP_CYCLES;
    bool grazes =
        standing == WENDI_ON_A_SURFACE && wendi_flier_hits(flier, 0, true, &leg) &&
        (1 - leg.fraction) * wendi_exact_distance(leg.from, leg.to) > 16 * state->least_room;
    state->end->place = grazes ? wendi_to_level(flier->flight, state->origin) : wanted;
    state->end->is_offset = true;
}

// Among solids a flier can seem to fit where it is on a surface, or behind one, but not here.
static bool is_plain_place(const wendi_flight* flight, wend_vec3 place) {
    if (!flight->solids.nodes) return true;
    wendi_exact point = wendi_to_voxels(flight, place);
    if (!wendi_is_inside(&flight->tree, point, 0)) return false;
    wendi_voxel voxel = wendi_voxel_at(&flight->tree, point);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (fabs(point.at[axis] - voxel.at[axis] - 0.5) > 0.5 - WENDI_SKIN) return false;
    return wendi_is_free(&flight->tree, voxel);
}

bool wendi_place_in_the_open(const wendi_flier* flier, wend_vec3 place, wendi_work* work,
                             wendi_fly_end* end) {
    if (!wendi_is_in_bounds(flier->flight, place)) return false;
    wendi_exact point = wendi_to_voxels(flier->flight, place);
    return (is_plain_place(flier->flight, place) ||
            wendi_find_standing(flier->flight, &point, work) == WENDI_IN_THE_OPEN) &&
           wendi_attach_end(flier, place, work, end);
}

bool wendi_place_end(const wendi_flier* flier, wend_vec3 wanted, float snap, wendi_work* work,
                     wendi_fly_end* end) {
    if (!wendi_is_finite(wanted)) return false;
    const wendi_flight* flight = flier->flight;
    bool is_plain = is_plain_place(flight, wanted);
    if (is_plain && wendi_attach_end(flier, wanted, work, end)) return true;
    wendi_snapper state = {.flier = flier,
                           .wanted = wendi_to_voxels(flight, wanted),
                           .limit = snap / flight->voxel_size,
                           .least_room = 2 * wendi_place_rounding(flight) + 1.0 / 512,
                           .work = work,
                           .end = end};
    if (is_plain && snap == 0 && !is_clear_at(flier, state.wanted, work)) return false;
    // A point outside the bounds is in empty space, and may not come in through a wall on them.
    wendi_exact ones = {{1, 1, 1}}, far = wendi_far_corner(&flight->tree);
    state.origin = wendi_exact_clamp(state.wanted, (wendi_exact){{-1, -1, -1}},
                                     wendi_exact_step(far, ones, 1));
    wendi_standing standing = wendi_find_standing(flight, &state.origin, work);
    if (standing != WENDI_BURIED && wendi_is_in_bounds(flight, wanted)) {
        if (standing == WENDI_IN_THE_OPEN && !is_plain &&
            wendi_attach_end(flier, wanted, work, end))
            return true;
        if ((standing == WENDI_ON_A_SURFACE &&
             wendi_attach_end(flier, wendi_to_level(flight, state.origin), work, end)) ||
            escape(state)) {
            begin_at(&state, wanted, standing);
            return true;
        }
    }
    if (snap == 0 || !snap_end(&state, standing)) return false;
    end->was_moved = true;
    return true;
}

bool wendi_place_in_nook(const wendi_flier* flier, wend_vec3 place, wendi_work* work,
                         wendi_fly_end* end) {
    if (!wendi_is_in_bounds(flier->flight, place)) return false;
    wendi_exact point = wendi_to_voxels(flier->flight, place);
    if (wendi_find_standing(flier->flight, &point, work) == WENDI_BURIED ||
        !is_clear_at(flier, point, work))
        return false;
    *end = (wendi_fly_end){.point = wendi_rounded(point), .place = place, .cluster = WENDI_NONE};
    return true;
}
