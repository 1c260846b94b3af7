// Times flight queries by the wall clock, with 1 to 8 threads on one level. It needs only the
// runtime, so it can be built for a real console. See docs/guide/performance.md.
#include <stdio.h>
#include <stdlib.h>
#include <wend/wend.h>

#include "perf/standalone/host.h"
#include "perf/standalone/port.h"
#include "perf/standalone/queries.h"

enum { MAX_POINTS = 1024 };

// Each thread answers every query, beginning at its own so that none warms the cache for another.
typedef struct worker {
    const wend_level* level;
    const query* queries;
    size_t query_count, first_query;
    void* context_block;
    wend_fly_context* context;
    uint64_t* nanoseconds;
    float* lengths; // Negative where there is no path.
} worker;

static void answer_queries(void* argument) {
    const worker* self = argument;
    wend_vec3 points[MAX_POINTS];
    for (size_t done = 0; done < self->query_count; done++) {
        size_t i = (self->first_query + done) % self->query_count;
        wend_path path = {
            .struct_size = sizeof path, .point_capacity = MAX_POINTS, .points = points};
        uint64_t began = port_nanoseconds();
        wend_status status = wend_fly_find_path(self->level, self->context, self->queries[i].start,
                                                self->queries[i].goal, NULL, &path);
        self->nanoseconds[i] = port_nanoseconds() - began;
        self->lengths[i] = status == WEND_OK ? path.length : -1;
    }
}

static int ascending(const void* left, const void* right) {
    uint64_t a = *(const uint64_t*)left, b = *(const uint64_t*)right;
    return (a > b) - (a < b);
}

static void print_row(uint32_t threads, uint64_t* nanoseconds, size_t count, uint64_t elapsed) {
    qsort(nanoseconds, count, sizeof *nanoseconds, ascending);
    uint64_t sum = 0, p50 = nanoseconds[count / 2], p99 = nanoseconds[count * 99 / 100];
    for (size_t i = 0; i < count; i++) sum += nanoseconds[i];
    printf("%7u %10.0f %9.1f %9.1f %9.1f %9.1f\n", threads, (double)count * 1e9 / (double)elapsed,
           (double)sum / (double)count / 1e3, (double)p50 / 1e3, (double)p99 / 1e3,
           (double)nanoseconds[count - 1] / 1e3);
}

static worker start_worker(const wend_level* level, const query* queries, size_t count) {
    size_t bytes = wend_fly_context_size(NULL);
    worker self = {.level = level, .queries = queries, .query_count = count};
    self.context_block = allocate(bytes);
    self.lengths = allocate(count * sizeof *self.lengths);
    wend_status status =
        wend_fly_context_init(NULL, self.context_block, bytes, &self.context, NULL);
    if (status != WEND_OK) fail("wend_fly_context_init", wend_status_name(status));
    return self;
}

static void end_worker(const worker* self) {
    free(self->context_block);
    free(self->lengths);
}

static void measure(const worker* reference, uint32_t threads) {
    size_t count = reference->query_count;
    uint64_t* nanoseconds = allocate(threads * count * sizeof *nanoseconds);
    worker workers[PORT_MAX_THREADS];
    void* arguments[PORT_MAX_THREADS];
    for (uint32_t i = 0; i < threads; i++) {
        workers[i] = start_worker(reference->level, reference->queries, count);
        workers[i].first_query = count * i / threads;
        workers[i].nanoseconds = nanoseconds + count * i;
        arguments[i] = &workers[i];
    }
    uint64_t began = port_nanoseconds();
    if (!port_run_threads(answer_queries, arguments, threads)) fail("threads", "cannot start");
    print_row(threads, nanoseconds, threads * count, port_nanoseconds() - began);
    for (uint32_t i = 0; i < threads; i++) {
        for (size_t row = 0; row < count; row++)
            if (workers[i].lengths[row] != reference->lengths[row])
                fail("threads", "an answer differs from that of one thread alone");
        end_worker(&workers[i]);
    }
    free(nanoseconds);
}

// An untimed pass warms the caches, and gives the answers that every thread must repeat.
static void warm_up(worker* reference) {
    size_t solved = 0, count = reference->query_count;
    reference->nanoseconds = allocate(count * sizeof *reference->nanoseconds);
    answer_queries(reference);
    free(reference->nanoseconds);
    for (size_t i = 0; i < count; i++) solved += reference->lengths[i] >= 0;
    printf("%zu of %zu rows solved\n", solved, count);
}

int main(int argc, char** argv) {
    char* end = NULL;
    uint64_t most_threads = argc == 4 ? strtoul(argv[3], &end, 10) : PORT_MAX_THREADS;
    if (argc < 3 || argc > 4 || (end && *end) || most_threads < 1 ||
        most_threads > PORT_MAX_THREADS) {
        fputs("usage: wend_wall_clock LEVEL.wend SCENARIO.3dscen [MOST_THREADS, 1 to 8]\n", stderr);
        return 2;
    }
    void* level_block = NULL;
    wend_level* level = load_level(argv[1], &level_block);
    size_t count = 0;
    query* queries = load_queries(argv[2], level, &count);
    worker reference = start_worker(level, queries, count);
    warm_up(&reference);
    puts("threads  queries/s   mean us    p50 us    p99 us    max us");
    for (uint32_t threads = 1; threads <= most_threads; threads++) measure(&reference, threads);
    end_worker(&reference);
    free(queries);
    wend_level_unload(level);
    free(level_block);
    return 0;
}
