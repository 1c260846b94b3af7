// Drives a path query through its stages: place the ends, search, trace, tighten, report.
#include "runtime/fly/path.h"

#include "platform/error.h"
#include "runtime/fly/method_table.h"
#include "runtime/fly/reference/methods.h"
#include "runtime/fly/smooth/sidestep.h"
#include "runtime/fly/trace/sweep.h"
#include "runtime/search/result.h"

static void finish(wend_fly_context* context, wend_status status) {
    context->stage = WENDI_FLY_DONE;
    context->status = status;
}

static void finish_with_route(wend_fly_context* context) {
    finish(context, context->is_partial ? WEND_PARTIAL : WEND_OK);
}

static void begin_search(wend_fly_context* context) {
    wendi_empty_search(context);
    context->stage = WENDI_FLY_SEARCHING;
    if (context->is_split) {
        wendi_split_begin(context);
        return;
    }
    switch (context->method) {
    case WEND_FLY_FAST: wendi_fast_begin(context); break;
    case WEND_FLY_GRID: wendi_grid_search_begin(context); break;
    default: wendi_octree_search_begin(context);
    }
}

static wend_status advance_search(wend_fly_context* context) {
    if (context->is_split) return wendi_split_advance(context);
    switch (context->method) {
    case WEND_FLY_FAST: return wendi_fast_advance(context);
    case WEND_FLY_GRID: return wendi_grid_search_advance(context);
    default: return wendi_octree_search_advance(context);
    }
}

// As far toward the goal as a straight line goes.
static wendi_f4 approach_goal(wend_fly_context* context, wendi_f4 from) {
    wendi_f4 clear = from, blocked = context->goal.point;
    while (wendi_f4_distance_squared(clear, blocked) > 1) {
        wendi_f4 middle = wendi_f4_lerp(clear, blocked, 0.5F);
        *(wendi_sees(&context->sight, from, middle) ? &clear : &blocked) = middle;
    }
    return clear;
}

// The first search sees only the baked level, since volumes lie across few routes. Returns true if
// this one cannot simply be bent round them, and the search has begun again.
static bool must_go_round(wend_fly_context* context) {
    if (!context->airspace.volumes || context->is_split) return false;
    wendi_route* route = &context->route;
    context->sight.air = &context->airspace;
    context->is_split = !wendi_sidestep(route, &context->sight);
    bool weighs_costs = context->needs_route && context->airspace.volumes->costly_count > 0;
    for (uint32_t i = 1; weighs_costs && i < route->count && !context->is_split; i++)
        context->is_split = wendi_airspace_exceeds(&context->airspace, route->points[i - 1],
                                                   route->points[i], 1, &context->work);
    if (!context->is_split) return false;
    route->count = 0;
    route->overflowed = false;
    begin_search(context);
    return true;
}

// The route holds the way from its end back to the start.
static void close_route(wend_fly_context* context) {
    wendi_route* route = &context->route;
    bool is_any_angle = wendi_methods[context->method].is_any_angle;
    wendi_route_add(route, context->start.point);
    if (route->overflowed && !context->allows_partial) {
        finish(context, WEND_OUT_OF_NODES);
        return;
    }
    context->is_partial |= route->overflowed;
    wendi_route_reverse(route);
    wendi_f4 last = route->points[route->count - 1], end = context->goal.point;
    if (context->is_partial) end = is_any_angle ? approach_goal(context, last) : last;
    if (wendi_f4_distance_squared(last, end) > 0) route->points[route->count++] = end;
    if (must_go_round(context)) return;
    if (is_any_angle && context->needs_route) {
        wendi_tighten_begin(&context->tightener, route);
        context->stage = WENDI_FLY_TIGHTENING;
    } else {
        finish_with_route(context);
    }
}

static bool is_over_limit(const wend_fly_context* context) {
    return context->work.spent >= context->work.limit;
}

// Each of the next three runs one stage, and returns false if the slice ended first.

static bool run_search(wend_fly_context* context) {
    wend_status status = advance_search(context);
    if (status == WEND_PENDING && !is_over_limit(context)) return false;
    context->is_partial = status != WEND_OK;
    context->is_shut_off = status == WEND_UNREACHABLE;
    if (context->is_partial && !context->allows_partial)
        finish(context, status == WEND_PENDING ? WEND_OUT_OF_BUDGET : status);
    else
        context->stage = WENDI_FLY_TRACING;
    return true;
}

