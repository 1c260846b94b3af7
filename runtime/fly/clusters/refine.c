// Refines the cells that the search found into a route, from the last back to the first. It tries
// the longest spans first, and pins the route to a portal only where a ray fails.
//
// Every pinned point has its portal's gate in view, and the graph promises a way between a cell's
// gates. So the rays decide only how short the route is. A cell that volumes have shut since the
// search is crossed as if they were not there, and the route's review finds the way round.
#include "runtime/fly/clusters/block_flood.h"
#include "runtime/fly/clusters/fast.h"
#include "runtime/fly/trace/clearance.h"

#define OBSTACLE_PULL 0.02F

// No ray can skip a way that is this many times its chord, and this many voxels more.
#define WINDING 1.6F
#define WINDING_VOXELS 16.0F

// Of the way across one block.
enum { MOST_TURNS = WENDI_BLOCK_VOXELS / 2 };

// The way across one cell, from the route's last point to the cell's node.
typedef struct leg {
    wendi_f4 from, from_anchor, to_anchor, to;
} leg;

static bool sees(wendi_fly_query* query, wendi_f4 from, wendi_f4 to) {
    return wendi_f4_distance_squared(from, to) == 0 || wendi_sees(&query->sight, from, to);
}

static uint32_t portal_of(const wendi_search_node* node) {
    return wendi_kind_of(node) == WENDI_PART_NODE ? WENDI_NO_PORTAL
                                                  : node->detail & WENDI_NODE_INDEX;
}

// Only a way out of a cluster was a guess. The search has made sure of the others.
static bool is_guessed(const wendi_search_node* nodes, const wendi_search_node* node) {
    return wendi_kind_of(node) <= WENDI_DISTRICT_NODE && portal_of(node) != WENDI_NO_PORTAL &&
           wendi_kind_of(&nodes[node->parent]) == WENDI_CLUSTER_NODE;
}

// The gate that a node was entered by, or else its own position.
static wendi_f4 gate_into(const wendi_fly_query* query, const wendi_search_node* node) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    uint32_t portal = portal_of(node);
    if (portal == WENDI_NO_PORTAL) return wendi_node_position(node);
    return wendi_gate_of(graph,
                         is_guessed(query->search.nodes, node)
                             ? query->search.nodes[node->parent].key & WENDI_NODE_INDEX
                             : wendi_portal_owner(graph, portal),
                         portal);
}

// Between two blocks of voxels, any crossing that is joined to the gate in both can stand in for
// it. So a point that has no view of the gate is pinned at the nearest, and the way stays as it
// was.
static bool pin_at_crossing(wendi_fly_query* query, wendi_search_node* node, wendi_f4 point) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    const wendi_search_node* sides[2] = {node, &query->search.nodes[node->parent]};
    uint32_t axis = wendi_portal_axis(&graph->portals[portal_of(node)]);
    if (query->flight->solids.nodes || wendi_kind_of(node) != WENDI_CLUSTER_NODE ||
        axis == WENDI_STITCH)
        return false;
    wendi_f4 gate = gate_into(query, node);
    wendi_voxel voxels[2];
    wendi_block pieces[2];
    for (uint32_t i = 0; i < 2; i++) {
        wendi_cube cube = wendi_cluster_cube(&graph->clusters[sides[i]->key & WENDI_NODE_INDEX]);
        if (cube.side > WENDI_BLOCK_SIDE) return false;
        voxels[i] = wendi_voxel_in_cube(cube, gate);
        wendi_block open =
            wendi_open_voxels(query->flight, cube.corner, query->radius, &query->work);
        pieces[i] = wendi_block_piece(&open, wendi_block_index(voxels[i]));
        query->work.spent += WENDI_SPLIT_PIECE_CYCLES;
    }
    wendi_block beside =
        wendi_block_beside(&pieces[1], 2 * axis + (voxels[0].at[axis] > voxels[1].at[axis]));
    wendi_f4 to_face = wendi_f4_sub(gate, wendi_voxel_centre(voxels[0])), nearest = gate;
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        for (uint64_t left = beside.planes[z] & pieces[0].planes[z]; left; left &= left - 1) {
            wendi_f4 crossing = wendi_f4_add(
                to_face,
                wendi_voxel_centre(wendi_block_voxel(voxels[0], 64 * z + wendi_lowest_bit(left))));
            if (wendi_f4_distance_squared(point, crossing) <
                wendi_f4_distance_squared(point, nearest))
                nearest = crossing;
            query->work.spent += WENDI_HOME_PORTAL_CYCLES;
        }
    wendi_node_arrive(node, nearest, node->cost, node->parent);
    node->detail |= WENDI_NO_PORTAL | WENDI_IS_PINNED;
    return true;
}

