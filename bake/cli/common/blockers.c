#include "bake/cli/common/blockers.h"

#include "platform/bits.h"

#include <string.h>

enum { SPHERE_NUMBERS = 4, CAPSULE_NUMBERS = 7 };

// An overlay's limits, and the triangles that an obstacle is first given.
enum { MOST_OBSTACLES = 1 << 16, MOST_TRIANGLES = 1 << 22, USUAL_TRIANGLES = 32 };
enum { ROOM_PER_TILE_BYTE = 4, ROOM_PER_OBSTACLE = 1 << 15 };

static wend_status parse_blocker(const wendi_flag* flag, const char* text, void* target,
                                 wend_error* error) {
    wendi_blocker_list* list = target;
    if (list->count == WENDI_MAX_BLOCKERS)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s may be given at most %d times", flag->name,
                          WENDI_MAX_BLOCKERS);
    double* numbers = list->capsules[list->count++];
    if (wendi_flag_read_numbers(text, CAPSULE_NUMBERS, numbers)) return WEND_OK;
    if (!wendi_flag_read_numbers(text, SPHERE_NUMBERS, numbers))
        return wendi_flag_bad_value(flag, "a centre and a radius, or two ends and a radius", text,
                                    error);
    numbers[6] = numbers[3];
    memcpy(numbers + 3, numbers, 3 * sizeof *numbers);
    return WEND_OK;
}

const wendi_flag wendi_flag_blocker = {
    .name = "--blocker",
    .value_name = "X,Y,Z,R",
    .help = "add a solid ball for fliers, or with X,Y,Z,X,Y,Z,R a capsule; may be repeated",
    .parse = parse_blocker,
    .offset = offsetof(wendi_arguments, blockers)};

static wend_status parse_obstacle(const wendi_flag* flag, const char* text, void* target,
                                  wend_error* error) {
    wendi_obstacle_list* list = target;
    double at[6] = {0};
    bool is_read = wendi_flag_read_numbers(text, 6, at);
    wendi_corners box = {{at[0], at[1], at[2]}, {at[3], at[4], at[5]}};
    if (!is_read || !wendi_corners_have_volume(&box))
        return wendi_flag_bad_value(
            flag, "a box's least corner and then its greatest, such as 0,0,0,2,1,2", text, error);
    if (list->count == MOST_OBSTACLES)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s may be given at most %d times", flag->name,
                          MOST_OBSTACLES);
    wendi_corners* boxes = realloc(list->boxes, (list->count + 1) * sizeof box);
    if (!boxes) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for the obstacles");
    list->boxes = boxes;
    boxes[list->count++] = box;
    return WEND_OK;
}

const wendi_flag wendi_flag_obstacle = {
    .name = "--obstacle",
    .value_name = "MIN,MAX",
    .help = "add a box for walkers, as X,Y,Z,X,Y,Z; may be repeated",
    .parse = parse_obstacle,
    .offset = offsetof(wendi_arguments, obstacles)};

wend_status wendi_make_blockers(const wendi_arguments* arguments, const wendi_baked_level* baked,
                                wend_overlay** overlay, wend_error* error) {
    *overlay = NULL;
    if (arguments->blockers.count == 0) return WEND_OK;
    wend_overlay_def pools = {.struct_size = sizeof pools, .max_volumes = WENDI_MAX_BLOCKERS};
    WENDI_TRY(wend_host_create_overlay(NULL, baked->level, &pools, overlay, error));
    for (uint32_t i = 0; i < arguments->blockers.count; i++) {
        const double* numbers = arguments->blockers.capsules[i];
        wend_volume_def def = {.struct_size = sizeof def,
                               .shape = WEND_VOLUME_CAPSULE,
                               .position = wendi_level_point(baked, numbers),
                               .end = wendi_level_point(baked, numbers + 3),
                               .radius = (float)numbers[6]};
        WENDI_TRY(wend_overlay_add_volume(baked->level, *overlay, &def, &(wend_handle){0}, error));
    }
    return WEND_OK;
}

static wend_status add_obstacle(const wendi_baked_level* baked, const wendi_corners* box,
                                wend_overlay* overlay, wend_error* error) {
    uint32_t up = baked->info.up_axis, across = 3 - up;
    double low[3], high[3];
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = box->min[axis] - baked->needs.origin[axis];
        high[axis] = box->max[axis] - baked->needs.origin[axis];
    }
    const double points[] = {low[0],  low[across],  high[0], low[across],
                             high[0], high[across], low[0],  high[across]};
    wend_obstacle_def def = {.struct_size = sizeof def,
                             .point_count = 4,
                             .points = points,
                             .min_height = low[up],
                             .max_height = high[up]};
    return wend_overlay_add_obstacle(baked->level, overlay, &def, &(wend_handle){0}, error);
}

wend_status wendi_make_obstacles(const wendi_arguments* arguments, wendi_baked_level* baked,
                                 wend_overlay** overlay, wend_error* error) {
    *overlay = NULL;
    const wendi_obstacle_list* list = &arguments->obstacles;
    if (list->count == 0) return WEND_OK;
    wend_overlay_def pools = {.struct_size = sizeof pools,
                              .max_obstacles = list->count,
                              .max_triangles = USUAL_TRIANGLES * (list->count + 8)};
    // No trial tells what tiles that come later will take, so there is room to cut all that fit.
    if (baked->file)
        pools.tile_room = (uint32_t)wendi_min_f64(ROOM_PER_TILE_BYTE * (double)arguments->resident +
                                                      ROOM_PER_OBSTACLE * (list->count + 64.0),
                                                  UINT32_MAX);
    // Large obstacles need more, and only trying tells how many.
    for (;; pools.max_triangles = wendi_min_u32(4 * pools.max_triangles, MOST_TRIANGLES)) {
        wend_host_destroy(*overlay);
        WENDI_TRY(wend_host_create_overlay(NULL, baked->level, &pools, overlay, error));
        wend_status status = WEND_OK;
        uint32_t added = 0;
        wend_error cause = {0};
        while (status == WEND_OK && added < list->count)
            status = add_obstacle(baked, &list->boxes[added++], *overlay, &cause);
        baked->obstacles = *overlay;
        if (status == WEND_OK) return WEND_OK;
        if (status != WEND_OUT_OF_MEMORY || pools.max_triangles == MOST_TRIANGLES)
            return WENDI_FAIL(error, status, "--obstacle number %u: %s", added, cause.message);
    }
}