// A partial path is promised once the limit is reached, so its trace runs on past it.
static bool run_tracing(wend_fly_context* context) {
    wendi_heed_limit(&context->work, false);
    while (context->closest != WENDI_NONE) {
        if (is_over_limit(context) && !context->allows_partial) {
            finish(context, WEND_OUT_OF_BUDGET);
            return true;
        }
        if (wendi_must_stop(&context->work)) return false;
        if (context->method == WEND_FLY_GRID) {
            wendi_grid_search_trace(context);
        } else if (context->method != WEND_FLY_FAST) {
            wendi_octree_search_trace(context);
        } else if (!(context->is_split ? wendi_split_trace(context) : wendi_fast_trace(context))) {
            finish(context, WEND_CORRUPT_BLOB);
            return true;
        }
    }
    close_route(context);
    return true;
}

static bool run_tightening(wend_fly_context* context) {
    while (!is_over_limit(context)) {
        if (wendi_must_stop(&context->work)) return false;
        if (!wendi_tighten_step(&context->tightener, &context->route, &context->sight)) break;
    }
    finish_with_route(context);
    return true;
}

// The ends are the caller's own floats. The route has points of its own only between them.
static wend_status write_points(const wend_fly_context* context, wend_path* path) {
    const wendi_route* route = &context->route;
    bool ends_at_goal = !context->is_partial && !context->goal.is_offset;
    wend_vec3 last = context->start.place;
    wendi_add_point(path, last, (wend_point_detail){0});
    for (uint32_t i = !context->start.is_offset; i + ends_at_goal < route->count; i++) {
        wend_vec3 point = wendi_to_level(&context->level->flight, wendi_exact_of(route->points[i]));
        // Rounding can make two points one, which would leave a follower with no direction.
        if (!wendi_is_same_place(point, last))
            wendi_add_point(path, last = point, (wend_point_detail){0});
    }
    if (path->point_count == 1 ||
        (!context->is_partial && !wendi_is_same_place(last, context->goal.place)))
        wendi_add_point(path, context->is_partial ? last : context->goal.place,
                        (wend_point_detail){0});
    if (path->point_count > path->point_capacity) return WEND_OUT_OF_POINTS;
    path->length = wendi_length_of(path);
    if (context->start.was_moved) path->flags |= WEND_PATH_START_MOVED;
    if (context->goal.was_moved && !context->is_partial) path->flags |= WEND_PATH_GOAL_MOVED;
    if (context->fell_back) path->flags |= WEND_PATH_FELL_BACK;
    return context->status;
}

void wendi_fly_run(wend_fly_context* context) {
    for (bool running = true; running && context->stage != WENDI_FLY_DONE;) {
        wendi_heed_limit(&context->work, true);
        switch (context->stage) {
        case WENDI_FLY_SEARCHING: running = run_search(context); break;
        case WENDI_FLY_TRACING: running = run_tracing(context); break;
        default: running = run_tightening(context);
        }
    }
}

static wend_status run_slice(wend_fly_context* context, wend_path* path) {
    wendi_fly_run(context);
    path->work = wendi_units_spent(&context->work);
    if (context->stage != WENDI_FLY_DONE) return WEND_PENDING;
    bool has_route = context->status == WEND_OK || context->status == WEND_PARTIAL;
    return has_route ? write_points(context, path) : context->status;
}

// Ends that are too near a wall for the searches may still see each other.
static bool joins_exactly(const wendi_flier* flier, wend_fly_context* context) {
    wendi_fly_end *from = &context->start, *to = &context->goal;
    bool share_voxel = wendi_f4_distance_squared(wendi_voxel_centre(from->voxel),
                                                 wendi_voxel_centre(to->voxel)) == 0;
    if (!(from->is_offset || to->is_offset) ||
        !(share_voxel || wendi_methods[context->method].is_any_angle))
        return false;
    wendi_sweep sweep = {.from = wendi_to_voxels(flier->flight, from->place),
                         .to = wendi_to_voxels(flier->flight, to->place)};
    context->work.spent += WENDI_SWEEP_CYCLES;
    return !wendi_flier_hits(flier, 0, false, &sweep) &&
           !(flier->airspace.volumes &&
             wendi_airspace_toll(&flier->airspace, from->point, to->point, &context->work) > 0);
}

