// Agents queue at a dock, and cross it one at a time from rest to rest. One that crosses is in the
// piece's wing, so no move of that piece can put its walls in the way.
#include "runtime/squad/steer.h"

// In seconds: how long it tries a dock, beyond the time that its limits call for.
#define PATIENCE 3.0F

static float patience_of(const wendi_agent* agent) {
    float range = 2 * WENDI_WAITING_RANGE * agent->scale;
    return PATIENCE + 6 / agent->turn_rate + 2 * range / agent->max_speed +
           3 * sqrtf(range / agent->acceleration);
}

// NULL if it has none, or that has been removed.
static const wendi_dock* dock_of(const wend_squad* squad, const wendi_agent* agent) {
    const wendi_pieces* pieces = squad->overlay->pieces;
    uint32_t slot = wendi_slot_of(&pieces->dock_handles, agent->visit.dock);
    return slot == WENDI_NONE ? NULL : &pieces->docks[slot];
}

static void shun_dock(const wend_squad* squad, wendi_dock_visit* visit) {
    visit->shunned_way = visit->way;
    visit->shunned_until = squad->now + WENDI_SHUN_SECONDS;
}

// The first agent whose claim in a wing meets the crossing, or WENDI_NONE.
static uint32_t find_blocker(const wendi_wing* wing, uint32_t slot) {
    wendi_flier_body self = wendi_body_of(wing, slot);
    for (uint32_t i = 0; i < wing->body_count; i++) {
        wendi_flier_body other = wendi_body_of(wing, wing->bodies[i].slot);
        const wendi_agent* agent = &wing->squad->agents[other.slot];
        if (wendi_is_crossing(agent) && agent->visit.is_barred && agent->speed == 0)
            other.claim = wendi_f4_splat(0);
        // Less than the others keep from it, or rounding would bar it.
        float least = (self.radius + other.radius) * 1.01F;
        if (other.slot != slot &&
            wendi_f4_segment_gap_squared(self.position, self.claim, other.position, other.claim) <
                least * least)
            return other.slot;
    }
    return WENDI_NONE;
}

static void go_on_crossing(wend_squad* squad, uint32_t slot) {
    wendi_agent* agent = &squad->agents[slot];
    wendi_dock_visit* visit = &agent->visit;
    const wendi_dock* dock = dock_of(squad, agent);
    bool is_still = agent->speed <= agent->acceleration * squad->seconds;
    bool gives_up = is_still && visit->tried_for > patience_of(agent);
    visit->has_left |= !visit->is_barred && agent->speed > 0;
    if (gives_up) shun_dock(squad, visit);
    bool is_over =
        visit->has_left
            ? agent->speed == 0 && wendi_f4_distance(agent->position, visit->end) < agent->scale / 8
            : gives_up || !dock || !dock->is_docked;
    if (is_over && wendi_settle_agent(squad, slot) == WEND_OK) return;
    if (is_over || gives_up) {
        wendi_f4 start = visit->start;
        visit->start = visit->end;
        visit->end = agent->objective.place = start;
        visit->tried_for = 0;
        visit->has_left = true;
    }
    agent->blocker = find_blocker(agent->wing, slot);
    if (agent->blocker == WENDI_NONE) agent->blocker = find_blocker(visit->shadow, slot);
    visit->is_barred = agent->blocker != WENDI_NONE ||
                       !wendi_can_cross(agent, wendi_out_of_wing(agent->wing, agent->place),
                                        wendi_out_of_wing(agent->wing, wendi_exact_of(visit->end)));
    visit->tried_for = visit->is_barred ? visit->tried_for + squad->seconds : 0;
    wendi_course_begin(&agent->course, visit->end);
}

