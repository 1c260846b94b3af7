#include "bake/cli/command.h"
#include "bake/cli/common/blockers.h"
#include "bake/cli/common/files.h"
#include "bake/viewer/content.h"

static wend_status add_trace(const wendi_arguments* arguments, const wendi_baked_level* baked,
                             json_t* content, json_t* report, wend_error* error) {
    wendi_baked_level streamed = {0};
    if (arguments->resident) WENDI_TRY(wendi_open_level(arguments, &streamed, error));
    wendi_residency_log log = {.world = &streamed};
    bool streams = streamed.scratch != NULL;
    wendi_page_lattice lattice = wendi_lattice_of(baked);
    size_t count = 0;
    wend_status status = wendi_content_add_trace(content, arguments->shown_trace, &lattice,
                                                 streams ? &log : NULL, &count, error);
    wendi_baked_level_free(&streamed);
    WENDI_TRY(status);
    wendi_report_count(report, "agents", count);
    if (streams) {
        wendi_report_count(report, "tile_loads", log.loads);
        wendi_report_count(report, "max_resident_bytes", log.most_bytes);
    }
    return WEND_OK;
}

static wend_status add_overlays(const wendi_arguments* arguments, const wendi_baked_level* baked,
                                json_t* content, json_t* report, wend_error* error) {
    size_t count = 0;
    if (arguments->shown_paths) {
        WENDI_TRY(wendi_content_add_paths(content, arguments->shown_paths, baked, &count, error));
        wendi_report_count(report, "paths", count);
    }
    return arguments->shown_trace ? add_trace(arguments, baked, content, report, error) : WEND_OK;
}

static wend_status gather(const wendi_arguments* arguments, json_t* content, json_t* report,
                          wend_error* error) {
    wendi_baked_level baked;
    // The page shows every tile.
    wendi_arguments whole = *arguments;
    whole.resident = 0;
    WENDI_TRY(wendi_open_level(&whole, &baked, error));
    // Pages get passed round, so they do not name the folder.
    wendi_report_text(content, "name", wendi_file_name(arguments->operands[0]));
    wend_status status = add_overlays(arguments, &baked, content, report, error);
    wend_overlay* blockers = NULL;
    if (status == WEND_OK) status = wendi_make_blockers(arguments, &baked, &blockers, error);
    if (status == WEND_OK) status = wendi_content_add_level(content, &baked, blockers, error);
    wend_host_destroy(blockers);
    wendi_baked_level_free(&baked);
    return status;
}

static wend_status view(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    if (arguments->resident && !arguments->shown_trace)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--resident needs --trace");
    WENDI_TRY(wendi_page_check(error));
    wendi_output output;
    WENDI_TRY(wendi_open_output(arguments, arguments->output, &output, error));
    wendi_report_text(report, "page", arguments->output);
    json_t* content = json_object();
    wend_status status = gather(arguments, content, report, error);
    if (status == WEND_OK) status = wendi_page_write(content, output.stream, error);
    json_decref(content);
    return wendi_output_close(&output, status, error);
}

const wendi_command wendi_command_view = {
    .name = "view",
    .usage = "LEVEL.wend -o FILE.html [FLAGS]",
    .summary = "Write a web page that shows a level, paths and a trace in 3D",
    .details = "The page is one file, and needs no server or network.\n"
               "With --resident, it shows a world's tiles as they load round the trace's agents.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_output, &wendi_flag_shown_paths, &wendi_flag_shown_trace,
              &wendi_flag_blocker, &wendi_flag_resident},
    .required_flags = 1,
    .run = view};
