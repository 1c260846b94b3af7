#include "runtime/fly/clusters/expand.h"

#include "runtime/fly/clusters/block_flood.h"
#include "runtime/fly/clusters/expansion.h"

// A flood counts steps along the axes; a taut way round is shorter.
#define DETOUR_STEP_LENGTH 0.6F

// In voxels. A way round a split cube that is no longer than this is quicker to find than one
// through.
#define GATE_TOLL 5.0F

enum { PORTAL_BATCH = 32 };

WENDI_INLINE wendi_expansion expansion_of(wendi_fly_query* query, wendi_fast* state,
                                          uint32_t index) {
    const wendi_search_node* node = &query->search.nodes[index];
    uint32_t side = node->key >> WENDI_FRONT_SHIFT;
    return (wendi_expansion){wendi_node_position(node),
                             state->fronts[side].heuristic.point,
                             query,
                             state,
                             &query->flight->graph,
                             &state->fronts[side],
                             index,
                             side,
                             node->cost};
}

WENDI_INLINE wendi_cell_crossing cross(const wendi_expansion* step, const wendi_portal* portal,
                                       wendi_f4 corner) {
    wendi_window window = wendi_narrowed_window(portal, corner, step->query->radius);
    return wendi_cross_at(
        step, wendi_window_crossing(window, wendi_portal_axis(portal), step->from, step->toward));
}

// Landmarks are by cluster, and a part's is not known. The one that promises most stands for it.
static float estimate_for_cell(const wendi_cluster_graph* graph, const wendi_heuristic* heuristic,
                               const wendi_search_node* node, float gap) {
    uint32_t first = wendi_cluster_entered(graph, node);
    float least = wendi_estimate_from(heuristic, first, gap);
    if (wendi_is_among_parts(node))
        for (uint32_t cluster = first + 1;
             cluster < graph->cluster_count &&
             graph->clusters[cluster].cube == graph->clusters[first].cube;
             cluster++)
            least = wendi_min_f32(least, wendi_estimate_from(heuristic, cluster, gap));
    return least + (wendi_kind_of(node) == WENDI_GATE_NODE ? GATE_TOLL : 0);
}

WENDI_INLINE float estimate(const wendi_cluster_graph* graph, const wendi_heuristic* heuristic,
                            const wendi_search_node* node, float gap) {
    return wendi_kind_of(node) == WENDI_CLUSTER_NODE
               ? wendi_estimate_from(heuristic, node->key & WENDI_NODE_INDEX, gap)
               : estimate_for_cell(graph, heuristic, node, gap);
}

float wendi_priority_of(const wendi_fly_query* query, const wendi_fast* state, uint32_t index) {
    const wendi_search_node* node = &query->search.nodes[index];
    const wendi_heuristic* heuristic = &state->fronts[node->key >> WENDI_FRONT_SHIFT].heuristic;
    return node->cost + estimate(&query->flight->graph, heuristic, node,
                                 wendi_f4_distance(wendi_node_position(node), heuristic->point));
}

float wendi_detour_in(wendi_fly_query* query, uint32_t cluster, wendi_f4 from, wendi_f4 to) {
    wendi_cube cube = wendi_cluster_cube(&query->flight->graph.clusters[cluster]);
    if (cube.side > WENDI_BLOCK_SIDE) return 0;
    uint32_t steps = wendi_detour_in_block(&query->flight->tree, wendi_voxel_in_cube(cube, from),
                                           wendi_voxel_in_cube(cube, to), &query->work);
    return (float)steps * DETOUR_STEP_LENGTH;
}

// What a guess at a way's cost leaves out, where that could decide the route. Returns its flag.
static uint32_t add_true_costs(const wendi_expansion* step, const wendi_search_node* node,
                               wendi_cell_crossing* way) {
    wendi_fly_query* query = step->query;
    if (query->weighs_costs) {
        way->cost +=
            wendi_airspace_extra_cost(&query->airspace, step->from, way->point, &query->work);
        return 0;
    }
    const wendi_search_node* parent = &query->search.nodes[step->index];
    if (wendi_kind_of(parent) != WENDI_CLUSTER_NODE || wendi_kind_of(node) != WENDI_CLUSTER_NODE)
        return 0;
    way->cost += wendi_detour_in(query, parent->key & WENDI_NODE_INDEX, step->from, way->point);
    if (node->key == step->front->goal_key)
        way->cost += wendi_detour_in(query, node->key & WENDI_NODE_INDEX, way->point,
                                     step->state->ends[!step->side].point);
    return WENDI_IS_CORRECTED;
}

