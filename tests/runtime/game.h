// A square yard with random walls, in which random obstacles come, move and go.
#ifndef WEND_TESTS_RUNTIME_GAME_H
#define WEND_TESTS_RUNTIME_GAME_H

#include "tests/runtime/yard.h"

enum { SIDE = 16, WALLS = 7, SLOTS = 12 };

typedef struct game {
    uint64_t seed;
    bool is_on_grid;
    double angle;
    polygon rings[1 + WALLS + SLOTS]; // the outline, the walls, then the obstacles in use
    uint32_t ring_count;
    wend_handle handles[1 + WALLS + SLOTS];
    yard* place;
} game;

// In turn, seeds give shapes anywhere, rectangles on a grid, and those on a turned grid, where
// sides that were meant to coincide only nearly do.
game game_of_seed(uint32_t seed);

double between(game* state, double least, double most);
wend_vec3 game_random_point(game* state);
void change_something(game* state);
void remove_obstacles(game* state);

#endif
