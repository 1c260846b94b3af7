// A* over a route graph.

#include "runtime/walk/graphs/route.h"
#include <float.h>

// A search node's `position` holds these, and its detail is one more than the edge by which its way
// left its parent.
enum { ESTIMATE, JOIN_COST };

// The first search nodes are the start and the goal. Those that the goal joins come next.
enum { FIRST_JOIN = 2 };

// A way passes up to this many nodes that have only one way on, and takes no search node for them.
enum { LONGEST_RUN = 64 };

wendi_place wendi_stop_place(const wendi_route* route, uint32_t key) {
    if (key >= WENDI_ROUTE_START) {
        const wendi_stand* end =
            key == WENDI_ROUTE_START ? &route->walk->start : &route->walk->goal;
        return (wendi_place){end->point, end->triangle};
    }
    wendi_place place = wendi_node_place(&route->graph->nodes[key]);
    if (!route->walk->query.obstacles) return place;
    const wendi_obstacles* obstacles = route->walk->query.obstacles;
    place.triangle = wendi_obstacles_locate(obstacles, place.triangle, place.point);
    if (wendi_obstacle_over(obstacles, place.triangle) != WENDI_NONE) place.triangle = WENDI_NONE;
    return place;
}

static wendi_place baked_place(const wendi_route* route, uint32_t key) {
    if (key < WENDI_ROUTE_START) return wendi_node_place(&route->graph->nodes[key]);
    const wendi_stand* end = key == WENDI_ROUTE_START ? &route->walk->start : &route->walk->goal;
    return (wendi_place){end->point, end->baked_triangle};
}

double wendi_route_cost(wendi_route* route, uint32_t from, uint32_t to) {
    const wendi_walk_query* query = &route->walk->query;
    const wendi_area_mesh* areas = query->prices.areas;
    wendi_place a = baked_place(route, from);
    wendi_area_ray way = {a.point, baked_place(route, to).point, .cost = 0};
    if (!areas) return wendi_xy_distance(way.from, way.to);
    if (from != route->priced_from) {
        route->priced_from = from;
        route->priced_patch = wendi_patch_at(areas, a.triangle, a.point);
        route->walk->work.spent += WENDI_PATCH_LOCATE_CYCLES;
    }
    way.patch = route->priced_patch;
    bool is_open = wendi_cross_areas(areas, &query->filter, 0, FLT_MAX, &way);
    route->walk->work.spent += (uint64_t)(way.steps + 2) * WENDI_PATCH_CYCLES;
    return is_open ? way.cost : INFINITY;
}

static bool is_open_in(wendi_route* route, const wendi_navmesh* mesh, wendi_place a,
                       wendi_place b) {
    wendi_trail trail = {0};
    bool is_clear = a.triangle != WENDI_NONE && b.triangle != WENDI_NONE &&
                    wendi_cross_navmesh(mesh, a, b.point, &trail) == b.triangle;
    route->walk->work.spent +=
        WENDI_GRAPH_LINE_CYCLES + (uint64_t)trail.steps * WENDI_GRAPH_CROSS_CYCLES;
    return is_clear && trail.width >= wendi_least_width(route->walk->query.radius);
}

static bool is_open(wendi_route* route, uint32_t from, uint32_t to) {
    return is_open_in(route, route->walk->query.mesh, wendi_stop_place(route, from),
                      wendi_stop_place(route, to));
}

WENDI_INLINE bool is_shut(wendi_route* route, uint32_t from, uint32_t to) {
    return route->method.avoids_obstacles && route->walk->query.obstacles &&
           route->walk->query.obstacles->carved_count > 0 && !is_open(route, from, to);
}

WENDI_INLINE uint16_t greater(uint16_t a, uint16_t b) {
    return a > b ? a : b;
}

// How far `a` is above `b`, or 0.
WENDI_INLINE uint16_t excess(uint16_t a, uint16_t b) {
    return (uint16_t)(greater(a, b) - b);
}

// Never more than the cheapest way to the goal.
static float estimate_from(wendi_route* route, uint32_t key) {
    const wendi_route_graph* graph = route->graph;
    uint16_t distances[WENDI_LANDMARK_LANES], steps = 1;
    memcpy(distances, &graph->landmarks[key], sizeof distances);
    for (uint32_t i = 0; i < WENDI_LANDMARK_LANES; i++)
        steps = greater(steps, greater(excess(route->beyond[i], distances[i]),
                                       excess(distances[i], route->within[i])));
    if (distances[WENDI_NAVMESH_LANDMARKS] != route->piece) steps = 1;
    // Distances are rounded down to a step.
    float bound = (float)(steps - 1) * graph->record->landmark_unit;
    route->walk->work.spent += WENDI_GRAPH_ESTIMATE_CYCLES;
    float rate = route->walk->query.prices.least_rate;
    if (graph->record->has_shortcuts) return rate * bound;
    return rate * wendi_max_f32(bound, (float)wendi_xy_distance(wendi_node_xy(&graph->nodes[key]),
                                                                route->walk->goal.point));
}

