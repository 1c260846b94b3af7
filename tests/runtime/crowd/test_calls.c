// The crowd's calls: budgets, jobs, pools, the caller's routes and positions, and bad arguments.
#include "tests/runtime/crowd/throng.h"

#include <string.h>

static const char* const serpentine = "......./      ./......./.      /......./      ./.......";

static void run_backward(wend_task_fn* run, void* task, uint32_t count, void* user) {
    ++*(uint32_t*)user;
    for (uint32_t item = count; item-- > 0;) run(item, item % 3, task);
}

static throng* fill_serpentine(wend_crowd_def def, uint32_t count) {
    course* site = course_new();
    course_add_tiles(site, serpentine, 6, 0);
    def.struct_size = sizeof def;
    def.max_agents = count;
    throng* self = throng_new(site, &def);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i / 7;
        throng_send(self, VEC3(0.5 + 0.7 * column, 0, 0.6 + 0.8 * (i % 7)),
                    VEC3(3 + i % 30, 0, 39));
    }
    return self;
}

static wend_crowd_info info_of(const throng* self) {
    wend_crowd_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_crowd_get_info(self->crowd, &info), WEND_OK);
    return info;
}

START_TEST(the_order_of_jobs_changes_nothing) {
    throng* plain = fill_serpentine((wend_crowd_def){.max_searches = 3}, 400);
    throng* shared = fill_serpentine((wend_crowd_def){.max_searches = 3}, 400);
    uint32_t loops = 0;
    shared->step.jobs = &(wend_jobs){run_backward, &loops, 3};
    throng_run(plain, 4);
    throng_run(shared, 4);
    ck_assert_uint_eq(loops, 80);
    for (uint32_t i = 0; i < 400; i++)
        REQUIRE(level_distance(plain->members[i].state.position,
                               shared->members[i].state.position) == 0,
                "agent %u differs", i);
    throng_free(plain);
    throng_free(shared);
}
END_TEST

START_TEST(a_small_budget_is_kept_and_serves_all_while_the_overlay_changes) {
    throng* self = fill_serpentine((wend_crowd_def){0}, 20);
    throng_set_tactics(self, (wend_crowd_tactics){.work_budget = 8});
    wend_handle door = throng_block(self, 20, 38, 21, 39);
    throng_step(self);
    ck_assert_uint_ge(info_of(self).waiting, 19);
    for (uint32_t step = 0; step < 200; step++) {
        if (_i) wend_overlay_set_open(self->site->level, self->overlay, door, step & 1, NULL);
        throng_step(self);
        ck_assert_uint_le(info_of(self).work, _i ? 200 : 60);
    }
    for (uint32_t i = 0; i < 20; i++) ck_assert_uint_eq(self->members[i].state.status, WEND_OK);
    throng_free(self);
}
END_TEST

START_TEST(a_route_that_does_not_fit_is_walked_in_parts) {
    throng* self = fill_serpentine((wend_crowd_def){.max_route_points = 10}, 3);
    throng_step(self);
    ck_assert_uint_eq(self->members[2].state.status, WEND_OUT_OF_POINTS);
    throng_arrive(self, 180);
    throng_free(self);
}
END_TEST

START_TEST(walkers_that_have_arrived_leave_a_full_pool_to_others) {
    course* site = course_new();
    course_add_tiles(site, ".", 12, 0);
    throng* self = throng_new(
        site, &(wend_crowd_def){.struct_size = sizeof(wend_crowd_def), .max_route_points = 10});
    for (uint32_t i = 0; i < 6; i++)
        throng_send(self, VEC3(1, 0, 1 + 2 * i), VEC3(4, 0, 1 + 2 * i));
    throng_arrive(self, 15);
    throng_free(self);
}
END_TEST

START_TEST(the_default_pools_take_at_most_a_kilobyte_an_agent) {
    for (uint32_t count = 1000; count <= 1000000; count *= 10)
        ck_assert_uint_le(
            wend_crowd_size(&(wend_crowd_def){sizeof(wend_crowd_def), .max_agents = count}),
            1024 * (size_t)count);
}
END_TEST

static wend_path route_of(wend_vec3* points, uint32_t count) {
    return (wend_path){.struct_size = sizeof(wend_path),
                       .points = points,
                       .point_count = count,
                       .point_capacity = count};
}

