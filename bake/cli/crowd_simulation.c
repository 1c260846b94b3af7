// A crowd that walks a scenario's rows, or from one random goal to the next.
#include "bake/cli/common/files.h"
#include "bake/cli/common/query.h"
#include "bake/cli/simulation.h"
#include "bake/generate/crowd_places.h"
#include "platform/os/system.h"

#include <stdlib.h>
#include <wend/crowd.h>
#include <wend/world.h>

#define STEP_SECONDS 0.1F
#define USUAL_RADIUS 0.25F
// Tiles are loaded this long before an agent comes to them.
#define LEAD_SECONDS 30.0F

typedef struct throng {
    wendi_simulation* run;
    wendi_trips trips;
    wendi_crowd_places places;
    wend_walker_def walker;
    wend_overlay* obstacles;
    size_t bytes;
    wend_crowd* crowd;
    wend_handle* handles; // All zero for an agent that is not there.
    uint64_t arrived, left_out;
    uint32_t routed_step; // The first after which no agent was waiting for a plan, or 0.
} throng;

static wend_status get_trips(throng* self, wend_error* error) {
    const wendi_arguments* arguments = self->run->arguments;
    const char* path = arguments->scenario;
    if (!path) {
        wend_walk_options walker = {.struct_size = sizeof walker,
                                    .radius = self->walker.radius,
                                    .height = self->walker.height,
                                    .filter = wendi_filter_of(arguments),
                                    .overlay = self->obstacles};
        WENDI_TRY(wendi_crowd_places_init(&self->places, &self->run->baked, &walker,
                                          arguments->seed, error));
        return wendi_crowd_trips_draw(&self->places, arguments->crowd, &self->trips, error);
    }
    WENDI_TRY(wendi_check_scenario_kind(path, true, error));
    WENDI_TRY(wendi_trips_read(path, &self->run->baked, &self->trips, error));
    if (self->trips.count >= arguments->crowd) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_INPUT, "%s has %zu rows, and each of %u agents needs one",
                      path, self->trips.count, arguments->crowd);
}

static wend_status gather(throng* self, wend_error* error) {
    const wendi_arguments* arguments = self->run->arguments;
    const wend_level* level = self->run->baked.level;
    wend_world_info world = {.struct_size = sizeof world};
    wend_world_get_info(level, &world);
    wend_crowd_def pools = {.struct_size = sizeof pools,
                            .max_agents = arguments->crowd,
                            .max_nodes =
                                arguments->nodes ? arguments->nodes : world.suggested_nodes,
                            .seed = arguments->seed};
    self->bytes = wend_crowd_size(&pools);
    self->handles = calloc(arguments->crowd, sizeof *self->handles);
    if (!self->handles)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for %u agents", arguments->crowd);
    WENDI_TRY(wend_host_create_crowd(NULL, level, &pools, &self->crowd, error));
    wend_crowd_tactics tactics = {.struct_size = sizeof tactics,
                                  .avoidance = arguments->avoidance ? arguments->avoidance - 1 : 0};
    WENDI_TRY(wendi_read_walker_method(arguments, level, &tactics.method, error));
    WENDI_TRY(wend_crowd_set_tactics(level, self->crowd, &tactics, error));
    for (uint32_t i = 0; i < arguments->crowd; i++) {
        self->walker.goal = self->trips.items[i].goal;
        wend_status status =
            wend_crowd_add_agent(level, self->crowd, &self->walker, self->trips.items[i].start,
                                 &self->handles[i], error);
        if (status != WEND_OK && status != WEND_BAD_START) return status;
        self->left_out += status == WEND_BAD_START;
    }
    if (self->left_out < arguments->crowd) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_START, "no agent's start has floor with room for radius %g",
                      (double)self->walker.radius);
}

static bool has_no_way(const wend_walker_state* state) {
    return state->activity == WEND_WALKER_WAITING && state->status != WEND_PENDING &&
           state->status != WEND_NOT_LOADED;
}

