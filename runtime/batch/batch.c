// Spreads many public queries of one kind over the host's jobs.
#include <wend/batch.h>

#include "platform/jobs.h"
#include "platform/sized.h"
#include "runtime/fly/context.h"
#include "runtime/walk/context.h"

// A job is a run of neighbouring queries. A multiple of LINE_QUERIES fills whole cache lines of
// every array, so that workers write far apart. Many jobs a worker even out the load.
enum { LINE_QUERIES = WENDI_CACHE_LINE / sizeof(uint32_t), JOBS_PER_WORKER = 32 };

typedef enum query_kind {
    FLY_FIND_PATH,
    FLY_REACHABLE,
    FLY_CHECK_PATH,
    FLY_RAYCAST,
    FLY_RANDOM_POINT,
    FLY_NEAREST_FREE,
    WALK_FIND_PATH,
    WALK_REACHABLE,
    WALK_CHECK_PATH,
    WALK_RAYCAST,
    WALK_MOVE,
    WALK_CLEARANCE,
    WALK_RANDOM_POINT,
    WALK_NEAREST_FREE,
    WALK_NEAREST_FLOOR,
    WALK_FLOOR_BELOW
} query_kind;

// What a kind of query cannot do without.
enum { STARTS = 1, GOALS = 2, PATHS = 4, RESULTS = 8, SEEDS = 16, CONTEXTS = 32 };
static const uint8_t needs_of[] = {[FLY_FIND_PATH] = STARTS | GOALS | PATHS | CONTEXTS,
                                   [FLY_REACHABLE] = STARTS | GOALS,
                                   [FLY_CHECK_PATH] = PATHS,
                                   [FLY_RAYCAST] = STARTS | GOALS,
                                   [FLY_RANDOM_POINT] = STARTS | RESULTS | SEEDS,
                                   [FLY_NEAREST_FREE] = STARTS | RESULTS,
                                   [WALK_FIND_PATH] = STARTS | GOALS | PATHS | CONTEXTS,
                                   [WALK_REACHABLE] = STARTS | GOALS,
                                   [WALK_CHECK_PATH] = PATHS,
                                   [WALK_RAYCAST] = STARTS | GOALS,
                                   [WALK_MOVE] = STARTS | GOALS,
                                   [WALK_CLEARANCE] = STARTS | RESULTS,
                                   [WALK_RANDOM_POINT] = STARTS | RESULTS | SEEDS,
                                   [WALK_NEAREST_FREE] = STARTS | RESULTS,
                                   [WALK_NEAREST_FLOOR] = STARTS | RESULTS,
                                   [WALK_FLOOR_BELOW] = STARTS | RESULTS};

// The caller's structs may be of another release's size.
typedef struct sized_array {
    const void* first;
    size_t stride; // 0 where all the queries share the first
} sized_array;

// Workers only read this.
typedef struct task {
    query_kind kind;
    const wend_level* level;
    sized_array options, items; // The items are paths, hits or floor points.
    wend_fly_context* const* fly_contexts;
    wend_walk_context* const* walk_contexts;
    wend_vec3* points;
    uint64_t* seeds;
    const uint32_t* firsts;
    uint32_t* blocked;
    wend_batch batch;
    uint32_t job_queries;
} task;

static void* item_of(sized_array array, uint32_t i) {
    return array.first ? (uint8_t*)array.first + array.stride * i : NULL;
}

static bool has_odd_size(sized_array array, uint32_t i) {
    return array.stride && wendi_size_of(item_of(array, i)) != array.stride;
}

