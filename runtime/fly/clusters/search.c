// Weighted A* over cells. Nearly all searches end directly. One that runs long gives up exactness
// by rounds: its heuristic gains weight, a second front sets out from the goal, and its cells grow.
//
// Landmarks show the way out of a hull and not the way in, and they know neither volumes nor the
// flier's size. So each front finds its own way out, or proves that there is none, and they meet.
#include "runtime/fly/clusters/expand.h"

// A way across a block is costed as straight. Between near ends the error could decide the route,
// so there a node that comes to the top is first given its true cost, while there is the time.
#define NEAR_VOXELS 128.0F
#define FLOOD_UNITS 330
// Between ends nearer than this a few voxels are much of the way, so the first round has less
// weight. Within half of that it also discounts the landmarks.
#define FINE_VOXELS 64.0F
#define FINE_LANDMARK_SHARE 0.7F

// A detour matters less on a long way, and leaves less time, so there the first round is shorter.
#define NEAR_ROUND_UNITS 380.0F
#define FAR_ROUND_UNITS 130.0F
#define ROUND_UNITS_PER_VOXEL 0.45F
// The least of the other rounds. They lengthen, as each begins by sorting the heaps.
#define ROUND_UNITS 120
// The weight's excess over 1 doubles with each round. Parts are dear, so it does so at once too.
#define FIRST_EXCESS 0.15F
#define LEAD_PER_ROUND 0.7F
enum { SPLIT_DOUBLINGS = 2, MOST_DOUBLINGS = 3, LONE_ROUNDS = 2 };

// Before cells first grow.
#define GRAIN_UNITS 1000
enum { STALLED_NODES = 120 };

// In voxels. While landmarks add less than the first to a node's estimate, its straight line is a
// fair guide, and portals whose priority is the second above the best can wait.
#define FAIR_EXCESS 2.0F
#define PARTIAL_SLACK 3.0F

static uint64_t cycles_of(uint32_t units) {
    return (uint64_t)units * WENDI_CYCLES_PER_UNIT;
}

// A lone front heads for the other end. Each of two heads for the best that the other has open.
static void aim(const wendi_fly_query* query, wendi_fast* state, uint32_t side) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    wendi_f4 point = state->ends[!side].point;
    uint32_t cluster = state->ends[!side].cluster;
    const wendi_heap* other = &state->fronts[!side].open;
    if (state->front_count == 2 && !query->is_unreachable && other->count > 0) {
        const wendi_search_node* best =
            &query->search.nodes[wendi_heap_first(other) & ~WENDI_UNFINISHED];
        if (best->parent != WENDI_NONE) {
            point = wendi_node_position(best);
            cluster = wendi_cluster_entered(graph, best);
        }
    }
    uint32_t rounds = wendi_min_u32(state->rounds, MOST_DOUBLINGS);
    uint32_t doublings =
        state->has_split ? wendi_min_u32(rounds + SPLIT_DOUBLINGS, MOST_DOUBLINGS + 1) : rounds;
    wendi_heuristic* heuristic = &state->fronts[side].heuristic;
    *heuristic =
        wendi_heuristic_for(graph, cluster, point, 1 + FIRST_EXCESS * (float)(1U << doublings),
                            query->is_unreachable && !state->is_leg);
    if (state->rounds == 0 && !state->is_leg) {
        float share =
            wendi_min_f32(wendi_f4_distance(state->ends[side].point, point) / FINE_VOXELS, 1);
        if (!state->has_split) heuristic->weight = 1 + FIRST_EXCESS * share;
        if (share < 0.5F) heuristic->landmark_unit *= FINE_LANDMARK_SHARE;
    }
    heuristic->lead = LEAD_PER_ROUND * (float)rounds;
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
    front->steps = 0;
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
    state->front_count = state->rounds = state->grain = 0;
    state->has_split = false;
    state->stalled = 0;
    state->least_left = FLT_MAX;
    state->began_at = query->work.spent;
    float span_squared = wendi_f4_distance_squared(state->ends[0].point, state->ends[1].point);
    state->floods_until = span_squared < NEAR_VOXELS * NEAR_VOXELS && !query->weighs_costs
                              ? cycles_of(FLOOD_UNITS)
                              : 0;
    if (!open_front(query, state)) return false;
    float way = wendi_estimate_from(&state->fronts[WENDI_FORWARD].heuristic,
                                    state->ends[WENDI_FORWARD].cluster, sqrtf(span_squared));
    float units = wendi_max_f32(NEAR_ROUND_UNITS - ROUND_UNITS_PER_VOXEL * way, FAR_ROUND_UNITS);
    state->round_ends_at = state->began_at + cycles_of((uint32_t)units);
    return true;
}

