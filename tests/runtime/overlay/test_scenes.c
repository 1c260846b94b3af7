// Small scenes whose answers are known.
#include "tests/runtime/yard.h"

#include <math.h>

static const wend_vec3 west = {1, 0, 5}, east = {19, 0, 5};

static yard* hall(void) {
    polygon outline = rectangle(0, 0, 20, 10);
    return yard_of_rings(&outline, 1, NULL, NULL);
}

START_TEST(a_blocker_far_from_a_wall_leaves_the_wall) {
    const polygon rings[] = {rectangle(0, 0, 20, 10), rectangle(15, -1, 0.1, 12)};
    yard* place = yard_of_rings(rings, 2, NULL, NULL);
    yard_add(place, rectangle(4, 4, 2, 2));
    REQUIRE_STATUS(yard_walk(place, west, east, 0), WEND_UNREACHABLE);
    REQUIRE_STATUS(
        wend_walk_raycast(place->baked.level, VEC3(8, 0, 5), east, &place->options, NULL),
        WEND_BLOCKED);
    REQUIRE_STATUS(yard_walk(place, west, VEC3(14, 0, 5), 0.5F), WEND_OK);
    yard_free(place);
}
END_TEST

START_TEST(a_wide_agent_goes_round_two_barrels) {
    yard* place = hall();
    const polygon barrels[] = {regular_polygon(10, 4.25, 0.5, 12, 0),
                               regular_polygon(10, 5.75, 0.5, 12, 0)};
    for (int32_t i = 0; i < COUNT_OF(barrels); i++) yard_add(place, barrels[i]);
    place->options.radius = 0.24F;
    REQUIRE_STATUS(wend_walk_raycast(place->baked.level, west, east, &place->options, NULL),
                   WEND_OK);
    REQUIRE_STATUS(yard_walk(place, west, east, 0.5F), WEND_OK);
    ck_assert_float_gt(place->path.length, 18.3F);
    ck_assert_float_lt(place->path.length, 18.5F);
    for (int32_t i = 0; i < COUNT_OF(barrels); i++)
        ck_assert_double_gt(yard_clearance(place, &barrels[i]), 0.499);
    yard_free(place);
}
END_TEST

START_TEST(a_gap_is_passed_exactly_when_the_disk_fits) {
    yard* place = hall();
    yard_add(place, rectangle(9, 0, 2, 2));
    wend_handle other = yard_add(place, rectangle(9, 3, 2, 7));
    REQUIRE_STATUS(yard_walk(place, west, east, 0.499F), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, west, east, 0.501F), WEND_UNREACHABLE);
    // Two that share only a corner.
    REQUIRE_STATUS(yard_move(place, other, rectangle(11, 2, 2, 8)), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, west, east, 0), WEND_UNREACHABLE);
    yard_free(place);
}
END_TEST

enum { PILLAR_ROWS = 48 };

// More forks than a default context has nodes. Past x = 100 lie a room with a doorway from z = 4 to
// 6, and past x = 110 a sealed one.
static yard* forest_with_rooms(void) {
    static polygon rings[4 + PILLAR_ROWS * PILLAR_ROWS];
    static uint32_t sizes[COUNT_OF(rings)];
    static double points[8 * COUNT_OF(rings)];
    rings[0] = rectangle(0, 0, 120, 100);
    rings[1] = rectangle(100, -1, 1, 5);
    rings[2] = rectangle(100, 6, 1, 95);
    rings[3] = rectangle(110, -1, 1, 102);
    for (int32_t i = 0; i < COUNT_OF(rings); i++) {
        int32_t column = (i - 4) % PILLAR_ROWS, row = (i - 4) / PILLAR_ROWS;
        if (i >= 4) rings[i] = rectangle(2 + 2 * column, 2 + 2 * row, 0.5, 0.5);
        sizes[i] = 4;
        for (int32_t k = 0; k < 8; k++) points[8 * i + k] = rings[i].points[k];
    }
    wend_footprint_def footprint = {sizeof footprint, COUNT_OF(rings), sizes, points, 0};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_footprint(baker, &footprint, NULL), WEND_OK);
    return yard_of_blob(test_finish_bake(baker), NULL);
}

