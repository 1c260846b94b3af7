// Runs one script of queries, squad frames and crowd steps on each blob, and prints a hash of every
// answer. Every port must print the same. Floats are drawn one to a statement, since compilers
// differ in the order in which they evaluate arguments.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <wend/host.h>

enum { POINTS = 4096, QUERIES = 60, FLIERS = 12, FRAMES = 400, WALKERS = 60, STEPS = 150 };
enum { FLY_METHODS = 3, WALK_METHODS = 8, CHANGES = 6, LINKS = 20, REGIONS = 24 };

typedef struct script {
    wend_level* level;
    wend_overlay* overlay;
    wend_level_info info;
    wend_path path;
    uint64_t seed, hash;
    uint32_t solved;
    wend_vec3 points[POINTS];
} script;

static wend_error error;

static void check(wend_status status) {
    if (status == WEND_OK) return;
    fprintf(stderr, "%s: %s\n", wend_status_name(status), error.message);
    exit(1);
}

static void mix(script* run, const void* data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        run->hash = (run->hash ^ ((const uint8_t*)data)[i]) * 0x100000001B3ULL;
}

static void mix_path(script* run, wend_status status) {
    mix(run, &status, sizeof status);
    if (status != WEND_OK) return;
    run->solved++;
    mix(run, &run->path.work, sizeof run->path.work);
    mix(run, &run->path.cost, sizeof run->path.cost);
    mix(run, run->points, run->path.point_count * sizeof *run->points);
}

static float between(script* run, float low, float high) {
    run->seed = run->seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (high - low) * ((float)(run->seed >> 40) / 16777216);
}

static wend_vec3 anywhere(script* run) {
    wend_vec3 low = run->info.bounds_min, high = run->info.bounds_max, point;
    point.x = between(run, low.x, high.x);
    point.y = between(run, low.y, high.y);
    point.z = between(run, low.z, high.z);
    return point;
}

static wend_vec3 on_a_floor(script* run) {
    wend_floor_point floor = {.struct_size = sizeof floor};
    check(wend_walk_nearest_floor(run->level, anywhere(run), 1e6F, &floor));
    return floor.point;
}

static void ask_as_a_flier(script* run) {
    wend_fly_context* context;
    check(wend_host_create_fly_context(NULL, NULL, &context, &error));
    for (uint32_t i = 0; i < QUERIES; i++) {
        wend_fly_options options = {.struct_size = sizeof options,
                                    .method = i % 2 ? WEND_FLY_FAST : i % FLY_METHODS,
                                    .radius =
                                        run->info.flier_radii[i / 2 % run->info.flier_size_count],
                                    .snap = 8 * run->info.voxel_size,
                                    .overlay = i % 2 ? run->overlay : NULL};
        wend_vec3 start = anywhere(run), goal = anywhere(run);
        mix_path(run, wend_fly_find_path(run->level, context, start, goal, &options, &run->path));
        wend_fly_hit hit = {.struct_size = sizeof hit};
        wend_fly_raycast(run->level, start, goal, &options, &hit);
        mix(run, &hit, sizeof hit);
    }
    wend_host_destroy(context);
}

static void fly_a_squad(script* run) {
    wend_squad* squad;
    wend_handle handles[FLIERS];
    wend_flier_def def = {.struct_size = sizeof def,
                          .radius = run->info.flier_radii[run->info.flier_size_count - 1]};
    check(wend_host_create_squad(NULL, run->level, NULL, &squad, &error));
    for (uint32_t i = 0; i < FLIERS; i++)
        check(wend_squad_add_agent(run->level, squad, &def, anywhere(run), &handles[i], &error));
    wend_squad_step step = {
        .struct_size = sizeof step, .seconds = 1.0F / 60, .overlay = run->overlay};
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        if (frame % 100 == 0) step.target = anywhere(run);
        step.target.x += 0.1F;
        wend_squad_update(run->level, squad, &step, NULL);
        wend_flier_state state = {.struct_size = sizeof state};
        check(wend_squad_get_agent(squad, handles[frame % FLIERS], &state));
        mix(run, &state, sizeof state);
    }
    wend_host_destroy(squad);
}

static void ask_as_a_walker(script* run) {
    wend_walk_context* context;
    check(wend_host_create_walk_context(NULL, NULL, &context, &error));
    for (uint32_t i = 0; i < 3 * QUERIES; i++) {
        wend_walk_options options = {.struct_size = sizeof options,
                                     .method = i % WALK_METHODS,
                                     .radius = (float)(i % 3) / 8,
                                     .clearance = (float)(i % 5) / 8,
                                     .snap = 1,
                                     .overlay = i % 7 < 3 ? run->overlay : NULL};
        wend_vec3 start = on_a_floor(run), goal = on_a_floor(run);
        mix_path(run, wend_walk_find_path(run->level, context, start, goal, &options, &run->path));
        wend_walk_hit hit = {.struct_size = sizeof hit};
        wend_walk_move(run->level, start, goal, &options, &hit);
        mix(run, &hit, sizeof hit);
        wend_floor_point floor = {.struct_size = sizeof floor};
        wend_walk_nearest_free(run->level, anywhere(run), 4, &options, &floor);
        mix(run, &floor, sizeof floor);
        wend_walk_random_point(run->level, start, 8, &options, &run->seed, &floor);
        mix(run, &floor, sizeof floor);
    }
    wend_host_destroy(context);
}

