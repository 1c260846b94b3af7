// Answers a scenario among blockers that all move before each row, and judges every path. Each
// blocker circles a point on the way of some row, so they gather where the fliers go. The console
// model times the calls. With `sliced`, they also move between the slices of each search.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bake/generate/path_finder.h"
#include "bake/import/scenario.h"
#include "perf/standalone/host.h"
#include "platform/random.h"
#include "tests/support/volume_oracle.h"

enum { BLOCKERS = 64, SLICE = 50 };
#define LARGEST_SIZE 12.0F
#define ORBIT 10.0F

typedef struct swarm {
    const wend_level* level;
    wend_overlay* overlay;
    wend_volume_def homes[BLOCKERS], volumes[BLOCKERS];
    wend_handle handles[BLOCKERS];
} swarm;

static wend_vec3 along(const wendi_scenario_row* row, float share) {
    float at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = (float)row->start[i] * (1 - share) + (float)row->goal[i] * share + 0.5F;
    return (wend_vec3){at[0], at[1], at[2]};
}

static void scatter(swarm* all, const wendi_scenario* scenario) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < BLOCKERS; i++) {
        const wendi_scenario_row* row =
            &scenario->rows[wendi_random_below(&seed, (uint32_t)scenario->row_count)];
        wend_vec3 centre = along(row, wendi_random_unit(&seed));
        all->homes[i] = test_random_volume(centre, LARGEST_SIZE, &seed);
        wend_error error;
        if (wend_overlay_add_volume(all->level, all->overlay, &all->homes[i], &all->handles[i],
                                    &error))
            fail("a blocker", error.message);
    }
}

static void move_all(swarm* all, size_t step) {
    for (uint32_t i = 0; i < BLOCKERS; i++) {
        wend_volume_def* def = &all->volumes[i];
        float angle = 0.05F * (float)step + (float)i;
        float x = ORBIT * cosf(angle), z = ORBIT * sinf(angle);
        *def = all->homes[i];
        def->position = (wend_vec3){def->position.x + x, def->position.y, def->position.z + z};
        def->end = (wend_vec3){def->end.x + x, def->end.y, def->end.z + z};
        def->rotation[3] = cosf(angle);
        wend_error error;
        if (wend_overlay_move_volume(all->level, all->overlay, all->handles[i], def, &error))
            fail("a move", error.message);
    }
}

static bool touches(const swarm* all, const wend_path* path) {
    for (uint32_t k = 1; k < path->point_count; k++)
        for (uint32_t i = 0; i < BLOCKERS; i++)
            if (oracle_volume_gap(&all->volumes[i], path->points[k - 1], path->points[k]) <= 0)
                return true;
    return false;
}

int main(int argc, char** argv) {
    if (argc != 4 && argc != 5) {
        fputs("usage: wend_fly_blockers LEVEL.wend SCENARIO.3dscen ROWS [judge | sliced]\n",
              stderr);
        return 2;
    }
    void* level_block = NULL;
    swarm all = {.level = load_level(argv[1], &level_block)};
    size_t bytes = wend_overlay_size(all.level, NULL), rows = strtoul(argv[3], NULL, 10);
    void* overlay_block = allocate(bytes);
    wend_overlay_init(all.level, NULL, overlay_block, bytes, &all.overlay, NULL);
    wend_fly_options options = {.struct_size = sizeof options, .overlay = all.overlay};
    if (argc == 5 && strcmp(argv[4], "sliced") == 0) options.work_slice = SLICE;
    wendi_scenario scenario;
    wendi_path_finder finder;
    wend_error error;
    if (wendi_scenario_read(argv[2], &scenario, &error) ||
        wendi_path_finder_create(all.level, &options, 0, &finder, &error))
        fail(argv[2], error.message);
    scatter(&all, &scenario);
    for (size_t i = 0; i < rows && i < scenario.row_count; i++) {
        move_all(&all, i);
        const wendi_scenario_row* row = &scenario.rows[i];
        wend_status status = wendi_path_finder_find(&finder, along(row, 0), along(row, 1));
        uint32_t slices = 1, longest = finder.path.work;
        for (; status == WEND_PENDING; slices++) {
            uint32_t before = finder.path.work;
            move_all(&all, i + slices);
            status = wend_fly_resume(all.level, finder.fly_context, SLICE, &finder.path);
            if (finder.path.work - before > longest) longest = finder.path.work - before;
        }
        if (argc < 5) continue;
        bool is_bad = status == WEND_OK && touches(&all, &finder.path);
        printf("%s %u %u %g\n", is_bad ? "touches" : wend_status_name(status), slices, longest,
               (double)finder.path.length);
    }
    wendi_path_finder_free(&finder);
    wendi_scenario_free(&scenario);
    free(overlay_block);
    free(level_block);
    return 0;
}
