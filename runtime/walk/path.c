// Drives a ground search through its stages.
#include "platform/error.h"
#include "runtime/search/result.h"
#include "runtime/walk/context.h"
#include "runtime/walk/query/touching.h"
#include "runtime/walk/search/channel.h"
#include "runtime/walk/search/drive.h"
#include "runtime/walk/search/trace.h"

// So that the look along the straight way takes no more than a small slice.
enum { MOST_STRAIGHT_STEPS = 96 };

static void finish(wend_walk_context* context, wend_status status) {
    context->stage = WENDI_WALK_DONE;
    context->status = status;
}

static void search_corridors(wend_walk_context* context) {
    context->has_fallen_back = wendi_is_graph_method(context->walk.query.options.method);
    context->stage = WENDI_WALK_SEARCHING;
    context->has_whole_line = false;
    wendi_begin_walk_search(&context->walk);
}

// A route graph does not know the overlay's links.
static bool graph_may_serve(const wend_walk_context* context) {
    const wendi_walk_query* query = &context->walk.query;
    if (!wendi_is_graph_method(query->options.method)) return false;
    for (uint32_t i = query->ground->mesh.link_count; i < query->mesh->link_count; i++)
        if (wendi_link_cost(query, &query->mesh->links[i]) < INFINITY) return false;
    return true;
}

// With no link or price to make another way cheaper, a clear straight one needs no search.
static bool go_straight(wend_walk_context* context) {
    wendi_walk_search* walk = &context->walk;
    const wendi_walk_query* query = &walk->query;
    if (wendi_is_graph_method(query->options.method) || query->prices.areas ||
        query->mesh->link_count > 0)
        return false;
    wendi_probe probe =
        wendi_probe_from(query, &walk->start, walk->goal.point, wendi_widest_radius(query));
    probe.most_steps = MOST_STRAIGHT_STEPS;
    bool is_clear = wendi_probe_is_clear(&probe) && probe.triangle == walk->goal.triangle;
    walk->work.spent += WENDI_PROBE_CYCLES + (uint64_t)probe.steps * WENDI_PROBE_TRIANGLE_CYCLES;
    if (!is_clear) return false;
    for (uint32_t i = 0; i < 2; i++) {
        const wendi_stand* end = i ? &walk->goal : &walk->start;
        walk->funnel.line[i] =
            (wendi_line_point){(float)end->point.x, (float)end->point.y, end->triangle, WENDI_NONE};
    }
    walk->funnel.line_count = 2;
    walk->is_partial = context->has_fallen_back = false;
    context->has_whole_line = true;
    wendi_begin_pieces(context);
    return true;
}

static bool seek_stand_in(wend_walk_context* context, bool has_searched) {
    if (!wendi_allows_partial(&context->walk) ||
        !wendi_stand_in_begin(&context->stand_in, has_searched))
        return false;
    context->stage = WENDI_WALK_STANDING_IN;
    return true;
}

