// A path query among pieces. It finds the legs of the best chain in turn, each by the ordinary
// query of its frame and straight into the caller's buffer, and chooses again after each. The
// points stay in their own frames until the end, so pieces may move while it is paused.
#ifndef WENDI_PIECES_ITINERARY_H
#define WENDI_PIECES_ITINERARY_H

#include "runtime/pieces/chain.h"

typedef enum wendi_itinerary_aim {
    WENDI_WHOLE_PATH,
    WENDI_FIRST_LEG, // in its own frame's coordinates
    WENDI_VERDICT
} wendi_itinerary_aim;

// A leg that has been found.
typedef struct wendi_written_leg {
    uint32_t end; // past its last point
    uint32_t checksum;
    float length;
    uint8_t status, flags;
} wendi_written_leg;

typedef struct wendi_itinerary {
    wendi_asker asker;
    wendi_dock_chain chain;
    wendi_written_leg written[WENDI_CHAIN_LEGS];
    uint32_t written_count;
    wendi_itinerary_aim aim;
    uint32_t fingerprint, revision;
    wend_status status; // WEND_PENDING until it is done
    wend_status doubt;  // why a leg was given up that may yet exist, or WEND_UNREACHABLE
    uint32_t work, leg_work, tile_count;
    bool is_leg_paused, has_paused;
    bool falls_short; // no chain leads to the goal, and its one leg goes as near as it can
} wendi_itinerary;

// It has its asker, whose overlay has pieces.
void wendi_begin_itinerary(wendi_itinerary* self, wendi_itinerary_aim aim, wendi_locus start,
                           wendi_locus goal);

// Runs a slice. `context` is the asker's kind, and may be NULL for a verdict; `result` has been
// opened.
wend_status wendi_run_itinerary(wendi_itinerary* self, void* context, uint32_t work_slice,
                                wend_path* result);

// paths.c. As wend_walk_find_path, but gives only the first leg. wend_walk_resume goes on with it.
// A walker that does not wait for docks takes none.
wend_status wendi_find_first_leg(const wend_level* level, wend_walk_context* context,
                                 wendi_locus start, wendi_locus goal,
                                 const wend_walk_options* options, wend_path* path);

// The way of the dock that such a leg leads to, or WENDI_NONE.
uint32_t wendi_first_way(const wend_walk_context* context);

#endif
