// A squad's wings, which come and go with the pieces, and how an agent passes between them.
#include "runtime/fly/trace/leeway.h"
#include "runtime/squad/squad.h"

// Rounding positions to floats must not make an agent seem to break a limit.
#define LIMIT_SHARE 0.98F
#define RADIANS_PER_DEGREE 0.017453292F

const wendi_moving_piece* wendi_piece_of_wing(const wendi_wing* wing) {
    if (wing->frame == WENDI_MAIN_FRAME) return NULL;
    const wendi_pieces* pieces = wing->squad->overlay->pieces;
    uint32_t slot = wendi_slot_of(&pieces->handles, wing->piece);
    return slot == WENDI_NONE ? NULL : &pieces->items[slot];
}

const wendi_rigid* wendi_wing_rigid(const wendi_wing* wing) {
    if (wing->frame == WENDI_MAIN_FRAME) return NULL;
    const wendi_moving_piece* piece = wendi_piece_of_wing(wing);
    return piece ? &piece->rigid : &wing->last_rigid;
}

wendi_exact wendi_between_wings(const wendi_wing* from, const wendi_wing* to, wendi_exact point) {
    if (from == to) return point;
    const wendi_flight *old = &from->chart.frame, *next = &to->chart.frame;
    for (uint32_t axis = 0; axis < 3; axis++)
        point.at[axis] = old->corner[axis] + point.at[axis] * old->voxel_size;
    if (from->frame != WENDI_MAIN_FRAME) point = wendi_carry_out(wendi_wing_rigid(from), point);
    if (to->frame != WENDI_MAIN_FRAME) point = wendi_carry_in(wendi_wing_rigid(to), point);
    for (uint32_t axis = 0; axis < 3; axis++)
        point.at[axis] = (point.at[axis] - next->corner[axis]) / next->voxel_size;
    return point;
}

wend_vec3 wendi_out_of_wing(const wendi_wing* wing, wendi_exact point) {
    return wendi_point_out(wendi_wing_rigid(wing), wendi_to_level(&wing->chart.frame, point));
}

wendi_locus wendi_squad_locus(const wend_squad* squad, wend_vec3 point) {
    return squad->overlay && wendi_is_finite(point)
               ? wendi_flier_locus(squad->overlay->pieces, point)
               : (wendi_locus){WENDI_MAIN_FRAME, point};
}

void wendi_open_wing(wendi_wing* wing, const wend_level* level, wend_handle piece) {
    WENDI_ASSERT(wing->body_count == 0);
    wing->level = level && wendi_serves_fliers(level) ? level : NULL;
    wing->piece = piece;
    wing->hunter_count = 0;
    wing->is_engaged = wing->target.is_known = wing->target.is_valid = false;
    wing->track.leader = WENDI_NONE;
    // A goal may lie where nothing flies.
    wing->chart = (wendi_air_chart){.frame.voxel_size = 1};
    if (wing->level) wendi_draw_chart(&wing->chart, level);
}

// Agents and goals stay where they were. They pass to the main level, as another piece may have
// this one's slot.
static wend_status empty_wing(wendi_wing* wing, wend_error* error) {
    wend_squad* squad = wing->squad;
    while (wing->body_count > 0) {
        uint32_t slot = wing->bodies[0].slot;
        wendi_wing* own = squad->agents[slot].wing;
        if (wendi_transfer_agent(squad, slot, squad->wings, NULL) != WEND_OK &&
            (!wendi_piece_of_wing(own) || wendi_transfer_agent(squad, slot, own, NULL) != WEND_OK))
            return WENDI_FAIL(error, WEND_STALE_LEVEL,
                              "agent %u's piece was removed, and the level has no flight data for "
                              "its radius",
                              slot);
        squad->agents[slot].was_pushed = true;
    }
    for (wendi_agent* agent = squad->agents; agent < squad->agents + squad->handles.end; agent++) {
        if (agent->goal_wing != wing) continue;
        agent->def.goal = wendi_point_out(&wing->last_rigid, agent->def.goal);
        agent->goal_wing = squad->wings;
    }
    return WEND_OK;
}

wend_status wendi_refresh_wings(wend_squad* squad, wend_error* error) {
    for (wendi_wing* wing = squad->wings + 1; wing < squad->wings + squad->wing_count; wing++) {
        const wendi_pieces* pieces = squad->overlay->pieces;
        const wendi_moving_piece* piece = wendi_piece_at(pieces, wing->frame);
        if (!wendi_piece_of_wing(wing) && (piece || wing->level)) {
            if (wing->level) WENDI_TRY(empty_wing(wing, error));
            wendi_open_wing(wing, piece ? piece->level : NULL,
                            piece ? wendi_frame_handle(pieces, wing->frame) : (wend_handle){0});
        }
        if (piece) wing->last_rigid = piece->rigid;
    }
    return WEND_OK;
}

