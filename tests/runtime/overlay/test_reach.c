// Partial paths and random points, against a grid of the places that a walker can get to.
#include "platform/random.h"
#include "tests/runtime/course.h"
#include "tests/runtime/game.h"

#include <string.h>

enum { CELLS = 160, BINS = 4, AREA = 3 };

#define STEP ((double)SIDE / CELLS)

typedef struct trial {
    game state;
    wend_filter filter;
    polygon closed; // with no points if no floor is
    bool has_link;
    wend_vec3 link[2]; // one way
    wend_vec3 start;
    float radius;
    // With a little more room than the walker needs, and with a little less.
    bool surely[CELLS * CELLS], perhaps[CELLS * CELLS];
} trial;

static trial it;

static wend_vec3 centre_of(uint32_t cell) {
    uint32_t row = cell / CELLS;
    polygon at =
        turned((polygon){{(cell % CELLS + 0.5) * STEP, (row + 0.5) * STEP}, 1}, it.state.angle);
    return VEC3(at.points[0], 0, at.points[1]);
}

static uint32_t cell_of(wend_vec3 point) {
    polygon at = turned((polygon){{point.x, point.z}, 1}, -it.state.angle);
    return (uint32_t)fmin(at.points[0] / STEP, CELLS - 1) +
           CELLS * (uint32_t)fmin(at.points[1] / STEP, CELLS - 1);
}

static double gap_to(const polygon* shape, wend_vec3 point, bool belongs_inside) {
    double gap = distance_to_sides(shape, point, point);
    return is_inside(shape, point) == belongs_inside ? gap : -gap;
}

// Negative where the walker does not fit. Closed floor stops only its centre.
static double spare_at(wend_vec3 point) {
    double least = it.closed.count ? gap_to(&it.closed, point, false) : INFINITY;
    for (uint32_t i = 0; i < it.state.ring_count; i++)
        least = fmin(least, gap_to(&it.state.rings[i], point, i == 0) - it.radius);
    return least;
}

static void flood(const double* spares, double least, bool* reached) {
    static uint32_t queue[CELLS * CELLS];
    memset(reached, 0, CELLS * CELLS * sizeof *reached);
    reached[queue[0] = cell_of(it.start)] = true;
    for (uint32_t done = 0, count = 1; done < count; done++) {
        uint32_t at = queue[done];
        const uint32_t next[] = {
            at % CELLS ? at - 1 : at, (at + 1) % CELLS ? at + 1 : at, at - CELLS, at + CELLS,
            it.has_link && at == cell_of(it.link[0]) ? cell_of(it.link[1]) : at};
        for (int32_t i = 0; i < COUNT_OF(next); i++)
            if (next[i] < CELLS * CELLS && !reached[next[i]] && spares[next[i]] > least)
                reached[queue[count++] = next[i]] = true;
    }
}

static wend_vec3 roomy_place(void) {
    for (;;) {
        wend_vec3 point = game_random_point(&it.state);
        if (spare_at(point) > 2 * STEP) return point;
    }
}

// By turns: obstacles alone, a one-way link too, closed floor too, and only the baked walls.
static void open_trial(uint32_t seed) {
    it = (trial){.state = game_of_seed(seed), .filter.struct_size = sizeof it.filter};
    yard* place = it.state.place;
    it.radius = place->options.radius = (float)between(&it.state, 0.2, 0.7);
    for (uint32_t step = 0; step < 20 && seed % 4 != 3; step++) change_something(&it.state);
    if (seed % 4 == 2) {
        it.closed = turned(rectangle(between(&it.state, 3, 11), -1, 1.5, SIDE + 2), it.state.angle);
        wend_region_def def = {.struct_size = sizeof def,
                               .point_count = 4,
                               .points = it.closed.points,
                               .min_height = -1,
                               .max_height = 1,
                               .area = AREA};
        wend_handle handle;
        REQUIRE_STATUS(
            wend_overlay_add_region(place->baked.level, place->overlay, &def, &handle, NULL),
            WEND_OK);
        it.filter.closed_areas = 1 << AREA;
        place->options.filter = &it.filter;
    }
    it.start = roomy_place();
    it.has_link = seed % 4 == 1;
    if (it.has_link) {
        for (uint32_t end = 0; end < 2; end++) it.link[end] = roomy_place();
        wend_link_def def = {.struct_size = sizeof def,
                             .id = 1,
                             .from = {it.link[0].x, 0, it.link[0].z},
                             .to = {it.link[1].x, 0, it.link[1].z},
                             .is_one_way = true};
        wend_handle handle;
        REQUIRE_STATUS(
            wend_overlay_add_link(place->baked.level, place->overlay, &def, &handle, NULL),
            WEND_OK);
    }
    static double spares[CELLS * CELLS];
    for (uint32_t i = 0; i < CELLS * CELLS; i++) spares[i] = spare_at(centre_of(i));
    flood(spares, STEP / 2, it.surely);
    flood(spares, -STEP * 0.71, it.perhaps);
}