static void add_jump(yard* place, wend_vec3 from, wend_vec3 to) {
    wend_link_def link = {.struct_size = sizeof link,
                          .id = 1,
                          .from = {from.x, from.y, from.z},
                          .to = {to.x, to.y, to.z},
                          .is_one_way = true};
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_link(place->baked.level, place->overlay, &link, &handle, NULL),
                   WEND_OK);
}

START_TEST(a_goal_shut_off_in_a_huge_level_is_unreachable) {
    yard* place = forest_with_rooms();
    const wend_vec3 room = {105, 0, 90}, sealed = {115, 0, 90}, corner = {1, 0, 99};
    REQUIRE_STATUS(yard_walk(place, corner, room, 0.25F), WEND_OK);
    yard_add(place, rectangle(100, 4, 1, 1.75));
    REQUIRE_STATUS(yard_walk(place, corner, room, 0.1F), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, corner, room, 0.25F), WEND_UNREACHABLE);
    REQUIRE_STATUS(
        wend_walk_reachable(place->baked.level, place->context, corner, room, &place->options),
        WEND_UNREACHABLE);
    place->options.flags = WEND_WALK_ALLOW_PARTIAL;
    REQUIRE_STATUS(yard_walk(place, corner, room, 0.25F), WEND_PARTIAL);
    place->options.flags = 0;

    // Links that lead only out are no way in, and the bake still proves that with no context.
    add_jump(place, room, west);
    add_jump(place, sealed, room);
    REQUIRE_STATUS(wend_walk_reachable(place->baked.level, NULL, corner, sealed, &place->options),
                   WEND_UNREACHABLE);
    REQUIRE_STATUS(yard_walk(place, corner, room, 0.25F), WEND_UNREACHABLE);
    add_jump(place, VEC3(99, 0, 5), VEC3(102, 0, 5));
    REQUIRE_STATUS(yard_walk(place, corner, room, 0.25F), WEND_OK);
    yard_free(place);
}
END_TEST

START_TEST(a_far_ladder_to_a_separate_floor_is_found_in_a_huge_level) {
    yard* place = forest_with_rooms();
    add_jump(place, VEC3(109, 0, 1), VEC3(112, 0, 1));
    // The goal lies among obstacles, whose corners must belong to its piece of floor.
    for (int32_t i = 0; i < 6; i++)
        yard_add(place, regular_polygon(115 + 3 * cos(i), 50 + 3 * sin(i), 0.3, 4, 0));
    REQUIRE_STATUS(yard_walk(place, VEC3(1, 0, 99), VEC3(115, 0, 50), 0.25F), WEND_OK);
    ck_assert_uint_lt(place->path.work, 2000);
    yard_free(place);
}
END_TEST

static wend_vec3 turned_point(wend_vec3 point, double angle) {
    polygon at = turned((polygon){{point.x, point.z}, 1}, angle);
    return VEC3(at.points[0], 0, at.points[1]);
}

START_TEST(a_door_flush_with_its_frame_seals_it) {
    double angle = 0.11 * _i;
    const polygon rings[] = {turned(rectangle(0, 0, 20, 10), angle),
                             turned(rectangle(9, -1, 1, 5), angle),
                             turned(rectangle(9, 6, 1, 5), angle)};
    yard* place = yard_of_rings(rings, 3, NULL, NULL);
    wend_vec3 start = turned_point(west, angle), goal = turned_point(east, angle);
    wend_handle door =
        yard_add(place, turned(_i % 2 ? rectangle(9, 4, 1, 2) : rectangle(9.4, 4, 0.1, 2), angle));
    REQUIRE_STATUS(yard_walk(place, start, goal, 0), WEND_UNREACHABLE);
    REQUIRE_STATUS(wend_overlay_set_open(place->baked.level, place->overlay, door, true, NULL),
                   WEND_OK);
    REQUIRE_STATUS(yard_walk(place, start, goal, 0.9F), WEND_OK);
    REQUIRE_STATUS(yard_check(place, NULL), WEND_OK);
    REQUIRE_STATUS(wend_overlay_set_open(place->baked.level, place->overlay, door, false, NULL),
                   WEND_OK);
    uint32_t blocked = 99;
    REQUIRE_STATUS(yard_check(place, &blocked), WEND_BLOCKED);
    ck_assert_uint_eq(blocked, 0);
    yard_free(place);
}
END_TEST