static void ask_among_links(script* run) {
    for (uint32_t i = 0; i < LINKS; i++) {
        wend_vec3 from = on_a_floor(run), to = on_a_floor(run);
        wend_link_def link = {.struct_size = sizeof link,
                              .id = i + 1,
                              .from = {from.x, from.y, from.z},
                              .to = {to.x, to.y, to.z},
                              .cost = (float)(i % 5) * 3,
                              .is_one_way = i % 2};
        wend_handle handle;
        check(wend_overlay_add_link(run->level, run->overlay, &link, &handle, &error));
    }
    ask_as_a_walker(run);
}

static void ask_among_regions(script* run) {
    for (uint32_t i = 0; i < REGIONS; i++) {
        wend_vec3 at = on_a_floor(run);
        double x = at.x, z = at.z;
        const double corners[] = {x - 4, z - 3, x + 5, z - 2, x + 0.5, z + 0.3, x - 1, z + 6};
        wend_region_def region = {.struct_size = sizeof region,
                                  .point_count = 4,
                                  .points = corners,
                                  .min_height = at.y - 1,
                                  .max_height = at.y + 1,
                                  .cost = 0.5F + (float)(i % 5),
                                  .area = i % 4};
        wend_handle handle;
        check(wend_overlay_add_region(run->level, run->overlay, &region, &handle, &error));
    }
    ask_as_a_walker(run);
}

static void walk_a_crowd(script* run) {
    wend_crowd* crowd;
    wend_handle handles[WALKERS];
    wend_crowd_tactics tactics = {.struct_size = sizeof tactics, .snap = 1};
    check(wend_host_create_crowd(NULL, run->level, NULL, &crowd, &error));
    for (uint32_t i = 0; i < WALKERS; i++) {
        wend_walker_def def = {.struct_size = sizeof def,
                               .flags = i % 4 ? WEND_WALKER_HAS_GOAL : WEND_WALKER_WANDERS,
                               .goal = on_a_floor(run)};
        while (wend_crowd_add_agent(run->level, crowd, &def, on_a_floor(run), &handles[i],
                                    &error) == WEND_BAD_START) {
        }
    }
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.1F, .overlay = run->overlay};
    for (uint32_t i = 0; i < STEPS * WALKERS; i++) {
        tactics.avoidance = i < STEPS * WALKERS / 2 ? WEND_AVOID_ANTICIPATE : WEND_AVOID_HELBING;
        if (i % (STEPS * WALKERS / 2) == 0)
            check(wend_crowd_set_tactics(run->level, crowd, &tactics, &error));
        if (i % WALKERS == 0) check(wend_crowd_update(run->level, crowd, &step, NULL));
        wend_walker_state state = {.struct_size = sizeof state};
        check(wend_crowd_get_agent(crowd, handles[i % WALKERS], &state));
        mix(run, &state, sizeof state);
    }
    wend_host_destroy(crowd);
}

static void change_the_level(script* run) {
    wend_handle handle;
    check(wend_host_create_overlay(NULL, run->level, NULL, &run->overlay, &error));
    for (uint32_t i = 0; i < CHANGES; i++) {
        float size = (run->info.bounds_max.x - run->info.bounds_min.x) / 12;
        wend_volume_def box = {.struct_size = sizeof box,
                               .shape = WEND_VOLUME_BOX,
                               .position = anywhere(run),
                               .half_extents = {size, 2 * size, size / 4},
                               .rotation = {1, (float)i, 2, 3},
                               .effect = i % 3,
                               .cost = 3};
        check(wend_overlay_add_volume(run->level, run->overlay, &box, &handle, &error));
        if (run->info.floor_triangles == 0) continue;
        wend_vec3 at = on_a_floor(run);
        const double corners[] = {at.x, at.z, at.x + 0.9, at.z + 0.2, at.x + 0.3, at.z + 0.8};
        wend_obstacle_def crate = {sizeof crate, 3, corners, at.y, at.y + 1, 0, 0};
        check(wend_overlay_add_obstacle(run->level, run->overlay, &crate, &handle, &error));
    }
}

static void run_blob(script* run, const char* name) {
    static uint8_t blob[1 << 23];
    FILE* file = fopen(name, "rb");
    size_t bytes = file ? fread(blob, 1, sizeof blob, file) : 0;
    if (file) fclose(file);
    check(wend_host_load_level(NULL, blob, bytes, NULL, &run->level, &error));
    run->info.struct_size = sizeof run->info;
    check(wend_level_get_info(run->level, &run->info));
    change_the_level(run);
    void (*const parts[])(script*) = {ask_as_a_flier, fly_a_squad,     ask_as_a_walker,
                                      walk_a_crowd,   ask_among_links, ask_among_regions};
    for (uint32_t i = 0; i < (run->info.floor_triangles ? 6 : 2); i++) {
        run->hash = run->solved = 0;
        parts[i](run);
        printf("part %u: %u paths, %016" PRIx64 "\n", i, run->solved, run->hash);
    }
    wend_host_destroy(run->overlay);
    wend_host_destroy(run->level);
}

int main(int argc, char** argv) {
    static script run;
    run.path =
        (wend_path){.struct_size = sizeof run.path, .point_capacity = POINTS, .points = run.points};
    for (int32_t i = 1; i < argc; i++) run_blob(&run, argv[i]);
    return argc < 2;
}
