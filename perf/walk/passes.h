// Times Wend and Detour on the same rows, in passes that take turns.
#ifndef WEND_PERF_PASSES_H
#define WEND_PERF_PASSES_H

#include "perf/walk/detour.h"

double thread_microseconds(void);

// Prints a line for each row: for Wend and then Detour, whether it was solved and its least thread
// CPU microseconds; then the two lengths from above.
void race_passes(const char* blob, const char* scenario, size_t most_rows, float radius,
                 detour* peer);

#endif
