// Corridors through tiles, against the boxes themselves and the same level baked whole.
#include "tests/runtime/estate.h"

#include <math.h>

enum { DISKS = 2048 };

static wend_corridor_disk disks[DISKS];

static tenancy bake(const estate* site, double tile_size) {
    return tenancy_of(test_finish_bake(estate_baker(site, tile_size, NULL)), 0);
}

// Returns the least radius. Disks, and those halfway between two, must lie on the floor.
static double judge(const estate* site, const wend_level* level, const wend_path* route) {
    wend_corridor corridor = {.struct_size = sizeof corridor};
    REQUIRE_STATUS(wend_walk_corridor(level, route, NULL, &corridor), WEND_OUT_OF_POINTS);
    uint32_t count = corridor.disk_count;
    ck_assert_uint_le(count, DISKS);
    corridor = (wend_corridor){sizeof corridor, count, disks, 0, 0};
    REQUIRE_STATUS(wend_walk_corridor(level, route, NULL, &corridor), WEND_OK);
    ck_assert_uint_eq(corridor.disk_count, count);
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const wend_corridor_disk *disk = &disks[i], *last = &disks[i ? i - 1 : 0];
        wend_vec3 between = {(disk->centre.x + last->centre.x) / 2, 0,
                             (disk->centre.z + last->centre.z) / 2};
        ck_assert_double_le(disk->radius,
                            estate_gap(site, false, disk->centre, disk->centre) + 0.01);
        ck_assert_double_le(0.9 * (disk->radius + last->radius) / 2,
                            estate_gap(site, false, between, between) + 0.01);
        least = fmin(least, disk->radius);
    }
    ck_assert_double_le(estate_distance(disks->centre, route->points[0]), disks->radius + 0.02);
    ck_assert_double_le(
        estate_distance(disks[count - 1].centre, route->points[route->point_count - 1]),
        disks[count - 1].radius + 0.02);
    return least;
}

START_TEST(a_corridor_keeps_to_the_floor_and_fits_its_walker) {
    static const double tile_sizes[] = {3, 7, 16};
    estate site = estate_random(8);
    site.has_no_fliers = true;
    tenancy world = bake(&site, tile_sizes[_i]), whole = bake(&site, 0);
    tenant* agent = tenant_new(false, 0);
    uint64_t seed = 1;
    uint32_t judged = 0, narrower = 0;
    for (uint32_t i = 0; i < 60; i++) {
        agent->radius = (float)(i % 3) * 0.3F;
        wend_vec3 start = estate_place(&site, false, agent->radius, &seed),
                  goal = estate_place(&site, false, agent->radius, &seed);
        if (tenant_find(agent, whole.level, start, goal) != WEND_OK) continue;
        double expected = judge(&site, whole.level, &agent->path),
               found = judge(&site, world.level, &agent->path);
        ck_assert_double_le(found, expected + 0.01);
        ck_assert_double_ge(found, agent->radius - 0.01);
        narrower += found < fmin(expected, 0.6) - 0.01;
        judged++;
    }
    ck_assert_uint_gt(judged, 30);
    ck_assert_uint_le(narrower, judged / 10);
    tenant_free(agent);
    tenancy_free(&world);
    tenancy_free(&whole);
}
END_TEST

START_TEST(a_corridor_ends_at_a_wall_or_a_missing_tile) {
    estate site = {0};
    estate_add(&site, 30, 0, 1, 20, 5);
    tenancy world = bake(&site, 8);
    wend_vec3 points[] = {{4, 0, 28}, {12, 0, 12}, {28, 0, 12}, {44, 0, 12}};
    wend_path route = {sizeof route, 4, points, .point_count = 4};
    wend_corridor corridor = {sizeof corridor, DISKS, disks, 0, 0};
    REQUIRE_STATUS(wend_walk_corridor(world.level, &route, NULL, &corridor), WEND_BLOCKED);
    ck_assert_uint_eq(corridor.failed_point, 3);
    uint32_t tile, count;
    const wend_vec3 gone = {20, 0, 12};
    REQUIRE_STATUS(wend_world_find_tiles(world.level, gone, gone, &tile, 1, &count), WEND_OK);
    REQUIRE_STATUS(wend_world_unload_tile(world.level, tile), WEND_OK);
    REQUIRE_STATUS(wend_walk_corridor(world.level, &route, NULL, &corridor), WEND_NOT_LOADED);
    ck_assert_uint_eq(corridor.failed_point, 2);
    tenancy_free(&world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("corridors");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_corridor_keeps_to_the_floor_and_fits_its_walker, 0, 3);
    tcase_add_test(tests, a_corridor_ends_at_a_wall_or_a_missing_tile);
    return suite;
}
