#include "bake/world/world.h"

#include "bake/world/cut.h"
#include "bake/world/index.h"
#include "bake/world/tile.h"

#include <stdlib.h>

// So many tiles are baked from one stock of parts: enough to keep the workers busy.
enum { LEAST_BATCH = 64, TILES_PER_WORKER = 16 };

// The first failure or warning that a worker met.
typedef struct remark {
    wend_error error;
    uint32_t turn; // WENDI_NONE if there was none
} remark;

typedef struct worker {
    remark failure, warning;
    uint32_t turn; // in hand
    uint32_t baked_count;
} worker;

typedef struct world_bake {
    const wendi_bake* bake;
    const wend_baker* baker;
    const wendi_world_plan* plan;
    wendi_tile_list list;
    uint32_t* cells; // by turn
    worker* workers;
    wendi_stock stock;
    uint32_t first_turn; // of the batch
    wendi_packed* blobs; // by tile of the batch: any that is the bake's to release
    atomic_uint first_failure;
} world_bake;

static int compare_tiles(const void* a, const void* b) {
    uint64_t first = ((const wendi_baked_tile*)a)->label.input;
    uint64_t second = ((const wendi_baked_tile*)b)->label.input;
    return (first > second) - (first < second);
}

static void keep_warning(const char* message, void* user) {
    worker* self = user;
    if (self->turn >= self->warning.turn) return;
    self->warning.turn = self->turn;
    wendi_describe(&self->warning.error, WEND_OK, "%s", message);
}

static wend_status make_tile(const world_bake* state, const wendi_bake* bake, worker* self) {
    const wendi_world_input* world = &state->baker->world;
    uint32_t cell = state->cells[self->turn];
    wendi_baked_tile* tile = &state->list.tiles[state->list.cells[cell]];
    wendi_packed* blob = &state->blobs[self->turn - state->first_turn];
    wendi_tile_input input;
    WENDI_TRY(wendi_cut_tile(bake, state->baker, state->plan, &state->stock, cell, &input));
    tile->label.input = input.hash;
    const wendi_baked_tile* old =
        world->old_tiles.count == 0 ? NULL
                                    : bsearch(tile, world->old_tiles.items, world->old_tiles.count,
                                              sizeof *tile, compare_tiles);
    wendi_pool* kept = state->bake->pool;
    if (!old && blob->bytes) {
        wend_status status = wendi_read_tile(bake, *blob, kept, tile);
        if (status == WEND_OUT_OF_MEMORY) return status;
        if (status == WEND_OK && tile->label.input == input.hash) return WEND_OK;
        wendi_release(kept, tile->gates);
    }
    wendi_release(kept, blob->bytes);
    *blob = (wendi_packed){0};
    if (old) {
        *tile = *old;
        return WEND_OK;
    }
    self->baked_count++;
    WENDI_TRY(wendi_bake_tile(bake, state->baker, &input, kept, tile));
    *blob = tile->blob;
    return WEND_OK;
}

// Tiles before one that failed still run, so that the error does not depend on the workers.
static void run_tile(uint32_t item, uint32_t worker_index, void* task) {
    world_bake* state = task;
    worker* self = &state->workers[worker_index];
    uint32_t failed = atomic_load(&state->first_failure);
    uint32_t turn = state->first_turn + item;
    if (turn > failed) return;
    self->turn = turn;
    wendi_pool pool;
    wendi_pool_init(&pool, state->bake->pool->allocator);
    wend_error error = {0};
    wendi_bake bake = {.pool = &pool, .warning = keep_warning, .user = self, .error = &error};
    error.status = make_tile(state, &bake, self);
    wendi_pool_release_all(&pool);
    if (error.status == WEND_OK) return;
    if (turn < self->failure.turn) self->failure = (remark){error, turn};
    while (turn < failed && !atomic_compare_exchange_weak(&state->first_failure, &failed, turn)) {
    }
}

