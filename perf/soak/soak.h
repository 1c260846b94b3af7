// The parts of a soak, and what is noted of each period. A call that fails ends the program.
#ifndef WEND_PERF_SOAK_H
#define WEND_PERF_SOAK_H

#include "perf/standalone/host.h"
#include "platform/random.h"

#include <math.h>
#include <wend/bake.h>
#include <wend/host.h>

enum { FRAME_RATE = 60, FRAMES_PER_CROWD_STEP = 6 };

// Of fliers or of walkers. Shares are of each agent's own limit.
typedef struct tally {
    double wall_gap, obstacle_gap, agent_gap; // the least, beyond the radii
    double speed_share, acceleration_share;   // the most
    double stall_seconds, trip_seconds;       // the longest, ended or not
    uint64_t off_floor, arrivals, links, plans, work, updates;
    uint64_t tile_loads, rebakes;
} tally;

static inline tally empty_tally(void) {
    return (tally){.wall_gap = 1, .obstacle_gap = 1, .agent_gap = 1};
}

// How an agent is getting on.
typedef struct progress {
    wend_vec3 anchor;
    double anchored_at, set_out_at;
} progress;

static inline double distance(wend_vec3 a, wend_vec3 b) {
    double x = (double)a.x - b.x, y = (double)a.y - b.y, z = (double)a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

// An agent stalls while it stays within `reach` of one place, and is not excused.
static inline void note_stall(progress* self, wend_vec3 position, double reach, bool is_excused,
                              double now, tally* out) {
    if (is_excused || distance(position, self->anchor) > reach) {
        self->anchor = position;
        self->anchored_at = now;
    }
    out->stall_seconds = fmax(out->stall_seconds, now - self->anchored_at);
}

static inline float draw(uint64_t* seed, double least, double most) {
    return (float)(least + (most - least) * wendi_random_unit(seed));
}

static inline void require(wend_status status, const char* call) {
    if (status != WEND_OK) fail(call, wend_status_name(status));
}

#define REQUIRE(call) require(call, #call)

// `plans` is the crowd's count of them after its last update.
static inline void update_crowd(const wend_level* level, wend_crowd* crowd,
                                const wend_overlay* overlay, uint64_t* plans, tally* out) {
    wend_crowd_step step = {.struct_size = sizeof step,
                            .seconds = (float)FRAMES_PER_CROWD_STEP / FRAME_RATE,
                            .overlay = overlay};
    REQUIRE(wend_crowd_update(level, crowd, &step, NULL));
    wend_crowd_info info = {.struct_size = sizeof info};
    REQUIRE(wend_crowd_get_info(crowd, &info));
    out->work += info.work;
    out->plans += info.replans - *plans;
    out->updates++;
    *plans = info.replans;
}

// Each `_end` empties its part, frees it, and returns the pool items that did not come back.

// fliers.c: hunters and couriers in a debris field, among moving blockers.
typedef struct fliers fliers;
fliers* fliers_begin(const wend_host* host, uint64_t seed);
void fliers_step(fliers* self, double now, tally* out);
uint64_t fliers_end(fliers* self);

// walkers.c: a crowd in a building, among changing fixtures.
typedef struct walkers walkers;
walkers* walkers_begin(const wend_host* host, uint64_t seed);
void walkers_step(walkers* self, double now, tally* out);
uint64_t walkers_end(walkers* self);

// townsfolk.c: a crowd in a world whose tiles load, unload and are baked again.
typedef struct townsfolk townsfolk;
townsfolk* townsfolk_begin(const wend_host* host, uint64_t seed);
void townsfolk_step(townsfolk* self, double now, tally* out);
uint64_t townsfolk_end(townsfolk* self);

// streaming.c: other levels, which are loaded, queried and unloaded by turns.
typedef struct streaming streaming;
typedef struct streaming_tally {
    uint64_t loads, changed_answers;
} streaming_tally;
streaming* streaming_begin(const wend_host* host, uint64_t seed);
void streaming_step(streaming* self, streaming_tally* out);
void streaming_end(streaming* self);

#endif
