// Drives a path query through its stages: place the ends, search, trace, tighten, review, report.
#include "runtime/fly/context.h"
#include "runtime/fly/locate/home.h"
#include "runtime/fly/locate/sides.h"
#include "runtime/fly/reference/methods.h"
#include "runtime/fly/smooth/tighten.h"
#include "runtime/fly/trace/sweep.h"
#include "runtime/search/overlay.h"
#include "runtime/search/result.h"

typedef struct method_traits {
    uint32_t work_limit; // the default
    uint32_t suggested_nodes;
    bool is_any_angle; // tries the straight line first, and tightens its route
} method_traits;

static const method_traits methods[WEND_FLY_GRID + 1] = {
    [WEND_FLY_FAST] = {.work_limit = 20000, .suggested_nodes = 4096, .is_any_angle = true},
    [WEND_FLY_OCTREE] = {.work_limit = 75000, .suggested_nodes = 1 << 17, .is_any_angle = true},
    [WEND_FLY_THETA] = {.work_limit = 75000, .suggested_nodes = 1 << 17, .is_any_angle = true},
    [WEND_FLY_GRID] = {.work_limit = UINT32_MAX, .suggested_nodes = 1 << 22},
};

uint32_t wend_fly_suggested_nodes(uint32_t method) {
    return method <= WEND_FLY_GRID ? methods[method].suggested_nodes : 0;
}

static void finish(wend_fly_context* context, wend_status status) {
    const wendi_review* review = &context->review;
    bool is_in_doubt = context->overlay &&
                       (review->wholes + review->stretches > 0 || wendi_sky_has_changed(review));
    context->stage = is_in_doubt ? WENDI_FLY_REVIEWING : WENDI_FLY_DONE;
    context->status = status;
}

static void finish_with_route(wend_fly_context* context) {
    finish(context, context->query.is_partial ? WEND_PARTIAL : WEND_OK);
}

static void fall_back(wend_fly_context* context) {
    context->fell_back |= context->query.method != WEND_FLY_FAST;
    context->query.method = WEND_FLY_FAST;
}

static void begin_search(wend_fly_context* context) {
    wendi_fly_query* query = &context->query;
    if (query->start.is_tight || query->goal.is_tight) fall_back(context);
    wendi_empty_search(query);
    context->stage = WENDI_FLY_SEARCHING;
    // The route's room is idle until its first point, by when a trace has done with the tree.
    if (query->method != WEND_FLY_FAST)
        wendi_open_tree_begin(&context->open, query->flight, query->radius, query->route.points,
                              query->route.capacity * sizeof(wendi_f4), &query->work);
    query->route.count = 0;
    query->route.overflowed = query->route.keeps_first = false;
    if (query->method == WEND_FLY_FAST)
        wendi_fast_begin(query, &context->fast);
    else if (query->method == WEND_FLY_GRID)
        wendi_grid_search_begin(query);
    else
        wendi_octree_search_begin(query, &context->open);
}

static wend_status advance_search(wend_fly_context* context) {
    wendi_fly_query* query = &context->query;
    switch (query->method) {
    case WEND_FLY_FAST: return wendi_fast_advance(query, &context->fast);
    case WEND_FLY_GRID: return wendi_grid_search_advance(query, &context->open);
    default: return wendi_octree_search_advance(query, &context->open);
    }
}

// As far toward the goal as a straight line goes.
static wendi_f4 approach_goal(wendi_fly_query* query, wendi_f4 from) {
    wendi_f4 clear = from, blocked = query->goal.point;
    while (wendi_f4_distance_squared(clear, blocked) > 1) {
        wendi_f4 middle = wendi_f4_lerp(clear, blocked, 0.5F);
        *(wendi_sees(&query->sight, from, middle) ? &clear : &blocked) = middle;
    }
    return clear;
}

