// Cuts each walkable face to where a walker fits on it, stitches the pieces into one mesh, and
// simplifies that. Nothing is sampled, so walls do not depend on their angle or the level's size.
#include "bake/floors/floors.h"

#include "bake/floors/islands.h"
#include "bake/floors/simplify.h"
#include "bake/floors/stitch.h"

// A step, a gap or a slope that is exactly at its limit passes, whatever rounding did to it.
#define LENIENCE 1.001

// Lambert's continued fraction, since the C library's tangent differs between platforms.
static double tangent(double degrees) {
    double x = degrees * (3.14159265358979323846 / 180), tail = 0;
    for (uint32_t odd = 25; odd > 1; odd -= 2) tail = x * x / (odd - tail);
    return x / (1 - tail);
}

static wendi_floor_rules make_rules(wendi_bounds bounds, const wendi_agent_limits* walker,
                                    const wendi_surface* surface) {
    double unit = surface->lattice.unit, height = walker->height / unit;
    wendi_floor_rules rules = {
        .bounds = {wendi_onto_lattice(&surface->lattice, surface->up_axis, bounds.low),
                   wendi_onto_lattice(&surface->lattice, surface->up_axis, bounds.high)},
        .steepest = tangent(walker->slope_degrees) * LENIENCE,
        .foot = height / 10,
        .crack = walker->crack / unit,
        .ramp = height / 4,
        .margin = wendi_max_f64(height / 1024, 6),
        .height_tolerance = height / 13 + 8};
    rules.bounds.low.at[2] -= 1;
    rules.bounds.high.at[2] += 1;
    rules.wall_tolerance = wendi_max_f64(height / 128 - 2 * rules.margin, 3);
    // Within the margin, a slope must not rise far enough to shade the floor at its foot.
    rules.step = wendi_max_f64(walker->step / unit * LENIENCE + 4,
                               2 * rules.margin * wendi_min_f64(rules.steepest, 16));
    rules.headroom = wendi_max_f64(height / LENIENCE - 2, rules.step + 16);
    return rules;
}

wendi_floor_evidence wendi_begin_evidence(wendi_bounds bounds, const wendi_agent_limits* walker,
                                          uint32_t up_axis) {
    return (wendi_floor_evidence){.bounds = bounds,
                                  .height = walker->height,
                                  .slope_degrees = walker->slope_degrees,
                                  .up_axis = up_axis,
                                  .steepest = tangent(walker->slope_degrees) * LENIENCE};
}

wend_status wendi_find_floors(const wendi_bake* bake, const wendi_soup* soup,
                              const wendi_shells* tile_shells, wendi_bounds bounds,
                              const wendi_agent_limits* walker, wendi_surface* surface) {
    wendi_pool* pool = bake->pool;
    wendi_floor_rules rules = make_rules(bounds, walker, surface);
    wendi_shells shells = tile_shells ? *tile_shells : (wendi_shells){0};
    wendi_floor_facets facets = {0};
    WENDI_TRY(wendi_report(bake, "floors", 0));
    if ((!tile_shells && !wendi_find_shells(pool, soup, &shells)) ||
        !wendi_list_facets(pool, soup, &shells, surface, &rules, &facets) ||
        !wendi_bridge_cracks(pool, &rules, &facets))
        return wendi_out_of_memory(bake);
    wendi_floor_pieces pieces;
    WENDI_TRY(wendi_carve_facets(bake, &rules, &facets, &pieces));
    wendi_release(pool, facets.items);
    wendi_floor_evidence seen = wendi_begin_evidence(bounds, walker, surface->up_axis);
    for (uint32_t i = 0; i < pieces.batch_count; i++)
        seen.cramped_headroom = wendi_max_f64(
            seen.cramped_headroom, pieces.batches[i].most_cramped_headroom * surface->lattice.unit);

    wendi_sheet sheet = {0};
    float* middles;
    WENDI_TRY(wendi_stitch_pieces(bake, &rules, &pieces, &sheet, &middles));
    wendi_island_job islands = {&rules, soup, &shells, surface, middles, false};
    if (!wendi_drop_islands(pool, &islands, &sheet)) return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_simplify_sheet(bake, &rules, &sheet));
    WENDI_TRY(wendi_sheet_finish(bake, &sheet, surface));
    if (tile_shells) return WEND_OK;
    wendi_add_evidence(&seen, soup, &shells);
    if (surface->triangles.count == 0)
        return wendi_explain_no_floor(bake, &seen, islands.has_buried);
    wendi_doubt_floors(bake, &seen);
    WENDI_RELEASE(pool, middles, shells.faces, shells.all.items);
    return WEND_OK;
}
