#include "runtime/fly/clusters/expand.h"

#include "runtime/fly/clusters/block_flood.h"

// A flood counts steps along the axes; a taut way round is shorter.
#define DETOUR_STEP_LENGTH 0.6F

// In place of a node: there is nothing to enter.
#define SHUT (WENDI_NONE - 1)

enum { PORTAL_BATCH = 32 };

typedef struct expansion {
    wendi_f4 from, toward;
    wendi_fly_query* query;
    wendi_fast* state;
    const wendi_cluster_graph* graph;
    wendi_front* front;
    uint32_t index, side;
    float cost;
} expansion;

// Where a way from a node crosses into a cell, which is `gap` from the goal.
typedef struct crossing {
    wendi_f4 point;
    float cost, gap;
} crossing;

WENDI_INLINE expansion expansion_of(wendi_fly_query* query, wendi_fast* state, uint32_t index) {
    const wendi_search_node* node = &query->search.nodes[index];
    uint32_t side = node->key >> WENDI_FRONT_SHIFT;
    return (expansion){wendi_node_position(node),
                       state->fronts[side].heuristic.point,
                       query,
                       state,
                       &query->flight->graph,
                       &state->fronts[side],
                       index,
                       side,
                       node->cost};
}

WENDI_INLINE crossing cross_at(const expansion* step, wendi_f4 point) {
    return (crossing){point, step->cost + wendi_f4_distance(step->from, point),
                      wendi_f4_distance(point, step->toward)};
}

WENDI_INLINE crossing cross(const expansion* step, const wendi_portal* portal, wendi_f4 corner) {
    wendi_window window = wendi_narrowed_window(portal, corner, step->query->radius);
    return cross_at(
        step, wendi_window_crossing(window, wendi_portal_axis(portal), step->from, step->toward));
}

// Two ways into a cell end at different points, so they are compared further on.
WENDI_INLINE bool is_better(const expansion* step, crossing way, const wendi_search_node* node) {
    return node->parent == WENDI_NONE ||
           way.cost <
               node->cost + wendi_f4_distance(wendi_node_position(node), step->toward) - way.gap;
}

