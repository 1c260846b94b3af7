#include "runtime/squad/engage.h"

#include "platform/space.h"
#include "runtime/fly/trace/leeway.h"
#include "runtime/squad/cover.h"

typedef struct scorer {
    const wendi_engagement* query;
    wendi_f4 eye; // where the target is seen
    wendi_air_lookout flight, view;
    float least_cost;
} scorer;

// The first tries keep near the side that the flier is on.
static wendi_f4 candidate(const wendi_engagement* query, uint32_t attempt) {
    if (attempt == 0) return query->hint;
    wendi_f4 side = wendi_f4_toward(query->target, query->from);
    float spread = (float)(attempt - 1) * 0.3F, band = query->max_range - query->min_range;
    float range = wendi_preferred_range(query->min_range, query->max_range);
    float doubt = wendi_min_f32(spread, 1) * (wendi_random_unit(query->seed) * 0.8F - 0.35F);
    side = wendi_f4_unit(wendi_f4_step(side, wendi_random_direction(query->seed), spread + 1e-3F));
    wendi_f4 place = wendi_f4_step(query->target, side, range + doubt * band);
    return wendi_look_into_limits(query->look, place, 1);
}

// What lies in a tile that is not loaded gives neither a view nor cover.
static bool sees_target(scorer* state, const wendi_perch* perch) {
    const wendi_engagement* query = state->query;
    wendi_exact centre = wendi_to_voxels(&query->look->chart->frame, perch->place);
    return wendi_look_along(&state->view, wendi_rounded(centre), state->eye) ||
           (query->sight == WEND_SIGHT_HIDDEN &&
            !wendi_is_covered(&state->view, query->look->radius, centre,
                              wendi_exact_of(state->eye)));
}

bool wendi_is_shunned(wendi_air_lookout* look, wendi_f4 from, wendi_f4 place,
                      const wendi_f4* shunned, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (wendi_look_along(look, shunned[i], place)) return !wendi_look_along(look, from, place);
    return false;
}

// A place costs its distance, and more if it lacks the view, a straight way or the margin. Returns
// true if this one lacks none.
static bool score(scorer* state, wendi_f4 place, wendi_post* best) {
    const wendi_engagement* query = state->query;
    float range = wendi_f4_distance(place, query->target);
    float cost = wendi_f4_distance(query->from, place), penalty = query->max_range / 2;
    const wendi_air_chart* chart = query->look->chart;
    query->look->sight.work->spent += WENDI_ENGAGE_TRY_CYCLES;
    wendi_perch end;
    if (range < query->min_range || range > query->max_range || cost >= state->least_cost ||
        !query->is_apart(query->user, place) ||
        wendi_find_open_perch(&state->flight, wendi_chart_to_level(chart, place), &end) !=
            WEND_OK ||
        end.component != query->component ||
        wendi_is_shunned(&state->flight, query->from, end.point, query->shunned,
                         query->shunned_count))
        return false;
    bool sees = sees_target(state, &end);
    if (query->sight == (sees ? WEND_SIGHT_HIDDEN : WEND_SIGHT_NEEDED)) return false;
    bool lacks_view = !sees && query->sight == WEND_SIGHT_PREFERRED;
    bool lacks_way = !wendi_look_along(&state->flight, query->from, end.point);
    float margin = wendi_margin_of(&chart->frame, query->look->flier.options.margin);
    bool lacks_room = margin > 0 && !wendi_look_wider(&state->flight, end.point, end.point, margin);
    cost += penalty * (float)(lacks_view + lacks_way + lacks_room);
    if (cost >= state->least_cost || (lacks_view && lacks_way && query->avoids_detours))
        return false;
    state->least_cost = cost;
    *best = (wendi_post){end, sees};
    return !lacks_view && !lacks_way && !lacks_room;
}

// No ray reaches a target that lies on a surface.
static wendi_f4 eye_of(wendi_air_lookout* view, wendi_f4 target) {
    if (!wendi_look_at(view, target)) return target;
    const wendi_flight* flight = view->flier.flight;
    wendi_perch eye;
    bool is_placed = (flight->is_from_triangles || flight->solids.nodes) &&
                     wendi_find_target_perch(view, wendi_chart_to_level(view->chart, target), 0,
                                             &eye) == WEND_OK;
    return is_placed ? eye.point : target;
}

bool wendi_find_post(const wendi_engagement* query, wendi_post* post) {
    scorer state;
    state.query = query;
    state.least_cost = INFINITY;
    wendi_fork_lookout(&state.flight, query->look);
    wendi_fork_eye(&state.view, query->look);
    state.eye = eye_of(&state.view, query->target);
    for (uint32_t attempt = 0; attempt < query->tries; attempt++)
        if (score(&state, candidate(query, attempt), post)) break;
    query->look->has_missed |= state.flight.has_missed || state.view.has_missed;
    return state.least_cost < INFINITY;
}
