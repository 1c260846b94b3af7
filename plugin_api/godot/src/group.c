#include "group.h"

#include <math.h>
#include <string.h>

bool is_empty_path(const godot_variant* path) {
    return !godot.core->godot_variant_booleanize(path);
}

godot_object* find_node(const instance* self, const godot_variant* path) {
    if (is_empty_path(path)) return NULL;
    return take_object(CALL(self->object, "get_node_or_null", copy_of(path)));
}

bool refuse_agent(agent* member, const wend_error* error) {
    return fail_once(&member->base, error->status, "the agent cannot move: %s%s", error->message,
                     error->status == WEND_OUT_OF_MEMORY ? "; raise max_agents" : "");
}

bool is_same(const void* a, const void* b, size_t bytes) {
    return memcmp(a, b, bytes) == 0;
}

void agent_leaving(instance* base) {
    agent* self = (agent*)base;
    if (self->handle.generation) ((group*)base->group)->kind->remove(self);
    self->handle = (wend_handle){0};
    self->velocity = (wend_vec3){0};
}

void group_leaving(instance* base) {
    group* self = (group*)base;
    for (instance* member = base->first_member; member; member = member->next) {
        agent_leaving(member);
        member->has_complained = false;
    }
    if (self->is_built) self->kind->demolish(self);
    self->is_built = false;
}

// Tells Wend of the agent, its properties, and any move that the game has given its node.
static bool send_agent(const group* self, agent* member, const navigation* owner) {
    member->base.action = "step";
    wend_vec3 global = global_pose(member->base.object).origin;
    if (!is_finite_point(global))
        return fail_once(&member->base, WEND_BAD_START, "the agent's position is not finite");
    wend_vec3 position = point_in(&owner->frame, global);
    bool is_new = !member->handle.generation;
    if (!self->kind->send(member, owner, position)) return false;
    if (is_new) return true;
    wend_vec3 shift = add_scaled(position, member->position, -1), velocity = {0};
    float rounding = 1e-4f + 2e-6f * (length_of(global) + length_of(position));
    if (!member->moved_by_game && length_of(shift) <= rounding) return true;
    if (member->moved_by_game && member->last_step > 0) {
        // A jump much longer than the step that it was given is a teleport, and ends at rest.
        float limit = 2 * length_of(member->velocity) * member->last_step + rounding;
        if (length_of(shift) <= limit)
            velocity = add_scaled(velocity, shift, 1 / member->last_step);
    }
    return self->kind->place(member, owner, position, velocity);
}

static void move_node(const agent* member, const navigation* owner, const agent_state* state) {
    pose value = global_pose(member->base.object);
    value.origin = point_out(&owner->frame, state->position);
    if (member->face_forward)
        turn_to(&value, direction_out(&owner->frame, state->heading), pose_axis(&owner->frame, 1));
    set_global_pose(member->base.object, &value);
}

// A large crowd would fill Godot's message queue with signals that nobody hears.
static void tell(const agent* member, const char* signal, godot_variant argument) {
    if (take_bool(CALL(member->base.object, "get_signal_connection_list", from_text(signal))))
        emit(&member->base, signal, argument);
    else
        drop(argument);
}

static void read_agent(const group* self, agent* member, const navigation* owner, float seconds) {
    agent_state state = self->kind->read(member);
    member->position = state.position;
    member->velocity = direction_out(&owner->frame, state.velocity);
    member->last_step = seconds;
    if (!member->moved_by_game) move_node(member, owner, &state);
    if (state.status != member->base.status)
        tell(member, "status_changed", from_text(wend_status_name(state.status)));
    if (!member->activity || strcmp(state.activity, member->activity) != 0)
        tell(member, "activity_changed", from_text(state.activity));
    member->base.status = state.status;
    member->activity = state.activity;
    if (!state.has_arrived || member->has_arrived) return;
    member->has_arrived = true;
    tell(member, "arrived", from_nothing());
}

static bool advance(group* self, float seconds) {
    navigation* owner = (navigation*)self->base.group;
    const char* refusal = owner ? prepare_navigation(owner) : "it is not below a WendNavigation";
    if (refusal) return fail_once(&self->base, WEND_NOT_BAKED, "%s", refusal);
    if (!self->is_built && !self->kind->build(self, owner)) return false;
    self->is_built = true;
    for (instance* member = self->base.first_member; member; member = member->next) {
        // One that Wend refuses stays where the game put it, and tries again at each step.
        if (send_agent(self, (agent*)member, owner))
            member->has_complained = false;
        else
            agent_leaving(member);
    }
    bool is_sound = self->kind->update(self, owner, seconds);
    for (instance* member = self->base.first_member; member; member = member->next)
        if (((agent*)member)->handle.generation) read_agent(self, (agent*)member, owner, seconds);
    if (is_sound) self->base.has_complained = false;
    return is_sound;
}

