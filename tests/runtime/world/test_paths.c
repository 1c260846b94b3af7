// Paths across tiles, against those of the same level baked whole.
#include "tests/runtime/estate.h"

#include <math.h>
#include <string.h>

static const double tile_sizes[] = {4, 7.3, 12, 20, 100};

START_TEST(paths_show_no_seams) {
    bool flies = _i % 2;
    estate site = estate_random((uint64_t)_i);
    site.has_no_fliers = !flies;
    tenancy whole = tenancy_of(test_finish_bake(estate_baker(&site, 0, NULL)), 0);
    tenancy world = tenancy_of(test_finish_bake(estate_baker(&site, tile_sizes[_i / 2], NULL)), 0);
    tenant* agent = tenant_new(flies, 0);
    uint64_t seed = 7;
    double ratios = 0;
    int32_t rows = test_sample(150), solved = 0;
    for (int32_t i = 0; i < rows; i++) {
        agent->radius = 0.4F * (float)(i % 3);
        wend_vec3 start = estate_place(&site, flies, agent->radius, &seed);
        wend_vec3 goal = estate_place(&site, flies, agent->radius, &seed);
        wend_status expected = tenant_find(agent, whole.level, start, goal);
        double length = agent->path.length;
        REQUIRE_STATUS(tenant_reaches(agent, world.level, start, goal), expected);
        REQUIRE_STATUS(tenant_find(agent, world.level, start, goal), expected);
        if (expected != WEND_OK) continue;
        REQUIRE(estate_distance(agent->points[0], start) < 0.1 &&
                    estate_distance(agent->points[agent->path.point_count - 1], goal) < 0.1,
                "the ends have moved");
        ratios += tenant_judge(agent, &site) / length;
        solved++;
    }
    REQUIRE(solved > rows / 2 && solved < rows, "%d of %d were solved", solved, rows);
    // The bound is on the mean of all the rows, which a sanitizer's sample does not give.
    REQUIRE(test_is_sanitized() || ratios / solved < 1.005, "paths are %g of the whole level's",
            ratios / solved);
    tenant_free(agent);
    tenancy_free(&whole);
    tenancy_free(&world);
}
END_TEST

START_TEST(a_way_in_the_open_is_straight) {
    estate site = {0};
    tenancy world = tenancy_of(test_finish_bake(estate_baker(&site, 8, NULL)), 0);
    tenant* agent = tenant_new(_i, 0.5F);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 60; i++) {
        wend_vec3 start = estate_place(&site, _i, 0.5, &seed),
                  goal = estate_place(&site, _i, 0.5, &seed);
        REQUIRE_STATUS(tenant_find(agent, world.level, start, goal), WEND_OK);
        ck_assert_double_lt(tenant_judge(agent, &site),
                            estate_distance(start, goal) * 1.001 + 0.001);
    }
    tenant_free(agent);
    tenancy_free(&world);
}
END_TEST

START_TEST(slices_give_the_same_path) {
    estate site = estate_random(3);
    tenancy world = tenancy_of(test_finish_bake(estate_baker(&site, 12, NULL)), 0);
    tenant *agent = tenant_new(_i, 0.3F), *sliced = tenant_new(_i, 0.3F);
    sliced->walker.work_slice = sliced->flier.work_slice = 10;
    uint64_t seed = 2;
    uint32_t pauses = 0;
    for (uint32_t i = 0; i < 30; i++) {
        wend_vec3 start = estate_place(&site, _i, 0.3, &seed),
                  goal = estate_place(&site, _i, 0.3, &seed);
        wend_status status = tenant_find(sliced, world.level, start, goal);
        for (; status == WEND_PENDING; pauses++) status = tenant_resume(sliced, world.level, 10);
        REQUIRE_STATUS(tenant_find(agent, world.level, start, goal), status);
        ck_assert_uint_eq(agent->path.point_count, sliced->path.point_count);
        ck_assert_mem_eq(agent->points, sliced->points,
                         agent->path.point_count * sizeof(wend_vec3));
    }
    ck_assert_uint_gt(pauses, 60);
    tenant_free(agent);
    tenant_free(sliced);
    tenancy_free(&world);
}
END_TEST

