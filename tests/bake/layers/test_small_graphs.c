// The reduction and each solver against exhaustive search.
#include "bake/layers/ilp/ilp.h"
#include "bake/layers/solver.h"
#include "tests/bake/layers/floors.h"
#include "tests/bake/layers/small_graph.h"
#include "tests/support/require.h"

static int64_t solve(const test_graph* small, wendi_layer_settings settings) {
    wendi_pool pool;
    wendi_bake bake = test_begin_bake(&pool);
    wendi_layer_graph graph = test_build_graph(&pool, small);
    uint32_t labels[TEST_MOST_VERTICES], layer_count;
    REQUIRE_STATUS(wendi_solve_layers(&bake, &settings, &graph, labels, &layer_count), WEND_OK);
    wendi_pool_release_all(&pool);
    return test_valid_cost(small, labels);
}

static test_graph reduce(const test_graph* small) {
    wendi_pool pool;
    wendi_bake bake = test_begin_bake(&pool);
    wendi_layer_graph graph = test_build_graph(&pool, small), reduced;
    uint32_t images[TEST_MOST_VERTICES];
    REQUIRE_STATUS(wendi_reduce_graph(&bake, &graph, &reduced, images), WEND_OK);
    test_graph smaller = {.count = reduced.vertex_count};
    for (uint32_t vertex = 0; vertex < smaller.count; vertex++) {
        WENDI_EACH_EDGE(edge, &reduced, vertex) smaller.weights[vertex][edge->to] = edge->weight;
        WENDI_EACH_MARK(mark, &reduced, vertex) smaller.overlaps[vertex][*mark] = true;
    }
    wendi_pool_release_all(&pool);
    return smaller;
}

START_TEST(the_reduction_keeps_the_optimum) {
    uint32_t shrunk = 0;
    for (uint32_t seed = 0; seed < 20000; seed++) {
        test_graph small = test_random_graph(seed), smaller = reduce(&small);
        REQUIRE(test_least_cost(&small) == test_least_cost(&smaller), "graph %u changed", seed);
        shrunk += smaller.count < small.count;
    }
    ck_assert_uint_gt(shrunk, 5000); // so the rules were put to the test
}
END_TEST

START_TEST(the_heuristics_are_valid_and_search_nearly_always_finds_the_optimum) {
    uint32_t misses = 0;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        test_graph small = test_random_graph(seed);
        wendi_layer_settings settings = {.skips_reduction = seed % 2 == 1};
        int64_t by_height = solve(&small, settings);
        settings.method = WEND_LAYERS_LOCAL;
        settings.effort = 0.1F;
        int64_t searched = solve(&small, settings);
        REQUIRE(searched <= by_height, "search made graph %u worse", seed);
        misses += searched > test_least_cost(&small);
    }
    ck_assert_uint_lt(misses, 150);
}
END_TEST

START_TEST(the_ilp_finds_and_proves_the_optimum) {
    uint32_t improved = 0;
    for (uint32_t seed = 0; seed < 1000; seed++) {
        test_graph small = test_random_graph(seed);
        wendi_layer_settings settings = {.skips_reduction = seed % 2 == 1};
        int64_t least = test_least_cost(&small);
        improved += solve(&small, settings) > least;
        wendi_ilp ilp;
        wendi_ilp_init(&ilp, INFINITY);
        ilp.search_effort = 0;
        settings.solver = &ilp.solver;
        REQUIRE(solve(&small, settings) == least, "graph %u has a better answer", seed);
        REQUIRE(ilp.is_optimal && ilp.lower_bound == (double)least, "graph %u: bound %g", seed,
                ilp.lower_bound);
    }
    ck_assert_uint_gt(improved, 50); // so the start did not do the ILP's work
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("layers of small graphs");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, the_reduction_keeps_the_optimum);
    tcase_add_test(tests, the_heuristics_are_valid_and_search_nearly_always_finds_the_optimum);
    tcase_add_test(tests, the_ilp_finds_and_proves_the_optimum);
    return suite;
}