// Landmarks are by cluster, and a part's is not known. The one that promises most stands for it.
static float estimate_for_cell(const wendi_cluster_graph* graph, const wendi_heuristic* heuristic,
                               const wendi_search_node* node, float gap) {
    if (wendi_kind_of(node) != WENDI_PART_NODE)
        return wendi_estimate_from(
            heuristic, wendi_portal_target(&graph->portals[node->detail & WENDI_NODE_INDEX]), gap);
    wendi_cluster_run run = wendi_clusters_with(graph, wendi_part_of(node).cluster);
    float least = FLT_MAX;
    for (uint32_t cluster = run.first; cluster < run.end; cluster++)
        least = wendi_min_f32(least, wendi_estimate_from(heuristic, cluster, gap));
    return least;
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
static uint32_t add_true_costs(const expansion* step, const wendi_search_node* node,
                               crossing* way) {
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
        way->cost += wendi_detour_in(query, node->key & WENDI_NODE_INDEX, way->point, step->toward);
    return WENDI_IS_CORRECTED;
}

// Makes a way the best into the node `index`, if it is.
WENDI_INLINE bool take(const expansion* step, uint32_t index, uint32_t detail, crossing way) {
    wendi_fly_query* query = step->query;
    wendi_search_node* node = &query->search.nodes[index];
    if (!is_better(step, way, node)) return true;
    // A guess must not displace a true cost.
    if (query->weighs_costs ||
        ((node->detail & WENDI_IS_CORRECTED || node->key == step->front->goal_key) &&
         query->work.spent < step->state->floods_until)) {
        detail |= add_true_costs(step, node, &way);
        if (!is_better(step, way, node)) return true;
    }
    wendi_node_arrive(node, way.point, way.cost, step->index);
    node->detail = detail & INT32_MAX;
    return wendi_heap_push(&step->front->open,
                           way.cost + estimate(step->graph, &step->front->heuristic, node, way.gap),
                           index);
}

// Of this search, and not of the route that it refines.
WENDI_INLINE uint32_t find(const expansion* step, uint32_t head, uint32_t key) {
    uint32_t index = wendi_search_match(&step->query->search, head, key);
    return index < step->state->first_node ? WENDI_NONE : index;
}

// The open node with that key, SHUT, or WENDI_NONE if the pool is full.
WENDI_INLINE uint32_t reach(const expansion* step, uint32_t key) {
    wendi_search* search = &step->query->search;
    uint32_t head = wendi_search_bucket(search, key), index = find(step, head, key);
    if (index == WENDI_NONE) return wendi_search_add(search, head, key);
    return search->nodes[index].closed ? SHUT : index;
}

// Whether a district may hold something that its exits know nothing of.
static bool is_suspect(const wendi_fast* state, uint32_t front, wendi_cube cube) {
    return wendi_cube_holds(cube, state->fronts[front].hub) ||
           wendi_classify_cube(&state->splitter, cube) != WENDI_CUBE_EVEN;
}

uint32_t wendi_coarsest_cell(const wendi_fly_query* query, const wendi_fast* state, uint32_t front,
                             uint32_t cluster) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    uint32_t key = wendi_node_key(front, WENDI_CLUSTER_NODE, cluster);
    if (state->grain == 0) return key;
    uint32_t index = graph->places[cluster].district;
    wendi_width width = graph->places[cluster].district_width;
    for (uint32_t level = 1; level <= state->grain && index != WENDI_NONE && width > query->girth;
         level++) {
        const wendi_district* district = &graph->districts[index];
        state->splitter.work->spent += WENDI_FAST_DISTRICT_CYCLES;
        if (is_suspect(state, front, wendi_district_cube(district))) break;
        key = wendi_node_key(front, WENDI_DISTRICT_NODE, index);
        index = district->district;
        width = district->district_width;
    }
    return key;
}

static uint32_t reach_any_cell(const expansion* step, uint32_t portal, uint32_t cluster) {
    uint32_t key = wendi_node_key(step->side, WENDI_CLUSTER_NODE, cluster);
    uint32_t index = find(step, wendi_search_bucket(&step->query->search, key), key);
    if (index != WENDI_NONE) return step->query->search.nodes[index].closed ? SHUT : index;
    key = wendi_coarsest_cell(step->query, step->state, step->side, cluster);
    if ((key >> WENDI_KIND_SHIFT & 3) == WENDI_DISTRICT_NODE) {
        wendi_cube cube = wendi_district_cube(&step->graph->districts[key & WENDI_NODE_INDEX]);
        return wendi_cube_holds(step->state->splitter.within, cube.corner) ? reach(step, key)
                                                                           : SHUT;
    }
    switch (wendi_classify_cube(&step->state->splitter,
                                wendi_cluster_cube(&step->graph->clusters[cluster]))) {
    case WENDI_CUBE_EVEN: return reach(step, key);
    case WENDI_CUBE_SPLIT: return reach(step, wendi_node_key(step->side, WENDI_GATE_NODE, portal));
    default: return SHUT;
    }
}

// As `reach`, for the cell beyond a portal.
WENDI_INLINE uint32_t reach_beyond(const expansion* step, uint32_t portal) {
    uint32_t cluster = wendi_portal_target(&step->graph->portals[portal]);
    return step->state->is_plain
               ? reach(step, wendi_node_key(step->side, WENDI_CLUSTER_NODE, cluster))
               : reach_any_cell(step, portal, cluster);
}

