// Places to engage from, and smooth paths, against the oracles.
#include "tests/support/geometry_oracle.h"
#include "tests/support/random_grid.h"
#include "tests/support/sky.h"

#include <math.h>

static test_sky random_sky(int32_t number, uint64_t* seed) {
    test_grid grid = test_random_grid(number, 50);
    test_sky sky = test_sky_new(grid, number % 2 ? grid.voxel_size : 0);
    for (int32_t i = 0; i < number % 4; i++)
        test_sky_set(
            &sky, i,
            test_random_volume(test_random_place(&grid, 0, seed), 9 * grid.voxel_size, seed));
    return sky;
}

static bool sees(const test_sky* sky, wend_vec3 a, wend_vec3 b) {
    const test_grid* grid = &sky->scene.grid;
    return oracle_clearance(grid, test_grid_point(grid, a), test_grid_point(grid, b), 0.1) > 0 &&
           test_sky_gap(sky, a, b) > 0;
}

START_TEST(a_place_is_all_that_was_asked) {
    int32_t found[3] = {0};
    for (int32_t number = 0; number < 15; number++) {
        uint64_t seed = (uint64_t)number;
        test_sky sky = random_sky(number, &seed);
        const test_grid* grid = &sky.scene.grid;
        wend_vec3 mates[12];
        wend_engagement_def def = {sizeof def, .min_range = 5 * grid->voxel_size,
                                   .max_range = 15 * grid->voxel_size,
                                   .spacing = 4 * grid->voxel_size, .mates = mates};
        def.target = test_random_free_place(grid, &seed);
        for (uint32_t i = 0; i < 12; i++) {
            test_query query =
                test_sky_query(&sky, test_random_free_place(grid, &seed), def.target);
            def.sight = i % 3;
            if (wend_fly_find_engagement(sky.scene.baked.level, sky.scene.flier.context,
                                         query.start, &def, &query.options, &seed,
                                         &query.goal) != WEND_OK)
                continue;
            found[def.sight]++;
            REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
            ck_assert_double_eq_tol(test_gap(query.goal, def.target) / grid->voxel_size, 10, 5.001);
            if (def.sight != WEND_SIGHT_PREFERRED)
                ck_assert(sees(&sky, query.goal, def.target) == (def.sight == WEND_SIGHT_NEEDED));
            for (uint32_t k = 0; k < def.mate_count; k++)
                ck_assert_double_ge(test_gap(mates[k], query.goal), def.spacing * 0.999);
            mates[def.mate_count++] = query.goal;
        }
        test_sky_free(&sky);
    }
    ck_assert(found[0] > 10 && found[1] > 10 && found[2] > 10);
}
END_TEST

// Points spread evenly over the sphere, along a spiral.
static bool sees_any_of(const test_sky* sky, wend_vec3 eye, wend_vec3 centre) {
    enum { POINTS = 1500 };
    for (int32_t i = 0; i < POINTS; i++) {
        float y = 1 - (2 * (float)i + 1) / POINTS, ring = sqrtf(1 - y * y) * sky->radius;
        float turn = 2.39996F * (float)i;
        wend_vec3 point = {centre.x + ring * cosf(turn), centre.y + y * sky->radius,
                           centre.z + ring * sinf(turn)};
        if (sees(sky, point, eye)) return true;
    }
    return false;
}

START_TEST(cover_hides_the_whole_flier) {
    uint64_t seed = (uint64_t)_i;
    test_grid grid = test_grid_new(64, 40, 64);
    for (int32_t i = 0; i < 40; i++) {
        test_box slab = {test_random_free_cell(&grid, &seed), CELL(0, 0, 0)};
        for (int32_t axis = 0; axis < 3; axis++)
            slab.high.at[axis] =
                slab.low.at[axis] + (axis == i % 3 ? 0 : test_random_int(&seed, 3, 14));
        test_grid_fill(&grid, slab, true);
    }
    test_sky sky = test_sky_new(grid, 0.5F + (float)_i);
    test_sky_set(&sky, 0, (wend_volume_def){.position = {32, 20, 32}, .radius = 6});
    int32_t found = 0;
    for (int32_t i = 0; i < test_sample(15); i++) {
        wend_engagement_def def = {sizeof def, WEND_SIGHT_HIDDEN, .min_range = 8, .max_range = 30};
        def.target = test_random_free_place(&grid, &seed);
        test_query query = test_sky_query(&sky, test_random_free_place(&grid, &seed), def.target);
        query.options.snap = 5;
        if (wend_fly_find_engagement(sky.scene.baked.level, sky.scene.flier.context, query.start,
                                     &def, &query.options, &seed, &query.goal) != WEND_OK)
            continue;
        found++;
        REQUIRE_OF(&query, !sees_any_of(&sky, def.target, query.goal), "%s", "it is in view");
    }
    ck_assert_int_ge(found, test_sample(9));
    test_sky_free(&sky);
}
END_TEST

static double sharpest_turn(const wend_path* path) {
    double sharpest = 0;
    for (uint32_t i = 2; i < path->point_count; i++) {
        double a = test_gap(path->points[i - 2], path->points[i - 1]);
        double b = test_gap(path->points[i - 1], path->points[i]);
        double c = test_gap(path->points[i - 2], path->points[i]);
        sharpest = fmax(sharpest, acos(fmin((c * c - a * a - b * b) / (2 * a * b), 1)));
    }
    return sharpest;
}

START_TEST(a_smooth_path_is_as_clear_and_turns_less) {
    test_flier smooth = test_flier_new(16, TEST_AMPLE_POINTS);
    double turns_before = 0, turns_after = 0;
    for (int32_t number = 0; number < 15; number++) {
        uint64_t seed = (uint64_t)number;
        test_sky sky = random_sky(number, &seed);
        const test_grid* grid = &sky.scene.grid;
        for (int32_t i = 0; i < 20; i++) {
            wend_vec3 start = test_random_free_place(grid, &seed);
            test_query query = test_sky_query(&sky, start, test_random_free_place(grid, &seed));
            if (test_sky_fly(&sky, &query) != WEND_OK) continue;
            const wend_path *path = &sky.scene.flier.path, *curve = &smooth.path;
            REQUIRE_STATUS(
                wend_fly_smooth_path(sky.scene.baked.level, path, &query.options, &smooth.path),
                WEND_OK);
            test_check_path(grid, &query, WEND_OK, curve);
            for (uint32_t k = 1; k < curve->point_count; k++)
                REQUIRE(test_sky_gap(&sky, curve->points[k - 1], curve->points[k]) > sky.radius,
                        "%u", k);
            turns_before += sharpest_turn(path);
            turns_after += sharpest_turn(curve);
        }
        test_sky_free(&sky);
    }
    ck_assert_double_lt(turns_after, 0.75 * turns_before);
    test_flier_free(&smooth);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("engagement");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_place_is_all_that_was_asked);
    tcase_add_loop_test(tests, cover_hides_the_whole_flier, 0, 3);
    tcase_add_test(tests, a_smooth_path_is_as_clear_and_turns_less);
    return suite;
}
