// One squad hunts a player, and another runs errands, in one debris field with drifting blockers.
#include "bake/generate/player.h"
#include "perf/soak/levels.h"
#include "perf/soak/pools.h"
#include "tests/support/volume_oracle.h"

#include <stdlib.h>

enum { SIDE = 128, HUNTERS = 0, COURIERS = 1, SQUADS = 2, SQUAD_SIZE = 12, BLOCKERS = 12 };

static const double seconds = 1.0 / FRAME_RATE, min_range = 10, max_range = 40, blocker_size = 5;
// Longer than any flier takes to stop. What appears in its way may be hit until then.
static const double grace_seconds = 1.5;

typedef struct flier {
    wend_handle handle;
    wend_flier_def def;
    wend_vec3 position, velocity; // the velocity is from the positions
    progress progress;
    double leaves_at;
    uint32_t clear_of; // a bit for each blocker
    bool has_arrived;
} flier;

typedef struct blocker {
    wend_handle handle;
    wend_volume_def def;
    wend_vec3 drift; // in a frame
    double rests_at, ends_at;
} blocker;

struct fliers {
    dense_map map;
    wend_level* level;
    wend_overlay* overlay;
    wend_squad* squads[SQUADS];
    uint64_t plans[SQUADS];
    flier agents[SQUADS][SQUAD_SIZE];
    blocker blockers[BLOCKERS];
    wendi_player player;
    uint64_t seed;
};

static wend_vec3 draw_place(fliers* self, wend_vec3 near, float most) {
    wend_fly_options options = {.struct_size = sizeof options, .radius = 1, .snap = 4};
    wend_vec3 place;
    REQUIRE(wend_fly_random_point(self->level, near, most, &options, &self->seed, &place));
    return place;
}

// Every other place is near a wall, and many of those are inside a wreck.
static wend_vec3 draw_goal(fliers* self) {
    const wendi_player* player = &self->player;
    wend_vec3 haunt = player->haunts[wendi_random_below(&self->seed, player->haunt_count)];
    return wendi_random_below(&self->seed, 2) ? haunt : draw_place(self, haunt, INFINITY);
}

static void spawn(fliers* self, uint32_t squad, flier* agent, double now) {
    uint64_t* seed = &self->seed;
    *agent = (flier){.def = {.struct_size = sizeof agent->def}};
    agent->def.flags = squad == COURIERS ? WEND_FLIER_HAS_GOAL : 0;
    agent->def.radius = draw(seed, 0.4, 1);
    agent->def.max_speed = draw(seed, 16, 24);
    agent->def.max_acceleration = draw(seed, 30, 50);
    agent->def.goal = draw_goal(self);
    agent->leaves_at = now + draw(seed, 20, 600);
    for (bool is_apart = false; !is_apart;) {
        agent->position = draw_place(self, self->player.haunts[0], INFINITY);
        is_apart = true;
        for (const flier* other = self->agents[squad]; other < self->agents[squad] + SQUAD_SIZE;
             other++)
            is_apart &= other == agent || distance(other->position, agent->position) > 16;
    }
    agent->progress = (progress){agent->position, now, now};
    REQUIRE(wend_squad_add_agent(self->level, self->squads[squad], &agent->def, agent->position,
                                 &agent->handle, NULL));
}

// Each appears near a flier, drifts, rests and is replaced.
static void move_blocker(fliers* self, blocker* it, double now) {
    uint64_t* seed = &self->seed;
    if (now >= it->ends_at) {
        if (it->handle.generation)
            REQUIRE(wend_overlay_remove(self->level, self->overlay, it->handle, NULL));
        uint32_t pick = wendi_random_below(seed, SQUADS * SQUAD_SIZE);
        wend_vec3 near = self->agents[pick % SQUADS][pick / SQUADS].position;
        it->def = test_random_volume(draw_place(self, near, 25), (float)blocker_size, seed);
        it->drift.x = draw(seed, -2 * seconds, 2 * seconds);
        it->drift.y = draw(seed, -2 * seconds, 2 * seconds);
        it->drift.z = draw(seed, -2 * seconds, 2 * seconds);
        it->rests_at = now + draw(seed, 0, 8);
        it->ends_at = it->rests_at + draw(seed, 2, 12);
        REQUIRE(wend_overlay_add_volume(self->level, self->overlay, &it->def, &it->handle, NULL));
    } else if (now < it->rests_at) {
        wend_vec3 *at = &it->def.position, *end = &it->def.end, by = it->drift;
        *at = (wend_vec3){at->x + by.x, at->y + by.y, at->z + by.z};
        *end = (wend_vec3){end->x + by.x, end->y + by.y, end->z + by.z};
        REQUIRE(wend_overlay_move_volume(self->level, self->overlay, it->handle, &it->def, NULL));
    }
}

