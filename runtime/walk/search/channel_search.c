// A* over the navmesh, costed by the taut string. Only a triangle where the way forks takes a
// node: runs of triangles with one way on are walked through.
//
// A node's position is its trail, then its estimate, and its cost is that of its cone's root.
#include "runtime/walk/search/channel.h"
#include "runtime/walk/search/drive.h"

// Priorities forgive this share of the cost so far, which saves most of a search for a fraction of
// a percent of length. The share grows with each node after the first few, so that a long search
// ends in time.
#define FIRST_GREED 0.04
#define GREED_PER_NODE 0.0009
#define MOST_GREED 0.3
enum { PATIENT_NODES = 200 };

// A way gets a node beside another's if it saves this share of the cost, or more with greed.
#define RIVAL_SHARE 0.01

WENDI_INLINE wendi_xy vertex_at(const wendi_navmesh* mesh, uint32_t vertex) {
    return wendi_xy_at(mesh->vertices[vertex].spot);
}

typedef struct offer {
    uint32_t key, parent;
    wendi_side first_exit;
    double measure; // of two ways to one node, the one where this is less is kept
    double priority;
} offer;

WENDI_INLINE wendi_xy root_of(const wendi_walk_search* walk, uint32_t index) {
    return (wendi_xy){walk->limits[index].root[0], walk->limits[index].root[1]};
}

// For a node whose key is a side.
WENDI_INLINE wendi_way way_of(const wendi_walk_search* walk, uint32_t index) {
    const wendi_navmesh* mesh = &walk->portals.mesh;
    const wendi_search_node* node = &walk->search.nodes[index];
    const uint32_t* limits = walk->limits[index].vertices;
    uint32_t right = wendi_side_vertex(mesh, wendi_next_side(node->key)),
             left = wendi_side_vertex(mesh, node->key);
    return (wendi_way){{root_of(walk, index),
                        node->cost,
                        {vertex_at(mesh, limits[0]), vertex_at(mesh, limits[1])},
                        {vertex_at(mesh, right), vertex_at(mesh, left)}},
                       {limits[0], limits[1]},
                       {right, left},
                       node->key,
                       1};
}

static double rival_share(const wendi_walk_search* walk) {
    return RIVAL_SHARE + wendi_max_f64(walk->greed - FIRST_GREED, 0);
}

// Whether one way gets to some point of its side for clearly less than another into that triangle:
// by more than that share of its cost.
static bool wins_somewhere(const wendi_cone* one, const wendi_cone* other, double share) {
    wendi_xy foot = wendi_xy_nearest(one->ends[0], one->ends[1], one->root);
    for (uint32_t k = 0; k < 3; k++) {
        double cost = k < 2 ? wendi_cone_end_distance(one, k) : wendi_cone_distance(one, foot);
        if ((1 + share) * cost + WENDI_WALK_SKIN <
            wendi_cone_distance(other, k < 2 ? one->ends[k] : foot))
            return true;
    }
    return false;
}

// The first node of those with its key that the way is a rival of, or WENDI_NONE. Ways round
// different walls, or from different links, may each need a part of one side, and so a node of
// their own.
static uint32_t find_rival(wendi_walk_search* walk, uint32_t index, const wendi_cone* cone) {
    const wendi_search* search = &walk->search;
    double share = rival_share(walk);
    while (index != WENDI_NONE) {
        const wendi_search_node* node = &search->nodes[index];
        wendi_cone other = way_of(walk, index).cone;
        walk->work.spent += WENDI_RIVAL_CYCLES;
        if (!wins_somewhere(cone, &other, share) ||
            (!node->closed && !wins_somewhere(&other, cone, share)))
            break;
        index = wendi_search_match(search, node->next_in_bucket, node->key);
    }
    return index;
}

WENDI_INLINE void make_offer(wendi_walk_search* walk, offer made, const wendi_way* way) {
    wendi_search* search = &walk->search;
    const wendi_cone* cone = &way->cone;
    uint32_t head = wendi_search_bucket(search, made.key);
    uint32_t index = wendi_search_match(search, head, made.key);
    if (index != WENDI_NONE && wendi_is_side_key(made.key) && !walk->only_searches)
        index = find_rival(walk, index, cone);
    if (index != WENDI_NONE) {
        const wendi_search_node* node = &search->nodes[index];
        if (node->closed || node->position[2] <= (float)made.measure) return;
    } else {
        index = wendi_add_node(search, &walk->recycler, head, made.key);
        if (index == WENDI_NONE) return;
    }
    wendi_search_node* node = &search->nodes[index];
    memcpy(node->position, &way->trail, sizeof way->trail);
    node->position[2] = (float)made.measure;
    node->cost = (float)cone->root_distance;
    node->parent = made.parent;
    node->detail = made.first_exit & INT32_MAX;
    walk->limits[index] = (wendi_limits){.root = {(float)cone->root.x, (float)cone->root.y},
                                         .vertices = {way->limits[0], way->limits[1]}};
    wendi_open_node(search, &walk->recycler, (float)made.priority, index);
}

