// The rows of a benchmark, for a flier or a walker.
#ifndef WEND_PERF_TRIPS_H
#define WEND_PERF_TRIPS_H

#include "bake/generate/path_finder.h"

// Those of the file, or 1,000 random ones if it is NULL. A failure ends the program.
wendi_trips get_trips(const wendi_baked_level* baked, const wendi_path_finder* finder,
                      const char* file);

#endif
