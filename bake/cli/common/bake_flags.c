// The flags that stand for a level file's keys.
#include "bake/cli/common/flags.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static wend_status parse_positive(const wendi_flag* flag, const char* text, void* target,
                                  wend_error* error) {
    double* number = target;
    if (wendi_flag_read_numbers(text, 1, number) && *number >= FLT_MIN && *number <= FLT_MAX)
        return WEND_OK;
    return wendi_flag_bad_value(flag, "a number above 0, such as 0.25", text, error);
}

static wend_status parse_size(const wendi_flag* flag, const char* text, void* target,
                              wend_error* error) {
    double size = 0;
    WENDI_TRY(parse_positive(flag, text, &size, error));
    *(float*)target = (float)size;
    return WEND_OK;
}

static wend_status parse_radius(const wendi_flag* flag, const char* text, void* target,
                                wend_error* error) {
    float radius = 0;
    WENDI_TRY(wendi_flag_parse_length(flag, text, &radius, error));
    if (wendi_radii_add(target, radius)) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "a level holds at most %d radii besides 0",
                      WEND_MAX_FLIER_SIZES - 1);
}

static wend_status parse_height(const wendi_flag* flag, const char* text, void* target,
                                wend_error* error) {
    float height = 0;
    WENDI_TRY(parse_size(flag, text, &height, error));
    if (wendi_heights_add(target, height)) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "a level has at most %d walker heights",
                      WEND_MAX_WALKER_HEIGHTS);
}

static wend_status parse_bounds(const wendi_flag* flag, const char* text, void* target,
                                wend_error* error) {
    wendi_corners* bounds = target;
    double numbers[6] = {0};
    bool is_read = wendi_flag_read_numbers(text, 6, numbers);
    memcpy(bounds->min, numbers, sizeof bounds->min);
    memcpy(bounds->max, numbers + 3, sizeof bounds->max);
    if (is_read && wendi_corners_have_volume(bounds)) return WEND_OK;
    return wendi_flag_bad_value(
        flag, "the lowest corner and then the highest, such as -5,0,-5,5,3,5", text, error);
}

static wend_status parse_seed_point(const wendi_flag* flag, const char* text, void* target,
                                    wend_error* error) {
    wendi_seed_points* seeds = target;
    if (seeds->count == WENDI_MAX_SEED_FLAGS)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "--seed-point may be given at most %d times; a level file takes more",
                          WENDI_MAX_SEED_FLAGS);
    double* point = seeds->items[seeds->count++];
    if (wendi_flag_read_numbers(text, 3, point) && isfinite(point[0] + point[1] + point[2]))
        return WEND_OK;
    return wendi_flag_bad_value(flag, "three numbers, such as -3,0,2.5", text, error);
}

static wend_status parse_zero_or_more(const wendi_flag* flag, const char* text, void* target,
                                      wend_error* error) {
    float* number = target;
    if (wendi_flag_parse_length(flag, text, number, NULL) != WEND_OK)
        return wendi_flag_bad_value(flag, "a number of 0 or more", text, error);
    *number = wendi_zero_as_given(*number);
    return WEND_OK;
}

static wend_status parse_slope(const wendi_flag* flag, const char* text, void* target,
                               wend_error* error) {
    if (parse_size(flag, text, target, NULL) == WEND_OK && *(float*)target < 90) return WEND_OK;
    return wendi_flag_bad_value(flag, "degrees above 0 and below 90", text, error);
}

static wend_status parse_layer_seed(const wendi_flag* flag, const char* text, void* target,
                                    wend_error* error) {
    wendi_optional_seed* seed = target;
    seed->is_given = true;
    return wendi_flag_parse_seed(flag, text, &seed->value, error);
}

static wend_status parse_graph(const wendi_flag* flag, const char* text, void* target,
                               wend_error* error) {
    wendi_graph_requests* graphs = target;
    size_t length = strcspn(text, "=");
    for (uint32_t method = WEND_WALK_VISIBILITY; method < WENDI_WALK_METHODS; method++) {
        const char *name = wendi_walker_methods[method], *size = wendi_graph_size_name(method);
        if (strlen(name) != length || strncasecmp(name, text, length) != 0) continue;
        graphs->has_any = graphs->items[method].is_wanted = true;
        if (!text[length]) return WEND_OK;
        if (!size) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--graph %s takes no size", name);
        if (parse_size(flag, text + length + 1, &graphs->items[method].size, NULL) == WEND_OK)
            return WEND_OK;
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "--graph %s: the %s must be a number above 0, as in %s=0.5", text, size,
                          name);
    }
    return wendi_flag_bad_value(flag, WENDI_GRAPH_NAMES, text, error);
}

