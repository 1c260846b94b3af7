// Paths among regions, priced and compared by the cost oracle. Prints one JSON object.
//
//   wend_area_trial KIND REGIONS IN_PLAY PAIRS GRID_CELLS SLICE
//
// KIND and IN_PLAY are as in cost_world.h. With no grid, nothing is compared.
#include "perf/standalone/host.h"
#include "tests/support/cost_world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define RADIUS 0.3F

enum { POINTS = 1 << 14, GOALS_PER_START = 10 };

typedef struct tally {
    uint32_t found, judged, missed, faults, most_slice;
    double ratios, worst_ratio, work;
} tally;

static wend_status find(const cost_world* world, wend_walk_context* context,
                        const cost_point ends[2], uint32_t slice, wend_path* path, tally* sum) {
    wend_walk_options options = {.struct_size = sizeof options,
                                 .radius = RADIUS,
                                 .work_slice = slice,
                                 .filter = &world->filter,
                                 .overlay = world->overlay};
    wend_status status = wend_walk_find_path(
        world->level, context, (wend_vec3){(float)ends[0].x, 0, (float)ends[0].z},
        (wend_vec3){(float)ends[1].x, 0, (float)ends[1].z}, &options, path);
    for (uint32_t before = 0;; status = wend_walk_resume(world->level, context, slice, path)) {
        if (path->work - before > sum->most_slice) sum->most_slice = path->work - before;
        before = path->work;
        if (status != WEND_PENDING) break;
    }
    sum->work += path->work;
    sum->found += status == WEND_OK;
    return status;
}

static void judge(cost_oracle* oracle, const cost_point ends[2], wend_status status,
                  const wend_path* path, tally* sum) {
    double best = cost_oracle_best(oracle, ends[0], ends[1]);
    double cost = status == WEND_OK ? cost_world_price(oracle, path) : 0;
    sum->missed += status != WEND_OK && best < INFINITY;
    sum->faults += !(fabs(cost - path->cost) <= 0.002 * path->cost + 0.05);
    if (status != WEND_OK || best == INFINITY || cost == INFINITY) return;
    // The oracle's way is not quite the cheapest either.
    double ratio = fmax(cost / best, 1);
    sum->judged++;
    sum->ratios += ratio;
    sum->worst_ratio = fmax(sum->worst_ratio, ratio);
}

int main(int argc, char** argv) {
    if (argc != 7) fail("usage", "wend_area_trial KIND REGIONS IN_PLAY PAIRS GRID_CELLS SLICE");
    uint32_t numbers[6];
    for (int32_t i = 0; i < 6; i++) numbers[i] = (uint32_t)strtoul(argv[i + 1], NULL, 10);
    cost_world* world = cost_world_new((cost_world_kind)numbers[0], numbers[1], numbers[2], 1);
    cost_oracle* oracle =
        cost_oracle_new(world->side, world->shapes, world->count, RADIUS, numbers[4] + 1);
    size_t bytes = wend_walk_context_size(NULL);
    void* block = allocate(bytes);
    wend_walk_context* context;
    wend_walk_context_init(NULL, block, bytes, &context, NULL);
    static wend_vec3 points[POINTS];
    wend_path path = {.struct_size = sizeof path, .point_capacity = POINTS, .points = points};
    tally sum = {0};
    cost_point ends[2] = {{0, 0}};
    uint64_t seed = 2;
    for (uint32_t i = 0; i < numbers[3]; i++) {
        if (i % GOALS_PER_START == 0) ends[0] = cost_world_place(world, oracle, &seed);
        ends[1] = cost_world_place(world, oracle, &seed);
        wend_status status = find(world, context, ends, numbers[5], &path, &sum);
        if (numbers[4] > 0) judge(oracle, ends, status, &path, &sum);
    }
    printf("{\"found\": %u, \"missed\": %u, \"faults\": %u, \"mean_ratio\": %.4f, \"max_ratio\": "
           "%.4f, "
           "\"mean_work\": %.1f, \"most_slice\": %u}\n",
           sum.found, sum.missed, sum.faults, sum.ratios / fmax(sum.judged, 1), sum.worst_ratio,
           sum.work / fmax(numbers[3], 1), sum.most_slice);
    free(block);
    cost_oracle_free(oracle);
    cost_world_free(world);
    return 0;
}