// WENDI_NONE if the pool is full.
static uint32_t add_node(wendi_route* route, uint32_t head, uint32_t key, float estimate) {
    uint32_t index = wendi_search_add(&route->walk->search, head, key);
    route->is_full |= index == WENDI_NONE;
    if (index == WENDI_NONE) return index;
    route->walk->search.nodes[index].position[ESTIMATE] = estimate;
    route->walk->search.nodes[index].position[JOIN_COST] = INFINITY;
    return index;
}

// The last step of a way.
typedef struct arrival {
    uint32_t from, to; // keys
    float cost;
    bool is_by_link;
} arrival;

WENDI_INLINE void offer(wendi_route* route, uint32_t parent, uint32_t first_edge, arrival way) {
    uint32_t key = way.to;
    float cost = way.cost;
    wendi_search* search = &route->walk->search;
    uint32_t head = wendi_search_bucket(search, key), index = wendi_search_match(search, head, key);
    float estimate = index == WENDI_NONE ? -1 : search->nodes[index].position[ESTIMATE];
    if (index != WENDI_NONE && (cost >= search->nodes[index].cost || search->nodes[index].closed))
        return;
    if (estimate < 0) estimate = estimate_from(route, key);
    if (!(cost + estimate < route->best_cost) || (!way.is_by_link && is_shut(route, way.from, key)))
        return;
    if (index == WENDI_NONE) index = add_node(route, head, key, estimate);
    if (index == WENDI_NONE) return;
    wendi_search_node* node = &search->nodes[index];
    node->position[ESTIMATE] = estimate;
    node->cost = cost;
    node->parent = parent;
    node->detail = (first_edge + 1) & INT32_MAX;
    if (key == WENDI_ROUTE_GOAL) route->best_cost = cost;
    route->walk->work.spent += WENDI_GRAPH_PUSH_CYCLES;
    route->is_full |=
        !wendi_heap_push(&search->open, cost + route->method.weight * estimate, index);
}

static void join_goal(void* user, uint32_t key, double width) {
    (void)width;
    wendi_route* route = user;
    uint32_t head = wendi_search_bucket(&route->walk->search, key);
    if (wendi_search_match(&route->walk->search, head, key) != WENDI_NONE) return;
    float cost = (float)wendi_route_cost(route, key, WENDI_ROUTE_GOAL);
    if (cost == INFINITY) return;
    // Its estimate must wait for the other joins.
    uint32_t index = add_node(route, head, key, -1);
    if (index == WENDI_NONE) return;
    route->walk->search.nodes[index].position[JOIN_COST] = cost;
    route->walk->work.spent += WENDI_GRAPH_ESTIMATE_CYCLES + WENDI_GRAPH_EDGE_CYCLES;
}

// Of the graph's pieces that the goal joins. They are numbered from the largest.
static uint16_t largest_piece(const wendi_route* route) {
    uint32_t least = UINT16_MAX;
    for (uint32_t i = FIRST_JOIN; i < route->walk->search.node_count; i++)
        least =
            wendi_min_u32(least, route->graph->landmarks[route->walk->search.nodes[i].key].piece);
    return (uint16_t)least;
}

static void bound_goal(wendi_route* route) {
    const wendi_route_graph* graph = route->graph;
    route->piece = largest_piece(route);
    for (uint32_t i = 0; i < WENDI_NAVMESH_LANDMARKS; i++) route->beyond[i] = UINT16_MAX;
    for (uint32_t join = FIRST_JOIN; join < route->walk->search.node_count; join++) {
        const wendi_search_node* node = &route->walk->search.nodes[join];
        if (graph->landmarks[node->key].piece != route->piece) continue;
        uint16_t distances[WENDI_LANDMARK_LANES];
        memcpy(distances, &graph->landmarks[node->key], sizeof distances);
        uint16_t steps = (uint16_t)wendi_min_f32(
            (float)wendi_xy_distance(wendi_node_xy(&graph->nodes[node->key]),
                                     route->walk->goal.point) /
                graph->record->landmark_unit,
            UINT16_MAX);
        for (uint32_t i = 0; i < WENDI_LANDMARK_LANES; i++) {
            uint16_t farther = (uint16_t)~excess((uint16_t)~distances[i], steps); // saturates
            route->beyond[i] = farther < route->beyond[i] ? farther : route->beyond[i];
            route->within[i] = greater(route->within[i], excess(distances[i], steps));
        }
    }
    route->within[WENDI_NAVMESH_LANDMARKS] = UINT16_MAX;
    // With true distances the goal's own is known, but for the rounding of a node's and a join's.
    for (uint32_t i = 0; i < WENDI_NAVMESH_LANDMARKS && graph->record->is_exact; i++)
        route->within[i] = (uint16_t)wendi_min_u32(route->within[i], route->beyond[i] + 1U);
}

