#include "runtime/world/gate_search.h"

enum { NODES_PER_LESSON = 4, MOST_REVISITS = 12 };

// A node that is being expanded.
typedef struct expansion {
    wendi_gate_search* search;
    wendi_gatehouse house;
    wendi_gate_window window; // that it was entered by
    wendi_exact apex, goal;
    uint32_t index, entry;
    double apex_cost, rate; // as if the whole way from the apex had this rate
    float bound;            // a dearer neighbour gets no node yet
    float deferred;         // the least of those
} expansion;

void wendi_lay_out_gate_search(wendi_gate_search* search, wendi_arena* arena, uint64_t bytes) {
    size_t node_bytes = sizeof(wendi_search_node) + sizeof(wendi_gate_trail) + sizeof(uint32_t) +
                        3 * sizeof(uint64_t) / 2 + sizeof(wendi_lesson) / NODES_PER_LESSON;
    uint32_t nodes = (uint32_t)(bytes / node_bytes);
    search->pool = wendi_search_lay_out(nodes, arena);
    search->trails = wendi_arena_take(arena, nodes, sizeof *search->trails);
    search->lesson_capacity = nodes / NODES_PER_LESSON;
    search->lessons = wendi_arena_take(arena, search->lesson_capacity, sizeof *search->lessons);
}

void wendi_join_gates(const wendi_traveller* traveller, wendi_gate_end* end, wendi_work* work) {
    wendi_visit visit;
    end->root_count = 0;
    if (!end->terminus.fits || wendi_visit_cell(traveller, end->terminus.cell, &visit) != WEND_OK)
        return;
    const wendi_gates* gates = visit.tile.gates;
    wendi_exact corner = wendi_gatehouse_of(traveller, end->terminus.cell).corner;
    for (uint32_t i = 0; i < wendi_gate_count(gates) && end->root_count < WENDI_MAX_END_ROOTS;
         i++) {
        const wendi_gate* gate = wendi_gate_at(gates, i);
        if (gate->width < traveller->width || gate->parent_width >= traveller->width) continue;
        work->spent += WENDI_TILE_QUERY_CYCLES;
        wend_vec3 hub = wendi_rounded_vec3(wendi_gate_hub(traveller->tiling, corner, gates, i));
        if (wendi_may_reach_in_tile(&visit, end->terminus.place, hub))
            end->roots[end->root_count++] = (uint16_t)i;
    }
}

