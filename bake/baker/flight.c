#include "bake/baker/flight.h"

#include "bake/baker/voxel_grid.h"
#include "bake/octree/build.h"
#include "bake/octree/graph.h"
#include "bake/prefabs/prefabs.h"
#include "bake/voxels/voxelise.h"

#include <string.h>

typedef struct flight_bake {
    const wendi_bake* bake;
    const wendi_flight_input* input;
    const wendi_soup* soup;
    wendi_grid_record* grid;
    wendi_contents* contents;
    wendi_octree geometry; // once size 0 is done
} flight_bake;

typedef struct space {
    wendi_built_octree octree;
    wendi_built_graph graph;
} space;

// Uses up the list.
static wend_status build_space(const wendi_bake* bake, const wendi_voxel_list* list, space* built) {
    WENDI_TRY(wendi_build_octree(bake, list, &built->octree));
    WENDI_RELEASE(bake->pool, list->patches, list->blocks);
    WENDI_TRY(wendi_find_clusters(bake, &built->octree.tree, &built->graph));
    WENDI_TRY(wendi_find_portals(bake, &built->octree.tree, &built->graph));
    return wendi_find_components(bake, &built->graph);
}

static void release_space(wendi_pool* pool, const space* built) {
    const wendi_octree* tree = &built->octree.tree;
    WENDI_RELEASE(pool, tree->branches, tree->wide, tree->leaves, built->octree.masks,
                  built->graph.clusters, built->graph.places, built->graph.portals);
}

// Uses up the set.
static wend_status list_set(const wendi_bake* bake, wendi_voxel_set* set, wendi_voxel_list* list) {
    wendi_release(bake->pool, set->slots);
    list->blocks = set->blocks.items;
    return wendi_list_voxels(bake, set, list);
}

static wend_status find_triangles(const flight_bake* state, double radius, wendi_voxel_set* set) {
    const wendi_bake* bake = state->bake;
    wendi_voxelised found;
    WENDI_TRY(wendi_voxelise(bake, state->soup, state->grid, radius, &found));
    if (radius == 0) {
        wendi_span* span = &state->contents->spans[WENDI_FLY_FACETS][0];
        span->items = wendi_facet_set_list(bake->pool, &found.facets, &span->count);
        span->present = true;
        wendi_facet_set_release(bake->pool, &found.facets);
    }
    *set = found.voxels;
    return WEND_OK;
}

static wend_status list_with_prefabs(const flight_bake* state, wendi_voxel_list* list) {
    const wendi_bake* bake = state->bake;
    wendi_voxel_set stamped, others = {0};
    WENDI_TRY(wendi_stamp(bake, &state->input->prefabs, state->grid, &stamped));
    if (state->soup->triangles.count > 0) WENDI_TRY(find_triangles(state, 0, &others));
    wendi_voxel_set_add(bake->pool, &others, &state->input->voxels);
    if (list->listed_are_free)
        wendi_voxel_set_remove(&others, &stamped);
    else
        wendi_voxel_set_add(bake->pool, &stamped, &others);
    wendi_voxel_set_release(bake->pool, list->listed_are_free ? &stamped : &others);
    return list_set(bake, list->listed_are_free ? &others : &stamped, list);
}

static wend_status list_blocked(const flight_bake* state, uint32_t size, wendi_voxel_list* list) {
    double radius = (double)state->input->radii[size] / state->grid->voxel_size;
    *list = (wendi_voxel_list){0};
    memcpy(list->counts, state->grid->counts, sizeof list->counts);
    if (state->grid->is_from_triangles) {
        wendi_voxel_set set;
        WENDI_TRY(find_triangles(state, radius, &set));
        return list_set(state->bake, &set, list);
    }
    if (size > 0) return wendi_dilate_voxels(state->bake, &state->geometry, radius, list);
    list->listed_are_free = state->input->listed_are_free;
    if (state->input->prefabs.placements.count > 0) return list_with_prefabs(state, list);
    return wendi_list_voxels(state->bake, &state->input->voxels, list);
}

static wend_status bad_seed(const flight_bake* state, wendi_exact seed, const char* fault) {
    return WENDI_FAIL(state->bake->error, WEND_BAD_INPUT,
                      "the seed point (%g, %g, %g) is %s; move it into the playable space, at "
                      "least two voxels of %g from any surface",
                      seed.at[0], seed.at[1], seed.at[2], fault, state->grid->voxel_size);
}

static wend_status keep_seeded(const flight_bake* state, const space* built, bool* kept) {
    const wendi_octree* tree = &built->octree.tree;
    wendi_cluster_graph graph = {.places = built->graph.places,
                                 .cluster_count = built->graph.cluster_count};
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
        kept[graph.places[wendi_cluster_at(&graph, tree, voxel)].component] = true;
    }
    return WEND_OK;
}

// One voxel speaks for its component, as no wall runs through one.
static bool is_playable(const flight_bake* state, uint32_t size, wendi_voxel voxel) {
    if (size > 0) return wendi_is_free(&state->geometry, voxel);
    const double* corner = state->grid->corner;
    wendi_exact centre = wendi_exact_step((wendi_exact){{corner[0], corner[1], corner[2]}},
                                          wendi_exact_in(voxel, 0.5), state->grid->voxel_size);
    return !wendi_soup_is_solid_at(state->soup, centre);
}