static void require_reachable(wend_vec3 point) {
    REQUIRE(it.perhaps[cell_of(point)] && spare_at(point) > -FIT_TOLERANCE,
            VEC3_FORMAT " cannot be reached", VEC3_PARTS(point));
}

START_TEST(a_partial_path_ends_at_the_nearest_reachable_place) {
    open_trial((uint32_t)_i);
    yard* place = it.state.place;
    place->options.flags = WEND_WALK_ALLOW_PARTIAL;
    for (uint32_t round = 0; round < 30; round++) {
        wend_vec3 goal = game_random_point(&it.state);
        place->options.work_slice = 0;
        wend_status status = yard_walk(place, it.start, goal, it.radius);
        wend_floor_point floor = {.struct_size = sizeof floor};
        if (wend_walk_floor_below(place->baked.level, goal, 1, &floor) != WEND_OK) {
            REQUIRE_STATUS(status, WEND_BAD_GOAL);
            continue;
        }
        REQUIRE(status == WEND_OK || status == WEND_PARTIAL, "%s", wend_status_name(status));
        wend_vec3 end = place->points[place->path.point_count - 1];
        require_reachable(end);
        double least = INFINITY;
        for (uint32_t i = 0; i < CELLS * CELLS; i++)
            if (it.surely[i]) least = fmin(least, test_gap(centre_of(i), goal));
        REQUIRE(test_gap(end, goal) <= least + FIT_TOLERANCE, "it ends %g away, not %g",
                test_gap(end, goal), least);

        uint64_t digest = test_path_digest(status, &place->path);
        place->options.work_slice = 10;
        status = yard_walk(place, it.start, goal, it.radius);
        for (uint32_t work = 0; status == WEND_PENDING;) {
            work = place->path.work;
            status = wend_walk_resume(place->baked.level, place->context, 10, &place->path);
            ck_assert_uint_le(place->path.work - work, 100);
        }
        REQUIRE(test_path_digest(status, &place->path) == digest, "pausing changes the answer");
    }
    yard_free(place);
}
END_TEST

static uint32_t bin_of(uint32_t cell) {
    return cell % CELLS * BINS / CELLS + cell / CELLS * BINS / CELLS * BINS;
}

START_TEST(random_points_are_reachable_and_even) {
    enum { DRAWS = 1500 };
    open_trial((uint32_t)_i);
    yard* place = it.state.place;
    float range = _i / 4 % 2 ? 6 : INFINITY;
    double least[BINS * BINS] = {0}, most[BINS * BINS] = {0}, counts[BINS * BINS] = {0};
    double least_sum = 0, most_sum = 0;
    for (uint32_t i = 0; i < CELLS * CELLS; i++) {
        double distance = test_gap(centre_of(i), it.start);
        least[bin_of(i)] += it.surely[i] && distance < range - STEP;
        most[bin_of(i)] += it.perhaps[i] && distance < range + STEP;
    }
    for (uint32_t bin = 0; bin < BINS * BINS; bin++) {
        least_sum += least[bin];
        most_sum += most[bin];
    }
    uint64_t seed = 0;
    for (uint32_t i = 0; i < DRAWS; i++) {
        wend_floor_point found = {.struct_size = sizeof found};
        REQUIRE_STATUS(wend_walk_random_point(place->baked.level, it.start, range, &place->options,
                                              &seed, &found),
                       WEND_OK);
        require_reachable(found.point);
        ck_assert_double_le(test_gap(found.point, it.start), range);
        counts[bin_of(cell_of(found.point))]++;
    }
    for (uint32_t bin = 0; bin < BINS * BINS; bin++) {
        double low = DRAWS * least[bin] / most_sum, high = DRAWS * most[bin] / least_sum;
        REQUIRE(counts[bin] >= low - 4 * sqrt(low) && counts[bin] <= high + 4 * sqrt(high),
                "bin %u has %g points, not %g to %g", bin, counts[bin], low, high);
    }
    yard_free(place);
}
END_TEST