static bool expand_cluster(const expansion* step, uint32_t index) {
    const wendi_cluster* cluster = &step->graph->clusters[index];
    wendi_f4 corner = wendi_voxel_corner(wendi_cluster_corner(cluster));
    uint32_t first = cluster->first_portal, end = cluster[1].first_portal;
    step->query->work.spent += (uint64_t)(end - first) * WENDI_FAST_PORTAL_CYCLES;
    for (uint32_t i = first; i < end; i++) {
        const wendi_portal* portal = &step->graph->portals[i];
        if (portal->width <= step->query->girth) continue;
        uint32_t next = reach_beyond(step, i);
        if (next == SHUT) continue;
        if (next == WENDI_NONE || !take(step, next, i, cross(step, portal, corner))) return false;
    }
    return true;
}

bool wendi_expand_partially(wendi_fly_query* query, wendi_fast* state, uint32_t index,
                            float slack) {
    const expansion step = expansion_of(query, state, index);
    const wendi_search_node* node = &query->search.nodes[index];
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
        crossing ways[PORTAL_BATCH];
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
            if (next == SHUT) continue;
            if (next == WENDI_NONE || !take(&step, next, first + i, ways[i])) return false;
        }
    }
    return best_left == FLT_MAX ||
           wendi_heap_push(&step.front->open, best_left, index | WENDI_UNFINISHED);
}

// The district of that level round a cluster, or WENDI_NONE.
static uint32_t district_above(const wendi_cluster_graph* graph, uint32_t cluster, uint32_t level) {
    uint32_t district = graph->places[cluster].district;
    for (; level > 1 && district != WENDI_NONE; level--)
        district = graph->districts[district].district;
    return district;
}

static bool leave_by(const expansion* step, uint32_t cluster, uint32_t portal) {
    step->query->work.spent += WENDI_FAST_EXIT_CYCLES;
    uint32_t next = reach_beyond(step, portal);
    return next == SHUT ||
           (next != WENDI_NONE &&
            take(step, next, portal, cross_at(step, wendi_gate_of(step->graph, cluster, portal))));
}

// Whether a portal leads out of the district `top`.
static bool leaves(const expansion* step, uint32_t top, uint32_t portal) {
    step->query->work.spent += WENDI_FAST_DISTRICT_CYCLES;
    return district_above(step->graph, wendi_portal_target(&step->graph->portals[portal]),
                          step->graph->districts[top].level) != top;
}

// Leaves `top` by the exits of one of its districts. Sets `*needs_more` if one way into some
// neighbour is not enough.
static bool take_exits(const expansion* step, uint32_t top, uint32_t index, bool* needs_more) {
    const wendi_cluster_graph* graph = step->graph;
    const wendi_district* district = &graph->districts[index];
    for (uint32_t i = district->first_exit; i < district[1].first_exit; i++) {
        const wendi_district_exit* way = &graph->exits[i];
        if (index != top && !leaves(step, top, way->portal)) continue;
        uint32_t beyond = district_above(graph, wendi_portal_target(&graph->portals[way->portal]),
                                         district->level);
        if (beyond == WENDI_NONE) continue;
        if (is_suspect(step->state, step->side, wendi_district_cube(&graph->districts[beyond])))
            *needs_more = true;
        else if (way->width > step->query->girth && !leave_by(step, way->cluster, way->portal))
            return false;
    }
    return true;
}

// Leaves `top` by every portal of one of its districts' clusters.
static bool take_portals(const expansion* step, uint32_t top, uint32_t index) {
    const wendi_cluster_graph* graph = step->graph;
    wendi_width girth = step->query->girth;
    const wendi_district* district = &graph->districts[index];
    for (uint32_t child = district->first_child; child < district->end_child; child++) {
        step->query->work.spent += WENDI_FAST_CHILD_CYCLES;
        if (graph->places[child].district != index || graph->places[child].district_width <= girth)
            continue;
        for (uint32_t i = graph->clusters[child].first_portal;
             i < graph->clusters[child + 1].first_portal; i++) {
            step->query->work.spent += WENDI_FAST_CHILD_CYCLES;
            uint32_t target = wendi_portal_target(&graph->portals[i]);
            if (graph->portals[i].width <= girth || graph->places[target].district == index)
                continue;
            uint32_t beyond = graph->places[target].district;
            if (beyond != WENDI_NONE && leaves(step, top, i) &&
                is_suspect(step->state, step->side,
                           wendi_district_cube(&graph->districts[beyond])) &&
                !leave_by(step, child, i))
                return false;
        }
    }
    return true;
}

