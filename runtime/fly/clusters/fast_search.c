// Weighted A* over clusters. A node stands where its way crosses into the cluster, aimed at the
// goal, so costs are lengths of real polylines and not hops between centres.
//
// Nearly all searches end directly. One that runs long far from its goal is flooding a hull, and
// heads for open space. One that would overflow its pool starts again, less exactly: the same A*
// runs backwards over regions, and the costs that it leaves then guide the search over clusters.
#include "runtime/fly/clusters/heuristic.h"
#include "runtime/fly/clusters/block_flood.h"
#include "runtime/fly/context.h"


// A way across a block is costed as straight. Between near ends the error could decide the route,
// so there a node that comes to the top is first given its true cost, while there is the time.
#define NEAR_VOXELS 128.0F
#define FLOOD_UNITS 300
// A flood counts steps along the axes; a taut way round is shorter.
#define DETOUR_STEP_LENGTH 0.6F

// The heuristic's weight rises each time a phase has run this long again, which cuts the tail.
#define HASTE_UNITS 400
// Depths cost next to no length, so a search that can use them begins to hurry sooner.
#define DEPTH_HASTE_UNITS 250
enum { MAX_HASTE = 3 };
// A search for a goal that cannot be reached ends after this many nodes that get no nearer.
enum { FUTILE_EXPANSIONS = 64 };

#define REGION_KEY (1U << 31)
// In the heap: the portals of a closed node that it has not been expanded through.
#define UNFINISHED (1U << 31)
// In a node's `detail`: its cost includes the detour.
#define IS_CORRECTED (WENDI_FAST_PORTAL + 1)

// In voxels. While landmarks add less than the first to a node's estimate, its straight line is a
// fair guide, and portals that promise the second more than the best one can wait.
#define FAIR_EXCESS 2.0F
#define AHEAD_SLACK 3.0F
enum { PORTAL_BATCH = 32 };

static uint32_t region_of(const wend_fly_context* context, uint32_t cluster) {
    return context->size->graph.places[cluster].region;
}

WENDI_INLINE wendi_aim aim_of(const wend_fly_context* context, wendi_fast_phase phase) {
    bool is_coarse = phase == WENDI_FAST_COARSE;
    const wendi_cluster_graph* graph = is_coarse ? &context->size->regions : &context->size->graph;
    uint32_t cluster =
        is_coarse ? region_of(context, context->start.cluster) : context->goal.cluster;
    float weight =
        1 + (phase == WENDI_FAST_GUIDED ? 0.4F : 0.15F) * (float)(1U << context->fast.haste);
    wendi_aim target =
        wendi_aim_at(graph, cluster, is_coarse ? context->start.point : context->goal.point, weight,
                     context->fast.is_futile);
    if (phase == WENDI_FAST_DIRECT && context->fast.haste > 0) target.depths = graph->depths;
    return target;
}

// The coarse search's node for a cluster's region, or NULL if it never got there.
WENDI_INLINE const wendi_search_node* guide_for(const wend_fly_context* context, uint32_t cluster) {
    const wendi_search* search = &context->search;
    uint32_t key = region_of(context, cluster) | REGION_KEY;
    uint32_t index = wendi_search_match(search, wendi_search_bucket(search, key), key);
    return index == WENDI_NONE ? NULL : &search->nodes[index];
}

// The way to the goal that the coarse search found, from a point of a guide's region.
WENDI_INLINE float guided_distance(const wend_fly_context* context, const wendi_search_node* guide,
                                   wendi_f4 point) {
    if (guide->parent == WENDI_NONE) return wendi_f4_distance(point, context->goal.point);
    const wendi_cluster_graph* regions = &context->size->regions;
    const wendi_search_node* next = &context->search.nodes[guide->parent];
    const wendi_portal* portal = &regions->portals[guide->detail];
    wendi_f4 corner =
        wendi_voxel_corner(wendi_cluster_corner(&regions->clusters[next->key & ~REGION_KEY]));
    wendi_f4 beyond = wendi_node_position(next);
    wendi_f4 exit = wendi_window_crossing(wendi_portal_window(portal, corner),
                                          wendi_portal_axis(portal), point, beyond);
    return wendi_f4_distance(point, exit) + wendi_f4_distance(exit, beyond) + next->cost;
}

// For a node that is `gap` from the aim. `guide` may be NULL.
WENDI_INLINE float estimate(const wend_fly_context* context, const wendi_search_node* guide,
                            const wendi_search_node* node, float gap) {
    const wendi_aim* target = &context->fast.aim;
    return guide ? target->weight * guided_distance(context, guide, wendi_node_position(node))
                 : wendi_aim_estimate(target, node->key & ~REGION_KEY, gap);
}