static wend_status blame_tile(const wendi_world_plan* plan, uint32_t cell, const wend_error* cause,
                              wend_error* error) {
    const wendi_tiling* tiling = wendi_planned_tiling(plan, cell);
    wendi_exact low, high;
    wendi_cell_box(tiling, wendi_numbered_cell(tiling, cell), 0, &low, &high);
    wendi_exact middle = wendi_exact_lerp(low, high, 0.5);
    return WENDI_FAIL(error, cause->status, "tile %u, round (%g, %g, %g): %s", cell, middle.at[0],
                      middle.at[1], middle.at[2], cause->message);
}

// The tiling, and then the cell's place along a Morton curve.
static uint32_t order_of(const wendi_world_plan* plan, uint32_t number) {
    const wendi_tiling* tiling = wendi_planned_tiling(plan, number);
    wendi_cell cell = wendi_numbered_cell(tiling, number);
    uint32_t order = 0, bits = 0;
    for (uint32_t bit = 0; 1U << bit < WENDI_MAX_CELLS; bit++)
        for (uint32_t axis = 0; axis < 3; axis++)
            if (1U << bit < tiling->counts[axis]) order |= (cell.at[axis] >> bit & 1) << bits++;
    _Static_assert(WENDI_MAX_CELLS <= 1 << 24 && WENDI_MAX_TILINGS <= 32, "an order has 32 bits");
    return (uint32_t)(tiling - plan->tilings.items) << 27 | order;
}

// Tiles that lie together take their turns together, so that few parts are held.
static bool order_tiles(world_bake* state) {
    wendi_pool* pool = state->bake->pool;
    wendi_indices sources = state->list.sources;
    uint64_t* keys = WENDI_NEW(pool, uint64_t, sources.count);
    state->cells = WENDI_NEW(pool, uint32_t, sources.count);
    if (!keys || !state->cells) return false;
    for (uint32_t i = 0; i < sources.count; i++)
        keys[i] = (uint64_t)order_of(state->plan, sources.items[i]) << 32 | sources.items[i];
    if (!wendi_sort(pool, keys, sources.count, 32)) return false;
    for (uint32_t i = 0; i < sources.count; i++) state->cells[i] = (uint32_t)keys[i];
    wendi_release(pool, keys);
    return true;
}

static wend_status copy_old_tile(const world_bake* state, uint32_t cell, wendi_packed* copy) {
    const wendi_world_host* host = &state->baker->world.host;
    *copy = (wendi_packed){0};
    if (!host->old_tile) return WEND_OK;
    const void* blob = NULL;
    size_t size = 0;
    wend_error cause = {0};
    uint32_t place = state->list.cells[cell];
    uint32_t tile = place < state->list.blank_count ? state->plan->cell_count + place : cell;
    wend_status status = host->old_tile(tile, &blob, &size, host->tile_user, &cause);
    if (status != WEND_OK)
        return wendi_host_failed(status, &cause, "old_tile", tile, state->bake->error);
    if (!blob) return WEND_OK;
    uint8_t* bytes = WENDI_NEW(state->bake->pool, uint8_t, size);
    if (!bytes) return wendi_out_of_memory(state->bake);
    *copy = (wendi_packed){memcpy(bytes, blob, size), size};
    return WEND_OK;
}

static wend_status hand_over(const world_bake* state, uint32_t cell, wendi_packed own) {
    const wendi_world_host* host = &state->baker->world.host;
    if (!host->take_tile) return WEND_OK;
    uint32_t place = state->list.cells[cell];
    wendi_packed* blob = &state->list.tiles[place].blob;
    wend_error cause = {0};
    wend_status status = host->take_tile(place, blob->bytes, blob->size, host->tile_user, &cause);
    if (status != WEND_OK)
        return wendi_host_failed(status, &cause, "take_tile", place, state->bake->error);
    wendi_release(state->bake->pool, own.bytes);
    blob->bytes = NULL;
    return WEND_OK;
}

