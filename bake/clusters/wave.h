// The queue of a wave that sweeps a whole cluster graph: a ring of buckets, one to each unit of
// distance (Dial's algorithm). Unlike a heap it costs the same at any size, and it knows which
// clusters come next, so it fetches them before a front that outgrows the caches needs them.
#ifndef WENDI_BAKE_CLUSTERS_WAVE_H
#define WENDI_BAKE_CLUSTERS_WAVE_H

#include "bake/clusters/graph.h"

enum { WENDI_WAVE_BUCKETS = 128 };

// How a wave enters a cluster. A wave that only counts steps needs just the first two fields.
typedef struct wendi_arrival {
    uint32_t cluster;
    float distance;
    uint32_t from;   // the cluster before, or WENDI_NONE at the start
    uint32_t portal; // of `from`
    float source[3]; // the last place where the wave turned
    float source_distance;
} wendi_arrival;

// Starts as zeroes but for the first three fields, and can be used again once it is empty.
typedef struct wendi_wave {
    wendi_pool* pool;
    const wendi_built_graph* graph;
    const float* distances; // by cluster; an arrival that no longer matches is dropped
    WENDI_ARRAY(wendi_arrival) buckets[WENDI_WAVE_BUCKETS];
    uint32_t reached; // the distance of the current bucket
    uint32_t taken;   // from the current bucket
    uint32_t waiting;
} wendi_wave;

// Running out of memory is recorded in the pool.
void wendi_wave_push(wendi_wave* wave, const wendi_arrival* arrival);

// Takes an arrival that is within one unit of the nearest. False if there is none.
bool wendi_wave_pop(wendi_wave* wave, wendi_arrival* arrival);

void wendi_wave_release(const wendi_wave* wave);

#endif