START_TEST(a_callers_route_is_followed_though_it_is_long_and_touches_walls) {
    throng* self = throng_on_tiles(".../. ./...", 4);
    const wend_level* level = self->site->level;
    member* agent = throng_send(self, VEC3(2, 0, 2), VEC3(2, 0, 10));
    wend_vec3 points[] = {{2, 0, 2}, {8, 0, 4}, {8, 0, 8}, {2, 0, 10}};
    wend_path route = route_of(points, 4);
    REQUIRE_STATUS(wend_crowd_set_route(level, self->crowd, agent->handle, &route, NULL), WEND_OK);
    REQUIRE_STATUS(wend_crowd_get_path(self->crowd, agent->handle, &self->site->path), WEND_OK);
    ck_assert_double_eq_tol(self->site->path.length, 4 + 2 * hypot(6, 2), 1e-3);
    ck_assert_double_gt(throng_arrive(self, 18), 11);
    ck_assert_uint_eq(info_of(self).replans, 0);
    points[2].x = NAN;
    REQUIRE_STATUS(wend_crowd_set_route(level, self->crowd, agent->handle, &route, NULL),
                   WEND_BAD_ARGUMENT);
    throng_free(self);
}
END_TEST

START_TEST(the_game_can_own_the_positions) {
    course* site = course_new();
    course_add_tiles(site, "..../   ./....", 2, 0);
    course_add_tiles(site, "//.", 2, 4);
    course_add_link(site, VEC3(1, 0, 5), VEC3(0.5, 4, 4.5), 0, false);
    throng* self = throng_new(site, NULL);
    member* agent =
        throng_add(self, VEC3(1, 0, 1),
                   (wend_walker_def){.flags = WEND_WALKER_HAS_GOAL | WEND_WALKER_HOST_MOVES,
                                     .goal = {1.5F, 4, 5.5F}});
    self->may_jolt = true;
    for (uint32_t step = 0; agent->state.activity != WEND_WALKER_ARRIVED; step++) {
        ck_assert_uint_lt(step, 220);
        wend_vec3 at = agent->state.position;
        throng_step(self);
        ck_assert(level_distance(at, agent->state.position) == 0);
        wend_vec3 velocity = agent->state.velocity;
        at = VEC3(at.x + 0.08 * velocity.x, at.y, at.z + 0.08 * velocity.z);
        if (agent->state.link) at = agent->state.destination;
        if (step == 20) at = VEC3(7, 0, 1);
        REQUIRE_STATUS(
            wend_crowd_place_agent(site->level, self->crowd, agent->handle, at, velocity, NULL),
            WEND_OK);
        wend_crowd_get_agent(self->crowd, agent->handle, &agent->state);
    }
    ck_assert_float_eq_tol(agent->state.position.y, 4, 1e-3F);
    REQUIRE_STATUS(wend_crowd_place_agent(site->level, self->crowd, agent->handle, VEC3(50, 0, 0),
                                          VEC3(0, 0, 0), NULL),
                   WEND_BAD_START);
    throng_free(self);
}
END_TEST

