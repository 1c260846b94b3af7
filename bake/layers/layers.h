// Splits a surface into layers with few connections between them.
#ifndef WENDI_LAYERS_H
#define WENDI_LAYERS_H

#include "bake/layers/solver.h"
#include "bake/surface/surface.h"

typedef struct wendi_layer_settings {
    uint32_t method; // WEND_LAYERS_
    uint32_t flags;  // WEND_GROUND_ bits
    uint64_t seed;
    float effort;                     // of local search, as a multiple of the default
    bool skips_reduction;             // for comparisons
    const wendi_layer_solver* solver; // if not NULL, improves on the height heuristic's answer
} wendi_layer_settings;

// Reduces the graph and solves it as `settings` say. Labels are layers, numbered from 0.
wend_status wendi_solve_layers(const wendi_bake* bake, const wendi_layer_settings* settings,
                               const wendi_layer_graph* graph, uint32_t* labels,
                               uint32_t* layer_count);

// Sets the layer of each triangle of a linked surface. Every layer is connected.
wend_status wendi_find_layers(const wendi_bake* bake, const wendi_layer_settings* settings,
                              wendi_surface* surface, uint32_t* layer_count);

#endif