// A ramp of 2 by 6 leads from a floor of 12 by 12 to a balcony of 2 by 12 over it. Beyond a gap of
// 1 lies another.
static yard* balconies(void) {
    const wend_vec3 corners[] = {{0, 0, 0},  {0, 0, 2},   {2, 0, 2},   {2, 0, 0}, // the ramp's foot
                                 {0, 0, 2},  {0, 0, 14},  {12, 0, 14}, {12, 0, 2}, // the floor
                                 {2, 0, 0},  {2, 0, 2},   {8, 3, 2},   {8, 3, 0},  // the ramp
                                 {8, 3, 0},  {8, 3, 12},  {10, 3, 12}, {10, 3, 0}, // the balcony
                                 {11, 3, 0}, {11, 3, 12}, {14, 3, 12}, {14, 3, 0}};
    return yard_of_quads(corners, COUNT_OF(corners) / 4);
}

START_TEST(the_balcony_beside_a_goal_is_nearer_than_the_floor_below) {
    yard* place = balconies();
    place->options.flags = WEND_WALK_ALLOW_PARTIAL;
    REQUIRE_STATUS(yard_walk(place, VEC3(11, 0, 9), VEC3(11.5, 3, 8), 0.25F), WEND_PARTIAL);
    ck_assert(test_gap(place->points[place->path.point_count - 1], VEC3(9.75, 3, 8)) < 0.002);
    yard_free(place);
}
END_TEST

START_TEST(a_floor_under_another_gets_its_share_of_points) {
    enum { DRAWS = 8000 };
    yard* place = balconies();
    if (_i) yard_add(place, rectangle(3, 5, 1, 1));
    uint64_t seed = 0;
    double upstairs = 0;
    for (uint32_t i = 0; i < DRAWS; i++) {
        wend_floor_point found = {.struct_size = sizeof found};
        wend_walk_random_point(place->baked.level, VEC3(1, 0, 9), INFINITY, &place->options, &seed,
                               &found);
        upstairs += found.point.y > 2.9999F;
    }
    ck_assert_double_eq_tol(upstairs / DRAWS, 24.0 / (4 + 144 + 12 + 24 - _i), 0.012);
    yard_free(place);
}
END_TEST

// Two shut rooms lie side by side, in a field of pillars of over 20,000 triangles.
START_TEST(a_shut_room_is_approached_without_searching_the_level) {
    enum { PILLARS = 60 };
    static polygon rings[1 + PILLARS * PILLARS];
    rings[0] = rectangle(-1, -1, 2 * PILLARS + 1, 2 * PILLARS + 1);
    for (uint32_t i = 0; i < PILLARS * PILLARS; i++) {
        uint32_t row = i / PILLARS;
        rings[1 + i] = rectangle(2 * (i % PILLARS), 2 * row, 0.5, 0.5);
    }
    yard* place = yard_of_rings(rings, COUNT_OF(rings), NULL, NULL);
    const polygon walls[] = {rectangle(51, 51, 12.2, 0.2), rectangle(51, 63, 12.2, 0.2),
                             rectangle(51, 51, 0.2, 12.2), rectangle(63, 51, 0.2, 12.2),
                             rectangle(57, 51, 0.2, 12.2)};
    for (int32_t i = 0; i < COUNT_OF(walls); i++) yard_add(place, walls[i]);
    place->options.flags = WEND_WALK_ALLOW_PARTIAL;
    const wend_vec3 ends[] = {{101.2F, 0, 55.2F}, {55.3F, 0, 57.2F}};
    REQUIRE_STATUS(yard_walk(place, ends[_i], ends[!_i], 0.25F), WEND_PARTIAL);
    wend_vec3 expected = _i ? VEC3(56.75, 0, 55.2) : VEC3(50.75, 0, 57.2);
    ck_assert(test_gap(place->points[place->path.point_count - 1], expected) < 0.002);
    ck_assert_uint_lt(place->path.work, 6000);
    yard_free(place);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("what can be reached");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_partial_path_ends_at_the_nearest_reachable_place, 0,
                        test_sample(24));
    tcase_add_loop_test(tests, random_points_are_reachable_and_even, 0, test_sample(16));
    tcase_add_test(tests, the_balcony_beside_a_goal_is_nearer_than_the_floor_below);
    tcase_add_loop_test(tests, a_floor_under_another_gets_its_share_of_points, 0, 2);
    tcase_add_loop_test(tests, a_shut_room_is_approached_without_searching_the_level, 0, 2);
    return suite;
}
