// Seeded sequences of changes, against exact geometry and a fresh bake of the same footprint.
#include "platform/random.h"
#include "tests/runtime/overlay/gap_oracle.h"

#include <math.h>

enum { STEPS = 40, PAIRS = 40, SEEDS = 60 };

// The documented tolerance. A radius this near to the largest that fits may get either answer.
#define TOLERANCE 1e-3

// Negative inside a wall or obstacle, or outside the outline.
static double room_at(const game* state, wend_vec3 point) {
    double least = INFINITY;
    for (uint32_t i = 0; i < state->ring_count; i++) {
        double gap = distance_to_sides(&state->rings[i], point, point);
        least = fmin(least, is_inside(&state->rings[i], point) == (i == 0) ? gap : -gap);
    }
    return least;
}

static double path_clearance(const game* state) {
    double least = room_at(state, state->place->points[0]);
    for (uint32_t i = 0; i < state->ring_count; i++)
        least = fmin(least, yard_clearance(state->place, &state->rings[i]));
    return least;
}

static bool can_reach(yard* place, wend_vec3 start, wend_vec3 goal, double radius) {
    wend_walk_options options = place->options;
    options.radius = (float)fmax(radius, 0);
    return wend_walk_reachable(place->baked.level, place->context, start, goal, &options) ==
           WEND_OK;
}

static gap_oracle oracle;

// The largest disk that can move between two points. Negative if either is not on the floor.
static double largest_radius(const game* state, wend_vec3 start, wend_vec3 goal) {
    return fmin(fmin(room_at(state, start), room_at(state, goal)),
                gap_oracle_radius(&oracle, start, goal));
}

static void judge_narrowest_place(game* state, yard* fresh) {
    wend_vec3 start = game_random_point(state), goal = game_random_point(state);
    double largest = largest_radius(state, start, goal);
    for (uint32_t i = 0; i < 2; i++) {
        yard* place = i ? fresh : state->place;
        const char* name = i ? "the fresh bake" : "the overlay";
        REQUIRE(largest < TOLERANCE || can_reach(place, start, goal, largest - TOLERANCE),
                "%s stops radius %g", name, largest);
        REQUIRE(!can_reach(place, start, goal, fmax(largest, 0) + TOLERANCE),
                "%s lets more than radius %g through", name, largest);
    }
}

// Returns whether there was a path.
static bool judge_pair(game* state, yard* fresh) {
    wend_vec3 start = game_random_point(state), goal = game_random_point(state);
    uint32_t kind = wendi_random_below(&state->seed, 4);
    float radius = kind == 0 ? 0 : (float)between(state, 0.01, 0.25 * kind);
    wend_status status = yard_walk(state->place, start, goal, radius);
    if (status == WEND_OK) {
        REQUIRE(path_clearance(state) >= radius - TOLERANCE, "a path of radius %g keeps only %g",
                (double)radius, path_clearance(state));
        REQUIRE_STATUS(yard_check(state->place, NULL), WEND_OK);
        REQUIRE(can_reach(fresh, start, goal, radius - TOLERANCE), "radius %g leaks",
                (double)radius);
    } else if (status == WEND_BAD_START || status == WEND_BAD_GOAL) {
        double room = room_at(state, status == WEND_BAD_START ? start : goal);
        REQUIRE(room < radius + TOLERANCE, "radius %g is refused with %g of room", (double)radius,
                room);
    } else {
        REQUIRE_STATUS(status, WEND_UNREACHABLE);
        REQUIRE(largest_radius(state, start, goal) < radius + TOLERANCE,
                "a way for radius %g is missed", (double)radius);
    }
    return status == WEND_OK;
}

// The last path must stay good exactly while it keeps its radius.
static void judge_old_path(game* state) {
    if (state->place->path.point_count == 0) return;
    double spare = path_clearance(state) - state->place->options.radius;
    if (spare < -TOLERANCE) REQUIRE_STATUS(yard_check(state->place, NULL), WEND_BLOCKED);
    if (spare > TOLERANCE) REQUIRE_STATUS(yard_check(state->place, NULL), WEND_OK);
}

START_TEST(changes_agree_with_exact_geometry) {
    game state = game_of_seed((uint32_t)_i);
    uint64_t untouched = yard_answers(state.place, SIDE);
    uint32_t paths = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        change_something(&state);
        judge_old_path(&state);
        gap_oracle_build(&oracle, &state);
        yard* fresh = yard_of_rings(state.rings, state.ring_count, NULL, NULL);
        fresh->options.overlay = NULL;
        for (uint32_t pair = 0; pair < PAIRS; pair++) {
            judge_narrowest_place(&state, fresh);
            paths += judge_pair(&state, fresh);
        }
        yard_free(fresh);
    }
    ck_assert_uint_gt(paths, STEPS);
    remove_obstacles(&state);
    ck_assert_uint_eq(yard_answers(state.place, SIDE), untouched);
    yard_free(state.place);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("random changes");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, changes_agree_with_exact_geometry, 0, test_sample(SEEDS));
    return suite;
}