static void plan_haste(wend_fly_context* context, uint64_t units) {
    context->fast.hastens_at = context->work.spent + units * WENDI_CYCLES_PER_UNIT;
}

// False if the pool is full.
static bool begin_phase(wend_fly_context* context, wendi_fast_phase phase) {
    wendi_search* search = &context->search;
    wendi_fast* state = &context->fast;
    bool is_coarse = phase == WENDI_FAST_COARSE;
    if (phase != WENDI_FAST_GUIDED) wendi_empty_search(context);
    state->has_tried_regions |= is_coarse;
    state->phase = phase;
    state->haste = 0;
    state->aim = aim_of(context, phase);
    bool is_near = wendi_f4_distance_squared(context->start.point, context->goal.point) <
                   NEAR_VOXELS * NEAR_VOXELS;
    state->floods_until =
        phase == WENDI_FAST_DIRECT && is_near ? (uint64_t)FLOOD_UNITS * WENDI_CYCLES_PER_UNIT : 0;
    bool can_use_depths = phase == WENDI_FAST_DIRECT && context->size->graph.depths &&
                          wendi_f4_distance_squared(context->start.point, context->goal.point) >
                              WENDI_FAR_VOXELS * WENDI_FAR_VOXELS;
    plan_haste(context, can_use_depths ? DEPTH_HASTE_UNITS : HASTE_UNITS);
    state->first_node = search->node_count;
    uint32_t index = wendi_search_reach(
        search, is_coarse ? region_of(context, context->goal.cluster) | REGION_KEY
                          : context->start.cluster);
    if (index == WENDI_NONE) return false;
    wendi_node_arrive(&search->nodes[index], (is_coarse ? &context->goal : &context->start)->point,
                      0, WENDI_NONE);
    search->open.count = 0;
    return wendi_heap_push(&search->open, 0, index);
}

