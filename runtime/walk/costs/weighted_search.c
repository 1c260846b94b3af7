// A* over cells. A node's lanes hold the costs of four points of its portal, and its limits the
// portal's ends.
#include "runtime/walk/costs/lanes.h"
#include "runtime/walk/costs/weighted.h"
#include "runtime/walk/search/drive.h"

// The estimate knows nothing of prices, so the weight that it gets grows as a search goes on.
#define FIRST_WEIGHT 1.03F
#define WEIGHT_PER_NODE 0.0003F
#define MOST_WEIGHT 1.2F
// Few ways lie wholly on the cheapest floor, so it also grows toward plain floor's rate, this far.
#define PLAIN_SHARE 0.3F
// More would choose between whole chains of links.
#define MOST_LINK_WEIGHT 1.1F
// Of the cost so far.
#define MARGIN 0.02F

static wendi_price price_of(const wendi_walk_search* walk, uint32_t patch) {
    return wendi_patch_price(walk->cells.areas, &walk->query.filter, patch);
}

WENDI_INLINE wendi_lanes lanes_of(const wendi_walk_search* walk, wendi_limits ends) {
    wendi_xy right = wendi_xy_at(ends.right), left = wendi_xy_at(ends.left);
    return wendi_lanes_along(
        right, left, wendi_first_fractions(right, left, walk->start.point, walk->goal.point));
}

// A portal keeps a node for each way that is clearly the cheapest to one of its lanes, as the way
// that is best for one end may be poor for the other. Returns the node if this way is one.
WENDI_INLINE uint32_t offer(wendi_walk_search* walk, const wendi_origin* from, uint32_t key,
                            uint32_t detail, wendi_f4 costs, wendi_f4 rests) {
    wendi_search* search = &walk->search;
    uint32_t head = wendi_search_bucket(search, key), index = WENDI_NONE;
    wendi_f4 rivals = wendi_f4_splat(INFINITY);
    for (uint32_t at = wendi_search_match(search, head, key); at != WENDI_NONE;
         at = wendi_search_match(search, search->nodes[at].next_in_bucket, key)) {
        const wendi_search_node* node = &search->nodes[at];
        if ((node->detail & WENDI_PORTAL_BITS) != detail) continue;
        wendi_f4 own = wendi_f4_load(node->lanes);
        if (!node->closed && wendi_f4_at_most(costs, own) == 15 &&
            wendi_f4_at_most(own, costs) != 15)
            index = at;
        else
            rivals = wendi_f4_min(rivals, own);
    }
    uint32_t beaten = wendi_f4_at_most(rivals, wendi_f4_add(costs, wendi_f4_splat(from->margin)));
    if (index != WENDI_NONE && beaten == 15) beaten = 0;
    if (beaten == 15) return WENDI_NONE;
    if (index == WENDI_NONE) index = wendi_add_node(search, &walk->recycler, head, key);
    if (index == WENDI_NONE) return index;
    wendi_search_node* node = &search->nodes[index];
    wendi_f4_store(node->lanes, costs);
    node->parent = from->parent;
    node->detail = (detail | from->step_back % 4 << WENDI_TURN_SHIFT) & INT32_MAX;
    float priorities[4], priority = INFINITY;
    wendi_f4_store(priorities, wendi_f4_add(wendi_f4_scale(costs, from->greed), rests));
    for (uint32_t lane = 0; lane < 4; lane++)
        priority = beaten >> lane & 1 ? priority : wendi_min_f32(priority, priorities[lane]);
    walk->work.spent += WENDI_WEIGHTED_PUSH_CYCLES;
    wendi_open_node(search, &walk->recycler, priority, index);
    return index;
}

// Whether a way has crossed a portal toward this cell for less than it costs to get there from
// here.
WENDI_INLINE bool is_way_back(const wendi_walk_search* walk, const wendi_origin* from,
                              uint32_t step) {
    const wendi_search* search = &walk->search;
    uint32_t key = 4 * from->cell.patch + step % 4;
    uint32_t at = wendi_search_match(search, wendi_search_bucket(search, key), key);
    return at != WENDI_NONE &&
           (search->nodes[at].detail & WENDI_PORTAL_BITS) == 4 * from->cell.triangle + step / 4 &&
           search->nodes[at].closed &&
           wendi_least_lane(wendi_f4_load(search->nodes[at].lanes)) <=
               wendi_least_lane(from->costs);
}

