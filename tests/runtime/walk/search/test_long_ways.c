// A way that exists is found, however many nodes its search must evict.
#include "tests/runtime/course.h"
#include "tests/runtime/yard.h"

#include <string.h>
#include <wend/host.h>

enum { MOST_RINGS = 25600, LARGE_POOL = 1 << 18, WALKERS = 50 };

static course* site;
static wend_overlay* overlay;
static double corners[8 * MOST_RINGS];
static uint32_t ring_sizes[MOST_RINGS], ring_count;

static void set_up(void) {
    site = course_new();
    site->options.radius = 0.4F;
    overlay = NULL;
    ring_count = 0;
}

static void tear_down(void) {
    wend_host_destroy(overlay);
    course_free(site);
}

// The first is the floor, and the others are holes.
static void add_ring(double x, double z, double width, double depth) {
    memcpy(corners + 8 * (size_t)ring_count, rectangle(x, z, width, depth).points,
           8 * sizeof *corners);
    ring_sizes[ring_count++] = 4;
}

static void bake_rings(void) {
    wend_footprint_def footprint = {sizeof footprint, ring_count, ring_sizes, corners, 0};
    REQUIRE_STATUS(wend_baker_set_footprint(site->baker, &footprint, NULL), WEND_OK);
    course_bake(site);
}

// A river at x = 200 has bridges at z = 23 and 383. Returns the obstacle that takes the first out.
static polygon bake_town(bool has_mud) {
    add_ring(0, 0, 400, 400);
    add_ring(196, -1, 8, 21);
    add_ring(196, 26, 8, 354);
    add_ring(196, 386, 8, 15);
    for (int32_t x = 2; x < 400; x += 8)
        for (int32_t z = 2; z < 400 && (x < 190 || x > 206); z += 8) add_ring(x, z, 4, 4);
    if (has_mud) course_add_mud(site, VEC3(100, 0, 200), 30, 3);
    bake_rings();
    REQUIRE_STATUS(wend_host_create_overlay(NULL, site->level, NULL, &overlay, NULL), WEND_OK);
    site->options.overlay = overlay;
    polygon rubble = rectangle(198, 18, 4, 10);
    wend_obstacle_def def = obstacle_of(&rubble, -1, 2);
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_obstacle(site->level, overlay, &def, &handle, NULL), WEND_OK);
    return rubble;
}

START_TEST(a_lost_bridge_means_a_long_detour) {
    polygon rubble = bake_town(_i);
    for (int32_t i = 0; i < 6; i++) {
        wend_vec3 west = VEC3(192 - 32 * i, 0, 23), east = VEC3(208 + 32 * i, 0, 23);
        double length = i % 2 ? course_length(site, east, west) : course_length(site, west, east);
        // At least the straight lines to the far bridge, and at most the way along the streets.
        ck_assert_double_gt(length, 8 + 2 * hypot(4 + 32 * i, 357));
        ck_assert_double_lt(length, 8 + 2 * (4 + 32 * i + 358));
        for (uint32_t k = 1; k < site->path.point_count; k++)
            REQUIRE(distance_to_sides(&rubble, site->points[k - 1], site->points[k]) > 0.399,
                    "piece %u meets the obstacle", k);
    }
}
END_TEST

START_TEST(a_crowd_arrives_over_the_detour) {
    bake_town(false);
    wend_crowd* crowd = NULL;
    REQUIRE_STATUS(wend_host_create_crowd(NULL, site->level, NULL, &crowd, NULL), WEND_OK);
    wend_handle handles[WALKERS];
    for (uint32_t i = 0; i < WALKERS; i++) {
        wend_walker_def def = {.struct_size = sizeof def,
                               .flags = WEND_WALKER_HAS_GOAL,
                               .max_speed = 5,
                               .goal = VEC3(208, 0, 5 + 2 * i)};
        REQUIRE_STATUS(wend_crowd_add_agent(site->level, crowd, &def, VEC3(192, 0, 5 + 2 * i),
                                            &handles[i], NULL),
                       WEND_OK);
    }
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.1F, .overlay = overlay};
    for (uint32_t steps = 0, arrived = 0; arrived < WALKERS; steps++) {
        // The longest way is 760, which takes 152 seconds.
        REQUIRE(steps < 2400, "only %u arrive", arrived);
        REQUIRE_STATUS(wend_crowd_update(site->level, crowd, &step, NULL), WEND_OK);
        arrived = 0;
        for (uint32_t i = 0; i < WALKERS; i++) {
            wend_walker_state state = {.struct_size = sizeof state};
            REQUIRE_STATUS(wend_crowd_get_agent(crowd, handles[i], &state), WEND_OK);
            REQUIRE(fabsf(state.position.x - 200) > 2 || fabsf(state.position.z - 383) < 3,
                    "walker %u crosses the river at %g", i, state.position.z);
            arrived += state.activity == WEND_WALKER_ARRIVED && state.position.x > 204;
        }
    }
    wend_host_destroy(crowd);
}
END_TEST

