#include "bake/cli/command.h"
#include "bake/cli/common/files.h"

#include <wend/fly.h>
#include <wend/walk.h>

static void report_flight_data(const wend_level_info* info, json_t* report) {
    wendi_report_grid(report, info);
    wendi_report_count(report, "blocked_voxels", info->blocked_voxels);
    if (info->octree_nodes == 0) return; // a world's are in its tiles
    wendi_report_count(report, "octree_nodes", info->octree_nodes);
    wendi_report_count(report, "octree_leaves", info->octree_leaves);
    wendi_report_count(report, "clusters", info->clusters);
    wendi_report_count(report, "components", info->components);
}

static wend_status describe(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    wendi_baked_level baked;
    WENDI_TRY(wendi_open_level(arguments, &baked, error));
    const wend_level_info* info = &baked.info;
    wendi_report_count(report, "format_version", info->format_version);
    wendi_report_count(report, "bytes", baked.blob_bytes);
    wendi_report_count(report, "resident_bytes", info->resident_bytes);
    wendi_report_count(report, "scratch_bytes", baked.needs.scratch_bytes);
    wendi_report_count(report, "query_bytes",
                       info->flier_size_count ? wend_fly_context_size(NULL)
                                              : wend_walk_context_size(NULL));
    wendi_report_text(report, "up", info->up_axis == 2 ? "z" : "y");
    json_object_set_new(report, "origin", wendi_json_point(&baked, (wend_vec3){0}));
    json_object_set_new(report, "bounds_min", wendi_json_point(&baked, info->bounds_min));
    json_object_set_new(report, "bounds_max", wendi_json_point(&baked, info->bounds_max));
    wendi_report_size(report, info);
    if (info->flier_size_count > 0) report_flight_data(info, report);
    if (info->floor_triangles > 0) {
        json_object_set_new(report, "agent_height", wendi_json_float(info->agent_height));
        wendi_report_count(report, "walk_query_bytes", wend_walk_context_size(NULL));
        wendi_report_ground(report, info);
        wendi_report_graphs(report, baked.level);
    }
    wendi_report_world(report, &baked);
    wendi_baked_level_free(&baked);
    return WEND_OK;
}

const wendi_command wendi_command_info = {
    .name = "info",
    .usage = "LEVEL.wend [FLAGS]",
    .summary = "Show what a level holds and the memory it needs",
    .details = "The level is loaded, so this also validates it.",
    .least_operands = 1,
    .most_operands = 1,
    .run = describe};
