// A search context and a point buffer on the heap, for tools. The buffer grows to fit any path.
#ifndef WENDI_GENERATE_PATH_FINDER_H
#define WENDI_GENERATE_PATH_FINDER_H

#include "bake/import/trips.h"

#include <wend/fly.h>
#include <wend/walk.h>

typedef struct wendi_path_finder {
    const wend_level* level;
    wend_fly_options flier;
    wend_walk_options walker;
    wend_fly_context* fly_context; // One of the two is NULL.
    wend_walk_context* walk_context;
    size_t context_bytes;
    wend_path path; // The last query's.
} wendi_path_finder;

// A `max_nodes` of 0 selects the figure suggested for the method. On failure `finder` is empty.
wend_status wendi_path_finder_create(const wend_level* level, const wend_fly_options* options,
                                     uint32_t max_nodes, wendi_path_finder* finder,
                                     wend_error* error);

// The same for a walker, whose paths have details.
wend_status wendi_path_finder_create_walker(const wend_level* level,
                                            const wend_walk_options* options, uint32_t max_nodes,
                                            wendi_path_finder* finder, wend_error* error);

void wendi_path_finder_free(wendi_path_finder* finder);

// Calls `wend_fly_find_path` or `wend_walk_find_path` exactly once.
wend_status wendi_path_finder_find(wendi_path_finder* finder, wend_vec3 start, wend_vec3 goal);

// Goes on with that, once tiles have been loaded.
wend_status wendi_path_finder_resume(wendi_path_finder* finder);

// The last path's length; for a flier, with more digits than the float in `path` has.
double wendi_path_finder_length(const wendi_path_finder* finder);

// Fills trips that are allocated. Trip i depends only on the level, the radius, the seed and i.
wend_status wendi_walker_trips_draw(const wendi_path_finder* finder, const wendi_baked_level* baked,
                                    uint64_t seed, const wendi_trips* trips, wend_error* error);

#endif
