// Ends that lie exactly on walls and corners.
#include "tests/runtime/course.h"

// Wherever there is a way between two tiles, there is one between their corners and sides.
START_TEST(an_end_may_be_on_any_corner_or_wall) {
    course* site = course_random(_i);
    course_bake(site);
    uint64_t seed = (uint64_t)_i;
    for (uint32_t round = 0; round < 300; round++) {
        wend_vec3 ends[2], inside[2];
        for (uint32_t end = 0; end < 2; end++) {
            const wend_vec3* at =
                site->floor.tiles[wendi_random_below(&seed, site->floor.count)].corners;
            uint32_t k = wendi_random_below(&seed, 3);
            wend_vec3 a = at[k], b = at[(k + 1) % 3], c = at[(k + 2) % 3];
            float t = round % 3 == end ? wendi_random_unit(&seed) : 0;
            ends[end] = VEC3(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z));
            inside[end] = VEC3((a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3, (a.z + b.z + c.z) / 3);
        }
        wend_status status =
            wend_walk_find_path(site->level, site->context, ends[0], ends[1], NULL, &site->path);
        REQUIRE(status == WEND_OK ||
                    (status == WEND_UNREACHABLE &&
                     wend_walk_reachable(site->level, NULL, inside[0], inside[1], NULL) != WEND_OK),
                "%s from " VEC3_FORMAT " to " VEC3_FORMAT, wend_status_name(status),
                VEC3_PARTS(ends[0]), VEC3_PARTS(ends[1]));
        REQUIRE_STATUS(wend_walk_reachable(site->level, NULL, ends[0], ends[1], NULL), status);
        if (status != WEND_OK) continue;
        ck_assert(test_gap(site->points[0], ends[0]) < FIT_TOLERANCE);
        ck_assert(test_gap(site->points[site->path.point_count - 1], ends[1]) < FIT_TOLERANCE);
    }
    course_free(site);
}
END_TEST

// Two rooms touch at (2, 2), and in the second level a long way round joins them too.
START_TEST(an_end_where_floors_touch_is_on_both) {
    course* site = course_new();
    course_add_tiles(site, _i ? ".. ../..  ./  .../  ..." : "../../  ../  ..", 1, 0);
    if (_i) course_add_tiles(site, "  .", 1, 0);
    course_bake(site);
    wend_vec3 corner = VEC3(2, 0, 2);
    for (uint32_t i = 0; i < 4; i++) {
        wend_vec3 room = i % 2 ? VEC3(0.5, 0, 0.5) : VEC3(3.5, 0, 3.5);
        REQUIRE_STATUS(wend_walk_find_path(site->level, site->context, i / 2 ? room : corner,
                                           i / 2 ? corner : room, NULL, &site->path),
                       WEND_OK);
        ck_assert_double_eq_tol(site->path.length, 1.5 * sqrt(2), 0.002);
    }
    wend_status status = course_walk(site, VEC3(0.5, 0, 0.5), VEC3(3.5, 0, 3.5));
    REQUIRE_STATUS(status, _i ? WEND_OK : WEND_UNREACHABLE);
    ck_assert(!_i || site->path.length > 6);
    course_free(site);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("ends on walls");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, an_end_may_be_on_any_corner_or_wall, 0, 4 * COURSE_KINDS);
    // Here a corner is a sixth of a lattice unit from a wall.
    tcase_add_loop_test(tests, an_end_may_be_on_any_corner_or_wall, 177, 178);
    tcase_add_loop_test(tests, an_end_where_floors_touch_is_on_both, 0, 2);
    return suite;
}
