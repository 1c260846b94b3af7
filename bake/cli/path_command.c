#include "bake/cli/command.h"
#include "bake/cli/common/query.h"
#include "bake/generate/streamed_path.h"
#include "bake/import/tile_file.h"
#include "runtime/format/level.h"

#include <math.h>

static float baked_height(const wend_level_info* info, float height) {
    float least = height > 0 ? INFINITY : info->agent_height;
    for (uint32_t i = 0; height > 0 && i < info->walker_height_count; i++)
        if (wendi_height_serves(info->walker_heights[i], height))
            least = wendi_min_f32(least, info->walker_heights[i]);
    return least;
}

static wend_status explain_walker_end(const wendi_tool_query* query, wend_status status,
                                      const char* end, wend_vec3 point, wend_error* error) {
    const wendi_baked_level* baked = &query->baked;
    wend_walk_hit hit = {.struct_size = sizeof hit};
    wend_walk_options bare = {.struct_size = sizeof bare, .height = query->finder.walker.height};
    if (wend_walk_clearance(baked->level, point, INFINITY, &bare, &hit) == WEND_OK)
        return WENDI_FAIL(error, status,
                          "the %s is %g from a wall, and the radius is %g; --snap sets how far it "
                          "may be moved",
                          end, round(hit.distance * 1e3) / 1e3,
                          (double)query->finder.walker.radius);
    wendi_describe(error, status, "the %s has no floor within %g above or below it", end,
                   (double)baked_height(&baked->info, bare.height) / 2);
    wend_floor_point floor = {.struct_size = sizeof floor};
    if (wend_walk_nearest_free(baked->level, point, INFINITY, &bare, &floor) != WEND_OK)
        return status;
    double at[3];
    wendi_from_level(baked, floor.point, at);
    return WENDI_FAIL(error, status, "%s; the nearest is at %g,%g,%g", error->message, at[0], at[1],
                      at[2]);
}

static wend_status explain_end(const wendi_tool_query* query, wend_status status,
                               const double position[3], wend_error* error) {
    const wendi_baked_level* baked = &query->baked;
    const char* end = status == WEND_BAD_START ? "start" : "goal";
    if (!isfinite(position[0]) || !isfinite(position[1]) || !isfinite(position[2]))
        return WENDI_FAIL(error, status, "the %s is not finite", end);
    wend_vec3 point = wendi_level_point(baked, position);
    wend_world_info world = {.struct_size = sizeof world};
    wend_world_get_info(baked->level, &world);
    WENDI_TRY(wendi_tile_file_load_round(baked, point, world.tile_size, error));
    if (query->finder.walk_context) return explain_walker_end(query, status, end, point, error);
    double low[3];
    double high[3];
    wendi_from_level(baked, baked->info.bounds_min, low);
    wendi_from_level(baked, baked->info.bounds_max, high);
    for (size_t i = 0; i < 3; i++) {
        if (position[i] < low[i] || position[i] > high[i])
            return WENDI_FAIL(error, status,
                              "the %s is outside the level: %.*s is %g, not from %g to %g", end, 1,
                              &"xyz"[i], position[i], low[i], high[i]);
    }
    wend_fly_options unlimited = query->finder.flier;
    unlimited.min_altitude = unlimited.max_altitude = 0;
    if (wend_fly_nearest_free(baked->level, point, unlimited.snap, &unlimited,
                              &(wend_vec3){0, 0, 0}) == WEND_OK)
        return WENDI_FAIL(error, status,
                          "the %s is outside --altitude; --snap sets how far it may be moved", end);
    return WENDI_FAIL(
        error, status,
        "the %s touches or is inside an obstacle; --snap sets how far it may be moved", end);
}

static const char* explain_search(wend_status status) {
    switch (status) {
    case WEND_UNREACHABLE: return "there is no way from the start to the goal";
    case WEND_PARTIAL: return "the path stops short of the goal";
    case WEND_OUT_OF_BUDGET: return "the search ran out of work; raise --work-limit";
    case WEND_OUT_OF_NODES: return "the search ran out of nodes; raise --nodes";
    case WEND_NOT_LOADED: return "too few of the route's tiles fit in memory; raise --resident";
    default: return wend_status_name(status);
    }
}

static void report_details(const wend_point_detail* details, uint32_t count, json_t* report) {
    json_t* layers = json_array();
    json_t* links = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_array_append_new(layers, json_integer(details[i].layer));
        json_array_append_new(links, json_integer(details[i].link));
    }
    json_object_set_new(report, "layers", layers);
    json_object_set_new(report, "links", links);
}

static void report_path(const wendi_tool_query* query, wend_status status, json_t* report) {
    const wend_path* path = &query->finder.path;
    bool has_points = status == WEND_OK || status == WEND_PARTIAL;
    wendi_report_text(report, "status", wend_status_name(status));
    wendi_report_real(report, "length", has_points ? wendi_path_finder_length(&query->finder) : 0,
                      8);
    wendi_report_real(report, "cost", path->cost, 7);
    wendi_report_count(report, "work", path->work);
    json_object_set_new(report, "start_moved", json_boolean(path->flags & WEND_PATH_START_MOVED));
    json_object_set_new(report, "goal_moved", json_boolean(path->flags & WEND_PATH_GOAL_MOVED));
    json_object_set_new(report, "fell_back", json_boolean(path->flags & WEND_PATH_FELL_BACK));
    json_t* points = json_array();
    for (uint32_t i = 0; has_points && i < path->point_count; i++)
        json_array_append_new(points, wendi_json_point(&query->baked, path->points[i]));
    json_object_set_new(report, "points", points);
    if (path->details) report_details(path->details, has_points ? path->point_count : 0, report);
}

static wend_status find_path(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    wendi_tool_query query;
    WENDI_TRY(wendi_tool_query_open(arguments, &query, error));
    wend_error streaming = {0};
    wend_status status = wendi_find_streamed_path(
        &query.baked, &query.finder, wendi_level_point(&query.baked, arguments->from),
        wendi_level_point(&query.baked, arguments->to), &streaming);
    report_path(&query, status, report);
    if (status == WEND_BAD_START) {
        explain_end(&query, status, arguments->from, error);
    } else if (status == WEND_BAD_GOAL) {
        explain_end(&query, status, arguments->to, error);
    } else if (status != WEND_OK) {
        wendi_describe(error, status, "%s",
                       streaming.status != WEND_OK ? streaming.message : explain_search(status));
    }
    wendi_tool_query_close(&query);
    return status;
}

const wendi_command wendi_command_path = {
    .name = "path",
    .usage = "LEVEL.wend --from X,Y,Z --to X,Y,Z [FLAGS]",
    .summary = "Find one path",
    .details = "In a level from a .3dmap, the centre of voxel 3,0,2 is 3.5,0.5,2.5.\n"
               "The exit status is 1 unless the path reaches the goal.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_from,       &wendi_flag_to,         &wendi_flag_fly,
              &wendi_flag_walk,       &wendi_flag_radius,     &wendi_flag_walker_height,
              &wendi_flag_clearance,  &wendi_flag_snap,       &wendi_flag_method,
              &wendi_flag_partial,    &wendi_flag_work_limit, &wendi_flag_nodes,
              &wendi_flag_margin,     &wendi_flag_altitude,   &wendi_flag_above_ground,
              &wendi_flag_blocker,    &wendi_flag_obstacle,   &wendi_flag_area_cost,
              &wendi_flag_close_area, &wendi_flag_resident},
    .required_flags = 2,
    .run = find_path};
