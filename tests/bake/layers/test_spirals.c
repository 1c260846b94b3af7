// Spiral ramps, whose best layers are known, under each solver and each kind of host.
#include "bake/layers/ilp/ilp.h"
#include "platform/os/thread_pool.h"
#include "tests/bake/layers/floors.h"
#include "tests/support/require.h"

static wendi_pool pool;
static wendi_bake bake;
static const wendi_layer_settings by_height = {.method = WEND_LAYERS_HEIGHT};
static const wendi_layer_settings by_search = {.method = WEND_LAYERS_LOCAL, .effort = 0.1F};

static void begin(void) {
    bake = test_begin_bake(&pool);
}

static void end(void) {
    wendi_pool_release_all(&pool);
}

START_TEST(one_whole_turn_is_one_layer) {
    wendi_surface surface = test_spiral(&bake, 16, 3, 0);
    ck_assert_uint_eq(test_find_layers(&bake, by_height, &surface).count, 1);
}
END_TEST

// Every lane needs a cut for each turn that it begins after the first.
START_TEST(each_further_turn_costs_one_cut_however_the_ramp_is_tilted) {
    wendi_surface surface = test_spiral(&bake, 16 * 4 + 5, 3, 0.4 * _i);
    ck_assert_uint_ge(test_find_layers(&bake, by_height, &surface).connections, 4 * 3);
    wendi_layer_settings settings = by_search;
    settings.skips_reduction = _i % 2 == 1;
    ck_assert_uint_eq(test_find_layers(&bake, settings, &surface).connections, 4 * 3);
}
END_TEST

START_TEST(the_ilp_bounds_connections_or_their_length) {
    wendi_surface surface = test_spiral(&bake, 16 * 2 + 5, 3, 0);
    wendi_ilp ilp;
    wendi_ilp_init(&ilp, INFINITY);
    wendi_layer_settings settings = {.solver = &ilp.solver};
    ck_assert_uint_eq(test_find_layers(&bake, settings, &surface).connections, 6);
    ck_assert(ilp.is_optimal && ilp.lower_bound == 6);
    settings.flags = WEND_GROUND_WEIGH_LENGTH;
    ck_assert_double_eq_tol(test_find_layers(&bake, settings, &surface).length, 6, 0.001);
    ck_assert(ilp.is_optimal);
    ck_assert_double_eq_tol(ilp.lower_bound, 6, 0.001);
}
END_TEST

START_TEST(the_ilp_with_no_time_keeps_its_start_and_claims_nothing) {
    wendi_surface surface = test_spiral(&bake, 40, 3, 0);
    uint32_t start = test_find_layers(&bake, by_height, &surface).connections;
    wendi_ilp ilp;
    wendi_ilp_init(&ilp, 0);
    wendi_layer_settings settings = {.solver = &ilp.solver};
    ck_assert_uint_le(test_find_layers(&bake, settings, &surface).connections, start);
    ck_assert(!ilp.is_optimal && ilp.lower_bound == 0);
}
END_TEST

START_TEST(workers_change_nothing) {
    wendi_surface alone = test_spiral(&bake, 100, 12, 0.5),
                  shared = test_spiral(&bake, 100, 12, 0.5);
    wendi_layer_settings settings = by_search;
    settings.effort = 0.01F;
    test_find_layers(&bake, settings, &alone);
    wendi_thread_pool_start(3, &bake.jobs);
    test_find_layers(&bake, settings, &shared);
    wendi_thread_pool_stop(&bake.jobs);
    ck_assert_mem_eq(alone.triangles.items, shared.triangles.items,
                     alone.triangles.count * sizeof *alone.triangles.items);
}
END_TEST

static uint32_t calls_left;

static void* allocate_until_refusal(size_t bytes, void* user) {
    (void)user;
    return --calls_left ? malloc(bytes) : NULL;
}

static bool report_until_cancel(const char* stage, float fraction, void* user) {
    (void)user;
    REQUIRE(stage[0] && fraction >= 0 && fraction <= 1, "%s is at %g", stage, (double)fraction);
    return --calls_left;
}

START_TEST(any_allocation_may_fail_and_any_report_may_cancel) {
    wendi_surface surface = test_spiral(&bake, 40, 2, 0.5);
    wendi_ilp ilp;
    wendi_ilp_init(&ilp, INFINITY);
    ilp.search_effort = by_search.effort;
    wendi_layer_settings settings = by_search;
    settings.solver = _i & 2 ? &ilp.solver : NULL;
    wend_status expected = _i & 1 ? WEND_CANCELLED : WEND_OUT_OF_MEMORY, status = expected;
    for (uint32_t failing = 1; status != WEND_OK; failing++) {
        wendi_pool scarce;
        wend_error error = {0};
        wendi_bake trial = test_begin_bake(&scarce);
        trial.error = &error;
        if (_i & 1)
            trial.progress = report_until_cancel;
        else
            scarce.allocator.allocate = allocate_until_refusal;
        calls_left = failing;
        uint32_t layer_count;
        status = wendi_find_layers(&trial, &settings, &surface, &layer_count);
        bool has_failed = (int32_t)calls_left <= 0;
        REQUIRE(status == (has_failed ? expected : WEND_OK) && error.status == status,
                "call %u gives %s", failing, wend_status_name(status));
        REQUIRE(has_failed || (failing > 5 && !scarce.newest), "memory was kept");
        wendi_pool_release_all(&scarce);
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("layers of spirals");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, one_whole_turn_is_one_layer);
    tcase_add_loop_test(tests, each_further_turn_costs_one_cut_however_the_ramp_is_tilted, 0, 4);
    tcase_add_test(tests, the_ilp_bounds_connections_or_their_length);
    tcase_add_test(tests, the_ilp_with_no_time_keeps_its_start_and_claims_nothing);
    tcase_add_test(tests, workers_change_nothing);
    tcase_add_loop_test(tests, any_allocation_may_fail_and_any_report_may_cancel, 0, 4);
    return suite;
}
