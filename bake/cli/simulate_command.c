#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/query.h"
#include "bake/cli/simulation.h"
#include "bake/import/tile_file.h"
#include "platform/os/system.h"
#include "platform/os/thread_pool.h"
#include "runtime/format/level.h"

#include <stdlib.h>

static wend_status reserve_tiles(wendi_simulation* run, wend_error* error) {
    if (!run->baked.scratch) return WEND_OK;
    wend_world_info world = {.struct_size = sizeof world};
    wend_world_get_info(run->baked.level, &world);
    run->tile_capacity = world.tile_count;
    run->tiles = calloc(world.tile_count, sizeof *run->tiles);
    return run->tiles ? WEND_OK : WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory to list tiles");
}

wend_status wendi_simulation_load_tiles(wendi_simulation* run, wend_error* error) {
    if (!run->tiles) return WEND_OK;
    wend_residency_def def = {sizeof def, .tiles = run->tiles, .tile_count = run->tile_count};
    WENDI_TRY(wendi_tile_file_load(&run->baked, &def, &run->tile_loads, error));
    wend_world_info world = {.struct_size = sizeof world};
    wend_world_get_info(run->baked.level, &world);
    uint64_t bytes = run->baked.needs.index_bytes + world.used_tile_room;
    if (bytes > run->max_resident_bytes) run->max_resident_bytes = bytes;
    return WEND_OK;
}

void wendi_simulation_note_step(wendi_simulation* run, double began) {
    double microseconds = (wendi_clock_seconds() - began) * 1e6;
    run->steps++;
    run->total_us += microseconds;
    if (microseconds > run->max_us) run->max_us = microseconds;
}

void wendi_simulation_trace(const wendi_simulation* run, int32_t agent, wend_vec3 position) {
    if (!run->trace) return;
    fprintf(run->trace, "%u,%d,", run->steps - 1, agent);
    wendi_write_point(run->trace, &run->baked, position, ',');
    fputc('\n', run->trace);
}

static wend_status run_level(const wendi_arguments* arguments, FILE* trace, json_t* report,
                             wend_error* error) {
    wendi_simulation run = {.arguments = arguments, .trace = trace};
    WENDI_TRY(wendi_open_level(arguments, &run.baked, error));
    run.metre = wendi_metre_in(run.baked.info.unit_metres);
    if (trace) fputs("step,agent,x,y,z\n", trace);
    if (arguments->threads > 1) wendi_thread_pool_start(arguments->threads, &run.jobs);
    json_t* details = json_object();
    wend_status status = reserve_tiles(&run, error);
    if (status == WEND_OK)
        status =
            (arguments->crowd ? wendi_simulate_crowd : wendi_simulate_squad)(&run, details, error);
    if (status == WEND_OK) {
        wendi_report_count(report, "steps", run.steps);
        wendi_report_real(report, "mean_us", run.total_us / (run.steps ? run.steps : 1), 1);
        wendi_report_real(report, "max_us", run.max_us, 1);
        json_object_update(report, details);
    }
    if (status == WEND_OK && run.tiles) {
        wendi_report_count(report, "index_bytes", run.baked.needs.index_bytes);
        wendi_report_count(report, "tile_loads", run.tile_loads);
        wendi_report_count(report, "max_resident_bytes", run.max_resident_bytes);
    }
    json_decref(details);
    free(run.tiles);
    if (arguments->threads > 1) wendi_thread_pool_stop(&run.jobs);
    wendi_baked_level_free(&run.baked);
    return status;
}

static wend_status check_flags(const wendi_arguments* arguments, wend_error* error) {
    if (!arguments->squad == !arguments->crowd)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "give --squad N or --crowd N, and not both");
    if (arguments->crowd && (arguments->formation || arguments->blockers.count))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--formation and --blocker are for a squad");
    if (arguments->squad && (arguments->scenario || arguments->avoidance || arguments->wander ||
                             arguments->method || arguments->nodes))
        return WENDI_FAIL(
            error, WEND_BAD_ARGUMENT,
            "--scenario, --avoidance, --wander, --method and --nodes are for a crowd");
    if (arguments->squad && arguments->walker_height > 0)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--height is for a crowd");
    if (arguments->scenario && arguments->wander)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "give --scenario or --wander, not both");
    return arguments->squad ? wendi_refuse_ground_flags(arguments, error)
                            : wendi_refuse_flight_flags(arguments, error);
}

static wend_status simulate(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    WENDI_TRY(check_flags(arguments, error));
    if (!arguments->trace) return run_level(arguments, NULL, report, error);
    wendi_output trace;
    WENDI_TRY(wendi_open_output(arguments, arguments->trace, &trace, error));
    return wendi_output_close(&trace, run_level(arguments, trace.stream, report, error), error);
}

const wendi_command wendi_command_simulate = {
    .name = "simulate",
    .usage = "LEVEL.wend (--squad N | --crowd N) --steps N [FLAGS]",
    .summary = "Fly a squad or walk a crowd, and time each update",
    .details = "A squad's step is 1/60 s, and its radius is 1 unless --radius says otherwise.\n"
               "A crowd's are 0.1 s and 0.25.\n"
               "`wend view --trace` plays the trace.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_steps,        &wendi_flag_squad,        &wendi_flag_crowd,
              &wendi_flag_agent_radius, &wendi_flag_formation,    &wendi_flag_margin,
              &wendi_flag_altitude,     &wendi_flag_above_ground, &wendi_flag_blocker,
              &wendi_flag_obstacle,     &wendi_flag_area_cost,    &wendi_flag_close_area,
              &wendi_flag_scenario,     &wendi_flag_wander,       &wendi_flag_walker_height,
              &wendi_flag_avoidance,    &wendi_flag_method,       &wendi_flag_nodes,
              &wendi_flag_seed,         &wendi_flag_trace,        &wendi_flag_step_threads,
              &wendi_flag_resident},
    .required_flags = 1,
    .run = simulate};
