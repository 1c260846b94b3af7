// Small levels whose right answers are known: gaps, ends, storeys and limits.
#include "tests/runtime/course.h"

static course* site;

static void set_up(void) {
    site = course_new();
}

static void tear_down(void) {
    course_free(site);
}

static void bake_tiles(const char* rows) {
    course_add_tiles(site, rows, 1, 0);
    course_bake(site);
}

START_TEST(a_gap_is_passed_exactly_when_the_disk_fits) {
    const char* const gaps[] = {"...../...../  .  /...../.....", "...  /...  /  .../  .../  ...",
                                "..   /..   / .   / ..../   ../   .."};
    bake_tiles(gaps[_i]);
    wend_vec3 start = {1, 0, 0.9F}, goal = {4, 0, 4.1F};
    site->options.radius = 0.5F;
    course_length(site, start, goal);
    course_length(site, goal, start);
    site->options.radius = 0.502F;
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_UNREACHABLE);
}
END_TEST

START_TEST(floors_that_share_only_a_corner_have_no_passage) {
    bake_tiles(". / .");
    wend_vec3 start = {0.5F, 0, 0.5F}, goal = {1.5F, 0, 1.5F};
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_UNREACHABLE);
    REQUIRE_STATUS(wend_walk_raycast(site->level, start, goal, NULL, NULL), WEND_BLOCKED);
}
END_TEST

START_TEST(a_walker_goes_round_two_barrels_that_it_cannot_pass_between) {
    course_add_tiles(site, "........./........./........./... . .../........./........./.........",
                     0.5F, 0);
    course_bake(site);
    wend_vec3 start = {2.25F, 0, 0.6F}, goal = {2.25F, 0, 2.9F};
    ck_assert_double_eq_tol(course_length(site, start, goal), 2.3, 0.001);
    site->options.radius = 0.5F;
    ck_assert_double_gt(course_length(site, start, goal), 3.5);
}
END_TEST

START_TEST(clearance_is_kept_where_there_is_room) {
    bake_tiles("........./........./........./........./.... ..../.... ..../.... ..../.... ....");
    site->options.radius = 0.25F;
    site->options.clearance = 1;
    course_length(site, VEC3(2, 0, 6), VEC3(7, 0, 6));
    for (uint32_t i = 1; i < site->path.point_count; i++)
        ck_assert(oracle_sweep(&site->floor, oracle_locate(&site->floor, site->points[i - 1]),
                               site->points[i - 1], site->points[i], 1.249) != NO_TILE);
    site->options.clearance = 1000;
    course_length(site, VEC3(2, 0, 6), VEC3(7, 0, 6));
}
END_TEST

START_TEST(a_start_inside_a_wall_or_floor_is_moved_only_within_the_snap) {
    bake_tiles("../..");
    wend_vec3 goal = {1, 0, 1}, in_wall = {-0.01F, 0, 1};
    course_length(site, VEC3(0.5, -0.01, 0.4), goal);
    site->options.radius = 0.3F;
    REQUIRE_STATUS(course_walk(site, in_wall, goal), WEND_BAD_START);
    site->options.snap = 0.3F;
    REQUIRE_STATUS(course_walk(site, in_wall, goal), WEND_BAD_START);
    REQUIRE_STATUS(course_walk(site, goal, in_wall), WEND_BAD_GOAL);
    site->options.snap = 0.32F;
    ck_assert_double_eq_tol(course_length(site, in_wall, goal), 0.7, 0.002);
    ck_assert_uint_eq(site->path.flags, WEND_PATH_START_MOVED);
    course_length(site, goal, in_wall);
    ck_assert_uint_eq(site->path.flags, WEND_PATH_GOAL_MOVED);
}
END_TEST

// The sealed room is east of a wall of zero width at x = 4.
static void bake_sealed_room(void) {
    course_add_quad(site, VEC3(4, 0, 0.5), VEC3(4, 0, 3.5), VEC3(7, 0, 3.5), VEC3(7, 0, 0.5));
    bake_tiles("..../..../..../....");
    site->options.radius = 0.3F;
    site->options.snap = 2;
}

START_TEST(a_sealed_goal_is_unreachable_with_no_search_and_never_snapped_out) {
    bake_sealed_room();
    wend_vec3 start = {1, 0, 2}, goal = {4.01F, 0, 2};
    site->options.work_limit = 1;
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_UNREACHABLE);
    REQUIRE_STATUS(wend_walk_reachable(site->level, NULL, start, goal, &site->options),
                   WEND_UNREACHABLE);
    site->options.work_limit = 0;
    site->options.flags = WEND_WALK_ALLOW_PARTIAL;
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_PARTIAL);
    ck_assert_double_lt(level_distance(site->points[site->path.point_count - 1], goal), 0.5);
}
END_TEST

START_TEST(a_walker_on_the_border_of_two_floors_keeps_its_own) {
    bake_sealed_room();
    wend_walk_hit hit = {.struct_size = sizeof hit, .point = {_i ? 5.0F : 3.0F, 0, 2}};
    wend_vec3 home = hit.point;
    site->options.radius = 0;
    for (uint32_t i = 0; i < 50; i++) {
        wend_vec3 push = {8 - home.x, 0, hit.point.z + 0.01F};
        REQUIRE_STATUS(wend_walk_move(site->level, hit.point, push, NULL, &hit), WEND_BLOCKED);
        course_length(site, hit.point, home);
    }
}
END_TEST