// Rounding to floats can take a visibility path that far into a corner.
START_TEST(a_path_may_graze_a_corner_but_not_pass_a_seal) {
    const polygon rings[] = {rectangle(0, 0, 20, 20), rectangle(4, 4, 4, 4)};
    yard* place = yard_of_rings(rings, 2, NULL, NULL);
    REQUIRE_STATUS(yard_walk(place, VEC3(1, 0, 1), VEC3(2, 0, 1), 0), WEND_OK);
    for (int32_t i = 0; i < 3; i++) {
        float depth = i == 1 ? 0.002F : 0.00003F;
        if (i == 2) yard_add(place, rectangle(2, 2, 2, 2));
        place->points[_i] = VEC3(1, 0, 7 + depth);
        place->points[1 - _i] = VEC3(7, 0, 1 + depth);
        REQUIRE_STATUS(yard_check(place, NULL), i == 0 ? WEND_OK : WEND_BLOCKED);
    }
    yard_free(place);
}
END_TEST

START_TEST(a_thousand_changes_leave_no_trace) {
    const polygon rings[] = {rectangle(0, 0, 20, 20), rectangle(4, 4, 3, 9),
                             regular_polygon(13, 12, 3, 5, 0)};
    wend_overlay_def pools = {
        .struct_size = sizeof pools, .max_obstacles = 1, .max_links = 1, .max_triangles = 64};
    yard* place = yard_of_rings(rings, 3, NULL, &pools);
    for (uint32_t i = 0; i < 1000; i++) {
        polygon shape =
            regular_polygon(i % 37 - 8.0, i % 31 - 5.0, i % 50 ? 1.5 : 5000, 3 + i % 6, i);
        REQUIRE_STATUS(yard_remove(place, yard_add(place, shape)), WEND_OK);
    }
    uint64_t answers = yard_answers(place, 20);
    place->options.overlay = NULL;
    ck_assert_uint_eq(answers, yard_answers(place, 20));
    yard_free(place);
}
END_TEST

START_TEST(a_point_snaps_out_by_the_nearest_side) {
    yard* place = hall();
    yard_add(place, rectangle(8, 0, 4, 10));
    REQUIRE_STATUS(yard_walk(place, VEC3(8.5, 0, 5), west, 0.25F), WEND_BAD_START);
    place->options.snap = 0.7F;
    REQUIRE_STATUS(yard_walk(place, VEC3(8.5, 0, 5), west, 0.25F), WEND_BAD_START);
    place->options.snap = INFINITY;
    REQUIRE_STATUS(yard_walk(place, VEC3(8.5, 0, 5), west, 0.25F), WEND_OK);
    ck_assert_uint_eq(place->path.flags, WEND_PATH_START_MOVED);
    ck_assert_float_eq_tol(place->points[0].x, 7.75F, 0.002F);
    ck_assert_float_eq_tol(place->points[0].z, 5, 0.002F);
    REQUIRE_STATUS(yard_walk(place, VEC3(11, 0, 5), east, 0), WEND_OK);
    yard_free(place);
}
END_TEST

START_TEST(a_point_never_snaps_through_a_wall) {
    const polygon rings[] = {rectangle(0, 0, 20, 10), rectangle(12, -1, 0.1, 12)};
    yard* place = yard_of_rings(rings, 2, NULL, NULL);
    yard_add(place, rectangle(8, 0, 4.2, 10));
    place->options.snap = 10;
    REQUIRE_STATUS(yard_walk(place, VEC3(11.9, 0, 5), west, 0.1F), WEND_OK);
    yard_free(place);
}
END_TEST

