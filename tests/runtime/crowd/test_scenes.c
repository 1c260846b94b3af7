// Scenes that jam or break other crowds. Every step is also judged by throng.c.
#include "tests/runtime/crowd/throng.h"

static throng* self;

static void tear_down(void) {
    throng_free(self);
}

static void open_square(float side) {
    self = throng_on_tiles(".", side);
}

// Two rooms 15 deep either side of x = 0, with a door about z = 0.
static void open_door(float width) {
    course* site = course_new();
    const float xs[4] = {-15, -0.2F, 0.2F, 15}, zs[4] = {-8, -width / 2, width / 2, 8};
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t k = 0; k < 3; k++)
            if (i != 1 || k == 1)
                course_add_quad(site, VEC3(xs[i], 0, zs[k]), VEC3(xs[i], 0, zs[k + 1]),
                                VEC3(xs[i + 1], 0, zs[k + 1]), VEC3(xs[i + 1], 0, zs[k]));
    self = throng_new(site, NULL);
}

START_TEST(two_swap_ends_along_one_line) {
    open_door(_i & 1 ? 0.7F : 15);
    throng_set_tactics(self, (wend_crowd_tactics){.avoidance = (uint32_t)_i / 2});
    for (int32_t side = -1; side <= 1; side += 2)
        throng_add(self, VEC3(5 * side, 0, 0),
                   (wend_walker_def){
                       .flags = WEND_WALKER_HAS_GOAL, .goal = VEC3(-5 * side, 0, 0), .noise = -1});
    throng_arrive(self, _i ? 20 : 10);
}
END_TEST

START_TEST(a_hundred_each_way_pass_a_door) {
    open_door(2);
    self->arrivals_leave = true;
    for (uint32_t i = 0; i < 200; i++) {
        uint32_t rank = i % 100 / 10;
        double x = (i < 100 ? 1 : -1) * (4 + 0.8 * rank), z = 0.8 * (i % 10) - 3.6;
        throng_send(self, VEC3(x, 0, z), VEC3(-x, 0, z));
    }
    throng_arrive(self, 180);
}
END_TEST

START_TEST(a_giant_and_a_sprinter_cross_a_dense_crowd) {
    open_square(30);
    for (uint32_t i = 0; i < 120; i++) {
        uint32_t rank = i / 12;
        throng_add(self, VEC3(12 + 0.6 * rank, 0, 12 + 0.6 * (i % 12)), (wend_walker_def){0});
    }
    wend_walker_def def = {.flags = WEND_WALKER_HAS_GOAL, .radius = 2, .goal = {27, 0, 15}};
    throng_add(self, VEC3(8, 0, 15), def);
    def = (wend_walker_def){.flags = def.flags, .max_speed = 8, .goal = {15, 0, 28}};
    throng_add(self, VEC3(15, 0, 1), def);
    throng_arrive(self, 60);
}
END_TEST

START_TEST(walkers_that_meet_in_a_passage_for_one_sort_it_out) {
    self = throng_on_tiles(".....            ...../.....            ...../......................"
                           "/.....            ...../.....            .....",
                           0.6F);
    self->arrivals_leave = true;
    for (int32_t i = 0; i <= _i; i++) {
        throng_send(self, VEC3(5.5 - i, 0, 1.5), VEC3(12.5, 0, 1.5));
        throng_send(self, VEC3(7.7 + i, 0, 1.5), VEC3(0.7, 0, 1.5));
    }
    throng_arrive(self, 30 + 15 * _i);
}
END_TEST

START_TEST(one_gets_out_of_a_dead_end_that_another_is_bound_for) {
    self = throng_on_tiles("..................../..........................."
                           "/..................../....................",
                           0.6F);
    throng_send(self, VEC3(13, 0, 0.9), VEC3(15.9, 0, 0.9));
    throng_send(self, VEC3(15.5, 0, 0.9), VEC3(1, 0, 1));
    throng_arrive(self, 90);
}
END_TEST