static void pin(wendi_fly_query* query, wendi_search_node* node, wendi_f4 point, bool keeps_gate) {
    if (is_guessed(query->search.nodes, node)) {
        wendi_f4 gate = gate_into(query, node);
        for (uint32_t tries = 0; !sees(query, point, gate); tries++) {
            if (tries == 0 && !keeps_gate && pin_at_crossing(query, node, point)) return;
            point = tries < 2 ? wendi_f4_lerp(point, gate, 0.4F) : gate;
        }
    }
    wendi_node_arrive(node, point, node->cost, node->parent);
    node->detail |= WENDI_IS_PINNED;
}

static float cost_via(const wendi_fly_query* query, wendi_f4 from, wendi_f4 via, wendi_f4 to) {
    return wendi_f4_distance(from, via) + wendi_extra_cost(&query->sight, from, via) +
           wendi_f4_distance(via, to) + wendi_extra_cost(&query->sight, via, to);
}

// Pins the portal that most lengthens the way from `from` to `to`, of those from the node `first`
// up to the pinned node `last`.
static void pin_worst(wendi_fly_query* query, uint32_t first, uint32_t last, wendi_f4 from,
                      wendi_f4 to) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    wendi_search_node *nodes = query->search.nodes, *worst_node = &nodes[first];
    float worst = -INFINITY;
    wendi_f4 worst_point = from;
    query->work.spent += WENDI_REFINE_PORTAL_CYCLES;
    for (uint32_t index = first; index != last; index = nodes[index].parent) {
        wendi_search_node* node = &nodes[index];
        WENDI_ASSERT(node->closed && node->parent != WENDI_NONE &&
                     !(node->detail & WENDI_IS_PINNED));
        query->work.spent += WENDI_REFINE_PORTAL_CYCLES;
        wendi_f4 point = wendi_node_position(node);
        if (is_guessed(nodes, node)) {
            const wendi_portal* portal = &graph->portals[portal_of(node)];
            const wendi_cluster* left =
                &graph->clusters[nodes[node->parent].key & WENDI_NODE_INDEX];
            wendi_window window = wendi_narrowed_window(
                portal, wendi_voxel_corner(wendi_cluster_corner(left)), query->radius);
            point = wendi_window_crossing(window, wendi_portal_axis(portal), from, to);
        }
        // Among portals that barely bend the way, the one by the obstacle is the one that helps.
        float length = wendi_f4_distance(from, point) + wendi_f4_distance(point, to) -
                       OBSTACLE_PULL * wendi_f4_distance(point, query->sight.obstacle);
        if (length <= worst) continue;
        worst = length;
        worst_node = node;
        worst_point = point;
    }
    // The search's own point may keep out of a costly volume.
    wendi_f4 searched = wendi_node_position(worst_node);
    if (query->weighs_costs && is_guessed(nodes, worst_node) &&
        cost_via(query, from, searched, to) < cost_via(query, from, worst_point, to))
        worst_point = searched;
    pin(query, worst_node, worst_point, false);
}

// The route has come to a node's position, and goes on in its parent's cell.
static void arrive(wendi_fly_query* query, wendi_fast* state, const wendi_search_node* node) {
    wendi_polyline_add(&query->route, wendi_node_position(node));
    state->next_node = node->parent;
    state->exit_portal = portal_of(node);
    state->anchor = wendi_node_position(node);
}

// Begins at the portal into a node's cell.
static void set_out_from(wendi_fly_query* query, wendi_fast* state, wendi_search_node* node) {
    query->route.count = 0;
    query->route.keeps_first = node->key >> WENDI_FRONT_SHIFT == WENDI_BACKWARD;
    pin(query, node, wendi_node_position(node), true);
    arrive(query, state, node);
}

