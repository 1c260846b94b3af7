// Finds the rows that an answer breaks: routes between overlapping polygons on which less than one
// edge, in all, is cut.
#ifndef WENDI_ILP_ROUTES_H
#define WENDI_ILP_ROUTES_H

#include "bake/layers/graph.h"
#include "runtime/search/heap.h"

typedef struct wendi_ilp_node {
    uint64_t met, wanted, settled; // the last search for which it was each
    float distance;
    uint32_t back; // the edge toward the search's start
} wendi_ilp_node;

typedef struct wendi_routes {
    wendi_pool* pool;
    const wendi_layer_graph* graph;
    const uint32_t* columns; // by edge
    float* lengths;          // by column
    wendi_ilp_node* nodes;
    wendi_heap heap;
    uint64_t search;
    uint64_t random;
    uint32_t* starts; // the vertices that have marks
    uint32_t start_count;
    // The rows that were found, as CLP takes them.
    WENDI_ARRAY(int) row_starts;
    WENDI_ARRAY(int) row_columns;
} wendi_routes;

// False if memory ran out.
bool wendi_routes_init(wendi_pool* pool, const wendi_layer_graph* graph, const uint32_t* columns,
                       wendi_routes* routes);
void wendi_routes_release(const wendi_routes* routes);

// Returns how many rows it found for `cuts`, which has a value for each column. None means that no
// row is broken, unless the clock passed `deadline` or memory ran out.
uint32_t wendi_find_routes(wendi_routes* routes, const double* cuts, double deadline);

#endif
