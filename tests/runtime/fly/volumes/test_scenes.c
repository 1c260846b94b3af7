// Small scenes with known answers.
#include "tests/support/random_grid.h"
#include "tests/support/sky.h"

#include <math.h>
#include <string.h>
#include <wend/draw.h>

static wend_volume_def ball(wend_vec3 centre, float radius) {
    return (wend_volume_def){sizeof(wend_volume_def), .position = centre, .radius = radius};
}

// A room in a large level, with a door in its low x wall and, if asked, in its high one.
static test_sky room_sky(bool has_back_door) {
    test_grid grid = test_grid_new(256, 256, 256);
    test_grid_add_room(&grid, BOX(100, 100, 100, 140, 130, 130), 1);
    test_grid_fill(&grid, BOX(100, 112, 112, 100, 117, 117), false);
    if (has_back_door) test_grid_fill(&grid, BOX(140, 112, 112, 140, 117, 117), false);
    return test_sky_new(grid, 0);
}

START_TEST(a_sealed_door_gives_a_status_and_no_flood) {
    test_sky sky = room_sky(_i / 2);
    test_scene_resize(&sky.scene, 0, TEST_AMPLE_POINTS);
    const wend_vec3 ends[] = {{20, 115, 115}, {110, 115, 115}};
    test_query query = test_sky_query(&sky, ends[_i % 2], ends[1 - _i % 2]);
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
    test_sky_set(&sky, 0, ball(VEC3(100.5F, 115, 115), 5));
    const wend_path* path = &sky.scene.flier.path;
    uint32_t blocked = 9;
    REQUIRE_STATUS(wend_fly_check_path(sky.scene.baked.level, path, 0, &query.options, &blocked),
                   WEND_BLOCKED);
    ck_assert_uint_eq(blocked, 0);
    REQUIRE_STATUS(test_sky_fly(&sky, &query), _i / 2 ? WEND_OK : WEND_UNREACHABLE);
    ck_assert_uint_lt(path->work, 3000);
    query.options.flags = WEND_FLY_ALLOW_PARTIAL;
    REQUIRE_STATUS(test_sky_fly(&sky, &query), _i / 2 ? WEND_OK : WEND_PARTIAL);
    test_sky_free(&sky);
}
END_TEST

START_TEST(a_far_blocker_leaves_the_wall_standing) {
    test_grid grid = test_grid_new(64, 32, 32);
    test_grid_fill(&grid, BOX(40, 0, 0, 40, 31, 31), true);
    test_sky sky = test_sky_new(grid, 0);
    test_sky_set(&sky, 0, ball(VEC3(12, 16, 16), 4));
    test_query query = test_sky_query(&sky, VEC3(2, 16, 16), VEC3(60, 16, 16));
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_UNREACHABLE);
    // A snap out of a blocker stays on its side of the wall.
    test_sky_set(&sky, 0, ball(VEC3(34, 16, 16), 7));
    query.start.x = 39.5F;
    query.options.snap = 8;
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_UNREACHABLE);
    test_sky_free(&sky);
}
END_TEST

START_TEST(a_thousand_changes_leave_no_trace) {
    test_sky sky = room_sky(true);
    test_query query = test_sky_query(&sky, VEC3(20, 90, 115), VEC3(110, 105, 125));
    uint64_t seed = 1;
    uint64_t before = test_path_digest(test_sky_fly(&sky, &query), &sky.scene.flier.path);
    for (int32_t i = 0; i < 1000; i++) {
        wend_vec3 centre = test_random_place(&sky.scene.grid, 200, &seed);
        test_sky_set(&sky, 0, test_random_volume(centre, 40, &seed));
        test_sky_remove(&sky, 0);
    }
    ck_assert_uint_eq(test_path_digest(test_sky_fly(&sky, &query), &sky.scene.flier.path), before);
    for (int32_t i = 0; i < SKY_VOLUMES; i++) test_sky_set(&sky, i, ball(VEC3(9, 9, 9), 1));
    test_sky_free(&sky);
}
END_TEST

