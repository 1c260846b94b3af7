#include "runtime/fly/engage.h"

#include "platform/sized.h"
#include "platform/space.h"
#include "runtime/fly/trace/cover.h"
#include "runtime/fly/trace/leeway.h"

enum { QUERY_ROUNDS = 8, ROUND_TRIES = 32 };

typedef struct scorer {
    const wendi_engagement* query;
    wendi_f4 eye; // where the target is seen
    wendi_sight flight, view;
    wendi_airspace solids;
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
    const wendi_airspace* air = &query->flier->airspace;
    if (!wendi_has_limits(air)) return place;
    return wendi_rounded(wendi_nearest_in_limits(air, wendi_exact_of(place), 1, query->work));
}

static bool sees_target(scorer* state, const wendi_fly_end* end) {
    const wendi_engagement* query = state->query;
    wendi_exact centre = wendi_to_voxels(query->flier->flight, end->place);
    return wendi_sees(&state->view, wendi_rounded(centre), state->eye) ||
           (query->sight == WEND_SIGHT_HIDDEN &&
            !wendi_is_covered(query->flier, centre, wendi_exact_of(state->eye), query->work));
}

// A place costs its distance, and more if it lacks the view, a straight way or the margin. Returns
// true if this one lacks none.
static bool score(scorer* state, wendi_f4 place, wendi_post* best) {
    const wendi_engagement* query = state->query;
    float range = wendi_f4_distance(place, query->target);
    float cost = wendi_f4_distance(query->from, place), penalty = query->max_range / 2;
    query->work->spent += WENDI_ENGAGE_TRY_CYCLES;
    wendi_fly_end end;
    if (range < query->min_range || range > query->max_range || cost >= state->least_cost ||
        !query->is_apart(query->user, place) ||
        !wendi_place_in_the_open(query->flier,
                                 wendi_to_level(query->flier->flight, wendi_exact_of(place)),
                                 query->work, &end) ||
        end.component != query->component)
        return false;
    bool sees = sees_target(state, &end);
    if (query->sight == (sees ? WEND_SIGHT_HIDDEN : WEND_SIGHT_NEEDED)) return false;
    bool lacks_view = !sees && query->sight == WEND_SIGHT_PREFERRED;
    bool lacks_way = !wendi_sees(&state->flight, query->from, end.point);
    float margin = wendi_margin_of(query->flier->flight, query->flier->options.margin);
    bool lacks_room = margin > 0 && !wendi_has_leeway(&state->flight, end.point, end.point, margin);
    cost += penalty * (float)(lacks_view + lacks_way + lacks_room);
    if (cost >= state->least_cost || (lacks_view && lacks_way && query->avoids_detours))
        return false;
    state->least_cost = cost;
    *best = (wendi_post){end, sees};
    return !lacks_view && !lacks_way && !lacks_room;
}

bool wendi_place_target(const wendi_flight* flight, wend_vec3 target, wendi_work* work,
                        wendi_fly_end* end) {
    wendi_flier point = {.flight = flight, .girth = wendi_girth_of(0)};
    return wendi_place_end(&point, target, WENDI_DEEPEST_TARGET * (float)flight->voxel_size, work,
                           end);
}

bool wendi_find_post(const wendi_engagement* query, wendi_post* post) {
    const wendi_flier* flier = query->flier;
    // No ray reaches a target that lies on a surface.
    wend_vec3 target = wendi_to_level(flier->flight, wendi_exact_of(query->target));
    wendi_fly_end eye;
    bool is_placed = (flier->flight->is_from_triangles || flier->flight->solids.nodes) &&
                     wendi_place_target(flier->flight, target, query->work, &eye);
    scorer state = {.query = query,
                    .eye = is_placed ? eye.point : query->target,
                    .flight = wendi_flier_sight(flier, query->work),
                    .view = wendi_sight_for(flier->flight, 0, query->work),
                    .least_cost = INFINITY};
    if (flier->airspace.volumes) {
        state.solids = (wendi_airspace){flier->airspace.volumes, .is_solids_only = true,
                                        .flight = flier->flight};
        state.view.air = &state.solids;
    }
    for (uint32_t attempt = 0; attempt < query->tries; attempt++)
        if (score(&state, candidate(query, attempt), post)) break;
    return state.least_cost < INFINITY;
}

typedef struct mate_list {
    const wendi_flight* flight;
    const wend_engagement_def* def;
} mate_list;

static bool is_apart(const void* user, wendi_f4 place) {
    const mate_list* mates = user;
    for (uint32_t i = 0; i < mates->def->mate_count; i++)
        if (wendi_exact_distance(wendi_to_voxels(mates->flight, mates->def->mates[i]),
                                 wendi_exact_of(place)) <
            mates->def->spacing / mates->flight->voxel_size)
            return false;
    return true;
}

wend_status wend_fly_find_engagement(const wend_level* level, wend_fly_context* context,
                                     wend_vec3 start, const wend_engagement_def* def,
                                     const wend_fly_options* options, uint64_t* seed,
                                     wend_vec3* point) {
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, true));
    wend_engagement_def known;
    if (!def || !wendi_read_sized(&known, sizeof known, def) || !seed || !point ||
        !wendi_is_band(known.min_range, known.max_range) || !(known.spacing >= 0) ||
        known.sight > WEND_SIGHT_HIDDEN || (known.mate_count && !known.mates) || known.reserved)
        return WEND_BAD_ARGUMENT;
    wendi_work work = {0};
    wendi_fly_end from;
    if (!wendi_place_end(&flier, start, flier.options.snap, &work, &from)) return WEND_BAD_START;
    if (!wendi_is_in_bounds(flier.flight, known.target)) return WEND_BAD_GOAL;
    mate_list mates = {flier.flight, &known};
    wendi_engagement query = {.from = from.point,
                              .target = wendi_rounded(wendi_to_voxels(flier.flight, known.target)),
                              .flier = &flier,
                              .work = &work,
                              .is_apart = is_apart,
                              .user = &mates,
                              .component = from.component,
                              .sight = known.sight,
                              .tries = ROUND_TRIES,
                              .min_range = (float)(known.min_range / flier.flight->voxel_size),
                              .max_range = (float)(known.max_range / flier.flight->voxel_size)};
    query.seed = seed;
    query.hint = from.point;
    for (uint32_t round = 0; round < QUERY_ROUNDS; round++) {
        wendi_post post;
        if (!wendi_find_post(&query, &post)) continue;
        wend_status status = wend_fly_reachable(level, context, start, post.end.place, options);
        if (status == WEND_OK) *point = post.end.place;
        if (status != WEND_UNREACHABLE) return status;
    }
    return WEND_NOT_FOUND;
}
