// The route graphs that a bake can add to a level's ground.
#ifndef WENDI_BAKE_GRAPHS_H
#define WENDI_BAKE_GRAPHS_H

#include "bake/graphs/builder.h"
#include "bake/graphs/names.h"

wend_status wendi_check_graph(const wend_graph_def* def, wend_error* error);

// `defs` is by method, with a `struct_size` of 0 for a graph that is not wanted. `contents` holds
// the rest of the ground.
wend_status wendi_add_graphs(const wendi_bake* bake, const wend_graph_def defs[WENDI_WALK_METHODS],
                             const wendi_misses misses[WENDI_WALK_METHODS],
                             const wendi_header* header, wendi_contents* contents);

wendi_graph_method_fn wendi_fill_navigator, wendi_fill_quadtree, wendi_fill_grid;
wendi_graph_method_fn wendi_fill_visibility, wendi_fill_voronoi_visibility, wendi_fill_waypoints;

// The waypoint graph of a def that has points.
wend_status wendi_take_network(wendi_graph_builder* builder, double spacing);

#endif
