// Dijkstra's algorithm over the links, back from the goal, with each walk at the least that it can
// cost. A target looks for the links that lead to it one ring of cells at a time, when the search
// has come that far, so a short way looks at few.
#include "runtime/walk/search/guide.h"

// How far past the least cost it looks, as a real way is longer: on foot, and by links.
#define DIRECT_MARGIN 1.2
#define LINKED_MARGIN 1.1
// Where targets multiply, the last ones are the most, so the search comes part of the way to meet
// them.
#define MEETING_SHARE 0.7
enum { MANY_TARGETS = 128 };
// Below this least rate, straight lines say little about a way.
#define LOW_RATE 0.5
// The first ceiling is this times the least cost, and each later one this times what was passed.
#define CEILING_GROWTH 1.5

// So few links cost less to follow to the end than a horizon would cost the search.
enum { FEW_LINKS = 16 };
// A target is surrounded by better ones once it has lost so many links in a row to them.
enum { MOST_LOSSES = 12 };
enum { MOST_TARGETS = 1600, MOST_GUIDE_UNITS = 5000 };

// A node's key is its link, and its cost is the least from that link's exit. Its detail says
// whether the link is worth taking, and once it is closed, it is a target. The goal's is the first.
enum { REST, NEXT_RADIUS, LOSSES }; // in a node's position
#define GOAL_KEY WENDI_NONE
// Plus a node, in the heap: the turn of its next ring.
#define RING_TURN (1U << 31)

wendi_guide wendi_guide_lay_out(uint32_t max_nodes, wendi_arena* arena) {
    uint32_t blocks = wendi_min_u32(max_nodes / 10, MOST_TARGETS / 4);
    return (wendi_guide){.blocks = wendi_arena_take(arena, blocks, sizeof(wendi_target_block)),
                         .target_capacity = 4 * blocks};
}

static wendi_fix start_fix(const wendi_guide* guide) {
    return (wendi_fix){guide->start, &guide->start_bearings};
}

static double least_rate_of(const wendi_guide* guide) {
    const wendi_walk_query* query = guide->query;
    double least = 1;
    for (uint32_t area = 0; area < WEND_MAX_AREAS; area++) {
        float rate = query->link_index->least_rates[area];
        if (rate == INFINITY) continue;
        wendi_link step = {.width = INFINITY, .cost = rate, .area = area};
        least = wendi_min_f64(least, wendi_link_cost(query, &step) / guide->floor_rate);
    }
    return least;
}

void wendi_guide_init(wendi_guide* guide, const wendi_walk_query* query, const wendi_stand* start,
                      const wendi_stand* goal, wendi_work* work) {
    guide->query = query;
    guide->work = work;
    guide->start = start->point;
    guide->goal = goal->point;
    guide->floor_rate = query->prices.areas ? query->prices.least_rate : 1;
    guide->target_count = 0;
    guide->by_link = guide->horizon = guide->ceiling = guide->least_passed = INFINITY;
    guide->takes_links = query->mesh->link_count > 0;
    guide->is_ready = !guide->takes_links;
    const wendi_navmesh* baked = &query->ground->mesh;
    guide->goal_bearings = wendi_bearings_at(baked, goal->baked_triangle, goal->point, 0);
    if (!guide->takes_links) return;
    guide->start_bearings = wendi_bearings_at(baked, start->baked_triangle, start->point, 0);
    guide->least_rate = least_rate_of(guide);
    guide->best = guide->direct = wendi_least_walk(baked, start_fix(guide), wendi_goal_fix(guide));
    guide->ring.node = WENDI_NONE;
    work->spent += WENDI_GUIDE_BEGIN_CYCLES;
    guide->work_end = work->spent + (uint64_t)MOST_GUIDE_UNITS * WENDI_CYCLES_PER_UNIT;
}

// Ways that cost more than this are left beyond the horizon.
static double bound_of(const wendi_guide* guide) {
    if (guide->query->mesh->link_count <= FEW_LINKS) return INFINITY;
    bool meets = guide->target_count >= MANY_TARGETS && guide->least_rate < LOW_RATE;
    return wendi_min_f64(DIRECT_MARGIN * guide->direct,
                         (meets ? MEETING_SHARE : LINKED_MARGIN) * guide->best);
}

