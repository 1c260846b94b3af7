// A changed tile's gates while they are being made.
#ifndef WENDI_OVERLAY_GATE_BENCH_H
#define WENDI_OVERLAY_GATE_BENCH_H

#include "runtime/walk/query/query.h"

// In place of an origin, for an end of an overlay's link.
enum { WENDI_NO_ORIGIN = UINT16_MAX };

typedef struct wendi_bench_gate {
    wendi_gate gate; // whose node is a triangle of the tile's own navmesh, or WENDI_NONE
    uint16_t origin;
    uint8_t rank;
} wendi_bench_gate;

typedef struct wendi_gate_bench {
    const wendi_tiling* tiling;
    wendi_exact corner; // of the cell
    const wendi_gates* baked;
    // With the tile's own overlay, and its areas whatever they cost. No ground if it is not loaded.
    wendi_walk_query query;
    wendi_bench_gate* gates;
    wendi_gate_link* links;
    uint32_t count, capacity; // the count goes on past the capacity
    uint32_t link_count;
    // For the forests: by triangle, but for the first.
    uint64_t* ways;
    wendi_passage* passages;
    uint16_t* set_gates;
    uint8_t* ranks;
} wendi_gate_bench;

static inline void wendi_bench_add(wendi_gate_bench* bench, wendi_gate gate, uint32_t triangle,
                                   uint32_t origin) {
    gate.node = triangle;
    if (bench->count < bench->capacity)
        bench->gates[bench->count] = (wendi_bench_gate){gate, (uint16_t)origin, 0};
    bench->count++;
}

// gate_basins.c

// False if the place has no floor, or an obstacle covers it.
bool wendi_stand_near(const wendi_gate_bench* bench, wendi_exact place, wendi_stand* stand);

// A gate's `width` and `rate` at a stand.
wendi_gate wendi_gate_at_stand(const wendi_gate_bench* bench, const wendi_stand* stand);

// Adds the basins that obstacles and regions part a baked gate of a face into.
void wendi_split_gate(wendi_gate_bench* bench, uint32_t origin);

// gate_forest.c. Fills the passages, and gives the gates their parents.
void wendi_grow_forests(wendi_gate_bench* bench);

#endif
