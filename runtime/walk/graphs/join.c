// The ways for a point to join a graph.
#include "runtime/walk/graphs/method.h"

wendi_joiner wendi_joiner_for(const wendi_walk_query* query, const wendi_route_graph* graph,
                              const wendi_stand* stand, wendi_beam_of_sight* beams,
                              uint32_t beam_capacity, wendi_node_visitor* visit, void* user) {
    return (wendi_joiner){.query = query,
                          .graph = graph,
                          .stand = stand,
                          .lookout = {.mesh = &query->ground->mesh,
                                      .nodes = graph->nodes,
                                      .residents = graph->residents,
                                      .beams = beams,
                                      .beam_capacity = beam_capacity,
                                      .least_width = wendi_least_width(query->radius),
                                      .visit = visit,
                                      .user = user}};
}

static wendi_place place_of(const wendi_joiner* joiner) {
    return (wendi_place){joiner->stand->point, joiner->stand->baked_triangle};
}

bool wendi_join_node(wendi_joiner* joiner, uint32_t node) {
    if (node >= joiner->graph->node_count) return false;
    const wendi_lookout* lookout = &joiner->lookout;
    wendi_place to = wendi_node_place(&lookout->nodes[node]);
    wendi_trail trail = {0};
    uint32_t reached = wendi_cross_navmesh(lookout->mesh, place_of(joiner), to.point, &trail);
    joiner->cycles += WENDI_JOIN_LINE_CYCLES + (uint64_t)trail.steps * WENDI_JOIN_CROSS_CYCLES;
    if (reached != to.triangle || trail.width < lookout->least_width) return false;
    lookout->visit(lookout->user, node, trail.width);
    return true;
}

void wendi_join_in_sight(wendi_joiner* joiner, double range) {
    joiner->lookout.range = range;
    joiner->lookout.steps = 0;
    joiner->has_missed |= !wendi_look_round(&joiner->lookout, place_of(joiner));
    joiner->cycles += (uint64_t)joiner->lookout.steps * WENDI_JOIN_SIGHT_CYCLES;
}
