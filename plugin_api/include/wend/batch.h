/// Many queries in one call, spread over the host's jobs.
///
/// Each function makes the call that it is named after once for each query, and gives just that
/// call's results. It returns when all are done: with WEND_OK, whatever the queries' own statuses
/// are, or with WEND_BAD_ARGUMENT before any has run.
///
/// Every array has an item for each query, and may be NULL where the single call allows that. The
/// items of an array have the same `struct_size`; a query whose item has another gets
/// WEND_BAD_ARGUMENT. No two paths may share a buffer.
///
/// `contexts` has one for each of the jobs' workers, or just one with no jobs. They are all of one
/// size, and any search that was paused in them is abandoned. A search in a batch never pauses and
/// cannot be resumed: after WEND_OUT_OF_POINTS or WEND_NOT_LOADED, ask again.
#ifndef WEND_BATCH_H
#define WEND_BATCH_H

#include <wend/fly.h>
#include <wend/walk.h>

/// Bits of `wend_batch.flags`.
enum {
    WEND_BATCH_OWN_OPTIONS = 1 ///< `options` is an array. By default all the queries share one.
};

/// What every kind of batch has.
typedef struct wend_batch {
    uint32_t struct_size;
    uint32_t count; ///< Of queries.
    uint32_t flags;
    float max_distance;      ///< For the queries that take one.
    const wend_vec3* starts; ///< Each query's `start`, `from` or `point`, where it takes one.
    const wend_vec3* goals;  ///< Likewise its `goal` or `to`.
    wend_status* statuses;   ///< Gets what each single call would return.
    const wend_jobs* jobs;   ///< May be NULL. A batch waits for one loop.
} wend_batch;

WEND_API wend_status wend_fly_find_path_batch(const wend_level* level,
                                              wend_fly_context* const* contexts,
                                              const wend_batch* batch,
                                              const wend_fly_options* options, wend_path* paths,
                                              wend_error* error);
WEND_API wend_status wend_fly_reachable_batch(const wend_level* level,
                                              wend_fly_context* const* contexts,
                                              const wend_batch* batch,
                                              const wend_fly_options* options, wend_error* error);
WEND_API wend_status wend_fly_check_path_batch(const wend_level* level, const wend_batch* batch,
                                               const wend_path* paths, const uint32_t* firsts,
                                               const wend_fly_options* options, uint32_t* blocked,
                                               wend_error* error);
WEND_API wend_status wend_fly_raycast_batch(const wend_level* level, const wend_batch* batch,
                                            const wend_fly_options* options, wend_fly_hit* hits,
                                            wend_error* error);
WEND_API wend_status wend_fly_random_point_batch(const wend_level* level, const wend_batch* batch,
                                                 const wend_fly_options* options, uint64_t* seeds,
                                                 wend_vec3* points, wend_error* error);
WEND_API wend_status wend_fly_nearest_free_batch(const wend_level* level, const wend_batch* batch,
                                                 const wend_fly_options* options, wend_vec3* points,
                                                 wend_error* error);

WEND_API wend_status wend_walk_find_path_batch(const wend_level* level,
                                               wend_walk_context* const* contexts,
                                               const wend_batch* batch,
                                               const wend_walk_options* options, wend_path* paths,
                                               wend_error* error);
WEND_API wend_status wend_walk_reachable_batch(const wend_level* level,
                                               wend_walk_context* const* contexts,
                                               const wend_batch* batch,
                                               const wend_walk_options* options, wend_error* error);
WEND_API wend_status wend_walk_check_path_batch(const wend_level* level, const wend_batch* batch,
                                                const wend_path* paths, const uint32_t* firsts,
                                                const wend_walk_options* options, uint32_t* blocked,
                                                wend_error* error);
WEND_API wend_status wend_walk_raycast_batch(const wend_level* level, const wend_batch* batch,
                                             const wend_walk_options* options, wend_walk_hit* hits,
                                             wend_error* error);
WEND_API wend_status wend_walk_move_batch(const wend_level* level, const wend_batch* batch,
                                          const wend_walk_options* options, wend_walk_hit* hits,
                                          wend_error* error);
WEND_API wend_status wend_walk_clearance_batch(const wend_level* level, const wend_batch* batch,
                                               const wend_walk_options* options,
                                               wend_walk_hit* hits, wend_error* error);
WEND_API wend_status wend_walk_random_point_batch(const wend_level* level, const wend_batch* batch,
                                                  const wend_walk_options* options, uint64_t* seeds,
                                                  wend_floor_point* floors, wend_error* error);
WEND_API wend_status wend_walk_nearest_free_batch(const wend_level* level, const wend_batch* batch,
                                                  const wend_walk_options* options,
                                                  wend_floor_point* floors, wend_error* error);
WEND_API wend_status wend_walk_nearest_floor_batch(const wend_level* level, const wend_batch* batch,
                                                   wend_floor_point* floors, wend_error* error);
WEND_API wend_status wend_walk_floor_below_batch(const wend_level* level, const wend_batch* batch,
                                                 wend_floor_point* floors, wend_error* error);

#endif
