#include "bake/gates/gates.h"

#include "bake/gates/detours.h"
#include "bake/gates/flight_gates.h"
#include "bake/gates/ground_gates.h"

wend_status wendi_link_tile(const wendi_bake* bake, const wendi_header* header,
                            const wendi_contents* contents, wendi_exact origin, wend_level* level) {
    *level = (wend_level){.magic = WENDI_MAGIC,
                          .up_axis = header->up_axis,
                          .unit_metres = 1,
                          .ground_count = contents->spans[WENDI_GROUND]->present};
    wendi_flight_links flight_links = {0};
    wendi_link_index link_index = {0};
    wendi_arena arena = wendi_arena_over(NULL);
    for (uint32_t pass = 0; pass < 2; pass++) {
        if (pass == 1) {
            void* block = WENDI_NEW(bake->pool, uint8_t, arena.used);
            if (!block) return wendi_out_of_memory(bake);
            arena = wendi_arena_over(block);
        }
        flight_links = wendi_flight_lay_out(contents, &arena);
        link_index = wendi_link_index_lay_out(contents->spans[WENDI_NAVMESH_LINKS]->count, &arena);
    }
    WENDI_TRY(wendi_flight_link(&level->flight, header, contents, &flight_links, origin.at,
                                WENDI_WHOLE, bake->error));
    WENDI_TRY(
        wendi_ground_link(&level->ground, header, contents, origin.at, WENDI_WHOLE, bake->error));
    return wendi_ground_index_links(&level->ground, link_index, WENDI_WHOLE);
}

static uint32_t root_of(const wendi_gate* gates, uint32_t index) {
    while (gates[index].parent != index) index = gates[index].parent;
    return index;
}

// Kruskal's algorithm, as for the tile's own forest. Of the gates that are tied to one node, each
// is joined to the one whose tie is widest.
static bool grow_forest(const wendi_gate_draft* draft) {
    wendi_pool* pool = draft->bake->pool;
    wendi_gate* gates = draft->gates.items;
    uint32_t count = draft->ties.count, pair_count = 0;
    uint64_t *ties = WENDI_NEW(pool, uint64_t, count), *pairs = WENDI_NEW(pool, uint64_t, count);
    uint32_t* sizes = WENDI_NEW(pool, uint32_t, draft->gates.count);
    if (!ties || !pairs || !sizes) return false;
    for (uint32_t i = 0; i < count; i++) {
        wendi_gate_tie tie = draft->ties.items[i];
        ties[i] = (uint64_t)tie.node << 32 | (uint32_t)(UINT16_MAX - tie.width) << 16 | tie.gate;
    }
    if (!wendi_sort(pool, ties, count, 0)) return false;
    for (uint32_t i = 1, widest = 0; i < count; i++) {
        if (ties[i] >> 32 != ties[widest] >> 32)
            widest = i;
        else
            pairs[pair_count++] = (ties[i] & UINT32_MAX) << 16 | (ties[widest] & UINT16_MAX);
    }
    if (!wendi_sort(pool, pairs, pair_count, 0)) return false;
    for (uint32_t i = 0; i < draft->gates.count; i++) gates[i].parent = (uint16_t)i;
    for (uint32_t i = 0; i < pair_count; i++) {
        uint32_t a = root_of(gates, pairs[i] & UINT16_MAX);
        uint32_t b = root_of(gates, pairs[i] >> 16 & UINT16_MAX);
        if (a == b) continue;
        bool keeps_a =
            sizes[a] != sizes[b] ? sizes[a] > sizes[b] : gates[a].width >= gates[b].width;
        uint32_t parent = keeps_a ? a : b, child = a + b - parent;
        gates[child].parent = (uint16_t)parent;
        gates[child].parent_width = (uint16_t)(UINT16_MAX - (pairs[i] >> 32));
        sizes[parent] += sizes[child] + 1;
    }
    return true;
}

static wendi_gates* write_gates(const wendi_gate_draft* draft) {
    const wendi_ground_record* ground = draft->level->ground.record;
    wendi_gates head = {.has_one_way_links = ground && ground->has_one_way_links};
    for (uint32_t i = 0; i < draft->gates.count; i++)
        for (uint32_t face = draft->gates.items[i].face; face <= WENDI_LINK_FACE; face++)
            head.ends[face]++;
    wendi_gates* gates =
        wendi_allocate(draft->bake->pool, wendi_gate_words(&head), sizeof(uint32_t));
    if (!gates) return NULL;
    *gates = head;
    wendi_gate* items = (wendi_gate*)(gates + 1);
    for (uint32_t i = 0; i < draft->gates.count; i++) items[i] = draft->gates.items[i];
    wendi_gate_link* links = (wendi_gate_link*)(items + draft->gates.count);
    for (uint32_t i = 0; i < draft->links.count; i++) links[i] = draft->links.items[i];
    return gates;
}

wend_status wendi_add_gates(wendi_gate_draft* draft, const wend_link_def* links,
                            uint32_t link_count, wendi_contents* contents, uint32_t* missed_link) {
    const wendi_bake* bake = draft->bake;
    for (uint32_t face = 0; face < WENDI_CELL_FACES; face++) {
        if (!wendi_has_neighbour(draft, face)) continue;
        if (draft->level->ground.record) wendi_find_ground_gates(draft, face);
        if (draft->level->flight.radius_count > 0) wendi_find_flight_gates(draft, face);
    }
    *missed_link = 0;
    for (uint32_t i = 0; i < link_count; i++)
        if (!wendi_find_link_gate(draft, &links[i]) && links[i].id - 1 < *missed_link - 1)
            *missed_link = links[i].id;
    WENDI_TRY(wendi_report(bake, "gates", 0));
    if (draft->gates.count > WENDI_MAX_GATES)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "its borders have %u openings, and the limit is %d; use smaller tiles",
                          draft->gates.count, WENDI_MAX_GATES);
    wendi_gates* gates = grow_forest(draft) ? write_gates(draft) : NULL;
    if (!gates) return wendi_out_of_memory(bake);
    *contents->spans[WENDI_GATES] = (wendi_span){gates, wendi_gate_words(gates), true};
    return wendi_measure_detours(draft, gates);
}
