// WEND_FLY_FAST: one search over cells, then a route refined through the portals that it chose.
//
// A cell is a cluster. Where a volume may split a cluster it is a part of one, and once the search
// has run long it is a district. The route crosses a district by the same search, at a finer grain.
#ifndef WENDI_FLY_CLUSTERS_FAST_H
#define WENDI_FLY_CLUSTERS_FAST_H

#include "runtime/fly/clusters/heuristic.h"
#include "runtime/fly/clusters/split_cells.h"
#include "runtime/fly/search/query.h"

// A node's key is its front, its kind and an index.
typedef enum wendi_node_kind {
    WENDI_CLUSTER_NODE,
    WENDI_DISTRICT_NODE,
    WENDI_GATE_NODE, // a way into a split cube, which is not split until the search goes through
    WENDI_PART_NODE  // the index mixes the cube with the part
} wendi_node_kind;

enum { WENDI_KIND_SHIFT = 29, WENDI_FRONT_SHIFT = 31, WENDI_FORWARD = 0, WENDI_BACKWARD = 1 };
#define WENDI_NODE_INDEX ((1U << WENDI_KIND_SHIFT) - 1)

// A node's `detail` is its part, or else the portal by which it was entered, below two flags.
#define WENDI_NO_PORTAL WENDI_NODE_INDEX
#define WENDI_FACES_SHIFT 21          // above a part, a bit for each face that has been crossed
#define WENDI_IS_CORRECTED (1U << 29) // its cost includes the detour across a block
#define WENDI_IS_PINNED (1U << 30)    // the route passes through its position

// A gate into a block that is yet to be carved has this in its key, above the first cluster of its
// cube. Its `detail` is the face by which it leaves its parent, which is a part.
#define WENDI_BLOCK_GATE ((uint32_t)WENDI_MAX_PORTALS)

// A search from one end toward the other.
typedef struct wendi_front {
    wendi_heuristic heuristic;
    wendi_heap open;
    wendi_voxel hub; // of the cluster that it seeks
    uint32_t goal_key, goal_part;
    uint32_t steps; // entries taken from the heap
} wendi_front;

typedef struct wendi_fast {
    wendi_fly_end ends[2]; // from which each front sets out
    wendi_front fronts[2];
    wendi_f4 anchor;          // in a trace: where the route's last point surely joins its cell
    wendi_f4 root_anchors[2]; // and where each end will
    wendi_f4 met_anchor;      // and where the backward half will
    wendi_splitter splitter;
    uint64_t began_at, round_ends_at, floods_until;
    uint32_t first_node; // those before it are the route that is being refined
    uint32_t front_count;
    uint32_t stalled; // nodes closed since `least_left` fell, or cells grew
    float least_left; // the lowest estimate that the forward front has closed
    uint32_t rounds;  // that have ended
    uint32_t grain;   // the highest level of district that is taken as a cell
    uint32_t most_grain;
    uint32_t found;       // the node that met its goal
    uint32_t met;         // the forward node in the cell where the fronts met, or WENDI_NONE
    uint32_t met_cluster; // by which the backward front entered that cell
    uint32_t next_node;   // in a trace: whose cell the route crosses next
    uint32_t exit_portal; // and by which the route has entered it, or WENDI_NO_PORTAL
    bool is_plain;        // every cell is a cluster
    bool is_leg;          // it is the search across one cell of a route
    bool is_tracing;
    bool has_split; // it has come to a cube that is split
} wendi_fast;

// As search/query.h describes, except that `closest` says only whether the trace is done. A trace
// gives WEND_OK for a step, WEND_OUT_OF_NODES, or WEND_UNREACHABLE if the way is not as the graph
// said, which means that the blob is corrupt.
void wendi_fast_begin(wendi_fly_query* query, wendi_fast* state);
wend_status wendi_fast_advance(wendi_fly_query* query, wendi_fast* state);
wend_status wendi_fast_trace(wendi_fly_query* query, wendi_fast* state);

// Begins a search between `state->ends` that keeps within a cube, in the pool's free nodes.
wend_status wendi_begin_leg(wendi_fly_query* query, wendi_fast* state, wendi_cube within,
                            uint32_t most_grain);

// After a search that found no way: whether the front that ran out came to a place.
bool wendi_fast_has_reached(wendi_fly_query* query, wendi_fast* state, const wendi_fly_end* place);

WENDI_INLINE wendi_node_kind wendi_kind_of(const wendi_search_node* node) {
    return (wendi_node_kind)(node->key >> WENDI_KIND_SHIFT & 3);
}

WENDI_INLINE uint32_t wendi_node_key(uint32_t front, wendi_node_kind kind, uint32_t index) {
    return front << WENDI_FRONT_SHIFT | (uint32_t)kind << WENDI_KIND_SHIFT | index;
}

#define WENDI_PART_HASH 0x9E3779B1U

WENDI_INLINE uint32_t wendi_part_key(uint32_t front, wendi_split_cell cell) {
    return wendi_node_key(front, WENDI_PART_NODE,
                          (cell.cluster + cell.part * WENDI_PART_HASH) & WENDI_NODE_INDEX);
}

WENDI_INLINE wendi_split_cell wendi_part_of(const wendi_search_node* node) {
    uint32_t part = node->detail & ((1U << WENDI_FACES_SHIFT) - 1);
    return (wendi_split_cell){(node->key - part * WENDI_PART_HASH) & WENDI_NODE_INDEX, part};
}

// Whether a node stands for some of a split cube, and not for what a portal leads to.
WENDI_INLINE bool wendi_is_among_parts(const wendi_search_node* node) {
    return (node->key & INT32_MAX) >= wendi_node_key(0, WENDI_GATE_NODE, WENDI_BLOCK_GATE);
}

// Of a node that has a parent. Among parts, it is the first of its cube.
WENDI_INLINE uint32_t wendi_cluster_entered(const wendi_cluster_graph* graph,
                                            const wendi_search_node* node) {
    if (!wendi_is_among_parts(node))
        return wendi_portal_target(&graph->portals[node->detail & WENDI_NODE_INDEX]);
    return wendi_kind_of(node) == WENDI_PART_NODE ? wendi_part_of(node).cluster
                                                  : node->key & (WENDI_BLOCK_GATE - 1);
}

// The node with that key and, if it is a part's, that part. WENDI_NONE if there is none.
WENDI_INLINE uint32_t wendi_find_cell(const wendi_search* search, uint32_t key, uint32_t part) {
    uint32_t index = wendi_search_match(search, wendi_search_bucket(search, key), key);
    while (index != WENDI_NONE && wendi_kind_of(&search->nodes[index]) == WENDI_PART_NODE &&
           wendi_part_of(&search->nodes[index]).part != part)
        index = wendi_search_match(search, search->nodes[index].next_in_bucket, key);
    return index;
}

WENDI_INLINE wendi_f4 wendi_gate_of(const wendi_cluster_graph* graph, uint32_t cluster,
                                    uint32_t portal) {
    return wendi_portal_gate(&graph->portals[portal],
                             wendi_voxel_corner(wendi_cluster_corner(&graph->clusters[cluster])));
}

#endif
