// The work budget of a query. Steps charge a fixed estimate of their cost in cycles of the modelled
// console, so the count is the same on every machine.
#ifndef WENDI_WORK_BUDGET_H
#define WENDI_WORK_BUDGET_H

#include "runtime/work/cycles.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct wendi_work {
    uint64_t spent;
    uint64_t limit; // where the query gives up
    uint64_t slice_end;
    uint64_t stop_at; // where the running stage must return: the slice's end, or the limit
} wendi_work;

// Stages ask this between steps, and nothing else may depend on `stop_at`: that is why a paused
// search gives the same result.
static inline bool wendi_must_stop(const wendi_work* work) {
    return work->spent >= work->stop_at;
}

static inline void wendi_begin_work(wendi_work* work, uint32_t limit_units) {
    uint64_t limit = (uint64_t)limit_units * WENDI_CYCLES_PER_UNIT;
    *work = (wendi_work){.limit = limit_units == UINT32_MAX ? UINT64_MAX : limit};
}

// A slice of 0 never ends.
static inline void wendi_begin_slice(wendi_work* work, uint32_t units) {
    work->slice_end = units ? work->spent + (uint64_t)units * WENDI_CYCLES_PER_UNIT : UINT64_MAX;
}

// Says whether the stage that is about to run stops at the limit, or only at the slice's end.
static inline void wendi_heed_limit(wendi_work* work, bool heeds) {
    work->stop_at = heeds && work->limit < work->slice_end ? work->limit : work->slice_end;
}

static inline uint32_t wendi_units_spent(const wendi_work* work) {
    uint64_t units = (work->spent + WENDI_CYCLES_PER_UNIT - 1) / WENDI_CYCLES_PER_UNIT;
    return units < UINT32_MAX ? (uint32_t)units : UINT32_MAX;
}

#endif
