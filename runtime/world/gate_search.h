// A* from gate to gate, over what the world always knows of its tiles.
//
// A node is a gate by which a tile is entered. Its place in the gate's window aims at the goal from
// its apex, the last place where the way had to bend, so costs follow straight lines and not the
// grid. What lies within a tile is only estimated. Where a leg proves that wrong, a lesson says so
// and the search runs again.
#ifndef WENDI_WORLD_GATE_SEARCH_H
#define WENDI_WORLD_GATE_SEARCH_H

#include "runtime/search/search.h"
#include "runtime/work/budget.h"
#include "runtime/world/route.h"
#include "runtime/world/window.h"

enum { WENDI_MAX_END_ROOTS = 6 };

typedef struct wendi_gate_end {
    wendi_terminus terminus;
    uint16_t roots[WENDI_MAX_END_ROOTS]; // of the gates that it may reach, if its tile is loaded
    uint32_t root_count;
} wendi_gate_end;

typedef struct wendi_lesson {
    uint32_t cell;
    uint16_t entry, exit;
    float detour;    // INFINITY if there is no way
    uint32_t beyond; // the gate that the exit leads to
} wendi_lesson;

// Beside each node.
typedef struct wendi_gate_trail {
    float apex[3];
    uint32_t cell;
    uint16_t gate;
    uint16_t exit; // of the parent's tile
} wendi_gate_trail;

typedef struct wendi_gate_search {
    const wendi_traveller* traveller;
    wendi_work* work;
    wendi_search pool;
    wendi_gate_trail* trails;
    wendi_lesson* lessons;
    uint32_t lesson_count, lesson_capacity;
    wendi_gate_end ends[2]; // the start and the goal

    bool is_backward; // from the goal, only to learn whether it is shut in
    bool is_full;
    uint32_t most_nodes;
    float weight;     // of the distance that is left
    uint32_t closest; // the node at the goal, or else the nearest to it
    float closest_way;
} wendi_gate_search;

void wendi_lay_out_gate_search(wendi_gate_search* search, wendi_arena* arena, uint64_t bytes);

// Sets an end's roots.
void wendi_join_gates(const wendi_traveller* traveller, wendi_gate_end* end, wendi_work* work);

void wendi_begin_gate_search(wendi_gate_search* search, bool is_backward, float weight,
                             uint32_t most_nodes);

// WEND_OK, WEND_PENDING, WEND_UNREACHABLE or WEND_OUT_OF_NODES.
wend_status wendi_run_gate_search(wendi_gate_search* search);

// False if there is no room for it.
bool wendi_learn(wendi_gate_search* search, wendi_lesson lesson);

// How much more than its straight line the way between two gates or ends is thought to cost.
float wendi_expected_detour(const wendi_gate_search* search, const wendi_gatehouse* house,
                            uint32_t entry, uint32_t exit, uint32_t beyond);

// The mean of the rates at two gates or ends.
float wendi_expected_rate(const wendi_traveller* traveller, const wendi_gatehouse* house,
                          uint32_t entry, uint32_t exit);

// gate_trace.c. Writes the way to the closest node over `route`, whose first legs keep their points
// if they are the same.
void wendi_trace_gates(const wendi_gate_search* search, wendi_world_route* route);

#endif
