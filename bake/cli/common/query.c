#include "bake/cli/common/query.h"

#include "bake/cli/common/files.h"
#include "runtime/fly/volumes/airspace.h"
#include "runtime/format/ground/ground.h"

enum { MOST_WALKER_NODES = 1 << 24 };

wend_status wendi_require_flight_data(const char* path, const wend_level_info* info,
                                      wend_error* error) {
    if (info->flier_size_count > 0) return WEND_OK;
    return WENDI_FAIL(error, WEND_NOT_BAKED,
                      "%s has no flight data, which fliers need; bake it again with --fly", path);
}

wend_status wendi_require_ground_data(const char* path, const wend_level_info* info,
                                      wend_error* error) {
    if (info->floor_triangles > 0) return WEND_OK;
    return WENDI_FAIL(
        error, WEND_NOT_BAKED,
        "%s has no ground data, which walkers need; bake a mesh with --walk or --surface", path);
}

wend_status wendi_require_walker_search(const wendi_arguments* arguments,
                                        const wend_level_info* info, wend_error* error) {
    if (arguments->nodes > MOST_WALKER_NODES)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "for walkers, --nodes is at most %d",
                          MOST_WALKER_NODES);
    WENDI_TRY(wendi_require_ground_data(arguments->operands[0], info, error));
    float height = arguments->walker_height, tallest = 0;
    for (uint32_t i = 0; i < info->walker_height_count; i++)
        tallest = wendi_max_f32(tallest, info->walker_heights[i]);
    if (wendi_height_serves(tallest, height)) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_HEIGHT,
                      "%s serves walkers up to %g high; bake it again with --height %g",
                      arguments->operands[0], (double)tallest, (double)height);
}

wend_status wendi_require_flier_size(const char* path, const wend_level_info* info, float radius,
                                     wend_error* error) {
    WENDI_TRY(wendi_require_flight_data(path, info, error));
    if (radius <= info->max_flier_radius) return WEND_OK;
    // Only a world has no octree of its own.
    return WENDI_FAIL(error, WEND_BAD_RADIUS, "radius %g is too large for %s, whose limit is %g%s",
                      (double)radius, path, (double)info->max_flier_radius,
                      info->octree_nodes == 0 ? "; bake it again with --max-radius" : "");
}

static wend_status read_method(const wendi_arguments* arguments, const char* const* names,
                               uint32_t* method, wend_error* error) {
    uint32_t choice = arguments->method ? wendi_choice_named(names, arguments->method) : 1;
    *method = choice - 1;
    if (choice) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                      "--method %s is not for %s; there are " WENDI_METHOD_NAMES, arguments->method,
                      names == wendi_flier_methods ? "fliers" : "walkers");
}

wend_status wendi_read_walker_method(const wendi_arguments* arguments, const wend_level* level,
                                     uint32_t* method, wend_error* error) {
    WENDI_TRY(read_method(arguments, wendi_walker_methods, method, error));
    wend_graph_info graph = {.struct_size = sizeof graph};
    if (wend_walk_get_graph_info(level, *method, &graph) != WEND_NOT_BAKED) return WEND_OK;
    return WENDI_FAIL(error, WEND_NOT_BAKED, "%s has no %s graph; bake it again with --graph %s",
                      arguments->operands[0], wendi_walker_methods[*method],
                      wendi_walker_methods[*method]);
}

wend_status wendi_refuse_ground_flags(const wendi_arguments* arguments, wend_error* error) {
    if (!arguments->filter.struct_size && arguments->obstacles.count == 0) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                      "--area-cost, --close-area and --obstacle are for walkers");
}

wend_status wendi_refuse_flight_flags(const wendi_arguments* arguments, wend_error* error) {
    if (arguments->margin == 0 && !arguments->altitude.is_given && !arguments->above_ground)
        return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                      "--margin, --altitude and --above-ground are for fliers");
}

wend_status wendi_read_flight_flags(const wendi_arguments* arguments,
                                    const wendi_baked_level* baked, wend_fly_options* options,
                                    wend_error* error) {
    options->margin = arguments->margin;
    if (arguments->above_ground && !arguments->altitude.is_given)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--above-ground needs --altitude");
    if (!arguments->altitude.is_given) return WEND_OK;
    if (arguments->above_ground) options->flags |= WEND_FLY_ABOVE_GROUND;
    double base = arguments->above_ground ? 0 : baked->needs.origin[baked->info.up_axis];
    options->min_altitude = (float)(arguments->altitude.range[0] - base);
    options->max_altitude = (float)(arguments->altitude.range[1] - base);
    wendi_flight grid = wendi_whole_grid(baked->level);
    return wendi_read_band(&grid, options->min_altitude, options->max_altitude,
                           arguments->above_ground, &(wendi_band){0}, error);
}