START_TEST(walkers_on_one_point_separate) {
    open_square(20);
    self->may_overlap = true;
    for (uint32_t i = 0; i < (_i == 2 ? 80 : 10); i++)
        throng_add(self, VEC3(10, 0, 10),
                   (wend_walker_def){.flags = _i == 1 ? WEND_WALKER_HAS_GOAL : 0,
                                     .goal = VEC3(19, 0, 19)});
    throng_run(self, _i == 2 ? 20 : 5);
    ck_assert_double_ge(throng_least_gap(self), 0);
}
END_TEST

START_TEST(walkers_on_different_storeys_do_not_swerve) {
    course* site = course_new();
    course_add_tiles(site, ".", 10, 0);
    course_add_tiles(site, ".", 10, 2.5F);
    self = throng_new(site, NULL);
    wend_walker_def def = {.flags = WEND_WALKER_HAS_GOAL, .noise = -1, .goal = {9, 0, 5}};
    member* below = throng_add(self, VEC3(1, 0, 5), def);
    def.goal = VEC3(1, 2.5, 5);
    member* above = throng_add(self, VEC3(9, 2.5, 5), def);
    for (uint32_t step = 0; step < 70; step++) {
        throng_step(self);
        ck_assert(fabsf(below->state.position.z - 5) + fabsf(above->state.position.z - 5) < 1e-3F);
    }
    throng_arrive(self, 1);
}
END_TEST

START_TEST(a_walker_that_replans_every_step_keeps_going_forward) {
    self = throng_on_tiles("..../   ./..../.   /....", 1.5F);
    member* agent = throng_send(self, VEC3(0.7, 0, 0.7), VEC3(5.3, 0, 6.7));
    if (_i) throng_set_tactics(self, (wend_crowd_tactics){.replan_rate = 10});
    uint32_t steps = 0;
    for (; agent->state.activity != WEND_WALKER_ARRIVED; steps++) {
        if (!_i)
            wend_crowd_set_agent(self->site->level, self->crowd, agent->handle, &agent->def, NULL);
        throng_step(self);
        if (steps > 5 && agent->state.distance_left > 1)
            ck_assert_double_gt(level_distance(agent->state.velocity, VEC3(0, 0, 0)), 0.8);
        ck_assert_uint_lt(steps, 160);
    }
    wend_crowd_info info = {.struct_size = sizeof info};
    wend_crowd_get_info(self->crowd, &info);
    ck_assert_uint_ge(info.replans, steps - 1);
}
END_TEST

START_TEST(the_crowd_goes_round_mud_as_the_path_does) {
    course* site = course_new();
    course_add_tiles(site, ".", 20, 0);
    course_add_mud(site, VEC3(10, 0, 10), 3, 10);
    self = throng_new(site, NULL);
    wend_filter cheap = {.struct_size = sizeof cheap, .costs[1] = 1};
    if (_i) self->step.filter = &cheap;
    for (uint32_t i = 0; i < 4; i++)
        throng_send(self, VEC3(1 + 1.2 * i, 0, 9), VEC3(15 + 1.2 * i, 0, 9));
    double deepest = 0;
    for (uint32_t step = 0; step < 160; step++) {
        throng_step(self);
        for (uint32_t i = 0; i < 4; i++) {
            wend_vec3 at = self->members[i].state.position;
            deepest = fmax(deepest, 3 - fmaxf(fabsf(at.x - 10), fabsf(at.z - 10)));
        }
    }
    throng_arrive(self, 5);
    ck_assert(_i ? deepest > 1.5 : deepest < 0.5);
}
END_TEST

START_TEST(a_walker_goes_round_barrels_that_it_cannot_pass_between) {
    self = throng_on_tiles("........./........./........./... . .../........./........./.........",
                           0.5F);
    throng_add(
        self, VEC3(2.25, 0, 0.6),
        (wend_walker_def){.flags = WEND_WALKER_HAS_GOAL, .radius = 0.5F, .goal = {2.25F, 0, 2.9F}});
    throng_arrive(self, 10);
}
END_TEST

START_TEST(a_shut_off_goal_is_never_reported_as_reached) {
    self = throng_on_tiles("... .", 2);
    member* agent = throng_send(self, VEC3(1, 0, 1), VEC3(9, 0, 1));
    throng_run(self, 10);
    ck_assert_uint_eq(agent->state.activity, WEND_WALKER_WAITING);
    ck_assert_uint_eq(agent->state.status, WEND_PARTIAL);
    ck_assert_float_gt(agent->state.position.x, 5.2F);
    wend_crowd_info info = {.struct_size = sizeof info};
    wend_crowd_get_info(self->crowd, &info);
    ck_assert_uint_le(info.replans, 3);
}
END_TEST

