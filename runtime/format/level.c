#include "runtime/format/level.h"

#include "platform/sized.h"

void wend_level_unload(wend_level* level) {
    if (level) level->magic = 0;
}

wendi_flight wendi_whole_grid(const wend_level* level) {
    if (!level->world) return level->flight;
    const wendi_tiling* tiling = wendi_flight_tiling(level->world);
    wendi_flight grid = {.voxel_size = tiling->voxel_size,
                         .up_axis = tiling->up_axis,
                         .most_radius = tiling->most_radius / tiling->voxel_size};
    for (uint32_t axis = 0; axis < 3; axis++) {
        double count = (tiling->high[axis] - tiling->low[axis]) / tiling->voxel_size + 0.5;
        grid.corner[axis] = tiling->low[axis];
        grid.tree.counts[axis] = (int32_t)wendi_min_f64(wendi_max_f64(count, 1), INT32_MAX);
    }
    return grid;
}

void wendi_seat_flight(wendi_flight* flight, const wendi_world* world, uint32_t cell) {
    uint32_t up = flight->up_axis;
    double below = (flight->corner[up] - wendi_flight_tiling(world)->low[up]) / flight->voxel_size;
    flight->world = world;
    flight->cell = cell;
    flight->voxels_below = (int32_t)wendi_min_f64(wendi_max_f64(below + 0.5, 0), WENDI_MAX_SIDE);
}

static void describe_world(const wendi_world* world, wend_level_info* info) {
    const wendi_tiling* flight = wendi_flight_tiling(world);
    info->walker_height_count = world->walker_tilings;
    for (uint32_t i = 0; i < world->walker_tilings; i++)
        info->walker_heights[i] = world->tilings[i].height;
    info->agent_height = info->walker_heights[0];
    if (world->walker_tilings) info->floor_triangles = (uint32_t)world->amounts[0];
    if (!flight) return;
    info->flier_size_count = 1;
    info->voxel_size = flight->voxel_size;
    info->max_flier_radius = flight->most_radius;
    info->blocked_voxels = world->amounts[world->walker_tilings];
    for (uint32_t axis = 0; axis < 3; axis++)
        info->voxel_counts[axis] = (uint32_t)wendi_min_f64(
            (flight->high[axis] - flight->low[axis]) / flight->voxel_size + 0.5, UINT32_MAX);
}

wend_status wend_level_get_info(const wend_level* level, wend_level_info* info) {
    WENDI_TRY(wendi_level_check(level));
    if (!wendi_is_sized(info)) return WEND_BAD_ARGUMENT;
    const wendi_flight* flight = &level->flight;
    wend_level_info found = {
        .format_version = level->format_version,
        .resident_bytes = level->resident_bytes,
        .bounds_min = {level->bounds_min[0], level->bounds_min[1], level->bounds_min[2]},
        .bounds_max = {level->bounds_max[0], level->bounds_max[1], level->bounds_max[2]},
        .up_axis = level->up_axis,
        .unit_metres = level->unit_metres,
        .flier_size_count = flight->radius_count,
        .voxel_size = (float)flight->voxel_size,
        .blocked_voxels = flight->blocked_voxels,
        .octree_nodes = flight->tree.branch_count,
        .octree_leaves = flight->tree.leaf_count,
        .clusters = flight->graph.cluster_count,
        .components = flight->graph.component_count,
        .max_flier_radius = (float)(flight->most_radius * flight->voxel_size)};
    for (uint32_t size = 0; size < flight->radius_count; size++)
        found.flier_radii[size] = flight->radii[size];
    for (uint32_t axis = 0; axis < 3; axis++)
        found.voxel_counts[axis] = (uint32_t)flight->tree.counts[axis];
    if (level->ground.record) {
        found.floor_triangles = level->ground.floor.triangle_count;
        found.layers = level->ground.record->layer_count;
        found.connections = level->ground.record->connection_count;
        found.agent_height = level->ground.record->agent_height;
        found.walker_height_count = level->ground_count;
        for (uint32_t i = 0; i < level->ground_count; i++)
            found.walker_heights[i] = wendi_ground_at(level, i)->record->agent_height;
    }
    if (level->world) describe_world(level->world, &found);
    wendi_write_sized(info, &found, sizeof found);
    return WEND_OK;
}
