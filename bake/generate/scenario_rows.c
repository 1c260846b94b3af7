#include "bake/generate/scenario_rows.h"

#include "bake/generate/joined_voxels.h"
#include "bake/generate/path_finder.h"
#include "bake/import/tile_file.h"
#include "platform/error.h"
#include "platform/os/thread_pool.h"
#include "platform/random.h"
#include "runtime/format/level.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    NEAR_VOXELS = 5,
    // A row that needs more than these shows that the level has next to none to give.
    MOST_DRAWS_PER_END = 1 << 24,
    MOST_DRAWS_PER_VOXEL = 64,
    MOST_PAIRS_PER_ROW = 1 << 14,
    MOST_ABANDONED_PER_ROW = 64,
    ROWS_PER_WORKER_PER_REPORT = 32
};

// In voxels. Far above the rounding of a sum of doubles, and below any real detour.
static const double least_detour = 1e-6;

typedef struct generator {
    const wendi_baked_level* baked;
    const wendi_scenario_def* def;
    wend_fly_options flier;
    wendi_path_finder* finders; // One per worker, with optima or in a world.
    wendi_baked_level joined;   // A world's voxels, with optima.
    wend_error streaming;       // A world that streams has one worker.
    wendi_scenario_row* rows;
    uint32_t first_row; // Of the running batch.
    _Atomic uint64_t abandoned;
    _Atomic(const char*) failure;
} generator;

double wendi_voxel_heuristic(const wendi_scenario_row* row) {
    double sum = 0;
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < 3; i++) {
        double span = fabs((double)row->start[i] - row->goal[i]);
        sum += span;
        least = fmin(least, span);
        most = fmax(most, span);
    }
    return (sqrt(3) - sqrt(2)) * least + (sqrt(2) - 1) * (sum - least - most) + most;
}

// A world serves only so large a radius, and rays along the axes make up for the rest.
static bool is_near_obstacle(const generator* state, wend_vec3 at) {
    const wendi_baked_level* baked = state->baked;
    wend_fly_options probe = state->flier;
    probe.radius += NEAR_VOXELS * baked->info.voxel_size;
    float rest = baked->level->world ? fmaxf(probe.radius - baked->info.max_flier_radius, 0) : 0;
    if (rest > 0) probe.radius = baked->info.max_flier_radius;
    for (uint32_t axis = 0; axis < (rest > 0 ? 3U : 1U); axis++) {
        wend_vec3 half = {axis == 0 ? rest : 0, axis == 1 ? rest : 0, axis == 2 ? rest : 0};
        if (wend_fly_raycast(baked->level, (wend_vec3){at.x - half.x, at.y - half.y, at.z - half.z},
                             (wend_vec3){at.x + half.x, at.y + half.y, at.z + half.z}, &probe,
                             NULL) == WEND_BLOCKED)
            return true;
    }
    return false;
}

static bool load_ends(generator* state, wend_vec3 start, wend_vec3 goal) {
    const wend_vec3 ends[2] = {start, goal};
    wend_residency_def def = {sizeof def, 2, ends,
                              .reach = NEAR_VOXELS * state->baked->info.voxel_size};
    return wendi_tile_file_load(state->baked, &def, &(uint32_t){0}, &state->streaming) == WEND_OK;
}

// Drawing from the whole level and rejecting makes every voxel that qualifies equally likely.
static bool draw_end(generator* state, uint64_t* seed, int32_t voxel[3]) {
    const wend_level* level = state->baked->level;
    const wend_level_info* info = &state->baked->info;
    uint64_t volume =
        (uint64_t)info->voxel_counts[0] * info->voxel_counts[1] * info->voxel_counts[2];
    for (uint32_t draw = 0; draw < MOST_DRAWS_PER_END && draw < MOST_DRAWS_PER_VOXEL * volume;
         draw++) {
        for (size_t i = 0; i < 3; i++)
            voxel[i] = (int32_t)wendi_random_below(seed, info->voxel_counts[i]);
        wend_vec3 at = wendi_row_end(info, voxel);
        if (!load_ends(state, at, at)) break;
        if (is_near_obstacle(state, at) &&
            wend_fly_reachable(level, NULL, at, at, &state->flier) == WEND_OK)
            return true;
    }
    return false;
}

// WEND_OK keeps the pair, WEND_NOT_FOUND drops it by the recipe, and all else is a search's
// failure.
static wend_status judge_pair(generator* state, uint32_t worker, wendi_scenario_row* row) {
    const wend_level_info* info = &state->baked->info;
    wend_vec3 start = wendi_row_end(info, row->start);
    wend_vec3 goal = wendi_row_end(info, row->goal);
    wendi_path_finder* finder = &state->finders[worker];
    if (!load_ends(state, start, goal) ||
        wend_fly_reachable(state->baked->level, finder->fly_context, start, goal, &state->flier) !=
            WEND_OK)
        return WEND_NOT_FOUND;
    if (!state->def->with_optima) return WEND_OK;
    if (state->joined.level) info = &state->joined.info;
    WENDI_TRY(wendi_path_finder_find(finder, wendi_row_end(info, row->start),
                                     wendi_row_end(info, row->goal)));
    row->optimum = wendi_path_finder_length(finder) / info->voxel_size;
    return row->optimum > wendi_voxel_heuristic(row) + least_detour ? WEND_OK : WEND_NOT_FOUND;
}

