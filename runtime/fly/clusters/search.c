// Weighted A* over cells. Nearly all searches end directly. One that runs long gives up exactness
// by degrees: its heuristic gains weight, a second front sets out from the goal, and its cells
// grow.
//
// Landmarks know neither volumes nor the flier's size. So the second front finds the other door of
// a room, or proves that it has none, while the first would flood all the space outside.
#include "runtime/fly/clusters/expand.h"

// A way across a block is costed as straight. Between near ends the error could decide the route,
// so there a node that comes to the top is first given its true cost, while there is the time.
#define NEAR_VOXELS 128.0F
#define FLOOD_UNITS 300

// The heuristic's weight rises each time the search has run this long again, which cuts the tail.
#define INFLATION_UNITS 400
// Depths cost next to no length, so a search that can use them inflates sooner.
#define DEPTH_INFLATION_UNITS 250
// Parts are dear, so a search that comes to them takes this many rises at once, and the next
// sooner.
#define SPLIT_INFLATION_UNITS 200
enum { MAX_INFLATIONS = 3, SPLIT_INFLATIONS = 3 };

// Before the second front sets out, and before cells first grow.
#define LONE_UNITS 700
#define GRAIN_UNITS 700
enum { STALLED_NODES = 60 };

// In voxels. While landmarks add less than the first to a node's estimate, its straight line is a
// fair guide, and portals whose priority is the second above the best can wait.
#define FAIR_EXCESS 2.0F
#define PARTIAL_SLACK 3.0F

static uint64_t cycles_of(uint32_t units) {
    return (uint64_t)units * WENDI_CYCLES_PER_UNIT;
}

static void aim(const wendi_fly_query* query, wendi_fast* state, uint32_t side) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    const wendi_fly_end* goal = &state->ends[!side];
    float weight = 1 + 0.15F * (float)(1U << state->inflations);
    wendi_heuristic* heuristic = &state->fronts[side].heuristic;
    *heuristic = wendi_heuristic_for(graph, goal->cluster, goal->point, weight,
                                     query->is_unreachable && !state->is_leg);
    if (state->inflations > 0) heuristic->depths = graph->depths;
}

static bool is_loose(const wendi_fly_end* end) {
    return end->loose.first.at[0] <= end->loose.last.at[0];
}

// An end that lies in a split cube, or is tied to one, sets out from its own voxel.
static void loosen(const wendi_fly_query* query, wendi_fast* state, uint32_t side) {
    wendi_fly_end* end = &state->ends[side];
    wendi_splitter* splitter = &state->splitter;
    wendi_cube cube = wendi_cluster_cube(&query->flight->graph.clusters[end->cluster]);
    bool is_bead = query->flight->graph.places[end->cluster].is_bead;
    if (!is_loose(end) && (is_bead || wendi_classify_cube(splitter, cube) == WENDI_CUBE_EVEN) &&
        (!splitter->air || (!is_bead && wendi_cube_holds(cube, end->voxel)) ||
         !wendi_airspace_exceeds(splitter->air, end->point, end->anchor, FLT_MAX, splitter->work)))
        return;
    if (!is_loose(end))
        end->loose = wendi_span_between(end->voxel, wendi_voxel_in_cube(cube, end->anchor));
    end->anchor = wendi_voxel_centre(end->voxel);
    splitter->loose[side] = end->loose;
}

// The cell that an end is in. False if a volume has closed it.
static bool find_cell(const wendi_fly_query* query, wendi_fast* state, uint32_t side,
                      const wendi_fly_end* end, uint32_t* key, uint32_t* detail) {
    *key = wendi_node_key(side, WENDI_CLUSTER_NODE, end->cluster);
    *detail = WENDI_NO_PORTAL;
    if (!is_loose(end)) return true;
    wendi_cluster_run run = wendi_clusters_at(&query->flight->graph, end->voxel);
    wendi_split_cell cell;
    if (run.first == run.end ||
        !wendi_split_cell_at(&state->splitter, run.first, end->voxel, &cell))
        return false;
    *key = wendi_part_key(side, cell);
    *detail = cell.part;
    return true;
}