fliers* fliers_begin(const wend_host* host, uint64_t seed) {
    fliers* self = allocate(sizeof *self);
    self->seed = seed;
    self->level = load_blob(host, bake_field(host, SIDE, seed, &self->map));
    wendi_baked_level baked = {.level = self->level, .info.struct_size = sizeof baked.info};
    REQUIRE(wend_level_get_info(self->level, &baked.info));
    wend_fly_options options = {.struct_size = sizeof options, .radius = 1};
    REQUIRE(wendi_player_init(&self->player, &baked, &options, 12, seed, NULL));
    REQUIRE(wend_host_create_overlay(host, self->level, NULL, &self->overlay, NULL));
    wend_squad_def def = {.struct_size = sizeof def, .max_agents = SQUAD_SIZE, .seed = seed};
    for (uint32_t squad = 0; squad < SQUADS; squad++) {
        REQUIRE(wend_host_create_squad(host, self->level, &def, &self->squads[squad], NULL));
        for (uint32_t i = 0; i < SQUAD_SIZE; i++) spawn(self, squad, &self->agents[squad][i], 0);
    }
    return self;
}

// To the nearest blocked voxel, or 2 if that is less.
static double wall_distance(const dense_map* map, wend_vec3 point) {
    const double at[3] = {point.x, point.y, point.z};
    int32_t low[3], high[3], cell[3];
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = (int32_t)fmax(at[axis] - 2, 0);
        high[axis] = (int32_t)fmin(at[axis] + 2, map->size[axis] - 1);
    }
    double least = 4;
    for (cell[2] = low[2]; cell[2] <= high[2]; cell[2]++)
        for (cell[1] = low[1]; cell[1] <= high[1]; cell[1]++)
            for (cell[0] = low[0]; cell[0] <= high[0]; cell[0]++) {
                if (!dense_map_blocked(map, cell)) continue;
                double square = 0;
                for (size_t axis = 0; axis < 3; axis++) {
                    double gap = fabs(at[axis] - cell[axis] - 0.5) - 0.5;
                    square += gap > 0 ? gap * gap : 0;
                }
                least = square < least ? square : least;
            }
    return sqrt(least);
}

// Once it is clear of a blocker that has come to rest, a flier must stay so.
static void judge_blockers(const fliers* self, flier* agent, double now, tally* out) {
    for (uint32_t i = 0; i < BLOCKERS; i++) {
        const blocker* it = &self->blockers[i];
        double gap =
            distance(it->def.position, agent->position) > 3 * blocker_size
                ? 1
                : oracle_volume_gap(&it->def, agent->position, agent->position) - agent->def.radius;
        bool is_settled = now > it->rests_at + grace_seconds;
        if (is_settled && agent->clear_of >> i & 1)
            out->obstacle_gap = fmin(out->obstacle_gap, gap);
        agent->clear_of = (agent->clear_of & ~(1U << i)) | (uint32_t)(is_settled && gap > 0) << i;
    }
}

static void judge_move(const fliers* self, flier* agent, wend_vec3 to, tally* out) {
    wend_vec3 from = agent->position;
    wend_vec3 velocity = {(to.x - from.x) * FRAME_RATE, (to.y - from.y) * FRAME_RATE,
                          (to.z - from.z) * FRAME_RATE};
    out->speed_share = fmax(out->speed_share, distance(from, to) / seconds / agent->def.max_speed);
    out->acceleration_share =
        fmax(out->acceleration_share,
             distance(velocity, agent->velocity) / seconds / agent->def.max_acceleration);
    out->wall_gap = fmin(out->wall_gap, wall_distance(&self->map, to) - agent->def.radius);
    agent->position = to;
    agent->velocity = velocity;
}

static bool is_goal_covered(const fliers* self, const flier* agent) {
    for (const blocker* it = self->blockers; it < self->blockers + BLOCKERS; it++)
        if (distance(it->def.position, agent->def.goal) < 3 * blocker_size &&
            oracle_volume_gap(&it->def, agent->def.goal, agent->def.goal) < 2)
            return true;
    return false;
}

