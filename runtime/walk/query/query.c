#include "runtime/walk/query/query.h"

#include "platform/error.h"
#include "runtime/search/filter.h"
#include "runtime/search/overlay.h"
#include "runtime/walk/locate/follow_floor.h"

#include <float.h>

enum { PUSHES = 12, SNAP_RINGS = 4 };

static wend_status apply_overlay(const wend_level* level, const wend_overlay* overlay,
                                 wendi_walk_query* query) {
    WENDI_TRY(wendi_overlay_check(level, overlay));
    const wendi_ground_changes* changes = &overlay->ground[query->ground->index];
    query->revision = &overlay->revision;
    if (changes->areas.entries)
        query->prices = wendi_prices_for(&changes->areas.areas, &query->filter);
    if (!changes->obstacles.items) return WEND_OK;
    query->obstacles = &changes->obstacles;
    query->own_passages = changes->passages;
    query->link_bases = changes->links.bases;
    query->mesh = &changes->obstacles.carver.editor.mesh;
    query->link_index = &changes->links.index;
    query->may_have_opened = overlay->ground->link_handles.end > 0;
    query->may_have_closed |= changes->obstacles.carved_count > 0;
    return WEND_OK;
}

wend_status wendi_read_walk_options(wend_walk_options* known, wend_filter* filter,
                                    const wend_walk_options* options) {
    if (!wendi_read_sized(known, sizeof *known, options) || known->method >= WENDI_WALK_METHODS ||
        known->flags & ~(uint32_t)(WEND_WALK_ALLOW_PARTIAL | WEND_WALK_WAIT_FOR_DOCKS) ||
        known->reserved || !(known->snap >= 0) ||
        !(known->clearance >= 0 && isfinite(known->clearance)) ||
        !wendi_read_filter(filter, known->filter, WENDI_LEAST_COST))
        return WEND_BAD_ARGUMENT;
    return known->radius >= 0 && isfinite(known->radius) ? WEND_OK : WEND_BAD_RADIUS;
}

wend_status wendi_walk_query_init(wendi_walk_query* query, const wend_level* level,
                                  const wend_walk_options* options) {
    WENDI_TRY(wendi_ground_of(level, &query->ground));
    WENDI_TRY(wendi_read_walk_options(&query->options, &query->filter, options));
    const wend_walk_options* known = &query->options;
    const wendi_ground* ground = wendi_ground_for(level, known->height);
    if (!ground) return WEND_BAD_HEIGHT;
    query->ground = ground;
    query->mesh = &query->ground->mesh;
    query->link_index = &query->ground->link_index;
    query->radius = known->radius / query->ground->lattice.unit;
    query->may_have_closed = query->ground->record->has_one_way_links;
    query->may_have_opened = false;
    query->revision = NULL;
    query->obstacles = NULL;
    query->prices = wendi_prices_for(&query->ground->areas, &query->filter);
    query->link_bases = NULL;
    query->own_passages = NULL;
    if (known->overlay) WENDI_TRY(apply_overlay(level, known->overlay, query));
    query->may_have_closed |=
        query->prices.has_closed || (query->filter.closed_areas && query->mesh->link_count > 0);
    return WEND_OK;
}

static void find_baked_triangle(const wendi_walk_query* query, wendi_stand* stand) {
    stand->baked_triangle = wendi_baked_triangle_at(query->ground, stand->footing.triangle,
                                                    wendi_xy_of(stand->footing.point));
    const wendi_area_mesh* areas = query->prices.areas;
    stand->patch =
        areas ? wendi_patch_at(areas, stand->baked_triangle, wendi_xy_of(stand->footing.point)) : 0;
}

// The slot of the obstacle that a stand is inside, or WENDI_NONE.
static uint32_t obstacle_at(const wendi_walk_query* query, const wendi_stand* stand) {
    return query->obstacles ? wendi_obstacle_over(query->obstacles, stand->triangle) : WENDI_NONE;
}

bool wendi_stand_at(const wendi_walk_query* query, wendi_footing footing, wendi_stand* stand) {
    *stand =
        (wendi_stand){.footing = footing, .place = wendi_from_ground(query->ground, footing.point)};
    find_baked_triangle(query, stand);
    stand->triangle = stand->baked_triangle;
    stand->point =
        wendi_settle_in(&query->ground->mesh, stand->triangle, wendi_xy_of(footing.point));
    if (!query->obstacles) return true;
    stand->triangle = wendi_obstacles_locate(query->obstacles, stand->baked_triangle, stand->point);
    stand->point = wendi_settle_in(query->mesh, stand->triangle, wendi_xy_of(footing.point));
    return obstacle_at(query, stand) == WENDI_NONE;
}