// The route holds the way from its end back to the start.
static void close_route(wend_fly_context* context) {
    wendi_fly_query* query = &context->query;
    wendi_polyline* route = &query->route;
    bool is_any_angle = methods[query->method].is_any_angle;
    route->keeps_first = false;
    wendi_polyline_add(route, query->start.point);
    if (route->overflowed && !query->allows_partial) {
        finish(context, WEND_OUT_OF_NODES);
        return;
    }
    query->is_partial |= route->overflowed;
    wendi_polyline_reverse(route);
    wendi_f4 last = route->points[route->count - 1], end = query->goal.point;
    if (query->is_partial) end = is_any_angle ? approach_goal(query, last) : last;
    WENDI_ASSERT(route->count < route->capacity);
    if (wendi_f4_distance_squared(last, end) > 0) route->points[route->count++] = end;
    if (is_any_angle && query->needs_route) {
        if (context->shaper.margin > 0) { // which adds points
            wendi_search_reset(&query->search);
            wendi_lend_nodes(query, query->lent_nodes + query->search.node_capacity / 2);
        }
        wendi_shape_begin(&context->shaper, route);
        context->stage = WENDI_FLY_TIGHTENING;
    } else {
        finish_with_route(context);
    }
}

static bool is_over_limit(const wendi_fly_query* query) {
    return query->work.spent >= query->work.limit;
}

// Each of the next three runs one stage, and returns false if the slice ended first.

static bool run_search(wend_fly_context* context) {
    wendi_fly_query* query = &context->query;
    wend_status status = advance_search(context);
    if (status == WEND_PENDING && !is_over_limit(query)) return false;
    // The ends are joined, so the way is a thread, which only the cluster graph has.
    if (status == WEND_UNREACHABLE && query->method != WEND_FLY_FAST && !query->is_unreachable) {
        fall_back(context);
        begin_search(context);
        return true;
    }
    // The straight line was passed over for its cost, and may go where no voxel is open.
    if (status != WEND_OK && query->weighs_costs &&
        wendi_sees(&query->sight, query->start.point, query->goal.point)) {
        close_route(context);
        return true;
    }
    query->is_partial = status != WEND_OK;
    if (!context->review.stretch.is_open) context->review.is_shut_off = status == WEND_UNREACHABLE;
    if (query->is_partial && !query->allows_partial)
        finish(context, status == WEND_PENDING ? WEND_OUT_OF_BUDGET : status);
    else
        context->stage = WENDI_FLY_TRACING;
    return true;
}

// A partial path is promised once the limit is reached, so its trace runs on past it.
static bool run_tracing(wend_fly_context* context) {
    wendi_fly_query* query = &context->query;
    wendi_heed_limit(&query->work, false);
    while (query->closest != WENDI_NONE) {
        if (is_over_limit(query) && !query->allows_partial) {
            finish(context, WEND_OUT_OF_BUDGET);
            return true;
        }
        if (wendi_must_stop(&query->work)) return false;
        WENDI_ASSERT(query->method == WEND_FLY_FAST || query->closest < query->search.node_count);
        if (query->method == WEND_FLY_GRID) {
            wendi_grid_search_trace(query, &context->open);
        } else if (query->method != WEND_FLY_FAST) {
            wendi_octree_search_trace(query, &context->open);
        } else {
            wend_status status = wendi_fast_trace(query, &context->fast);
            if (status == WEND_OK) continue;
            finish(context, status == WEND_UNREACHABLE ? WEND_CORRUPT_BLOB : status);
            return true;
        }
    }
    close_route(context);
    return true;
}

static bool run_tightening(wend_fly_context* context) {
    wendi_fly_query* query = &context->query;
    while (!is_over_limit(query)) {
        if (wendi_must_stop(&query->work)) return false;
        if (!wendi_shape_step(&context->shaper, &query->route, &query->sight)) break;
    }
    wendi_shape_end(&context->shaper, &query->route);
    finish_with_route(context);
    return true;
}