static void pin_root(wendi_search_node* nodes, uint32_t index) {
    while (nodes[index].parent != WENDI_NONE) index = nodes[index].parent;
    nodes[index].detail |= WENDI_IS_PINNED;
}

static void begin_trace(wendi_fly_query* query, wendi_fast* state) {
    wendi_search_node *nodes = query->search.nodes, *end = &nodes[query->closest];
    uint32_t side = end->key >> WENDI_FRONT_SHIFT;
    pin_root(nodes, query->closest);
    state->is_tracing = true;
    for (uint32_t i = 0; i < 2; i++) state->root_anchors[i] = state->ends[i].anchor;
    if (state->met != WENDI_NONE) {
        pin_root(nodes, state->met);
        state->met_anchor = gate_into(query, end);
        state->met_cluster = wendi_cluster_entered(&query->flight->graph, end);
    }
    if (query->is_partial || state->met != WENDI_NONE) {
        set_out_from(query, state, end);
        return;
    }
    query->route.keeps_first = side == WENDI_BACKWARD;
    wendi_polyline_add(&query->route, state->ends[!side].point);
    state->next_node = query->closest;
    state->exit_portal = WENDI_NO_PORTAL;
    state->anchor = state->ends[!side].anchor;
}

// The route runs from where the fronts met to the goal. It turns round, and goes on to the start.
static void trace_other_half(wendi_fly_query* query, wendi_fast* state) {
    uint32_t met = state->met;
    state->met = WENDI_NONE;
    if (query->route.overflowed) {
        set_out_from(query, state, &query->search.nodes[met]);
        return;
    }
    wendi_polyline_reverse(&query->route);
    query->route.keeps_first = false;
    state->next_node = met;
    state->exit_portal = WENDI_NO_PORTAL;
    state->anchor = state->met_anchor;
}

static bool add_if_clear(wendi_fly_query* query, wendi_f4 from, wendi_f4 first, wendi_f4 second,
                         wendi_f4 to) {
    if (!sees(query, from, first) || !sees(query, second, to) || !sees(query, first, second))
        return false;
    wendi_polyline_add(&query->route, first);
    wendi_polyline_add(&query->route, second);
    return true;
}

// The middle of an open cube is clear for a narrow flier, and its hub is the best bet for a wide
// one.
static bool cross_open_cube(wendi_fly_query* query, uint32_t cluster, leg way) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    wendi_cube cube = wendi_cluster_cube(&graph->clusters[cluster]);
    wendi_f4 corner = wendi_voxel_corner(cube.corner);
    float inset = query->radius + 0.5F, far = (float)cube.side - inset;
    wendi_f4 most =
        wendi_f4_sub(wendi_far_corner_f4(&query->flight->tree), wendi_f4_set(0.5F, 0.5F, 0.5F, 0));
    wendi_f4 high = wendi_f4_min(wendi_f4_add(corner, wendi_f4_set(far, far, far, 0)), most);
    wendi_f4 low = wendi_f4_min(wendi_f4_add(corner, wendi_f4_set(inset, inset, inset, 0)), high);
    if (inset <= far && add_if_clear(query, way.from, wendi_f4_clamp(way.from, low, high),
                                     wendi_f4_clamp(way.to, low, high), way.to))
        return true;
    wendi_f4 hub = wendi_voxel_centre(wendi_cluster_hub(graph, cluster));
    return add_if_clear(query, way.from, wendi_f4_lerp(way.from, hub, 0.25F),
                        wendi_f4_lerp(way.to, hub, 0.25F), way.to) ||
           add_if_clear(query, way.from, hub, hub, way.to);
}

// `open` is NULL for a cube that is all open.
static bool flood_between_anchors(wendi_fly_query* query, wendi_cube cube, const wendi_block* open,
                                  leg way) {
    wendi_polyline_add(&query->route, way.from_anchor);
    if (!wendi_cross_cube(&query->route, open, wendi_voxel_in_cube(cube, way.from_anchor),
                          wendi_voxel_in_cube(cube, way.to_anchor), &query->work))
        return false;
    wendi_polyline_add(&query->route, way.to_anchor);
    return true;
}

