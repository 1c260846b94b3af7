#include "bake/cli/command.h"
#include "bake/import/common/suggestion.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_OK = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

static const wendi_command* const commands[] = {&wendi_command_bake,
                                                &wendi_command_info,
                                                &wendi_command_path,
                                                &wendi_command_run,
                                                &wendi_command_simulate,
                                                &wendi_command_view,
                                                &wendi_command_export,
                                                &wendi_command_generate,
                                                &wendi_command_scenario,
                                                &wendi_command_migrate,
                                                NULL};

static void print_overview(FILE* stream) {
    fputs("usage: wend COMMAND [ARGUMENTS]\n\nBakes and queries navigation data for games.\n\n",
          stream);
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`wend COMMAND --help` lists a command's flags; `wend --version` names the release.\n",
          stream);
}

static const wendi_command* find_command(const char* name) {
    wendi_suggestion suggestion = {.typed = name};
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(commands[i]->name, name) == 0) return commands[i];
        wendi_suggestion_consider(&suggestion, commands[i]->name);
    }
    wend_error error;
    wendi_unknown_word("command", name, suggestion.nearest, &error);
    fprintf(stderr, "wend: %s\n`wend --help` lists the commands.\n", error.message);
    return NULL;
}

// A failed command's report stands only if it has a status of its own, as a path query's has.
static void print_outcome(json_t* report, wend_status status, const wend_error* error,
                          bool as_json) {
    if (status != WEND_OK && !json_object_get(report, "status")) json_object_clear(report);
    if (as_json) wendi_report_text(report, "status", wend_status_name(status));
    if (as_json && status != WEND_OK) wendi_report_text(report, "error", error->message);
    wendi_report_print(report, as_json);
    if (status == WEND_OK) return;
    fflush(stdout);
    fprintf(stderr, "wend: %s\n", error->message);
}

static int32_t execute(int32_t count, char* const* words) {
    const char* name = words[0];
    const wendi_command* command = find_command(name);
    if (!command) return EXIT_BAD_USAGE;
    wendi_arguments arguments;
    wend_error error = {0};
    wend_status status = wendi_command_parse(command, count, words, &arguments, &error);
    if (arguments.help) {
        wendi_command_print_help(command);
        free(arguments.obstacles.boxes);
        return EXIT_OK;
    }
    json_t* report = json_object();
    if (status == WEND_OK) status = command->run(&arguments, report, &error);
    print_outcome(report, status, &error, arguments.json);
    json_decref(report);
    free(arguments.obstacles.boxes);
    if (status != WEND_BAD_ARGUMENT) return status == WEND_OK ? EXIT_OK : EXIT_BAD_INPUT;
    fprintf(stderr, "usage: wend %s %s\n`wend %s --help` lists the flags.\n", name, command->usage,
            name);
    return EXIT_BAD_USAGE;
}

static int32_t dispatch(int32_t count, char* const* words) {
    const char* first = words[0];
    if (strcmp(first, "--version") == 0) {
        printf("wend %s\n", WEND_VERSION);
        return EXIT_OK;
    }
    if (strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0 && strcmp(first, "help") != 0)
        return execute(count, words);
    if (words[1] && words[1][0] != '-')
        return execute(2, (char* const[]){words[1], "--help", NULL});
    print_overview(stdout);
    return EXIT_OK;
}

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    // A file size limit then fails the write, with a message, as a full disk does.
    signal(SIGXFSZ, SIG_IGN);
#endif
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    int32_t exit_status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout)) return exit_status;
    fprintf(stderr, "wend: cannot write to standard output: %s\n", strerror(errno));
    return EXIT_BAD_INPUT;
}