// Returns why there is no row, or NULL.
static const char* draw_row(generator* state, uint32_t index, uint32_t worker) {
    uint64_t seed = state->def->seed;
    seed = wendi_random(&seed) + index;
    seed = wendi_random(&seed);
    wendi_scenario_row* row = &state->rows[index];
    uint32_t abandoned = 0;
    for (uint32_t pair = 0; pair < MOST_PAIRS_PER_ROW && !state->failure; pair++) {
        if (!draw_end(state, &seed, row->start) || !draw_end(state, &seed, row->goal))
            return "almost none of the level is free space near an obstacle";
        wend_status verdict = judge_pair(state, worker, row);
        if (verdict == WEND_OK) return NULL;
        if (verdict == WEND_NOT_FOUND) continue;
        state->abandoned++;
        if (++abandoned == MOST_ABANDONED_PER_ROW)
            return "the searches keep running out of nodes or work";
    }
    return state->def->with_optima ? "almost no pair of voxels is joined by a detour"
                                   : "almost no pair of voxels is joined by a path";
}

static void draw_row_task(uint32_t item, uint32_t worker, void* task) {
    generator* state = task;
    const char* failure = draw_row(state, state->first_row + item, worker);
    const char* none_yet = NULL;
    if (failure) atomic_compare_exchange_strong(&state->failure, &none_yet, failure);
}

static wend_status draw_rows(generator* state, size_t worker_count, wend_error* error) {
    const wendi_scenario_def* def = state->def;
    const wend_level* level = state->baked->level;
    bool searches = def->with_optima || level->world;
    // A world's paths are only near the optimum.
    if (def->with_optima && level->world) {
        WENDI_TRY(wendi_join_voxels(state->baked, def->jobs, &state->joined, error));
        level = state->joined.level;
    }
    for (size_t i = 0; searches && i < worker_count; i++)
        WENDI_TRY(wendi_path_finder_create(level, &state->flier, def->max_nodes, &state->finders[i],
                                           error));
    while (state->first_row < def->row_count) {
        float done = (float)state->first_row / (float)def->row_count;
        if (def->progress && !def->progress("drawing rows", done, def->progress_user))
            return WENDI_FAIL(error, WEND_CANCELLED, "cancelled");
        uint32_t batch = (uint32_t)worker_count * ROWS_PER_WORKER_PER_REPORT;
        if (batch > def->row_count - state->first_row) batch = def->row_count - state->first_row;
        wendi_jobs_run(&def->jobs, draw_row_task, state, batch);
        const char* failure = state->failure;
        if (state->streaming.status != WEND_OK)
            return WENDI_FAIL(error, state->streaming.status, "%s", state->streaming.message);
        if (failure) return WENDI_FAIL(error, WEND_NOT_FOUND, "cannot draw rows: %s", failure);
        state->first_row += batch;
    }
    return WEND_OK;
}

wend_status wendi_scenario_generate(const wendi_baked_level* baked, const wendi_scenario_def* def,
                                    wendi_scenario* scenario, uint64_t* abandoned,
                                    wend_error* error) {
    *scenario = (wendi_scenario){0};
    if (baked->info.blocked_voxels == 0)
        return WENDI_FAIL(error, WEND_NOT_FOUND, "cannot draw rows: the level has no obstacles");
    size_t worker_count = def->jobs.worker_count ? def->jobs.worker_count : 1;
    generator state = {.baked = baked,
                       .def = def,
                       .flier = {.struct_size = sizeof state.flier,
                                 .method = def->with_optima ? WEND_FLY_GRID : WEND_FLY_FAST,
                                 .radius = def->radius,
                                 .work_limit = def->work_limit},
                       .finders = calloc(worker_count, sizeof *state.finders),
                       .rows = calloc(def->row_count, sizeof *state.rows)};
    wend_status status =
        state.finders && state.rows
            ? draw_rows(&state, worker_count, error)
            : WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for %u rows", def->row_count);
    for (size_t i = 0; state.finders && i < worker_count; i++)
        wendi_path_finder_free(&state.finders[i]);
    free(state.finders);
    wendi_baked_level_free(&state.joined);
    *scenario = (wendi_scenario){state.rows, def->row_count};
    *abandoned = state.abandoned;
    if (status != WEND_OK) wendi_scenario_free(scenario);
    return status;
}
