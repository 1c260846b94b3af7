#include "platform/os/system.h"
#include "platform/os/thread_pool.h"
#include "tests/support/suite.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_ITEMS = 200, WORKERS = 4 };

typedef struct tally {
    uint32_t visits[MOST_ITEMS];
    _Atomic uint32_t occupants[WENDI_MAX_WORKERS];
    _Atomic uint32_t faults;
    size_t worker_count;
} tally;

static void visit(uint32_t item, uint32_t worker, void* task) {
    tally* counts = task;
    if (worker >= counts->worker_count || counts->occupants[worker]++ != 0) counts->faults++;
    counts->visits[item]++;
    counts->occupants[worker]--;
}

START_TEST(every_item_runs_once_on_a_worker_of_its_own) {
    wend_jobs jobs;
    wendi_thread_pool_start((uint32_t)_i, &jobs);
    ck_assert_uint_eq(jobs.worker_count, _i ? (uint32_t)_i : wendi_core_count());
    tally counts = {.worker_count = jobs.worker_count};
    for (uint32_t count = 0; count <= MOST_ITEMS; count++)
        wendi_jobs_run(&jobs, visit, &counts, count);
    wendi_thread_pool_stop(&jobs);
    ck_assert_uint_eq(counts.faults, 0);
    for (uint32_t item = 0; item < MOST_ITEMS; item++)
        ck_assert_uint_eq(counts.visits[item], MOST_ITEMS - item);
}
END_TEST

// Ends only if all items run at the same time.
static void meet(uint32_t item, uint32_t worker, void* task) {
    (void)item;
    _Atomic uint32_t* arrived = task;
    *arrived |= 1U << worker;
    while (*arrived != (1U << WORKERS) - 1) sched_yield();
}

START_TEST(workers_run_side_by_side) {
    wend_jobs jobs;
    wendi_thread_pool_start(WORKERS, &jobs);
    _Atomic uint32_t arrived = 0;
    wendi_jobs_run(&jobs, meet, &arrived, WORKERS);
    wendi_thread_pool_stop(&jobs);
    ck_assert_uint_eq(arrived, 15);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("system");
    TCase* tests = tcase_create("system");
    tcase_add_loop_test(tests, every_item_runs_once_on_a_worker_of_its_own, 0, 6);
    tcase_add_test(tests, workers_run_side_by_side);
    suite_add_tcase(suite, tests);
    return suite;
}
