// The environment graph (Hillebrand, van den Akker, Geraerts and Hoogeveen, Separating a Walkable
// Environment into Layers): a vertex for each polygon, a weighted edge for each shared side, and a
// mark on each pair that overlaps from above.
#ifndef WENDI_LAYER_GRAPH_H
#define WENDI_LAYER_GRAPH_H

#include "bake/core/stage.h"
#include "platform/bits.h"

typedef struct wendi_layer_edge {
    uint32_t to;
    uint32_t twin; // the same edge, from its other end
    int64_t weight;
} wendi_layer_edge;

typedef struct wendi_height_range {
    int32_t low, high;
} wendi_height_range;

// Each edge and mark is listed at both ends, once. Weights are above zero.
typedef struct wendi_layer_graph {
    uint32_t vertex_count;
    uint32_t* edge_starts; // one more than there are vertices, as is `mark_starts`
    wendi_layer_edge* edges;
    uint32_t* mark_starts;
    uint32_t* marks;
    wendi_height_range* heights;
    double weight_unit; // what a weight of 1 stands for: one connection, or a length
} wendi_layer_graph;

#define WENDI_EACH_EDGE(edge, graph, vertex)                                                       \
    for (const wendi_layer_edge*(edge) = (graph)->edges + (graph)->edge_starts[vertex],            \
               *edge##_end = (graph)->edges + (graph)->edge_starts[(vertex) + 1];                  \
         (edge) < edge##_end; (edge)++)

#define WENDI_EACH_MARK(mark, graph, vertex)                                                       \
    for (const uint32_t*(mark) = (graph)->marks + (graph)->mark_starts[vertex],                    \
               *mark##_end = (graph)->marks + (graph)->mark_starts[(vertex) + 1];                  \
         (mark) < mark##_end; (mark)++)

typedef struct wendi_layer_edge_def {
    uint32_t ends[2];
    int64_t weight;
} wendi_layer_edge_def;

typedef struct wendi_overlap {
    uint32_t ends[2];
} wendi_overlap;

typedef WENDI_ARRAY(wendi_overlap) wendi_overlaps;

// These three build a graph, and return false if memory ran out. No pair may repeat.
bool wendi_layer_graph_init(wendi_pool* pool, wendi_layer_graph* graph, uint32_t vertex_count);
bool wendi_set_joins(wendi_pool* pool, wendi_layer_graph* graph, const wendi_layer_edge_def* joins,
                     uint32_t count);
bool wendi_set_marks(wendi_pool* pool, wendi_layer_graph* graph, const wendi_overlaps* lists,
                     uint32_t list_count);

void wendi_layer_graph_release(wendi_pool* pool, const wendi_layer_graph* graph);

// Renumbers labels from 0, one for each connected piece. Returns how many, or 0 if memory ran out.
uint32_t wendi_number_pieces(wendi_pool* pool, const wendi_layer_graph* graph, uint32_t* labels);

// The weight of the edges between different labels.
int64_t wendi_cut_weight(const wendi_layer_graph* graph, const uint32_t* labels);

static inline uint32_t wendi_mark_count(const wendi_layer_graph* graph, uint32_t vertex) {
    return graph->mark_starts[vertex + 1] - graph->mark_starts[vertex];
}

static inline wendi_height_range wendi_join_ranges(wendi_height_range a, wendi_height_range b) {
    return (wendi_height_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

#endif
