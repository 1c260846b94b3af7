// Validates a cluster graph at load.
#include "platform/error.h"
#include "runtime/format/flight/clusters.h"

enum { PORTALS_PER_STEP = 32 };

static bool portal_is_sound(const wendi_cluster_graph* graph, const int32_t counts[3],
                            uint32_t index, const wendi_portal* portal) {
    uint32_t axis = wendi_portal_axis(portal), target = wendi_portal_target(portal);
    if (axis > 2 || target >= graph->cluster_count) return false;
    if (graph->places[target].component != graph->places[index].component) return false;
    wendi_voxel corner = wendi_cluster_corner(&graph->clusters[index]);
    int32_t side = wendi_cluster_side(&graph->clusters[index]);
    int32_t plane = corner.at[axis] + portal->plane;
    if ((portal->plane != 0 && portal->plane != side) || plane <= 0 || plane >= counts[axis])
        return false;
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t along = (axis + 1 + i) % 3;
        if (portal->first[i] > portal->last[i] || portal->last[i] >= side ||
            corner.at[along] + portal->last[i] >= counts[along])
            return false;
    }
    return true;
}

static bool cluster_is_sound(const wendi_cluster_graph* graph, const int32_t counts[3],
                             uint32_t index) {
    const wendi_cluster* cluster = &graph->clusters[index];
    const wendi_cluster_place* place = &graph->places[index];
    wendi_voxel corner = wendi_cluster_corner(cluster);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (corner.at[axis] >= counts[axis]) return false;
    bool is_piece =
        place->seed < WENDI_BLOCK_VOXELS && wendi_cluster_side(cluster) == WENDI_BLOCK_SIDE;
    return (is_piece || place->seed == WENDI_WHOLE_CUBE) && place->key == wendi_block_key(corner) &&
           (index == 0 || place[-1].key <= place->key) &&
           place->component < graph->component_count &&
           cluster->first_portal <= cluster[1].first_portal &&
           cluster[1].first_portal <= graph->portal_count;
}

wend_status wendi_graph_check(const wendi_cluster_graph* graph, const int32_t counts[3],
                              uint32_t region_count, wendi_slice* slice, wend_error* error) {
    if (graph->cluster_count > WENDI_MAX_CLUSTERS ||
        !(graph->landmark_unit > 0 && graph->landmark_unit < 1e6F))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the cluster graph's size is impossible");
    // A cluster may have any number of portals, so one with many takes several steps.
    uint32_t most_steps = graph->cluster_count + graph->portal_count / PORTALS_PER_STEP;
    uint32_t *clusters_done = &slice->carried[0], *portals_done = &slice->carried[1];
    WENDI_PASS(slice, step, most_steps, WENDI_LOAD_CLUSTER_CYCLES) {
        uint32_t index = *clusters_done;
        if (index == graph->cluster_count) break;
        if (!cluster_is_sound(graph, counts, index) || graph->places[index].region >= region_count)
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "cluster %u of %u is malformed", index,
                              graph->cluster_count);
        uint32_t first = graph->clusters[index].first_portal + *portals_done;
        uint32_t left = graph->clusters[index + 1].first_portal - first;
        uint32_t taken = wendi_min_u32(left, PORTALS_PER_STEP);
        for (uint32_t i = first; i < first + taken; i++)
            if (!portal_is_sound(graph, counts, index, &graph->portals[i]))
                return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                                  "portal %u, to cluster %u of %u, is malformed", i,
                                  wendi_portal_target(&graph->portals[i]), graph->cluster_count);
        slice->spent += (uint64_t)taken * WENDI_LOAD_PORTAL_CYCLES;
        *clusters_done += taken == left;
        *portals_done = taken == left ? 0 : *portals_done + taken;
    }
    return WEND_OK;
}
