// The graph that the fast search runs on, for fliers of every size.
//
// Free space is cut into cubes: blocks, and open cubes of 8 to 64 voxels a side. A cluster is a
// basin of clearance in one cube, and its hub is the voxel with the most. A flier that is narrower
// than a portal can fly, within the cube, between the hub and that portal's gate.
// Through a passage that is too tight for that, a thread of beads runs in straight lines.
//
// A district is the same thing a level up: a basin of the clusters, or of the districts, in a cube
// of 32, 128, 512 or 2,048 voxels. All are in the Morton order of their cubes.
#ifndef WENDI_FORMAT_FLIGHT_CLUSTERS_H
#define WENDI_FORMAT_FLIGHT_CLUSTERS_H

#include "platform/simd.h"
#include "runtime/format/flight/block.h"
#include "runtime/format/flight/width.h"

enum {
    WENDI_LANDMARKS = 12,
    WENDI_MORE_LANDMARKS = 32,
    WENDI_MAX_CLUSTER_SIDE = 64,
    WENDI_MAX_CLUSTERS = 1 << 22,
    WENDI_MAX_PORTALS = 1 << 28,
    WENDI_DISTRICT_LEVELS = 4,
    WENDI_STITCH = 3,      // in place of an axis
    WENDI_FAR_VOXELS = 256 // depths count in full this far from the goal
};

// What a search reads: two to a cache line. One more than there are clusters ends the last's
// portals.
typedef struct wendi_cluster {
    uint16_t landmark_distances[WENDI_LANDMARKS];
    uint32_t cube; // the corner in blocks, ten bits an axis, then two bits of log2(side / 8)
    uint32_t first_portal;
} wendi_cluster;

// Only a level whose ways wind, as in a ship, is worth this second cache line.
typedef struct wendi_more_landmarks {
    uint16_t distances[WENDI_MORE_LANDMARKS];
} wendi_more_landmarks;

// The rest of a cluster.
typedef struct wendi_cluster_place {
    uint32_t key; // wendi_block_key of the corner
    // In a forest of the widest ways, whose depth is under 32. A root has its tree's number here.
    uint32_t parent;
    uint32_t district;          // or WENDI_NONE
    wendi_width parent_width;   // of the widest way to the parent; 0 in a root
    wendi_width district_width; // of the way to the district's hub
    wendi_width hub_width;
    uint8_t hub[3];  // from the corner
    uint8_t is_open; // no voxel of the cube is blocked
    uint8_t is_bead; // it is its hub alone; a cube has these after its other clusters
    uint8_t padding;
} wendi_cluster_place;

// The way from one cluster to another, across a plane. Its bytes count voxels from the cluster's
// corner; u and v are the two axes after the plane's own. The gate is its widest crossing. The
// window is where a point could cross too, and serves only to guess at shorter ways.
//
// A portal to or from a bead is a stitch, and its gate is a voxel's centre: the bead's that it
// leads to, or else the one that it leaves. The three bytes from `plane` are that voxel's x, y and
// z, plus 8.
typedef struct wendi_portal {
    uint8_t target_and_axis[3]; // the cluster beyond in 22 bits, then the plane's axis in two
    uint8_t plane;
    uint8_t first[2]; // the window's u and v
    uint8_t last[2];
    // The gate's u and v in the top six bits. The four bits left, u's first, are the window's least
    // clearance in sixteenths of the width.
    uint8_t gate[2];
    wendi_width width;
} wendi_portal;

// One more than there are districts ends the last's exits. Each level follows the one below.
typedef struct wendi_district {
    uint32_t key;
    uint32_t district;               // of the level above, or WENDI_NONE
    uint32_t first_child, end_child; // a run of clusters or districts that holds all of its own
    uint32_t first_exit;
    wendi_width district_width;
    uint8_t level; // from 1
    uint8_t shift; // its cube's side is 1 << shift
} wendi_district;

// The widest portal from a district to one of its neighbours.
typedef struct wendi_district_exit {
    uint32_t cluster; // that has the portal
    uint32_t portal;
    wendi_width width; // from hub to hub
    uint16_t padding;
} wendi_district_exit;

_Static_assert(sizeof(wendi_cluster) == 32 && sizeof(wendi_cluster_place) == 24 &&
                   sizeof(wendi_portal) == 12 && sizeof(wendi_district) == 24 &&
                   sizeof(wendi_district_exit) == 12,
               "blob layout changed");

typedef struct wendi_cluster_graph {
    const wendi_cluster* clusters;
    const wendi_more_landmarks* more_landmarks; // by cluster, or NULL
    const uint8_t* depths;                      // the same: how many blocks from open space
    const wendi_portal* portals;
    const wendi_cluster_place* places;
    const wendi_district* districts;
    const wendi_district_exit* exits;
    uint32_t cluster_count, portal_count, district_count, exit_count;
    uint32_t component_count;
    float landmark_unit; // voxels per step of a landmark distance
} wendi_cluster_graph;

