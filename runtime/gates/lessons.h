// What a way through a tile is thought to cost: what the bake measured, and what legs have taught.
#ifndef WENDI_GATES_LESSONS_H
#define WENDI_GATES_LESSONS_H

#include "runtime/gates/ends.h"
#include "runtime/gates/route.h"
#include "runtime/gates/window.h"

typedef struct wendi_lesson {
    uint32_t cell;
    uint16_t entry, exit;
    float detour;    // INFINITY if there is no way
    uint32_t beyond; // the gate that the exit leads to
} wendi_lesson;

// In the order of their cells.
typedef struct wendi_lessons {
    wendi_lesson* items;
    uint32_t count, capacity;
} wendi_lessons;

// One tile, with its lessons.
typedef struct wendi_tile_lore {
    wendi_gatehouse house;
    const wendi_gatekeeper* keeper;
    const wendi_gate_end* ends;
    const wendi_lesson *first, *end;
} wendi_tile_lore;

// False if there is no room for it.
bool wendi_learn(wendi_lessons* lessons, wendi_lesson lesson);

// For when a cell's gates are numbered anew.
void wendi_forget_gates(wendi_lessons* lessons, uint32_t cell);

wendi_tile_lore wendi_lore_of(const wendi_gatekeeper* keeper, const wendi_lessons* lessons,
                              const wendi_gate_end ends[2], wendi_gatehouse house);

WENDI_INLINE float wendi_baked_detour(const wendi_tile_lore* lore, uint32_t entry, uint32_t exit) {
    const wendi_gatehouse* house = &lore->house;
    if (entry >= house->count || exit >= house->count) return 0;
    if (house->origins) {
        entry = house->origins[entry];
        exit = house->origins[exit];
        if (wendi_max_u32(entry, exit) >= wendi_gate_count(house->measured)) return 0;
    }
    if (entry == exit) return 0;
    float code = wendi_detours_of(house->measured)[wendi_pair_index(entry, exit)];
    return code * code * lore->keeper->detour_unit;
}

// How much more than its straight line the way between two gates or ends is thought to cost.
float wendi_expected_detour(const wendi_tile_lore* lore, uint32_t entry, uint32_t exit,
                            uint32_t beyond);

// The mean of the rates at two gates or ends.
float wendi_expected_rate(const wendi_tile_lore* lore, uint32_t entry, uint32_t exit);

#endif
