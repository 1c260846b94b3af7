#include "bake/cli/common/flags.h"

#include "bake/generate/building.h"
#include "bake/generate/debris.h"
#include "bake/generate/terrain.h"
#include "platform/os/thread_pool.h"

#include <wend/crowd.h>
#include <wend/fly.h>

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char* const wendi_flier_methods[] = {[WEND_FLY_FAST] = "fast",
                                           [WEND_FLY_OCTREE] = "octree",
                                           [WEND_FLY_THETA] = "theta",
                                           [WEND_FLY_GRID] = "grid",
                                           NULL};

static const char* const formations[] = {"wedge", "line", "column", "none", NULL};

static const char* const avoidances[] = {
    [WEND_AVOID_ANTICIPATE] = "anticipate", [WEND_AVOID_HELBING] = "helbing", NULL};

wend_status wendi_flag_bad_value(const wendi_flag* flag, const char* wanted, const char* text,
                                 wend_error* error) {
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s takes %s, not \"%s\"", flag->name, wanted,
                      text);
}

wend_status wendi_flag_parse_switch(const wendi_flag* flag, const char* text, void* target,
                                    wend_error* error) {
    (void)flag, (void)text, (void)error;
    *(bool*)target = true;
    return WEND_OK;
}

static wend_status parse_path(const wendi_flag* flag, const char* text, void* target,
                              wend_error* error) {
    if (!*text) return wendi_flag_bad_value(flag, "a file's name", text, error);
    *(const char**)target = text;
    return WEND_OK;
}

static bool read_whole_number(const char* text, uint64_t* value) {
    char* end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((uint8_t)*text) && !*end && errno == 0;
}

wend_status wendi_flag_parse_seed(const wendi_flag* flag, const char* text, void* target,
                                  wend_error* error) {
    if (read_whole_number(text, target)) return WEND_OK;
    return wendi_flag_bad_value(flag, "a whole number from 0 to 2^64 - 1", text, error);
}

static wend_status parse_bytes(const wendi_flag* flag, const char* text, void* target,
                               wend_error* error) {
    if (read_whole_number(text, target) && *(uint64_t*)target > 0) return WEND_OK;
    return wendi_flag_bad_value(flag, "a number of bytes above 0, such as 64000000", text, error);
}

static wend_status parse_count(const wendi_flag* flag, const char* text, void* target,
                               wend_error* error) {
    uint64_t count = 0;
    if (!read_whole_number(text, &count) || count < flag->least || count > flag->most)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "%s takes a whole number from %u to %u, not \"%s\"", flag->name,
                          flag->least, flag->most, text);
    *(uint32_t*)target = (uint32_t)count;
    return WEND_OK;
}

// The tool never calls setlocale, so strtod always reads a decimal point.
bool wendi_flag_read_numbers(const char* text, size_t count, double* numbers) {
    for (size_t i = 0; i < count; i++) {
        char* end = NULL;
        numbers[i] = strtod(text, &end);
        bool is_number = end != text;
        end += strspn(end, " ");
        if (!is_number || *end != (i + 1 < count ? ',' : 0)) return false;
        text = end + 1;
    }
    return true;
}

wend_status wendi_flag_parse_length(const wendi_flag* flag, const char* text, void* target,
                                    wend_error* error) {
    double length = 0;
    if (!wendi_flag_read_numbers(text, 1, &length) || !(length >= 0 && length <= FLT_MAX))
        return wendi_flag_bad_value(flag, "a length of 0 or more, such as 1.5", text, error);
    *(float*)target = (float)length;
    return WEND_OK;
}

// NaN and infinity pass: the query has a status for them.
static wend_status parse_point(const wendi_flag* flag, const char* text, void* target,
                               wend_error* error) {
    if (wendi_flag_read_numbers(text, 3, target)) return WEND_OK;
    return wendi_flag_bad_value(flag, "three numbers, such as -3,0,2.5", text, error);
}

