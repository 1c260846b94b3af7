// A crowd on an estate whose tiles may stream, with every step judged by the list of its boxes.
#ifndef WEND_TESTS_RUNTIME_CROWD_CARAVAN_H
#define WEND_TESTS_RUNTIME_CROWD_CARAVAN_H

#include "tests/runtime/estate.h"

#include <wend/crowd.h>

enum { CARAVAN_AGENTS = 300, CARAVAN_ROOM = 1 << 22 };

typedef struct wayfarer {
    wend_handle handle;
    wend_walker_def def; // with its limits filled in
    wend_walker_state state;
    double arrived_at; // in seconds, or 0
} wayfarer;

typedef struct caravan {
    estate site;
    tenancy held;
    wend_crowd* crowd;
    wend_crowd_step step;
    bool may_jolt;
    double now;
    uint32_t count, last_link;
    wayfarer members[CARAVAN_AGENTS];
} caravan;

// As estate_baker, but for walkers alone.
wend_baker* caravan_baker(const estate* site, double tile_size);

// Takes over the baker. With a `tile_room` of 0 it has ample room and every tile, and else none.
caravan* caravan_new(const estate* site, wend_baker* baker, size_t tile_room);
void caravan_free(caravan* self);

wayfarer* caravan_add(caravan* self, wend_vec3 start, wend_walker_def def);
wayfarer* caravan_send(caravan* self, wend_vec3 start, wend_vec3 goal);

// Sends walkers of several sizes and speeds between random places.
void caravan_scatter(caravan* self, uint32_t count, uint64_t seed);

// The tile whose cell has a place.
uint32_t caravan_tile_at(const caravan* self, wend_vec3 place);

// Loads the tiles that the crowd wants. Returns how many those are.
uint32_t caravan_stream(caravan* self, float seconds);

// Loads the tiles of a bake of `site` that geometry in a box touches, and judges by it from now on.
void caravan_rebake(caravan* self, const estate* site, double tile_size, wend_vec3 min,
                    wend_vec3 max);

void caravan_step(caravan* self);
void caravan_run(caravan* self, double seconds);

uint64_t caravan_plans(const caravan* self);

#endif
