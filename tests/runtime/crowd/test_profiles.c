// Agents with heights and filters of their own, on the level in vent.h.
#include "tests/runtime/vent.h"

#include <math.h>

#define RADIUS 0.25

static const wend_vec3 west = {5, 0, 2}, east = {15, 0, 2}, in_vent = {10, 0, 2};
static wend_level* level;
static wend_crowd* crowd;
static wend_crowd_step step;

static void set_up(void) {
    wend_baker* baker = vent_baker(TALL);
    wend_link_def lift = {
        .struct_size = sizeof lift, .id = 1, .from = {7, 0, 5}, .to = {10, 4, 5}, .area = 3};
    REQUIRE_STATUS(wend_baker_add_link(baker, &lift, NULL), WEND_OK);
    level = vent_finish(baker);
    wend_crowd_def def = {.struct_size = sizeof def, .max_profiles = 2};
    REQUIRE_STATUS(wend_host_create_crowd(NULL, level, &def, &crowd, NULL), WEND_OK);
    step = (wend_crowd_step){.struct_size = sizeof step, .seconds = 0.1F};
}

static void tear_down(void) {
    wend_host_destroy(crowd);
    wend_host_destroy(level);
}

static wend_walker_def bound_for(wend_vec3 goal, float height) {
    return (wend_walker_def){.struct_size = sizeof(wend_walker_def),
                             .flags = WEND_WALKER_HAS_GOAL,
                             .goal = goal,
                             .height = height};
}

static wend_handle add(wend_vec3 start, wend_walker_def def) {
    wend_handle handle;
    REQUIRE_STATUS(wend_crowd_add_agent(level, crowd, &def, start, &handle, NULL), WEND_OK);
    return handle;
}

static wend_walker_state state_of(wend_handle handle) {
    wend_walker_state state = {.struct_size = sizeof state};
    REQUIRE_STATUS(wend_crowd_get_agent(crowd, handle, &state), WEND_OK);
    return state;
}

static void run(int32_t steps) {
    for (; steps > 0; steps--)
        REQUIRE_STATUS(wend_crowd_update(level, crowd, &step, NULL), WEND_OK);
}

START_TEST(a_mixed_crowd_keeps_apart_and_only_the_short_take_the_vent) {
    enum { COUNT = 12 };
    wend_handle handles[COUNT];
    bool took_vent[COUNT] = {0};
    for (int32_t i = 0; i < COUNT; i++) {
        int32_t row = i / 4;
        wend_vec3 start = {i & 2 ? 4 : 16, 0, 0.8F + 1.6F * (float)row + (i & 1 ? 0.8F : 0)};
        wend_vec3 goal = {i & 2 ? 18 : 2, 0, start.z};
        handles[i] = add(start, bound_for(goal, i & 1 ? TALL : SHORT));
    }
    for (int32_t tick = 0; tick < 400; tick++) {
        run(1);
        for (int32_t i = 0; i < COUNT; i++) {
            wend_vec3 at = state_of(handles[i]).position;
            took_vent[i] |= vent_distance(at) < RADIUS;
            for (int32_t k = 0; k < i; k++) {
                wend_vec3 other = state_of(handles[k]).position;
                REQUIRE(hypotf(at.x - other.x, at.z - other.z) >= 2 * RADIUS, "%d meets %d", i, k);
            }
        }
    }
    for (int32_t i = 0; i < COUNT; i++) {
        ck_assert_uint_eq(state_of(handles[i]).activity, WEND_WALKER_ARRIVED);
        ck_assert_int_eq(took_vent[i], !(i & 1));
    }
}
END_TEST

START_TEST(one_in_the_vent_passes_under_one_on_its_roof) {
    wend_vec3 roof = {10, 1.2F, 2};
    wend_handle above = add(roof, (wend_walker_def){.struct_size = sizeof(wend_walker_def)});
    wend_walker_def def = bound_for(east, SHORT);
    def.noise = -1;
    wend_handle below = add(west, def);
    for (int32_t tick = 0; tick < 100; tick++) {
        run(1);
        REQUIRE(fabsf(state_of(below).position.z - 2) < 0.05F, "it stepped aside");
    }
    ck_assert_uint_eq(state_of(below).activity, WEND_WALKER_ARRIVED);
    ck_assert_float_eq_tol(state_of(above).position.z, 2, 1e-3F);
}
END_TEST

