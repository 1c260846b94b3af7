// A leap leaves out corners, and its paths must be as clear and as short as if it did not.
#include "tests/runtime/course.h"
#include "tests/runtime/yard.h"

#include <wend/host.h>

static course* site;

static void set_up(void) {
    site = course_new();
}

static void tear_down(void) {
    course_free(site);
}

static wend_vec3 on_stair(int32_t eighth, float radius) {
    static const float cosines[8] = {1, 0.75F, 0, -0.75F, -1, -0.75F, 0, 0.75F};
    return VEC3(radius * cosines[eighth % 8], 0.4F * (float)eighth,
                radius * cosines[(eighth + 2) % 8]);
}

// Seen from above, the walls at the post of a stair make any angle at all.
START_TEST(a_way_winds_all_round_a_thin_post) {
    int32_t eighths = 9 + _i;
    for (int32_t i = 0; i < eighths; i++)
        course_add_quad(site, on_stair(i, 0.01F), on_stair(i, 4), on_stair(i + 1, 4),
                        on_stair(i + 1, 0.01F));
    course_bake(site);
    wend_vec3 low = on_stair(1, 2), high = on_stair(eighths - 1, 2);
    for (int32_t i = 0; i < 3; i++) {
        site->options.radius = 0.3F * (float)i;
        ck_assert_double_eq_tol(course_length(site, low, high), course_length(site, high, low),
                                0.01);
    }
}
END_TEST

// A corridor along z = 1 to 3, with a notch in each wall at every other tile.
static void bake_notched_corridor(void) {
    course_add_tiles(site,
                     ".#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#/"
                     "......................................../"
                     "......................................../"
                     "#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#./"
                     "######################################../"
                     "######################################..",
                     1, 0);
    course_bake(site);
}

START_TEST(each_notch_is_reached_and_left) {
    bake_notched_corridor();
    site->options.radius = 0.25F;
    wend_vec3 end = VEC3(39.5, 0, 5.5);
    for (int32_t x = 0; x < 36; x += 2) {
        wend_vec3 notch = VEC3(x + 0.5, 0, 0.5);
        double length = course_length(site, end, notch);
        ck_assert_double_eq_tol(course_length(site, notch, end), length, 0.01);
        ck_assert_double_lt(length, hypot(38 - x, 2) + 4.5);
        course_check_pauses(site, notch, end, WEND_OK);
    }
}
END_TEST

START_TEST(an_obstacle_within_a_leap_is_heeded) {
    bake_notched_corridor();
    wend_overlay* overlay = NULL;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, site->level, NULL, &overlay, NULL), WEND_OK);
    site->options.overlay = overlay;
    site->options.radius = 0.25F;
    for (int32_t x = 3; x < 36; x++) {
        polygon door = rectangle(x + 0.2, -1, 0.3, 6);
        wend_obstacle_def def = obstacle_of(&door, -1, 2);
        wend_handle handle;
        REQUIRE_STATUS(wend_overlay_add_obstacle(site->level, overlay, &def, &handle, NULL),
                       WEND_OK);
        REQUIRE_STATUS(course_walk(site, VEC3(0.5, 0, 2), VEC3(39.5, 0, 5.5)), WEND_UNREACHABLE);
        REQUIRE_STATUS(wend_overlay_remove(site->level, overlay, handle, NULL), WEND_OK);
    }
    course_length(site, VEC3(0.5, 0, 2), VEC3(39.5, 0, 5.5));
    wend_host_destroy(overlay);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("leaps");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_way_winds_all_round_a_thin_post, 0, 12);
    tcase_add_test(tests, each_notch_is_reached_and_left);
    tcase_add_test(tests, an_obstacle_within_a_leap_is_heeded);
    return suite;
}
