#include "bake/baker/flight.h"

#include "bake/baker/flight_geometry.h"
#include "bake/baker/voxel_grid.h"
#include "bake/clusters/graph.h"
#include "bake/octree/build.h"
#include "bake/prefabs/prefabs.h"
#include "bake/voxels/voxelise.h"

#include <string.h>

typedef struct flight_bake {
    const wendi_bake* bake;
    const wendi_flight_input* input;
    const wendi_soup* soup;
    wendi_grid_record* grid;
    wendi_contents* contents;
    wendi_flight flight; // its geometry alone
} flight_bake;

// Uses up the list, and replaces any octree that the bake has.
static wend_status set_octree(flight_bake* state, const wendi_voxel_list* list) {
    wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = state->contents->spans;
    wendi_octree* tree = &state->flight.tree;
    wendi_built_octree built;
    WENDI_TRY(wendi_build_octree(state->bake, list, &built));
    WENDI_RELEASE(state->bake->pool, list->patches, list->blocks, tree->branches, tree->wide,
                  tree->leaves, spans[WENDI_FLY_BRANCHES]->items);
    *tree = built.tree;
    state->grid->blocked_voxels = built.blocked_voxels;
    *spans[WENDI_FLY_BRANCHES] = (wendi_span){built.masks, tree->branch_count, true};
    *spans[WENDI_FLY_LEAVES] = (wendi_span){tree->leaves, tree->leaf_count, true};
    return WEND_OK;
}

static wend_status bad_seed(const flight_bake* state, wendi_exact seed, const char* fault) {
    return WENDI_FAIL(state->bake->error, WEND_BAD_INPUT,
                      "the seed point (%g, %g, %g) is %s; move it into the playable space, at "
                      "least two voxels of %g from any surface",
                      seed.at[0], seed.at[1], seed.at[2], fault, state->grid->voxel_size);
}

static wend_status keep_seeded(const flight_bake* state, const wendi_survey* survey,
                               const uint32_t* components, bool* kept) {
    const wendi_octree* tree = &state->flight.tree;
    for (uint32_t i = 0; i < state->input->seeds.count; i++) {
        wendi_exact seed = state->input->seeds.items[i],
                    point = wendi_grid_point(state->grid, seed);
        wendi_voxel voxel;
        for (uint32_t axis = 0; axis < 3; axis++)
            voxel.at[axis] =
                (int32_t)floor(wendi_min_f64(wendi_max_f64(point.at[axis], -1), WENDI_MAX_SIDE));
        if (!wendi_in_bounds(tree, voxel)) return bad_seed(state, seed, "outside the bounds");
        if (!wendi_is_free(tree, voxel)) return bad_seed(state, seed, "in a wall");
        if (wendi_soup_is_solid_at(state->soup, seed)) return bad_seed(state, seed, "in a box");
        uint32_t basin = wendi_basin_at(survey, voxel);
        if (basin == WENDI_NONE) return bad_seed(state, seed, "in a wall");
        kept[components[basin]] = true;
    }
    return WEND_OK;
}

// One voxel speaks for its component, as no wall runs through one.
static bool is_playable(const flight_bake* state, wendi_voxel voxel) {
    const double* corner = state->grid->corner;
    wendi_exact centre = wendi_exact_step((wendi_exact){{corner[0], corner[1], corner[2]}},
                                          wendi_exact_in(voxel, 0.5), state->grid->voxel_size);
    return !wendi_soup_is_solid_at(state->soup, centre);
}

