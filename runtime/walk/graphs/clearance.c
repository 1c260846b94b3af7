#include "runtime/walk/graphs/clearance.h"

static double clearance_of(const wendi_walk_query* query) {
    return query->ground->graphs[WEND_WALK_VORONOI_VISIBILITY].record->size /
           query->ground->lattice.unit;
}

static bool passes_wide(const wendi_walk_query* query, const wendi_stand* from, wendi_xy to,
                        double clearance, uint64_t* cycles) {
    wendi_trail trail = {.berth = clearance};
    uint32_t reached = wendi_cross_navmesh(
        &query->ground->mesh, (wendi_place){from->point, from->baked_triangle}, to, &trail);
    *cycles += WENDI_CLEARANCE_LINE_CYCLES + (uint64_t)trail.steps * WENDI_CLEARANCE_CROSS_CYCLES;
    return reached != WENDI_NONE;
}

typedef struct sieve {
    wendi_joiner* joiner;
    wendi_node_visitor* join;
    void* user;
    double clearance;
    uint32_t joined;
} sieve;

static void sift(void* user, uint32_t index, double width) {
    sieve* state = user;
    wendi_joiner* joiner = state->joiner;
    const wendi_route_node* node = &joiner->graph->nodes[index];
    if (!wendi_suits_spoke(node, joiner->stand->point, state->clearance) ||
        !passes_wide(joiner->query, joiner->stand, wendi_node_xy(node), state->clearance,
                     &joiner->cycles))
        return;
    state->joined++;
    state->join(state->user, index, width);
}

static void join(wendi_joiner* joiner) {
    wendi_lookout plain = joiner->lookout;
    sieve state = {joiner, plain.visit, plain.user,
                   joiner->graph->record->size / joiner->query->ground->lattice.unit, 0};
    joiner->lookout.visit = sift;
    joiner->lookout.user = &state;
    wendi_join_in_sight(joiner, 0);
    joiner->lookout = plain;
    if (state.joined == 0) wendi_join_in_sight(joiner, 0);
}

static bool allows_straight(const wendi_walk_query* query, const wendi_stand* start,
                            const wendi_stand* goal, uint64_t* cycles) {
    return passes_wide(query, start, goal->point, clearance_of(query), cycles);
}

wendi_graph_method wendi_voronoi_visibility_method(void) {
    return (wendi_graph_method){.join = join,
                                .shape = WENDI_ROUTE_KEPT,
                                .weight = 1.05F,
                                .goes_straight = true,
                                .allows_straight = allows_straight};
}