wendi_stand wendi_stand_after(const wendi_walk_query* query, const wendi_stand* from, wendi_xy to,
                              uint32_t triangle) {
    wendi_stand stand = {.point = wendi_settle_in(query->mesh, triangle, to),
                         .footing =
                             wendi_follow_floor(query->ground, from->footing, to, NULL, NULL),
                         .baked_triangle = triangle,
                         .triangle = triangle};
    stand.place = wendi_from_ground(query->ground, stand.footing.point);
    if (query->mesh != &query->ground->mesh || query->prices.areas)
        find_baked_triangle(query, &stand);
    return stand;
}

static bool fits(const wendi_walk_query* query, const wendi_stand* stand, double radius) {
    wendi_probe probe = wendi_probe_from(query, stand, stand->point, wendi_least_clearance(radius));
    return !wendi_cell_is_closed(query, stand->patch) &&
           (probe.radius == 0 || wendi_probe_is_clear(&probe));
}

wendi_xy wendi_stop_before_closed(const wendi_walk_query* query, uint32_t patch, wendi_xy from,
                                  wendi_xy to, wendi_side* border) {
    wendi_area_ray way = {from, to, .patch = patch, .exit = WENDI_NONE};
    bool arrives = !query->prices.has_closed ||
                   wendi_cross_areas(query->prices.areas, &query->filter, 0, FLT_MAX, &way);
    if (border) *border = way.exit;
    if (arrives) return to;
    if (way.exit == WENDI_NONE) return from;
    const wendi_navmesh* patches = &query->prices.areas->mesh;
    wendi_xy along = wendi_xy_unit(
        wendi_xy_sub(wendi_side_end(patches, way.exit), wendi_side_start(patches, way.exit)));
    double closing = fabs(wendi_xy_cross(along, wendi_xy_sub(to, from)));
    return wendi_xy_lerp(from, to,
                         wendi_max_f64(way.fraction - WENDI_WALK_SKIN / (closing + 1e-9), 0));
}

// Goes as far toward `to` as a point can.
static wendi_stand go_toward(const wendi_walk_query* query, const wendi_stand* from, wendi_xy to) {
    wendi_probe probe = wendi_probe_from(query, from, to, 0);
    wendi_probe_advance(&probe);
    return wendi_stand_after(query, from, probe.to, probe.triangle);
}

// Backs away from the nearest wall, again and again, which in a corner closes in on where it fits.
static bool push_clear(const wendi_walk_query* query, double radius, wendi_stand* stand) {
    for (uint32_t push = 0; push < PUSHES; push++) {
        wendi_probe probe = wendi_probe_from(query, stand, stand->point, radius);
        if (!wendi_probe_nearest(&probe) || probe.wall == WENDI_NONE) break;
        wendi_xy away = wendi_xy_unit(wendi_xy_sub(stand->point, probe.contact));
        *stand =
            go_toward(query, stand, wendi_xy_step(probe.contact, away, radius + WENDI_WALK_SKIN));
    }
    return fits(query, stand, radius);
}

typedef struct snapper {
    const wendi_walk_query* query;
    wendi_stand origin; // perhaps inside an obstacle
    wendi_xy wanted;
    double radius;
    double limit; // falls to the distance of `*best`
    wendi_stand* best;
    bool has_found;
} snapper;

// Out of an obstacle, only the level's own walls stop the way.
static bool leave_obstacle(const snapper* state, wendi_xy to, wendi_stand* stand) {
    wendi_walk_query baked = *state->query;
    baked.mesh = &baked.ground->mesh;
    baked.obstacles = NULL;
    wendi_stand_at(&baked, state->origin.footing, stand);
    return wendi_stand_at(state->query, go_toward(&baked, stand, to).footing, stand);
}

// Where a way from closed floor has just left it.
static wendi_xy leave_closed(const snapper* state, wendi_xy to) {
    const wendi_walk_query* query = state->query;
    wendi_area_ray way = {state->origin.point, to, .patch = state->origin.patch};
    if (wendi_cross_areas(query->prices.areas, &query->filter, INFINITY, INFINITY, &way)) return to;
    return wendi_xy_step(wendi_xy_lerp(way.from, to, way.fraction),
                         wendi_xy_unit(wendi_xy_sub(to, way.from)), 4 * WENDI_WALK_SKIN);
}

static void try_toward(snapper* state, wendi_xy to) {
    if (wendi_cell_is_closed(state->query, state->origin.patch)) to = leave_closed(state, to);
    wendi_stand tried;
    if (obstacle_at(state->query, &state->origin) == WENDI_NONE)
        tried = go_toward(state->query, &state->origin, to);
    else if (!leave_obstacle(state, to, &tried))
        return;
    if (!push_clear(state->query, state->radius, &tried)) return;
    double distance = wendi_xy_distance(state->wanted, tried.point);
    if (distance > state->limit || (state->has_found && distance == state->limit)) return;
    state->limit = distance;
    state->has_found = true;
    *state->best = tried;
}