static void offer_place(wendi_walk_search* walk, uint32_t key, uint32_t parent, wendi_xy place,
                        double cost, double priority) {
    make_offer(walk, (offer){key, parent, 0, cost, priority},
               &(wendi_way){.cone = {.root = place, .root_distance = cost}});
}

// The square of the least that is left from one end of a side.
WENDI_INLINE double rest_square(const wendi_walk_search* walk, const wendi_way* on, uint32_t hand) {
    const wendi_navmesh* mesh = &walk->portals.mesh;
    const wendi_navmesh_landmarks* own = wendi_landmarks_of(mesh, on->ends[hand]);
    const wendi_bearings* goal = &walk->guide.goal_bearings;
    uint32_t steps = wendi_landmark_steps(own, own, goal);
    double gap = steps * (double)mesh->landmark_unit;
    return wendi_max_f64(gap * gap, wendi_xy_square(on->cone.ends[hand], walk->guide.goal));
}

// With no links, the goal is taken to be the point beyond the side that is as far from each end as
// the goal at least is.
WENDI_INLINE wendi_estimate estimate_walk(const wendi_walk_search* walk, const wendi_way* on) {
    wendi_xy along = wendi_xy_sub(on->cone.ends[WENDI_LEFT], on->cone.ends[WENDI_RIGHT]);
    double scale = 1 / wendi_xy_dot(along, along);
    double right = rest_square(walk, on, WENDI_RIGHT), left = rest_square(walk, on, WENDI_LEFT);
    double reach = sqrt(right * scale);
    double x = wendi_min_f64(wendi_max_f64(0.5 + 0.5 * (right - left) * scale, -reach), reach);
    double y = sqrt(reach * reach - x * x);
    wendi_xy image = wendi_xy_step(wendi_xy_step(on->cone.ends[WENDI_RIGHT], along, x),
                                   wendi_xy_left(along), -y);
    double whole = wendi_cone_distance(&on->cone, image);
    return (wendi_estimate){whole,
                            whole - walk->greed * (whole - sqrt(wendi_min_f64(right, left)))};
}

// Follows a way out by `first_exit` until it forks, and offers the node there.
static WENDI_HOT void run_on(wendi_walk_search* walk, uint32_t parent, wendi_side first_exit,
                             const wendi_way* from, uint32_t hand) {
    wendi_way on;
    if (!wendi_follow_run(&walk->portals, from, hand, &on, &walk->work) ||
        wendi_was_evicted(walk, (wendi_walk_cell){on.entry >> 2, 0}))
        return;
    walk->work.spent += WENDI_CHANNEL_NODE_CYCLES;
    const wendi_navmesh* mesh = &walk->portals.mesh;
    wendi_estimate estimate =
        walk->guide.takes_links
            ? wendi_estimate_side(&walk->guide, mesh, &on.cone, wendi_across(mesh, on.entry))
            : estimate_walk(walk, &on);
    make_offer(walk, (offer){on.entry, parent, first_exit, estimate.whole, estimate.priority}, &on);
}

// A way's cost as far as a point of the node's triangle. A source sees all of its triangle.
static double cost_to(const wendi_cone* cone, bool is_source, wendi_xy point) {
    return is_source ? cone->root_distance + wendi_xy_distance(cone->root, point)
                     : wendi_cone_distance(cone, point);
}

