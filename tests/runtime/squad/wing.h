// A squad in a scene. Every frame is judged by the oracles: nobody touches a wall, a volume or
// another, or breaks a limit.
#ifndef WEND_TESTS_RUNTIME_SQUAD_WING_H
#define WEND_TESTS_RUNTIME_SQUAD_WING_H

#include "tests/support/sky.h"

#include <wend/squad.h>

enum { WING_AGENTS = 24, WING_RATE = 60 };

typedef struct test_wing {
    test_sky sky;
    void* block;
    wend_squad* squad;
    wend_squad_step step;
    wend_handle handles[WING_AGENTS];
    wend_flier_state states[WING_AGENTS];
    int32_t count;
    uint64_t digest; // of every state so far
} test_wing;

// Takes over the grid. Its agents have radius 1 and the default limits.
test_wing* test_wing_new(test_grid grid);
void test_wing_free(test_wing* wing);

void test_wing_add(test_wing* wing, wend_vec3 position, wend_flier_def def);
void test_wing_send(test_wing* wing, wend_vec3 position, wend_vec3 goal);
void test_wing_remove(test_wing* wing, int32_t index);

// A frame that is not judged.
void test_wing_update(test_wing* wing);

// What touches already may go on touching, but by no more.
wend_status test_wing_frame(test_wing* wing);
void test_wing_fly(test_wing* wing, int32_t frames);

int32_t test_wing_count(const test_wing* wing, uint32_t activity);

// Flies until all have arrived, which must be within `seconds`.
void test_wing_arrive(test_wing* wing, int32_t seconds);

// A level of 200 x 60 x 100 voxels, with a wall `depth` thick from x = 100, and in it a square hole
// `width` wide round y = 30.5, z = 50.5.
test_grid test_holed_wall(int32_t depth, int32_t width);

#endif
