// Weighted A* over clusters. A node stands where its way crosses into the cluster, toward the
// goal, so costs are lengths of real polylines and not hops between centres.
//
// Nearly all searches end directly. One that runs long far from its goal is flooding a hull, and
// heads for open space. One that would overflow its pool starts again, less exactly: the same A*
// runs backwards over regions, and the costs that it leaves then guide the search over clusters.
#include "runtime/fly/clusters/block_flood.h"
#include "runtime/fly/clusters/fast.h"

// A way across a block is costed as straight. Between near ends the error could decide the route,
// so there a node that comes to the top is first given its true cost, while there is the time.
#define NEAR_VOXELS 128.0F
#define FLOOD_UNITS 300
// A flood counts steps along the axes; a taut way round is shorter.
#define DETOUR_STEP_LENGTH 0.6F

// The heuristic's weight rises each time a phase has run this long again, which cuts the tail.
#define INFLATION_UNITS 400
// Depths cost next to no length, so a search that can use them inflates sooner.
#define DEPTH_INFLATION_UNITS 250
enum { MAX_INFLATIONS = 3 };

#define REGION_KEY (1U << 31)
// In the heap: the portals of a closed node that it has not been expanded through.
#define UNFINISHED (1U << 31)
// In a node's `detail`, until the trace: its cost includes the detour.
#define IS_CORRECTED (WENDI_FAST_PORTAL + 1)

// In voxels. While landmarks add less than the first to a node's estimate, its straight line is a
// fair guide, and portals whose priority is the second above the best can wait.
#define FAIR_EXCESS 2.0F
#define PARTIAL_SLACK 3.0F
enum { PORTAL_BATCH = 32 };

static uint32_t region_of(const wendi_fly_query* query, uint32_t cluster) {
    return query->size->graph.places[cluster].region;
}

WENDI_INLINE wendi_heuristic heuristic_of(const wendi_fly_query* query, const wendi_fast* state,
                                          wendi_fast_phase phase) {
    bool is_coarse = phase == WENDI_FAST_COARSE;
    const wendi_cluster_graph* graph = is_coarse ? &query->size->regions : &query->size->graph;
    uint32_t cluster = is_coarse ? region_of(query, query->start.cluster) : query->goal.cluster;
    float weight =
        1 + (phase == WENDI_FAST_GUIDED ? 0.4F : 0.15F) * (float)(1U << state->inflations);
    wendi_heuristic heuristic =
        wendi_heuristic_for(graph, cluster, is_coarse ? query->start.point : query->goal.point,
                            weight, query->is_unreachable);
    if (phase == WENDI_FAST_DIRECT && state->inflations > 0) heuristic.depths = graph->depths;
    return heuristic;
}

// The coarse search's node for a cluster's region, or NULL if it never got there.
WENDI_INLINE const wendi_search_node* guide_for(const wendi_fly_query* query, uint32_t cluster) {
    const wendi_search* search = &query->search;
    uint32_t key = region_of(query, cluster) | REGION_KEY;
    uint32_t index = wendi_search_match(search, wendi_search_bucket(search, key), key);
    return index == WENDI_NONE ? NULL : &search->nodes[index];
}

// The way to the goal that the coarse search found, from a point of a guide's region.
WENDI_INLINE float guided_distance(const wendi_fly_query* query, const wendi_search_node* guide,
                                   wendi_f4 point) {
    if (guide->parent == WENDI_NONE) return wendi_f4_distance(point, query->goal.point);
    const wendi_cluster_graph* regions = &query->size->regions;
    const wendi_search_node* next = &query->search.nodes[guide->parent];
    const wendi_portal* portal = &regions->portals[guide->detail];
    wendi_f4 corner =
        wendi_voxel_corner(wendi_cluster_corner(&regions->clusters[next->key & ~REGION_KEY]));
    wendi_f4 beyond = wendi_node_position(next);
    wendi_f4 exit = wendi_window_crossing(wendi_portal_window(portal, corner),
                                          wendi_portal_axis(portal), point, beyond);
    return wendi_f4_distance(point, exit) + wendi_f4_distance(exit, beyond) + next->cost;
}

