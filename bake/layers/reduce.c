// Shrinks an environment graph in ways that keep an optimal solution.
// Three rules, applied in rounds. The first two contract edges, because making that move in any
// valid labelling leaves it valid and costs nothing. The third leaves the same labellings valid.
#include "bake/layers/solver.h"

#include <string.h>

typedef struct reducer {
    wendi_pool* pool;
    const wendi_layer_graph* graph;
    uint32_t* groups; // by vertex: what it becomes
    uint32_t* firsts; // by group, with `nexts` a list of its vertices
    uint32_t* nexts;
    uint32_t* seen; // by group, while listing another's edges or marks
    uint64_t* stamps;
    uint64_t stamp;
} reducer;

static void stamp_marks(reducer* state, uint32_t vertex) {
    state->stamp++;
    WENDI_EACH_MARK(mark, state->graph, vertex) state->stamps[*mark] = state->stamp;
}

// Stamps anew the stamped vertices that `vertex` overlaps, and counts them.
static uint32_t keep_stamped_marks(reducer* state, uint32_t vertex) {
    uint64_t before = state->stamp++;
    uint32_t count = 0;
    WENDI_EACH_MARK(mark, state->graph, vertex) {
        bool is_kept = state->stamps[*mark] == before;
        state->stamps[*mark] += is_kept;
        count += is_kept;
    }
    return count;
}

// Rule 1: a vertex follows a neighbour that has half of its edge weight and all of its marks.
static uint32_t find_leader(reducer* state, uint32_t vertex) {
    const wendi_layer_graph* graph = state->graph;
    uint32_t marks = wendi_mark_count(graph, vertex);
    int64_t total = 0;
    WENDI_EACH_EDGE(edge, graph, vertex) total += edge->weight;
    WENDI_EACH_EDGE(edge, graph, vertex) {
        if (2 * edge->weight < total || wendi_mark_count(graph, edge->to) < marks) continue;
        if (!marks) return edge->to;
        stamp_marks(state, vertex);
        if (keep_stamped_marks(state, edge->to) == marks) return edge->to;
    }
    return WENDI_NONE;
}

// A vertex that has gained a follower has other edges now, so it waits for the next round.
static void follow_leaders(reducer* state) {
    uint32_t count = state->graph->vertex_count, *is_fixed = state->seen;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        uint32_t leader = is_fixed[vertex] ? WENDI_NONE : find_leader(state, vertex);
        if (leader == WENDI_NONE) continue;
        is_fixed[leader] = true;
        state->groups[vertex] = state->groups[leader];
    }
}

// Rule 2: a connected set without marks follows its neighbour if it has only one, and is one layer
// if it has none.
static void absorb_dead_end(reducer* state, uint32_t first) {
    const wendi_layer_graph* graph = state->graph;
    uint32_t *members = state->nexts, *is_met = state->firsts, count = 1, leader = first;
    bool is_dead_end = true;
    members[0] = first;
    is_met[first] = true;
    for (uint32_t i = 0; i < count; i++) {
        WENDI_EACH_EDGE(edge, graph, members[i]) {
            if (wendi_mark_count(graph, edge->to)) {
                is_dead_end &= leader == first || leader == edge->to;
                leader = edge->to;
            } else if (!is_met[edge->to]) {
                is_met[edge->to] = true;
                members[count++] = edge->to;
            }
        }
    }
    if (!is_dead_end) return;
    for (uint32_t i = 0; i < count; i++) {
        state->groups[members[i]] = leader;
        state->seen[members[i]] = true;
    }
}

// Rule 3: if all neighbours of a vertex overlap another, its own mark with that one is implied, as
// any route between the two holds a nearer marked pair. Leaves those others stamped.
static void stamp_implied_marks(reducer* state, uint32_t vertex) {
    bool is_first = true;
    state->stamp++;
    WENDI_EACH_EDGE(edge, state->graph, vertex) {
        if (is_first)
            stamp_marks(state, edge->to);
        else if (!keep_stamped_marks(state, edge->to))
            return;
        is_first = false;
    }
}

static uint32_t form_groups(reducer* state) {
    const wendi_layer_graph* graph = state->graph;
    uint32_t count = graph->vertex_count;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        state->groups[vertex] = vertex;
        state->firsts[vertex] = state->seen[vertex] = false;
    }
    for (uint32_t vertex = 0; vertex < count; vertex++)
        if (!wendi_mark_count(graph, vertex) && !state->firsts[vertex])
            absorb_dead_end(state, vertex);
    for (uint32_t vertex = 0; vertex < count; vertex++)
        if (state->groups[vertex] != vertex) state->seen[state->groups[vertex]] = true;
    follow_leaders(state);
    uint32_t group_count = wendi_number_pieces(state->pool, graph, state->groups);
    memset(state->firsts, 0xFF, group_count * sizeof *state->firsts);
    for (uint32_t vertex = count; group_count && vertex--;) {
        state->nexts[vertex] = state->firsts[state->groups[vertex]];
        state->firsts[state->groups[vertex]] = vertex;
    }
    return group_count;
}

