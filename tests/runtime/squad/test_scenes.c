// Small scenes that trouble other systems.
#include "tests/runtime/squad/wing.h"

#include <math.h>
#include <string.h>

static const wend_flier_def hunter = {0};

static void set_tactics(test_wing* wing, wend_squad_tactics tactics) {
    tactics.struct_size = sizeof tactics;
    REQUIRE_STATUS(wend_squad_set_tactics(wing->sky.scene.baked.level, wing->squad, &tactics, NULL),
                   WEND_OK);
}

static int32_t count_in_band(const test_wing* wing) {
    int32_t count = 0;
    for (int32_t i = 0; i < wing->count; i++) {
        double range = test_gap(wing->states[i].position, wing->step.target);
        count += range >= 10 && range <= 40;
    }
    return count;
}

// In the open, in a door and in a tunnel that fits one; then four each way.
START_TEST(agents_swap_ends_along_one_line) {
    static const int32_t depths[] = {0, 1, 20};
    test_wing* wing = test_wing_new(test_holed_wall(depths[_i % 3], 3));
    for (int32_t i = 0; i < (_i < 3 ? 1 : 4); i++) {
        wend_vec3 west = {80 - 4 * (float)i, 30.5F, 50.5F};
        wend_vec3 east = {201 + (float)depths[_i % 3] - 1 - west.x, 30.5F, 50.5F};
        test_wing_send(wing, west, east);
        test_wing_send(wing, east, west);
    }
    test_wing_arrive(wing, _i < 3 ? 20 : 60);
    test_wing_free(wing);
}
END_TEST

START_TEST(ten_on_one_point_separate) {
    test_wing* wing = test_wing_new(test_holed_wall(1, 3));
    wend_vec3 point = {_i ? 98.9F : 50, 10, 10};
    for (int32_t i = 0; i < 10; i++) test_wing_send(wing, point, point);
    test_wing_fly(wing, 6 * WING_RATE);
    for (int32_t i = 0; i < 10; i++)
        for (int32_t k = 0; k < i; k++)
            ck_assert_double_ge(test_gap(wing->states[i].position, wing->states[k].position), 2);
    test_wing_free(wing);
}
END_TEST

// The two ways round the block are equally long, so every plan could choose the other.
START_TEST(replanning_every_frame_never_turns_it_back) {
    test_grid grid = test_grid_new(120, 9, 61);
    test_grid_fill(&grid, BOX(50, 0, 15, 60, 8, 45), true);
    test_wing* wing = test_wing_new(grid);
    set_tactics(wing, (wend_squad_tactics){.replan_rate = 60});
    test_wing_send(wing, VEC3(10, 4.5F, 30.5F), VEC3(110, 4.5F, 30.5F));
    for (int32_t frame = 0; wing->states[0].activity != WEND_FLIER_ARRIVED; frame++) {
        test_wing_fly(wing, 1);
        REQUIRE(frame < 8 * WING_RATE && wing->states[0].velocity.x >= 0, "frame %d", frame);
    }
    test_wing_free(wing);
}
END_TEST

static double width_of(const test_wing* wing) {
    float low = INFINITY, high = -INFINITY;
    for (int32_t i = 0; i < wing->count; i++) {
        low = fminf(low, wing->states[i].position.z);
        high = fmaxf(high, wing->states[i].position.z);
    }
    return high - low;
}

static void fly_past(test_wing* wing, float x) {
    for (int32_t frame = 0; wing->states[0].position.x < x; frame++) {
        REQUIRE(frame < 20 * WING_RATE, "it never passes %g", (double)x);
        test_wing_fly(wing, 1);
    }
}

