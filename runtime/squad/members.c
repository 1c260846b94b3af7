// Adding, changing, reading and removing agents.
#include "runtime/search/result.h"
#include "runtime/squad/squad.h"

// In voxels: far outside any level, and far from overflow.
#define FARTHEST 1e7F
// An agent that is placed further off than it flies in this time has no use for its course.
#define TELEPORT_SECONDS 0.5F

static bool is_near_enough(wendi_f4 vector) {
    return wendi_f4_length(vector) <= FARTHEST;
}

// Fills the agent only on success.
static wend_status read_def(wendi_wing* wing, const wend_flier_def* given, wendi_agent* agent,
                            wend_error* error) {
    const wend_level* level = wing->squad->level;
    wend_flier_def def;
    if (!wendi_read_sized(&def, sizeof def, given) || def.priority > UINT8_MAX ||
        def.flags &
            ~(uint32_t)(WEND_FLIER_HAS_GOAL | WEND_FLIER_HOST_MOVES | WEND_FLIER_ABOVE_GROUND))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the agent has a bad struct_size or priority, or unknown flags");
    float metre = wendi_metre_in(level->unit_metres);
    if (!wendi_read_limit(&def.max_speed, 20 * metre) ||
        !wendi_read_limit(&def.max_acceleration, 40 * metre) ||
        !wendi_read_limit(&def.max_turn_rate, 360))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the agent's speed, acceleration or turn rate is not from 0.001 to 1e6");
    wendi_locus goal = wendi_squad_locus(wing->squad, def.goal);
    wendi_wing* goal_wing = wendi_wing_of(wing->squad, goal.frame);
    def.goal = goal.point;
    if (def.flags & WEND_FLIER_HAS_GOAL &&
        !is_near_enough(wendi_chart_to_voxels(&goal_wing->chart, def.goal)))
        return WENDI_FAIL(error, WEND_BAD_GOAL, "the goal is not finite, or is absurdly far out");
    if (!(def.margin >= 0))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the margin, %g, is not a length", def.margin);
    WENDI_TRY(wendi_fit_agent(agent, wing, &def, error));
    agent->goal_wing = goal_wing;
    return WEND_OK;
}

static wend_status find_agent(const wend_squad* squad, wend_handle handle, wendi_agent** agent,
                              wend_error* error) {
    if (!wendi_is_squad(squad)) return WEND_BAD_ARGUMENT;
    uint32_t slot = wendi_slot_of(&squad->handles, handle);
    if (slot == WENDI_NONE) return WENDI_FAIL(error, WEND_NOT_FOUND, "the agent's handle is stale");
    *agent = &squad->agents[slot];
    return WEND_OK;
}

wend_status wend_squad_add_agent(const wend_level* level, wend_squad* squad,
                                 const wend_flier_def* def, wend_vec3 position, wend_handle* handle,
                                 wend_error* error) {
    if (!handle) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`handle` is NULL");
    *handle = (wend_handle){0};
    WENDI_TRY(wendi_squad_check(level, squad, error));
    WENDI_TRY(wendi_refresh_wings(squad, error));
    wendi_locus locus = wendi_squad_locus(squad, position);
    wendi_wing* wing = wendi_wing_of(squad, locus.frame);
    wendi_f4 at = wendi_chart_to_voxels(&wing->chart, locus.point);
    if (!is_near_enough(at))
        return WENDI_FAIL(error, WEND_BAD_START,
                          "the position is not finite, or is absurdly far out");
    uint32_t slot = wendi_free_slot(&squad->handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the squad has its max_agents, %u",
                          squad->handles.capacity);
    wendi_agent* agent = &squad->agents[slot];
    *agent =
        (wendi_agent){.place = wendi_to_voxels(&wing->chart.frame, locus.point),
                      .position = at,
                      .waypoint = at,
                      .seed = wendi_random(&squad->seed),
                      .objective = {.place = at, .seen_at = squad->now, .status = WEND_PENDING},
                      .replan_at = squad->now,
                      .saw_target_at = squad->now,
                      .blocker = WENDI_NONE,
                      .visit = {.way = WENDI_NONE, .queued_at = INFINITY}};
    WENDI_TRY(read_def(wing, def, agent, error));
    agent->heading = wendi_random_direction(&agent->seed);
    wendi_course_begin(&agent->course, at);
    wendi_add_body(wing, slot);
    squad->info.agent_count++;
    *handle = wendi_use_slot(&squad->handles, slot);
    return WEND_OK;
}

