// The exact layer solver: an integer linear program on CBC. It is not part of the bake library.
#ifndef WENDI_ILP_H
#define WENDI_ILP_H

#include "bake/layers/solver.h"

typedef struct wendi_ilp {
    wendi_layer_solver solver; // for wendi_layer_settings
    double seconds;
    float search_effort; // of the local search that first improves the start; 1 after init
    // Set by each bake. The bound counts connections, or with WEND_GROUND_WEIGH_LENGTH is their
    // length in level units.
    double lower_bound;
    bool is_optimal;
} wendi_ilp;

// After `seconds`, which may be infinite, the bake goes on with the best layers found.
void wendi_ilp_init(wendi_ilp* ilp, double seconds);

#endif
