// A squad's memory and tactics, and the update.
#include "runtime/squad/squad.h"

#include "platform/jobs.h"
#include "platform/sized.h"
#include "runtime/squad/engage.h"

enum { DEFAULT_AGENTS = 20, MAX_AGENTS = 4096, MAX_SEARCHES = 64, AGENTS_PER_SEARCH = 50 };

// Returns the bytes needed, or 0 if `given` is invalid. With no block it only measures.
static uint64_t lay_out(const wend_squad_def* given, void* block, wend_squad** made) {
    wend_squad_def def;
    if (!wendi_read_sized(&def, sizeof def, given)) return 0;
    uint32_t count = def.max_agents ? def.max_agents : DEFAULT_AGENTS;
    if (def.max_searches == 0)
        def.max_searches = wendi_min_u32(2 + count / AGENTS_PER_SEARCH, MAX_SEARCHES);
    wend_fly_context_def pool = {sizeof pool, def.max_nodes};
    size_t context_bytes = wend_fly_context_size(&pool);
    if (count > MAX_AGENTS || def.max_searches > MAX_SEARCHES || context_bytes == 0) return 0;

    wendi_arena arena = wendi_arena_over(block);
    wend_squad measured, *squad = *made = wendi_arena_take(&arena, 1, sizeof *squad);
    if (!squad) squad = &measured;
    memset(squad, 0, sizeof *squad);
    squad->seed = def.seed;
    squad->handles = wendi_handles_lay_out(&arena, 0, count);
    squad->agents = wendi_arena_take(&arena, count, sizeof *squad->agents);
    if (def.overlay && def.overlay->magic != WENDI_OVERLAY_MAGIC) return 0;
    squad->wing_count = 1 + (def.overlay ? def.overlay->pieces->handles.capacity : 0);
    squad->wings = wendi_arena_take(&arena, squad->wing_count, sizeof *squad->wings);
    wendi_flier_body* bodies =
        wendi_arena_take(&arena, def.overlay ? 2 * count : count, sizeof *bodies);
    for (uint32_t i = 0; block && i < squad->wing_count; i++)
        squad->wings[i] =
            (wendi_wing){.squad = squad, .frame = i ? i - 1 : WENDI_MAIN_FRAME, .bodies = bodies};
    squad->balls = wendi_arena_take(&arena, (count + 3) / 4, sizeof *squad->balls);
    squad->posts = wendi_arena_take(&arena, (count + 3) / 4, sizeof *squad->posts);
    for (uint32_t i = 0; block && i < (count + 3) / 4 * 4; i++)
        wendi_take_post(squad, i, wendi_f4_splat(0));
    squad->queue = wendi_arena_take(&arena, count, sizeof *squad->queue);
    squad->slots = wendi_arena_take(&arena, count, sizeof *squad->slots);
    squad->lanes = wendi_arena_take(&arena, def.max_searches, sizeof *squad->lanes);
    for (; squad->lane_count < def.max_searches; squad->lane_count++) {
        void* context = wendi_arena_take(&arena, 1, context_bytes);
        if (!context) continue;
        wendi_lane* lane = &squad->lanes[squad->lane_count];
        *lane = (wendi_lane){.slot = WENDI_NONE};
        wend_fly_context_init(&pool, context, context_bytes, &lane->context, NULL);
    }
    return arena.used;
}

size_t wend_squad_size(const wend_squad_def* def) {
    wend_squad* unused;
    return wendi_size_or_zero(lay_out(def, NULL, &unused));
}

wend_status wend_squad_init(const wend_level* level, const wend_squad_def* def, void* block,
                            size_t bytes, wend_squad** squad, wend_error* error) {
    if (!squad) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`squad` is NULL");
    *squad = NULL;
    wend_squad_def known;
    wendi_read_sized(&known, sizeof known, def);
    // With an overlay, it may be only the pieces that have flight data.
    WENDI_TRY(known.overlay ? wendi_require_overlay(level, known.overlay, error)
                            : wendi_require_level(level, WENDI_FLIGHT_DATA, error));
    WENDI_TRY(wendi_check_block("squad", block, bytes, wend_squad_size(def), error));
    lay_out(def, block, squad);
    wend_squad* made = *squad;
    if (!made) return WEND_BAD_ARGUMENT;
    made->magic = WENDI_SQUAD_MAGIC;
    made->level = level;
    made->overlay = known.overlay;
    made->fingerprint = level->fingerprint;
    wendi_open_wing(made->wings, level, (wend_handle){0});
    return wend_squad_set_tactics(level, made, NULL, error);
}

