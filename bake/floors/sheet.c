#include "bake/floors/sheet.h"

#include <string.h>

// An edge waits at its lesser vertex for its twin.
static void pair_edges(wendi_sheet* sheet, uint32_t* heads, uint32_t* nexts) {
    wendi_edge* edges = sheet->edges;
    for (uint32_t edge = 0; edge < 3 * sheet->triangle_count; edge++) {
        uint32_t from = edges[edge].from, to = wendi_edge_end(sheet, edge);
        uint32_t *head = &heads[wendi_min_u32(from, to)], *link = head;
        while (*link != WENDI_NONE &&
               (edges[*link].from != to || wendi_edge_end(sheet, *link) != from))
            link = &nexts[*link];
        edges[edge].twin = *link;
        if (*link == WENDI_NONE) {
            nexts[edge] = *head;
            *head = edge;
        } else {
            edges[*link].twin = edge;
            *link = nexts[*link];
        }
    }
}

bool wendi_link_sheet(wendi_pool* pool, wendi_sheet* sheet) {
    uint32_t count = 3 * sheet->triangle_count;
    wendi_indices exits = {0};
    uint32_t* marks = WENDI_NEW(pool, uint32_t, count);
    if (!marks || !WENDI_RESERVE(pool, exits, sheet->vertices.count + 1)) return false;
    exits.count = sheet->vertices.count;
    memset(exits.items, 0xFF, exits.count * sizeof *exits.items);
    pair_edges(sheet, exits.items, marks);
    memset(exits.items, 0xFF, exits.count * sizeof *exits.items);
    memset(marks, 0, count * sizeof *marks);
    // The fans that start at a wall, and then the closed ones.
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t first = 0; first < count; first++) {
            if (pass ? marks[first] != 0 : sheet->edges[first].twin != WENDI_NONE) continue;
            uint32_t vertex = sheet->edges[first].from;
            if (exits.items[vertex] != WENDI_NONE) {
                wendi_floor_vertex copy = sheet->vertices.items[vertex];
                vertex = exits.count;
                if (!WENDI_PUSH(pool, sheet->vertices, copy) || !WENDI_PUSH(pool, exits, first))
                    return false;
            }
            exits.items[vertex] = first;
            for (uint32_t edge = first; edge != WENDI_NONE && !marks[edge];
                 edge = wendi_edge_to_left(sheet, edge)) {
                marks[edge] = true;
                sheet->edges[edge].from = vertex;
            }
        }
    }
    sheet->exits = exits.items;
    wendi_release(pool, marks);
    return true;
}

wend_status wendi_sheet_finish(const wendi_bake* bake, wendi_sheet* sheet, wendi_surface* surface) {
    uint32_t* places = sheet->exits;
    for (uint32_t i = 0; i < sheet->vertices.count; i++) places[i] = WENDI_NONE;
    for (uint32_t edge = 0; edge < 3 * sheet->triangle_count; edge += 3) {
        if (sheet->edges[edge].from == WENDI_NONE) continue;
        wendi_floor_triangle triangle = {.layer = sheet->faces[edge / 3].area};
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t vertex = sheet->edges[edge + k].from;
            if (places[vertex] == WENDI_NONE) {
                places[vertex] = surface->vertices.count;
                if (!WENDI_PUSH(bake->pool, surface->vertices, sheet->vertices.items[vertex]))
                    return wendi_out_of_memory(bake);
            }
            triangle.corners[k] = places[vertex];
        }
        if (!WENDI_PUSH(bake->pool, surface->triangles, triangle)) return wendi_out_of_memory(bake);
    }
    WENDI_RELEASE(bake->pool, sheet->vertices.items, sheet->edges, sheet->faces, sheet->exits);
    return WEND_OK;
}
