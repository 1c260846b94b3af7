// Drives a ground search through its stages.
#include "platform/error.h"
#include "runtime/search/result.h"
#include "runtime/walk/context.h"
#include "runtime/walk/query/touching.h"

enum { DEFAULT_WORK_LIMIT = 20000 };

static void finish(wend_walk_context* context, wend_status status) {
    context->stage = WENDI_WALK_DONE;
    context->status = status;
}

static void search_corridors(wend_walk_context* context) {
    context->has_fallen_back = wendi_is_graph_method(context->walk.query.options.method);
    context->stage = WENDI_WALK_SEARCHING;
    wendi_channel_search_begin(&context->walk);
}

// A route graph knows neither the overlay's links nor the place nearest an unreachable goal.
static bool graph_may_serve(const wend_walk_context* context) {
    const wendi_walk_query* query = &context->walk.query;
    if (!wendi_is_graph_method(query->options.method) || context->walk.only_searches ||
        context->walk.is_cut_off)
        return false;
    for (uint32_t i = query->ground->mesh.link_count; i < query->mesh->link_count; i++)
        if (wendi_link_cost(query, &query->mesh->links[i]) < INFINITY) return false;
    return true;
}

static void end_search(wend_walk_context* context, wend_status status) {
    context->walk.is_partial = status != WEND_OK;
    if (context->walk.only_searches ||
        (context->walk.is_partial && !wendi_allows_partial(&context->walk))) {
        finish(context, status);
        return;
    }
    wendi_channel_trace_begin(&context->walk);
    context->stage = WENDI_WALK_TRACING;
}

// Carries a partial line on, as far toward the goal as the walker can go straight.
static void approach_goal(wend_walk_context* context) {
    wendi_funnel* funnel = &context->walk.funnel;
    wendi_probe probe = wendi_probe_along(
        &context->walk.query, &funnel->line[funnel->line_count - 1], context->walk.goal.point);
    probe.radius = context->walk.query.radius + WENDI_WALK_SKIN;
    wendi_probe_advance(&probe);
    if (funnel->line_count < funnel->line_capacity)
        funnel->line[funnel->line_count++] =
            (wendi_line_point){(float)probe.to.x, (float)probe.to.y, probe.triangle, WENDI_NONE};
}

static void end_stage(wend_walk_context* context) {
    if (context->stage == WENDI_WALK_ROUTING) {
        context->stage = WENDI_WALK_SMOOTHING_ROUTE;
    } else if (context->stage == WENDI_WALK_TRACING) {
        wendi_funnel_begin(&context->walk.funnel, &context->walk.query, &context->walk.start);
        context->stage = WENDI_WALK_FUNNELLING;
    } else if (context->stage != WENDI_WALK_DETOURING) {
        if (context->walk.is_partial) approach_goal(context);
        context->walk.detoured = 0;
        context->walk.detour_from = context->walk.start.footing;
        context->stage = WENDI_WALK_DETOURING;
    } else {
        finish(context, context->walk.is_partial ? WEND_PARTIAL : WEND_OK);
    }
}

static wend_status run_stage(wend_walk_context* context) {
    switch (context->stage) {
    case WENDI_WALK_ROUTING: return wendi_route_search(&context->route);
    case WENDI_WALK_SMOOTHING_ROUTE: return wendi_route_smooth(&context->route);
    case WENDI_WALK_SEARCHING: return wendi_channel_search(&context->walk);
    case WENDI_WALK_TRACING: return wendi_channel_trace(&context->walk);
    case WENDI_WALK_FUNNELLING:
        return wendi_funnel_advance(&context->walk.funnel, &context->walk.query,
                                    &context->walk.work);
    default: return wendi_detour_regions(&context->walk);
    }
}

// Returns whether the query has ended.
static bool run_slice(wend_walk_context* context) {
    wendi_work* work = &context->walk.work;
    while (context->stage != WENDI_WALK_DONE) {
        // A partial path is promised once the limit is reached, so making it runs on past that.
        bool heeds_limit =
            context->stage == WENDI_WALK_SEARCHING || !wendi_allows_partial(&context->walk);
        wendi_heed_limit(work, heeds_limit);
        wend_status status = run_stage(context);
        if (status == WEND_PENDING && !(heeds_limit && work->spent >= work->limit)) return false;
        if (status == WEND_PENDING) status = WEND_OUT_OF_BUDGET;
        if (context->stage == WENDI_WALK_SEARCHING)
            end_search(context, status);
        else if (status == WEND_OK)
            end_stage(context);
        else if (context->stage < WENDI_WALK_SEARCHING)
            search_corridors(context);
        else
            finish(context, status);
    }
    return true;
}