// For a node that is `gap` from the goal. `guide` may be NULL.
WENDI_INLINE float estimate(const wendi_fly_query* query, const wendi_fast* state,
                            const wendi_search_node* guide, const wendi_search_node* node,
                            float gap) {
    const wendi_heuristic* heuristic = &state->heuristic;
    return guide ? heuristic->weight * guided_distance(query, guide, wendi_node_position(node))
                 : wendi_estimate_from(heuristic, node->key & ~REGION_KEY, gap);
}

// False if the pool is full.
static bool begin_phase(wendi_fly_query* query, wendi_fast* state, wendi_fast_phase phase) {
    wendi_search* search = &query->search;
    bool is_coarse = phase == WENDI_FAST_COARSE;
    if (phase != WENDI_FAST_GUIDED) wendi_empty_search(query);
    state->has_tried_regions |= is_coarse;
    state->phase = phase;
    state->inflations = 0;
    state->heuristic = heuristic_of(query, state, phase);
    float span_squared = wendi_f4_distance_squared(query->start.point, query->goal.point);
    bool is_near = span_squared < NEAR_VOXELS * NEAR_VOXELS;
    state->floods_until =
        phase == WENDI_FAST_DIRECT && is_near ? (uint64_t)FLOOD_UNITS * WENDI_CYCLES_PER_UNIT : 0;
    bool can_use_depths = phase == WENDI_FAST_DIRECT && query->size->graph.depths &&
                          span_squared > WENDI_FAR_VOXELS * WENDI_FAR_VOXELS;
    uint64_t units = can_use_depths ? DEPTH_INFLATION_UNITS : INFLATION_UNITS;
    state->inflates_at = query->work.spent + units * WENDI_CYCLES_PER_UNIT;
    state->first_node = search->node_count;
    uint32_t index =
        wendi_search_reach(search, is_coarse ? region_of(query, query->goal.cluster) | REGION_KEY
                                             : query->start.cluster);
    if (index == WENDI_NONE) return false;
    wendi_node_arrive(&search->nodes[index], (is_coarse ? &query->goal : &query->start)->point, 0,
                      WENDI_NONE);
    search->open.count = 0;
    return wendi_heap_push(&search->open, 0, index);
}

void wendi_fast_begin(wendi_fly_query* query, wendi_fast* state) {
    state->has_tried_regions = false;
    begin_phase(query, state, WENDI_FAST_DIRECT);
}

// Where a way from a node crosses a portal, toward a point that is then `gap` away.
typedef struct crossing {
    wendi_f4 point;
    float cost, gap;
} crossing;

typedef struct expansion {
    wendi_f4 from, corner;
    float cost;
    uint32_t index, first_portal, end_portal;
} expansion;

WENDI_INLINE expansion expansion_of(const wendi_fly_query* query, const wendi_fast* state,
                                    uint32_t index) {
    const wendi_search_node* node = &query->search.nodes[index];
    const wendi_cluster* cluster = &state->heuristic.clusters[node->key & ~REGION_KEY];
    return (expansion){wendi_node_position(node),
                       wendi_voxel_corner(wendi_cluster_corner(cluster)),
                       node->cost,
                       index,
                       cluster->first_portal,
                       cluster[1].first_portal};
}

WENDI_INLINE crossing cross(const expansion* step, const wendi_portal* portal, wendi_f4 toward) {
    wendi_f4 point = wendi_window_crossing(wendi_portal_window(portal, step->corner),
                                           wendi_portal_axis(portal), step->from, toward);
    return (crossing){point, step->cost + wendi_f4_distance(step->from, point),
                      wendi_f4_distance(point, toward)};
}

