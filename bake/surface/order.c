// Numbers the floor's triangles so that most follow a neighbour, which packs well, and those of one
// place lie together in memory.
#include "bake/surface/surface.h"

#include <string.h>

// On average, at least.
enum { TRIANGLES_PER_BLOCK = 256 };

typedef struct orderer {
    const wendi_floor_triangle* old;
    wendi_floor_triangle* ordered; // with their old neighbours
    uint32_t *blocks, *names;      // by old triangle
    uint32_t* stack;               // of sides to enter by: three times a triangle plus k
    uint32_t count;
} orderer;

// Squares, row by row.
static void find_blocks(const wendi_surface* surface, uint32_t* blocks) {
    uint32_t width = 0, depth = 0, shift = 8;
    for (uint32_t i = 0; i < surface->vertices.count; i++) {
        width = wendi_max_u32(width, (uint32_t)surface->vertices.items[i].spot.x);
        depth = wendi_max_u32(depth, (uint32_t)surface->vertices.items[i].spot.y);
    }
    while (((width >> shift) + 1ULL) * ((depth >> shift) + 1) >
           surface->triangles.count / TRIANGLES_PER_BLOCK + 1)
        shift++;
    for (uint32_t i = 0; i < surface->triangles.count; i++) {
        wendi_spot spot = wendi_surface_spot(surface, i, 0);
        blocks[i] =
            (uint32_t)(spot.y >> shift) * ((width >> shift) + 1) + (uint32_t)(spot.x >> shift);
    }
}

// Depth first and keeping right, within one block and layer. A triangle is entered by its side 0.
static void spread_from(orderer* state, uint32_t seed) {
    state->stack[0] = 3 * seed;
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t entry = state->stack[--depth], index = entry / 3;
        if (state->names[index] != WENDI_NONE) continue;
        const wendi_floor_triangle* old = &state->old[index];
        wendi_floor_triangle* turned = &state->ordered[state->names[index] = state->count++];
        turned->layer = old->layer;
        for (uint32_t k = 3; k-- > 0;) {
            turned->corners[k] = old->corners[(entry + k) % 3];
            uint32_t next = turned->neighbours[k] = old->neighbours[(entry + k) % 3];
            if (next == WENDI_NONE || state->names[next] != WENDI_NONE ||
                state->blocks[next] != state->blocks[seed] || state->old[next].layer != old->layer)
                continue;
            const uint32_t* back = state->old[next].neighbours;
            state->stack[depth++] = 3 * next + (back[0] == index ? 0 : back[1] == index ? 1 : 2);
        }
    }
}

wend_status wendi_order_surface(const wendi_bake* bake, wendi_surface* surface) {
    wendi_pool* pool = bake->pool;
    uint32_t count = surface->triangles.count;
    orderer state = {.old = surface->triangles.items,
                     .ordered = WENDI_NEW(pool, wendi_floor_triangle, count),
                     .blocks = WENDI_NEW(pool, uint32_t, count),
                     .names = WENDI_NEW(pool, uint32_t, count),
                     .stack = WENDI_NEW(pool, uint32_t, count + 2)};
    uint64_t* seeds = WENDI_NEW(pool, uint64_t, count);
    uint8_t* areas = surface->areas ? WENDI_NEW(pool, uint8_t, count) : NULL;
    if (!state.ordered || !state.blocks || !state.names || !state.stack || !seeds ||
        (surface->areas && !areas))
        return wendi_out_of_memory(bake);
    find_blocks(surface, state.blocks);
    for (uint32_t i = 0; i < count; i++) seeds[i] = (uint64_t)state.blocks[i] << 32 | i;
    if (!wendi_sort(pool, seeds, count, 32)) return wendi_out_of_memory(bake);
    memset(state.names, 0xFF, count * sizeof *state.names);
    for (uint32_t i = 0; i < count; i++) spread_from(&state, (uint32_t)seeds[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (areas) areas[state.names[i]] = surface->areas[i];
        uint32_t* neighbours = state.ordered[i].neighbours;
        for (uint32_t k = 0; k < 3; k++)
            if (neighbours[k] != WENDI_NONE) neighbours[k] = state.names[neighbours[k]];
    }
    WENDI_RELEASE(pool, state.old, state.blocks, state.names, state.stack, seeds, surface->areas);
    surface->triangles.items = state.ordered;
    surface->triangles.capacity = count;
    surface->areas = areas;
    return WEND_OK;
}
