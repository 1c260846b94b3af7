// The corners of the navmesh that stick out into the floor, and lines that touch them.
#ifndef WENDI_GRAPHS_CORNERS_H
#define WENDI_GRAPHS_CORNERS_H

#include "bake/graphs/builder.h"

typedef struct wendi_corner {
    wendi_side wall; // that starts here
    wendi_xy point;
    wendi_xy normals[2]; // of that wall and of the one that ends here, unit and toward the floor
    double angle;        // of the floor round it, counter-clockwise from `wall`, in quarter turns
} wendi_corner;

// Whether a side is a wall that starts at such a corner.
bool wendi_find_corner(const wendi_navmesh* mesh, wendi_side side, wendi_corner* corner);

// The unit direction that lies `angle` round from the corner's first wall, and the triangle there.
// Quarter turns are measured round a diamond, which needs no trigonometry.
wendi_place wendi_corner_spoke(const wendi_navmesh* mesh, const wendi_corner* corner, double angle);

// A place up to `distance` out along a spoke; nearer if a wall is in the way.
wendi_place wendi_out_from_corner(const wendi_navmesh* mesh, const wendi_corner* corner,
                                  double angle, double distance);

// Which nodes to join. A NULL function says yes.
typedef struct wendi_sight_rules {
    double range; // 0 for any
    bool (*looks_from)(const void* user, uint32_t node);
    bool (*wants)(const void* user, uint32_t from, uint32_t later);
    const void* user;
} wendi_sight_rules;

// Joins the nodes that see each other. In an exact graph, unwanted lines count for the landmarks.
// Uses the bake's workers.
wend_status wendi_join_sight_lines(wendi_graph_builder* builder, const wendi_sight_rules* rules);

#endif
