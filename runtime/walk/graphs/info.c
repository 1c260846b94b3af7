#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/walk/locate/locate.h"

wend_status wend_walk_get_graph_info(const wend_level* level, uint32_t method,
                                     wend_graph_info* info) {
    const wendi_ground* ground;
    WENDI_TRY(wendi_ground_of(level, &ground));
    if (!wendi_is_sized(info) || !wendi_is_graph_method(method)) return WEND_BAD_ARGUMENT;
    const wendi_route_graph* graph = &ground->graphs[method];
    if (!graph->record) return WEND_NOT_BAKED;
    wend_graph_info found = {
        .node_count = graph->node_count,
        .edge_count = graph->edge_count,
        .size = graph->record->size,
        .coverage = graph->record->coverage,
        .resident_bytes =
            (uint64_t)graph->node_count * (sizeof *graph->nodes + sizeof *graph->landmarks) +
            (uint64_t)graph->edge_count * sizeof *graph->edges +
            ((uint64_t)graph->word_count + ground->mesh.triangle_count) * sizeof(uint32_t)};
    wendi_write_sized(info, &found, sizeof found);
    return WEND_OK;
}