// Mixed sizes, speeds and step lengths, on floors with storeys, ramps and spirals.
START_TEST(mixed_crowds_arrive_on_random_levels) {
    self = throng_new(course_random(_i), NULL);
    self->arrivals_leave = true;
    self->step.seconds = _i % 3 ? 0.1F : _i % 2 ? 0.25F : 0.04F;
    uint64_t seed = (uint64_t)_i;
    for (uint32_t tries = 0; tries < 200 && self->count < 24; tries++) {
        wend_walker_def def = {.flags = WEND_WALKER_HAS_GOAL,
                               .radius = 0.15F + 0.2F * wendi_random_unit(&seed),
                               .max_speed = 1 + 2 * wendi_random_unit(&seed),
                               .max_acceleration = 3 + 6 * wendi_random_unit(&seed)};
        wend_vec3 start = course_place(self->site, def.radius + 0.01, &seed);
        def.goal = course_place(self->site, def.radius + 0.01, &seed);
        self->site->options.radius = def.radius + 0.01F;
        bool is_good = wend_walk_reachable(self->site->level, NULL, start, def.goal,
                                           &self->site->options) == WEND_OK;
        for (uint32_t i = 0; i < self->count; i++)
            is_good &= level_distance(start, self->members[i].state.position) > 0.75;
        if (is_good) throng_add(self, start, def);
    }
    ck_assert_uint_gt(self->count, 3);
    throng_arrive(self, 240);
}
END_TEST

START_TEST(links_are_crossed_unless_they_are_closed) {
    course* site = course_new();
    course_add_tiles(site, ".", 6, 0);
    course_add_tiles(site, " .", 7, 3);
    course_add_link(site, VEC3(5, 0, 3), VEC3(8, 3, 3), 0, false);
    self = throng_new(site, NULL);
    self->may_overlap = true;
    wend_filter closed = {.struct_size = sizeof closed, .closed_areas = UINT32_MAX};
    for (uint32_t i = 0; i < 4; i++) throng_send(self, VEC3(1, 0, 1 + i), VEC3(13, 3, 1 + i));
    throng_send(self, VEC3(12, 3, 6), VEC3(1, 0, 5.5));
    throng_step(self);
    self->step.filter = &closed;
    throng_run(self, 10);
    ck_assert_uint_eq(self->links_taken, 0);
    self->step.filter = NULL;
    throng_arrive(self, 40);
    ck_assert_uint_eq(self->links_taken, 5);
    ck_assert_float_eq_tol(self->members[0].state.position.y, 3, 1e-3F);
}
END_TEST

START_TEST(a_door_turns_walkers_back_and_lets_them_on) {
    self = throng_on_tiles("...../.   ./.....", 2);
    throng_set_tactics(self, (wend_crowd_tactics){.flags = (uint32_t)_i});
    member* agent = throng_send(self, VEC3(1, 0, 1), VEC3(9, 0, 1));
    throng_run(self, 1);
    throng_block(self, 6, -1, 6.2, 2.5);
    wend_handle far_door = throng_block(self, 6, 3.5, 6.2, 7);
    for (uint32_t step = 0; step < 150; step++) {
        throng_step(self);
        ck_assert_float_le(agent->state.position.x, 5.75F);
    }
    ck_assert_uint_eq(agent->state.status, WEND_PARTIAL);
    wend_overlay_set_open(self->site->level, self->overlay, far_door, true, NULL);
    ck_assert_double_gt(throng_arrive(self, 25), 4);
}
END_TEST

