// Moves the agents, safely.
//
// Each holds a claim: the segment in which it could brake to a stop. Claims are clear of the walls
// and of each other. An agent takes a new velocity only if its new claim is too, and else brakes,
// which keeps it within its old one.
#include "platform/jobs.h"
#include "runtime/squad/steer.h"

enum { AGENTS_PER_JOB = 8, MOST_SLOWINGS = 12 };

typedef struct move {
    wendi_f4 heading;
    float speed;
} move;

static move braked(const wendi_agent* agent, float seconds) {
    return (move){agent->heading, wendi_max_f32(agent->speed - agent->acceleration * seconds, 0)};
}

// Rounded positions blur the direction of a short step, and must not show too fast a turn.
static float turn_allowed(const wendi_agent* agent, float seconds) {
    float turn = agent->turn_rate * seconds, change = agent->acceleration * seconds;
    float step = wendi_max_f32(agent->speed - change, change / 2) * seconds;
    return agent->speed == 0 ? turn : wendi_max_f32(turn - agent->rounding / step, turn / 2);
}

// A heading that settles on an axis would shrink its other parts into the subnormal numbers. Those
// are slow, and zero in a game that flushes them.
static wendi_f4 settled(wendi_f4 heading) {
    const float least = 1e-9F;
    if (!(wendi_f4_at_most(wendi_f4_abs(heading), wendi_f4_splat(least)) & 7)) return heading;
    float parts[4];
    wendi_f4_store(parts, heading);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (fabsf(parts[axis]) <= least) parts[axis] = 0;
    return wendi_f4_load(parts);
}

// The nearest to a desired velocity that the limits allow. A turn's tangent stands for its angle,
// which is less.
static move within_limits(const wendi_agent* agent, wendi_f4 direction, float speed,
                          float seconds) {
    float change = agent->acceleration * seconds, now = agent->speed;
    float lateral = change * (speed < now - change ? 0.6F : 0.9F);
    float tangent = wendi_min_f32(turn_allowed(agent, seconds), lateral / (now + 1e-9F));
    float along = wendi_f4_dot(direction, agent->heading);
    wendi_f4 side = wendi_f4_across(direction, agent->heading);
    float sine = wendi_f4_length(side);
    if (sine < tangent * along || (sine == 0 && along == 0)) tangent = sine / (along + 1e-9F);
    side = sine > 1e-3F || along >= 0 ? wendi_f4_unit(side) : wendi_f4_any_side(agent->heading);
    float cosine = 1 / sqrtf(1 + tangent * tangent), swung = now * tangent * cosine;
    float slack = sqrtf(wendi_max_f32(change * change - swung * swung, 0));
    // A creep would have no direction once positions are rounded.
    if (speed < change / 2 && speed < agent->max_speed / 16 && speed * seconds < agent->scale / 64)
        speed = 0;
    return (move){
        settled(wendi_f4_unit(wendi_f4_step(agent->heading, side, tangent))),
        wendi_clamp_f32(speed, wendi_max_f32(now * cosine - slack, 0), now * cosine + slack)};
}

static wendi_f4 claim_of(const wendi_agent* agent, move next, float seconds) {
    return wendi_f4_scale(next.heading,
                          next.speed * seconds + wendi_stopping_distance(agent, next.speed));
}

// Also lists the rivals that a claim may meet: those that outrank it and are within reach.
static uint32_t first_in_the_way(wendi_agent* agent, const wendi_neighbours* near, wendi_f4 claim) {
    agent->rival_count = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const wendi_flier_body* other = &near->bodies[near->indices[i]];
        if (!wendi_is_within_reach(near->self, other)) continue;
        if (wendi_meets_claim(near->self, claim, other, other->claim)) return other->slot;
        agent->rivals[agent->rival_count % WENDI_KEPT_RIVALS] = near->indices[i];
        agent->rival_count += wendi_outranks(other, near->self);
    }
    return WENDI_NONE;
}

// It turns on the spot, and so strays from the line by nothing.
static move go_straight(const wendi_agent* agent, wendi_f4 point, float top_speed, float seconds) {
    wendi_flier_steering steering = wendi_arrive_at(agent, point);
    float speed =
        wendi_min_f32(steering.speed, wendi_min_f32(steering.distance / seconds, top_speed));
    move turned = within_limits(agent, steering.direction, speed, seconds);
    if (wendi_f4_dot(turned.heading, steering.direction) > 0.99999F) return turned;
    return agent->speed > 0 ? braked(agent, seconds) : (move){turned.heading, 0};
}

