#include "runtime/walk/query/check_path.h"

#include "platform/error.h"
#include "runtime/walk/edit/edit.h"
#include "runtime/walk/query/link.h"

#include <float.h>

// In lattice units: how far rounding to floats may have moved a point of a path.
#define POINT_ERROR (1.5 * WENDI_GROUND_TOLERANCE)

enum { MAX_GRAZED_CORNERS = 64 }; // by one stretch

void wendi_retread_from(wendi_path_checker* state, const wendi_stand* stand) {
    state->point = stand->point;
    state->triangle = stand->triangle;
    state->patch = stand->patch;
}

static bool start_at(wendi_path_checker* state, wend_vec3 place) {
    wendi_stand stand;
    if (!wendi_place_walker(state->query, place, 0, &stand)) return false;
    wendi_retread_from(state, &stand);
    return true;
}

// A point that was on a wall may now be just beyond it.
static bool ends_on_wall(const wendi_probe* probe) {
    if (probe->radius > 0 || probe->wall == WENDI_NONE) return false;
    wendi_xy foot = wendi_xy_nearest(wendi_side_start(probe->mesh, probe->wall),
                                     wendi_side_end(probe->mesh, probe->wall), probe->to);
    return wendi_xy_distance(foot, probe->to) <= WENDI_FLOOR_MARGIN + POINT_ERROR;
}

static wendi_probe probe_to(const wendi_path_checker* state, wendi_xy to) {
    return (wendi_probe){.mesh = state->query->mesh,
                         .from = state->point,
                         .to = to,
                         .radius = wendi_least_clearance(state->query->radius - POINT_ERROR),
                         .triangle = state->triangle};
}

static wendi_side turn_right(const wendi_navmesh* mesh, wendi_side side) {
    wendi_side other = wendi_across(mesh, side);
    return other == WENDI_NONE ? other : wendi_next_side(other);
}

// Whether `to` lies in the angle of a triangle at the start of its side.
static bool opens_toward(const wendi_navmesh* mesh, wendi_side side, wendi_xy to) {
    wendi_xy corner = wendi_side_start(mesh, side);
    return wendi_xy_turn(corner, wendi_side_end(mesh, side), to) >= 0 &&
           wendi_xy_turn(corner, wendi_side_start(mesh, wendi_previous_side(side)), to) <= 0;
}

// A line that grazed a corner may now cut it. Moves the walk round that corner, over its floor.
static bool round_corner(wendi_path_checker* state, const wendi_probe* blocked) {
    const wendi_navmesh* mesh = blocked->mesh;
    if (blocked->radius > 0 || blocked->wall == WENDI_NONE) return false;
    for (uint32_t end = 0; end < 2; end++) {
        wendi_side side = end ? wendi_next_side(blocked->wall) : blocked->wall;
        wendi_xy corner = wendi_side_start(mesh, side);
        wendi_xy foot = wendi_xy_nearest(blocked->from, blocked->to, corner);
        if (wendi_xy_distance(foot, corner) > POINT_ERROR) continue;
        while (side != WENDI_NONE && !opens_toward(mesh, side, blocked->to))
            side = end ? turn_right(mesh, side) : wendi_turn_left(mesh, side);
        if (side == WENDI_NONE) continue;
        state->triangle = side >> 2;
        state->point = wendi_settle_in(mesh, state->triangle, corner);
        return true;
    }
    return false;
}

bool wendi_retread_way(wendi_path_checker* state, wendi_xy to) {
    const wendi_walk_query* query = state->query;
    wendi_area_ray way = {state->point, to, .patch = state->patch, .leeway = POINT_ERROR};
    if (query->prices.has_closed &&
        !wendi_cross_areas(query->prices.areas, &query->filter, 0, FLT_MAX, &way))
        return false;
    state->patch = way.patch;
    for (uint32_t corners = 0; corners <= MAX_GRAZED_CORNERS; corners++) {
        wendi_probe probe = probe_to(state, to);
        if (wendi_probe_is_clear(&probe) || ends_on_wall(&probe)) {
            state->triangle = probe.triangle;
            state->point = wendi_settle_in(probe.mesh, probe.triangle, to);
            return true;
        }
        if (!round_corner(state, &probe)) break;
    }
    return false;
}

static bool is_at(const wendi_link* link, uint32_t end, wendi_exact point) {
    return wendi_exact_distance(wendi_link_footing(link, end).point, point) <= 2 * POINT_ERROR;
}

bool wendi_retread_link(wendi_path_checker* state, wend_vec3 start, wend_vec3 end, uint32_t id) {
    const wendi_walk_query* query = state->query;
    wendi_exact from = wendi_to_ground(query->ground, start),
                to = wendi_to_ground(query->ground, end);
    for (uint32_t i = 0; i < query->mesh->link_count; i++) {
        const wendi_link* link = &query->mesh->links[i];
        if ((id != 0 && link->id != id) || link->width < wendi_least_width(query->radius) ||
            query->filter.closed_areas >> link->area & 1 || !is_at(link, 0, from) ||
            !is_at(link, 1, to))
            continue;
        state->triangle = link->triangles[1];
        state->point = wendi_settle_in(query->mesh, state->triangle, wendi_xy_of(to));
        wendi_stand landing;
        wendi_stand_at(query, wendi_link_footing(link, 1), &landing);
        state->patch = landing.patch;
        return !wendi_cell_is_closed(query, landing.patch);
    }
    return false;
}

// Two answers for one point on a side or at a vertex may name different triangles round it.
static bool is_beside(const wendi_path_checker* a, const wendi_path_checker* b) {
    const wendi_navmesh* mesh = a->query->mesh;
    for (uint32_t i = 0; i < 9; i++)
        if (mesh->triangles[a->triangle].corners[i / 3] ==
            mesh->triangles[b->triangle].corners[i % 3])
            return true;
    return false;
}

bool wendi_retread_ends_at(const wendi_path_checker* state, wend_vec3 place) {
    wendi_path_checker fresh = {.query = state->query};
    return start_at(&fresh, place) && is_beside(state, &fresh);
}

// With no details, a link shows in that the walk is blocked or ends on another storey.
static bool pass_stretch(wendi_path_checker* state, const wend_path* path, uint32_t index) {
    wend_vec3 from = path->points[index], to = path->points[index + 1];
    if (!wendi_is_finite(to)) return false;
    wendi_xy end = wendi_xy_of(wendi_to_ground(state->query->ground, to));
    if (path->details)
        return path->details[index].link
                   ? wendi_retread_link(state, from, to, path->details[index].link)
                   : wendi_retread_way(state, end);
    return wendi_retread_link(state, from, to, 0) ||
           (wendi_retread_way(state, end) && wendi_retread_ends_at(state, to));
}

wend_status wendi_walk_check_path(const wend_level* level, const wend_path* path,
                                  const wend_walk_options* options, uint32_t* index) {
    wendi_walk_query query;
    WENDI_TRY(wendi_walk_query_init(&query, level, options));
    query.options.snap = 0;
    wendi_path_checker state = {.query = &query};
    if (!start_at(&state, path->points[*index]) || !wendi_retread_way(&state, state.point))
        return WEND_BLOCKED;
    for (; *index + 1 < path->point_count; ++*index)
        if (!pass_stretch(&state, path, *index)) return WEND_BLOCKED;
    return WEND_OK;
}