// One of `open` that is in view of the point, and is at most three steps from its voxel.
static bool step_into(wendi_fly_query* query, wendi_cube cube, const wendi_block* open,
                      wendi_f4 point, wendi_voxel* voxel) {
    const wendi_block all = wendi_block_in_bounds(query->flight->tree.counts, cube.corner);
    wendi_block near = {{0}};
    wendi_block_add(&near, wendi_block_index(wendi_voxel_in_cube(cube, point)));
    for (uint32_t steps = 0; steps <= 3; steps++, near = wendi_block_spread(&near, &all)) {
        query->work.spent += WENDI_FLOOD_WAVE_CYCLES;
        float least = INFINITY;
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
            for (uint64_t left = near.planes[z] & open->planes[z]; left; left &= left - 1) {
                wendi_voxel next = wendi_block_voxel(cube.corner, 64 * z + wendi_lowest_bit(left));
                float gap = wendi_f4_distance_squared(point, wendi_voxel_centre(next));
                if (gap >= least) continue;
                least = gap;
                *voxel = next;
            }
        if (least < INFINITY) return sees(query, point, wendi_voxel_centre(*voxel));
    }
    return false;
}

// Measuring a block against its triangles costs as much as twenty rays, and is seldom needed.
static bool cross_plainly(wendi_fly_query* query, wendi_cube cube, leg way) {
    wendi_block open =
        wendi_plainly_open_voxels(query->flight, cube.corner, query->radius, &query->work);
    wendi_voxel first, last;
    return step_into(query, cube, &open, way.from, &first) &&
           step_into(query, cube, &open, way.to, &last) &&
           wendi_cross_cube(&query->route, &open, first, last, &query->work);
}

// For a point that is clear, and a voxel that is open. On its way to the centre from within, a thin
// flier only gets farther from the other voxels.
static bool sees_centre(wendi_fly_query* query, wendi_f4 point, wendi_voxel voxel) {
    const wendi_sight* sight = &query->sight;
    wendi_f4 centre = wendi_voxel_centre(voxel);
    bool is_within =
        wendi_f4_at_most(wendi_f4_abs(wendi_f4_sub(point, centre)), wendi_f4_splat(0.5F)) == 15;
    return (is_within && !sight->solids && !sight->air && sight->radius + 2 * WENDI_SKIN < 0.5F) ||
           sees(query, point, centre);
}

static bool cross_block(wendi_fly_query* query, wendi_cube cube, leg way) {
    if (query->flight->solids.nodes && cross_plainly(query, cube, way)) return true;
    wendi_block open = wendi_open_voxels(query->flight, cube.corner, query->radius, &query->work);
    wendi_voxel first = wendi_voxel_in_cube(cube, way.from),
                last = wendi_voxel_in_cube(cube, way.to);
    bool is_direct = wendi_block_has(&open, wendi_block_index(first)) &&
                     wendi_block_has(&open, wendi_block_index(last)) &&
                     sees_centre(query, way.from, first) && sees_centre(query, way.to, last) &&
                     wendi_cross_cube(&query->route, &open, first, last, &query->work);
    return is_direct || flood_between_anchors(query, cube, &open, way);
}

// Moves the nodes that are yet to be traced down to the start of the pool, and frees the others.
static void keep_only_route(wendi_fly_query* query, wendi_fast* state) {
    wendi_search* search = &query->search;
    wendi_search_node* nodes = search->nodes;
    uint32_t* const halves[2] = {&state->next_node, &state->met};
    query->work.spent += (uint64_t)search->node_count * WENDI_FAST_CHILD_CYCLES;
    for (uint32_t index = 0; index < search->node_count; index++)
        nodes[index].next_in_bucket = WENDI_NONE;
    for (uint32_t i = 0; i < 2; i++)
        for (uint32_t index = *halves[i]; index != WENDI_NONE; index = nodes[index].parent)
            nodes[index].next_in_bucket = 0;
    uint32_t count = 0;
    for (uint32_t index = 0; index < search->node_count; index++)
        if (nodes[index].next_in_bucket != WENDI_NONE) nodes[index].next_in_bucket = count++;
    for (uint32_t i = 0; i < 2; i++)
        for (uint32_t *link = halves[i], index; (index = *link) != WENDI_NONE;
             link = &nodes[index].parent)
            *link = nodes[index].next_in_bucket;
    for (uint32_t index = 0; index < search->node_count; index++) {
        uint32_t moved = nodes[index].next_in_bucket;
        nodes[index].next_in_bucket = WENDI_NONE;
        if (moved != WENDI_NONE) nodes[moved] = nodes[index];
    }
    search->node_count = count;
}