static wend_status answer(const task* all, uint32_t i, uint32_t worker) {
    if (has_odd_size(all->options, i) || has_odd_size(all->items, i)) return WEND_BAD_ARGUMENT;
    const wend_level* level = all->level;
    const void* options = item_of(all->options, i);
    void* item = item_of(all->items, i);
    wend_fly_context* flier = all->fly_contexts ? all->fly_contexts[worker] : NULL;
    wend_walk_context* walker = all->walk_contexts ? all->walk_contexts[worker] : NULL;
    wend_vec3 start = needs_of[all->kind] & STARTS ? all->batch.starts[i] : (wend_vec3){0};
    wend_vec3 goal = needs_of[all->kind] & GOALS ? all->batch.goals[i] : (wend_vec3){0};
    float reach = all->batch.max_distance;
    uint32_t first = all->firsts ? all->firsts[i] : 0;
    uint32_t* blocked = all->blocked ? &all->blocked[i] : NULL;
    wend_status status = WEND_BAD_ARGUMENT;
    switch (all->kind) {
    case FLY_FIND_PATH:
        status = wend_fly_find_path(level, flier, start, goal, options, item);
        return status == WEND_PENDING ? wend_fly_resume(level, flier, 0, item) : status;
    case FLY_REACHABLE: return wend_fly_reachable(level, flier, start, goal, options);
    case FLY_CHECK_PATH: return wend_fly_check_path(level, item, first, options, blocked);
    case FLY_RAYCAST: return wend_fly_raycast(level, start, goal, options, item);
    case FLY_RANDOM_POINT:
        return wend_fly_random_point(level, start, reach, options, &all->seeds[i], &all->points[i]);
    case FLY_NEAREST_FREE:
        return wend_fly_nearest_free(level, start, reach, options, &all->points[i]);
    case WALK_FIND_PATH:
        status = wend_walk_find_path(level, walker, start, goal, options, item);
        return status == WEND_PENDING ? wend_walk_resume(level, walker, 0, item) : status;
    case WALK_REACHABLE: return wend_walk_reachable(level, walker, start, goal, options);
    case WALK_CHECK_PATH: return wend_walk_check_path(level, item, first, options, blocked);
    case WALK_RAYCAST: return wend_walk_raycast(level, start, goal, options, item);
    case WALK_MOVE: return wend_walk_move(level, start, goal, options, item);
    case WALK_CLEARANCE: return wend_walk_clearance(level, start, reach, options, item);
    case WALK_RANDOM_POINT:
        return wend_walk_random_point(level, start, reach, options, &all->seeds[i], item);
    case WALK_NEAREST_FREE: return wend_walk_nearest_free(level, start, reach, options, item);
    case WALK_NEAREST_FLOOR: return wend_walk_nearest_floor(level, start, reach, item);
    case WALK_FLOOR_BELOW: return wend_walk_floor_below(level, start, reach, item);
    }
    return status;
}

static void run_job(uint32_t job, uint32_t worker, void* shared) {
    const task* all = shared;
    uint32_t first = job * all->job_queries;
    uint32_t end = first + wendi_min_u32(all->job_queries, all->batch.count - first);
    for (uint32_t i = first; i < end; i++) all->batch.statuses[i] = answer(all, i, worker);
}

static const void* context_of(const task* all, size_t worker) {
    return all->fly_contexts ? (void*)all->fly_contexts[worker] : all->walk_contexts[worker];
}

// 0 unless the context is of the right kind.
static uint32_t nodes_of(const task* all, size_t worker) {
    const void* context = context_of(all, worker);
    if (all->fly_contexts)
        return wendi_is_fly_context(context) ? all->fly_contexts[worker]->loan.nodes : 0;
    return wendi_is_walk_context(context) ? all->walk_contexts[worker]->loan.nodes : 0;
}

static wend_status check_contexts(const task* all, size_t workers, wend_error* error) {
    for (size_t i = 0; i < workers; i++) {
        if (nodes_of(all, i) == 0)
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                              "context %zu is NULL, or is not one for this kind of agent", i);
        // Else a query's status could depend on the worker that it fell to.
        if (nodes_of(all, i) != nodes_of(all, 0))
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "contexts 0 and %zu differ in size", i);
        for (size_t other = 0; other < i; other++)
            if (context_of(all, other) == context_of(all, i))
                return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                                  "contexts %zu and %zu are the same; each worker needs its own",
                                  other, i);
    }
    return WEND_OK;
}