// Toward a suspect neighbour, a district is left by the exits of its children instead.
static bool expand_district(const expansion* step, uint32_t top) {
    const wendi_district* districts = step->graph->districts;
    uint32_t parents[WENDI_DISTRICT_LEVELS], children[WENDI_DISTRICT_LEVELS], depth = 0;
    for (uint32_t index = top; index != WENDI_NONE;) {
        bool needs_more = false;
        if (!take_exits(step, top, index, &needs_more)) return false;
        if (needs_more && districts[index].level == 1) {
            if (!take_portals(step, top, index)) return false;
        } else if (needs_more) {
            parents[depth] = index;
            children[depth++] = districts[index].first_child;
        }
        for (index = WENDI_NONE; index == WENDI_NONE && depth > 0;) {
            uint32_t parent = parents[depth - 1], child = children[depth - 1]++;
            step->query->work.spent += WENDI_FAST_CHILD_CYCLES;
            if (child >= districts[parent].end_child)
                depth--;
            else if (districts[child].district == parent &&
                     districts[child].district_width > step->query->girth)
                index = child;
        }
    }
    return true;
}

bool wendi_promote(wendi_fly_query* query, wendi_fast* state, uint32_t index, uint32_t key) {
    const wendi_search_node* node = &query->search.nodes[index];
    expansion step = expansion_of(query, state, index);
    crossing way = cross_at(&step, step.from);
    step.index = node->parent;
    uint32_t next = reach(&step, key);
    return next == SHUT ||
           (next != WENDI_NONE && take(&step, next, node->detail & WENDI_NODE_INDEX, way));
}

static bool enter_part(const expansion* step, wendi_split_cell cell, wendi_f4 point) {
    wendi_search* search = &step->query->search;
    uint32_t key = wendi_part_key(step->side, cell), head = wendi_search_bucket(search, key);
    uint32_t index = find(step, head, key);
    while (index != WENDI_NONE && wendi_part_of(&search->nodes[index]).part != cell.part)
        index = find(step, search->nodes[index].next_in_bucket, key);
    if (index == WENDI_NONE) index = wendi_search_add(search, head, key);
    return index != WENDI_NONE &&
           (search->nodes[index].closed || take(step, index, cell.part, cross_at(step, point)));
}

static bool sees_gate(const expansion* step, wendi_voxel voxel, wendi_f4 gate) {
    step->query->sight.most_cost = FLT_MAX;
    return wendi_sees(&step->query->sight, wendi_voxel_centre(voxel), gate);
}

// Settles which voxel the way goes through the portal to, and enters its part.
static bool expand_gate(expansion* step, uint32_t portal) {
    uint32_t cluster = wendi_portal_target(&step->graph->portals[portal]);
    wendi_cube cube = wendi_cluster_cube(&step->graph->clusters[cluster]);
    wendi_f4 gate = wendi_gate_of(step->graph, wendi_portal_owner(step->graph, portal), portal);
    wendi_voxel voxel = wendi_voxel_in_cube(cube, step->from);
    wendi_splitter* splitter = &step->state->splitter;
    wendi_split_cell cell;
    if (!sees_gate(step, voxel, gate) || !wendi_split_cell_at(splitter, cluster, voxel, &cell)) {
        voxel = wendi_voxel_in_cube(cube, gate);
        if (!wendi_split_cell_at(splitter, cluster, voxel, &cell)) return true;
    }
    wendi_search_node* node = &step->query->search.nodes[step->index];
    step->cost += wendi_f4_distance(step->from, wendi_voxel_centre(voxel));
    step->from = wendi_voxel_centre(voxel);
    wendi_node_arrive(node, step->from, step->cost, node->parent);
    return enter_part(step, cell, step->from);
}