static bool contract_edges(const reducer* state, wendi_layer_graph* next) {
    const wendi_layer_graph* graph = state->graph;
    uint32_t count = 0, *slots = state->seen;
    wendi_layer_edge_def* joins =
        WENDI_NEW(state->pool, wendi_layer_edge_def, graph->edge_starts[graph->vertex_count] / 2);
    if (!joins) return false;
    memset(slots, 0xFF, next->vertex_count * sizeof *slots);
    for (uint32_t group = 0; group < next->vertex_count; group++) {
        next->heights[group] = graph->heights[state->firsts[group]];
        for (uint32_t at = state->firsts[group]; at != WENDI_NONE; at = state->nexts[at]) {
            next->heights[group] = wendi_join_ranges(next->heights[group], graph->heights[at]);
            WENDI_EACH_EDGE(edge, graph, at) {
                uint32_t other = state->groups[edge->to];
                if (other <= group) continue;
                if (slots[other] == WENDI_NONE || joins[slots[other]].ends[0] != group)
                    joins[slots[other] = count++] = (wendi_layer_edge_def){{group, other}, 0};
                joins[slots[other]].weight += edge->weight;
            }
        }
    }
    bool is_set = wendi_set_joins(state->pool, next, joins, count);
    wendi_release(state->pool, joins);
    return is_set;
}

// Each mark is judged from one of its ends, so rounds alternate between the two.
static bool contract_marks(reducer* state, bool looks_up, wendi_layer_graph* next) {
    const wendi_layer_graph* graph = state->graph;
    uint32_t most = graph->mark_starts[graph->vertex_count] / 2;
    wendi_overlaps kept = {WENDI_NEW(state->pool, wendi_overlap, most), 0, most};
    if (!kept.items) return false;
    memset(state->seen, 0xFF, next->vertex_count * sizeof *state->seen);
    for (uint32_t group = 0; group < next->vertex_count; group++)
        for (uint32_t at = state->firsts[group]; at != WENDI_NONE; at = state->nexts[at]) {
            if (wendi_mark_count(graph, at)) stamp_implied_marks(state, at);
            WENDI_EACH_MARK(mark, graph, at) {
                uint32_t other = state->groups[*mark];
                if ((other > group) != looks_up || state->seen[other] == group ||
                    state->stamps[*mark] == state->stamp)
                    continue;
                state->seen[other] = group;
                kept.items[kept.count++] = (wendi_overlap){{group, other}};
            }
        }
    bool is_set = wendi_set_marks(state->pool, next, &kept, 1);
    wendi_release(state->pool, kept.items);
    return is_set;
}

static uint64_t size_of(const wendi_layer_graph* graph) {
    uint32_t count = graph->vertex_count;
    return (uint64_t)graph->edge_starts[count] + graph->mark_starts[count];
}

wend_status wendi_reduce_graph(const wendi_bake* bake, const wendi_layer_graph* graph,
                               wendi_layer_graph* reduced, uint32_t* images) {
    wendi_pool* pool = bake->pool;
    size_t count = graph->vertex_count;
    uint32_t* block = WENDI_NEW(pool, uint32_t, 4 * count);
    uint64_t* stamps = WENDI_NEW(pool, uint64_t, count);
    if (!block || !stamps) return wendi_out_of_memory(bake);
    reducer state = {pool,   graph, block, block + count, block + 2 * count, block + 3 * count,
                     stamps, 0};
    for (uint32_t vertex = 0; vertex < count; vertex++) images[vertex] = vertex;
    for (uint32_t round = 0, gains = true; gains; round++) {
        WENDI_TRY(wendi_report(bake, "reduction", (float)round / (float)(round + 2)));
        wendi_layer_graph next;
        uint32_t group_count = form_groups(&state);
        if (!group_count || !wendi_layer_graph_init(pool, &next, group_count) ||
            !contract_edges(&state, &next) || !contract_marks(&state, round & 1, &next))
            return wendi_out_of_memory(bake);
        for (uint32_t vertex = 0; vertex < count; vertex++)
            images[vertex] = state.groups[images[vertex]];
        // Stopping at a gain of a tenth keeps all rounds together linear in time.
        gains = !round || 10 * size_of(&next) < 9 * size_of(state.graph);
        if (round) wendi_layer_graph_release(pool, reduced);
        next.weight_unit = graph->weight_unit;
        *reduced = next;
        state.graph = reduced;
    }
    WENDI_RELEASE(pool, block, stamps);
    return wendi_report(bake, "reduction", 1);
}
