#include "bake/layers/ilp/routes.h"

#include "platform/os/system.h"
#include "platform/random.h"

enum { MOST_ROWS = 400 };

// A row counts as broken below this.
#define SHORT_ROUTE 0.999F

bool wendi_routes_init(wendi_pool* pool, const wendi_layer_graph* graph, const uint32_t* columns,
                       wendi_routes* routes) {
    uint32_t count = graph->vertex_count, edge_count = graph->edge_starts[count];
    *routes = (wendi_routes){
        .pool = pool,
        .graph = graph,
        .columns = columns,
        .lengths = WENDI_NEW(pool, float, edge_count / 2),
        .nodes = WENDI_NEW(pool, wendi_ilp_node, count),
        .heap = {WENDI_NEW(pool, uint64_t, edge_count + 1 + WENDI_HEAP_SPARE), 0, edge_count + 1},
        .starts = WENDI_NEW(pool, uint32_t, count)};
    if (!routes->lengths || !routes->nodes || !routes->heap.entries || !routes->starts)
        return false;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        if (wendi_mark_count(graph, vertex)) routes->starts[routes->start_count++] = vertex;
    return WENDI_PUSH(pool, routes->row_starts, 0);
}

void wendi_routes_release(const wendi_routes* routes) {
    WENDI_RELEASE(routes->pool, routes->lengths, routes->nodes, routes->heap.entries,
                  routes->starts, routes->row_starts.items, routes->row_columns.items);
}

static void reach(wendi_routes* routes, uint32_t vertex, float distance, uint32_t back) {
    wendi_ilp_node* node = &routes->nodes[vertex];
    if (distance >= SHORT_ROUTE || (node->met == routes->search && node->distance <= distance))
        return;
    node->met = routes->search;
    node->distance = distance;
    node->back = back;
    (void)wendi_heap_push(&routes->heap, distance, vertex); // it has room for every edge
}

// The nearest vertex that overlaps `start`, if it is too near.
static uint32_t find_overlap(wendi_routes* routes, uint32_t start) {
    const wendi_layer_graph* graph = routes->graph;
    uint64_t search = ++routes->search;
    WENDI_EACH_MARK(mark, graph, start) routes->nodes[*mark].wanted = search;
    routes->heap.count = 0;
    reach(routes, start, 0, WENDI_NONE);
    while (routes->heap.count) {
        uint32_t vertex = wendi_heap_pop(&routes->heap);
        wendi_ilp_node* node = &routes->nodes[vertex];
        if (node->wanted == search) return vertex;
        if (node->settled == search) continue;
        node->settled = search;
        WENDI_EACH_EDGE(edge, graph, vertex) {
            float length = routes->lengths[routes->columns[edge->twin]];
            reach(routes, edge->to, node->distance + length, edge->twin);
        }
    }
    return WENDI_NONE;
}

// Also lengthens the route until its row holds, so that later rows of this round lie elsewhere.
static bool add_row(wendi_routes* routes, uint32_t end) {
    uint32_t first = routes->row_columns.count;
    for (uint32_t back = routes->nodes[end].back; back != WENDI_NONE;
         back = routes->nodes[routes->graph->edges[back].to].back)
        if (!WENDI_PUSH(routes->pool, routes->row_columns, (int)routes->columns[back]))
            return false;
    uint32_t count = routes->row_columns.count;
    float share = (1 - routes->nodes[end].distance) / (float)(count - first);
    for (uint32_t i = first; i < count; i++) routes->lengths[routes->row_columns.items[i]] += share;
    return WENDI_PUSH(routes->pool, routes->row_starts, (int)count);
}

// `edge_penalty` is added to every edge, to favour routes with few.
static void find_rows(wendi_routes* routes, const double* cuts, float edge_penalty,
                      double deadline) {
    const wendi_layer_graph* graph = routes->graph;
    for (uint32_t column = 0; column < graph->edge_starts[graph->vertex_count] / 2; column++)
        routes->lengths[column] = wendi_max_f32((float)cuts[column], 0) + edge_penalty;
    for (uint32_t left = routes->start_count; left && routes->row_starts.count <= MOST_ROWS;) {
        if (wendi_clock_seconds() > deadline) return;
        uint32_t* chosen = &routes->starts[wendi_random_below(&routes->random, left--)];
        uint32_t start = *chosen;
        *chosen = routes->starts[left];
        routes->starts[left] = start;
        uint32_t end = find_overlap(routes, start);
        if (end != WENDI_NONE && !add_row(routes, end)) return;
    }
}

uint32_t wendi_find_routes(wendi_routes* routes, const double* cuts, double deadline) {
    routes->row_starts.count = 1;
    routes->row_columns.count = 0;
    find_rows(routes, cuts, 1e-4F, deadline);
    if (routes->row_starts.count == 1) find_rows(routes, cuts, 0, deadline);
    return routes->row_starts.count - 1;
}
