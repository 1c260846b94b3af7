// A* over the navmesh, costed by the taut string. Only a triangle where the way forks takes a
// node: runs of triangles with one way on are walked through.
//
// A node's position is its cone's root, then its estimate, and its cost is the root's.
#include "runtime/walk/search/channel.h"
#include "runtime/walk/search/drive.h"

WENDI_INLINE void step_cone(wendi_cone* cone, uint32_t hand, wendi_spot apex) {
    if (hand == WENDI_LEFT)
        wendi_cone_step(cone, WENDI_LEFT, wendi_xy_at(apex));
    else
        wendi_cone_step(cone, WENDI_RIGHT, wendi_xy_at(apex));
}

typedef struct offer {
    uint32_t key, parent;
    wendi_side first_exit;
    double measure; // of two ways to one node, the one where this is less is kept
    double priority;
} offer;

WENDI_INLINE wendi_cone cone_of(const wendi_walk_search* walk, uint32_t index) {
    const wendi_search_node* node = &walk->search.nodes[index];
    wendi_cone cone = {.root = {node->position[0], node->position[1]}, .root_distance = node->cost};
    if (!wendi_is_side_key(node->key)) return cone;
    wendi_walk_portal portal = wendi_portal_at(&walk->portals.mesh, node->key);
    cone.limits[WENDI_RIGHT] = wendi_xy_at(walk->limits[index].right);
    cone.limits[WENDI_LEFT] = wendi_xy_at(walk->limits[index].left);
    for (uint32_t hand = 0; hand < 2; hand++) cone.ends[hand] = wendi_xy_at(portal.ends[hand]);
    return cone;
}

// By enough for a way to get a node beside another's.
WENDI_INLINE bool is_clearly_less(double cost, double other) {
    return 1.01 * cost + WENDI_WALK_SKIN < other;
}

// Whether one way gets to some point of a side for clearly less than another.
static bool wins_somewhere(const wendi_cone* one, const wendi_cone* other) {
    wendi_xy foot = wendi_xy_nearest(one->ends[0], one->ends[1], one->root);
    for (uint32_t hand = 0; hand < 2; hand++)
        if (is_clearly_less(wendi_cone_end_distance(one, hand),
                            wendi_cone_end_distance(other, hand)))
            return true;
    return is_clearly_less(wendi_cone_distance(one, foot), wendi_cone_distance(other, foot));
}

// The first node of those with its key that the way is a rival of, or WENDI_NONE. Ways from
// different links may each need a part of one long side, and so a node of their own.
static uint32_t find_rival(wendi_walk_search* walk, uint32_t index, const wendi_cone* cone) {
    const wendi_search* search = &walk->search;
    while (index != WENDI_NONE && wendi_is_side_key(search->nodes[index].key)) {
        const wendi_search_node* node = &search->nodes[index];
        wendi_cone other = cone_of(walk, index);
        walk->work.spent += WENDI_RIVAL_CYCLES;
        if (!wins_somewhere(cone, &other) || (!node->closed && !wins_somewhere(&other, cone)))
            break;
        index = wendi_search_match(search, node->next_in_bucket, node->key);
    }
    return index;
}

WENDI_INLINE void make_offer(wendi_walk_search* walk, offer way, const wendi_cone* cone) {
    wendi_search* search = &walk->search;
    uint32_t head = wendi_search_bucket(search, way.key);
    uint32_t index = wendi_search_match(search, head, way.key);
    if (walk->guide.takes_links && !walk->only_searches) index = find_rival(walk, index, cone);
    if (index == WENDI_NONE) index = wendi_add_node(search, &walk->recycler, head, way.key);
    if (index == WENDI_NONE) return;
    wendi_search_node* node = &search->nodes[index];
    if (node->closed || (node->cost < INFINITY && node->position[2] <= (float)way.measure)) return;
    wendi_node_arrive(node,
                      wendi_f4_set((float)cone->root.x, (float)cone->root.y, (float)way.measure, 0),
                      (float)cone->root_distance, way.parent);
    node->detail = way.first_exit & INT32_MAX;
    const wendi_xy* limits = cone->limits;
    walk->limits[index] = (wendi_limits){{(int32_t)limits[0].x, (int32_t)limits[0].y},
                                         {(int32_t)limits[1].x, (int32_t)limits[1].y}};
    wendi_open_node(search, &walk->recycler, (float)way.priority, index);
}