static bool is_shunned(const wendi_weighted* self, uint32_t patch) {
    for (uint32_t i = 0; i < self->shunned_count; i++)
        if (self->shunned[i] == patch) return true;
    return false;
}

WENDI_INLINE wendi_f4 surcharge_from(const wendi_weighted* self, wendi_lanes lanes) {
    return wendi_surcharge_at(
        &self->surcharge,
        wendi_lane_costs(lanes, wendi_lanes_at(self->walk->goal.point), (wendi_price){.rate = 1}));
}

// In the room's triangle. A link may pass over the dear floor that the surcharge is for.
WENDI_INLINE wendi_f4 estimate_from(const wendi_weighted* self, const wendi_origin* from,
                                    wendi_lanes lanes, wendi_f4 costs) {
    const wendi_guide* guide = &self->walk->guide;
    wendi_f4 rests = wendi_estimate_points(guide, &self->heading, lanes.x, lanes.y, costs);
    return guide->takes_links
               ? rests
               : wendi_f4_add(rests, wendi_f4_scale(surcharge_from(self, lanes), from->greed));
}

typedef struct neighbour {
    wendi_walk_cell cell;
    uint32_t step_back;
    float rate;
} neighbour;

// What a corner adds to the way to one exit, by pressing the walker into dearer floor.
static float squeeze_cost(const wendi_weighted* self, const wendi_origin* from,
                          const wendi_exit* exits, const neighbour* beyond, uint32_t count,
                          uint32_t taken, wendi_xy to) {
    float cost = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == taken || beyond[i].rate <= from->price.rate || exits[i].step == from->step_back)
            continue;
        double length = wendi_squeeze_past(&self->room, self->walk->query.radius, from->middle, to,
                                           exits[i].ends);
        if (length > 0) cost += (float)length * (beyond[i].rate - from->price.rate);
    }
    return cost;
}

static void offer_exits(wendi_weighted* self, const wendi_origin* from) {
    wendi_walk_search* walk = self->walk;
    wendi_exit exits[WENDI_MAX_CELL_EXITS];
    neighbour beyond[WENDI_MAX_CELL_EXITS];
    uint32_t count = wendi_cell_exits(&walk->cells, from->cell, exits);
    bool is_by_dearer = false;
    for (uint32_t i = 0; i < count; i++) {
        beyond[i].cell = from->cell;
        beyond[i].step_back = wendi_step_to_cell(&walk->cells, &beyond[i].cell, exits[i].step);
        beyond[i].rate = price_of(walk, beyond[i].cell.patch).rate;
        is_by_dearer |= beyond[i].rate > from->price.rate &&
                        !wendi_is_in_the_open(&self->room, exits[i].ends, 1.1 * walk->query.radius);
    }
    for (uint32_t i = 0; i < count; i++) {
        const neighbour* next = &beyond[i];
        // Going back pays only after a stretch along the edge of dearer floor.
        if ((next->rate <= from->price.rate &&
             (exits[i].step == from->step_back || is_way_back(walk, from, exits[i].step))) ||
            next->rate == INFINITY || is_shunned(self, next->cell.patch) ||
            wendi_was_evicted(walk, next->cell))
            continue;
        walk->work.spent += WENDI_WEIGHTED_PORTAL_CYCLES;
        wendi_xy ends[2] = {exits[i].ends[0], exits[i].ends[1]};
        uint32_t walled = wendi_narrow_portal(&self->room, walk->query.radius, ends);
        if (walled != 0) walk->work.spent += WENDI_WEIGHTED_WALL_CYCLES;
        float squeeze = is_by_dearer ? squeeze_cost(self, from, exits, beyond, count, i,
                                                    wendi_xy_lerp(ends[0], ends[1], 0.5))
                                     : 0;
        if (walled == WENDI_NONE || squeeze == INFINITY) continue;
        wendi_limits limits = {.right = {(int32_t)ends[0].x, (int32_t)ends[0].y},
                               .left = {(int32_t)ends[1].x, (int32_t)ends[1].y}};
        wendi_lanes lanes = lanes_of(walk, limits);
        wendi_f4 costs = wendi_f4_add(wendi_advance_front(&from->front, lanes, from->price),
                                      wendi_f4_splat(squeeze));
        wendi_f4 rests = estimate_from(self, from, lanes, costs);
        uint32_t index = offer(walk, from, 4 * next->cell.patch + next->step_back % 4,
                               4 * next->cell.triangle + next->step_back / 4, costs, rests);
        if (index != WENDI_NONE) walk->limits[index] = limits;
    }
}

