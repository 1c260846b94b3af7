// The nearest place that fits, among obstacles and on slopes, against thousands of random places.
#include "tests/runtime/course.h"
#include "tests/runtime/game.h"

// Negative inside a wall or obstacle, or outside the outline.
static double room_at(const game* state, wend_vec3 point) {
    double least = INFINITY;
    for (uint32_t i = 0; i < state->ring_count; i++) {
        double gap = distance_to_sides(&state->rings[i], point, point);
        least = fmin(least, is_inside(&state->rings[i], point) == (i == 0) ? gap : -gap);
    }
    return least;
}

START_TEST(no_place_that_fits_is_nearer) {
    game state = game_of_seed((uint32_t)_i);
    for (uint32_t step = 0; step < 20; step++) change_something(&state);
    static wend_vec3 places[6000];
    static double rooms[COUNT_OF(places)];
    for (int32_t i = 0; i < COUNT_OF(places); i++)
        rooms[i] = room_at(&state, places[i] = game_random_point(&state));
    yard* place = state.place;
    for (uint32_t round = 0; round < 100; round++) {
        float radius = place->options.radius = round % 5 ? (float)between(&state, 0, 2) : 0;
        wend_vec3 point = game_random_point(&state);
        point = VEC3(1.4 * point.x - 3, between(&state, -1, 1), 1.4 * point.z - 3);
        double least = INFINITY;
        for (int32_t i = 0; i < COUNT_OF(places); i++)
            if (rooms[i] > radius + FIT_TOLERANCE) least = fmin(least, test_gap(point, places[i]));
        wend_floor_point found = {.struct_size = sizeof found};
        wend_status status =
            wend_walk_nearest_free(place->baked.level, point, INFINITY, &place->options, &found);
        if (status == WEND_NOT_FOUND && least == INFINITY) continue;
        REQUIRE_STATUS(status, WEND_OK);
        double distance = test_gap(point, found.point);
        ck_assert_double_le(distance, least + FIT_TOLERANCE);
        ck_assert_double_ge(room_at(&state, found.point), radius - FIT_TOLERANCE);
        REQUIRE_STATUS(yard_walk(place, found.point, found.point, radius), WEND_OK);
        REQUIRE_STATUS(wend_walk_nearest_free(place->baked.level, point,
                                              (float)fmax(distance - 0.01, 0), &place->options,
                                              &found),
                       distance > FIT_TOLERANCE ? WEND_NOT_FOUND : WEND_OK);
    }
    yard_free(place);
}
END_TEST

START_TEST(the_nearest_place_may_be_on_any_storey) {
    course* site = course_random(3 + _i % 2 + _i / 2 * COURSE_KINDS);
    course_bake(site);
    uint64_t seed = (uint64_t)_i;
    float radius = site->options.radius = 0.3F + 0.1F * (float)(_i % 6);
    static wend_vec3 places[3000];
    for (int32_t i = 0; i < COUNT_OF(places); i++) places[i] = course_place(site, radius, &seed);
    for (uint32_t round = 0; round < 100; round++) {
        wend_vec3 point = course_place(site, 0, &seed);
        point.x += 2 * wendi_random_unit(&seed) - 1;
        point.y += 4 * wendi_random_unit(&seed) - 2;
        wend_floor_point found = {.struct_size = sizeof found};
        REQUIRE_STATUS(wend_walk_nearest_free(site->level, point, INFINITY, &site->options, &found),
                       WEND_OK);
        ck_assert(course_fits(site, found.point, radius - FIT_TOLERANCE));
        double least = INFINITY;
        for (int32_t i = 0; i < COUNT_OF(places); i++)
            least = fmin(least, test_gap(point, places[i]));
        ck_assert_double_le(test_gap(point, found.point), least + FIT_TOLERANCE);
    }
    course_free(site);
}
END_TEST

START_TEST(a_gap_that_only_just_fits_has_a_place) {
    polygon lane = turned(rectangle(0, 0, 9, 1), _i);
    yard* place = yard_of_rings(&lane, 1, NULL, NULL);
    polygon ends = turned((polygon){{4, -2, 4, 0.5}, 2}, _i);
    wend_vec3 point = VEC3(ends.points[0], 0, ends.points[1]);
    wend_floor_point found = {.struct_size = sizeof found};
    place->options.radius = 0.5F;
    REQUIRE_STATUS(wend_walk_nearest_free(place->baked.level, point, 3, &place->options, &found),
                   WEND_OK);
    ck_assert(test_gap(found.point, VEC3(ends.points[2], 0, ends.points[3])) < FIT_TOLERANCE);
    place->options.radius = 0.502F;
    REQUIRE_STATUS(
        wend_walk_nearest_free(place->baked.level, point, INFINITY, &place->options, &found),
        WEND_NOT_FOUND);
    yard_free(place);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("places");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, no_place_that_fits_is_nearer, 0, test_sample(12));
    tcase_add_loop_test(tests, the_nearest_place_may_be_on_any_storey, 0, test_sample(6));
    tcase_add_loop_test(tests, a_gap_that_only_just_fits_has_a_place, 0, 6);
    return suite;
}
