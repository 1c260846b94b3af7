// The judge of the other suites, on distances that can be worked out on paper.
#include "tests/support/model.h"

#include <math.h>

static const test_triangle flat = {{{{0, 0, 0}}, {{4, 0, 0}}, {{0, 4, 0}}}};
static const test_triangle line = {{{{0, 0, 0}}, {{4, 0, 0}}, {{2, 0, 0}}}};
static const test_triangle speck = {{{{1, 0, 0}}, {{1, 0, 0}}, {{1, 0, 0}}}};

static const struct {
    const test_triangle* triangle;
    test_point from, to;
    double distance;
} cases[] = {{&flat, {{1, 1, -1}}, {{1, 1, 1}}, 0},     {&flat, {{2, 0, -1}}, {{2, 0, 1}}, 0},
             {&flat, {{-1, 1, 0}}, {{9, 1, 0}}, 0},     {&flat, {{1, 1, 2}}, {{1, 1, 5}}, 2},
             {&flat, {{-9, 1, 3}}, {{9, 1, 3}}, 3},     {&flat, {{2, -3, -7}}, {{2, -3, 1}}, 3},
             {&flat, {{-3, -4, -1}}, {{-3, -4, 9}}, 5}, {&flat, {{7, 0, 4}}, {{7, 0, 4}}, 5},
             {&line, {{1, -5, 2}}, {{1, 5, 2}}, 2},     {&line, {{-9, 3, 4}}, {{9, 3, 4}}, 5},
             {&speck, {{1, -5, 2}}, {{1, 5, 2}}, 2}};

START_TEST(known_distances_come_out) {
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        double found =
            oracle_segment_to_triangles(cases[i].from, cases[i].to, cases[i].triangle, 1, 6);
        REQUIRE(fabs(found - cases[i].distance) < 1e-12, "case %d gives %g", i, found);
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("triangle oracle");
    tcase_add_test(test_add_case(suite), known_distances_come_out);
    return suite;
}