typedef struct wendi_cube {
    wendi_voxel corner;
    int32_t side;
} wendi_cube;

// Empty if first == end.
typedef struct wendi_cluster_run {
    uint32_t first, end;
} wendi_cluster_run;

// The clusters of the cube that holds a voxel.
wendi_cluster_run wendi_clusters_at(const wendi_cluster_graph* graph, wendi_voxel voxel);

// The clusters of the same cube as `cluster`.
wendi_cluster_run wendi_clusters_with(const wendi_cluster_graph* graph, uint32_t cluster);

// The same for all the clusters between which a flier can fly, and for no others.
uint32_t wendi_component_of(const wendi_cluster_graph* graph, uint32_t cluster, wendi_width girth);

uint32_t wendi_portal_owner(const wendi_cluster_graph* graph, uint32_t portal);

// The last cluster whose key is at most `key`, or the first cluster.
WENDI_INLINE uint32_t wendi_last_cluster_up_to(const wendi_cluster_graph* graph, uint32_t key) {
    uint32_t last = 0;
    for (uint32_t span = graph->cluster_count; span > 1; span -= span / 2)
        last = graph->places[last + span / 2].key <= key ? last + span / 2 : last;
    return last;
}

// How many keys a cube spans.
WENDI_INLINE uint32_t wendi_blocks_in_cube(int32_t side) {
    return (uint32_t)(side * side * side) / WENDI_BLOCK_VOXELS;
}

WENDI_INLINE int32_t wendi_cluster_side(const wendi_cluster* cluster) {
    return WENDI_BLOCK_SIDE << (cluster->cube >> 30);
}

WENDI_INLINE wendi_voxel wendi_cluster_corner(const wendi_cluster* cluster) {
    wendi_voxel corner;
    for (uint32_t axis = 0; axis < 3; axis++)
        corner.at[axis] = (int32_t)(cluster->cube >> 10 * axis & 1023) * WENDI_BLOCK_SIDE;
    return corner;
}

WENDI_INLINE wendi_cube wendi_cluster_cube(const wendi_cluster* cluster) {
    return (wendi_cube){wendi_cluster_corner(cluster), wendi_cluster_side(cluster)};
}

WENDI_INLINE wendi_cube wendi_district_cube(const wendi_district* district) {
    return (wendi_cube){wendi_key_corner(district->key), 1 << district->shift};
}

WENDI_INLINE bool wendi_cube_holds(wendi_cube cube, wendi_voxel voxel) {
    uint32_t spread = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        spread |= (uint32_t)(voxel.at[axis] - cube.corner.at[axis]);
    return spread < (uint32_t)cube.side;
}

// A cube's voxel at a point within it or on its faces.
WENDI_INLINE wendi_voxel wendi_voxel_in_cube(wendi_cube cube, wendi_f4 point) {
    int32_t lanes[4];
    wendi_i4_store(lanes, wendi_f4_truncate(point));
    wendi_voxel voxel;
    for (uint32_t axis = 0; axis < 3; axis++)
        voxel.at[axis] = wendi_clamp_i32(lanes[axis], cube.corner.at[axis],
                                         cube.corner.at[axis] + cube.side - 1);
    return voxel;
}

WENDI_INLINE wendi_voxel wendi_cluster_hub(const wendi_cluster_graph* graph, uint32_t cluster) {
    wendi_voxel hub = wendi_cluster_corner(&graph->clusters[cluster]);
    for (uint32_t axis = 0; axis < 3; axis++) hub.at[axis] += graph->places[cluster].hub[axis];
    return hub;
}

WENDI_INLINE uint32_t wendi_portal_target(const wendi_portal* portal) {
    const uint8_t* bytes = portal->target_and_axis;
    uint32_t word = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                    (uint32_t)portal->plane << 24; // all four, so that it compiles to one load
    return word & (WENDI_MAX_CLUSTERS - 1);
}

WENDI_INLINE uint32_t wendi_portal_axis(const wendi_portal* portal) {
    return portal->target_and_axis[2] >> 6;
}

WENDI_INLINE wendi_f4 wendi_voxel_corner(wendi_voxel voxel) {
    return wendi_i4_to_f4(wendi_i4_set(voxel.at[0], voxel.at[1], voxel.at[2], 0));
}

WENDI_INLINE wendi_f4 wendi_voxel_centre(wendi_voxel voxel) {
    return wendi_f4_add(wendi_voxel_corner(voxel), wendi_f4_set(0.5F, 0.5F, 0.5F, 0));
}

wend_status wendi_graph_check(const wendi_cluster_graph* graph, const int32_t counts[3],
                              wendi_slice* slice, wend_error* error);

#endif
