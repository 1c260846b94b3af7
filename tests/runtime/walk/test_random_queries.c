// Clearance, ray casts, moves, snapping and random points on seeded levels, against brute force.
#include "tests/runtime/course.h"

enum { LEVELS = 3 * COURSE_KINDS };

static course* site;
static uint64_t seed;

static void open_level(int32_t number) {
    site = course_random(number);
    course_bake(site);
    seed = (uint64_t)number;
}

static void close_level(void) {
    course_free(site);
}

static wend_vec3 near_to(wend_vec3 point, float reach) {
    point.x += reach * (2 * wendi_random_unit(&seed) - 1);
    point.z += reach * (2 * wendi_random_unit(&seed) - 1);
    return point;
}

#define REQUIRE_AT(point, condition)                                                               \
    REQUIRE(condition, "radius %g at " VEC3_FORMAT ": not %s", site->options.radius,               \
            VEC3_PARTS(point), #condition)

START_TEST(clearance_is_the_distance_to_the_nearest_wall) {
    open_level(_i);
    for (uint32_t i = 0; i < 300; i++) {
        wend_vec3 point = course_place(site, 0.01, &seed);
        wend_walk_hit hit = {.struct_size = sizeof hit};
        REQUIRE_STATUS(wend_walk_clearance(site->level, point, INFINITY, NULL, &hit), WEND_OK);
        REQUIRE_AT(point, course_fits(site, point, hit.distance - FIT_TOLERANCE));
        REQUIRE_AT(point, !course_fits(site, point, hit.distance + FIT_TOLERANCE));
        wend_vec3 back = {hit.wall.x + hit.normal.x * hit.distance, 0,
                          hit.wall.z + hit.normal.z * hit.distance};
        REQUIRE_AT(point, level_distance(back, point) < FIT_TOLERANCE);
        REQUIRE_STATUS(wend_walk_clearance(site->level, point, 0.9F * hit.distance, NULL, &hit),
                       WEND_NOT_FOUND);
    }
}
END_TEST

START_TEST(a_ray_stops_at_the_first_wall) {
    open_level(_i);
    for (uint32_t i = 0; i < 600; i++) {
        float radius = site->options.radius = 0.25F * (float)(i % 4);
        wend_vec3 from = course_place(site, radius, &seed), to = near_to(from, i % 3 ? 3 : 30);
        wend_walk_hit hit = {.struct_size = sizeof hit};
        wend_status status = wend_walk_raycast(site->level, from, to, &site->options, &hit);
        uint32_t start = oracle_locate(&site->floor, from);
        uint32_t end = oracle_sweep(&site->floor, start, from, hit.point, radius - FIT_TOLERANCE);
        REQUIRE_AT(from, end != NO_TILE && end == oracle_locate(&site->floor, hit.point));
        REQUIRE_AT(from, fabs(level_distance(from, hit.point) - hit.distance) < FIT_TOLERANCE);
        if (status == WEND_OK) {
            REQUIRE_AT(from, level_distance(hit.point, to) < FIT_TOLERANCE);
            continue;
        }
        REQUIRE_STATUS(status, WEND_BLOCKED);
        REQUIRE_AT(from, oracle_sweep(&site->floor, start, from, to, radius + 0.001) == NO_TILE);
        REQUIRE_AT(from, !course_fits(site, hit.point, radius + 0.005));
    }
}
END_TEST

START_TEST(chained_moves_stay_on_the_floor) {
    open_level(_i);
    for (uint32_t walker = 0; walker < 4; walker++) {
        float radius = site->options.radius = 0.25F * (float)walker;
        wend_vec3 first = course_place(site, radius, &seed), at = first, push = {0};
        double travelled = 0;
        for (uint32_t i = 0; i < 1000; i++) {
            if (i % 10 == 0) push = near_to(VEC3(0, 0, 0), i % 30 ? 0.5F : 5);
            wend_walk_hit hit = {.struct_size = sizeof hit};
            wend_vec3 to = {at.x + push.x, at.y, at.z + push.z};
            wend_status status = wend_walk_move(site->level, at, to, &site->options, &hit);
            REQUIRE_AT(at, status == WEND_OK || status == WEND_BLOCKED);
            REQUIRE_AT(at, course_fits(site, hit.point, radius - FIT_TOLERANCE));
            REQUIRE_AT(at, hit.distance <= level_distance(at, to) + 0.01);
            travelled += hit.distance;
            at = hit.point;
            if (i % 10 == 9) course_length(site, at, first);
        }
        REQUIRE_AT(at, travelled > 5);
    }
}
END_TEST

START_TEST(an_end_snaps_no_farther_than_a_place_that_fits) {
    open_level(_i);
    site->options.snap = 0.3F;
    for (uint32_t i = 0; i < 400; i++) {
        float radius = site->options.radius = 0.2F * (float)(1 + i % 4);
        wend_vec3 good = course_place(site, radius, &seed), wanted = near_to(good, 0.15F);
        wend_status status = course_walk(site, wanted, good);
        REQUIRE_AT(wanted, status == WEND_OK || status == WEND_UNREACHABLE);
        if (status == WEND_OK)
            REQUIRE_AT(wanted, level_distance(site->points[0], wanted) <=
                                   level_distance(good, wanted) + 0.02);
    }
}
END_TEST

START_TEST(random_points_are_in_range_and_reachable) {
    open_level(_i);
    uint32_t moved = 0;
    for (uint32_t i = 0; i < 200; i++) {
        float radius = site->options.radius = 0.25F * (float)(i % 4), range = i % 3 ? 4 : INFINITY;
        wend_vec3 start = course_place(site, radius, &seed);
        wend_floor_point found[2] = {{.struct_size = sizeof *found},
                                     {.struct_size = sizeof *found}};
        uint64_t seeds[2] = {i, i};
        for (uint32_t k = 0; k < 2; k++)
            REQUIRE_STATUS(wend_walk_random_point(site->level, start, range, &site->options,
                                                  &seeds[k], &found[k]),
                           WEND_OK);
        REQUIRE_AT(start, seeds[0] != i && test_same_place(found[0].point, found[1].point));
        REQUIRE_AT(start, test_gap(start, found->point) <= range);
        moved += course_length(site, start, found->point) > 0.5;
    }
    ck_assert_uint_gt(moved, 150);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("random ground queries");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, NULL, close_level);
    tcase_add_loop_test(tests, clearance_is_the_distance_to_the_nearest_wall, 0, LEVELS);
    tcase_add_loop_test(tests, a_ray_stops_at_the_first_wall, 0, LEVELS);
    tcase_add_loop_test(tests, chained_moves_stay_on_the_floor, 0, LEVELS);
    tcase_add_loop_test(tests, an_end_snaps_no_farther_than_a_place_that_fits, 0, LEVELS);
    tcase_add_loop_test(tests, random_points_are_in_range_and_reachable, 0, LEVELS);
    return suite;
}
