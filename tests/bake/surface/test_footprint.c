// Footprints against winding numbers worked out point by point.
#include "platform/random.h"
#include "tests/bake/surface/site.h"

#include <math.h>

enum { MOST_RINGS = 12, MOST_POINTS = 12 * MOST_RINGS };

static const double lattice_unit = 0x1p-14;

typedef struct rings {
    double points[MOST_POINTS][2];
    uint32_t sizes[MOST_RINGS];
    uint32_t count;
} rings;

static wend_status bake_rings(site* s, const rings* all) {
    wend_footprint_def footprint = {sizeof footprint, all->count, all->sizes, all->points[0], 2};
    wend_baker* baker = open_baker(s);
    REQUIRE_STATUS(wend_baker_set_footprint(baker, &footprint, NULL), WEND_OK);
    return bake_with(s, baker);
}

// `gap` is the distance to the nearest side of any ring.
static bool is_free(const rings* all, double x, double z, double* gap) {
    bool is_floor = true;
    *gap = INFINITY;
    for (uint32_t ring = 0, first = 0; ring < all->count; first += all->sizes[ring++]) {
        int32_t winding = 0;
        for (uint32_t i = 0; i < all->sizes[ring]; i++) {
            const double *a = all->points[first + i],
                         *b = all->points[first + (i + 1) % all->sizes[ring]];
            if ((a[1] > z) != (b[1] > z) && x < a[0] + (z - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
                winding += a[1] > z ? 1 : -1;
            test_triangle side = {{AT(a[0], 0, a[1]), AT(b[0], 0, b[1]), AT(b[0], 0, b[1])}};
            *gap = fmin(*gap, oracle_point_to_triangle(AT(x, 0, z), &side));
        }
        is_floor &= (winding != 0) == (ring == 0);
    }
    return is_floor;
}

// Anywhere; on a coarse grid, where sides touch and overlap; and within a few lattice units, where
// rounding bends every side.
START_TEST(random_rings_match_brute_force) {
    const struct {
        uint32_t steps;
        double step;
    } kinds[] = {{1 << 20, 0x1p-15}, {7, 1}, {40, lattice_unit}};
    uint64_t seed = (uint64_t)_i;
    for (int32_t round = 0; round < 30; round++) {
        uint32_t steps = kinds[round % 3].steps;
        double step = kinds[round % 3].step, side = steps * step;
        rings all = {{{-1, -1}, {side + 1, -1}, {side + 1, side + 1}, {-1, side + 1}}, {4}, 1};
        uint32_t point_count = 4;
        if (round % 2 && round % 3 != 2) all.count = point_count = 0;
        for (uint32_t count = 2 + wendi_random_below(&seed, 6); all.count < count;) {
            uint32_t size = all.sizes[all.count++] = 3 + wendi_random_below(&seed, 6);
            for (uint32_t i = 0; i < 2 * size; i++)
                all.points[point_count + i / 2][i % 2] = step * wendi_random_below(&seed, steps);
            point_count += size;
        }
        site* s = new_site();
        wend_status status = bake_rings(s, &all);
        REQUIRE(status == WEND_OK || status == WEND_BAD_INPUT, "%s", s->error.message);
        for (int32_t i = 0; i < 300; i++) {
            double x = side * wendi_random_unit(&seed), z = side * wendi_random_unit(&seed), gap;
            bool expected = is_free(&all, x, z, &gap);
            REQUIRE(gap < 1.5 * lattice_unit || has_floor(s, AT(x, 2, z)) == expected,
                    "round %d is wrong at (%.9g, %.9g)", round, x, z);
        }
    }
}
END_TEST

START_TEST(rectangles_leave_exactly_the_free_squares) {
    uint64_t seed = (uint64_t)_i;
    rings all = {{{0, 0}, {12, 0}, {12, 12}, {0, 12}}, {4}, 1};
    for (; all.count < MOST_RINGS; all.sizes[all.count++] = 4) {
        double x = wendi_random_below(&seed, 13) - 1.0, z = wendi_random_below(&seed, 13) - 1.0;
        double width = 1 + wendi_random_below(&seed, 4), depth = 1 + wendi_random_below(&seed, 4);
        for (uint32_t k = 0; k < 4; k++) {
            all.points[4 * all.count + k][0] = k == 1 || k == 2 ? x + width : x;
            all.points[4 * all.count + k][1] = k >= 2 ? z + depth : z;
        }
    }
    site* s = new_site();
    REQUIRE_STATUS(bake_rings(s, &all), WEND_OK);
    double area = 0, gap;
    for (int32_t x = 0; x < 12; x++)
        for (int32_t z = 0; z < 12; z++) area += is_free(&all, x + 0.5, z + 0.5, &gap);
    ck_assert_double_eq(floor_area(s, 2, 2), area);
}
END_TEST

START_TEST(obstacles_that_touch_at_a_point_close_the_way) {
    rings all = {{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {1, 0}, {3, 0}, {2, 2}, {2, 2}, {3, 5}, {1, 5}},
                 {4, 3, 3},
                 3};
    site* s = new_site();
    REQUIRE_STATUS(bake_rings(s, &all), WEND_OK);
    ck_assert(!are_connected(s, AT(0.5, 2, 2), AT(3.5, 2, 2)));
}
END_TEST

START_TEST(a_covered_outline_is_refused) {
    rings all = {{{0, 0}, {4, 0}, {0, 4}, {-1, -1}, {9, -1}, {-1, 9}}, {3, 3}, 2};
    REQUIRE_STATUS(bake_rings(new_site(), &all), WEND_BAD_INPUT);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("footprints");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, random_rings_match_brute_force, 0, 20);
    tcase_add_loop_test(tests, rectangles_leave_exactly_the_free_squares, 0, 30);
    tcase_add_test(tests, obstacles_that_touch_at_a_point_close_the_way);
    tcase_add_test(tests, a_covered_outline_is_refused);
    return suite;
}
