// The state of a search over a route graph, and its stages. method.h describes them.
#ifndef WENDI_WALK_GRAPHS_ROUTE_H
#define WENDI_WALK_GRAPHS_ROUTE_H

#include "runtime/walk/graphs/method.h"
#include "runtime/walk/search/state.h"

// Keys of the search, beside the graph's nodes.
enum { WENDI_ROUTE_START = WENDI_MAX_ROUTE_NODES, WENDI_ROUTE_GOAL };

// Loops over landmarks take in the piece too, which makes them a whole number of SIMD registers.
enum { WENDI_LANDMARK_LANES = WENDI_NAVMESH_LANDMARKS + 1 };

typedef struct wendi_route_stop {
    uint32_t key;
    uint32_t link; // that leads here, or WENDI_NONE
    float cost;    // from the start
} wendi_route_stop;

typedef enum wendi_route_phase {
    WENDI_JOINING_GOAL,
    WENDI_JOINING_START,
    WENDI_CROSSING_GRAPH,
    WENDI_CHOOSING_STOP,
    WENDI_PULLING_PIECE
} wendi_route_phase;

// The two share their memory.
typedef struct wendi_route_memory {
    wendi_beam_of_sight* beams; // while it joins the graph
    wendi_route_stop* stops;    // after its search
    uint32_t beam_capacity, stop_capacity;
} wendi_route_memory;

typedef struct wendi_route {
    wendi_route_memory memory;
    wendi_walk_search* walk;
    const wendi_route_graph* graph;
    wendi_graph_method method;
    wendi_route_phase phase;
    float least_width;
    uint32_t priced_from, priced_patch; // the last stop whose patch was looked for
    bool is_full;                       // the node pool or the heap

    // Over the nodes that the goal joins: the least of a landmark's distance plus the join's, and
    // the most of it less the join's. In steps.
    uint16_t beyond[WENDI_LANDMARK_LANES], within[WENDI_LANDMARK_LANES];
    uint16_t piece;  // of the graph, which those hold for
    float best_cost; // of any way to the goal so far

    wendi_route_stop* stops; // the last of those in `memory`
    uint32_t stop_count;
    uint32_t done;  // the stop where the line ends
    uint32_t ahead; // the stop that the piece in hand has come to
} wendi_route;

void wendi_route_begin(wendi_route* route, wendi_walk_search* walk);

// Each returns WEND_PENDING if its slice ends first, and WEND_NOT_FOUND if the graph cannot serve.
// The search lists the stops, and smoothing makes the funnel's line of them.
wend_status wendi_route_search(wendi_route* route);
wend_status wendi_route_smooth(wendi_route* route);

// Where a stop is in the query's navmesh. Its triangle is WENDI_NONE inside an obstacle.
wendi_place wendi_stop_place(const wendi_route* route, uint32_t key);

// What the straight way between two stops costs.
double wendi_route_cost(wendi_route* route, uint32_t from, uint32_t to);

#endif
