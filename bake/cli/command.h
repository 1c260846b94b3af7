// A command of the tool. To add one, define it in a file of its own and list it in main.c.
#ifndef WENDI_CLI_COMMAND_H
#define WENDI_CLI_COMMAND_H

#include "bake/cli/common/flags.h"
#include "bake/cli/common/report.h"

enum { WENDI_MAX_COMMAND_FLAGS = 32 };

// Adds its results to `report`, which is printed even after a failure. WEND_BAD_ARGUMENT stands for
// bad usage.
typedef wend_status wendi_command_fn(const wendi_arguments* arguments, json_t* report,
                                     wend_error* error);

typedef struct wendi_command {
    const char* name;
    const char* usage; // What follows the name.
    const char* summary;
    const char* details;
    uint32_t least_operands, most_operands;
    const wendi_flag* flags[WENDI_MAX_COMMAND_FLAGS]; // Up to a NULL.
    uint32_t required_flags;                          // That many of the first must be given.
    wendi_command_fn* run;
} wendi_command;

extern const wendi_command wendi_command_bake, wendi_command_info, wendi_command_path,
    wendi_command_run, wendi_command_generate, wendi_command_scenario, wendi_command_view,
    wendi_command_export, wendi_command_simulate, wendi_command_migrate;

// The first word is the command's name. --json and --help are noted even after a failure. Call it
// once, as getopt keeps its place in globals.
wend_status wendi_command_parse(const wendi_command* command, int32_t count, char* const* words,
                                wendi_arguments* arguments, wend_error* error);

void wendi_command_print_help(const wendi_command* command);

// The error for a word that is no known `kind`; `nearest` may be NULL.
wend_status wendi_unknown_word(const char* kind, const char* word, const char* nearest,
                               wend_error* error);

#endif
