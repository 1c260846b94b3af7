// The methods whose nodes lie between convex rooms: navigator, quadtree and grid.
#ifndef WENDI_WALK_GRAPHS_ROOMS_H
#define WENDI_WALK_GRAPHS_ROOMS_H

#include "runtime/walk/graphs/method.h"

wendi_graph_method wendi_room_method(const wendi_walk_query* query);

#endif
