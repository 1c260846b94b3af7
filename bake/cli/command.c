#include "bake/cli/command.h"

#include "bake/import/common/suggestion.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_FLAG = 63 };

typedef struct parser {
    const wendi_command* command;
    char* const* next_word;
    wendi_arguments* arguments;
    bool is_given[WENDI_MAX_COMMAND_FLAGS + 2];
} parser;

// The command's own flags, then those of every command, then NULL.
static const wendi_flag* flag_at(const wendi_command* command, size_t index) {
    size_t own = 0;
    while (own < WENDI_MAX_COMMAND_FLAGS && command->flags[own]) own++;
    if (index < own) return command->flags[index];
    if (index == own) return &wendi_flag_json;
    return index == own + 1 ? &wendi_flag_help : NULL;
}

static bool is_named(const wendi_flag* flag, const char* name) {
    return strcmp(flag->name, name) == 0 || (flag->alias && strcmp(flag->alias, name) == 0);
}

wend_status wendi_unknown_word(const char* kind, const char* word, const char* nearest,
                               wend_error* error) {
    if (!nearest) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "unknown %s \"%s\"", kind, word);
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "unknown %s \"%s\"; did you mean %s?", kind, word,
                      nearest);
}

static wend_status find_flag(const wendi_command* command, const char* name, size_t* index,
                             wend_error* error) {
    wendi_suggestion suggestion = {.typed = name};
    for (*index = 0; flag_at(command, *index); ++*index) {
        const wendi_flag* flag = flag_at(command, *index);
        if (is_named(flag, name)) return WEND_OK;
        // Any short flag is one edit from any other.
        const char* long_name = flag->name[1] == '-' ? flag->name : flag->alias;
        wendi_suggestion_consider(&suggestion, long_name);
    }
    return wendi_unknown_word("flag", name, suggestion.nearest, error);
}

// Takes `--name`, `--name=value` or `--name value`. A value may begin with one minus sign.
static wend_status parse_flag(parser* state, const char* word, wend_error* error) {
    char name[LONGEST_FLAG + 1];
    size_t name_length = strcspn(word, "=");
    snprintf(name, sizeof name, "%.*s", (int32_t)name_length, word);
    size_t index = 0;
    WENDI_TRY(find_flag(state->command, name, &index, error));
    const wendi_flag* flag = flag_at(state->command, index);
    const char* value = word[name_length] ? word + name_length + 1 : NULL;
    if (flag->value_name && !value) {
        value = *state->next_word;
        if (!value || strncmp(value, "--", 2) == 0)
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s needs a value: %s %s", name, name,
                              flag->value_name);
        state->next_word++;
    }
    state->is_given[index] = true;
    return flag->parse(flag, value, (char*)state->arguments + flag->offset, error);
}

static wend_status add_operand(parser* state, const char* word, wend_error* error) {
    wendi_arguments* arguments = state->arguments;
    if (arguments->operand_count == state->command->most_operands)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "unexpected argument \"%s\"", word);
    arguments->operands[arguments->operand_count++] = word;
    return WEND_OK;
}

static wend_status check_complete(const parser* state, wend_error* error) {
    const wendi_command* command = state->command;
    if (state->arguments->operand_count < command->least_operands)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%.*s is missing",
                          (int32_t)strcspn(command->usage, " "), command->usage);
    for (size_t i = 0; i < command->required_flags; i++)
        if (!state->is_given[i])
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s %s is missing", command->flags[i]->name,
                              command->flags[i]->value_name);
    return WEND_OK;
}

wend_status wendi_command_parse(const wendi_command* command, char* const* words,
                                wendi_arguments* arguments, wend_error* error) {
    *arguments = (wendi_arguments){0};
    parser state = {.command = command, .next_word = words, .arguments = arguments};
    wend_status status = WEND_OK;
    for (bool takes_flags = true; *state.next_word;) {
        const char* word = *state.next_word++;
        if (takes_flags && strcmp(word, "--") == 0) {
            takes_flags = false;
            continue;
        }
        wend_error* first_error = status == WEND_OK ? error : NULL;
        wend_status parsed = takes_flags && word[0] == '-' ? parse_flag(&state, word, first_error)
                                                           : add_operand(&state, word, first_error);
        if (status == WEND_OK) status = parsed;
    }
    return status == WEND_OK ? check_complete(&state, error) : status;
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