static void end_search(wend_walk_context* context, wend_status status) {
    wendi_walk_search* walk = &context->walk;
    if (status == WEND_UNREACHABLE && context->stand_in.rounds == 0 &&
        wendi_choose_floors(&walk->query, &walk->start, &walk->goal, &context->tried_floors)) {
        search_corridors(context);
        return;
    }
    if (status == WEND_UNREACHABLE && seek_stand_in(context, true)) return;
    context->walk.is_partial = status != WEND_OK;
    if (context->walk.is_partial && !wendi_allows_partial(&context->walk)) {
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
    case WENDI_WALK_STANDING_IN: return wendi_find_stand_in(&context->stand_in);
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
        bool heeds_limit = stage == WENDI_WALK_STANDING_IN || stage == WENDI_WALK_SEARCHING ||
                           (stage != WENDI_WALK_WRITING && !wendi_allows_partial(&context->walk));
        wendi_heed_limit(work, heeds_limit);
        wend_status status = run_stage(context);
        if (status == WEND_PENDING && !(heeds_limit && work->spent >= work->limit)) return false;
        if (status == WEND_PENDING) status = WEND_OUT_OF_BUDGET;
        if (stage == WENDI_WALK_SEARCHING)
            end_search(context, status);
        else if (stage == WENDI_WALK_STANDING_IN || status == WEND_BLOCKED ||
                 (status != WEND_OK && context->has_whole_line))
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

// For a partial path, a goal that has a floor but no room for the walker is only unreachable.
static wend_status place_ends(wendi_walk_search* walk, wend_vec3 start, wend_vec3 goal) {
    const wendi_walk_query* query = &walk->query;
    if (!wendi_place_walker(query, start, query->radius, &walk->start)) return WEND_BAD_START;
    if (wendi_place_walker(query, goal, query->radius, &walk->goal)) return WEND_OK;
    wendi_footing footing;
    if (!(query->options.flags & WEND_WALK_ALLOW_PARTIAL) ||
        !wendi_find_footing(query, goal, &footing))
        return WEND_BAD_GOAL;
    wendi_stand_at(query, footing, &walk->goal);
    return WEND_UNREACHABLE;
}

// Finding an end's patch is a walk across those of its triangle.
static uint64_t patch_locate_cycles(const wendi_walk_query* query) {
    if (!query->prices.areas) return 0;
    double patches = query->prices.areas->mesh.triangle_count;
    return (uint64_t)(sqrt(patches / query->mesh->triangle_count) * WENDI_PATCH_CYCLES);
}

// The context has its query and ends, and `placed` is how placing them went.
static void begin(const wend_level* level, wend_walk_context* context, wend_status placed) {
    const wend_walk_options* options = &context->walk.query.options;
    wendi_begin_work(&context->walk.work, options->work_limit ? options->work_limit : UINT32_MAX);
    wendi_begin_slice(&context->walk.work, options->work_slice);
    context->walk.work.spent += 2 * (uint64_t)WENDI_WALK_PLACE_CYCLES;
    context->walk.work.spent += 2 * patch_locate_cycles(&context->walk.query);
    context->level = level;
    context->fingerprint = level->fingerprint;
    context->revision = context->walk.query.revision ? *context->walk.query.revision : 0;
    context->walk.only_searches = false;
    context->weighted.shunned_count = context->writer.path.point_count = 0;
    context->tried_floors = 0;
    wendi_stand_in_reset(&context->stand_in);
    wendi_walk_search* walk = &context->walk;
    if (placed == WEND_OK &&
        !wendi_choose_floors(&walk->query, &walk->start, &walk->goal, &context->tried_floors))
        placed = WEND_UNREACHABLE;
    if (placed != WEND_OK) {
        if (placed != WEND_UNREACHABLE || !seek_stand_in(context, false)) finish(context, placed);
    } else if (graph_may_serve(context)) {
        context->walk.is_partial = context->has_fallen_back = false;
        context->has_whole_line = true;
        context->stage = WENDI_WALK_ROUTING;
        wendi_route_begin(&context->route, &context->walk);
    } else if (!go_straight(context)) {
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
                   written->pieces == result->pieces &&
                   written->point_capacity == result->point_capacity;
    written->points = result->points;
    written->details = result->details;
    written->pieces = result->pieces;
    written->point_capacity = result->point_capacity;
    bool is_done = (has_written && !is_same) || run_slice(context);
    bool has_path = context->stage != WENDI_WALK_DONE || context->status == WEND_OK ||
                    context->status == WEND_PARTIAL;
    if (is_done && has_written && has_path &&
        !(is_same && wendi_writing_is_intact(&context->writer)))
        write_again(context);
    wend_status status = is_done ? context->status : WEND_PENDING;
    if (status == WEND_OK && context->stand_in.rounds > 0) status = WEND_PARTIAL;
    if (status == WEND_OK || status == WEND_PARTIAL) {
        result->point_count = written->point_count;
        if (written->point_count <= written->point_capacity)
            memcpy(result, written, offsetof(wend_path, tiles));
        else
            status = WEND_OUT_OF_POINTS;
    }
    result->work = wendi_units_spent(&context->walk.work);
    wendi_write_sized(path, result, sizeof *result);
    return status;
}

wend_status wendi_walk_find_path(const wend_level* level, wend_walk_context* context,
                                 wend_vec3 start, wend_vec3 goal, const wend_walk_options* options,
                                 wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path) || !wendi_is_walk_context(context))
        return WEND_BAD_ARGUMENT;
    context->stage = WENDI_WALK_IDLE;
    WENDI_TRY(wendi_walk_query_init(&context->walk.query, level, options));
    uint32_t method = context->walk.query.options.method;
    if (wendi_is_graph_method(method) && !context->walk.query.ground->graphs[method].record)
        return WEND_NOT_BAKED;
    begin(level, context, place_ends(&context->walk, start, goal));
    return report(context, &result, path);
}

wend_status wendi_walk_resume(const wend_level* level, wend_walk_context* context,
                              uint32_t work_slice, wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path) || !wendi_is_walk_context(context) ||
        context->stage == WENDI_WALK_IDLE)
        return WEND_BAD_ARGUMENT;
    if (level != context->level || wendi_level_check(level) != WEND_OK ||
        level->fingerprint != context->fingerprint ||
        (context->walk.query.revision && *context->walk.query.revision != context->revision))
        return WEND_STALE_LEVEL;
    wendi_begin_slice(&context->walk.work, work_slice);
    return report(context, &result, path);
}
