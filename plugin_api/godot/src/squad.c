// WendSquad and WendFlier.
#include <math.h>
#include <string.h>
#include <wend/squad.h>

#include "group.h"

enum { MAX_FLIERS = 4096 };

typedef struct squad {
    group base;
    godot_variant target;
    uint32_t formation, sight, keep_in_area;
    float spacing, min_range, max_range, engage_range, replan_rate;

    wend_squad* fliers;
    wend_squad_tactics sent;
    bool is_engaged;
} squad;

typedef struct flier {
    agent base;
    float radius, max_speed, max_acceleration, max_turn_rate;
    float margin, min_altitude, max_altitude;
    bool above_ground;
    uint32_t priority;
    wend_flier_def sent;
} flier;

static wend_squad* squad_of(const agent* member) {
    return ((squad*)member->base.group)->fliers;
}

static bool build(group* base, const navigation* owner) {
    squad* self = (squad*)base;
    const char* refusal = check_flight(owner, 0);
    if (refusal) return fail_once(&base->base, WEND_NOT_BAKED, "%s", refusal);
    if (base->max_agents > MAX_FLIERS)
        return fail_once(&base->base, WEND_BAD_ARGUMENT, "max_agents must be at most %d",
                         MAX_FLIERS);
    wend_squad_def def = {.struct_size = sizeof def, .max_agents = base->max_agents};
    wend_error error;
    self->sent = (wend_squad_tactics){0};
    return wend_host_create_squad(&godot.host, owner->loaded->level, &def, &self->fliers, &error) ==
               WEND_OK ||
           fail_once(&base->base, error.status, "%s", error.message);
}

static void demolish(group* self) {
    wend_host_destroy(((squad*)self)->fliers);
}

static bool send(agent* member, const navigation* owner, wend_vec3 position) {
    flier* self = (flier*)member;
    const char* refusal = check_flight(owner, self->radius);
    if (refusal) return fail_once(&member->base, WEND_BAD_RADIUS, "%s", refusal);
    wend_flier_def def = {.struct_size = sizeof def,
                          .flags = (member->has_goal ? WEND_FLIER_HAS_GOAL : 0u) |
                                   (member->moved_by_game ? WEND_FLIER_HOST_MOVES : 0u) |
                                   (self->above_ground ? WEND_FLIER_ABOVE_GROUND : 0u),
                          .radius = self->radius,
                          .max_speed = self->max_speed,
                          .max_acceleration = self->max_acceleration,
                          .max_turn_rate = self->max_turn_rate,
                          .priority = self->priority,
                          .margin = self->margin,
                          .min_altitude = self->min_altitude,
                          .max_altitude = self->max_altitude};
    if (member->has_goal) def.goal = point_in(&owner->frame, member->goal);
    const wend_level* level = owner->loaded->level;
    wend_error error;
    wend_status status = WEND_OK;
    if (!member->handle.generation)
        status =
            wend_squad_add_agent(level, squad_of(member), &def, position, &member->handle, &error);
    else if (!is_same(&def, &self->sent, sizeof def))
        status = wend_squad_set_agent(level, squad_of(member), member->handle, &def, &error);
    self->sent = def;
    return status == WEND_OK || refuse_agent(member, &error);
}

static bool place(agent* member, const navigation* owner, wend_vec3 position, wend_vec3 velocity) {
    wend_error error;
    wend_status status = wend_squad_place_agent(owner->loaded->level, squad_of(member),
                                                member->handle, position, velocity, &error);
    return status == WEND_OK ||
           fail_once(&member->base, status, "the flier cannot be put there: %s", error.message);
}

static void remove_flier(agent* member) {
    wend_squad_remove_agent(squad_of(member), member->handle);
}

static bool send_tactics(squad* self, const navigation* owner) {
    const uint32_t formations[] = {WEND_FORMATION_WEDGE, WEND_FORMATION_LINE, WEND_FORMATION_COLUMN,
                                   WEND_FORMATION_NONE};
    wend_squad_tactics tactics;
    memset(&tactics, 0, sizeof tactics);
    tactics.struct_size = sizeof tactics;
    tactics.formation = formations[self->formation];
    tactics.spacing = self->spacing;
    tactics.min_range = self->min_range;
    tactics.max_range = self->max_range;
    tactics.engage_range = self->engage_range;
    tactics.sight = self->sight;
    tactics.replan_rate = self->replan_rate;
    tactics.work_budget = self->base.work_budget;
    if (is_same(&tactics, &self->sent, sizeof tactics)) return true;
    wend_error error;
    if (wend_squad_set_tactics(owner->loaded->level, self->fliers, &tactics, &error) != WEND_OK)
        return fail_once(&self->base.base, error.status, "%s", error.message);
    memcpy(&self->sent, &tactics, sizeof tactics);
    return true;
}

