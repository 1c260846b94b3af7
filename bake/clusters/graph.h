// From a level's geometry to its cluster graph. runtime/format/flight/clusters.h says what that is.
#ifndef WENDI_BAKE_CLUSTERS_GRAPH_H
#define WENDI_BAKE_CLUSTERS_GRAPH_H

#include "bake/clusters/basins.h"

typedef struct wendi_built_graph {
    wendi_cluster* clusters;
    wendi_cluster_place* places;
    wendi_portal* portals;
    wendi_more_landmarks* more_landmarks;  // or NULL
    uint8_t* depths;                       // or NULL
    uint32_t* components;                  // by cluster, for a point, in the order of their first
    WENDI_ARRAY(wendi_district) districts; // and one more
    WENDI_ARRAY(wendi_district_exit) exits;
    uint32_t cluster_count;
    uint32_t portal_count;
    uint32_t component_count;
    float landmark_unit;
} wendi_built_graph;

typedef struct wendi_graph_wishes {
    const float* radii; // hints, in level units, ascending from 0; they must outlive the contents
    uint32_t radius_count;
    bool is_shape_only; // no search will run on it
    bool is_assembled;  // from prefabs
} wendi_graph_wishes;

// Uses up the survey, and sets every section of flight but the grid's and the geometry's.
wend_status wendi_add_graph(const wendi_bake* bake, wendi_survey* survey,
                            const wendi_graph_wishes* wishes, wendi_contents* contents);

// Its stages, which fill in more of the graph in turn. The first takes basins that have been
// merged.
wend_status wendi_make_portals(const wendi_bake* bake, const wendi_survey* survey,
                               wendi_built_graph* graph);
wend_status wendi_grow_forest(const wendi_bake* bake, wendi_built_graph* graph);
wend_status wendi_find_districts(const wendi_bake* bake, wendi_built_graph* graph);
wend_status wendi_measure_landmarks(const wendi_bake* bake, wendi_built_graph* graph);
wend_status wendi_measure_depths(const wendi_bake* bake, wendi_built_graph* graph);

#endif
