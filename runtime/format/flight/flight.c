#include "runtime/format/flight/flight.h"

wendi_flight_links wendi_flight_lay_out(const wendi_contents* contents, wendi_arena* arena) {
    const wendi_span* trees = contents->spans[WENDI_FLY_BRANCHES];
    wendi_flight_links links = {0};
    for (uint32_t i = 0; i < WEND_MAX_FLIER_SIZES && trees[i].present; i++) {
        links.branches[i] = wendi_arena_take(arena, trees[i].count, sizeof(wendi_branch));
        links.wide[i] = wendi_arena_take(arena, trees[i].count, sizeof(wendi_wide_branch));
        links.grown_count = i;
    }
    links.grown = wendi_arena_take(arena, links.grown_count, sizeof(wendi_octree));
    return links;
}

static bool grid_is_sound(const wendi_grid_record* grid, const wendi_header* header) {
    if (!(grid->voxel_size >= 1e-6F && grid->voxel_size <= 1e6F) ||
        header->tolerance > grid->voxel_size * WENDI_FLY_TOLERANCE)
        return false;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double far = grid->corner[axis] + (double)grid->voxel_size * grid->counts[axis];
        if (grid->counts[axis] < 1 || grid->counts[axis] > WENDI_MAX_SIDE ||
            !(grid->corner[axis] >= header->bounds_min[axis] && far <= header->bounds_max[axis]))
            return false;
    }
    return true;
}

static bool radii_are_sound(const wendi_span* span) {
    const float* radii = span->items;
    if (span->count < 1 || span->count > WEND_MAX_FLIER_SIZES || radii[0] != 0) return false;
    for (uint32_t i = 1; i < span->count; i++)
        if (!(radii[i] > radii[i - 1] && isfinite(radii[i]))) return false;
    return true;
}

// Whether a section that may be missing has an item for each cluster.
static bool fits_clusters(const wendi_span* span, const wendi_cluster_graph* graph) {
    return !span->present || span->count == graph->cluster_count;
}

static wend_status open_graph(wendi_flight* flight, const wendi_contents* contents,
                              wendi_slice* slice, wend_error* error) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    if (spans[WENDI_FLY_GRAPH]->count != 1 || spans[WENDI_FLY_DISTRICTS]->count == 0 ||
        spans[WENDI_FLY_CLUSTERS]->count != spans[WENDI_FLY_PLACES]->count + 1)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the cluster graph is incomplete");
    const wendi_graph_record* record = spans[WENDI_FLY_GRAPH]->items;
    wendi_cluster_graph* graph = &flight->graph;
    *graph = (wendi_cluster_graph){.clusters = spans[WENDI_FLY_CLUSTERS]->items,
                                   .more_landmarks = spans[WENDI_FLY_MORE_LANDMARKS]->items,
                                   .depths = spans[WENDI_FLY_DEPTHS]->items, // any bytes are safe
                                   .portals = spans[WENDI_FLY_PORTALS]->items,
                                   .places = spans[WENDI_FLY_PLACES]->items,
                                   .districts = spans[WENDI_FLY_DISTRICTS]->items,
                                   .exits = spans[WENDI_FLY_EXITS]->items,
                                   .cluster_count = spans[WENDI_FLY_PLACES]->count,
                                   .portal_count = spans[WENDI_FLY_PORTALS]->count,
                                   .district_count = spans[WENDI_FLY_DISTRICTS]->count - 1,
                                   .exit_count = spans[WENDI_FLY_EXITS]->count,
                                   .component_count = record->component_count,
                                   .landmark_unit = record->landmark_unit};
    if (!fits_clusters(spans[WENDI_FLY_MORE_LANDMARKS], graph) ||
        !fits_clusters(spans[WENDI_FLY_DEPTHS], graph))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                          "the landmarks or the depths are not for %u clusters",
                          graph->cluster_count);
    return wendi_graph_check(graph, flight->tree.counts, slice, error);
}

static wend_status link_tree(wendi_octree* tree, const wendi_contents* contents,
                             const wendi_flight_links* links, uint32_t index, wendi_slice* slice,
                             wend_error* error) {
    const wendi_grid_record* grid = contents->spans[WENDI_FLY_GRID]->items;
    wendi_span branches = contents->spans[WENDI_FLY_BRANCHES][index],
               leaves = contents->spans[WENDI_FLY_LEAVES][index];
    if (!branches.present || !leaves.present)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the flight data is incomplete");
    *tree = (wendi_octree){.leaves = leaves.items,
                           .leaf_count = leaves.count,
                           .branch_count = branches.count,
                           .counts = {grid->counts[0], grid->counts[1], grid->counts[2]}};
    return wendi_octree_link_sliced(tree, branches.items, links->branches[index],
                                    links->wide[index], slice, error);
}

wend_status wendi_flight_link_geometry(wendi_flight* flight, const wendi_header* header,
                                       const wendi_contents* contents,
                                       const wendi_flight_links* links, const double origin[3],
                                       wendi_slice* slice, wend_error* error) {
    const wendi_span* grid_span = &contents->spans[WENDI_FLY_GRID][0];
    *flight = (wendi_flight){0};
    const wendi_grid_record* grid = grid_span->items;
    if (grid_span->count != 1 || !grid_is_sound(grid, header))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the voxel grid is malformed");
    for (uint32_t axis = 0; axis < 3; axis++)
        flight->corner[axis] = grid->corner[axis] - origin[axis];
    flight->voxel_size = grid->voxel_size;
    flight->solids = wendi_solids_of(contents, grid->counts);
    WENDI_TRY(wendi_solids_check(&flight->solids, slice, error));
    flight->up_axis = header->up_axis;
    flight->is_from_triangles = grid->is_from_triangles != 0;
    flight->blocked_voxels = grid->blocked_voxels;
    if (!radii_are_sound(contents->spans[WENDI_FLY_RADII]))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                          "the fliers' radii are missing or out of order");
    flight->radii = contents->spans[WENDI_FLY_RADII]->items;
    flight->radius_count = contents->spans[WENDI_FLY_RADII]->count;
    flight->most_radius = wendi_most_radius(grid->counts);
    flight->facets = contents->spans[WENDI_FLY_FACETS]->items; // any bytes are safe to use
    flight->facet_count = contents->spans[WENDI_FLY_FACETS]->count;
    flight->grown = links->grown;
    flight->grown_count = links->grown_count;
    if (flight->grown_count > 0 &&
        (flight->grown_count + 1 != flight->radius_count || flight->solids.nodes ||
         flight->radii[flight->grown_count] > flight->most_radius * flight->voxel_size))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the grown octrees are not those of the radii");
    for (uint32_t i = 0; i <= flight->grown_count; i++)
        WENDI_TRY(
            link_tree(i ? &links->grown[i - 1] : &flight->tree, contents, links, i, slice, error));
    return WEND_OK;
}

wend_status wendi_flight_link(wendi_flight* flight, const wendi_header* header,
                              const wendi_contents* contents, const wendi_flight_links* links,
                              const double origin[3], wendi_slice* slice, wend_error* error) {
    *flight = (wendi_flight){0};
    if (!contents->spans[WENDI_FLY_GRID]->present) return WEND_OK;
    WENDI_TRY(wendi_flight_link_geometry(flight, header, contents, links, origin, slice, error));
    for (uint32_t kind = WENDI_FLY_GRAPH; kind <= WENDI_FLY_EXITS; kind++)
        if (!contents->spans[kind]->present)
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the flight data is incomplete");
    return open_graph(flight, contents, slice, error);
}
