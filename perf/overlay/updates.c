// Keeps a number of boxes and barrels on a level's floors, and moves one at a time to a new place,
// picked from the last few that were added. The console model times the calls.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <wend/overlay.h>

#include "perf/standalone/host.h"
#include "platform/random.h"

typedef struct field {
    const wend_level* level;
    wend_level_info info;
    uint64_t seed;
    double points[2 * WEND_MAX_OBSTACLE_POINTS];
} field;

static float between(field* state, float least, float most) {
    return least + (most - least) * wendi_random_unit(&state->seed);
}

// The floor under a random point of the level's bounds.
static wend_vec3 random_floor(field* state) {
    wend_vec3 low = state->info.bounds_min, high = state->info.bounds_max, point;
    wend_floor_point floor = {.struct_size = sizeof floor};
    do {
        point.x = between(state, low.x, high.x);
        point.y = between(state, low.y, high.y);
        point.z = between(state, low.z, high.z);
    } while (wend_walk_floor_below(state->level, point, INFINITY, &floor) != WEND_OK);
    return floor.point;
}

static wend_obstacle_def random_obstacle(field* state) {
    wend_vec3 at = random_floor(state);
    bool is_y_up = state->info.up_axis == 1;
    uint32_t count = wendi_random_below(&state->seed, 2) ? 4 : 8;
    double radius = between(state, 0.4F, 1.5F), angle = between(state, 0, 2);
    for (uint32_t i = 0; i < count; i++) {
        double heading = angle + 2 * acos(-1) * i / count;
        state->points[2 * i] = at.x + radius * cos(heading);
        state->points[2 * i + 1] = (is_y_up ? at.z : at.y) + radius * sin(heading);
    }
    double height = is_y_up ? at.y : at.z;
    return (wend_obstacle_def){
        sizeof(wend_obstacle_def), count, state->points, height, height + 1, 0, 0};
}

int main(int argc, char** argv) {
    if (argc != 5) {
        fputs("usage: wend_overlay_updates LEVEL.wend OBSTACLES MOVERS MOVES\n", stderr);
        return 2;
    }
    void* level_block = NULL;
    field state = {.level = load_level(argv[1], &level_block),
                   .info = {.struct_size = sizeof state.info}};
    wend_level_get_info(state.level, &state.info);
    if (state.info.floor_triangles == 0) fail(argv[1], "has no floors");
    wend_overlay_def pools = {.struct_size = sizeof pools,
                              .max_obstacles = (uint32_t)strtoul(argv[2], NULL, 10)};
    size_t bytes = wend_overlay_size(state.level, &pools);
    if (bytes == 0 || pools.max_obstacles == 0) fail(argv[2], "is no number of obstacles");
    uint32_t movers = (uint32_t)strtoul(argv[3], NULL, 10);
    if (movers == 0 || movers > pools.max_obstacles) fail(argv[3], "is no number of movers");
    void* block = allocate(bytes);
    wend_overlay* overlay = NULL;
    wend_overlay_init(state.level, &pools, block, bytes, &overlay, NULL);
    wend_handle* handles = allocate(pools.max_obstacles * sizeof *handles);
    for (uint64_t i = 0; i < pools.max_obstacles + strtoull(argv[4], NULL, 10); i++) {
        wend_obstacle_def def = random_obstacle(&state);
        wend_handle moved =
            handles[pools.max_obstacles - 1 - wendi_random_below(&state.seed, movers)];
        wend_error error;
        if (i < pools.max_obstacles
                ? wend_overlay_add_obstacle(state.level, overlay, &def, &handles[i], &error)
                : wend_overlay_move_obstacle(state.level, overlay, moved, &def, &error))
            fail(argv[1], error.message);
    }
    printf("{\"bytes\": %zu, \"default_bytes\": %zu}\n", bytes,
           wend_overlay_size(state.level, NULL));
    free(handles);
    free(block);
    free(level_block);
    return 0;
}