START_TEST(a_formation_files_through_a_gap_forms_again_and_engages) {
    static const wend_vec3 slots[] = {{12, 0, 3}, {-12, 0, 3}, {0, 5, 6}, {0, -5, 6}};
    static const double widths[] = {16, 16, 0, 24};
    test_grid grid = test_grid_new(600, 60, 100);
    test_grid_fill(&grid, BOX(200, 0, 0, 203, 59, 99), true);
    test_grid_fill(&grid, BOX(200, 29, 49, 203, 31, 51), false);
    test_wing* wing = test_wing_new(grid);
    set_tactics(wing,
                (wend_squad_tactics){.formation = (uint32_t)_i, .slots = slots, .slot_count = 4});
    wing->step.target = VEC3(560, 30.5F, 50.5F);
    for (int32_t i = 0; i < 5; i++)
        test_wing_add(wing, VEC3(30 - 3 * (float)i, 30.5F, 50.5F), hunter);
    fly_past(wing, 150);
    ck_assert_double_eq_tol(width_of(wing), widths[_i], 2);
    fly_past(wing, 199);
    if (_i != WEND_FORMATION_COLUMN) ck_assert_int_ge(test_wing_count(wing, WEND_FLIER_IN_FILE), 2);
    fly_past(wing, 440);
    ck_assert_int_eq(test_wing_count(wing, WEND_FLIER_IN_FORMATION), 5);
    ck_assert_double_eq_tol(width_of(wing), widths[_i], 2);
    test_wing_fly(wing, 10 * WING_RATE);
    ck_assert_int_eq(test_wing_count(wing, WEND_FLIER_ENGAGING), 5);
    ck_assert_int_eq(count_in_band(wing), 5);
    test_wing_free(wing);
}
END_TEST

START_TEST(a_bad_target_gives_a_status_and_sane_motion) {
    static const wend_vec3 targets[] = {
        {NAN, 0, 0}, {INFINITY, 9, 9}, {-50, 9, 9}, {110, 30, 50}, {190, 30, 50}};
    test_wing* wing = test_wing_new(test_holed_wall(20, 0));
    wing->step.target = VEC3(40, 30, 50);
    for (int32_t i = 0; i < 4; i++) test_wing_add(wing, VEC3(10, 10, 10 + 4 * (float)i), hunter);
    test_wing_fly(wing, 5 * WING_RATE);
    wing->step.target = targets[_i];
    bool is_shut_off = _i == 4;
    for (int32_t frame = 0; frame < 10 * WING_RATE; frame++)
        REQUIRE_STATUS(test_wing_frame(wing), is_shut_off ? WEND_OK : WEND_BAD_GOAL);
    for (int32_t i = 0; i < 4; i++) {
        REQUIRE_STATUS(wing->states[i].status, is_shut_off ? WEND_UNREACHABLE : WEND_BAD_GOAL);
        if (is_shut_off) ck_assert_float_gt(wing->states[i].position.x, 85);
    }
    wing->step.target = VEC3(20, 50, 90); // a teleport
    test_wing_fly(wing, 8 * WING_RATE);
    ck_assert_int_eq(count_in_band(wing), 4);
    REQUIRE_STATUS(wing->states[0].status, WEND_OK);
    test_wing_free(wing);
}
END_TEST

START_TEST(it_waits_at_a_blocked_door_and_leaves_a_blocker_or_a_wall) {
    test_wing* wing = test_wing_new(test_holed_wall(4, 5));
    test_sky_set(&wing->sky, 0, (wend_volume_def){.position = {102, 30.5F, 50.5F}, .radius = 5});
    test_sky_set(&wing->sky, 1, (wend_volume_def){.position = {80, 30, 50}, .radius = 3});
    test_wing_send(wing, VEC3(80, 31, 50), VEC3(120, 30, 50));
    test_wing_send(wing, VEC3(100.3F, 20, 50), VEC3(120, 30, 60));
    test_wing_fly(wing, 6 * WING_RATE);
    for (int32_t i = 0; i < 2; i++) {
        REQUIRE_STATUS(wing->states[i].status, WEND_UNREACHABLE);
        ck_assert_float_eq_tol(wing->states[i].position.x, 94, 5);
    }
    test_sky_remove(&wing->sky, 0);
    test_wing_arrive(wing, 10);
    test_wing_free(wing);
}
END_TEST