// Searches for the way between a leg's anchors: among a district's children, or a cluster's parts.
static wend_status search_across(wendi_fly_query* query, wendi_fast* state, leg way) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    if (query->search.node_count > query->search.node_capacity / 2) keep_only_route(query, state);
    wendi_search_node* node = &query->search.nodes[state->next_node];
    uint32_t index = node->key & WENDI_NODE_INDEX, clusters[2] = {index, index};
    bool is_district = wendi_kind_of(node) == WENDI_DISTRICT_NODE;
    if (is_district) {
        clusters[0] = wendi_portal_target(&graph->portals[portal_of(node)]);
        clusters[1] = state->exit_portal == WENDI_NO_PORTAL
                          ? state->met_cluster
                          : wendi_portal_owner(graph, state->exit_portal);
    }
    wendi_cube cube = is_district ? wendi_district_cube(&graph->districts[index])
                                  : wendi_cluster_cube(&graph->clusters[index]);
    wendi_polyline_add(&query->route, way.from_anchor);
    for (uint32_t i = 0; i < 2; i++) {
        wendi_f4 anchor = i ? way.from_anchor : way.to_anchor;
        wendi_voxel voxel =
            wendi_voxel_in_cube(wendi_cluster_cube(&graph->clusters[clusters[i]]), anchor);
        state->ends[i] = (wendi_fly_end){.point = anchor,
                                         .anchor = anchor,
                                         .voxel = voxel,
                                         .loose = is_district ? wendi_no_voxels()
                                                              : wendi_span_between(voxel, voxel),
                                         .cluster = clusters[i]};
    }
    // What is left of the node is the straight way from its anchor to its position.
    node->key = wendi_node_key(WENDI_FORWARD, WENDI_GATE_NODE, WENDI_NO_PORTAL);
    return wendi_begin_leg(query, state, cube,
                           is_district ? graph->districts[index].level - 1U : 0);
}

// Once the search across a cell has ended, its nodes stand in for that cell's.
static wend_status advance_leg(wendi_fly_query* query, wendi_fast* state) {
    const wendi_airspace* air = query->sight.air;
    query->sight.air = state->splitter.air;
    wend_status status = wendi_fast_advance(query, state);
    if (status == WEND_UNREACHABLE && query->is_disturbed && query->sight.air) {
        query->sight.air = NULL;
        query->search.node_count = state->first_node;
        status = wendi_begin_leg(query, state, state->splitter.within, state->most_grain);
        if (status == WEND_OK) status = WEND_PENDING;
    }
    query->sight.air = air;
    if (status != WEND_OK) return status == WEND_PENDING ? WEND_OK : status;
    wendi_search_node* root = &query->search.nodes[state->first_node];
    root->parent = state->next_node;
    root->detail |= WENDI_IS_PINNED;
    state->is_leg = false;
    state->next_node = state->found;
    state->exit_portal = WENDI_NO_PORTAL;
    state->anchor = state->ends[WENDI_BACKWARD].anchor;
    return WEND_OK;
}

