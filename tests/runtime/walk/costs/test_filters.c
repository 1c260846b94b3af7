// Links, cost regions and the filters that price them.
#include "tests/runtime/course.h"

static const wend_vec3 west = {2, 0, 10.2F}, east = {38, 0, 10.2F};

static course* site;
static wend_filter filter;

static void set_up(void) {
    site = course_new();
    filter = (wend_filter){.struct_size = sizeof filter};
    site->options.filter = &filter;
    site->options.radius = 0.4F;
}

static void tear_down(void) {
    course_free(site);
}

// The ids of the path's links, as decimal digits.
static uint32_t links_between(wend_vec3 start, wend_vec3 goal) {
    course_length(site, start, goal);
    uint32_t digits = 0;
    for (uint32_t i = 0; i < site->path.point_count; i++)
        if (site->details[i].link) digits = 10 * digits + site->details[i].link;
    return digits;
}

// How much of the path lies in a square, by sampling.
static double length_within(wend_vec3 centre, double half_side) {
    double length = 0;
    for (const wend_vec3* at = site->points; at + 1 < site->points + site->path.point_count; at++)
        for (uint32_t i = 0; i < 1000; i++) {
            double x = at->x + (at[1].x - at->x) * (i + 0.5) / 1000 - centre.x;
            double z = at->z + (at[1].z - at->z) * (i + 0.5) / 1000 - centre.z;
            if (fmax(fabs(x), fabs(z)) < half_side) length += level_distance(*at, at[1]) / 1000;
        }
    return length;
}

START_TEST(links_join_separate_floors_in_their_own_directions) {
    const wend_vec3 upstairs = {36, 30, 4};
    course_add_tiles(site, ". ./. .", 14, 0);
    course_add_tiles(site, "  .", 14, 30);
    course_add_link(site, VEC3(13, 0, 5), VEC3(29, 0, 5), 0, true);
    course_add_link(site, VEC3(40, 30, 9), VEC3(40, 0, 9), 0, false);
    course_bake(site);
    ck_assert_uint_eq(links_between(west, upstairs), 12);
    ck_assert_uint_eq(links_between(upstairs, east), 2);
    REQUIRE_STATUS(course_walk(site, east, west), WEND_UNREACHABLE);
    REQUIRE_STATUS(wend_walk_reachable(site->level, site->context, east, west, NULL),
                   WEND_UNREACHABLE);
    REQUIRE_STATUS(wend_walk_reachable(site->level, site->context, west, east, NULL), WEND_OK);
    REQUIRE_STATUS(wend_walk_reachable(site->level, NULL, west, east, NULL), WEND_OUT_OF_NODES);
    for (uint64_t i = 0, seed = 0; i < 50; i++) {
        wend_floor_point found = {.struct_size = sizeof found};
        REQUIRE_STATUS(
            wend_walk_random_point(site->level, east, INFINITY, &site->options, &seed, &found),
            WEND_OK);
        course_length(site, east, found.point);
    }
    site->options.radius = 1.1F;
    REQUIRE_STATUS(course_walk(site, west, east), WEND_UNREACHABLE);
    site->options.radius = 0;
    filter.closed_areas = 1U << 2;
    REQUIRE_STATUS(course_walk(site, west, upstairs), WEND_UNREACHABLE);
    ck_assert_uint_eq(links_between(west, east), 1);
}
END_TEST

START_TEST(a_cheap_link_behind_the_start_is_taken_until_it_is_priced_out) {
    course_add_tiles(site, "..../....", 10, 0);
    course_add_link(site, VEC3(1, 0, 15), VEC3(39, 0, 15), 1, false);
    course_add_link(site, VEC3(3, 0, 10.5), VEC3(37, 0, 10.5), 50, false);
    course_bake(site);
    ck_assert_uint_eq(links_between(west, east), 1);
    ck_assert_uint_eq(links_between(east, west), 1);
    filter.costs[1] = 40;
    ck_assert_uint_eq(links_between(west, east), 0);
}
END_TEST

