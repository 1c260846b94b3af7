#include "bake/core/stage.h"

#include "platform/bits.h"

#include <string.h>

enum { MOST_DIGIT_BITS = 12 };

wend_status wendi_report(const wendi_bake* bake, const char* stage, float fraction) {
    if (atomic_load(&bake->pool->failed)) return wendi_out_of_memory(bake);
    if (bake->progress && !bake->progress(stage, fraction, bake->user))
        return WENDI_FAIL(bake->error, WEND_CANCELLED, "the bake was cancelled");
    return WEND_OK;
}

typedef struct batch {
    wend_task_fn* run;
    void* task;
    uint32_t first;
} batch;

static void run_in_batch(uint32_t item, uint32_t worker, void* task) {
    const batch* current = task;
    current->run(current->first + item, worker, current->task);
}

wend_status wendi_run(const wendi_bake* bake, const char* stage, wend_task_fn* run, void* task,
                      uint32_t count) {
    // Batches let the calling thread report and cancel, and are long enough to keep workers busy.
    uint32_t batch_size = wendi_max_u32(count / 16, 16 * wendi_worker_count(bake));
    for (batch current = {run, task, 0}; current.first < count; current.first += batch_size) {
        WENDI_TRY(wendi_report(bake, stage, (float)current.first / (float)count));
        uint32_t items = wendi_min_u32(batch_size, count - current.first);
        if (bake->jobs.parallel_for)
            bake->jobs.parallel_for(run_in_batch, &current, items, bake->jobs.user);
        else
            for (uint32_t item = 0; item < items; item++) run_in_batch(item, 0, &current);
    }
    return wendi_report(bake, stage, 1);
}

bool wendi_sort(wendi_pool* pool, uint64_t* values, uint32_t count, uint32_t first_bit) {
    uint64_t* spare = WENDI_NEW(pool, uint64_t, count);
    if (!spare) return false;
    uint64_t *from = values, *to = spare, differing = 0;
    for (uint32_t i = 1; i < count; i++) differing |= values[i] ^ values[0];
    // Wide digits take fewer passes, but a short list does not pay for their table.
    uint32_t bits = count < 1024 ? 8 : MOST_DIGIT_BITS, mask = (1U << bits) - 1;
    for (differing = differing >> first_bit << first_bit; differing;) {
        uint32_t shift = wendi_lowest_bit(differing), starts[(1 << MOST_DIGIT_BITS) + 1];
        differing &= ~((uint64_t)mask << shift);
        memset(starts, 0, (mask + 2) * sizeof *starts);
        for (uint32_t i = 0; i < count; i++) starts[(from[i] >> shift & mask) + 1]++;
        for (uint32_t digit = 0; digit < mask; digit++) starts[digit + 1] += starts[digit];
        for (uint32_t i = 0; i < count; i++) to[starts[from[i] >> shift & mask]++] = from[i];
        uint64_t* sorted = to;
        to = from;
        from = sorted;
    }
    if (from != values) memcpy(values, from, count * sizeof *values);
    wendi_release(pool, spare);
    return true;
}
