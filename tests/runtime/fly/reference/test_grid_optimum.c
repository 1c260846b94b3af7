// Jump point search must give the very length that brute force does, whatever it prunes.
#include "platform/random.h"
#include "tests/support/geometry_oracle.h"
#include "tests/support/random_grid.h"
#include "tests/support/route_oracle.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <math.h>

enum { LEVELS = 96, STARTS = 3, GOALS = 40 };

// The search takes only lattice moves, so a length near the optimum's means an optimal path.
static void check_goal(test_scene* scene, test_cell start, test_cell goal, float radius,
                       double optimum) {
    test_query query = test_query_of(WEND_FLY_GRID, test_grid_centre(&scene->grid, start),
                                     test_grid_centre(&scene->grid, goal));
    query.options.radius = radius;
    const wend_path* path =
        test_scene_expect(scene, &query, isinf(optimum) ? WEND_UNREACHABLE : WEND_OK);
    if (isinf(optimum)) return;
    double length = 0;
    for (uint32_t i = 1; i < path->point_count; i++)
        length += test_gap(path->points[i - 1], path->points[i]);
    REQUIRE_OF(&query, fabs(length - optimum) < 1e-6, "length %.7f, optimum %.7f", length, optimum);
}

static void check_noise(test_grid grid, float density, uint64_t seed) {
    test_box bounds = test_grid_bounds(&grid);
    FOR_EACH_CELL(cell, bounds) {
        if (wendi_random_unit(&seed) < density) test_grid_set(&grid, cell, true);
    }
    test_grid_set(&grid, CELL(0, 0, 0), false);
    test_scene scene = test_scene_new(grid);
    for (int32_t i = 0; i < STARTS; i++) {
        test_cell start = test_random_free_cell(&scene.grid, &seed);
        double* lengths = oracle_route_lengths(&scene.grid, start);
        for (int32_t k = 0; k < GOALS; k++) {
            test_cell goal = test_random_free_cell(&scene.grid, &seed);
            check_goal(&scene, start, goal, 0, lengths[test_grid_index(&scene.grid, goal)]);
        }
        free(lengths);
    }
    test_scene_free(&scene);
}

START_TEST(noise_of_every_density) {
    static const float densities[] = {0.003F, 0.02F, 0.06F, 0.12F, 0.2F, 0.3F, 0.45F, 0.6F};
    uint64_t seed = (uint64_t)_i;
    int32_t sides[3];
    for (int32_t axis = 0; axis < 3; axis++) sides[axis] = test_random_int(&seed, 0, 10) * 2 + 1;
    check_noise(test_grid_new(sides[0], sides[1], sides[2]), densities[_i % 8], seed);
}
END_TEST

// Long jumps cross open nodes of several sizes, and the planes where scans merge.
START_TEST(boxes_in_open_space) {
    uint64_t seed = (uint64_t)_i;
    int32_t sides[3] = {35, 35, 35};
    sides[_i % 3] = 71;
    test_grid grid = test_grid_new(sides[0], sides[1], sides[2]);
    for (int32_t i = 0; i < 6; i++) {
        test_box box;
        for (int32_t axis = 0; axis < 3; axis++) {
            box.low.at[axis] = test_random_int(&seed, 0, sides[axis] - 1);
            box.high.at[axis] = box.low.at[axis] + test_random_int(&seed, 0, 20);
        }
        test_grid_fill(&grid, box, true);
    }
    check_noise(grid, 0.0001F, seed);
}
END_TEST

// The octree methods need not be optimal, but they must find a clear way wherever there is one.
START_TEST(wide_fliers_among_specks) {
    static const float radii[] = {0.5F, 1.2F, 2.7F, 4.6F, 9, 13.3F};
    float radius = radii[_i];
    uint64_t seed = (uint64_t)_i;
    test_grid grid = test_grid_new(70, 41, 35);
    for (int32_t i = 0; i < (int32_t)(15000 / powf(radius + 0.8F, 3)); i++)
        test_grid_set(&grid, test_random_free_cell(&grid, &seed), true);
    test_grid room = oracle_grown(&grid, radius + 1.0 / 64);
    test_scene scene = test_scene_new(grid);
    test_cell start = test_random_free_cell(&room, &seed);
    double* lengths = oracle_route_lengths(&room, start);
    for (int32_t k = 0; k < 12; k++) {
        test_cell goal = test_random_free_cell(&room, &seed);
        double optimum = lengths[test_grid_index(&room, goal)];
        if (isinf(optimum)) continue;
        check_goal(&scene, start, goal, radius, optimum);
        test_query query =
            test_query_of(k % 2 ? WEND_FLY_OCTREE : WEND_FLY_THETA, test_grid_centre(&room, start),
                          test_grid_centre(&room, goal));
        query.options.radius = radius;
        test_scene_expect(&scene, &query, WEND_OK);
    }
    free(lengths);
    test_grid_free(&room);
    test_scene_free(&scene);
}
END_TEST

// Summed in floats, these lengths would drift by far more than the tolerance.
START_TEST(the_longest_level) {
    int32_t sides[3] = {3, 3, 3};
    sides[_i] = WEND_MAX_VOXELS_PER_SIDE;
    check_noise(test_grid_new(sides[0], sides[1], sides[2]), 0.02F, (uint64_t)_i);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("grid optimum");
    TCase* tests = tcase_create("against brute force");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, noise_of_every_density, 0, LEVELS);
    tcase_add_loop_test(tests, boxes_in_open_space, 0, 6);
    tcase_add_loop_test(tests, wide_fliers_among_specks, 0, 6);
    tcase_add_loop_test(tests, the_longest_level, 0, 3);
    suite_add_tcase(suite, tests);
    return suite;
}