// Its claim never reaches past the dock's end.
static move cross_dock(const wendi_agent* agent, float seconds) {
    if (agent->visit.is_barred) return braked(agent, seconds);
    float change = agent->acceleration * seconds;
    float room = 2 * agent->acceleration * wendi_f4_distance(agent->position, agent->visit.end);
    return go_straight(agent, agent->visit.end, room / (sqrtf(change * change + room) + change),
                       seconds);
}

// An agent that does not fit where it is turns, and goes straight to the nearest place that does.
// The game or a moving blocker put it there, or it stopped within the skin of a wall.
static move get_clear(wendi_pilot* pilot) {
    wendi_agent* agent = pilot->agent;
    const wend_squad* squad = pilot->squad;
    move next = braked(agent, squad->seconds);
    if (agent->dodge_until <= squad->now) {
        if (!wendi_looks_around(pilot)) return next;
        wendi_perch perch;
        if (wendi_place_agent(pilot, agent->position, &perch) != WEND_OK) return next;
        agent->dodge = perch.refuge;
        agent->dodge_until = squad->now + 3.2F / agent->turn_rate;
        agent->dodge_rank = 0;
    }
    return go_straight(agent, agent->waypoint = agent->dodge, FLT_MAX, squad->seconds);
}

// Whether a claim is clear of walls and volumes, as far as the agent is clear of them now. Where it
// touches a wall, its centre at least must not go in.
static bool is_harmless(wendi_pilot* pilot, wendi_f4 claim) {
    wendi_air_lookout* look = &pilot->look;
    wendi_exact from = pilot->agent->place;
    wendi_segment here = {from, from},
                  way = {from, wendi_exact_step(from, wendi_exact_of(claim), 1)};
    if (wendi_enters_closed_air(look, way)) return false;
    for (wendi_touch kind = WENDI_TOUCH_WALL; kind <= WENDI_CENTRE_IN_WALL; kind++) {
        if (wendi_look_for_touch(look, here, kind)) continue;
        look->has_missed = false;
        return !wendi_look_for_touch(look, way, kind) && !look->has_missed;
    }
    return true;
}

static bool is_clear(wendi_pilot* pilot, wendi_f4 claim) {
    wendi_f4 from = pilot->agent->position, to = wendi_f4_add(from, claim);
    return wendi_f4_distance_squared(to, wendi_chart_inside(&pilot->wing->chart, to, 0)) == 0 &&
           wendi_look_along(&pilot->look, from, to);
}

static move choose_move(wendi_pilot* pilot, const wendi_neighbours* near,
                        wendi_flier_steering steering) {
    wendi_agent* agent = pilot->agent;
    float seconds = pilot->squad->seconds;
    // A long step must not carry it far past the point that it steers for.
    float speed = wendi_min_f32(wendi_speed_in_turn(agent, steering),
                                wendi_max_f32(steering.distance, agent->scale / 2) / seconds);
    move next = within_limits(agent, steering.direction, speed, seconds);
    for (uint32_t attempt = 0; attempt < 2; attempt++) {
        if (next.speed == 0) return next;
        wendi_f4 claim = claim_of(agent, next, seconds);
        // A queue with gaps in it can still shuffle.
        float gap = agent->dodge_until > pilot->squad->now ? 0 : agent->scale;
        uint32_t blocker = first_in_the_way(agent, near, wendi_f4_step(claim, next.heading, gap));
        if (blocker != WENDI_NONE) agent->blocker = blocker;
        // While it is still turning, it stops short of a wall and so keeps room to go on.
        float spare = agent->scale * wendi_f4_distance(next.heading, steering.direction);
        if (blocker == WENDI_NONE && is_clear(pilot, wendi_f4_step(claim, next.heading, spare)))
            return next;
        next = within_limits(agent, steering.direction, 0, seconds);
    }
    return braked(agent, seconds);
}

static wendi_flier_steering choose_steering(wendi_pilot* pilot, const wendi_neighbours* near) {
    wendi_agent* agent = pilot->agent;
    const wend_squad* squad = pilot->squad;
    wendi_consider_dodge(pilot, near);
    wendi_flier_steering steering = wendi_arrive_at(agent, agent->dodge);
    if (steering.distance < agent->scale / 4) agent->dodge_until = 0;
    if (agent->dodge_until > squad->now) {
        agent->waypoint = agent->dodge;
        return steering;
    }
    bool was_lost = agent->is_lost;
    steering = wendi_follow(pilot);
    if (agent->is_lost && !was_lost) agent->replan_at = wendi_min_f64(agent->replan_at, squad->now);
    return steering;
}

