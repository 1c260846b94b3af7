// WendCrowd and WendWalker.
#include <wend/crowd.h>

#include "group.h"

typedef struct crowd {
    group base;
    uint32_t avoidance;
    float replan_rate, snap;

    wend_crowd* walkers;
    wend_crowd_tactics sent;
} crowd;

typedef struct walker {
    agent base;
    float radius, height, max_speed, max_acceleration, clearance, side, noise, goal_radius;
    bool wanders;
    godot_variant leader;
    wend_walker_def sent;
} walker;

static wend_crowd* crowd_of(const agent* member) {
    return ((crowd*)member->base.group)->walkers;
}

static bool send_tactics(crowd* self, const navigation* owner) {
    wend_crowd_tactics tactics = {.struct_size = sizeof tactics,
                                  .avoidance = self->avoidance,
                                  .replan_rate = self->replan_rate,
                                  .work_budget = self->base.work_budget,
                                  .snap = self->snap};
    if (is_same(&tactics, &self->sent, sizeof tactics)) return true;
    wend_error error;
    if (wend_crowd_set_tactics(owner->loaded->level, self->walkers, &tactics, &error) != WEND_OK)
        return fail_once(&self->base.base, error.status, "%s", error.message);
    self->sent = tactics;
    return true;
}

static bool build(group* base, const navigation* owner) {
    crowd* self = (crowd*)base;
    const char* refusal = check_ground(owner);
    if (refusal) return fail_once(&base->base, WEND_NOT_BAKED, "%s", refusal);
    wend_crowd_def def = {.struct_size = sizeof def, .max_agents = base->max_agents};
    wend_error error;
    if (wend_host_create_crowd(&godot.host, owner->loaded->level, &def, &self->walkers, &error) !=
        WEND_OK)
        return fail_once(&base->base, error.status, "%s", error.message);
    // The first agents are added with the snap that these set.
    self->sent = (wend_crowd_tactics){0};
    send_tactics(self, owner);
    return true;
}

static void demolish(group* self) {
    wend_host_destroy(((crowd*)self)->walkers);
}

// Wend reads zero as its default, and a negative number as none.
static float or_none(float value) {
    return value > 0 ? value : -1;
}

static bool send(agent* member, const navigation* owner, wend_vec3 position) {
    walker* self = (walker*)member;
    wend_walker_def def = {.struct_size = sizeof def,
                           .flags = member->moved_by_game ? WEND_WALKER_HOST_MOVES : 0,
                           .radius = self->radius,
                           .max_speed = self->max_speed,
                           .max_acceleration = self->max_acceleration,
                           .clearance = or_none(self->clearance),
                           .side = self->side,
                           .noise = or_none(self->noise),
                           .goal_radius = self->goal_radius,
                           .height = self->height};
    if (member->has_goal) {
        def.flags |= WEND_WALKER_HAS_GOAL;
        def.goal = point_in(&owner->frame, member->goal);
    } else if (!is_empty_path(&self->leader)) {
        // With its leader gone, it stands.
        godot_object* node = find_node(&member->base, &self->leader);
        const agent* leader = (agent*)instance_of(node, &walker_class);
        if (node && (!leader || leader == member || leader->base.group != member->base.group))
            return fail_once(&member->base, WEND_BAD_ARGUMENT,
                             "leader must be another WendWalker of the same crowd");
        if (leader) def.leader = leader->handle;
    } else if (self->wanders) {
        def.flags |= WEND_WALKER_WANDERS;
    }
    const wend_level* level = owner->loaded->level;
    wend_error error;
    wend_status status = WEND_OK;
    if (!member->handle.generation)
        status =
            wend_crowd_add_agent(level, crowd_of(member), &def, position, &member->handle, &error);
    else if (!is_same(&def, &self->sent, sizeof def))
        status = wend_crowd_set_agent(level, crowd_of(member), member->handle, &def, &error);
    self->sent = def;
    return status == WEND_OK || refuse_agent(member, &error);
}

