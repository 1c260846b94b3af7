#include "perf/walk/passes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "bake/generate/path_finder.h"
#include "perf/standalone/host.h"

enum { WEND, DETOUR, PLANNERS, PASSES = 3 };

typedef struct timing {
    bool is_solved;
    double microseconds, length;
} timing;

double thread_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

// Detour's points do not follow the ground between corners.
static double length_from_above(const wend_vec3* points, size_t count) {
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length +=
            hypot((double)points[i].x - points[i - 1].x, (double)points[i].z - points[i - 1].z);
    return length;
}

static void race(wendi_path_finder* finder, detour* peer, const wendi_trips* trips) {
    timing(*best)[PLANNERS] = allocate((trips->count + 1) * sizeof *best);
    for (size_t pass = 0; pass < (size_t)PASSES * PLANNERS; pass++) {
        for (size_t i = 0; i < trips->count; i++) {
            wendi_trip trip = trips->items[i];
            timing* row = &best[i][pass % PLANNERS];
            double began = thread_microseconds();
            row->is_solved = pass % PLANNERS == DETOUR
                                 ? detour_find_path(peer, trip.start, trip.goal)
                                 : wendi_path_finder_find(finder, trip.start, trip.goal) == WEND_OK;
            double spent = thread_microseconds() - began;
            size_t count = finder->path.point_count;
            const wend_vec3* points =
                pass % PLANNERS == DETOUR ? detour_path(peer, &count) : finder->path.points;
            row->length = row->is_solved ? length_from_above(points, count) : 0;
            row->microseconds = pass < PLANNERS ? spent : fmin(spent, row->microseconds);
        }
    }
    for (size_t i = 0; i < trips->count; i++)
        printf("%d %.3f %d %.3f %.3f %.3f\n", best[i][WEND].is_solved, best[i][WEND].microseconds,
               best[i][DETOUR].is_solved, best[i][DETOUR].microseconds, best[i][WEND].length,
               best[i][DETOUR].length);
    free(best);
}

void race_passes(const char* blob, const char* scenario, size_t most_rows, float radius,
                 detour* peer) {
    wend_walk_options options = {.struct_size = sizeof options, .radius = radius};
    wendi_baked_level baked;
    wendi_trips trips;
    wendi_path_finder finder;
    wend_error error;
    if (wendi_baked_level_read(blob, &baked, &error) != WEND_OK ||
        wendi_trips_read(scenario, &baked, &trips, &error) != WEND_OK ||
        wendi_path_finder_create_walker(baked.level, &options, 0, &finder, &error) != WEND_OK)
        fail("input", error.message);
    if (most_rows < trips.count) trips.count = most_rows;
    race(&finder, peer, &trips);
    wendi_path_finder_free(&finder);
    free(trips.items);
    wendi_baked_level_free(&baked);
}