void wendi_fast_begin(wendi_fly_query* query, wendi_fast* state) {
    state->ends[WENDI_FORWARD] = query->start;
    state->ends[WENDI_BACKWARD] = query->goal;
    state->is_leg = state->is_tracing = false;
    state->met = WENDI_NONE;
    state->most_grain = WENDI_DISTRICT_LEVELS;
    begin(query, state, (wendi_cube){.side = WENDI_MAX_SIDE});
}

wend_status wendi_begin_leg(wendi_fly_query* query, wendi_fast* state, wendi_cube within,
                            uint32_t most_grain) {
    state->is_leg = true;
    state->most_grain = most_grain;
    return begin(query, state, within) ? WEND_OK : WEND_OUT_OF_NODES;
}

// Orders a front's open nodes by its new aim.
static void reorder(wendi_fly_query* query, wendi_fast* state, uint32_t side) {
    const wendi_search* search = &query->search;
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
    for (uint32_t index = state->first_node; index < search->node_count; index++) {
        const wendi_search_node* node = &search->nodes[index];
        if (!node->closed && node->cost < INFINITY && node->key >> WENDI_FRONT_SHIFT == side)
            wendi_heap_push(open, wendi_priority_of(query, state, index), index);
    }
}

// False if the pool is full.
static bool next_round(wendi_fly_query* query, wendi_fast* state) {
    state->rounds++;
    for (uint32_t side = state->front_count; side-- > 0;) reorder(query, state, side);
    state->round_ends_at =
        query->work.spent + cycles_of(ROUND_UNITS) + (query->work.spent - state->began_at) / 8;
    return state->rounds != LONE_ROUNDS || state->is_leg || query->is_unreachable ||
           open_front(query, state);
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
    if (state->grain < state->most_grain && should_coarsen(query, state)) {
        state->grain++;
        state->stalled = 0;
        state->is_plain = false;
    }
    return query->work.spent <= state->round_ends_at || next_round(query, state);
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

// Whether the other front has come to a node's cell too. A bead's gates differ by direction.
static bool meets_other_front(wendi_fly_query* query, wendi_fast* state, uint32_t index) {
    wendi_search_node* nodes = query->search.nodes;
    const wendi_search_node* node = &nodes[index];
    uint32_t twin = wendi_find_cell(&query->search, node->key ^ 1U << WENDI_FRONT_SHIFT,
                                    wendi_part_of(node).part);
    if (twin == WENDI_NONE || node->parent == WENDI_NONE || nodes[twin].parent == WENDI_NONE ||
        wendi_kind_of(node) == WENDI_GATE_NODE ||
        (wendi_kind_of(node) == WENDI_CLUSTER_NODE &&
         query->flight->graph.places[node->key & WENDI_NODE_INDEX].is_bead))
        return false;
    bool is_forward = node->key >> WENDI_FRONT_SHIFT == WENDI_FORWARD;
    nodes[twin].closed = 1;
    state->met = is_forward ? index : twin;
    query->closest = is_forward ? twin : index;
    return true;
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
    if (is_goal || (state->front_count == 2 && meets_other_front(query, state, index)))
        return WEND_OK;

    float gap = wendi_f4_distance(wendi_node_position(node), front->heuristic.point);
    float excess = wendi_max_f32(priority - node->cost - front->heuristic.weight * gap, 0);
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
    else if (state->rounds == 0 && excess < FAIR_EXCESS &&
             wendi_kind_of(node) == WENDI_CLUSTER_NODE)
        has_room = wendi_expand_partially(query, state, index, PARTIAL_SLACK + excess);
    else
        has_room = wendi_expand(query, state, index);
    if (!has_room) return WEND_OUT_OF_NODES;
    if (wendi_kind_of(node) >= WENDI_GATE_NODE && !state->has_split) {
        state->has_split = true;
        reorder(query, state, side);
    }
    return WEND_PENDING;
}

WENDI_INLINE wend_status take_best(wendi_fly_query* query, wendi_fast* state) {
    if (!escalate(query, state)) return WEND_OUT_OF_NODES;
    wendi_heap* open = &state->fronts[WENDI_FORWARD].open;
    if (open->count == 0) return WEND_UNREACHABLE;
    if (state->front_count == 2 && !query->is_unreachable) {
        wendi_heap* other = &state->fronts[WENDI_BACKWARD].open;
        query->is_unreachable = other->count == 0;
        if (query->is_unreachable && !query->allows_partial) return WEND_UNREACHABLE;
        if (query->is_unreachable) {
            reorder(query, state, WENDI_FORWARD);
            return WEND_PENDING;
        }
        // The front with fewer open nodes is the more hemmed in, but neither may starve.
        wendi_front* fronts = state->fronts;
        bool is_backward = 2 * other->count + fronts[WENDI_BACKWARD].steps <
                           2 * open->count + fronts[WENDI_FORWARD].steps;
        fronts[is_backward].steps++;
        if (is_backward) open = other;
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
