// Refines the corridor that the cluster search found into a route, from its end back to the start.
// It tries the longest spans first, and pins the route to a portal only where a ray fails.
#include "runtime/fly/clusters/block_flood.h"
#include "runtime/fly/clusters/fast.h"

#define OBSTACLE_PULL 0.02F

// In a node's `detail`: the route passes through its position, on the portal that it was entered
// by.
#define PINNED (WENDI_FAST_PORTAL + 1)

static void begin_trace(wendi_fly_query* query, wendi_fast* state) {
    wendi_search_node *nodes = query->search.nodes, *end = &nodes[query->closest], *node = end;
    for (; node->parent != WENDI_NONE; node = &nodes[node->parent])
        node->detail &= WENDI_FAST_PORTAL;
    node->detail = PINNED; // the start
    // A partial route ends at the portal into its last cluster.
    state->next_node = query->is_partial ? end->parent : query->closest;
    wendi_polyline_add(&query->route,
                       query->is_partial ? wendi_node_position(end) : query->goal.point);
}

// Pins the portal that most lengthens the way from `from` to `to`, of those from the node `first`
// up to the pinned node `last`.
static void pin_worst(wendi_fly_query* query, uint32_t first, uint32_t last, wendi_f4 from,
                      wendi_f4 to) {
    const wendi_cluster_graph* graph = &query->size->graph;
    wendi_search_node *nodes = query->search.nodes, *worst_node = &nodes[first];
    float worst = -INFINITY;
    wendi_f4 worst_point = from;
    query->work.spent += WENDI_REFINE_PORTAL_CYCLES;
    for (uint32_t index = first; index != last; index = nodes[index].parent) {
        wendi_search_node* node = &nodes[index];
        WENDI_ASSERT(node->closed && node->parent != WENDI_NONE && !(node->detail & PINNED));
        query->work.spent += WENDI_REFINE_PORTAL_CYCLES;
        const wendi_portal* portal = &graph->portals[node->detail];
        const wendi_cluster* left = &graph->clusters[nodes[node->parent].key];
        wendi_window window =
            wendi_portal_window(portal, wendi_voxel_corner(wendi_cluster_corner(left)));
        wendi_f4 point = wendi_window_crossing(window, wendi_portal_axis(portal), from, to);
        // Among portals that barely bend the way, the one by the obstacle is the one that helps.
        float length = wendi_f4_distance(from, point) + wendi_f4_distance(point, to) -
                       OBSTACLE_PULL * wendi_f4_distance(point, query->sight.obstacle);
        if (length <= worst) continue;
        worst = length;
        worst_node = node;
        worst_point = point;
    }
    wendi_node_arrive(worst_node, worst_point, worst_node->cost, worst_node->parent);
    worst_node->detail |= PINNED;
}

static bool cross_cluster(wendi_fly_query* query, uint32_t index, wendi_f4 from, wendi_f4 to) {
    const wendi_flier_size* size = query->size;
    const wendi_search_node* node = &query->search.nodes[index];
    const wendi_cluster* cluster = &size->graph.clusters[node->key];
    wendi_voxel first =
        index == query->closest ? query->goal.voxel : wendi_voxel_inside(cluster, from);
    wendi_voxel last =
        node->parent == WENDI_NONE ? query->start.voxel : wendi_voxel_inside(cluster, to);
    if (size->graph.places[node->key].seed == WENDI_WHOLE_CUBE)
        return wendi_cross_cube(query, NULL, first, last);
    wendi_block free_voxels = wendi_block_free(&size->tree, first);
    return wendi_cross_cube(query, &free_voxels, first, last);
}

bool wendi_fast_trace(wendi_fly_query* query, wendi_fast* state) {
    wendi_polyline* route = &query->route;
    const wendi_search_node* nodes = query->search.nodes;
    if (route->count == 0) begin_trace(query, state);
    uint32_t first = state->next_node, pinned = first;
    if (first == WENDI_NONE) {
        query->closest = WENDI_NONE;
        return true;
    }
    while (!(nodes[pinned].detail & PINNED)) pinned = nodes[pinned].parent;
    wendi_f4 from = route->points[route->count - 1], to = wendi_node_position(&nodes[pinned]);
    // The ray from end to end has failed already.
    bool is_whole = first == query->closest && nodes[pinned].parent == WENDI_NONE;
    if (is_whole || !wendi_sees(&query->sight, from, to)) {
        if (pinned != first) {
            pin_worst(query, first, pinned, from, to);
            return true;
        }
        if (!cross_cluster(query, first, from, to)) return false;
    }
    wendi_polyline_add(route, to);
    state->next_node = nodes[pinned].parent;
    return true;
}
