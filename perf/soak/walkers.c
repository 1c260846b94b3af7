// A crowd of mixed sizes that runs errands, wanders and follows, and is slowly replaced.
#include "perf/soak/fixtures.h"
#include "perf/soak/pools.h"
#include "perf/walk/referee.h"

#include <stdlib.h>

// Of each ten walkers, the first leads the second and the third wanders.
enum { WALKERS = 120, TEAM = 10, FOLLOWER = 1, WANDERER = 2 };

static const double seconds = (double)FRAMES_PER_CROWD_STEP / FRAME_RATE;
static const float widest = 0.4F;
// Longer than any walker takes to stop.
static const double grace_seconds = 1;

typedef struct walker {
    wend_handle handle;
    wend_walker_def def;
    wend_walker_state state;
    wend_vec3 velocity; // from the positions
    uint32_t triangle;
    progress progress;
    double rests_until; // or 0 until it arrives
    double linked_at;   // when it was last on a link
} walker;

struct walkers {
    wend_level* level;
    wend_crowd* crowd;
    test_triangle* triangles;
    size_t triangle_count;
    terrain ground;
    fixtures fixtures;
    walker agents[WALKERS];
    bool are_apart[WALKERS][WALKERS];
    uint64_t seed, plans;
};

static test_point point_of(wend_vec3 at) {
    return (test_point){{at.x, at.y, at.z}};
}

static double flat_distance(wend_vec3 a, wend_vec3 b) {
    b.y = a.y;
    return distance(a, b);
}

static void keep_triangle(const wend_shape* shape, void* user) {
    walkers* self = user;
    for (uint32_t k = 0; k < 3; k++)
        self->triangles[self->triangle_count].corners[k] = point_of(shape->points[k]);
    self->triangle_count++;
}

// Not where another could fail to stop for it.
static wend_vec3 draw_start(walkers* self) {
    for (;;) {
        wend_vec3 start = draw_floor_point(self->level, widest + 0.02F, &self->seed);
        bool is_apart = true;
        for (const walker* other = self->agents; other < self->agents + WALKERS; other++)
            is_apart &= distance(other->state.position, start) > 2;
        if (is_apart) return start;
    }
}

static void set_out(walkers* self, walker* agent, double now) {
    agent->def.goal = draw_floor_point(self->level, widest + 0.02F, &self->seed);
    agent->progress.set_out_at = now;
    agent->rests_until = 0;
}

static void spawn(walkers* self, uint32_t index, double now) {
    uint64_t* seed = &self->seed;
    walker* agent = &self->agents[index];
    if (agent->handle.generation) REQUIRE(wend_crowd_remove_agent(self->crowd, agent->handle));
    *agent = (walker){.def.struct_size = sizeof agent->def,
                      .state.struct_size = sizeof agent->state,
                      .triangle = NO_TRIANGLE,
                      .progress.anchored_at = now,
                      .linked_at = -INFINITY};
    agent->def.radius = draw(seed, 0.15, widest);
    agent->def.max_speed = draw(seed, 1, 2);
    agent->def.max_acceleration = draw(seed, 3, 8);
    if (index % TEAM == FOLLOWER)
        agent->def.leader = self->agents[index - 1].handle;
    else
        agent->def.flags = index % TEAM == WANDERER ? WEND_WALKER_WANDERS : WEND_WALKER_HAS_GOAL;
    set_out(self, agent, now);
    REQUIRE(wend_crowd_add_agent(self->level, self->crowd, &agent->def, draw_start(self),
                                 &agent->handle, NULL));
    REQUIRE(wend_crowd_get_agent(self->crowd, agent->handle, &agent->state));
}

walkers* walkers_begin(const wend_host* host, uint64_t seed) {
    walkers* self = allocate(sizeof *self);
    self->seed = seed;
    self->level =
        load_blob(host, bake_building(host, (wendi_building_def){STOREYS, ROOMS, seed}, false));
    wend_level_info info = {.struct_size = sizeof info};
    REQUIRE(wend_level_get_info(self->level, &info));
    self->triangles = allocate(info.floor_triangles * sizeof *self->triangles);
    wend_draw_def floors = {.struct_size = sizeof floors,
                            .kinds = WEND_DRAW_FLOORS,
                            .draw = keep_triangle,
                            .user = self};
    REQUIRE(wend_level_draw(self->level, &floors));
    self->ground = terrain_join(self->triangles, self->triangle_count);
    fixtures_begin(&self->fixtures, host, self->level, wendi_random(&self->seed));
    wend_crowd_def def = {.struct_size = sizeof def, .max_agents = WALKERS, .seed = seed};
    REQUIRE(wend_host_create_crowd(host, self->level, &def, &self->crowd, NULL));
    for (uint32_t i = 0; i < WALKERS; i++) spawn(self, i, 0);
    return self;
}

// Returns whether a fixture may have made the walker stop short.
static bool judge_fixtures(const walkers* self, const walker* agent, wend_vec3 from, double now,
                           tally* out) {
    double radius = agent->def.radius, least = 1;
    bool is_startled = false, is_trapped = false;
    for (const fixture* box = self->fixtures.boxes; box < self->fixtures.boxes + DOORS + CRATES;
         box++) {
        double before = fixture_distance(box, from);
        if (before > 2) continue;
        is_startled |= now < box->changed_at + grace_seconds;
        is_trapped |= before < 0.01;
        if (before >= radius && fixture_is_level_with(box, from))
            least = fmin(least, fixture_distance(box, agent->state.position) - radius);
    }
    if (!is_trapped) out->obstacle_gap = fmin(out->obstacle_gap, least);
    return is_startled || is_trapped;
}

