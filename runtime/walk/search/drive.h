// The loop of A* that the searches with and without prices share.
#ifndef WENDI_WALK_SEARCH_DRIVE_H
#define WENDI_WALK_SEARCH_DRIVE_H

#include "runtime/walk/search/trace.h"

// Where the baked passages cannot tell, a search that has taken this many nodes asks whether the
// goal is enclosed, in twice as many cells.
enum { WENDI_FIRST_LOOK = 256, WENDI_LAST_LOOK = 1024 };

// A search for a goal that cannot be reached ends after this many nodes that get no nearer.
enum { WENDI_CUT_OFF_EXPANSIONS = 256 };

// One step of that. WEND_UNREACHABLE if the goal is enclosed, else WEND_PENDING.
wend_status wendi_look_for_enclosure(wendi_walk_search* walk);

static inline void wendi_begin_search(wendi_walk_search* walk) {
    const wendi_walk_query* query = &walk->query;
    wendi_reset_pool(&walk->search, &walk->recycler);
    walk->portals = wendi_portal_test_of(walk);
    walk->cells = (wendi_cell_map){query->mesh, &query->ground->mesh,
                                   query->obstacles ? query->obstacles->carver.store.states : NULL,
                                   query->prices.areas, wendi_least_width(query->radius)};
    wendi_guide_init(&walk->guide, query, &walk->start, &walk->goal);
    walk->work.spent += WENDI_CHANNEL_NODE_CYCLES * (1 + (uint64_t)query->mesh->link_count);
    walk->closest = (wendi_search_node){.key = WENDI_START_KEY, .parent = WENDI_NONE};
    walk->closest_square = INFINITY;
    walk->expansions_since_nearer = 0;
    // A search for a partial path would go on anyway, to get nearer.
    bool is_in_doubt = query->may_have_closed || query->may_have_opened;
    walk->enclosure.count = 0;
    walk->enclosure.next_look =
        is_in_doubt && !wendi_allows_partial(walk) ? WENDI_FIRST_LOOK : UINT32_MAX;
}

// For a partial path. `point` is a node's place, in `triangle`.
static inline void wendi_note_nearness(wendi_walk_search* walk, const wendi_search_node* node,
                                       wendi_xy point, uint32_t triangle) {
    const wendi_navmesh* mesh = walk->query.mesh;
    double rise = mesh->vertices[mesh->triangles[triangle].corners[0]].height -
                  walk->goal.footing.point.at[2];
    double square = wendi_xy_square(point, walk->goal.point) + rise * rise;
    walk->expansions_since_nearer++;
    if (square >= walk->closest_square) return;
    walk->closest_square = square;
    walk->closest = *node;
    walk->expansions_since_nearer = 0;
}

// Finds what to expand next: a node, or with WENDI_NONE a cell that has none. Else sets `*status`
// to how the search or its slice has ended, and returns false.
WENDI_INLINE bool wendi_next_to_expand(wendi_walk_search* walk, uint32_t* index,
                                       wendi_walk_cell* cell, wend_status* status) {
    *status = WEND_PENDING;
    while (*status == WEND_PENDING && !wendi_must_stop(&walk->work)) {
        if (walk->search.node_count >= walk->enclosure.next_look) {
            *status = wendi_look_for_enclosure(walk);
        } else if (wendi_needs_room(&walk->search, &walk->recycler)) {
            wendi_evict(walk);
            if (walk->recycler.table.is_full) *status = WEND_OUT_OF_NODES;
        } else if (walk->is_cut_off && walk->expansions_since_nearer > WENDI_CUT_OFF_EXPANSIONS) {
            *status = WEND_UNREACHABLE;
        } else if ((*index = wendi_close_node(&walk->search, &walk->recycler)) == WENDI_NONE) {
            *status = wendi_reopen(walk, cell);
            if (walk->recycler.table.is_full) *status = WEND_OUT_OF_NODES;
            if (*status == WEND_OK) return true;
        } else if (walk->search.nodes[*index].key == WENDI_GOAL_KEY) {
            walk->closest = walk->search.nodes[*index];
            *status = WEND_OK;
        } else {
            return true;
        }
    }
    return false;
}

#endif
