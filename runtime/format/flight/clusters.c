#include "runtime/format/flight/clusters.h"

wendi_cluster_run wendi_clusters_with(const wendi_cluster_graph* graph, uint32_t cluster) {
    const wendi_cluster_place* places = graph->places;
    wendi_cluster_run run = {cluster, cluster + 1};
    while (run.first > 0 && places[run.first - 1].key == places[cluster].key) run.first--;
    while (run.end < graph->cluster_count && places[run.end].key == places[cluster].key) run.end++;
    return run;
}

wendi_cluster_run wendi_clusters_at(const wendi_cluster_graph* graph, wendi_voxel voxel) {
    uint32_t last = wendi_last_cluster_up_to(graph, wendi_block_key(voxel));
    if (graph->cluster_count == 0 ||
        !wendi_cube_holds(wendi_cluster_cube(&graph->clusters[last]), voxel))
        return (wendi_cluster_run){0, 0};
    return wendi_clusters_with(graph, last);
}

// The forest was joined widest first, so widths fall on the way to a root.
uint32_t wendi_component_of(const wendi_cluster_graph* graph, uint32_t cluster, wendi_width girth) {
    for (uint32_t depth = 0; depth < 32 && graph->places[cluster].parent_width > girth; depth++)
        cluster = graph->places[cluster].parent;
    return cluster;
}

uint32_t wendi_portal_owner(const wendi_cluster_graph* graph, uint32_t portal) {
    uint32_t last = 0;
    for (uint32_t span = graph->cluster_count; span > 1; span -= span / 2)
        last = graph->clusters[last + span / 2].first_portal <= portal ? last + span / 2 : last;
    return last;
}
