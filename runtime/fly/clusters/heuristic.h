// The heuristic of a search over clusters: landmarks and the straight line, weighted.
#ifndef WENDI_FLY_CLUSTERS_HEURISTIC_H
#define WENDI_FLY_CLUSTERS_HEURISTIC_H

#include "runtime/format/flight/window.h"

// Landmarks see the walls, so their estimate earns more weight than the straight line does.
#define WENDI_LANDMARK_WEIGHT 1.1F

// Landmarks lie all round a field, and cannot tell the way out of one hull in it. Depths can, and a
// block of depth counts as this many voxels.
#define WENDI_DEPTH_VOXELS 12.0F

typedef struct wendi_heuristic {
    wendi_f4 point;
    const wendi_cluster* clusters;
    const wendi_portal* portals;
    const uint16_t* distances; // the landmark distances of `cluster`
    const wendi_more_landmarks* more;
    const uint8_t* depths; // or NULL; they count only with a lead
    uint32_t cluster;
    int32_t side; // of its cube
    float landmark_unit;
    float weight;
    // The weight, besides, of the landmarks beyond the goal. They alone lead out of every dead end,
    // and do so even where the straight line is the greater estimate.
    float lead;
} wendi_heuristic;

// Distances in another component say nothing, so an unreachable goal gets no landmarks.
WENDI_INLINE wendi_heuristic wendi_heuristic_for(const wendi_cluster_graph* graph, uint32_t cluster,
                                                 wendi_f4 point, float weight,
                                                 bool is_unreachable) {
    float unit = is_unreachable ? 0 : graph->landmark_unit * WENDI_LANDMARK_WEIGHT;
    return (wendi_heuristic){.point = point,
                             .clusters = graph->clusters,
                             .portals = graph->portals,
                             .distances = graph->clusters[cluster].landmark_distances,
                             .more = graph->more_landmarks,
                             .depths = graph->depths,
                             .cluster = cluster,
                             .side = wendi_cluster_side(&graph->clusters[cluster]),
                             .landmark_unit = unit,
                             .weight = weight};
}

// The weighted estimate for a point of `cluster` that is `gap` from the goal.
WENDI_INLINE float wendi_estimate_from(const wendi_heuristic* heuristic, uint32_t cluster,
                                       float gap) {
    const wendi_cluster* from = &heuristic->clusters[cluster];
    // Landmark distances are to the centres of clusters, which the two points are not at.
    float error = (float)(wendi_cluster_side(from) + heuristic->side) * 0.5F;
    const uint16_t* more = heuristic->more ? heuristic->more[cluster].distances : NULL;
    const uint16_t* goal_more = more ? heuristic->more[heuristic->cluster].distances : NULL;
    uint32_t steps =
        wendi_widest_gap(from->landmark_distances, heuristic->distances, WENDI_LANDMARKS);
    if (more) steps = wendi_max_u32(steps, wendi_widest_gap(more, goal_more, WENDI_MORE_LANDMARKS));
    float rest =
        heuristic->weight * wendi_max_f32(gap, (float)steps * heuristic->landmark_unit - error);
    if (heuristic->lead == 0) return rest;
    steps = wendi_widest_excess(from->landmark_distances, heuristic->distances, WENDI_LANDMARKS);
    if (more)
        steps = wendi_max_u32(steps, wendi_widest_excess(more, goal_more, WENDI_MORE_LANDMARKS));
    rest += heuristic->lead * wendi_max_f32((float)steps * heuristic->landmark_unit - error, 0);
    if (!heuristic->depths) return rest;
    // The goal may be deep in a hull itself, so depth fades out on the way there.
    float share = wendi_min_f32(wendi_max_f32(gap * (2.0F / WENDI_FAR_VOXELS) - 1, 0), 1);
    return rest + share * WENDI_DEPTH_VOXELS * (float)heuristic->depths[cluster];
}

#endif
