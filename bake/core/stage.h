// What every stage of one bake shares: memory, workers, progress and the error.
#ifndef WENDI_BAKE_CORE_STAGE_H
#define WENDI_BAKE_CORE_STAGE_H

#include "bake/core/pool.h"
#include "platform/error.h"

typedef struct wendi_bake {
    wendi_pool* pool;
    wend_jobs jobs;
    wend_progress_fn* progress;
    wend_warning_fn* warning;
    void* user;
    wend_error* error;
} wendi_bake;

static inline wend_status wendi_no_room(wend_error* error) {
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the baker ran out of memory");
}

static inline wend_status wendi_out_of_memory(const wendi_bake* bake) {
    return wendi_no_room(bake->error);
}

// Tells the host of something that it may not have meant.
#define WENDI_WARN(bake, ...)                                                                      \
    do {                                                                                           \
        wend_error warned;                                                                         \
        wendi_describe(&warned, WEND_OK, __VA_ARGS__);                                             \
        if ((bake)->warning) (bake)->warning(warned.message, (bake)->user);                        \
    } while (0)

static inline uint32_t wendi_worker_count(const wendi_bake* bake) {
    return bake->jobs.parallel_for ? (uint32_t)bake->jobs.worker_count : 1;
}

// Fails if the host cancels, or if any allocation has failed.
wend_status wendi_report(const wendi_bake* bake, const char* stage, float fraction);

// Runs items [0, count) on the workers, reporting as it goes, and fails as wendi_report does.
wend_status wendi_run(const wendi_bake* bake, const char* stage, wend_task_fn* run, void* task,
                      uint32_t count);

// Sorts by the bits from `first_bit` up, keeping the order of equals. False if memory ran out.
bool wendi_sort(wendi_pool* pool, uint64_t* values, uint32_t count, uint32_t first_bit);

#endif