// Makes a way the best into the node `index`, if it is.
WENDI_INLINE bool take(const wendi_expansion* step, uint32_t index, uint32_t detail,
                       wendi_cell_crossing way) {
    wendi_fly_query* query = step->query;
    wendi_search_node* node = &query->search.nodes[index];
    if (!wendi_is_better_way(step, way, node)) return true;
    // A guess must not displace a true cost.
    if (query->weighs_costs ||
        ((node->detail & WENDI_IS_CORRECTED || node->key == step->front->goal_key) &&
         query->work.spent < step->state->floods_until)) {
        detail |= add_true_costs(step, node, &way);
        if (!wendi_is_better_way(step, way, node)) return true;
    }
    query->work.spent += WENDI_FAST_ESTIMATE_CYCLES;
    if (step->graph->more_landmarks) query->work.spent += WENDI_FAST_MORE_LANDMARKS_CYCLES;
    wendi_node_arrive(node, way.point, way.cost, step->index);
    node->detail = detail & INT32_MAX;
    return wendi_heap_push(&step->front->open,
                           way.cost + estimate(step->graph, &step->front->heuristic, node, way.gap),
                           index);
}

// The open node with that key, WENDI_SHUT, or WENDI_NONE if the pool is full.
WENDI_INLINE uint32_t reach(const wendi_expansion* step, uint32_t key) {
    wendi_search* search = &step->query->search;
    uint32_t head = wendi_search_bucket(search, key), index = wendi_find_node(step, head, key);
    if (index == WENDI_NONE) return wendi_search_add(search, head, key);
    return search->nodes[index].closed ? WENDI_SHUT : index;
}

// A bead is never split: the stitch into it is open, or it is not.
static bool can_stitch(const wendi_expansion* step, uint32_t portal, uint32_t bead) {
    const wendi_splitter* splitter = &step->state->splitter;
    wendi_voxel hub = wendi_cluster_hub(step->graph, bead);
    if (!wendi_cube_holds(splitter->within, hub)) return false;
    if (!splitter->air) return true;
    uint32_t owner = wendi_portal_owner(step->graph, portal);
    wendi_voxel from =
        step->graph->places[owner].is_bead ? wendi_cluster_hub(step->graph, owner) : hub;
    return !wendi_airspace_exceeds(splitter->air, wendi_voxel_centre(from), wendi_voxel_centre(hub),
                                   FLT_MAX, splitter->work);
}

static uint32_t reach_any_cell(const wendi_expansion* step, uint32_t portal, uint32_t cluster) {
    uint32_t key = wendi_node_key(step->side, WENDI_CLUSTER_NODE, cluster);
    bool is_bead = wendi_portal_axis(&step->graph->portals[portal]) == WENDI_STITCH &&
                   step->graph->places[cluster].is_bead;
    if (is_bead && !can_stitch(step, portal, cluster)) return WENDI_SHUT;
    uint32_t index = wendi_find_node(step, wendi_search_bucket(&step->query->search, key), key);
    if (index != WENDI_NONE) return step->query->search.nodes[index].closed ? WENDI_SHUT : index;
    // A district must not hide a cluster in which the fronts can meet.
    if (step->state->front_count == 1 ||
        wendi_find_cell(&step->query->search, key ^ 1U << WENDI_FRONT_SHIFT, 0) == WENDI_NONE)
        key = wendi_coarsest_cell(step->query, step->state, step->side, cluster);
    if ((key >> WENDI_KIND_SHIFT & 3) == WENDI_DISTRICT_NODE) {
        wendi_cube cube = wendi_district_cube(&step->graph->districts[key & WENDI_NODE_INDEX]);
        return wendi_cube_holds(step->state->splitter.within, cube.corner) ? reach(step, key)
                                                                           : WENDI_SHUT;
    }
    if (is_bead) return reach(step, key);
    switch (wendi_classify_cube(&step->state->splitter,
                                wendi_cluster_cube(&step->graph->clusters[cluster]))) {
    case WENDI_CUBE_EVEN: return reach(step, key);
    case WENDI_CUBE_SPLIT: return reach(step, wendi_node_key(step->side, WENDI_GATE_NODE, portal));
    default: return WENDI_SHUT;
    }
}

// As `reach`, for the cell beyond a portal.
WENDI_INLINE uint32_t reach_beyond(const wendi_expansion* step, uint32_t portal) {
    uint32_t cluster = wendi_portal_target(&step->graph->portals[portal]);
    return step->state->is_plain
               ? reach(step, wendi_node_key(step->side, WENDI_CLUSTER_NODE, cluster))
               : reach_any_cell(step, portal, cluster);
}

WENDI_INLINE bool is_bead_among_parts(const wendi_cluster_graph* graph, const wendi_fast* state,
                                      uint32_t cluster) {
    return !state->is_plain && graph->places[cluster].is_bead;
}

static bool expand_cluster(const wendi_expansion* step, uint32_t index) {
    const wendi_cluster* cluster = &step->graph->clusters[index];
    wendi_f4 corner = wendi_voxel_corner(wendi_cluster_corner(cluster));
    uint32_t first = cluster->first_portal, end = cluster[1].first_portal;
    step->query->work.spent += (uint64_t)(end - first) * WENDI_FAST_PORTAL_CYCLES;
    for (uint32_t i = first; i < end; i++) {
        const wendi_portal* portal = &step->graph->portals[i];
        if (portal->width <= step->query->girth) continue;
        uint32_t next = reach_beyond(step, i);
        if (next == WENDI_SHUT) continue;
        if (next == WENDI_NONE || !take(step, next, i, cross(step, portal, corner))) return false;
    }
    return !is_bead_among_parts(step->graph, step->state, index) || wendi_leave_thread(step, index);
}

