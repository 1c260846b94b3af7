// Floods, from every space but the largest, the voxels whose centres are too near a surface to be
// open, testing each move. Where the floods of two spaces meet, there is a passage.
#include "bake/clusters/crack.h"
#include "bake/clusters/relief.h"
#include "bake/core/union_find.h"
#include "runtime/fly/trace/clearance.h"
#include "runtime/fly/trace/sight.h"

// Clearances are kept in these steps, rounded down. A move needs more than the skin, which is one.
enum { STEPS_PER_VOXEL = 64, LEAST_STEPS = 2 };

// From a voxel with more, every move leads to an open one.
enum { SHORE_STEPS = 7 * STEPS_PER_VOXEL / 3 };

// What a move must have beyond the skin, for a point to be sure of passing.
#define LEAST_SPARE 0.002F

enum { BLOCKS_PER_TASK = 16 };

typedef struct shore_block {
    uint8_t steps[WENDI_BLOCK_VOXELS];
    uint32_t basins[WENDI_BLOCK_VOXELS]; // of an open voxel, or of its flood; else WENDI_NONE
    uint8_t backs[WENDI_BLOCK_VOXELS];   // of a flooded one: the move toward its space, plus one
    wendi_block open;
} shore_block;

typedef struct flooder {
    const wendi_bake* bake;
    wendi_survey* survey;
    wendi_sight sight;
    uint32_t* spaces; // by basin
    uint32_t largest; // of those, which has no flood
    uint32_t* joined; // disjoint sets of those, as threads join them
    wendi_voxel_set known;
    WENDI_ARRAY(void*) blocks; // a shore_block for each in `known`
    wendi_chain queue, chain;
} flooder;

static void measure_block(const wendi_survey* survey, wendi_voxel corner, shore_block* block) {
    const wendi_flight* flight = survey->flight;
    float squares[WENDI_BLOCK_VOXELS],
        open = wendi_step_slack(flight) + 2 * WENDI_SKIN * WENDI_SKIN;
    uint32_t first = wendi_first_basin_at(survey, corner);
    bool has_basins = first != WENDI_NONE;
    wendi_relief relief = {.cube = {corner, WENDI_BLOCK_SIDE}, .first = corner, .step = 1};
    // All that is open in an open cube is one space. Elsewhere only the basins tell.
    bool is_one_space = !has_basins || survey->basins.items[first].is_open ||
                        first + 1 == survey->sorted_count ||
                        survey->basins.items[first + 1].key != wendi_block_key(corner);
    wendi_measure_clearances(flight, corner, 1, is_one_space ? 3 : flight->most_radius + 2, squares,
                             &(wendi_work){0});
    wendi_block inside = wendi_block_in_bounds(flight->tree.counts, corner);
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++) {
        if (!wendi_block_has(&inside, cell)) continue;
        block->steps[cell] =
            (uint8_t)wendi_min_f32(sqrtf(squares[cell]) * STEPS_PER_VOXEL, 3 * STEPS_PER_VOXEL);
        if (has_basins && squares[cell] > open) wendi_block_add(&block->open, cell);
    }
    if (!is_one_space) wendi_find_basins(flight, squares, &relief, NULL);
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++)
        block->basins[cell] =
            wendi_block_has(&block->open, cell) ? first + relief.basins[cell] : WENDI_NONE;
}

// Returns the block's index, or WENDI_NONE if memory ran out. A new one is not yet measured.
static uint32_t add_block(flooder* state, wendi_voxel voxel) {
    wendi_pool* pool = state->bake->pool;
    if (!WENDI_RESERVE(pool, state->blocks, 1)) return WENDI_NONE;
    const wendi_block* found = wendi_voxel_set_block(pool, &state->known, wendi_block_key(voxel));
    if (!found) return WENDI_NONE;
    uint32_t index = wendi_voxel_set_index(&state->known, found);
    if (index == state->blocks.count)
        state->blocks.items[state->blocks.count++] = WENDI_NEW(pool, shore_block, 1);
    return state->blocks.items[index] ? index : WENDI_NONE;
}