START_TEST(a_link_leads_between_far_tiles_in_its_own_direction) {
    estate site = {0};
    estate_add(&site, 20, 0, 8, ESTATE_SIDE, 5);
    wend_baker* baker = estate_baker(&site, 6, NULL);
    wend_link_def link = {sizeof link, 9,         {17, 0, 40},    {31, 0, 40},
                          .cost = 3,   .area = 2, .is_one_way = 1};
    REQUIRE_STATUS(wend_baker_add_link(baker, &link, NULL), WEND_OK);
    tenancy world = tenancy_of(test_finish_bake(baker), 0);
    tenant* agent = tenant_new(false, 0.4F);
    const wend_vec3 west = {17, 0, 4}, east = {31, 0, 10};
    REQUIRE_STATUS(tenant_find(agent, world.level, west, east), WEND_OK);
    ck_assert_double_eq_tol(tenant_judge(agent, &site), 36 + 14 + 30, 0.05);
    ck_assert_double_eq_tol(agent->path.cost, 36 + 3 + 30, 0.05);
    uint32_t links = 0;
    for (uint32_t i = 0; i < agent->path.point_count; i++) links += agent->details[i].link;
    ck_assert_uint_eq(links, 9);
    REQUIRE_STATUS(tenant_find(agent, world.level, east, west), WEND_UNREACHABLE);
    agent->walker.filter = &(wend_filter){sizeof(wend_filter), .closed_areas = 1 << 2};
    REQUIRE_STATUS(tenant_find(agent, world.level, west, east), WEND_UNREACHABLE);
    tenant_free(agent);
    tenancy_free(&world);
}
END_TEST

START_TEST(a_partial_path_stops_at_the_wall) {
    estate site = {0};
    estate_add(&site, 30, -1, 1, ESTATE_SIDE + 2, 24);
    tenancy world = tenancy_of(test_finish_bake(estate_baker(&site, 8, NULL)), 0);
    tenant* agent = tenant_new(_i, 0.5F);
    agent->walker.flags = WEND_WALK_ALLOW_PARTIAL;
    agent->flier.flags = WEND_FLY_ALLOW_PARTIAL;
    wend_vec3 goal = {44, (float)_i * 5, 20};
    REQUIRE_STATUS(tenant_find(agent, world.level, (wend_vec3){3, goal.y, 40}, goal), WEND_PARTIAL);
    tenant_judge(agent, &site);
    ck_assert_double_lt(estate_distance(agent->points[agent->path.point_count - 1], goal),
                        14.5 + 2);
    tenant_free(agent);
    tenancy_free(&world);
}
END_TEST

START_TEST(rays_cross_borders) {
    bool flies = _i;
    estate site = estate_random(5);
    tenancy world = tenancy_of(test_finish_bake(estate_baker(&site, 7, NULL)), 0);
    wend_walk_options walker = {sizeof walker, .radius = 0.3F};
    wend_fly_options flier = {sizeof flier, .radius = 0.3F};
    uint64_t seed = 4;
    for (uint32_t i = 0; i < 400; i++) {
        wend_vec3 from = estate_place(&site, flies, 0.3, &seed),
                  to = estate_place(&site, flies, 0.3, &seed);
        wend_walk_hit walked = {.struct_size = sizeof walked};
        wend_fly_hit flown = {.struct_size = sizeof flown};
        wend_status status = flies ? wend_fly_raycast(world.level, from, to, &flier, &flown)
                                   : wend_walk_raycast(world.level, from, to, &walker, &walked);
        double gap = estate_gap(&site, flies, from, to);
        if (fabs(gap - 0.3) > 0.03) REQUIRE_STATUS(status, gap > 0.3 ? WEND_OK : WEND_BLOCKED);
        wend_vec3 end = flies ? flown.point : walked.point;
        ck_assert_double_gt(estate_gap(&site, flies, from, end), 0.299);
        if (status == WEND_BLOCKED) ck_assert_double_lt(estate_gap(&site, flies, end, end), 0.35);
        ck_assert_double_eq_tol(flies ? flown.distance : walked.distance,
                                estate_distance(from, end), 0.05);
    }
    tenancy_free(&world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("world paths");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, paths_show_no_seams, 0, test_sample(2 * COUNT_OF(tile_sizes)));
    tcase_add_loop_test(tests, a_way_in_the_open_is_straight, 0, 2);
    tcase_add_loop_test(tests, slices_give_the_same_path, 0, 2);
    tcase_add_test(tests, a_link_leads_between_far_tiles_in_its_own_direction);
    tcase_add_loop_test(tests, a_partial_path_stops_at_the_wall, 0, 2);
    tcase_add_loop_test(tests, rays_cross_borders, 0, 2);
    return suite;
}