static godot_variant step(instance* self, godot_variant** arguments) {
    float seconds = as_real(arguments[0]);
    if (seconds < 0 || seconds > 1)
        fail(self, WEND_BAD_ARGUMENT, "delta must be from 0 to 1, not %g", (double)seconds);
    else
        advance((group*)self, seconds);
    return from_nothing();
}

static godot_variant physics_process(instance* self, godot_variant** arguments) {
    if (!godot.is_editor && self->group && self->first_member && ((group*)self)->active)
        advance((group*)self, fmaxf(0, fminf(as_real(arguments[0]), 1)));
    return from_nothing();
}

static bool rebuild(instance* self, const godot_variant* value) {
    (void)value;
    group_leaving(self);
    return true;
}

const property_info group_properties[] = {
    PROPERTY(group, active, BOOL, .initial = true),
    PROPERTY(group, max_agents, INT, .initial = 100, .min = 1, .max = 1 << 20, .accept = rebuild),
    PROPERTY(group, work_budget, INT, .max = 1e9),
    {0}};

const method_info group_methods[] = {
    {"step", step, GODOT_VARIANT_TYPE_NIL, {ARGUMENT(delta, REAL)}},
    {"get_status", get_status, GODOT_VARIANT_TYPE_STRING, {{0}}},
    {"_physics_process", physics_process, GODOT_VARIANT_TYPE_NIL, {ARGUMENT(delta, REAL)}},
    {0}};

godot_variant get_agent_route(agent* member) {
    if (!member->handle.generation) return from_nothing();
    const group* owner = (group*)member->base.group;
    wend_status status;
    return read_path((navigation*)owner->base.group, owner->kind->get_route, member, &status, NULL);
}

static godot_variant get_route(instance* self, godot_variant** arguments) {
    (void)arguments;
    return get_agent_route((agent*)self);
}

static godot_variant go_to(instance* base, godot_variant** arguments) {
    agent* self = (agent*)base;
    self->goal = as_point(arguments[0]);
    self->has_goal = true;
    self->has_arrived = false;
    return from_nothing();
}

static godot_variant has_arrived(instance* self, godot_variant** arguments) {
    (void)arguments;
    return from_bool(((agent*)self)->has_arrived);
}

static godot_variant get_velocity(instance* self, godot_variant** arguments) {
    (void)arguments;
    return from_point(((agent*)self)->velocity);
}

static godot_variant get_activity(instance* base, godot_variant** arguments) {
    (void)arguments;
    const agent* self = (agent*)base;
    return from_text(self->handle.generation && self->activity ? self->activity : "waiting");
}

static bool start_again(instance* self, const godot_variant* value) {
    (void)value;
    ((agent*)self)->has_arrived = false;
    return true;
}

const property_info agent_properties[] = {PROPERTY(agent, has_goal, BOOL, .accept = start_again),
                                          PROPERTY(agent, goal, VECTOR3, .accept = start_again),
                                          PROPERTY(agent, face_forward, BOOL, .initial = true),
                                          PROPERTY(agent, moved_by_game, BOOL, .initial = false),
                                          {0}};

const method_info agent_methods[] = {
    {"go_to", go_to, GODOT_VARIANT_TYPE_NIL, {ARGUMENT(goal, VECTOR3)}},
    {"has_arrived", has_arrived, GODOT_VARIANT_TYPE_BOOL, {{0}}},
    {"get_velocity", get_velocity, GODOT_VARIANT_TYPE_NIL, {{0}}},
    {"get_activity", get_activity, GODOT_VARIANT_TYPE_STRING, {{0}}},
    {"get_status", get_status, GODOT_VARIANT_TYPE_STRING, {{0}}},
    {"get_route", get_route, GODOT_VARIANT_TYPE_POOL_VECTOR3_ARRAY, {{0}}},
    {0}};

const signal_info agent_signals[] = {{"arrived", {0}},
                                     {"activity_changed", ARGUMENT(activity, STRING)},
                                     {"status_changed", ARGUMENT(status, STRING)},
                                     {0}};