// NULL if there is none.
static const char* missing_array(const task* all) {
    uint32_t needs = needs_of[all->kind];
    if (!all->batch.statuses) return "statuses";
    if (needs & STARTS && !all->batch.starts) return "starts";
    if (needs & GOALS && !all->batch.goals) return "goals";
    if (needs & PATHS && !all->items.first) return "paths";
    if (needs & RESULTS && !all->items.first && !all->points) return "results";
    if (needs & SEEDS && !all->seeds) return "seeds";
    return needs & CONTEXTS && !all->fly_contexts && !all->walk_contexts ? "contexts" : NULL;
}

static wend_status read_stride(sized_array* array, size_t alignment, const char* name,
                               wend_error* error) {
    if (!array->first) return WEND_OK;
    array->stride = wendi_size_of(array->first);
    if (wendi_is_sized(array->first) && array->stride % alignment == 0) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the first of the %s has a bad struct_size", name);
}

static wend_status run(task* all, const wend_batch* given, wend_error* error) {
    wend_batch* batch = &all->batch;
    if (!given || !wendi_read_sized(batch, sizeof *batch, given) ||
        batch->flags & ~(uint32_t)WEND_BATCH_OWN_OPTIONS)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "`batch` is NULL, or has a bad struct_size or an unknown flag");
    if (batch->count == 0) return WEND_OK;
    const char* missing = missing_array(all);
    if (missing) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the array of %s is NULL", missing);
    if (needs_of[all->kind] & PATHS)
        WENDI_TRY(read_stride(&all->items, _Alignof(wend_path), "paths", error));
    else
        WENDI_TRY(read_stride(&all->items, _Alignof(float), "results", error));
    if (batch->flags & WEND_BATCH_OWN_OPTIONS)
        WENDI_TRY(read_stride(&all->options, _Alignof(void*), "options", error));
    wend_jobs jobs = batch->jobs ? *batch->jobs : (wend_jobs){0};
    size_t workers = jobs.parallel_for ? jobs.worker_count : 1;
    if (workers == 0) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the jobs' worker_count is 0");
    bool may_search = all->fly_contexts || all->walk_contexts;
    if (may_search) WENDI_TRY(check_contexts(all, workers, error));

    // One search outweighs a shared line many times over, so a few are spread one by one.
    uint32_t share = (uint32_t)(batch->count / workers / JOBS_PER_WORKER);
    all->job_queries = may_search && share < LINE_QUERIES
                           ? wendi_max_u32(share, 1)
                           : wendi_max_u32(share / LINE_QUERIES, 1) * LINE_QUERIES;
    wendi_jobs_run(&jobs, run_job, all, (batch->count - 1) / all->job_queries + 1);
    return WEND_OK;
}

wend_status wend_fly_find_path_batch(const wend_level* level, wend_fly_context* const* contexts,
                                     const wend_batch* batch, const wend_fly_options* options,
                                     wend_path* paths, wend_error* error) {
    task all = {FLY_FIND_PATH, level, .options.first = options, .fly_contexts = contexts,
                .items.first = paths};
    return run(&all, batch, error);
}

wend_status wend_fly_reachable_batch(const wend_level* level, wend_fly_context* const* contexts,
                                     const wend_batch* batch, const wend_fly_options* options,
                                     wend_error* error) {
    task all = {FLY_REACHABLE, level, .options.first = options, .fly_contexts = contexts};
    return run(&all, batch, error);
}

wend_status wend_fly_check_path_batch(const wend_level* level, const wend_batch* batch,
                                      const wend_path* paths, const uint32_t* firsts,
                                      const wend_fly_options* options, uint32_t* blocked,
                                      wend_error* error) {
    task all = {FLY_CHECK_PATH, level, .options.first = options, .items.first = paths,
                .firsts = firsts};
    all.blocked = blocked;
    return run(&all, batch, error);
}

wend_status wend_fly_raycast_batch(const wend_level* level, const wend_batch* batch,
                                   const wend_fly_options* options, wend_fly_hit* hits,
                                   wend_error* error) {
    task all = {FLY_RAYCAST, level, .options.first = options, .items.first = hits};
    return run(&all, batch, error);
}

