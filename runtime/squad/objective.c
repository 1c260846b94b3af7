// Where an agent should go next.
#include "runtime/squad/engage.h"
#include "runtime/squad/squad.h"

enum { POST_TRIES = 16 };

// In seconds: the longest lead, and how long an agent stays out of sight before it goes in.
#define LONGEST_LEAD 2.5F
#define PATIENCE 6.0

typedef struct mate_list {
    const wendi_wing* wing;
    uint32_t slot;
    wendi_f4 target;
} mate_list;

static bool is_apart(const void* user, wendi_f4 place) {
    const mate_list* mates = user;
    const wend_squad* squad = mates->wing->squad;
    wendi_f4 offset = wendi_f4_sub(place, mates->target);
    wendi_f4 spacing = wendi_f4_splat(mates->wing->spacing);
    for (uint32_t group = 0; group < (squad->handles.end + 3) / 4; group++) {
        uint32_t own = (uint32_t)(group == mates->slot / 4) << mates->slot % 4;
        if (wendi_balls_within(&squad->posts[group], offset, spacing) & ~own) return false;
    }
    return true;
}

// Its last place, if that is still well within the band and the agent is near it.
static wendi_f4 kept_offset(const wendi_agent* agent) {
    wendi_f4 offset = agent->objective.offset;
    float band = agent->wing->max_range - agent->wing->min_range;
    float drift = fabsf(wendi_f4_length(offset) -
                        wendi_preferred_range(agent->wing->min_range, agent->wing->max_range));
    float lag =
        wendi_f4_distance(agent->position, wendi_f4_add(agent->wing->target.position, offset));
    return drift < 0.3F * band && lag < 0.2F * band ? offset : wendi_f4_splat(0);
}

static bool find_post(wendi_pilot* pilot, const wendi_perch* from, wendi_objective* objective) {
    const wend_squad* squad = pilot->squad;
    wendi_agent* agent = pilot->agent;
    mate_list mates = {pilot->wing, (uint32_t)(agent - squad->agents), objective->place};
    bool is_impatient = squad->tactics.sight == WEND_SIGHT_PREFERRED &&
                        squad->now - agent->saw_target_at > PATIENCE &&
                        objective->status == WEND_OK;
    wendi_engagement query = {.from = from->point,
                              .target = mates.target,
                              .hint = wendi_f4_add(mates.target, kept_offset(agent)),
                              .look = &pilot->look,
                              .shunned = &agent->shunned,
                              .shunned_count = agent->shunned_until > squad->now,
                              .seed = &agent->seed,
                              .is_apart = is_apart,
                              .user = &mates,
                              .component = from->component,
                              .sight = is_impatient ? WEND_SIGHT_NEEDED : squad->tactics.sight,
                              .tries = POST_TRIES,
                              .min_range = wendi_max_f32(pilot->wing->min_range, agent->scale),
                              .max_range = pilot->wing->max_range,
                              .avoids_detours = true};
    wendi_post post;
    if (!wendi_find_post(&query, &post)) return false;
    if (post.sees_target) agent->saw_target_at = squad->now;
    objective->place = post.perch.point;
    objective->offset = wendi_f4_sub(post.perch.point, mates.target);
    objective->activity = WEND_FLIER_ENGAGING;
    return true;
}

static void hunt(wendi_pilot* pilot, const wendi_perch* from, wendi_objective* objective) {
    const wend_squad* squad = pilot->squad;
    const wendi_squad_target* target = &pilot->wing->target;
    const wendi_agent* agent = pilot->agent;
    if (agent->target_component != from->component ||
        (agent->shunned_until > squad->now &&
         wendi_is_shunned(&pilot->look, from->point, target->position, &agent->shunned, 1)))
        objective->status = WEND_UNREACHABLE;
    if (!target->is_valid) objective->status = WEND_BAD_GOAL;
    // Two periods, so that it is still under way when its next plan comes.
    float seconds = 2 * squad->period;
    if (!pilot->wing->is_engaged && agent->order > 0) {
        objective->activity = wendi_find_slot(pilot, seconds, &objective->place);
        objective->due_at = squad->now + seconds;
        return;
    }
    float range = wendi_preferred_range(pilot->wing->min_range, pilot->wing->max_range);
    float chase = (wendi_f4_distance(agent->position, target->position) - range) / agent->max_speed;
    objective->place = wendi_lead_target(
        pilot, wendi_min_f32(wendi_max_f32(seconds, chase), wendi_max_f32(seconds, LONGEST_LEAD)));
    if (pilot->wing->is_engaged && find_post(pilot, from, objective)) {
        objective->due_at = squad->now + seconds;
        return;
    }
    objective->stand_off = pilot->wing->min_range;
    objective->activity = pilot->wing->is_engaged ? WEND_FLIER_CLOSING : WEND_FLIER_IN_FORMATION;
}

bool wendi_choose_objective(wendi_pilot* pilot, const wendi_perch* from,
                            wendi_objective* objective) {
    const wend_squad* squad = pilot->squad;
    const wendi_agent* agent = pilot->agent;
    *objective = (wendi_objective){.place = agent->position, .seen_at = squad->now};
    if (agent->visit.way != WENDI_NONE) {
        wendi_locus mouth = wendi_way_start(squad->overlay->pieces, agent->visit.way);
        objective->place = wendi_chart_to_voxels(&pilot->wing->chart, mouth.point);
        objective->stand_off = wendi_dock_stand_off(agent);
        objective->activity = wendi_is_hunter(agent) ? WEND_FLIER_CLOSING : WEND_FLIER_TRAVELLING;
    } else if (!wendi_is_hunter(agent)) {
        bool has_arrived = agent->objective.activity == WEND_FLIER_ARRIVED;
        objective->place = wendi_goal_of(agent);
        objective->activity = has_arrived ? WEND_FLIER_ARRIVED : WEND_FLIER_TRAVELLING;
    } else if (pilot->wing->target.is_known) {
        hunt(pilot, from, objective);
    } else {
        objective->status = WEND_BAD_GOAL;
        return false;
    }
    return true;
}
