// Whatever wend_walk_reachable accepts has a path, up to the very widest walker.
#include "platform/random.h"
#include "tests/runtime/game.h"

#include <math.h>

static bool is_reachable(yard* place, wend_vec3 start, wend_vec3 goal, float radius) {
    place->options.radius = radius;
    return wend_walk_reachable(place->baked.level, place->context, start, goal, &place->options) ==
           WEND_OK;
}

static void judge_pair(game* state, yard* place) {
    wend_vec3 start = game_random_point(state), goal = game_random_point(state);
    if (!is_reachable(place, start, goal, 0)) return;
    float widest = 0;
    for (int32_t halvings = 0; halvings < 17; halvings++) {
        float wider = widest + ldexpf(1, -halvings);
        if (is_reachable(place, start, goal, wider)) widest = wider;
    }
    const float radii[] = {0, widest, fmaxf(widest - 3e-4F, 0),
                           widest * (float)between(state, 0, 1)};
    for (int32_t i = 0; i < COUNT_OF(radii); i++) {
        wend_status status = yard_walk(place, start, goal, radii[i]);
        REQUIRE(status == WEND_OK, "radius %.9g (%d) from " VEC3_FORMAT " to " VEC3_FORMAT ": %s",
                (double)radii[i], i, VEC3_PARTS(start), VEC3_PARTS(goal), wend_status_name(status));
        for (uint32_t ring = 0; ring < state->ring_count; ring++)
            REQUIRE(yard_clearance(place, &state->rings[ring]) >= radii[i] - 1e-3,
                    "too near a wall");
    }
}

START_TEST(a_way_that_is_reachable_is_found) {
    game state = game_of_seed((uint32_t)_i);
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t step = 0; step < 10; step++) change_something(&state);
        yard* fresh = yard_of_rings(state.rings, state.ring_count, NULL, NULL);
        fresh->options.overlay = NULL;
        for (uint32_t pair = 0; pair < 40; pair++)
            judge_pair(&state, pair % 4 ? fresh : state.place);
        yard_free(fresh);
    }
    yard_free(state.place);
}
END_TEST

// A wall across the yard in two parts, of which one is a wedge that all but touches the other.
START_TEST(a_slit_is_shut_or_has_a_way) {
    game state = {.seed = (uint64_t)_i, .ring_count = 3};
    for (uint32_t round = 0; round < 10; round++) {
        double tip = between(&state, 6, 10), gap = between(&state, -1e-4, round % 2 ? 2e-4 : 1e-3);
        double far = round % 3 ? between(&state, 0.001, 3) : between(&state, 0, 1e-3);
        double edge = round % 4 ? between(&state, 0.5, 3) : between(&state, -3e-4, 1e-3);
        state.angle = between(&state, 0, M_PI);
        state.rings[0] = rectangle(0, 0, SIDE, SIDE);
        state.rings[1] = (polygon){{4, -1, tip + edge, -1, tip + edge, 8, 4, 8}, 4};
        state.rings[2] = (polygon){
            {tip, 8 + gap, tip + between(&state, -1, 3), SIDE + 1, 5, SIDE + 1, 5, 8 + gap + far},
            4};
        for (uint32_t i = 0; i < 3; i++) state.rings[i] = turned(state.rings[i], state.angle);
        uint32_t baked = 1 + wendi_random_below(&state.seed, 4);
        yard* place = yard_of_rings(state.rings, baked < 3 ? baked : 3, NULL, NULL);
        for (uint32_t i = baked; i < 3; i++) yard_add(place, state.rings[i]);
        for (uint32_t pair = 0; pair < 10; pair++) judge_pair(&state, place);
        yard_free(place);
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("tight ways");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_way_that_is_reachable_is_found, 0, test_sample(30));
    // In these a side is as long as the walker is wide, to the last bit or to within the skin.
    const int32_t hard[] = {113, 181, 262, 493};
    for (int32_t i = 0; i < COUNT_OF(hard); i++)
        tcase_add_loop_test(tests, a_way_that_is_reachable_is_found, hard[i], hard[i] + 1);
    tcase_add_loop_test(tests, a_slit_is_shut_or_has_a_way, 0, test_sample(60));
    // And here the foot of a corner rounds to beyond a needle.
    tcase_add_loop_test(tests, a_slit_is_shut_or_has_a_way, 69, 70);
    return suite;
}