// The game's physics lags, and a wind blows.
START_TEST(the_game_may_own_the_positions) {
    test_wing* wing = test_wing_new(test_holed_wall(2, 7));
    wend_vec3 at = {60, 10, 20}, goal = {140, 50, 80};
    test_wing_add(
        wing, at,
        (wend_flier_def){.flags = WEND_FLIER_HAS_GOAL | WEND_FLIER_HOST_MOVES, .goal = goal});
    for (int32_t frame = 0; test_gap(at, goal) > 1; frame++) {
        ck_assert_int_lt(frame, 15 * WING_RATE);
        wend_flier_state* state = wing->states;
        REQUIRE_STATUS(
            wend_squad_update(wing->sky.scene.baked.level, wing->squad, &wing->step, NULL),
            WEND_OK);
        REQUIRE_STATUS(wend_squad_get_agent(wing->squad, wing->handles[0], state), WEND_OK);
        ck_assert(test_same_place(state->position, at));
        wend_vec3 pace = state->velocity;
        at = VEC3(at.x + 0.9F * pace.x / WING_RATE, at.y + (pace.y + 0.3F) / WING_RATE,
                  at.z + pace.z / WING_RATE);
        REQUIRE_STATUS(wend_squad_place_agent(wing->sky.scene.baked.level, wing->squad,
                                              wing->handles[0], at, pace, NULL),
                       WEND_OK);
    }
    test_wing_free(wing);
}
END_TEST

// At 30 frames a second, each step is longer than the agent flies between two plans.
START_TEST(a_move_by_the_game_is_no_teleport) {
    test_wing* wing = test_wing_new(test_holed_wall(2, 7));
    set_tactics(wing, (wend_squad_tactics){.replan_rate = 60});
    wend_vec3 at = {10, 10, 20}, goal = {140, 50, 80};
    test_wing_add(
        wing, at,
        (wend_flier_def){.flags = WEND_FLIER_HAS_GOAL | WEND_FLIER_HOST_MOVES, .goal = goal});
    wing->step.seconds = 1.0F / 30;
    wend_path* path = &wing->sky.scene.flier.path;
    for (int32_t frame = 0; frame < 60; frame++) {
        test_wing_update(wing);
        wend_vec3 pace = wing->states[0].velocity;
        at = VEC3(at.x + pace.x / 30, at.y + pace.y / 30, at.z + pace.z / 30);
        REQUIRE_STATUS(wend_squad_place_agent(wing->sky.scene.baked.level, wing->squad,
                                              wing->handles[0], at, pace, NULL),
                       WEND_OK);
        REQUIRE_STATUS(wend_squad_get_path(wing->squad, wing->handles[0], path), WEND_OK);
        REQUIRE(frame < 10 || path->length > 100, "no course in frame %d", frame);
    }
    test_wing_free(wing);
}
END_TEST

START_TEST(a_push_or_weaker_brakes_never_carry_it_into_a_wall) {
    test_wing* wing = test_wing_new(test_holed_wall(1, 0));
    wend_flier_def def = {sizeof def, WEND_FLIER_HAS_GOAL, 1, .goal = {97, 30, 50}};
    test_wing_add(wing, VEC3(40, 30, 50), def);
    fly_past(wing, 85);
    if (_i == 0) {
        def.max_acceleration = 2;
        REQUIRE_STATUS(wend_squad_set_agent(wing->sky.scene.baked.level, wing->squad,
                                            wing->handles[0], &def, NULL),
                       WEND_OK);
    } else {
        REQUIRE_STATUS(wend_squad_place_agent(wing->sky.scene.baked.level, wing->squad,
                                              wing->handles[0], wing->states[0].position,
                                              VEC3(90, 0, 0), NULL),
                       WEND_OK);
    }
    for (int32_t frame = 0; frame < 10 * WING_RATE; frame++) {
        test_wing_update(wing);
        ck_assert_float_lt(wing->states[0].position.x, 99);
    }
    test_wing_arrive(wing, 10);
    test_wing_free(wing);
}
END_TEST

