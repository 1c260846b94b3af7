// Squads with an altitude band, keep-in volumes or a margin.
#include "tests/runtime/squad/wing.h"
#include "tests/support/geometry_oracle.h"

#include <math.h>

static int32_t ground_at(float x) {
    return (int32_t)fmaxf(22 - fabsf(floorf(x) - 100) / 3, 2);
}

static test_grid hill(void) {
    test_grid grid = test_grid_new(200, 60, 60);
    for (int32_t x = 0; x < 200; x++)
        test_grid_fill(&grid, BOX(x, 0, 0, x, ground_at((float)x) - 1, 59), true);
    return grid;
}

// They start under the band, and hunt a target that stands on the ground.
START_TEST(agents_fly_into_their_band_and_keep_it) {
    test_wing* wing = test_wing_new(hill());
    wend_flier_def def = {.flags = _i ? WEND_FLIER_ABOVE_GROUND : 0,
                          .min_altitude = _i ? 8 : 26,
                          .max_altitude = _i ? 14 : 32};
    for (int32_t i = 0; i < 6; i++) test_wing_add(wing, VEC3(10, 4, 10 + 6 * (float)i), def);
    wing->step.target = VEC3(185, 2.5F, 30);
    test_wing_fly(wing, 4 * WING_RATE);
    for (int32_t frame = 0; frame < 25 * WING_RATE; frame++) {
        test_wing_fly(wing, 1);
        for (int32_t i = 0; i < wing->count; i++) {
            wend_vec3 at = wing->states[i].position;
            float altitude = at.y - (float)(_i ? ground_at(at.x) : 0);
            REQUIRE(altitude >= def.min_altitude && altitude <= def.max_altitude,
                    "agent %d is at " VEC3_FORMAT, i, VEC3_PARTS(at));
        }
    }
    ck_assert_int_eq(test_wing_count(wing, WEND_FLIER_ENGAGING), 6);
    for (int32_t i = 0; i < wing->count; i++)
        ck_assert_double_eq_tol(test_gap(wing->states[i].position, wing->step.target), 25, 15);
    test_wing_free(wing);
}
END_TEST

START_TEST(a_squad_finds_its_way_into_its_own_volume_and_stays) {
    test_wing* wing = test_wing_new(test_holed_wall(2, 7));
    for (int32_t i = 0; i < 2; i++)
        test_sky_set(&wing->sky, i,
                     (wend_volume_def){.position = VEC3(i ? 150 : 30, 30, 20),
                                       .radius = 18,
                                       .effect = WEND_VOLUME_KEEP_IN,
                                       .area = (uint32_t)i});
    wend_filter filter = {.struct_size = sizeof filter, .keep_in_areas = 2};
    wing->step.filter = &filter;
    for (int32_t i = 0; i < 3; i++)
        test_wing_send(wing, VEC3(30, 25 + 5 * (float)i, 20), VEC3(195, 10 + 20 * (float)i, 90));
    test_wing_fly(wing, 20 * WING_RATE);
    for (int32_t frame = 0; frame < 5 * WING_RATE; frame++) {
        test_wing_fly(wing, 1);
        for (int32_t i = 0; i < wing->count; i++)
            ck_assert_double_eq_tol(test_gap(wing->states[i].position, VEC3(150, 30, 20)), 17,
                                    1.02);
    }
    REQUIRE_STATUS(wing->states[0].status, WEND_BAD_GOAL);
    test_sky_remove(&wing->sky, 1);
    test_wing_arrive(wing, 10);
    test_wing_free(wing);
}
END_TEST

// Round a pillar, and through a door that has half of the margin.
START_TEST(agents_keep_their_margin_where_there_is_room) {
    test_grid grid = test_holed_wall(2, 7);
    test_grid_fill(&grid, BOX(40, 0, 10, 50, 59, 45), true);
    test_wing* wing = test_wing_new(grid);
    wend_flier_def def = {.flags = WEND_FLIER_HAS_GOAL, .goal = {140, 30, 15}, .margin = 5};
    test_wing_add(wing, VEC3(10, 15 + 10 * (float)_i, 22 + 12 * (float)_i), def);
    for (int32_t frame = 0; wing->states[0].activity != WEND_FLIER_ARRIVED; frame++) {
        ck_assert_int_lt(frame, 15 * WING_RATE);
        test_wing_fly(wing, 1);
        wend_vec3 at = wing->states[0].position;
        test_point point = test_grid_point(&grid, at);
        double gap = oracle_clearance(&grid, point, point, 6) - 1;
        REQUIRE(gap > (test_gap(at, VEC3(101, 30.5F, 50.5F)) < 10 ? 1.5 : 3.5),
                "it has %g at " VEC3_FORMAT, gap, VEC3_PARTS(at));
    }
    test_wing_free(wing);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("squad limits");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, agents_fly_into_their_band_and_keep_it, 0, 2);
    tcase_add_test(tests, a_squad_finds_its_way_into_its_own_volume_and_stays);
    tcase_add_loop_test(tests, agents_keep_their_margin_where_there_is_room, 0, 3);
    return suite;
}
