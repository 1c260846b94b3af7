#include "bake/world/cut.h"

#include "bake/world/cut_flight.h"
#include "bake/world/cut_ground.h"
#include "bake/world/hash.h"

// Raise this with any change to the bytes that a tile bakes to, so that no update keeps an old one.
enum { RECIPE = 2 };

bool wendi_has_geometry(const wendi_world_plan* plan, uint32_t cell) {
    return plan->starts[cell + 1] - plan->starts[cell] >
           wendi_items_in(plan, cell, WENDI_ITEM_LINK).count;
}

// Each triangle gets corners of its own, so the order and sharing of the world's play no part.
static bool cut_soup(wendi_pool* pool, const wendi_soup* whole, wendi_cell_items triangles,
                     wendi_soup* soup) {
    if (!WENDI_RESERVE(pool, soup->vertices, 3 * (uint64_t)triangles.count) ||
        !WENDI_RESERVE(pool, soup->triangles, triangles.count) ||
        !WENDI_RESERVE(pool, soup->areas, triangles.count))
        return false;
    for (uint32_t i = 0; i < triangles.count; i++) {
        wendi_triangle triangle = wendi_soup_triangle(whole, triangles.items[i]);
        memcpy(&soup->vertices.items[3 * (size_t)i], triangle.corners, sizeof triangle.corners);
        soup->triangles.items[i] = (wendi_corner_indices){{3 * i, 3 * i + 1, 3 * i + 2}};
        soup->areas.items[i] = whole->areas.items[triangles.items[i]];
    }
    soup->triangles.count = soup->areas.count = triangles.count;
    soup->vertices.count = 3 * triangles.count;
    return true;
}

wend_status wendi_cut_tile(const wendi_bake* bake, const wend_baker* baker,
                           const wendi_world_plan* plan, uint32_t cell, wendi_tile_input* input) {
    const wendi_tiling* tiling = wendi_planned_tiling(plan, cell);
    uint64_t hash = WENDI_HASH_NUMBERS(RECIPE, cell, baker->def.unit_metres);
    *input = (wendi_tile_input){.tiling = tiling,
                                .cell = wendi_numbered_cell(tiling, cell),
                                .hash = wendi_hash_more(hash, tiling, sizeof *tiling),
                                .is_empty = !wendi_has_geometry(plan, cell)};
    if (!cut_soup(bake->pool, &baker->soup, wendi_items_in(plan, cell, WENDI_ITEM_TRIANGLE),
                  &input->soup))
        return wendi_out_of_memory(bake);
    return tiling->height > 0 ? wendi_cut_ground(bake, baker, plan, cell, input)
                              : wendi_cut_flight(bake, baker, plan, cell, input);
}
