// Joins a query's ends to the gates of their tiles.
#ifndef WENDI_GATES_ENDS_H
#define WENDI_GATES_ENDS_H

#include "runtime/work/budget.h"
#include "runtime/world/traveller.h"

enum { WENDI_MAX_END_ROOTS = 6 };

typedef struct wendi_gate_end {
    wendi_terminus terminus;
    uint16_t roots[WENDI_MAX_END_ROOTS]; // of the gates that it may reach, if its tile is loaded
    uint32_t root_count;
} wendi_gate_end;

// Places those that are not yet marked as loaded. WEND_OK, WEND_BAD_START, WEND_BAD_GOAL, or
// WEND_UNREACHABLE if one of them is shut in its tile.
wend_status wendi_place_gate_ends(const wendi_traveller* traveller, const wend_vec3 wanted[2],
                                  wendi_gate_end ends[2], wendi_work* work);

// In a tile that is not loaded, an end may reach any gate.
static inline bool wendi_end_has_root(const wendi_gate_end* end, uint32_t root) {
    for (uint32_t i = 0; i < end->root_count; i++)
        if (end->roots[i] == root) return true;
    return !end->terminus.is_loaded;
}

#endif
