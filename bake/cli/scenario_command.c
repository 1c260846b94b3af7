#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/progress.h"
#include "bake/cli/common/query.h"
#include "bake/generate/scenario_rows.h"
#include "platform/os/system.h"
#include "platform/os/thread_pool.h"

#include <inttypes.h>

enum { DEFAULT_ROWS = 1000 };

// A level does not record its map's name, so the level's own stands in. Other readers of the
// format take the name as one word.
static void write_map_name(const char* level_path, FILE* stream) {
    const char* end = level_path + wendi_stem_length(level_path);
    for (const char* at = wendi_file_name(level_path); at < end; at++)
        fputc((uint8_t)*at > ' ' ? *at : '_', stream);
    fputs(".3dmap\n", stream);
}

static void write_scenario(const char* level_path, const wendi_scenario* scenario, FILE* stream) {
    fputs("version 1\n", stream);
    write_map_name(level_path, stream);
    for (size_t i = 0; i < scenario->row_count; i++) {
        const wendi_scenario_row* row = &scenario->rows[i];
        for (size_t axis = 0; axis < 3; axis++) fprintf(stream, "%" PRId32 " ", row->start[axis]);
        for (size_t axis = 0; axis < 3; axis++) fprintf(stream, "%" PRId32 " ", row->goal[axis]);
        fprintf(stream, "%.8f %.3f\n", row->optimum, row->optimum / wendi_voxel_heuristic(row));
    }
}

static wend_status draw_rows(const wendi_arguments* arguments, wendi_scenario* scenario,
                             uint64_t* abandoned, wend_error* error) {
    wendi_baked_level baked;
    WENDI_TRY(wendi_open_level(arguments, &baked, error));
    wendi_progress progress = wendi_progress_begin();
    wendi_scenario_def def = {.row_count = arguments->rows ? arguments->rows : DEFAULT_ROWS,
                              .seed = arguments->seed,
                              .with_optima = true,
                              .max_nodes = arguments->nodes,
                              .work_limit = arguments->work_limit,
                              .progress = wendi_progress_show,
                              .progress_user = &progress};
    wendi_thread_pool_start(arguments->threads, &def.jobs);
    wend_status status = wendi_require_flight_data(arguments->operands[0], &baked.info, error);
    if (status == WEND_OK)
        status = wendi_scenario_generate(&baked, &def, scenario, abandoned, error);
    wendi_thread_pool_stop(&def.jobs);
    wendi_progress_end(&progress);
    wendi_baked_level_free(&baked);
    return status;
}

static wend_status make_scenario(const wendi_arguments* arguments, json_t* report,
                                 wend_error* error) {
    double began = wendi_clock_seconds();
    wendi_output output;
    WENDI_TRY(wendi_open_output(arguments, arguments->output, &output, error));
    wendi_scenario scenario = {0};
    uint64_t abandoned = 0;
    wend_status status = draw_rows(arguments, &scenario, &abandoned, error);
    if (status == WEND_OK) write_scenario(arguments->operands[0], &scenario, output.stream);
    size_t row_count = scenario.row_count;
    wendi_scenario_free(&scenario);
    WENDI_TRY(wendi_output_close(&output, status, error));
    if (abandoned)
        fprintf(stderr,
                "wend: warning: %" PRIu64
                " pairs were left out because their search ran out, so the rows "
                "lean to easy ones; raise --nodes or --work-limit\n",
                abandoned);
    wendi_report_count(report, "rows", row_count);
    wendi_report_count(report, "abandoned", abandoned);
    wendi_report_real(report, "seconds", wendi_clock_seconds() - began, 4);
    return WEND_OK;
}

const wendi_command wendi_command_scenario = {
    .name = "scenario",
    .usage = "LEVEL.wend -o FILE.3dscen [FLAGS]",
    .summary = "Make path queries with known optima",
    .details =
        "Draws pairs of free voxels within 5 of an obstacle, and keeps those whose shortest\n"
        "grid path is a detour. The default is 1000 rows; they do not depend on --threads.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_output, &wendi_flag_rows, &wendi_flag_seed, &wendi_flag_threads,
              &wendi_flag_work_limit, &wendi_flag_nodes},
    .required_flags = 1,
    .run = make_scenario};
