#include "tests/fuzz/queries.h"

#include <math.h>

enum { NODES = 512, WORK = 400 };

static uint32_t below(fuzz_visit* visit, uint32_t count) {
    return fuzz_below(&visit->random, count);
}

static void add_volumes(fuzz_visit* visit) {
    wend_handle handle = {0};
    for (uint32_t i = 0; i < 3; i++) {
        wend_volume_def def = {.struct_size = sizeof def, .rotation = {1, 2, 0, 3}, .cost = 3};
        def.shape = below(visit, 3);
        def.effect = below(visit, 3);
        def.area = below(visit, 3);
        def.position = fuzz_place(visit);
        def.end = fuzz_place(visit);
        def.half_extents = (wend_vec3){visit->scale, 4 * visit->scale, visit->scale / 4};
        def.radius = fuzz_length(visit, 2);
        fuzz_check_status(
            visit,
            i < 2 ? wend_overlay_add_volume(visit->level, visit->overlay, &def, &handle, NULL)
                  : wend_overlay_move_volume(visit->level, visit->overlay, handle, &def, NULL));
    }
}

static wend_fly_options pick_options(fuzz_visit* visit) {
    wend_fly_options options = {.struct_size = sizeof options,
                                .work_limit = WORK,
                                .filter = &visit->filter,
                                .overlay = visit->overlay};
    options.method = below(visit, 2) ? WEND_FLY_FAST : 1 + below(visit, 3);
    options.flags = below(visit, 4);
    options.radius = below(visit, 2)
                         ? fuzz_length(visit, 8)
                         : visit->info.flier_radii[below(visit, visit->info.flier_size_count)];
    options.snap = (float)below(visit, 4) * visit->info.voxel_size;
    options.work_slice = below(visit, 4) ? 0 : 20;
    if (below(visit, 8) == 0) {
        options.flags |= below(visit, 4) ? WEND_FLY_ABOVE_GROUND : 0U;
        options.min_altitude = fuzz_length(visit, 1);
        options.max_altitude = options.min_altitude + 24 * visit->info.voxel_size;
    }
    return options;
}

static void find_path(fuzz_visit* visit, wend_fly_context* context) {
    const wend_level* level = visit->level;
    wend_fly_options options = pick_options(visit);
    wend_vec3 start = fuzz_place(visit), goal = fuzz_place(visit);
    wend_path* path = &visit->path;
    wend_status status = wend_fly_find_path(level, context, start, goal, &options, path);
    for (uint32_t waits = 0; status == WEND_PENDING || (status == WEND_NOT_LOADED && waits < 2);
         waits++) {
        if (waits < 4) fuzz_stream(visit, 2);
        status = wend_fly_resume(level, context, 20, path);
    }
    if (!fuzz_has_path(visit, status, path) || below(visit, 4)) return;
    fuzz_check_status(visit, wend_fly_check_path(level, path, 0, &options, NULL));
    status = wend_fly_smooth_path(level, path, &options, &visit->second_path);
    fuzz_has_path(visit, status, &visit->second_path);
}

static wend_status ask(fuzz_visit* visit, wend_fly_context* context) {
    const wend_level* level = visit->level;
    wend_fly_options options = pick_options(visit);
    wend_vec3 start = fuzz_place(visit), goal = fuzz_place(visit), point;
    wend_fly_hit hit = {.struct_size = sizeof hit};
    wend_engagement_def engagement = {.struct_size = sizeof engagement,
                                      .sight = below(visit, 3),
                                      .target = goal,
                                      .max_range = 4 * visit->scale};
    float reach = below(visit, 4) ? 6 * visit->info.voxel_size : INFINITY;
    switch (below(visit, 8)) {
    case 0: return wend_fly_reachable(level, context, start, goal, &options);
    case 1: return wend_fly_random_point(level, start, reach, &options, &visit->random, &point);
    case 2:
        return wend_fly_find_engagement(level, context, start, &engagement, &options,
                                        &visit->random, &point);
    case 3:
    case 4: return wend_fly_nearest_free(level, start, reach, &options, &point);
    case 5: return wend_fly_raycast(level, start, goal, &options, NULL);
    default: return wend_fly_raycast(level, start, goal, &options, &hit);
    }
}

static void run_squad(fuzz_visit* visit) {
    const wend_level* level = visit->level;
    wend_squad_def pools = {sizeof pools, 3, 1, NODES, .seed = visit->random};
    wend_squad* squad = NULL;
    fuzz_check_status(visit, wend_host_create_squad(NULL, level, &pools, &squad, NULL));
    wend_squad_tactics tactics = {.struct_size = sizeof tactics,
                                  .formation = below(visit, 5),
                                  .max_range = 2 * visit->scale,
                                  .work_budget = WORK};
    fuzz_check_status(visit, wend_squad_set_tactics(level, squad, &tactics, NULL));
    wend_handle handle = {0};
    for (uint32_t i = 0; i < pools.max_agents; i++) {
        wend_flier_def def = {.struct_size = sizeof def,
                              .flags = i ? 0 : WEND_FLIER_HAS_GOAL,
                              .max_speed = 4 * visit->scale,
                              .max_acceleration = 16 * visit->scale,
                              .goal = fuzz_place(visit)};
        def.radius = pick_options(visit).radius;
        fuzz_check_status(
            visit, wend_squad_add_agent(level, squad, &def, fuzz_place(visit), &handle, NULL));
    }
    wend_squad_step step = {.struct_size = sizeof step,
                            .seconds = 0.25F,
                            .overlay = visit->overlay,
                            .target = fuzz_place(visit)};
    for (uint32_t i = 0; i < 4; i++) {
        fuzz_check_status(visit, wend_squad_update(level, squad, &step, NULL));
        fuzz_stream(visit, 2);
    }
    fuzz_check_status(visit, wend_squad_get_path(squad, handle, &visit->path));
    wend_host_destroy(squad);
}

void fuzz_fly(fuzz_visit* visit) {
    wend_fly_context_def def = {sizeof def, below(visit, 8) ? NODES : 16};
    wend_fly_context* context = NULL;
    FUZZ_REQUIRE(wend_host_create_fly_context(NULL, &def, &context, NULL) == WEND_OK, "no context");
    if (visit->overlay) add_volumes(visit);
    for (uint32_t i = 0; i < 3; i++) find_path(visit, context);
    for (uint32_t i = 0; i < 2; i++) fuzz_check_status(visit, ask(visit, context));
    if (below(visit, 8) == 0) run_squad(visit);
    wend_host_destroy(context);
}