START_TEST(a_paused_search_notices_a_change) {
    yard* place = hall();
    wend_handle crate = yard_add(place, rectangle(9, 4, 2, 2));
    place->options.work_slice = 1;
    REQUIRE_STATUS(yard_walk(place, west, east, 0.5F), WEND_PENDING);
    REQUIRE_STATUS(wend_walk_resume(place->baked.level, place->context, 0, &place->path), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, west, east, 0.5F), WEND_PENDING);
    REQUIRE_STATUS(yard_remove(place, crate), WEND_OK);
    REQUIRE_STATUS(wend_walk_resume(place->baked.level, place->context, 0, &place->path),
                   WEND_STALE_LEVEL);
    yard_free(place);
}
END_TEST

static wend_handle add_between(yard* place, polygon shape, double min_height, double max_height) {
    wend_obstacle_def def = obstacle_of(&shape, min_height, max_height);
    wend_handle handle;
    REQUIRE_STATUS(
        wend_overlay_add_obstacle(place->baked.level, place->overlay, &def, &handle, NULL),
        WEND_OK);
    return handle;
}

START_TEST(an_obstacle_blocks_only_its_own_storeys) {
    wend_vec3 corners[12];
    for (uint32_t i = 0; i < 12; i++) {
        uint32_t storey = i / 4;
        corners[i] = VEC3(i & 2 ? 20 : 0, 3 * storey, (i + 1) & 2 ? 10 : 0);
    }
    yard* place = yard_of_quads(corners, 3);
    const struct {
        double min_height, max_height;
        uint32_t storeys;
    } cases[] = {{0, 3, 1},     {3.01, 4, 2}, {1.9, 2.9, 0},
                 {1.7, 2.9, 1}, {3, 7, 6},    {-INFINITY, INFINITY, 7}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_handle wall =
            add_between(place, rectangle(9, -5, 1, 20), cases[i].min_height, cases[i].max_height);
        for (uint32_t storey = 0; storey < 3; storey++)
            REQUIRE_STATUS(yard_walk(place, VEC3(1, 3 * storey, 5), VEC3(19, 3 * storey, 5), 0),
                           cases[i].storeys >> storey & 1 ? WEND_UNREACHABLE : WEND_OK);
        REQUIRE_STATUS(yard_remove(place, wall), WEND_OK);
    }
    yard_free(place);
}
END_TEST

enum { STEPS_PER_TURN = 16, SPIRAL_STEPS = 3 * STEPS_PER_TURN };

static wend_vec3 on_spiral(double step, double radius) {
    double turns = step / STEPS_PER_TURN;
    return VEC3(radius * cos(2 * M_PI * turns), 3 * turns, radius * sin(2 * M_PI * turns));
}

START_TEST(an_obstacle_over_a_whole_spiral_blocks_only_its_heights) {
    wend_vec3 corners[4 * SPIRAL_STEPS];
    for (uint32_t i = 0; i < 4 * SPIRAL_STEPS; i++) {
        uint32_t step = i / 4 + i / 2 % 2;
        corners[i] = on_spiral(step, (i + 1) & 2 ? 4 : 2);
    }
    yard* place = yard_of_quads(corners, SPIRAL_STEPS);
    add_between(place, _i ? rectangle(-5, -5, 10, 10) : rectangle(-5, -3.1, 10, 10), 5, 5.5);
    REQUIRE_STATUS(yard_walk(place, on_spiral(1, 3), on_spiral(14, 3), 0.3F), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, on_spiral(32, 3), on_spiral(47, 3), 0.3F), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, on_spiral(1, 3), on_spiral(47, 3), 0), WEND_UNREACHABLE);
    REQUIRE_STATUS(yard_walk(place, on_spiral(1, 3), on_spiral(24, 3), 0), WEND_BAD_GOAL);
    yard_free(place);
}
END_TEST