// A front whose end is closed opens nothing. False if the pool is full.
static bool open_front(wendi_fly_query* query, wendi_fast* state) {
    wendi_search* search = &query->search;
    uint32_t side = state->front_count++, key, detail;
    uint32_t half = (search->open.capacity + WENDI_HEAP_SPARE) / 2;
    wendi_front* front = &state->fronts[side];
    front->open = (wendi_heap){search->open.entries + side * half, 0, half - WENDI_HEAP_SPARE};
    front->hub = wendi_cluster_hub(&query->flight->graph, state->ends[!side].cluster);
    aim(query, state, side);
    if (!find_cell(query, state, side, &state->ends[!side], &front->goal_key, &front->goal_part))
        front->goal_key = WENDI_NONE;
    if (!find_cell(query, state, side, &state->ends[side], &key, &detail)) return true;
    uint32_t index = wendi_search_add(search, wendi_search_bucket(search, key), key);
    if (index == WENDI_NONE) return false;
    wendi_node_arrive(&search->nodes[index], state->ends[side].point, 0, WENDI_NONE);
    search->nodes[index].detail = detail & INT32_MAX;
    return wendi_heap_push(&front->open, 0, index);
}

static bool begin(wendi_fly_query* query, wendi_fast* state, wendi_cube within) {
    wendi_splitter* splitter = &state->splitter;
    wendi_splitter_begin(splitter, query->flight, query->radius, query->sight.air, &query->work);
    splitter->within = within;
    // The first end's cubes may hold the second, and the second's the first.
    for (uint32_t i = 0; i < 3; i++)
        if (splitter->air || is_loose(&state->ends[0]) || is_loose(&state->ends[1]))
            loosen(query, state, i % 2);
    // A front must still know its goal if a volume comes near that.
    for (uint32_t side = 0; side < 2 && splitter->air; side++)
        if (!is_loose(&state->ends[side]))
            splitter->firm[side] =
                wendi_cluster_cube(&query->flight->graph.clusters[state->ends[side].cluster]);
    state->is_plain = !state->is_leg && !splitter->air && !is_loose(&state->ends[0]) &&
                      !is_loose(&state->ends[1]);
    state->first_node = query->search.node_count;
    state->front_count = state->inflations = state->grain = 0;
    state->has_split = false;
    state->stalled = 0;
    state->least_left = FLT_MAX;
    state->began_at = query->work.spent;
    float span_squared = wendi_f4_distance_squared(state->ends[0].point, state->ends[1].point);
    state->floods_until = span_squared < NEAR_VOXELS * NEAR_VOXELS && !query->weighs_costs
                              ? cycles_of(FLOOD_UNITS)
                              : 0;
    bool can_use_depths =
        query->flight->graph.depths && span_squared > WENDI_FAR_VOXELS * WENDI_FAR_VOXELS;
    state->inflates_at =
        query->work.spent + cycles_of(can_use_depths ? DEPTH_INFLATION_UNITS : INFLATION_UNITS);
    return open_front(query, state);
}

void wendi_fast_begin(wendi_fly_query* query, wendi_fast* state) {
    state->ends[WENDI_FORWARD] = query->start;
    state->ends[WENDI_BACKWARD] = query->goal;
    state->is_leg = state->is_tracing = false;
    state->most_grain = WENDI_DISTRICT_LEVELS;
    begin(query, state, (wendi_cube){.side = WENDI_MAX_SIDE});
}

wend_status wendi_begin_leg(wendi_fly_query* query, wendi_fast* state, wendi_cube within,
                            uint32_t most_grain) {
    state->is_leg = true;
    state->most_grain = most_grain;
    return begin(query, state, within) ? WEND_OK : WEND_OUT_OF_NODES;
}