static wend_status prepare_flier(const wendi_arguments* arguments, wendi_tool_query* query,
                                 wend_error* error) {
    WENDI_TRY(wendi_require_flier_size(arguments->operands[0], &query->baked.info,
                                       arguments->radius, error));
    if (arguments->clearance > 0)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--clearance is for walkers");
    WENDI_TRY(wendi_refuse_ground_flags(arguments, error));
    if (arguments->walker_height > 0)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--height is for walkers");
    wend_fly_options options = {.struct_size = sizeof options,
                                .flags = arguments->partial ? WEND_FLY_ALLOW_PARTIAL : 0,
                                .radius = arguments->radius,
                                .snap = arguments->snap,
                                .work_limit = arguments->work_limit};
    WENDI_TRY(wendi_read_flight_flags(arguments, &query->baked, &options, error));
    WENDI_TRY(wendi_make_blockers(arguments, &query->baked, &query->blockers, error));
    options.overlay = query->blockers;
    WENDI_TRY(read_method(arguments, wendi_flier_methods, &options.method, error));
    return wendi_path_finder_create(query->baked.level, &options, arguments->nodes, &query->finder,
                                    error);
}

static wend_status prepare_walker(const wendi_arguments* arguments, wendi_tool_query* query,
                                  wend_error* error) {
    WENDI_TRY(wendi_require_walker_search(arguments, &query->baked.info, error));
    wend_world_info world = {.struct_size = sizeof world};
    wend_world_get_info(query->baked.level, &world);
    if (arguments->radius > world.max_walker_radius)
        return WENDI_FAIL(
            error, WEND_BAD_RADIUS,
            "%s serves walkers up to a radius of %g; bake it again with --max-radius %g",
            arguments->operands[0], (double)world.max_walker_radius, (double)arguments->radius);
    if (arguments->blockers.count > 0)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--blocker is for fliers");
    WENDI_TRY(wendi_refuse_flight_flags(arguments, error));
    wend_walk_options options = {.struct_size = sizeof options,
                                 .flags = arguments->partial ? WEND_WALK_ALLOW_PARTIAL : 0,
                                 .radius = arguments->radius,
                                 .height = arguments->walker_height,
                                 .clearance = arguments->clearance,
                                 .snap = arguments->snap,
                                 .work_limit = arguments->work_limit};
    WENDI_TRY(wendi_make_obstacles(arguments, &query->baked, &query->blockers, error));
    options.overlay = query->blockers;
    options.filter = wendi_filter_of(arguments);
    WENDI_TRY(wendi_read_walker_method(arguments, query->baked.level, &options.method, error));
    return wendi_path_finder_create_walker(query->baked.level, &options, arguments->nodes,
                                           &query->finder, error);
}

static wend_status prepare(const wendi_arguments* arguments, wendi_tool_query* query,
                           wend_error* error) {
    if (arguments->walk) return prepare_walker(arguments, query, error);
    if (arguments->fly || query->baked.info.floor_triangles == 0)
        return prepare_flier(arguments, query, error);
    if (query->baked.info.flier_size_count == 0) return prepare_walker(arguments, query, error);
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                      "%s serves both fliers and walkers; give --fly or --walk",
                      arguments->operands[0]);
}

wend_status wendi_tool_query_open(const wendi_arguments* arguments, wendi_tool_query* query,
                                  wend_error* error) {
    *query = (wendi_tool_query){0};
    if (arguments->fly && arguments->walk)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "give --fly or --walk, not both");
    WENDI_TRY(wendi_open_level(arguments, &query->baked, error));
    wend_status status = prepare(arguments, query, error);
    if (status != WEND_OK) wendi_tool_query_close(query);
    return status;
}

void wendi_tool_query_close(wendi_tool_query* query) {
    wendi_path_finder_free(&query->finder);
    wend_host_destroy(query->blockers);
    wendi_baked_level_free(&query->baked);
}