// Two ways into a cluster end at different points, so they are compared further on.
WENDI_INLINE bool is_better(crossing way, const wendi_search_node* node, wendi_f4 toward) {
    return node->parent == WENDI_NONE ||
           way.cost < node->cost + wendi_f4_distance(wendi_node_position(node), toward) - way.gap;
}

// What the way between two points of a cluster adds to a straight line.
static float detour_in(wendi_fly_query* query, const wendi_fast* state, uint32_t index,
                       wendi_f4 from, wendi_f4 to) {
    const wendi_cluster* cluster = &state->heuristic.clusters[index];
    if (wendi_cluster_side(cluster) > WENDI_BLOCK_SIDE) return 0;
    uint32_t steps = wendi_detour_in_block(&query->size->tree, wendi_voxel_inside(cluster, from),
                                           wendi_voxel_inside(cluster, to), &query->work);
    return (float)steps * DETOUR_STEP_LENGTH;
}

// Makes a way the best into the node `index`. False if the heap is full.
WENDI_INLINE bool take(wendi_fly_query* query, const wendi_fast* state, const expansion* step,
                       uint32_t portal, crossing way, uint32_t index,
                       const wendi_search_node* guide) {
    wendi_search_node* node = &query->search.nodes[index];
    uint32_t corrected = 0;
    bool is_goal = node->key == state->heuristic.cluster;
    // A guess must not displace a true cost.
    if ((node->detail & IS_CORRECTED || is_goal) && query->work.spent < state->floods_until) {
        uint32_t cluster = query->search.nodes[step->index].key;
        way.cost += detour_in(query, state, cluster, step->from, way.point);
        if (is_goal) way.cost += detour_in(query, state, node->key, way.point, query->goal.point);
        if (!is_better(way, node, query->goal.point)) return true;
        corrected = IS_CORRECTED;
    }
    WENDI_ASSERT(!node->closed && query->search.nodes[step->index].closed); // so no way loops
    wendi_node_arrive(node, way.point, way.cost, step->index);
    node->detail = ((portal & WENDI_FAST_PORTAL) | corrected) & INT32_MAX;
    return wendi_heap_push(&query->search.open,
                           way.cost + estimate(query, state, guide, node, way.gap), index);
}

// False if the pool or the heap is full.
WENDI_INLINE bool expand(wendi_fly_query* query, const wendi_fast* state, uint32_t index,
                         wendi_fast_phase phase) {
    wendi_search* search = &query->search;
    const wendi_heuristic* heuristic = &state->heuristic;
    const expansion step = expansion_of(query, state, index);
    uint64_t portal_cycles =
        WENDI_FAST_PORTAL_CYCLES + (phase == WENDI_FAST_GUIDED ? WENDI_FAST_GUIDE_CYCLES : 0);
    query->work.spent +=
        WENDI_FAST_EXPAND_CYCLES + (step.end_portal - step.first_portal) * portal_cycles;

    for (uint32_t i = step.first_portal; i < step.end_portal; i++) {
        const wendi_portal* portal = &heuristic->portals[i];
        uint32_t beyond = wendi_portal_target(portal);
        const wendi_search_node* guide =
            phase == WENDI_FAST_GUIDED ? guide_for(query, beyond) : NULL;
        if (phase == WENDI_FAST_GUIDED && !guide) continue;
        uint32_t next =
            wendi_search_reach(search, phase == WENDI_FAST_COARSE ? beyond | REGION_KEY : beyond);
        if (next == WENDI_NONE) return false;
        if (search->nodes[next].closed) continue;

        wendi_f4 toward = heuristic->point;
        if (guide && guide->parent != WENDI_NONE)
            toward = wendi_node_position(&search->nodes[guide->parent]);
        crossing way = cross(&step, portal, toward);
        if (is_better(way, &search->nodes[next], toward) &&
            !take(query, state, &step, i, way, next, guide))
            return false;
    }
    return true;
}

