#include "runtime/gates/gate_search.h"

#include <float.h>

enum { NODES_PER_LESSON = 4, MOST_REVISITS = 8, EVERY_FACE = (2 << WENDI_LINK_FACE) - 1 };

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
    uint8_t faces;         // that have such neighbours
    bool turns_back;       // through its entry, which is several gates to the tile before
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
        search->trails[index] = (wendi_gate_trail){
            .offered = -1, .cell = cell, .exit = (uint16_t)gate, .faces = EVERY_FACE};
    return index;
}

// A way on from the node that is being expanded.
typedef struct outlet {
    wendi_gate_window window;
    wendi_f4 place; // where the line from the apex to the goal meets it
    uint32_t exit, face;
    float toll;
} outlet;

static void offer(const expansion* self, const outlet* way) {
    wendi_gate_search* search = self->search;
    const wendi_gatekeeper* keeper = &search->keeper;
    const wendi_gatehouse* house = &self->tile.house;
    uint32_t index = reach_node(search, house->cell, way->exit);
    search->work->spent += WENDI_GATE_CYCLES;
    // One that has been expanded stays as it is, so that parents form no cycle.
    if (index == WENDI_NONE || search->pool.nodes[index].detail != 0) return;
    search->work->spent += WENDI_GATE_WAY_CYCLES;
    bool is_straight;
    wendi_f4 place = way->place;
    wendi_f4 bend = wendi_pass_window(keeper, &self->window, self->apex, place, &is_straight);
    wendi_f4 apex = is_straight ? self->apex : bend;
    if (!is_straight)
        place = wendi_pass_window(keeper, &way->window, bend, self->goal, &is_straight);
    // A way that winds is as long from any part of a window as from its hub.
    float detour = wendi_baked_detour(&self->tile, self->entry, way->exit);
    if (detour > 0 &&
        detour > WINDING * wendi_gate_way(keeper, self->window.hub, way->window.hub)) {
        bend = self->window.hub;
        apex = place = way->window.hub;
    }
    float cost = self->apex_cost + wendi_gate_way(keeper, self->apex, bend) * self->rate +
                 way->toll +
                 wendi_gate_way(keeper, bend, place) *
                     wendi_expected_rate(&self->tile, self->entry, way->exit);
    if (way->face == WENDI_LINK_FACE && way->exit != WENDI_END_GATE) {
        const float* there = wendi_link_at(house->gates, way->exit)->there;
        apex = place = wendi_f4_add(house->corner, wendi_f4_set(there[0], there[1], there[2], 0));
        cost += wendi_gate_link_cost(keeper->traveller, house->gates, way->exit);
    }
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
    trail->entry = (uint16_t)self->entry;
    search->is_full |= !wendi_heap_push(&search->pool.open, total, index);
}

// Sets the way's place, and makes a quick estimate of the whole cost by it.
WENDI_INLINE float promise_of(const expansion* self, outlet* way) {
    const wendi_gatekeeper* keeper = &self->search->keeper;
    way->place = wendi_pass_window(keeper, &way->window, self->apex, self->goal, &(bool){false});
    float promise =
        self->apex_cost + way->toll + wendi_gate_way(keeper, self->apex, way->place) * self->rate;
    // A link's far end may be anywhere.
    if (way->face != WENDI_LINK_FACE)
        promise += self->search->weight * wendi_gate_way(keeper, way->place, self->goal);
    self->search->work->spent += WENDI_GATE_WINDOW_CYCLES;
    return promise;
}

WENDI_INLINE bool defer(expansion* self, uint32_t face, float promise) {
    if (!(promise > self->bound)) return false;
    self->deferred = wendi_min_f32(self->deferred, promise);
    if (promise < INFINITY) self->faces |= (uint8_t)(1U << face);
    return true;
}

// Offers the way if it is its turn. It promises no less than `least`.
WENDI_INLINE void consider(expansion* self, outlet* way, float least) {
    float promise = wendi_max_f32(promise_of(self, way), least);
    if (!defer(self, way->face, promise) && promise > self->offered) offer(self, way);
}

