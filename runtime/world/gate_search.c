#include "runtime/world/gate_search.h"

#include <float.h>

enum { NODES_PER_LESSON = 4, MOST_REVISITS = 8 };

// In tiles' sides: how much dearer than the best node a neighbour may be, and get a node at once.
#define FIRST_LEEWAY 0.125F

// The share of its straight line that a detour must be, for the way to count as winding.
#define WINDING 0.3F

// A node that is being expanded.
typedef struct expansion {
    wendi_gate_window window; // that it was entered by
    wendi_f4 apex, goal;
    wendi_tile_lore tile;
    wendi_gate_search* search;
    uint32_t index, entry;
    float apex_cost, rate; // as if the whole way from the apex had this rate
    float offered, bound;  // only neighbours that promise a cost between these get a node now
    float deferred;        // the least above those
} expansion;

void wendi_lay_out_gate_search(wendi_gate_search* search, wendi_arena* arena, uint64_t bytes) {
    size_t node_bytes = sizeof(wendi_search_node) + sizeof(wendi_gate_trail) + sizeof(uint32_t) +
                        3 * sizeof(uint64_t) / 2 + sizeof(wendi_lesson) / NODES_PER_LESSON;
    uint32_t nodes = (uint32_t)(bytes / node_bytes), lessons = nodes / NODES_PER_LESSON;
    search->pool = wendi_search_lay_out(nodes, arena);
    search->trails = wendi_arena_take(arena, nodes, sizeof *search->trails);
    search->lessons =
        (wendi_lessons){wendi_arena_take(arena, lessons, sizeof(wendi_lesson)), 0, lessons};
}

// WENDI_NONE if the pool is full.
static uint32_t reach_node(wendi_gate_search* search, uint32_t cell, uint32_t gate) {
    wendi_search* pool = &search->pool;
    uint32_t key = (cell * 0x9E3779B1U >> 7) + gate, head = wendi_search_bucket(pool, key);
    for (uint32_t i = head; i != WENDI_NONE; i = pool->nodes[i].next_in_bucket)
        if (pool->nodes[i].key == key && search->trails[i].cell == cell) return i;
    uint32_t index = wendi_search_add(pool, head, key);
    search->is_full |= index == WENDI_NONE;
    if (index != WENDI_NONE)
        search->trails[index] = (wendi_gate_trail){.cell = cell, .gate = (uint16_t)gate};
    return index;
}

// The way to node `index` leaves by `leaving`, and arrives `toll` dearer at `landing` if that is
// not NULL.
static void offer(const expansion* self, uint32_t index, uint32_t exit,
                  const wendi_gate_window* leaving, const wendi_f4* landing, float toll) {
    wendi_gate_search* search = self->search;
    const wendi_gatekeeper* keeper = &search->keeper;
    bool is_straight;
    wendi_f4 place = wendi_pass_window(keeper, leaving, self->apex, self->goal, &is_straight);
    wendi_f4 bend = wendi_pass_window(keeper, &self->window, self->apex, place, &is_straight);
    wendi_f4 apex = is_straight ? self->apex : bend;
    if (!is_straight) place = wendi_pass_window(keeper, leaving, bend, self->goal, &is_straight);
    float cost =
        self->apex_cost + wendi_gate_way(keeper, self->apex, bend) * self->rate + toll +
        wendi_gate_way(keeper, bend, place) * wendi_expected_rate(&self->tile, self->entry, exit);
    // A way that winds is as long from any part of a window as from its hub.
    float between = wendi_gate_way(keeper, self->window.hub, leaving->hub);
    if (wendi_baked_detour(&self->tile, self->entry, exit) > WINDING * between) {
        bend = self->window.hub;
        apex = place = leaving->hub;
        cost = self->apex_cost + wendi_gate_way(keeper, self->apex, bend) * self->rate + toll +
               between * wendi_expected_rate(&self->tile, self->entry, exit);
    }
    if (landing) apex = place = *landing;
    cost = wendi_max_f32(cost, 0);
    float total = cost + search->weight * wendi_gate_way(keeper, place, self->goal);
    wendi_search_node* node = &search->pool.nodes[index];
    // Places in one window differ, so costs alone do not tell which way there is better.
    if (node->parent != WENDI_NONE &&
        !(total < node->cost + search->weight *
                                   wendi_gate_way(keeper, wendi_node_position(node), self->goal)))
        return;
    wendi_node_arrive(node, place, cost, self->index);
    wendi_gate_trail* trail = &search->trails[index];
    wend_vec3 at = wendi_place_at(apex);
    memcpy(trail->apex, &at, sizeof at);
    trail->offered = -1;
    trail->exit = (uint16_t)exit;
    search->is_full |= !wendi_heap_push(&search->pool.open, total, index);
}