// Raises the weight, and orders the open nodes by it.
static void inflate_weight(wendi_fly_query* query, wendi_fast* state) {
    wendi_search* search = &query->search;
    state->inflations++;
    state->inflates_at =
        query->work.spent + cycles_of(state->has_split ? SPLIT_INFLATION_UNITS : INFLATION_UNITS);
    for (uint32_t side = 0; side < state->front_count; side++) {
        aim(query, state, side);
        wendi_heap* open = &state->fronts[side].open;
        uint32_t count = open->count;
        query->work.spent += (uint64_t)count * WENDI_FAST_REKEY_CYCLES;
        open->count = 0;
        // Each push writes no further than the entry that was just read.
        for (uint32_t i = 1; i <= count; i++) {
            uint32_t entry = (uint32_t)open->entries[i];
            if (entry & WENDI_UNFINISHED)
                wendi_heap_push(
                    open, wendi_priority_of(query, state, entry ^ WENDI_UNFINISHED) + PARTIAL_SLACK,
                    entry);
        }
    }
    for (uint32_t index = state->first_node; index < search->node_count; index++) {
        const wendi_search_node* node = &search->nodes[index];
        if (!node->closed && node->cost < INFINITY)
            wendi_heap_push(&state->fronts[node->key >> WENDI_FRONT_SHIFT].open,
                            wendi_priority_of(query, state, index), index);
    }
}

// Cells grow as time passes, each time that half of the nodes that were left have gone, and when a
// volume has turned the search into a flood.
static bool should_coarsen(const wendi_fly_query* query, const wendi_fast* state) {
    const wendi_search* search = &query->search;
    uint32_t room = search->node_capacity - state->first_node;
    return search->node_capacity - search->node_count < room >> (state->grain + 1) ||
           (state->has_split && state->stalled > STALLED_NODES * (state->grain + 1)) ||
           query->work.spent - state->began_at > cycles_of(GRAIN_UNITS) << state->grain;
}

static bool escalate(wendi_fly_query* query, wendi_fast* state) {
    if (state->inflations < MAX_INFLATIONS + (uint32_t)state->has_split &&
        query->work.spent > state->inflates_at)
        inflate_weight(query, state);
    if (state->grain < state->most_grain && should_coarsen(query, state)) {
        state->grain++;
        state->stalled = 0;
        state->is_plain = false;
    }
    bool can_mislead = state->splitter.air || query->radius > 0;
    return state->front_count == 2 || !can_mislead || state->is_leg || query->is_unreachable ||
           query->work.spent - state->began_at <= cycles_of(LONE_UNITS) || open_front(query, state);
}

// Returns what it added.
static float correct_cost(wendi_fly_query* query, const wendi_fast* state,
                          wendi_search_node* node) {
    if (query->work.spent >= state->floods_until || node->detail & WENDI_IS_CORRECTED ||
        node->parent == WENDI_NONE)
        return 0;
    const wendi_search_node* parent = &query->search.nodes[node->parent];
    if (wendi_kind_of(parent) != WENDI_CLUSTER_NODE) return 0;
    float detour = wendi_detour_in(query, parent->key & WENDI_NODE_INDEX,
                                   wendi_node_position(parent), wendi_node_position(node));
    node->detail |= WENDI_IS_CORRECTED;
    node->cost += detour;
    return detour;
}

// The key of the district that has swallowed a node since it was opened, or its own.
static uint32_t key_by_now(const wendi_fly_query* query, wendi_fast* state,
                           const wendi_search_node* node) {
    if (state->grain == 0 || node->parent == WENDI_NONE ||
        wendi_kind_of(node) > WENDI_DISTRICT_NODE)
        return node->key;
    const wendi_portal* portal = &query->flight->graph.portals[node->detail & WENDI_NODE_INDEX];
    uint32_t key = wendi_coarsest_cell(query, state, node->key >> WENDI_FRONT_SHIFT,
                                       wendi_portal_target(portal));
    return wendi_max_u32(key, node->key);
}

// A part's key changes as volumes move, so then only its voxels tell.
static bool holds_goal(const wendi_fly_query* query, wendi_fast* state,
                       const wendi_search_node* node) {
    const wendi_fly_end* goal = &state->ends[!(node->key >> WENDI_FRONT_SHIFT)];
    if (!query->is_disturbed || wendi_kind_of(node) != WENDI_PART_NODE || !is_loose(goal))
        return false;
    wendi_split_cell cell = wendi_part_of(node);
    if (!wendi_cube_holds(wendi_cluster_cube(&query->flight->graph.clusters[cell.cluster]),
                          goal->voxel))
        return false;
    wendi_cell_shape shape = wendi_shape_of_cell(&state->splitter, cell);
    return wendi_shape_holds(&shape, goal->voxel);
}

