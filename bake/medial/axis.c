// Each site's cell is traced on its own, and a border becomes an edge where both cells have it.
// Nodes are then whatever the edges meet at, so no test for coinciding points is needed.
#include "bake/medial/axis.h"

#include "bake/medial/voronoi_cell.h"
#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/locate/probe.h"
#include "runtime/walk/medial/axis.h"

#include <string.h>

enum { VERTICES_PER_REPORT = 8192 };

typedef struct builder {
    const wendi_bake* bake;
    wendi_voronoi_cells cells;
    uint32_t* firsts;  // by vertex, and one more: the first border of its corner and wall
    uint32_t* origins; // by arc: its border
    wendi_axis* axis;
    wendi_axis_node* nodes;
    wendi_axis_arc* arcs;
    uint32_t* entries;
    bool is_tile;
} builder;

static wend_status trace_cells(builder* state) {
    wendi_voronoi_cells* cells = &state->cells;
    const wendi_navmesh* mesh = cells->mesh;
    memset(cells->walls, 0xFF, mesh->vertex_count * sizeof *cells->walls);
    for (wendi_side side = 0; side < 4 * mesh->triangle_count; side++)
        if ((side & 3) != 3 && wendi_across(mesh, side) == WENDI_NONE)
            cells->walls[wendi_side_vertex(mesh, side)] = side;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (vertex % VERTICES_PER_REPORT == 0)
            WENDI_TRY(wendi_report(state->bake, "medial axis",
                                   (float)vertex / (float)mesh->vertex_count));
        if (cells->walls[vertex] != WENDI_NONE) {
            wendi_trace_cell(cells, cells->walls[vertex] | WENDI_CORNER);
            wendi_trace_cell(cells, cells->walls[vertex]);
        }
        state->firsts[vertex + 1] = cells->borders.count;
    }
    return wendi_report(state->bake, "medial axis", 1);
}

// Two sites may share several borders, which then do not overlap.
static bool are_twins(const wendi_voronoi_edge* a, const wendi_voronoi_edge* b) {
    if (a->site != b->other || a->other != b->site) return false;
    double apart =
        wendi_xy_distance(a->ends[0], b->ends[1]) + wendi_xy_distance(a->ends[1], b->ends[0]);
    return 2 * apart <
           wendi_xy_distance(a->ends[0], a->ends[1]) + wendi_xy_distance(b->ends[0], b->ends[1]);
}

static void pair_borders(builder* state, uint32_t own) {
    wendi_voronoi_edge* borders = state->cells.borders.items;
    for (uint32_t index = state->firsts[own]; index < state->firsts[own + 1]; index++) {
        wendi_voronoi_edge* border = &borders[index];
        uint32_t vertex = wendi_side_vertex(state->cells.mesh, border->other & ~WENDI_CORNER);
        for (uint32_t twin = state->firsts[vertex];
             border->arc == WENDI_NONE && twin < state->firsts[vertex + 1]; twin++) {
            if (borders[twin].arc != WENDI_NONE || !are_twins(border, &borders[twin])) continue;
            state->origins[border->arc = state->axis->arc_count++] = index;
            state->origins[borders[twin].arc = state->axis->arc_count++] = twin;
        }
    }
}

// Along the walls, so that an arc's next is mostly the next edge's or the last one's.
static void number_arcs(builder* state, bool* is_done) {
    const wendi_voronoi_cells* cells = &state->cells;
    for (uint32_t first = 0; first < cells->mesh->vertex_count; first++)
        for (uint32_t vertex = first; !is_done[vertex] && cells->walls[vertex] != WENDI_NONE;
             vertex = wendi_side_vertex(cells->mesh, wendi_next_side(cells->walls[vertex]))) {
            is_done[vertex] = true;
            pair_borders(state, vertex);
        }
}

// The first arc along the walls from a vertex's border `from` on.
static uint32_t arc_from(const builder* state, uint32_t vertex, uint32_t from) {
    const wendi_voronoi_cells* cells = &state->cells;
    uint32_t start = vertex;
    for (uint32_t laps = 0; laps < 2 && cells->walls[vertex] != WENDI_NONE;
         laps += vertex == start) {
        for (; from < state->firsts[vertex + 1]; from++)
            if (cells->borders.items[from].arc != WENDI_NONE) return cells->borders.items[from].arc;
        vertex = wendi_side_vertex(cells->mesh, wendi_next_side(cells->walls[vertex]));
        from = state->firsts[vertex];
    }
    return WENDI_NONE;
}

static void link_arcs(builder* state) {
    const wendi_navmesh* mesh = state->cells.mesh;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        state->entries[vertex] = arc_from(state, vertex, state->firsts[vertex]);
    for (uint32_t arc = 0; arc < state->axis->arc_count; arc++) {
        wendi_site site = state->cells.borders.items[state->origins[arc]].site;
        uint32_t vertex = wendi_side_vertex(mesh, site & ~WENDI_CORNER);
        state->arcs[arc] =
            (wendi_axis_arc){WENDI_NONE, site, arc_from(state, vertex, state->origins[arc] + 1)};
    }
}

// A tile's nodes pack better for being on whole units, as floats put those of a large level.
static float on_lattice(const builder* state, double value) {
    if (state->is_tile) value = floor(value + 0.5);
    return (float)wendi_min_f64(wendi_max_f64(value, 0), WENDI_LATTICE_SIDE);
}