// It starts against one wall of a slot, and a step at full thrust would take it through the other.
START_TEST(long_steps_stay_on_their_side_of_a_wall_and_arrive) {
    test_grid grid = test_holed_wall(1, 0);
    test_grid_fill(&grid, BOX(96, 0, 0, 96, 59, 99), true);
    test_wing* wing = test_wing_new(grid);
    wing->step.seconds = _i ? 1 : 0.4F;
    test_wing_send(wing, VEC3(97.1F, 30, 50), VEC3(98.5F, 10, 80));
    for (int32_t frame = 0; frame < 40; frame++) {
        test_wing_fly(wing, 1);
        ck_assert_float_eq_tol(wing->states[0].position.x, 98.5F, 1.5F);
    }
    ck_assert_int_eq(test_wing_count(wing, WEND_FLIER_ARRIVED), 1);
    test_wing_free(wing);
}
END_TEST

START_TEST(a_goal_in_a_wall_is_bad_and_is_approached) {
    test_wing* wing = test_wing_new(test_holed_wall(8, 0));
    test_wing_send(wing, VEC3(80, 30, 50), VEC3(101, 30, 50));
    test_wing_fly(wing, 4 * WING_RATE);
    REQUIRE_STATUS(wing->states[0].status, WEND_BAD_GOAL);
    ck_assert_float_gt(wing->states[0].position.x, 98);
    test_wing_free(wing);
}
END_TEST

START_TEST(places_may_be_nearer_the_target_than_each_other) {
    test_wing* wing = test_wing_new(test_grid_new(64, 64, 64));
    set_tactics(wing, (wend_squad_tactics){.spacing = 13, .min_range = 8, .max_range = 12});
    wing->step.target = VEC3(32, 32, 32);
    test_wing_add(wing, VEC3(5, 32, 32), hunter);
    test_wing_add(wing, VEC3(59, 32, 32), hunter);
    test_wing_fly(wing, 4 * WING_RATE);
    ck_assert_int_eq(test_wing_count(wing, WEND_FLIER_ENGAGING), 2);
    test_wing_free(wing);
}
END_TEST

START_TEST(a_narrow_band_still_leads_the_target) {
    test_wing* wing = test_wing_new(test_grid_new(200, 64, 64));
    set_tactics(wing, (wend_squad_tactics){.min_range = 20, .max_range = 20.5F});
    test_wing_add(wing, VEC3(10, 32, 32), hunter);
    for (int32_t frame = 0; frame < 8 * WING_RATE; frame++) {
        wing->step.target = VEC3(30 + 12 * (float)frame / WING_RATE, 32, 32);
        test_wing_fly(wing, 1);
    }
    ck_assert_double_eq_tol(test_gap(wing->states[0].position, wing->step.target), 20, 3);
    test_wing_free(wing);
}
END_TEST

START_TEST(short_of_work_the_urgent_go_first_and_none_starves) {
    test_wing* wing = test_wing_new(test_holed_wall(2, 9));
    set_tactics(wing, (wend_squad_tactics){
                          .formation = WEND_FORMATION_NONE, .replan_rate = 30, .work_budget = 5});
    wing->step.target = VEC3(160, 10, 10);
    for (int32_t i = 0; i < 12; i++)
        test_wing_add(wing, VEC3(70, 10, 10 + 4 * (float)i),
                      (wend_flier_def){.priority = i == 7 ? 9 : 0});
    double ages[12] = {0};
    for (int32_t frame = 0; frame < 40 * WING_RATE; frame++) {
        test_wing_fly(wing, 1);
        for (int32_t i = 0; i < 12 && frame > 35 * WING_RATE; i++)
            ages[i] += wing->states[i].plan_age;
    }
    ck_assert_int_eq(count_in_band(wing), 12);
    for (int32_t i = 0; i < 7; i++) ck_assert_double_lt(2 * ages[7], ages[i]);
    test_wing_free(wing);
}
END_TEST

