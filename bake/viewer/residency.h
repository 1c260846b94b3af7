// Replays a trace on a world that streams, and notes when each tile is loaded.
#ifndef WENDI_VIEWER_RESIDENCY_H
#define WENDI_VIEWER_RESIDENCY_H

#include "bake/viewer/lattice.h"

#include <jansson.h>

typedef struct wendi_residency_log {
    const wendi_baked_level* world; // It streams, and has no tile yet.
    uint32_t loads;
    uint64_t most_bytes; // of the level's block that were in use
} wendi_residency_log;

typedef struct wendi_sighting {
    int32_t step;
    int32_t place[3]; // on the page's lattice
} wendi_sighting;

// Keeps the tiles within one tile's width of the agents loaded, as far as they fit. Reorders
// `sightings`.
wend_status wendi_content_add_residency(json_t* content, wendi_residency_log* log,
                                        wendi_sighting* sightings, size_t count, wend_error* error);

#endif