// A tile's failure is left with its worker.
static wend_status bake_batches(world_bake* state, const wendi_bake* bake) {
    uint32_t total = state->list.sources.count;
    uint32_t most = wendi_max_u32(LEAST_BATCH, TILES_PER_WORKER * wendi_worker_count(bake));
    state->blobs = WENDI_NEW(bake->pool, wendi_packed, most);
    if (!state->blobs || !order_tiles(state)) return wendi_out_of_memory(bake);
    wendi_bake quiet = *bake;
    quiet.progress = NULL;
    while (state->first_turn < total) {
        WENDI_TRY(wendi_report(bake, "tiles", (float)state->first_turn / (float)total));
        const uint32_t* cells = &state->cells[state->first_turn];
        const wendi_tiling* tiling = wendi_planned_tiling(state->plan, *cells);
        uint32_t count = 1;
        while (count < wendi_min_u32(most, total - state->first_turn) &&
               wendi_planned_tiling(state->plan, cells[count]) == tiling)
            count++;
        WENDI_TRY(wendi_restock(bake, state->baker, state->plan, cells, count, &state->stock));
        for (uint32_t i = 0; i < count; i++)
            WENDI_TRY(copy_old_tile(state, cells[i], &state->blobs[i]));
        WENDI_TRY(wendi_run(&quiet, "tiles", run_tile, state, count));
        if (atomic_load(&state->first_failure) != WENDI_NONE) return WEND_OK;
        for (uint32_t i = 0; i < count; i++) WENDI_TRY(hand_over(state, cells[i], state->blobs[i]));
        state->first_turn += count;
    }
    return wendi_report(bake, "tiles", 1);
}

static wend_status bake_tiles(world_bake* state, uint32_t* baked_count) {
    wendi_bake bake = *state->bake;
    // A solver has state of its own.
    if (state->baker->ground.layers.solver) bake.jobs = (wend_jobs){0};
    uint32_t count = wendi_worker_count(&bake);
    worker* workers = state->workers = WENDI_NEW(bake.pool, worker, count);
    if (!workers) return wendi_out_of_memory(&bake);
    for (uint32_t i = 0; i < count; i++)
        workers[i].failure.turn = workers[i].warning.turn = WENDI_NONE;
    wend_status status = bake_batches(state, &bake);
    wendi_release_stock(&state->stock);
    WENDI_TRY(status);
    const remark *failure = &workers->failure, *warning = &workers->warning;
    for (uint32_t i = 0; i < count; i++) {
        if (workers[i].failure.turn < failure->turn) failure = &workers[i].failure;
        if (workers[i].warning.turn < warning->turn) warning = &workers[i].warning;
        *baked_count += workers[i].baked_count;
    }
    const uint32_t* cells = state->cells;
    if (failure->turn != WENDI_NONE)
        return blame_tile(state->plan, cells[failure->turn], &failure->error, bake.error);
    if (warning->turn == WENDI_NONE) return WEND_OK;
    wend_error blamed;
    blame_tile(state->plan, cells[warning->turn], &warning->error, &blamed);
    WENDI_WARN(&bake, "%s", blamed.message);
    return WEND_OK;
}

static wend_status judge_floors(const world_bake* state, const wendi_tiling* tiling) {
    bool has_floor = false;
    for (uint32_t i = 0; i < wendi_cell_count(tiling); i++) {
        uint32_t tile = state->list.cells[tiling->first_cell + i];
        has_floor |= tile != WENDI_NONE && state->list.tiles[tile].has_floor;
    }
    const wendi_world_plan* plan = state->plan;
    if (plan->finds_floors) {
        const wendi_floor_evidence* seen = &plan->evidence[tiling - plan->tilings.items];
        if (!has_floor) return wendi_explain_no_floor(state->bake, seen, false);
        wendi_doubt_floors(state->bake, seen);
    }
    if (has_floor) return WEND_OK;
    return WENDI_FAIL(state->bake->error, WEND_BAD_INPUT,
                      "there is no floor: none of the triangles within the bounds has any area "
                      "seen from above; check the up axis and the scale");
}