static wend_status record_step(throng* self, wend_error* error) {
    wendi_simulation* run = self->run;
    for (uint32_t i = 0; i < run->arguments->crowd; i++) {
        wend_walker_state state = {.struct_size = sizeof state};
        if (wend_crowd_get_agent(self->crowd, self->handles[i], &state) != WEND_OK) continue;
        wendi_simulation_trace(run, (int32_t)i, state.position);
        bool has_arrived = state.activity == WEND_WALKER_ARRIVED;
        self->arrived += has_arrived;
        if (run->arguments->scenario) {
            if (has_arrived) wend_crowd_remove_agent(self->crowd, self->handles[i]);
        } else if (!run->arguments->wander && (has_arrived || has_no_way(&state))) {
            WENDI_TRY(wendi_crowd_place_draw(&self->places, &self->walker.goal, error));
            wend_crowd_set_agent(run->baked.level, self->crowd, self->handles[i], &self->walker,
                                 NULL);
        }
    }
    return WEND_OK;
}

static wend_status walk(throng* self, json_t* report, wend_error* error) {
    wendi_simulation* run = self->run;
    wend_crowd_step step = {.struct_size = sizeof step,
                            .seconds = STEP_SECONDS,
                            .jobs = &run->jobs,
                            .filter = wendi_filter_of(run->arguments),
                            .overlay = self->obstacles};
    wend_crowd_info info = {.struct_size = sizeof info};
    uint32_t emptied_step = 0;
    while (run->steps < run->arguments->steps) {
        wend_crowd_get_tiles(run->baked.level, self->crowd, LEAD_SECONDS, run->tiles,
                             run->tile_capacity, &run->tile_count);
        WENDI_TRY(wendi_simulation_load_tiles(run, error));
        double began = wendi_clock_seconds();
        wend_crowd_update(run->baked.level, self->crowd, &step, NULL);
        wendi_simulation_note_step(run, began);
        WENDI_TRY(record_step(self, error));
        wend_crowd_get_info(self->crowd, &info);
        if (!self->routed_step && info.waiting == 0) self->routed_step = run->steps;
        if (!emptied_step && info.agent_count == 0) emptied_step = run->steps;
    }
    wendi_report_count(report, "arrived", self->arrived);
    wendi_report_count(report, "left_out", self->left_out);
    wendi_report_count(report, "replans", info.replans);
    wendi_report_count(report, "crowd_bytes", self->bytes);
    if (self->routed_step)
        wendi_report_real(report, "routed_seconds", self->routed_step * (double)STEP_SECONDS, 1);
    if (emptied_step)
        wendi_report_real(report, "emptied_seconds", emptied_step * (double)STEP_SECONDS, 1);
    return WEND_OK;
}

static wend_status run_crowd(throng* self, json_t* report, wend_error* error) {
    const wendi_arguments* arguments = self->run->arguments;
    if (!(self->walker.radius >= 1e-3F))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "a walker's --radius is at least 0.001");
    WENDI_TRY(wendi_require_walker_search(arguments, &self->run->baked.info, error));
    WENDI_TRY(wendi_make_obstacles(arguments, &self->run->baked, &self->obstacles, error));
    WENDI_TRY(get_trips(self, error));
    WENDI_TRY(gather(self, error));
    return walk(self, report, error);
}

wend_status wendi_simulate_crowd(wendi_simulation* run, json_t* report, wend_error* error) {
    const wendi_arguments* arguments = run->arguments;
    wendi_optional_length radius = arguments->agent_radius;
    throng self = {
        .run = run,
        .walker = {.struct_size = sizeof self.walker,
                   .flags = arguments->wander ? WEND_WALKER_WANDERS : WEND_WALKER_HAS_GOAL,
                   .radius = radius.is_given ? radius.value : USUAL_RADIUS * run->metre,
                   .height = arguments->walker_height}};
    wend_status status = run_crowd(&self, report, error);
    free(self.trips.items);
    wend_host_destroy(self.crowd);
    wend_host_destroy(self.obstacles);
    free(self.handles);
    return status;
}
