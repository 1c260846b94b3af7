// Bakes a belt of debris in tiles, flies a convoy across it within a budget, and prints JSON.
#include "perf/standalone/host.h"
#include "perf/world/convoy.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void print_log(const convoy_log* log) {
    printf("\"whole_bytes\": %" PRIu64 ", \"peak_bytes\": %" PRIu64 ", \"steps\": %" PRIu64
           ", \"close_steps\": %" PRIu64 ", \"idle_steps\": %" PRIu64 ", \"searches\": %" PRIu64,
           log->whole_bytes, log->peak_bytes, log->steps, log->close_steps, log->idle_steps,
           log->searches);
    printf(", \"frames\": %u, \"arrived\": %u, \"loads\": %u, \"drops\": %u, \"flown\": %.0f",
           log->frames, log->arrived, log->loads, log->drops, log->flown);
    printf(", \"wall_gap\": %.5f, \"flier_gap\": %.5f, \"speed\": %.3f, \"acceleration\": %.3f",
           log->wall_gap, log->flier_gap, log->top_speed, log->top_acceleration);
    printf(", \"update_seconds\": %.3f, \"stream_seconds\": %.3f}\n", log->update_seconds,
           log->stream_seconds);
}

int main(int argc, char** argv) {
    uint32_t numbers[5] = {0};
    bool is_good = argc == 6;
    for (int32_t i = 1; is_good && i < argc; i++)
        is_good = (numbers[i - 1] = (uint32_t)strtoul(argv[i], NULL, 10)) > 0;
    uint32_t side = numbers[0], cuts = numbers[1], fliers = numbers[3];
    if (!is_good || cuts > 100 || fliers < 2) {
        fputs("usage: wend_world_space SIDE CUTS TILE FLIERS BYTES, with at most 100 cuts and at "
              "least 2 fliers\n",
              stderr);
        return 2;
    }
    belt debris = belt_scatter(side, cuts, 1);
    const void* blob = NULL;
    size_t bytes = 0;
    clock_t began = clock();
    wend_baker* baker = convoy_bake(&debris, numbers[2], &blob, &bytes);
    uint32_t tiles = 0;
    wend_baker_get_tile_counts(baker, &tiles, NULL);
    printf("{\"pieces\": %zu, \"triangles\": %zu, \"tiles\": %u, \"bake_seconds\": %.3f, "
           "\"bytes\": %zu, ",
           debris.piece_count, debris.triangle_count, tiles,
           (double)(clock() - began) / CLOCKS_PER_SEC, bytes);
    convoy_log log = convoy_cross(&(convoy_def){&debris, blob, bytes, numbers[4], fliers, cuts});
    print_log(&log);
    wend_baker_destroy(baker);
    belt_free(&debris);
    return 0;
}