// The border whose two wall points are farthest apart places the node best.
static void add_node(builder* state, uint32_t first) {
    const wendi_navmesh* mesh = state->cells.mesh;
    double widest = -1;
    for (uint32_t arc = first; state->arcs[arc].node == WENDI_NONE;
         arc = state->arcs[arc ^ 1].next) {
        state->arcs[arc].node = state->axis->node_count;
        const wendi_voronoi_edge* border = &state->cells.borders.items[state->origins[arc]];
        wendi_xy at = border->ends[0], foot = wendi_site_foot(mesh, border->site, at);
        double width = wendi_xy_square(foot, wendi_site_foot(mesh, border->other, at));
        if (width <= widest) continue;
        widest = width;
        state->nodes[state->axis->node_count] =
            (wendi_axis_node){on_lattice(state, at.x), on_lattice(state, at.y), WENDI_NONE};
    }
    state->axis->node_count++;
}

// Walks the floor under the axis, from a footing in sight of `first`'s start.
static void spread_footings(builder* state, const wendi_ground* ground, wendi_footing seed,
                            uint32_t first) {
    uint32_t *queue = state->origins, count = 0;
    state->nodes[state->arcs[first].node].floor_triangle =
        wendi_follow_floor(ground, seed, wendi_arc_start(state->axis, first), NULL, NULL).triangle;
    queue[count++] = first;
    for (uint32_t next = 0; next < count; next++) {
        uint32_t arc = queue[next];
        wendi_footing from = wendi_arc_footing(ground, arc);
        do {
            wendi_axis_node* end = &state->nodes[state->arcs[arc ^ 1].node];
            if (end->floor_triangle == WENDI_NONE) {
                end->floor_triangle =
                    wendi_follow_floor(ground, from, (wendi_xy){end->x, end->y}, NULL, NULL)
                        .triangle;
                queue[count++] = arc ^ 1;
            }
            arc = state->arcs[arc ^ 1].next;
        } while (arc != queue[next]);
    }
}

static bool lacks_footing(const builder* state, uint32_t arc) {
    return arc != WENDI_NONE && state->nodes[state->arcs[arc].node].floor_triangle == WENDI_NONE;
}

static void find_footings(builder* state, const wendi_ground* ground) {
    const wendi_floor* floor = &ground->floor;
    for (uint32_t index = 0; index < floor->triangle_count; index++) {
        uint32_t home = wendi_floor_home(ground, index);
        if (!lacks_footing(state, state->entries[wendi_side_vertex(&ground->mesh, 4 * home)]))
            continue;
        wendi_xy at = wendi_floor_centre(floor, index);
        uint32_t arc = wendi_find_slab(ground, home, wendi_settle_in(&ground->mesh, home, at));
        wendi_footing seed = {{{at.x, at.y, wendi_floor_height(floor, index, at.x, at.y)}}, index};
        if (lacks_footing(state, arc)) spread_footings(state, ground, seed, arc);
    }
    // Only a floor thinner than the lattice can be missed; any valid triangle does for it.
    for (uint32_t node = 0; node < state->axis->node_count; node++)
        if (state->nodes[node].floor_triangle == WENDI_NONE) state->nodes[node].floor_triangle = 0;
}

wend_status wendi_add_axis(const wendi_bake* bake, bool is_tile, wendi_ground* ground,
                           wendi_contents* contents) {
    wendi_pool* pool = bake->pool;
    uint32_t vertex_count = ground->mesh.vertex_count;
    wendi_axis* axis = &ground->axis;
    builder state = {.bake = bake,
                     .cells = {.mesh = &ground->mesh,
                               .walls = WENDI_NEW(pool, wendi_side, vertex_count),
                               .envelope = {.pool = pool}},
                     .axis = axis,
                     .is_tile = is_tile};
    state.firsts = WENDI_NEW(pool, uint32_t, vertex_count + 1);
    state.entries = WENDI_NEW(pool, uint32_t, vertex_count);
    if (!state.cells.walls || !state.firsts || !state.entries) return wendi_out_of_memory(bake);
    WENDI_TRY(trace_cells(&state));

    uint32_t most = state.cells.borders.count;
    state.origins = WENDI_NEW(pool, uint32_t, most);
    state.arcs = WENDI_NEW(pool, wendi_axis_arc, most);
    state.nodes = WENDI_NEW(pool, wendi_axis_node, most);
    bool* is_done = WENDI_NEW(pool, bool, vertex_count);
    if (!is_done || !state.origins || !state.arcs || !state.nodes) return wendi_out_of_memory(bake);
    *axis = (wendi_axis){(const uint8_t*)state.nodes, wendi_wide_table(state.arcs),
                         wendi_wide_table(state.entries), sizeof *state.nodes,
                         .entry_count = vertex_count};
    number_arcs(&state, is_done);
    link_arcs(&state);
    for (uint32_t arc = 0; arc < axis->arc_count; arc++)
        if (state.arcs[arc].node == WENDI_NONE) add_node(&state, arc);
    find_footings(&state, ground);

    const wendi_voronoi_cells* cells = &state.cells;
    WENDI_RELEASE(pool, cells->walls, cells->borders.items, cells->envelope.pieces.items,
                  state.firsts, cells->gates.items, cells->envelope.spare.items, state.origins,
                  is_done);
    *contents->spans[WENDI_AXIS_NODES] = (wendi_span){state.nodes, axis->node_count, true};
    contents->is_compact[WENDI_AXIS_NODES] = true;
    *contents->spans[WENDI_AXIS_ARCS] = (wendi_span){state.arcs, axis->arc_count, true};
    *contents->spans[WENDI_AXIS_ENTRIES] = (wendi_span){state.entries, vertex_count, true};
    return WEND_OK;
}
