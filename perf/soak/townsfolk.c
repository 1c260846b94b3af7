// A crowd that runs errands in the town, while tiles load, go from under it and are baked again.
#include "perf/soak/pools.h"
#include "perf/soak/town.h"

#include <stdlib.h>

enum { TOWNSFOLK = 16, STEPS_PER_DROP = 40, STEPS_PER_REBUILD = 50 };

static const double seconds = (double)FRAMES_PER_CROWD_STEP / FRAME_RATE;
static const float lead_seconds = 5;
// No house is built this near a walker, which is more than any takes to stop.
static const double building_gap = 1.5, grace_seconds = 1;

typedef struct citizen {
    wend_handle handle;
    wend_walker_def def;
    wend_walker_state state;
    wend_vec3 velocity; // from the positions
    progress progress;
} citizen;

struct townsfolk {
    town town;
    wend_crowd* crowd;
    citizen agents[TOWNSFOLK];
    uint32_t wanted[MOST_TILES], wanted_count;
    double disturbed_at;
    uint64_t seed, plans;
};

static wend_vec3 crossroads(uint32_t column, uint32_t row) {
    return (wend_vec3){(float)((1 + column % (PLOTS - 1)) * PLOT_SIDE), 0,
                       (float)((1 + row % (PLOTS - 1)) * PLOT_SIDE)};
}

static void set_out(townsfolk* self, citizen* agent, double now) {
    uint32_t column = wendi_random_below(&self->seed, PLOTS - 1);
    agent->def.goal = crossroads(column, wendi_random_below(&self->seed, PLOTS - 1));
    agent->progress.set_out_at = now;
}

townsfolk* townsfolk_begin(const wend_host* host, uint64_t seed) {
    townsfolk* self = allocate(sizeof *self);
    self->seed = seed;
    town_begin(&self->town, host, wendi_random(&self->seed));
    wend_crowd_def def = {.struct_size = sizeof def, .max_agents = TOWNSFOLK, .seed = seed};
    REQUIRE(wend_host_create_crowd(host, self->town.level, &def, &self->crowd, NULL));
    for (uint32_t i = 0; i < TOWNSFOLK; i++) {
        citizen* agent = &self->agents[i];
        agent->def =
            (wend_walker_def){sizeof agent->def, WEND_WALKER_HAS_GOAL, .goal_radius = 0.5F};
        agent->def.radius = draw(&self->seed, 0.15, 0.4);
        agent->def.max_speed = draw(&self->seed, 1, 2);
        agent->def.max_acceleration = draw(&self->seed, 3, 8);
        agent->state.struct_size = sizeof agent->state;
        set_out(self, agent, 0);
        REQUIRE(wend_crowd_add_agent(self->town.level, self->crowd, &agent->def,
                                     crossroads(i % 4 * 4, i / 4 * 4), &agent->handle, NULL));
        REQUIRE(wend_crowd_get_agent(self->crowd, agent->handle, &agent->state));
    }
    return self;
}

// Where a walker is about to be, if none is in the way of the works.
static void rebuild_ahead(townsfolk* self, double now, tally* out) {
    const wend_walker_state* state =
        &self->agents[wendi_random_below(&self->seed, TOWNSFOLK)].state;
    float ahead = draw(&self->seed, 0, 20);
    uint32_t plot = town_plot_at((wend_vec3){state->position.x + ahead * state->velocity.x, 0,
                                             state->position.z + ahead * state->velocity.z});
    for (const citizen* it = self->agents; it < self->agents + TOWNSFOLK; it++)
        if (!self->town.houses[plot].stands && house_distance(&self->town, plot, it->state.position,
                                                              it->state.position) < building_gap)
            return;
    out->rebakes += town_rebuild(&self->town, plot);
    self->disturbed_at = now;
}

static void change_town(townsfolk* self, double now, tally* out) {
    REQUIRE(wend_crowd_get_tiles(self->town.level, self->crowd, lead_seconds, self->wanted,
                                 MOST_TILES, &self->wanted_count));
    for (uint32_t frame = 0; frame < FRAMES_PER_CROWD_STEP; frame++)
        out->tile_loads += town_stream(&self->town, self->wanted, self->wanted_count);
    if (wendi_random_below(&self->seed, STEPS_PER_REBUILD) == 0) rebuild_ahead(self, now, out);
    if (wendi_random_below(&self->seed, STEPS_PER_DROP) != 0) return;
    uint32_t tile = self->wanted[wendi_random_below(&self->seed, self->wanted_count)];
    REQUIRE(wend_world_unload_tile(self->town.level, tile));
    self->disturbed_at = now;
}

static void judge_move(const townsfolk* self, citizen* agent, wend_vec3 from, double now,
                       tally* out) {
    wend_vec3 to = agent->state.position;
    wend_vec3 velocity = {(float)((to.x - from.x) / seconds), 0,
                          (float)((to.z - from.z) / seconds)};
    double change = distance(velocity, agent->velocity) / seconds, radius = agent->def.radius;
    agent->velocity = velocity;
    out->speed_share = fmax(out->speed_share, distance(from, to) / seconds / agent->def.max_speed);
    if (now > self->disturbed_at + grace_seconds)
        out->acceleration_share =
            fmax(out->acceleration_share, change / agent->def.max_acceleration);
    double edge = fminf(fminf(to.x, to.z), TOWN_SIDE - fmaxf(to.x, to.z));
    out->wall_gap = fmin(out->wall_gap, edge - radius);
    out->off_floor += !(fabsf(to.y) < 0.01F);
    // The houses of other plots are further off than any walker is wide.
    uint32_t plot = town_plot_at(to);
    if (self->town.houses[plot].stands)
        out->wall_gap = fmin(out->wall_gap, house_distance(&self->town, plot, from, to) - radius);
    for (const citizen* other = self->agents; other < agent; other++)
        out->agent_gap =
            fmin(out->agent_gap, distance(other->state.position, to) - other->def.radius - radius);
}

static void judge_progress(townsfolk* self, citizen* agent, double now, tally* out) {
    out->trip_seconds = fmax(out->trip_seconds, now - agent->progress.set_out_at);
    note_stall(&agent->progress, agent->state.position, 1, false, now, out);
    if (agent->state.activity != WEND_WALKER_ARRIVED) return;
    if (distance(agent->state.position, agent->def.goal) > 1)
        fail("a walker", "has arrived far from its goal");
    out->arrivals++;
    set_out(self, agent, now);
    REQUIRE(wend_crowd_set_agent(self->town.level, self->crowd, agent->handle, &agent->def, NULL));
}

void townsfolk_step(townsfolk* self, double now, tally* out) {
    change_town(self, now, out);
    update_crowd(self->town.level, self->crowd, NULL, &self->plans, out);
    for (citizen* agent = self->agents; agent < self->agents + TOWNSFOLK; agent++) {
        wend_vec3 from = agent->state.position;
        REQUIRE(wend_crowd_get_agent(self->crowd, agent->handle, &agent->state));
        judge_move(self, agent, from, now, out);
        judge_progress(self, agent, now, out);
    }
}

uint64_t townsfolk_end(townsfolk* self) {
    for (uint32_t i = 0; i < TOWNSFOLK; i++)
        REQUIRE(wend_crowd_remove_agent(self->crowd, self->agents[i].handle));
    uint64_t lost = crowd_items_out(self->crowd);
    wend_host_destroy(self->crowd);
    lost += town_end(&self->town);
    free(self);
    return lost;
}
