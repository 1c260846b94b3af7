#include "tests/fuzz/queries.h"

#include <math.h>

enum { NODES = 256, WORK = 600, DISKS = 96 };

static uint32_t below(fuzz_visit* visit, uint32_t count) {
    return fuzz_below(&visit->random, count);
}

static wend_vec3 floor_place(fuzz_visit* visit) {
    wend_floor_point floor = {.struct_size = sizeof floor, .point = fuzz_place(visit)};
    wend_vec3 place = floor.point;
    wend_status status = below(visit, 4)
                             ? wend_walk_floor_below(visit->level, place, INFINITY, &floor)
                             : WEND_NOT_FOUND;
    if (status != WEND_OK) status = wend_walk_nearest_floor(visit->level, place, INFINITY, &floor);
    fuzz_check_status(visit, status);
    return status == WEND_OK ? floor.point : place;
}

static void pick_triangle(fuzz_visit* visit, double points[6]) {
    wend_vec3 centre = floor_place(visit);
    for (size_t i = 0; i < 3; i++) {
        points[2 * i] = centre.x + fuzz_length(visit, 3) - visit->scale;
        points[2 * i + 1] =
            (visit->info.up_axis == 1 ? centre.z : centre.y) + fuzz_length(visit, 3) - visit->scale;
    }
}

// Two triangles make one outline, which often crosses itself.
static void change_regions(fuzz_visit* visit) {
    static const float costs[] = {0.01F, 1, 4, 1e6F};
    wend_handle handles[3] = {{0}};
    for (uint32_t left = below(visit, 6); left > 0; left--) {
        double points[12];
        pick_triangle(visit, points);
        pick_triangle(visit, points + 6);
        wend_vec3 place = floor_place(visit);
        double height = visit->info.up_axis == 1 ? place.y : place.z;
        double reach = below(visit, 2) ? INFINITY : fuzz_length(visit, 1);
        wend_region_def def = {sizeof def, 3 + below(visit, 4), points, height - reach,
                               .max_height = height + reach};
        def.cost = costs[below(visit, COUNT_OF(costs))];
        def.area = below(visit, 3);
        wend_handle* handle = &handles[below(visit, COUNT_OF(handles))];
        if (wend_overlay_move_region(visit->level, visit->overlay, *handle, &def, NULL) != WEND_OK)
            fuzz_check_status(
                visit, wend_overlay_add_region(visit->level, visit->overlay, &def, handle, NULL));
        if (below(visit, 4) == 0) wend_overlay_remove(visit->level, visit->overlay, *handle, NULL);
    }
}

static void change_overlay(fuzz_visit* visit) {
    const wend_level* level = visit->level;
    wend_overlay* overlay = visit->overlay;
    double points[6];
    wend_obstacle_def obstacle = {sizeof obstacle, 3, points, -INFINITY, INFINITY, 0, 0};
    wend_influence_def influence = {
        sizeof influence, 3, points, -INFINITY, INFINITY, 3, 1, 0.5F, 2, {1, 0}};
    wend_handle handles[3] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        pick_triangle(visit, points);
        fuzz_check_status(visit,
                          wend_overlay_add_obstacle(level, overlay, &obstacle, &handles[i], NULL));
    }
    pick_triangle(visit, points);
    wend_vec3 from = floor_place(visit), to = floor_place(visit);
    wend_link_def link = {.struct_size = sizeof link,
                          .id = 9,
                          .from = {from.x, from.y, from.z},
                          .to = {to.x, to.y, to.z},
                          .is_one_way = below(visit, 2)};
    uint32_t changes = below(visit, 32);
    if (changes & 1) wend_overlay_add_link(level, overlay, &link, &handles[2], NULL);
    if (changes & 2) wend_overlay_add_influence(level, overlay, &influence, &handles[2], NULL);
    if (changes & 4) wend_overlay_move_obstacle(level, overlay, handles[0], &obstacle, NULL);
    if (changes & 8) wend_overlay_set_open(level, overlay, handles[1], true, NULL);
    if (changes & 16) wend_overlay_remove(level, overlay, handles[below(visit, 3)], NULL);
    change_regions(visit);
}

// Mostly one of the level's graphs, if it has any.
static uint32_t pick_method(fuzz_visit* visit) {
    wend_graph_info graph = {.struct_size = sizeof graph};
    uint32_t first = below(visit, 9);
    for (uint32_t i = 0; first < 6 && i < 6; i++) {
        uint32_t method = WEND_WALK_VISIBILITY + (first + i) % 6;
        if (wend_walk_get_graph_info(visit->level, method, &graph) == WEND_OK) return method;
    }
    return first % 3 ? WEND_WALK_CORRIDOR : WEND_WALK_MEDIAL;
}

static float pick_height(fuzz_visit* visit) {
    uint32_t count = visit->info.walker_height_count;
    return count > 1 ? visit->info.walker_heights[below(visit, count)] : 0;
}

static wend_walk_options pick_options(fuzz_visit* visit) {
    wend_walk_options options = {.struct_size = sizeof options,
                                 .snap = visit->scale,
                                 .work_limit = WORK,
                                 .filter = &visit->filter,
                                 .overlay = visit->overlay};
    options.method = pick_method(visit);
    options.height = pick_height(visit);
    options.flags = below(visit, 2);
    options.radius = fuzz_length(visit, 0.6F);
    options.clearance = below(visit, 3) ? 0 : fuzz_length(visit, 1);
    options.work_slice = below(visit, 4) ? 0 : 5;
    return options;
}

