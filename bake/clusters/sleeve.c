// Dijkstra's algorithm for the widest way. A wide passage is searched first at every eighth voxel,
// say, and each way that is found gives the sleeve for a search twice as fine.
#include "bake/clusters/sleeve.h"

#include "runtime/fly/trace/box_gap.h"
#include "runtime/fly/trace/clearance.h"
#include "runtime/search/heap.h"

// In cells, round the way of the search before.
enum { SLEEVE_CELLS = 3 };

typedef struct cell_block {
    float clearances[WENDI_BLOCK_VOXELS];
    float offered[WENDI_BLOCK_VOXELS]; // the widest sure way in that is queued
    uint8_t backs[WENDI_BLOCK_VOXELS]; // once reached: the move toward the start, plus one
} cell_block;

// A move into a cell. Until it is sure, its line may have less clearance than its ends.
typedef struct offer {
    wendi_voxel cell;
    float width, least;
    uint32_t back;
} offer;

typedef struct searcher {
    wendi_pool* pool;
    const wendi_flight* flight;
    int32_t stride; // voxels to a cell
    float least, most;
    wendi_voxel_set sleeve;
    cell_block** blocks; // as in `sleeve`; NULL until measured
    WENDI_ARRAY(offer) offers;
    WENDI_ARRAY(uint64_t) entries;
    wendi_heap heap;
} searcher;

static wendi_voxel scaled(wendi_voxel voxel, int32_t times, int32_t over) {
    for (uint32_t axis = 0; axis < 3; axis++) voxel.at[axis] = voxel.at[axis] * times / over;
    return voxel;
}

static void add_to_sleeve(searcher* state, wendi_voxel_span box, int32_t error) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t most = state->flight->tree.counts[axis] - 1;
        box.first.at[axis] = wendi_clamp_i32(box.first.at[axis] - error, 0, most) / state->stride;
        box.last.at[axis] = wendi_clamp_i32(box.last.at[axis] + error, 0, most) / state->stride;
    }
    for (int32_t z = box.first.at[2]; z <= box.last.at[2]; z++)
        for (int32_t y = box.first.at[1]; y <= box.last.at[1]; y++)
            for (int32_t x = box.first.at[0]; x <= box.last.at[0]; x = (x | 7) + 1) {
                wendi_block* block = wendi_voxel_set_block(
                    state->pool, &state->sleeve, wendi_block_key((wendi_voxel){{x, y, z}}));
                if (!block) return;
                int32_t last = wendi_min_i32(x | 7, box.last.at[0]);
                block->planes[z & 7] |= ((2ULL << (last & 7)) - (1ULL << (x & 7))) << 8 * (y & 7);
            }
}

// NULL if the cell is outside the sleeve, or if memory ran out.
static cell_block* block_at(searcher* state, wendi_voxel cell) {
    if (cell.at[0] < 0 || cell.at[1] < 0 || cell.at[2] < 0) return NULL;
    const wendi_block* inside = wendi_voxel_set_find(&state->sleeve, wendi_block_key(cell));
    if (!inside || !wendi_block_has(inside, wendi_block_index(cell))) return NULL;
    cell_block** block = &state->blocks[wendi_voxel_set_index(&state->sleeve, inside)];
    if (*block) return *block;
    *block = WENDI_NEW(state->pool, cell_block, 1);
    if (!*block) return NULL;
    float* clearances = (*block)->clearances;
    wendi_measure_clearances(state->flight, scaled(wendi_block_voxel(cell, 0), state->stride, 1),
                             state->stride, state->most + 1, clearances, &(wendi_work){0});
    for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) clearances[i] = sqrtf(clearances[i]);
    return *block;
}

static void make_offer(searcher* state, offer way) {
    if (!WENDI_RESERVE(state->pool, state->entries, state->heap.count + 1 + WENDI_HEAP_SPARE) ||
        !WENDI_PUSH(state->pool, state->offers, way))
        return;
    state->heap.entries = state->entries.items;
    state->heap.capacity = state->entries.capacity - WENDI_HEAP_SPARE;
    wendi_heap_push(&state->heap, state->most - way.width, state->offers.count - 1);
}

