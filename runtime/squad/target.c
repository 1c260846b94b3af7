// Where the target is, and where it is going.
#include "runtime/squad/squad.h"

// In seconds: how long an estimated velocity takes to follow the real one.
#define LAG 0.1F
// A target that is this share of the longest range from where it was expected has teleported.
#define JUMP_SHARE 0.1875F

static bool is_in_the_open(const wendi_wing* wing, wend_vec3 target) {
    wendi_work work = {0};
    wendi_air_lookout look;
    wendi_perch perch;
    look.flier = wing->flier;
    wendi_post_lookout(&look, &wing->chart, &work);
    return wendi_is_on_chart(&wing->chart, target) &&
           wendi_find_target_perch(&look, target, 0, &perch) != WEND_NOT_FOUND;
}

// Spreads the new plans over a few frames, as they were.
static void replan_soon(wendi_wing* wing) {
    for (uint32_t i = 0; i < wing->body_count; i++) {
        wendi_agent* agent = &wing->squad->agents[wing->bodies[i].slot];
        if (wendi_is_hunter(agent) && agent->replan_at > wing->squad->now)
            agent->replan_at = wing->squad->now + (agent->replan_at - wing->squad->now) / 4;
    }
}

bool wendi_watch_target(wendi_wing* wing, const wend_squad_step* step) {
    wendi_squad_target* target = &wing->target;
    bool was_valid = target->is_valid;
    target->located_radius = -1;
    target->is_valid = is_in_the_open(wing, step->target);
    if (!target->is_valid) {
        target->velocity = wendi_f4_splat(0);
        return false;
    }
    wendi_f4 position = wendi_chart_to_voxels(&wing->chart, step->target);
    wendi_f4 given = wendi_wing_scaled(wing, step->target_velocity);
    wendi_f4 moved = wendi_f4_sub(position, target->position);
    float speed = wendi_f4_length(given);
    float surprise = wendi_f4_length(wendi_f4_step(moved, target->velocity, -step->seconds));
    bool has_jumped = !was_valid || surprise > JUMP_SHARE * wing->max_range;
    if (has_jumped) replan_soon(wing);
    if (speed > 0 && speed < 1e7F)
        target->velocity = given;
    else if (has_jumped)
        target->velocity = wendi_f4_splat(0);
    else
        target->velocity =
            wendi_f4_scale(wendi_f4_step(moved, target->velocity, LAG), 1 / (step->seconds + LAG));
    target->position = position;
    target->is_known = true;
    return true;
}

uint64_t wendi_locate_target(wend_squad* squad, uint32_t slot) {
    wendi_agent* agent = &squad->agents[slot];
    wendi_squad_target* target = &agent->wing->target;
    if (!target->is_known || !wendi_is_hunter(agent)) return 0;
    agent->target_component = target->component;
    if (target->located_radius == agent->radius) return 0;
    target->located_radius = agent->radius;
    wendi_work work = {0};
    wendi_air_lookout look;
    wendi_perch perch;
    wendi_post_agent(&look, agent, &work);
    wend_vec3 place = wendi_chart_to_level(&agent->wing->chart, target->position);
    bool fits = wendi_find_target_perch(&look, place, agent->radius, &perch) != WEND_NOT_FOUND;
    agent->target_component = target->component = fits ? perch.component : WENDI_NONE;
    return work.spent;
}

wendi_f4 wendi_lead_target(wendi_pilot* pilot, float seconds) {
    const wendi_squad_target* target = &pilot->wing->target;
    wendi_air_lookout look;
    wendi_fork_lookout(&look, &pilot->look);
    wendi_lookout_lift_limits(&look); // they do not hold the target
    for (uint32_t i = 0; i < 3; i++) {
        wendi_f4 ahead = wendi_chart_inside(
            &pilot->wing->chart, wendi_f4_step(target->position, target->velocity, seconds), 0.5F);
        if (wendi_look_along(&look, target->position, ahead)) return ahead;
        seconds /= 2;
    }
    return target->position;
}
