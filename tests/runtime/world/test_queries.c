// The queries that need no search, against the boxes themselves and the same level baked whole.
#include "tests/runtime/estate.h"

#include <math.h>

static const double tile_sizes[] = {3, 7, 16};

static tenancy bake(const estate* site, double tile_size) {
    return tenancy_of(test_finish_bake(estate_baker(site, tile_size, NULL)), 0);
}

static wend_vec3 anywhere(uint64_t* seed, double least_height, double most_height) {
    wend_vec3 place = {.x = (float)(wendi_random_unit(seed) * (ESTATE_SIDE + 8) - 4)};
    place.y = (float)(least_height + wendi_random_unit(seed) * (most_height - least_height));
    place.z = (float)(wendi_random_unit(seed) * (ESTATE_SIDE + 8) - 4);
    return place;
}

// The walkers' or the fliers' tile whose cell holds a place.
static uint32_t tile_at(const tenancy* held, bool flies, wend_vec3 at) {
    for (uint32_t tile = 0;; tile++) {
        wend_tile_info info = {.struct_size = sizeof info};
        REQUIRE_STATUS(wend_world_get_tile(held->level, tile, &info), WEND_OK);
        wend_vec3 low = info.bounds_min, high = info.bounds_max;
        if (flies == (info.walker_height == 0) && at.x >= low.x && at.y >= low.y && at.z >= low.z &&
            at.x <= high.x && at.y <= high.y && at.z <= high.z)
            return tile;
    }
}

START_TEST(floors_are_those_of_the_whole_level) {
    estate site = estate_random(3);
    site.has_no_fliers = true;
    tenancy world = bake(&site, tile_sizes[_i]), whole = bake(&site, 0);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 1500; i++) {
        wend_vec3 point = anywhere(&seed, -3, i % 2 ? 2 : 28);
        float reach = i % 5 ? INFINITY : 2.5F;
        wend_walk_options options = {sizeof options, .radius = (float)(i % 7) * 0.25F};
        wend_floor_point floors[2] = {{.struct_size = sizeof *floors},
                                      {.struct_size = sizeof *floors}};
        wend_status statuses[2];
        for (uint32_t k = 0; k < 2; k++) {
            const wend_level* level = k ? whole.level : world.level;
            statuses[k] = i % 3 == 0 ? wend_walk_floor_below(level, point, reach, &floors[k])
                          : i % 3 == 1
                              ? wend_walk_nearest_floor(level, point, reach, &floors[k])
                              : wend_walk_nearest_free(level, point, reach, &options, &floors[k]);
        }
        REQUIRE_STATUS(statuses[0], statuses[1]);
        if (statuses[0] != WEND_OK) continue;
        ck_assert_double_eq_tol(estate_distance(point, floors[0].point),
                                estate_distance(point, floors[1].point), 0.01);
    }
    tenancy_free(&world);
    tenancy_free(&whole);
}
END_TEST

START_TEST(clearance_reaches_across_tiles) {
    estate site = estate_random(4);
    site.has_no_fliers = true;
    if (_i >= 3) site.box_count = 4;
    tenancy world = bake(&site, tile_sizes[_i % 3]);
    uint64_t seed = 2;
    wend_walk_options wide = {sizeof wide, .radius = 50};
    for (uint32_t i = 0; i < 500; i++) {
        wend_vec3 point = estate_place(&site, false, 0, &seed);
        double gap = estate_gap(&site, false, point, point);
        wend_walk_hit hit = {.struct_size = sizeof hit};
        REQUIRE_STATUS(wend_walk_clearance(world.level, point, INFINITY, &wide, &hit), WEND_OK);
        ck_assert_double_eq_tol(hit.distance, gap, 0.01);
        ck_assert_double_eq_tol(estate_distance(hit.wall, point), gap, 0.01);
        ck_assert_double_eq_tol(estate_gap(&site, false, hit.wall, hit.wall), 0, 0.01);
        ck_assert_double_eq_tol(hit.wall.x + hit.normal.x * gap, point.x, 0.01);
        REQUIRE_STATUS(wend_walk_clearance(world.level, point, (float)gap - 0.02F, NULL, &hit),
                       WEND_NOT_FOUND);
    }
    tenancy_free(&world);
}
END_TEST

