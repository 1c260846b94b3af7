#include "bake/cli/command.h"

#include "bake/import/common/suggestion.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

// FIRST_FLAG is past every code of getopt's own.
enum { LONGEST_FLAG = 63, MOST_FLAGS = WENDI_MAX_COMMAND_FLAGS + 2, OPERAND = 1, FIRST_FLAG = 256 };

// The command's own flags, then those of every command, then NULL.
static const wendi_flag* flag_at(const wendi_command* command, size_t index) {
    size_t own = 0;
    while (own < WENDI_MAX_COMMAND_FLAGS && command->flags[own]) own++;
    if (index < own) return command->flags[index];
    if (index == own) return &wendi_flag_json;
    return index == own + 1 ? &wendi_flag_help : NULL;
}

wend_status wendi_unknown_word(const char* kind, const char* word, const char* nearest,
                               wend_error* error) {
    if (!nearest) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "unknown %s \"%s\"", kind, word);
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "unknown %s \"%s\"; did you mean %s?", kind, word,
                      nearest);
}

static wend_status refuse_flag(const wendi_command* command, const char* word, wend_error* error) {
    char name[LONGEST_FLAG + 1];
    snprintf(name, sizeof name, "%.*s", (int32_t)strcspn(word, "="), word);
    wendi_suggestion suggestion = {.typed = name};
    for (size_t i = 0; flag_at(command, i); i++) {
        const wendi_flag* flag = flag_at(command, i);
        // Any short flag is one edit from any other.
        const char* long_name = flag->name[1] == '-' ? flag->name : flag->alias;
        if (strcmp(long_name, name) == 0)
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s takes no value", name);
        wendi_suggestion_consider(&suggestion, long_name);
    }
    return wendi_unknown_word("flag", name, suggestion.nearest, error);
}

// `code` is getopt's, which has just passed a word or two.
static wend_status take_word(const wendi_command* command, char* const* words, int code,
                             wendi_arguments* arguments, wend_error* error) {
    if (code == '?') return refuse_flag(command, words[optind - 1], error);
    if (code == OPERAND && arguments->operand_count == command->most_operands)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "unexpected argument \"%s\"", optarg);
    if (code == OPERAND) {
        arguments->operands[arguments->operand_count++] = optarg;
        return WEND_OK;
    }
    // A value may begin with one minus sign. With two, it is the next flag.
    bool took_a_flag = optarg == words[optind - 1] && strncmp(optarg, "--", 2) == 0;
    optind -= took_a_flag;
    if (code == ':' || took_a_flag)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s needs a value", words[optind - 1]);
    const wendi_flag* flag = flag_at(command, (size_t)code - FIRST_FLAG);
    return flag->parse(flag, optarg, (char*)arguments + flag->offset, error);
}

wend_status wendi_command_parse(const wendi_command* command, int32_t count, char* const* words,
                                wendi_arguments* arguments, wend_error* error) {
    *arguments = (wendi_arguments){0};
    struct option options[2 * MOST_FLAGS + 1] = {0}, *option = options;
    for (size_t i = 0; flag_at(command, i); i++) {
        const wendi_flag* flag = flag_at(command, i);
        const char* const names[] = {flag->name, flag->alias, NULL};
        for (const char* const* name = names; *name; name++)
            *option++ = (struct option){*name + strspn(*name, "-"), flag->value_name != NULL, NULL,
                                        FIRST_FLAG + (int)i};
    }
    bool is_given[MOST_FLAGS] = {0};
    wend_status status = WEND_OK;
    for (bool takes_flags = true; optind < count;) {
        int code = takes_flags ? getopt_long_only(count, words, "-:", options, NULL) : OPERAND;
        if (!takes_flags) optarg = words[optind++];
        takes_flags &= code != -1;
        if (code == -1) continue;
        if (code >= FIRST_FLAG) is_given[code - FIRST_FLAG] = true;
        wend_status taken = take_word(command, words, code, arguments, status ? NULL : error);
        if (status == WEND_OK) status = taken;
    }
    WENDI_TRY(status);
    if (arguments->operand_count < command->least_operands)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%.*s is missing",
                          (int32_t)strcspn(command->usage, " "), command->usage);
    for (size_t i = 0; i < command->required_flags; i++)
        if (!is_given[i])
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s %s is missing", command->flags[i]->name,
                              command->flags[i]->value_name);
    return WEND_OK;
}

void wendi_command_print_help(const wendi_command* command) {
    printf("usage: wend %s %s\n\n%s.\n%s\n\n", command->name, command->usage, command->summary,
           command->details);
    for (size_t i = 0; flag_at(command, i); i++) {
        const wendi_flag* flag = flag_at(command, i);
        char spelling[LONGEST_FLAG + 1];
        snprintf(spelling, sizeof spelling, "%s %s", flag->name,
                 flag->value_name ? flag->value_name : "");
        printf("  %-22s%s\n", spelling, flag->help);
    }
}
