// What a point sees of the navmesh, on its own storey and up and down any slopes.
#ifndef WENDI_WALK_GRAPHS_SIGHT_H
#define WENDI_WALK_GRAPHS_SIGHT_H

#include "runtime/format/ground/route_graph.h"

// A point, and the navmesh triangle that holds it.
typedef struct wendi_place {
    wendi_xy point;
    uint32_t triangle;
} wendi_place;

WENDI_INLINE wendi_place wendi_node_place(const wendi_route_node* node) {
    return (wendi_place){wendi_node_xy(node), node->triangle};
}

// The sides that straight lines have crossed. Zero keeps no list.
typedef struct wendi_trail {
    uint32_t* sides; // a side that is crossed back is taken off again
    uint32_t count, capacity;
    uint32_t steps; // counts up the triangles visited
    double width;   // of the last line's narrowest side
    // If above 0, a line also fails where it passes a corner much nearer than both this and its
    // ends are.
    double berth;
} wendi_trail;

// The triangle where the line ends, or WENDI_NONE if it meets a wall or the list is full.
uint32_t wendi_cross_navmesh(const wendi_navmesh* mesh, wendi_place from, wendi_xy to,
                             wendi_trail* trail);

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
