// A* over the navmesh, costed by the taut string. Only a triangle where the way forks takes a
// node: runs of triangles with one way on are walked through.
#include "platform/assert.h"
#include "runtime/walk/costs/region_cost.h"
#include "runtime/walk/search/channel.h"

// A run takes a node after this many triangles, so that a search can pause.
enum { LONGEST_RUN = 128 };
// A search for a goal that cannot be reached ends after this many nodes that get no nearer.
enum { CUT_OFF_EXPANSIONS = 256 };
// Where the baked passages cannot tell, a search that has taken this many nodes asks whether the
// goal is enclosed, in twice as many triangles.
enum { FIRST_LOOK = 256, LAST_LOOK = 1024 };

static double extra_cost_of(wendi_walk_search* walk, uint32_t triangle, wendi_xy from, wendi_xy to,
                            bool goes_on) {
    const wendi_navmesh* mesh = walk->query.mesh;
    wendi_stretch way = {from, to, INFINITY, -INFINITY};
    for (uint32_t k = 0; k < 3; k++) {
        double height = mesh->vertices[mesh->triangles[triangle].corners[k]].height;
        way.lowest = wendi_min_f64(way.lowest, height);
        way.highest = wendi_max_f64(way.highest, height);
    }
    walk->work.spent += (uint64_t)walk->query.ground->region_count * WENDI_REGION_CYCLES;
    return wendi_least_extra_cost(&walk->query, &way, goes_on);
}

WENDI_INLINE void step_cone(wendi_walk_search* walk, wendi_cone* cone, uint32_t hand,
                            wendi_spot apex, wendi_side entry) {
    wendi_xy root = cone->root;
    if (hand == WENDI_LEFT)
        wendi_cone_step(cone, WENDI_LEFT, wendi_xy_at(apex));
    else
        wendi_cone_step(cone, WENDI_RIGHT, wendi_xy_at(apex));
    if (walk->query.ground->region_count > 0 && wendi_xy_square(root, cone->root) > 0)
        cone->root_distance += extra_cost_of(walk, entry >> 2, root, cone->root, false);
}

typedef struct offer {
    uint32_t key, parent;
    wendi_side first_exit;
    double measure; // of two ways to one node, the one where this is less is kept
    double priority;
} offer;

// False if the pool or the heap is full.
WENDI_INLINE bool make_offer(wendi_walk_search* walk, offer way, const wendi_cone* cone) {
    WENDI_ASSERT(way.parent == WENDI_NONE || walk->search.nodes[way.parent].closed);
    wendi_search* search = &walk->search;
    uint32_t index = wendi_search_reach(search, way.key);
    if (index == WENDI_NONE) return false;
    wendi_search_node* node = &search->nodes[index];
    if (node->closed || (node->cost < INFINITY && node->position[2] <= (float)way.measure))
        return true;
    wendi_node_arrive(node,
                      wendi_f4_set((float)cone->root.x, (float)cone->root.y, (float)way.measure, 0),
                      (float)cone->root_distance, way.parent);
    node->detail = way.first_exit & INT32_MAX;
    const wendi_xy* limits = cone->limits;
    walk->limits[index] = (wendi_limits){{(int32_t)limits[0].x, (int32_t)limits[0].y},
                                         {(int32_t)limits[1].x, (int32_t)limits[1].y}};
    return wendi_heap_push(&search->open, (float)way.priority, index);
}