// Tries each side of the obstacle that the origin is in. Returns how far its farthest corner is.
static double try_sides(snapper* state, const wendi_obstacle_shape* shape) {
    double farthest = 0;
    for (uint32_t i = 0, last = shape->count - 1; i < shape->count; last = i++) {
        wendi_xy a = shape->points[last], b = shape->points[i];
        wendi_xy foot = wendi_xy_nearest(a, b, state->origin.point);
        farthest = wendi_max_f64(farthest, wendi_xy_distance(a, state->origin.point));
        if (wendi_xy_distance(foot, state->wanted) > state->limit) continue;
        try_toward(state, wendi_xy_step(foot, wendi_xy_left(wendi_xy_unit(wendi_xy_sub(a, b))),
                                        WENDI_WALK_SKIN + 2));
    }
    return farthest;
}

// Where pushing fails, as in a gap that is too narrow, looks round from further and further out.
static bool snap_clear(const wendi_walk_query* query, wendi_xy wanted, double limit, double radius,
                       wendi_stand* stand) {
    static const wendi_xy headings[4] = {
        {1, 0}, {0.92388, 0.38268}, {0.70711, 0.70711}, {0.38268, 0.92388}};
    snapper state = {query, *stand, wanted, radius, limit, stand, false};
    double reach =
        wendi_cell_is_closed(query, stand->patch) ? 4.0 * WENDI_LATTICE_SIDE : 16 * radius;
    uint32_t obstacle = obstacle_at(query, stand);
    if (obstacle == WENDI_NONE)
        try_toward(&state, state.origin.point);
    else
        reach += 4 * try_sides(&state, &query->obstacles->items[obstacle].shape);
    reach = wendi_min_f64(limit, reach);
    for (uint32_t ring = 1; ring <= SNAP_RINGS && !state.has_found; ring++)
        for (uint32_t i = 0; i < 16; i++) {
            wendi_xy heading = headings[i % 4];
            for (uint32_t turn = 0; turn < i / 4; turn++) heading = wendi_xy_left(heading);
            try_toward(&state,
                       wendi_xy_step(state.origin.point, heading, reach * ring / SNAP_RINGS));
        }
    return state.has_found;
}

static bool find_footing(const wendi_walk_query* query, wendi_exact point, wendi_footing* footing,
                         bool* is_on_floor) {
    const wendi_ground* ground = query->ground;
    double rise = ground->record->agent_height / 2 / ground->lattice.unit;
    double limit = query->options.snap / ground->lattice.unit;
    *is_on_floor =
        wendi_floor_at(&ground->floor, point, point.at[2] - rise, point.at[2] + rise, footing);
    return *is_on_floor ||
           (limit > 0 && wendi_floor_near(&ground->floor, point, limit, rise, footing));
}

bool wendi_find_footing(const wendi_walk_query* query, wend_vec3 wanted, wendi_footing* footing) {
    return wendi_is_finite(wanted) &&
           find_footing(query, wendi_to_ground(query->ground, wanted), footing, &(bool){false});
}

bool wendi_place_walker(const wendi_walk_query* query, wend_vec3 wanted, double radius,
                        wendi_stand* stand) {
    if (!wendi_is_finite(wanted)) return false;
    wendi_exact point = wendi_to_ground(query->ground, wanted);
    double limit = query->options.snap / query->ground->lattice.unit;
    wendi_footing footing;
    bool is_on_floor;
    if (!find_footing(query, point, &footing, &is_on_floor)) return false;
    if (wendi_stand_at(query, footing, stand) && is_on_floor && fits(query, stand, radius))
        return true;
    if (limit == 0 || !snap_clear(query, wendi_xy_of(point), limit, radius, stand)) return false;
    stand->was_moved = true;
    return true;
}

static uint32_t passage_of(const wendi_walk_query* query, uint32_t baked_triangle) {
    return wendi_passage_root(query->ground->passages, baked_triangle,
                              wendi_least_width(query->radius));
}

// Whether one of the overlay's own links has that end in a baked passage.
static bool has_added_link(const wendi_walk_query* query, uint32_t end, uint32_t passage) {
    for (uint32_t i = query->ground->mesh.link_count; i < query->mesh->link_count; i++)
        if (query->mesh->links[i].width >= wendi_least_width(query->radius) &&
            passage_of(query, query->link_bases[i].triangles[end]) == passage)
            return true;
    return false;
}

bool wendi_may_connect(const wendi_walk_query* query, const wendi_stand* a, const wendi_stand* b) {
    double width = wendi_least_width(query->radius);
    if (query->own_passages)
        return wendi_passage_root(query->own_passages, a->triangle, width) ==
               wendi_passage_root(query->own_passages, b->triangle, width);
    uint32_t from = passage_of(query, a->baked_triangle), to = passage_of(query, b->baked_triangle);
    return from == to || (has_added_link(query, 0, from) && has_added_link(query, 1, to));
}