// NULL outside the bounds, or if memory ran out.
static shore_block* block_at(flooder* state, wendi_voxel voxel) {
    if (!wendi_in_bounds(&state->survey->flight->tree, voxel)) return NULL;
    uint32_t count = state->blocks.count, index = add_block(state, voxel);
    if (index == WENDI_NONE) return NULL;
    if (index == count)
        measure_block(state->survey, wendi_block_voxel(voxel, 0), state->blocks.items[index]);
    return state->blocks.items[index];
}

static void measure_blocks(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    const flooder* state = task;
    uint32_t end = wendi_min_u32((item + 1) * BLOCKS_PER_TASK, state->blocks.count);
    for (uint32_t i = item * BLOCKS_PER_TASK; i < end; i++)
        measure_block(state->survey, wendi_key_corner(state->known.blocks.items[i].key),
                      state->blocks.items[i]);
}

// Adds a voxel to the chain, and those by which its flood came. Returns its basin.
static uint32_t trace(flooder* state, wendi_voxel voxel) {
    for (;;) {
        const shore_block* block = block_at(state, voxel);
        uint32_t cell = wendi_block_index(voxel);
        if (!block || !WENDI_PUSH(state->bake->pool, state->chain, voxel)) return WENDI_NONE;
        if (!block->backs[cell]) return block->basins[cell];
        voxel = wendi_moved(voxel, block->backs[cell] - 1U);
    }
}

// False if the way between two voxels' spaces is only a crack.
static bool join(flooder* state, wendi_voxel from, wendi_voxel to) {
    const wendi_flight* flight = state->survey->flight;
    wendi_chain* chain = &state->chain;
    // The way from an open voxel to its peak is known only to pass a point.
    wendi_width width = (wendi_width)(wendi_girth_of(0) + 1);
    chain->count = 0;
    wendi_knot knots[2] = {{trace(state, to), width}};
    for (uint32_t i = 0; i < chain->count / 2; i++) {
        wendi_voxel first = chain->items[i];
        chain->items[i] = chain->items[chain->count - 1 - i];
        chain->items[chain->count - 1 - i] = first;
    }
    knots[1] = (wendi_knot){trace(state, from), width};
    if (knots[0].basin == WENDI_NONE || knots[1].basin == WENDI_NONE ||
        wendi_is_crack(state->bake->pool, flight, chain))
        return false;
    wendi_add_thread(state->bake->pool, state->survey, chain, WENDI_SKIN + LEAST_SPARE, knots);
    wendi_unite_sets(state->joined, knots[0].basin, knots[1].basin);
    return true;
}

static bool can_move(flooder* state, wendi_voxel from, uint32_t move, uint32_t steps,
                     uint32_t next_steps) {
    float lens = wendi_lens_width((float)steps, (float)next_steps,
                                  STEPS_PER_VOXEL * wendi_move_length(move));
    return lens > LEAST_STEPS || wendi_sees(&state->sight, wendi_voxel_centre(from),
                                            wendi_voxel_centre(wendi_moved(from, move)));
}

static void spread(flooder* state, wendi_voxel voxel) {
    shore_block *own = block_at(state, voxel), *blocks[WENDI_MOVES];
    if (!own) return;
    uint32_t basin = own->basins[wendi_block_index(voxel)], unflooded = 0;
    bool has_arrived = false;
    uint32_t steps = own->steps[wendi_block_index(voxel)];
    for (uint32_t move = 0; move < WENDI_MOVES; move++) {
        wendi_voxel next = wendi_moved(voxel, move);
        shore_block* block = blocks[move] =
            wendi_in_same_block(next, voxel) ? own : block_at(state, next);
        uint32_t next_steps = block ? block->steps[wendi_block_index(next)] : 0;
        if (next_steps < LEAST_STEPS) continue;
        uint32_t other = block->basins[wendi_block_index(next)];
        if ((other != WENDI_NONE && state->spaces[other] == state->spaces[basin]) ||
            !can_move(state, voxel, move, steps, next_steps))
            continue;
        if (other == WENDI_NONE) {
            unflooded |= 1U << move;
            continue;
        }
        if (wendi_find_set(state->joined, other) != wendi_find_set(state->joined, basin) &&
            !join(state, voxel, next))
            return;
        has_arrived |= state->spaces[other] == state->largest;
    }
    // A flood that went on would creep along all of the largest space's walls.
    if (has_arrived) return;
    for (; unflooded; unflooded &= unflooded - 1) {
        uint32_t move = wendi_lowest_bit(unflooded);
        wendi_voxel next = wendi_moved(voxel, move);
        blocks[move]->basins[wendi_block_index(next)] = basin;
        blocks[move]->backs[wendi_block_index(next)] = (uint8_t)(WENDI_MOVES - move);
        (void)WENDI_PUSH(state->bake->pool, state->queue, next);
    }
}