// Follows a way out by `first_exit` until it forks, and offers the node there.
static void run_on(wendi_walk_search* walk, uint32_t parent, wendi_side first_exit,
                   const wendi_cone* from) {
    const wendi_portal_test* portals = &walk->portals;
    const wendi_navmesh* mesh = &portals->mesh;
    wendi_cone cone = *from;
    wendi_walk_portal portal = wendi_portal_at(mesh, wendi_across(mesh, first_exit));
    uint32_t steps = 0;
    bool goes_on = true;
    for (; steps < WENDI_LONGEST_RUN && goes_on; steps++) {
        const wendi_navmesh_triangle* triangle = &mesh->triangles[portal.entry >> 2];
        if (portal.entry >> 2 == walk->goal.triangle ||
            (triangle->first_link != WENDI_NONE && walk->guide.takes_links))
            break;
        uint32_t far = wendi_previous_corner(portal.entry & 3);
        wendi_side by_right = triangle->across[far],
                   by_left = triangle->across[wendi_next_corner(portal.entry & 3)];
        wendi_spot apex = mesh->vertices[triangle->corners[far]].spot;
        if (wendi_may_enter(portals, by_left, portal.ends[WENDI_RIGHT], apex)) {
            if (wendi_may_enter(portals, by_right, portal.ends[WENDI_LEFT], apex)) break;
            step_cone(&cone, WENDI_LEFT, apex);
            portal = (wendi_walk_portal){by_left, {portal.ends[WENDI_RIGHT], apex}};
        } else if (wendi_may_enter(portals, by_right, portal.ends[WENDI_LEFT], apex)) {
            step_cone(&cone, WENDI_RIGHT, apex);
            portal = (wendi_walk_portal){by_right, {apex, portal.ends[WENDI_LEFT]}};
        } else {
            goes_on = false;
        }
    }
    walk->work.spent += (uint64_t)steps * WENDI_CHANNEL_STEP_CYCLES;
    if (!goes_on || wendi_was_evicted(walk, (wendi_walk_cell){portal.entry >> 2, 0})) return;
    wendi_side exit = wendi_across(mesh, portal.entry);
    walk->work.spent += WENDI_CHANNEL_NODE_CYCLES;
    wendi_estimate estimate = wendi_estimate_side(&walk->guide, mesh, &cone, exit);
    make_offer(walk,
               (offer){portal.entry, parent, first_exit, estimate.straight, estimate.priority},
               &cone);
}

// A way's cost as far as a point of the node's triangle. A source sees all of its triangle.
static double cost_to(const wendi_cone* cone, bool is_source, wendi_xy point) {
    return is_source ? cone->root_distance + wendi_xy_distance(cone->root, point)
                     : wendi_cone_distance(cone, point);
}

static void offer_places(wendi_walk_search* walk, uint32_t parent, const wendi_cone* cone,
                         bool is_source, uint32_t triangle) {
    const wendi_navmesh* mesh = walk->query.mesh;
    if (triangle == walk->goal.triangle) {
        double cost = cost_to(cone, is_source, walk->goal.point);
        make_offer(walk, (offer){WENDI_GOAL_KEY, parent, 0, cost, cost}, cone);
    }
    if (!walk->guide.takes_links || mesh->triangles[triangle].first_link == WENDI_NONE) return;
    walk->scanning = (wendi_scanning_way){*cone, parent, is_source};
    wendi_link_scan_begin(&walk->scan, &walk->guide, triangle, mesh, triangle, cone->root, 0,
                          cone->root_distance);
}