// The ends are the caller's own floats. The route has points of its own only between them.
static wend_status write_points(const wend_fly_context* context, wend_path* path) {
    const wendi_fly_query* query = &context->query;
    const wendi_polyline* route = &query->route;
    bool ends_at_goal = !query->is_partial && !query->goal.is_offset;
    wend_vec3 last = query->start.place;
    wendi_add_point(path, last, (wend_point_detail){0});
    for (uint32_t i = !query->start.is_offset; i + ends_at_goal < route->count; i++) {
        wend_vec3 point = wendi_to_level(&context->level->flight, wendi_exact_of(route->points[i]));
        // Rounding can make two points one, which would leave a follower with no direction.
        if (!wendi_is_same_place(point, last))
            wendi_add_point(path, last = point, (wend_point_detail){0});
    }
    if (path->point_count == 1 ||
        (!query->is_partial && !wendi_is_same_place(last, query->goal.place)))
        wendi_add_point(path, query->is_partial ? last : query->goal.place, (wend_point_detail){0});
    if (path->point_count > path->point_capacity) return WEND_OUT_OF_POINTS;
    path->cost = path->length = wendi_length_of(path);
    const wendi_flight* flight = &context->level->flight;
    for (uint32_t i = 1; query->airspace.volumes && i < path->point_count; i++)
        path->cost +=
            (float)flight->voxel_size *
            wendi_airspace_extra_cost(
                &query->airspace, wendi_rounded(wendi_to_voxels(flight, path->points[i - 1])),
                wendi_rounded(wendi_to_voxels(flight, path->points[i])), &(wendi_work){0});
    if (query->start.was_moved) path->flags |= WEND_PATH_START_MOVED;
    if (query->goal.was_moved && !query->is_partial) path->flags |= WEND_PATH_GOAL_MOVED;
    if (context->fell_back) path->flags |= WEND_PATH_FELL_BACK;
    return context->status;
}

// Ends that are too near a wall for the searches may still see each other.
static bool joins_exactly(const wendi_flier* flier, wendi_fly_query* query) {
    wendi_fly_end *from = &query->start, *to = &query->goal;
    bool share_voxel = wendi_f4_distance_squared(wendi_voxel_centre(from->voxel),
                                                 wendi_voxel_centre(to->voxel)) == 0;
    if (!(from->is_offset || to->is_offset) ||
        !(share_voxel || methods[query->method].is_any_angle))
        return false;
    // A margin needs a route to move.
    if (flier->options.margin > 0 && wendi_sees(&query->sight, from->point, to->point))
        return false;
    wendi_sweep sweep = {.from = wendi_to_voxels(flier->flight, from->place),
                         .to = wendi_to_voxels(flier->flight, to->place)};
    query->work.spent += WENDI_SWEEP_CYCLES;
    return !wendi_flier_hits(flier, 0, false, &sweep) &&
           !(flier->airspace.volumes &&
             wendi_airspace_extra_cost(&flier->airspace, from->point, to->point, &query->work) > 0);
}

static void set_up(const wend_level* level, wend_fly_context* context, const wendi_flier* flier) {
    wendi_fly_query* query = &context->query;
    const wend_fly_options* options = &flier->options;
    if (context->review.stretch.is_open)
        wendi_close_stretch(&context->review.stretch, query, false);
    wendi_begin_work(&query->work, options->work_limit ? options->work_limit
                                                       : methods[options->method].work_limit);
    wendi_begin_slice(&query->work, options->work_slice);
    context->level = level;
    context->fingerprint = level->fingerprint;
    context->overlay = options->overlay;
    context->shaper.margin = wendi_margin_of(flier->flight, options->margin);
    query->allows_partial = options->flags & WEND_FLY_ALLOW_PARTIAL;
    query->flight = flier->flight;
    query->radius = (float)flier->radius;
    query->girth = flier->girth;
}

static void set_up_round(wend_fly_context* context, const wendi_flier* flier) {
    wendi_fly_query* query = &context->query;
    const wend_fly_options* options = &flier->options;
    query->airspace.volumes = NULL;
    if (flier->airspace.volumes) query->airspace = flier->airspace;
    context->fell_back =
        (flier->airspace.volumes || options->margin > 0) && options->method != WEND_FLY_FAST;
    query->method = context->fell_back ? WEND_FLY_FAST : options->method;
    query->is_partial = query->is_disturbed = false;
    query->weighs_costs =
        query->needs_route && query->airspace.volumes && query->airspace.volumes->costly_count > 0;
    query->sight = wendi_sight_for(flier->flight, query->radius, &query->work);
    if (query->airspace.volumes) query->sight.air = &query->airspace;
    query->route.count = 0;
    query->route.overflowed = query->route.keeps_first = false;
}