// A tile that was swapped in may have a wall within the claim. The agent then sheds speed at once.
// False if the tile under it is gone.
static bool keep_to_tiles(wendi_pilot* pilot, wendi_f4 claim) {
    wendi_agent* agent = pilot->agent;
    bool is_stranded = !wendi_look_at(&pilot->look, agent->position);
    if (is_stranded != agent->supply.is_stranded)
        agent->replan_at = wendi_min_f64(agent->replan_at, pilot->squad->now);
    agent->supply.is_stranded = is_stranded;
    if (!wendi_has_new_tile(pilot, claim) || agent->def.flags & WEND_FLIER_HOST_MOVES)
        return !is_stranded;
    for (uint32_t slowings = 0; agent->speed > 0; slowings++) {
        wendi_segment way = {agent->place,
                             wendi_exact_step(agent->place, wendi_exact_of(claim), 1)};
        if (!wendi_look_for_touch(&pilot->look, way, WENDI_TOUCH_WALL)) break;
        agent->speed *= slowings < MOST_SLOWINGS ? 0.7F : 0;
        claim = claim_of(agent, (move){agent->heading, agent->speed}, 0);
    }
    return !is_stranded;
}

static move propose_move(wendi_pilot* pilot, const wendi_flier_body* body) {
    wendi_agent* agent = pilot->agent;
    const wend_squad* squad = pilot->squad;
    agent->rival_count = 0;
    if (pilot->wing->chart.world && !keep_to_tiles(pilot, body->claim))
        return braked(agent, squad->seconds);
    wendi_neighbours found, *near = &found;
    wendi_find_neighbours(pilot->wing, body, wendi_looks_around(pilot) ? 3 * agent->scale : 0,
                          near);
    // It may have missed one. Braking shortens its reach, and only a heap is that many at rest.
    if (near->count + 4 > WENDI_MAX_FLIER_NEIGHBOURS && wendi_f4_length(body->claim) > agent->scale)
        return braked(agent, squad->seconds);
    if (agent->is_cramped) agent->is_cramped = !is_clear(pilot, wendi_f4_splat(0));
    if (agent->is_cramped) {
        move next = get_clear(pilot);
        wendi_f4 claim = claim_of(agent, next, squad->seconds);
        agent->blocker = first_in_the_way(agent, near, claim);
        bool is_safe =
            next.speed == 0 || (agent->blocker == WENDI_NONE && is_harmless(pilot, claim));
        agent->held_for = is_safe ? 0 : agent->held_for + squad->seconds;
        return is_safe ? next : braked(agent, squad->seconds);
    }
    wendi_flier_steering steering = choose_steering(pilot, near);
    wendi_flier_steering taken = wendi_avoid(pilot, near, steering);
    move next = choose_move(pilot, near,
                            pilot->wing->movers ? wendi_evade_pieces(pilot, body, taken) : taken);
    if (next.speed < wendi_min_f32(steering.speed / 4, agent->max_speed / 10)) {
        bool is_turning = wendi_f4_distance(next.heading, agent->heading) >
                          wendi_min_f32(agent->turn_rate * squad->seconds / 3, 0.1F);
        agent->held_for += is_turning && agent->blocker == WENDI_NONE ? 0 : squad->seconds;
    } else {
        agent->held_for = 0;
        agent->blocker = WENDI_NONE;
    }
    agent->stalled_for += squad->seconds;
    if (body->rank >= WENDI_SETTLED_RANK ||
        wendi_f4_distance(agent->anchor, agent->position) > 2 * agent->scale) {
        agent->anchor = agent->position;
        agent->stalled_for = 0;
    }
    if (next.speed == 0 && !is_clear(pilot, wendi_f4_splat(0))) {
        agent->is_cramped = true;
        agent->dodge_until = 0;
    }
    return next;
}

static uint32_t job_end(const wendi_wing* wing, uint32_t job) {
    return wendi_min_u32((job + 1) * AGENTS_PER_JOB, wing->body_count);
}

