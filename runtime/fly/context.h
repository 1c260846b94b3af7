// A path query in progress: its stage, and the state of each.
#ifndef WENDI_FLY_CONTEXT_H
#define WENDI_FLY_CONTEXT_H

#include "runtime/fly/clusters/fast.h"
#include "runtime/fly/search/review.h"
#include "runtime/fly/smooth/margin.h"
#include "runtime/fly/trace/open_tree.h"
#include "runtime/search/itinerary_room.h"
#include "runtime/search/loan.h"

#define WENDI_FLY_CONTEXT_MAGIC WENDI_TAG('F', 'L', 'Y', 'C')

typedef enum wendi_fly_stage {
    WENDI_FLY_IDLE,
    WENDI_FLY_SEARCHING,
    WENDI_FLY_TRACING,
    WENDI_FLY_TIGHTENING,
    WENDI_FLY_REVIEWING,
    WENDI_FLY_DONE
} wendi_fly_stage;

struct wend_fly_context {
    uint32_t magic;
    wendi_loan loan;
    wendi_fly_stage stage;
    wend_status status; // once done
    const wend_level* level;
    uint32_t fingerprint;
    bool fell_back;
    const wend_overlay* overlay;

    wendi_fly_query query;
    union {
        wendi_fast fast;
        wendi_open_tree open; // of the reference methods
    };
    wendi_shaper shaper;
    wendi_review review;
    wendi_itinerary_room room;
};

static inline bool wendi_is_fly_context(const wend_fly_context* context) {
    return context && context->magic == WENDI_FLY_CONTEXT_MAGIC;
}

// Whether its last search ran out of places on one side, which wendi_fast_has_reached then names.
static inline bool wendi_fly_is_shut_off(const wend_fly_context* context) {
    return context->stage == WENDI_FLY_DONE && context->status == WEND_UNREACHABLE &&
           context->review.is_shut_off && context->query.method == WEND_FLY_FAST;
}

// Abandons any search, unless the context already does as it is asked.
void wendi_lend_fly_context(wend_fly_context* context, bool lends);

// The public calls, within one tile.
wend_status wendi_fly_find_path(const wend_level* level, wend_fly_context* context, wend_vec3 start,
                                wend_vec3 goal, const wend_fly_options* options, wend_path* path);
wend_status wendi_fly_resume(const wend_level* level, wend_fly_context* context,
                             uint32_t work_slice, wend_path* path);
wend_status wendi_fly_reachable(const wend_level* level, wend_fly_context* context, wend_vec3 start,
                                wend_vec3 goal, const wend_fly_options* options);

// Places the ends and opens the search. The flier's `work_slice` counts from here.
void wendi_fly_begin(const wend_level* level, wend_fly_context* context, const wendi_flier* flier,
                     wend_vec3 start, wend_vec3 goal);

// Runs until the slice or the query ends. The route then holds the way between the ends' points;
// it is empty if their places see each other. It is clear of the volumes as they then are.
void wendi_fly_run(wend_fly_context* context);

#endif
