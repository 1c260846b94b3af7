#include "tests/runtime/crowd/throng.h"

throng* throng_new(course* site, const wend_crowd_def* def) {
    throng* self = test_allocate(sizeof *self);
    course_bake(site);
    self->site = site;
    self->step = (wend_crowd_step){.struct_size = sizeof self->step, .seconds = 0.1F};
    wend_crowd_def usual = {.struct_size = sizeof usual, .max_agents = THRONG_AGENTS};
    size_t bytes = wend_crowd_size(def ? def : &usual);
    self->block = test_allocate(bytes);
    REQUIRE_STATUS(
        wend_crowd_init(site->level, def ? def : &usual, self->block, bytes, &self->crowd, NULL),
        WEND_OK);
    return self;
}

throng* throng_on_tiles(const char* rows, float side) {
    course* site = course_new();
    course_add_tiles(site, rows, side, 0);
    return throng_new(site, NULL);
}

void throng_free(throng* self) {
    course_free(self->site);
    free(self->overlay_block);
    free(self->block);
    free(self);
}

void throng_set_tactics(throng* self, wend_crowd_tactics tactics) {
    tactics.struct_size = sizeof tactics;
    REQUIRE_STATUS(wend_crowd_set_tactics(self->site->level, self->crowd, &tactics, NULL), WEND_OK);
}

member* throng_add(throng* self, wend_vec3 start, wend_walker_def def) {
    member* agent = &self->members[self->count++];
    def.struct_size = sizeof def;
    REQUIRE_STATUS(
        wend_crowd_add_agent(self->site->level, self->crowd, &def, start, &agent->handle, NULL),
        WEND_OK);
    agent->def = def;
    if (def.radius == 0) agent->def.radius = 0.25F;
    if (def.max_speed == 0) agent->def.max_speed = 1.4F;
    if (def.max_acceleration == 0) agent->def.max_acceleration = 5;
    agent->state.struct_size = sizeof agent->state;
    REQUIRE_STATUS(wend_crowd_get_agent(self->crowd, agent->handle, &agent->state), WEND_OK);
    agent->tile = NO_TILE;
    agent->is_present = true;
    return agent;
}

member* throng_send(throng* self, wend_vec3 start, wend_vec3 goal) {
    return throng_add(self, start, (wend_walker_def){.flags = WEND_WALKER_HAS_GOAL, .goal = goal});
}

wend_handle throng_block(throng* self, double x0, double z0, double x1, double z1) {
    const wend_level* level = self->site->level;
    if (!self->overlay) {
        size_t bytes = wend_overlay_size(level, NULL);
        self->overlay_block = test_allocate(bytes);
        REQUIRE_STATUS(
            wend_overlay_init(level, NULL, self->overlay_block, bytes, &self->overlay, NULL),
            WEND_OK);
        self->step.overlay = self->overlay;
    }
    wend_obstacle_def box = {.struct_size = sizeof box,
                             .point_count = 4,
                             .points = (const double[]){x0, z0, x1, z0, x1, z1, x0, z1},
                             .min_height = -1,
                             .max_height = 1};
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_obstacle(level, self->overlay, &box, &handle, NULL), WEND_OK);
    return handle;
}

static void judge_move(throng* self, member* agent, const wend_walker_state* was) {
    const wend_walker_state* now = &agent->state;
    double seconds = self->step.seconds;
    REQUIRE(level_distance(now->velocity, VEC3(0, 0, 0)) <= agent->def.max_speed, "too fast");
    REQUIRE(self->may_jolt || level_distance(now->velocity, was->velocity) <=
                                  agent->def.max_acceleration * seconds,
            "agent %u jolted", agent->handle.slot);
    if (agent->def.flags & WEND_WALKER_HOST_MOVES) return;
    wend_vec3 expected = VEC3(was->position.x + now->velocity.x * seconds, 0,
                              was->position.z + now->velocity.z * seconds);
    REQUIRE(level_distance(expected, now->position) < 1e-3, "moved other than by its velocity");
    self->links_taken += now->link && !was->link;
    if (now->link || was->link) {
        agent->tile = NO_TILE;
        return;
    }
    floor_oracle* floor = &self->site->floor;
    if (agent->tile == NO_TILE) agent->tile = oracle_locate(floor, was->position);
    REQUIRE(agent->tile != NO_TILE, "off the floor");
    agent->tile = oracle_sweep(floor, agent->tile, was->position, now->position, agent->def.radius);
    REQUIRE(agent->tile != NO_TILE &&
                oracle_sweep(floor, agent->tile, now->position, now->position, 0) != NO_TILE &&
                floor->height_error < 0.01,
            "agent %u is too near a wall, or off the floor, at %g, %g, %g", agent->handle.slot,
            now->position.x, now->position.y, now->position.z);
}

double throng_least_gap(const throng* self) {
    double least = 1;
    for (const member* a = self->members; a < self->members + self->count; a++)
        for (const member* b = self->members; b < a && a->is_present; b++) {
            wend_vec3 p = a->state.position, q = b->state.position;
            if (fabsf(p.x - q.x) < 2 && fabsf(p.z - q.z) < 2 && fabsf(p.y - q.y) < 1 &&
                b->is_present)
                least = fmin(least, level_distance(p, q) - a->def.radius - b->def.radius);
        }
    return least;
}

void throng_step(throng* self) {
    REQUIRE_STATUS(wend_crowd_update(self->site->level, self->crowd, &self->step, NULL), WEND_OK);
    for (member* agent = self->members; agent < self->members + self->count; agent++) {
        if (!agent->is_present) continue;
        wend_walker_state was = agent->state;
        REQUIRE_STATUS(wend_crowd_get_agent(self->crowd, agent->handle, &agent->state), WEND_OK);
        judge_move(self, agent, &was);
        if (!self->arrivals_leave || agent->state.activity != WEND_WALKER_ARRIVED) continue;
        REQUIRE_STATUS(wend_crowd_remove_agent(self->crowd, agent->handle), WEND_OK);
        agent->is_present = false;
    }
    REQUIRE(self->may_overlap || throng_least_gap(self) > -1e-4, "two overlap by %g",
            -throng_least_gap(self));
}

void throng_run(throng* self, double seconds) {
    for (int64_t steps = lround(seconds / self->step.seconds); steps > 0; steps--)
        throng_step(self);
}

double throng_arrive(throng* self, double seconds) {
    for (uint32_t steps = 1;; steps++) {
        throng_step(self);
        const member* late = NULL;
        for (const member* agent = self->members; agent < self->members + self->count; agent++)
            if (agent->def.flags & WEND_WALKER_HAS_GOAL &&
                agent->state.activity != WEND_WALKER_ARRIVED)
                late = agent;
        if (!late) return steps * (double)self->step.seconds;
        REQUIRE(steps * (double)self->step.seconds < seconds,
                "agent %u is late, at %g, %g, %g, doing %u with status %u", late->handle.slot,
                late->state.position.x, late->state.position.y, late->state.position.z,
                late->state.activity, late->state.status);
    }
}