// Whether it is the turn of a way on that has `toll`, by an estimate that is quick to make.
static bool is_due(expansion* self, uint32_t exit, const wendi_gate_window* leaving, float toll) {
    const wendi_gatekeeper* keeper = &self->search->keeper;
    wendi_f4 place = wendi_pass_window(keeper, leaving, self->apex, self->goal, &(bool){false});
    float promise = self->apex_cost + toll + wendi_gate_way(keeper, self->apex, place) * self->rate;
    // A link's far end may be anywhere.
    if (leaving->axis < 3 || exit == WENDI_END_GATE)
        promise += self->search->weight * wendi_gate_way(keeper, place, self->goal);
    promise = wendi_max_f32(promise, 0);
    if (promise > self->bound) self->deferred = wendi_min_f32(self->deferred, promise);
    return promise > self->offered && promise <= self->bound && toll < INFINITY;
}

static void leave_by(expansion* self, uint32_t exit) {
    wendi_gate_search* search = self->search;
    const wendi_traveller* traveller = search->keeper.traveller;
    const wendi_tile_lore* tile = &self->tile;
    wendi_gate_window leaving, entering;
    wendi_gatehouse beyond;
    search->work->spent += WENDI_GATE_WINDOW_CYCLES;
    bool has_lessons = tile->first < tile->end;
    float toll = has_lessons ? wendi_expected_detour(tile, self->entry, exit, WENDI_ANY_GATE)
                             : wendi_baked_detour(tile, self->entry, exit);
    if (!wendi_open_window(&search->keeper, &tile->house, exit, &leaving) ||
        !is_due(self, exit, &leaving, toll) ||
        !wendi_find_beyond(traveller, &tile->house, exit, false, &beyond))
        return;
    bool is_link = leaving.axis == 3;
    if (is_link) toll += wendi_gate_link_cost(traveller, tile->house.gates, exit);
    for (uint32_t match = WENDI_NONE;
         wendi_next_match(traveller, &tile->house, exit, &beyond, &match);) {
        search->work->spent += WENDI_GATE_WAY_CYCLES;
        if ((has_lessons && wendi_expected_detour(tile, self->entry, exit, match) == INFINITY) ||
            !wendi_open_window(&search->keeper, &beyond, match, &entering))
            continue;
        uint32_t index = reach_node(search, beyond.cell, match);
        // One that has been expanded stays as it is, so that parents form no cycle.
        if (index != WENDI_NONE && search->pool.nodes[index].detail == 0)
            offer(self, index, exit, is_link ? &leaving : &entering, is_link ? &entering.hub : NULL,
                  toll);
    }
}

static wendi_gate_window window_at(wendi_f4 point) {
    return (wendi_gate_window){point, point, point, 3};
}

static void expand(expansion* self) {
    wendi_gate_search* search = self->search;
    const wendi_gatehouse* house = &self->tile.house;
    uint16_t width = search->keeper.traveller->width;
    bool is_first = self->entry == WENDI_END_GATE;
    uint32_t root = is_first ? WENDI_NONE : wendi_gate_root(house->gates, self->entry, width);
    if (house->cell == search->ends[1].terminus.cell &&
        (is_first || wendi_end_has_root(&search->ends[1], root))) {
        wendi_gate_window goal = window_at(self->goal);
        float toll =
            wendi_expected_detour(&self->tile, self->entry, WENDI_END_GATE, WENDI_END_GATE);
        uint32_t index = is_due(self, WENDI_END_GATE, &goal, toll)
                             ? reach_node(search, WENDI_NONE, WENDI_END_GATE)
                             : WENDI_NONE;
        if (index != WENDI_NONE) offer(self, index, WENDI_END_GATE, &goal, NULL, toll);
    }
    search->work->spent += WENDI_GATE_NODE_CYCLES + house->count * WENDI_GATE_CYCLES;
    for (uint32_t exit = 0; exit < house->count; exit++) {
        uint32_t own = wendi_gate_root(house->gates, exit, width);
        if (exit != self->entry && (is_first ? wendi_end_has_root(search->ends, own) : own == root))
            leave_by(self, exit);
    }
}