void wendi_fast_begin(wend_fly_context* context) {
    const wendi_cluster_place* places = context->size->graph.places;
    context->fast = (wendi_fast){.is_futile = places[context->start.cluster].component !=
                                              places[context->goal.cluster].component};
    begin_phase(context, WENDI_FAST_DIRECT);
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

WENDI_INLINE expansion expansion_of(const wend_fly_context* context, uint32_t index) {
    const wendi_search_node* node = &context->search.nodes[index];
    const wendi_cluster* cluster = &context->fast.aim.clusters[node->key & ~REGION_KEY];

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
static float detour_in(wend_fly_context* context, uint32_t index, wendi_f4 from, wendi_f4 to) {
    const wendi_cluster* cluster = &context->fast.aim.clusters[index];
    if (wendi_cluster_side(cluster) > WENDI_BLOCK_SIDE) return 0;
    uint32_t steps = wendi_detour_in_block(&context->size->tree, wendi_voxel_inside(cluster, from),
                                           wendi_voxel_inside(cluster, to), &context->work);
    return (float)steps * DETOUR_STEP_LENGTH;
}

// Makes a way the best into the node `index`. False if the heap is full.
WENDI_INLINE bool take(wend_fly_context* context, const expansion* step, uint32_t portal,
                       crossing way, uint32_t index, const wendi_search_node* guide) {
    wendi_search_node* node = &context->search.nodes[index];
    uint32_t corrected = 0;
    bool is_goal = node->key == context->fast.aim.cluster;
    // A guess must not displace a true cost.
    if ((node->detail & IS_CORRECTED || is_goal) &&
        context->work.spent < context->fast.floods_until) {
        uint32_t cluster = context->search.nodes[step->index].key;
        way.cost += detour_in(context, cluster, step->from, way.point);
        if (is_goal) way.cost += detour_in(context, node->key, way.point, context->goal.point);
        if (!is_better(way, node, context->goal.point)) return true;
        corrected = IS_CORRECTED;
    }
    wendi_node_arrive(node, way.point, way.cost, step->index);
    node->detail = ((portal & WENDI_FAST_PORTAL) | corrected) & INT32_MAX;
    return wendi_heap_push(&context->search.open,
                           way.cost + estimate(context, guide, node, way.gap), index);
}

// False if the pool or the heap is full.
WENDI_INLINE bool expand(wend_fly_context* context, uint32_t index, wendi_fast_phase phase) {
    wendi_search* search = &context->search;
    const wendi_aim* target = &context->fast.aim;
    const expansion step = expansion_of(context, index);
    uint64_t portal_cycles = WENDI_FAST_PORTAL_CYCLES + (phase == WENDI_FAST_GUIDED ? WENDI_FAST_GUIDE_CYCLES : 0);
    context->work.spent += WENDI_FAST_EXPAND_CYCLES + (step.end_portal - step.first_portal) * portal_cycles;

    for (uint32_t i = step.first_portal; i < step.end_portal; i++) {
        const wendi_portal* portal = &target->portals[i];
        uint32_t beyond = wendi_portal_target(portal);
        const wendi_search_node* guide =
            phase == WENDI_FAST_GUIDED ? guide_for(context, beyond) : NULL;
        if (phase == WENDI_FAST_GUIDED && !guide) continue;
        uint32_t next =
            wendi_search_reach(search, phase == WENDI_FAST_COARSE ? beyond | REGION_KEY : beyond);
        if (next == WENDI_NONE) return false;
        if (search->nodes[next].closed) continue;

        wendi_f4 toward = target->point;
        if (guide && guide->parent != WENDI_NONE)
            toward = wendi_node_position(&search->nodes[guide->parent]);
        crossing way = cross(&step, portal, toward);
        if (is_better(way, &search->nodes[next], toward) &&
            !take(context, &step, i, way, next, guide))
            return false;
    }
    return true;
}

static bool expand_directly(wend_fly_context* context, uint32_t index) {
    return expand(context, index, WENDI_FAST_DIRECT);
}

// Expands through only the portals that promise nearly as much as the best. One entry of the heap
// stands for the others, and a search that goes on well never comes back to it.
static bool expand_ahead(wend_fly_context* context, uint32_t index, float slack) {
    wendi_search* search = &context->search;
    const wendi_aim* target = &context->fast.aim;
    const expansion step = expansion_of(context, index);
    uint32_t parent = search->nodes[index].parent;
    uint32_t behind = parent == WENDI_NONE ? WENDI_NONE : search->nodes[parent].key;
    context->work.spent += WENDI_FAST_EXPAND_CYCLES + (step.end_portal - step.first_portal) * WENDI_FAST_GLANCE_CYCLES;

    float best = FLT_MAX, best_left = FLT_MAX;
    for (uint32_t first = step.first_portal; first < step.end_portal; first += PORTAL_BATCH) {
        const wendi_portal* portals = &target->portals[first];
        uint32_t count = wendi_min_u32(step.end_portal - first, PORTAL_BATCH), chosen = 0;
        crossing ways[PORTAL_BATCH];
        float promises[PORTAL_BATCH];
        for (uint32_t i = 0; i < count; i++) {
            ways[i] = cross(&step, &portals[i], target->point);
            promises[i] = wendi_portal_target(&portals[i]) == behind
                              ? FLT_MAX
                              : ways[i].cost + target->weight * ways[i].gap;
            best = wendi_min_f32(best, promises[i]);
        }
        for (uint32_t i = 0; i < count; i++) {
            chosen |= (uint32_t)(promises[i] <= best + slack) << i;
            best_left =
                wendi_min_f32(best_left, promises[i] <= best + slack ? FLT_MAX : promises[i]);
        }
        for (; chosen; chosen &= chosen - 1) {
            uint32_t i = wendi_lowest_bit(chosen);
            uint32_t next = wendi_search_reach(search, wendi_portal_target(&portals[i]));
            context->work.spent += WENDI_FAST_PORTAL_CYCLES - WENDI_FAST_GLANCE_CYCLES;
            if (next == WENDI_NONE) return false;
            if (!search->nodes[next].closed &&
                is_better(ways[i], &search->nodes[next], target->point) &&
                !take(context, &step, first + i, ways[i], next, NULL))
                return false;
        }
    }
    return best_left == FLT_MAX || wendi_heap_push(&search->open, best_left, index | UNFINISHED);
}

// Returns what it added.
static float correct_cost(wend_fly_context* context, wendi_search_node* node) {
    if (context->work.spent >= context->fast.floods_until || node->detail & IS_CORRECTED ||
        node->parent == WENDI_NONE)
        return 0;
    const wendi_search_node* parent = &context->search.nodes[node->parent];
    float detour =
        detour_in(context, parent->key, wendi_node_position(parent), wendi_node_position(node));
    node->detail |= IS_CORRECTED;
    node->cost += detour;
    return detour;
}

WENDI_INLINE float priority_of(const wend_fly_context* context, uint32_t index) {
    const wendi_search_node* node = &context->search.nodes[index];
    float gap = wendi_f4_distance(wendi_node_position(node), context->fast.aim.point);
    const wendi_search_node* guide =
        context->fast.phase == WENDI_FAST_GUIDED ? guide_for(context, node->key) : NULL;
    return node->cost + estimate(context, guide, node, gap);
}

// Raises the weight, and orders the open nodes by it.
static void make_haste(wend_fly_context* context) {
    wendi_search* search = &context->search;
    wendi_fast* state = &context->fast;
    state->haste++;
    plan_haste(context, HASTE_UNITS);
    state->aim = aim_of(context, state->phase);
    wendi_heap* open = &search->open;
    uint32_t count = open->count;
    context->work.spent += (uint64_t)count * WENDI_FAST_REKEY_CYCLES;
    open->count = 0;
    // Each push writes no further than the entry that was just read.
    for (uint32_t i = 1; i <= count; i++) {
        uint32_t entry = (uint32_t)open->entries[i];
        if (entry & UNFINISHED)
            wendi_heap_push(open, priority_of(context, entry ^ UNFINISHED) + AHEAD_SLACK, entry);
    }
    for (uint32_t index = state->first_node; index < search->node_count; index++)
        if (!search->nodes[index].closed) wendi_heap_push(open, priority_of(context, index), index);
}

static wend_status close_region(wend_fly_context* context, uint32_t index) {
    bool is_start = context->search.nodes[index].key ==
                    (region_of(context, context->start.cluster) | REGION_KEY);
    bool has_room = is_start ? begin_phase(context, WENDI_FAST_GUIDED)
                             : expand(context, index, WENDI_FAST_COARSE);
    // A partial path needs clusters.
    if (!has_room && context->allows_partial) has_room = begin_phase(context, WENDI_FAST_DIRECT);
    return has_room ? WEND_PENDING : WEND_OUT_OF_NODES;
}

static wend_status close_cluster(wend_fly_context* context, uint32_t index, float priority) {
    wendi_fast* state = &context->fast;
    bool is_goal = context->search.nodes[index].key == context->goal.cluster;
    wendi_note_closed(context, index, is_goal);
    if (is_goal) return WEND_OK;
    state->expansions_since_nearer =
        context->closest == index ? 0 : state->expansions_since_nearer + 1;
    if (state->is_futile && state->expansions_since_nearer > FUTILE_EXPANSIONS)
        return WEND_UNREACHABLE;

    bool has_room;
    const wendi_search_node* node = &context->search.nodes[index];
    float gap = wendi_f4_distance(wendi_node_position(node), state->aim.point);
    float excess = wendi_max_f32(priority - node->cost - state->aim.weight * gap, 0);
    if (state->phase == WENDI_FAST_GUIDED)
        has_room = expand(context, index, WENDI_FAST_GUIDED);
    else if (context->search.node_count > context->search.node_capacity / 8 * 7 &&
             !state->is_futile && !state->has_tried_regions)
        has_room = begin_phase(context, WENDI_FAST_COARSE);
    else if (state->haste == 0 && excess < FAIR_EXCESS)
        has_room = expand_ahead(context, index, AHEAD_SLACK + excess);
    else
        has_room = expand_directly(context, index);
    return has_room ? WEND_PENDING : WEND_OUT_OF_NODES;
}

static wend_status take_best(wend_fly_context* context) {
    wendi_search* search = &context->search;
    float priority = wendi_heap_least(&search->open);
    uint32_t index = wendi_heap_pop(&search->open);
    if (index & UNFINISHED)
        return expand_directly(context, index ^ UNFINISHED) ? WEND_PENDING : WEND_OUT_OF_NODES;
    wendi_search_node* node = &search->nodes[index];
    if (node->closed) return WEND_PENDING;
    float detour = correct_cost(context, node);
    if (detour > 0) {
        wendi_heap_push(&search->open, priority + detour, index);
        return WEND_PENDING;
    }
    node->closed = 1;
    return context->fast.phase == WENDI_FAST_COARSE ? close_region(context, index)
                                                    : close_cluster(context, index, priority);
}

wend_status wendi_fast_advance(wend_fly_context* context) {
    const wendi_fast* state = &context->fast;
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING && !wendi_must_stop(&context->work)) {
        if (state->haste < MAX_HASTE && context->work.spent > state->hastens_at)
            make_haste(context);
        if (context->search.open.count == 0) return WEND_UNREACHABLE;
        status = take_best(context);
    }
    return status;
}