static void set_up(const wend_level* level, wend_fly_context* context, const wendi_flier* flier) {
    const wend_fly_options* options = &flier->options;
    wendi_begin_work(&context->work, options->work_limit
                                         ? options->work_limit
                                         : wendi_methods[options->method].work_limit);
    wendi_begin_slice(&context->work, options->work_slice);
    context->level = level;
    context->fingerprint = level->fingerprint;
    context->overlay = options->overlay;
    context->revision = wend_overlay_revision(options->overlay);
    context->airspace.volumes = NULL;
    if (flier->airspace.volumes) context->airspace = flier->airspace;
    context->fell_back = flier->airspace.volumes && options->method != WEND_FLY_FAST;
    context->method = context->fell_back ? WEND_FLY_FAST : options->method;
    context->allows_partial = options->flags & WEND_FLY_ALLOW_PARTIAL;
    context->is_partial = context->is_shut_off = context->is_split = false;
    context->size = flier->size;
    context->sight = wendi_sight_for(flier->flight, flier->size, &context->work);
    context->route.count = 0;
    context->route.overflowed = false;
}

void wendi_fly_begin(const wend_level* level, wend_fly_context* context, const wendi_flier* flier,
                     wend_vec3 start, wend_vec3 goal) {
    set_up(level, context, flier);
    const wendi_method* method = &wendi_methods[context->method];
    wendi_work* work = &context->work;
    wendi_fly_end *from = &context->start, *to = &context->goal;
    if (!wendi_place_end(flier, start, flier->options.snap, work, from)) {
        finish(context, WEND_BAD_START);
    } else if (!wendi_place_end(flier, goal, flier->options.snap, work, to)) {
        finish(context, WEND_BAD_GOAL);
    } else if (wendi_end_component(flier, from) != wendi_end_component(flier, to)) {
        if (context->allows_partial)
            begin_search(context);
        else
            finish(context, WEND_UNREACHABLE);
    } else if (joins_exactly(flier, context)) {
        finish_with_route(context);
    } else if (method->is_any_angle && wendi_sees(&context->sight, from->point, to->point)) {
        close_route(context);
    } else {
        begin_search(context);
    }
}

static bool is_context(const wend_fly_context* context) {
    return context && context->magic == WENDI_FLY_CONTEXT_MAGIC;
}

wend_status wend_fly_find_path(const wend_level* level, wend_fly_context* context, wend_vec3 start,
                               wend_vec3 goal, const wend_fly_options* options, wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path) || !is_context(context)) return WEND_BAD_ARGUMENT;
    context->stage = WENDI_FLY_IDLE;
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, true));
    context->needs_route = true;
    wendi_fly_begin(level, context, &flier, start, goal);
    wend_status status = run_slice(context, &result);
    wendi_write_sized(path, &result, sizeof result);
    return status;
}

wend_status wend_fly_resume(const wend_level* level, wend_fly_context* context, uint32_t work_slice,
                            wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path) || !is_context(context) ||
        context->stage == WENDI_FLY_IDLE)
        return WEND_BAD_ARGUMENT;
    if (level != context->level || wendi_level_check(level) != WEND_OK ||
        level->fingerprint != context->fingerprint ||
        (context->stage != WENDI_FLY_DONE &&
         wend_overlay_revision(context->overlay) != context->revision))
        return WEND_STALE_LEVEL;
    wendi_begin_slice(&context->work, work_slice);
    wend_status status = run_slice(context, &result);
    wendi_write_sized(path, &result, sizeof result);
    return status;
}

wend_status wend_fly_reachable(const wend_level* level, wend_fly_context* context, wend_vec3 start,
                               wend_vec3 goal, const wend_fly_options* options) {
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, true));
    if (context && !is_context(context)) return WEND_BAD_ARGUMENT;
    wendi_work work = {0};
    wendi_fly_end from, to;
    if (!wendi_place_end(&flier, start, flier.options.snap, &work, &from)) return WEND_BAD_START;
    if (!wendi_place_end(&flier, goal, flier.options.snap, &work, &to)) return WEND_BAD_GOAL;
    if (wendi_end_component(&flier, &from) != wendi_end_component(&flier, &to))
        return WEND_UNREACHABLE;
    if (!flier.airspace.volumes) return WEND_OK;
    if (!context) return WEND_OUT_OF_NODES;

    flier.options.flags &= ~(uint32_t)WEND_FLY_ALLOW_PARTIAL;
    flier.options.work_slice = 0;
    context->needs_route = false;
    wendi_fly_begin(level, context, &flier, from.place, to.place);
    wendi_fly_run(context);
    context->stage = WENDI_FLY_IDLE;
    return context->status;
}