static wend_status parse_altitudes(const wendi_flag* flag, const char* text, void* target,
                                   wend_error* error) {
    wendi_altitudes* altitudes = target;
    altitudes->is_given = true;
    if (wendi_flag_read_numbers(text, 2, altitudes->range) &&
        altitudes->range[0] < altitudes->range[1])
        return WEND_OK;
    return wendi_flag_bad_value(flag, "a height and a greater one, such as 5,20 or 5,inf", text,
                                error);
}

static wend_status parse_method(const wendi_flag* flag, const char* text, void* target,
                                wend_error* error) {
    if (!wendi_choice_named(wendi_flier_methods, text) &&
        !wendi_choice_named(wendi_walker_methods, text))
        return wendi_flag_bad_value(flag, WENDI_METHOD_NAMES, text, error);
    *(const char**)target = text;
    return WEND_OK;
}

static wend_status parse_optional_length(const wendi_flag* flag, const char* text, void* target,
                                         wend_error* error) {
    wendi_optional_length* length = target;
    length->is_given = true;
    return wendi_flag_parse_length(flag, text, &length->value, error);
}

wend_status wendi_flag_parse_choice(const wendi_flag* flag, const char* text, void* target,
                                    wend_error* error) {
    const char* const* names = flag->choices;
    *(uint32_t*)target = wendi_choice_named(names, text);
    if (*(uint32_t*)target) return WEND_OK;
    char wanted[sizeof(wend_error)] = "";
    for (size_t i = 0; names[i]; i++) {
        size_t length = strlen(wanted);
        const char* separator = names[i + 1] ? ", " : " or ";
        snprintf(wanted + length, sizeof wanted - length, "%s%s", i ? separator : "", names[i]);
    }
    return wendi_flag_bad_value(flag, wanted, text, error);
}

// Defines wendi_flag_FIELD, which fills that field of wendi_arguments.
#define FLAG(field, flag_name, value, parser, ...)                                                 \
    const wendi_flag wendi_flag_##field = {.name = flag_name,                                      \
                                           .value_name = value,                                    \
                                           .parse = parser,                                        \
                                           .offset = offsetof(wendi_arguments, field),             \
                                           __VA_ARGS__}

FLAG(output, "-o", "FILE", parse_path, .alias = "--output",
     .help = "the file to write; an earlier one is replaced only on success");
FLAG(paths, "--paths", "FILE", parse_path,
     .help = "write each row's points, or \"none\", as a line");
FLAG(shown_paths, "--paths", "FILE", parse_path,
     .help = "show the paths that `wend run --paths` wrote");
FLAG(shown_trace, "--trace", "FILE", parse_path,
     .help = "play a CSV file with the header step,agent,x,y,z");
FLAG(layers_file, "--layers", "FILE.obj", parse_path,
     .help = "write the floors, with a group for each layer");
FLAG(rooms_file, "--rooms", "FILE.json", parse_path,
     .help = "write the navigator graph's rooms and crossings");
FLAG(from, "--from", "X,Y,Z", parse_point, .help = "the start");
FLAG(to, "--to", "X,Y,Z", parse_point, .help = "the goal");
FLAG(radius, "--radius", "R", wendi_flag_parse_length, .help = "the agent's radius (default 0)");
FLAG(snap, "--snap", "D", wendi_flag_parse_length,
     .help = "how far an end may be moved to fit (default 0)");
FLAG(method, "--method", "M", parse_method, .help = WENDI_METHOD_NAMES " (default: the first)");
FLAG(clearance, "--clearance", "D", wendi_flag_parse_length,
     .help = "how much farther from corners a walker keeps, where there is room (default 0)");
FLAG(margin, "--margin", "D", wendi_flag_parse_length,
     .help = "how much farther from walls a flier keeps, where there is room (default 0)");
FLAG(altitude, "--altitude", "MIN,MAX", parse_altitudes,
     .help = "the heights that a flier's centre keeps between, along the up axis");
FLAG(above_ground, "--above-ground", NULL, wendi_flag_parse_switch,
     .help = "count --altitude from the first surface below");
