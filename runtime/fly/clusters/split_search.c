// Weighted A* over split cells. Landmarks know nothing of volumes, so a search that runs long is
// joined by one from the goal. That one finds the other door of a room, or proves that it has none,
// while the first would flood all the space outside.
#include "runtime/fly/clusters/heuristic.h"
#include "runtime/fly/clusters/block_flood.h"
#include "runtime/fly/context.h"

enum { FORTH, BACK };
enum { LONE_EXPANSIONS = 64, FUTILE_EXPANSIONS = 64 };

// The heuristic's weight rises each time that the search has run this long again.
enum { HASTE_UNITS = 200, MAX_HASTE = 3 };

// A node's `detail` is its cell's part. Its key is the side, above the cluster stirred by the part.
#define STIR 0x9E3779B1U

WENDI_INLINE uint32_t key_of(wendi_split_cell cell, uint32_t side) {
    return ((cell.cluster + cell.part * STIR) & INT32_MAX) | side << 31;
}

WENDI_INLINE wendi_split_cell cell_of(const wendi_search_node* node) {
    uint32_t part = node->detail;
    return (wendi_split_cell){(node->key - part * STIR) & INT32_MAX, part};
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

static wendi_aim aim_of(const wend_fly_context* context, uint32_t side) {
    const wendi_fly_end* end = side == FORTH ? &context->goal : &context->start;
    float weight = (float)(1 + (1U << context->split.haste));
    return wendi_aim_at(&context->size->graph, end->cluster, end->point, weight,
                        context->split.is_futile);
}

// The roots are the nodes FORTH and BACK.
void wendi_split_begin(wend_fly_context* context) {
    wendi_split_search* state = &context->split;
    wendi_search* search = &context->search;
    const wendi_cluster_place* places = context->size->graph.places;
    state->expansions = state->expansions_since_nearer = state->haste = 0;
    state->hasted_at = context->work.spent;
    state->is_futile =
        places[context->start.cluster].component != places[context->goal.cluster].component;
    state->is_at_goal = false;
    wendi_splitter_begin(&state->splitter, context->size, &context->airspace, &context->work);
    uint32_t half = (search->open.capacity + WENDI_HEAP_SPARE) / 2;
    for (uint32_t side = FORTH; side <= BACK; side++) {
        const wendi_fly_end* end = side == FORTH ? &context->start : &context->goal;
        add(search, wendi_split_cell_at(&state->splitter, end->cluster, end->voxel), side);
        wendi_node_arrive(&search->nodes[side], end->point, 0, WENDI_NONE);
        state->open[side] =
            (wendi_heap){search->open.entries + side * half, 0, half - WENDI_HEAP_SPARE};
        wendi_heap_push(&state->open[side], 0, side);
    }
}

typedef struct expansion {
    wendi_aim target;
    wendi_f4 from;
    wend_fly_context* context;
    uint32_t side, index;
    float cost;
} expansion;

// False if the pool or the heap is full.
static bool offer(void* user, const wendi_opening* opening) {
    const expansion* step = user;
    wend_fly_context* context = step->context;
    wendi_search* search = &context->search;
    context->work.spent += WENDI_SPLIT_OPENING_CYCLES;
    uint32_t index = find(search, opening->cell, step->side);
    if (index == WENDI_NONE) index = add(search, opening->cell, step->side);
    if (index == WENDI_NONE) return false;
    wendi_search_node* next = &search->nodes[index];
    if (next->closed) return true;

    wendi_f4 point = wendi_opening_point(opening, step->from, step->target.point);
    float cost = step->cost + wendi_f4_distance(step->from, point);
    float gap = wendi_f4_distance(point, step->target.point);
    // Two ways into a cell end at different points, so compare them further on.
    float to_beat =
        next->cost + wendi_f4_distance(wendi_node_position(next), step->target.point) - gap;
    if (cost < to_beat && context->needs_route)
        cost += wendi_airspace_toll(&context->airspace, step->from, point, &context->work);
    if (cost >= to_beat) return true;
    wendi_node_arrive(next, point, cost, step->index);
    return wendi_heap_push(&context->split.open[step->side],
                           cost + wendi_aim_estimate(&step->target, opening->cell.cluster, gap),
                           index);
}

// Raises the weight, and orders the open nodes by it.
static void make_haste(wend_fly_context* context) {
    wendi_split_search* state = &context->split;
    state->haste++;
    state->hasted_at = context->work.spent;
    const wendi_aim targets[2] = {aim_of(context, FORTH), aim_of(context, BACK)};
    state->open[FORTH].count = state->open[BACK].count = 0;
    for (uint32_t index = 0; index < context->search.node_count; index++) {
        const wendi_search_node* node = &context->search.nodes[index];
        if (node->closed) continue;
        const wendi_aim* target = &targets[node->key >> 31];
        float gap = wendi_f4_distance(wendi_node_position(node), target->point);
        wendi_heap_push(&state->open[node->key >> 31],
                        node->cost + wendi_aim_estimate(target, cell_of(node).cluster, gap), index);
        context->work.spent += WENDI_SPLIT_REKEY_CYCLES;
    }
}

// Turns the way from the goal round, so that it continues the way from the start. The two nodes are
// of one cell.
static void join(wend_fly_context* context, uint32_t forth, uint32_t back) {
    wendi_search_node* nodes = context->search.nodes;
    while (back != BACK) {
        uint32_t beyond = nodes[back].parent;
        nodes[back].key = nodes[beyond].key;
        nodes[back].detail = nodes[beyond].detail;
        nodes[back].parent = forth;
        forth = back;
        back = beyond;
    }
    context->closest = forth;
    context->split.is_at_goal = true;
}

static wend_status close_node(wend_fly_context* context, uint32_t side, uint32_t index) {
    wendi_split_search* state = &context->split;
    wendi_search_node* nodes = context->search.nodes;
    wendi_split_cell cell = cell_of(&nodes[index]);
    nodes[index].closed = 1;
    uint32_t other = find(&context->search, cell, !side);
    if (other <= BACK || (other != WENDI_NONE && nodes[other].closed)) {
        join(context, side == FORTH ? index : other, side == FORTH ? other : index);
        return WEND_OK;
    }
    state->expansions++;
    if (side == FORTH) {
        wendi_note_closed(context, index, false);
        state->expansions_since_nearer =
            context->closest == index ? 0 : state->expansions_since_nearer + 1;
    }
    if (state->is_futile && state->expansions_since_nearer > FUTILE_EXPANSIONS)
        return WEND_UNREACHABLE;
    context->work.spent += WENDI_SPLIT_EXPAND_CYCLES;
    expansion step = {
        aim_of(context, side), wendi_node_position(&nodes[index]), context, side, index,
        nodes[index].cost};
    return wendi_visit_openings(&state->splitter, cell, offer, &step) ? WEND_PENDING
                                                                      : WEND_OUT_OF_NODES;
}

wend_status wendi_split_advance(wend_fly_context* context) {
    wendi_split_search* state = &context->split;
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING && !wendi_must_stop(&context->work)) {
        if (state->haste < MAX_HASTE &&
            context->work.spent - state->hasted_at > (uint64_t)HASTE_UNITS * WENDI_CYCLES_PER_UNIT)
            make_haste(context);
        state->is_futile |= state->open[BACK].count == 0;
        if (state->open[FORTH].count == 0 || (state->is_futile && !context->allows_partial))
            return WEND_UNREACHABLE;
        // The side with the smaller frontier is the more hemmed in.
        uint32_t side = !state->is_futile && state->expansions >= LONE_EXPANSIONS &&
                        state->open[BACK].count < state->open[FORTH].count;
        uint32_t index = wendi_heap_pop(&state->open[side]);
        if (!context->search.nodes[index].closed) status = close_node(context, side, index);
    }
    return status;
}