static void leave_out(wendi_guide* guide, double cost) {
    guide->horizon = wendi_min_f64(guide->horizon, cost);
}

static void enqueue(wendi_guide* guide, wendi_search* pool, double rest, uint32_t turn) {
    guide->work->spent += WENDI_GUIDE_QUEUE_CYCLES;
    if (!wendi_heap_push(&pool->open, (float)rest, turn)) leave_out(guide, rest);
}

// Keeps to the cells round the ellipse of places from which a way by the target is within bounds.
static void clip_ring(wendi_guide* guide, double rest) {
    wendi_ring* ring = &guide->ring;
    double bound = bound_of(guide);
    if (bound == INFINITY || guide->least_rate < LOW_RATE) return;
    wendi_xy middle = wendi_xy_lerp(ring->centre.point, guide->start, 0.5);
    wendi_xy focus = wendi_xy_sub(guide->start, middle);
    double major = (bound - rest) / (2 * guide->least_rate);
    for (uint32_t axis = 0; axis < 2; axis++) {
        double at = axis ? middle.y : middle.x, across = axis ? focus.x : focus.y;
        double reach = sqrt(wendi_max_f64(major * major - across * across, 0));
        int16_t low = wendi_link_grid_line(guide->query->link_index, axis, at - reach),
                high = wendi_link_grid_line(guide->query->link_index, axis, at + reach);
        if (low > ring->box.low[axis] || high < ring->box.high[axis]) leave_out(guide, bound);
        if (low > ring->box.low[axis]) ring->box.low[axis] = low;
        if (high < ring->box.high[axis]) ring->box.high[axis] = high;
    }
}

static int32_t ring_start(const wendi_ring* ring, uint32_t axis) {
    int32_t start = ring->middle[axis] - ring->radius;
    return start > ring->box.low[axis] ? start : ring->box.low[axis];
}

static int32_t ring_end(const wendi_ring* ring, uint32_t axis) {
    int32_t end = ring->middle[axis] + ring->radius;
    return end < ring->box.high[axis] ? end : ring->box.high[axis];
}

static void begin_ring(wendi_guide* guide, const wendi_search* pool, uint32_t index) {
    const wendi_link_index* links = guide->query->link_index;
    const wendi_search_node* node = &pool->nodes[index];
    wendi_ring* ring = &guide->ring;
    guide->work->spent += WENDI_GUIDE_RING_CYCLES;
    ring->node = index;
    ring->centre =
        node->key == GOAL_KEY ? wendi_goal_fix(guide) : wendi_link_fix(guide->query, node->key, 0);
    ring->box = links->piece_boxes[ring->centre.bearings->least.piece & (links->cell_count - 1)];
    ring->middle[0] = wendi_link_grid_line(links, 0, ring->centre.point.x);
    ring->middle[1] = wendi_link_grid_line(links, 1, ring->centre.point.y);
    ring->radius = (int32_t)node->position[NEXT_RADIUS];
    ring->link = WENDI_NONE;
    clip_ring(guide, node->position[REST]);
    ring->cell[0] = ring_start(ring, 0) - 1;
    ring->cell[1] = ring_start(ring, 1);
}

// False once the ring has no more.
static bool next_cell(wendi_ring* ring) {
    for (; ring->cell[1] <= ring_end(ring, 1); ring->cell[1]++) {
        int32_t row = ring->cell[1] - ring->middle[1], column = ++ring->cell[0] - ring->middle[0];
        if (row * row < ring->radius * ring->radius && column > -ring->radius &&
            column < ring->radius)
            ring->cell[0] = ring->middle[0] + ring->radius;
        if (ring->cell[0] <= ring_end(ring, 0)) return true;
        ring->cell[0] = ring_start(ring, 0) - 1;
    }
    return false;
}

