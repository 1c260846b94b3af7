// A change that fails says why and changes nothing.
#include "platform/random.h"
#include "tests/runtime/yard.h"

#include <math.h>
#include <string.h>

enum { SIDE = 20 };

static yard* small_yard(uint32_t max_obstacles, uint32_t max_triangles) {
    const polygon rings[] = {rectangle(0, 0, SIDE, SIDE), rectangle(4, 4, 3, 9)};
    wend_overlay_def pools = {.struct_size = sizeof pools,
                              .max_obstacles = max_obstacles,
                              .max_links = 1,
                              .max_triangles = max_triangles};
    return yard_of_rings(rings, 2, NULL, &pools);
}

static void expect_refusal(yard* place, wend_obstacle_def def, wend_status status,
                           const char* words) {
    wend_handle handle = {1, 1};
    wend_error error;
    uint32_t revision = wend_overlay_revision(place->overlay);
    REQUIRE_STATUS(
        wend_overlay_add_obstacle(place->baked.level, place->overlay, &def, &handle, &error),
        status);
    ck_assert_msg(strstr(error.message, words), "\"%s\" lacks \"%s\"", error.message, words);
    ck_assert_uint_eq(handle.generation, 0);
    ck_assert_uint_eq(wend_overlay_revision(place->overlay), revision);
}