static void begin_crossing(wend_squad* squad, uint32_t slot, const wendi_dock* dock) {
    wendi_agent* agent = &squad->agents[slot];
    wendi_dock_visit visit = agent->visit;
    const wendi_pieces* pieces = squad->overlay->pieces;
    wendi_locus far = wendi_way_start(pieces, visit.way ^ 1);
    uint32_t inner = dock->ends[1].frame != WENDI_MAIN_FRAME;
    wendi_wing* wing = wendi_wing_of(squad, dock->ends[inner].frame);
    if (!wendi_can_cross(agent, wendi_out_of_wing(agent->wing, agent->place),
                         wendi_locus_in(pieces, far, WENDI_MAIN_FRAME)) ||
        wendi_transfer_agent(squad, slot, wing, NULL) != WEND_OK)
        return;
    visit.shadow = wendi_wing_of(squad, dock->ends[inner ^ 1].frame);
    visit.start = agent->position;
    visit.end = agent->objective.place =
        wendi_chart_to_voxels(&wing->chart, wendi_locus_in(pieces, far, wing->frame));
    visit.tried_for = 0;
    visit.has_left = false;
    visit.is_barred = true; // for this step, in which it comes to rest
    agent->visit = visit;
    wendi_add_body(visit.shadow, slot);
}

static float way_to_mouth(const wendi_agent* agent, const wendi_dock* dock) {
    return wendi_f4_distance(
        agent->position,
        wendi_chart_to_voxels(&agent->wing->chart, dock->ends[agent->visit.way & 1].point));
}

static void approach(wend_squad* squad, wendi_agent* agent) {
    wendi_dock_visit* visit = &agent->visit;
    const wendi_dock* dock = dock_of(squad, agent);
    if (!dock) {
        *visit = (wendi_dock_visit){.way = WENDI_NONE, .queued_at = INFINITY};
        agent->replan_at = wendi_min_f64(agent->replan_at, squad->now);
        return;
    }
    if (agent->objective.status == WEND_UNREACHABLE && agent->search == WENDI_NO_SEARCH)
        shun_dock(squad, visit);
    visit->tried_for = visit->has_turn ? visit->tried_for + squad->seconds : 0;
    if (visit->tried_for > patience_of(agent)) {
        shun_dock(squad, visit);
        visit->queued_at = INFINITY;
        visit->tried_for = 0;
    }
    float left = wendi_max_f32(way_to_mouth(agent, dock),
                               wendi_course_left(&agent->course, agent->position));
    if (visit->queued_at == INFINITY && left < 2 * WENDI_WAITING_RANGE * agent->scale)
        visit->queued_at = squad->now;
}

// One that crosses keeps the turn, and then the one that has waited longest has it.
static double place_in_queue(const wendi_agent* agent) {
    return wendi_is_crossing(agent) ? -INFINITY : agent->visit.queued_at;
}

void wendi_tend_docks(wend_squad* squad) {
    if (!squad->overlay) return;
    const wendi_agent* firsts[WENDI_MAX_DOCKS] = {0};
    // A free slot has no way.
    for (uint32_t slot = 0; slot < squad->handles.end; slot++) {
        wendi_agent* agent = &squad->agents[slot];
        if (agent->visit.way == WENDI_NONE) continue;
        if (wendi_is_crossing(agent))
            go_on_crossing(squad, slot);
        else
            approach(squad, agent);
        if (agent->visit.way == WENDI_NONE) continue;
        const wendi_agent** first = &firsts[agent->visit.way / 2];
        if (place_in_queue(agent) < (*first ? place_in_queue(*first) : INFINITY)) *first = agent;
    }
    for (uint32_t slot = 0; slot < squad->handles.end; slot++) {
        wendi_agent* agent = &squad->agents[slot];
        if (agent->visit.way == WENDI_NONE || wendi_is_crossing(agent)) continue;
        const wendi_dock* dock = dock_of(squad, agent);
        agent->visit.has_turn = dock->is_docked && firsts[agent->visit.way / 2] == agent;
        agent->objective.stand_off = agent->wanted.stand_off = wendi_dock_stand_off(agent);
        if (agent->visit.has_turn && agent->speed <= agent->acceleration * squad->seconds &&
            way_to_mouth(agent, dock) <= wendi_arrival_range(agent))
            begin_crossing(squad, slot, dock);
    }
}