static bool is_missed(const world_bake* state, const wendi_tiling* tiling, const double end[3],
                      uint32_t id) {
    wendi_cell cell = wendi_cell_at(tiling, (wendi_exact){{end[0], end[1], end[2]}});
    uint32_t tile = state->list.cells[wendi_cell_number(tiling, cell)];
    return tile == WENDI_NONE || state->list.tiles[tile].label.missed_link == id;
}

static wend_status judge_ground(const world_bake* state) {
    const wendi_tilings* tilings = &state->plan->tilings;
    uint32_t heights = tilings->count - (tilings->items[tilings->count - 1].height == 0);
    for (uint32_t i = 0; i < heights; i++) WENDI_TRY(judge_floors(state, &tilings->items[i]));
    const wendi_features* features = &state->baker->ground.features;
    for (uint32_t i = 0; i < features->links.count && heights > 0; i++) {
        const wend_link_def* link = &features->links.items[i];
        uint32_t misses = 0;
        for (const wendi_tiling* tiling = tilings->items; tiling < tilings->items + heights;
             tiling++)
            misses += is_missed(state, tiling, link->from, link->id) ||
                      is_missed(state, tiling, link->to, link->id);
        if (misses < heights) continue;
        const double* at =
            is_missed(state, tilings->items, link->from, link->id) ? link->from : link->to;
        return WENDI_FAIL(
            state->bake->error, WEND_BAD_INPUT,
            "link %u has an end near (%g, %g, %g), and no floor is within %g above or below it",
            link->id, at[0], at[1], at[2], tilings->items->height / 2);
    }
    return WEND_OK;
}

wend_status wendi_bake_world(const wendi_bake* bake, wend_baker* baker, wendi_packed* packed) {
    wendi_world_input* world = &baker->world;
    world_bake state = {.bake = bake, .baker = baker, .first_failure = WENDI_NONE};
    WENDI_TRY(wendi_plan_world(bake, baker, &state.plan));
    WENDI_TRY(wendi_list_tiles(bake, state.plan, &state.list));
    if (world->old_tiles.count > 0)
        qsort(world->old_tiles.items, world->old_tiles.count, sizeof(wendi_baked_tile),
              compare_tiles);
    world->tile_count = state.list.sources.count;
    world->baked_count = 0;
    WENDI_TRY(bake_tiles(&state, &world->baked_count));
    WENDI_TRY(judge_ground(&state));
    return wendi_join_tiles(bake, baker, state.plan, &state.list, &baker->blob_pool, packed);
}

wend_status wendi_bake_cell(const wendi_bake* bake, wend_baker* baker, uint32_t cell,
                            wendi_packed* packed) {
    const wendi_world_plan* plan;
    WENDI_TRY(wendi_plan_world(bake, baker, &plan));
    if (cell >= plan->cell_count)
        return WENDI_FAIL(bake->error, WEND_BAD_ARGUMENT,
                          "there is no tile %u: the world has %u to bake", cell, plan->cell_count);
    wend_error cause = {0};
    wendi_bake own = *bake;
    own.error = &cause;
    wendi_tile_input input;
    wendi_baked_tile tile;
    wendi_stock stock = {0};
    wend_status status = wendi_restock(bake, baker, plan, &cell, 1, &stock);
    if (status == WEND_OK) cause.status = wendi_cut_tile(&own, baker, plan, &stock, cell, &input);
    wendi_release_stock(&stock);
    WENDI_TRY(status);
    if (cause.status == WEND_OK)
        cause.status = wendi_bake_tile(&own, baker, &input, &baker->blob_pool, &tile);
    if (cause.status != WEND_OK) return blame_tile(plan, cell, &cause, bake->error);
    *packed = tile.blob;
    return WEND_OK;
}
