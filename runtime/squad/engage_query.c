// The public query for a place to engage from. Among pieces it looks in the target's frame first.
#include "runtime/pieces/asker.h"
#include "runtime/squad/engage.h"

enum { QUERY_ROUNDS = 8, ROUND_TRIES = 32 };

// The def is in the main frame.
typedef struct request {
    const wend_engagement_def* def;
    const wendi_asker* asker; // NULL if there are no pieces
    uint32_t frame;           // that is being tried
    const wendi_rigid* rigid;
    const wendi_flight* flight;
} request;

// A frame's own rays meet the pieces' bounds or miss them, and these meet their walls.
static bool has_true_sight(const request* self, wend_vec3 from) {
    uint32_t sight = self->def->sight;
    if (sight == WEND_SIGHT_PREFERRED) return true;
    wendi_asker eye = *self->asker;
    eye.options.flier = (wend_fly_options){.struct_size = sizeof(wend_fly_options),
                                           .flags = WEND_FLY_SOLIDS_ONLY,
                                           .overlay = eye.overlay};
    wend_fly_hit hit = {.struct_size = sizeof hit};
    wendi_cast_among_pieces(&eye, from, self->def->target, WENDI_MAIN_FRAME, &hit);
    // The target may lie on a surface.
    double short_by =
        wendi_exact_distance(wendi_exact_at(hit.point), wendi_exact_at(self->def->target));
    return (short_by <= 2 * self->flight->voxel_size) == (sight == WEND_SIGHT_NEEDED);
}

static bool is_allowed(const void* user, wendi_f4 place) {
    const request* self = user;
    for (uint32_t i = 0; i < self->def->mate_count; i++) {
        wend_vec3 mate = wendi_point_in(self->rigid, self->def->mates[i]);
        if (wendi_exact_distance(wendi_to_voxels(self->flight, mate), wendi_exact_of(place)) <
            self->def->spacing / self->flight->voxel_size)
            return false;
    }
    if (!self->asker) return true;
    wend_vec3 own = wendi_to_level(self->flight, wendi_exact_of(place));
    return !wendi_is_intruded_on(self->asker, self->frame, own, own) &&
           has_true_sight(self, wendi_point_out(self->rigid, own));
}

// `start` and `*point` are in the level's own coordinates.
static wend_status find_in_level(const wend_level* level, wend_fly_context* context,
                                 wend_vec3 start, request wish, const wend_fly_options* options,
                                 uint64_t* seed, wend_vec3* point) {
    WENDI_TRY(wendi_require_level(level, WENDI_FLIGHT_DATA, NULL));
    wendi_air_chart chart;
    wendi_air_lookout look;
    wendi_draw_chart(&chart, level);
    WENDI_TRY(wendi_chart_flier(&chart, level, options, &look.flier));
    wend_engagement_def known = *wish.def;
    known.target = wendi_point_in(wish.rigid, known.target);
    wendi_work work = {0};
    wendi_perch from;
    wendi_post_lookout(&look, &chart, &work);
    wend_status status = wendi_find_perch(&look, start, look.flier.options.snap, &from);
    if (status != WEND_OK) return status == WEND_NOT_LOADED ? status : WEND_BAD_START;
    if (!wendi_is_on_chart(&chart, known.target)) return WEND_BAD_GOAL;
    wendi_f4 shunned[QUERY_ROUNDS];
    wish.flight = &chart.frame;
    wendi_engagement query = {.from = from.point,
                              .target = wendi_chart_to_voxels(&chart, known.target),
                              .look = &look,
                              .shunned = shunned,
                              .is_apart = is_allowed,
                              .user = &wish,
                              .component = from.component,
                              .sight = known.sight,
                              .tries = ROUND_TRIES,
                              .min_range = (float)(known.min_range / chart.frame.voxel_size),
                              .max_range = (float)(known.max_range / chart.frame.voxel_size)};
    query.seed = seed;
    query.hint = from.point;
    for (uint32_t round = 0; round < QUERY_ROUNDS; round++) {
        wendi_post post;
        if (!wendi_find_post(&query, &post)) continue;
        status = wendi_level_fly_reachable(level, context, start, post.perch.place, options);
        if (status == WEND_OK) *point = post.perch.place;
        if (status != WEND_UNREACHABLE) return status;
        if (chart.world) shunned[query.shunned_count++] = post.perch.point;
    }
    return look.has_missed ? WEND_NOT_LOADED : WEND_NOT_FOUND;
}

// `from` is the flier's start, or where it lands in another frame.
static wend_status find_from(request wish, wend_fly_context* context, wendi_locus from,
                             uint64_t* seed, wend_vec3* point) {
    wendi_entry entry = wendi_enter_frame(wish.asker, from.frame);
    wend_vec3 own;
    wish.frame = from.frame;
    wish.rigid = entry.rigid;
    WENDI_TRY(
        find_in_level(entry.level, context, from.point, wish, &entry.options.flier, seed, &own));
    *point = wendi_point_out(entry.rigid, own);
    return WEND_OK;
}

static wend_status find_among_pieces(request wish, wend_fly_context* context, wend_vec3 start,
                                     const wend_fly_options* options, uint64_t* seed,
                                     wend_vec3* point) {
    const wendi_asker* asker = wish.asker;
    const wendi_pieces* pieces = asker->pieces;
    if (!wendi_is_finite(start)) return WEND_BAD_START;
    if (!wendi_is_finite(wish.def->target)) return WEND_BAD_GOAL;
    wendi_locus from = wendi_locus_of(asker, start);
    uint32_t frame = wendi_locus_of(asker, wish.def->target).frame;
    wend_status result = WEND_NOT_FOUND;
    for (uint32_t way = 0; frame != from.frame && way < 2 * pieces->dock_handles.end; way++) {
        wendi_locus landing = wendi_way_start(pieces, way ^ 1);
        if (wendi_way_cost(asker, way) == INFINITY || landing.frame != frame) continue;
        wend_status status =
            wend_fly_reachable(asker->level, context, start,
                               wendi_locus_in(pieces, landing, WENDI_MAIN_FRAME), options);
        if (status == WEND_OK) status = find_from(wish, context, landing, seed, point);
        if (status == WEND_OK) return status;
        if (status == WEND_NOT_LOADED || status == WEND_OUT_OF_NODES) result = status;
    }
    wend_status status = find_from(wish, context, from, seed, point);
    // A piece's own data ends at its bounds.
    bool is_out_of_view = status == WEND_BAD_GOAL && frame != from.frame;
    return status == WEND_NOT_FOUND || is_out_of_view ? result : status;
}

wend_status wend_fly_find_engagement(const wend_level* level, wend_fly_context* context,
                                     wend_vec3 start, const wend_engagement_def* def,
                                     const wend_fly_options* options, uint64_t* seed,
                                     wend_vec3* point) {
    bool has_pieces = wendi_flies_among_pieces(options);
    WENDI_TRY(wendi_require_level(level, has_pieces ? 0 : WENDI_FLIGHT_DATA, NULL));
    wend_engagement_def known;
    if (!def || !wendi_read_sized(&known, sizeof known, def) || !seed || !point ||
        !wendi_is_band(known.min_range, known.max_range) || !(known.spacing >= 0) ||
        known.sight > WEND_SIGHT_HIDDEN || (known.mate_count && !known.mates) || known.reserved)
        return WEND_BAD_ARGUMENT;
    if (!has_pieces)
        return find_in_level(level, context, start, (request){.def = &known}, options, seed, point);
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, true, options));
    return find_among_pieces((request){.def = &known, .asker = &asker}, context, start, options,
                             seed, point);
}
