// Where the target is, and where it is going.
#include "runtime/fly/engage.h"
#include "runtime/squad/squad.h"

// In seconds: how long an estimated velocity takes to follow the real one.
#define LAG 0.1F
// A target that is this share of the longest range from where it was expected has teleported.
#define JUMP_SHARE 0.1875F

static bool is_in_the_open(const wend_squad* squad, wend_vec3 target) {
    const wendi_flight* flight = squad->flier.flight;
    wendi_work work = {0};
    wendi_fly_end end;
    return wendi_is_in_bounds(flight, target) && wendi_place_target(flight, target, &work, &end);
}

// Spreads the new plans over a few frames, as they were.
static void replan_soon(wend_squad* squad) {
    for (uint32_t i = 0; i < squad->info.agent_count; i++) {
        wendi_agent* agent = &squad->agents[squad->bodies[i].slot];
        if (wendi_is_hunter(agent) && agent->replan_at > squad->now)
            agent->replan_at = squad->now + (agent->replan_at - squad->now) / 4;
    }
}

bool wendi_watch_target(wend_squad* squad, const wend_squad_step* step) {
    wendi_squad_target* target = &squad->target;
    bool was_valid = target->is_valid;
    target->located_radius = -1;
    target->is_valid = is_in_the_open(squad, step->target);
    if (!target->is_valid) {
        target->velocity = wendi_f4_splat(0);
        return false;
    }
    wendi_f4 position = wendi_squad_to_voxels(squad, step->target);
    wendi_f4 given = wendi_squad_scaled(squad, step->target_velocity);
    wendi_f4 moved = wendi_f4_sub(position, target->position);
    float speed = wendi_f4_length(given);
    float surprise = wendi_f4_length(wendi_f4_step(moved, target->velocity, -step->seconds));
    bool has_jumped = !was_valid || surprise > JUMP_SHARE * squad->max_range;
    if (has_jumped) replan_soon(squad);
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
    wendi_squad_target* target = &squad->target;
    wendi_agent* agent = &squad->agents[slot];
    const wendi_flight* flight = squad->flier.flight;
    if (!target->is_known || !wendi_is_hunter(agent)) return 0;
    agent->target_component = target->component;
    if (target->located_radius == agent->radius) return 0;
    target->located_radius = agent->radius;
    wendi_flier flier = {.flight = flight};
    wendi_set_flier_radius(&flier, agent->radius);
    wendi_work work = {0};
    wendi_fly_end end;
    float snap = (float)((WENDI_DEEPEST_TARGET + 2 * flier.radius) * flight->voxel_size);
    bool fits =
        wendi_place_end(&flier, wendi_squad_to_level(squad, target->position), snap, &work, &end);
    agent->target_component = target->component = fits ? end.component : WENDI_NONE;
    return work.spent;
}

wendi_f4 wendi_lead_target(wendi_pilot* pilot, float seconds) {
    const wendi_squad_target* target = &pilot->squad->target;
    wendi_sight sight = pilot->sight;
    wendi_airspace air = pilot->flier.airspace;
    wendi_lift_limits(&air); // they do not hold the target
    if (sight.air) sight.air = &air;
    for (uint32_t i = 0; i < 3; i++) {
        wendi_f4 ahead = wendi_squad_inside(
            pilot->squad, wendi_f4_step(target->position, target->velocity, seconds), 0.5F);
        if (wendi_sees(&sight, target->position, ahead)) return ahead;
        seconds /= 2;
    }
    return target->position;
}
