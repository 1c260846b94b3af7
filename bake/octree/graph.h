// From an octree to its cluster graph, in steps that each fill in more of one struct.
#ifndef WENDI_GRAPH_H
#define WENDI_GRAPH_H

#include "bake/octree/build.h"
#include "runtime/format/flight/clusters.h"

// A cluster's voxels on each face of a block, as bit u + 8v. All ones for a larger cube.
typedef struct wendi_faces {
    uint64_t free_voxels[WENDI_FACES];
} wendi_faces;

typedef struct wendi_built_graph {
    wendi_cluster* clusters;
    wendi_cluster_place* places;
    wendi_portal* portals;
    wendi_more_landmarks* more_landmarks; // or NULL
    uint8_t* depths;                      // or NULL
    wendi_faces* faces;
    uint32_t cluster_count;
    uint32_t portal_count;
    uint32_t component_count;
    float landmark_unit;
} wendi_built_graph;

wend_status wendi_find_clusters(const wendi_bake* bake, const wendi_octree* tree,
                                wendi_built_graph* graph);
wend_status wendi_find_portals(const wendi_bake* bake, const wendi_octree* tree,
                               wendi_built_graph* graph);
wend_status wendi_find_components(const wendi_bake* bake, wendi_built_graph* graph);
wend_status wendi_measure_landmarks(const wendi_bake* bake, wendi_built_graph* graph,
                                    bool may_add_more);

wend_status wendi_measure_depths(const wendi_bake* bake, wendi_built_graph* graph);

// Sets each cluster's region, and makes the graph of regions, all but its landmarks.
wend_status wendi_find_regions(const wendi_bake* bake, wendi_built_graph* fine,
                               wendi_built_graph* coarse);

static inline uint32_t wendi_pack_cube(uint32_t key, uint32_t level) {
    uint32_t packed = level << 30;
    for (uint32_t axis = 0; axis < 3; axis++)
        packed |= wendi_morton_gather(key >> axis) << 10 * axis;
    return packed;
}

static inline void wendi_set_portal_target(wendi_portal* portal, uint32_t target, uint32_t axis) {
    for (uint32_t i = 0; i < 3; i++)
        portal->target_and_axis[i] = (uint8_t)((target | axis << 22) >> 8 * i);
}

// A free voxel of a cluster.
wendi_voxel wendi_cluster_voxel(const wendi_built_graph* graph, uint32_t cluster);

// Lists, as the free voxels of a new level, those of the components that are marked in `kept`.
wend_status wendi_list_components(const wendi_bake* bake, const wendi_octree* tree,
                                  const wendi_built_graph* graph, const bool* kept,
                                  wendi_voxel_list* list);

#endif
