// Tells whether the baked gates join two ends, whatever the way costs. It spreads from both, a
// tile's joined gates at a time, so it stops as soon as the smaller side is seen to be shut in.
#ifndef WENDI_GATES_FLOOD_H
#define WENDI_GATES_FLOOD_H

#include "platform/arena.h"
#include "runtime/gates/ends.h"
#include "runtime/search/heap.h"

typedef struct wendi_gate_flood {
    const wendi_traveller* traveller;
    const wendi_gate_end* ends;
    wendi_work* work;
    uint64_t* slots; // a hash table of a cell, a root and the side that came to it; 0 is empty
    uint32_t slot_count, room;
    wendi_heap open[2];
    uint32_t side; // whose turn it is
    wend_status status;
    bool is_unsure; // it has met a tile with a one-way link within it
} wendi_gate_flood;

// `block` is aligned to 8.
void wendi_begin_gate_flood(wendi_gate_flood* flood, const wendi_traveller* traveller,
                            const wendi_gate_end ends[2], wendi_work* work, void* block,
                            uint64_t bytes);

// WEND_OK, WEND_PENDING, WEND_UNREACHABLE or WEND_OUT_OF_NODES.
wend_status wendi_run_gate_flood(wendi_gate_flood* flood);

// A whole flood, with room for about 1,300 tiles.
wend_status wendi_flood_on_stack(const wendi_traveller* traveller, const wendi_gate_end ends[2],
                                 bool* is_unsure);

#endif
