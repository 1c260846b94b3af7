// Seeded flights, on any number of workers.
#include "platform/os/thread_pool.h"
#include "tests/runtime/squad/wing.h"
#include "tests/support/random_grid.h"

#include <fenv.h>

// What appears within an agent's stopping distance cannot be avoided.
static bool is_out_of_the_way(const test_wing* wing, const wend_volume_def* thing) {
    for (int32_t i = 0; i < wing->count; i++) {
        wend_vec3 at = wing->states[i].position;
        double speed = test_gap(wing->states[i].velocity, VEC3(0, 0, 0));
        if (oracle_volume_gap(thing, at, at) < 1.2 + speed * speed / 75) return false;
    }
    return true;
}

static void move_blocker(test_wing* wing, uint64_t* seed) {
    wend_volume_def def =
        test_random_volume(test_random_place(&wing->sky.scene.grid, 0, seed), 9, seed);
    if (is_out_of_the_way(wing, &def))
        test_sky_set(&wing->sky,
                     wing->sky.count < 3 ? wing->sky.count : test_random_int(seed, 0, 2), def);
}

// Agents come and go, blockers move, and the target jumps about.
static uint64_t fly_at_random(int32_t number, uint32_t workers) {
    test_grid grid = test_random_grid(number, 70);
    grid.voxel_size = 1 + (float)(number % 3);
    test_wing* wing = test_wing_new(grid);
    const wend_level* level = wing->sky.scene.baked.level;
    wend_jobs jobs;
    wendi_thread_pool_start(workers, &jobs);
    wing->step.jobs = &jobs;
    uint64_t seed = (uint64_t)number;
    wend_squad_tactics tactics = {sizeof tactics, .engage_range = 15, .work_budget = 150};
    REQUIRE_STATUS(wend_squad_set_tactics(wing->sky.scene.baked.level, wing->squad, &tactics, NULL),
                   WEND_OK);
    for (int32_t frame = 0; frame < 500; frame++) {
        wend_vec3 place = test_random_place(&grid, 1, &seed);
        wend_fly_options options = {.struct_size = sizeof options, .radius = 1};
        if (wing->count < WING_AGENTS &&
            wend_fly_nearest_free(level, place, 9, &options, &place) == WEND_OK &&
            is_out_of_the_way(wing, &(wend_volume_def){.position = place, .radius = 1}))
            test_wing_add(wing, place,
                          (wend_flier_def){.flags = frame % 4 == 1,
                                           .goal = test_random_place(&grid, 1, &seed)});
        else if (frame % 37 == 0 && wing->count > 0)
            test_wing_remove(wing, frame % wing->count);
        if (frame % 70 == 0) wing->step.target = test_random_free_place(&grid, &seed);
        if (frame % 50 == 1) wing->step.seconds = 1.0F / (float)test_random_int(&seed, 10, 120);
        if (frame % 4 == 0) move_blocker(wing, &seed);
        REQUIRE_STATUS(test_wing_frame(wing), WEND_OK);
    }
    uint64_t digest = wing->digest;
    wendi_thread_pool_stop(&jobs);
    test_wing_free(wing);
    return digest;
}

START_TEST(random_flights_are_safe_and_the_same_for_any_workers) {
    feclearexcept(FE_UNDERFLOW);
    uint64_t digest = fly_at_random(_i, 1);
    ck_assert_msg(!fetestexcept(FE_UNDERFLOW), "a game that flushes to zero gets other answers");
    ck_assert_uint_eq(digest, fly_at_random(_i, 2 + (uint32_t)_i % 7));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("squad threads");
    tcase_add_loop_test(test_add_case(suite), random_flights_are_safe_and_the_same_for_any_workers,
                        0, 7);
    return suite;
}