static wend_status close_node(wendi_fly_query* query, wendi_fast* state, uint32_t index,
                              float priority) {
    const wendi_search_node* node = &query->search.nodes[index];
    uint32_t side = node->key >> WENDI_FRONT_SHIFT, key = key_by_now(query, state, node);
    const wendi_front* front = &state->fronts[side];
    bool is_goal = node->key == front->goal_key && (wendi_kind_of(node) != WENDI_PART_NODE ||
                                                    wendi_part_of(node).part == front->goal_part);
    is_goal = is_goal || holds_goal(query, state, node);
    if (is_goal) state->found = index;
    if (!state->is_leg && (is_goal || side == WENDI_FORWARD)) {
        if (is_goal || wendi_kind_of(node) != WENDI_GATE_NODE)
            wendi_note_closed(query, index, is_goal);
        if (wendi_has_stalled(query)) return WEND_UNREACHABLE;
    }
    if (is_goal) return WEND_OK;

    float gap = wendi_f4_distance(wendi_node_position(node), front->heuristic.point);
    float excess = wendi_max_f32(priority - node->cost - front->heuristic.weight * gap, 0);
    if (wendi_kind_of(node) >= WENDI_GATE_NODE && !state->has_split) {
        state->has_split = true;
        state->inflations = wendi_max_u32(state->inflations, SPLIT_INFLATIONS - 1);
        state->inflates_at = 0;
    }
    if (state->has_split) {
        float left = (priority - node->cost) / front->heuristic.weight;
        bool is_nearer =
            side == WENDI_FORWARD && node->parent != WENDI_NONE && left < state->least_left;
        state->least_left = is_nearer ? left : state->least_left;
        state->stalled = is_nearer ? 0 : state->stalled + 1;
    }
    bool has_room;
    if (key != node->key)
        has_room = wendi_promote(query, state, index, key);
    else if (state->inflations == 0 && excess < FAIR_EXCESS &&
             wendi_kind_of(node) == WENDI_CLUSTER_NODE)
        has_room = wendi_expand_partially(query, state, index, PARTIAL_SLACK + excess);
    else
        has_room = wendi_expand(query, state, index);
    return has_room ? WEND_PENDING : WEND_OUT_OF_NODES;
}

WENDI_INLINE wend_status take_best(wendi_fly_query* query, wendi_fast* state) {
    if (!escalate(query, state)) return WEND_OUT_OF_NODES;
    wendi_heap* open = &state->fronts[WENDI_FORWARD].open;
    if (open->count == 0) return WEND_UNREACHABLE;
    if (state->front_count == 2 && !query->is_unreachable) {
        wendi_heap* other = &state->fronts[WENDI_BACKWARD].open;
        query->is_unreachable = other->count == 0;
        if (query->is_unreachable) return query->allows_partial ? WEND_PENDING : WEND_UNREACHABLE;
        // The front with fewer open nodes is the more hemmed in.
        if (other->count < open->count) open = other;
    }
    float priority = wendi_heap_least(open);
    uint32_t index = wendi_heap_pop(open);
    if (index & WENDI_UNFINISHED)
        return wendi_expand(query, state, index ^ WENDI_UNFINISHED) ? WEND_PENDING
                                                                    : WEND_OUT_OF_NODES;
    wendi_search_node* node = &query->search.nodes[index];
    if (node->closed) return WEND_PENDING;
    float detour = correct_cost(query, state, node);
    if (detour > 0) {
        wendi_heap_push(open, priority + detour, index);
        return WEND_PENDING;
    }
    node->closed = 1;
    return close_node(query, state, index, priority);
}

wend_status wendi_fast_advance(wendi_fly_query* query, wendi_fast* state) {
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING && !wendi_must_stop(&query->work))
        status = take_best(query, state);
    return status;
}
