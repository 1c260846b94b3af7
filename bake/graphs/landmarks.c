// Picks landmarks in each connected piece of a route graph, each the farthest node from those
// before it, and measures along the graph from them.
#include "bake/graphs/builder.h"
#include "runtime/search/heap.h"

typedef struct surveyor {
    const wendi_route_graph* graph;
    const wendi_navmesh* mesh;
    uint32_t* link_sources; // by node: where the link that ends there begins, plus 1
    float* lengths;         // by edge
    wendi_heap open;
    double* distances; // from the last source; infinite where it has not been
    uint32_t* members; // of its piece
    uint32_t member_count;
    bool* is_settled;
} surveyor;

static void relax(surveyor* state, uint32_t node, double distance) {
    if (state->is_settled[node] || distance >= state->distances[node]) return;
    state->distances[node] = distance;
    wendi_heap_push(&state->open, (float)distance, node);
}

// Links count both ways, so that the distances bound a way in either direction.
static void measure_from(surveyor* state, uint32_t source) {
    const wendi_route_graph* graph = state->graph;
    for (uint32_t i = 0; i < state->member_count; i++) {
        state->distances[state->members[i]] = INFINITY;
        state->is_settled[state->members[i]] = false;
    }
    state->member_count = 0;
    relax(state, source, 0);
    while (state->open.count > 0) {
        uint32_t node = wendi_heap_pop(&state->open);
        if (state->is_settled[node]) continue;
        state->is_settled[node] = true;
        state->members[state->member_count++] = node;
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

static void measure_edges(surveyor* state) {
    const wendi_route_graph* graph = state->graph;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        state->distances[node] = INFINITY;
        for (uint32_t i = graph->nodes[node].first_edge; i < graph->nodes[node + 1].first_edge;
             i++) {
            uint32_t target = graph->edges[i].target & ~WENDI_BY_LINK;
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

// `table` has a row of distances for each node. Returns the greatest.
static float survey_piece(surveyor* state, uint32_t first, float (*table)[WENDI_NAVMESH_LANDMARKS]) {
    float greatest = 0;
    measure_from(state, first);
    uint32_t source = state->members[state->member_count - 1];
    for (uint32_t landmark = 0; landmark < WENDI_NAVMESH_LANDMARKS; landmark++) {
        measure_from(state, source);
        float remotest = 0;
        for (uint32_t i = 0; i < state->member_count; i++) {
            float* row = table[state->members[i]];
            float nearest = row[landmark] = (float)state->distances[state->members[i]];
            greatest = wendi_max_f32(greatest, nearest);
            for (uint32_t k = 0; k < landmark; k++) nearest = wendi_min_f32(nearest, row[k]);
            if (nearest > remotest) source = state->members[i];
            remotest = wendi_max_f32(remotest, nearest);
        }
    }
    return greatest;
}

// The low half of each of `pieces` is one of its nodes.
static void number_pieces(surveyor* state, const uint64_t* pieces, uint32_t count,
                          wendi_navmesh_landmarks* landmarks) {
    for (uint32_t node = 0; node < state->graph->node_count; node++) {
        state->distances[node] = INFINITY;
        state->is_settled[node] = false;
    }
    for (uint32_t piece = 0; piece < count; piece++) {
        measure_from(state, (uint32_t)pieces[piece]);
        for (uint32_t i = 0; i < state->member_count; i++)
            landmarks[state->members[i]].piece = (uint16_t)wendi_min_u32(piece, UINT16_MAX);
    }
}

wend_status wendi_survey_graph(wendi_graph_builder* builder, wendi_route_graph* graph) {
    wendi_pool* pool = builder->bake->pool;
    uint32_t count = graph->node_count, most_pushes = graph->edge_count + count + 1;
    surveyor state = {
        .graph = graph,
        .mesh = &builder->ground->mesh,
        .link_sources = WENDI_NEW(pool, uint32_t, count),
        .lengths = WENDI_NEW(pool, float, graph->edge_count),
        .open = {WENDI_NEW(pool, uint64_t, most_pushes + WENDI_HEAP_SPARE), 0, most_pushes},
        .distances = WENDI_NEW(pool, double, count),
        .members = WENDI_NEW(pool, uint32_t, count),
        .is_settled = WENDI_NEW(pool, bool, count)};
    float(*table)[WENDI_NAVMESH_LANDMARKS] = wendi_allocate(pool, count, sizeof *table);
    uint64_t* pieces = WENDI_NEW(pool, uint64_t, count);
    wendi_navmesh_landmarks* landmarks = WENDI_NEW(pool, wendi_navmesh_landmarks, count);
    WENDI_TRY(wendi_report(builder->bake, "route graphs", 0.9F));
    measure_edges(&state);
    float greatest = 1;
    uint32_t piece_count = 0;
    for (uint32_t first = 0; first < count; first++) {
        if (state.is_settled[first]) continue;
        state.member_count = 0;
        greatest = wendi_max_f32(greatest, survey_piece(&state, first, table));
        pieces[piece_count++] = (uint64_t)(count - state.member_count) << 32 | first;
    }
    if (!wendi_sort(pool, pieces, piece_count, 32)) return wendi_out_of_memory(builder->bake);
    number_pieces(&state, pieces, piece_count, landmarks);
    float unit = builder->record.landmark_unit = greatest / (UINT16_MAX - 1);
    for (uint32_t node = 0; node < count; node++)
        for (uint32_t k = 0; k < WENDI_NAVMESH_LANDMARKS; k++)
            landmarks[node].distances[k] = (uint16_t)(table[node][k] / unit);
    graph->landmarks = landmarks;
    const void* scratch[] = {state.link_sources, state.lengths,    state.open.entries, table,
                             state.distances,    state.is_settled, state.members,      pieces};
    for (size_t i = 0; i < sizeof scratch / sizeof *scratch; i++) wendi_release(pool, scratch[i]);
    return WEND_OK;
}
