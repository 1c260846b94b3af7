#include "runtime/format/flight/flight.h"

wendi_flight_links wendi_flight_lay_out(const wendi_contents* contents, wendi_arena* arena) {
    wendi_flight_links links;
    for (uint32_t size = 0; size < WEND_MAX_FLIER_SIZES; size++) {
        uint32_t count = contents->spans[WENDI_FLY_BRANCHES][size].count;
        links.branches[size] = wendi_arena_take(arena, count, sizeof(wendi_branch));
        links.wide[size] = wendi_arena_take(arena, count, sizeof(wendi_wide_branch));
    }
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

static bool size_is_whole(const wendi_contents* contents, uint32_t index) {
    for (uint32_t kind = WENDI_FLY_SIZE; kind <= WENDI_FLY_REGION_PORTALS; kind++)
        if (!contents->spans[kind][index].present) return false;
    return contents->spans[WENDI_FLY_SIZE][index].count == 1;
}

// A graph's three kinds of section follow one another from `kind`.
static wend_status open_graph(const wendi_contents* contents, uint32_t kind, uint32_t index,
                              wendi_cluster_graph* graph, wendi_slice* slice, wend_error* error) {
    const wendi_grid_record* grid = contents->spans[WENDI_FLY_GRID][0].items;
    const wendi_size_record* record = contents->spans[WENDI_FLY_SIZE][index].items;
    wendi_span clusters = contents->spans[kind][index], places = contents->spans[kind + 1][index];
    wendi_span portals = contents->spans[kind + 2][index];
    if (clusters.count != places.count + 1)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "flier size %u has clusters without places",
                          index);
    *graph =
        (wendi_cluster_graph){.clusters = clusters.items,
                              .portals = portals.items,
                              .places = places.items,
                              .cluster_count = places.count,
                              .portal_count = portals.count,
                              .component_count = record->component_count,
                              .landmark_unit = record->landmark_units[kind == WENDI_FLY_REGIONS]};
    return wendi_graph_check(graph, grid->counts,
                             contents->spans[WENDI_FLY_REGION_PLACES][index].count, slice, error);
}

static wend_status open_size(wendi_flight* flight, const wendi_contents* contents,
                             const wendi_flight_links* links, uint32_t index, wendi_slice* slice,
                             wend_error* error) {
    if (!size_is_whole(contents, index))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "flier size %u is incomplete", index);
    const wendi_grid_record* grid = contents->spans[WENDI_FLY_GRID][0].items;
    const wendi_size_record* record = contents->spans[WENDI_FLY_SIZE][index].items;
    wendi_flier_size* size = &flight->sizes[index];
    *size = (wendi_flier_size){
        .tree = {.leaves = contents->spans[WENDI_FLY_LEAVES][index].items,
                 .leaf_count = contents->spans[WENDI_FLY_LEAVES][index].count,
                 .branch_count = contents->spans[WENDI_FLY_BRANCHES][index].count,
                 .counts = {grid->counts[0], grid->counts[1], grid->counts[2]}},
        .radius = record->radius / grid->voxel_size,
        .level_radius = record->radius};
    bool ascends = index ? size->level_radius > size[-1].level_radius : size->level_radius == 0;
    if (!ascends || size->radius > WENDI_MAX_RADIUS)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "flier size %u has the impossible radius %g",
                          index, size->level_radius);
    WENDI_TRY(wendi_octree_link_sliced(&size->tree,
                                       contents->spans[WENDI_FLY_BRANCHES][index].items,
                                       links->branches[index], links->wide[index], slice, error));
    WENDI_TRY(open_graph(contents, WENDI_FLY_CLUSTERS, index, &size->graph, slice, error));
    wendi_span more = contents->spans[WENDI_FLY_MORE_LANDMARKS][index];
    if (more.present && more.count != size->graph.cluster_count)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                          "flier size %u has landmarks for %u of %u clusters", index, more.count,
                          size->graph.cluster_count);
    size->graph.more_landmarks = more.items;
    wendi_span depths = contents->spans[WENDI_FLY_DEPTHS][index]; // any bytes are safe to use
    if (depths.present && depths.count != size->graph.cluster_count)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                          "flier size %u has depths for %u of %u clusters", index, depths.count,
                          size->graph.cluster_count);
    size->graph.depths = depths.items;
    return open_graph(contents, WENDI_FLY_REGIONS, index, &size->regions, slice, error);
}

wend_status wendi_flight_link(wendi_flight* flight, const wendi_header* header,
                              const wendi_contents* contents, const wendi_flight_links* links,
                              const double origin[3], wendi_slice* slice, wend_error* error) {
    const wendi_span* grid_span = &contents->spans[WENDI_FLY_GRID][0];
    *flight = (wendi_flight){0};
    if (!grid_span->present) return WEND_OK;
    const wendi_grid_record* grid = grid_span->items;
    if (grid_span->count != 1 || !grid_is_sound(grid, header))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the voxel grid is malformed");
    for (uint32_t axis = 0; axis < 3; axis++)
        flight->corner[axis] = grid->corner[axis] - origin[axis];
    flight->voxel_size = grid->voxel_size;
    flight->facets = contents->spans[WENDI_FLY_FACETS][0].items; // any bytes are safe to use
    flight->facet_count = contents->spans[WENDI_FLY_FACETS][0].count;
    flight->up_axis = header->up_axis;
    flight->is_from_triangles = grid->is_from_triangles != 0;
    flight->blocked_voxels = grid->blocked_voxels;
    do {
        WENDI_TRY(open_size(flight, contents, links, flight->size_count++, slice, error));
    } while (flight->size_count < WEND_MAX_FLIER_SIZES &&
             contents->spans[WENDI_FLY_SIZE][flight->size_count].present);
    return WEND_OK;
}
