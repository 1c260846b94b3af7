// What a world knows of its tiles even while they are not loaded.
#include "runtime/draw/painter.h"
#include "runtime/world/traveller.h"

#include <wend/world.h>

typedef void cell_painter(const wendi_painter* painter, const wendi_traveller* traveller,
                          wendi_cell cell, wendi_tile tile);

// Leaves out the empty ones.
static void paint_cells(const wendi_painter* painter, const wendi_traveller* traveller,
                        wendi_cell_range range, cell_painter* paint) {
    wendi_cell cell = range.first;
    do {
        uint32_t number = wendi_cell_number(traveller->tiling, cell);
        wendi_tile tile = wendi_tile_for(traveller, number, NULL);
        if (tile.gates && tile.number == number) paint(painter, traveller, cell, tile);
    } while (wendi_next_cell(range, &cell));
}

static void paint_cells_in_view(const wendi_painter* painter, cell_painter* paint) {
    for (uint32_t flies = 0; flies < 2; flies++) {
        const wendi_traveller* traveller = painter->travellers[flies];
        if (traveller)
            paint_cells(painter, traveller, wendi_cells_in_view(painter, traveller->tiling), paint);
    }
}

static void paint_bounds(const wendi_painter* painter, const wendi_traveller* traveller,
                         wendi_cell cell, wendi_tile tile) {
    wendi_exact low, high;
    wendi_cell_box(traveller->tiling, cell, 0, &low, &high);
    const wend_vec3 corners[2] = {wendi_rounded_vec3(low), wendi_rounded_vec3(high)};
    wendi_paint(painter, WEND_SHAPE_BOX, corners,
                tile.level ? WEND_TILE_LOADED : WEND_TILE_UNLOADED);
}

void wendi_draw_tiles(const wendi_painter* painter) {
    paint_cells_in_view(painter, paint_bounds);
}

static void paint_gates(const wendi_painter* painter, const wendi_traveller* traveller,
                        wendi_cell cell, wendi_tile tile) {
    wendi_exact corner = wendi_cell_corner_of(traveller->tiling, cell);
    for (uint32_t i = 0; i < wendi_gate_count(tile.gates); i++) {
        const wendi_gate* gate = wendi_gate_at(tile.gates, i);
        if (gate->width < traveller->width) continue;
        wend_vec3 points[4] = {
            wendi_rounded_vec3(wendi_gate_hub(traveller->tiling, corner, tile.gates, i))};
        wendi_paint(painter, WEND_SHAPE_POINT, points, traveller->flies);
        if (gate->face == WENDI_LINK_FACE) continue;
        wendi_exact low, high;
        wendi_gate_box(traveller->tiling, corner, tile.gates, i, &low, &high);
        uint32_t u = (gate->face / 2U + 2 - (gate->face & 1U)) % 3, v = 3 - gate->face / 2U - u;
        for (uint32_t k = 0; k < 4; k++) {
            wendi_exact at = low;
            if (k == 1 || k == 2) at.at[u] = high.at[u];
            if (k >= 2) at.at[v] = high.at[v];
            points[k] = wendi_rounded_vec3(at);
        }
        wendi_paint(painter, WEND_SHAPE_QUAD, points, traveller->flies);
    }
}

void wendi_draw_gates(const wendi_painter* painter) {
    paint_cells_in_view(painter, paint_gates);
}

static void paint_links(const wendi_painter* painter, const wendi_traveller* traveller,
                        wendi_cell cell, wendi_tile tile) {
    wendi_exact corner = wendi_cell_corner_of(traveller->tiling, cell);
    for (uint32_t i = wendi_first_gate(tile.gates, WENDI_LINK_FACE);
         i < wendi_gate_count(tile.gates); i++) {
        const wendi_gate_link* link = wendi_link_at(tile.gates, i);
        if (!(link->directions & WENDI_LEADS_OUT)) continue;
        wendi_exact there = {{link->there[0], link->there[1], link->there[2]}};
        const wend_vec3 ends[2] = {
            wendi_rounded_vec3(wendi_gate_hub(traveller->tiling, corner, tile.gates, i)),
            wendi_rounded_vec3(wendi_exact_step(corner, there, 1))};
        wendi_paint(painter, WEND_SHAPE_LINE, ends, wendi_gate_at(tile.gates, i)->area);
        wendi_paint(painter, WEND_SHAPE_POINT, ends, wendi_gate_at(tile.gates, i)->area);
    }
}

// One may pass through the view from any cell.
void wendi_draw_links_between_tiles(const wendi_painter* painter) {
    const wendi_traveller* walker = painter->travellers[0];
    if (walker)
        paint_cells(painter, walker,
                    wendi_cells_round(walker->tiling, walker->low, walker->high, INFINITY),
                    paint_links);
}