START_TEST(a_flier_leaves_walls_as_in_the_whole_level) {
    estate site = estate_random(5);
    tenancy world = bake(&site, tile_sizes[_i]), whole = bake(&site, 0);
    uint64_t seed = 3;
    double sums[2] = {0};
    uint32_t missed = 0;
    for (uint32_t i = 0; i < 400; i++) {
        wend_vec3 point = anywhere(&seed, 0.01, ESTATE_HEIGHT), found, expected;
        wend_fly_options options = {sizeof options, .radius = (float)(i % 4) * 0.7F};
        wend_status status = wend_fly_nearest_free(world.level, point, 20, &options, &found);
        if (status == WEND_OK) {
            ck_assert_double_gt(estate_gap(&site, true, found, found), options.radius);
            if (estate_gap(&site, true, point, point) > 0)
                ck_assert_double_gt(estate_gap(&site, true, point, found), 0);
        }
        if (wend_fly_nearest_free(whole.level, point, 20, &options, &expected) != WEND_OK) continue;
        missed += status != WEND_OK;
        if (status != WEND_OK) continue;
        sums[0] += estate_distance(point, found);
        sums[1] += estate_distance(point, expected);
    }
    ck_assert_uint_le(missed, 2);
    ck_assert_double_lt(sums[0], 1.03 * sums[1]);
    tenancy_free(&world);
    tenancy_free(&whole);
}
END_TEST

static wend_status pick(const tenant* agent, const wend_level* level, wend_vec3 start, float reach,
                        uint64_t* seed, wend_vec3* point) {
    if (agent->flies) return wend_fly_random_point(level, start, reach, &agent->flier, seed, point);
    wend_floor_point floor = {.struct_size = sizeof floor};
    wend_status status = wend_walk_random_point(level, start, reach, &agent->walker, seed, &floor);
    *point = floor.point;
    return status;
}

START_TEST(random_points_are_reachable_and_spread) {
    estate site = {0};
    estate_add(&site, 30, -1, 1, ESTATE_SIDE + 2, 24);
    tenancy world = bake(&site, 7);
    tenant* agent = tenant_new(_i, 0.5F);
    agent->walker.radius = agent->flier.radius = agent->radius;
    const wend_vec3 start = {2, (float)_i * 4, 2};
    uint64_t seed = 4;
    uint32_t quarters[4] = {0};
    for (uint32_t i = 0; i < 500; i++) {
        float reach = i < 400 ? INFINITY : (float)(i - 400) / 8;
        wend_vec3 point;
        REQUIRE_STATUS(pick(agent, world.level, start, reach, &seed, &point), WEND_OK);
        ck_assert_double_gt(estate_gap(&site, _i, start, point), agent->radius);
        ck_assert_double_le(estate_distance(start, point), reach);
        if (i < 400) quarters[(point.x > 15) + 2 * (point.z > ESTATE_SIDE / 2.0)]++;
    }
    for (uint32_t i = 0; i < 4; i++) ck_assert_double_eq_tol(quarters[i], 100, 30);
    tenant_free(agent);
    tenancy_free(&world);
}
END_TEST

static wend_status check(const tenant* agent, const wend_level* level, uint32_t* blocked) {
    return agent->flies ? wend_fly_check_path(level, &agent->path, 0, &agent->flier, blocked)
                        : wend_walk_check_path(level, &agent->path, 0, &agent->walker, blocked);
}