// The navmesh has no vertex on the hill, so its heights say nothing of the top.
START_TEST(a_crate_on_a_hill_blocks) {
    wend_vec3 corners[4 * 16];
    for (uint32_t i = 0; i < 4 * 16; i++) {
        uint32_t x = i / 4 % 4 + i / 2 % 2, z = i / 16 + (i + 1) / 2 % 2;
        corners[i] = VEC3(5 * x, x % 4 && z % 4 ? 4 : 0, 5 * z);
    }
    yard* place = yard_of_quads(corners, 16);
    polygon crate = rectangle(8, 8, 4, 4);
    add_between(place, crate, 4, 5);
    REQUIRE_STATUS(yard_walk(place, VEC3(6, 4, 10), VEC3(14, 4, 10), 0.5F), WEND_OK);
    ck_assert_double_gt(yard_clearance(place, &crate), 0.499);
    yard_free(place);
}
END_TEST

// The first run has the link baked, and the second adds it.
START_TEST(a_link_follows_the_obstacles_at_its_ends) {
    const polygon rings[] = {rectangle(0, 0, 20, 10), rectangle(9, -1, 2, 12)};
    wend_link_def jump = {
        .struct_size = sizeof jump, .id = 7, .from = {7, 0, 3}, .to = {13, 0, 3}, .is_one_way = 1};
    yard* place = yard_of_rings(rings, 2, _i ? NULL : &jump, NULL);
    uint64_t untouched = yard_answers(place, 20);
    wend_handle link = {0}, crate = yard_add(place, rectangle(6, 2, 2, 2));
    if (_i)
        REQUIRE_STATUS(
            wend_overlay_add_link(place->baked.level, place->overlay, &jump, &link, NULL), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, west, east, 0), WEND_UNREACHABLE);
    REQUIRE_STATUS(yard_move(place, crate, rectangle(13.5, 2, 2, 2)), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, west, east, 0.6F), WEND_UNREACHABLE);
    REQUIRE_STATUS(yard_walk(place, east, west, 0.4F), WEND_UNREACHABLE);
    REQUIRE_STATUS(yard_walk(place, west, east, 0.4F), WEND_OK);
    ck_assert_uint_eq(place->details[1].link, 7);
    REQUIRE_STATUS(yard_check(place, NULL), WEND_OK);
    place->path.details = NULL;
    REQUIRE_STATUS(yard_check(place, NULL), WEND_OK);
    REQUIRE_STATUS(yard_remove(place, crate), WEND_OK);
    REQUIRE_STATUS(yard_walk(place, west, east, 0.9F), WEND_OK);
    if (_i) {
        uint32_t blocked = 0;
        REQUIRE_STATUS(yard_remove(place, link), WEND_OK);
        REQUIRE_STATUS(yard_check(place, &blocked), WEND_BLOCKED);
        ck_assert_uint_eq(blocked, 1);
    }
    ck_assert_uint_eq(yard_answers(place, 20), untouched);
    yard_free(place);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("overlay scenes");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_blocker_far_from_a_wall_leaves_the_wall);
    tcase_add_test(tests, a_wide_agent_goes_round_two_barrels);
    tcase_add_test(tests, a_gap_is_passed_exactly_when_the_disk_fits);
    tcase_add_test(tests, a_goal_shut_off_in_a_huge_level_is_unreachable);
    tcase_add_test(tests, a_far_ladder_to_a_separate_floor_is_found_in_a_huge_level);
    tcase_add_loop_test(tests, a_door_flush_with_its_frame_seals_it, 0, 40);
    tcase_add_loop_test(tests, a_path_may_graze_a_corner_but_not_pass_a_seal, 0, 2);
    tcase_add_test(tests, a_thousand_changes_leave_no_trace);
    tcase_add_test(tests, a_point_snaps_out_by_the_nearest_side);
    tcase_add_test(tests, a_point_never_snaps_through_a_wall);
    tcase_add_test(tests, a_paused_search_notices_a_change);
    tcase_add_test(tests, an_obstacle_blocks_only_its_own_storeys);
    tcase_add_loop_test(tests, an_obstacle_over_a_whole_spiral_blocks_only_its_heights, 0, 2);
    tcase_add_test(tests, a_crate_on_a_hill_blocks);
    tcase_add_loop_test(tests, a_link_follows_the_obstacles_at_its_ends, 0, 2);
    return suite;
}
