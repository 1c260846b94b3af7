// Tells of a route graph. A world's is those of its loaded tiles together.
#include "platform/sized.h"
#include "runtime/world/traveller.h"

static void add_graph(const wendi_ground* ground, uint32_t method, wend_graph_info* sum) {
    const wendi_route_graph* graph = &ground->graphs[method];
    if (!graph->record) return;
    sum->node_count += graph->node_count;
    sum->edge_count += graph->edge_count;
    sum->size = graph->record->size;
    sum->coverage = wendi_min_f32(sum->coverage, graph->record->coverage);
    sum->resident_bytes +=
        (uint64_t)graph->node_count * (sizeof *graph->nodes + sizeof *graph->landmarks) +
        (uint64_t)graph->edge_count * sizeof *graph->edges +
        ((uint64_t)graph->word_count + ground->mesh.triangle_count) * sizeof(uint32_t);
}

wend_status wend_walk_get_graph_info(const wend_level* level, uint32_t method,
                                     wend_graph_info* info) {
    WENDI_TRY(wendi_level_check(level));
    const wendi_world* world = level->world;
    if (world ? world->walker_tilings == 0 : !level->ground.record) return WEND_NOT_BAKED;
    if (!wendi_is_sized(info) || !wendi_is_graph_method(method)) return WEND_BAD_ARGUMENT;
    if (world ? !(world->record.graph_methods >> method & 1) : !level->ground.graphs[method].record)
        return WEND_NOT_BAKED;
    wend_graph_info found = {.coverage = world ? 1 : INFINITY};
    add_graph(&level->ground, method, &found);
    for (uint32_t cell = 0; world && cell < wendi_cell_count(world->tilings); cell++) {
        const wend_level* tile = wendi_tile_of(world, cell).level;
        if (tile) add_graph(&tile->ground, method, &found);
    }
    wendi_write_sized(info, &found, sizeof found);
    return WEND_OK;
}
