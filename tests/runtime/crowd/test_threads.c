// Crowds in a world, with other threads.
#include "platform/os/thread_pool.h"
#include "tests/runtime/crowd/caravan.h"

enum { TILE_SIZE = 12, TILES = 16, STEPS_PER_FRAME = 3 };

// Each walker's plans, and so its walk, depend on when tiles come and go, which is the same here.
START_TEST(the_workers_change_nothing) {
    estate site = estate_random(4);
    caravan* both[2];
    wend_jobs jobs;
    wendi_thread_pool_start(3, &jobs);
    for (uint32_t i = 0; i < 2; i++) {
        caravan* self = both[i] = caravan_new(&site, caravan_baker(&site, TILE_SIZE), CARAVAN_ROOM);
        self->may_jolt = true;
        self->step.jobs = i ? &jobs : NULL;
        caravan_scatter(self, CARAVAN_AGENTS, 2);
        for (uint32_t step = 0; step < 120; step++) {
            if (step % 10 == 0) caravan_stream(self, 5);
            if (step % 10 == 4) wend_world_unload_tile(self->held.level, step * 7 / 10 % TILES);
            wend_world_reclaim(self->held.level);
            caravan_step(self);
        }
    }
    wendi_thread_pool_stop(&jobs);
    ck_assert_uint_gt(caravan_plans(both[0]), CARAVAN_AGENTS / 2);
    for (uint32_t i = 0; i < CARAVAN_AGENTS; i++)
        ck_assert_double_eq(
            estate_distance(both[0]->members[i].state.position, both[1]->members[i].state.position),
            0);
    caravan_free(both[0]);
    caravan_free(both[1]);
}
END_TEST

typedef struct frame {
    caravan* walkers;
    tenancy changed;
    uint64_t seed;
} frame;

static void run_job(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    frame* state = task;
    const tenancy* held = &state->walkers->held;
    for (uint32_t i = 0; i < STEPS_PER_FRAME && item > 0; i++) caravan_step(state->walkers);
    for (uint32_t i = 0; i < 6 && item == 0; i++) {
        uint32_t tile = wendi_random_below(&state->seed, TILES);
        wend_tile_info info = {.struct_size = sizeof info};
        wend_world_get_tile(state->changed.level, tile, &info);
        if (i == 0)
            wend_world_unload_tile(held->level, tile);
        else if (i % 2)
            tenancy_load(held, tile, 20);
        else
            tenancy_load_blob(held, state->changed.blob.bytes + info.blob_offset, info.blob_bytes,
                              0);
    }
}

// The changed world differs only overhead, so that the same boxes judge both.
START_TEST(walkers_arrive_while_another_thread_swaps_tiles) {
    estate site = {0};
    for (uint32_t i = 0; i < 12; i++) estate_add(&site, 3 + 3.5 * i, 4 + 17 * i % 36, 2, 5, 3);
    wend_baker* baker = caravan_baker(&site, TILE_SIZE);
    wend_box_def roof = {sizeof roof, .min = {5, 8, 5}, .max = {43, 9, 43}};
    REQUIRE_STATUS(wend_baker_add_box(baker, &roof, NULL), WEND_OK);
    frame state = {caravan_new(&site, caravan_baker(&site, TILE_SIZE), CARAVAN_ROOM),
                   tenancy_of(test_finish_bake(baker), 1), 1};
    caravan* walkers = state.walkers;
    walkers->may_jolt = true;
    caravan_scatter(walkers, 20, 6);
    wend_jobs jobs;
    wendi_thread_pool_start(2, &jobs);
    for (uint32_t i = 0; i < 100; i++) {
        wendi_jobs_run(&jobs, run_job, &state, 2);
        wend_world_reclaim(walkers->held.level);
    }
    wendi_thread_pool_stop(&jobs);
    uint32_t early = 0;
    for (uint32_t i = 0; i < walkers->count; i++) early += walkers->members[i].arrived_at > 0;
    ck_assert_uint_gt(early, 4);
    for (uint32_t tile = 0; tile < TILES; tile++) tenancy_load(&walkers->held, tile, 0);
    caravan_run(walkers, 60);
    for (uint32_t i = 0; i < walkers->count; i++) ck_assert(walkers->members[i].arrived_at > 0);
    caravan_free(walkers);
    tenancy_free(&state.changed);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("crowd threads");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, the_workers_change_nothing);
    tcase_add_test(tests, walkers_arrive_while_another_thread_swaps_tiles);
    return suite;
}