wend_status wendi_fit_agent(wendi_agent* agent, wendi_wing* wing, const wend_flier_def* def,
                            wend_error* error) {
    if (!wing->level)
        return WENDI_FAIL(error, WEND_NOT_BAKED,
                          "the agent is in no piece with flight data, and the level has none");
    const wendi_flight* frame = &wing->chart.frame;
    wendi_flier flier;
    wend_fly_options options = {.struct_size = sizeof options, .radius = def->radius};
    if (wendi_chart_flier(&wing->chart, wing->level, &options, &flier) != WEND_OK)
        return WENDI_FAIL(error, WEND_BAD_RADIUS,
                          "the radius, %g, is negative or over this level's limit of %g",
                          def->radius, frame->most_radius * frame->voxel_size);
    // Altitudes are the main level's, and are checked wherever it is.
    const wendi_wing* outer = wing->squad->wings;
    wendi_band band;
    WENDI_TRY(wendi_read_band(wing == outer ? flier.flight : &outer->chart.frame, def->min_altitude,
                              def->max_altitude, def->flags & WEND_FLIER_ABOVE_GROUND, &band,
                              error));
    agent->band = wing == outer ? band : (wendi_band){.kind = WENDI_NO_BAND};
    agent->margin = wendi_margin_of(frame, def->margin);
    float per_unit = (float)(LIMIT_SHARE / frame->voxel_size);
    agent->def = *def;
    agent->wing = wing;
    agent->query_radius = flier.options.radius;
    agent->radius = (float)flier.radius;
    agent->scale = wendi_max_f32(agent->radius, 0.5F);
    agent->rounding = wing->chart.rounding;
    agent->max_speed = def->max_speed * per_unit;
    agent->acceleration = def->max_acceleration * per_unit;
    agent->turn_rate = def->max_turn_rate * RADIANS_PER_DEGREE * LIMIT_SHARE;
    return WEND_OK;
}

// Shifts the bodies from `at` on, of this wing and of those after it.
static void shift_bodies(wendi_wing* wing, wendi_flier_body* at, ptrdiff_t shift) {
    wendi_wing* last = &wing->squad->wings[wing->squad->wing_count - 1];
    memmove(at + shift, at, (size_t)(last->bodies + last->body_count - at) * sizeof *at);
    for (; last > wing; last--) last->bodies += shift;
    wing->body_count += (uint32_t)shift;
    wing->has_new_roster = true;
}

void wendi_add_body(wendi_wing* wing, uint32_t slot) {
    wendi_flier_body* at = wing->bodies + wing->body_count;
    shift_bodies(wing, at, 1);
    *at = (wendi_flier_body){.slot = slot};
}

static void remove_body(wendi_wing* wing, uint32_t slot) {
    wendi_flier_body* at = wing->bodies;
    while (at->slot != slot) at++;
    shift_bodies(wing, at + 1, -1);
}

void wendi_drop_search(wend_squad* squad, uint32_t slot) {
    for (uint32_t i = 0; i < squad->lane_count; i++)
        if (squad->lanes[i].slot == slot) squad->lanes[i].slot = WENDI_NONE;
    squad->agents[slot].search = WENDI_NO_SEARCH;
}

static void withdraw_from(wendi_wing* wing, uint32_t slot) {
    wendi_agent* agent = &wing->squad->agents[slot];
    wendi_drop_search(wing->squad, slot);
    wendi_take_post(wing->squad, slot, wendi_f4_splat(0));
    remove_body(wing, slot);
    if (wendi_is_crossing(agent)) remove_body(agent->visit.shadow, slot);
    agent->visit = (wendi_dock_visit){.way = WENDI_NONE,
                                      .shunned_way = agent->visit.shunned_way,
                                      .shunned_until = agent->visit.shunned_until,
                                      .queued_at = INFINITY};
}

void wendi_withdraw_agent(wend_squad* squad, uint32_t slot) {
    withdraw_from(squad->agents[slot].wing, slot);
}

wend_status wendi_transfer_agent(wend_squad* squad, uint32_t slot, wendi_wing* wing,
                                 wend_error* error) {
    wendi_agent* agent = &squad->agents[slot];
    wendi_wing* old = agent->wing;
    wend_flier_def def = agent->def;
    WENDI_TRY(wendi_fit_agent(agent, wing, &def, error));
    withdraw_from(old, slot);
    wendi_add_body(wing, slot);
    wendi_exact nose = wendi_exact_step(agent->place, wendi_exact_of(agent->heading), 1);
    agent->place = wendi_between_wings(old, wing, agent->place);
    agent->heading = wendi_f4_unit(
        wendi_rounded(wendi_exact_sub(wendi_between_wings(old, wing, nose), agent->place)));
    agent->speed *= (float)(old->chart.frame.voxel_size / wing->chart.frame.voxel_size);
    agent->position = agent->waypoint = agent->anchor = wendi_rounded(agent->place);
    wendi_course_begin(&agent->course, agent->position);
    agent->wanted = agent->objective =
        (wendi_objective){agent->position, .seen_at = agent->objective.seen_at,
                          .activity = agent->objective.activity, .status = agent->objective.status};
    agent->supply = (wendi_supply){0};
    agent->swerve = wendi_f4_splat(0);
    agent->blocker = WENDI_NONE;
    agent->held_for = agent->stalled_for = agent->patched = 0;
    agent->replan_at = agent->dodge_until = agent->shunned_until = squad->now;
    agent->is_cramped = agent->is_lost = false;
    return WEND_OK;
}

wend_status wendi_settle_agent(wend_squad* squad, uint32_t slot) {
    const wendi_agent* agent = &squad->agents[slot];
    wendi_locus locus = wendi_squad_locus(squad, wendi_out_of_wing(agent->wing, agent->place));
    return wendi_transfer_agent(squad, slot, wendi_wing_of(squad, locus.frame), NULL);
}