wend_status wend_fly_random_point_batch(const wend_level* level, const wend_batch* batch,
                                        const wend_fly_options* options, uint64_t* seeds,
                                        wend_vec3* points, wend_error* error) {
    task all = {FLY_RANDOM_POINT, level, .options.first = options, .points = points};
    all.seeds = seeds;
    return run(&all, batch, error);
}

wend_status wend_fly_nearest_free_batch(const wend_level* level, const wend_batch* batch,
                                        const wend_fly_options* options, wend_vec3* points,
                                        wend_error* error) {
    task all = {FLY_NEAREST_FREE, level, .options.first = options, .points = points};
    return run(&all, batch, error);
}

wend_status wend_walk_find_path_batch(const wend_level* level, wend_walk_context* const* contexts,
                                      const wend_batch* batch, const wend_walk_options* options,
                                      wend_path* paths, wend_error* error) {
    task all = {WALK_FIND_PATH, level, .options.first = options, .walk_contexts = contexts,
                .items.first = paths};
    return run(&all, batch, error);
}

wend_status wend_walk_reachable_batch(const wend_level* level, wend_walk_context* const* contexts,
                                      const wend_batch* batch, const wend_walk_options* options,
                                      wend_error* error) {
    task all = {WALK_REACHABLE, level, .options.first = options, .walk_contexts = contexts};
    return run(&all, batch, error);
}

wend_status wend_walk_check_path_batch(const wend_level* level, const wend_batch* batch,
                                       const wend_path* paths, const uint32_t* firsts,
                                       const wend_walk_options* options, uint32_t* blocked,
                                       wend_error* error) {
    task all = {WALK_CHECK_PATH, level, .options.first = options, .items.first = paths,
                .firsts = firsts};
    all.blocked = blocked;
    return run(&all, batch, error);
}

wend_status wend_walk_raycast_batch(const wend_level* level, const wend_batch* batch,
                                    const wend_walk_options* options, wend_walk_hit* hits,
                                    wend_error* error) {
    task all = {WALK_RAYCAST, level, .options.first = options, .items.first = hits};
    return run(&all, batch, error);
}

wend_status wend_walk_move_batch(const wend_level* level, const wend_batch* batch,
                                 const wend_walk_options* options, wend_walk_hit* hits,
                                 wend_error* error) {
    task all = {WALK_MOVE, level, .options.first = options, .items.first = hits};
    return run(&all, batch, error);
}

wend_status wend_walk_clearance_batch(const wend_level* level, const wend_batch* batch,
                                      const wend_walk_options* options, wend_walk_hit* hits,
                                      wend_error* error) {
    task all = {WALK_CLEARANCE, level, .options.first = options, .items.first = hits};
    return run(&all, batch, error);
}

wend_status wend_walk_random_point_batch(const wend_level* level, const wend_batch* batch,
                                         const wend_walk_options* options, uint64_t* seeds,
                                         wend_floor_point* floors, wend_error* error) {
    task all = {WALK_RANDOM_POINT, level, .options.first = options, .items.first = floors};
    all.seeds = seeds;
    return run(&all, batch, error);
}

wend_status wend_walk_nearest_free_batch(const wend_level* level, const wend_batch* batch,
                                         const wend_walk_options* options, wend_floor_point* floors,
                                         wend_error* error) {
    task all = {WALK_NEAREST_FREE, level, .options.first = options, .items.first = floors};
    return run(&all, batch, error);
}

wend_status wend_walk_nearest_floor_batch(const wend_level* level, const wend_batch* batch,
                                          wend_floor_point* floors, wend_error* error) {
    task all = {WALK_NEAREST_FLOOR, level, .items.first = floors};
    return run(&all, batch, error);
}

wend_status wend_walk_floor_below_batch(const wend_level* level, const wend_batch* batch,
                                        wend_floor_point* floors, wend_error* error) {
    task all = {WALK_FLOOR_BELOW, level, .items.first = floors};
    return run(&all, batch, error);
}