START_TEST(mud_in_the_open_is_avoided_if_that_is_cheaper) {
    const wend_vec3 mud = {20, 0, 10};
    course_add_tiles(site, "..../....", 10, 0);
    course_add_mud(site, mud, 4, 5);
    course_bake(site);
    ck_assert_double_eq_tol(course_length(site, west, east), 8 + 2 * hypot(14, 3.8), 0.05);
    ck_assert_double_lt(length_within(mud, 4), 0.05);
    filter.costs[1] = 1.05F;
    ck_assert_double_eq_tol(course_length(site, west, east), 36, 0.01);
    filter.costs[1] = 0;
    course_length(site, west, mud);
    ck_assert_double_lt(length_within(mud, 4), 4.5);
}
END_TEST

START_TEST(mud_across_a_corridor_sends_the_path_by_another) {
    const wend_vec3 mud = {20, 0, 10};
    course_add_tiles(site, "........../.        ./..........", 4, 0);
    course_add_mud(site, mud, _i ? 2 : 3, 10);
    course_bake(site);
    ck_assert_double_gt(course_length(site, west, east), 40);
    ck_assert(length_within(mud, 2) == 0);
    filter.costs[1] = 1.5F;
    ck_assert_double_eq_tol(course_length(site, west, east), 36, 0.01);
}
END_TEST

START_TEST(mud_on_another_storey_costs_nothing) {
    course_add_tiles(site, "..../....", 10, 0);
    course_add_tiles(site, "..../....", 10, 3);
    course_add_mud(site, VEC3(20, 3, 10), 4, 5);
    course_bake(site);
    ck_assert_double_eq_tol(course_length(site, west, east), 36, 0.01);
    ck_assert_double_gt(course_length(site, VEC3(2, 3, 10), VEC3(38, 3, 10)), 37);
}
END_TEST

START_TEST(mud_against_a_wall_is_avoided_on_its_open_side) {
    const wend_vec3 mud = {20, 0, 15};
    course_add_tiles(site, "..../....", 10, 0);
    course_add_mud(site, mud, 7, 5);
    course_bake(site);
    course_length(site, VEC3(2, 0, 18), VEC3(38, 0, 18));
    ck_assert_double_lt(length_within(mud, 7), 0.05);
}
END_TEST

START_TEST(mud_that_hides_a_corner_is_avoided) {
    const wend_vec3 mud = {20, 0, 10};
    course_add_tiles(site, "........../........../....  ..../....  ..../....  ....", 4, 0);
    course_add_mud(site, mud, 5, 10);
    course_bake(site);
    course_length(site, VEC3(2, 0, 18), VEC3(38, 0, 18));
    ck_assert_double_lt(length_within(mud, 5), 0.05);
}
END_TEST

START_TEST(mud_just_past_a_corner_is_avoided_on_its_nearer_side) {
    const wend_vec3 mud = {21, 0, 13}, ends[2] = {{7, 0, 15}, {22, 0, 9.5F}};
    course_add_tiles(site,
                     "...... ....../...... ....../...... ....../...... ....../"
                     "...... ....../...... ....../...... ....../.............",
                     2.4F, 0);
    course_add_mud(site, mud, 3, 4);
    course_bake(site);
    site->options.radius = 0.5F;
    ck_assert_double_lt(course_length(site, ends[_i], ends[!_i]), 22.5);
    ck_assert_double_lt(length_within(mud, 3), 0.05);
}
END_TEST

START_TEST(mud_round_a_pillar_is_avoided) {
    const wend_vec3 mud = {18, 0, 10};
    course_add_tiles(site, "........../........../.... ...../........../..........", 4, 0);
    course_add_mud(site, mud, 5, 10);
    course_bake(site);
    course_length(site, west, east);
    ck_assert_double_lt(length_within(mud, 5), 0.05);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("links and regions");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, links_join_separate_floors_in_their_own_directions);
    tcase_add_test(tests, a_cheap_link_behind_the_start_is_taken_until_it_is_priced_out);
    tcase_add_test(tests, mud_in_the_open_is_avoided_if_that_is_cheaper);
    tcase_add_loop_test(tests, mud_across_a_corridor_sends_the_path_by_another, 0, 2);
    tcase_add_test(tests, mud_on_another_storey_costs_nothing);
    tcase_add_test(tests, mud_against_a_wall_is_avoided_on_its_open_side);
    tcase_add_test(tests, mud_that_hides_a_corner_is_avoided);
    tcase_add_loop_test(tests, mud_just_past_a_corner_is_avoided_on_its_nearer_side, 0, 2);
    tcase_add_test(tests, mud_round_a_pillar_is_avoided);
    return suite;
}
