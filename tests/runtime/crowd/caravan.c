#include "tests/runtime/crowd/caravan.h"

#include <math.h>

wend_baker* caravan_baker(const estate* site, double tile_size) {
    wend_baker* baker;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    wend_ground_def ground = {sizeof ground, .bounds_min = {0, -2, 0},
                              .bounds_max = {ESTATE_SIDE, 30, ESTATE_SIDE}};
    wend_box_def floor = {sizeof floor, .min = {0, -1, 0}, .max = {ESTATE_SIDE, 0, ESTATE_SIDE}};
    REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_box(baker, &floor, NULL), WEND_OK);
    for (uint32_t i = 0; i < site->box_count; i++)
        REQUIRE_STATUS(wend_baker_add_box(baker, &site->boxes[i], NULL), WEND_OK);
    wend_world_def world = {sizeof world, .tile_size = tile_size};
    if (tile_size > 0) REQUIRE_STATUS(wend_baker_set_world(baker, &world, NULL), WEND_OK);
    return baker;
}

caravan* caravan_new(const estate* site, wend_baker* baker, size_t tile_room) {
    caravan* self = test_allocate(sizeof *self);
    self->site = *site;
    self->held = tenancy_of(test_finish_bake(baker), tile_room ? tile_room : CARAVAN_ROOM);
    wend_world_info info = {.struct_size = sizeof info};
    wend_world_get_info(self->held.level, &info);
    for (uint32_t tile = 0; !tile_room && tile < info.tile_count; tile++)
        tenancy_load(&self->held, tile, 0);
    self->step = (wend_crowd_step){.struct_size = sizeof self->step, .seconds = 0.1F};
    wend_crowd_def def = {sizeof def, .max_agents = CARAVAN_AGENTS, .max_searches = 3};
    REQUIRE_STATUS(wend_host_create_crowd(NULL, self->held.level, &def, &self->crowd, NULL),
                   WEND_OK);
    return self;
}

void caravan_free(caravan* self) {
    wend_host_destroy(self->crowd);
    tenancy_free(&self->held);
    free(self);
}

wayfarer* caravan_add(caravan* self, wend_vec3 start, wend_walker_def def) {
    wayfarer* agent = &self->members[self->count++];
    def.struct_size = sizeof def;
    if (def.radius == 0) def.radius = 0.25F;
    if (def.max_speed == 0) def.max_speed = 1.4F;
    if (def.max_acceleration == 0) def.max_acceleration = 5;
    REQUIRE_STATUS(
        wend_crowd_add_agent(self->held.level, self->crowd, &def, start, &agent->handle, NULL),
        WEND_OK);
    agent->def = def;
    agent->state.struct_size = sizeof agent->state;
    REQUIRE_STATUS(wend_crowd_get_agent(self->crowd, agent->handle, &agent->state), WEND_OK);
    return agent;
}

wayfarer* caravan_send(caravan* self, wend_vec3 start, wend_vec3 goal) {
    return caravan_add(self, start, (wend_walker_def){.flags = WEND_WALKER_HAS_GOAL, .goal = goal});
}

static double gap_to_others(const caravan* self, wend_vec3 place, double radius, uint32_t count) {
    double least = INFINITY;
    for (const wayfarer* other = self->members; other < self->members + count; other++)
        if (fabsf(other->state.position.x - place.x) < 2 && !other->state.link)
            least = fmin(least, estate_distance(other->state.position, place) - other->def.radius);
    return least - radius;
}

void caravan_scatter(caravan* self, uint32_t count, uint64_t seed) {
    while (self->count < count) {
        wend_walker_def def = {.flags = WEND_WALKER_HAS_GOAL,
                               .radius = self->count % 3 ? 0.25F : 0.4F,
                               .max_speed = self->count % 5 ? 1.4F : 6,
                               .goal = estate_place(&self->site, false, 0.6, &seed)};
        wend_vec3 start = estate_place(&self->site, false, def.radius, &seed);
        if (gap_to_others(self, start, def.radius, self->count) > 0.1)
            caravan_add(self, start, def);
    }
}