static void judge_move(walkers* self, walker* agent, wend_vec3 from, double now, tally* out) {
    wend_vec3 to = agent->state.position;
    wend_vec3 velocity = {(float)((to.x - from.x) / seconds), 0,
                          (float)((to.z - from.z) / seconds)};
    double change = distance(velocity, agent->velocity) / seconds;
    agent->velocity = velocity;
    out->speed_share =
        fmax(out->speed_share, flat_distance(from, to) / seconds / agent->def.max_speed);
    bool is_on_link = now < agent->linked_at + 1.5 * seconds;
    if (is_on_link || !judge_fixtures(self, agent, from, now, out))
        out->acceleration_share =
            fmax(out->acceleration_share, change / agent->def.max_acceleration);
    if (is_on_link) {
        agent->triangle = NO_TRIANGLE;
        return;
    }
    double walls = walk_step(&self->ground, &agent->triangle, point_of(from), point_of(to),
                             agent->def.radius + 0.05);
    out->wall_gap = fmin(out->wall_gap, walls - agent->def.radius);
    out->off_floor += agent->triangle == NO_TRIANGLE;
}

// One that steps off a link may land on another, and must then get clear and stay so.
static void judge_pairs(walkers* self, uint32_t index, double now, tally* out) {
    const walker* agent = &self->agents[index];
    for (uint32_t i = 0; i < index; i++) {
        const walker* other = &self->agents[i];
        wend_vec3 a = agent->state.position, b = other->state.position;
        bool* are_apart = &self->are_apart[index][i];
        if (fabsf(a.x - b.x) > 1 || fabsf(a.y - b.y) > 1) {
            *are_apart = true;
            continue;
        }
        double gap = flat_distance(a, b) - agent->def.radius - other->def.radius;
        bool is_exempt = now < fmax(agent->linked_at, other->linked_at) + grace_seconds;
        if (*are_apart && !is_exempt) out->agent_gap = fmin(out->agent_gap, gap);
        *are_apart = gap >= 0;
    }
}

static void judge_progress(walkers* self, uint32_t index, double now, tally* out) {
    walker* agent = &self->agents[index];
    const wend_walker_state* state = &agent->state;
    bool has_goal = agent->def.flags & WEND_WALKER_HAS_GOAL;
    if (has_goal && agent->rests_until == 0 && state->activity == WEND_WALKER_ARRIVED) {
        // A goal that a crate covers is moved by up to the snap.
        if (flat_distance(state->position, agent->def.goal) > 5 * agent->def.radius + 0.5)
            fail("a walker", "has arrived far from its goal");
        out->arrivals++;
        agent->rests_until = now + draw(&self->seed, 0, 20);
    }
    bool is_there = agent->rests_until > 0 || state->activity == WEND_WALKER_IN_GROUP;
    if (is_there || index % TEAM == WANDERER) agent->progress.set_out_at = now;
    out->trip_seconds = fmax(out->trip_seconds, now - agent->progress.set_out_at);
    bool is_shut_off = state->status == WEND_PARTIAL || state->status == WEND_BAD_GOAL;
    note_stall(&agent->progress, state->position, 1, is_there || is_shut_off, now, out);
}

// Only one that has arrived is replaced, so that none is let off being stuck.
static void send_on(walkers* self, uint32_t index, double now) {
    walker* agent = &self->agents[index];
    if (agent->rests_until == 0 || now < agent->rests_until) return;
    if (wendi_random_below(&self->seed, 8)) {
        set_out(self, agent, now);
        REQUIRE(wend_crowd_set_agent(self->level, self->crowd, agent->handle, &agent->def, NULL));
        return;
    }
    spawn(self, index, now);
    if (index % TEAM != 0) return;
    walker* follower = &self->agents[index + FOLLOWER];
    follower->def.leader = agent->handle;
    REQUIRE(wend_crowd_set_agent(self->level, self->crowd, follower->handle, &follower->def, NULL));
}

void walkers_step(walkers* self, double now, tally* out) {
    fixtures_step(&self->fixtures, now);
    update_crowd(self->level, self->crowd, self->fixtures.overlay, &self->plans, out);
    for (uint32_t i = 0; i < WALKERS; i++) {
        walker* agent = &self->agents[i];
        wend_walker_state was = agent->state;
        REQUIRE(wend_crowd_get_agent(self->crowd, agent->handle, &agent->state));
        if (agent->state.link) agent->linked_at = now;
        out->links += agent->state.link && !was.link;
        judge_move(self, agent, was.position, now, out);
        judge_pairs(self, i, now, out);
        judge_progress(self, i, now, out);
    }
    for (uint32_t i = 0; i < WALKERS; i++) send_on(self, i, now);
}

uint64_t walkers_end(walkers* self) {
    for (uint32_t i = 0; i < WALKERS; i++)
        REQUIRE(wend_crowd_remove_agent(self->crowd, self->agents[i].handle));
    uint64_t lost = crowd_items_out(self->crowd) + fixtures_end(&self->fixtures);
    wend_host_destroy(self->crowd);
    wend_host_destroy(self->level);
    terrain_free(&self->ground);
    free(self->triangles);
    free(self);
    return lost;
}