static bool is_beside_walls(const wendi_octree* tree, wendi_voxel corner) {
    for (uint32_t face = 0; face < WENDI_FACES; face++) {
        wendi_voxel beyond = corner;
        beyond.at[face >> 1] += face & 1 ? WENDI_BLOCK_SIDE : -1;
        if (!wendi_in_bounds(tree, beyond)) continue;
        wendi_node node = wendi_node_at(tree, beyond);
        if (wendi_node_side(tree, node) < WENDI_BLOCK_SIDE || wendi_node_is_solid(tree, node))
            return true;
    }
    return false;
}

// The space with the most blocks that hold walls.
static uint32_t find_largest(const flooder* state, uint32_t* sizes) {
    uint32_t largest = 0;
    for (uint32_t i = 0; i < state->survey->basins.count; i++) {
        sizes[state->spaces[i]] += !state->survey->basins.items[i].is_open;
        if (sizes[state->spaces[i]] > sizes[largest]) largest = state->spaces[i];
    }
    return largest;
}

static void list_shores(flooder* state) {
    const wendi_octree* tree = &state->survey->flight->tree;
    for (uint32_t i = 0; i < state->survey->basins.count; i++) {
        const wendi_basin* basin = &state->survey->basins.items[i];
        for (uint32_t k = 0; state->spaces[i] != state->largest && k < 1U << 3 * basin->level;
             k++) {
            wendi_voxel corner = wendi_key_corner(basin->key + k);
            if (wendi_in_bounds(tree, corner) && (!basin->is_open || is_beside_walls(tree, corner)))
                add_block(state, corner);
        }
    }
}

static void open_floods(flooder* state) {
    for (uint32_t i = 0; i < state->blocks.count; i++) {
        const shore_block* block = state->blocks.items[i];
        wendi_voxel corner = wendi_key_corner(state->known.blocks.items[i].key);
        for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++)
            if (wendi_block_has(&block->open, cell) && block->steps[cell] < SHORE_STEPS &&
                state->spaces[block->basins[cell]] != state->largest)
                (void)WENDI_PUSH(state->bake->pool, state->queue, wendi_block_voxel(corner, cell));
    }
}

wend_status wendi_unseal_passages(const wendi_bake* bake, wendi_survey* survey) {
    wendi_work work = {0};
    flooder state = {.bake = bake,
                     .survey = survey,
                     .sight = wendi_sight_for(survey->flight, LEAST_SPARE, &work),
                     .spaces = wendi_join_basins(bake, survey),
                     .joined = wendi_join_basins(bake, survey)};
    uint32_t* sizes = WENDI_NEW(bake->pool, uint32_t, survey->basins.count);
    if (!state.spaces || !state.joined || !sizes) return wendi_out_of_memory(bake);
    state.largest = find_largest(&state, sizes);
    list_shores(&state);
    WENDI_TRY(wendi_report(bake, "passages", 0));
    WENDI_TRY(wendi_run(bake, "passages", measure_blocks, &state,
                        (state.blocks.count + BLOCKS_PER_TASK - 1) / BLOCKS_PER_TASK));
    open_floods(&state);
    for (uint32_t i = 0; i < state.queue.count; i++) {
        if (i % 65536 == 0) WENDI_TRY(wendi_report(bake, "passages", 1));
        spread(&state, state.queue.items[i]);
    }
    for (uint32_t i = 0; i < state.blocks.count; i++)
        wendi_release(bake->pool, state.blocks.items[i]);
    wendi_voxel_set_release(bake->pool, &state.known);
    WENDI_RELEASE(bake->pool, sizes, state.spaces, state.joined, (void*)state.blocks.items,
                  state.queue.items, state.chain.items);
    return wendi_sort_beads(bake, survey);
}
