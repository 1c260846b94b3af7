// A ground context: one query, and the stage that it has come to.
#ifndef WENDI_WALK_CONTEXT_H
#define WENDI_WALK_CONTEXT_H

#include "runtime/search/itinerary_room.h"
#include "runtime/search/loan.h"
#include "runtime/walk/costs/weighted.h"
#include "runtime/walk/graphs/route.h"
#include "runtime/walk/search/stand_in.h"

#define WENDI_WALK_CONTEXT_MAGIC WENDI_TAG('W', 'L', 'K', 'C')

// A route graph's two stages stand in for those from the search to the funnel. The four from
// filling to writing run for each piece of the way.
typedef enum wendi_walk_stage {
    WENDI_WALK_IDLE,
    WENDI_WALK_ROUTING,
    WENDI_WALK_SMOOTHING_ROUTE,
    WENDI_WALK_STANDING_IN,
    WENDI_WALK_SEARCHING,
    WENDI_WALK_TRACING,
    WENDI_WALK_FILLING,
    WENDI_WALK_FUNNELLING,
    WENDI_WALK_PRICING,
    WENDI_WALK_WRITING,
    WENDI_WALK_DONE
} wendi_walk_stage;

// The piece of the line that is being made.
typedef struct wendi_line_piece {
    uint32_t first_point, first_patch; // where it begins
    uint32_t first_step, first_triangle, most_steps;
    bool is_last;

    uint32_t priced, patch; // the point that pricing has come to
    double length, cost;
} wendi_line_piece;

// Fills the caller's buffers, perhaps over several slices.
typedef struct wendi_path_writer {
    wend_path path;
    uint32_t checksum; // of what is in the buffers
    uint32_t next;     // point of the line
    // The newest point waits here, so that one which rounds to the same floats can replace it.
    wend_vec3 place;
    wend_point_detail detail;
    wendi_footing footing;
    uint32_t patch;
    double length, cost;
} wendi_path_writer;

struct wend_walk_context {
    uint32_t magic;
    wendi_loan loan;
    wendi_walk_stage stage;
    wend_status status; // once done
    const wend_level* level;
    uint32_t fingerprint;
    uint32_t revision;    // of the overlay
    bool has_fallen_back; // from a route graph
    bool has_whole_line;  // from a route graph or a straight way, so no funnel is needed
    wendi_walk_search walk;
    uint32_t tried_floors; // where the ends are on floors that touch
    wendi_stand_in stand_in;
    wendi_weighted weighted;
    wendi_route route;
    wendi_line_piece piece;
    wendi_path_writer writer;
    wendi_itinerary_room room;
};

static inline bool wendi_is_walk_context(const wend_walk_context* context) {
    return context && context->magic == WENDI_WALK_CONTEXT_MAGIC;
}

// Abandons any search, unless the context already does as it is asked.
void wendi_lend_walk_context(wend_walk_context* context, bool lends);

// path.c. The public calls, within one tile.

wend_status wendi_walk_find_path(const wend_level* level, wend_walk_context* context,
                                 wend_vec3 start, wend_vec3 goal, const wend_walk_options* options,
                                 wend_path* path);
wend_status wendi_walk_resume(const wend_level* level, wend_walk_context* context,
                              uint32_t work_slice, wend_path* path);

// pieces.c. Each stage sets the next, and returns WEND_PENDING if its slice ends first.

// From the start: the traced steps, or the whole line.
void wendi_begin_pieces(wend_walk_context* context);
wend_status wendi_fill_piece(wend_walk_context* context);
wend_status wendi_funnel_piece(wend_walk_context* context);
// WEND_BLOCKED if the way must be searched for again.
wend_status wendi_price_piece(wend_walk_context* context);

// output.c

void wendi_begin_writing(wend_walk_context* context);
// Follows the line over the floor, and writes it out.
wend_status wendi_write_piece(wend_walk_context* context);
// Whether the buffers still hold what was written.
bool wendi_writing_is_intact(const wendi_path_writer* writer);

#endif