START_TEST(an_obstacle_that_drops_in_front_stops_a_walker_and_one_on_top_is_left) {
    open_square(20);
    self->may_jolt = true;
    member* runner = throng_send(self, VEC3(2, 0, 5), VEC3(18, 0, 5));
    member* idler = throng_add(self, VEC3(10, 0, 15), (wend_walker_def){0});
    throng_run(self, 2);
    double face = runner->state.position.x + 0.27;
    throng_block(self, face, 3, face + 0.1, 7);
    throng_block(self, 8, 13, 13, 18);
    for (uint32_t step = 0; step < 60; step++) {
        throng_step(self);
        wend_vec3 at = runner->state.position;
        ck_assert_double_ge(
            hypot(fmax(fmax(face - at.x, at.x - face - 0.1), 0), fmax(fabsf(at.z - 5) - 2, 0)),
            0.25);
    }
    throng_arrive(self, 15);
    ck_assert_float_le(fminf(idler->state.position.x - 8, idler->state.position.z - 13), -0.249F);
    ck_assert_uint_eq(idler->state.activity, WEND_WALKER_IDLE);
}
END_TEST

START_TEST(wanderers_keep_off_a_box_while_others_come_and_go) {
    self = throng_on_tiles("..../. ../....", 4);
    throng_block(self, 9, 4, 12, 6);
    for (uint32_t i = 0; i < 20; i++)
        throng_add(self, VEC3(0.6 + 0.75 * i, 0, 1),
                   (wend_walker_def){.flags = WEND_WALKER_WANDERS});
    self->may_jolt = true;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 60; round++) {
        double x = 15 * wendi_random_unit(&seed), z = 7 + 4 * wendi_random_unit(&seed);
        wend_handle passing = throng_block(self, x, z, x + 1, z + 1);
        for (uint32_t step = 0; step < 15; step++) {
            throng_step(self);
            for (uint32_t i = 0; i < self->count; i++) {
                wend_vec3 at = self->members[i].state.position;
                ck_assert(hypot(fmax(fabs(at.x - 10.5) - 1.5, 0), fmax(fabs(at.z - 5.0) - 1, 0)) >=
                          0.25);
            }
        }
        wend_overlay_remove(self->site->level, self->overlay, passing, NULL);
    }
}
END_TEST

START_TEST(walkers_get_out_of_a_hazards_way) {
    open_square(40);
    for (uint32_t i = 0; i < 6; i++)
        throng_add(self, VEC3(20 + i, 0, 19.4 + 0.3 * i), (wend_walker_def){0});
    throng_send(self, VEC3(32, 0, 20), VEC3(5, 0, 20));
    wend_hazard car = {.position = {0, 0, 20}, .velocity = {5, 0, 0}, .radius = 1.2F};
    self->step.hazards = &car;
    self->step.hazard_count = 1;
    for (uint32_t step = 0; step < 80; step++) {
        throng_step(self);
        car.position.x += 0.5F;
        for (uint32_t i = 0; i < self->count; i++)
            ck_assert_double_ge(level_distance(self->members[i].state.position, car.position),
                                1.45);
    }
    throng_arrive(self, 20);
}
END_TEST

START_TEST(a_group_stays_together_through_doors) {
    self = throng_on_tiles(
        "..... ...../.........../..... ...../..... ...../.     ...../...........", 1.6F);
    member* leader = throng_send(self, VEC3(2, 0, 5), VEC3(16, 0, 8));
    for (uint32_t i = 0; i < 3; i++)
        throng_add(
            self, VEC3(1 + i, 0, 4),
            (wend_walker_def){.leader = leader->handle, .max_speed = 1.4F - 0.2F * (float)i});
    for (uint32_t step = 0; step < 300; step++) {
        throng_step(self);
        for (uint32_t i = 1; i < 4; i++)
            ck_assert_double_lt(
                level_distance(self->members[i].state.position, leader->state.position), 4);
    }
    throng_arrive(self, 1);
    ck_assert_uint_eq(self->members[3].state.activity, WEND_WALKER_IN_GROUP);
    wend_crowd_remove_agent(self->crowd, leader->handle);
    leader->is_present = false;
    throng_step(self);
    ck_assert_uint_eq(self->members[3].state.activity, WEND_WALKER_IDLE);
}
END_TEST