static wendi_gate_window window_at(wendi_f4 point) {
    return (wendi_gate_window){point, point, point, 3};
}

// `root` is that of the entry, or WENDI_NONE at the start.
static void leave_by_face(expansion* self, uint32_t face, uint32_t root) {
    wendi_gate_search* search = self->search;
    const wendi_tile_lore* tile = &self->tile;
    const wendi_gates* gates = tile->house.gates;
    uint32_t first = wendi_first_gate(gates, face), end = gates->ends[face];
    outlet way = {.face = face};
    float least = 0;
    if (end - first > 1 && face != WENDI_LINK_FACE) {
        way.window = wendi_whole_face(&search->keeper, &tile->house, face);
        least = wendi_max_f32(promise_of(self, &way), 0);
        if (defer(self, face, least)) return;
    }
    for (way.exit = first; way.exit < end; way.exit++) {
        uint32_t own = wendi_gate_root(gates, way.exit, search->keeper.traveller->width);
        search->work->spent += WENDI_GATE_CYCLES;
        if ((way.exit == self->entry && !self->turns_back) ||
            (root == WENDI_NONE ? !wendi_end_has_root(search->ends, own) : own != root))
            continue;
        way.toll = tile->first < tile->end
                       ? wendi_expected_detour(tile, self->entry, way.exit, WENDI_ANY_GATE)
                       : wendi_baked_detour(tile, self->entry, way.exit);
        if (!defer(self, face, least + way.toll) &&
            wendi_open_window(&search->keeper, &tile->house, way.exit, &way.window))
            consider(self, &way, least + way.toll);
    }
}

// A partial path does best to go on from within the goal's own tile.
static void note_closest(const expansion* self, float way) {
    wendi_gate_search* search = self->search;
    const wendi_tiling* tiling = search->keeper.traveller->tiling;
    if (self->tile.house.cell != search->ends[1].terminus.cell) way += 2 * search->keeper.side;
    if (way >= search->closest_way) return;
    way += 4 * (float)wendi_way_to_cell(tiling, wendi_exact_of(self->goal), self->tile.house.at);
    if (way >= search->closest_way) return;
    search->closest_way = way;
    search->before_last = self->index;
    search->last.cell = self->tile.house.cell;
    search->last.entry = (uint16_t)self->entry;
}

// Goes on through the expansion's tile, from its entry.
static void expand(expansion* self, uint32_t faces) {
    wendi_gate_search* search = self->search;
    const wendi_gatekeeper* keeper = &search->keeper;
    const wendi_gatehouse* house = &self->tile.house;
    const wendi_search_node* node = &search->pool.nodes[self->index];
    wendi_f4 place = wendi_node_position(node);
    bool is_first = self->entry == WENDI_END_GATE;
    search->work->spent += WENDI_GATE_NODE_CYCLES;
    self->window = window_at(place);
    if (!is_first && !wendi_open_window(keeper, house, self->entry, &self->window)) return;
    self->rate = wendi_expected_rate(&self->tile, self->entry, self->entry);
    self->apex_cost = node->cost - wendi_gate_way(keeper, self->apex, place) * self->rate;
    if (node->detail == 1 && keeper->traveller->allows_partial)
        note_closest(
            self, wendi_gate_way(keeper, wendi_f4_clamp(place, self->window.low, self->window.high),
                                 self->goal));
    uint32_t root = is_first ? WENDI_NONE
                             : wendi_gate_root(house->gates, self->entry, keeper->traveller->width);
    if (house->cell == search->ends[1].terminus.cell &&
        (is_first || wendi_end_has_root(&search->ends[1], root))) {
        outlet goal = {.window = window_at(self->goal),
                       .exit = WENDI_END_GATE,
                       .face = WENDI_LINK_FACE,
                       .toll = wendi_expected_detour(&self->tile, self->entry, WENDI_END_GATE,
                                                     WENDI_END_GATE)};
        consider(self, &goal, 0);
    }
    for (; faces; faces &= faces - 1) {
        uint32_t face = wendi_lowest_bit(faces);
        if (wendi_first_gate(house->gates, face) < house->gates->ends[face])
            leave_by_face(self, face, root);
    }
}