START_TEST(a_wide_flier_goes_round_two_barrels) {
    test_grid grid = test_grid_new(100, 20, 100);
    grid.voxel_size = 0.1F;
    test_sky sky = test_sky_new(grid, 0.5F);
    for (int32_t i = 0; i < 2; i++) {
        wend_volume_def barrel = ball(VEC3(5, -1, 4.25F + 1.5F * (float)i), 0.5F);
        barrel.shape = WEND_VOLUME_CAPSULE;
        barrel.end = VEC3(5, 3, barrel.position.z);
        test_sky_set(&sky, i, barrel);
    }
    test_query query = test_sky_query(&sky, VEC3(2, 1, 5), VEC3(8, 1, 5));
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
    ck_assert_float_eq_tol(sky.scene.flier.path.length, 7.3F, 0.3F);
    query.options.radius = 0;
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
    ck_assert_float_eq(sky.scene.flier.path.length, 6);
    test_sky_free(&sky);
}
END_TEST

static double flown_gap(test_sky* sky, const test_query* query) {
    REQUIRE_STATUS(test_sky_fly(sky, query), WEND_OK);
    const wend_path* path = &sky->scene.flier.path;
    double gap = INFINITY;
    for (uint32_t i = 1; i < path->point_count; i++)
        gap = fmin(gap, oracle_volume_gap(sky->volumes, path->points[i - 1], path->points[i]));
    return gap;
}

START_TEST(a_costly_volume_is_avoided_when_that_pays) {
    test_sky sky = test_sky_new(test_grid_new(128, 128, 128), 0);
    wend_volume_def cloud = ball(VEC3(64, 64, 64), 20);
    cloud.effect = WEND_VOLUME_COSTLY;
    cloud.cost = 10;
    cloud.area = 3;
    test_sky_set(&sky, 0, cloud);
    test_query query = test_sky_query(&sky, VEC3(10, 64, 64), VEC3(118, 64, 64));
    ck_assert_double_gt(flown_gap(&sky, &query), -0.5);
    ck_assert_float_lt(sky.scene.flier.path.length, 122);
    wend_filter filter = {.struct_size = sizeof filter, .costs[3] = 1};
    query.options.filter = &filter;
    ck_assert_double_eq_tol(flown_gap(&sky, &query), -20, 1e-3);
    query.goal = cloud.position;
    filter.costs[3] = 0;
    ck_assert_double_lt(flown_gap(&sky, &query), 0);
    filter.closed_areas = 1U << 3;
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_BAD_GOAL);
    test_sky_free(&sky);
}
END_TEST

START_TEST(sight_passes_through_a_keep_out_volume) {
    test_sky sky = test_sky_new(test_grid_new(32, 32, 32), 0);
    wend_volume_def zone = ball(VEC3(16, 16, 16), 6);
    zone.effect = WEND_VOLUME_KEEP_OUT;
    test_sky_set(&sky, 0, zone);
    test_query query = test_sky_query(&sky, VEC3(1, 16, 16), VEC3(31, 16, 16));
    query.options.method = WEND_FLY_THETA;
    ck_assert_double_gt(flown_gap(&sky, &query), 0);
    ck_assert_uint_eq(sky.scene.flier.path.flags, WEND_PATH_FELL_BACK);
    const wend_level* level = sky.scene.baked.level;
    wend_fly_hit hit = {.struct_size = sizeof hit};
    REQUIRE_STATUS(wend_fly_raycast(level, query.start, query.goal, &query.options, &hit),
                   WEND_BLOCKED);
    ck_assert_double_lt(test_gap(hit.normal, VEC3(-1, 0, 0)), 1e-4);
    query.options.flags = WEND_FLY_SOLIDS_ONLY;
    REQUIRE_STATUS(wend_fly_raycast(level, query.start, query.goal, &query.options, NULL), WEND_OK);
    test_sky_free(&sky);
}
END_TEST

