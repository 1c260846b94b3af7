#include "runtime/gates/flood.h"

#include "runtime/gates/window.h"
#include "runtime/world/changed_tiles.h"

// The table and each heap take so many shares of the words.
enum { SLOT_SHARE = 4, SHARES = SLOT_SHARE + 2, MOST_SLOTS = 1 << 16, STACK_WORDS = 2688 };

static uint64_t key_of(uint32_t cell, uint32_t root) {
    return ((uint64_t)cell + 1) << 32 | root << 1;
}

static void come_to(wendi_gate_flood* flood, uint32_t side, const wendi_gatehouse* house,
                    uint32_t root) {
    uint64_t key = key_of(house->cell, root);
    uint32_t slot = (uint32_t)((key * 0x9E3779B97F4A7C15ULL >> 32) * flood->slot_count >> 32);
    for (; flood->slots[slot]; slot = slot + 1 < flood->slot_count ? slot + 1 : 0) {
        if (flood->slots[slot] == (key | !side)) flood->status = WEND_OK;
        if ((flood->slots[slot] & ~1ULL) == key) return;
    }
    // The nearest to the other end goes first.
    float half = (float)flood->traveller->tiling->side / 2;
    float way =
        (float)wendi_way_for(flood->traveller, flood->ends[!side].terminus.place,
                             wendi_place_at(wendi_f4_add(house->corner, wendi_f4_splat(half))));
    const wendi_traveller* traveller = flood->traveller;
    flood->is_unsure |=
        house->gates->has_one_way_links ||
        (traveller->overlay && !traveller->flies &&
         wendi_awaits_items(traveller->overlay->world, traveller->tiling, house->at));
    if (flood->room > 0 && wendi_heap_push(&flood->open[side], way, slot)) {
        flood->slots[slot] = key | side;
        flood->room--;
    } else if (flood->status == WEND_PENDING) {
        flood->status = WEND_OUT_OF_NODES;
    }
}

void wendi_begin_gate_flood(wendi_gate_flood* flood, const wendi_traveller* traveller,
                            const wendi_gate_end ends[2], wendi_work* work, void* block,
                            uint64_t bytes) {
    // Clearing more than the world can need would only take time.
    uint64_t most = wendi_min_u32(traveller->world->record.gate_count + 256, MOST_SLOTS) / 2;
    uint32_t share = (uint32_t)(bytes / 8 / SHARES < most ? bytes / 8 / SHARES : most);
    *flood = (wendi_gate_flood){.traveller = traveller,
                                .ends = ends,
                                .work = work,
                                .slots = block,
                                .slot_count = SLOT_SHARE * share,
                                .room = (SLOT_SHARE - 1) * share,
                                .status = WEND_PENDING};
    memset(block, 0, flood->slot_count * sizeof *flood->slots);
    work->spent += flood->slot_count;
    for (uint32_t side = 0; side < 2; side++) {
        flood->open[side] = (wendi_heap){flood->slots + flood->slot_count + (size_t)side * share, 0,
                                         share - WENDI_HEAP_SPARE};
        wendi_gatehouse house = wendi_gatehouse_of(traveller, ends[side].terminus.cell);
        for (uint32_t i = 0; i < house.count; i++)
            if (wendi_gate_at(house.gates, i)->parent_width < traveller->width &&
                wendi_end_has_root(&ends[side], i))
                come_to(flood, side, &house, i);
    }
}

static void spread(wendi_gate_flood* flood, uint64_t key) {
    const wendi_traveller* traveller = flood->traveller;
    wendi_gatehouse house = wendi_gatehouse_of(traveller, (uint32_t)(key >> 32) - 1), beyond;
    flood->work->spent += WENDI_GATE_NODE_CYCLES + house.count * WENDI_GATE_CYCLES;
    for (uint32_t exit = 0; exit < house.count; exit++) {
        if (wendi_gate_root(house.gates, exit, traveller->width) != (uint32_t)key >> 1 ||
            !wendi_gate_admits(traveller, wendi_gate_at(house.gates, exit)) ||
            !wendi_find_beyond(traveller, &house, exit, flood->side, &beyond))
            continue;
        flood->work->spent += WENDI_GATE_WAY_CYCLES;
        for (uint32_t match = WENDI_NONE;
             wendi_next_match(traveller, &house, exit, &beyond, &match);)
            if (wendi_gate_admits(traveller, wendi_gate_at(beyond.gates, match)))
                come_to(flood, flood->side, &beyond,
                        wendi_gate_root(beyond.gates, match, traveller->width));
    }
}

wend_status wendi_run_gate_flood(wendi_gate_flood* flood) {
    for (; flood->status == WEND_PENDING && !wendi_must_stop(flood->work); flood->side ^= 1) {
        wendi_heap* open = &flood->open[flood->side];
        if (open->count == 0)
            flood->status = WEND_UNREACHABLE;
        else
            spread(flood, flood->slots[wendi_heap_pop(open)]);
    }
    return flood->status;
}

wend_status wendi_flood_on_stack(const wendi_traveller* traveller, const wendi_gate_end ends[2],
                                 bool* is_unsure) {
    uint64_t block[STACK_WORDS];
    wendi_work work = {.stop_at = UINT64_MAX};
    wendi_gate_flood flood;
    wendi_begin_gate_flood(&flood, traveller, ends, &work, block, sizeof block);
    wend_status status = wendi_run_gate_flood(&flood);
    *is_unsure = flood.is_unsure;
    return status;
}
