// What the stages of one ground query share. A search finds a chain of steps. Piece by piece, those
// become a channel of portals, and the funnel makes a checked line of that.
#ifndef WENDI_WALK_SEARCH_STATE_H
#define WENDI_WALK_SEARCH_STATE_H

#include "runtime/walk/funnel/funnel.h"
#include "runtime/walk/search/estimate.h"
#include "runtime/walk/search/link_scan.h"
#include "runtime/walk/search/pool.h"
#include "runtime/work/budget.h"

// A node's key is the side that it enters a triangle by, or one of these.
#define WENDI_START_KEY (1U << 30)
#define WENDI_GOAL_KEY (WENDI_START_KEY + 1)
// Plus a link's index, as in a channel: the node is at the link's far end.
#define WENDI_LINK_KEY WENDI_CHANNEL_LINK

WENDI_INLINE bool wendi_is_side_key(uint32_t key) {
    return key < WENDI_START_KEY;
}

// What a search keeps with each node.
typedef union wendi_limits {
    struct {
        wendi_spot right, left; // with prices
    };
    struct {
        float root[2]; // of its cone, with none
        uint32_t vertices[2];
    };
} wendi_limits;

// Which sides a search may cross.
typedef struct wendi_portal_test {
    wendi_navmesh mesh;
    double least_square;
    uint32_t start, goal; // triangles of the baked navmesh, which pockets count in
    uint32_t any_pocket;  // all ones if it enters them all, or else 0
    uint32_t last;        // the goal's triangle
    uint32_t link_count;  // 0 unless it takes links
    wendi_leaps leaps;
    uint32_t leap_end;                  // of the triangles that it may leap from
    uint32_t leap_width;                // that it needs
    const wendi_triangle_state* states; // NULL with no overlay
} wendi_portal_test;

// The way that a scan's links are offered to, in a search with no prices.
typedef struct wendi_scanning_way {
    wendi_cone cone;
    uint32_t parent;
    bool is_source;
} wendi_scanning_way;

// A flood from the goal, which runs when a search has gone on for long.
typedef struct wendi_enclosure {
    wendi_walk_cell* cells;
    uint32_t capacity;
    uint32_t count, done; // none unless it is under way
    uint32_t next_look;   // the search's node count at which it begins
    uint32_t link_rounds, next_link;
} wendi_enclosure;

// Four bits each. A trace writes them from the last.
typedef struct wendi_steps {
    uint8_t* pairs;
    uint32_t capacity;
    uint32_t first, next; // the next to be read; they end at the capacity
} wendi_steps;

typedef struct wendi_walk_search {
    bool only_searches; // no path is wanted
    bool is_partial;    // the search has ended short of its goal

    wendi_walk_query query;
    wendi_stand start, goal;
    wendi_work work;
    wendi_guide guide;
    wendi_portal_test portals;
    wendi_cell_map cells;

    wendi_search search;
    wendi_recycler recycler;
    wendi_limits* limits;      // by node
    wendi_search_node closest; // the closed node nearest the goal; the goal's own once it is found
    double closest_square;
    double greed; // the share of the cost so far that a priority forgives
    wendi_enclosure enclosure;
    wendi_link_scan scan; // of the triangle that was last expanded
    wendi_scanning_way scanning;

    wendi_walk_cell
        traced;           // where the trace has come to, past the pool's nodes; then the steps read
    uint32_t traced_side; // of its patch, by which the way came; 3 for that of the first way
    wendi_steps steps;
    wendi_funnel funnel;
} wendi_walk_search;

static inline bool wendi_allows_partial(const wendi_walk_search* walk) {
    return walk->query.options.flags & WEND_WALK_ALLOW_PARTIAL && !walk->only_searches;
}

// False if there is no room.
WENDI_INLINE bool wendi_put_step(wendi_steps* steps, uint32_t step) {
    if (steps->first == 0) return false;
    uint32_t at = --steps->first;
    steps->pairs[at / 2] = (uint8_t)(at % 2 ? step << 4 : steps->pairs[at / 2] | step);
    return true;
}

WENDI_INLINE uint32_t wendi_take_step(wendi_steps* steps) {
    WENDI_ASSERT(steps->next < steps->capacity);
    uint32_t at = steps->next++;
    return steps->pairs[at / 2] >> at % 2 * 4 & 15;
}

// WENDI_NONE at the end.
static inline uint32_t wendi_peek_step(wendi_steps steps) {
    return steps.next < steps.capacity ? wendi_take_step(&steps) : WENDI_NONE;
}

// WENDI_LINK_STEP, and then the link's index.
static inline bool wendi_put_link_step(wendi_steps* steps, uint32_t link) {
    for (uint32_t i = 0; i < 8; i++) wendi_put_step(steps, link >> 4 * i & 15);
    return wendi_put_step(steps, WENDI_LINK_STEP);
}

static inline uint32_t wendi_take_link(wendi_steps* steps) {
    uint32_t link = 0;
    for (uint32_t i = 0; i < 8; i++) link = link << 4 | wendi_take_step(steps);
    return link;
}

#endif