static void join_start(void* user, uint32_t key, double width) {
    (void)width;
    wendi_route* route = user;
    route->walk->work.spent += WENDI_GRAPH_EDGE_CYCLES;
    float cost = (float)wendi_route_cost(route, WENDI_ROUTE_START, key);
    offer(route, 0, WENDI_NONE, (arrival){WENDI_ROUTE_START, key, cost, false});
}

static void join(wendi_route* route, const wendi_stand* end, wendi_node_visitor* visit) {
    wendi_joiner joiner =
        wendi_joiner_for(&route->walk->query, route->graph, end, route->memory.beams,
                         route->memory.beam_capacity, visit, route);
    route->method.join(&joiner);
    route->walk->work.spent += joiner.cycles;
    route->is_full |= joiner.has_missed;
}

// Takes a way on by an edge. Its cost is infinite if the walker cannot.
WENDI_INLINE arrival follow(wendi_route* route, arrival way, wendi_route_edge edge) {
    const wendi_walk_query* query = &route->walk->query;
    const wendi_route_node* nodes = route->graph->nodes;
    arrival next = {way.to, edge.target & ~WENDI_BY_LINK, way.cost, edge.target & WENDI_BY_LINK};
    if (next.is_by_link)
        next.cost += (float)wendi_link_cost(query, &query->mesh->links[edge.link]);
    else if (edge.width < route->least_width)
        next.cost = INFINITY;
    else if (query->prices.areas)
        next.cost += (float)wendi_route_cost(route, next.from, next.to);
    else
        next.cost += (float)wendi_xy_distance(wendi_node_xy(&nodes[next.from]),
                                              wendi_node_xy(&nodes[next.to]));
    return next;
}

// The one line on from a node that has just two, or NULL.
WENDI_INLINE const wendi_route_edge* only_way_on(const wendi_route_graph* graph, arrival way) {
    const wendi_route_node* node = &graph->nodes[way.to];
    if (node[1].first_edge - node->first_edge != 2 || way.is_by_link) return NULL;
    const wendi_route_edge* edges = &graph->edges[node->first_edge];
    return edges[0].target == way.from ? edges + 1 : edges[1].target == way.from ? edges : NULL;
}

static arrival run_on(wendi_route* route, arrival way) {
    const wendi_search* search = &route->walk->search;
    for (uint32_t step = 0; step < LONGEST_RUN && way.cost < INFINITY; step++) {
        const wendi_route_edge* edge = only_way_on(route->graph, way);
        if (!edge ||
            wendi_search_match(search, wendi_search_bucket(search, way.to), way.to) != WENDI_NONE)
            break;
        if (is_shut(route, way.from, way.to)) way.cost = INFINITY;
        way = follow(route, way, *edge);
        route->walk->work.spent += WENDI_GRAPH_EDGE_CYCLES;
    }
    return way;
}

static void expand(wendi_route* route, uint32_t index) {
    const wendi_route_graph* graph = route->graph;
    const wendi_search_node reached = route->walk->search.nodes[index];
    const arrival here = {.to = reached.key, .cost = reached.cost};
    uint32_t first = graph->nodes[reached.key].first_edge,
             end = graph->nodes[reached.key + 1].first_edge;
    route->walk->work.spent +=
        WENDI_GRAPH_EXPAND_CYCLES + (uint64_t)(end - first) * WENDI_GRAPH_EDGE_CYCLES;
    if (reached.position[JOIN_COST] < INFINITY)
        offer(route, index, WENDI_NONE,
              (arrival){reached.key, WENDI_ROUTE_GOAL, reached.cost + reached.position[JOIN_COST],
                        false});
    for (uint32_t i = first; i < end; i++) {
        arrival way = follow(route, here, graph->edges[i]);
        if (only_way_on(graph, way)) way = run_on(route, way);
        if (way.cost < INFINITY) offer(route, index, i, way);
    }
}

