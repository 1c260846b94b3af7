// A route graph: points of the floor, joined by straight lines that no wall crosses and by the
// baked links. Every method has this one type; docs/guide/graphs.md says how they differ.
#ifndef WENDI_FORMAT_GROUND_ROUTE_GRAPH_H
#define WENDI_FORMAT_GROUND_ROUTE_GRAPH_H

#include "runtime/format/blob/sections.h"
#include "runtime/format/ground/navmesh.h"

#include <wend/walk.h>

// A graph's sections are indexed by its method, which is below this.
enum { WENDI_WALK_METHODS = WEND_WALK_GRID + 1 };
enum { WENDI_MAX_ROUTE_NODES = 1 << 24, WENDI_MAX_ROUTE_EDGES = 1 << 28 };

// A node's position counts in this many parts of a lattice unit.
enum { WENDI_NODE_PARTS = 64 };

typedef struct wendi_route_record {
    float size;             // the method's one length, in level units
    float coverage;         // the share of the floor that the graph serves
    float landmark_unit;    // lattice units per step of a landmark distance
    uint32_t has_shortcuts; // a link costs less than the distance between its ends
    uint32_t is_drawn;      // by a designer
    uint32_t is_exact;      // its landmark distances are the shortest ways over the floor
} wendi_route_record;

typedef struct wendi_route_node {
    int32_t x, y;
    float height;
    uint32_t first_edge; // its edges end at the next node's first
    uint32_t triangle;   // of the navmesh
    uint32_t floor_triangle;
    uint32_t next;   // in the same navmesh triangle: a lower index, or WENDI_NONE
    uint32_t detail; // the method's own; 0 at the end of a link
} wendi_route_node;

#define WENDI_BY_LINK (1U << 31)

// One direction of a line or link.
typedef struct wendi_route_edge {
    uint32_t target; // a node, and perhaps WENDI_BY_LINK
    union {
        float width; // of the narrowest side of the navmesh that the line crosses
        uint32_t link;
    };
} wendi_route_edge;

_Static_assert(sizeof(wendi_route_record) == 24 && sizeof(wendi_route_node) == 32 &&
                   sizeof(wendi_route_edge) == 8 &&
                   (int)WENDI_WALK_METHODS <= (int)WENDI_MAX_SECTION_INDEX,
               "blob layout changed");

typedef struct wendi_route_graph {
    const wendi_route_record* record; // NULL if the method was not baked
    const wendi_route_node* nodes;    // and one more, for its `first_edge`
    const wendi_route_edge* edges;
    const wendi_navmesh_landmarks* landmarks; // by node: distances along the graph
    const uint32_t* residents;                // by navmesh triangle: its last node, or WENDI_NONE
    const uint32_t* words;                    // the method's own
    uint32_t node_count;
    uint32_t edge_count;
    uint32_t word_count;
} wendi_route_graph;

// Validates one method's sections, if there are any, and points `graph` at them.
wend_status wendi_route_graph_link(wendi_route_graph* graph, uint32_t method,
                                   const wendi_contents* contents, const wendi_navmesh* mesh,
                                   uint32_t floor_triangle_count, wendi_slice* slice,
                                   wend_error* error);

WENDI_INLINE wendi_xy wendi_node_xy(const wendi_route_node* node) {
    return (wendi_xy){node->x * (1.0 / WENDI_NODE_PARTS), node->y * (1.0 / WENDI_NODE_PARTS)};
}

static inline bool wendi_is_graph_method(uint32_t method) {
    return method >= WEND_WALK_VISIBILITY && method < WENDI_WALK_METHODS;
}

#endif
