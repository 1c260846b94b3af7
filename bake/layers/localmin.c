#include "bake/layers/localmin.h"

#include "bake/layers/solver.h"
#include "platform/random.h"

// A border may move into the larger layer by this many vertices for each of its edges, and twice
// those free in the smaller. So a vast floor costs its small neighbours little, and a wide border,
// which has the most to gain, looks furthest.
enum { BAND_PER_EDGE = 512, MOST_BAND = 1 << 15 };

// Real levels need a small part of this. It keeps the default method quick on any level.
enum { BASE_WORK = 200000000, WORK_PER_VERTEX = 500, WORK_PER_REPORT = 1 << 22 };

bool wendi_minimiser_init(wendi_pool* pool, const wendi_layer_graph* graph, uint32_t* labels,
                          wendi_minimiser* minimiser) {
    uint32_t count = graph->vertex_count;
    minimiser->flow = (wendi_flow){.graph = graph,
                                   .nodes = WENDI_NEW(pool, wendi_flow_node, count),
                                   .room = WENDI_NEW(pool, int64_t, graph->edge_starts[count]),
                                   .queue = WENDI_NEW(pool, uint32_t, count)};
    return minimiser->flow.nodes && minimiser->flow.room && minimiser->flow.queue &&
           wendi_layering_init(pool, graph, labels, &minimiser->layering);
}

void wendi_minimiser_release(const wendi_minimiser* minimiser) {
    wendi_pool* pool = minimiser->layering.pool;
    WENDI_RELEASE(pool, minimiser->flow.nodes, minimiser->flow.room, minimiser->flow.queue,
                  minimiser->neighbours.items);
    wendi_layering_release(&minimiser->layering);
}

// The vertices near the border of two layers that could lie in either, in the layering's list.
typedef struct free_zone {
    wendi_layering* layering;
    uint32_t small, large;
    uint64_t is_bound, is_free; // values of `visits`
    uint32_t count;
} free_zone;

static void consider(free_zone* zone, uint32_t vertex) {
    wendi_layering* layering = zone->layering;
    if (layering->visits[vertex] >= zone->is_bound) return;
    uint32_t other = zone->small ^ zone->large ^ layering->labels[vertex];
    bool is_bound = wendi_overlaps_layer(layering, vertex, other);
    layering->visits[vertex] = is_bound ? zone->is_bound : zone->is_free;
    if (!is_bound) layering->list[zone->count++] = vertex;
    layering->work += 8;
}

// Floods from the border into one layer, as far as the border may move.
static void flood_side(free_zone* zone, uint32_t label) {
    wendi_layering* layering = zone->layering;
    uint32_t next = zone->count;
    uint64_t band = 2 * (uint64_t)zone->count;
    WENDI_EACH_ON_BORDER(vertex, layering, zone->small) {
        WENDI_EACH_EDGE(edge, layering->graph, vertex) {
            if (layering->labels[edge->to] != zone->large) continue;
            consider(zone, label == zone->large ? edge->to : vertex);
            band += BAND_PER_EDGE;
        }
        layering->work += 4;
    }
    uint64_t most =
        label == zone->small ? UINT32_MAX : next + (band < MOST_BAND ? band : MOST_BAND);
    for (; next < zone->count && zone->count < most; next++) {
        WENDI_EACH_EDGE(edge, layering->graph, layering->list[next]) {
            if (layering->labels[edge->to] == label) consider(zone, edge->to);
        }
    }
}

// Sets the flow's supplies and room. Returns how much of the present border the flow must match,
// which leaves out what any border would cut.
static int64_t prepare_flow(const free_zone* zone, wendi_flow* flow, uint32_t source) {
    const wendi_layering* layering = zone->layering;
    uint32_t sink = zone->small ^ zone->large ^ source;
    int64_t present = 0;
    for (uint32_t i = 0; i < zone->count; i++) {
        uint32_t vertex = layering->list[i];
        bool is_at_source = layering->labels[vertex] == source;
        int64_t supply = 0;
        WENDI_EACH_EDGE(edge, flow->graph, vertex) {
            uint32_t beyond = layering->labels[edge->to];
            bool is_free = layering->visits[edge->to] == zone->is_free;
            flow->room[edge - flow->graph->edges] = is_free ? edge->weight : 0;
            if (is_free)
                present += is_at_source && beyond == sink ? edge->weight : 0;
            else
                supply += edge->weight * ((beyond == source) - (beyond == sink));
        }
        flow->nodes[vertex].supply = supply;
        if (is_at_source == (supply < 0)) present += supply < 0 ? -supply : supply;
    }
    flow->work += 8 * zone->count;
    return present;
}

