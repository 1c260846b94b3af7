// Lets a load pause.
//
// Every slice runs the load from its start. Each loop whose length depends on the level is a
// WENDI_PASS, which skips the items that earlier slices did. So the code between passes must be
// brief, must be safe to repeat, and must come to the same passes in the same order each time.
#ifndef WENDI_FORMAT_BLOB_SLICE_H
#define WENDI_FORMAT_BLOB_SLICE_H

#include "runtime/work/cycles.h"

#include <stdbool.h>
#include <wend/base.h>

typedef struct wendi_slice {
    uint64_t spent, limit;             // an item whose cost varies adds the rest to `spent` itself
    uint32_t passes_met;               // in this slice
    uint32_t paused_pass, paused_item; // where the last slice ended; passes count from 1
    // What a pass carries from item to item. Zero at its start, and meaningless after its end.
    uint32_t carried[2];
} wendi_slice;

// A slice that never pauses.
#define WENDI_WHOLE (&(wendi_slice){.limit = UINT64_MAX})

// `slice` is zero before the first. A `work` of 0 has no limit.
static inline void wendi_slice_begin(wendi_slice* slice, uint32_t work) {
    slice->spent = slice->passes_met = 0;
    slice->limit = work ? (uint64_t)work * WENDI_CYCLES_PER_UNIT : UINT64_MAX;
}

static inline uint32_t wendi_pass_first_item(wendi_slice* slice) {
    if (++slice->passes_met < slice->paused_pass) return UINT32_MAX;
    if (slice->passes_met == slice->paused_pass) return slice->paused_item;
    slice->carried[0] = slice->carried[1] = 0;
    return 0;
}

// A slice does its first item whatever that costs, so that every load ends.
static inline bool wendi_pass_pauses(wendi_slice* slice, uint32_t item, uint32_t cycles) {
    slice->spent += cycles;
    if (slice->spent <= slice->limit || slice->spent == cycles) return false;
    slice->paused_pass = slice->passes_met;
    slice->paused_item = item;
    return true;
}

// Loops `item` from 0 to `count`, or returns WEND_PENDING from the calling function before an item
// whose `cycles` the slice cannot afford. Passes do not nest.
#define WENDI_PASS(slice, item, count, cycles)                                                     \
    for (uint32_t item = wendi_pass_first_item(slice); (item) < (count); (item)++)                 \
        if (wendi_pass_pauses(slice, item, cycles))                                                \
            return WEND_PENDING;                                                                   \
        else

#endif