#define BAKE_FLAG(symbol, field, flag_name, value, parser, ...)                                    \
    const wendi_flag wendi_flag_##symbol = {.name = (flag_name),                                   \
                                            .value_name = (value),                                 \
                                            .parse = (parser),                                     \
                                            .offset = offsetof(wendi_arguments, bake.field),       \
                                            .help = __VA_ARGS__}

BAKE_FLAG(voxel, settings.voxel_size, "--voxel", "SIZE", parse_size,
          "a voxel's side, for meshes (default: what suits the level and the radii)");
BAKE_FLAG(radii, settings.radii, "--radius", "R", parse_radius,
          "a flier size to expect, as a hint; may be repeated");
BAKE_FLAG(up, settings.up_axis, "--up", "y|z", wendi_flag_parse_choice,
          "the axis that is up (default: what the file declares, else y)",
          .choices = wendi_up_axis_names);
BAKE_FLAG(scale, settings.scale, "--scale", "K", parse_positive,
          "multiply the input's coordinates; other flags are in the result's units");
BAKE_FLAG(unit, settings.unit, "--unit", "METRES", parse_positive,
          "the length of a unit (default: 1 with --scale, else what the file declares, else 1)");
BAKE_FLAG(bounds, bounds, "--bounds", "MIN,MAX", parse_bounds,
          "the space to bake, as X,Y,Z,X,Y,Z (default: the geometry, with room round it)");
BAKE_FLAG(seed_point, seed_points, "--seed-point", "X,Y,Z", parse_seed_point,
          "keep only the space and the floors that such points reach; may be repeated");
BAKE_FLAG(bake_fly, settings.modes.fly, "--fly", NULL, wendi_flag_parse_switch, "bake for fliers");
BAKE_FLAG(bake_walk, settings.modes.walk, "--walk", NULL, wendi_flag_parse_switch,
          "bake for walkers, finding the floors of a whole level");
BAKE_FLAG(surface, settings.modes.surface, "--surface", NULL, wendi_flag_parse_switch,
          "bake for walkers, taking every triangle as floor");
BAKE_FLAG(height, settings.walk.heights, "--height", "H", parse_height,
          "the headroom that a walker needs (default 1.8 m); may be repeated");
BAKE_FLAG(step, settings.walk.step, "--step", "H", parse_zero_or_more,
          "the highest step that a walker climbs (default: 2/9 of its height)");
BAKE_FLAG(slope, settings.walk.slope, "--slope", "DEGREES", parse_slope,
          "the steepest floor (default 45)");
BAKE_FLAG(cell, settings.walk.cell, "--cell", "SIZE", parse_size,
          "the widest crack that is floor (default: 1/12 of the height)");
BAKE_FLAG(close_seams, settings.walk.closes_seams, "--close-seams", NULL, wendi_flag_parse_switch,
          "with --surface, join floors at T-junctions (the default)");
BAKE_FLAG(keep_seams, settings.walk.keeps_seams, "--keep-seams", NULL, wendi_flag_parse_switch,
          "with --surface, leave T-junctions as walls");
BAKE_FLAG(layers, settings.walk.layers, "--layers", "METHOD", wendi_flag_parse_choice,
          "how to split floors into layers: height (the default), local or ilp",
          .choices = wendi_layer_method_names);
BAKE_FLAG(layer_weights, settings.walk.layer_weights, "--layer-weights", "W",
          wendi_flag_parse_choice,
          "what to minimise: the connections' count (the default) or length",
          .choices = wendi_layer_weight_names);
BAKE_FLAG(no_reduction, settings.walk.skips_reduction, "--no-reduction", NULL,
          wendi_flag_parse_switch,
          "solve for layers without first reducing the graph; for comparisons");
BAKE_FLAG(effort, settings.walk.effort, "--effort", "K", parse_size,
          "the work of --layers local, as a multiple of the default");
BAKE_FLAG(layer_seed, settings.walk.seed, "--seed", "N", parse_layer_seed,
          "of --layers local; equal seeds give equal results (default 0)");
BAKE_FLAG(time_limit, settings.walk.time_limit, "--time-limit", "SECONDS", parse_zero_or_more,
          "when --layers ilp settles for the best so far (default 60)");
BAKE_FLAG(graph, settings.graphs, "--graph", "NAME[=SIZE]", parse_graph,
          "add a route graph; may be repeated: " WENDI_GRAPH_NAMES);
BAKE_FLAG(tile, settings.tile_size, "--tile", "SIZE", parse_positive,
          "bake a world of tiles this wide, which a game can stream and rebake");
BAKE_FLAG(max_radius, settings.max_radius, "--max-radius", "R", parse_positive,
          "with --tile, the largest radius that queries may have");