wend_status wend_squad_set_agent(const wend_level* level, wend_squad* squad, wend_handle handle,
                                 const wend_flier_def* def, wend_error* error) {
    WENDI_TRY(wendi_squad_check(level, squad, error));
    wendi_agent* agent;
    WENDI_TRY(find_agent(squad, handle, &agent, error));
    WENDI_TRY(wendi_refresh_wings(squad, error));
    wend_flier_def old = agent->def;
    const wendi_wing* old_wing = agent->goal_wing;
    WENDI_TRY(read_def(agent->wing, def, agent, error));
    bool is_new_goal = !wendi_is_hunter(agent) && (old_wing != agent->goal_wing ||
                                                   !wendi_is_same_place(old.goal, agent->def.goal));
    if (is_new_goal && agent->objective.activity == WEND_FLIER_ARRIVED)
        agent->objective.activity = agent->wanted.activity = WEND_FLIER_TRAVELLING;
    agent->was_pushed |= agent->def.max_acceleration < old.max_acceleration ||
                         agent->def.radius > old.radius || old.flags != agent->def.flags;
    bool is_same_band =
        old.min_altitude == agent->def.min_altitude && old.max_altitude == agent->def.max_altitude;
    if (old.flags == agent->def.flags && old.radius == agent->def.radius && is_same_band &&
        !is_new_goal)
        return WEND_OK;
    agent->wing->has_new_roster |= (old.flags ^ agent->def.flags) & WEND_FLIER_HAS_GOAL;
    // A goal that moves each frame must not keep a search from ever ending.
    if (old.radius != agent->def.radius) wendi_drop_search(squad, handle.slot);
    agent->replan_at = wendi_min_f64(agent->replan_at, squad->now);
    return WEND_OK;
}

wend_status wend_squad_place_agent(const wend_level* level, wend_squad* squad, wend_handle handle,
                                   wend_vec3 position, wend_vec3 velocity, wend_error* error) {
    wendi_agent* agent;
    WENDI_TRY(wendi_squad_check(level, squad, error));
    WENDI_TRY(find_agent(squad, handle, &agent, error));
    WENDI_TRY(wendi_refresh_wings(squad, error));
    wendi_wing* wing = agent->wing;
    wendi_f4 at = wendi_chart_to_voxels(&wing->chart,
                                        wendi_point_in(wendi_wing_rigid(wing), position)),
             pace = wendi_wing_scaled(wing, velocity);
    if (!is_near_enough(pace))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the velocity is not finite, or is absurdly high");
    if (!is_near_enough(at))
        return WENDI_FAIL(error, WEND_BAD_START,
                          "the position is not finite, or is absurdly far out");
    float seconds = wendi_max_f32(TELEPORT_SECONDS, 2 * squad->seconds);
    bool is_teleport = wendi_f4_distance(at, agent->position) > agent->max_speed * seconds;
    if (is_teleport || !wendi_is_crossing(agent))
        wing = wendi_wing_of(squad, wendi_squad_locus(squad, position).frame);
    if (wing != agent->wing || (is_teleport && wendi_is_crossing(agent))) {
        WENDI_TRY(wendi_transfer_agent(squad, handle.slot, wing, error));
        is_teleport = true;
    }
    position = wendi_point_in(wendi_wing_rigid(wing), position);
    at = wendi_chart_to_voxels(&wing->chart, position);
    pace = wendi_wing_scaled(wing, wendi_vector_in(wendi_wing_rigid(wing), velocity));
    if (is_teleport) {
        wendi_drop_search(squad, handle.slot);
        wendi_course_begin(&agent->course, at);
        agent->replan_at = agent->dodge_until = squad->now;
    }
    agent->place = wendi_to_voxels(&wing->chart.frame, position);
    agent->position = at;
    agent->was_pushed = true;
    agent->speed = wendi_f4_length(pace);
    if (agent->speed > 1e-6F) agent->heading = wendi_f4_unit(pace);
    return WEND_OK;
}

