// The nearest free point, and random points.
#include "platform/random.h"
#include "tests/support/geometry_oracle.h"
#include "tests/support/random_grid.h"
#include "tests/support/route_oracle.h"
#include "tests/support/scene.h"

#include <math.h>

// In voxels: a moved point stands 1/16 off each of up to three walls.
static const double stand_off = 0.11;

static bool fits(const test_grid* grid, wend_vec3 place) {
    test_point point = test_grid_point(grid, place);
    return oracle_margin(grid, point) >= 0 && oracle_clearance(grid, point, point, 0.01) > 0;
}

static void check_nearest(const test_scene* scene, wend_vec3 place, double reach) {
    const test_grid* grid = &scene->grid;
    double depth = oracle_depth(grid, test_grid_point(grid, place), reach + 1);
    wend_vec3 found = place;
    wend_status status = wend_fly_nearest_free(scene->baked.level, place,
                                               (float)reach * grid->voxel_size, NULL, &found);
    double moved = test_gap(place, found) / grid->voxel_size;
    bool is_right = status == WEND_NOT_FOUND && depth > reach - stand_off;
    if (status == WEND_OK)
        is_right = fits(grid, found) && moved <= reach + 1e-4 && moved <= depth + stand_off;
    if (fits(grid, place)) is_right = status == WEND_OK && moved == 0;
    REQUIRE(is_right, VEC3_FORMAT " is %g deep; within %g it gives %s, %g away", VEC3_PARTS(place),
            depth, reach, wend_status_name(status), moved);
}

START_TEST(the_nearest_free_point_matches_the_oracle) {
    test_scene scene = test_scene_new(test_random_grid(_i, 40));
    uint64_t seed = 7;
    for (int32_t i = 0; i < 150; i++) {
        wend_vec3 place = i % 5 ? test_random_place(&scene.grid, -0.01, &seed)
                                : test_random_free_place(&scene.grid, &seed);
        check_nearest(&scene, place, i % 7 ? 5.0 * wendi_random_unit(&seed) : 0);
    }
    test_scene_free(&scene);
}
END_TEST

START_TEST(random_points_are_reachable_near_and_repeatable) {
    test_scene scene = test_scene_new(test_random_grid(_i, 40));
    const test_grid* grid = &scene.grid;
    uint32_t component_count = 0;
    uint32_t* labels = oracle_components(grid, &component_count);
    static const float reaches[] = {INFINITY, 20, 3, 0.2F, 0};
    uint64_t seed = 8;
    for (int32_t i = 0; i < 100; i++) {
        wend_vec3 start = test_random_free_place(grid, &seed), point, again;
        float reach = reaches[i % COUNT_OF(reaches)] * grid->voxel_size;
        uint64_t before = seed, twin = seed;
        const wend_level* level = scene.baked.level;
        REQUIRE_STATUS(wend_fly_random_point(level, start, reach, NULL, &seed, &point), WEND_OK);
        REQUIRE_STATUS(wend_fly_random_point(level, start, reach, NULL, &twin, &again), WEND_OK);
        REQUIRE(seed != before && seed == twin && test_same_place(point, again),
                "the seed must advance, and equal seeds must give equal points");
        test_cell from = test_cell_of(test_grid_point(grid, start));
        test_cell to = test_cell_of(test_grid_point(grid, point));
        REQUIRE(fits(grid, point) && test_gap(start, point) <= reach * 1.0001 &&
                    labels[test_grid_index(grid, from)] == labels[test_grid_index(grid, to)],
                VEC3_FORMAT " is not reachable within %g of " VEC3_FORMAT, VEC3_PARTS(point),
                (double)reach, VEC3_PARTS(start));
    }
    free(labels);
    test_scene_free(&scene);
}
END_TEST

// In a small sealed room of a large level, then in the level round it.
START_TEST(random_points_spread_over_the_whole_component) {
    test_grid grid = test_grid_new(100, 100, 100);
    test_grid_add_room(&grid, BOX(47, 47, 47, 52, 52, 52), 1);
    test_scene scene = test_scene_new(grid);
    wend_vec3 start = _i ? VEC3(1, 1, 1) : VEC3(48.5F, 48.5F, 48.5F), point;
    int32_t octants[8] = {0};
    uint64_t seed = 9;
    for (int32_t i = 0; i < 800; i++) {
        REQUIRE_STATUS(
            wend_fly_random_point(scene.baked.level, start, INFINITY, NULL, &seed, &point),
            WEND_OK);
        octants[(point.x > 50) + 2 * (point.y > 50) + 4 * (point.z > 50)]++;
    }
    for (int32_t i = 0; i < 8; i++) ck_assert_int_gt(octants[i], 40);
    test_scene_free(&scene);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("points");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, the_nearest_free_point_matches_the_oracle, 0, 15);
    tcase_add_loop_test(tests, random_points_are_reachable_near_and_repeatable, 15, 30);
    tcase_add_loop_test(tests, random_points_spread_over_the_whole_component, 0, 2);
    return suite;
}
