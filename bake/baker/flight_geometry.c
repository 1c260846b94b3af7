#include "bake/baker/flight_geometry.h"

#include "bake/solids/hierarchy.h"
#include "bake/solids/voxel_boxes.h"
#include "bake/voxels/voxelise.h"

static wendi_voxel_list empty_list(const wendi_flight_input* input, const wendi_grid_record* grid) {
    return (wendi_voxel_list){.counts = {grid->counts[0], grid->counts[1], grid->counts[2]},
                              .listed_are_free = input->listed_are_free};
}

static wend_status list_blocked(const wendi_bake* bake, const wendi_flight_input* input,
                                const wendi_soup* soup, const wendi_placed_bodies* placed,
                                const wendi_grid_record* grid, wendi_voxel_list* list) {
    *list = empty_list(input, grid);
    if (placed->count == 0 && soup->triangles.count == 0)
        return wendi_list_voxels(bake, &input->voxels, list);
    wendi_voxel_set stamped = {0}, others = {0};
    if (placed->count > 0) WENDI_TRY(wendi_stamp(bake, placed, grid, &stamped));
    if (soup->triangles.count > 0) WENDI_TRY(wendi_voxelise(bake, soup, grid, &others));
    wendi_voxel_set_add(bake->pool, &others, &input->voxels);
    bool keeps_others = list->listed_are_free || placed->count == 0;
    if (keeps_others)
        wendi_voxel_set_remove(&others, &stamped);
    else
        wendi_voxel_set_add(bake->pool, &stamped, &others);
    wendi_voxel_set_release(bake->pool, keeps_others ? &stamped : &others);
    const wendi_voxel_set* set = keeps_others ? &others : &stamped;
    wendi_release(bake->pool, set->slots);
    list->blocks = set->blocks.items;
    return wendi_list_voxels(bake, set, list);
}

static wend_status add_own_voxels(const wendi_bake* bake, const wendi_flight_input* input,
                                  const wendi_grid_record* grid, wendi_solid_body* body) {
    if (input->voxels.blocks.count == 0 && !input->listed_are_free) return WEND_OK;
    wendi_voxel_list list = empty_list(input, grid);
    wendi_built_octree built;
    WENDI_TRY(wendi_list_voxels(bake, &input->voxels, &list));
    WENDI_TRY(wendi_build_octree(bake, &list, &built));
    if (!wendi_box_voxels(bake->pool, &built.tree, NULL, &body->voxels))
        return wendi_out_of_memory(bake);
    WENDI_RELEASE(bake->pool, list.patches, built.tree.branches, built.tree.wide, built.tree.leaves,
                  built.masks);
    return WEND_OK;
}

// No flier goes as far out as the ranges are cut.
static float range_end(double product) {
    return (float)wendi_min_f64(wendi_max_f64(product, -WENDI_BVH_STEPS), WENDI_BVH_STEPS) + 0.0F;
}

static wendi_solid_box box_in_voxels(const wendi_solid* solid, const wendi_grid_record* grid) {
    wendi_exact corner = {{grid->corner[0], grid->corner[1], grid->corner[2]}};
    wendi_solid_box box;
    for (uint32_t i = 0; i < 3; i++) {
        double length = wendi_max_f64(wendi_exact_length(solid->normals[i]), 1e-100);
        double base = wendi_exact_dot(solid->normals[i], corner),
               scale = 1 / (length * grid->voxel_size);
        for (uint32_t axis = 0; axis < 3; axis++)
            box.normals[i][axis] = (float)(solid->normals[i].at[axis] / length) + 0.0F;
        box.low[i] = range_end((solid->products.low.at[i] - base) * scale);
        box.high[i] = range_end((solid->products.high.at[i] - base) * scale);
    }
    return box;
}

static bool add_soup(wendi_pool* pool, const wendi_soup* soup, const wendi_grid_record* grid,
                     const wendi_bounds* bounds, wendi_solid_body* body) {
    if (!WENDI_RESERVE(pool, body->triangles, soup->triangles.count)) return false;
    for (uint32_t i = 0; i < soup->triangles.count; i++)
        if (!wendi_body_add_triangle(pool, body, wendi_grid_triangle(soup, i, grid), bounds))
            return false;
    for (uint32_t i = 0; i < soup->solids.count; i++)
        if (!WENDI_PUSH(pool, body->boxes, box_in_voxels(&soup->solids.items[i], grid)))
            return false;
    return true;
}

static wend_status add_solids(const wendi_bake* bake, const wendi_flight_input* input,
                              const wendi_soup* soup, wendi_placed_bodies* placed,
                              const wendi_grid_record* grid, wendi_contents* contents) {
    // A flier's centre stays in the bounds, but the largest reaches this far out of them.
    double margin =
        1 + (input->is_tile ? wendi_most_radius(grid->counts)
                            : wendi_longest_side(wendi_grid_bounds(grid->counts, 0)) / 4);
    wendi_bounds bounds = wendi_grid_bounds(grid->counts, margin);
    wendi_solid_body own = {0}, voxels = {0};
    WENDI_TRY(add_own_voxels(bake, input, grid, &voxels));
    wendi_body_finish(&voxels);
    if (voxels.voxels.count > 0 &&
        !WENDI_PUSH(bake->pool, *placed, (wendi_placed_body){WENDI_OWN_FRAME, &voxels}))
        return wendi_out_of_memory(bake);
    if (!add_soup(bake->pool, soup, grid, &bounds, &own)) return wendi_out_of_memory(bake);
    wendi_body_finish(&own);
    WENDI_TRY(wendi_build_solids(bake, &own, placed, &bounds, contents));
    wendi_body_release(bake->pool, &own);
    wendi_body_release(bake->pool, &voxels);
    return WEND_OK;
}

wend_status wendi_bake_geometry(const wendi_bake* bake, const wendi_flight_input* input,
                                const wendi_soup* soup, const wendi_grid_record* grid,
                                wendi_contents* contents, wendi_voxel_list* list) {
    wendi_placed_bodies placed = {0};
    if (!wendi_place_bodies(bake->pool, &input->prefabs, grid, &placed))
        return wendi_out_of_memory(bake);
    WENDI_TRY(list_blocked(bake, input, soup, &placed, grid, list));
    bool is_voxels = soup->triangles.count == 0;
    wendi_bounds bounds = wendi_grid_bounds(grid->counts, 0.5);
    for (uint32_t i = 0; i < placed.count; i++) {
        wendi_bounds own = wendi_body_bounds(placed.items[i].body, &placed.items[i].frame);
        // What lies just past a tile's grid is in its fliers' way too.
        is_voxels &= wendi_is_on_grid(&placed.items[i]) &&
                     (!input->is_tile || wendi_bounds_within(&own, &bounds));
    }
    if (!is_voxels) WENDI_TRY(add_solids(bake, input, soup, &placed, grid, contents));
    wendi_release(bake->pool, placed.items);
    return WEND_OK;
}