// Follows a way out by `first_exit` until it forks, and offers the node there.
static bool run_on(wendi_walk_search* walk, uint32_t parent, wendi_side first_exit,
                   const wendi_cone* from) {
    const wendi_portal_test* portals = &walk->portals;
    const wendi_navmesh* mesh = &portals->mesh;
    wendi_cone cone = *from;
    wendi_walk_portal portal = wendi_portal_at(mesh, wendi_across(mesh, first_exit));
    uint32_t steps = 0, longest = walk->is_cut_off ? 0 : LONGEST_RUN;
    bool goes_on = true;
    for (; steps < longest && goes_on; steps++) {
        const wendi_navmesh_triangle* triangle = &mesh->triangles[portal.entry >> 2];
        if (portal.entry >> 2 == walk->goal.triangle || triangle->first_link != WENDI_NONE) break;
        uint32_t far = wendi_previous_corner(portal.entry & 3);
        wendi_side by_right = triangle->across[far],
                   by_left = triangle->across[wendi_next_corner(portal.entry & 3)];
        wendi_spot apex = mesh->vertices[triangle->corners[far]].spot;
        if (wendi_may_enter(portals, by_left, portal.ends[WENDI_RIGHT], apex)) {
            if (wendi_may_enter(portals, by_right, portal.ends[WENDI_LEFT], apex)) break;
            step_cone(walk, &cone, WENDI_LEFT, apex, portal.entry);
            portal = (wendi_walk_portal){by_left, {portal.ends[WENDI_RIGHT], apex}};
        } else if (wendi_may_enter(portals, by_right, portal.ends[WENDI_LEFT], apex)) {
            step_cone(walk, &cone, WENDI_RIGHT, apex, portal.entry);
            portal = (wendi_walk_portal){by_right, {apex, portal.ends[WENDI_LEFT]}};
        } else {
            goes_on = false;
        }
    }
    walk->work.spent += (uint64_t)steps * WENDI_CHANNEL_STEP_CYCLES;
    if (!goes_on) return true;
    wendi_side exit = wendi_across(mesh, portal.entry);
    walk->work.spent += WENDI_CHANNEL_NODE_CYCLES;
    wendi_estimate estimate = wendi_estimate_side(&walk->guide, mesh, &cone, exit);
    double extra = walk->query.ground->region_count
                       ? extra_cost_of(walk, exit >> 2, cone.root, estimate.crossing, true)
                       : 0;
    return make_offer(walk,
                      (offer){portal.entry, parent, first_exit, estimate.straight + extra,
                              estimate.priority + extra},
                      &cone);
}

// A way's cost as far as a point of the node's triangle. A source sees all of its triangle.
static double cost_to(wendi_walk_search* walk, const wendi_cone* cone, bool is_source,
                      uint32_t triangle, wendi_xy point) {
    double cost = is_source ? cone->root_distance + wendi_xy_distance(cone->root, point)
                            : wendi_cone_distance(cone, point);
    return cost + (walk->query.ground->region_count
                       ? extra_cost_of(walk, triangle, cone->root, point, false)
                       : 0);
}

static bool offer_places(wendi_walk_search* walk, uint32_t index, const wendi_cone* cone,
                         bool is_source, uint32_t triangle) {
    const wendi_navmesh* mesh = walk->query.mesh;
    if (triangle == walk->goal.triangle && !walk->is_cut_off) {
        double cost = cost_to(walk, cone, is_source, triangle, walk->goal.point);
        if (!make_offer(walk, (offer){WENDI_GOAL_KEY, index, 0, cost, cost}, cone)) return false;
    }
    for (uint32_t i = mesh->triangles[triangle].first_link; i != WENDI_NONE;
         i = mesh->links[i].next) {
        const wendi_link* link = &mesh->links[i];
        walk->work.spent += WENDI_CHANNEL_NODE_CYCLES;
        double cost = wendi_link_cost(&walk->query, link);
        if (cost == INFINITY) continue;
        cost += cost_to(walk, cone, is_source, triangle, wendi_link_end(link, 0));
        wendi_cone beyond = {.root = wendi_link_end(link, 1), .root_distance = cost};
        double priority = cost + wendi_estimate_link(&walk->guide, mesh, link);
        if (!make_offer(walk, (offer){WENDI_LINK_KEY + i, index, 0, cost, priority}, &beyond))
            return false;
    }
    return true;
}

static void note_closed(wendi_walk_search* walk, uint32_t index, wendi_xy point,
                        uint32_t triangle) {
    const wendi_navmesh* mesh = walk->query.mesh;
    double rise = mesh->vertices[mesh->triangles[triangle].corners[0]].height -
                  walk->goal.footing.point.at[2];
    double square = wendi_xy_square(point, walk->goal.point) + rise * rise;
    walk->expansions_since_nearer++;
    if (square >= walk->closest_square) return;
    walk->closest_square = square;
    walk->closest = index;
    walk->expansions_since_nearer = 0;
}

