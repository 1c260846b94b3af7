// Seeded starts and goals for a crowd, spread over the level's main floor.
#ifndef WENDI_GENERATE_CROWD_PLACES_H
#define WENDI_GENERATE_CROWD_PLACES_H

#include "bake/import/trips.h"

#include <wend/walk.h>

typedef struct wendi_crowd_places {
    const wendi_baked_level* baked;
    wend_walk_options options;
    wend_vec3 last; // The next place can be reached from it.
    uint64_t seed;
} wendi_crowd_places;

wend_status wendi_crowd_places_init(wendi_crowd_places* places, const wendi_baked_level* baked,
                                    const wend_walk_options* walker, uint64_t seed,
                                    wend_error* error);

// In a world that streams, it loads the tiles that it needs.
wend_status wendi_crowd_place_draw(wendi_crowd_places* places, wend_vec3* place, wend_error* error);

// The starts are apart, while the floor has room for that.
wend_status wendi_crowd_trips_draw(wendi_crowd_places* places, size_t count, wendi_trips* trips,
                                   wend_error* error);

#endif
