// A *run* is the part of a walker's route that lies in one frame. Its points count where they now
// are, and only those of the run in hand need be up to date.
#ifndef WENDI_PIECES_RUNS_H
#define WENDI_PIECES_RUNS_H

#include "runtime/pieces/asker.h"

typedef struct wendi_route_run {
    wend_path route; // its own points and details
    uint32_t first;  // in the whole route
    uint32_t frame;
    uint32_t way; // of the dock that it ends at, whether that is docked or not; or WENDI_NONE
} wendi_route_run;

// Whether a point of the main frame is within `slack` of a dock's end.
bool wendi_is_at_end(const wendi_asker* asker, wend_vec3 point, wendi_locus end, float slack);

// The run that holds a point of a route that can be read. With no pieces, that is all of it.
wendi_route_run wendi_run_around(const wendi_asker* asker, const wend_path* route, uint32_t index);

// Whether the asker can take the dock at a run's end, to the next point of the route.
bool wendi_leads_on(const wendi_asker* asker, const wend_path* route, const wendi_route_run* run);

#endif
