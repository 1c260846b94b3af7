// Random environment graphs that are small enough to solve by trying every partition.
#ifndef WEND_TESTS_BAKE_LAYERS_SMALL_GRAPH_H
#define WEND_TESTS_BAKE_LAYERS_SMALL_GRAPH_H

#include "bake/layers/graph.h"

enum { TEST_MOST_VERTICES = 11 };

typedef struct test_graph {
    uint32_t count;
    int64_t weights[TEST_MOST_VERTICES][TEST_MOST_VERTICES]; // 0 for no edge
    bool overlaps[TEST_MOST_VERTICES][TEST_MOST_VERTICES];
    int32_t heights[TEST_MOST_VERTICES];
} test_graph;

test_graph test_random_graph(uint64_t seed);

wendi_layer_graph test_build_graph(wendi_pool* pool, const test_graph* small);

int64_t test_least_cost(const test_graph* small);

// Fails the test if a label has both ends of a mark.
int64_t test_valid_cost(const test_graph* small, const uint32_t* labels);

#endif
