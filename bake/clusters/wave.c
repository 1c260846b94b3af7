#include "bake/clusters/wave.h"

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

// The arrivals between one step of fetching and the next, which reads what that one fetched.
enum { FETCH_LEAD = 4 };

// One beyond the ring waits in its last bucket, and is pushed again from there.
void wendi_wave_push(wendi_wave* wave, const wendi_arrival* arrival) {
    uint32_t at = wendi_min_u32(wendi_max_u32((uint32_t)arrival->distance, wave->reached),
                                wave->reached + WENDI_WAVE_BUCKETS - 1);
    wave->waiting += WENDI_PUSH(wave->pool, wave->buckets[at % WENDI_WAVE_BUCKETS], *arrival);
}

WENDI_INLINE void fetch_ahead(const wendi_wave* wave, const wendi_arrival* next, uint32_t count) {
    if (count <= 3 * FETCH_LEAD) return;
    const wendi_cluster* clusters = wave->graph->clusters;
    const wendi_portal* portals = wave->graph->portals;
    const wendi_arrival *near = next + FETCH_LEAD, *middle = near + FETCH_LEAD,
                        *far = middle + FETCH_LEAD;
    PREFETCH(&clusters[far->cluster]);
    PREFETCH(&clusters[far->cluster + 1]);
    PREFETCH(&wave->distances[far->cluster]);
    PREFETCH(&portals[clusters[middle->cluster].first_portal]);
    PREFETCH(&portals[clusters[middle->cluster + 1].first_portal]);
    const wendi_cluster* cluster = &clusters[near->cluster];
    for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++) {
        PREFETCH(&clusters[wendi_portal_target(&portals[i])]);
        PREFETCH(&wave->distances[wendi_portal_target(&portals[i])]);
    }
}

bool wendi_wave_pop(wendi_wave* wave, wendi_arrival* arrival) {
    for (;;) {
        uint32_t slot = wave->reached % WENDI_WAVE_BUCKETS;
        uint32_t left = wave->buckets[slot].count - wave->taken;
        if (left == 0) {
            wave->buckets[slot].count = wave->taken = 0;
            if (wave->waiting == 0) break;
            wave->reached++;
            continue;
        }
        const wendi_arrival* next = &wave->buckets[slot].items[wave->taken++];
        wave->waiting--;
        fetch_ahead(wave, next, left);
        if (next->distance != wave->distances[next->cluster]) continue;
        *arrival = *next;
        if ((uint32_t)arrival->distance <= wave->reached) return true;
        wendi_wave_push(wave, arrival);
    }
    wave->reached = 0;
    return false;
}

void wendi_wave_release(const wendi_wave* wave) {
    for (uint32_t i = 0; i < WENDI_WAVE_BUCKETS; i++)
        wendi_release(wave->pool, wave->buckets[i].items);
}
