// Takes a designer's waypoints and edges, and checks them against the floor.
#include "bake/graphs/corners.h"
#include "bake/graphs/graphs.h"

// Coverage is judged at about this many points, and at one or more in every triangle of the
// navmesh.
enum { SAMPLES = 8192 };
// The most places that warnings name where no waypoint serves.
enum { NAMED_GAPS = 8 };

// `nodes` gets each waypoint's node, or WENDI_NONE if it has no floor at this height.
static wend_status add_waypoints(wendi_graph_builder* builder, uint32_t* nodes) {
    const wend_graph_def* def = builder->def;
    for (size_t i = 0; i < def->point_count; i++) {
        wendi_footing footing;
        const double* point = def->points + 3 * i;
        nodes[i] = WENDI_NONE;
        if (wendi_graph_given_point(builder, i, &footing))
            nodes[i] = wendi_graph_add_node(builder, footing, 0);
        else if (!wendi_may_miss(builder->misses, i))
            return WENDI_FAIL(builder->bake->error, WEND_BAD_INPUT,
                              "waypoint %zu at (%g, %g, %g) has no floor within %g above or below; "
                              "move it out of any obstacle and onto a floor",
                              i, point[0], point[1], point[2],
                              (double)builder->ground->record->agent_height / 2);
    }
    return wendi_report(builder->bake, "waypoints", 0);
}

static wend_status add_edges(wendi_graph_builder* builder, const uint32_t* nodes) {
    const wend_graph_def* def = builder->def;
    size_t faults = 0, first = 0;
    for (size_t i = 0; i < def->edge_count; i++) {
        uint32_t a = def->edges[2 * i], b = def->edges[2 * i + 1];
        bool is_joined = nodes[a] != WENDI_NONE && nodes[b] != WENDI_NONE &&
                         wendi_graph_connect(builder, nodes[a], nodes[b]);
        if (is_joined || wendi_may_miss(builder->misses, def->point_count + i)) continue;
        const double *from = def->points + 3 * (size_t)a, *to = def->points + 3 * (size_t)b;
        WENDI_WARN(builder->bake,
                   "edge %zu, from waypoint %u at (%g, %g, %g) to waypoint %u at (%g, %g, %g), "
                   "crosses a wall or ends on another storey",
                   i, a, from[0], from[1], from[2], b, to[0], to[1], to[2]);
        if (faults++ == 0) first = i;
    }
    if (faults == 0) return WEND_OK;
    return WENDI_FAIL(
        builder->bake->error, WEND_BAD_INPUT,
        "walls cross %zu of the waypoints' %zu edges, first edge %zu from waypoint %u "
        "to %u; move their ends, add waypoints between them or remove them",
        faults, def->edge_count, first, def->edges[2 * first], def->edges[2 * first + 1]);
}

static double area_of(const wendi_navmesh* mesh, uint32_t triangle) {
    return wendi_xy_turn(wendi_side_start(mesh, 4 * triangle), wendi_side_end(mesh, 4 * triangle),
                         wendi_side_end(mesh, 4 * triangle + 1)) /
           2;
}

static void note_seen(void* user, uint32_t node, double width) {
    (void)node;
    (void)width;
    *(bool*)user = true;
}

// The floor of one triangle that sees no waypoint.
typedef struct gap {
    double area;
    wendi_place place;
} gap;

typedef struct audit {
    const wendi_graph_builder* builder;
    double sample_area;
    gap* gaps; // by triangle
} audit;

static void audit_triangle(uint32_t triangle, uint32_t worker, void* task) {
    (void)worker;
    const audit* state = task;
    const wendi_navmesh* mesh = &state->builder->ground->mesh;
    double area = area_of(mesh, triangle);
    uint32_t count = 1 + (uint32_t)(area / state->sample_area);
    gap* found = &state->gaps[triangle];
    wendi_xy middle = wendi_xy_lerp(wendi_xy_lerp(wendi_side_start(mesh, 4 * triangle),
                                                  wendi_side_end(mesh, 4 * triangle), 0.5),
                                    wendi_side_end(mesh, 4 * triangle + 1), 1.0 / 3);
    bool is_seen = false;
    wendi_beam_of_sight beams[WENDI_BAKE_BEAMS];
    wendi_lookout lookout = wendi_graph_lookout(state->builder, beams, note_seen, &is_seen);
    for (uint32_t i = 0; i < count; i++, is_seen = false) {
        // Golden-ratio steps spread the points evenly.
        double across = 0.5 + i * 0.6180339887;
        wendi_xy base =
            wendi_xy_lerp(wendi_side_end(mesh, 4 * triangle),
                          wendi_side_end(mesh, 4 * triangle + 1), across - floor(across));
        wendi_place place = {
            wendi_xy_lerp(wendi_side_start(mesh, 4 * triangle), base, sqrt((i + 0.5) / count)),
            triangle};
        wendi_look_round(&lookout, place);
        if (is_seen) continue;
        if (found->area == 0 ||
            wendi_xy_square(place.point, middle) < wendi_xy_square(found->place.point, middle))
            found->place = place;
        found->area += area / count;
    }
}