static wend_status read_tactics(const wend_squad_tactics* given, float metre,
                                wend_squad_tactics* tactics, wend_error* error) {
    if (!wendi_read_sized(tactics, sizeof *tactics, given) ||
        tactics->formation > WEND_FORMATION_NONE || tactics->sight > WEND_SIGHT_HIDDEN ||
        (tactics->slot_count && !tactics->slots))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the tactics have a bad struct_size, formation or sight, or no slots");
    if (tactics->min_range == 0 && tactics->max_range == 0) {
        tactics->min_range = 10 * metre;
        tactics->max_range = 40 * metre;
    }
    if (tactics->engage_range == 0) tactics->engage_range = 2 * tactics->max_range;
    if (tactics->replan_rate == 0) tactics->replan_rate = 2;
    if (!wendi_is_band(tactics->min_range, tactics->max_range))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "from %g to %g is no band of ranges",
                          tactics->min_range, tactics->max_range);
    if (!(tactics->engage_range > 0 && tactics->spacing >= 0 && tactics->spacing <= 1e9F))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "engage_range or spacing is not a length");
    if (!(tactics->replan_rate >= 0.1F && tactics->replan_rate <= 60))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "replan_rate is %g, not from 0.1 to 60",
                          tactics->replan_rate);
    for (uint32_t i = 0; i < tactics->slot_count; i++) {
        wend_vec3 slot = tactics->slots[i];
        if (!(fabsf(slot.x) + fabsf(slot.y) + fabsf(slot.z) <= 1e9F))
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "slot %u is not finite", i);
    }
    return WEND_OK;
}

wend_status wend_squad_set_tactics(const wend_level* level, wend_squad* squad,
                                   const wend_squad_tactics* tactics, wend_error* error) {
    WENDI_TRY(wendi_squad_check(level, squad, error));
    wend_squad_tactics known;
    WENDI_TRY(read_tactics(tactics, wendi_metre_in(level->unit_metres), &known, error));
    known.slot_count = wendi_min_u32(known.slot_count, squad->handles.capacity);
    for (uint32_t i = 0; i < known.slot_count; i++) squad->slots[i] = known.slots[i];
    known.slots = squad->slots;
    squad->tactics = known;
    squad->period = 1 / known.replan_rate;
    return WEND_OK;
}

wend_status wend_squad_get_info(const wend_squad* squad, wend_squad_info* info) {
    if (!wendi_is_squad(squad) || !wendi_is_sized(info)) return WEND_BAD_ARGUMENT;
    wendi_write_sized(info, &squad->info, sizeof squad->info);
    return WEND_OK;
}

void wendi_post_agent(wendi_air_lookout* look, const wendi_agent* agent, wendi_work* work) {
    wendi_flier* flier = &look->flier;
    *flier = agent->wing->flier;
    wendi_set_flier_radius(flier, agent->radius);
    flier->options.radius = agent->query_radius;
    flier->options.margin = agent->def.margin;
    if (agent->band.kind != WENDI_NO_BAND) {
        flier->options.min_altitude = agent->def.min_altitude;
        flier->options.max_altitude = agent->def.max_altitude;
        if (agent->band.kind == WENDI_GROUND_BAND) flier->options.flags |= WEND_FLY_ABOVE_GROUND;
        flier->airspace.band = agent->band;
        wendi_airspace_refresh(&flier->airspace, flier->options.overlay);
    }
    wendi_post_lookout(look, &agent->wing->chart, work);
}