void wendi_begin_gate_search(wendi_gate_search* search, float weight) {
    search->is_full = false;
    search->weight = weight;
    search->closest_way = INFINITY;
    wendi_search_reset(&search->pool);
    const wendi_terminus* from = &search->ends[0].terminus;
    uint32_t index = search->closest = reach_node(search, from->cell, WENDI_END_GATE);
    wendi_node_arrive(&search->pool.nodes[index], wendi_f4_at(from->place), 0, WENDI_NONE);
    search->trails[index] = (wendi_gate_trail){{from->place.x, from->place.y, from->place.z},
                                               -1,
                                               from->cell,
                                               WENDI_END_GATE,
                                               WENDI_END_GATE};
    search->least_total = weight * wendi_gate_way(&search->keeper, wendi_f4_at(from->place),
                                                  wendi_f4_at(search->ends[1].terminus.place));
    wendi_heap_push(&search->pool.open, 0, index);
}

// A partial path does best to go on from within the goal's own tile.
static void note_closest(wendi_gate_search* search, const expansion* self, float way) {
    const wendi_tiling* tiling = search->keeper.traveller->tiling;
    if (self->tile.house.cell != search->ends[1].terminus.cell) way += 2 * search->keeper.side;
    if (way >= search->closest_way) return;
    way += 4 * (float)wendi_way_to_cell(tiling, wendi_exact_of(self->goal), self->tile.house.at);
    if (way >= search->closest_way) return;
    search->closest_way = way;
    search->closest = self->index;
}

// Most neighbours are never wanted, so a node adds only the promising ones, and is queued again
// for the rest (Yoshizumi's partial expansion).
static void visit_node(wendi_gate_search* search, uint32_t index, float least) {
    const wendi_gatekeeper* keeper = &search->keeper;
    wendi_search_node* node = &search->pool.nodes[index];
    wendi_gate_trail* trail = &search->trails[index];
    wendi_f4 place = wendi_node_position(node);
    expansion self = {.window = window_at(place),
                      .apex = wendi_f4_set(trail->apex[0], trail->apex[1], trail->apex[2], 0),
                      .goal = wendi_f4_at(search->ends[1].terminus.place),
                      .tile = wendi_search_lore(search, trail->cell),
                      .search = search,
                      .index = index,
                      .entry = trail->gate,
                      .offered = trail->offered,
                      .deferred = INFINITY};
    if (self.entry != WENDI_END_GATE &&
        !wendi_open_window(keeper, &self.tile.house, self.entry, &self.window))
        return;
    self.rate = wendi_expected_rate(&self.tile, self.entry, self.entry);
    self.apex_cost = node->cost - wendi_gate_way(keeper, self.apex, place) * self.rate;
    float way = wendi_gate_way(keeper, place, self.goal);
    // The further a search has had to spread, the less it gains by holding back.
    float leeway = wendi_max_f32(keeper->side * search->weight * FIRST_LEEWAY,
                                 (least - search->least_total) / 2);
    trail->offered = self.bound = node->detail == MOST_REVISITS
                                      ? FLT_MAX
                                      : wendi_max_f32(least, node->cost + search->weight * way) +
                                            leeway * (float)(1U << 3 * node->detail);
    if (node->detail++ == 0 && keeper->traveller->allows_partial) note_closest(search, &self, way);
    expand(&self);
    if (self.deferred == INFINITY) return;
    node->closed = 0;
    search->is_full |= !wendi_heap_push(&search->pool.open, self.deferred, index);
}

wend_status wendi_run_gate_search(wendi_gate_search* search, uint32_t most_nodes) {
    while (!search->is_full) {
        if (wendi_must_stop(search->work)) return WEND_PENDING;
        if (search->pool.node_count >= most_nodes) return WEND_BLOCKED;
        float least = search->pool.open.count ? wendi_heap_least(&search->pool.open) : 0;
        uint32_t index = wendi_search_close_best(&search->pool);
        if (index == WENDI_NONE) return WEND_UNREACHABLE;
        if (search->trails[index].cell == WENDI_NONE) {
            search->closest = index;
            return WEND_OK;
        }
        visit_node(search, index, least);
    }
    return WEND_OUT_OF_NODES;
}