START_TEST(an_agent_crouches_and_stands_where_there_is_room) {
    wend_walker_def standing = bound_for(east, TALL), crouching = bound_for(east, SHORT);
    wend_handle handle;
    REQUIRE_STATUS(wend_crowd_add_agent(level, crowd, &standing, in_vent, &handle, NULL),
                   WEND_BAD_START);
    handle = add(west, standing);
    run(5);
    ck_assert(state_of(handle).distance_left > 15);
    REQUIRE_STATUS(wend_crowd_set_agent(level, crowd, handle, &crouching, NULL), WEND_OK);
    for (int32_t tick = 0; tick < 60 && state_of(handle).position.x < 10; tick++) run(1);
    ck_assert(vent_distance(state_of(handle).position) == 0);
    REQUIRE_STATUS(wend_crowd_set_agent(level, crowd, handle, &standing, NULL), WEND_BAD_START);
    run(20);
    REQUIRE_STATUS(wend_crowd_set_agent(level, crowd, handle, &standing, NULL), WEND_OK);
    run(40);
    ck_assert_uint_eq(state_of(handle).activity, WEND_WALKER_ARRIVED);
    standing.height = 2;
    REQUIRE_STATUS(wend_crowd_set_agent(level, crowd, handle, &standing, NULL), WEND_BAD_HEIGHT);
}
END_TEST

START_TEST(an_agent_may_change_its_height_on_a_link) {
    wend_walker_def def = bound_for((wend_vec3){10, 4, 7}, TALL);
    wend_handle handle = add(west, def);
    for (int32_t tick = 0; tick < 100 && state_of(handle).position.y < 2; tick++) run(1);
    ck_assert_uint_eq(state_of(handle).activity, WEND_WALKER_ON_LINK);
    def.height = SHORT;
    REQUIRE_STATUS(wend_crowd_set_agent(level, crowd, handle, &def, NULL), WEND_OK);
    run(100);
    ck_assert_uint_eq(state_of(handle).activity, WEND_WALKER_ARRIVED);
    ck_assert_float_eq_tol(state_of(handle).position.y, 4, 0.05F);
}
END_TEST

START_TEST(its_own_filter_is_copied_and_replaces_the_steps) {
    wend_filter closed = {.struct_size = sizeof closed, .closed_areas = 1 << 3};
    wend_filter own = {.struct_size = sizeof own, .closed_areas = _i ? 0 : 1 << 3};
    step.filter = _i ? &closed : NULL;
    wend_walker_def def = bound_for((wend_vec3){10, 4, 7}, 0);
    def.filter = &own;
    wend_handle filtered = add((wend_vec3){5, 0, 6}, def);
    own.closed_areas = ~own.closed_areas;
    wend_handle plain = add(west, bound_for((wend_vec3){10, 4, 4}, 0));
    run(200);
    ck_assert_int_eq(state_of(filtered).position.y > 3, _i);
    ck_assert_int_eq(state_of(plain).position.y > 3, !_i);
}
END_TEST

START_TEST(equal_filters_share_a_profile_and_unused_ones_are_reused) {
    wend_filter filter = {.struct_size = sizeof filter, .costs = {2}};
    wend_walker_def def = bound_for(east, 0);
    def.filter = &filter;
    wend_handle shared = {0}, refused;
    for (int32_t i = 0; i < 10; i++) shared = add(west, def);
    filter.costs[0] = 3;
    wend_handle single = add(west, def);
    filter.costs[0] = 4;
    REQUIRE_STATUS(wend_crowd_add_agent(level, crowd, &def, west, &refused, NULL),
                   WEND_OUT_OF_MEMORY);
    REQUIRE_STATUS(wend_crowd_set_agent(level, crowd, shared, &def, NULL), WEND_OUT_OF_MEMORY);
    REQUIRE_STATUS(wend_crowd_set_agent(level, crowd, single, &def, NULL), WEND_OK);
    add(west, bound_for(east, TALL));
    REQUIRE_STATUS(wend_crowd_remove_agent(crowd, single), WEND_OK);
    add(west, bound_for(east, SHORT));
    filter.costs[0] = NAN;
    REQUIRE_STATUS(wend_crowd_set_agent(level, crowd, shared, &def, NULL), WEND_BAD_ARGUMENT);
}
END_TEST

START_TEST(a_lone_walker_has_its_own_height) {
    wend_vec3 ends[2] = {west, east}, points[512];
    wend_path route = {
        .struct_size = sizeof route, .points = ends, .point_count = 2, .point_capacity = 2};
    wend_path track = {.struct_size = sizeof track, .points = points, .point_capacity = 512};
    wend_walker_def def = bound_for(east, _i ? SHORT : TALL);
    REQUIRE_STATUS(wend_walk_smooth_path(level, &route, &def, &step, &track),
                   _i ? WEND_OK : WEND_BLOCKED);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("profiles");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_mixed_crowd_keeps_apart_and_only_the_short_take_the_vent);
    tcase_add_test(tests, one_in_the_vent_passes_under_one_on_its_roof);
    tcase_add_test(tests, an_agent_crouches_and_stands_where_there_is_room);
    tcase_add_test(tests, an_agent_may_change_its_height_on_a_link);
    tcase_add_loop_test(tests, its_own_filter_is_copied_and_replaces_the_steps, 0, 2);
    tcase_add_test(tests, equal_filters_share_a_profile_and_unused_ones_are_reused);
    tcase_add_loop_test(tests, a_lone_walker_has_its_own_height, 0, 2);
    return suite;
}
