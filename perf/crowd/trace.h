// Reads the trace of `wend simulate --crowd` a step at a time. A failure ends the program.
#ifndef WEND_PERF_CROWD_TRACE_H
#define WEND_PERF_CROWD_TRACE_H

#include <stdio.h>

#include "tests/support/grid.h"

typedef struct crowd_row {
    size_t step, agent;
    test_point at;
} crowd_row;

typedef struct crowd_trace {
    FILE* file;
    const char* name;
    size_t agents;
    crowd_row* rows; // of one step, in order of x
    size_t count;
    crowd_row next;
    bool has_next;
} crowd_trace;

crowd_trace crowd_trace_open(const char* name, size_t agents);
void crowd_trace_close(crowd_trace* trace);

// False after the last step.
bool crowd_trace_next(crowd_trace* trace);

// The least distance on the ground plane between two of the step's agents on one storey, or
// `limit`.
double crowd_trace_nearest(const crowd_trace* trace, double body_height, double limit);

#endif