static void end_ring(wendi_guide* guide, wendi_search* pool) {
    wendi_ring* ring = &guide->ring;
    uint32_t index = ring->node;
    wendi_search_node* node = &pool->nodes[index];
    ring->node = WENDI_NONE;
    if (node->position[LOSSES] >= MOST_LOSSES && node->key != GOAL_KEY) return;
    double side = guide->query->link_index->cell_side, nearest = INFINITY;
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (ring->box.low[axis] > ring->box.high[axis]) return;
        double at = axis ? ring->centre.point.y : ring->centre.point.x;
        int32_t low = ring->middle[axis] - ring->radius, high = ring->middle[axis] + ring->radius;
        if (low > ring->box.low[axis]) nearest = wendi_min_f64(nearest, at - low * side);
        if (high < ring->box.high[axis]) nearest = wendi_min_f64(nearest, (high + 1) * side - at);
    }
    if (nearest == INFINITY) return;
    node->position[NEXT_RADIUS]++;
    enqueue(guide, pool, node->position[REST] + wendi_max_f64(nearest, 0), RING_TURN + index);
}

// A target is no use if a link that ends at its very place has a better way on.
static bool is_outdone(const wendi_guide* guide, const wendi_search_node* target,
                       const wendi_search_node* other) {
    const wendi_link* links = guide->query->mesh->links;
    return guide->ring.radius == 0 && other->cost < target->position[REST] &&
           links[other->key].triangles[1] == links[target->key].triangles[0];
}

static void drop_last_target(wendi_guide* guide) {
    uint32_t last = --guide->target_count;
    guide->blocks[last / 4].rests[last % 4] = INFINITY;
    guide->ring.node = WENDI_NONE;
}

// The way from a link's exit to the ring's target is the best yet.
static void lead_on(wendi_guide* guide, wendi_search* pool, uint32_t index, double rest) {
    const wendi_navmesh* mesh = guide->query->mesh;
    wendi_search_node* node = &pool->nodes[index];
    wendi_fix entry = wendi_link_fix(guide->query, node->key, 0);
    guide->work->spent += WENDI_GUIDE_LINK_CYCLES;
    node->position[REST] = (float)rest;
    double whole = wendi_least_walk(mesh, start_fix(guide), entry) + rest;
    guide->by_link = wendi_min_f64(guide->by_link, whole);
    guide->best = wendi_min_f64(guide->best, whole);
    double on_foot = wendi_min_f64(wendi_least_walk(mesh, entry, wendi_goal_fix(guide)),
                                   wendi_least_walk(mesh, entry, guide->ring.centre) +
                                       pool->nodes[guide->ring.node].position[REST]);
    node->detail = rest * 1.001 < on_foot;
    if (!node->detail) return;
    double least = rest + guide->least_rate * wendi_xy_distance(guide->start, entry.point);
    if (least < bound_of(guide))
        enqueue(guide, pool, rest, index);
    else
        leave_out(guide, least);
}

static void try_link(wendi_guide* guide, wendi_search* pool, uint32_t link) {
    const wendi_walk_query* query = guide->query;
    const wendi_link_exit* exit = &query->link_index->exits[link];
    wendi_fix centre = guide->ring.centre;
    guide->work->spent += WENDI_GUIDE_CELL_CYCLES;
    if (exit->piece != centre.bearings->least.piece) return;
    wendi_search_node* target = &pool->nodes[guide->ring.node];
    wendi_fix place = {{exit->x, exit->y}, &query->link_index->bearings[link][1]};
    guide->work->spent += WENDI_GUIDE_EXIT_CYCLES;
    double distance = wendi_xy_distance(place.point, centre.point);
    double after = target->position[REST] + distance;
    double least = after + guide->least_rate * wendi_xy_distance(guide->start, place.point);
    if (least >= bound_of(guide)) {
        leave_out(guide, least);
        return;
    }
    uint32_t index = wendi_search_reach(pool, link);
    if (index == WENDI_NONE) {
        leave_out(guide, least);
        return;
    }
    wendi_search_node* node = &pool->nodes[index];
    if (distance == 0 && is_outdone(guide, target, node)) {
        drop_last_target(guide);
        return;
    }
    target->position[LOSSES]++;
    if (node->closed || after >= node->cost) return;
    guide->work->spent += WENDI_GUIDE_EXIT_CYCLES;
    after = target->position[REST] + wendi_least_walk(query->mesh, place, centre);
    if (after >= node->cost) return;
    target->position[LOSSES] = 0;
    node->cost = (float)after;
    double cost = wendi_link_cost(query, &query->mesh->links[link]);
    if (cost < INFINITY) lead_on(guide, pool, index, after + cost / guide->floor_rate);
}

