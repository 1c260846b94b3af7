#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/progress.h"
#include "platform/os/file.h"
#include "platform/os/thread_pool.h"

#include <stdlib.h>

static wend_status write_migrated(const wendi_arguments* arguments, wendi_file old, FILE* stream,
                                  json_t* report, wend_error* error) {
    wendi_progress progress = wendi_progress_begin();
    wend_baker_def def = {.struct_size = sizeof def,
                          .progress = wendi_progress_show,
                          .progress_user = &progress,
                          .warning = wendi_progress_warn};
    wendi_thread_pool_start(arguments->threads, &def.jobs);
    wend_baker* baker = NULL;
    const void* blob = NULL;
    size_t bytes = 0;
    wend_error cause;
    wend_status status = wend_baker_create(&def, &baker, &cause);
    if (status == WEND_OK)
        status = wend_baker_migrate(baker, old.bytes, old.size, &blob, &bytes, &cause);
    if (status == WEND_OK) fwrite(blob, 1, bytes, stream);
    wendi_report_count(report, "bytes", bytes);
    json_object_set_new(report, "changed", json_boolean(blob != old.bytes));
    wend_baker_destroy(baker);
    wendi_thread_pool_stop(&def.jobs);
    wendi_progress_end(&progress);
    return status == WEND_OK
               ? WEND_OK
               : WENDI_FAIL(error, status, "%s: %s", arguments->operands[0], cause.message);
}

static wend_status migrate(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    wendi_output output;
    WENDI_TRY(wendi_open_output(arguments, arguments->output, &output, error));
    wendi_file old = {0};
    wend_status status = wendi_file_read(arguments->operands[0], &old, error);
    if (status == WEND_OK) status = write_migrated(arguments, old, output.stream, report, error);
    free(old.bytes);
    return wendi_output_close(&output, status, error);
}

const wendi_command wendi_command_migrate = {
    .name = "migrate",
    .usage = "OLD.wend -o NEW.wend [FLAGS]",
    .summary = "Convert a level of an earlier release",
    .details = "The runtime refuses release 1's flight data until this has rebuilt its graph.\n"
               "A level that loads as it is comes out unchanged.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_output, &wendi_flag_threads},
    .required_flags = 1,
    .run = migrate};
