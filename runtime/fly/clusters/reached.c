// What a search that found no way has seen of the airspace.
#include "runtime/fly/clusters/fast.h"

static bool has_cluster(const wendi_fly_query* query, uint32_t side, uint32_t cluster) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    uint32_t key = wendi_node_key(side, WENDI_CLUSTER_NODE, cluster),
             index = graph->places[cluster].district;
    wendi_width width = graph->places[cluster].district_width;
    while (wendi_find_cell(&query->search, key, 0) == WENDI_NONE) {
        if (index == WENDI_NONE || width <= query->girth) return false;
        key = wendi_node_key(side, WENDI_DISTRICT_NODE, index);
        width = graph->districts[index].district_width;
        index = graph->districts[index].district;
    }
    return true;
}

bool wendi_fast_has_reached(wendi_fly_query* query, wendi_fast* state, const wendi_fly_end* place) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    uint32_t side = state->fronts[WENDI_FORWARD].open.count == 0 ? WENDI_FORWARD : WENDI_BACKWARD;
    // Its own cube tells best, and else the one that it is tied to.
    const wendi_voxel voxels[2] = {
        place->voxel,
        wendi_voxel_in_cube(wendi_cluster_cube(&graph->clusters[place->cluster]), place->anchor)};
    for (uint32_t i = 0; i < 2; i++) {
        wendi_cluster_run run = wendi_clusters_at(graph, voxels[i]);
        wendi_split_cell cell;
        if (run.first < run.end &&
            wendi_classify_cube(&state->splitter,
                                wendi_cluster_cube(&graph->clusters[run.first])) ==
                WENDI_CUBE_SPLIT &&
            wendi_split_cell_at(&state->splitter, run.first, voxels[i], &cell))
            return wendi_find_cell(&query->search, wendi_part_key(side, cell), cell.part) !=
                   WENDI_NONE;
    }
    return has_cluster(query, side, place->cluster);
}
