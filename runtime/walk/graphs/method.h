// What a route graph's method decides at run time. All else is shared:
//
//   1. The goal and the start join the graph, by the method's `join`.
//   2. A* runs over the edges that are wide enough for the walker, and the links that it may take.
//      A line costs what the floor along it does.
//   3. The route is done on the query's navmesh. It keeps the nodes that `shape` asks for, where
//      the walker fits; between those it is pulled taut and widened as a corridor path is.
//
// If any of that fails, the corridor search answers in the same call, with WEND_PATH_FELL_BACK. So
// no method can give a path that is too near a wall. bake/graphs/builder.h is the bake's half.
// Positions and lengths are in lattice units.
#ifndef WENDI_WALK_GRAPHS_METHOD_H
#define WENDI_WALK_GRAPHS_METHOD_H

#include "runtime/walk/graphs/sight.h"
#include "runtime/walk/query/query.h"

// A point that is joining a graph. The bake joins the ends of links in the same way.
typedef struct wendi_joiner {
    const wendi_walk_query* query;
    const wendi_route_graph* graph;
    const wendi_stand* stand;
    wendi_lookout lookout; // over the baked navmesh; its visitor takes a node as joined
    uint64_t cycles;       // of the modelled console; a method adds its own work
    bool has_missed;       // the scratch was too small
} wendi_joiner;

// Joins a node if the line to it is clear and wide enough, and says whether it was. Any index is
// safe.
bool wendi_join_node(wendi_joiner* joiner, uint32_t node);

// Joins every node in sight within `range`, or at any range if that is 0.
void wendi_join_in_sight(wendi_joiner* joiner, double range);

typedef enum wendi_route_shape {
    WENDI_ROUTE_TAUT,    // keeps no node: the shortest way that passes each wall on the same hand
    WENDI_ROUTE_CORNERS, // the same, for nodes that already are a point's taut way
    WENDI_ROUTE_KEPT,    // keeps every node
    WENDI_ROUTE_THINNED  // keeps those that no clear line skips at no more cost
} wendi_route_shape;

typedef struct wendi_graph_method {
    void (*join)(wendi_joiner* joiner);
    wendi_route_shape shape;
    float weight;          // of the search's estimate; 1 finds the graph's cheapest route
    bool goes_straight;    // the line from start to goal counts as an edge, if it is clear
    bool avoids_obstacles; // the search skips lines that the overlay blocks; for dense graphs
    // NULL, or a further test for `goes_straight`.
    bool (*allows_straight)(const wendi_walk_query* query, const wendi_stand* start,
                            const wendi_stand* goal, uint64_t* cycles);
} wendi_graph_method;

// A method may suit itself to the query, as by keeping nodes only where it has prices.
wendi_graph_method wendi_graph_method_for(uint32_t method, const wendi_walk_query* query);

// `beams` is scratch.
wendi_joiner wendi_joiner_for(const wendi_walk_query* query, const wendi_route_graph* graph,
                              const wendi_stand* stand, wendi_beam_of_sight* beams,
                              uint32_t beam_capacity, wendi_node_visitor* visit, void* user);

#endif
