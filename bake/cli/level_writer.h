// A level file and the files beside it that it names. None is replaced until all are whole.
#ifndef WENDI_CLI_LEVEL_WRITER_H
#define WENDI_CLI_LEVEL_WRITER_H

#include "platform/os/output.h"

// Beside LEVEL.json, it stands for LEVEL-ending.
typedef struct wendi_side_name {
    char ending[48];
} wendi_side_name;

typedef struct wendi_level_writer {
    const char* path;
    FILE* stream;
    wendi_output* outputs; // The level file, then the others, whose paths are owned.
    size_t output_count;
    bool has_entries;
} wendi_level_writer;

// Close the writer even if this fails.
wend_status wendi_level_writer_open(const char* path, size_t most_sides, wendi_level_writer* writer,
                                    wend_error* error);

wend_status wendi_level_writer_open_side(wendi_level_writer* writer, wendi_side_name name,
                                         FILE** stream, wend_error* error);

// Starts an object of the level's one list, as far as the value of its "file".
wend_status wendi_level_writer_begin_entry(wendi_level_writer* writer, wendi_side_name name,
                                           wend_error* error);

// As wendi_outputs_close.
wend_status wendi_level_writer_close(wendi_level_writer* writer, wend_status outcome,
                                     wend_error* error);

#endif
