#include "bake/layers/layers.h"

#include "bake/layers/environment.h"

enum { STOREYS_PER_BAND = 2 };

static wend_status solve(const wendi_bake* bake, const wendi_layer_settings* settings,
                         const wendi_layer_graph* graph, uint32_t* labels) {
    WENDI_TRY(wendi_cluster_by_height(bake, graph, labels));
    WENDI_TRY(wendi_minimise_layers(bake, graph, labels));
    const wendi_layer_solver* solver = settings->solver;
    if (solver) return solver->improve(solver->self, bake, graph, labels);
    if (settings->method != WEND_LAYERS_LOCAL) return WEND_OK;
    return wendi_search_layers(bake, graph, settings->seed, settings->effort, labels);
}

static wend_status reduce_and_solve(const wendi_bake* bake, const wendi_layer_settings* settings,
                                    const wendi_layer_graph* graph, uint32_t* labels) {
    wendi_layer_graph reduced;
    WENDI_TRY(wendi_reduce_graph(bake, graph, &reduced, labels));
    uint32_t* solved = WENDI_NEW(bake->pool, uint32_t, reduced.vertex_count);
    if (!solved) return wendi_out_of_memory(bake);
    WENDI_TRY(solve(bake, settings, &reduced, solved));
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++)
        labels[vertex] = solved[labels[vertex]];
    wendi_release(bake->pool, solved);
    wendi_layer_graph_release(bake->pool, &reduced);
    return WEND_OK;
}

wend_status wendi_solve_layers(const wendi_bake* bake, const wendi_layer_settings* settings,
                               const wendi_layer_graph* graph, uint32_t* labels,
                               uint32_t* layer_count) {
    WENDI_TRY(settings->skips_reduction ? solve(bake, settings, graph, labels)
                                        : reduce_and_solve(bake, settings, graph, labels));
    *layer_count = wendi_number_pieces(bake->pool, graph, labels);
    return *layer_count ? WEND_OK : wendi_out_of_memory(bake);
}

wend_status wendi_find_layers(const wendi_bake* bake, const wendi_layer_settings* settings,
                              wendi_surface* surface, uint32_t* layer_count) {
    uint32_t count = surface->triangles.count;
    *layer_count = 0;
    if (!count) return WEND_OK;
    uint32_t* labels = WENDI_NEW(bake->pool, uint32_t, count);
    if (!labels) return wendi_out_of_memory(bake);
    // Marks between all storeys would grow with their square, and near ones nearly always keep the
    // far ones apart. The exact solver gets them all, as it has one time limit.
    uint32_t band_count = settings->solver ? 1 : wendi_count_storeys(surface) / STOREYS_PER_BAND;
    for (bool do_overlap = true; do_overlap; band_count /= 4) {
        wendi_layer_graph graph;
        bool weighs_length = settings->flags & WEND_GROUND_WEIGH_LENGTH;
        do_overlap = band_count > 2;
        WENDI_TRY(wendi_build_environment(bake, surface, weighs_length, &graph));
        WENDI_TRY(wendi_mark_overlaps(bake, surface, do_overlap ? band_count : 1, &graph));
        WENDI_TRY(wendi_solve_layers(bake, settings, &graph, labels, layer_count));
        wendi_layer_graph_release(bake->pool, &graph);
        if (do_overlap) WENDI_TRY(wendi_labels_overlap(bake, surface, labels, &do_overlap));
    }
    for (uint32_t i = 0; i < count; i++) surface->triangles.items[i].layer = labels[i];
    wendi_release(bake->pool, labels);
    return WEND_OK;
}
