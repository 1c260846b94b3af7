#include "runtime/format/ground/route_graph.h"

#include "platform/error.h"

static bool node_is_sound(const wendi_route_graph* graph, const wendi_navmesh* mesh,
                          uint32_t floor_triangle_count, uint32_t index) {
    const wendi_route_node* node = &graph->nodes[index];
    uint32_t farthest = (uint32_t)WENDI_LATTICE_SIDE * WENDI_NODE_PARTS;
    return (uint32_t)node->x <= farthest && (uint32_t)node->y <= farthest && node->height >= 0 &&
           node->height <= WENDI_LATTICE_SIDE && node->triangle < mesh->triangle_count &&
           node->floor_triangle < floor_triangle_count && node->first_edge <= node[1].first_edge &&
           (node->next == WENDI_NONE || node->next < index);
}

static bool edge_is_sound(const wendi_route_graph* graph, const wendi_navmesh* mesh,
                          wendi_route_edge edge) {
    return (edge.target & ~WENDI_BY_LINK) < graph->node_count &&
           (edge.target & WENDI_BY_LINK ? edge.link < mesh->link_count : edge.width >= 0);
}

static wend_status malformed(const char* part, uint32_t index, uint32_t method, wend_error* error) {
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "%s %u of route graph %u is malformed", part, index,
                      method);
}

wend_status wendi_route_graph_link(wendi_route_graph* graph, uint32_t method,
                                   const wendi_contents* contents, const wendi_navmesh* mesh,
                                   uint32_t floor_triangle_count, wendi_slice* slice,
                                   wend_error* error) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    if (!spans[WENDI_ROUTE_GRAPH][method].present) return WEND_OK;
    *graph = (wendi_route_graph){.record = spans[WENDI_ROUTE_GRAPH][method].items,
                                 .nodes = spans[WENDI_ROUTE_NODES][method].items,
                                 .edges = spans[WENDI_ROUTE_EDGES][method].items,
                                 .landmarks = spans[WENDI_ROUTE_DISTANCES][method].items,
                                 .residents = spans[WENDI_ROUTE_RESIDENTS][method].items,
                                 .words = spans[WENDI_ROUTE_WORDS][method].items,
                                 .node_count = spans[WENDI_ROUTE_NODES][method].count - 1,
                                 .edge_count = spans[WENDI_ROUTE_EDGES][method].count,
                                 .word_count = spans[WENDI_ROUTE_WORDS][method].count};
    const wendi_route_record* record = graph->record;
    if (spans[WENDI_ROUTE_GRAPH][method].count != 1 || graph->node_count > WENDI_MAX_ROUTE_NODES ||
        spans[WENDI_ROUTE_DISTANCES][method].count != graph->node_count ||
        spans[WENDI_ROUTE_RESIDENTS][method].count != mesh->triangle_count ||
        graph->nodes[graph->node_count].first_edge != graph->edge_count ||
        !(record->landmark_unit > 0 && record->landmark_unit < 1e20F) ||
        !(record->size >= 0 && record->size < 1e20F) ||
        !(record->coverage >= 0 && record->coverage <= 1))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the tables of route graph %u do not match it",
                          method);
    WENDI_PASS(slice, i, graph->node_count, WENDI_LOAD_GRAPH_NODE_CYCLES) {
        if (!node_is_sound(graph, mesh, floor_triangle_count, i))
            return malformed("node", i, method, error);
    }
    WENDI_PASS(slice, i, graph->edge_count, WENDI_LOAD_GRAPH_EDGE_CYCLES) {
        if (!edge_is_sound(graph, mesh, graph->edges[i]))
            return malformed("edge", i, method, error);
    }
    WENDI_PASS(slice, i, mesh->triangle_count, WENDI_LOAD_INDEX_CYCLES) {
        if (graph->residents[i] != WENDI_NONE && graph->residents[i] >= graph->node_count)
            return malformed("triangle", i, method, error);
    }
    return WEND_OK;
}