static wend_status cross_cell(wendi_fly_query* query, wendi_fast* state, wendi_f4 from) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    const wendi_search_node* node = &query->search.nodes[state->next_node];
    wendi_node_kind kind = wendi_kind_of(node);
    leg way = {from, state->anchor,
               node->parent == WENDI_NONE ? state->root_anchors[query->route.keeps_first]
                                          : gate_into(query, node),
               wendi_node_position(node)};
    uint32_t index = node->key & WENDI_NODE_INDEX;
    if (kind <= WENDI_DISTRICT_NODE && state->exit_portal != WENDI_NO_PORTAL)
        way.from_anchor = wendi_gate_of(
            graph,
            kind == WENDI_CLUSTER_NODE ? index : wendi_portal_owner(graph, state->exit_portal),
            state->exit_portal);
    bool is_crossed = true;
    if (kind == WENDI_PART_NODE) {
        wendi_cell_shape shape = wendi_shape_of_cell(&state->splitter, wendi_part_of(node));
        is_crossed =
            flood_between_anchors(query, shape.cube, shape.is_whole ? NULL : &shape.voxels, way) ||
            (query->is_disturbed && cross_block(query, shape.cube, way));
    } else if (kind == WENDI_CLUSTER_NODE && graph->places[index].is_bead) {
        wendi_polyline_add(&query->route, way.from_anchor);
        wendi_polyline_add(&query->route, way.to_anchor);
    } else if (kind == WENDI_CLUSTER_NODE &&
               !(graph->places[index].is_open && cross_open_cube(query, index, way))) {
        wendi_cube cube = wendi_cluster_cube(&graph->clusters[index]);
        if (cube.side > WENDI_BLOCK_SIDE) return search_across(query, state, way);
        is_crossed = cross_block(query, cube, way);
    } else if (kind == WENDI_DISTRICT_NODE) {
        return search_across(query, state, way);
    }
    if (is_crossed) arrive(query, state, node);
    return is_crossed ? WEND_OK : WEND_UNREACHABLE;
}

// The next node that is pinned, or one before it by which the way has turned back. So a route that
// winds is refined a bend at a time.
static uint32_t end_of_span(wendi_fly_query* query, uint32_t first, wendi_f4 from) {
    const wendi_search_node* nodes = query->search.nodes;
    uint32_t index = first;
    for (; !(nodes[index].detail & WENDI_IS_PINNED); index = nodes[index].parent) {
        query->work.spent += WENDI_REFINE_NODE_CYCLES;
        float chord = wendi_f4_distance(from, wendi_node_position(&nodes[index]));
        if (nodes[first].cost - nodes[index].cost > WINDING * chord + WINDING_VOXELS) break;
    }
    return index;
}

static wend_status trace_span(wendi_fly_query* query, wendi_fast* state) {
    const wendi_search_node* nodes = query->search.nodes;
    wendi_f4 from = query->route.points[query->route.count - 1];
    uint32_t first = state->next_node, pinned = end_of_span(query, first, from);
    wendi_f4 to = wendi_node_position(&nodes[pinned]);
    // The search has weighed the costs, and a short cut must not undo that.
    query->sight.most_cost = query->weighs_costs && pinned != first ? 1 : FLT_MAX;
    bool is_clear = nodes[pinned].detail & WENDI_IS_PINNED && sees(query, from, to);
    query->sight.most_cost = FLT_MAX;
    if (is_clear)
        arrive(query, state, &nodes[pinned]);
    else if (pinned != first)
        pin_worst(query, first, pinned, from, to);
    else
        return cross_cell(query, state, from);
    return WEND_OK;
}

// A route that is nearly full takes a quarter of the nodes that are free.
static void make_room(wendi_fly_query* query, wendi_fast* state) {
    const wendi_search* search = &query->search;
    const wendi_polyline* route = &query->route;
    if (route->capacity - route->count > wendi_min_u32(route->capacity / 2, MOST_TURNS)) return;
    keep_only_route(query, state);
    wendi_lend_nodes(query, query->lent_nodes + (search->node_capacity - search->node_count) / 4);
}

wend_status wendi_fast_trace(wendi_fly_query* query, wendi_fast* state) {
    wendi_polyline* route = &query->route;
    if (!state->is_tracing) begin_trace(query, state);
    if (state->next_node == WENDI_NONE || (route->keeps_first && route->overflowed)) {
        if (state->met != WENDI_NONE) {
            trace_other_half(query, state);
            return WEND_OK;
        }
        if (route->keeps_first) wendi_polyline_reverse(route);
        query->closest = WENDI_NONE;
        return WEND_OK;
    }
    if (!state->is_leg) make_room(query, state);
    wend_status status = state->is_leg ? advance_leg(query, state) : trace_span(query, state);
    if (status != WEND_OUT_OF_NODES || !query->allows_partial) return status;
    // The part of the route that joins the start is still good.
    query->is_partial = route->overflowed = true;
    state->is_leg = false;
    if (route->keeps_first) return WEND_OK;
    route->count = 0;
    arrive(query, state, &query->search.nodes[state->next_node]);
    return WEND_OK;
}
