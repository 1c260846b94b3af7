// Looks for over-blocking: places that a ball SLACK voxels larger in radius than the flier can move
// between, but that the baked level keeps apart. Prints JSON.
#include <stdio.h>
#include <stdlib.h>
#include <wend/fly.h>

#include "bake/import/baked_level.h"
#include "perf/mesh/raster.h"
#include "perf/mesh/runs.h"
#include "perf/standalone/host.h"

// An end may be nudged this many voxels, since the question is about passages and not about ends.
static const float snap_voxels = 2;

static wend_vec3 middle_of(const wendi_baked_level* baked, const raster* lattice, const run* span) {
    const int32_t at[3] = {span->first[0] + span->length / 2, span->first[1], span->first[2]};
    test_point place = raster_place(lattice, at);
    return wendi_level_point(baked, place.at);
}

static void judge(const wendi_baked_level* baked, const raster* lattice, float radius) {
    wend_fly_options options = {.struct_size = sizeof options,
                                .radius = radius,
                                .snap = snap_voxels * baked->info.voxel_size};
    size_t count = 0, pieces = 0, missed = 0;
    run* runs = find_runs(&lattice->map, &count);
    for (size_t i = 0; i < count; i++) {
        pieces += runs[i].anchor == i;
        if (runs[i].anchor == i) continue;
        wend_vec3 from = middle_of(baked, lattice, &runs[i]);
        wend_vec3 to = middle_of(baked, lattice, &runs[runs[i].anchor]);
        wend_status status = wend_fly_reachable(baked->level, NULL, from, to, &options);
        if (status == WEND_BAD_RADIUS) fail("radius", "is larger than any baked");
        if (status != WEND_OK && missed++ == 0)
            fprintf(stderr, "first miss: %s from %.9g,%.9g,%.9g to %.9g,%.9g,%.9g\n",
                    wend_status_name(status), from.x, from.y, from.z, to.x, to.y, to.z);
    }
    printf("{\"pieces\": %zu, \"pairs\": %zu, \"missed\": %zu}\n", pieces, count - pieces, missed);
    free(runs);
}

int main(int argc, char** argv) {
    if (argc != 5) {
        fputs("usage: wend_mesh_passages (MESH | MAP.3dmap) LEVEL.wend RADIUS SLACK\n", stderr);
        return 2;
    }
    obstacles all = obstacles_read(argv[1]);
    wendi_baked_level baked;
    wend_error error;
    if (wendi_baked_level_read(argv[2], &baked, &error) != WEND_OK) fail("level", error.message);
    float radius = strtof(argv[3], NULL);
    raster lattice = raster_over(&baked);
    raster_fill(&lattice, &all, radius + strtod(argv[4], NULL) * baked.info.voxel_size);
    judge(&baked, &lattice, radius);
    free(lattice.map.bits);
    wendi_baked_level_free(&baked);
    obstacles_free(&all);
    return 0;
}
