// Validates the cluster graph at load.
#include "platform/error.h"
#include "runtime/format/flight/clusters.h"

enum { PORTALS_PER_STEP = 32 };

static bool portal_is_sound(const wendi_cluster_graph* graph, const int32_t counts[3],
                            wendi_cube cube, const wendi_portal* portal) {
    uint32_t axis = wendi_portal_axis(portal);
    if (wendi_portal_target(portal) >= graph->cluster_count) return false;
    if (axis == WENDI_STITCH) {
        const uint8_t gate[3] = {portal->plane, portal->first[0], portal->first[1]};
        for (uint32_t i = 0; i < 3; i++)
            if ((uint32_t)(cube.corner.at[i] + gate[i] - WENDI_BLOCK_SIDE) >= (uint32_t)counts[i])
                return false;
        return true;
    }
    int32_t plane = cube.corner.at[axis] + portal->plane;
    if (portal->plane > cube.side || plane <= 0 || plane >= counts[axis]) return false;
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t along = (axis + 1 + i) % 3;
        int32_t last = (int32_t)wendi_max_u32(portal->last[i], portal->gate[i] >> 2);
        if (portal->first[i] > portal->last[i] || last >= cube.side ||
            cube.corner.at[along] + last >= counts[along])
            return false;
    }
    return true;
}

static bool is_district_of_level(const wendi_cluster_graph* graph, uint32_t district,
                                 uint32_t level) {
    return district == WENDI_NONE ||
           (district < graph->district_count && graph->districts[district].level == level);
}

static bool cluster_is_sound(const wendi_cluster_graph* graph, const int32_t counts[3],
                             uint32_t index) {
    const wendi_cluster* cluster = &graph->clusters[index];
    const wendi_cluster_place* place = &graph->places[index];
    wendi_cube cube = wendi_cluster_cube(cluster);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (cube.corner.at[axis] % cube.side != 0 || place->hub[axis] >= cube.side ||
            cube.corner.at[axis] + place->hub[axis] >= counts[axis])
            return false;
    return (place->is_open || cube.side == WENDI_BLOCK_SIDE) &&
           place->key == wendi_block_key(cube.corner) &&
           (index == 0 ? cluster->first_portal == 0 : place[-1].key <= place->key) &&
           place->parent < graph->cluster_count &&
           is_district_of_level(graph, place->district, 1) &&
           cluster->first_portal <= cluster[1].first_portal &&
           cluster[1].first_portal <= graph->portal_count;
}

static wend_status check_clusters(const wendi_cluster_graph* graph, const int32_t counts[3],
                                  wendi_slice* slice, wend_error* error) {
    // A cluster may have any number of portals, so one with many takes several steps.
    uint32_t most_steps = graph->cluster_count + graph->portal_count / PORTALS_PER_STEP;
    uint32_t *clusters_done = &slice->carried[0], *portals_done = &slice->carried[1];
    WENDI_PASS(slice, step, most_steps, WENDI_LOAD_CLUSTER_CYCLES) {
        uint32_t index = *clusters_done;
        if (index == graph->cluster_count) break;
        if (!cluster_is_sound(graph, counts, index))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "cluster %u of %u is malformed", index,
                              graph->cluster_count);
        wendi_cube cube = wendi_cluster_cube(&graph->clusters[index]);
        uint32_t first = graph->clusters[index].first_portal + *portals_done;
        uint32_t left = graph->clusters[index + 1].first_portal - first;
        uint32_t taken = wendi_min_u32(left, PORTALS_PER_STEP);
        for (uint32_t i = first; i < first + taken; i++)
            if (!portal_is_sound(graph, counts, cube, &graph->portals[i]))
                return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                                  "portal %u, to cluster %u of %u, is malformed", i,
                                  wendi_portal_target(&graph->portals[i]), graph->cluster_count);
        slice->spent += (uint64_t)taken * WENDI_LOAD_PORTAL_CYCLES;
        *clusters_done += taken == left;
        *portals_done = taken == left ? 0 : *portals_done + taken;
    }
    return WEND_OK;
}

static bool district_is_sound(const wendi_cluster_graph* graph, const wendi_district* district) {
    uint32_t children = district->level == 1 ? graph->cluster_count : graph->district_count;
    return district->level >= 1 && district->level <= WENDI_DISTRICT_LEVELS &&
           district->shift <= 3 + 2 * WENDI_DISTRICT_LEVELS && district->key < 1U << 30 &&
           is_district_of_level(graph, district->district, district->level + 1U) &&
           district->end_child <= children && district->first_exit <= district[1].first_exit &&
           district[1].first_exit <= graph->exit_count;
}

static bool exit_is_sound(const wendi_cluster_graph* graph, const wendi_district_exit* way) {
    return way->cluster < graph->cluster_count &&
           way->portal >= graph->clusters[way->cluster].first_portal &&
           way->portal < graph->clusters[way->cluster + 1].first_portal;
}

wend_status wendi_graph_check(const wendi_cluster_graph* graph, const int32_t counts[3],
                              wendi_slice* slice, wend_error* error) {
    if (graph->cluster_count > WENDI_MAX_CLUSTERS || graph->portal_count > WENDI_MAX_PORTALS ||
        graph->district_count > WENDI_DISTRICT_LEVELS * WENDI_MAX_CLUSTERS ||
        !(graph->landmark_unit > 0 && graph->landmark_unit < 1e6F))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the cluster graph's size is impossible");
    WENDI_TRY(check_clusters(graph, counts, slice, error));
    WENDI_PASS(slice, index, graph->district_count, WENDI_LOAD_PORTAL_CYCLES) {
        if (!district_is_sound(graph, &graph->districts[index]))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "district %u of %u is malformed", index,
                              graph->district_count);
    }
    WENDI_PASS(slice, index, graph->exit_count, WENDI_LOAD_PORTAL_CYCLES) {
        if (!exit_is_sound(graph, &graph->exits[index]))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "exit %u of a district is malformed",
                              index);
    }
    return WEND_OK;
}