// Adds up the gaps that touch `first`'s, and clears them. The place is the largest one's. `queue`
// is scratch.
static gap take_patch(const audit* state, uint32_t first, uint32_t* queue) {
    const wendi_navmesh* mesh = &state->builder->ground->mesh;
    gap largest = state->gaps[first];
    double area = largest.area;
    state->gaps[first].area = 0;
    queue[0] = first;
    for (uint32_t count = 1; count > 0;) {
        uint32_t triangle = queue[--count];
        for (uint32_t k = 0; k < 3; k++) {
            wendi_side entry = mesh->triangles[triangle].across[k];
            if (entry == WENDI_NONE || state->gaps[entry >> 2].area == 0) continue;
            gap* next = &state->gaps[entry >> 2];
            if (next->area > largest.area) largest = *next;
            area += next->area;
            next->area = 0;
            queue[count++] = entry >> 2;
        }
    }
    return (gap){area, largest.place};
}

static void name_gap(const wendi_graph_builder* builder, gap patch) {
    const wendi_ground* ground = builder->ground;
    wendi_exact at = wendi_off_lattice(&ground->lattice, ground->up_axis,
                                       wendi_footing_under(ground, patch.place).point);
    WENDI_WARN(builder->bake, "an area of %g at (%g, %g, %g) sees no waypoint; add one there",
               patch.area * ground->lattice.unit * ground->lattice.unit, at.at[0], at.at[1],
               at.at[2]);
}

static wend_status report_coverage(wendi_graph_builder* builder) {
    const wendi_bake* bake = builder->bake;
    const wendi_navmesh* mesh = &builder->ground->mesh;
    double total = 0, unserved = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) total += area_of(mesh, i);
    audit state = {builder, total / SAMPLES, WENDI_NEW(bake->pool, gap, mesh->triangle_count)};
    uint32_t* queue = WENDI_NEW(bake->pool, uint32_t, mesh->triangle_count);
    WENDI_TRY(wendi_report(bake, "waypoints", 0));
    WENDI_TRY(wendi_run(bake, "waypoints", audit_triangle, &state, mesh->triangle_count));
    gap largest[NAMED_GAPS + 1] = {0};
    uint32_t patches = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (state.gaps[i].area == 0) continue;
        gap patch = take_patch(&state, i, queue);
        unserved += patch.area;
        uint32_t at = wendi_min_u32(patches++, NAMED_GAPS);
        for (; at > 0 && largest[at - 1].area < patch.area; at--) largest[at] = largest[at - 1];
        largest[at] = patch;
    }
    builder->record.coverage = (float)wendi_max_f64(1 - unserved / total, 0);
    if (patches > 0)
        WENDI_WARN(bake,
                   "no waypoint serves %g%% of the floor, in %u %s; the corridor method "
                   "answers there",
                   ceil(1000 * unserved / total) / 10, patches, patches == 1 ? "patch" : "patches");
    for (uint32_t i = 0; i < wendi_min_u32(patches, NAMED_GAPS); i++) name_gap(builder, largest[i]);
    WENDI_RELEASE(bake->pool, state.gaps, queue);
    return WEND_OK;
}

wend_status wendi_take_network(wendi_graph_builder* builder, double spacing) {
    builder->record.is_drawn = true;
    uint32_t* nodes = WENDI_NEW(builder->bake->pool, uint32_t, builder->def->point_count);
    if (!nodes) return wendi_out_of_memory(builder->bake);
    WENDI_TRY(add_waypoints(builder, nodes));
    if (builder->def->edge_count > 0)
        WENDI_TRY(add_edges(builder, nodes));
    else
        WENDI_TRY(wendi_join_sight_lines(
            builder, &(wendi_sight_rules){.range = builder->def->size > 0 ? spacing : 0}));
    wendi_release(builder->bake->pool, nodes);
    return report_coverage(builder);
}
