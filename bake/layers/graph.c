#include "bake/layers/graph.h"

#include "bake/core/union_find.h"

#include <string.h>

bool wendi_layer_graph_init(wendi_pool* pool, wendi_layer_graph* graph, uint32_t vertex_count) {
    *graph = (wendi_layer_graph){
        .vertex_count = vertex_count,
        .edge_starts = WENDI_NEW(pool, uint32_t, vertex_count + 1),
        .mark_starts = WENDI_NEW(pool, uint32_t, vertex_count + 1),
        .heights = WENDI_NEW(pool, wendi_height_range, vertex_count),
        .weight_unit = 1,
    };
    return graph->edge_starts && graph->mark_starts && graph->heights;
}

// Filling each list backwards from its end then leaves its start.
static void turn_counts_into_ends(uint32_t* counts, uint32_t vertex_count) {
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) counts[vertex + 1] += counts[vertex];
}

bool wendi_set_joins(wendi_pool* pool, wendi_layer_graph* graph, const wendi_layer_edge_def* joins,
                     uint32_t count) {
    graph->edges = WENDI_NEW(pool, wendi_layer_edge, 2 * (size_t)count);
    if (!graph->edges) return false;
    uint32_t* starts = graph->edge_starts;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t end = 0; end < 2; end++) starts[joins[i].ends[end]]++;
    turn_counts_into_ends(starts, graph->vertex_count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t* ends = joins[i].ends;
        uint32_t out = --starts[ends[0]], back = --starts[ends[1]];
        graph->edges[out] = (wendi_layer_edge){ends[1], back, joins[i].weight};
        graph->edges[back] = (wendi_layer_edge){ends[0], out, joins[i].weight};
    }
    return true;
}

bool wendi_set_marks(wendi_pool* pool, wendi_layer_graph* graph, const wendi_overlaps* lists,
                     uint32_t list_count) {
    uint64_t total = 0;
    for (uint32_t list = 0; list < list_count; list++) total += 2 * (uint64_t)lists[list].count;
    graph->marks = total < UINT32_MAX ? WENDI_NEW(pool, uint32_t, (size_t)total) : NULL;
    if (!graph->marks) return false;
    uint32_t* starts = graph->mark_starts;
    for (uint32_t list = 0; list < list_count; list++)
        for (uint32_t i = 0; i < lists[list].count; i++)
            for (uint32_t end = 0; end < 2; end++) starts[lists[list].items[i].ends[end]]++;
    turn_counts_into_ends(starts, graph->vertex_count);
    for (uint32_t list = 0; list < list_count; list++)
        for (uint32_t i = 0; i < lists[list].count; i++) {
            const uint32_t* ends = lists[list].items[i].ends;
            graph->marks[--starts[ends[0]]] = ends[1];
            graph->marks[--starts[ends[1]]] = ends[0];
        }
    return true;
}

void wendi_layer_graph_release(wendi_pool* pool, const wendi_layer_graph* graph) {
    WENDI_RELEASE(pool, graph->edge_starts, graph->edges, graph->mark_starts, graph->marks,
                  graph->heights);
}

uint32_t wendi_number_pieces(wendi_pool* pool, const wendi_layer_graph* graph, uint32_t* labels) {
    uint32_t count = graph->vertex_count, *pieces = WENDI_NEW(pool, uint32_t, count);
    if (!pieces) return 0;
    wendi_make_sets(pieces, count);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        WENDI_EACH_EDGE(edge, graph, vertex) {
            if (edge->to < vertex && labels[edge->to] == labels[vertex])
                wendi_unite_sets(pieces, vertex, edge->to);
        }
    }
    uint32_t piece_count = wendi_number_sets(pieces, count);
    memcpy(labels, pieces, count * sizeof *labels);
    wendi_release(pool, pieces);
    return piece_count;
}

int64_t wendi_cut_weight(const wendi_layer_graph* graph, const uint32_t* labels) {
    int64_t twice = 0;
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        WENDI_EACH_EDGE(edge, graph, vertex) {
            if (labels[edge->to] != labels[vertex]) twice += edge->weight;
        }
    }
    return twice / 2;
}