static void propose(uint32_t job, uint32_t worker, void* task) {
    (void)worker;
    wendi_wing* wing = task;
    for (uint32_t i = job * AGENTS_PER_JOB; i < job_end(wing, job); i++) {
        wendi_flier_body* body = &wing->bodies[i];
        if (wendi_is_crossing(&wing->squad->agents[body->slot])) continue;
        wendi_pilot pilot;
        wendi_pilot_init(&pilot, wing->squad, body->slot);
        move next = propose_move(&pilot, body);
        pilot.agent->next_heading = next.heading;
        pilot.agent->next_speed = next.speed;
        body->next_claim = claim_of(pilot.agent, next, wing->squad->seconds);
    }
}

// Two new claims may overlap, though each is clear of the other's old one. The lower rank brakes.
static bool must_give_way(const wendi_wing* wing, const wendi_flier_body* body) {
    wendi_neighbours found, *near = &found;
    const wendi_agent* agent = &wing->squad->agents[body->slot];
    near->count = agent->rival_count;
    memcpy(near->indices, agent->rivals, sizeof agent->rivals);
    if (agent->rival_count >= WENDI_KEPT_RIVALS) wendi_find_neighbours(wing, body, 0, near);
    for (uint32_t i = 0; i < near->count; i++) {
        const wendi_flier_body* other = &wing->bodies[near->indices[i]];
        if (wendi_outranks(other, body) &&
            wendi_meets_claim(body, body->next_claim, other, other->next_claim))
            return true;
    }
    return false;
}

static void commit(uint32_t job, uint32_t worker, void* task) {
    (void)worker;
    wendi_wing* wing = task;
    for (uint32_t i = job * AGENTS_PER_JOB; i < job_end(wing, job); i++) {
        wendi_agent* agent = &wing->squad->agents[wing->bodies[i].slot];
        move next = {agent->next_heading, agent->next_speed};
        if (agent->wing != wing) continue;
        if (wendi_is_crossing(agent))
            next = cross_dock(agent, wing->squad->seconds);
        else if (next.speed > 0 && must_give_way(wing, &wing->bodies[i]))
            next = braked(agent, wing->squad->seconds);
        agent->heading = next.heading;
        agent->speed = next.speed;
        if (!(agent->def.flags & WEND_FLIER_HOST_MOVES)) {
            agent->place = wendi_exact_step(agent->place, wendi_exact_of(next.heading),
                                            (double)next.speed * wing->squad->seconds);
            agent->position = wendi_rounded(agent->place);
        }
        wendi_objective* objective = &agent->objective;
        if (objective->activity == WEND_FLIER_TRAVELLING && agent->visit.way == WENDI_NONE &&
            wendi_f4_distance(agent->position, wendi_goal_of(agent)) <= wendi_arrival_range(agent))
            objective->activity = WEND_FLIER_ARRIVED;
    }
}

// A push, or weaker brakes, can leave an agent no room to stop. It then sheds speed at once.
// Returns true if it had to.
static bool absorb_push(wendi_wing* wing, wendi_flier_body* body) {
    wendi_agent* agent = &wing->squad->agents[body->slot];
    if (!agent->was_pushed || agent->def.flags & WEND_FLIER_HOST_MOVES || wendi_is_crossing(agent))
        return false;
    agent->was_pushed = false;
    wendi_pilot pilot;
    wendi_pilot_init(&pilot, wing->squad, body->slot);
    wendi_neighbours near;
    wendi_find_neighbours(wing, body, 0, &near);
    uint32_t slowings = 0;
    while (agent->speed > 0 && (first_in_the_way(agent, &near, body->claim) != WENDI_NONE ||
                                !is_clear(&pilot, body->claim))) {
        agent->speed *= slowings++ < MOST_SLOWINGS ? 0.7F : 0;
        body->claim = claim_of(agent, (move){agent->heading, agent->speed}, 0);
    }
    return slowings > 0;
}

void wendi_move_agents(wendi_wing* wing) {
    wendi_copy_bodies(wing);
    bool has_slowed = false;
    for (uint32_t i = 0; i < wing->body_count; i++)
        has_slowed |= absorb_push(wing, &wing->bodies[i]);
    if (has_slowed) wendi_copy_bodies(wing);
    uint32_t jobs = (wing->body_count + AGENTS_PER_JOB - 1) / AGENTS_PER_JOB;
    wendi_jobs_run(&wing->squad->jobs, propose, wing, jobs);
    wendi_jobs_run(&wing->squad->jobs, commit, wing, jobs);
}
