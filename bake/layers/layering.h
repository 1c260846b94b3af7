// Labels under change: their cost, each layer's border, and a journal to take moves back by.
#ifndef WENDI_LAYERING_H
#define WENDI_LAYERING_H

#include "bake/layers/graph.h"

// A vertex is on the border if it has an edge to another layer.
typedef struct wendi_border_link {
    uint32_t cut_edges;
    uint32_t next, previous;
} wendi_border_link;

typedef struct wendi_layer {
    uint32_t size;
    uint32_t first_on_border;
    bool is_active; // a change may have made room for a better border
    bool has_lost;  // so it may have come apart
} wendi_layer;

typedef struct wendi_past_label {
    uint32_t vertex, label;
} wendi_past_label;

typedef struct wendi_layering {
    wendi_pool* pool;
    const wendi_layer_graph* graph;
    uint32_t* labels;
    wendi_border_link* links; // by vertex
    wendi_layer* layers;      // by label; one more than there are vertices
    uint32_t last_label;
    wendi_indices active; // these two list the layers with each flag
    wendi_indices losers;
    WENDI_ARRAY(wendi_past_label) journal;
    uint32_t* list;   // scratch for floods: a list of vertices,
    uint64_t* visits; // and for each vertex the flood that last met it
    uint64_t visit;
    int64_t cost;
    uint64_t work; // edges and marks looked at
} wendi_layering;

#define WENDI_EACH_ON_BORDER(vertex, layering, label)                                              \
    for (uint32_t(vertex) = (layering)->layers[label].first_on_border; (vertex) != WENDI_NONE;     \
         (vertex) = (layering)->links[vertex].next)

// Renumbers `labels` and goes on changing them in place. Every layer starts active. False if memory
// ran out; a later failure shows only in the pool.
bool wendi_layering_init(wendi_pool* pool, const wendi_layer_graph* graph, uint32_t* labels,
                         wendi_layering* layering);
void wendi_layering_release(const wendi_layering* layering);

// A label that no vertex has.
uint32_t wendi_unused_label(wendi_layering* layering);

// The caller keeps the labels valid.
void wendi_move_vertex(wendi_layering* layering, uint32_t vertex, uint32_t label);

// Takes back all but the first `kept` moves of the journal.
void wendi_undo_moves(wendi_layering* layering, uint32_t kept);

void wendi_activate_layer(wendi_layering* layering, uint32_t label);

// Gives its own label to each piece of a layer that has come apart, and activates the pieces.
void wendi_separate_pieces(wendi_layering* layering);

bool wendi_overlaps_layer(wendi_layering* layering, uint32_t vertex, uint32_t label);

#endif
