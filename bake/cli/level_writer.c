#include "bake/cli/level_writer.h"

#include "bake/import/common/path.h"
#include "platform/error.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static wend_status no_memory(const wendi_level_writer* writer, wend_error* error) {
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory to write %s", writer->path);
}

wend_status wendi_level_writer_open(const char* path, size_t most_sides, wendi_level_writer* writer,
                                    wend_error* error) {
    *writer =
        (wendi_level_writer){.path = path, .outputs = calloc(1 + most_sides, sizeof(wendi_output))};
    if (!writer->outputs) return no_memory(writer, error);
    WENDI_TRY(wendi_output_open(path, writer->outputs, error));
    writer->stream = writer->outputs[writer->output_count++].stream;
    return WEND_OK;
}

static wend_status side_path(const wendi_level_writer* writer, wendi_side_name name,
                             char path[WENDI_PATH_BYTES], wend_error* error) {
    int32_t length = snprintf(path, WENDI_PATH_BYTES, "%.*s-%s",
                              (int32_t)wendi_stem_length(writer->path), writer->path, name.ending);
    if (length < WENDI_PATH_BYTES) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the name after -o is too long");
}

wend_status wendi_level_writer_open_side(wendi_level_writer* writer, wendi_side_name name,
                                         FILE** stream, wend_error* error) {
    char path[WENDI_PATH_BYTES];
    WENDI_TRY(side_path(writer, name, path, error));
    size_t bytes = strlen(path) + 1;
    char* kept = malloc(bytes);
    if (!kept) return no_memory(writer, error);
    memcpy(kept, path, bytes);
    wendi_output* output = &writer->outputs[writer->output_count];
    wend_status status = wendi_output_open(kept, output, error);
    if (status != WEND_OK) {
        free(kept);
        return status;
    }
    output->path = kept; // The writer owns it from here.
    writer->output_count++;
    *stream = output->stream;
    return WEND_OK;
}

wend_status wendi_level_writer_begin_entry(wendi_level_writer* writer, wendi_side_name name,
                                           wend_error* error) {
    char path[WENDI_PATH_BYTES];
    WENDI_TRY(side_path(writer, name, path, error));
    const char* file = wendi_file_name(path);
    json_t* quoted = strchr(file, '\\') ? NULL : json_string(file);
    if (!quoted)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "a level file cannot name %s; use UTF-8 with no backslash", file);
    fprintf(writer->stream, "%s\n    {\"file\": ", writer->has_entries ? "," : "");
    writer->has_entries = true;
    json_dumpf(quoted, writer->stream, JSON_ENCODE_ANY);
    json_decref(quoted);
    return WEND_OK;
}

wend_status wendi_level_writer_close(wendi_level_writer* writer, wend_status outcome,
                                     wend_error* error) {
    outcome = wendi_outputs_close(writer->outputs, writer->output_count, outcome, error);
    for (size_t i = 1; i < writer->output_count; i++) free((char*)writer->outputs[i].path);
    free(writer->outputs);
    *writer = (wendi_level_writer){0};
    return outcome;
}
