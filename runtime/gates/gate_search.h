// A* from gate to gate, over what the world always knows of its tiles.
//
// A node is a gate by which a tile is left. Its place in the gate's window aims at the goal from
// its apex, the last place where the way had to bend, so costs follow straight lines and not the
// grid. What lies within a tile is only estimated. Where a leg proves that wrong, a lesson says so
// and the search runs again.
#ifndef WENDI_GATES_GATE_SEARCH_H
#define WENDI_GATES_GATE_SEARCH_H

#include "runtime/gates/lessons.h"
#include "runtime/search/search.h"

// Beside each node.
typedef struct wendi_gate_trail {
    float apex[3];
    float offered; // its exits that promised no more than this have been
    uint32_t cell;
    uint16_t entry, exit; // of the cell; the start's exit is WENDI_ANY_GATE
    uint8_t faces;        // of the tiles beyond, a bit for each that has exits still to offer
} wendi_gate_trail;

typedef struct wendi_gate_search {
    wendi_gatekeeper keeper;
    wendi_work* work;
    wendi_search pool;
    wendi_gate_trail* trails;
    wendi_lessons lessons;
    wendi_gate_end ends[2]; // the start and the goal

    bool is_full;
    float weight;      // of the distance that is left
    float least_total; // that of the start
    // The way to the goal, or else to the tile nearest it: its last leg, and the node before that.
    wendi_gate_trail last;
    uint32_t before_last;
    float cost; // INFINITY short of the goal
    float closest_way;
} wendi_gate_search;

void wendi_lay_out_gate_search(wendi_gate_search* search, wendi_arena* arena, uint64_t bytes);

void wendi_begin_gate_search(wendi_gate_search* search, float weight);

// WEND_OK, WEND_PENDING, WEND_UNREACHABLE or WEND_OUT_OF_NODES; or WEND_BLOCKED, after which it can
// go on, once it has `most_nodes`.
wend_status wendi_run_gate_search(wendi_gate_search* search, uint32_t most_nodes);

static inline wendi_tile_lore wendi_search_lore(const wendi_gate_search* search, uint32_t cell) {
    return wendi_lore_of(&search->keeper, &search->lessons, search->ends,
                         wendi_gatehouse_of(search->keeper.traveller, cell));
}

// gate_trace.c. Writes the way over `route`, whose first legs keep their points
// if they are the same.
void wendi_trace_gates(const wendi_gate_search* search, wendi_world_route* route);

#endif
