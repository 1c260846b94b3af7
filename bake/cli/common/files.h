// The files that a command line names.
#ifndef WENDI_BAKE_CLI_COMMON_FILES_H
#define WENDI_BAKE_CLI_COMMON_FILES_H

#include "bake/cli/common/flags.h"
#include "bake/import/baked_level.h"
#include "bake/import/common/path.h"
#include "platform/os/output.h"

// Opens `path` for atomic replacement, unless it is one of the command's inputs.
wend_status wendi_open_output(const wendi_arguments* arguments, const char* path,
                              wendi_output* output, wend_error* error);

// Either kind would read as the other's rows, and mean other places.
wend_status wendi_check_scenario_kind(const char* path, bool is_for_walkers, wend_error* error);

// Loads the first operand.
wend_status wendi_open_level(const wendi_arguments* arguments, wendi_baked_level* baked,
                             wend_error* error);

// In the input's own coordinates, with the digits to read back the same.
void wendi_write_point(FILE* stream, const wendi_baked_level* baked, wend_vec3 point,
                       char separator);

// The corners count from 0.
void wendi_write_obj_face(FILE* stream, const uint32_t corners[3]);

#endif
