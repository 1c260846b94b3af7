// The benchmark's crossing of space, in small.
#include "perf/world/convoy.h"
#include "tests/support/require.h"

START_TEST(fliers_cross_a_belt_that_does_not_fit) {
    enum { FLIERS = 8, BUDGET = 2000000 };
    belt debris = belt_scatter(600, 2, 1);
    const void* blob = NULL;
    size_t bytes = 0;
    wend_baker* baker = convoy_bake(&debris, 128, &blob, &bytes);
    convoy_log log = convoy_cross(&(convoy_def){&debris, blob, bytes, BUDGET, FLIERS, 2});
    ck_assert_uint_eq(log.arrived, FLIERS);
    ck_assert_uint_le(log.peak_bytes, BUDGET);
    ck_assert_uint_gt(log.drops, 20);
    ck_assert_uint_gt(log.close_steps, 100);
    ck_assert_uint_lt(log.idle_steps, log.steps / 20);
    ck_assert_double_gt(log.wall_gap, 0);
    ck_assert_double_gt(log.flier_gap, 0);
    ck_assert_double_le(log.top_speed, CONVOY_SPEED);
    ck_assert_double_le(log.top_acceleration, CONVOY_ACCELERATION);
    wend_baker_destroy(baker);
    belt_free(&debris);
}
END_TEST

START_TEST(the_judge_sees_a_step_into_any_piece) {
    belt debris = belt_scatter(900, 2, 1);
    belt_watch watch = {0};
    for (size_t i = 0; i < debris.piece_count; i++) {
        const belt_piece* piece = &debris.pieces[i];
        const test_point* corners = debris.triangles[piece->first].corners;
        test_point from, to;
        for (size_t axis = 0; axis < 3; axis++) {
            double on = (corners[0].at[axis] + corners[1].at[axis] + corners[2].at[axis]) / 3;
            from.at[axis] = on + (on - piece->centre.at[axis]) / 16;
            to.at[axis] = 2 * on - from.at[axis];
        }
        ck_assert_double_gt(belt_gap(&debris, &watch, from, from, 1), 0.01);
        ck_assert_double_lt(belt_gap(&debris, &watch, from, to, 1), 1e-9);
    }
    belt_free(&debris);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("a convoy in space");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, fliers_cross_a_belt_that_does_not_fit);
    tcase_add_test(tests, the_judge_sees_a_step_into_any_piece);
    return suite;
}
