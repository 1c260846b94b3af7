// Measures how far each cluster is from open space, which leads a search out of a hull.
#include "bake/clusters/wave.h"

// A cluster this large is open space.
enum { OPEN_SIDE = 32 };

wend_status wendi_measure_depths(const wendi_bake* bake, wendi_built_graph* graph) {
    float* blocks = WENDI_NEW(bake->pool, float, graph->cluster_count);
    graph->depths = WENDI_NEW(bake->pool, uint8_t, graph->cluster_count);
    if (!blocks || !graph->depths) return wendi_out_of_memory(bake);
    wendi_wave wave = {.pool = bake->pool, .graph = graph, .distances = blocks};
    for (uint32_t index = 0; index < graph->cluster_count; index++)
        if (wendi_cluster_side(&graph->clusters[index]) >= OPEN_SIDE)
            wendi_wave_push(&wave, &(wendi_arrival){.cluster = index});
        else
            blocks[index] = INFINITY;
    for (wendi_arrival here; wendi_wave_pop(&wave, &here);) {
        graph->depths[here.cluster] = (uint8_t)wendi_min_f32(here.distance, UINT8_MAX);
        const wendi_cluster* cluster = &graph->clusters[here.cluster];
        for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++) {
            uint32_t target = wendi_portal_target(&graph->portals[i]);
            float through = here.distance +
                            (float)wendi_cluster_side(&graph->clusters[target]) / WENDI_BLOCK_SIDE;
            if (through >= blocks[target]) continue;
            blocks[target] = through;
            wendi_wave_push(&wave, &(wendi_arrival){.cluster = target, .distance = through});
        }
    }
    wendi_wave_release(&wave);
    wendi_release(bake->pool, blocks);
    return wendi_report(bake, "landmarks", 1);
}