static bool place_end(const wendi_flier* flier, wend_vec3 place, wendi_work* work,
                      wendi_fly_end* end) {
    return wendi_place_end(flier, place, flier->options.snap, work, end) ||
           wendi_place_in_nook(flier, place, work, end);
}

static bool has_nook(const wendi_fly_end* from, const wendi_fly_end* to) {
    return from->cluster == WENDI_NONE || to->cluster == WENDI_NONE;
}

// The only way to or from a nook is the straight one.
static wend_status join_nook(const wendi_flier* flier, const wendi_fly_end* from,
                             const wendi_fly_end* to, wendi_work* work) {
    wendi_sweep sweep = {.from = wendi_to_voxels(flier->flight, from->place),
                         .to = wendi_to_voxels(flier->flight, to->place)};
    wendi_find_standing(flier->flight, &sweep.from, work);
    wendi_find_standing(flier->flight, &sweep.to, work);
    work->spent += WENDI_SWEEP_CYCLES;
    return wendi_flier_hits(flier, 0, false, &sweep) ? WEND_UNREACHABLE : WEND_OK;
}

static wend_status place_ends(const wendi_flier* flier, wend_vec3 start, wend_vec3 goal,
                              wendi_work* work, wendi_fly_end* from, wendi_fly_end* to) {
    if (!place_end(flier, start, work, from)) return WEND_BAD_START;
    if (!place_end(flier, goal, work, to)) return WEND_BAD_GOAL;
    if (has_nook(from, to)) return join_nook(flier, from, to, work);
    // A straight way may pass a gap that no voxel centre lies in.
    wendi_sight sight = wendi_sight_for(flier->flight, (float)flier->radius, work);
    return from->component == to->component || wendi_sees(&sight, from->point, to->point) ||
                   wendi_share_home(flier, from, to, work)
               ? WEND_OK
               : WEND_UNREACHABLE;
}

static bool goes_straight(wendi_fly_query* query) {
    query->sight.most_cost = query->weighs_costs ? 1 : FLT_MAX;
    bool sees = wendi_sees(&query->sight, query->start.point, query->goal.point);
    query->sight.most_cost = FLT_MAX;
    return sees;
}

static void find_route(wend_fly_context* context) {
    wendi_fly_query* query = &context->query;
    if (!query->is_unreachable && methods[query->method].is_any_angle && goes_straight(query))
        close_route(context);
    else
        begin_search(context);
}

static void begin_whole(wend_fly_context* context, const wendi_flier* flier, wend_vec3 start,
                        wend_vec3 goal) {
    wendi_fly_query* query = &context->query;
    set_up_round(context, flier);
    wend_status status = place_ends(flier, start, goal, &query->work, &query->start, &query->goal);
    query->is_unreachable = context->review.is_walled_off = status == WEND_UNREACHABLE;
    context->review.is_shut_off = false;
    bool is_in_nook =
        (status == WEND_OK || query->is_unreachable) && has_nook(&query->start, &query->goal);
    if (is_in_nook || (status != WEND_OK && !(query->is_unreachable && query->allows_partial)))
        finish(context, status);
    else if (status == WEND_OK && joins_exactly(flier, query))
        finish_with_route(context);
    else
        find_route(context);
}

void wendi_fly_begin(const wend_level* level, wend_fly_context* context, const wendi_flier* flier,
                     wend_vec3 start, wend_vec3 goal) {
    set_up(level, context, flier);
    if (context->overlay) wendi_review_begin(&context->review, flier, start, goal);
    begin_whole(context, flier, start, goal);
}