START_TEST(one_walker_is_steered_and_its_track_is_smooth_and_clear) {
    course* site = course_new();
    course_add_spiral(site, 2, 2);
    course_add_tiles(site, "  .", 4, 6);
    course_add_link(site, VEC3(2.9, 5.875, -0.78), VEC3(9, 6, 1), 0, false);
    course_bake(site);
    wend_vec3 start = {2.9F, 0.125F, 0.78F}, goal = {11, 6, 3}, points[512];
    site->options.radius = 0.25F;
    REQUIRE_STATUS(
        wend_walk_find_path(site->level, site->context, start, goal, &site->options, &site->path),
        WEND_OK);
    double length = site->path.length;
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.1F};
    wend_point_detail details[512];
    wend_path smooth = route_of(points, 8);
    REQUIRE_STATUS(wend_walk_smooth_path(site->level, &site->path, NULL, &step, &smooth),
                   WEND_OUT_OF_POINTS);
    smooth = route_of(points, 512);
    smooth.details = details;
    REQUIRE_STATUS(wend_walk_smooth_path(site->level, &site->path, NULL, &step, &smooth), WEND_OK);
    ck_assert(smooth.length < 1.15 * length &&
              level_distance(points[smooth.point_count - 1], goal) < 1e-3);
    uint32_t links = 0;
    for (uint32_t i = 0; i + 1 < smooth.point_count; i++) {
        links += details[i].link != 0;
        if (details[i].link) continue;
        uint32_t tile = oracle_locate(&site->floor, points[i]);
        REQUIRE(tile != NO_TILE &&
                    oracle_sweep(&site->floor, tile, points[i], points[i + 1], 0.25) != NO_TILE,
                "point %u", i);
        ck_assert_double_le(level_distance(points[i], points[i + 1]), 0.26);
    }
    ck_assert_uint_eq(links, 1);

    wend_steering walker = {.struct_size = sizeof walker, .position = start};
    for (wend_status status = WEND_PENDING; status != WEND_OK;) {
        wend_steering was = walker;
        status = wend_walk_steer(site->level, &site->path, NULL, &step, &walker);
        ck_assert(status <= WEND_PENDING && walker.seconds < 40 &&
                  course_fits(site, walker.position, 0.25));
        ck_assert(was.link || level_distance(was.velocity, walker.velocity) <= 0.5);
        links += walker.link != 0;
    }
    ck_assert(links == 2 && level_distance(walker.position, goal) < 0.3);
    wend_vec3 through_the_well[] = {start, {-2.9F, 1.625F, -0.78F}};
    wend_path blocked = route_of(through_the_well, 2);
    REQUIRE_STATUS(wend_walk_smooth_path(site->level, &blocked, NULL, &step, &smooth),
                   WEND_BLOCKED);
    course_free(site);
}
END_TEST

START_TEST(a_walker_placed_on_the_floors_edge_walks_in) {
    throng* self = throng_new(course_random(_i ? 17 : 2), NULL);
    course* site = self->site;
    uint64_t seed = 1;
    member* agent = throng_add(self, course_place(site, 0.3, &seed), (wend_walker_def){0});
    wend_walker_state* state = &agent->state;
    uint32_t on_edge = 0;
    for (uint32_t step = 0; step < 3000; step++) {
        wend_vec3 push =
            VEC3(2 * wendi_random_unit(&seed) - 1, 0, 2 * wendi_random_unit(&seed) - 1);
        wend_crowd_place_agent(site->level, self->crowd, agent->handle,
                               VEC3(state->position.x + push.x, 0, state->position.z + push.z),
                               push, NULL);
        wend_crowd_get_agent(self->crowd, agent->handle, state);
        on_edge += !course_fits(site, state->position, 0.01);
        REQUIRE_STATUS(wend_crowd_update(site->level, self->crowd, &self->step, NULL), WEND_OK);
        wend_crowd_get_agent(self->crowd, agent->handle, state);
        REQUIRE(oracle_locate(&site->floor, state->position) != NO_TILE, "off at step %u", step);
    }
    ck_assert_uint_gt(on_edge, 20);
    throng_free(self);
}
END_TEST

START_TEST(a_standing_walker_that_grows_backs_off_the_wall) {
    throng* self = throng_on_tiles(".", 4);
    member* agent = throng_add(self, VEC3(0.3, 0, 2), (wend_walker_def){0});
    throng_step(self);
    wend_walker_def def = {.struct_size = sizeof def, .radius = 0.6F};
    REQUIRE_STATUS(wend_crowd_set_agent(self->site->level, self->crowd, agent->handle, &def, NULL),
                   WEND_OK);
    throng_run(self, 3);
    ck_assert_float_ge(agent->state.position.x, 0.6F);
    throng_free(self);
}
END_TEST

// Among gaps that a walker can see through but not pass, and round the ends of thin walls.
START_TEST(every_planned_path_can_be_smoothed) {
    course* site = course_random(_i);
    course_bake(site);
    static wend_vec3 points[COURSE_POINTS];
    wend_path smooth = route_of(points, COURSE_POINTS);
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.1F};
    uint64_t seed = (uint64_t)_i;
    site->options.radius = 0.36F;
    for (uint32_t i = 0; i < 12; i++) {
        wend_walker_def def = {.struct_size = sizeof def,
                               .radius = 0.35F,
                               .side = i % 3 == 1 ? 1 : 0,
                               .clearance = i % 3 == 2 ? 6 : 0};
        wend_vec3 start = course_place(site, 0.36, &seed), goal = course_place(site, 0.36, &seed);
        if (course_walk(site, start, goal) != WEND_OK) continue;
        REQUIRE_STATUS(wend_walk_smooth_path(site->level, &site->path, &def, &step, &smooth),
                       WEND_OK);
    }
    course_free(site);
}
END_TEST