// Of the best borders, picks the one that gives the most away, even if it gains nothing: the room
// that this leaves lets the next border move, as along a spiral stair.
static void redraw_border(wendi_minimiser* minimiser, uint32_t taker, uint32_t giver) {
    wendi_layering* layering = &minimiser->layering;
    uint32_t small = layering->layers[taker].size < layering->layers[giver].size ? taker : giver;
    free_zone zone = {
        layering, small, taker ^ giver ^ small, layering->visit + 1, layering->visit + 2, 0};
    layering->visit += 2;
    flood_side(&zone, small);
    flood_side(&zone, zone.large);
    int64_t present = prepare_flow(&zone, &minimiser->flow, giver);
    uint64_t spent = wendi_minimiser_work(minimiser);
    if (spent >= minimiser->budget) return;
    int64_t least = wendi_maximise_flow(&minimiser->flow, layering->list, zone.count,
                                        minimiser->budget - spent);
    if (least < 0) return;
    for (uint32_t i = 0; i < zone.count; i++) {
        uint32_t vertex = layering->list[i];
        bool is_kept = minimiser->flow.nodes[vertex].depth != WENDI_NONE;
        wendi_move_vertex(layering, vertex, is_kept ? giver : taker);
    }
    if (least == present) return;
    wendi_activate_layer(layering, taker);
    wendi_activate_layer(layering, giver);
}

static uint32_t take_any(wendi_indices* indices, uint64_t* random) {
    uint32_t* chosen = &indices->items[wendi_random_below(random, indices->count)];
    uint32_t taken = *chosen;
    *chosen = indices->items[--indices->count];
    return taken;
}

static void list_neighbours(wendi_minimiser* minimiser, uint32_t label) {
    wendi_layering* layering = &minimiser->layering;
    uint64_t visit = ++layering->visit;
    WENDI_EACH_ON_BORDER(vertex, layering, label) {
        WENDI_EACH_EDGE(edge, layering->graph, vertex) {
            uint32_t beyond = layering->labels[edge->to];
            // The first vertex on a layer's border stands for the layer.
            uint64_t* met = &layering->visits[layering->layers[beyond].first_on_border];
            if (beyond == label || *met == visit) continue;
            *met = visit;
            (void)WENDI_PUSH(layering->pool, minimiser->neighbours, beyond);
        }
        layering->work += 4;
    }
}

// False if there was none.
static bool visit_active_layer(wendi_minimiser* minimiser) {
    wendi_layering* layering = &minimiser->layering;
    if (!layering->active.count) wendi_separate_pieces(layering);
    if (!layering->active.count) return false;
    uint32_t label = take_any(&layering->active, &minimiser->random);
    layering->layers[label].is_active = false;
    list_neighbours(minimiser, label);
    while (minimiser->neighbours.count) {
        uint32_t other = take_any(&minimiser->neighbours, &minimiser->random);
        // An active neighbour's own turn will come.
        if (!layering->layers[other].is_active) redraw_border(minimiser, other, label);
    }
    return true;
}

wend_status wendi_minimise(const wendi_bake* bake, wendi_minimiser* minimiser) {
    for (;;) {
        uint64_t work = wendi_minimiser_work(minimiser);
        if (work >= minimiser->budget) return WEND_OK;
        if (work >= minimiser->next_report) {
            minimiser->next_report = work + WORK_PER_REPORT;
            float spent = (float)work / (float)minimiser->budget;
            WENDI_TRY(wendi_report(bake, minimiser->stage, wendi_max_f32(spent, minimiser->done)));
        }
        if (!visit_active_layer(minimiser)) return WEND_OK;
        if (!minimiser->keeps_journal) minimiser->layering.journal.count = 0;
    }
}

wend_status wendi_minimise_layers(const wendi_bake* bake, const wendi_layer_graph* graph,
                                  uint32_t* labels) {
    wendi_minimiser minimiser = {
        .stage = "layers", .budget = BASE_WORK + (uint64_t)WORK_PER_VERTEX * graph->vertex_count};
    if (!wendi_minimiser_init(bake->pool, graph, labels, &minimiser))
        return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_minimise(bake, &minimiser));
    wendi_minimiser_release(&minimiser);
    return wendi_report(bake, minimiser.stage, 1);
}