static wendi_f4 cost_to(const wendi_origin* from, wendi_xy point) {
    return wendi_advance_front(&from->front, wendi_lanes_at(point), from->price);
}

// Quick, and true of every point that wendi_patch_at gives this patch.
static bool may_hold(const wendi_navmesh* patches, uint32_t patch, wendi_xy point) {
    for (wendi_side side = 4 * patch; (side & 3) < 3; side++) {
        wendi_xy a = wendi_side_start(patches, side), b = wendi_side_end(patches, side);
        if (wendi_xy_turn(a, b, point) < -WENDI_WALK_SKIN * (fabs(b.x - a.x) + fabs(b.y - a.y)))
            return false;
    }
    return true;
}

static void offer_places(wendi_weighted* self, const wendi_origin* from) {
    wendi_walk_search* walk = self->walk;
    const wendi_navmesh* mesh = walk->query.mesh;
    if (from->cell.patch == walk->goal.patch && from->cell.triangle == walk->goal.triangle)
        offer(walk, from, WENDI_GOAL_KEY, 0, cost_to(from, walk->goal.point), wendi_f4_splat(0));
    if (!walk->guide.takes_links || mesh->triangles[from->cell.triangle].first_link == WENDI_NONE)
        return;
    self->scanning = *from;
    double spread = wendi_xy_distance(from->middle, wendi_xy_at(from->ends.right));
    wendi_link_scan_begin(&walk->scan, &walk->guide, from->cell.triangle, &walk->cells.areas->mesh,
                          from->cell.patch, from->middle, spread, wendi_least_lane(from->costs));
}

static void offer_next_link(wendi_weighted* self) {
    wendi_walk_search* walk = self->walk;
    const wendi_origin* from = &self->scanning;
    uint32_t number = wendi_link_scan_step(&walk->scan, &walk->guide);
    if (number == WENDI_NONE) return;
    const wendi_link* link = &walk->query.mesh->links[number];
    wendi_xy entry = wendi_link_end(link, 0);
    walk->work.spent += WENDI_TABLE_CYCLES;
    double cost = wendi_link_cost(&walk->query, link);
    if (cost == INFINITY || !may_hold(&walk->cells.areas->mesh, from->cell.patch, entry)) return;
    walk->work.spent += WENDI_OFFER_LINK_CYCLES;
    cost += wendi_least_lane(cost_to(from, entry));
    if (wendi_link_is_taken(&walk->search, number, cost)) return;
    double rest = wendi_estimate_link(&walk->guide, number, cost, walk->scan.is_crowded);
    if (rest == INFINITY) return;
    walk->work.spent += 2 * (uint64_t)WENDI_PATCH_LOCATE_CYCLES;
    wendi_walk_cell landing = wendi_link_cell(walk, number, 1);
    if (wendi_link_cell(walk, number, 0).patch != from->cell.patch ||
        wendi_cell_is_closed(&walk->query, landing.patch) || wendi_was_evicted(walk, landing))
        return;
    offer(walk, from, WENDI_LINK_KEY + number, 0, wendi_f4_splat((float)cost),
          wendi_f4_splat((float)rest));
}

