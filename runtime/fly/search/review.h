// What a query does about the volumes that changed while it was paused.
//
// A search goes on under whatever the overlay holds, so its answer is then in doubt, and is
// reviewed. A route is checked, and a stretch that is blocked is searched again, wide of the
// volumes that move. A verdict of no way stands only if the volumes that kept still give it alone.
// Each search is a round, and there are only so many.
#ifndef WENDI_FLY_SEARCH_REVIEW_H
#define WENDI_FLY_SEARCH_REVIEW_H

#include "runtime/fly/search/stretch.h"

typedef enum wendi_next_round {
    WENDI_NO_ROUND,     // the status is final
    WENDI_WAIT_A_SLICE, // and ask again
    WENDI_WHOLE_ROUND,  // between `wanted`, for `flier`
    WENDI_STRETCH_ROUND // between the query's ends, for `flier`
} wendi_next_round;

typedef struct wendi_review {
    wendi_flier flier;
    wend_vec3 wanted[2];
    wendi_stretch stretch;
    uint64_t changes;     // the overlay's, when the round began
    uint32_t still_count; // the volumes that a round heeds, if it ignores those that move
    uint32_t wholes, stretches, slices;
    uint32_t crowdings; // how often there was no way wide of the volumes
    float length;       // of the route before its first repair, or 0
    bool is_judged;     // the round's own result is dealt with
    bool needs_close_way, needs_whole;
    bool is_walled_off; // no volume has a say
    bool is_shut_off;   // the route is partial because there is no way
} wendi_review;

// The flier's options must have an overlay.
void wendi_review_begin(wendi_review* review, const wendi_flier* flier, wend_vec3 start,
                        wend_vec3 goal);

// Whether the volumes have changed since the round began, or since the last review.
bool wendi_sky_has_changed(const wendi_review* review);

// Whether a stretch is being searched for a route that is clear again. It looks only if that takes
// little of the slice.
bool wendi_block_has_passed(const wendi_review* review, wendi_fly_query* query);

// Takes the status that a round ended with, or that the last review gave.
wendi_next_round wendi_review_round(wendi_review* review, wendi_fly_query* query,
                                    wend_status* status);

#endif
