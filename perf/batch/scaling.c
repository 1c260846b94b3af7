// Times batches of paths and of rays on one worker and on several, by the wall clock. Prints the
// least seconds of each over some rounds, and how many answers differ between the two.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/host.h>

#include "perf/standalone/host.h"
#include "perf/standalone/port.h"
#include "perf/worst/trips.h"
#include "platform/os/thread_pool.h"

enum { LEVEL = 1, AGENT, SCENARIO, QUERIES, WORKERS, ARGUMENTS };
enum { POINTS = 256, ROUNDS = 15, RAYS_PER_PATH = 8 };

typedef struct race {
    const wend_level* level;
    bool walks;
    wend_fly_context* fliers[PORT_MAX_THREADS];
    wend_walk_context* walkers[PORT_MAX_THREADS];
    wend_batch batch;
    wend_path* paths;
} race;

static wend_error error;

static void check(wend_status status) {
    if (status != WEND_OK) fail("wend_batch_scaling", error.message);
}

static double run(const race* all, bool finds_paths) {
    const wend_level* level = all->level;
    const wend_batch* batch = &all->batch;
    uint64_t began = port_nanoseconds();
    if (!finds_paths)
        check(all->walks ? wend_walk_raycast_batch(level, batch, NULL, NULL, &error)
                         : wend_fly_raycast_batch(level, batch, NULL, NULL, &error));
    else if (all->walks)
        check(wend_walk_find_path_batch(level, all->walkers, batch, NULL, all->paths, &error));
    else
        check(wend_fly_find_path_batch(level, all->fliers, batch, NULL, all->paths, &error));
    return (double)(port_nanoseconds() - began) / 1e9;
}

static void compare(race* all, const wend_jobs* jobs, bool finds_paths) {
    double least[2] = {INFINITY, INFINITY};
    struct {
        wend_status status;
        float length;
    }* alone = allocate(all->batch.count * sizeof *alone);
    uint32_t differences = 0;
    for (uint32_t turn = 0; turn < 2 * ROUNDS; turn++) {
        all->batch.jobs = turn % 2 ? jobs : NULL;
        least[turn % 2] = fmin(least[turn % 2], run(all, finds_paths));
        for (uint32_t i = 0; i < all->batch.count; i++) {
            wend_status status = all->batch.statuses[i];
            float length = finds_paths ? all->paths[i].length : 0;
            if (turn == 0) alone[i].status = status, alone[i].length = length;
            differences += status != alone[i].status || length != alone[i].length;
        }
    }
    printf("%s %u %.9f %.9f %u\n", finds_paths ? "paths" : "rays", all->batch.count, least[0],
           least[1], differences);
    free(alone);
}

int main(int argc, char** argv) {
    uint32_t count = argc == ARGUMENTS ? (uint32_t)strtoul(argv[QUERIES], NULL, 10) : 0;
    uint32_t workers = count ? (uint32_t)strtoul(argv[WORKERS], NULL, 10) : 0;
    if (workers < 1 || workers > PORT_MAX_THREADS) {
        fputs("usage: wend_batch_scaling LEVEL.wend (walk | fly) SCENARIO PATHS WORKERS\n", stderr);
        return 2;
    }
    wendi_baked_level baked;
    check(wendi_baked_level_read(argv[LEVEL], &baked, &error));
    race all = {baked.level, .walks = strcmp(argv[AGENT], "walk") == 0};
    for (uint32_t i = 0; i < workers; i++)
        check(all.walks ? wend_host_create_walk_context(NULL, NULL, &all.walkers[i], &error)
                        : wend_host_create_fly_context(NULL, NULL, &all.fliers[i], &error));
    wendi_trips trips =
        get_trips(&baked, &(wendi_path_finder){.walk_context = all.walkers[0]}, argv[SCENARIO]);
    size_t rays = (size_t)count * RAYS_PER_PATH;
    wend_vec3 *ends = allocate(2 * rays * sizeof *ends),
              *points = allocate((size_t)count * POINTS * sizeof *points);
    all.paths = allocate(count * sizeof *all.paths);
    for (size_t i = 0; i < rays; i++) {
        ends[i] = trips.items[i % trips.count].start;
        ends[rays + i] = trips.items[i % trips.count].goal;
        if (i < count)
            all.paths[i] = (wend_path){sizeof *all.paths, POINTS, .points = points + i * POINTS};
    }
    all.batch = (wend_batch){sizeof all.batch, count, .starts = ends, .goals = ends + rays,
                             .statuses = allocate(rays * sizeof *all.batch.statuses)};
    wend_jobs jobs;
    wendi_thread_pool_start(workers, &jobs);
    compare(&all, &jobs, true);
    all.batch.count = (uint32_t)rays;
    compare(&all, &jobs, false);
    wendi_thread_pool_stop(&jobs);
    for (uint32_t i = 0; i < workers; i++) {
        wend_host_destroy(all.fliers[i]);
        wend_host_destroy(all.walkers[i]);
    }
    free(all.batch.statuses);
    free(all.paths);
    free(points);
    free(ends);
    free(trips.items);
    wendi_baked_level_free(&baked);
    return 0;
}
