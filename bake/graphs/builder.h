// What a method fills to make its route graph. It adds nodes, connects them, and may keep words of
// its own for its join. The builder then adds the baked links, the landmarks and the sections.
// runtime/walk/graphs/method.h is the query's half. Positions and lengths are in lattice units.
//
// Running out of memory is remembered by the pool and fails the bake, so a method need not check
// each call: a node that could not be added is WENDI_NONE, which every function here accepts.
#ifndef WENDI_GRAPHS_BUILDER_H
#define WENDI_GRAPHS_BUILDER_H

#include "bake/core/misses.h"
#include "bake/core/stage.h"
#include "runtime/walk/graphs/method.h"

typedef struct wendi_built_edge {
    uint32_t from;
    wendi_route_edge edge;
} wendi_built_edge;

typedef struct wendi_graph_builder {
    const wendi_bake* bake;
    const wendi_ground* ground;
    wendi_walk_query query; // for a point, with no overlay
    const wend_graph_def* def;
    wendi_misses misses;                 // of its points, then its edges
    wendi_contents* contents;            // for a method with sections of its own
    wendi_route_record record;           // the method sets `size`, and `coverage` if it is below 1
    WENDI_ARRAY(wendi_route_node) nodes; // they keep their indices
    WENDI_ARRAY(wendi_built_edge) edges;
    WENDI_ARRAY(uint32_t) words;
    uint32_t* residents; // by navmesh triangle, kept up to date
} wendi_graph_builder;

typedef wend_status wendi_graph_method_fn(wendi_graph_builder* builder);

// Adds a node at a point of a floor triangle, and returns its index.
uint32_t wendi_graph_add_node(wendi_graph_builder* builder, wendi_footing footing, uint32_t detail);

// The same, for a point of a navmesh triangle.
uint32_t wendi_graph_add_place(wendi_graph_builder* builder, wendi_place place, uint32_t detail);

wendi_footing wendi_footing_under(const wendi_ground* ground, wendi_place place);

// Joins two nodes both ways if the line between them is clear and stays on their storey, and says
// whether it is. Joining them again does no harm.
bool wendi_graph_connect(wendi_graph_builder* builder, uint32_t a, uint32_t b);

// The same, for a line that is known to be clear.
void wendi_graph_add_line(wendi_graph_builder* builder, uint32_t a, uint32_t b, double width);

// As a line's width: it counts for the landmarks, and is then dropped.
#define WENDI_LANDMARKS_ONLY (-1.0)

// The floor at point `index` of the def, within half the agent's height. False if there is none.
bool wendi_graph_given_point(const wendi_graph_builder* builder, size_t index,
                             wendi_footing* footing);

// Sets the record's size to the def's, or else to `usual`; both are in level units. Returns it in
// lattice units.
double wendi_graph_size(wendi_graph_builder* builder, double usual);

// A lookout over the nodes so far, good until the next is added. Its scratch is the caller's.
enum { WENDI_BAKE_BEAMS = 1024 };
wendi_lookout wendi_graph_lookout(const wendi_graph_builder* builder,
                                  wendi_beam_of_sight beams[WENDI_BAKE_BEAMS],
                                  wendi_node_visitor* visit, void* user);

// Runs a method, and adds its graph to `contents`.
wend_status wendi_build_graph(const wendi_bake* bake, const wendi_ground* ground,
                              const wend_graph_def* def, wendi_misses misses,
                              wendi_graph_method_fn* fill, wendi_contents* contents);

// Fills in the graph's landmarks, which come from the bake's pool, and their unit.
wend_status wendi_add_graph_landmarks(wendi_graph_builder* builder, wendi_route_graph* graph);

#endif
