// The ways to split an environment graph into layers.
//
// A labelling gives each vertex a number below the vertex count. Its layers are the connected
// pieces with one label, and it is valid if no layer holds both ends of a mark.
#ifndef WENDI_LAYER_SOLVER_H
#define WENDI_LAYER_SOLVER_H

#include "bake/layers/graph.h"

// A solver that lives outside the bake library, as the ILP does.
typedef struct wendi_layer_solver {
    // Replaces valid labels with valid ones that cost no more.
    wend_status (*improve)(void* self, const wendi_bake* bake, const wendi_layer_graph* graph,
                           uint32_t* labels);
    void* self;
} wendi_layer_solver;

// CLUSTER: makes valid labels.
wend_status wendi_cluster_by_height(const wendi_bake* bake, const wendi_layer_graph* graph,
                                    uint32_t* labels);

// LOCALMIN: improves valid labels.
wend_status wendi_minimise_layers(const wendi_bake* bake, const wendi_layer_graph* graph,
                                  uint32_t* labels);

// Local search: improves valid labels further. If cancelled, it leaves the best so far.
wend_status wendi_search_layers(const wendi_bake* bake, const wendi_layer_graph* graph,
                                uint64_t seed, float effort, uint32_t* labels);

// Makes a new graph, and tells in `images` which of its vertices each of the old ones became. Valid
// labels of the new graph give valid labels of the old, at the same cost.
wend_status wendi_reduce_graph(const wendi_bake* bake, const wendi_layer_graph* graph,
                               wendi_layer_graph* reduced, uint32_t* images);

#endif
