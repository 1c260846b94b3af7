// The medial axis of the navmesh: the centres of the disks that touch its walls twice or more.
//
// An edge is a pair of arcs, 2n and 2n + 1, one each way. An arc has one site, a wall or a corner,
// nearest on its right. The arcs that follow one another by `next` go once round a hole or an
// outline. The floor between an arc's chord and its site is its slab; the slabs tile the floor.
#ifndef WENDI_FORMAT_GROUND_AXIS_H
#define WENDI_FORMAT_GROUND_AXIS_H

#include "runtime/format/ground/navmesh.h"

// A wall of the navmesh, or with WENDI_CORNER the vertex that it starts from.
typedef uint32_t wendi_site;
#define WENDI_CORNER WENDI_INDEX_FLAG

// An event: where the axis ends or forks, or a site gives way to the next.
typedef struct wendi_axis_node {
    float x, y;
    uint32_t floor_triangle;
} wendi_axis_node;

// Release 1 had the clearance too, before the triangle.
enum { WENDI_OLD_AXIS_NODE_BYTES = 16 };

typedef struct wendi_axis_arc {
    uint32_t node; // that it starts from
    wendi_site site;
    uint32_t next; // the rightmost arc from its end
} wendi_axis_arc;

_Static_assert(sizeof(wendi_axis_node) == 12 && sizeof(wendi_axis_arc) == 12,
               "blob layout changed");

typedef struct wendi_axis {
    const uint8_t* nodes;
    wendi_index_table arcs;    // the fields of each wendi_axis_arc
    wendi_index_table entries; // by navmesh vertex: the first arc from there on, or WENDI_NONE
    uint32_t node_bytes;
    uint32_t node_count;
    uint32_t arc_count;
    uint32_t entry_count;
} wendi_axis;

wend_status wendi_axis_check_sliced(const wendi_axis* axis, const wendi_navmesh* mesh,
                                    uint32_t floor_triangle_count, wendi_slice* slice,
                                    wend_error* error);

WENDI_INLINE wendi_axis_node wendi_axis_node_at(const wendi_axis* axis, uint32_t index) {
    const uint8_t* node = axis->nodes + (size_t)index * axis->node_bytes;
    const float* place = (const float*)node;
    return (wendi_axis_node){place[0], place[1], ((const uint32_t*)(node + axis->node_bytes))[-1]};
}

WENDI_INLINE uint32_t wendi_arc_node(const wendi_axis* axis, uint32_t arc) {
    return wendi_index_at(axis->arcs, 3 * (size_t)arc);
}

WENDI_INLINE wendi_site wendi_arc_site(const wendi_axis* axis, uint32_t arc) {
    return wendi_flagged_at(axis->arcs, 3 * (size_t)arc + 1);
}

WENDI_INLINE uint32_t wendi_arc_next(const wendi_axis* axis, uint32_t arc) {
    return wendi_index_at(axis->arcs, 3 * (size_t)arc + 2);
}

WENDI_INLINE wendi_xy wendi_arc_start(const wendi_axis* axis, uint32_t arc) {
    wendi_axis_node node = wendi_axis_node_at(axis, wendi_arc_node(axis, arc));
    return (wendi_xy){node.x, node.y};
}

// The site's point that is nearest `point`.
WENDI_INLINE wendi_xy wendi_site_foot(const wendi_navmesh* mesh, wendi_site site, wendi_xy point) {
    wendi_xy start = wendi_side_start(mesh, site & ~WENDI_CORNER);
    return site & WENDI_CORNER ? start : wendi_xy_nearest(start, wendi_side_end(mesh, site), point);
}

// At the arc's start.
static inline double wendi_arc_clearance(const wendi_axis* axis, const wendi_navmesh* mesh,
                                         uint32_t arc) {
    wendi_xy start = wendi_arc_start(axis, arc);
    return wendi_xy_distance(start, wendi_site_foot(mesh, wendi_arc_site(axis, arc), start));
}

#endif
