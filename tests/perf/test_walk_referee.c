#include "perf/walk/referee.h"
#include "perf/walk/ways.h"
#include "tests/support/suite.h"

// Squares of side 1 at height 0, and the same again, but whole, at height 3.
static const char* const map[] = {".......", "...#...", "...#...", "...#..."};
static test_triangle triangles[2 * 2 * 4 * 7];

static terrain build_storeys(void) {
    size_t count = 0;
    for (uint32_t i = 0; i < 2 * 4 * 7; i++) {
        uint32_t column = i % 7, row = i / 7 % 4;
        double x = column, y = i < 4 * 7 ? 0 : 3, z = row;
        if (y == 0 && map[row][column] == '#') continue;
        triangles[count++] = (test_triangle){{{{x, y, z}}, {{x + 1, y, z}}, {{x + 1, y, z + 1}}}};
        triangles[count++] = (test_triangle){{{{x, y, z}}, {{x, y, z + 1}}, {{x + 1, y, z + 1}}}};
    }
    return terrain_join(triangles, count);
}

static const test_point start = {{1.5, 0, 2.4}}, goal = {{5.5, 0, 2.4}};

static const struct {
    test_point corners[2];
    double radius;
    const char* verdict;
} paths[] = {
    {{{{2.5, 0, 0.5}}, {{4.5, 0, 0.5}}}, 0.45, "valid"},
    {{{{3, 0, 1}}, {{4, 0, 1}}}, 0, "valid"},
    {{{{2.5, 0, 0.6}}, {{4.5, 0, 0.6}}}, 0.45, "comes too near a wall"},
    {{{{3, 0, 1.01}}, {{4, 0, 1.01}}}, 0, "leaves the floor"},
    {{{{2.5, 3, 2.4}}, {{4.5, 3, 2.4}}}, 0, "strays from the floor's height"},
};

START_TEST(a_path_is_judged_on_its_own_storey) {
    terrain ground = build_storeys();
    test_point points[] = {start, paths[_i].corners[0], paths[_i].corners[1], goal};
    const char* fault = walk_fault(&ground, points, 4, start, goal, paths[_i].radius);
    ck_assert_str_eq(fault ? fault : "valid", paths[_i].verdict);
    ck_assert_str_eq(walk_fault(&ground, points, 3, start, goal, 0), "misses an end");
    terrain_free(&ground);
}
END_TEST

static const struct {
    double radius, start_height, goal_height;
    way_verdict verdict;
} ways[] = {{0.47, 0, 0, HAS_WAY},
            {0.505, 0, 0, NO_WAY},
            {1, 3, 3, HAS_WAY},
            {0.25, 0, 3, NO_WAY},
            {1.6, 0, 0, END_DOES_NOT_FIT}};

START_TEST(the_raster_finds_a_way_where_the_disk_fits) {
    terrain ground = build_storeys();
    way_finder* finder = way_finder_create(&ground, ways[_i].radius, 0.04);
    test_point from = start, to = goal;
    from.at[1] = ways[_i].start_height;
    to.at[1] = ways[_i].goal_height;
    ck_assert_int_eq(find_way(finder, from, to), ways[_i].verdict);
    ck_assert_int_eq(find_way(finder, to, from), ways[_i].verdict);
    way_finder_free(finder);
    terrain_free(&ground);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("walk_referee");
    TCase* tests = tcase_create("storeys");
    suite_add_tcase(suite, tests);
    tcase_add_loop_test(tests, a_path_is_judged_on_its_own_storey, 0, sizeof paths / sizeof *paths);
    tcase_add_loop_test(tests, the_raster_finds_a_way_where_the_disk_fits, 0,
                        sizeof ways / sizeof *ways);
    return suite;
}
