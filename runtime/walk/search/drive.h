// The loop of A* that the searches with and without prices share.
#ifndef WENDI_WALK_SEARCH_DRIVE_H
#define WENDI_WALK_SEARCH_DRIVE_H

#include "runtime/walk/search/trace.h"

// Where the baked passages cannot tell, a search that has taken this many nodes asks whether the
// goal is enclosed, in twice as many cells.
enum { WENDI_FIRST_LOOK = 256, WENDI_LAST_LOOK = 1024 };

// One step of that. WEND_UNREACHABLE if the goal is enclosed, else WEND_PENDING.
wend_status wendi_look_for_enclosure(wendi_walk_search* walk);

static inline void wendi_restart_search(wendi_walk_search* walk) {
    const wendi_walk_query* query = &walk->query;
    wendi_reset_pool(&walk->search, &walk->recycler);
    walk->scan.triangle = WENDI_NONE;
    walk->closest = (wendi_search_node){.key = WENDI_START_KEY, .parent = WENDI_NONE};
    walk->closest_square = INFINITY;
    bool is_in_doubt = query->may_have_closed || query->may_have_opened;
    walk->enclosure.count = 0;
    walk->enclosure.next_look =
        is_in_doubt ? wendi_min_u32(WENDI_FIRST_LOOK, walk->search.node_capacity / 2) : UINT32_MAX;
}

static inline void wendi_map_cells(wendi_walk_search* walk) {
    const wendi_walk_query* query = &walk->query;
    walk->portals = wendi_portal_test_of(walk);
    walk->cells = (wendi_cell_map){query->mesh, &query->ground->mesh,
                                   query->obstacles ? query->obstacles->carver.store.states : NULL,
                                   query->prices.areas, wendi_least_width(query->radius)};
}

static inline void wendi_begin_walk_search(wendi_walk_search* walk) {
    wendi_map_cells(walk);
    wendi_guide_init(&walk->guide, &walk->query, &walk->start, &walk->goal, &walk->work);
    walk->work.spent += WENDI_CHANNEL_NODE_CYCLES;
    wendi_restart_search(walk);
}

// For a partial path whose search runs out. `point` is a node's place, in `triangle`.
static inline void wendi_note_nearness(wendi_walk_search* walk, const wendi_search_node* node,
                                       wendi_xy point, uint32_t triangle) {
    const wendi_navmesh* mesh = walk->query.mesh;
    double rise = mesh->vertices[mesh->triangles[triangle].corners[0]].height -
                  walk->goal.footing.point.at[2];
    double square = wendi_xy_square(point, walk->goal.point) + rise * rise;
    if (square >= walk->closest_square) return;
    walk->closest_square = square;
    walk->closest = *node;
}

// Whether a link has been taken for no more than `cost`, so that offering it again is no use.
static inline bool wendi_link_is_taken(const wendi_search* search, uint32_t link, double cost) {
    uint32_t key = WENDI_LINK_KEY + link;
    uint32_t index = wendi_search_match(search, wendi_search_bucket(search, key), key);
    return index != WENDI_NONE && search->nodes[index].cost <= cost;
}

typedef enum wendi_task {
    WENDI_NO_TASK,
    WENDI_OPEN_START,
    WENDI_EXPAND, // a node, or with WENDI_NONE a cell that has none
    WENDI_SCAN_LINKS
} wendi_task;

// Whether the search has come to where links that it passed over matter.
static inline bool wendi_must_widen(wendi_walk_search* walk) {
    wendi_heap* open = &walk->search.open;
    const wendi_search_node* nodes = walk->search.nodes;
    while (open->count > 0 && nodes[(uint32_t)open->entries[1]].closed) wendi_heap_pop(open);
    if (open->count == 0) return wendi_guide_widens(&walk->guide, INFINITY);
    const wendi_search_node* best = &nodes[(uint32_t)open->entries[1]];
    // A search with prices gives the goal a priority below its cost.
    return wendi_guide_widens(&walk->guide, best->key == WENDI_GOAL_KEY
                                                ? wendi_max_f32(best->cost, wendi_heap_least(open))
                                                : wendi_heap_least(open));
}

// False if the slice ends first.
static inline bool wendi_finish_guide(wendi_walk_search* walk) {
    if (!wendi_guide_advance(&walk->guide, &walk->search)) return false;
    wendi_restart_search(walk);
    return true;
}

// Finds what to do next. Else sets `*status` to how the search or its slice has ended.
WENDI_INLINE wendi_task wendi_next_task(wendi_walk_search* walk, uint32_t* index,
                                        wendi_walk_cell* cell, wend_status* status) {
    *status = WEND_PENDING;
    if (!walk->guide.is_ready && !wendi_finish_guide(walk)) return WENDI_NO_TASK;
    if (walk->search.node_count == 0) return WENDI_OPEN_START;
    while (*status == WEND_PENDING && !wendi_must_stop(&walk->work)) {
        if (walk->search.node_count >= walk->enclosure.next_look) {
            *status = wendi_look_for_enclosure(walk);
        } else if (wendi_needs_room(&walk->search, &walk->recycler)) {
            wendi_evict(walk);
            if (walk->recycler.table.is_full) *status = WEND_OUT_OF_NODES;
        } else if (walk->scan.triangle != WENDI_NONE) {
            return WENDI_SCAN_LINKS;
        } else if (walk->guide.least_passed < INFINITY && wendi_must_widen(walk)) {
            wendi_restart_search(walk);
            return WENDI_OPEN_START;
        } else if ((*index = wendi_close_node(&walk->search, &walk->recycler)) == WENDI_NONE) {
            *status = wendi_reopen(walk, cell);
            if (walk->recycler.table.is_full) *status = WEND_OUT_OF_NODES;
            if (*status == WEND_OK) return WENDI_EXPAND;
        } else if (walk->search.nodes[*index].key == WENDI_GOAL_KEY) {
            walk->closest = walk->search.nodes[*index];
            *status = WEND_OK;
        } else {
            return WENDI_EXPAND;
        }
    }
    return WENDI_NO_TASK;
}

#endif
