// What a point sees of the navmesh, on its own storey and up and down any slopes.
#ifndef WENDI_WALK_GRAPHS_SIGHT_H
#define WENDI_WALK_GRAPHS_SIGHT_H

#include "runtime/format/ground/route_graph.h"
#include "runtime/walk/locate/trail.h"

WENDI_INLINE wendi_place wendi_node_place(const wendi_route_node* node) {
    return (wendi_place){wendi_node_xy(node), node->triangle};
}

// The rays from the eye that pass between two corners, as they come to a side.
typedef struct wendi_beam_of_sight {
    wendi_spot right, left;
    wendi_side exit;
    float width_square; // of the narrowest side so far
} wendi_beam_of_sight;

// Gets each node in sight, with the width of the line to it.
typedef void wendi_node_visitor(void* user, uint32_t node, double width);

typedef struct wendi_lookout {
    const wendi_navmesh* mesh;
    const wendi_route_node* nodes;
    const uint32_t* residents;
    wendi_beam_of_sight* beams; // scratch
    uint32_t beam_capacity;
    double least_width; // sight does not pass a narrower side
    double range;       // 0 for any
    wendi_node_visitor* visit;
    void* user;
    uint32_t steps; // counts up the triangles and nodes looked at
    uint32_t seen;  // and the nodes visited
} wendi_lookout;

// Spreads from the eye through the triangles that it sees, and looks at no other node. False if the
// scratch was too small, so that some were missed.
bool wendi_look_round(wendi_lookout* lookout, wendi_place eye);

#endif
