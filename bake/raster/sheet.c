#include "bake/raster/sheet.h"

uint32_t wendi_find_edge(const wendi_sheet* sheet, uint32_t from, uint32_t to) {
    uint32_t first = sheet->exits[from], edge = first;
    while (wendi_edge_end(sheet, edge) != to) {
        edge = wendi_edge_to_left(sheet, edge);
        if (edge == first || edge == WENDI_NONE) return WENDI_NONE;
    }
    return edge;
}

void wendi_set_triangle(wendi_sheet* sheet, uint32_t triangle, wendi_edge a, wendi_edge b,
                        wendi_edge c) {
    const wendi_edge sides[3] = {a, b, c};
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t edge = 3 * triangle + k;
        sheet->edges.items[edge] = sides[k];
        if (sides[k].twin != WENDI_NONE) sheet->edges.items[sides[k].twin].twin = edge;
    }
}

wend_status wendi_sheet_finish(const wendi_bake* bake, wendi_sheet* sheet, wendi_surface* surface) {
    uint32_t* places = sheet->exits;
    for (uint32_t i = 0; i < sheet->vertices.count; i++) places[i] = WENDI_NONE;
    for (uint32_t edge = 0; edge < sheet->edges.count; edge += 3) {
        if (sheet->edges.items[edge].from == WENDI_NONE) continue;
        wendi_floor_triangle triangle = {.layer = 0};
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t vertex = sheet->edges.items[edge + k].from;
            if (places[vertex] == WENDI_NONE) {
                places[vertex] = surface->vertices.count;
                if (!WENDI_PUSH(bake->pool, surface->vertices, sheet->vertices.items[vertex]))
                    return wendi_out_of_memory(bake);
            }
            triangle.corners[k] = places[vertex];
        }
        if (!WENDI_PUSH(bake->pool, surface->triangles, triangle)) return wendi_out_of_memory(bake);
    }
    WENDI_RELEASE(bake->pool, sheet->vertices.items, sheet->edges.items, sheet->exits);
    return WEND_OK;
}