static void offer_moves(searcher* state, const offer* here, float clearance) {
    for (uint32_t move = 0; move < WENDI_MOVES; move++) {
        wendi_voxel next = wendi_moved(here->cell, move);
        cell_block* block = block_at(state, next);
        uint32_t index = wendi_block_index(next);
        if (!block || block->backs[index]) continue;
        float width = wendi_min_f32(here->width, block->clearances[index]);
        if (width <= wendi_max_f32(state->least, block->offered[index])) continue;
        // A coarse way only makes a sleeve, and is far from any wall.
        float least = state->stride > 1 ? width
                                        : wendi_lens_width(clearance, block->clearances[index],
                                                           wendi_move_length(move));
        block->offered[index] =
            wendi_max_f32(block->offered[index], wendi_min_f32(least, width) * 0.9999F);
        make_offer(state, (offer){next, width, least, WENDI_MOVES - 1 - move});
    }
}

// Returns the width of the way, or 0.
static float search(searcher* state, wendi_voxel start, wendi_voxel goal) {
    const cell_block* first = block_at(state, start);
    if (!first) return 0;
    float width = wendi_min_f32(state->most, first->clearances[wendi_block_index(start)]);
    make_offer(state, (offer){start, width, width, WENDI_NO_MOVE});
    while (state->heap.count > 0) {
        offer way = state->offers.items[wendi_heap_pop(&state->heap)];
        cell_block* block = block_at(state, way.cell);
        uint32_t index = wendi_block_index(way.cell);
        if (!block || block->backs[index]) continue;
        if (way.least < way.width) {
            way.width = way.least = wendi_line_clearance(
                state->flight, way.cell, wendi_moved(way.cell, way.back), way.least, way.width);
            if (way.width <= wendi_max_f32(state->least, block->offered[index] * 0.999F)) continue;
            block->offered[index] = wendi_max_f32(block->offered[index], way.width);
            make_offer(state, way);
            continue;
        }
        block->backs[index] = (uint8_t)(way.back + 1);
        if (!memcmp(&way.cell, &goal, sizeof goal)) return way.width;
        offer_moves(state, &way, block->clearances[index]);
    }
    return 0;
}

// From the chain's last voxel to its first, so that the way back is in the chain's order.
static float refine(searcher* state, wendi_chain* chain, int32_t error) {
    wendi_voxel ends[2] = {chain->items[0], chain->items[chain->count - 1]};
    for (uint32_t i = 1; i < chain->count; i++)
        add_to_sleeve(state, wendi_span_between(chain->items[i - 1], chain->items[i]), error);
    state->blocks = WENDI_NEW(state->pool, cell_block*, state->sleeve.blocks.count);
    wendi_voxel cell = scaled(ends[0], 1, state->stride);
    float width = state->blocks ? search(state, scaled(ends[1], 1, state->stride), cell) : 0;
    chain->count = 1;
    for (uint32_t back = 0; width > 0 && back != WENDI_NO_MOVE;) {
        back = block_at(state, cell)->backs[wendi_block_index(cell)] - 1U;
        cell = wendi_moved(cell, back);
        if (back != WENDI_NO_MOVE &&
            !WENDI_PUSH(state->pool, *chain, scaled(cell, state->stride, 1)))
            width = 0;
    }
    if (state->stride > 1 && !WENDI_PUSH(state->pool, *chain, ends[1])) width = 0;
    for (uint32_t i = 0; state->blocks && i < state->sleeve.blocks.count; i++)
        wendi_release(state->pool, state->blocks[i]);
    wendi_voxel_set_release(state->pool, &state->sleeve);
    WENDI_RELEASE(state->pool, (void*)state->blocks, state->offers.items, state->entries.items);
    return width;
}

float wendi_find_widest_chain(wendi_pool* pool, const wendi_flight* flight, wendi_chain* chain,
                              int32_t error, float least, float most) {
    int32_t stride = WENDI_BLOCK_SIDE;
    while (stride > 1 && (float)(4 * stride) > least) stride /= 2;
    for (;; stride /= 2, error = SLEEVE_CELLS * stride) {
        // A coarse search's ends are out by up to a cell's diagonal.
        float allowance = 1.8F * (float)(stride - 1);
        searcher state = {.pool = pool,
                          .flight = flight,
                          .stride = stride,
                          .least = least - allowance,
                          .most = most};
        float width = refine(&state, chain, wendi_clamp_i32(error, 2 * stride, INT32_MAX));
        if (width == 0 || stride == 1) return width;
    }
}
