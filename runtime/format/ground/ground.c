#include "runtime/format/ground/ground.h"

#include "platform/error.h"

static const wendi_route_graphs no_graphs;

wendi_ground wendi_no_ground(void) {
    return (wendi_ground){.rooms = no_graphs.rooms, .graphs = no_graphs.graphs};
}

static bool record_is_sound(const wendi_ground_record* record, uint32_t cell_starts) {
    const wendi_cell_grid* grid = &record->grid;
    const double* corner = record->lattice.corner;
    return record->lattice.unit >= 1e-12 && record->lattice.unit <= 1e9 &&
           fabs(corner[0]) + fabs(corner[1]) + fabs(corner[2]) <= 1e16 &&
           record->agent_height > 0 && record->step_height >= 0 &&
           isfinite(record->agent_height + record->step_height) && grid->shift <= 25 &&
           grid->counts[0] > 0 && grid->counts[1] > 0 &&
           (uint64_t)grid->counts[0] * grid->counts[1] + 1 == cell_starts;
}

static bool is_on_lattice(int32_t value) {
    return value >= 0 && value <= WENDI_LATTICE_SIDE;
}

static wend_status check_vertices(const wendi_span* span, wendi_slice* slice, wend_error* error) {
    const wendi_floor_vertex* vertices = span->items;
    WENDI_PASS(slice, i, span->count, WENDI_LOAD_FLOOR_VERTEX_CYCLES) {
        if (!is_on_lattice(vertices[i].spot.x) || !is_on_lattice(vertices[i].spot.y) ||
            !is_on_lattice(vertices[i].height))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "floor vertex %u is off the lattice", i);
    }
    return WEND_OK;
}

static wend_status mismatch(wend_error* error) {
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the navmesh's tables do not match it");
}

static wend_status check_tables(const wendi_ground* ground, wendi_slice* slice, wend_error* error) {
    uint32_t triangle_count = ground->mesh.triangle_count;
    WENDI_PASS(slice, i, ground->floor.triangle_count, WENDI_LOAD_INDEX_CYCLES) {
        if (wendi_floor_home(ground, i) >= triangle_count) return mismatch(error);
    }
    WENDI_PASS(slice, i, triangle_count, WENDI_LOAD_PASSAGE_CYCLES) {
        uint32_t parent = ground->passages[i].parent;
        if (parent != WENDI_NONE && parent >= triangle_count) return mismatch(error);
    }
    return WEND_OK;
}

// A mesh's own section, or else the floor's first vertices.
static wendi_span vertices_of(const wendi_contents* contents, uint32_t kind) {
    if (!contents->is_compact[WENDI_GROUND]) return *contents->spans[kind];
    const wendi_ground_record* record = contents->spans[WENDI_GROUND]->items;
    wendi_span shared = *contents->spans[WENDI_FLOOR_VERTICES];
    shared.count =
        wendi_min_u32(shared.count, kind == WENDI_AREA_VERTICES ? record->area_vertex_count
                                                                : record->navmesh_vertex_count);
    return shared;
}

static wend_status link_navmesh(wendi_ground* ground, const wendi_contents* contents,
                                wendi_slice* slice, wend_error* error) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    wendi_navmesh* mesh = &ground->mesh;
    bool has_landmarks = spans[WENDI_NAVMESH_DISTANCES]->count > 0;
    wendi_span vertices = vertices_of(contents, WENDI_NAVMESH_VERTICES);
    *mesh = (wendi_navmesh){.vertices = vertices.items,
                            .triangles = spans[WENDI_NAVMESH_TRIANGLES]->items,
                            .landmark_table =
                                has_landmarks ? spans[WENDI_NAVMESH_DISTANCES]->items : NULL,
                            .links = spans[WENDI_NAVMESH_LINKS]->items,
                            .vertex_count = vertices.count,
                            .triangle_count = spans[WENDI_NAVMESH_TRIANGLES]->count,
                            .link_count = spans[WENDI_NAVMESH_LINKS]->count,
                            .landmark_unit = ground->record->landmark_unit};
    ground->homes = wendi_table_in(contents, WENDI_NAVMESH_HOMES);
    ground->passages = spans[WENDI_NAVMESH_PASSAGES]->items;
    if ((has_landmarks && spans[WENDI_NAVMESH_DISTANCES]->count != mesh->vertex_count) ||
        spans[WENDI_NAVMESH_HOMES]->count != ground->floor.triangle_count ||
        spans[WENDI_NAVMESH_PASSAGES]->count != mesh->triangle_count)
        return mismatch(error);
    WENDI_TRY(check_tables(ground, slice, error));
    return wendi_navmesh_check(mesh, ground->floor.triangle_count, slice, error);
}

