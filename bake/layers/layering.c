#include "bake/layers/layering.h"

static void enter_border(wendi_layering* layering, uint32_t vertex) {
    uint32_t* first = &layering->layers[layering->labels[vertex]].first_on_border;
    layering->links[vertex].next = *first;
    layering->links[vertex].previous = WENDI_NONE;
    if (*first != WENDI_NONE) layering->links[*first].previous = vertex;
    *first = vertex;
}

static void leave_border(wendi_layering* layering, uint32_t vertex) {
    wendi_border_link link = layering->links[vertex];
    if (link.next != WENDI_NONE) layering->links[link.next].previous = link.previous;
    if (link.previous != WENDI_NONE)
        layering->links[link.previous].next = link.next;
    else
        layering->layers[layering->labels[vertex]].first_on_border = link.next;
}

bool wendi_layering_init(wendi_pool* pool, const wendi_layer_graph* graph, uint32_t* labels,
                         wendi_layering* layering) {
    uint32_t count = graph->vertex_count, layer_count = wendi_number_pieces(pool, graph, labels);
    *layering = (wendi_layering){.pool = pool,
                                 .graph = graph,
                                 .labels = labels,
                                 .links = WENDI_NEW(pool, wendi_border_link, count),
                                 .layers = WENDI_NEW(pool, wendi_layer, count + 1),
                                 .list = WENDI_NEW(pool, uint32_t, count),
                                 .visits = WENDI_NEW(pool, uint64_t, count),
                                 .cost = wendi_cut_weight(graph, labels)};
    if (!layer_count || !layering->links || !layering->layers || !layering->list ||
        !layering->visits)
        return false;
    for (uint32_t label = 0; label <= count; label++)
        layering->layers[label].first_on_border = WENDI_NONE;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        layering->layers[labels[vertex]].size++;
        WENDI_EACH_EDGE(edge, graph, vertex) {
            layering->links[vertex].cut_edges += labels[edge->to] != labels[vertex];
        }
        if (layering->links[vertex].cut_edges) enter_border(layering, vertex);
    }
    for (uint32_t label = 0; label < layer_count; label++) wendi_activate_layer(layering, label);
    return true;
}

void wendi_layering_release(const wendi_layering* layering) {
    WENDI_RELEASE(layering->pool, layering->links, layering->layers, layering->active.items,
                  layering->losers.items, layering->journal.items, layering->list,
                  layering->visits);
}

uint32_t wendi_unused_label(wendi_layering* layering) {
    uint32_t* label = &layering->last_label;
    do *label = *label == layering->graph->vertex_count ? 0 : *label + 1;
    while (layering->layers[*label].size);
    return *label;
}

static void relabel(wendi_layering* layering, uint32_t vertex, uint32_t label) {
    uint32_t before = layering->labels[vertex];
    wendi_border_link* links = layering->links;
    if (links[vertex].cut_edges) leave_border(layering, vertex);
    WENDI_EACH_EDGE(edge, layering->graph, vertex) {
        uint32_t beyond = layering->labels[edge->to];
        if (beyond == before) {
            layering->cost += edge->weight;
            links[vertex].cut_edges++;
            if (!links[edge->to].cut_edges++) enter_border(layering, edge->to);
        } else if (beyond == label) {
            layering->cost -= edge->weight;
            links[vertex].cut_edges--;
            if (!--links[edge->to].cut_edges) leave_border(layering, edge->to);
        }
        layering->work += 4;
    }
    layering->labels[vertex] = label;
    layering->layers[before].size--;
    layering->layers[label].size++;
    if (links[vertex].cut_edges) enter_border(layering, vertex);
}

static void record_move(wendi_layering* layering, uint32_t vertex, uint32_t label) {
    wendi_past_label past = {vertex, layering->labels[vertex]};
    (void)WENDI_PUSH(layering->pool, layering->journal, past);
    relabel(layering, vertex, label);
}

void wendi_move_vertex(wendi_layering* layering, uint32_t vertex, uint32_t label) {
    uint32_t before = layering->labels[vertex];
    if (before == label) return;
    if (!layering->layers[before].has_lost)
        layering->layers[before].has_lost = WENDI_PUSH(layering->pool, layering->losers, before);
    record_move(layering, vertex, label);
}

void wendi_undo_moves(wendi_layering* layering, uint32_t kept) {
    while (layering->journal.count > kept) {
        wendi_past_label past = layering->journal.items[--layering->journal.count];
        if (layering->labels[past.vertex] != past.label) relabel(layering, past.vertex, past.label);
    }
}

void wendi_activate_layer(wendi_layering* layering, uint32_t label) {
    if (layering->layers[label].is_active) return;
    layering->layers[label].is_active = WENDI_PUSH(layering->pool, layering->active, label);
}

// Lists the piece round `first` from `start` on, and returns where the list ends.
static uint32_t flood_piece(wendi_layering* layering, uint32_t first, uint32_t start) {
    uint32_t end = start, label = layering->labels[first];
    uint64_t visit = ++layering->visit;
    layering->list[end++] = first;
    layering->visits[first] = visit;
    for (uint32_t i = start; i < end; i++) {
        WENDI_EACH_EDGE(edge, layering->graph, layering->list[i]) {
            if (layering->labels[edge->to] != label || layering->visits[edge->to] == visit)
                continue;
            layering->visits[edge->to] = visit;
            layering->list[end++] = edge->to;
        }
    }
    layering->work += 8 * (end - start);
    return end;
}

// Every piece has some of the border. The largest keeps the label.
static void separate_layer(wendi_layering* layering, uint32_t label) {
    uint32_t end = 0, largest_size = 0, fresh = label;
    uint64_t before = layering->visit, largest = 0, current = 0;
    WENDI_EACH_ON_BORDER(vertex, layering, label) {
        if (layering->visits[vertex] > before) continue;
        uint32_t start = end;
        end = flood_piece(layering, vertex, start);
        if (end - start <= largest_size) continue;
        largest = layering->visit;
        largest_size = end - start;
    }
    if (largest_size == end) return;
    wendi_activate_layer(layering, label);
    for (uint32_t i = 0; i < end; i++) {
        uint32_t vertex = layering->list[i];
        if (layering->visits[vertex] == largest) continue;
        if (layering->visits[vertex] != current) {
            current = layering->visits[vertex];
            fresh = wendi_unused_label(layering);
            wendi_activate_layer(layering, fresh);
        }
        record_move(layering, vertex, fresh);
    }
}

void wendi_separate_pieces(wendi_layering* layering) {
    while (layering->losers.count) {
        uint32_t label = layering->losers.items[--layering->losers.count];
        layering->layers[label].has_lost = false;
        separate_layer(layering, label);
    }
}

bool wendi_overlaps_layer(wendi_layering* layering, uint32_t vertex, uint32_t label) {
    WENDI_EACH_MARK(mark, layering->graph, vertex) {
        layering->work++;
        if (layering->labels[*mark] == label) return true;
    }
    return false;
}