START_TEST(wanderers_keep_walking_and_reach_every_street) {
    self = throng_on_tiles("......./. . . ./......./. . . ./.......", 3);
    for (uint32_t i = 0; i < 12; i++)
        throng_add(self, VEC3(1 + 1.7 * i, 0, 1.5),
                   (wend_walker_def){.flags = WEND_WALKER_WANDERS});
    uint64_t visited = 0;
    double walked = 0;
    for (uint32_t step = 0; step < 2500; step++) {
        throng_step(self);
        for (uint32_t i = 0; i < self->count; i++) {
            const wend_walker_state* state = &self->members[i].state;
            visited |=
                1ULL << ((uint32_t)(state->position.z / 3) * 7 + (uint32_t)(state->position.x / 3));
            walked += 0.1 * level_distance(state->velocity, VEC3(0, 0, 0));
        }
    }
    ck_assert_int_eq(__builtin_popcountll(visited), 29);
    ck_assert_double_gt(walked / 12 / 250, 1.15);
}
END_TEST

START_TEST(side_and_clearance_are_kept_where_there_is_room) {
    self = throng_on_tiles("......", 6);
    wend_walker_def def = {
        .flags = WEND_WALKER_HAS_GOAL, .noise = -1, .side = 1, .goal = {34, 0, 3}};
    member* right = throng_add(self, VEC3(2, 0, 3), def);
    def =
        (wend_walker_def){.flags = def.flags, .noise = -1, .clearance = 1.2F, .goal = {2, 0, 0.3F}};
    member* shy = throng_add(self, VEC3(34, 0, 0.3), def);
    throng_run(self, 8);
    // With y up, the right of +x is +z.
    ck_assert_float_eq_tol(right->state.position.z, 4, 0.1F);
    ck_assert_float_gt(shy->state.position.z, 0.9F);
    throng_arrive(self, 20);
}
END_TEST

START_TEST(a_walker_that_keeps_to_one_side_gets_round_a_hairpin) {
    self = throng_new(course_random(328), NULL);
    throng_add(self, VEC3(4, 3, 9),
               (wend_walker_def){.flags = WEND_WALKER_HAS_GOAL,
                                 .radius = 0.1F,
                                 .max_speed = 0.8F,
                                 .side = _i ? 0.75F : -0.75F,
                                 .goal = {5.4F, 6, 3.3F}});
    throng_arrive(self, 40);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("crowd scenes");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, two_swap_ends_along_one_line, 0, 4);
    tcase_add_test(tests, a_hundred_each_way_pass_a_door);
    tcase_add_test(tests, a_giant_and_a_sprinter_cross_a_dense_crowd);
    tcase_add_loop_test(tests, walkers_that_meet_in_a_passage_for_one_sort_it_out, 0, 3);
    tcase_add_test(tests, one_gets_out_of_a_dead_end_that_another_is_bound_for);
    tcase_add_loop_test(tests, walkers_on_one_point_separate, 0, 3);
    tcase_add_test(tests, walkers_on_different_storeys_do_not_swerve);
    tcase_add_loop_test(tests, a_walker_that_replans_every_step_keeps_going_forward, 0, 2);
    tcase_add_loop_test(tests, the_crowd_goes_round_mud_as_the_path_does, 0, 2);
    tcase_add_test(tests, a_walker_goes_round_barrels_that_it_cannot_pass_between);
    tcase_add_test(tests, a_shut_off_goal_is_never_reported_as_reached);
    tcase_add_loop_test(tests, mixed_crowds_arrive_on_random_levels, 0, 20);
    tcase_add_test(tests, links_are_crossed_unless_they_are_closed);
    tcase_add_loop_test(tests, a_door_turns_walkers_back_and_lets_them_on, 0, 2);
    tcase_add_test(tests, an_obstacle_that_drops_in_front_stops_a_walker_and_one_on_top_is_left);
    tcase_add_test(tests, wanderers_keep_off_a_box_while_others_come_and_go);
    tcase_add_test(tests, walkers_get_out_of_a_hazards_way);
    tcase_add_test(tests, a_group_stays_together_through_doors);
    tcase_add_test(tests, wanderers_keep_walking_and_reach_every_street);
    tcase_add_test(tests, side_and_clearance_are_kept_where_there_is_room);
    tcase_add_loop_test(tests, a_walker_that_keeps_to_one_side_gets_round_a_hairpin, 0, 2);
    return suite;
}