static void expand(wendi_weighted* self, wendi_origin* from) {
    wendi_walk_search* walk = self->walk;
    walk->work.spent += WENDI_WEIGHTED_EXPAND_CYCLES;
    from->price = price_of(walk, from->cell.patch);
    wendi_xy right = wendi_xy_at(from->ends.right), left = wendi_xy_at(from->ends.left);
    from->front = wendi_front_of(
        right, left, wendi_first_fractions(right, left, walk->start.point, walk->goal.point),
        from->costs, from->price.rate);
    float most = MOST_WEIGHT * (1 - PLAIN_SHARE + PLAIN_SHARE / walk->query.prices.least_rate);
    from->greed = 1 / wendi_min_f32(FIRST_WEIGHT + WEIGHT_PER_NODE * most * most *
                                                       (float)walk->recycler.closed_count,
                                    most);
    if (walk->guide.takes_links) from->greed = wendi_max_f32(from->greed, 1 / MOST_LINK_WEIGHT);
    if (walk->only_searches) from->greed = 0;
    from->margin = MARGIN * wendi_least_lane(from->costs) + 1;
    uint32_t home = walk->cells.areas->mesh.triangles[from->cell.patch].home;
    if (self->room.triangle != from->cell.triangle || self->home != home) {
        walk->work.spent += WENDI_WEIGHTED_TRIANGLE_CYCLES;
        wendi_measure_room(&self->room, walk->query.mesh, from->cell.triangle);
        wendi_estimate_triangle(&walk->guide, from->cell.triangle, home, &self->heading);
        self->home = home;
    }
    offer_exits(self, from);
    offer_places(self, from);
}

static wendi_origin origin_of(wendi_walk_search* walk, uint32_t index) {
    const wendi_search_node* node = &walk->search.nodes[index];
    wendi_origin from = {.costs = wendi_f4_load(node->lanes),
                         .middle = walk->start.point,
                         .cell = wendi_node_cell(walk, node),
                         .step_back = WENDI_LINK_STEP,
                         .parent = walk->recycler.closed_count - 1};
    if (wendi_is_side_key(node->key)) {
        wendi_limits ends = from.ends = walk->limits[index];
        from.middle = wendi_xy_lerp(wendi_xy_at(ends.right), wendi_xy_at(ends.left), 0.5);
        from.step_back = wendi_step_back(node);
    } else {
        if (node->key != WENDI_START_KEY)
            from.middle = wendi_link_end(&walk->query.mesh->links[node->key - WENDI_LINK_KEY], 1);
        from.ends.right = from.ends.left = wendi_nearest_spot(from.middle);
    }
    if (wendi_allows_partial(walk))
        wendi_note_nearness(walk, node, from.middle, from.cell.triangle);
    return from;
}

static wendi_origin origin_in(const wendi_walk_search* walk, wendi_walk_cell cell) {
    wendi_xy centre = wendi_patch_centre(walk->cells.areas, cell.patch);
    return (wendi_origin){
        .ends = {.right = wendi_nearest_spot(centre), .left = wendi_nearest_spot(centre)},
        .costs = wendi_f4_splat(0),
        .middle = centre,
        .cell = cell,
        .step_back = WENDI_LINK_STEP,
        .parent = WENDI_NONE};
}

static void open_start(wendi_weighted* self) {
    self->room.triangle = WENDI_NONE;
    self->surcharge =
        wendi_surcharge_round(&self->walk->query, &self->walk->goal, &self->walk->work);
    offer(self->walk, &(wendi_origin){.step_back = WENDI_LINK_STEP, .parent = WENDI_NONE},
          WENDI_START_KEY, 0, wendi_f4_splat(0), wendi_f4_splat(0));
}

wend_status wendi_weighted_search(wendi_weighted* self) {
    uint32_t index = WENDI_NONE;
    wendi_walk_cell cell = {0};
    wend_status status;
    for (;;) {
        switch (wendi_next_task(self->walk, &index, &cell, &status)) {
        case WENDI_NO_TASK: return status;
        case WENDI_OPEN_START: open_start(self); break;
        case WENDI_SCAN_LINKS: offer_next_link(self); break;
        case WENDI_EXPAND: {
            wendi_origin from =
                index == WENDI_NONE ? origin_in(self->walk, cell) : origin_of(self->walk, index);
            expand(self, &from);
        }
        }
    }
}