// Expands a node in the tile beyond, by each gate that matches its exit.
static void pass_gate(expansion* self, const wendi_gate_trail* trail) {
    const wendi_gate_search* search = self->search;
    const wendi_traveller* traveller = search->keeper.traveller;
    wendi_tile_lore left = wendi_search_lore(search, trail->cell);
    wendi_gatehouse beyond;
    // Another thread may have replaced the tile since the gate was met.
    if (trail->exit >= left.house.count ||
        !wendi_find_beyond(traveller, &left.house, trail->exit, false, &beyond))
        return;
    self->tile = wendi_lore_of(&search->keeper, &search->lessons, search->ends, beyond);
    self->turns_back = left.house.origins && !beyond.origins;
    for (self->entry = WENDI_NONE;
         wendi_next_match(traveller, &left.house, trail->exit, &beyond, &self->entry);)
        if (left.first == left.end ||
            wendi_expected_detour(&left, trail->entry, trail->exit, self->entry) < INFINITY)
            expand(self, trail->faces);
}

void wendi_begin_gate_search(wendi_gate_search* search, float weight) {
    const wendi_terminus* from = &search->ends[0].terminus;
    search->is_full = false;
    search->weight = weight;
    search->cost = search->closest_way = INFINITY;
    search->last =
        (wendi_gate_trail){.cell = from->cell, .entry = WENDI_END_GATE, .exit = WENDI_END_GATE};
    wendi_search_reset(&search->pool);
    uint32_t index = search->before_last = reach_node(search, from->cell, WENDI_ANY_GATE);
    wendi_node_arrive(&search->pool.nodes[index], wendi_f4_at(from->place), 0, WENDI_NONE);
    memcpy(search->trails[index].apex, &from->place, sizeof from->place);
    search->least_total = weight * wendi_gate_way(&search->keeper, wendi_f4_at(from->place),
                                                  wendi_f4_at(search->ends[1].terminus.place));
    wendi_heap_push(&search->pool.open, 0, index);
}

// Most neighbours are never wanted, so a node adds only the promising ones, and is queued again
// for the rest (Yoshizumi's partial expansion).
static void visit_node(wendi_gate_search* search, uint32_t index, float least) {
    const wendi_gatekeeper* keeper = &search->keeper;
    wendi_search_node* node = &search->pool.nodes[index];
    wendi_gate_trail* trail = &search->trails[index];
    expansion self = {.apex = wendi_f4_set(trail->apex[0], trail->apex[1], trail->apex[2], 0),
                      .goal = wendi_f4_at(search->ends[1].terminus.place),
                      .search = search,
                      .index = index,
                      .entry = WENDI_END_GATE,
                      .offered = trail->offered,
                      .deferred = INFINITY};
    float way = wendi_gate_way(keeper, wendi_node_position(node), self.goal);
    // The further a search has had to spread, the less it gains by holding back.
    float leeway = wendi_max_f32(keeper->side * search->weight * FIRST_LEEWAY,
                                 (least - search->least_total) / 2);
    trail->offered = self.bound = node->detail == MOST_REVISITS
                                      ? FLT_MAX
                                      : wendi_max_f32(least, node->cost + search->weight * way) +
                                            leeway * (float)(1U << 3 * node->detail);
    node->detail++;
    if (trail->exit == WENDI_ANY_GATE) {
        self.tile = wendi_search_lore(search, trail->cell);
        expand(&self, trail->faces);
    } else {
        pass_gate(&self, trail);
    }
    trail->faces = self.faces;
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
        if (search->trails[index].exit == WENDI_END_GATE) {
            search->last = search->trails[index];
            search->before_last = search->pool.nodes[index].parent;
            search->cost = search->pool.nodes[index].cost;
            return WEND_OK;
        }
        visit_node(search, index, least);
    }
    return WEND_OUT_OF_NODES;
}
