#include "bake/clusters/graph.h"

// Depths serve only ends that are far apart. Where ways wind, open space is no sign of the way out,
// unless the level is many prefabs that share its landmarks.
static wend_status measure_guides(const wendi_bake* bake, const wendi_flight* flight,
                                  const wendi_graph_wishes* wishes, wendi_built_graph* graph) {
    WENDI_TRY(wendi_measure_landmarks(bake, graph));
    bool is_wide = false;
    for (uint32_t axis = 0; axis < 3; axis++)
        is_wide |= flight->tree.counts[axis] > WENDI_FAR_VOXELS;
    bool is_maze = graph->more_landmarks && !wishes->is_assembled;
    return is_wide && !is_maze ? wendi_measure_depths(bake, graph) : WEND_OK;
}

static void warn_of_misfits(const wendi_bake* bake, const wendi_flight* flight,
                            const wendi_graph_wishes* wishes, const wendi_built_graph* graph) {
    uint32_t widest = 0;
    for (uint32_t index = 0; index < graph->cluster_count; index++)
        widest = wendi_max_u32(widest, graph->places[index].hub_width);
    for (uint32_t i = 0; i < wishes->radius_count; i++)
        if (widest <= wendi_girth_of((float)(wishes->radii[i] / flight->voxel_size)))
            WENDI_WARN(bake, "a flier of radius %g fits nowhere in the level", wishes->radii[i]);
}

wend_status wendi_add_graph(const wendi_bake* bake, wendi_survey* survey,
                            const wendi_graph_wishes* wishes, wendi_contents* contents) {
    wendi_built_graph graph;
    WENDI_TRY(wendi_merge_basins(bake, &survey->basins, &survey->saddles, 0));
    WENDI_TRY(wendi_make_portals(bake, survey, &graph));
    WENDI_RELEASE(bake->pool, survey->basins.items, survey->saddles.items, survey->openings.items);
    WENDI_TRY(wendi_grow_forest(bake, &graph));
    WENDI_TRY(wendi_find_districts(bake, &graph));
    if (!wishes->is_shape_only) WENDI_TRY(measure_guides(bake, survey->flight, wishes, &graph));
    warn_of_misfits(bake, survey->flight, wishes, &graph);

    wendi_graph_record* record = WENDI_NEW(bake->pool, wendi_graph_record, 1);
    if (!record) return wendi_out_of_memory(bake);
    *record = (wendi_graph_record){graph.component_count, graph.landmark_unit};
    wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    *spans[WENDI_FLY_RADII] = (wendi_span){wishes->radii, wishes->radius_count, true};
    *spans[WENDI_FLY_GRAPH] = (wendi_span){record, 1, true};
    *spans[WENDI_FLY_CLUSTERS] = (wendi_span){graph.clusters, graph.cluster_count + 1, true};
    *spans[WENDI_FLY_PLACES] = (wendi_span){graph.places, graph.cluster_count, true};
    *spans[WENDI_FLY_PORTALS] = (wendi_span){graph.portals, graph.portal_count, true};
    *spans[WENDI_FLY_DISTRICTS] = (wendi_span){graph.districts.items, graph.districts.count, true};
    *spans[WENDI_FLY_EXITS] = (wendi_span){graph.exits.items, graph.exits.count, true};
    if (graph.more_landmarks)
        *spans[WENDI_FLY_MORE_LANDMARKS] =
            (wendi_span){graph.more_landmarks, graph.cluster_count, true};
    if (graph.depths)
        *spans[WENDI_FLY_DEPTHS] = (wendi_span){graph.depths, graph.cluster_count, true};
    return WEND_OK;
}
