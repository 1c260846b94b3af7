#include "bake/navmesh/compact.h"

#include "runtime/format/ground/ground.h"
#include "runtime/format/section_types.h"

#include <string.h>

typedef struct vertex_table {
    wendi_floor_vertex* vertices;
    uint32_t count;
    // A hash table of the vertices, each plus one; WENDI_NONE once the floor has taken it.
    uint32_t* slots;
    uint32_t bits;
} vertex_table;

static uint32_t first_slot(const vertex_table* table, wendi_floor_vertex vertex) {
    uint64_t key =
        (uint64_t)vertex.spot.x << 39 ^ (uint64_t)vertex.spot.y << 14 ^ (uint64_t)vertex.height;
    key *= 0x9E3779B97F4A7C15ULL;
    return (uint32_t)((key ^ key >> 32) * 0x9E3779B97F4A7C15ULL >> (64 - table->bits));
}

static uint32_t next_slot(const vertex_table* table, uint32_t slot) {
    return (slot + 1) & ((1U << table->bits) - 1);
}

// Each is taken once, as two fans that only touch have a vertex each.
static uint32_t take_vertex(vertex_table* table, wendi_floor_vertex vertex) {
    for (uint32_t slot = first_slot(table, vertex); table->slots[slot];
         slot = next_slot(table, slot)) {
        uint32_t held = table->slots[slot];
        if (held == WENDI_NONE || memcmp(&table->vertices[held - 1], &vertex, sizeof vertex) != 0)
            continue;
        table->slots[slot] = WENDI_NONE;
        return held - 1;
    }
    table->vertices[table->count] = vertex;
    return table->count++;
}

// The area mesh's begin with the navmesh's. The floor's others follow, in the order of their use.
static wend_status share_vertices(const wendi_bake* bake, wendi_contents* contents) {
    wendi_span *floor = contents->spans[WENDI_FLOOR_VERTICES],
               *navmesh = contents->spans[WENDI_NAVMESH_VERTICES],
               *areas = contents->spans[WENDI_AREA_VERTICES],
               first = areas->present ? *areas : *navmesh;
    vertex_table table = {WENDI_NEW(bake->pool, wendi_floor_vertex, first.count + floor->count),
                          first.count, .bits = wendi_highest_bit(first.count + 1) + 2};
    table.slots = WENDI_NEW(bake->pool, uint32_t, 1U << table.bits);
    uint32_t* names = WENDI_NEW(bake->pool, uint32_t, floor->count); // plus one
    if (!table.vertices || !table.slots || !names) return wendi_out_of_memory(bake);
    memcpy(table.vertices, first.items, first.count * sizeof *table.vertices);
    for (uint32_t i = 0; i < first.count; i++) {
        uint32_t slot = first_slot(&table, table.vertices[i]);
        while (table.slots[slot]) slot = next_slot(&table, slot);
        table.slots[slot] = i + 1;
    }
    const wendi_span* triangles = contents->spans[WENDI_FLOOR_TRIANGLES];
    for (uint32_t i = 0; i < 3 * triangles->count; i++) {
        uint32_t* corner = &((wendi_floor_triangle*)triangles->items)[i / 3].corners[i % 3];
        if (names[*corner] == 0)
            names[*corner] =
                1 + take_vertex(&table, ((const wendi_floor_vertex*)floor->items)[*corner]);
        *corner = names[*corner] - 1;
    }
    WENDI_RELEASE(bake->pool, table.slots, names, floor->items);
    wendi_ground_record* record = (wendi_ground_record*)contents->spans[WENDI_GROUND]->items;
    record->navmesh_vertex_count = navmesh->count;
    record->area_vertex_count = areas->count;
    contents->is_compact[WENDI_GROUND] = true;
    *floor = (wendi_span){table.vertices, table.count, true};
    *navmesh = *areas = (wendi_span){0};
    return WEND_OK;
}

static void narrow(wendi_contents* contents, uint32_t kind) {
    const uint32_t* indices = contents->spans[kind]->items;
    size_t count = (size_t)contents->spans[kind]->count * wendi_section_types[kind].item_bytes /
                   sizeof *indices;
    for (size_t i = 0; i < count; i++)
        if (indices[i] != WENDI_NONE && (indices[i] & ~WENDI_INDEX_FLAG) >= WENDI_NARROW_INDICES)
            return;
    for (size_t i = 0; i < count; i++) {
        uint16_t index = (uint16_t)(indices[i] >> 16 | indices[i]);
        memcpy((uint8_t*)indices + i * sizeof index, &index, sizeof index);
    }
    contents->is_compact[kind] = true;
}

wend_status wendi_compact_ground(const wendi_bake* bake, wendi_contents* contents) {
    static const uint32_t tables[] = {
        WENDI_FLOOR_TRIANGLES, WENDI_FLOOR_CELLS, WENDI_FLOOR_CELL_TRIANGLES,
        WENDI_NAVMESH_HOMES,   WENDI_AXIS_ARCS,   WENDI_AXIS_ENTRIES};
    WENDI_TRY(share_vertices(bake, contents));
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) narrow(contents, tables[i]);
    wendi_span* links = contents->spans[WENDI_NAVMESH_LINKS];
    links->present = links->count > 0;
    return WEND_OK;
}
