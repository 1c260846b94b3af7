// A crowd on floor that its filter closes.
#include "tests/runtime/crowd/throng.h"

static const wend_filter filter = {.struct_size = sizeof filter, .closed_areas = 1U << 1};

static bool is_wet(wend_vec3 at) {
    return fabsf(at.x - 20) < 5 && (fabsf(at.z - 4) < 5 || fabsf(at.z - 16) < 5);
}

// Two ponds leave a ford 2 wide.
static throng* throng_by_ponds(void) {
    course* site = course_new();
    course_add_tiles(site, "..../....", 10, 0);
    course_add_mud(site, VEC3(20, 0, 4), 5, 1);
    course_add_mud(site, VEC3(20, 0, 16), 5, 1);
    throng* self = throng_new(site, NULL);
    self->step.filter = &filter;
    self->arrivals_leave = true;
    return self;
}

START_TEST(nobody_is_pushed_off_a_ford) {
    throng* self = throng_by_ponds();
    for (uint32_t i = 0; i < 40; i++) {
        uint32_t row = i / 2 % 10, column = i / 20;
        double x = i % 2 ? 8.0 + column : 32.0 - column;
        throng_send(self, VEC3(x, 0, 1 + 2 * row), VEC3(40 - x, 0, 1 + 2 * row));
    }
    for (uint32_t step = 0; step < 600; step++) {
        throng_step(self);
        for (uint32_t i = 0; i < self->count; i++)
            REQUIRE(!is_wet(self->members[i].state.position), "agent %u is wet in step %u", i,
                    step);
    }
    throng_arrive(self, 60);
    throng_free(self);
}
END_TEST

START_TEST(a_walker_leaves_floor_that_is_closed_under_it) {
    throng* self = throng_by_ponds();
    throng_send(self, VEC3(17, 0, 5), VEC3(35, 0, 5));
    throng_run(self, 5);
    ck_assert(!is_wet(self->members[0].state.position));
    throng_arrive(self, 30);
    throng_free(self);
}
END_TEST

START_TEST(wanderers_choose_goals_on_open_floor) {
    course* site = course_new();
    course_add_tiles(site, "......../. .... ./. .... ./........", 5, 0);
    course_add_mud(site, VEC3(20, 0, 4), 5, 1);
    course_add_mud(site, VEC3(20, 0, 16), 5, 1);
    throng* self = throng_new(site, NULL);
    self->step.filter = &filter;
    double walked[10] = {0};
    for (int32_t i = 0; i < COUNT_OF(walked); i++)
        throng_add(self, VEC3(i % 2 ? 3 : 37, 0, 1 + 2 * i),
                   (wend_walker_def){.flags = WEND_WALKER_WANDERS});
    for (uint32_t step = 0; step < 1200; step++) {
        throng_step(self);
        for (uint32_t i = 0; i < self->count; i++) {
            const wend_walker_state* state = &self->members[i].state;
            REQUIRE((state->status == WEND_OK || state->status == WEND_PENDING) &&
                        !is_wet(state->position),
                    "agent %u is wet, or wants to be, in step %u", i, step);
            walked[i] += 0.1 * level_distance(state->velocity, VEC3(0, 0, 0));
        }
    }
    // Of the 168 that their speed allows.
    for (uint32_t i = 0; i < self->count; i++) ck_assert_double_gt(walked[i], 120);
    throng_free(self);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("crowds on closed floor");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, nobody_is_pushed_off_a_ford);
    tcase_add_test(tests, a_walker_leaves_floor_that_is_closed_under_it);
    tcase_add_test(tests, wanderers_choose_goals_on_open_floor);
    return suite;
}
