#include "runtime/walk/reachable.h"

#include "platform/error.h"
#include "runtime/walk/context.h"
#include "runtime/walk/query/touching.h"
#include "runtime/walk/search/channel.h"
#include "runtime/walk/search/drive.h"

wend_status wendi_search_between(wendi_weighted* weighted, const wendi_walk_query* query,
                                 const wendi_stand* start, const wendi_stand* goal) {
    wendi_walk_search* walk = weighted->walk;
    walk->query = *query;
    walk->start = *start;
    walk->goal = *goal;
    walk->only_searches = true;
    weighted->shunned_count = 0;
    wendi_begin_work(&walk->work,
                     query->options.work_limit ? query->options.work_limit : UINT32_MAX);
    wendi_begin_slice(&walk->work, 0);
    wendi_heed_limit(&walk->work, true);
    if (!query->prices.has_closed) {
        walk->query.prices.areas = NULL;
        walk->start.patch = walk->goal.patch = 0;
    }
    wendi_begin_walk_search(walk);
    wend_status status =
        walk->cells.areas ? wendi_weighted_search(weighted) : wendi_channel_search(walk);
    return status == WEND_PENDING ? WEND_OUT_OF_BUDGET : status;
}

// A wall and closed floor can pinch a way that the search passes, which only its line shows.
static wend_status try_path(const wend_level* level, wend_walk_context* context, wend_vec3 start,
                            wend_vec3 goal, wend_walk_options options) {
    options.struct_size = sizeof options;
    options.flags &= ~(uint32_t)WEND_WALK_ALLOW_PARTIAL;
    options.method = options.work_slice = 0;
    wend_path path = {.struct_size = sizeof path};
    wend_status status = wendi_walk_find_path(level, context, start, goal, &options, &path);
    context->stage = WENDI_WALK_IDLE;
    return status == WEND_OUT_OF_POINTS ? WEND_OK : status;
}

wend_status wendi_walk_reachable(const wend_level* level, wend_walk_context* context,
                                 wend_vec3 start, wend_vec3 goal,
                                 const wend_walk_options* options) {
    wendi_walk_query query;
    wendi_stand from, to;
    WENDI_TRY(wendi_walk_query_init(&query, level, options));
    if (!wendi_place_walker(&query, start, query.radius, &from)) return WEND_BAD_START;
    if (!wendi_place_walker(&query, goal, query.radius, &to)) return WEND_BAD_GOAL;
    for (uint32_t tried = 0; wendi_choose_floors(&query, &from, &to, &tried);) {
        if (!query.may_have_closed && !query.may_have_opened) return WEND_OK;
        if (!context) return WEND_OUT_OF_NODES;
        if (query.prices.has_closed) return try_path(level, context, start, goal, query.options);
        context->stage = WENDI_WALK_IDLE;
        wend_status status = wendi_search_between(&context->weighted, &query, &from, &to);
        if (status != WEND_UNREACHABLE) return status;
    }
    return WEND_UNREACHABLE;
}