static bool expand_source(wendi_walk_search* walk, uint32_t index, const wendi_cone* source,
                          uint32_t triangle) {
    const wendi_portal_test* portals = &walk->portals;
    note_closed(walk, index, source->root, triangle);
    for (wendi_side side = 4 * triangle; side < 4 * triangle + 3; side++) {
        wendi_spot right = wendi_side_spot(&portals->mesh, side),
                   left = wendi_side_spot(&portals->mesh, wendi_next_side(side));
        wendi_cone cone = wendi_cone_through(source->root, source->root_distance,
                                             wendi_xy_at(right), wendi_xy_at(left));
        if (wendi_may_cross(portals, side, right, left) && !run_on(walk, index, side, &cone))
            return false;
    }
    return offer_places(walk, index, source, true, triangle);
}

static bool expand(wendi_walk_search* walk, uint32_t index) {
    const wendi_portal_test* portals = &walk->portals;
    const wendi_navmesh* mesh = &portals->mesh;
    const wendi_search_node* node = &walk->search.nodes[index];
    wendi_cone cone = {.root = {node->position[0], node->position[1]}, .root_distance = node->cost};
    walk->work.spent += WENDI_CHANNEL_EXPAND_CYCLES;
    if (node->key == WENDI_START_KEY)
        return expand_source(walk, index, &cone, walk->start.triangle);
    if (!wendi_is_side_key(node->key))
        return expand_source(walk, index, &cone,
                             mesh->links[node->key - WENDI_LINK_KEY].triangles[1]);

    wendi_walk_portal portal = wendi_portal_at(mesh, node->key);
    cone.limits[WENDI_RIGHT] = wendi_xy_at(walk->limits[index].right);
    cone.limits[WENDI_LEFT] = wendi_xy_at(walk->limits[index].left);
    for (uint32_t hand = 0; hand < 2; hand++) cone.ends[hand] = wendi_xy_at(portal.ends[hand]);
    if (walk->query.options.flags & WEND_WALK_ALLOW_PARTIAL)
        note_closed(walk, index, wendi_xy_lerp(cone.ends[0], cone.ends[1], 0.5), portal.entry >> 2);
    wendi_spot apex = wendi_side_spot(mesh, wendi_previous_side(portal.entry));
    for (uint32_t exits = wendi_open_exits(portals, &portal, apex); exits; exits &= exits - 1) {
        uint32_t hand = wendi_lowest_bit(exits);
        wendi_cone next = cone;
        step_cone(walk, &next, hand, apex, portal.entry);
        if (!run_on(walk, index, wendi_exit_for(portal.entry, hand), &next)) return false;
    }
    return offer_places(walk, index, &cone, false, portal.entry >> 2);
}

void wendi_channel_search_begin(wendi_walk_search* walk) {
    wendi_search_reset(&walk->search);
    walk->portals = wendi_portal_test_of(walk);
    wendi_guide_init(&walk->guide, &walk->query, &walk->start, &walk->goal);
    walk->work.spent += WENDI_CHANNEL_NODE_CYCLES * (1 + (uint64_t)walk->query.mesh->link_count);
    walk->closest = 0;
    walk->closest_square = INFINITY;
    walk->expansions_since_nearer = 0;
    // A search for a partial path would go on anyway, to get nearer.
    bool is_in_doubt = walk->query.may_have_closed || walk->query.may_have_opened;
    walk->next_look = is_in_doubt && !wendi_allows_partial(walk) ? FIRST_LOOK : UINT32_MAX;
    make_offer(walk, (offer){WENDI_START_KEY, WENDI_NONE, 0, 0, 0},
               &(wendi_cone){.root = walk->start.point});
}

static bool finds_goal_enclosed(wendi_walk_search* walk) {
    uint32_t look = walk->next_look;
    if (walk->search.node_count < look) return false;
    walk->next_look = look < LAST_LOOK ? LAST_LOOK : UINT32_MAX;
    return wendi_goal_is_enclosed(walk, 2 * look);
}

wend_status wendi_channel_search(wendi_walk_search* walk) {
    while (!wendi_must_stop(&walk->work)) {
        if (finds_goal_enclosed(walk)) return WEND_UNREACHABLE;
        uint32_t index = wendi_search_close_best(&walk->search);
        if (index == WENDI_NONE ||
            (walk->is_cut_off && walk->expansions_since_nearer > CUT_OFF_EXPANSIONS))
            return WEND_UNREACHABLE;
        if (walk->search.nodes[index].key == WENDI_GOAL_KEY) {
            walk->closest = index;
            return WEND_OK;
        }
        if (!expand(walk, index)) return WEND_OUT_OF_NODES;
    }
    return WEND_PENDING;
}