static bool cross_cell(wend_fly_context* context, const wendi_search_node* node, wendi_f4 from) {
    wendi_cell_shape shape = wendi_shape_of_cell(&context->split.splitter, cell_of(node));
    wendi_voxel first = context->split.is_at_goal
                            ? context->goal.voxel
                            : wendi_voxel_in_cube(shape.corner, shape.side, from);
    wendi_voxel last = node->parent == WENDI_NONE ? context->start.voxel
                                                  : wendi_voxel_in_cube(shape.corner, shape.side,
                                                                        wendi_node_position(node));
    if (!shape.is_whole)
        return wendi_route_in_block(&shape.voxels, first, last, &context->route, &context->work);
    wendi_route_add(&context->route, wendi_voxel_centre(first));
    wendi_route_add(&context->route, wendi_voxel_centre(last));
    return true;
}

bool wendi_split_trace(wend_fly_context* context) {
    wendi_route* route = &context->route;
    const wendi_search_node* node = &context->search.nodes[context->closest];
    wendi_f4 to = wendi_node_position(node);
    if (context->split.is_at_goal) wendi_route_add(route, context->goal.point);
    if (route->count > 0) {
        wendi_f4 from = route->points[route->count - 1];
        if (!wendi_sees(&context->sight, from, to) && !cross_cell(context, node, from))
            return false;
    }
    wendi_route_add(route, to);
    context->work.spent += WENDI_SPLIT_TRACE_CYCLES;
    context->split.is_at_goal = false;
    context->closest = node->parent;
    return true;
}