static bool offer_part(void* user, const wendi_split_portal* portal) {
    const expansion* step = user;
    step->query->work.spent += WENDI_SPLIT_PORTAL_CYCLES;
    return enter_part(step, portal->cell,
                      wendi_split_portal_point(portal, step->from, step->toward));
}

// Leaves a part for a cube that is not split, from one of its voxels that has the gate in view.
static bool leave_part(const expansion* step, const wendi_cell_shape* shape, wendi_cube cube,
                       uint32_t index) {
    const wendi_portal* portal = &step->graph->portals[index];
    wendi_f4 corner = wendi_voxel_corner(cube.corner), gate = wendi_portal_gate(portal, corner);
    wendi_window window = wendi_narrowed_window(portal, corner, step->query->radius);
    wendi_voxel at_gate = wendi_voxel_in_cube(cube, gate);
    wendi_f4 best =
        wendi_window_crossing(window, wendi_portal_axis(portal), step->from, step->toward);
    wendi_voxel voxel = wendi_voxel_in_cube(shape->cube, best);
    bool has_gate = wendi_shape_holds(shape, at_gate);
    wendi_f4 centre = wendi_voxel_centre(voxel);
    bool has_window =
        wendi_shape_holds(shape, voxel) &&
        wendi_f4_distance_squared(centre, wendi_f4_clamp(centre, window.low, window.high)) < 1;
    if (!has_gate && !has_window) return true;
    step->query->work.spent += WENDI_SPLIT_PORTAL_CYCLES;
    if (wendi_classify_cube(
            &step->state->splitter,
            wendi_cluster_cube(&step->graph->clusters[wendi_portal_target(portal)])) !=
        WENDI_CUBE_EVEN)
        return true;
    uint32_t next = reach_beyond(step, index);
    if (next == SHUT || next == WENDI_NONE) return next == SHUT;
    if (has_window && is_better(step, cross_at(step, centre), &step->query->search.nodes[next]) &&
        sees_gate(step, voxel, gate))
        return take(step, next, index, cross_at(step, centre));
    return !has_gate || take(step, next, index, cross_at(step, wendi_voxel_centre(at_gate)));
}

static bool expand_part(expansion* step, wendi_split_cell cell) {
    wendi_splitter* splitter = &step->state->splitter;
    wendi_cell_shape shape = wendi_shape_of_cell(splitter, cell);
    uint32_t faces = 0;
    if (!wendi_visit_split_portals(splitter, cell.cluster, &shape, offer_part, step, &faces))
        return false;
    if (!faces) return true;
    const wendi_cluster* clusters = step->graph->clusters;
    wendi_cube cube = wendi_cluster_cube(&clusters[cell.cluster]);
    uint32_t end = clusters[wendi_clusters_with(step->graph, cell.cluster).end].first_portal;
    for (uint32_t i = clusters[cell.cluster].first_portal; i < end; i++) {
        const wendi_portal* portal = &step->graph->portals[i];
        step->query->work.spent += WENDI_FAST_CHILD_CYCLES;
        if (faces >> (2 * wendi_portal_axis(portal) + (portal->plane != 0)) & 1 &&
            portal->width > step->query->girth && !leave_part(step, &shape, cube, i))
            return false;
    }
    return true;
}

bool wendi_expand(wendi_fly_query* query, wendi_fast* state, uint32_t index) {
    expansion step = expansion_of(query, state, index);
    const wendi_search_node* node = &query->search.nodes[index];
    query->work.spent += WENDI_FAST_EXPAND_CYCLES;
    switch (wendi_kind_of(node)) {
    case WENDI_CLUSTER_NODE: return expand_cluster(&step, node->key & WENDI_NODE_INDEX);
    case WENDI_DISTRICT_NODE: return expand_district(&step, node->key & WENDI_NODE_INDEX);
    case WENDI_GATE_NODE: return expand_gate(&step, node->key & WENDI_NODE_INDEX);
    default: return expand_part(&step, wendi_part_of(node));
    }
}
