// What `wend simulate` does alike for a squad and a crowd.
#ifndef WENDI_CLI_SIMULATION_H
#define WENDI_CLI_SIMULATION_H

#include "bake/cli/common/flags.h"
#include "bake/cli/common/report.h"

#include <stdio.h>

typedef struct wendi_simulation {
    const wendi_arguments* arguments;
    wendi_baked_level baked;
    float metre; // In the level's unit.
    wend_jobs jobs;
    FILE* trace; // Or NULL.
    uint32_t steps;
    double total_us, max_us;
    uint32_t* tiles; // Those that the agents want. There is room for all of a world that streams.
    uint32_t tile_capacity, tile_count;
    uint32_t tile_loads;
    uint64_t max_resident_bytes;
} wendi_simulation;

// Loads `run->tiles`, the first most, as far as they fit. Call it before each update.
wend_status wendi_simulation_load_tiles(wendi_simulation* run, wend_error* error);

// Counts an update that began at that reading of wendi_clock_seconds.
void wendi_simulation_note_step(wendi_simulation* run, double began);

// Traces an agent's position after the last step.
void wendi_simulation_trace(const wendi_simulation* run, int32_t agent, wend_vec3 position);

wend_status wendi_simulate_squad(wendi_simulation* run, json_t* report, wend_error* error);
wend_status wendi_simulate_crowd(wendi_simulation* run, json_t* report, wend_error* error);

#endif
