// Threads a route through the corridor that the cluster search found. It tries the longest spans
// first, and pins the route to a portal only where a ray fails.
#include "runtime/fly/clusters/block_flood.h"
#include "runtime/fly/context.h"


#define OBSTACLE_PULL 0.02F

// Gates reuse the search's heap. Gate 0 is the route's end and the last gate is the start; each one
// between is the portal by which a node was entered, and keeps its point in that node.
#define PINNED (1ULL << 32)

static void list_gates(wend_fly_context* context) {
    uint64_t* gates = context->search.open.entries;
    uint32_t count = 1;
    for (uint32_t index = context->closest; index != WENDI_NONE;
         index = context->search.nodes[index].parent)
        gates[count++] = index;
    gates[count - 1] |= PINNED;
    // A partial route ends at the portal into its last cluster.
    context->fast = (wendi_fast){.gate_count = count, .threaded = context->is_partial};
    wendi_route_add(&context->route,
                    context->is_partial
                        ? wendi_node_position(&context->search.nodes[context->closest])
                        : context->goal.point);
}

static wendi_search_node* gate_node(const wend_fly_context* context, uint32_t gate) {
    return &context->search.nodes[(uint32_t)context->search.open.entries[gate]];
}

// Pins the gate that most lengthens the way from `from` to `to`, of those between `first` and
// `last`.
static void pin_worst(wend_fly_context* context, uint32_t first, uint32_t last, wendi_f4 from,
                      wendi_f4 to) {
    const wendi_cluster_graph* graph = &context->size->graph;
    float worst = -INFINITY;
    uint32_t worst_gate = first + 1;
    wendi_f4 worst_point = from;
    for (uint32_t gate = first + 1; gate < last; gate++) {
        const wendi_portal* portal =
            &graph->portals[gate_node(context, gate)->detail & WENDI_FAST_PORTAL];
        const wendi_cluster* left = &graph->clusters[gate_node(context, gate + 1)->key];
        wendi_window window =
            wendi_portal_window(portal, wendi_voxel_corner(wendi_cluster_corner(left)));
        wendi_f4 point = wendi_window_crossing(window, wendi_portal_axis(portal), from, to);
        // Among gates that barely bend the way, the one by the obstacle is the one that helps.
        float length = wendi_f4_distance(from, point) + wendi_f4_distance(point, to) -
                       OBSTACLE_PULL * wendi_f4_distance(point, context->sight.obstacle);
        if (length <= worst) continue;
        worst = length;
        worst_gate = gate;
        worst_point = point;
    }
    wendi_search_node* node = gate_node(context, worst_gate);
    wendi_node_arrive(node, worst_point, node->cost, node->parent);
    context->search.open.entries[worst_gate] |= PINNED;
    context->work.spent += (uint64_t)(last - first) * WENDI_REFINE_GATE_CYCLES;
}

// Crosses the one cluster that lies between a gate and the next.
static bool cross_cluster(wend_fly_context* context, uint32_t gate, wendi_f4 from, wendi_f4 to) {
    const wendi_flier_size* size = context->size;
    uint32_t index = gate_node(context, gate + 1)->key;
    const wendi_cluster* cluster = &size->graph.clusters[index];
    wendi_voxel first = gate == 0 ? context->goal.voxel : wendi_voxel_inside(cluster, from);
    wendi_voxel last = gate + 2 == context->fast.gate_count ? context->start.voxel
                                                            : wendi_voxel_inside(cluster, to);
    if (size->graph.places[index].seed != WENDI_WHOLE_CUBE) {
        wendi_block free_voxels = wendi_block_free(&size->tree, first);
        return wendi_route_in_block(&free_voxels, first, last, &context->route, &context->work);
    }
    wendi_route_add(&context->route, wendi_voxel_centre(first));
    wendi_route_add(&context->route, wendi_voxel_centre(last));
    return true;
}

bool wendi_fast_trace(wend_fly_context* context) {
    wendi_fast* state = &context->fast;
    wendi_route* route = &context->route;
    if (route->count == 0) list_gates(context);
    if (state->threaded + 1 == state->gate_count) {
        context->closest = WENDI_NONE;
        return true;
    }
    uint32_t next = state->threaded + 1;
    while (!(context->search.open.entries[next] & PINNED)) next++;
    wendi_f4 from = route->points[route->count - 1];
    wendi_f4 to = wendi_node_position(gate_node(context, next));
    // The ray from end to end has failed already.
    bool is_whole = next - state->threaded + 1 == state->gate_count;
    if (is_whole || !wendi_sees(&context->sight, from, to)) {
        if (next > state->threaded + 1) {
            pin_worst(context, state->threaded, next, from, to);
            return true;
        }
        if (!cross_cluster(context, state->threaded, from, to)) return false;
    }
    wendi_route_add(route, to);
    state->threaded = next;
    return true;
}
