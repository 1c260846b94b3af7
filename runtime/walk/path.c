// Drives a ground search through its stages.
#include "platform/error.h"
#include "runtime/search/result.h"
#include "runtime/walk/context.h"
#include "runtime/walk/query/touching.h"
#include "runtime/walk/search/drive.h"
#include "runtime/walk/search/channel.h"
#include "runtime/walk/search/trace.h"

static void finish(wend_walk_context* context, wend_status status) {
    context->stage = WENDI_WALK_DONE;
    context->status = status;
}

static void search_corridors(wend_walk_context* context) {
    context->has_fallen_back = wendi_is_graph_method(context->walk.query.options.method);
    context->stage = WENDI_WALK_SEARCHING;
    context->is_by_graph = false;
    wendi_begin_search(&context->walk);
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
    wendi_trace_begin(&context->walk);
    context->stage = WENDI_WALK_TRACING;
}

static wend_status run_stage(wend_walk_context* context) {
    switch (context->stage) {
    case WENDI_WALK_ROUTING: return wendi_route_search(&context->route);
    case WENDI_WALK_SMOOTHING_ROUTE: return wendi_route_smooth(&context->route);
    case WENDI_WALK_SEARCHING:
        return context->walk.cells.areas ? wendi_weighted_search(&context->weighted)
                                         : wendi_channel_search(&context->walk);
    case WENDI_WALK_TRACING: return wendi_trace(&context->walk);
    case WENDI_WALK_FILLING: return wendi_fill_piece(context);
    case WENDI_WALK_FUNNELLING: return wendi_funnel_piece(context);
    case WENDI_WALK_PRICING: return wendi_price_piece(context);
    default: return wendi_write_piece(context);
    }
}

// Returns whether the query has ended.
static bool run_slice(wend_walk_context* context) {
    wendi_work* work = &context->walk.work;
    while (context->stage != WENDI_WALK_DONE) {
        // A partial path is promised once the limit is reached, so making it runs on past that.
        wendi_walk_stage stage = context->stage;
        bool heeds_limit = stage == WENDI_WALK_SEARCHING ||
                           (stage != WENDI_WALK_WRITING && !wendi_allows_partial(&context->walk));
        wendi_heed_limit(work, heeds_limit);
        wend_status status = run_stage(context);
        if (status == WEND_PENDING && !(heeds_limit && work->spent >= work->limit)) return false;
        if (status == WEND_PENDING) status = WEND_OUT_OF_BUDGET;
        if (stage == WENDI_WALK_SEARCHING)
            end_search(context, status);
        else if (status == WEND_BLOCKED || (status != WEND_OK && context->is_by_graph))
            search_corridors(context);
        else if (status != WEND_OK)
            finish(context, status);
        else if (stage == WENDI_WALK_ROUTING)
            context->stage = WENDI_WALK_SMOOTHING_ROUTE;
        else if (stage < WENDI_WALK_FILLING)
            wendi_begin_pieces(context);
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
    wendi_begin_work(&context->walk.work, options->work_limit ? options->work_limit : UINT32_MAX);
    wendi_begin_slice(&context->walk.work, only_searches ? 0 : options->work_slice);
    context->walk.work.spent += 2 * (uint64_t)WENDI_WALK_PLACE_CYCLES;
    context->level = level;
    context->fingerprint = level->fingerprint;
    context->revision = context->walk.query.revision ? *context->walk.query.revision : 0;
    context->walk.only_searches = only_searches;
    context->weighted.shunned_count = context->writer.path.point_count = 0;
    context->walk.is_cut_off = placed == WEND_UNREACHABLE;
    if (placed != WEND_OK && !(context->walk.is_cut_off && wendi_allows_partial(&context->walk))) {
        finish(context, placed);
    } else if (graph_may_serve(context)) {
        context->walk.is_partial = context->has_fallen_back = false;
        context->is_by_graph = true;
        context->stage = WENDI_WALK_ROUTING;
        wendi_route_begin(&context->route, &context->walk);
    } else {
        search_corridors(context);
    }
}

// Makes and writes the line again, at once. Its work has been counted, unless it was under way.
static void write_again(wend_walk_context* context) {
    wendi_work work = context->walk.work;
    bool was_done = context->stage == WENDI_WALK_DONE;
    context->walk.work.limit = context->walk.work.slice_end = UINT64_MAX;
    wendi_begin_pieces(context);
    run_slice(context);
    if (was_done) context->walk.work = work;
}

// Points that earlier slices wrote stand only if the caller has left them alone.
static wend_status report(wend_walk_context* context, wend_path* result, wend_path* path) {
    wend_path* written = &context->writer.path;
    bool has_written = written->point_count > 0 && context->stage >= WENDI_WALK_FILLING;
    bool is_same = written->points == result->points && written->details == result->details &&
                   written->point_capacity == result->point_capacity;
    written->points = result->points;
    written->details = result->details;
    written->point_capacity = result->point_capacity;
    bool is_done = (has_written && !is_same) || run_slice(context);
    bool has_path = context->stage != WENDI_WALK_DONE || context->status == WEND_OK ||
                    context->status == WEND_PARTIAL;
    if (is_done && has_written && has_path &&
        !(is_same && wendi_writing_is_intact(&context->writer)))
        write_again(context);
    wend_status status = is_done ? context->status : WEND_PENDING;
    if (status == WEND_OK || status == WEND_PARTIAL) {
        result->point_count = written->point_count;
        if (written->point_count <= written->point_capacity)
            *result = *written;
        else
            status = WEND_OUT_OF_POINTS;
    }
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
    if (!query.prices.has_closed) {
        query.prices.areas = NULL;
        from.patch = to.patch = 0;
    }
    context->walk.query = query;
    context->walk.start = from;
    context->walk.goal = to;
    begin(level, context, WEND_OK, true);
    run_slice(context);
    context->stage = WENDI_WALK_IDLE;
    return context->status;
}
