// Prints a scenario of pairs that a ball of the flier's radius can move between, by exact distances
// to the source geometry. Of the baked level it takes only the bounds and the voxel size.
#include <stdio.h>
#include <stdlib.h>

#include "perf/mesh/raster.h"
#include "perf/mesh/runs.h"
#include "perf/standalone/host.h"
#include "platform/random.h"

// A scenario's ends are the centres of voxels.
static int32_t first_voxel(const run* span) {
    return (span->first[0] + RASTER_STEPS_PER_VOXEL - 1) / RASTER_STEPS_PER_VOXEL;
}

static int32_t voxel_count(const run* span) {
    if (span->first[1] % RASTER_STEPS_PER_VOXEL || span->first[2] % RASTER_STEPS_PER_VOXEL)
        return 0;
    return (span->first[0] + span->length - 1) / RASTER_STEPS_PER_VOXEL + 1 - first_voxel(span);
}

static void print_end(const run* span, uint64_t* seed) {
    printf("%d %d %d ",
           first_voxel(span) + (int32_t)wendi_random_below(seed, (uint32_t)voxel_count(span)),
           span->first[1] / RASTER_STEPS_PER_VOXEL, span->first[2] / RASTER_STEPS_PER_VOXEL);
}

// Short runs are drawn as often as long ones, which favours clutter over open air.
static void print_pairs(run* runs, size_t run_count, size_t pair_count) {
    uint32_t count = 0;
    for (size_t i = 0; i < run_count; i++)
        if (voxel_count(&runs[i]) > 0) runs[count++] = runs[i];
    if (count == 0) fail("radius", "fits nowhere");
    uint64_t seed = 1;
    for (size_t pair = 0; pair < pair_count; pair++) {
        const run *start = &runs[wendi_random_below(&seed, count)], *goal = NULL;
        while (!goal || goal->anchor != start->anchor)
            goal = &runs[wendi_random_below(&seed, count)];
        print_end(start, &seed);
        print_end(goal, &seed);
        puts("0 0");
    }
}

int main(int argc, char** argv) {
    if (argc != 5) {
        fputs("usage: wend_mesh_pairs MESH LEVEL.wend RADIUS COUNT\n", stderr);
        return 2;
    }
    obstacles all = obstacles_read(argv[1]);
    wendi_baked_level baked;
    wend_error error;
    if (wendi_baked_level_read(argv[2], &baked, &error) != WEND_OK) fail("level", error.message);
    raster lattice = raster_over(&baked);
    raster_fill(&lattice, &all, strtod(argv[3], NULL));
    size_t run_count = 0;
    run* runs = find_runs(&lattice.map, &run_count);
    printf("version 1\n%s\n", argv[1]);
    print_pairs(runs, run_count, strtoul(argv[4], NULL, 10));
    free(runs);
    free(lattice.map.bits);
    wendi_baked_level_free(&baked);
    obstacles_free(&all);
    return 0;
}