static wend_status place_ends(const wendi_walk_query* query, wend_vec3 start, wend_vec3 goal,
                              wendi_stand* from, wendi_stand* to) {
    if (!wendi_place_walker(query, start, query->radius, from)) return WEND_BAD_START;
    if (!wendi_place_walker(query, goal, query->radius, to)) return WEND_BAD_GOAL;
    return wendi_choose_floors(query, from, to, &(uint32_t){0}) ? WEND_OK : WEND_UNREACHABLE;
}

// The context has its query and ends, and `placed` is how placing them went.
static void begin(const wend_level* level, wend_walk_context* context, wend_status placed,
                  bool only_searches) {
    const wend_walk_options* options = &context->walk.query.options;
    wendi_begin_work(&context->walk.work,
                     options->work_limit ? options->work_limit : DEFAULT_WORK_LIMIT);
    wendi_begin_slice(&context->walk.work, only_searches ? 0 : options->work_slice);
    context->walk.work.spent += 2 * (uint64_t)WENDI_WALK_PLACE_CYCLES;
    context->level = level;
    context->fingerprint = level->fingerprint;
    context->revision = context->walk.query.revision ? *context->walk.query.revision : 0;
    context->walk.only_searches = only_searches;
    context->walk.is_cut_off = placed == WEND_UNREACHABLE;
    if (placed != WEND_OK && !(context->walk.is_cut_off && wendi_allows_partial(&context->walk))) {
        finish(context, placed);
    } else if (graph_may_serve(context)) {
        context->walk.is_partial = context->has_fallen_back = false;
        context->stage = WENDI_WALK_ROUTING;
        wendi_route_begin(&context->route, &context->walk);
    } else {
        search_corridors(context);
    }
}

static wend_status report(wend_walk_context* context, wend_path* result, wend_path* path) {
    wend_status status = run_slice(context) ? context->status : WEND_PENDING;
    if (status == WEND_OK || status == WEND_PARTIAL) status = wendi_write_walk(context, result);
    result->work = wendi_units_spent(&context->walk.work);
    wendi_write_sized(path, result, sizeof *result);
    return status;
}

static bool is_context(const wend_walk_context* context) {
    return context && context->magic == WENDI_WALK_CONTEXT_MAGIC;
}

wend_status wend_walk_find_path(const wend_level* level, wend_walk_context* context,
                                wend_vec3 start, wend_vec3 goal, const wend_walk_options* options,
                                wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path) || !is_context(context)) return WEND_BAD_ARGUMENT;
    context->stage = WENDI_WALK_IDLE;
    WENDI_TRY(wendi_walk_query_init(&context->walk.query, level, options));
    uint32_t method = context->walk.query.options.method;
    if (wendi_is_graph_method(method) && !context->walk.query.ground->graphs[method].record)
        return WEND_NOT_BAKED;
    begin(level, context,
          place_ends(&context->walk.query, start, goal, &context->walk.start, &context->walk.goal),
          false);
    return report(context, &result, path);
}

wend_status wend_walk_resume(const wend_level* level, wend_walk_context* context,
                             uint32_t work_slice, wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path) || !is_context(context) ||
        context->stage == WENDI_WALK_IDLE)
        return WEND_BAD_ARGUMENT;
    if (level != context->level || wendi_level_check(level) != WEND_OK ||
        level->fingerprint != context->fingerprint ||
        (context->walk.query.revision && *context->walk.query.revision != context->revision))
        return WEND_STALE_LEVEL;
    wendi_begin_slice(&context->walk.work, work_slice);
    return report(context, &result, path);
}

wend_status wend_walk_reachable(const wend_level* level, wend_walk_context* context,
                                wend_vec3 start, wend_vec3 goal, const wend_walk_options* options) {
    if (context && !is_context(context)) return WEND_BAD_ARGUMENT;
    wendi_walk_query query;
    wendi_stand from, to;
    WENDI_TRY(wendi_walk_query_init(&query, level, options));
    WENDI_TRY(place_ends(&query, start, goal, &from, &to));
    if (!query.may_have_closed && !query.may_have_opened) return WEND_OK;
    if (!context) return WEND_OUT_OF_NODES;
    context->walk.query = query;
    context->walk.start = from;
    context->walk.goal = to;
    begin(level, context, WEND_OK, true);
    run_slice(context);
    context->stage = WENDI_WALK_IDLE;
    return context->status;
}
