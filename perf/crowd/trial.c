// Times a crowd that walks from one random goal to the next, in thread CPU time. Given the surface,
// DetourCrowd walks from the same starts to the same first goals, in turns of 50 steps. Prints one
// JSON object.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <wend/crowd.h>

#include "bake/generate/crowd_places.h"
#include "perf/crowd/detour_crowd.h"
#include "perf/mesh/obstacles.h"
#include "perf/standalone/host.h"

enum { TURN_STEPS = 50 };

static const float radius = 0.25F, step_seconds = 0.1F;

typedef struct trial {
    wendi_baked_level baked;
    wendi_crowd_places places;
    wendi_trips trips;
    float range;
    wend_crowd* crowd;
    wend_handle* handles;
    bool* was_routed;
    double microseconds;
    uint32_t routed_step; // the first after which every walker had a whole route
} trial;

static double thread_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static wend_vec3 goal_near(trial* self, wend_vec3 start) {
    wend_walk_options options = self->places.options;
    options.snap = 1;
    wend_floor_point goal = {.struct_size = sizeof goal, .point = start};
    wend_walk_random_point(self->baked.level, start, self->range, &options, &self->places.seed,
                           &goal);
    return goal.point;
}

static wend_walker_def bound_for(wend_vec3 goal) {
    return (wend_walker_def){
        .struct_size = sizeof(wend_walker_def), .flags = WEND_WALKER_HAS_GOAL, .goal = goal};
}

static void step_wend(trial* self, uint32_t number) {
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = step_seconds};
    double began = thread_microseconds();
    wend_crowd_update(self->baked.level, self->crowd, &step, NULL);
    self->microseconds += thread_microseconds() - began;
    bool all_routed = true;
    for (size_t i = 0; i < self->trips.count; i++) {
        wend_walker_state state = {.struct_size = sizeof state};
        wend_crowd_get_agent(self->crowd, self->handles[i], &state);
        self->was_routed[i] |= state.status == WEND_OK;
        all_routed &= self->was_routed[i];
        if (state.activity != WEND_WALKER_ARRIVED) continue;
        wend_walker_def def = bound_for(goal_near(self, state.position));
        wend_crowd_set_agent(self->baked.level, self->crowd, self->handles[i], &def, NULL);
    }
    if (all_routed && !self->routed_step) self->routed_step = number + 1;
}

static detour_crowd* gather_peer(const trial* self, const char* surface, float cell) {
    obstacles level = obstacles_read(surface);
    if (!level.triangles) fail(surface, "is not a mesh");
    wend_vec3* corners = obstacle_corners(&level);
    detour_crowd* peer = detour_crowd_create(corners, level.count, (walker){radius, 2, 0.9F, cell},
                                             (uint32_t)self->trips.count);
    if (!peer) fail(surface, "Recast made no mesh");
    for (uint32_t i = 0; i < self->trips.count; i++) {
        detour_crowd_add(peer, self->trips.items[i].start);
        detour_crowd_send(peer, i, self->trips.items[i].goal);
    }
    free(corners);
    obstacles_free(&level);
    return peer;
}

static double step_peer(trial* self, detour_crowd* peer) {
    double began = thread_microseconds();
    detour_crowd_update(peer, step_seconds);
    double spent = thread_microseconds() - began;
    for (uint32_t i = 0; i < self->trips.count; i++)
        if (detour_crowd_has_arrived(peer, i))
            detour_crowd_send(peer, i, goal_near(self, detour_crowd_position(peer, i)));
    return spent;
}

int main(int argc, char** argv) {
    if (argc != 5 && argc != 7) {
        fputs("usage: wend_crowd_trial LEVEL.wend AGENTS STEPS GOAL_RANGE [SURFACE CELL]\n",
              stderr);
        return 2;
    }
    uint32_t count = (uint32_t)strtoul(argv[2], NULL, 10),
             steps = (uint32_t)strtoul(argv[3], NULL, 10);
    if (count == 0 || steps == 0) fail("AGENTS and STEPS", "must be above zero");
    trial self = {.range = strtof(argv[4], NULL),
                  .handles = allocate(count * sizeof *self.handles),
                  .was_routed = allocate(count * sizeof(bool))};
    wend_crowd_def pools = {.struct_size = sizeof pools, .max_agents = count};
    size_t bytes = wend_crowd_size(&pools);
    void* block = allocate(bytes + 1);
    wend_error error = {.message = "the crowd cannot be made"};
    wend_walk_options walker = {.struct_size = sizeof walker, .radius = radius};
    if (wendi_baked_level_read(argv[1], &self.baked, &error) ||
        wendi_crowd_places_init(&self.places, &self.baked, &walker, 0, &error) ||
        wendi_crowd_trips_draw(&self.places, count, &self.trips, &error) ||
        wend_crowd_init(self.baked.level, &pools, block, bytes, &self.crowd, NULL))
        fail("input", error.message);
    for (uint32_t i = 0; i < count; i++) {
        wendi_trip* trip = &self.trips.items[i];
        trip->goal = goal_near(&self, trip->start);
        self.was_routed[i] = false;
        wend_walker_def def = bound_for(trip->goal);
        if (wend_crowd_add_agent(self.baked.level, self.crowd, &def, trip->start, &self.handles[i],
                                 &error))
            fail("start", error.message);
    }
    detour_crowd* peer = argc == 7 ? gather_peer(&self, argv[5], strtof(argv[6], NULL)) : NULL;
    double peer_microseconds = 0;
    for (uint32_t first = 0; first < steps; first += TURN_STEPS) {
        uint32_t end = first + TURN_STEPS < steps ? first + TURN_STEPS : steps;
        for (uint32_t step = first; step < end; step++) step_wend(&self, step);
        for (uint32_t step = first; step < end && peer; step++)
            peer_microseconds += step_peer(&self, peer);
    }
    uint32_t peer_routed = 0;
    for (uint32_t i = 0; i < count && peer; i++) peer_routed += detour_crowd_has_route(peer, i);
    printf("{\"mean_us\": %.1f, \"bytes\": %zu, \"routed_step\": %u, \"detour_mean_us\": %.1f, "
           "\"detour_routed\": %u}\n",
           self.microseconds / steps, bytes, self.routed_step, peer_microseconds / steps,
           peer_routed);
    detour_crowd_free(peer);
    free(block);
    free(self.handles);
    free(self.was_routed);
    free(self.trips.items);
    wendi_baked_level_free(&self.baked);
    return 0;
}
