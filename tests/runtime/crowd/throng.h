// A crowd on a course, with every step judged by the oracle against what crowd.h promises.
#ifndef WEND_TESTS_RUNTIME_CROWD_THRONG_H
#define WEND_TESTS_RUNTIME_CROWD_THRONG_H

#include "tests/runtime/course.h"

#include <wend/crowd.h>
#include <wend/overlay.h>

enum { THRONG_AGENTS = 600 };

typedef struct member {
    wend_handle handle;
    wend_walker_def def; // with its limits filled in
    wend_walker_state state;
    uint32_t tile;
    bool is_present;
} member;

typedef struct throng {
    course* site;
    void* block;
    void* overlay_block;
    wend_crowd* crowd;
    wend_overlay* overlay;
    wend_crowd_step step;
    bool arrivals_leave;
    bool may_overlap;
    bool may_jolt;
    uint32_t count, links_taken;
    member members[THRONG_AGENTS];
} throng;

// Bakes the course and takes it over. `def` may be NULL.
throng* throng_new(course* site, const wend_crowd_def* def);
throng* throng_on_tiles(const char* rows, float side);
void throng_free(throng* self);

void throng_set_tactics(throng* self, wend_crowd_tactics tactics);
member* throng_add(throng* self, wend_vec3 start, wend_walker_def def);
member* throng_send(throng* self, wend_vec3 start, wend_vec3 goal);

// A box on the ground plane, in the throng's overlay.
wend_handle throng_block(throng* self, double x0, double z0, double x1, double z1);

void throng_step(throng* self);
void throng_run(throng* self, double seconds);

// Fails unless every agent with a goal arrives in time. Returns the seconds that it took.
double throng_arrive(throng* self, double seconds);

// Of any two agents on one storey.
double throng_least_gap(const throng* self);

#endif