// Lists the stops from a search node's parent to it, and returns how many.
static uint32_t retrace(wendi_route* route, const wendi_search_node* node,
                        wendi_route_stop stops[LONGEST_RUN + 1]) {
    stops[0] = (wendi_route_stop){node->key, WENDI_NONE, node->cost};
    if (node->detail == 0) return 1;
    const wendi_search_node* parent = &route->walk->search.nodes[node->parent];
    const wendi_route_edge* edge = &route->graph->edges[node->detail - 1];
    arrival way = {.to = parent->key, .cost = parent->cost};
    for (uint32_t count = 0;; edge = only_way_on(route->graph, way)) {
        way = follow(route, way, *edge);
        route->walk->work.spent += WENDI_GRAPH_EDGE_CYCLES;
        stops[count++] =
            (wendi_route_stop){way.to, way.is_by_link ? edge->link : WENDI_NONE, way.cost};
        if (way.to == node->key) return count;
    }
}

static wend_status list_stops(wendi_route* route, uint32_t last) {
    const wendi_search_node* nodes = route->walk->search.nodes;
    wendi_funnel* funnel = &route->walk->funnel;
    route->stops = route->memory.stops + route->memory.stop_capacity;
    for (uint32_t index = last; index != WENDI_NONE; index = nodes[index].parent) {
        wendi_route_stop run[LONGEST_RUN + 1];
        uint32_t count = retrace(route, &nodes[index], run);
        route->stop_count += count;
        if (route->stop_count > route->memory.stop_capacity) return WEND_NOT_FOUND;
        route->stops -= count;
        memcpy(route->stops, run, count * sizeof *run);
    }
    route->phase = WENDI_CHOOSING_STOP;
    funnel->channel_count = funnel->line_count = 0;
    return WEND_OK;
}

// A search that does not avoid obstacles must ignore them here too. Else it would take any detour
// through the graph, where the corridor search steps round the obstacle.
static bool ends_see_each_other(wendi_route* route) {
    const wendi_stand *start = &route->walk->start, *goal = &route->walk->goal;
    if (is_open(route, WENDI_ROUTE_START, WENDI_ROUTE_GOAL)) return true;
    return route->walk->query.obstacles && !route->method.avoids_obstacles &&
           is_open_in(route, &route->walk->query.ground->mesh,
                      (wendi_place){start->point, start->baked_triangle},
                      (wendi_place){goal->point, goal->baked_triangle});
}

static bool may_go_straight(wendi_route* route) {
    const wendi_graph_method* method = &route->method;
    return method->goes_straight && ends_see_each_other(route) &&
           (!method->allows_straight ||
            method->allows_straight(&route->walk->query, &route->walk->start, &route->walk->goal,
                                    &route->walk->work.spent));
}

void wendi_route_begin(wendi_route* route, wendi_walk_search* walk) {
    uint32_t method = walk->query.options.method;
    *route = (wendi_route){.memory = route->memory,
                           .walk = walk,
                           .graph = &walk->query.ground->graphs[method],
                           .method = wendi_graph_method_for(method, &walk->query),
                           .least_width = (float)wendi_least_width(walk->query.radius),
                           .best_cost = INFINITY,
                           .priced_from = WENDI_NONE};
    wendi_search_reset(&route->walk->search);
    add_node(route, WENDI_NONE, WENDI_ROUTE_START, 0);
    add_node(route, WENDI_NONE, WENDI_ROUTE_GOAL, 0);
    route->walk->search.nodes[0].cost = 0;
    if (!may_go_straight(route)) return;
    double cost = wendi_route_cost(route, WENDI_ROUTE_START, WENDI_ROUTE_GOAL);
    offer(route, 0, WENDI_NONE, (arrival){WENDI_ROUTE_START, WENDI_ROUTE_GOAL, (float)cost, false});
    if (cost < wendi_xy_distance(route->walk->start.point, route->walk->goal.point) + 1 &&
        !route->graph->record->has_shortcuts && walk->query.prices.least_rate == 1)
        route->phase = WENDI_CROSSING_GRAPH;
}

wend_status wendi_route_search(wendi_route* route) {
    while (!wendi_must_stop(&route->walk->work)) {
        // Half of the work is kept for the corridor search.
        if (route->is_full || route->walk->work.spent >= route->walk->work.limit / 2)
            return WEND_NOT_FOUND;
        if (route->phase == WENDI_JOINING_GOAL) {
            join(route, &route->walk->goal, join_goal);
            bound_goal(route);
            route->phase = WENDI_JOINING_START;
        } else if (route->phase == WENDI_JOINING_START) {
            join(route, &route->walk->start, join_start);
            route->phase = WENDI_CROSSING_GRAPH;
        } else {
            uint32_t index = wendi_search_close_best(&route->walk->search);
            if (index == WENDI_NONE) return WEND_NOT_FOUND;
            if (route->walk->search.nodes[index].key == WENDI_ROUTE_GOAL)
                return list_stops(route, index);
            expand(route, index);
        }
    }
    return WEND_PENDING;
}
