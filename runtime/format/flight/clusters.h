// The graph that the fast search runs on. A cluster is one connected piece of the free space in a
// block, or an open cube of 8 to 64 voxels a side. Clusters are in Morton order.
//
// Regions are a coarser graph of the same form. Each is a connected group of the clusters in a cube
// of 32, or one larger cluster, and its portals only bound the free voxels.
#ifndef WENDI_FORMAT_FLIGHT_CLUSTERS_H
#define WENDI_FORMAT_FLIGHT_CLUSTERS_H

#include "platform/simd.h"
#include "runtime/format/flight/block.h"

enum {
    WENDI_LANDMARKS = 12,
    WENDI_MORE_LANDMARKS = 32,
    WENDI_MAX_CLUSTER_SIDE = 64,
    WENDI_MAX_CLUSTERS = 1 << 22,
    WENDI_FAR_VOXELS = 256, // depths count in full this far from the goal
    WENDI_WHOLE_CUBE = 0xFFFF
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

// What finding a point's cluster reads.
typedef struct wendi_cluster_place {
    uint32_t key; // wendi_block_key of the corner
    uint32_t component;
    uint32_t seed;   // the block index of the piece's first voxel, or WENDI_WHOLE_CUBE
    uint32_t region; // 0 in a region's own place
} wendi_cluster_place;

// A rectangle of a cluster's face whose voxels are free on both sides. Its bytes count voxels from
// the cluster's corner; u and v are the two axes after the face's own.
typedef struct wendi_portal {
    uint8_t target_and_axis[3]; // the cluster beyond in 22 bits, then the face's axis in two
    uint8_t plane;              // 0, or the cluster's side
    uint8_t first[2];           // u and v
    uint8_t last[2];
} wendi_portal;

_Static_assert(sizeof(wendi_cluster) == 32 && sizeof(wendi_cluster_place) == 16 &&
                   sizeof(wendi_portal) == 8,
               "blob layout changed");

typedef struct wendi_cluster_graph {
    const wendi_cluster* clusters;
    const wendi_more_landmarks* more_landmarks; // by cluster, or NULL
    const uint8_t* depths;                      // the same: how many blocks from open space
    const wendi_portal* portals;
    const wendi_cluster_place* places;
    uint32_t cluster_count;
    uint32_t portal_count;
    uint32_t component_count;
    float landmark_unit; // voxels per step of a landmark distance
} wendi_cluster_graph;

// The cluster of a free voxel. WENDI_NONE only if the blob's graph does not match its octree.
uint32_t wendi_cluster_at(const wendi_cluster_graph* graph, const wendi_octree* tree,
                          wendi_voxel voxel);

// The last cluster whose key is at most `key`, or the first cluster.
WENDI_INLINE uint32_t wendi_last_cluster_up_to(const wendi_cluster_place* places, uint32_t count,
                                               uint32_t key) {
    uint32_t last = 0;
    for (uint32_t span = count; span > 1; span -= span / 2)
        last = places[last + span / 2].key <= key ? last + span / 2 : last;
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

// The places where a flier may cross a portal: on the face, between the outermost voxel centres.
typedef struct wendi_window {
    wendi_f4 low, high;
} wendi_window;

typedef struct wendi_window_recipe {
    int32_t low[4], high[4];
    float offset[4];
} wendi_window_recipe;

extern const wendi_window_recipe wendi_window_recipes[3];

// `corner` is that of the cluster that the portal leaves.
WENDI_INLINE wendi_window wendi_portal_window(const wendi_portal* portal, wendi_f4 corner) {
    const wendi_window_recipe* recipe = &wendi_window_recipes[wendi_portal_axis(portal)];
    wendi_f4 base = wendi_f4_add(corner, wendi_f4_load(recipe->offset));
    return (wendi_window){
        wendi_f4_add(base, wendi_i4_to_f4(wendi_i4_pick_bytes(portal, recipe->low))),
        wendi_f4_add(base, wendi_i4_to_f4(wendi_i4_pick_bytes(portal, recipe->high)))};
}

// About the point of a window, across `axis`, that makes the way from `from` to `to` shortest.
WENDI_INLINE wendi_f4 wendi_window_crossing(wendi_window window, uint32_t axis, wendi_f4 from,
                                            wendi_f4 to) {
    wendi_f4 nudge = wendi_f4_splat(1e-3F); // halfway, where both lie in the window's plane
    wendi_f4 before = wendi_f4_add(wendi_f4_abs(wendi_f4_sub(window.low, from)), nudge);
    wendi_f4 after = wendi_f4_add(wendi_f4_abs(wendi_f4_sub(window.low, to)), nudge);
    wendi_f4 share = wendi_f4_splat_lane(wendi_f4_div(before, wendi_f4_add(before, after)), axis);
    wendi_f4 on_line = wendi_f4_add(from, wendi_f4_mul(wendi_f4_sub(to, from), share));
    return wendi_f4_clamp(on_line, window.low, window.high);
}

wend_status wendi_graph_check(const wendi_cluster_graph* graph, const int32_t counts[3],
                              uint32_t region_count, wendi_slice* slice, wend_error* error);

#endif