static bool run_review(wend_fly_context* context) {
    wendi_review* review = &context->review;
    switch (wendi_review_round(review, &context->query, &context->status)) {
    case WENDI_WAIT_A_SLICE: return false;
    case WENDI_WHOLE_ROUND:
        begin_whole(context, &review->flier, review->wanted[0], review->wanted[1]);
        break;
    case WENDI_STRETCH_ROUND:
        set_up_round(context, &review->flier);
        find_route(context);
        break;
    default: context->stage = WENDI_FLY_DONE;
    }
    return true;
}

void wendi_fly_run(wend_fly_context* context) {
    WENDI_ASSERT(context->stage != WENDI_FLY_IDLE);
    if (context->overlay && context->stage != WENDI_FLY_DONE) {
        context->query.is_disturbed = wendi_sky_has_changed(&context->review);
        context->review.slices += context->review.stretches > 0;
        if (context->query.is_disturbed &&
            wendi_block_has_passed(&context->review, &context->query))
            finish(context, WEND_BLOCKED); // so the review keeps the old route
    }
    for (bool running = true; running && context->stage != WENDI_FLY_DONE;) {
        wendi_heed_limit(&context->query.work, true);
        switch (context->stage) {
        case WENDI_FLY_SEARCHING: running = run_search(context); break;
        case WENDI_FLY_TRACING: running = run_tracing(context); break;
        case WENDI_FLY_REVIEWING: running = run_review(context); break;
        default: running = run_tightening(context);
        }
    }
}

static wend_status run_slice(wend_fly_context* context, wend_path* result, wend_path* path) {
    wendi_fly_run(context);
    result->work = wendi_units_spent(&context->query.work);
    wend_status status = context->stage == WENDI_FLY_DONE ? context->status : WEND_PENDING;
    if (status == WEND_OK || status == WEND_PARTIAL) status = write_points(context, result);
    wendi_write_sized(path, result, sizeof *result);
    return status;
}

wend_status wendi_fly_find_path(const wend_level* level, wend_fly_context* context, wend_vec3 start,
                                wend_vec3 goal, const wend_fly_options* options, wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path) || !wendi_is_fly_context(context))
        return WEND_BAD_ARGUMENT;
    context->stage = WENDI_FLY_IDLE;
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, true));
    context->query.needs_route = true;
    wendi_fly_begin(level, context, &flier, start, goal);
    return run_slice(context, &result, path);
}

wend_status wendi_fly_resume(const wend_level* level, wend_fly_context* context,
                             uint32_t work_slice, wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path) || !wendi_is_fly_context(context) ||
        context->stage == WENDI_FLY_IDLE)
        return WEND_BAD_ARGUMENT;
    if (level != context->level || wendi_level_check(level) != WEND_OK ||
        level->fingerprint != context->fingerprint)
        return WEND_STALE_LEVEL;
    bool is_done = context->stage == WENDI_FLY_DONE;
    bool has_route = context->status == WEND_OK || context->status == WEND_PARTIAL;
    if (context->overlay && (!is_done || has_route)) {
        if (wendi_volumes_check(level, context->overlay) != WEND_OK) return WEND_STALE_LEVEL;
        if (is_done && wendi_sky_has_changed(&context->review))
            context->stage = WENDI_FLY_REVIEWING;
    }
    wendi_begin_slice(&context->query.work, work_slice);
    return run_slice(context, &result, path);
}

wend_status wendi_fly_reachable(const wend_level* level, wend_fly_context* context, wend_vec3 start,
                                wend_vec3 goal, const wend_fly_options* options) {
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, true));
    wendi_work work = {0};
    wendi_fly_end from, to;
    WENDI_TRY(place_ends(&flier, start, goal, &work, &from, &to));
    if (!flier.airspace.volumes) return WEND_OK;
    if (!context) return WEND_OUT_OF_NODES;

    flier.options.flags &= ~(uint32_t)WEND_FLY_ALLOW_PARTIAL;
    flier.options.work_slice = 0;
    context->query.needs_route = false;
    wendi_fly_begin(level, context, &flier, from.place, to.place);
    wendi_fly_run(context);
    context->stage = WENDI_FLY_IDLE;
    return context->status;
}
