#include "bake/world/cut.h"

#include "bake/world/cut_flight.h"
#include "bake/world/cut_ground.h"
#include "bake/world/hash.h"

// Raise this with any change to the bytes that a tile bakes to, so that no update keeps an old one.
enum { RECIPE = 2 };

// Each triangle gets corners of its own, so the order and sharing of the world's play no part.
static void cut_part(const wendi_stocked_part* part, wendi_tile_input* input) {
    wendi_soup* soup = &input->soup;
    wendi_cell_items triangles = wendi_items_in(&part->lists, input->cell, WENDI_ITEM_TRIANGLE);
    for (uint32_t i = 0; i < triangles.count; i++) {
        uint32_t from = triangles.items[i], to = soup->triangles.count++;
        wendi_triangle triangle = wendi_soup_triangle(&part->soup, from);
        memcpy(&soup->vertices.items[3 * (size_t)to], triangle.corners, sizeof triangle.corners);
        soup->triangles.items[to] = (wendi_corner_indices){{3 * to, 3 * to + 1, 3 * to + 2}};
        soup->areas.items[to] = part->soup.areas.items[from];
        if (input->shells.faces) input->shells.faces[to] = part->shells.faces[from];
    }
    wendi_cell_items solids = wendi_items_in(&part->lists, input->cell, WENDI_ITEM_SOLID);
    for (uint32_t i = 0; i < solids.count; i++)
        soup->solids.items[soup->solids.count++] =
            part->soup.solids.items[solids.items[i] - solids.first];
}

// Its faces are those of the world's shells.
static bool cut_soup(wendi_pool* pool, const wendi_stock* stock, bool has_shells,
                     wendi_tile_input* input) {
    wendi_soup* soup = &input->soup;
    uint32_t triangles = 0, solids = 0;
    for (uint32_t i = 0; i < stock->parts.count; i++) {
        const wendi_cell_lists* lists = &stock->parts.items[i].lists;
        triangles += wendi_items_in(lists, input->cell, WENDI_ITEM_TRIANGLE).count;
        solids += wendi_items_in(lists, input->cell, WENDI_ITEM_SOLID).count;
    }
    if (has_shells) input->shells.faces = WENDI_NEW(pool, uint32_t, triangles);
    if ((has_shells && !input->shells.faces) ||
        !WENDI_RESERVE(pool, soup->vertices, 3 * (uint64_t)triangles) ||
        !WENDI_RESERVE(pool, soup->triangles, triangles) ||
        !WENDI_RESERVE(pool, soup->areas, triangles) || !WENDI_RESERVE(pool, soup->solids, solids))
        return false;
    for (uint32_t i = 0; i < stock->parts.count; i++) cut_part(&stock->parts.items[i], input);
    soup->areas.count = triangles;
    soup->vertices.count = 3 * triangles;
    return true;
}

wend_status wendi_cut_tile(const wendi_bake* bake, const wend_baker* baker,
                           const wendi_world_plan* plan, const wendi_stock* stock, uint32_t cell,
                           wendi_tile_input* input) {
    const wendi_tiling* tiling = wendi_planned_tiling(plan, cell);
    uint64_t hash = WENDI_HASH_NUMBERS(RECIPE, cell, baker->def.unit_metres);
    *input = (wendi_tile_input){.tiling = tiling,
                                .cell = wendi_numbered_cell(tiling, cell),
                                .hash = wendi_hash_more(hash, tiling, sizeof *tiling),
                                .is_empty = !plan->has_geometry[cell]};
    if (!cut_soup(bake->pool, stock, plan->finds_floors && tiling->height > 0, input))
        return wendi_out_of_memory(bake);
    return tiling->height > 0 ? wendi_cut_ground(bake, baker, plan, cell, input)
                              : wendi_cut_flight(bake, baker, plan, cell, input);
}