START_TEST(steering_reports_a_closed_door_and_an_absurd_velocity) {
    throng* self = throng_on_tiles("....", 2);
    const wend_level* level = self->site->level;
    wend_handle door = throng_block(self, 4, -1, 4.1, 3);
    wend_vec3 points[] = {{1, 0, 1}, {7, 0, 1}};
    wend_path route = route_of(points, 2);
    wend_steering walker = {.struct_size = sizeof walker, .position = points[0]};
    while (wend_walk_steer(level, &route, NULL, &self->step, &walker) != WEND_BLOCKED)
        ck_assert_float_lt(walker.seconds, 5);
    ck_assert_float_eq_tol(walker.position.x, 3.7F, 0.05F);
    wend_overlay_set_open(level, self->overlay, door, true, NULL);
    while (wend_walk_steer(level, &route, NULL, &self->step, &walker) != WEND_OK)
        ck_assert_float_lt(walker.seconds, 10);
    walker.velocity.x = 3e38F;
    REQUIRE_STATUS(wend_walk_steer(level, &route, NULL, &self->step, &walker), WEND_BAD_ARGUMENT);
    throng_free(self);
}
END_TEST

static const struct {
    wend_walker_def def;
    wend_vec3 start;
    wend_status status;
    const char* words;
} bad_agents[] = {
    {{.flags = 64}, {1, 0, 1}, WEND_BAD_ARGUMENT, "flags"},
    {{.flags = WEND_WALKER_HAS_GOAL | WEND_WALKER_WANDERS},
     {1, 0, 1},
     WEND_BAD_ARGUMENT,
     "more than one"},
    {{.radius = -1}, {1, 0, 1}, WEND_BAD_RADIUS, "radius"},
    {{.max_speed = NAN}, {1, 0, 1}, WEND_BAD_ARGUMENT, "speed"},
    {{.noise = NAN}, {1, 0, 1}, WEND_BAD_ARGUMENT, "noise"},
    {{.flags = WEND_WALKER_HAS_GOAL, .goal.x = INFINITY}, {1, 0, 1}, WEND_BAD_GOAL, "finite"},
    {{.leader = {0, 7}}, {1, 0, 1}, WEND_NOT_FOUND, "leader"},
    {{.radius = 3}, {1, 0, 1}, WEND_BAD_START, "room"},
    {{0}, {NAN, 0, 1}, WEND_BAD_START, "no floor"},
};

