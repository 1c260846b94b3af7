#include "runtime/fly/search/review.h"

#include "runtime/search/overlay.h"

enum { MOST_WHOLES = 6, MOST_STRETCHES = 64, LEAST_LEAD = 4 };

#define MOST_GROWTH 1.2F

static const wendi_volumes* volumes_of(const wendi_review* review) {
    return review->flier.options.overlay->volumes;
}

static void forget_rounds(wendi_review* review) {
    review->wholes = review->stretches = review->slices = review->crowdings = 0;
    review->needs_close_way = review->needs_whole = false;
    review->length = 0;
    review->changes = review->flier.airspace.moved_since = volumes_of(review)->changes;
}

void wendi_review_begin(wendi_review* review, const wendi_flier* flier, wend_vec3 start,
                        wend_vec3 goal) {
    review->flier = *flier;
    review->wanted[0] = start;
    review->wanted[1] = goal;
    review->is_judged = false;
    forget_rounds(review);
}

bool wendi_sky_has_changed(const wendi_review* review) {
    return review->changes != volumes_of(review)->changes;
}

// Sets the flier to see the volumes just as they are.
static wendi_airspace* see_plainly(wendi_review* review) {
    wendi_airspace* air = &review->flier.airspace;
    air->lead = 0;
    air->ignores_movers = false;
    wendi_airspace_refresh(air, review->flier.options.overlay);
    return air;
}

static uint32_t count_still(const wendi_review* review, wendi_work* work) {
    const wendi_volumes* volumes = volumes_of(review);
    uint64_t since = review->flier.airspace.moved_since;
    work->spent += (uint64_t)volumes->handles.end * WENDI_STILL_VOLUME_CYCLES;
    uint32_t count = volumes->keep_in_changed_at <= since;
    for (uint32_t group = 0; group < volumes->group_count; group++)
        for (uint64_t left = volumes->present[group]; left; left &= left - 1)
            count +=
                volumes->items[group * WENDI_GROUP_VOLUMES + wendi_lowest_bit(left)].changed_at <=
                since;
    return count;
}

static wendi_next_round begin_round(wendi_review* review, wendi_next_round round) {
    review->changes = volumes_of(review)->changes;
    review->is_judged = false;
    return round;
}

static wendi_next_round begin_whole(wendi_review* review, wendi_fly_query* query,
                                    bool ignores_movers) {
    // What changed in the last round counts as moving. What that ignored stays ignored.
    if (!review->flier.airspace.ignores_movers)
        review->flier.airspace.moved_since = review->changes;
    see_plainly(review)->ignores_movers = ignores_movers;
    if (ignores_movers) review->still_count = count_still(review, &query->work);
    review->wholes++;
    review->length = 0;
    review->slices = 0;
    review->needs_whole = false;
    return begin_round(review, WENDI_WHOLE_ROUND);
}

static wendi_next_round end_review(wendi_review* review) {
    see_plainly(review);
    forget_rounds(review);
    return WENDI_NO_ROUND;
}

static bool is_out_of_work(const wendi_fly_query* query) {
    return query->work.spent >= query->work.limit;
}

// Nothing can change in a slice that never ends.
static bool will_pause(const wendi_fly_query* query) {
    return query->work.slice_end != UINT64_MAX;
}

static bool has_route(wend_status status) {
    return status == WEND_OK || status == WEND_PARTIAL;
}

// Returns true if the route has grown too long: by old detours, or by a way through another door
// that doubles back along the parts that were kept.
static bool judge_stretch(wendi_review* review, wendi_fly_query* query, wend_status* status) {
    wendi_stretch* stretch = &review->stretch;
    bool is_found = *status == WEND_OK, was_wide = review->flier.airspace.lead > 0;
    wendi_close_stretch(stretch, query, is_found);
    *status = query->is_partial ? WEND_PARTIAL : WEND_OK;
    review->needs_close_way = !is_found && was_wide;
    review->crowdings += review->needs_close_way;
    review->needs_whole = !is_found && !was_wide;
    return is_found && (stretch->first > 0 || stretch->end < stretch->count) &&
           wendi_polyline_length(&query->route) > MOST_GROWTH * review->length;
}