static bool expand_fully(wendi_fly_query* query, const wendi_fast* state, uint32_t index) {
    return expand(query, state, index, WENDI_FAST_DIRECT);
}

// Partial expansion: through only the portals that are nearly as good as the best. One entry of
// the heap stands for the others, and a search that goes on well never comes back to it.
static bool expand_partially(wendi_fly_query* query, const wendi_fast* state, uint32_t index,
                             float slack) {
    wendi_search* search = &query->search;
    const wendi_heuristic* heuristic = &state->heuristic;
    const expansion step = expansion_of(query, state, index);
    uint32_t parent = search->nodes[index].parent;
    uint32_t behind = parent == WENDI_NONE ? WENDI_NONE : search->nodes[parent].key;
    query->work.spent +=
        WENDI_FAST_EXPAND_CYCLES + (step.end_portal - step.first_portal) * WENDI_FAST_SCORE_CYCLES;

    float best = FLT_MAX, best_left = FLT_MAX;
    for (uint32_t first = step.first_portal; first < step.end_portal; first += PORTAL_BATCH) {
        const wendi_portal* portals = &heuristic->portals[first];
        uint32_t count = wendi_min_u32(step.end_portal - first, PORTAL_BATCH), chosen = 0;
        crossing ways[PORTAL_BATCH];
        float priorities[PORTAL_BATCH];
        for (uint32_t i = 0; i < count; i++) {
            ways[i] = cross(&step, &portals[i], heuristic->point);
            priorities[i] = wendi_portal_target(&portals[i]) == behind
                                ? FLT_MAX
                                : ways[i].cost + heuristic->weight * ways[i].gap;
            best = wendi_min_f32(best, priorities[i]);
        }
        for (uint32_t i = 0; i < count; i++) {
            chosen |= (uint32_t)(priorities[i] <= best + slack) << i;
            best_left =
                wendi_min_f32(best_left, priorities[i] <= best + slack ? FLT_MAX : priorities[i]);
        }
        for (; chosen; chosen &= chosen - 1) {
            uint32_t i = wendi_lowest_bit(chosen);
            uint32_t next = wendi_search_reach(search, wendi_portal_target(&portals[i]));
            query->work.spent += WENDI_FAST_PORTAL_CYCLES - WENDI_FAST_SCORE_CYCLES;
            if (next == WENDI_NONE) return false;
            if (!search->nodes[next].closed &&
                is_better(ways[i], &search->nodes[next], heuristic->point) &&
                !take(query, state, &step, first + i, ways[i], next, NULL))
                return false;
        }
    }
    return best_left == FLT_MAX || wendi_heap_push(&search->open, best_left, index | UNFINISHED);
}

// Returns what it added.
static float correct_cost(wendi_fly_query* query, const wendi_fast* state,
                          wendi_search_node* node) {
    if (query->work.spent >= state->floods_until || node->detail & IS_CORRECTED ||
        node->parent == WENDI_NONE)
        return 0;
    const wendi_search_node* parent = &query->search.nodes[node->parent];
    float detour = detour_in(query, state, parent->key, wendi_node_position(parent),
                             wendi_node_position(node));
    node->detail |= IS_CORRECTED;
    node->cost += detour;
    return detour;
}

WENDI_INLINE float priority_of(const wendi_fly_query* query, const wendi_fast* state,
                               uint32_t index) {
    const wendi_search_node* node = &query->search.nodes[index];
    float gap = wendi_f4_distance(wendi_node_position(node), state->heuristic.point);
    const wendi_search_node* guide =
        state->phase == WENDI_FAST_GUIDED ? guide_for(query, node->key) : NULL;
    return node->cost + estimate(query, state, guide, node, gap);
}

