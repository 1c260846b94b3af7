// What the ground methods are called in flags, level files and messages.
#ifndef WENDI_GRAPHS_NAMES_H
#define WENDI_GRAPHS_NAMES_H

#include "runtime/format/ground/route_graph.h"

// By the values of `wend_walk_options.method`, up to a NULL.
extern const char* const wendi_walker_methods[];
#define WENDI_GRAPH_NAMES "visibility, voronoi-visibility, waypoint, navigator, quadtree or grid"

// What a method's size is called; NULL if it has none.
const char* wendi_graph_size_name(uint32_t method);

#endif
