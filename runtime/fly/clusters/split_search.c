// Weighted A* over split cells. Landmarks know nothing of volumes, so a search that runs long is
// joined by one from the goal. That one finds the other door of a room, or proves that it has none,
// while the first would flood all the space outside.
#include "runtime/fly/clusters/split_search.h"

#include "runtime/fly/clusters/block_flood.h"
#include "runtime/fly/clusters/heuristic.h"

enum { FORWARD, BACKWARD };
enum { LONE_EXPANSIONS = 64 };

// The heuristic's weight rises each time that the search has run this long again.
enum { INFLATION_UNITS = 200, MAX_INFLATIONS = 3 };

// A node's `detail` is its cell's part. Its key is the side, above the cluster hashed by the part.
#define PART_HASH 0x9E3779B1U

WENDI_INLINE uint32_t key_of(wendi_split_cell cell, uint32_t side) {
    return ((cell.cluster + cell.part * PART_HASH) & INT32_MAX) | side << 31;
}

WENDI_INLINE wendi_split_cell cell_of(const wendi_search_node* node) {
    uint32_t part = node->detail;
    return (wendi_split_cell){(node->key - part * PART_HASH) & INT32_MAX, part};
}

WENDI_INLINE uint32_t find(const wendi_search* search, wendi_split_cell cell, uint32_t side) {
    uint32_t key = key_of(cell, side);
    uint32_t index = wendi_search_match(search, wendi_search_bucket(search, key), key);
    while (index != WENDI_NONE && search->nodes[index].detail != cell.part)
        index = wendi_search_match(search, search->nodes[index].next_in_bucket, key);
    return index;
}

WENDI_INLINE uint32_t add(wendi_search* search, wendi_split_cell cell, uint32_t side) {
    uint32_t key = key_of(cell, side);
    uint32_t index = wendi_search_add(search, wendi_search_bucket(search, key), key);
    if (index != WENDI_NONE) search->nodes[index].detail = cell.part & INT32_MAX;
    return index;
}

static wendi_heuristic heuristic_of(const wendi_fly_query* query, const wendi_split_search* state,
                                    uint32_t side) {
    const wendi_fly_end* end = side == FORWARD ? &query->goal : &query->start;
    float weight = (float)(1 + (1U << state->inflations));
    return wendi_heuristic_for(&query->size->graph, end->cluster, end->point, weight,
                               query->is_unreachable);
}

// The roots are the nodes FORWARD and BACKWARD.
void wendi_split_begin(wendi_fly_query* query, wendi_split_search* state) {
    wendi_search* search = &query->search;
    state->expansions = state->inflations = 0;
    state->inflated_at = query->work.spent;
    state->is_at_goal = false;
    wendi_splitter_begin(&state->splitter, query->size, &query->airspace, &query->work);
    WENDI_ASSERT(search->node_count == 0);
    uint32_t half = (search->open.capacity + WENDI_HEAP_SPARE) / 2;
    for (uint32_t side = FORWARD; side <= BACKWARD; side++) {
        const wendi_fly_end* end = side == FORWARD ? &query->start : &query->goal;
        add(search, wendi_split_cell_at(&state->splitter, end->cluster, end->voxel), side);
        wendi_node_arrive(&search->nodes[side], end->point, 0, WENDI_NONE);
        state->open[side] =
            (wendi_heap){search->open.entries + side * half, 0, half - WENDI_HEAP_SPARE};
        wendi_heap_push(&state->open[side], 0, side);
    }
}

typedef struct expansion {
    wendi_heuristic heuristic;
    wendi_f4 from;
    wendi_fly_query* query;
    wendi_heap* open;
    uint32_t side, index;
    float cost;
} expansion;

// False if the pool or the heap is full.
static bool offer(void* user, const wendi_split_portal* portal) {
    const expansion* step = user;
    wendi_fly_query* query = step->query;
    wendi_search* search = &query->search;
    query->work.spent += WENDI_SPLIT_PORTAL_CYCLES;
    uint32_t index = find(search, portal->cell, step->side);
    if (index == WENDI_NONE) index = add(search, portal->cell, step->side);
    if (index == WENDI_NONE) return false;
    wendi_search_node* next = &search->nodes[index];
    if (next->closed) return true;

    wendi_f4 point = wendi_split_portal_point(portal, step->from, step->heuristic.point);
    float cost = step->cost + wendi_f4_distance(step->from, point);
    float gap = wendi_f4_distance(point, step->heuristic.point);
    // Two ways into a cell end at different points, so compare them further on.
    float to_beat =
        next->cost + wendi_f4_distance(wendi_node_position(next), step->heuristic.point) - gap;
    if (cost < to_beat && query->needs_route)
        cost += wendi_airspace_extra_cost(&query->airspace, step->from, point, &query->work);
    if (cost >= to_beat) return true;
    wendi_node_arrive(next, point, cost, step->index);
    return wendi_heap_push(
        step->open, cost + wendi_estimate_from(&step->heuristic, portal->cell.cluster, gap), index);
}