START_TEST(a_move_slides_along_a_wall_and_a_ray_does_not) {
    bake_tiles("..../..../....");
    site->options.radius = 0.5F;
    wend_walk_hit hit = {.struct_size = sizeof hit};
    wend_vec3 from = {1, 0, 1.5F}, to = {3, 0, -0.5F};
    REQUIRE_STATUS(wend_walk_raycast(site->level, from, to, &site->options, &hit), WEND_BLOCKED);
    ck_assert(test_gap(hit.point, VEC3(2, 0, 0.5)) < 0.005);
    ck_assert(test_gap(hit.wall, VEC3(2, 0, 0)) < 0.005);
    ck_assert(test_gap(hit.normal, VEC3(0, 0, 1)) < 0.001);
    REQUIRE_STATUS(wend_walk_move(site->level, from, to, &site->options, &hit), WEND_BLOCKED);
    ck_assert(test_gap(hit.point, VEC3(3, 0, 0.5)) < 0.005);
}
END_TEST

START_TEST(queries_between_lattice_points_end_and_agree) {
    bake_tiles("..../. ../.. ./....");
    for (uint32_t i = 0; i < 81 * 81; i += 5) {
        div_t a = div((int32_t)i / 81, 9), b = div((int32_t)i % 81, 9);
        wend_vec3 from = VEC3(a.quot / 2.0, 0, a.rem / 2.0),
                  to = VEC3(b.quot / 2.0, 0, b.rem / 2.0);
        site->options.radius = 0.5F * (float)(i % 2);
        wend_status ray = wend_walk_raycast(site->level, from, to, &site->options, NULL);
        wend_status way =
            wend_walk_find_path(site->level, site->context, from, to, &site->options, &site->path);
        REQUIRE(way == WEND_OK ||
                    (ray != WEND_OK && (way == WEND_BAD_START || way == WEND_BAD_GOAL)),
                VEC3_FORMAT " to " VEC3_FORMAT ": the ray is %s and the path %s", VEC3_PARTS(from),
                VEC3_PARTS(to), wend_status_name(ray), wend_status_name(way));
        if (i % 2) course_walk(site, from, to);
    }
}
END_TEST

START_TEST(each_turn_of_a_spiral_joins_only_the_next) {
    course_add_spiral(site, 2, 2);
    course_bake(site);
    // The short way hugs the inner edge, a polygon of twelve sides.
    double length = course_length(site, VEC3(0, 0.75, 2.01), VEC3(0, 3.75, 2.01));
    ck_assert_double_eq_tol(length, 48 * sin(M_PI / 12), 0.05);
    ck_assert_uint_ne(site->details[0].layer, site->details[site->path.point_count - 1].layer);
}
END_TEST

START_TEST(a_limit_that_runs_out_is_named) {
    bake_tiles("............/. . . . . . /............/ . . . . . ./............/           ./"
               "............/. . . . . . /............/ . . . . . ./............");
    wend_vec3 start = {0.4F, 0, 0.5F}, goal = {0.4F, 0, 10.5F};
    site->options.radius = 0.3F;
    double length = course_length(site, start, goal);
    uint32_t count = site->path.point_count;
    site->path.point_capacity = count - 1;
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_OUT_OF_POINTS);
    ck_assert_uint_eq(site->path.point_count, count);
    site->path.point_capacity = count;
    REQUIRE_STATUS(wend_walk_resume(site->level, site->context, 0, &site->path), WEND_OK);
    ck_assert(site->path.length == length);
    site->options.work_limit = 1;
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_OUT_OF_BUDGET);
    site->options.flags = WEND_WALK_ALLOW_PARTIAL;
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_PARTIAL);
    site->options.work_limit = 0;
    course_resize(site, 16);
    ck_assert_double_lt(course_length(site, start, goal), 1.1 * length);
}
END_TEST

START_TEST(a_level_far_from_the_origin_gives_the_same_path) {
    const double far = 3e8;
    wend_footprint_def footprint = {
        .struct_size = sizeof footprint,
        .ring_count = 1,
        .ring_sizes = (const uint32_t[]){6},
        .points = (const double[]){far, 0, far + 8, 0, far + 8, 8, far + 6, 8, far + 6, 2, far, 2}};
    REQUIRE_STATUS(wend_baker_set_footprint(site->baker, &footprint, NULL), WEND_OK);
    course_bake(site);
    wend_vec3 start = wendi_level_point(&site->baked, (const double[]){far + 1, 0, 1});
    wend_vec3 goal = wendi_level_point(&site->baked, (const double[]){far + 7, 0, 7});
    ck_assert_double_eq_tol(course_length(site, start, goal), 2 * sqrt(26), 0.005);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("ground scenes");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_gap_is_passed_exactly_when_the_disk_fits, 0, 3);
    tcase_add_test(tests, floors_that_share_only_a_corner_have_no_passage);
    tcase_add_test(tests, a_walker_goes_round_two_barrels_that_it_cannot_pass_between);
    tcase_add_test(tests, clearance_is_kept_where_there_is_room);
    tcase_add_test(tests, a_start_inside_a_wall_or_floor_is_moved_only_within_the_snap);
    tcase_add_test(tests, a_sealed_goal_is_unreachable_with_no_search_and_never_snapped_out);
    tcase_add_loop_test(tests, a_walker_on_the_border_of_two_floors_keeps_its_own, 0, 2);
    tcase_add_test(tests, a_move_slides_along_a_wall_and_a_ray_does_not);
    tcase_add_test(tests, queries_between_lattice_points_end_and_agree);
    tcase_add_test(tests, each_turn_of_a_spiral_joins_only_the_next);
    tcase_add_test(tests, a_limit_that_runs_out_is_named);
    tcase_add_test(tests, a_level_far_from_the_origin_gives_the_same_path);
    return suite;
}