bool wendi_expand_partially(wendi_fly_query* query, wendi_fast* state, uint32_t index,
                            float slack) {
    const wendi_expansion step = expansion_of(query, state, index);
    const wendi_search_node* node = &query->search.nodes[index];
    if (is_bead_among_parts(step.graph, state, node->key & WENDI_NODE_INDEX))
        return wendi_expand(query, state, index);
    const wendi_cluster* cluster = &step.graph->clusters[node->key & WENDI_NODE_INDEX];
    wendi_f4 corner = wendi_voxel_corner(wendi_cluster_corner(cluster));
    uint32_t end = cluster[1].first_portal;
    uint32_t behind =
        node->parent == WENDI_NONE ? WENDI_NONE : query->search.nodes[node->parent].key & INT32_MAX;
    query->work.spent += WENDI_FAST_EXPAND_CYCLES +
                         (uint64_t)(end - cluster->first_portal) * WENDI_FAST_SCORE_CYCLES;

    float best = FLT_MAX, best_left = FLT_MAX, weight = step.front->heuristic.weight;
    for (uint32_t first = cluster->first_portal; first < end; first += PORTAL_BATCH) {
        const wendi_portal* portals = &step.graph->portals[first];
        uint32_t count = wendi_min_u32(end - first, PORTAL_BATCH), chosen = 0;
        wendi_cell_crossing ways[PORTAL_BATCH];
        float priorities[PORTAL_BATCH];
        for (uint32_t i = 0; i < count; i++) {
            ways[i] = cross(&step, &portals[i], corner);
            bool is_shut =
                (wendi_portal_target(&portals[i]) == behind) | (portals[i].width <= query->girth);
            priorities[i] = is_shut ? FLT_MAX : ways[i].cost + weight * ways[i].gap;
            best = wendi_min_f32(best, priorities[i]);
        }
        if (best == FLT_MAX) continue;
        for (uint32_t i = 0; i < count; i++) {
            chosen |= (uint32_t)(priorities[i] <= best + slack) << i;
            best_left =
                wendi_min_f32(best_left, priorities[i] <= best + slack ? FLT_MAX : priorities[i]);
        }
        for (; chosen; chosen &= chosen - 1) {
            uint32_t i = wendi_lowest_bit(chosen), next = reach_beyond(&step, first + i);
            query->work.spent += WENDI_FAST_PORTAL_CYCLES - WENDI_FAST_SCORE_CYCLES;
            if (next == WENDI_SHUT) continue;
            if (next == WENDI_NONE || !take(&step, next, first + i, ways[i])) return false;
        }
    }
    return best_left == FLT_MAX ||
           wendi_heap_push(&step.front->open, best_left, index | WENDI_UNFINISHED);
}

uint32_t wendi_reach_beyond(const wendi_expansion* step, uint32_t portal) {
    return reach_beyond(step, portal);
}

bool wendi_take_way(const wendi_expansion* step, uint32_t index, uint32_t detail,
                    wendi_cell_crossing way) {
    return take(step, index, detail, way);
}

bool wendi_leave_by(const wendi_expansion* step, uint32_t cluster, uint32_t portal) {
    step->query->work.spent += WENDI_FAST_EXIT_CYCLES;
    uint32_t next = reach_beyond(step, portal);
    return next == WENDI_SHUT ||
           (next != WENDI_NONE &&
            take(step, next, portal,
                 wendi_cross_at(step, wendi_gate_of(step->graph, cluster, portal))));
}

bool wendi_promote(wendi_fly_query* query, wendi_fast* state, uint32_t index, uint32_t key) {
    const wendi_search_node* node = &query->search.nodes[index];
    wendi_expansion step = expansion_of(query, state, index);
    wendi_cell_crossing way = wendi_cross_at(&step, step.from);
    step.index = node->parent;
    uint32_t next = reach(&step, key);
    return next == WENDI_SHUT ||
           (next != WENDI_NONE && take(&step, next, node->detail & WENDI_NODE_INDEX, way));
}

bool wendi_expand(wendi_fly_query* query, wendi_fast* state, uint32_t index) {
    wendi_expansion step = expansion_of(query, state, index);
    const wendi_search_node* node = &query->search.nodes[index];
    query->work.spent += WENDI_FAST_EXPAND_CYCLES;
    switch (wendi_kind_of(node)) {
    case WENDI_CLUSTER_NODE: return expand_cluster(&step, node->key & WENDI_NODE_INDEX);
    case WENDI_DISTRICT_NODE: return wendi_expand_district(&step, node->key & WENDI_NODE_INDEX);
    case WENDI_GATE_NODE:
        return wendi_is_among_parts(node) ? wendi_expand_block_gate(&step)
                                          : wendi_expand_gate(&step, node->key & WENDI_NODE_INDEX);
    default: return wendi_expand_part(&step);
    }
}
