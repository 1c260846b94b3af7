#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/progress.h"
#include "bake/cli/common/query.h"
#include "bake/cli/common/report.h"
#include "bake/generate/scenario_rows.h"
#include "bake/generate/streamed_path.h"
#include "platform/os/system.h"

#include <stdlib.h>

static size_t limit_rows(const wendi_arguments* arguments, size_t count) {
    return arguments->rows && arguments->rows < count ? arguments->rows : count;
}

static wend_status get_voxel_rows(const wendi_arguments* arguments, const wendi_baked_level* baked,
                                  wendi_scenario* scenario, wend_error* error) {
    if (!arguments->random) return wendi_scenario_read(arguments->operands[1], scenario, error);
    wendi_progress progress = wendi_progress_begin();
    wendi_scenario_def def = {.row_count = (uint32_t)limit_rows(arguments, arguments->random),
                              .seed = arguments->seed,
                              .radius = arguments->radius,
                              .progress = wendi_progress_show,
                              .progress_user = &progress};
    uint64_t abandoned = 0;
    wend_status status = wendi_scenario_generate(baked, &def, scenario, &abandoned, error);
    wendi_progress_end(&progress);
    return status;
}

static wend_status get_flier_trips(const wendi_arguments* arguments, const wendi_baked_level* baked,
                                   wendi_trips* trips, wend_error* error) {
    wendi_scenario scenario;
    WENDI_TRY(get_voxel_rows(arguments, baked, &scenario, error));
    wend_status status = wendi_trips_of_voxels(&scenario, &baked->info, trips, error);
    wendi_scenario_free(&scenario);
    return status;
}

static wend_status get_trips(const wendi_arguments* arguments, const wendi_tool_query* query,
                             wendi_trips* trips, wend_error* error) {
    const char* path = arguments->operands[1];
    bool walks = query->finder.walk_context != NULL;
    if (path) WENDI_TRY(wendi_check_scenario_kind(path, walks, error));
    if (!walks) return get_flier_trips(arguments, &query->baked, trips, error);
    if (path) return wendi_trips_read(path, &query->baked, trips, error);
    WENDI_TRY(wendi_trips_allocate(limit_rows(arguments, arguments->random), trips, error));
    return wendi_walker_trips_draw(&query->finder, &query->baked, arguments->seed, trips, error);
}

static wendi_answer answer_row(wendi_tool_query* query, const wendi_trip* row,
                               wend_error* streaming) {
    double began = wendi_clock_seconds();
    wendi_answer answer = {.status = wendi_find_streamed_path(&query->baked, &query->finder,
                                                              row->start, row->goal, streaming)};
    answer.microseconds = (wendi_clock_seconds() - began) * 1e6;
    answer.fell_back = query->finder.path.flags & WEND_PATH_FELL_BACK;
    answer.work = query->finder.path.work;
    if (answer.status == WEND_OK && row->optimum > 0)
        answer.length_ratio = wendi_path_finder_length(&query->finder) / row->optimum;
    return answer;
}

static void write_path(const wendi_tool_query* query, wend_status status, FILE* stream) {
    const wend_path* path = &query->finder.path;
    for (uint32_t i = 0; status == WEND_OK && i < path->point_count; i++) {
        if (i > 0) fputc(' ', stream);
        wendi_write_point(stream, &query->baked, path->points[i], ' ');
    }
    fputs(status == WEND_OK ? "\n" : "none\n", stream);
}

// `paths` may be NULL.
static wend_status answer_rows(wendi_tool_query* query, const wendi_trips* trips, FILE* paths,
                               json_t* report, wend_error* error) {
    size_t count = trips->count;
    wendi_answer* answers = calloc(count + 1, sizeof *answers);
    if (!answers) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for %zu rows", count);
    wendi_progress progress = wendi_progress_begin();
    wend_error streaming = {0};
    for (size_t i = 0; i < count && streaming.status == WEND_OK; i++) {
        wendi_progress_show("answering rows", (float)i / (float)count, &progress);
        answers[i] = answer_row(query, &trips->items[i], &streaming);
        if (paths) write_path(query, answers[i].status, paths);
    }
    wendi_progress_end(&progress);
    if (streaming.status == WEND_OK) wendi_report_answers(report, answers, count);
    wendi_report_count(report, "query_bytes", query->finder.context_bytes);
    free(answers);
    return streaming.status == WEND_OK
               ? WEND_OK
               : WENDI_FAIL(error, streaming.status, "%s", streaming.message);
}

static wend_status run_level(const wendi_arguments* arguments, FILE* paths, json_t* report,
                             wend_error* error) {
    wendi_tool_query query;
    WENDI_TRY(wendi_tool_query_open(arguments, &query, error));
    wendi_trips trips = {0};
    wend_status status = get_trips(arguments, &query, &trips, error);
    trips.count = limit_rows(arguments, trips.count);
    if (status == WEND_OK) status = answer_rows(&query, &trips, paths, report, error);
    free(trips.items);
    wendi_tool_query_close(&query);
    return status;
}

static wend_status run(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    bool has_scenario = arguments->operand_count == 2;
    if (has_scenario == (arguments->random > 0))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "give a SCENARIO or --random N%s",
                          has_scenario ? ", not both" : "");
    if (!arguments->paths) return run_level(arguments, NULL, report, error);
    wendi_output paths;
    WENDI_TRY(wendi_open_output(arguments, arguments->paths, &paths, error));
    return wendi_output_close(&paths, run_level(arguments, paths.stream, report, error), error);
}

const wendi_command wendi_command_run = {
    .name = "run",
    .usage = "LEVEL.wend (SCENARIO | --random N) [FLAGS]",
    .summary = "Answer and time many path queries",
    .details = "SCENARIO is a .3dscen file for fliers, or a .walkscen file for walkers.\n"
               "Rows are answered in order on one thread.\n"
               "Rows with no path are counted by status, and do not make the command fail.",
    .least_operands = 1,
    .most_operands = 2,
    .flags = {&wendi_flag_random,       &wendi_flag_seed,          &wendi_flag_rows,
              &wendi_flag_paths,        &wendi_flag_fly,           &wendi_flag_walk,
              &wendi_flag_radius,       &wendi_flag_walker_height, &wendi_flag_clearance,
              &wendi_flag_snap,         &wendi_flag_method,        &wendi_flag_work_limit,
              &wendi_flag_nodes,        &wendi_flag_margin,        &wendi_flag_altitude,
              &wendi_flag_above_ground, &wendi_flag_blocker,       &wendi_flag_obstacle,
              &wendi_flag_area_cost,    &wendi_flag_close_area,    &wendi_flag_resident},
    .run = run};
