// Chooses the docks that a way takes. A *leg* leads within one frame, from the start or a dock to a
// dock or the goal. One that has not been found counts as straight, so only the legs of the chains
// that look best are ever searched for (Dellin and Srinivasa's lazy shortest paths).
#ifndef WENDI_PIECES_CHAIN_H
#define WENDI_PIECES_CHAIN_H

#include "runtime/pieces/asker.h"

// A *stop* is the start of a dock's way, by that way's number, or one of these.
enum { WENDI_START_STOP = 2 * WENDI_MAX_DOCKS, WENDI_GOAL_STOP };
enum { WENDI_CHAIN_LEGS = 16, WENDI_KNOWN_LEGS = 104 };

typedef struct wendi_frame_leg {
    uint16_t from, to;
    float cost; // infinite if there is no such way
} wendi_frame_leg;

typedef struct wendi_dock_chain {
    wendi_locus start, goal;
    uint32_t leg_count, known_count;
    wendi_frame_leg legs[WENDI_CHAIN_LEGS], known[WENDI_KNOWN_LEGS];
} wendi_dock_chain;

static inline wendi_locus wendi_stop_locus(const wendi_dock_chain* chain,
                                           const wendi_pieces* pieces, uint32_t stop) {
    if (stop < WENDI_START_STOP) return wendi_way_start(pieces, stop);
    return stop == WENDI_START_STOP ? chain->start : chain->goal;
}

// As the asker measures lengths, in a frame.
double wendi_straight_length(const wendi_asker* asker, uint32_t frame, wend_vec3 from,
                             wend_vec3 to);

// Sets the legs to the cheapest chain, and lowers `*kept` to how many of the first stay the same.
// WEND_UNREACHABLE, or WEND_OUT_OF_NODES if it is too long. Adds the stops that it weighed.
wend_status wendi_choose_chain(wendi_dock_chain* chain, const wendi_asker* asker, uint32_t* kept,
                               uint32_t* weighed);

// NULL unless it has been found. A dock's own way is the leg from its start to its end.
wendi_frame_leg* wendi_known_leg(wendi_dock_chain* chain, uint32_t from, uint32_t to);

// A leg keeps its first cost unless it is shut, so that the choice settles. False if that is full.
bool wendi_learn_leg(wendi_dock_chain* chain, wendi_frame_leg leg);

#endif