START_TEST(bad_calls_say_why_and_change_nothing) {
    test_wing* wing = test_wing_new(test_grid_new(32, 32, 32));
    wend_level* level = wing->sky.scene.baked.level;
    wend_squad* squad = wing->squad;
    wend_handle handle;
    wend_error error;
    wend_flier_def wide = {sizeof wide, .radius = 200}, slow = {sizeof slow, .max_speed = -1};
    wend_vec3 at = {9, 9, 9};
    REQUIRE_STATUS(wend_squad_add_agent(level, squad, &wide, at, &handle, NULL), WEND_BAD_RADIUS);
    REQUIRE_STATUS(wend_squad_add_agent(level, squad, &slow, at, &handle, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_squad_add_agent(level, squad, NULL, VEC3(NAN, 0, 0), &handle, NULL),
                   WEND_BAD_START);
    for (int32_t i = 0; i < WING_AGENTS; i++) test_wing_add(wing, at, hunter);
    REQUIRE_STATUS(wend_squad_add_agent(level, squad, NULL, at, &handle, &error),
                   WEND_OUT_OF_MEMORY);
    ck_assert_ptr_nonnull(strstr(error.message, "max_agents"));
    handle = wing->handles[3];
    test_wing_remove(wing, 3);
    REQUIRE_STATUS(wend_squad_remove_agent(squad, handle), WEND_NOT_FOUND);
    REQUIRE_STATUS(wend_squad_set_agent(level, squad, handle, NULL, NULL), WEND_NOT_FOUND);
    REQUIRE_STATUS(
        wend_squad_place_agent(level, squad, wing->handles[0], at, VEC3(NAN, 0, 0), NULL),
        WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(
        wend_squad_place_agent(level, squad, wing->handles[0], VEC3(NAN, 0, 0), at, NULL),
        WEND_BAD_START);
    wend_squad_tactics tactics = {sizeof tactics, .min_range = 5, .max_range = 4};
    REQUIRE_STATUS(wend_squad_set_tactics(level, squad, &tactics, NULL), WEND_BAD_ARGUMENT);
    test_wing_fly(wing, 30);
    wend_path* path = &wing->sky.scene.flier.path;
    REQUIRE_STATUS(wend_squad_get_path(squad, wing->handles[0], path), WEND_OK);
    ck_assert(test_same_place(path->points[0], wing->states[0].position));
    wing->step.seconds = NAN;
    REQUIRE_STATUS(wend_squad_update(level, squad, &wing->step, NULL), WEND_BAD_ARGUMENT);
    wend_level_unload(level);
    REQUIRE_STATUS(wend_squad_update(level, squad, &wing->step, NULL), WEND_STALE_LEVEL);
    test_wing_free(wing);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("squad scenes");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, agents_swap_ends_along_one_line, 0, 6);
    tcase_add_loop_test(tests, ten_on_one_point_separate, 0, 2);
    tcase_add_test(tests, replanning_every_frame_never_turns_it_back);
    tcase_add_loop_test(tests, a_formation_files_through_a_gap_forms_again_and_engages, 0, 4);
    tcase_add_loop_test(tests, a_bad_target_gives_a_status_and_sane_motion, 0, 5);
    tcase_add_test(tests, it_waits_at_a_blocked_door_and_leaves_a_blocker_or_a_wall);
    tcase_add_test(tests, the_game_may_own_the_positions);
    tcase_add_test(tests, a_move_by_the_game_is_no_teleport);
    tcase_add_loop_test(tests, a_push_or_weaker_brakes_never_carry_it_into_a_wall, 0, 2);
    tcase_add_loop_test(tests, long_steps_stay_on_their_side_of_a_wall_and_arrive, 0, 2);
    tcase_add_test(tests, a_goal_in_a_wall_is_bad_and_is_approached);
    tcase_add_test(tests, places_may_be_nearer_the_target_than_each_other);
    tcase_add_test(tests, a_narrow_band_still_leads_the_target);
    tcase_add_test(tests, short_of_work_the_urgent_go_first_and_none_starves);
    tcase_add_test(tests, bad_calls_say_why_and_change_nothing);
    return suite;
}