static void step_ring(wendi_guide* guide, wendi_search* pool) {
    const wendi_link_index* links = guide->query->link_index;
    wendi_ring* ring = &guide->ring;
    uint32_t link = ring->link;
    if (link != WENDI_NONE) {
        ring->link = links->exits[link].next;
        try_link(guide, pool, link);
    } else if (next_cell(ring)) {
        guide->work->spent += WENDI_GUIDE_CELL_CYCLES;
        ring->link = links->cells[wendi_link_grid_cell(links, ring->cell[0], ring->cell[1])][1];
    } else {
        end_ring(guide, pool);
    }
}

static void add_target(wendi_guide* guide, const wendi_search_node* node) {
    wendi_target_block* block = &guide->blocks[guide->target_count / 4];
    uint32_t lane = guide->target_count++ % 4;
    if (lane == 0) *block = (wendi_target_block){.rests = {INFINITY, INFINITY, INFINITY, INFINITY}};
    const float* entry = guide->query->mesh->links[node->key].ends[0];
    block->x[lane] = entry[0];
    block->y[lane] = entry[1];
    block->rests[lane] = node->position[REST];
    block->pieces[lane] = guide->query->link_index->bearings[node->key][0].least.piece;
    block->links[lane] = node->key;
}

// Begins the next ring, if that is what comes next. False once the guide has gone far enough.
static bool take_turn(wendi_guide* guide, wendi_search* pool) {
    if (pool->open.count == 0) return false;
    double rest = wendi_heap_least(&pool->open);
    if (rest > bound_of(guide) || guide->target_count == guide->target_capacity ||
        guide->work->spent >= guide->work_end) {
        leave_out(guide, rest);
        return false;
    }
    guide->work->spent += WENDI_GUIDE_QUEUE_CYCLES;
    uint32_t turn = wendi_heap_pop(&pool->open), index = turn & ~RING_TURN;
    wendi_search_node* node = &pool->nodes[index];
    if (turn < RING_TURN) {
        if (node->closed || !node->detail) return true;
        node->closed = 1;
        add_target(guide, node);
    }
    begin_ring(guide, pool, index);
    return true;
}

// Where no link can beat a fair walk, the search is first the one of a level without links.
static void finish(wendi_guide* guide) {
    guide->is_ready = true;
    double by_link = WENDI_LINK_WEIGHT * wendi_min_f64(guide->by_link, guide->horizon);
    guide->takes_links = by_link <= WENDI_WALK_WEIGHT * guide->direct;
    guide->least_passed = guide->takes_links ? INFINITY : by_link;
    guide->ceiling = CEILING_GROWTH * guide->best;
}

bool wendi_guide_advance(wendi_guide* guide, wendi_search* pool) {
    if (pool->node_count == 0) begin_ring(guide, pool, wendi_search_reach(pool, GOAL_KEY));
    while (!wendi_must_stop(guide->work)) {
        if (guide->ring.node != WENDI_NONE) {
            step_ring(guide, pool);
        } else if (!take_turn(guide, pool)) {
            finish(guide);
            return true;
        }
    }
    return false;
}

bool wendi_guide_widens(wendi_guide* guide, double priority) {
    double cost = priority / guide->floor_rate;
    if (cost <= guide->least_passed) return false;
    guide->takes_links = true;
    guide->ceiling = CEILING_GROWTH * cost;
    guide->least_passed = INFINITY;
    return true;
}