// Blocks the components that are inside boxes or that no seed reaches.
static wend_status prune(const flight_bake* state, uint32_t size, space* built) {
    const wendi_bake* bake = state->bake;
    const wendi_built_graph* graph = &built->graph;
    bool* kept = WENDI_NEW(bake->pool, bool, graph->component_count);
    if (!kept) return wendi_out_of_memory(bake);
    if (size == 0 && state->input->seeds.count > 0) {
        WENDI_TRY(keep_seeded(state, built, kept));
    } else {
        // Components are numbered in the order of their first clusters.
        for (uint32_t index = 0, next = 0; index < graph->cluster_count; index++)
            if (graph->places[index].component == next)
                kept[next++] = is_playable(state, size, wendi_cluster_voxel(graph, index));
    }
    if (!memchr(kept, false, graph->component_count)) return WEND_OK;
    wendi_voxel_list list;
    WENDI_TRY(wendi_list_components(bake, &built->octree.tree, graph, kept, &list));
    release_space(bake->pool, built);
    return build_space(bake, &list, built);
}

static void add_graph(wendi_contents* contents, uint32_t kind, uint32_t size,
                      const wendi_built_graph* graph) {
    contents->spans[kind][size] = (wendi_span){graph->clusters, graph->cluster_count + 1, true};
    contents->spans[kind + 1][size] = (wendi_span){graph->places, graph->cluster_count, true};
    contents->spans[kind + 2][size] = (wendi_span){graph->portals, graph->portal_count, true};
}

// Depths serve only ends that are far apart. Where ways wind, open space is no sign of the way out,
// unless the level is many prefabs that share its landmarks.
static wend_status measure_guides(const flight_bake* state, wendi_built_graph* graph,
                                  wendi_built_graph* regions) {
    WENDI_TRY(wendi_measure_landmarks(state->bake, graph, true));
    WENDI_TRY(wendi_measure_landmarks(state->bake, regions, false));
    bool is_wide = false;
    for (uint32_t axis = 0; axis < 3; axis++)
        is_wide |= state->grid->counts[axis] > WENDI_FAR_VOXELS;
    bool is_maze = graph->more_landmarks && state->input->prefabs.placements.count == 0;
    return is_wide && !is_maze ? wendi_measure_depths(state->bake, graph) : WEND_OK;
}

static wend_status add_size(flight_bake* state, uint32_t size) {
    const wendi_bake* bake = state->bake;
    wendi_voxel_list list;
    space built;
    WENDI_TRY(list_blocked(state, size, &list));
    WENDI_TRY(build_space(bake, &list, &built));
    WENDI_TRY(prune(state, size, &built));
    wendi_built_graph regions;
    WENDI_TRY(wendi_find_regions(bake, &built.graph, &regions));
    built.graph.landmark_unit = regions.landmark_unit = 1;
    if (!state->input->is_shape_only) WENDI_TRY(measure_guides(state, &built.graph, &regions));
    const wendi_octree* tree = &built.octree.tree;
    const wendi_built_graph* graph = &built.graph;
    if (size == 0) {
        state->geometry = *tree;
        state->grid->blocked_voxels = built.octree.blocked_voxels;
    }
    if (graph->cluster_count == 0)
        WENDI_WARN(bake, "a flier of radius %g fits nowhere in the level",
                   state->input->radii[size]);

    wendi_size_record* record = WENDI_NEW(bake->pool, wendi_size_record, 1);
    if (!record) return wendi_out_of_memory(bake);
    *record = (wendi_size_record){state->input->radii[size],
                                  graph->component_count,
                                  {graph->landmark_unit, regions.landmark_unit}};
    wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = state->contents->spans;
    spans[WENDI_FLY_SIZE][size] = (wendi_span){record, 1, true};
    spans[WENDI_FLY_BRANCHES][size] = (wendi_span){built.octree.masks, tree->branch_count, true};
    spans[WENDI_FLY_LEAVES][size] = (wendi_span){tree->leaves, tree->leaf_count, true};
    if (graph->more_landmarks)
        spans[WENDI_FLY_MORE_LANDMARKS][size] =
            (wendi_span){graph->more_landmarks, graph->cluster_count, true};
    if (graph->depths)
        spans[WENDI_FLY_DEPTHS][size] = (wendi_span){graph->depths, graph->cluster_count, true};
    add_graph(state->contents, WENDI_FLY_CLUSTERS, size, graph);
    add_graph(state->contents, WENDI_FLY_REGIONS, size, &regions);
    return WEND_OK;
}

// The bounds may have been set or changed since a prefab was placed.
static wend_status check_placements(const wendi_flight_input* input, wend_error* error) {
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
    WENDI_TRY(check_placements(input, bake->error));
    *grid = input->grid;
    if (grid->voxel_size == 0) WENDI_TRY(wendi_choose_grid(bake, soup, input, grid));
    float largest = input->radii[input->size_count - 1];
    if (largest / grid->voxel_size > WEND_MAX_RADIUS_VOXELS)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the radius %g is more than %d voxels of %g; use a smaller radius or "
                          "larger voxels",
                          largest, WEND_MAX_RADIUS_VOXELS, grid->voxel_size);

    contents->spans[WENDI_FLY_GRID][0] = (wendi_span){grid, 1, true};
    header->tolerance = wendi_min_f32(header->tolerance, grid->voxel_size * WENDI_FLY_TOLERANCE);
    for (uint32_t axis = 0; axis < 3; axis++) {
        double far = grid->corner[axis] + (double)grid->voxel_size * grid->counts[axis];
        header->bounds_min[axis] = wendi_min_f64(header->bounds_min[axis], grid->corner[axis]);
        header->bounds_max[axis] = wendi_max_f64(header->bounds_max[axis], far);
    }
    flight_bake state = {bake, input, soup, grid, contents, {0}};
    for (uint32_t size = 0; size < input->size_count; size++) WENDI_TRY(add_size(&state, size));
    return WEND_OK;
}
