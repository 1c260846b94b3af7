// The soft margin, against distances by brute force.
#include "tests/support/geometry_oracle.h"
#include "tests/support/random_grid.h"
#include "tests/support/sky.h"
#include "tests/support/world.h"

#include <math.h>

// The least gap between the flier and a wall or a volume, over the path's part from x0 to x1.
static double least_gap(const test_sky* sky, double x0, double x1) {
    const test_grid* grid = &sky->scene.grid;
    const wend_path* path = &sky->scene.flier.path;
    double least = INFINITY;
    for (uint32_t i = 1; i < path->point_count; i++) {
        test_point from = test_grid_point(grid, path->points[i - 1]);
        test_point to = test_grid_point(grid, path->points[i]);
        int32_t steps = 1 + (int32_t)(8 * oracle_distance(from, to));
        for (int32_t k = 0; k <= steps; k++) {
            test_point point = oracle_between(from, to, (double)k / steps);
            if (point.at[0] < x0 || point.at[0] > x1) continue;
            wend_vec3 place = test_grid_place(grid, point);
            least = fmin(least, fmin(oracle_clearance(grid, point, point, 7),
                                     test_sky_gap(sky, place, place)));
        }
    }
    return least - sky->radius;
}

// Walls, pillars and balls, no two of which are within twice the margin.
START_TEST(the_whole_margin_is_kept_where_there_is_room) {
    test_grid grid = test_grid_new(150, 40, 60);
    test_grid_fill(&grid, BOX(0, 0, 0, 149, 0, 59), true);
    test_grid_fill(&grid, BOX(30, 0, 0, 30, 39, 40), true);
    test_grid_fill(&grid, BOX(55, 0, 20, 62, 39, 59), true);
    test_grid_fill(&grid, BOX(85, 0, 0, 85, 22, 59), true);
    test_sky sky = test_sky_new(grid, (float)(_i % 2));
    test_sky_set(&sky, 0, (wend_volume_def){.position = {112, 24, 30}, .radius = 9});
    uint64_t seed = (uint64_t)_i;
    for (int32_t i = 0; i < test_sample(4); i++) {
        float y = (float)random_between(&seed, 7, 35), z = (float)random_between(&seed, 5, 55);
        test_query query = test_sky_query(&sky, VEC3(10, y, z), VEC3(140, 42 - y, 60 - z));
        REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
        float tight = sky.scene.flier.path.length;
        query.options.margin = _i / 2 ? 4 : 0.5F;
        REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
        ck_assert_double_ge(least_gap(&sky, 0, 150), query.options.margin);
        // About two and a half turns in all, each on a circle that is the margin larger.
        ck_assert_float_lt(sky.scene.flier.path.length, 1.01F * tight + 8 * query.options.margin);
    }
    test_sky_free(&sky);
}
END_TEST

START_TEST(a_narrow_door_is_passed_through_its_middle) {
    int32_t width = 1 + _i;
    test_grid grid = test_grid_new(60, 40, 60);
    test_grid_fill(&grid, BOX(30, 0, 0, 30 + _i % 3, 39, 59), true);
    test_grid_fill(&grid, BOX(30, 15, 25, 32, 19 + width, 24 + width), false);
    test_sky sky = test_sky_new(grid, _i > 2 ? 1 : 0);
    uint64_t seed = (uint64_t)_i;
    for (int32_t i = 0; i < test_sample(9); i++) {
        test_query query = test_sky_query(&sky, test_random_place(&grid, 0, &seed),
                                          test_random_place(&grid, 0, &seed));
        query.start.x = 15;
        query.goal.x = 45;
        query.options.margin = 4;
        REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
        ck_assert_double_ge(least_gap(&sky, 0, 60), 0.65 * (width / 2.0 - sky.radius));
        ck_assert_double_ge(fmin(least_gap(&sky, 0, 24), least_gap(&sky, 39, 60)), 3.5);
    }
    test_sky_free(&sky);
}
END_TEST

