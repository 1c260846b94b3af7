// CLUSTER: scans the edges from bottom to top, and merges the clusters at their ends if they do not
// overlap and together stay within a range of height, which grows with each pass.
#include "bake/layers/solver.h"

typedef struct cluster {
    wendi_height_range heights;
    uint32_t size;
    uint32_t foe; // a vertex that it overlaps, which saves finding the same overlap again
} cluster;

// A cluster is known by one of its vertices.
typedef struct clustering {
    const wendi_layer_graph* graph;
    uint32_t* labels;
    uint32_t* next; // round the vertices of a cluster
    cluster* clusters;
} clustering;

static bool overlap(clustering* state, uint32_t small, uint32_t large) {
    uint32_t *foe = &state->clusters[small].foe, vertex = small;
    if (*foe != WENDI_NONE && state->labels[*foe] == large) return true;
    do {
        WENDI_EACH_MARK(mark, state->graph, vertex) {
            if (state->labels[*mark] != large) continue;
            *foe = *mark;
            return true;
        }
        vertex = state->next[vertex];
    } while (vertex != small);
    return false;
}

// False if only the range stands in the way, so that a later pass should try again.
static bool settle_edge(clustering* state, const wendi_layer_edge* edge, int64_t range) {
    uint32_t a = state->labels[edge->to], b = state->labels[state->graph->edges[edge->twin].to];
    if (a == b) return true;
    cluster* clusters = state->clusters;
    wendi_height_range heights = wendi_join_ranges(clusters[a].heights, clusters[b].heights);
    if (heights.high - heights.low > range) return false;
    uint32_t small = clusters[a].size < clusters[b].size ? a : b, large = a ^ b ^ small;
    if (overlap(state, small, large)) return true;
    for (uint32_t vertex = small; state->labels[vertex] == small; vertex = state->next[vertex])
        state->labels[vertex] = large;
    uint32_t after = state->next[small];
    state->next[small] = state->next[large];
    state->next[large] = after;
    clusters[large].heights = heights;
    clusters[large].size += clusters[small].size;
    return true;
}

// Each edge once, below its height.
static uint32_t list_edges(const wendi_layer_graph* graph, uint64_t* keys) {
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        WENDI_EACH_EDGE(edge, graph, vertex) {
            if (edge->to < vertex) continue;
            wendi_height_range both =
                wendi_join_ranges(graph->heights[vertex], graph->heights[edge->to]);
            keys[count++] = (uint64_t)(both.low + both.high) << 32 | edge->twin;
        }
    }
    return count;
}

wend_status wendi_cluster_by_height(const wendi_bake* bake, const wendi_layer_graph* graph,
                                    uint32_t* labels) {
    uint32_t count = graph->vertex_count;
    clustering state = {graph, labels, WENDI_NEW(bake->pool, uint32_t, count),
                        WENDI_NEW(bake->pool, cluster, count)};
    uint64_t* keys = WENDI_NEW(bake->pool, uint64_t, graph->edge_starts[count] / 2);
    if (!state.next || !state.clusters || !keys) return wendi_out_of_memory(bake);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        labels[vertex] = state.next[vertex] = vertex;
        state.clusters[vertex] = (cluster){graph->heights[vertex], 1, WENDI_NONE};
    }
    uint32_t open = list_edges(graph, keys);
    if (!wendi_sort(bake->pool, keys, open, 32)) return wendi_out_of_memory(bake);
    for (int64_t range = 0; open; range = 2 * range + 1) {
        WENDI_TRY(wendi_report(bake, "layers", 0));
        uint32_t kept = 0;
        for (uint32_t i = 0; i < open; i++)
            if (!settle_edge(&state, &graph->edges[(uint32_t)keys[i]], range))
                keys[kept++] = keys[i];
        open = kept;
    }
    WENDI_RELEASE(bake->pool, keys, state.next, state.clusters);
    return WEND_OK;
}
