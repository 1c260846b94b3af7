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
#define WENDI_CORNER (1U << 31)

// An event: where the axis ends or forks, or a site gives way to the next.
typedef struct wendi_axis_node {
    float x, y;
    float clearance;
    uint32_t floor_triangle;
} wendi_axis_node;

typedef struct wendi_axis_arc {
    uint32_t node; // that it starts from
    wendi_site site;
    uint32_t next; // the rightmost arc from its end
} wendi_axis_arc;

_Static_assert(sizeof(wendi_axis_node) == 16 && sizeof(wendi_axis_arc) == 12,
               "blob layout changed");

typedef struct wendi_axis {
    const wendi_axis_node* nodes;
    const wendi_axis_arc* arcs;
    const uint32_t* entries; // by navmesh vertex: the first arc from there on, or WENDI_NONE
    uint32_t node_count;
    uint32_t arc_count;
    uint32_t entry_count;
} wendi_axis;

wend_status wendi_axis_check_sliced(const wendi_axis* axis, const wendi_navmesh* mesh,
                                    uint32_t floor_triangle_count, wendi_slice* slice,
                                    wend_error* error);

WENDI_INLINE wendi_xy wendi_arc_start(const wendi_axis* axis, uint32_t arc) {
    const wendi_axis_node* node = &axis->nodes[axis->arcs[arc].node];
    return (wendi_xy){node->x, node->y};
}

// The site's point that is nearest `point`.
WENDI_INLINE wendi_xy wendi_site_foot(const wendi_navmesh* mesh, wendi_site site, wendi_xy point) {
    wendi_xy start = wendi_side_start(mesh, site & ~WENDI_CORNER);
    return site & WENDI_CORNER ? start : wendi_xy_nearest(start, wendi_side_end(mesh, site), point);
}

#endif