static bool update(group* base, const navigation* owner, float seconds) {
    squad* self = (squad*)base;
    bool is_sound = send_tactics(self, owner);
    wend_filter filter = {.struct_size = sizeof filter, .keep_in_areas = 1u << self->keep_in_area};
    wend_squad_step step = {.struct_size = sizeof step,
                            .seconds = seconds,
                            .target = {NAN, NAN, NAN},
                            .filter = &filter,
                            .overlay = owner->overlay};
    godot_object* target = find_node(&base->base, &self->target);
    if (is_class(target, "Spatial") && take_bool(CALL(target, "is_inside_tree")))
        step.target = point_in(&owner->frame, global_pose(target).origin);
    else if (!is_empty_path(&self->target))
        is_sound = fail_once(&base->base, WEND_BAD_GOAL, "target does not lead to a Spatial");
    wend_error error;
    wend_status status = wend_squad_update(owner->loaded->level, self->fliers, &step, &error);
    if (status != WEND_OK && status != WEND_BAD_GOAL)
        return fail_once(&base->base, status, "the step failed: %s", error.message);
    if (is_sound) base->base.status = status;
    wend_squad_info info = {.struct_size = sizeof info};
    wend_squad_get_info(self->fliers, &info);
    if (self->is_engaged != (info.is_engaged != 0))
        emit(&base->base, info.is_engaged ? "engaged" : "disengaged", from_nothing());
    self->is_engaged = info.is_engaged;
    return is_sound;
}

static agent_state read_flier(const agent* member) {
    static const char* const activities[] = {"waiting", "in_formation", "in_file", "engaging",
                                             "closing", "travelling",   "arrived"};
    wend_flier_state state = {.struct_size = sizeof state};
    wend_squad_get_agent(squad_of(member), member->handle, &state);
    return (agent_state){.activity = activities[state.activity],
                         .has_arrived = state.activity == WEND_FLIER_ARRIVED,
                         .status = state.status,
                         .position = state.position,
                         .velocity = state.velocity,
                         .heading = state.heading};
}

static wend_status get_route(void* source, wend_path* path) {
    const agent* member = source;
    return wend_squad_get_path(squad_of(member), member->handle, path);
}

static void created(instance* self) {
    static const group_kind kind = {build,        demolish, send,       place,
                                    remove_flier, update,   read_flier, get_route};
    ((group*)self)->kind = &kind;
}

static const property_info squad_properties[] = {
    PROPERTY(squad, target, NODE_PATH, .max = 0),
    CHOICE(squad, formation, 3, "Wedge,Line,Column,None"),
    PROPERTY(squad, spacing, REAL, .max = LARGE),
    PROPERTY(squad, min_range, REAL, .initial = 10, .max = LARGE),
    PROPERTY(squad, max_range, REAL, .initial = 40, .min = 0.001, .max = LARGE),
    PROPERTY(squad, engage_range, REAL, .max = LARGE),
    CHOICE(squad, sight, WEND_SIGHT_HIDDEN, "Preferred,Needed,Hidden"),
    PROPERTY(squad, replan_rate, REAL, .initial = 2, .min = 0.1, .max = 60),
    PROPERTY(squad, keep_in_area, INT, .max = WEND_MAX_AREAS - 1),
    {0}};

static const signal_info squad_signals[] = {{"engaged", {0}}, {"disengaged", {0}}, {0}};

const class_info squad_class = {.name = "WendSquad",
                                .base = "Spatial",
                                .bytes = sizeof(squad),
                                .properties = {squad_properties, group_properties},
                                .methods = {group_methods},
                                .signals = squad_signals,
                                .group = &navigation_class,
                                .created = created,
                                .leaving = group_leaving};

static const property_info flier_properties[] = {
    PROPERTY(flier, radius, REAL, .max = LARGE),
    PROPERTY(flier, max_speed, REAL, .initial = 20, .min = 0.001, .max = LARGE),
    PROPERTY(flier, max_acceleration, REAL, .initial = 40, .min = 0.001, .max = LARGE),
    PROPERTY(flier, max_turn_rate, REAL, .initial = 360, .min = 0.001, .max = LARGE),
    PROPERTY(flier, priority, INT, .max = 255),
    PROPERTY(flier, margin, REAL, .max = LARGE),
    PROPERTY(flier, min_altitude, REAL, .min = -LARGE, .max = LARGE),
    PROPERTY(flier, max_altitude, REAL, .min = -LARGE, .max = LARGE),
    PROPERTY(flier, above_ground, BOOL, .initial = false),
    {0}};

const class_info flier_class = {.name = "WendFlier",
                                .base = "Spatial",
                                .bytes = sizeof(flier),
                                .properties = {flier_properties, agent_properties},
                                .methods = {agent_methods},
                                .signals = agent_signals,
                                .group = &squad_class,
                                .leaving = agent_leaving};