static wend_status link_axis(wendi_ground* ground, const wendi_contents* contents,
                             wendi_slice* slice, wend_error* error) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    ground->axis = (wendi_axis){.nodes = spans[WENDI_AXIS_NODES]->items,
                                .arcs = wendi_table_in(contents, WENDI_AXIS_ARCS),
                                .entries = wendi_table_in(contents, WENDI_AXIS_ENTRIES),
                                .node_bytes = contents->is_compact[WENDI_AXIS_NODES]
                                                  ? sizeof(wendi_axis_node)
                                                  : WENDI_OLD_AXIS_NODE_BYTES,
                                .node_count = spans[WENDI_AXIS_NODES]->count,
                                .arc_count = spans[WENDI_AXIS_ARCS]->count,
                                .entry_count = spans[WENDI_AXIS_ENTRIES]->count};
    return wendi_axis_check_sliced(&ground->axis, &ground->mesh, ground->floor.triangle_count,
                                   slice, error);
}

wend_status wendi_ground_link(wendi_ground* ground, const wendi_header* header,
                              const wendi_contents* contents, const double origin[3],
                              wendi_slice* slice, wend_error* error) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    *ground = wendi_no_ground();
    if (!spans[WENDI_GROUND]->present) return WEND_OK;
    const wendi_ground_record* record = spans[WENDI_GROUND]->items;
    if (spans[WENDI_GROUND]->count != 1 ||
        !record_is_sound(record, spans[WENDI_FLOOR_CELLS]->count) ||
        spans[WENDI_FLOOR_TRIANGLES]->count - 1 >= WENDI_MAX_FLOOR_TRIANGLES)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the ground's description is malformed");
    *ground = (wendi_ground){
        .record = record,
        .lattice = record->lattice,
        .up_axis = header->up_axis,
        .rooms = no_graphs.rooms,
        .graphs = no_graphs.graphs,
        .floor = {.vertices = spans[WENDI_FLOOR_VERTICES]->items,
                  .triangles = wendi_table_in(contents, WENDI_FLOOR_TRIANGLES),
                  .cell_starts = wendi_table_in(contents, WENDI_FLOOR_CELLS),
                  .cell_triangles = wendi_table_in(contents, WENDI_FLOOR_CELL_TRIANGLES),
                  .grid = record->grid,
                  .vertex_count = spans[WENDI_FLOOR_VERTICES]->count,
                  .triangle_count = spans[WENDI_FLOOR_TRIANGLES]->count,
                  .cell_triangle_count = spans[WENDI_FLOOR_CELL_TRIANGLES]->count,
                  .layer_count = record->layer_count}};
    for (uint32_t axis = 0; axis < 3; axis++) ground->lattice.corner[axis] -= origin[axis];
    WENDI_TRY(check_vertices(spans[WENDI_FLOOR_VERTICES], slice, error));
    WENDI_TRY(check_vertices(spans[WENDI_NAVMESH_VERTICES], slice, error));
    WENDI_TRY(check_vertices(spans[WENDI_AREA_VERTICES], slice, error));
    WENDI_TRY(wendi_floor_check(&ground->floor, slice, error));
    WENDI_TRY(link_navmesh(ground, contents, slice, error));
    WENDI_TRY(wendi_leaps_link(&ground->leaps, contents, &ground->mesh, slice, error));
    WENDI_TRY(wendi_areas_link(&ground->areas, contents, vertices_of(contents, WENDI_AREA_VERTICES),
                               ground->mesh.triangle_count, slice, error));
    return link_axis(ground, contents, slice, error);
}

bool wendi_has_route_graphs(const wendi_contents* contents) {
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++)
        if (contents->spans[WENDI_ROUTE_GRAPH][method].present) return true;
    return false;
}

wend_status wendi_ground_link_graphs(wendi_ground* ground, const wendi_contents* contents,
                                     wendi_route_graphs* memory, wendi_slice* slice,
                                     wend_error* error) {
    if (!ground->record || !memory) return WEND_OK;
    *memory = no_graphs;
    ground->rooms = memory->rooms;
    ground->graphs = memory->graphs;
    for (uint32_t method = WEND_WALK_NAVIGATOR; method <= WEND_WALK_GRID; method++)
        WENDI_TRY(wendi_rooms_link(&memory->rooms[method], method, contents, &ground->floor, slice,
                                   error));
    for (uint32_t method = WEND_WALK_VISIBILITY; method < WENDI_WALK_METHODS; method++)
        WENDI_TRY(wendi_route_graph_link(&memory->graphs[method], method, contents, &ground->mesh,
                                         ground->floor.triangle_count, slice, error));
    return WEND_OK;
}

wend_status wendi_ground_index_links(wendi_ground* ground, wendi_link_index memory,
                                     wendi_slice* slice) {
    if (!ground->record) return WEND_OK;
    ground->link_index = memory;
    WENDI_TRY(wendi_link_index_clear(&ground->link_index, &ground->floor.grid, slice));
    WENDI_PASS(slice, i, ground->mesh.link_count, WENDI_LOAD_LINK_INDEX_CYCLES) {
        wendi_link_index_measure(&ground->link_index, &ground->mesh, i, &ground->mesh.links[i]);
        wendi_link_index_add(&ground->link_index, i, &ground->mesh.links[i]);
    }
    return WEND_OK;
}
