// Places waypoints so that all the floor sees one. Each owns a star of whole triangles round it,
// and neighbouring stars are joined: directly, or by a waypoint in the doorway between them.
#include "bake/graphs/corners.h"
#include "bake/graphs/graphs.h"

enum { MOST_RAYS = 256 };

typedef struct placer {
    wendi_graph_builder* builder;
    const wendi_navmesh* mesh;
    double spacing;
    double roomy;     // a side that any likely walker passes
    uint32_t* owners; // by triangle
    float* widths;    // by triangle: of the way to it from its owner
} placer;

static double side_length(const wendi_navmesh* mesh, wendi_side side) {
    return wendi_xy_distance(wendi_side_start(mesh, side), wendi_side_end(mesh, side));
}

// Returns the radius of a triangle's inscribed circle.
static double inscribe(const wendi_navmesh* mesh, uint32_t triangle, wendi_xy* centre) {
    wendi_xy sum = {0, 0};
    double perimeter = 0;
    for (wendi_side side = 4 * triangle; side < 4 * triangle + 3; side++) {
        double length = side_length(mesh, side);
        sum = wendi_xy_step(sum, wendi_side_start(mesh, wendi_previous_side(side)), length);
        perimeter += length;
    }
    *centre = wendi_xy_scale(sum, 1 / perimeter);
    return wendi_xy_turn(wendi_side_start(mesh, 4 * triangle), wendi_side_end(mesh, 4 * triangle),
                         wendi_side_end(mesh, 4 * triangle + 1)) /
           perimeter;
}

// A star stops where it would see a side edge-on, and where it would lead through a narrow place to
// a wider one, which large walkers must be able to cross without it.
static bool may_own(const placer* state, wendi_xy eye, wendi_side entry, double width) {
    const wendi_navmesh* mesh = state->mesh;
    wendi_xy apex = wendi_side_start(mesh, wendi_previous_side(entry));
    if (state->owners[entry >> 2] != WENDI_NONE || wendi_xy_distance(eye, apex) > state->spacing)
        return false;
    const wendi_side exits[2] = {wendi_next_side(entry), wendi_previous_side(entry)};
    for (uint32_t i = 0; i < 2; i++)
        if (wendi_xy_turn(wendi_side_start(mesh, exits[i]), wendi_side_end(mesh, exits[i]), eye) <=
                WENDI_WALK_SKIN * side_length(mesh, exits[i]) ||
            (width < state->roomy && wendi_across(mesh, exits[i]) != WENDI_NONE &&
             side_length(mesh, exits[i]) > width))
            return false;
    return true;
}

static void grow_star(placer* state, uint32_t first) {
    const wendi_navmesh* mesh = state->mesh;
    wendi_xy eye;
    inscribe(mesh, first, &eye);
    uint32_t owner = wendi_graph_add_place(state->builder, (wendi_place){eye, first}, 0);
    state->owners[first] = owner;
    state->widths[first] = INFINITY;
    wendi_side exits[MOST_RAYS] = {4 * first, 4 * first + 1, 4 * first + 2};
    for (uint32_t count = 3; count > 0 && count < MOST_RAYS && owner != WENDI_NONE;) {
        wendi_side exit = exits[--count], entry = wendi_across(mesh, exit);
        double width = wendi_min_f64(state->widths[exit >> 2], side_length(mesh, exit));
        if (entry == WENDI_NONE || !may_own(state, eye, entry, width)) continue;
        state->owners[entry >> 2] = owner;
        state->widths[entry >> 2] = (float)width;
        exits[count++] = wendi_next_side(entry);
        exits[count++] = wendi_previous_side(entry);
    }
}

// Whether the line between two stars' waypoints passes the side between them, and is as wide as the
// way by its middle.
static bool passes(const placer* state, wendi_side side, wendi_side entry) {
    const wendi_route_node* nodes = state->builder->nodes.items;
    wendi_place from = wendi_node_place(&nodes[state->owners[side >> 2]]),
                to = wendi_node_place(&nodes[state->owners[entry >> 2]]);
    double wanted =
        wendi_min_f64(wendi_min_f64(state->widths[side >> 2], state->widths[entry >> 2]),
                      wendi_min_f64(side_length(state->mesh, side), state->roomy));
    wendi_trail trail = {0};
    return wendi_cross_navmesh(state->mesh, from, to.point, &trail) == to.triangle &&
           trail.width >= wanted - 1 &&
           wendi_xy_turn(from.point, to.point, wendi_side_start(state->mesh, side)) < 0 &&
           wendi_xy_turn(from.point, to.point, wendi_side_end(state->mesh, side)) > 0;
}

static void join_stars(placer* state, wendi_side side) {
    wendi_side entry = wendi_across(state->mesh, side);
    if (entry == WENDI_NONE || entry < side) return;
    uint32_t a = state->owners[side >> 2], b = state->owners[entry >> 2];
    if (a == b || (passes(state, side, entry) && wendi_graph_connect(state->builder, a, b))) return;
    wendi_xy middle =
        wendi_xy_lerp(wendi_side_start(state->mesh, side), wendi_side_end(state->mesh, side), 0.5);
    uint32_t door = wendi_graph_add_place(
        state->builder, (wendi_place){wendi_settle_in(state->mesh, side >> 2, middle), side >> 2},
        0);
    wendi_graph_connect(state->builder, a, door);
    wendi_graph_connect(state->builder, door, b);
}

static wend_status place_waypoints(wendi_graph_builder* builder, double spacing) {
    const wendi_ground* ground = builder->ground;
    wendi_pool* pool = builder->bake->pool;
    uint32_t count = ground->mesh.triangle_count;
    placer state = {.builder = builder,
                    .mesh = &ground->mesh,
                    .spacing = spacing,
                    .roomy = ground->record->agent_height / ground->lattice.unit,
                    .owners = WENDI_NEW(pool, uint32_t, count),
                    .widths = WENDI_NEW(pool, float, count)};
    uint64_t* order = WENDI_NEW(pool, uint64_t, count);
    WENDI_TRY(wendi_report(builder->bake, "waypoints", 0));
    // The roomiest triangles go first.
    for (uint32_t i = 0; i < count; i++) {
        wendi_xy centre;
        order[i] = (uint64_t)(WENDI_LATTICE_SIDE - inscribe(state.mesh, i, &centre)) << 32 | i;
        state.owners[i] = WENDI_NONE;
    }
    if (!wendi_sort(pool, order, count, 32)) return wendi_out_of_memory(builder->bake);
    for (uint32_t i = 0; i < count; i++)
        if (state.owners[(uint32_t)order[i]] == WENDI_NONE) grow_star(&state, (uint32_t)order[i]);
    WENDI_TRY(wendi_report(builder->bake, "waypoints", 0.5F));
    for (wendi_side side = 0; side < 4 * count; side++)
        if ((side & 3) != 3) join_stars(&state, side);
    WENDI_RELEASE(pool, order, state.owners, state.widths);
    return wendi_join_sight_lines(builder, &(wendi_sight_rules){.range = 2 * spacing});
}

wend_status wendi_fill_waypoints(wendi_graph_builder* builder) {
    double spacing = wendi_graph_size(builder, 8 * builder->ground->record->agent_height);
    return builder->def->point_count > 0 ? wendi_take_network(builder, spacing)
                                         : place_waypoints(builder, spacing);
}
