// Which dock an agent makes for. Baked data shuts the legs that it can, and the others count as
// straight, so the choice takes no search.
#include "runtime/pieces/chain.h"
#include "runtime/squad/squad.h"

enum { STOPS_PER_UNIT = 32, UNITS_PER_VERDICT = 2 };

// So that it does not turn to and fro between two, the way to its present dock counts for this.
#define LOYALTY 0.5

typedef struct chooser {
    wendi_asker asker;
    wendi_dock_chain chain;
    const wendi_agent* agent;
    uint32_t weighed;
} chooser;

static bool ask_as(wendi_asker* asker, const wendi_agent* agent) {
    const wend_squad* squad = agent->wing->squad;
    wend_fly_options options = {.struct_size = sizeof options,
                                .radius = agent->def.radius,
                                .filter = squad->filter,
                                .overlay = squad->overlay};
    return wendi_begin_asking(asker, squad->level, true, &options) == WEND_OK;
}

bool wendi_can_cross(const wendi_agent* agent, wend_vec3 from, wend_vec3 to) {
    wendi_asker asker;
    return ask_as(&asker, agent) &&
           wendi_cast_among_pieces(&asker, from, to, WENDI_MAIN_FRAME, NULL) == WEND_OK;
}

// An agent goes as near as it can to a goal in a wall, but must fit at a dock.
static bool is_shut(chooser* self, wendi_frame_leg leg) {
    const wendi_pieces* pieces = self->asker.pieces;
    wendi_locus from = wendi_stop_locus(&self->chain, pieces, leg.from);
    wendi_entry entry = wendi_enter_frame(&self->asker, from.frame);
    self->weighed += UNITS_PER_VERDICT * STOPS_PER_UNIT;
    wend_status status = wendi_level_fly_reachable(
        entry.level, NULL, from.point, wendi_stop_locus(&self->chain, pieces, leg.to).point,
        &entry.options.flier);
    // A piece that is away may lie over the end of a dock for now.
    if (status == WEND_BAD_START)
        return leg.from != WENDI_START_STOP && pieces->docks[leg.from / 2].is_docked;
    if (status == WEND_BAD_GOAL)
        return leg.to != WENDI_GOAL_STOP && pieces->docks[leg.to / 2].is_docked;
    return status == WEND_UNREACHABLE || status == WEND_BAD_RADIUS || status == WEND_NOT_BAKED;
}

static bool is_barred(chooser* self, uint32_t way) {
    const wendi_pieces* pieces = self->asker.pieces;
    if (way == WENDI_GOAL_STOP || self->asker.waits_for_docks) return false;
    self->weighed += UNITS_PER_VERDICT * STOPS_PER_UNIT;
    return !wendi_can_cross(
        self->agent, wendi_locus_in(pieces, wendi_way_start(pieces, way), WENDI_MAIN_FRAME),
        wendi_locus_in(pieces, wendi_way_start(pieces, way ^ 1), WENDI_MAIN_FRAME));
}

static void note_leg(chooser* self, uint32_t from, uint32_t to, double cost) {
    wendi_learn_leg(&self->chain, (wendi_frame_leg){(uint16_t)from, (uint16_t)to, (float)cost});
}

static void recall(chooser* self) {
    const wendi_dock_visit* visit = &self->agent->visit;
    wendi_locus start = self->chain.start;
    self->chain.leg_count = self->chain.known_count = 0;
    if (start.frame == self->chain.goal.frame)
        note_leg(self, WENDI_START_STOP, WENDI_GOAL_STOP, INFINITY);
    if (visit->shunned_until > self->agent->wing->squad->now && !self->asker.waits_for_docks)
        note_leg(self, WENDI_START_STOP, visit->shunned_way, INFINITY);
    if (visit->way == WENDI_NONE) return;
    wend_vec3 mouth = wendi_way_start(self->asker.pieces, visit->way).point;
    note_leg(self, WENDI_START_STOP, visit->way,
             LOYALTY * wendi_straight_length(&self->asker, start.frame, start.point, mouth));
    // That must not make it worth crossing only to come back.
    note_leg(self, visit->way ^ 1, visit->way ^ 1, INFINITY);
}

static uint32_t first_way(chooser* self, bool waits) {
    wendi_dock_chain* chain = &self->chain;
    self->asker.waits_for_docks = waits;
    recall(self);
    // Each round shuts a leg, and `kept` spares those that have passed.
    for (uint32_t kept = 0;
         chain->known_count < WENDI_KNOWN_LEGS &&
         wendi_choose_chain(chain, &self->asker, &kept, &self->weighed) == WEND_OK;) {
        for (; kept < chain->leg_count; kept++) {
            wendi_frame_leg leg = chain->legs[kept];
            if (is_barred(self, leg.to))
                leg = (wendi_frame_leg){leg.to, leg.to ^ 1U, 0};
            else if (!is_shut(self, leg))
                continue;
            note_leg(self, leg.from, leg.to, INFINITY);
            break;
        }
        if (kept == chain->leg_count) return chain->legs[0].to;
    }
    return WENDI_NONE;
}

uint64_t wendi_choose_dock(const wend_squad* squad, wendi_agent* agent) {
    if (!squad->overlay || squad->overlay->pieces->dock_handles.end == 0) return 0;
    wendi_dock_visit* visit = &agent->visit;
    chooser self = {.agent = agent};
    self.chain.start =
        (wendi_locus){agent->wing->frame, wendi_to_level(&agent->wing->chart.frame, agent->place)};
    self.chain.goal = wendi_is_hunter(agent)
                          ? squad->target
                          : (wendi_locus){agent->goal_wing->frame, agent->def.goal};
    uint32_t way = WENDI_NONE;
    if (wendi_is_finite(self.chain.goal.point) && ask_as(&self.asker, agent) &&
        (self.chain.start.frame != self.chain.goal.frame ||
         is_shut(&self, (wendi_frame_leg){WENDI_START_STOP, WENDI_GOAL_STOP, 0}))) {
        way = first_way(&self, false);
        if (way == WENDI_NONE) way = first_way(&self, true);
    }
    if (way != visit->way) {
        visit->way = way;
        visit->dock = way == WENDI_NONE
                          ? (wend_handle){0}
                          : wendi_handle_at(&squad->overlay->pieces->dock_handles, way / 2);
        visit->queued_at = INFINITY;
        visit->has_turn = false;
    }
    return (uint64_t)(self.weighed / STOPS_PER_UNIT) * WENDI_CYCLES_PER_UNIT;
}
