// Kruskal's algorithm over the portals, widest first. Its disjoint sets are joined by size and
// never flattened, so that they keep the whole history: which clusters were joined at any width.
#include "bake/clusters/graph.h"

static uint32_t root_of(const wendi_built_graph* graph, uint32_t cluster) {
    while (graph->places[cluster].parent != cluster) cluster = graph->places[cluster].parent;
    return cluster;
}

static void number_components(wendi_built_graph* graph, uint32_t* by_root) {
    for (uint32_t index = 0; index < graph->cluster_count; index++) by_root[index] = WENDI_NONE;
    for (uint32_t index = 0; index < graph->cluster_count; index++) {
        uint32_t* component = &by_root[root_of(graph, index)];
        if (*component == WENDI_NONE) *component = graph->component_count++;
        graph->components[index] = *component;
    }
}

wend_status wendi_grow_forest(const wendi_bake* bake, wendi_built_graph* graph) {
    // Each pair is how narrow its portal is, then its two clusters.
    uint64_t* pairs = WENDI_NEW(bake->pool, uint64_t, graph->portal_count / 2);
    uint32_t *sizes = WENDI_NEW(bake->pool, uint32_t, graph->cluster_count), count = 0;
    graph->components = WENDI_NEW(bake->pool, uint32_t, graph->cluster_count);
    if (!pairs || !sizes || !graph->components) return wendi_out_of_memory(bake);
    for (uint32_t index = 0, i = 0; index < graph->cluster_count; index++) {
        graph->places[index].parent = index;
        sizes[index] = 1;
        for (; i < graph->clusters[index + 1].first_portal; i++) {
            uint32_t target = wendi_portal_target(&graph->portals[i]);
            uint64_t narrowness = UINT16_MAX - graph->portals[i].width;
            if (target > index) pairs[count++] = narrowness << 48 | (uint64_t)index << 24 | target;
        }
    }
    if (!wendi_sort(bake->pool, pairs, count, 48)) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = root_of(graph, pairs[i] >> 24 & 0xFFFFFF),
                 b = root_of(graph, pairs[i] & 0xFFFFFF);
        if (a == b) continue;
        uint32_t parent = sizes[a] >= sizes[b] ? a : b, child = a + b - parent;
        graph->places[child].parent = parent;
        graph->places[child].parent_width = (wendi_width)(UINT16_MAX - (pairs[i] >> 48));
        sizes[parent] += sizes[child];
    }
    number_components(graph, sizes);
    for (uint32_t index = 0; index < graph->cluster_count; index++)
        if (graph->places[index].parent == index)
            graph->places[index].parent = graph->components[index];
    WENDI_RELEASE(bake->pool, pairs, sizes);
    return WEND_OK;
}
