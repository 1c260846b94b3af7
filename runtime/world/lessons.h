// What a way through a tile is thought to cost: what the bake measured, and what legs have taught.
#ifndef WENDI_WORLD_LESSONS_H
#define WENDI_WORLD_LESSONS_H

#include "runtime/world/ends.h"
#include "runtime/world/route.h"
#include "runtime/world/window.h"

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

wendi_tile_lore wendi_lore_of(const wendi_gatekeeper* keeper, const wendi_lessons* lessons,
                              const wendi_gate_end ends[2], wendi_gatehouse house);

WENDI_INLINE float wendi_baked_detour(const wendi_tile_lore* lore, uint32_t entry, uint32_t exit) {
    if (entry >= lore->house.count || exit >= lore->house.count || entry == exit) return 0;
    float code = wendi_detours_of(lore->house.gates)[wendi_pair_index(entry, exit)];
    return code * code * lore->keeper->detour_unit;
}

// How much more than its straight line the way between two gates or ends is thought to cost.
float wendi_expected_detour(const wendi_tile_lore* lore, uint32_t entry, uint32_t exit,
                            uint32_t beyond);

// The mean of the rates at two gates or ends.
float wendi_expected_rate(const wendi_tile_lore* lore, uint32_t entry, uint32_t exit);

#endif