wend_status wend_squad_remove_agent(wend_squad* squad, wend_handle handle) {
    wendi_agent* agent;
    WENDI_TRY(find_agent(squad, handle, &agent, NULL));
    wendi_withdraw_agent(squad, handle.slot);
    squad->info.agent_count--;
    wendi_release_slot(&squad->handles, handle.slot);
    return WEND_OK;
}

static wend_vec3 vector_of(wendi_f4 direction, double length) {
    wendi_exact unit = wendi_exact_of(direction);
    return (wend_vec3){(float)(unit.at[0] * length), (float)(unit.at[1] * length),
                       (float)(unit.at[2] * length)};
}

wend_status wend_squad_get_agent(const wend_squad* squad, wend_handle handle,
                                 wend_flier_state* state) {
    wendi_agent* agent;
    WENDI_TRY(find_agent(squad, handle, &agent, NULL));
    if (!wendi_is_sized(state)) return WEND_BAD_ARGUMENT;
    wend_flier_state ours = {
        .activity = agent->objective.activity,
        .status = agent->objective.status,
        .plan_age = (float)(squad->now - agent->objective.seen_at),
        .position = wendi_to_level(&agent->wing->chart.frame, agent->place),
        .velocity = vector_of(agent->heading, agent->speed * agent->wing->chart.frame.voxel_size),
        .heading = vector_of(agent->heading, 1),
        .destination = wendi_chart_to_level(&agent->wing->chart, agent->objective.place),
        .piece = agent->wing->piece,
        .dock = agent->visit.dock};
    const wendi_rigid* rigid = wendi_wing_rigid(agent->wing);
    ours.position = wendi_point_out(rigid, ours.position);
    ours.destination = wendi_point_out(rigid, ours.destination);
    ours.velocity = wendi_vector_out(rigid, ours.velocity);
    ours.heading = wendi_vector_out(rigid, ours.heading);
    wendi_write_sized(state, &ours, sizeof ours);
    return WEND_OK;
}

wend_status wend_squad_get_path(const wend_squad* squad, wend_handle handle, wend_path* path) {
    wendi_agent* agent;
    WENDI_TRY(find_agent(squad, handle, &agent, NULL));
    wend_path result;
    if (!wendi_open_result(&result, path)) return WEND_BAD_ARGUMENT;
    const wendi_course* course = &agent->course;
    const wend_point_detail none = {0};
    wendi_add_point(&result, wendi_to_level(&agent->wing->chart.frame, agent->place), none);
    wendi_add_point(
        &result,
        wendi_chart_to_level(&agent->wing->chart, wendi_course_at(course, course->lookahead)),
        none);
    for (uint32_t i = wendi_course_next(course, course->lookahead); i < course->count; i++)
        wendi_add_point(&result, wendi_chart_to_level(&agent->wing->chart, course->points[i]),
                        none);
    for (uint32_t i = 0; i < wendi_min_u32(result.point_count, result.point_capacity); i++)
        result.points[i] = wendi_point_out(wendi_wing_rigid(agent->wing), result.points[i]);
    wendi_set_path_piece(&result, agent->wing->piece);
    return wendi_close_result(&result, path);
}