WENDI_INLINE void offer_places(wendi_walk_search* walk, uint32_t parent, const wendi_cone* cone,
                               bool is_source, uint32_t triangle) {
    const wendi_navmesh* mesh = walk->query.mesh;
    if (triangle == walk->goal.triangle) {
        double cost = cost_to(cone, is_source, walk->goal.point);
        offer_place(walk, WENDI_GOAL_KEY, parent, walk->goal.point, cost,
                    cost - walk->greed * cost);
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
    const wendi_scanning_way* scanning = &walk->scanning;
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
    cost += cost_to(&scanning->cone, scanning->is_source, entry);
    if (wendi_link_is_taken(&walk->search, number, cost)) return;
    double rest = wendi_estimate_link(&walk->guide, number, cost, walk->scan.is_crowded);
    if (rest == INFINITY) return;
    double priority = cost + wendi_link_weight(&walk->guide) * rest;
    offer_place(walk, WENDI_LINK_KEY + number, scanning->parent, exit, cost, priority);
}

// Whether a way that came into the triangle by another side has gone on, and leaves this one
// nothing to gain. Without this, a long search would cross each run in both directions.
WENDI_INLINE bool is_overtaken(wendi_walk_search* walk, const wendi_way* way) {
    const wendi_search* search = &walk->search;
    for (wendi_side side = wendi_next_side(way->entry); side != way->entry;
         side = wendi_next_side(side)) {
        uint32_t index = wendi_search_match(search, wendi_search_bucket(search, side), side);
        if (index == WENDI_NONE || !search->nodes[index].closed) continue;
        walk->work.spent += WENDI_RIVAL_CYCLES;
        wendi_cone other = way_of(walk, index).cone;
        if (walk->only_searches || !wins_somewhere(&way->cone, &other, rival_share(walk)))
            return true;
    }
    return false;
}

static void expand_source(wendi_walk_search* walk, uint32_t parent, wendi_xy root, double cost,
                          uint32_t triangle) {
    const wendi_navmesh* mesh = &walk->portals.mesh;
    wendi_way from = {.cone = {.root = root, .root_distance = cost}};
    for (wendi_side side = 4 * triangle; side < 4 * triangle + 3; side++) {
        for (uint32_t hand = 0; hand < 2; hand++) {
            uint32_t vertex = wendi_side_vertex(mesh, hand ? wendi_next_side(side) : side);
            from.limits[hand] = from.ends[hand] = vertex;
            from.cone.limits[hand] = from.cone.ends[hand] = vertex_at(mesh, vertex);
        }
        from.entry = wendi_across(mesh, side);
        from.trail = 4 + side % 4;
        if (wendi_may_enter(&walk->portals, from.entry, from.cone.ends[0], from.cone.ends[1]))
            run_on(walk, parent, side, &from, WENDI_EITHER_HAND);
    }
    offer_places(walk, parent, &from.cone, true, triangle);
}

static void expand(wendi_walk_search* walk, uint32_t index) {
    const wendi_search_node* node = &walk->search.nodes[index];
    uint32_t parent = walk->recycler.closed_count - 1;
    if (!walk->guide.takes_links)
        walk->greed = wendi_min_f64(
            FIRST_GREED + GREED_PER_NODE * wendi_max_f64(0, (double)parent - PATIENT_NODES),
            MOST_GREED);
    // To learn whether there is a way, it is quickest to forget how long it has been.
    double cost = walk->only_searches ? 0 : node->cost;
    if (!wendi_is_side_key(node->key)) {
        uint32_t triangle = wendi_node_cell(walk, node).triangle;
        wendi_note_nearness(walk, node, root_of(walk, index), triangle);
        expand_source(walk, parent, root_of(walk, index), cost, triangle);
        return;
    }
    wendi_way from = way_of(walk, index);
    from.cone.root_distance = cost;
    if (walk->query.options.flags & WEND_WALK_ALLOW_PARTIAL)
        wendi_note_nearness(walk, node, wendi_xy_lerp(from.cone.ends[0], from.cone.ends[1], 0.5),
                            from.entry >> 2);
    if (is_overtaken(walk, &from)) return;
    run_on(walk, parent, wendi_previous_side(from.entry), &from, WENDI_RIGHT);
    run_on(walk, parent, wendi_next_side(from.entry), &from, WENDI_LEFT);
    offer_places(walk, parent, &from.cone, false, from.entry >> 2);
}

static void expand_again(wendi_walk_search* walk, uint32_t triangle) {
    wendi_xy corner = wendi_side_start(walk->query.mesh, 4 * triangle);
    expand_source(walk, WENDI_NONE, wendi_settle_in(walk->query.mesh, triangle, corner), 0,
                  triangle);
}

WENDI_HOT wend_status wendi_channel_search(wendi_walk_search* walk) {
    uint32_t index = WENDI_NONE;
    wendi_walk_cell cell = {0};
    wend_status status;
    for (;;) {
        switch (wendi_next_task(walk, &index, &cell, &status)) {
        case WENDI_NO_TASK: return status;
        case WENDI_OPEN_START:
            walk->greed = 0;
            walk->portals.link_count = walk->guide.takes_links ? walk->query.mesh->link_count : 0;
            offer_place(walk, WENDI_START_KEY, WENDI_NONE, walk->start.point, 0, 0);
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
