// Keeps agents out of each other's way: by anticipation while there is room, and by right of way
// where there is none.
#include "runtime/squad/engage.h"
#include "runtime/squad/steer.h"

enum { DODGE_TRIES = 16 };

// In seconds.
#define HORIZON 1.0F
#define SOONEST 0.25F
#define YIELD_DELAY 0.05F
#define LONGEST_WAIT 0.6F
#define LONGEST_STALL 0.9F

// The change of velocity that would make another pass `room` away.
WENDI_INLINE wendi_f4 swerve(wendi_f4 offset, wendi_f4 closing, float room) {
    float approach = wendi_f4_dot(offset, closing);
    if (approach <= 0) return wendi_f4_splat(0);
    float time = wendi_min_f32(approach / wendi_f4_dot(closing, closing), HORIZON);
    wendi_f4 miss = wendi_f4_step(offset, closing, -time);
    float gap = wendi_f4_dot(miss, miss);
    if (gap >= room * room) return wendi_f4_splat(0);
    gap = sqrtf(gap);
    // Head-on, both pick the same hand.
    miss = wendi_f4_step(miss, wendi_f4_any_side(closing), room / 8);
    return wendi_f4_scale(wendi_f4_unit(miss), (gap - room) / wendi_max_f32(time, SOONEST));
}

static wendi_f4 swerve_from_all(const wendi_neighbours* near, wendi_f4 wanted) {
    const wendi_flier_body* self = near->self;
    wendi_f4 change = wendi_f4_splat(0);
    for (uint32_t i = 0; i < near->count; i++) {
        const wendi_flier_body* other = &near->bodies[near->indices[i]];
        wendi_f4 away = swerve(wendi_f4_sub(other->position, self->position),
                               wendi_f4_sub(wanted, other->velocity),
                               1.5F * (self->radius + other->radius) + WENDI_SKIN);
        change = wendi_f4_step(change, away, 0.4F + 0.6F * (float)(other->rank <= self->rank));
    }
    return change;
}

wendi_flier_steering wendi_avoid(wendi_pilot* pilot, const wendi_neighbours* near,
                                 wendi_flier_steering steering) {
    wendi_agent* agent = pilot->agent;
    const wendi_flier_body* self = near->self;
    const wendi_squad_target* target = &pilot->wing->target;
    wendi_f4 wanted = wendi_f4_scale(steering.direction, steering.speed);
    if (wendi_looks_around(pilot)) agent->swerve = swerve_from_all(near, wanted);
    wendi_f4 change = agent->swerve;
    // A wider berth would hold it outside the band that it is to keep.
    float range = wendi_preferred_range(pilot->wing->min_range, pilot->wing->max_range);
    float berth = wendi_min_f32(6 * agent->scale, 0.75F * range);
    if (target->is_valid && wendi_is_hunter(agent))
        change = wendi_f4_add(change, swerve(wendi_f4_sub(target->position, self->position),
                                             wendi_f4_sub(wanted, target->velocity), berth));
    if (wendi_f4_dot(change, change) == 0) return steering;
    wendi_f4 bent = wendi_f4_add(wanted, change), direction = wendi_f4_unit(bent);
    float speed = wendi_min_f32(wendi_f4_length(bent), agent->max_speed);
    float distance = wendi_max_f32(steering.distance, 2 * agent->scale);
    wendi_f4 ahead = wendi_f4_step(self->position, direction, distance);
    if (wendi_look_along(&pilot->look, self->position, ahead))
        return (wendi_flier_steering){direction, speed, distance};
    // With no room aside, it can only hang back, and so a file forms.
    steering.speed =
        wendi_clamp_f32(wendi_f4_dot(bent, steering.direction), steering.speed / 2, steering.speed);
    return steering;
}

// One that is only queueing behind this agent has nothing to gain by pushing it, for a while.
static bool asks_for_way(const wendi_flier_body* other, const wendi_flier_body* self) {
    if (other->blocker != self->slot) return false;
    bool is_queueing = self->blocker != other->slot && self->rank < WENDI_SETTLED_RANK &&
                       wendi_f4_dot(wendi_f4_sub(self->waypoint, self->position),
                                    wendi_f4_sub(self->position, other->position)) > 0;
    return other->held_for > (is_queueing ? LONGEST_WAIT / 2 : YIELD_DELAY);
}

// The agent with the right of way that this one holds up or overlaps, or NULL.
static const wendi_flier_body* find_pusher(const wendi_neighbours* near) {
    const wendi_flier_body *self = near->self, *pusher = NULL;
    for (uint32_t i = 0; i < near->count; i++) {
        const wendi_flier_body* other = &near->bodies[near->indices[i]];
        float touch = self->radius + other->radius;
        if ((asks_for_way(other, self) ||
             wendi_f4_distance_squared(other->position, self->position) < touch * touch) &&
            wendi_outranks(other, pusher ? pusher : self))
            pusher = other;
    }
    return pusher;
}