START_TEST(bad_shapes_are_named) {
    yard* place = small_yard(1, 0);
    const struct {
        polygon shape;
        const char* words;
    } cases[] = {{{{0, 0, 1, 1}, 2}, "3 to 16"},
                 {{{0}, 17}, "3 to 16"},
                 {{{0, 0, 1, 1, 2, 2}, 3}, "no area"},
                 {{{0, 0, 4, 0, 1, 1, 0, 4}, 4}, "convex"},
                 {{{0, 0, 4, 4, 4, 0, 0, 4}, 4}, "convex"},
                 {{{0, 0, NAN, 0, 1, 1}, 3}, "point 1"},
                 {{{0, 0, 1, 0, 1, 1e300}, 3}, "point 2"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(place, obstacle_of(&cases[i].shape, 0, 1), WEND_BAD_ARGUMENT,
                       cases[i].words);
    polygon closed = {{9, 9, 9, 10, 10, 10, 10, 9.5, 10, 9, 9, 9}, 6};
    expect_refusal(place, obstacle_of(&closed, 1, NAN), WEND_BAD_ARGUMENT, "max_height");
    yard_add(place, closed);
    REQUIRE_STATUS(yard_walk(place, VEC3(9.5, 0, 9.5), VEC3(1, 0, 1), 0), WEND_BAD_START);
    expect_refusal(place, obstacle_of(&closed, 0, 1), WEND_OUT_OF_MEMORY, "max_obstacles");
    yard_free(place);
}
END_TEST

START_TEST(stale_handles_are_refused) {
    yard* place = small_yard(1, 0);
    const wend_level* level = place->baked.level;
    wend_handle old = yard_add(place, rectangle(1, 1, 1, 1)), link, second;
    REQUIRE_STATUS(yard_remove(place, old), WEND_OK);
    yard_add(place, rectangle(10, 10, 3, 3));
    wend_link_def jump = {.struct_size = sizeof jump, .id = 1, .from = {3, 0, 8}, .to = {5, 0, 8}};
    REQUIRE_STATUS(wend_overlay_add_link(level, place->overlay, &jump, &link, NULL), WEND_BAD_GOAL);
    jump.to[0] = 8;
    REQUIRE_STATUS(wend_overlay_add_link(level, place->overlay, &jump, &link, NULL), WEND_OK);
    uint64_t answers = yard_answers(place, SIDE);
    REQUIRE_STATUS(wend_overlay_add_link(level, place->overlay, &jump, &second, NULL),
                   WEND_OUT_OF_MEMORY);
    REQUIRE_STATUS(yard_remove(place, old), WEND_NOT_FOUND);
    REQUIRE_STATUS(yard_remove(place, (wend_handle){0}), WEND_NOT_FOUND);
    REQUIRE_STATUS(yard_remove(place, (wend_handle){UINT32_MAX, 1}), WEND_NOT_FOUND);
    REQUIRE_STATUS(yard_move(place, old, rectangle(1, 1, 1, 1)), WEND_NOT_FOUND);
    REQUIRE_STATUS(wend_overlay_set_open(level, place->overlay, link, true, NULL), WEND_NOT_FOUND);
    ck_assert_uint_eq(yard_answers(place, SIDE), answers);
    yard_free(place);
}
END_TEST

START_TEST(an_overlay_serves_only_its_level) {
    polygon outline = rectangle(0, 0, 5, 5);
    yard *place = small_yard(1, 0), *other = yard_of_rings(&outline, 1, NULL, NULL);
    wend_handle crate = yard_add(place, rectangle(1, 1, 1, 1));
    other->options.overlay = place->overlay;
    REQUIRE_STATUS(yard_walk(other, VEC3(1, 0, 1), VEC3(2, 0, 2), 0), WEND_STALE_LEVEL);
    REQUIRE_STATUS(wend_overlay_remove(other->baked.level, place->overlay, crate, NULL),
                   WEND_STALE_LEVEL);
    wend_overlay* made = NULL;
    size_t bytes = wend_overlay_size(other->baked.level, NULL);
    REQUIRE_STATUS(
        wend_overlay_init(other->baked.level, NULL, other->overlay_block, bytes - 1, &made, NULL),
        WEND_OUT_OF_MEMORY);
    ck_assert_uint_eq(wend_overlay_size(NULL, NULL), 0);
    yard_free(place);
    yard_free(other);
}
END_TEST

START_TEST(running_out_of_triangles_changes_nothing) {
    enum { COUNT = 8 };
    yard* place = small_yard(COUNT, 40 + 5 * (uint32_t)_i);
    uint64_t seed = (uint64_t)_i, untouched = yard_answers(place, SIDE);
    wend_handle handles[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) handles[i] = yard_add(place, rectangle(-9, -9, 1, 1));
    uint32_t refusals = 0;
    for (uint32_t step = 0; step < 100; step++) {
        uint64_t before = yard_answers(place, SIDE);
        double x = SIDE * wendi_random_unit(&seed), z = SIDE * wendi_random_unit(&seed);
        wend_status status =
            yard_move(place, handles[step % COUNT], regular_polygon(x, z, 2, 3 + step % 14, step));
        if (status == WEND_OK) continue;
        REQUIRE_STATUS(status, WEND_OUT_OF_MEMORY);
        ck_assert_uint_eq(yard_answers(place, SIDE), before);
        refusals++;
    }
    ck_assert_uint_gt(refusals, 0);
    for (uint32_t i = 0; i < COUNT; i++) REQUIRE_STATUS(yard_remove(place, handles[i]), WEND_OK);
    ck_assert_uint_eq(yard_answers(place, SIDE), untouched);
    yard_free(place);
}
END_TEST

// The last inherits the triangles of all the others, which no one change has touched.
START_TEST(whatever_was_added_can_be_removed) {
    enum { PILLARS = 24, STRIPS = 6 };
    static polygon rings[1 + PILLARS * PILLARS];
    rings[0] = rectangle(-5, -5, 2 * PILLARS + 10, 2 * PILLARS + 10);
    for (uint32_t i = 0; i < PILLARS * PILLARS; i++) {
        uint32_t row = i / PILLARS;
        rings[1 + i] = rectangle(2 * (i % PILLARS) + 0.5, 2 * row + 0.5, 1, 1);
    }
    wend_overlay_def pools = {
        .struct_size = sizeof pools, .max_obstacles = STRIPS + 1, .max_triangles = 300U << _i};
    yard* place = yard_of_rings(rings, COUNT_OF(rings), NULL, &pools);
    uint64_t untouched = yard_answers(place, 2 * PILLARS);
    wend_handle handles[STRIPS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i <= STRIPS; i++) {
        polygon shape = i < STRIPS ? rectangle(8 * i, 0, 8, 2 * PILLARS)
                                   : rectangle(-1, -1, 2 * PILLARS + 2, 2 * PILLARS + 2);
        wend_obstacle_def def = obstacle_of(&shape, 0, 1);
        count += wend_overlay_add_obstacle(place->baked.level, place->overlay, &def,
                                           &handles[count], NULL) == WEND_OK;
    }
    ck_assert_uint_gt(count, 0);
    for (uint32_t i = 0; i < count; i++) REQUIRE_STATUS(yard_remove(place, handles[i]), WEND_OK);
    ck_assert_uint_eq(yard_answers(place, 2 * PILLARS), untouched);
    yard_free(place);
}
END_TEST

// Large obstacles hide small and long ones, among pillars, until the pool refuses more.
START_TEST(a_full_overlay_lets_any_obstacle_go) {
    enum { COUNT = 60, PILLARS = 6 };
    uint64_t seed = (uint64_t)_i;
    polygon rings[1 + PILLARS * PILLARS] = {rectangle(0, 0, SIDE, SIDE)};
    uint32_t ring_count = _i % 2 ? COUNT_OF(rings) : 1, count = 0, refusals = 0;
    for (uint32_t i = 0; i + 1 < ring_count; i++) {
        uint32_t row = i / PILLARS;
        rings[1 + i] = regular_polygon(2 + 3.2 * (i % PILLARS), 2 + 3.2 * row, 0.3, 3 + i % 6, i);
    }
    wend_overlay_def pools = {.struct_size = sizeof pools,
                              .max_obstacles = COUNT,
                              .max_triangles = 60 + wendi_random_below(&seed, 600)};
    yard* place = yard_of_rings(rings, ring_count, NULL, &pools);
    uint64_t untouched = yard_answers(place, SIDE);
    wend_handle handles[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        double x = SIDE * wendi_random_unit(&seed), z = SIDE * wendi_random_unit(&seed);
        uint32_t kind = wendi_random_below(&seed, 3);
        polygon shape = i < (uint32_t)_i % 3 ? regular_polygon(10, 10, 6 + x, 4, z)
                        : kind == 0          ? regular_polygon(x, z, 0.3 + x / 10, 3 + i % 14, i)
                        : kind == 1          ? turned(rectangle(x, 1, 0.1, SIDE - 2), z / 200)
                                             : turned(rectangle(1, z, SIDE - 2, 0.1), x / 200);
        wend_obstacle_def def = obstacle_of(&shape, 0, 1);
        wend_status status = wend_overlay_add_obstacle(place->baked.level, place->overlay, &def,
                                                       &handles[count], NULL);
        if (status != WEND_OK) REQUIRE_STATUS(status, WEND_OUT_OF_MEMORY);
        *(status == WEND_OK ? &count : &refusals) += 1;
    }
    ck_assert_uint_gt(refusals, 0);
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE_STATUS(
            wend_overlay_set_open(place->baked.level, place->overlay, handles[i], true, NULL),
            WEND_OK);
    }
    ck_assert_uint_eq(yard_answers(place, SIDE), untouched);
    yard_free(place);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("overlay failures");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, bad_shapes_are_named);
    tcase_add_test(tests, stale_handles_are_refused);
    tcase_add_test(tests, an_overlay_serves_only_its_level);
    tcase_add_loop_test(tests, running_out_of_triangles_changes_nothing, 0, 10);
    tcase_add_loop_test(tests, whatever_was_added_can_be_removed, 0, 4);
    tcase_add_loop_test(tests, a_full_overlay_lets_any_obstacle_go, 0, 24);
    // Here a removal cuts others again four times.
    tcase_add_loop_test(tests, a_full_overlay_lets_any_obstacle_go, 1697, 1698);
    return suite;
}