// Paths of one estate are checked in another, which has a few boxes more.
START_TEST(a_check_sees_the_walls_as_they_are_now) {
    bool flies = _i % 2;
    estate after = estate_random(6);
    after.has_no_fliers = !flies;
    estate before = after;
    for (uint32_t i = 0; i < 5; i++) estate_add(&after, 3.3 + 9.1 * i, 40 - 7.7 * i, 2.1, 1.3, 12);
    tenancy old = bake(&before, tile_sizes[_i / 2]), now = bake(&after, tile_sizes[_i / 2]);
    tenant* agent = tenant_new(flies, 0);
    uint64_t seed = 5;
    uint32_t counts[2] = {0};
    for (uint32_t i = 0; i < 120; i++) {
        agent->radius = (float)(i % 3) * 0.4F;
        agent->path.details = flies || i % 2 ? NULL : agent->details;
        wend_vec3 start = estate_place(&before, flies, agent->radius, &seed),
                  goal = estate_place(&before, flies, agent->radius, &seed);
        if (agent->radius == 0 && estate_gap(&before, false, goal, goal) > 0.1) goal.y = 0;
        if (tenant_find(agent, old.level, start, goal) != WEND_OK) continue;
        REQUIRE_STATUS(check(agent, old.level, NULL), WEND_OK);
        uint32_t blocked = agent->path.point_count;
        wend_status status = check(agent, now.level, &blocked);
        REQUIRE(status == WEND_OK || status == WEND_BLOCKED, "%s", wend_status_name(status));
        counts[status == WEND_OK]++;
        for (uint32_t k = 0; k <= blocked && k + 1 < agent->path.point_count; k++) {
            double room =
                estate_gap(&after, flies, agent->points[k], agent->points[k + 1]) - agent->radius;
            REQUIRE(k == blocked ? room < 0.005 : room > -0.005, "stretch %u has %g", k, room);
        }
    }
    ck_assert(counts[0] > 5 && counts[1] > 5);
    tenant_free(agent);
    tenancy_free(&old);
    tenancy_free(&now);
}
END_TEST

START_TEST(a_check_follows_links) {
    estate site = {0};
    estate_add(&site, 20, 0, 2, ESTATE_SIDE, 5);
    wend_baker* baker = estate_baker(&site, _i ? 16 : 3, NULL);
    wend_link_def link = {sizeof link, 9, {19, 0, 40}, {23, 0, 40}, .area = 2, .is_one_way = 1};
    REQUIRE_STATUS(wend_baker_add_link(baker, &link, NULL), WEND_OK);
    tenancy world = tenancy_of(test_finish_bake(baker), 0);
    tenant* agent = tenant_new(false, 0.4F);
    REQUIRE_STATUS(tenant_find(agent, world.level, (wend_vec3){3, 0, 4}, (wend_vec3){40, 0, 9}),
                   WEND_OK);
    REQUIRE_STATUS(check(agent, world.level, NULL), WEND_OK);
    agent->path.details = NULL;
    REQUIRE_STATUS(check(agent, world.level, NULL), WEND_OK);
    uint32_t blocked;
    agent->walker.filter = &(wend_filter){sizeof(wend_filter), .closed_areas = 1 << 2};
    REQUIRE_STATUS(check(agent, world.level, &blocked), WEND_BLOCKED);
    ck_assert_uint_eq(agent->details[blocked].link, 9);
    agent->walker.filter = NULL;
    agent->points[0] = agent->points[blocked + 1];
    agent->points[1] = (wend_vec3){19, 0, 40};
    agent->path.point_count = 2;
    REQUIRE_STATUS(check(agent, world.level, NULL), WEND_BLOCKED);
    tenant_free(agent);
    tenancy_free(&world);
}
END_TEST

START_TEST(curves_keep_clear) {
    estate site = estate_random(7);
    tenancy world = bake(&site, 7);
    tenant *agent = tenant_new(true, 0.5F), *curve = tenant_new(true, 0.5F);
    uint64_t seed = 6;
    uint32_t curved = 0;
    for (uint32_t i = 0; i < 40; i++) {
        wend_vec3 start = estate_place(&site, true, 0.5, &seed);
        if (tenant_find(agent, world.level, start, estate_place(&site, true, 0.5, &seed))) continue;
        REQUIRE_STATUS(wend_fly_smooth_path(world.level, &agent->path, &agent->flier, &curve->path),
                       WEND_OK);
        tenant_judge(curve, &site);
        curved += curve->path.point_count > agent->path.point_count;
    }
    ck_assert_uint_gt(curved, 10);
    tenant_free(agent);
    tenant_free(curve);
    tenancy_free(&world);
}
END_TEST

