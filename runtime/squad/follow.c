// Pursuit of the lookahead, at a speed that the bends ahead and the plan's timing allow.
#include "runtime/squad/steer.h"

// Shares of the limits that steering plans on. The rest absorbs its errors.
#define BRAKING 0.7F
#define CORNERING 0.8F

static float speed_to_slow_to(const wendi_agent* agent, float speed, float distance) {
    return sqrtf(speed * speed + 2 * BRAKING * agent->acceleration * wendi_max_f32(distance, 0));
}

static float speed_on_circle(const wendi_agent* agent, float radius) {
    return wendi_min_f32(sqrtf(CORNERING * agent->acceleration * radius),
                         CORNERING * agent->turn_rate * radius);
}

wendi_flier_steering wendi_arrive_at(const wendi_agent* agent, wendi_f4 point) {
    float distance = wendi_f4_distance(agent->position, point);
    if (distance < agent->scale / 64) return (wendi_flier_steering){wendi_f4_splat(0), 0, distance};
    return (wendi_flier_steering){
        wendi_f4_toward(agent->position, point),
        wendi_min_f32(agent->max_speed, speed_to_slow_to(agent, 0, distance)), distance};
}

// The speed at which it can take the bend past a lookahead that it cannot see beyond.
static float speed_at_bend(const wendi_agent* agent, wendi_f4 direction, wendi_f4 lookahead) {
    const wendi_course* course = &agent->course;
    wendi_f4 beyond = wendi_course_at(course, course->lookahead + 3 * agent->scale);
    float cosine = wendi_f4_dot(direction, wendi_f4_toward(lookahead, beyond));
    // On a circle that strays from the course by about the agent's own size.
    return speed_on_circle(agent, agent->scale * (0.5F + cosine / 2) / (1.001F - cosine));
}

wendi_flier_steering wendi_follow(wendi_pilot* pilot) {
    const wend_squad* squad = pilot->squad;
    wendi_agent* agent = pilot->agent;
    wendi_course* course = &agent->course;
    float reach = 4 * agent->scale + 2 * wendi_stopping_distance(agent, agent->speed) +
                  2 * agent->speed * squad->seconds;
    agent->is_lost = !wendi_course_advance(course, &pilot->look, agent->position, reach,
                                           agent->scale / 8, agent->margin);
    agent->waypoint = wendi_course_at(course, course->lookahead);
    wendi_flier_steering steering = wendi_arrive_at(agent, agent->waypoint);
    const wendi_objective* objective = &agent->objective;
    float left = steering.distance + wendi_course_length(course) - course->lookahead;
    if (!course->is_cut) left -= objective->stand_off;
    if (agent->is_lost || left < agent->scale / 4)
        return (wendi_flier_steering){steering.direction, 0, 0};

    float bend = speed_at_bend(agent, steering.direction, agent->waypoint);
    steering.speed = wendi_min_f32(speed_to_slow_to(agent, bend, steering.distance),
                                   speed_to_slow_to(agent, 0, left));
    steering.speed = wendi_min_f32(steering.speed, agent->max_speed);
    float time_left = (float)(objective->due_at - squad->now);
    if (time_left > 0) steering.speed = wendi_min_f32(steering.speed, left / time_left);
    if ((uint32_t)(agent - squad->agents) == pilot->wing->track.leader)
        steering.speed = wendi_min_f32(steering.speed, pilot->wing->track.speed);
    return steering;
}

float wendi_speed_in_turn(const wendi_agent* agent, wendi_flier_steering steering) {
    float cosine = wendi_f4_dot(agent->heading, steering.direction);
    if (cosine <= 0) return 0;
    float sine = sqrtf(wendi_max_f32(1 - cosine * cosine, 1e-6F));
    return wendi_min_f32(steering.speed * cosine,
                         speed_on_circle(agent, steering.distance / (2 * sine)));
}
