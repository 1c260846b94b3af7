// Walks between random places among many links, and prints how the costs compare with an oracle's.
// The console model times the calls.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/walk.h>

#include "bake/import/baked_level.h"
#include "perf/standalone/host.h"
#include "tests/support/link_world.h"

enum { POINTS = 1024, GOALS_PER_START = 25 };

static const double prices[LINK_AREAS] = {1, 1, 1, 1};

static uint32_t find_name(const char* const* names, uint32_t count, const char* name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0) return i;
    fail(name, "is no floor or kind of link");
}

static wendi_baked_level bake(const link_world* world) {
    wend_baker* baker = NULL;
    const void* blob = NULL;
    size_t bytes = 0;
    wendi_baked_level baked;
    if (wend_baker_create(NULL, &baker, NULL) ||
        link_world_build(world, world->link_count, baker) ||
        wend_baker_bake(baker, &blob, &bytes, NULL) ||
        wendi_baked_level_load(blob, bytes, &baked, NULL))
        fail("the level", "cannot be baked");
    wend_baker_destroy(baker);
    return baked;
}

static void pick_short_walk(link_world* world, wend_vec3* start, wend_vec3* goal) {
    for (;; *start = link_world_place(world)) {
        *goal = (wend_vec3){start->x + 1, start->y, start->z};
        if (goal->x < world->side - 1 && link_world_sees(world, *start, *goal)) return;
    }
}

int main(int argc, char** argv) {
    if (argc != 6 && argc != 7) {
        fputs("usage: wend_walk_links FLOOR KIND LINKS ROWS judged|timed|short [cheap|dear]\n",
              stderr);
        return 2;
    }
    link_world* world =
        link_world_new((link_floor)find_name(link_floor_names, LINK_FLOORS, argv[1]),
                       (link_kind)find_name(link_kind_names, LINK_KINDS, argv[2]),
                       (uint32_t)strtoul(argv[3], NULL, 10), 1);
    if (argc == 7) link_world_price(world, strcmp(argv[6], "dear") == 0);
    wendi_baked_level baked = bake(world);
    size_t bytes = wend_walk_context_size(NULL);
    void* block = allocate(bytes);
    wend_walk_context* context = NULL;
    wend_walk_context_init(NULL, block, bytes, &context, NULL);
    static wend_vec3 points[POINTS];
    static wend_point_detail details[POINTS];
    wend_path path = {
        .struct_size = sizeof path, .point_capacity = POINTS, .points = points, .details = details};
    wend_walk_options options = {.struct_size = sizeof options, .radius = LINK_WALKER_RADIUS};
    bool is_judged = strcmp(argv[5], "judged") == 0, is_short = strcmp(argv[5], "short") == 0;
    uint32_t rows = (uint32_t)strtoul(argv[4], NULL, 10), solved = 0, wrong = 0;
    double sum = 0, worst = 0, work = 0;
    world->seed = 2; // the same places, however many links there are
    wend_vec3 start = {0};
    for (uint32_t row = 0; row < rows; row++) {
        if (row % GOALS_PER_START == 0 || !is_judged) start = link_world_place(world);
        if (row % GOALS_PER_START == 0 && is_judged) link_world_solve(world, start, prices);
        wend_vec3 goal = link_world_place(world);
        if (is_short) pick_short_walk(world, &start, &goal);
        wend_status status =
            wend_walk_find_path(baked.level, context, start, goal, &options, &path);
        work += path.work;
        if (!is_judged) continue;
        double optimum = link_world_optimum(world, goal);
        if (optimum == INFINITY && status == WEND_UNREACHABLE) continue;
        double ratio =
            status == WEND_OK ? link_world_path_cost(world, &path, prices) / optimum : NAN;
        wrong += !(ratio > 0.999);
        if (!(ratio > 0.999)) continue;
        solved++;
        sum += ratio;
        worst = fmax(worst, ratio);
    }
    printf("{\"wrong\": %u, \"mean_ratio\": %.4f, \"worst_ratio\": %.4f, \"mean_work\": %.1f}\n",
           wrong, sum / fmax(solved, 1), worst, work / fmax(rows, 1));
    free(block);
    wendi_baked_level_free(&baked);
    link_world_free(world);
    return 0;
}