void wendi_pilot_init(wendi_pilot* pilot, wend_squad* squad, uint32_t slot) {
    wendi_agent* agent = pilot->agent = &squad->agents[slot];
    pilot->squad = squad;
    pilot->wing = agent->wing;
    pilot->work = (wendi_work){0};
    wendi_post_agent(&pilot->look, agent, &pilot->work);
    pilot->is_astray = pilot->look.sight.air && wendi_is_past_limits(&pilot->look, agent->place, 0);
    if (pilot->is_astray) wendi_lookout_lift_limits(&pilot->look);
}

static wend_status prepare_wing(wendi_wing* wing, const wend_squad_step* step, wend_error* error) {
    const wendi_moving_piece* piece = wendi_piece_of_wing(wing);
    wend_fly_options options = {.struct_size = sizeof options,
                                .flags = WEND_FLY_ALLOW_PARTIAL,
                                .filter = step->filter,
                                .overlay = piece ? piece->overlay : step->overlay};
    WENDI_TRY(wendi_explain_step(
        wendi_chart_flier(&wing->chart, wing->level, &options, &wing->flier), error));
    wing->movers = wendi_has_pieces(options.overlay) ? options.overlay->pieces : NULL;
    wing->min_range = (float)(wing->squad->tactics.min_range / wing->chart.frame.voxel_size);
    wing->max_range = (float)(wing->squad->tactics.max_range / wing->chart.frame.voxel_size);
    return WEND_OK;
}

static bool watch_from(wendi_wing* wing, wend_squad_step step) {
    const wendi_moving_piece* piece = wendi_piece_of_wing(wing);
    if (piece && wendi_exact_length(wendi_exact_at(step.target_velocity)) > 0)
        step.target_velocity = wendi_vector_in(
            &piece->rigid, wendi_velocity_over(piece, step.target, step.target_velocity));
    step.target = wendi_point_in(wendi_wing_rigid(wing), step.target);
    return wendi_watch_target(wing, &step);
}

// Returns false if an agent hunts and the target is bad.
static bool make_plans(wend_squad* squad, const wend_squad_step* step) {
    bool is_good = false, has_hunters = false;
    squad->target = wendi_squad_locus(squad, step->target);
    squad->info.is_engaged = false;
    wendi_tend_docks(squad);
    for (wendi_wing* wing = squad->wings; wing < squad->wings + squad->wing_count; wing++) {
        if (!wing->level) continue;
        is_good |= watch_from(wing, *step) && wing->frame == squad->target.frame;
        wendi_keep_formation(wing);
        has_hunters |= wing->hunter_count > 0;
        squad->info.is_engaged |= wing->is_engaged;
    }
    wendi_schedule_plans(squad);
    return is_good || !has_hunters;
}

wend_status wend_squad_update(const wend_level* level, wend_squad* squad,
                              const wend_squad_step* step, wend_error* error) {
    WENDI_TRY(wendi_squad_check(level, squad, error));
    wend_squad_step known;
    if (!step || !wendi_read_sized(&known, sizeof known, step))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`step` is NULL, or has a bad struct_size");
    if (!(known.seconds >= 0 && known.seconds <= 1))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "seconds is %g, not from 0 to 1",
                          known.seconds);
    if (squad->overlay && known.overlay && known.overlay != squad->overlay)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the step's overlay is not the one that the squad was made with");
    if (squad->overlay) known.overlay = squad->overlay;
    WENDI_TRY(wendi_refresh_wings(squad, error));
    for (uint32_t i = 0; i < squad->wing_count; i++)
        if (squad->wings[i].level) WENDI_TRY(prepare_wing(&squad->wings[i], &known, error));
    if (known.seconds == 0) return WEND_OK;
    squad->seconds = known.seconds;
    squad->filter = known.filter;
    squad->jobs = known.jobs ? *known.jobs : (wend_jobs){0};
    wendi_begin_zone(known.profiler, "wend squad plans");
    bool is_good = make_plans(squad, &known);
    wendi_end_zone(known.profiler);
    wendi_begin_zone(known.profiler, "wend squad steering");
    for (uint32_t i = 0; i < squad->wing_count; i++)
        if (squad->wings[i].level) wendi_move_agents(&squad->wings[i]);
    wendi_end_zone(known.profiler);
    squad->now += known.seconds;
    squad->frames++;
    if (is_good) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_GOAL,
                      "the target is not finite, is outside the level or is deep in a wall");
}