static wend_walker_def pick_walker(fuzz_visit* visit) {
    float height = pick_height(visit);
    return (wend_walker_def){.struct_size = sizeof(wend_walker_def),
                             .height = height,
                             .radius = visit->scale / 4,
                             .max_speed = 3 * visit->scale,
                             .max_acceleration = 9 * visit->scale,
                             .goal = floor_place(visit)};
}

static wend_status follow(fuzz_visit* visit, const wend_walk_options* options) {
    const wend_level* level = visit->level;
    wend_corridor_disk disks[DISKS];
    wend_corridor corridor = {sizeof corridor, DISKS, disks, 0, 0};
    uint32_t way = below(visit, 8);
    if (way < 4) return wend_walk_corridor(level, &visit->path, options, &corridor);
    if (way < 6) return wend_walk_check_path(level, &visit->path, 0, options, NULL);
    wend_walker_def walker = pick_walker(visit);
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.5F, .overlay = visit->overlay};
    wend_steering steering = {.struct_size = sizeof steering, .position = visit->path.points[0]};
    if (way == 6) return wend_walk_steer(level, &visit->path, &walker, &step, &steering);
    return wend_walk_smooth_path(level, &visit->path, &walker, &step, &visit->second_path);
}

static void find_path(fuzz_visit* visit, wend_walk_context* context) {
    wend_walk_options options = pick_options(visit);
    wend_vec3 start = floor_place(visit), goal = floor_place(visit);
    wend_path* path = &visit->path;
    wend_status status = wend_walk_find_path(visit->level, context, start, goal, &options, path);
    for (uint32_t waits = 0; status == WEND_PENDING || (status == WEND_NOT_LOADED && waits < 2);
         waits++) {
        if (waits < 4) fuzz_stream(visit, 2);
        status = wend_walk_resume(visit->level, context, 5, path);
    }
    if (fuzz_has_path(visit, status, path) && below(visit, 2))
        fuzz_check_status(visit, follow(visit, &options));
}

static wend_status ask(fuzz_visit* visit, wend_walk_context* context) {
    const wend_level* level = visit->level;
    wend_walk_options options = pick_options(visit);
    wend_vec3 start = floor_place(visit), goal = floor_place(visit);
    wend_walk_hit hit = {.struct_size = sizeof hit};
    wend_floor_point floor = {.struct_size = sizeof floor};
    float reach = below(visit, 2) ? 3 * visit->scale : INFINITY;
    switch (below(visit, 6)) {
    case 0: return wend_walk_reachable(level, context, start, goal, &options);
    case 1: return wend_walk_clearance(level, start, reach, &options, &hit);
    case 2: return wend_walk_raycast(level, start, goal, &options, &hit);
    case 3: return wend_walk_move(level, start, goal, &options, &hit);
    case 4: return wend_walk_nearest_free(level, start, reach, &options, &floor);
    default: return wend_walk_random_point(level, start, reach, &options, &visit->random, &floor);
    }
}

static void run_crowd(fuzz_visit* visit) {
    const wend_level* level = visit->level;
    wend_crowd_def pools = {sizeof pools, 4, 1, NODES, visit->random, 256, 1, .max_profiles = 4};
    wend_crowd* crowd = NULL;
    fuzz_check_status(visit, wend_host_create_crowd(NULL, level, &pools, &crowd, NULL));
    wend_crowd_tactics tactics = {.struct_size = sizeof tactics, .method = pick_method(visit)};
    tactics.avoidance = below(visit, 2);
    fuzz_check_status(visit, wend_crowd_set_tactics(level, crowd, &tactics, NULL));
    static const uint32_t flags[] = {WEND_WALKER_WANDERS, WEND_WALKER_HAS_GOAL,
                                     WEND_WALKER_HAS_GOAL, 0};
    wend_handle handle = {0};
    for (uint32_t i = 0; i < pools.max_agents; i++) {
        wend_walker_def def = pick_walker(visit);
        def.flags = flags[i];
        if (!def.flags) def.leader = handle;
        fuzz_check_status(
            visit, wend_crowd_add_agent(level, crowd, &def, floor_place(visit), &handle, NULL));
    }
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.5F, .overlay = visit->overlay};
    step.filter = &visit->filter;
    for (uint32_t i = 0; i < 6; i++) {
        if (i == 2 && below(visit, 2))
            wend_crowd_set_route(level, crowd, handle, &visit->path, NULL);
        if (i == 3 && visit->info.walker_height_count > 1) {
            wend_walker_def def = pick_walker(visit);
            def.flags = WEND_WALKER_HAS_GOAL;
            wend_crowd_set_agent(level, crowd, handle, &def, NULL);
        }
        fuzz_check_status(visit, wend_crowd_update(level, crowd, &step, NULL));
        fuzz_stream(visit, 2);
    }
    fuzz_check_status(visit, wend_crowd_get_path(crowd, handle, &visit->second_path));
    wend_host_destroy(crowd);
}

void fuzz_walk(fuzz_visit* visit) {
    wend_walk_context_def def = {sizeof def, below(visit, 8) ? NODES : 16};
    wend_walk_context* context = NULL;
    FUZZ_REQUIRE(wend_host_create_walk_context(NULL, &def, &context, NULL) == WEND_OK,
                 "no context");
    if (visit->overlay) change_overlay(visit);
    for (uint32_t i = 0; i < 3; i++) find_path(visit, context);
    for (uint32_t i = 0; i < 2; i++) fuzz_check_status(visit, ask(visit, context));
    if (visit->path.point_count > visit->path.point_capacity) visit->path.point_count = 0;
    if (below(visit, 8) == 0) run_crowd(visit);
    wend_host_destroy(context);
}