// A hunter's trip ends whenever it is in range.
static void judge_progress(fliers* self, uint32_t squad, flier* agent,
                           const wend_flier_state* state, double now, tally* out) {
    double range = distance(agent->position, wendi_player_position(&self->player));
    bool is_there = squad == HUNTERS ? range >= min_range && range <= max_range
                                     : state->activity == WEND_FLIER_ARRIVED;
    bool is_excused = is_there || state->status == WEND_UNREACHABLE ||
                      (squad == COURIERS && is_goal_covered(self, agent));
    judge_blockers(self, agent, now, out);
    note_stall(&agent->progress, agent->position, 2, is_excused, now, out);
    out->trip_seconds = fmax(out->trip_seconds, now - agent->progress.set_out_at);
    if (is_there) agent->progress.set_out_at = now;
    if (squad == HUNTERS || !is_there) return;
    if (!agent->has_arrived && distance(agent->position, agent->def.goal) > 1.001)
        fail("a flier", "has arrived far from its goal");
    out->arrivals += !agent->has_arrived;
    agent->has_arrived = wendi_random_below(&self->seed, FRAME_RATE) != 0;
    if (agent->has_arrived) return;
    for (wend_vec3 old = agent->def.goal; distance(old, agent->def.goal) < 4;)
        agent->def.goal = draw_goal(self);
    REQUIRE(
        wend_squad_set_agent(self->level, self->squads[squad], agent->handle, &agent->def, NULL));
}

static void step_squad(fliers* self, uint32_t squad, double now, tally* out) {
    wend_squad_step step = {.struct_size = sizeof step,
                            .seconds = (float)seconds,
                            .overlay = self->overlay,
                            .target = wendi_player_position(&self->player)};
    REQUIRE(wend_squad_update(self->level, self->squads[squad], &step, NULL));
    wend_squad_info info = {.struct_size = sizeof info};
    REQUIRE(wend_squad_get_info(self->squads[squad], &info));
    out->work += info.work;
    out->plans += info.replans - self->plans[squad];
    out->updates++;
    self->plans[squad] = info.replans;
    flier* agents = self->agents[squad];
    for (flier* agent = agents; agent < agents + SQUAD_SIZE; agent++) {
        wend_flier_state state = {.struct_size = sizeof state};
        REQUIRE(wend_squad_get_agent(self->squads[squad], agent->handle, &state));
        judge_move(self, agent, state.position, out);
        judge_progress(self, squad, agent, &state, now, out);
        for (const flier* other = agents; other < agent; other++)
            out->agent_gap = fmin(out->agent_gap, distance(agent->position, other->position) -
                                                      agent->def.radius - other->def.radius);
    }
    // Only one that has just ended a trip leaves, so that none is let off being stuck.
    for (flier* agent = agents; agent < agents + SQUAD_SIZE; agent++) {
        if (now < agent->leaves_at || agent->progress.set_out_at < now) continue;
        REQUIRE(wend_squad_remove_agent(self->squads[squad], agent->handle));
        spawn(self, squad, agent, now);
    }
}

void fliers_step(fliers* self, double now, tally* out) {
    REQUIRE(wendi_player_fly(&self->player, seconds, NULL));
    for (uint32_t i = 0; i < BLOCKERS; i++) move_blocker(self, &self->blockers[i], now);
    if (wendi_random_below(&self->seed, 30 * FRAME_RATE) == 0) {
        wend_squad_tactics tactics = {.struct_size = sizeof tactics,
                                      .formation =
                                          wendi_random_below(&self->seed, WEND_FORMATION_NONE + 1),
                                      .engage_range = (float)max_range};
        REQUIRE(wend_squad_set_tactics(self->level, self->squads[HUNTERS], &tactics, NULL));
    }
    for (uint32_t squad = 0; squad < SQUADS; squad++) step_squad(self, squad, now, out);
}

uint64_t fliers_end(fliers* self) {
    uint64_t lost = 0;
    for (uint32_t squad = 0; squad < SQUADS; squad++) {
        for (uint32_t i = 0; i < SQUAD_SIZE; i++)
            REQUIRE(wend_squad_remove_agent(self->squads[squad], self->agents[squad][i].handle));
        lost += squad_items_out(self->squads[squad]);
        wend_host_destroy(self->squads[squad]);
    }
    for (uint32_t i = 0; i < BLOCKERS; i++)
        REQUIRE(wend_overlay_remove(self->level, self->overlay, self->blockers[i].handle, NULL));
    lost += overlay_items_out(self->overlay);
    wend_host_destroy(self->overlay);
    wendi_path_finder_free(&self->player.finder);
    wend_host_destroy(self->level);
    free(self->map.bits);
    free(self);
    return lost;
}