START_TEST(ends_on_a_floor_stay_and_the_way_between_them_rises) {
    test_grid grid = test_grid_new(80, 20, 20);
    test_grid_fill(&grid, BOX(0, 0, 0, 79, 1, 19), true);
    test_sky sky = test_sky_new(grid, 0);
    float height = _i ? 2.001F : 2.5F;
    test_query query = test_sky_query(&sky, VEC3(5, height, 10), VEC3(75, height, 12));
    query.options.margin = 3;
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
    ck_assert_double_ge(least_gap(&sky, 13, 67), 3);
    ck_assert_uint_le(sky.scene.flier.path.point_count, 10);
    // A band is hard, and the margin gives way to it.
    query.options.max_altitude = 4;
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
    ck_assert_double_eq_tol(least_gap(&sky, 13, 67), 1.85, 0.15);
    query.options.margin = _i ? NAN : -1;
    REQUIRE_STATUS(test_flier_find(&sky.scene.flier, sky.scene.baked.level, &query),
                   WEND_BAD_ARGUMENT);
    test_sky_free(&sky);
}
END_TEST

START_TEST(a_margin_is_kept_from_triangles) {
    test_model model = model_new(0.5F, 24);
    uint64_t seed = (uint64_t)_i;
    model_add_quad(&model, POINT(0, -7, -7), POINT(0, -7, 7), POINT(0, 7, 7), POINT(0, 7, -7));
    model_jostle(&model, true, &seed);
    test_world* world = world_new(&model);
    test_query query = world_query(world, POINT(-9, 1, 2), POINT(9, 3, -1), 0);
    query.options.margin = 2;
    REQUIRE_STATUS(world_fly(world, &query), WEND_OK);
    const wend_path* path = &world->flier.path;
    for (uint32_t i = 1; i < path->point_count; i++)
        ck_assert_double_ge(world_clearance(world, path->points[i - 1], path->points[i]), 2);
    world_free(world);
}
END_TEST

START_TEST(a_margin_closes_no_way_and_any_budget_leaves_a_clear_one) {
    uint64_t seed = (uint64_t)_i;
    test_grid grid = test_random_grid(_i, 40);
    test_sky sky = test_sky_new(grid, _i % 3 ? 0 : 0.6F * grid.voxel_size);
    for (int32_t i = 0; i < _i % 4; i++) {
        wend_volume_def def =
            test_random_volume(test_random_place(&grid, 0, &seed), 7 * grid.voxel_size, &seed);
        def.effect = (uint32_t)i;
        def.cost = 5;
        test_sky_set(&sky, i, def);
    }
    if (_i % 2) test_scene_resize(&sky.scene, 256, TEST_AMPLE_POINTS);
    const wend_level* level = sky.scene.baked.level;
    test_flier* flier = &sky.scene.flier;
    for (int32_t i = 0; i < 12; i++) {
        test_query query = test_sky_query(&sky, test_random_free_place(&grid, &seed),
                                          test_random_free_place(&grid, &seed));
        wend_status status = test_sky_fly(&sky, &query);
        uint32_t work = flier->path.work;
        query.options.margin = i == 0 ? INFINITY : 0.3F * (float)i * grid.voxel_size;
        REQUIRE_STATUS(test_sky_fly(&sky, &query), status);
        uint64_t whole = test_path_digest(status, &flier->path);
        test_query sliced = query;
        sliced.options.work_slice = 3;
        status = test_flier_find(flier, level, &sliced);
        while (status == WEND_PENDING)
            status = wend_fly_resume(level, flier->context, 3, &flier->path);
        ck_assert_uint_eq(test_path_digest(status, &flier->path), whole);
        query.options.work_limit = (work + flier->path.work) / 2 + 2;
        REQUIRE_STATUS(test_sky_fly(&sky, &query), status);
    }
    test_sky_free(&sky);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("margin");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, the_whole_margin_is_kept_where_there_is_room, 0, 4);
    tcase_add_loop_test(tests, a_narrow_door_is_passed_through_its_middle, 0, 6);
    tcase_add_loop_test(tests, ends_on_a_floor_stay_and_the_way_between_them_rises, 0, 2);
    tcase_add_loop_test(tests, a_margin_is_kept_from_triangles, 0, 4);
    tcase_add_loop_test(tests, a_margin_closes_no_way_and_any_budget_leaves_a_clear_one, 0,
                        test_sample(30));
    return suite;
}
