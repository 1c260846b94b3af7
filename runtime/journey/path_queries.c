// The public searches. A level that was baked whole is its one tile, and needs no journey.
#include "runtime/fly/context.h"
#include "runtime/gates/verdict.h"
#include "runtime/journey/journey.h"
#include "runtime/journey/queries.h"
#include "runtime/search/overlay.h"
#include "runtime/search/result.h"
#include "runtime/walk/context.h"
#include "runtime/walk/reachable.h"

// Abandons any search. WEND_OUT_OF_NODES if the context is too small for a world.
static wend_status begin_walk(const wend_level* level, wend_walk_context* context,
                              const wend_walk_options* options, wendi_journey** journey) {
    bool is_new = !context->loan.block;
    wendi_lend_walk_context(context, true);
    *journey = wendi_open_journey(context, &context->loan, is_new, false);
    if (!*journey) return WEND_OUT_OF_NODES;
    (*journey)->stage = WENDI_JOURNEY_IDLE;
    return wendi_begin_walking(&(*journey)->traveller, level, options);
}

static wend_status begin_flight(const wend_level* level, wend_fly_context* context,
                                const wend_fly_options* options, wendi_journey** journey) {
    bool is_new = !context->loan.block;
    wendi_lend_fly_context(context, true);
    *journey = wendi_open_journey(context, &context->loan, is_new, true);
    if (!*journey) return WEND_OUT_OF_NODES;
    (*journey)->stage = WENDI_JOURNEY_IDLE;
    return wendi_begin_flying(&(*journey)->traveller, level, options);
}

static wend_status run_slice(wendi_journey* journey, uint32_t work_slice, wend_path* result,
                             wend_path* path) {
    wendi_run_journey(journey, work_slice);
    wend_status status = wendi_write_journey(journey, result);
    wendi_write_sized(path, result, sizeof *result);
    return status;
}

static wend_status resume(const wend_level* level, const wendi_loan* loan, uint32_t work_slice,
                          wend_path* path) {
    wend_path result;
    wendi_journey* journey = wendi_open_journey(NULL, loan, false, false);
    if (!wendi_open_result(&result, path) || !journey || journey->stage == WENDI_JOURNEY_IDLE)
        return WEND_BAD_ARGUMENT;
    if (level != journey->level || !wendi_is_world(level) ||
        level->fingerprint != journey->fingerprint)
        return WEND_STALE_LEVEL;
    if (!journey->traveller.flies &&
        wendi_revision_of(journey->traveller.overlay) != journey->revision)
        return WEND_STALE_LEVEL;
    return run_slice(journey, work_slice, &result, path);
}

static wend_status give_verdict(wendi_journey* journey, const wend_level* level, wend_vec3 start,
                                wend_vec3 goal) {
    journey->traveller.allows_partial = false;
    wendi_begin_journey(journey, level, start, goal, false);
    wend_status status = wendi_run_journey(journey, 0);
    journey->stage = WENDI_JOURNEY_IDLE;
    return status;
}

wend_status wendi_level_walk_find_path(const wend_level* level, wend_walk_context* context,
                                       wend_vec3 start, wend_vec3 goal,
                                       const wend_walk_options* options, wend_path* path) {
    if (!wendi_is_world(level) || !wendi_is_walk_context(context)) {
        if (wendi_is_walk_context(context)) wendi_lend_walk_context(context, false);
        return wendi_walk_find_path(level, context, start, goal, options, path);
    }
    wend_path result;
    wendi_journey* journey;
    if (!wendi_open_result(&result, path)) return WEND_BAD_ARGUMENT;
    WENDI_TRY(begin_walk(level, context, options, &journey));
    wendi_begin_journey(journey, level, start, goal, true);
    return run_slice(journey, journey->traveller.work_slice, &result, path);
}

wend_status wendi_level_fly_find_path(const wend_level* level, wend_fly_context* context,
                                      wend_vec3 start, wend_vec3 goal,
                                      const wend_fly_options* options, wend_path* path) {
    if (!wendi_is_world(level) || !wendi_is_fly_context(context)) {
        if (wendi_is_fly_context(context)) wendi_lend_fly_context(context, false);
        return wendi_fly_find_path(level, context, start, goal, options, path);
    }
    wend_path result;
    wendi_journey* journey;
    if (!wendi_open_result(&result, path)) return WEND_BAD_ARGUMENT;
    WENDI_TRY(begin_flight(level, context, options, &journey));
    wendi_begin_journey(journey, level, start, goal, true);
    return run_slice(journey, journey->traveller.work_slice, &result, path);
}

wend_status wendi_level_walk_resume(const wend_level* level, wend_walk_context* context,
                                    uint32_t work_slice, wend_path* path) {
    return wendi_is_walk_context(context) && context->loan.block
               ? resume(level, &context->loan, work_slice, path)
               : wendi_walk_resume(level, context, work_slice, path);
}

wend_status wendi_level_fly_resume(const wend_level* level, wend_fly_context* context,
                                   uint32_t work_slice, wend_path* path) {
    return wendi_is_fly_context(context) && context->loan.block
               ? resume(level, &context->loan, work_slice, path)
               : wendi_fly_resume(level, context, work_slice, path);
}

wend_status wendi_level_walk_reachable(const wend_level* level, wend_walk_context* context,
                                       wend_vec3 start, wend_vec3 goal,
                                       const wend_walk_options* options) {
    if (context && !wendi_is_walk_context(context)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_world(level)) {
        if (context) wendi_lend_walk_context(context, false);
        return wendi_walk_reachable(level, context, start, goal, options);
    }
    wendi_traveller traveller;
    WENDI_TRY(wendi_begin_walking(&traveller, level, options));
    wend_status status = wendi_judge_way(&traveller, start, goal);
    if (status != WEND_OUT_OF_NODES || !context) return status;
    wendi_journey* journey;
    WENDI_TRY(begin_walk(level, context, options, &journey));
    return give_verdict(journey, level, start, goal);
}

wend_status wendi_level_fly_reachable(const wend_level* level, wend_fly_context* context,
                                      wend_vec3 start, wend_vec3 goal,
                                      const wend_fly_options* options) {
    if (context && !wendi_is_fly_context(context)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_world(level)) {
        if (context) wendi_lend_fly_context(context, false);
        return wendi_fly_reachable(level, context, start, goal, options);
    }
    wendi_traveller traveller;
    WENDI_TRY(wendi_begin_flying(&traveller, level, options));
    wend_status status = wendi_judge_way(&traveller, start, goal);
    if (status != WEND_OUT_OF_NODES || !context) return status;
    wendi_journey* journey;
    WENDI_TRY(begin_flight(level, context, options, &journey));
    return give_verdict(journey, level, start, goal);
}