static void offer_next_link(wendi_walk_search* walk) {
    uint32_t number = wendi_link_scan_step(&walk->scan, &walk->guide);
    if (number == WENDI_NONE) return;
    const wendi_link* link = &walk->query.mesh->links[number];
    const wendi_scanning_way* way = &walk->scanning;
    wendi_xy entry = wendi_link_end(link, 0), exit = wendi_link_end(link, 1);
    walk->work.spent += WENDI_TABLE_CYCLES;
    double cost = wendi_link_cost(&walk->query, link);
    // Within one triangle, the straight walk is open too.
    if (cost == INFINITY ||
        (link->triangles[0] == link->triangles[1] &&
         cost * cost >= 0.9999 * wendi_xy_square(entry, exit)) ||
        wendi_was_evicted(walk, (wendi_walk_cell){link->triangles[1], 0}))
        return;
    walk->work.spent += WENDI_OFFER_LINK_CYCLES;
    cost += cost_to(&way->cone, way->is_source, entry);
    if (wendi_link_is_taken(&walk->search, number, cost)) return;
    double rest = wendi_estimate_link(&walk->guide, number, cost, walk->scan.is_crowded);
    if (rest == INFINITY) return;
    double priority = cost + wendi_link_weight(&walk->guide) * rest;
    make_offer(walk, (offer){WENDI_LINK_KEY + number, way->parent, 0, cost, priority},
               &(wendi_cone){.root = exit, .root_distance = cost});
}

static void expand_source(wendi_walk_search* walk, uint32_t parent, const wendi_cone* source,
                          uint32_t triangle) {
    const wendi_portal_test* portals = &walk->portals;
    for (wendi_side side = 4 * triangle; side < 4 * triangle + 3; side++) {
        wendi_spot right = wendi_side_spot(&portals->mesh, side),
                   left = wendi_side_spot(&portals->mesh, wendi_next_side(side));
        wendi_cone cone = wendi_cone_through(source->root, source->root_distance,
                                             wendi_xy_at(right), wendi_xy_at(left));
        if (wendi_may_cross(portals, side, right, left)) run_on(walk, parent, side, &cone);
    }
    offer_places(walk, parent, source, true, triangle);
}

static void expand(wendi_walk_search* walk, uint32_t index) {
    const wendi_portal_test* portals = &walk->portals;
    const wendi_navmesh* mesh = &portals->mesh;
    const wendi_search_node* node = &walk->search.nodes[index];
    uint32_t parent = walk->recycler.closed_count - 1;
    wendi_cone cone = cone_of(walk, index);
    // To learn whether there is a way, it is quickest to forget how long it has been.
    if (walk->only_searches) cone.root_distance = 0;
    if (!wendi_is_side_key(node->key)) {
        uint32_t triangle = wendi_node_cell(walk, node).triangle;
        wendi_note_nearness(walk, node, cone.root, triangle);
        expand_source(walk, parent, &cone, triangle);
        return;
    }
    wendi_walk_portal portal = wendi_portal_at(mesh, node->key);
    if (walk->query.options.flags & WEND_WALK_ALLOW_PARTIAL)
        wendi_note_nearness(walk, node, wendi_xy_lerp(cone.ends[0], cone.ends[1], 0.5),
                            portal.entry >> 2);
    wendi_spot apex = wendi_side_spot(mesh, wendi_previous_side(portal.entry));
    for (uint32_t exits = wendi_open_exits(portals, &portal, apex); exits; exits &= exits - 1) {
        uint32_t hand = wendi_lowest_bit(exits);
        wendi_cone next = cone;
        step_cone(&next, hand, apex);
        run_on(walk, parent, wendi_exit_for(portal.entry, hand), &next);
    }
    offer_places(walk, parent, &cone, false, portal.entry >> 2);
}

static void expand_again(wendi_walk_search* walk, uint32_t triangle) {
    wendi_xy corner = wendi_side_start(walk->query.mesh, 4 * triangle);
    wendi_cone source = {.root = wendi_settle_in(walk->query.mesh, triangle, corner)};
    expand_source(walk, WENDI_NONE, &source, triangle);
}

wend_status wendi_channel_search(wendi_walk_search* walk) {
    uint32_t index = WENDI_NONE;
    wendi_walk_cell cell = {0};
    wend_status status;
    for (;;) {
        switch (wendi_next_task(walk, &index, &cell, &status)) {
        case WENDI_NO_TASK: return status;
        case WENDI_OPEN_START:
            make_offer(walk, (offer){WENDI_START_KEY, WENDI_NONE, 0, 0, 0},
                       &(wendi_cone){.root = walk->start.point});
            break;
        case WENDI_SCAN_LINKS: offer_next_link(walk); break;
        case WENDI_EXPAND:
            walk->work.spent += WENDI_CHANNEL_EXPAND_CYCLES;
            if (index == WENDI_NONE)
                expand_again(walk, cell.triangle);
            else
                expand(walk, index);
        }
    }
}