START_TEST(open_ground_with_25000_pillars) {
    add_ring(0, 0, 636, 636);
    for (int32_t x = 1; x < 636; x += 4)
        for (int32_t z = 1; z < 636; z += 4) add_ring(x, z, 2, 2);
    if (_i) course_add_mud(site, VEC3(318, 0, 318), 20, 3);
    bake_rings();
    uint64_t seed = 1;
    for (int32_t i = 0; i < test_sample(12); i++) {
        wend_vec3 start = i ? course_place(site, 0.4, &seed) : VEC3(0.5, 0, 0.5);
        wend_vec3 goal = i ? course_place(site, 0.4, &seed) : VEC3(635.5, 0, 635.5);
        ck_assert_double_lt(course_length(site, start, goal),
                            1.2 * level_distance(start, goal) + 44);
    }
}
END_TEST

// Each room opens onto one before it, so the maze is a tree. A room is 2 by 2 with its two walls.
static void add_maze(uint32_t rooms, uint64_t* seed) {
    size_t stride = 2 * (size_t)rooms;
    char* rows = memset(test_allocate(stride * stride), ' ', stride * (stride - 1));
    for (size_t z = 0; z < stride - 1; z++) rows[z * stride + stride - 1] = '/';
    for (size_t z = 0; z < stride; z += 2)
        for (size_t x = 0, first = 0; x < stride; x += 2) {
            rows[z * stride + x] = '.';
            if (x + 2 < stride && (z == 0 || wendi_random_below(seed, 3))) {
                rows[z * stride + x + 1] = '.';
            } else if (z > 0) {
                size_t door = wendi_random_below(seed, (uint32_t)(x - first) / 2 + 1);
                rows[(z - 1) * stride + first + 2 * door] = '.';
                first = x + 2;
            }
        }
    course_add_tiles(site, rows, 1, 0);
    free(rows);
}

// A tree has one way, so the size of the pool cannot change it.
START_TEST(a_big_maze) {
    uint64_t seed = 2;
    add_maze(160, &seed);
    if (_i) course_add_mud(site, VEC3(160, 0, 160), 20, 3);
    course_bake(site);
    wend_vec3 ends[13] = {VEC3(0.5, 0, 318.5), VEC3(318.5, 0, 318.5)};
    double lengths[COUNT_OF(ends)];
    for (int32_t i = 2; i < COUNT_OF(ends); i++) ends[i] = course_place(site, 0.4, &seed);
    for (int32_t i = 1; i < COUNT_OF(ends); i++)
        lengths[i] = course_length(site, ends[i - 1], ends[i]);
    course_resize(site, LARGE_POOL);
    for (int32_t i = 1; i < COUNT_OF(ends); i++)
        ck_assert_double_eq_tol(course_length(site, ends[i - 1], ends[i]), lengths[i],
                                0.01 * lengths[i]);
}
END_TEST

// With links in every second level, and mud in every third.
START_TEST(tiny_pools_find_what_a_large_one_does) {
    wend_baker_destroy(site->baker);
    course_free(site);
    course* plain = course_random(_i);
    course_bake(plain);
    site = course_random(_i);
    uint64_t seed = (uint64_t)_i;
    for (uint32_t i = 0; i < 4; i++) {
        wend_vec3 from = course_place(plain, 0.35, &seed), to = course_place(plain, 0.35, &seed);
        if (_i % 2) course_add_link(site, from, to, 5, i % 2);
        if (_i % 3 == 0) course_add_mud(site, to, 2, 4);
    }
    course_free(plain);
    course_bake(site);
    for (uint32_t i = 0; i < 20; i++) {
        site->options.radius = 0.1F * (float)(1 + i % 3);
        wend_vec3 start = course_place(site, 0.3, &seed), goal = course_place(site, 0.3, &seed);
        course_resize(site, 0);
        wend_status expected = course_walk(site, start, goal);
        for (uint32_t nodes = 16; nodes <= 64; nodes *= 2) {
            course_resize(site, nodes);
            wend_status found = course_walk(site, start, goal);
            REQUIRE(found == expected, "pair %u is %s with %u nodes, not %s", i,
                    wend_status_name(found), nodes, wend_status_name(expected));
            REQUIRE_STATUS(
                wend_walk_reachable(site->level, site->context, start, goal, &site->options),
                expected);
        }
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("long ways");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_lost_bridge_means_a_long_detour, 0, 2);
    tcase_add_test(tests, a_crowd_arrives_over_the_detour);
    tcase_add_loop_test(tests, open_ground_with_25000_pillars, 0, 2);
    tcase_add_loop_test(tests, a_big_maze, 0, 2);
    tcase_add_loop_test(tests, tiny_pools_find_what_a_large_one_does, 0, test_sample(90));
    return suite;
}
