#include "tests/runtime/game.h"

#include "platform/random.h"

#include <math.h>

double between(game* state, double least, double most) {
    return least + (most - least) * wendi_random_unit(&state->seed);
}

static polygon random_polygon(game* state) {
    double x = between(state, -1, SIDE), z = between(state, -1, SIDE);
    double width = between(state, 1, 6), depth = between(state, 1, 4);
    uint32_t count = 3 + wendi_random_below(&state->seed, 14);
    if (state->is_on_grid)
        return turned(rectangle(floor(x), floor(z), floor(width), floor(depth)), state->angle);
    if (count > 8) return regular_polygon(x, z, depth / 2, count, width);
    if (count % 2) return regular_polygon(x, z, width / 2, count, depth);
    double angle = between(state, 0, M_PI);
    polygon middle = turned((polygon){{x, z}, 1}, -angle);
    return turned(rectangle(middle.points[0], middle.points[1], 2 * width, depth / 20), angle);
}

wend_vec3 game_random_point(game* state) {
    double x = between(state, 0, SIDE);
    polygon at = turned((polygon){{x, between(state, 0, SIDE)}, 1}, state->angle);
    return VEC3(at.points[0], 0, at.points[1]);
}

void change_something(game* state) {
    uint32_t index = 1 + WALLS + wendi_random_below(&state->seed, SLOTS);
    if (index >= state->ring_count) {
        index = state->ring_count++;
        state->rings[index] = random_polygon(state);
        state->handles[index] = yard_add(state->place, state->rings[index]);
    } else if (wendi_random_below(&state->seed, 4)) {
        state->rings[index] = random_polygon(state);
        REQUIRE_STATUS(yard_move(state->place, state->handles[index], state->rings[index]),
                       WEND_OK);
    } else {
        REQUIRE_STATUS(yard_remove(state->place, state->handles[index]), WEND_OK);
        state->rings[index] = state->rings[--state->ring_count];
        state->handles[index] = state->handles[state->ring_count];
    }
}

game game_of_seed(uint32_t seed) {
    game state = {.seed = seed, .is_on_grid = seed % 3 > 0, .ring_count = 1};
    state.angle = seed % 3 == 2 ? between(&state, 0, 1) : 0;
    state.rings[0] = turned(rectangle(0, 0, SIDE, SIDE), state.angle);
    while (state.ring_count <= WALLS) state.rings[state.ring_count++] = random_polygon(&state);
    state.place = yard_of_rings(state.rings, state.ring_count, NULL, NULL);
    return state;
}

void remove_obstacles(game* state) {
    for (uint32_t i = 1 + WALLS; i < state->ring_count; i++)
        REQUIRE_STATUS(yard_remove(state->place, state->handles[i]), WEND_OK);
    state->ring_count = 1 + WALLS;
}