uint32_t caravan_tile_at(const caravan* self, wend_vec3 place) {
    for (uint32_t tile = 0;; tile++) {
        wend_tile_info info = {.struct_size = sizeof info};
        REQUIRE_STATUS(wend_world_get_tile(self->held.level, tile, &info), WEND_OK);
        if (place.x < info.bounds_max.x && place.z < info.bounds_max.z) return tile;
    }
}

uint32_t caravan_stream(caravan* self, float seconds) {
    uint32_t tiles[256], count;
    REQUIRE_STATUS(wend_crowd_get_tiles(self->held.level, self->crowd, seconds, tiles,
                                        COUNT_OF(tiles), &count),
                   WEND_OK);
    tenancy_keep(&self->held, (wend_residency_def){.tiles = tiles, .tile_count = count});
    return count;
}

void caravan_rebake(caravan* self, const estate* site, double tile_size, wend_vec3 min,
                    wend_vec3 max) {
    tenancy changed = tenancy_of(test_finish_bake(caravan_baker(site, tile_size)), 1);
    uint32_t tiles[64], count;
    wend_world_find_tiles(changed.level, min, max, tiles, COUNT_OF(tiles), &count);
    REQUIRE(count <= COUNT_OF(tiles), "too many tiles");
    for (uint32_t i = 0; i < count; i++) {
        wend_tile_info info = {.struct_size = sizeof info};
        wend_world_get_tile(changed.level, tiles[i], &info);
        tenancy_load_blob(&self->held, changed.blob.bytes + info.blob_offset, info.blob_bytes, 0);
    }
    wend_world_reclaim(self->held.level);
    tenancy_free(&changed);
    self->site = *site;
}

static void judge_move(caravan* self, const wayfarer* agent, const wend_walker_state* was) {
    const wend_walker_state* now = &agent->state;
    const wend_vec3 still = {0};
    float seconds = self->step.seconds;
    REQUIRE(estate_distance(now->velocity, still) <= agent->def.max_speed, "too fast");
    REQUIRE(self->may_jolt || estate_distance(now->velocity, was->velocity) <=
                                  agent->def.max_acceleration * seconds,
            "agent %u jolted at " VEC3_FORMAT, agent->handle.slot, VEC3_PARTS(now->position));
    if (agent->def.flags & WEND_WALKER_HOST_MOVES) return;
    wend_vec3 expected = {was->position.x + now->velocity.x * seconds, 0,
                          was->position.z + now->velocity.z * seconds};
    REQUIRE(estate_distance(expected, now->position) < 1e-3, "moved other than by its velocity");
    if (now->link) self->last_link = now->link;
    if (now->link || was->link || estate_distance(now->velocity, still) == 0) return;
    // One that a new wall has come too near may only get further from it.
    double least =
        fmin(agent->def.radius, estate_gap(&self->site, false, was->position, was->position));
    REQUIRE(least > 0 &&
                estate_gap(&self->site, false, was->position, now->position) > least - 1e-4,
            "agent %u is too near a wall at " VEC3_FORMAT, agent->handle.slot,
            VEC3_PARTS(now->position));
}

void caravan_step(caravan* self) {
    REQUIRE_STATUS(wend_crowd_update(self->held.level, self->crowd, &self->step, NULL), WEND_OK);
    self->now += self->step.seconds;
    for (uint32_t i = 0; i < self->count; i++) {
        wayfarer* agent = &self->members[i];
        wend_walker_state was = agent->state;
        REQUIRE_STATUS(wend_crowd_get_agent(self->crowd, agent->handle, &agent->state), WEND_OK);
        judge_move(self, agent, &was);
        REQUIRE(agent->state.link ||
                    gap_to_others(self, agent->state.position, agent->def.radius, i) > -1e-4,
                "agent %u overlaps another at " VEC3_FORMAT, i, VEC3_PARTS(agent->state.position));
        if (agent->state.activity == WEND_WALKER_ARRIVED && agent->arrived_at == 0)
            agent->arrived_at = self->now;
    }
}

void caravan_run(caravan* self, double seconds) {
    for (int64_t steps = lround(seconds / self->step.seconds); steps > 0; steps--)
        caravan_step(self);
}

uint64_t caravan_plans(const caravan* self) {
    wend_crowd_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_crowd_get_info(self->crowd, &info), WEND_OK);
    return info.replans;
}
