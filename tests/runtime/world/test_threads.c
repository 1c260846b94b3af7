// One job swaps tiles while the others query, and room is reclaimed between frames.
#include "platform/os/thread_pool.h"
#include "tests/runtime/estate.h"

#include <stdatomic.h>

enum { AGENTS = 4, SWAPS_PER_FRAME = 12 };

#define RADIUS 0.3F

typedef struct frame {
    estate site;
    tenancy held, changed;
    tenant* agents[AGENTS];
    uint64_t seeds[AGENTS + 1];
    uint32_t tile_count;
    wend_overlay* overlay;
    wend_handle wall;
    wend_squad* squad;
    wend_handle fliers[AGENTS];
    wend_vec3 places[AGENTS];
    double flown;
    atomic_uint found, cut_short;
} frame;

static void swap_tiles(frame* state) {
    for (uint32_t i = 0; i < SWAPS_PER_FRAME; i++) {
        uint32_t tile = wendi_random_below(&state->seeds[AGENTS], state->tile_count);
        wend_tile_info info = {.struct_size = sizeof info};
        wend_world_get_tile(state->changed.level, tile, &info);
        if (i % 6 == 0)
            wend_world_unload_tile(state->held.level, tile);
        else if (i % 2 || info.blob_bytes == 0)
            tenancy_load(&state->held, tile, 20);
        else
            tenancy_load_blob(&state->held, state->changed.blob.bytes + info.blob_offset,
                              info.blob_bytes, 0);
    }
}

static void run_job(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    frame* state = task;
    if (item == 0) swap_tiles(state);
    for (uint32_t i = 0; i < 3 && item > 0; i++) {
        tenant* agent = state->agents[item - 1];
        wend_vec3 start =
            estate_place(&state->site, agent->flies, agent->radius, &state->seeds[item - 1]);
        wend_vec3 goal =
            estate_place(&state->site, agent->flies, agent->radius, &state->seeds[item - 1]);
        wend_status status = tenant_find(agent, state->held.level, start, goal);
        if (status == WEND_OK || status == WEND_NOT_LOADED) tenant_judge(agent, &state->site);
        state->found += status == WEND_OK;
        state->cut_short += status == WEND_NOT_LOADED;
    }
}

// The one job that may use the overlay moves a wall, catches up with the tiles, and queries.
static void run_overlay_job(uint32_t item, uint32_t worker, void* task) {
    frame* state = task;
    if (item == 0) swap_tiles(state);
    for (uint32_t i = 0; i < 3 && item == 1; i++) {
        const wend_level* level = state->held.level;
        double x = 2 + 40 * wendi_random_unit(state->seeds);
        const double points[] = {x, 6, x + 1, 6, x + 1, 40, x, 40};
        wend_obstacle_def def = {sizeof def, 4, points, .min_height = -1, .max_height = 2};
        wend_handle* wall = &state->wall;
        state->site.box_count -= wall->generation != 0;
        estate_add(&state->site, x, 6, 1, 34, 2);
        wend_status status =
            wall->generation ? wend_overlay_move_obstacle(level, state->overlay, *wall, &def, NULL)
                             : wend_overlay_add_obstacle(level, state->overlay, &def, wall, NULL);
        if (status == WEND_OK) status = wend_overlay_update(level, state->overlay, NULL);
        REQUIRE_STATUS(status, WEND_OK);
        run_job(item, worker, task);
    }
}

static void run_squad_job(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    frame* state = task;
    if (item == 0) swap_tiles(state);
    wend_squad_step step = {sizeof step, .seconds = 1.0F / 30};
    for (uint32_t i = 0; i < 8 && item == 1; i++) {
        REQUIRE_STATUS(wend_squad_update(state->held.level, state->squad, &step, NULL), WEND_OK);
        for (uint32_t k = 0; k < AGENTS; k++) {
            wend_flier_state now = {.struct_size = sizeof now};
            REQUIRE_STATUS(wend_squad_get_agent(state->squad, state->fliers[k], &now), WEND_OK);
            ck_assert_double_gt(estate_gap(&state->site, true, state->places[k], now.position),
                                RADIUS);
            state->flown += estate_distance(state->places[k], now.position);
            state->places[k] = now.position;
        }
    }
}

// The changed world only has more boxes, so every path must clear the first one's.
static frame* frame_new(bool has_no_fliers) {
    frame* state = test_allocate(sizeof *state);
    state->site = estate_random(8);
    state->site.has_no_fliers = has_no_fliers;
    estate more = state->site;
    for (uint32_t i = 0; i < 9; i++) estate_add(&more, 5 * i, 44 - 5 * i, 2, 2, 9);
    state->held = tenancy_of(test_finish_bake(estate_baker(&state->site, 16, NULL)), 1 << 23);
    state->changed = tenancy_of(test_finish_bake(estate_baker(&more, 16, NULL)), 1);
    wend_world_info info = {.struct_size = sizeof info};
    wend_world_get_info(state->held.level, &info);
    state->tile_count = info.tile_count;
    for (uint32_t i = 0; i < AGENTS; i++) {
        state->agents[i] = tenant_new(i % 2, RADIUS);
        state->seeds[i] = i + 1;
    }
    return state;
}

static void run_frames(frame* state, void (*job)(uint32_t, uint32_t, void*)) {
    wend_jobs jobs;
    wendi_thread_pool_start(AGENTS + 1, &jobs);
    for (uint32_t i = 0; i < 40; i++) {
        wendi_jobs_run(&jobs, job, state, AGENTS + 1);
        wend_world_reclaim(state->held.level);
    }
    wendi_thread_pool_stop(&jobs);
}

static void frame_free(frame* state) {
    for (uint32_t i = 0; i < AGENTS; i++) tenant_free(state->agents[i]);
    tenancy_free(&state->held);
    tenancy_free(&state->changed);
    wend_host_destroy(state->overlay);
    wend_host_destroy(state->squad);
    free(state);
}

START_TEST(queries_run_while_tiles_are_swapped) {
    frame* state = frame_new(_i);
    if (_i)
        REQUIRE_STATUS(
            wend_host_create_overlay(NULL, state->held.level, NULL, &state->overlay, NULL),
            WEND_OK);
    state->agents[0]->walker.overlay = state->overlay;
    run_frames(state, _i ? run_overlay_job : run_job);
    ck_assert_uint_gt(state->found, 50);
    ck_assert_uint_gt(state->cut_short, 10);
    frame_free(state);
}
END_TEST

START_TEST(a_squad_flies_while_tiles_are_swapped) {
    frame* state = frame_new(false);
    const wend_level* level = state->held.level;
    REQUIRE_STATUS(wend_host_create_squad(NULL, level, NULL, &state->squad, NULL), WEND_OK);
    for (uint32_t i = 0; i < AGENTS; i++) {
        wend_flier_def def = {sizeof def, WEND_FLIER_HAS_GOAL, RADIUS,
                              .goal = estate_place(&state->site, true, 1, &state->seeds[i])};
        state->places[i] = estate_place(&state->site, true, 1, &state->seeds[i]);
        REQUIRE_STATUS(wend_squad_add_agent(level, state->squad, &def, state->places[i],
                                            &state->fliers[i], NULL),
                       WEND_OK);
    }
    run_frames(state, run_squad_job);
    ck_assert_double_gt(state->flown, 20);
    frame_free(state);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("world threads");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, queries_run_while_tiles_are_swapped, 0, 2);
    tcase_add_test(tests, a_squad_flies_while_tiles_are_swapped);
    return suite;
}