// Raises the weight, and orders the open nodes by it.
static void inflate_weight(wendi_fly_query* query, wendi_split_search* state) {
    state->inflations++;
    state->inflated_at = query->work.spent;
    const wendi_heuristic heuristics[2] = {heuristic_of(query, state, FORWARD),
                                           heuristic_of(query, state, BACKWARD)};
    state->open[FORWARD].count = state->open[BACKWARD].count = 0;
    for (uint32_t index = 0; index < query->search.node_count; index++) {
        const wendi_search_node* node = &query->search.nodes[index];
        if (node->closed) continue;
        const wendi_heuristic* heuristic = &heuristics[node->key >> 31];
        float gap = wendi_f4_distance(wendi_node_position(node), heuristic->point);
        wendi_heap_push(&state->open[node->key >> 31],
                        node->cost + wendi_estimate_from(heuristic, cell_of(node).cluster, gap),
                        index);
        query->work.spent += WENDI_SPLIT_REKEY_CYCLES;
    }
}

// Turns the way from the goal round, so that it continues the way from the start. The two nodes are
// of one cell.
static void join(wendi_fly_query* query, wendi_split_search* state, uint32_t forward,
                 uint32_t backward) {
    wendi_search_node* nodes = query->search.nodes;
    WENDI_ASSERT(nodes[forward].key >> 31 == FORWARD && nodes[backward].key >> 31 == BACKWARD);
    while (backward != BACKWARD) {
        uint32_t beyond = nodes[backward].parent;
        nodes[backward].key = nodes[beyond].key;
        nodes[backward].detail = nodes[beyond].detail;
        nodes[backward].parent = forward;
        forward = backward;
        backward = beyond;
    }
    query->closest = forward;
    state->is_at_goal = true;
}

static wend_status close_node(wendi_fly_query* query, wendi_split_search* state, uint32_t side,
                              uint32_t index) {
    wendi_search_node* nodes = query->search.nodes;
    wendi_split_cell cell = cell_of(&nodes[index]);
    nodes[index].closed = 1;
    uint32_t other = find(&query->search, cell, !side);
    if (other <= BACKWARD || (other != WENDI_NONE && nodes[other].closed)) {
        join(query, state, side == FORWARD ? index : other, side == FORWARD ? other : index);
        return WEND_OK;
    }
    state->expansions++;
    if (side == FORWARD) wendi_note_closed(query, index, false);
    if (wendi_has_stalled(query)) return WEND_UNREACHABLE;
    query->work.spent += WENDI_SPLIT_EXPAND_CYCLES;
    expansion step = {heuristic_of(query, state, side),
                      wendi_node_position(&nodes[index]),
                      query,
                      &state->open[side],
                      side,
                      index,
                      nodes[index].cost};
    return wendi_visit_split_portals(&state->splitter, cell, offer, &step) ? WEND_PENDING
                                                                           : WEND_OUT_OF_NODES;
}

wend_status wendi_split_advance(wendi_fly_query* query, wendi_split_search* state) {
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING && !wendi_must_stop(&query->work)) {
        if (state->inflations < MAX_INFLATIONS &&
            query->work.spent - state->inflated_at >
                (uint64_t)INFLATION_UNITS * WENDI_CYCLES_PER_UNIT)
            inflate_weight(query, state);
        query->is_unreachable |= state->open[BACKWARD].count == 0;
        if (state->open[FORWARD].count == 0 || (query->is_unreachable && !query->allows_partial))
            return WEND_UNREACHABLE;
        // The side with the smaller frontier is the more hemmed in.
        uint32_t side = !query->is_unreachable && state->expansions >= LONE_EXPANSIONS &&
                        state->open[BACKWARD].count < state->open[FORWARD].count;
        uint32_t index = wendi_heap_pop(&state->open[side]);
        if (!query->search.nodes[index].closed) status = close_node(query, state, side, index);
    }
    return status;
}

static bool cross_cell(wendi_fly_query* query, wendi_split_search* state,
                       const wendi_search_node* node, wendi_f4 from) {
    wendi_cell_shape shape = wendi_shape_of_cell(&state->splitter, cell_of(node));
    wendi_voxel first =
        state->is_at_goal ? query->goal.voxel : wendi_voxel_in_cube(shape.corner, shape.side, from);
    wendi_voxel last = node->parent == WENDI_NONE ? query->start.voxel
                                                  : wendi_voxel_in_cube(shape.corner, shape.side,
                                                                        wendi_node_position(node));
    return wendi_cross_cube(query, shape.is_whole ? NULL : &shape.voxels, first, last);
}

bool wendi_split_trace(wendi_fly_query* query, wendi_split_search* state) {
    wendi_polyline* route = &query->route;
    const wendi_search_node* node = &query->search.nodes[query->closest];
    wendi_f4 to = wendi_node_position(node);
    if (state->is_at_goal) wendi_polyline_add(route, query->goal.point);
    if (route->count > 0) {
        wendi_f4 from = route->points[route->count - 1];
        if (!wendi_sees(&query->sight, from, to) && !cross_cell(query, state, node, from))
            return false;
    }
    wendi_polyline_add(route, to);
    query->work.spent += WENDI_SPLIT_TRACE_CYCLES;
    state->is_at_goal = false;
    query->closest = node->parent;
    return true;
}