START_TEST(bad_arguments_name_their_cause_and_change_nothing) {
    course* site = course_new();
    course_add_tiles(site, ".", 4, 0);
    throng* self =
        throng_new(site, &(wend_crowd_def){.struct_size = sizeof(wend_crowd_def), .max_agents = 1});
    wend_crowd* crowd = self->crowd;
    wend_handle handle;
    wend_error error;
    for (size_t i = 0; i < sizeof bad_agents / sizeof *bad_agents; i++) {
        wend_walker_def def = bad_agents[i].def;
        def.struct_size = sizeof def;
        REQUIRE_STATUS(
            wend_crowd_add_agent(site->level, crowd, &def, bad_agents[i].start, &handle, &error),
            bad_agents[i].status);
        REQUIRE(strstr(error.message, bad_agents[i].words), "%s", error.message);
    }
    member* agent = throng_send(self, VEC3(-0.01, 0, 2), VEC3(30, 0, 2));
    ck_assert_float_eq_tol(agent->state.position.x, 0.25F, 0.01F);
    throng_step(self);
    ck_assert_uint_eq(agent->state.status, WEND_BAD_GOAL);
    REQUIRE_STATUS(wend_crowd_add_agent(site->level, crowd, NULL, VEC3(1, 0, 1), &handle, NULL),
                   WEND_OUT_OF_MEMORY);
    wend_crowd_tactics tactics = {.struct_size = sizeof tactics, .method = 999};
    REQUIRE_STATUS(wend_crowd_set_tactics(site->level, crowd, &tactics, NULL), WEND_BAD_ARGUMENT);
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = NAN};
    REQUIRE_STATUS(wend_crowd_update(site->level, crowd, &step, NULL), WEND_BAD_ARGUMENT);
    step = (wend_crowd_step){
        .struct_size = sizeof step, .hazards = &(wend_hazard){.radius = -1}, .hazard_count = 1};
    REQUIRE_STATUS(wend_crowd_update(site->level, crowd, &step, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(wend_crowd_remove_agent(crowd, agent->handle), WEND_OK);
    REQUIRE_STATUS(wend_crowd_remove_agent(crowd, agent->handle), WEND_NOT_FOUND);
    REQUIRE_STATUS(wend_crowd_update(site->level, crowd, &self->step, NULL), WEND_OK);
    wend_level_unload(site->baked.level);
    REQUIRE_STATUS(wend_crowd_update(site->level, crowd, &self->step, NULL), WEND_STALE_LEVEL);
    throng_free(self);
}
END_TEST

START_TEST(the_method_chooses_the_route) {
    double times[2];
    for (uint32_t method = 0; method < 2; method++) {
        throng* self = fill_serpentine((wend_crowd_def){0}, 1);
        throng_set_tactics(self, (wend_crowd_tactics){.method = method});
        times[method] = throng_arrive(self, 180);
        throng_free(self);
    }
    ck_assert_double_gt(times[WEND_WALK_MEDIAL], times[WEND_WALK_CORRIDOR] + 5);
}
END_TEST

START_TEST(a_new_influence_region_turns_a_walker_on_the_grid) {
    course* site = course_new();
    course_add_tiles(site, "......../.      ./........", 2, 0);
    wend_graph_def grid = {.struct_size = sizeof grid, .method = WEND_WALK_GRID, .size = 0.5F};
    REQUIRE_STATUS(wend_baker_add_graph(site->baker, &grid, NULL), WEND_OK);
    throng* self = throng_new(site, NULL);
    throng_set_tactics(self, (wend_crowd_tactics){.method = WEND_WALK_GRID, .flags = (uint32_t)_i});
    throng_block(self, 40, 40, 41, 41);
    member* agent = throng_send(self, VEC3(1, 0, 1), VEC3(15, 0, 1));
    throng_run(self, 1);
    wend_influence_def fire = {.struct_size = sizeof fire,
                               .point_count = 4,
                               .points = (const double[]){7, -1, 10, -1, 10, 3, 7, 3},
                               .min_height = -1,
                               .max_height = 1,
                               .cost = 50};
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_influence(site->level, self->overlay, &fire, &handle, NULL),
                   WEND_OK);
    throng_run(self, 7);
    ck_assert((agent->state.position.z > 4) == (_i != WEND_CROWD_KEEP_ROUTES));
    throng_arrive(self, 15);
    throng_free(self);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("crowd calls");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, the_order_of_jobs_changes_nothing);
    tcase_add_loop_test(tests, a_small_budget_is_kept_and_serves_all_while_the_overlay_changes, 0,
                        2);
    tcase_add_test(tests, a_route_that_does_not_fit_is_walked_in_parts);
    tcase_add_test(tests, walkers_that_have_arrived_leave_a_full_pool_to_others);
    tcase_add_test(tests, the_default_pools_take_at_most_a_kilobyte_an_agent);
    tcase_add_test(tests, a_callers_route_is_followed_though_it_is_long_and_touches_walls);
    tcase_add_test(tests, the_game_can_own_the_positions);
    tcase_add_test(tests, one_walker_is_steered_and_its_track_is_smooth_and_clear);
    tcase_add_loop_test(tests, a_walker_placed_on_the_floors_edge_walks_in, 0, 2);
    tcase_add_test(tests, a_standing_walker_that_grows_backs_off_the_wall);
    tcase_add_loop_test(tests, every_planned_path_can_be_smoothed, 5, 12);
    tcase_add_test(tests, steering_reports_a_closed_door_and_an_absurd_velocity);
    tcase_add_test(tests, bad_arguments_name_their_cause_and_change_nothing);
    tcase_add_test(tests, the_method_chooses_the_route);
    tcase_add_loop_test(tests, a_new_influence_region_turns_a_walker_on_the_grid, 0, 2);
    return suite;
}