START_TEST(a_refused_change_changes_nothing) {
    test_sky sky = test_sky_new(test_grid_new(32, 32, 32), 0);
    const wend_level* level = sky.scene.baked.level;
    wend_volume_def good = ball(VEC3(9, 9, 9), 1);
    test_sky_set(&sky, 0, good);
    wend_handle stale = sky.handles[0], added;
    test_sky_remove(&sky, 0);
    for (int32_t i = 0; i < SKY_VOLUMES; i++) test_sky_set(&sky, i, good);
    uint32_t revision = wend_overlay_revision(sky.overlay);
    wend_error error;
    REQUIRE_STATUS(wend_overlay_add_volume(level, sky.overlay, &good, &added, &error),
                   WEND_OUT_OF_MEMORY);
    ck_assert_ptr_nonnull(strstr(error.message, "max_volumes"));
    REQUIRE_STATUS(wend_overlay_move_volume(level, sky.overlay, stale, &good, NULL),
                   WEND_NOT_FOUND);
    REQUIRE_STATUS(wend_overlay_remove(level, sky.overlay, stale, NULL), WEND_NOT_FOUND);
    wend_volume_def bad[] = {ball(VEC3(NAN, 0, 0), 1),
                             ball(VEC3(0, INFINITY, 0), 1),
                             ball(VEC3(0, 0, 0), -1),
                             ball(VEC3(0, 0, 0), 1e9F),
                             {sizeof good, .shape = 3},
                             {sizeof good, WEND_VOLUME_BOX, .rotation = {NAN}},
                             {sizeof good, .effect = WEND_VOLUME_COSTLY, .cost = 0.5F},
                             {0}};
    for (int32_t i = 0; i < COUNT_OF(bad); i++)
        REQUIRE_STATUS(wend_overlay_move_volume(level, sky.overlay, sky.handles[0], &bad[i], NULL),
                       WEND_BAD_ARGUMENT);
    ck_assert_uint_eq(wend_overlay_revision(sky.overlay), revision);
    test_sky_free(&sky);
}
END_TEST

typedef struct drawing {
    const test_sky* sky;
    double length;
} drawing;

static void check_on_surface(const wend_shape* shape, void* user) {
    drawing* seen = user;
    const test_sky* sky = seen->sky;
    for (int32_t i = 0; i < 2; i++)
        REQUIRE(fabs(test_sky_gap(sky, shape->points[i], shape->points[i])) < 1e-3, "%d", i);
    seen->length += test_gap(shape->points[0], shape->points[1]);
}

START_TEST(drawn_lines_lie_on_the_volume) {
    test_sky sky = test_sky_new(test_grid_new(32, 32, 32), 0);
    uint64_t seed = (uint64_t)_i;
    test_sky_set(&sky, 0, test_random_volume(VEC3(16, 16, 16), 8, &seed));
    drawing seen = {&sky, 0};
    wend_draw_def def = {sizeof def, WEND_DRAW_VOLUMES, check_on_surface, &seen,
                         .overlay = sky.overlay};
    REQUIRE_STATUS(wend_level_draw(sky.scene.baked.level, &def), WEND_OK);
    ck_assert_double_gt(seen.length, 30);
    test_sky_free(&sky);
}
END_TEST

// The flier fits the middle of the door, where there is no voxel's centre.
START_TEST(a_costly_straight_way_is_taken_if_there_is_no_other) {
    test_grid grid = test_grid_new(24, 16, 16);
    test_grid_fill(&grid, BOX(12, 0, 0, 12, 15, 15), true);
    test_grid_fill(&grid, BOX(12, 7, 7, 12, 8, 8), false);
    test_sky sky = test_sky_new(grid, 0.8F);
    wend_volume_def smoke = ball(VEC3(12, 8, 8), 4);
    smoke.effect = WEND_VOLUME_COSTLY;
    smoke.cost = 4;
    test_sky_set(&sky, 0, smoke);
    test_query query = test_sky_query(&sky, VEC3(3, 8, 8), VEC3(21, 8, 8));
    REQUIRE_STATUS(test_sky_fly(&sky, &query), WEND_OK);
    test_sky_free(&sky);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("volume scenes");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_sealed_door_gives_a_status_and_no_flood, 0, 4);
    tcase_add_test(tests, a_far_blocker_leaves_the_wall_standing);
    tcase_add_test(tests, a_thousand_changes_leave_no_trace);
    tcase_add_test(tests, a_wide_flier_goes_round_two_barrels);
    tcase_add_test(tests, a_costly_volume_is_avoided_when_that_pays);
    tcase_add_test(tests, a_costly_straight_way_is_taken_if_there_is_no_other);
    tcase_add_test(tests, sight_passes_through_a_keep_out_volume);
    tcase_add_test(tests, a_refused_change_changes_nothing);
    tcase_add_loop_test(tests, drawn_lines_lie_on_the_volume, 0, 8);
    return suite;
}
