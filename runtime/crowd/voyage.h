// What a crowd holds for the pieces that its walkers ride. A walker on a piece lies on that one's
// chart, so it is carried at no cost, and steers as on any other level.
#ifndef WENDI_CROWD_VOYAGE_H
#define WENDI_CROWD_VOYAGE_H

#include "runtime/pieces/pieces.h"

// In `wendi_body.slot`. A ghost holds a place for a walker that is in another frame, or is not yet
// there.
enum { WENDI_GHOST = 1 << 20 };

// A walker's way among pieces. Its route is only the leg in its own frame, and while that leads to
// a dock its status is WEND_PENDING.
typedef struct wendi_voyage {
    wendi_locus goal;
    uint32_t next_way, crossed_way; // that it makes for and that it last took, or WENDI_NONE
    float height;                   // as it was asked for
} wendi_voyage;

// A piece as the crowd last saw it, for those who are on it when it is removed.
typedef struct wendi_carrier {
    wend_handle handle;
    wendi_rigid rigid;
} wendi_carrier;

// A dock takes one walker at a time. These are slots, or WENDI_NONE.
typedef struct wendi_dock_queue {
    uint32_t crosser, next;
    double rank;     // of the next
    bool is_at_dock; // the next is, and waits for room at the far end
} wendi_dock_queue;

typedef struct wendi_riders {
    const wend_overlay* overlay; // NULL, and so are the rest, unless the crowd was made with one
    const wendi_pieces* pieces;
    wendi_voyage* voyages; // by slot
    wendi_carrier* carriers;
    wendi_dock_queue* queues;
    uint32_t roster, dockings; // that the crowd has heard of
} wendi_riders;

#endif