// Lessons are kept in the order of their cells.
static uint32_t first_lesson(const wendi_gate_search* search, uint32_t cell) {
    uint32_t first = 0;
    for (uint32_t end = search->lesson_count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (search->lessons[middle].cell < cell)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

bool wendi_learn(wendi_gate_search* search, wendi_lesson lesson) {
    if (search->lesson_count == search->lesson_capacity) return false;
    wendi_lesson* place = &search->lessons[first_lesson(search, lesson.cell)];
    memmove(place + 1, place,
            (size_t)(search->lessons + search->lesson_count++ - place) * sizeof lesson);
    *place = lesson;
    return true;
}

float wendi_expected_rate(const wendi_traveller* traveller, const wendi_gatehouse* house,
                          uint32_t entry, uint32_t exit) {
    uint32_t first = entry < house->count ? entry : exit,
             second = exit < house->count ? exit : entry;
    if (first >= house->count) return 1;
    return (wendi_gate_rate(traveller, wendi_gate_at(house->gates, first)) +
            wendi_gate_rate(traveller, wendi_gate_at(house->gates, second))) /
           2;
}

float wendi_expected_detour(const wendi_gate_search* search, const wendi_gatehouse* house,
                            uint32_t entry, uint32_t exit, uint32_t beyond) {
    float detour = 0;
    if (entry < house->count && exit < house->count && entry != exit)
        detour = (float)wendi_detour_length(
            search->traveller->tiling,
            wendi_detours_of(house->gates)[wendi_pair_index(entry, exit)]);
    for (uint32_t i = first_lesson(search, house->cell);
         !search->is_backward && i < search->lesson_count && search->lessons[i].cell == house->cell;
         i++) {
        const wendi_lesson* lesson = &search->lessons[i];
        if ((lesson->entry == entry || lesson->entry == WENDI_ANY_GATE) &&
            (lesson->beyond == beyond || lesson->beyond == WENDI_ANY_GATE) && lesson->exit == exit)
            detour = wendi_max_f32(detour, lesson->detour);
    }
    return detour;
}

// WENDI_NONE if the pool is full.
static uint32_t reach_node(wendi_gate_search* search, uint32_t cell, uint32_t gate, bool may_add) {
    wendi_search* pool = &search->pool;
    uint32_t key = (cell * 0x9E3779B1U >> 7) + gate, head = wendi_search_bucket(pool, key);
    for (uint32_t i = head; i != WENDI_NONE; i = pool->nodes[i].next_in_bucket)
        if (search->trails[i].cell == cell && search->trails[i].gate == gate) return i;
    if (!may_add) return WENDI_NONE;
    uint32_t index =
        pool->node_count < search->most_nodes ? wendi_search_add(pool, head, key) : WENDI_NONE;
    search->is_full |= index == WENDI_NONE;
    return index;
}

// `trail` has the neighbour's cell and gate. The way leaves by `leaving`, and arrives `toll` dearer
// at `landing` if that is not NULL.
static void offer(expansion* self, wendi_gate_trail trail, const wendi_gate_window* leaving,
                  const wendi_exact* landing, double toll) {
    wendi_gate_search* search = self->search;
    const wendi_traveller* traveller = search->traveller;
    const wendi_tiling* tiling = traveller->tiling;
    uint32_t index = reach_node(search, trail.cell, trail.gate, false);
    // One that has been expanded stays as it is, so that parents form no cycle.
    if (index != WENDI_NONE && search->pool.nodes[index].detail > 0) return;
    search->work->spent += WENDI_GATE_WAY_CYCLES;
    bool is_straight;
    wendi_exact place = wendi_pass_window(traveller, leaving, self->apex, self->goal, &is_straight);
    wendi_exact bend = wendi_pass_window(traveller, &self->window, self->apex, place, &is_straight);
    wendi_exact apex = is_straight ? self->apex : bend;
    if (!is_straight) place = wendi_pass_window(traveller, leaving, bend, self->goal, &is_straight);
    double cost = self->apex_cost + wendi_way_between(tiling, self->apex, bend) * self->rate +
                  wendi_way_between(tiling, bend, place) *
                      wendi_expected_rate(traveller, &self->house, self->entry, trail.exit) +
                  toll;
    if (landing) apex = place = *landing;
    cost = wendi_max_f64(cost, 0);
    float total = (float)(cost + search->weight * wendi_way_between(tiling, place, self->goal));
    if (index == WENDI_NONE && total > self->bound) {
        self->deferred = wendi_min_f32(self->deferred, total);
        return;
    }
    if (index == WENDI_NONE) index = reach_node(search, trail.cell, trail.gate, true);
    if (index == WENDI_NONE) return;
    wendi_search_node* node = &search->pool.nodes[index];
    if (node->parent != WENDI_NONE && !((float)cost < node->cost)) return;
    wendi_node_arrive(node, wendi_rounded(place), (float)cost, self->index);
    for (uint32_t axis = 0; axis < 3; axis++) trail.apex[axis] = (float)apex.at[axis];
    search->trails[index] = trail;
    search->is_full |= !wendi_heap_push(&search->pool.open, total, index);
}

static bool is_joined(const wendi_gate_end* end, uint32_t root) {
    for (uint32_t i = 0; i < end->root_count; i++)
        if (end->roots[i] == root) return true;
    return !end->terminus.is_loaded;
}

// False at the world's edge, or against a link's direction.
static bool find_beyond(const expansion* self, uint32_t exit, wendi_gatehouse* beyond) {
    const wendi_traveller* traveller = self->search->traveller;
    uint32_t face = wendi_gate_at(self->house.gates, exit)->face;
    wendi_cell at = self->house.at;
    if (face == WENDI_LINK_FACE) {
        const wendi_gate_link* link = wendi_link_at(self->house.gates, exit);
        if (!(link->directions & (self->search->is_backward ? WENDI_LEADS_IN : WENDI_LEADS_OUT)))
            return false;
        at = wendi_cell_at(traveller->tiling,
                           wendi_exact_step(self->house.corner, wendi_exact_from(link->there), 1));
    } else if (!wendi_cell_beyond(traveller->tiling, face, &at)) {
        return false;
    }
    *beyond = wendi_gatehouse_at(traveller, at);
    return true;
}

static void leave_by(expansion* self, uint32_t exit) {
    const wendi_traveller* traveller = self->search->traveller;
    wendi_gate_window leaving, entering;
    wendi_gatehouse beyond;
    if (!wendi_open_window(traveller, &self->house, exit, &leaving) ||
        !find_beyond(self, exit, &beyond))
        return;
    bool is_link = leaving.axis == 3;
    for (uint32_t match = WENDI_NONE;
         wendi_next_match(traveller, &self->house, exit, &beyond, &match);) {
        double toll = wendi_expected_detour(self->search, &self->house, self->entry, exit, match);
        if (toll == INFINITY || !wendi_open_window(traveller, &beyond, match, &entering)) continue;
        if (is_link) toll += wendi_gate_link_cost(traveller, self->house.gates, exit);
        wendi_gate_trail trail = {
            .cell = beyond.cell, .gate = (uint16_t)match, .exit = (uint16_t)exit};
        offer(self, trail, is_link ? &leaving : &entering, is_link ? &entering.hub : NULL, toll);
    }
}

static wendi_gate_window window_at(wendi_exact point) {
    return (wendi_gate_window){point, point, point, 3};
}

static void expand(expansion* self) {
    wendi_gate_search* search = self->search;
    const wendi_gate_end *from = &search->ends[search->is_backward],
                         *to = &search->ends[!search->is_backward];
    const wendi_gates* gates = self->house.gates;
    uint16_t width = search->traveller->width;
    bool is_first = self->entry == WENDI_END_GATE;
    uint32_t root = is_first ? WENDI_NONE : wendi_gate_root(gates, self->entry, width);
    if (self->house.cell == to->terminus.cell && (is_first || is_joined(to, root))) {
        wendi_gate_window goal = window_at(self->goal);
        double toll = wendi_expected_detour(search, &self->house, self->entry, WENDI_END_GATE,
                                            WENDI_END_GATE);
        wendi_gate_trail trail = {
            .cell = WENDI_NONE, .gate = WENDI_END_GATE, .exit = WENDI_END_GATE};
        if (toll < INFINITY) offer(self, trail, &goal, NULL, toll);
    }
    search->work->spent += WENDI_GATE_NODE_CYCLES + self->house.count * WENDI_GATE_CYCLES;
    for (uint32_t exit = 0; exit < self->house.count; exit++) {
        uint32_t own = wendi_gate_root(gates, exit, width);
        if (exit != self->entry && (is_first ? is_joined(from, own) : own == root))
            leave_by(self, exit);
    }
}

void wendi_begin_gate_search(wendi_gate_search* search, bool is_backward, float weight,
                             uint32_t most_nodes) {
    search->is_backward = is_backward;
    search->is_full = false;
    search->weight = weight;
    search->most_nodes = most_nodes;
    search->closest_way = INFINITY;
    wendi_search_reset(&search->pool);
    const wendi_terminus* from = &search->ends[is_backward].terminus;
    uint32_t index = search->closest = reach_node(search, from->cell, WENDI_END_GATE, true);
    wendi_node_arrive(&search->pool.nodes[index], wendi_rounded(wendi_exact_at(from->place)), 0,
                      WENDI_NONE);
    search->trails[index] = (wendi_gate_trail){
        {from->place.x, from->place.y, from->place.z}, from->cell, WENDI_END_GATE, WENDI_END_GATE};
    wendi_heap_push(&search->pool.open, 0, index);
}

// A partial path does best to go on from within the goal's own tile.
static void note_closest(wendi_gate_search* search, const expansion* self, wendi_exact place) {
    const wendi_tiling* tiling = search->traveller->tiling;
    double way = wendi_way_between(tiling, place, self->goal) +
                 4 * wendi_way_to_cell(tiling, self->goal, self->house.at) +
                 (self->house.cell == search->ends[1].terminus.cell ? 0 : 2 * tiling->side);
    if (way >= search->closest_way) return;
    search->closest_way = (float)way;
    search->closest = self->index;
}

// Most neighbours are never wanted, so a node adds only the promising ones, and is queued again
// for the rest (Yoshizumi's partial expansion).
wend_status wendi_run_gate_search(wendi_gate_search* search) {
    const wendi_traveller* traveller = search->traveller;
    wendi_exact goal = wendi_exact_at(search->ends[!search->is_backward].terminus.place);
    while (!search->is_full) {
        if (wendi_must_stop(search->work)) return WEND_PENDING;
        float least = search->pool.open.count ? wendi_heap_least(&search->pool.open) : 0;
        uint32_t index = wendi_search_close_best(&search->pool);
        if (index == WENDI_NONE) return WEND_UNREACHABLE;
        wendi_search_node* node = &search->pool.nodes[index];
        const wendi_gate_trail* trail = &search->trails[index];
        if (trail->cell == WENDI_NONE) {
            search->closest = index;
            return WEND_OK;
        }
        wendi_exact place = wendi_exact_from(node->position);
        expansion self = {search,
                          wendi_gatehouse_of(traveller, trail->cell),
                          window_at(place),
                          wendi_exact_from(trail->apex),
                          goal,
                          index,
                          trail->gate,
                          .deferred = INFINITY};
        if (self.entry != WENDI_END_GATE &&
            !wendi_open_window(traveller, &self.house, self.entry, &self.window))
            continue;
        self.rate = wendi_expected_rate(traveller, &self.house, self.entry, self.entry);
        self.apex_cost =
            node->cost - wendi_way_between(traveller->tiling, self.apex, place) * self.rate;
        double own =
            node->cost + search->weight * wendi_way_between(traveller->tiling, place, goal);
        self.bound =
            node->detail == MOST_REVISITS
                ? INFINITY
                : (float)(wendi_max_f64(least, own) +
                          traveller->tiling->side * search->weight / 2 * (1U << 2 * node->detail));
        node->detail++;
        note_closest(search, &self, place);
        expand(&self);
        if (self.deferred == INFINITY) continue;
        node->closed = 0;
        search->is_full |= !wendi_heap_push(&search->pool.open, self.deferred, index);
    }
    return WEND_OUT_OF_NODES;
}