START_TEST(a_missing_tile_shows_only_where_it_matters) {
    bool flies = _i;
    estate site = {0};
    tenancy world = bake(&site, 8);
    tenant* agent = tenant_new(flies, 0.5F);
    const wend_vec3 west = {4, (float)_i * 3, 20}, gone = {20, west.y, 20}, east = {44, west.y, 20};
    REQUIRE_STATUS(tenant_find(agent, world.level, west, east), WEND_OK);
    uint32_t tile = tile_at(&world, flies, gone), blocked;
    REQUIRE_STATUS(wend_world_unload_tile(world.level, tile), WEND_OK);
    REQUIRE_STATUS(check(agent, world.level, &blocked), WEND_NOT_LOADED);
    ck_assert(agent->points[blocked].x < 17 && agent->points[blocked + 1].x > 16);
    REQUIRE_STATUS(tenant_find(agent, world.level, west, gone), WEND_NOT_LOADED);
    REQUIRE_STATUS(check(agent, world.level, NULL), WEND_OK);

    uint64_t seed = 7;
    wend_vec3 point;
    REQUIRE_STATUS(pick(agent, world.level, gone, 9, &seed, &point), WEND_NOT_LOADED);
    for (uint32_t i = 0; i < 100; i++) {
        REQUIRE_STATUS(pick(agent, world.level, west, 20, &seed, &point), WEND_OK);
        ck_assert_uint_ne(tile_at(&world, flies, point), tile);
    }
    wend_floor_point floor = {.struct_size = sizeof floor};
    wend_walk_hit hit = {.struct_size = sizeof hit};
    const wend_vec3 beside = {12, 0, 20};
    if (flies) {
        REQUIRE_STATUS(wend_fly_nearest_free(world.level, gone, 9, NULL, &point), WEND_NOT_LOADED);
        REQUIRE_STATUS(wend_fly_nearest_free(world.level, west, 99, NULL, &point), WEND_OK);
    } else {
        REQUIRE_STATUS(wend_walk_floor_below(world.level, gone, 1, &floor), WEND_NOT_LOADED);
        REQUIRE_STATUS(wend_walk_nearest_floor(world.level, gone, 9, &floor), WEND_NOT_LOADED);
        REQUIRE_STATUS(wend_walk_nearest_free(world.level, beside, 99, NULL, &floor), WEND_OK);
        REQUIRE_STATUS(wend_walk_clearance(world.level, beside, 99, NULL, &hit), WEND_NOT_LOADED);
        REQUIRE_STATUS(wend_walk_clearance(world.level, beside, 3, NULL, &hit), WEND_NOT_FOUND);
        REQUIRE_STATUS(wend_walk_clearance(world.level, west, 99, NULL, &hit), WEND_OK);
    }
    tenant_free(agent);
    tenancy_free(&world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("queries");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, floors_are_those_of_the_whole_level, 0, test_sample(3));
    tcase_add_loop_test(tests, clearance_reaches_across_tiles, 0, test_sample(6));
    tcase_add_loop_test(tests, a_flier_leaves_walls_as_in_the_whole_level, 0, test_sample(3));
    tcase_add_loop_test(tests, random_points_are_reachable_and_spread, 0, 2);
    tcase_add_loop_test(tests, a_check_sees_the_walls_as_they_are_now, 0, test_sample(4));
    tcase_add_loop_test(tests, a_check_follows_links, 0, 2);
    tcase_add_test(tests, curves_keep_clear);
    tcase_add_loop_test(tests, a_missing_tile_shows_only_where_it_matters, 0, 2);
    return suite;
}