static bool place(agent* member, const navigation* owner, wend_vec3 position, wend_vec3 velocity) {
    wend_status status = wend_crowd_place_agent(owner->loaded->level, crowd_of(member),
                                                member->handle, position, velocity, NULL);
    return status == WEND_OK ||
           fail_once(&member->base, status, "the walker was moved to a place with no floor");
}

static void remove_walker(agent* member) {
    wend_crowd_remove_agent(crowd_of(member), member->handle);
}

static bool update(group* base, const navigation* owner, float seconds) {
    crowd* self = (crowd*)base;
    bool is_sound = send_tactics(self, owner);
    wend_crowd_step step = {
        .struct_size = sizeof step, .seconds = seconds, .overlay = owner->overlay};
    wend_error error;
    wend_status status = wend_crowd_update(owner->loaded->level, self->walkers, &step, &error);
    if (status != WEND_OK)
        return fail_once(&base->base, status, "the step failed: %s", error.message);
    if (is_sound) base->base.status = status;
    return is_sound;
}

static agent_state read_walker(const agent* member) {
    static const char* const activities[] = {"waiting",  "travelling", "on_link",
                                             "in_group", "arrived",    "idle"};
    wend_walker_state state = {.struct_size = sizeof state};
    wend_crowd_get_agent(crowd_of(member), member->handle, &state);
    // The direction of a shuffle is noise.
    wend_vec3 heading = {state.velocity.x, 0, state.velocity.z};
    bool is_walking = length_of(heading) > 0.1f * ((const walker*)member)->max_speed;
    return (agent_state){.activity = activities[state.activity],
                         .has_arrived = state.activity == WEND_WALKER_ARRIVED,
                         .status = state.status,
                         .position = state.position,
                         .velocity = state.velocity,
                         .heading = is_walking ? heading : (wend_vec3){0}};
}

static wend_status get_route(void* source, wend_path* path) {
    const agent* member = source;
    return wend_crowd_get_path(crowd_of(member), member->handle, path);
}

static void created(instance* self) {
    static const group_kind kind = {build,         demolish, send,        place,
                                    remove_walker, update,   read_walker, get_route};
    ((group*)self)->kind = &kind;
}

static const property_info crowd_properties[] = {
    CHOICE(crowd, avoidance, WEND_AVOID_HELBING, "Anticipate,Helbing"),
    PROPERTY(crowd, replan_rate, REAL, .max = 60),
    PROPERTY(crowd, snap, REAL, .initial = 1, .min = 0.001, .max = LARGE),
    {0}};

const class_info crowd_class = {.name = "WendCrowd",
                                .base = "Spatial",
                                .bytes = sizeof(crowd),
                                .properties = {crowd_properties, group_properties},
                                .methods = {group_methods},
                                .group = &navigation_class,
                                .created = created,
                                .leaving = group_leaving};

static const property_info walker_properties[] = {
    PROPERTY(walker, radius, REAL, .initial = 0.25, .min = 0.001, .max = LARGE),
    PROPERTY(walker, height, REAL, .max = LARGE),
    PROPERTY(walker, max_speed, REAL, .initial = 1.4, .min = 0.001, .max = LARGE),
    PROPERTY(walker, max_acceleration, REAL, .initial = 5, .min = 0.001, .max = LARGE),
    PROPERTY(walker, clearance, REAL, .initial = 0.25, .max = LARGE),
    PROPERTY(walker, side, REAL, .min = -100, .max = 100),
    PROPERTY(walker, noise, REAL, .initial = 0.1, .max = 1),
    PROPERTY(walker, wanders, BOOL, .initial = false),
    PROPERTY(walker, leader, NODE_PATH, .max = 0),
    PROPERTY(walker, goal_radius, REAL, .initial = 0.25, .min = 0.001, .max = LARGE),
    {0}};

const class_info walker_class = {.name = "WendWalker",
                                 .base = "Spatial",
                                 .bytes = sizeof(walker),
                                 .properties = {walker_properties, agent_properties},
                                 .methods = {agent_methods},
                                 .signals = agent_signals,
                                 .group = &crowd_class,
                                 .leaving = agent_leaving};