FLAG(walker_height, "--height", "H", wendi_flag_parse_length,
     .help = "the walker's height (default: the first that was baked)");
FLAG(nodes, "--nodes", "N", parse_count, .least = 16, .most = 1 << 26,
     .help = "the search's node pool (default: what suits the method)");
FLAG(work_limit, "--work-limit", "N", parse_count, .least = 1, .most = UINT32_MAX,
     .help = "the most work per search, in about a modelled console microsecond each");
FLAG(random, "--random", "N", parse_count, .least = 1, .most = 100000000,
     .help = "answer N random reachable pairs near obstacles, in place of a scenario");
FLAG(rows, "--rows", "N", parse_count, .least = 1, .most = 100000000, .help = "stop after N rows");
FLAG(size, "--size", "N", parse_count, .least = WENDI_MIN_DEBRIS_SIZE,
     .most = WENDI_MAX_TERRAIN_SIZE, .help = "a side: voxels of debris, or metres of terrain");
FLAG(storeys, "--storeys", "N", parse_count, .least = WENDI_MIN_STOREYS, .most = WENDI_MAX_STOREYS,
     .help = "a building's storeys (default 3)");
FLAG(rooms, "--rooms", "N", parse_count, .least = 1, .most = WENDI_MAX_BUILDING_ROOMS,
     .help = "the rooms on each side of a corridor (default 4)");
FLAG(threads, "--threads", "N", parse_count, .least = 1, .most = WENDI_MAX_WORKERS,
     .help = "how many threads work (default: one per core)");
FLAG(steps, "--steps", "N", parse_count, .least = 1, .most = 100000000, .help = "how many updates");
FLAG(squad, "--squad", "N", parse_count, .least = 1, .most = 4096, .help = "how many fliers hunt");
FLAG(crowd, "--crowd", "N", parse_count, .least = 1, .most = 1 << 20, .help = "how many walk");
FLAG(scenario, "--scenario", "FILE", parse_path,
     .help = "a .walkscen file: walker i takes row i, and leaves when it arrives");
FLAG(avoidance, "--avoidance", "A", wendi_flag_parse_choice, .choices = avoidances,
     .help = "a crowd's: anticipate (the default) or helbing");
FLAG(wander, "--wander", NULL, wendi_flag_parse_switch,
     .help = "walkers take random turns, in place of random goals");
FLAG(agent_radius, "--radius", "R", parse_optional_length, .help = "the agents' radius");
FLAG(formation, "--formation", "F", wendi_flag_parse_choice, .choices = formations,
     .help = "a squad's: wedge (the default), line, column or none");
FLAG(trace, "--trace", "FILE", parse_path, .help = "write every position at every step, as CSV");
const wendi_flag wendi_flag_step_threads = {.name = "--threads",
                                            .value_name = "N",
                                            .help = "how many threads share an update (default 1)",
                                            .parse = parse_count,
                                            .offset = offsetof(wendi_arguments, threads),
                                            .least = 1,
                                            .most = WENDI_MAX_WORKERS};
FLAG(seed, "--seed", "N", wendi_flag_parse_seed,
     .help = "equal seeds give equal results (default 0)");
FLAG(fly, "--fly", NULL, wendi_flag_parse_switch,
     .help = "for a flier; needed if the level serves walkers too");
FLAG(walk, "--walk", NULL, wendi_flag_parse_switch,
     .help = "for a walker; needed if the level serves fliers too");
FLAG(partial, "--partial", NULL, wendi_flag_parse_switch,
     .help = "if the goal is not reached, give a path to the nearest place found");
FLAG(json, "--json", NULL, wendi_flag_parse_switch, .help = "print the result as one JSON object");
FLAG(help, "--help", NULL, wendi_flag_parse_switch, .alias = "-h", .help = "print this help");
FLAG(update, "--update", NULL, wendi_flag_parse_switch,
     .help = "with --tile, bake only the tiles that differ from those in the output");
FLAG(resident, "--resident", "BYTES", parse_bytes,
     .help = "hold no more of a world than this, and load its tiles as they are needed");
