#include "bake/world/world.h"

#include "bake/world/cut.h"
#include "bake/world/index.h"
#include "bake/world/tile.h"

#include <stdlib.h>

// The first failure or warning that a worker met.
typedef struct remark {
    wend_error error;
    uint32_t tile; // WENDI_NONE if there was none
} remark;

typedef struct worker {
    remark failure, warning;
    uint32_t tile; // in hand
    uint32_t baked_count;
} worker;

typedef struct world_bake {
    const wendi_bake* bake;
    const wend_baker* baker;
    const wendi_world_plan* plan;
    wendi_tile_list list;
    worker* workers;
    atomic_uint first_failure;
} world_bake;

static int compare_tiles(const void* a, const void* b) {
    uint64_t first = ((const wendi_baked_tile*)a)->label.input;
    uint64_t second = ((const wendi_baked_tile*)b)->label.input;
    return (first > second) - (first < second);
}

static void keep_warning(const char* message, void* user) {
    worker* self = user;
    if (self->tile >= self->warning.tile) return;
    self->warning.tile = self->tile;
    wendi_describe(&self->warning.error, WEND_OK, "%s", message);
}

static wend_status make_tile(const world_bake* state, const wendi_bake* bake, worker* self) {
    const wendi_world_input* world = &state->baker->world;
    wendi_baked_tile* tile = &state->list.tiles[self->tile];
    wendi_tile_input input;
    WENDI_TRY(wendi_cut_tile(bake, state->baker, state->plan, state->list.sources.items[self->tile],
                             &input));
    tile->label.input = input.hash;
    const wendi_baked_tile* old =
        world->old_tiles.count == 0 ? NULL
                                    : bsearch(tile, world->old_tiles.items, world->old_tiles.count,
                                              sizeof *tile, compare_tiles);
    if (old) {
        *tile = *old;
        return WEND_OK;
    }
    self->baked_count++;
    return wendi_bake_tile(bake, state->baker, &input, state->bake->pool, tile);
}

// Tiles before one that failed still run, so that the error does not depend on the workers.
static void run_tile(uint32_t item, uint32_t worker_index, void* task) {
    world_bake* state = task;
    worker* self = &state->workers[worker_index];
    uint32_t failed = atomic_load(&state->first_failure);
    if (item > failed) return;
    self->tile = item;
    wendi_pool pool;
    wendi_pool_init(&pool, state->bake->pool->allocator);
    wend_error error = {0};
    wendi_bake bake = {.pool = &pool, .warning = keep_warning, .user = self, .error = &error};
    error.status = make_tile(state, &bake, self);
    wendi_pool_release_all(&pool);
    if (error.status == WEND_OK) return;
    if (item < self->failure.tile) self->failure = (remark){error, item};
    while (item < failed && !atomic_compare_exchange_weak(&state->first_failure, &failed, item)) {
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

static wend_status bake_tiles(world_bake* state, uint32_t* baked_count) {
    wendi_bake bake = *state->bake;
    // A solver has state of its own.
    if (state->baker->ground.layers.solver) bake.jobs = (wend_jobs){0};
    uint32_t count = wendi_worker_count(&bake);
    worker* workers = state->workers = WENDI_NEW(bake.pool, worker, count);
    if (!workers) return wendi_out_of_memory(&bake);
    for (uint32_t i = 0; i < count; i++)
        workers[i].failure.tile = workers[i].warning.tile = WENDI_NONE;
    WENDI_TRY(wendi_run(&bake, "tiles", run_tile, state, state->list.sources.count));
    const remark *failure = &workers->failure, *warning = &workers->warning;
    for (uint32_t i = 0; i < count; i++) {
        if (workers[i].failure.tile < failure->tile) failure = &workers[i].failure;
        if (workers[i].warning.tile < warning->tile) warning = &workers[i].warning;
        *baked_count += workers[i].baked_count;
    }
    const uint32_t* cells = state->list.sources.items;
    if (failure->tile != WENDI_NONE)
        return blame_tile(state->plan, cells[failure->tile], &failure->error, bake.error);
    if (warning->tile == WENDI_NONE) return WEND_OK;
    wend_error blamed;
    blame_tile(state->plan, cells[warning->tile], &warning->error, &blamed);
    WENDI_WARN(&bake, "%s", blamed.message);
    return WEND_OK;
}

static wend_status judge_floors(const world_bake* state, const wendi_tiling* tiling) {
    const wend_baker* baker = state->baker;
    bool has_floor = false;
    for (uint32_t i = 0; i < wendi_cell_count(tiling); i++) {
        uint32_t tile = state->list.cells[tiling->first_cell + i];
        has_floor |= tile != WENDI_NONE && state->list.tiles[tile].has_floor;
    }
    wendi_agent_limits walker = *baker->ground.walkers;
    walker.height = tiling->height;
    if (state->plan->shells.faces)
        return wendi_judge_floors(state->bake, &baker->soup, &state->plan->shells,
                                  wendi_tiling_bounds(tiling), &walker, tiling->up_axis, has_floor);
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
    cause.status = wendi_cut_tile(&own, baker, plan, cell, &input);
    if (cause.status == WEND_OK)
        cause.status = wendi_bake_tile(&own, baker, &input, &baker->blob_pool, &tile);
    if (cause.status != WEND_OK) return blame_tile(plan, cell, &cause, bake->error);
    *packed = tile.blob;
    return WEND_OK;
}