// Raises the weight, and orders the open nodes by it.
static void inflate_weight(wendi_fly_query* query, wendi_fast* state) {
    wendi_search* search = &query->search;
    state->inflations++;
    state->inflates_at = query->work.spent + (uint64_t)INFLATION_UNITS * WENDI_CYCLES_PER_UNIT;
    state->heuristic = heuristic_of(query, state, state->phase);
    wendi_heap* open = &search->open;
    uint32_t count = open->count;
    query->work.spent += (uint64_t)count * WENDI_FAST_REKEY_CYCLES;
    open->count = 0;
    // Each push writes no further than the entry that was just read.
    for (uint32_t i = 1; i <= count; i++) {
        uint32_t entry = (uint32_t)open->entries[i];
        if (entry & UNFINISHED)
            wendi_heap_push(open, priority_of(query, state, entry ^ UNFINISHED) + PARTIAL_SLACK,
                            entry);
    }
    for (uint32_t index = state->first_node; index < search->node_count; index++)
        if (!search->nodes[index].closed)
            wendi_heap_push(open, priority_of(query, state, index), index);
}

static wend_status close_region(wendi_fly_query* query, wendi_fast* state, uint32_t index) {
    bool is_start =
        query->search.nodes[index].key == (region_of(query, query->start.cluster) | REGION_KEY);
    bool has_room = is_start ? begin_phase(query, state, WENDI_FAST_GUIDED)
                             : expand(query, state, index, WENDI_FAST_COARSE);
    // A partial path needs clusters.
    if (!has_room && query->allows_partial) has_room = begin_phase(query, state, WENDI_FAST_DIRECT);
    return has_room ? WEND_PENDING : WEND_OUT_OF_NODES;
}

static wend_status close_cluster(wendi_fly_query* query, wendi_fast* state, uint32_t index,
                                 float priority) {
    bool is_goal = query->search.nodes[index].key == query->goal.cluster;
    wendi_note_closed(query, index, is_goal);
    if (is_goal) return WEND_OK;
    if (wendi_has_stalled(query)) return WEND_UNREACHABLE;

    bool has_room;
    const wendi_search_node* node = &query->search.nodes[index];
    float gap = wendi_f4_distance(wendi_node_position(node), state->heuristic.point);
    float excess = wendi_max_f32(priority - node->cost - state->heuristic.weight * gap, 0);
    if (state->phase == WENDI_FAST_GUIDED)
        has_room = expand(query, state, index, WENDI_FAST_GUIDED);
    else if (query->search.node_count > query->search.node_capacity / 8 * 7 &&
             !query->is_unreachable && !state->has_tried_regions)
        has_room = begin_phase(query, state, WENDI_FAST_COARSE);
    else if (state->inflations == 0 && excess < FAIR_EXCESS)
        has_room = expand_partially(query, state, index, PARTIAL_SLACK + excess);
    else
        has_room = expand_fully(query, state, index);
    return has_room ? WEND_PENDING : WEND_OUT_OF_NODES;
}

static wend_status take_best(wendi_fly_query* query, wendi_fast* state) {
    wendi_search* search = &query->search;
    float priority = wendi_heap_least(&search->open);
    uint32_t index = wendi_heap_pop(&search->open);
    if (index & UNFINISHED)
        return expand_fully(query, state, index ^ UNFINISHED) ? WEND_PENDING : WEND_OUT_OF_NODES;
    wendi_search_node* node = &search->nodes[index];
    if (node->closed) return WEND_PENDING;
    float detour = correct_cost(query, state, node);
    if (detour > 0) {
        wendi_heap_push(&search->open, priority + detour, index);
        return WEND_PENDING;
    }
    node->closed = 1;
    return state->phase == WENDI_FAST_COARSE ? close_region(query, state, index)
                                             : close_cluster(query, state, index, priority);
}

wend_status wendi_fast_advance(wendi_fly_query* query, wendi_fast* state) {
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING && !wendi_must_stop(&query->work)) {
        if (state->inflations < MAX_INFLATIONS && query->work.spent > state->inflates_at)
            inflate_weight(query, state);
        if (query->search.open.count == 0) return WEND_UNREACHABLE;
        status = take_best(query, state);
    }
    return status;
}
