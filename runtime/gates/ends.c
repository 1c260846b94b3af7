#include "runtime/gates/ends.h"

#include "runtime/fly/locate/ends.h"
#include "runtime/walk/query/touching.h"

static bool is_root(const wendi_traveller* traveller, const wendi_gate* gate) {
    return gate->width >= traveller->width && gate->parent_width < traveller->width;
}

static void add_root(wendi_gate_end* end, uint32_t gate) {
    if (end->root_count < WENDI_MAX_END_ROOTS) end->roots[end->root_count++] = (uint16_t)gate;
}

static void join_flier(const wendi_visit* visit, wendi_gate_end* end, wendi_work* work) {
    wendi_flier flier;
    wendi_fly_end placed;
    if (wendi_flier_init(&flier, visit->level, &visit->options.flier, true) != WEND_OK ||
        !wendi_place_end(&flier, end->terminus.place, 0, work, &placed))
        return;
    const wendi_cluster_graph* graph = &flier.flight->graph;
    for (uint32_t i = 0; i < wendi_gate_count(visit->tile.gates); i++) {
        const wendi_gate* gate = wendi_gate_at(visit->tile.gates, i);
        if (is_root(visit->traveller, gate) && gate->node < graph->cluster_count &&
            wendi_component_of(graph, gate->node, flier.girth) == placed.component)
            add_root(end, i);
    }
}

static void join_walker(const wendi_visit* visit, wendi_gate_end* end, wendi_work* work) {
    wendi_walk_query query;
    wendi_stand placed;
    work->spent += WENDI_WALK_PLACE_CYCLES;
    if (wendi_walk_query_init(&query, visit->level, &visit->options.walker) != WEND_OK ||
        !wendi_place_walker(&query, end->terminus.place, query.radius, &placed))
        return;
    for (uint32_t i = 0; i < wendi_gate_count(visit->tile.gates); i++) {
        const wendi_gate* gate = wendi_gate_at(visit->tile.gates, i);
        if (!is_root(visit->traveller, gate) || gate->node >= query.mesh->triangle_count) continue;
        wendi_stand own = placed, hub = {.point = placed.point,
                                         .baked_triangle = gate->node,
                                         .triangle = gate->node,
                                         .was_moved = true};
        if (wendi_choose_floors(&query, &own, &hub, &(uint32_t){0}) ||
            wendi_choose_floors(&query, &hub, &own, &(uint32_t){0}))
            add_root(end, i);
    }
}

static void join_gates(const wendi_traveller* traveller, wendi_gate_end* end, wendi_work* work) {
    wendi_visit visit;
    end->root_count = 0;
    wend_status status = wendi_visit_cell(traveller, end->terminus.cell, &visit);
    // Another thread may have unloaded it.
    end->terminus.is_loaded &= status != WEND_NOT_LOADED;
    if (status != WEND_OK || !end->terminus.fits) return;
    work->spent += (uint64_t)wendi_gate_count(visit.tile.gates) * WENDI_GATE_CYCLES;
    if (traveller->flies)
        join_flier(&visit, end, work);
    else
        join_walker(&visit, end, work);
}

wend_status wendi_place_gate_ends(const wendi_traveller* traveller, const wend_vec3 wanted[2],
                                  wendi_gate_end ends[2], wendi_work* work) {
    bool is_shut_in = false;
    for (uint32_t i = 0; i < 2; i++) {
        wendi_terminus* end = &ends[i].terminus;
        if (!end->is_loaded) {
            work->spent += WENDI_TILE_QUERY_CYCLES;
            if (!wendi_place_terminus(traveller, wanted[i], end) ||
                !(end->fits || (i == 1 && traveller->allows_partial)))
                return i == 0 ? WEND_BAD_START : WEND_BAD_GOAL;
            join_gates(traveller, &ends[i], work);
        }
        is_shut_in |= ends[i].terminus.is_loaded && ends[i].root_count == 0;
    }
    return is_shut_in && ends[0].terminus.cell != ends[1].terminus.cell ? WEND_UNREACHABLE
                                                                        : WEND_OK;
}
