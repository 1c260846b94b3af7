// The Voronoi-visibility graph's nodes, and the lines that suit its clearance.
#ifndef WENDI_WALK_GRAPHS_CLEARANCE_H
#define WENDI_WALK_GRAPHS_CLEARANCE_H

#include "runtime/walk/graphs/method.h"

// A node's detail is this in a narrow place, 0 where the axis leaves one, and else its spoke: its
// direction from the corner that it stands round.
enum { WENDI_ON_AXIS = 1 };

static inline uint32_t wendi_pack_spoke(wendi_xy spoke) {
    return (uint32_t)(32768 + 16384 * spoke.x) << 16 | (uint32_t)(32768 + 16384 * spoke.y);
}

// A long line is of use to a node with a spoke only if it is within about 35 degrees of tangent.
static inline bool wendi_suits_spoke(const wendi_route_node* node, wendi_xy other,
                                     double clearance) {
    if (node->detail <= WENDI_ON_AXIS) return true;
    wendi_xy spoke = {(node->detail >> 16) / 16384.0 - 2, (node->detail & 0xFFFF) / 16384.0 - 2};
    wendi_xy way = wendi_xy_sub(other, wendi_node_xy(node));
    double outward = wendi_xy_dot(spoke, way), square = wendi_xy_dot(way, way);
    return square < 4 * clearance * clearance || 3 * outward * outward < square;
}

wendi_graph_method wendi_voronoi_visibility_method(void);

#endif
