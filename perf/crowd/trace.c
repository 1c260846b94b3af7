#include "perf/crowd/trace.h"

#include <math.h>
#include <stdlib.h>

#include "perf/standalone/host.h"
#include "perf/walk/referee.h"

static void read_row(crowd_trace* trace) {
    char line[256], *next = line;
    trace->has_next = fgets(line, sizeof line, trace->file);
    if (!trace->has_next) return;
    trace->next.step = strtoul(next, &next, 10);
    trace->next.agent = strtoul(next + 1, &next, 10);
    for (size_t axis = 0; axis < 3; axis++) trace->next.at.at[axis] = strtod(next + 1, &next);
}

crowd_trace crowd_trace_open(const char* name, size_t agents) {
    crowd_trace trace = {fopen(name, "r"), name, agents,
                         .rows = allocate((agents + 1) * sizeof(crowd_row))};
    char header[64];
    if (!trace.file || !fgets(header, sizeof header, trace.file)) fail(name, "cannot be read");
    read_row(&trace);
    return trace;
}

void crowd_trace_close(crowd_trace* trace) {
    fclose(trace->file);
    free(trace->rows);
}

static int by_x(const void* a, const void* b) {
    double first = ((const crowd_row*)a)->at.at[0], second = ((const crowd_row*)b)->at.at[0];
    return (first > second) - (first < second);
}

bool crowd_trace_next(crowd_trace* trace) {
    trace->count = 0;
    for (size_t step = trace->next.step; trace->has_next && trace->next.step == step;
         read_row(trace)) {
        if (trace->next.agent >= trace->agents || trace->count == trace->agents)
            fail(trace->name, "has more agents than that");
        trace->rows[trace->count++] = trace->next;
    }
    qsort(trace->rows, trace->count, sizeof *trace->rows, by_x);
    return trace->count > 0;
}

double crowd_trace_nearest(const crowd_trace* trace, double body_height, double limit) {
    const crowd_row* end = trace->rows + trace->count;
    for (const crowd_row* a = trace->rows; a < end; a++)
        for (const crowd_row* b = a + 1; b < end && b->at.at[0] - a->at.at[0] < limit; b++)
            if (fabs(b->at.at[1] - a->at.at[1]) < body_height / 2)
                limit = fmin(limit, walk_distance(a->at, b->at));
    return limit;
}
