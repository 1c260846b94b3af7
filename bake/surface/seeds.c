#include "bake/surface/seeds.h"

#include "bake/core/union_find.h"
#include "bake/surface/cells.h"
#include "runtime/walk/locate/locate.h"

// Or WENDI_NONE. Lengths are in level units.
static uint32_t triangle_at(const wendi_surface* surface, const wendi_floor* floor,
                            const double at[3], double below, double above) {
    wendi_exact point = wendi_onto_lattice(&surface->lattice, surface->up_axis,
                                           (wendi_exact){{at[0], at[1], at[2]}});
    double unit = surface->lattice.unit;
    wendi_footing footing;
    return wendi_floor_at(floor, point, point.at[2] - below / unit, point.at[2] + above / unit,
                          &footing)
               ? footing.triangle
               : WENDI_NONE;
}

// Unites the triangles that a walker can go between. `starts` gets a triangle of each sound link.
static void join_floors(const wendi_seeding* seeding, const wendi_surface* surface,
                        const wendi_floor* floor, uint32_t* sets, uint32_t* starts) {
    for (uint32_t i = 0; i < floor->triangle_count; i++)
        for (uint32_t k = 0; k < 3; k++)
            if (wendi_floor_neighbour(floor, i, k) < i)
                wendi_unite_sets(sets, i, wendi_floor_neighbour(floor, i, k));
    for (uint32_t i = 0; i < seeding->link_count; i++) {
        const wend_link_def* link = &seeding->links[i];
        uint32_t from = triangle_at(surface, floor, link->from, seeding->reach, seeding->reach),
                 to = triangle_at(surface, floor, link->to, seeding->reach, seeding->reach);
        starts[i] = to == WENDI_NONE ? WENDI_NONE : from;
        if (starts[i] != WENDI_NONE) wendi_unite_sets(sets, from, to);
    }
}

wend_status wendi_keep_seeded_floors(const wendi_bake* bake, const wendi_seeding* seeding,
                                     wendi_surface* surface) {
    if (seeding->seed_count == 0) return WEND_OK;
    wendi_floor floor = wendi_floor_of(surface);
    WENDI_TRY(wendi_fill_cells(bake, WENDI_FLOOR_MARGIN, WENDI_CELLS_PER_TRIANGLE, &floor));
    uint32_t count = floor.triangle_count, seeded = count; // a set of its own at first
    uint32_t* sets = WENDI_NEW(bake->pool, uint32_t, count + 1);
    uint32_t* starts = WENDI_NEW(bake->pool, uint32_t, seeding->link_count);
    if (!sets || !starts) return wendi_out_of_memory(bake);
    wendi_make_sets(sets, count + 1);
    join_floors(seeding, surface, &floor, sets, starts);
    for (uint32_t i = 0; i < seeding->seed_count; i++) {
        const double* at = seeding->seeds[i].at;
        uint32_t triangle = triangle_at(surface, &floor, at, INFINITY, seeding->reach);
        if (triangle != WENDI_NONE)
            wendi_unite_sets(sets, seeded, triangle);
        else if (!seeding->may_all_miss)
            WENDI_WARN(bake, "the seed point (%g, %g, %g) has no floor under it", at[0], at[1],
                       at[2]);
    }
    WENDI_RELEASE(bake->pool, floor.cell_starts.items, floor.cell_triangles.items);
    seeded = wendi_find_set(sets, seeded);
    if (seeded == count && !seeding->may_all_miss)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "no seed point has a floor under it; move one over the playable floor");
    if (seeded == count) return WEND_OK;

    for (uint32_t i = 0; i < seeding->link_count; i++)
        seeding->are_links_gone[i] =
            starts[i] != WENDI_NONE && wendi_find_set(sets, starts[i]) != seeded;
    surface->triangles.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wendi_floor_triangle triangle = surface->triangles.items[i];
        triangle.layer = surface->areas ? surface->areas[i] : 0;
        if (wendi_find_set(sets, i) == seeded)
            surface->triangles.items[surface->triangles.count++] = triangle;
    }
    WENDI_RELEASE(bake->pool, sets, starts, surface->areas);
    surface->areas = NULL;
    return wendi_link_surface(bake, surface);
}