// Out of the pusher's line, or else ahead of it. With no pusher, toward its own waypoint.
static float worth_of(const wendi_agent* agent, const wendi_flier_body* pusher, wendi_f4 step) {
    float along_heading = 0.4F * wendi_f4_dot(step, agent->heading);
    // Backing well off breaks the arch that a crowd forms at a gap.
    if (!pusher && agent->stalled_for >= LONGEST_STALL)
        return along_heading +
               wendi_f4_distance(wendi_f4_add(agent->position, step), agent->anchor);
    if (!pusher)
        return along_heading + wendi_f4_length(step) / 2 +
               wendi_f4_dot(step, wendi_f4_toward(agent->position, agent->waypoint));
    wendi_f4 offset = wendi_f4_sub(wendi_f4_add(agent->position, step), pusher->position);
    wendi_f4 aside = wendi_f4_across(offset, wendi_f4_toward(pusher->position, pusher->waypoint));
    float room = wendi_min_f32(wendi_f4_length(aside), 1.3F * (agent->radius + pusher->radius));
    return along_heading + wendi_f4_length(offset) / 2 + 3 * room;
}

// Infinite if the step runs into the pusher or one that outranks it, since those will not move.
static float cost_of(const wendi_neighbours* near, const wendi_flier_body* pusher, wendi_f4 step) {
    float cost = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const wendi_flier_body* other = &near->bodies[near->indices[i]];
        if (!wendi_meets_claim(near->self, step, other, other->claim)) continue;
        if (!pusher || !wendi_outranks(pusher, other)) return INFINITY;
        cost += 12 * near->self->radius;
    }
    return cost;
}

// Random steps, after the one that follows the pusher's own way through a passage.
static wendi_f4 step_to_try(wendi_agent* agent, const wendi_flier_body* pusher, uint32_t attempt) {
    wendi_f4 direction = wendi_random_direction(&agent->seed);
    if (pusher && attempt < 5)
        direction = wendi_f4_unit(wendi_f4_step(
            wendi_f4_toward(pusher->position, attempt & 1 ? agent->position : pusher->waypoint),
            direction, attempt < 4 ? 0 : 0.3F));
    if (pusher && attempt < 2) return wendi_f4_scale(direction, 7 * agent->scale);
    return wendi_f4_scale(direction, agent->scale * (attempt % 4 == 3 ? 1.0F : 3.75F));
}

static bool has_right_of_way(const wendi_neighbours* near) {
    for (uint32_t i = 0; i < near->count; i++) {
        const wendi_flier_body* other = &near->bodies[near->indices[i]];
        if (other->slot == near->self->blocker) return wendi_outranks(near->self, other);
    }
    return false;
}

void wendi_consider_dodge(wendi_pilot* pilot, const wendi_neighbours* near) {
    const wend_squad* squad = pilot->squad;
    wendi_agent* agent = pilot->agent;
    if (!wendi_looks_around(pilot)) return;
    const wendi_flier_body* pusher = find_pusher(near);
    bool is_stalled = agent->stalled_for >= LONGEST_STALL;
    if (agent->dodge_until > squad->now) {
        bool has_new_pusher = pusher && pusher->rank < agent->dodge_rank - 2 * WENDI_RANK_STEP;
        if (!has_new_pusher && agent->held_for < LONGEST_WAIT) return;
    } else if (!pusher && agent->held_for <= (is_stalled ? 0 : LONGEST_WAIT)) {
        return;
    }
    // One that is being given way holds its ground, or it would lose what it has won. Hunters all
    // go one way, and do better to loosen their knot.
    if (!pusher && !wendi_is_hunter(agent) && agent->held_for < 3 * LONGEST_WAIT &&
        has_right_of_way(near))
        return;
    float best = -INFINITY;
    for (uint32_t attempt = 0; attempt < DODGE_TRIES; attempt++) {
        wendi_f4 end = wendi_chart_inside(
            &pilot->wing->chart, wendi_f4_add(agent->position, step_to_try(agent, pusher, attempt)),
            0.5F);
        wendi_f4 step = wendi_f4_sub(end, agent->position);
        float worth = worth_of(agent, pusher, step);
        if (worth > best) worth -= cost_of(near, pusher, step);
        if (worth <= best || !wendi_look_along(&pilot->look, agent->position, end)) continue;
        best = worth;
        agent->dodge = end;
    }
    if (best == -INFINITY) return;
    float turning = 3.2F / agent->turn_rate,
          moving =
              2.5F * sqrtf(wendi_f4_distance(agent->position, agent->dodge) / agent->acceleration);
    agent->dodge_until = squad->now + turning + moving;
    agent->dodge_rank = pusher ? pusher->rank + WENDI_RANK_STEP : FLT_MAX;
    if (is_stalled && !pusher) agent->dodge_rank = -agent->stalled_for;
    agent->held_for = 0;
    if (pusher) agent->stalled_for = 0; // or it would soon push back
}
