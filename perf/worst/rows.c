// With WORK, looks for a level's slowest rows and writes them as SCENARIO. Without, answers that
// file's rows for the console model, and prints the status, work and point allowance of each.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/host.h>

#include "bake/generate/scenario_rows.h"
#include "perf/standalone/host.h"
#include "perf/worst/climb.h"
#include "perf/worst/trips.h"
#include "platform/random.h"
#include "tests/support/volume_oracle.h"

enum { LEVEL = 1, AGENT, RADIUS, VOLUMES, SCENARIO, WORK };
enum { MOST_COST = 8 };
#define LARGEST_VOLUME 12.0F

static wend_error error;

static void check(wend_status status) {
    if (status != WEND_OK) fail("wend_worst_rows", error.message);
}

// Volumes of 3 to 12 voxels in reach, anywhere in the level.
static wend_overlay* scatter(const wendi_baked_level* baked, uint32_t count, bool is_costly) {
    wend_overlay* overlay = NULL;
    wend_overlay_def pools = {.struct_size = sizeof pools, .max_volumes = count};
    if (count) check(wend_host_create_overlay(NULL, baked->level, &pools, &overlay, &error));
    uint64_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        int32_t voxel[3];
        for (size_t axis = 0; axis < 3; axis++)
            voxel[axis] = (int32_t)wendi_random_below(&seed, baked->info.voxel_counts[axis]);
        wend_volume_def def = test_random_volume(wendi_row_end(&baked->info, voxel),
                                                 LARGEST_VOLUME * baked->info.voxel_size, &seed);
        def.effect = is_costly ? WEND_VOLUME_COSTLY : WEND_VOLUME_SOLID;
        def.cost = (float)(2 + i % (MOST_COST - 1));
        check(wend_overlay_add_volume(baked->level, overlay, &def, &(wend_handle){0}, &error));
    }
    return overlay;
}

static void write_row(FILE* file, const wendi_baked_level* baked, bool walks, wendi_trip trip) {
    for (size_t end = 0; end < 2; end++) {
        wend_vec3 point = end ? trip.goal : trip.start;
        double position[3];
        int32_t voxel[3];
        if (walks)
            wendi_from_level(baked, point, position);
        else
            voxel_of(&baked->info, point, voxel);
        for (size_t i = 0; i < 3; i++) fprintf(file, "%.17g ", walks ? position[i] : voxel[i]);
    }
    fputs("0 0\n", file);
}

// A random row goes before each, or the last one, which is much the same, would warm the caches.
static void find_worst(const wendi_baked_level* baked, wendi_path_finder* finder,
                       const wendi_trips* samples, uint64_t work, const char* name) {
    climb_result found = climb(baked, finder, samples, work);
    FILE* file = fopen(name, "w");
    if (!file) fail(name, "cannot be written");
    fputs("version 1\nworst\n", file);
    for (size_t i = 0; i < CLIMBERS; i++) {
        write_row(file, baked, finder->walk_context, samples->items[i]);
        write_row(file, baked, finder->walk_context, found.worst[i]);
    }
    if (fclose(file) != 0) fail(name, "cannot be written");
    printf("%u %u\n", found.tries, found.gave_up);
}

static void answer(wendi_path_finder* finder, const wendi_trips* trips) {
    for (size_t i = 0; i < trips->count; i++) {
        wend_status status =
            wendi_path_finder_find(finder, trips->items[i].start, trips->items[i].goal);
        printf("%s %u %u\n", wend_status_name(status), finder->path.work, point_allowance(finder));
    }
}

int main(int argc, char** argv) {
    if (argc != WORK && argc != WORK + 1) {
        fputs("usage: wend_worst_rows LEVEL.wend (walk | fly | blockers | costs) RADIUS VOLUMES "
              "SCENARIO [WORK]\n",
              stderr);
        return 2;
    }
    wendi_baked_level baked;
    check(wendi_baked_level_read(argv[LEVEL], &baked, &error));
    wend_overlay* overlay = scatter(&baked, (uint32_t)strtoul(argv[VOLUMES], NULL, 10),
                                    strcmp(argv[AGENT], "costs") == 0);
    float radius = strtof(argv[RADIUS], NULL);
    wend_fly_options flier = {.struct_size = sizeof flier, .radius = radius, .overlay = overlay};
    wend_walk_options walker = {.struct_size = sizeof walker, .radius = radius};
    wendi_path_finder finder;
    check(strcmp(argv[AGENT], "walk") == 0
              ? wendi_path_finder_create_walker(baked.level, &walker, 0, &finder, &error)
              : wendi_path_finder_create(baked.level, &flier, 0, &finder, &error));
    bool climbs = argc > WORK;
    wendi_trips trips = get_trips(&baked, &finder, climbs ? NULL : argv[SCENARIO]);
    if (climbs)
        find_worst(&baked, &finder, &trips, strtoull(argv[WORK], NULL, 10), argv[SCENARIO]);
    else
        answer(&finder, &trips);
    free(trips.items);
    wendi_path_finder_free(&finder);
    wend_host_destroy(overlay);
    wendi_baked_level_free(&baked);
    return 0;
}