// Whether a whole round's verdict of no way may rest on a volume that has changed since.
static bool is_in_doubt(const wendi_review* review, wendi_fly_query* query) {
    if (!review->is_shut_off || review->is_walled_off || !wendi_sky_has_changed(review))
        return false;
    return !review->flier.airspace.ignores_movers ||
           count_still(review, &query->work) != review->still_count;
}

static wendi_next_round give_up(wendi_review* review, wendi_fly_query* query,
                                const wendi_route_spot* block, wend_status* status) {
    review->is_shut_off = false;
    if (block && query->allows_partial && wendi_cut_route(query, *block))
        *status = WEND_PARTIAL;
    else
        *status = is_out_of_work(query) ? WEND_OUT_OF_BUDGET : WEND_BLOCKED;
    return end_review(review);
}

// Keeps clear of where each volume could get to, and the wider the longer the repairs have taken.
static wend_status open_stretch(wendi_review* review, wendi_fly_query* query,
                                wendi_route_spot block) {
    wendi_airspace* air = &review->flier.airspace;
    review->stretches++;
    if (review->length == 0) review->length = wendi_polyline_length(&query->route);
    if (will_pause(query) && !review->needs_close_way)
        air->lead = (LEAST_LEAD + (float)review->slices / 4) / (float)(1 + review->crowdings);
    review->needs_close_way = false;
    for (;;) {
        wend_status status =
            wendi_open_stretch(&review->stretch, query, &review->flier, review->wanted, block);
        if (status == WEND_OK || air->lead == 0) return status;
        air->lead = air->lead > LEAST_LEAD ? air->lead / 4 : 0;
    }
}

static wendi_next_round mend(wendi_review* review, wendi_fly_query* query, wendi_route_spot block,
                             wend_status* status) {
    if (is_out_of_work(query) || review->stretches == MOST_STRETCHES)
        return give_up(review, query, &block, status);
    if (!review->needs_whole) {
        wend_status opened = open_stretch(review, query, block);
        if (opened == WEND_OK) return begin_round(review, WENDI_STRETCH_ROUND);
        if (opened == WEND_BAD_START || opened == WEND_BAD_GOAL) {
            *status = opened;
            return end_review(review);
        }
    }
    return review->wholes < MOST_WHOLES ? begin_whole(review, query, false)
                                        : give_up(review, query, &block, status);
}

bool wendi_block_has_passed(const wendi_review* review, wendi_fly_query* query) {
    const wendi_work* work = &query->work;
    uint64_t cost = (uint64_t)review->stretch.count * WENDI_CHECK_LEG_CYCLES;
    if (!review->stretch.is_open || work->spent + 2 * cost > work->slice_end) return false;
    wendi_airspace air = review->flier.airspace;
    air.lead = 0;
    return !wendi_find_block(&review->stretch, query, &air, &(wendi_route_spot){0, 0});
}

wendi_next_round wendi_review_round(wendi_review* review, wendi_fly_query* query,
                                    wend_status* status) {
    bool is_late = query->work.spent >= query->work.slice_end;
    if (review->stretch.is_open) {
        if (judge_stretch(review, query, status) && !is_out_of_work(query) &&
            review->wholes < MOST_WHOLES)
            return begin_whole(review, query, false);
    } else if (!review->is_judged && is_in_doubt(review, query)) {
        if (review->wholes < MOST_WHOLES && !is_out_of_work(query))
            return begin_whole(review, query, will_pause(query));
        if (!has_route(*status)) return give_up(review, query, NULL, status);
        review->is_shut_off = false;
    }
    review->is_judged = true;
    if (!has_route(*status)) return end_review(review);

    wendi_route_spot block;
    query->airspace = *see_plainly(review);
    query->sight.air = query->airspace.volumes ? &query->airspace : NULL;
    query->sight.most_cost = FLT_MAX;
    if (!wendi_find_block(&review->stretch, query, &query->airspace, &block))
        return end_review(review);
    return is_late ? WENDI_WAIT_A_SLICE : mend(review, query, block, status);
}
