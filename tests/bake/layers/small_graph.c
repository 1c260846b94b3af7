#include "tests/bake/layers/small_graph.h"

#include "platform/random.h"
#include "tests/support/require.h"

test_graph test_random_graph(uint64_t seed) {
    static const uint32_t most_weights[] = {1, 1, 5, 3000};
    test_graph small = {.count = 2 + wendi_random_below(&seed, TEST_MOST_VERTICES - 1)};
    uint32_t most_weight = most_weights[wendi_random_below(&seed, COUNT_OF(most_weights))];
    float edge_chance = 0.15F + 0.6F * wendi_random_unit(&seed);
    float mark_chance = 0.05F + 0.5F * wendi_random_unit(&seed);
    for (uint32_t a = 0; a < small.count; a++) {
        small.heights[a] = (int32_t)wendi_random_below(&seed, 100);
        for (uint32_t b = 0; b < a; b++) {
            if (wendi_random_unit(&seed) < edge_chance)
                small.weights[a][b] = 1 + wendi_random_below(&seed, most_weight);
            small.overlaps[a][b] = wendi_random_unit(&seed) < mark_chance;
        }
    }
    return small;
}

wendi_layer_graph test_build_graph(wendi_pool* pool, const test_graph* small) {
    wendi_layer_edge_def joins[TEST_MOST_VERTICES * TEST_MOST_VERTICES];
    wendi_overlap pairs[TEST_MOST_VERTICES * TEST_MOST_VERTICES];
    wendi_overlaps marks = {.items = pairs};
    uint32_t join_count = 0;
    wendi_layer_graph graph;
    REQUIRE(wendi_layer_graph_init(pool, &graph, small->count), "no memory");
    for (uint32_t a = 0; a < small->count; a++) {
        graph.heights[a] = (wendi_height_range){small->heights[a], small->heights[a]};
        for (uint32_t b = 0; b < a; b++) {
            if (small->weights[a][b])
                joins[join_count++] = (wendi_layer_edge_def){{a, b}, small->weights[a][b]};
            if (small->overlaps[a][b]) pairs[marks.count++] = (wendi_overlap){{a, b}};
        }
    }
    REQUIRE(wendi_set_joins(pool, &graph, joins, join_count) &&
                wendi_set_marks(pool, &graph, &marks, 1),
            "no memory");
    return graph;
}

// What vertex `a` adds to the cost of those before it, or -1 if it overlaps one with its label.
static int64_t added_cost(const test_graph* small, const uint32_t* labels, uint32_t a) {
    int64_t cost = 0;
    for (uint32_t b = 0; b < a; b++) {
        if (labels[a] != labels[b]) cost += small->weights[a][b];
        if (labels[a] == labels[b] && small->overlaps[a][b]) return -1;
    }
    return cost;
}

static void try_partitions(const test_graph* small, uint32_t* labels, uint32_t vertex,
                           uint32_t used, int64_t cost, int64_t* least) {
    if (cost >= *least) return;
    if (vertex == small->count) {
        *least = cost;
        return;
    }
    for (labels[vertex] = 0; labels[vertex] <= used; labels[vertex]++) {
        int64_t added = added_cost(small, labels, vertex);
        if (added < 0) continue;
        try_partitions(small, labels, vertex + 1, used + (labels[vertex] == used), cost + added,
                       least);
    }
}

int64_t test_least_cost(const test_graph* small) {
    uint32_t labels[TEST_MOST_VERTICES];
    int64_t least = INT64_MAX;
    try_partitions(small, labels, 0, 0, 0, &least);
    return least;
}

int64_t test_valid_cost(const test_graph* small, const uint32_t* labels) {
    int64_t cost = 0;
    for (uint32_t vertex = 0; vertex < small->count; vertex++) {
        int64_t added = added_cost(small, labels, vertex);
        REQUIRE(added >= 0, "vertex %u overlaps its own layer", vertex);
        cost += added;
    }
    return cost;
}
