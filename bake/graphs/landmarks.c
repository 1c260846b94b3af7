// Measures along a route graph from its landmarks, by Dijkstra's search.
#include "bake/core/landmarks.h"
#include "bake/core/union_find.h"
#include "bake/graphs/builder.h"
#include "runtime/search/heap.h"

typedef struct search {
    const wendi_route_graph* graph;
    const wendi_navmesh* mesh;
    uint32_t* link_sources; // by node: where the link that ends there begins, plus 1
    float* lengths;         // by edge
    wendi_heap open;
    double* distances;
    wendi_landmark_picker picker; // its candidates are the nodes in the order last settled
    uint32_t settled_count;
    bool* is_settled;
} search;

static void relax(search* state, uint32_t node, double distance) {
    if (state->is_settled[node] || distance >= state->distances[node]) return;
    state->distances[node] = distance;
    wendi_heap_push(&state->open, (float)distance, node);
}

// Links count both ways, so that the distances bound a way in either direction.
static void measure_from(search* state, uint32_t source) {
    const wendi_route_graph* graph = state->graph;
    relax(state, source, 0);
    while (state->open.count > 0) {
        uint32_t node = wendi_heap_pop(&state->open);
        if (state->is_settled[node]) continue;
        state->is_settled[node] = true;
        state->picker.candidates[state->settled_count++] = node;
        double distance = state->distances[node];
        for (uint32_t i = graph->nodes[node].first_edge; i < graph->nodes[node + 1].first_edge; i++)
            relax(state, graph->edges[i].target & ~WENDI_BY_LINK, distance + state->lengths[i]);
        // A link's edge sorts last among its node's.
        uint32_t before = state->link_sources[node];
        if (before)
            relax(state, before - 1,
                  distance + state->lengths[graph->nodes[before].first_edge - 1]);
    }
}

static void measure_edges(search* state) {
    const wendi_route_graph* graph = state->graph;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        for (uint32_t i = graph->nodes[node].first_edge; i < graph->nodes[node + 1].first_edge;
             i++) {
            uint32_t target = graph->edges[i].target & ~WENDI_BY_LINK;
            wendi_unite_sets(state->picker.pieces, node, target);
            if (target == graph->edges[i].target) {
                state->lengths[i] = (float)wendi_xy_distance(wendi_node_xy(&graph->nodes[node]),
                                                             wendi_node_xy(&graph->nodes[target]));
                continue;
            }
            state->lengths[i] = state->mesh->links[graph->edges[i].link].cost;
            state->link_sources[target] = node + 1;
        }
    }
}

static void measure(void* self, const uint32_t* sources, float* distances) {
    search* state = self;
    state->settled_count = 0;
    for (uint32_t node = 0; node < state->graph->node_count; node++) {
        state->distances[node] = INFINITY;
        state->is_settled[node] = false;
    }
    for (uint32_t piece = 0; piece < state->picker.piece_count; piece++)
        measure_from(state, sources[piece]);
    for (uint32_t node = 0; distances && node < state->graph->node_count; node++)
        distances[node] = (float)state->distances[node];
}

// Numbers the pieces from the largest down, and sets a source in each: its first node.
static bool number_pieces(wendi_pool* pool, wendi_landmark_picker* picker, uint32_t* sources) {
    uint32_t *pieces = picker->pieces,
             count = picker->piece_count = wendi_number_sets(pieces, picker->node_count);
    uint64_t* order = WENDI_NEW(pool, uint64_t, count);
    if (!order) return false;
    for (uint32_t i = 0; i < count; i++) order[i] = (uint64_t)picker->node_count << 32 | i;
    for (uint32_t node = 0; node < picker->node_count; node++) order[pieces[node]] -= 1ULL << 32;
    if (!wendi_sort(pool, order, count, 32)) return false;
    for (uint32_t i = 0; i < count; i++) sources[(uint32_t)order[i]] = i;
    for (uint32_t node = 0; node < picker->node_count; node++) pieces[node] = sources[pieces[node]];
    for (uint32_t node = picker->node_count; node--;) sources[pieces[node]] = node;
    wendi_release(pool, order);
    return true;
}

wend_status wendi_add_graph_landmarks(wendi_graph_builder* builder, wendi_route_graph* graph) {
    wendi_pool* pool = builder->bake->pool;
    uint32_t count = graph->node_count, most_pushes = graph->edge_count + count + 1;
    uint32_t *pieces = WENDI_NEW(pool, uint32_t, count), *order = WENDI_NEW(pool, uint32_t, count),
             *sources = WENDI_NEW(pool, uint32_t, count);
    search state = {
        .graph = graph,
        .mesh = &builder->ground->mesh,
        .link_sources = WENDI_NEW(pool, uint32_t, count),
        .lengths = WENDI_NEW(pool, float, graph->edge_count),
        .open = {WENDI_NEW(pool, uint64_t, most_pushes + WENDI_HEAP_SPARE), 0, most_pushes},
        .distances = WENDI_NEW(pool, double, count),
        .picker = {count, 0, count, pieces, NULL, order},
        .is_settled = WENDI_NEW(pool, bool, count)};
    wendi_navmesh_landmarks* landmarks = WENDI_NEW(pool, wendi_navmesh_landmarks, count);
    WENDI_TRY(wendi_report(builder->bake, "route graphs", 0));
    wendi_make_sets(pieces, count);
    measure_edges(&state);
    if (!number_pieces(pool, &state.picker, sources)) return wendi_out_of_memory(builder->bake);
    // A piece's first landmark is the last node that a search from its source reaches.
    measure(&state, sources, NULL);
    for (uint32_t i = 0; i < count; i++) sources[i] = order[count - 1 - i];
    memcpy(order, sources, count * sizeof *order);
    uint32_t* picks =
        WENDI_NEW(pool, uint32_t, (size_t)WENDI_NAVMESH_LANDMARKS * state.picker.piece_count);
    float* table = wendi_new_distances(pool, (size_t)WENDI_NAVMESH_LANDMARKS * count);
    WENDI_TRY(wendi_spread_landmarks(builder->bake, "route graphs", state.picker, measure, &state,
                                     WENDI_NAVMESH_LANDMARKS, picks, table));
    builder->record.landmark_unit = wendi_round_landmarks(&state.picker, table, landmarks);
    WENDI_RELEASE(pool, picks, table);
    for (uint32_t node = 0; node < count; node++)
        landmarks[node].piece = (uint16_t)wendi_min_u32(pieces[node], UINT16_MAX);
    graph->landmarks = landmarks;
    WENDI_RELEASE(pool, state.link_sources, state.lengths, state.open.entries, state.distances,
                  state.is_settled, pieces, order, sources);
    return WEND_OK;
}