// Blocks the components that are inside boxes or that no seed reaches.
static wend_status prune(flight_bake* state, wendi_survey* survey) {
    const wendi_bake* bake = state->bake;
    uint32_t count = survey->basins.count, *components = wendi_join_basins(bake, survey);
    bool *kept = WENDI_NEW(bake->pool, bool, count), has_seeds = state->input->seeds.count > 0;
    if (!components || !kept) return wendi_out_of_memory(bake);
    if (has_seeds) WENDI_TRY(keep_seeded(state, survey, components, kept));
    for (uint32_t i = 0; i < count; i++)
        kept[i] = components[i] == i && !has_seeds
                      ? is_playable(state, wendi_basin_hub(&survey->basins.items[i]))
                      : kept[components[i]];
    if (memchr(kept, false, count)) {
        wendi_voxel_list list;
        WENDI_TRY(wendi_prune_basins(bake, survey, kept, &list));
        WENDI_TRY(set_octree(state, &list));
    }
    WENDI_RELEASE(bake->pool, components, kept);
    return WEND_OK;
}

static wend_status add_space(flight_bake* state) {
    const wendi_flight_input* input = state->input;
    wendi_voxel_list list;
    wendi_survey survey;
    WENDI_TRY(
        wendi_bake_geometry(state->bake, input, state->soup, state->grid, state->contents, &list));
    state->flight.solids = wendi_solids_of(state->contents, state->grid->counts);
    WENDI_TRY(set_octree(state, &list));
    WENDI_TRY(wendi_survey_space(state->bake, &state->flight, &survey));
    WENDI_TRY(prune(state, &survey));
    wendi_graph_wishes wishes = {.radii = input->radii,
                                 .radius_count = input->size_count,
                                 .is_shape_only = input->is_shape_only,
                                 .is_assembled = input->prefabs.placements.count > 0};
    return wendi_add_graph(state->bake, &survey, &wishes, state->contents);
}

wend_status wendi_check_placements(const wendi_flight_input* input, wend_error* error) {
    const wendi_prefabs* prefabs = &input->prefabs;
    wendi_bounds bounds;
    if (!wendi_given_bounds(input, &bounds)) return WEND_OK;
    for (uint32_t i = 0; i < prefabs->placements.count; i++) {
        const wendi_placement* placement = &prefabs->placements.items[i];
        wend_error cause;
        wend_status status = wendi_placement_check(
            placement, &prefabs->shapes.items[placement->shape], &bounds, &cause);
        if (status != WEND_OK)
            return WENDI_FAIL(error, status, "placement %u: %s", i, cause.message);
    }
    return WEND_OK;
}

wend_status wendi_bake_flight(const wendi_bake* bake, const wendi_flight_input* input,
                              const wendi_soup* soup, wendi_header* header,
                              wendi_contents* contents) {
    wendi_grid_record* grid = WENDI_NEW(bake->pool, wendi_grid_record, 1);
    if (!grid) return wendi_out_of_memory(bake);
    if (!input->is_tile) WENDI_TRY(wendi_check_placements(input, bake->error));
    *grid = input->grid;
    if (grid->voxel_size == 0) {
        wendi_parts parts = wendi_one_part(soup);
        WENDI_TRY(wendi_choose_grid(bake, &parts, input, 0, grid));
    }
    float largest = input->radii[input->size_count - 1];
    if (largest > wendi_most_radius(grid->counts) * grid->voxel_size)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the radius %g is more than a quarter of the level, and more than 64 "
                          "voxels of %g; use a smaller radius or larger bounds",
                          largest, grid->voxel_size);

    contents->spans[WENDI_FLY_GRID][0] = (wendi_span){grid, 1, true};
    header->tolerance = wendi_min_f32(header->tolerance, grid->voxel_size * WENDI_FLY_TOLERANCE);
    for (uint32_t axis = 0; axis < 3; axis++) {
        double far = grid->corner[axis] + (double)grid->voxel_size * grid->counts[axis];
        header->bounds_min[axis] = wendi_min_f64(header->bounds_min[axis], grid->corner[axis]);
        header->bounds_max[axis] = wendi_max_f64(header->bounds_max[axis], far);
    }
    flight_bake state = {bake,
                         input,
                         soup,
                         grid,
                         contents,
                         {.voxel_size = grid->voxel_size,
                          .is_from_triangles = grid->is_from_triangles,
                          .most_radius = wendi_most_radius(grid->counts)}};
    return add_space(&state);
}
