#include "bake/graphs/builder.h"

#include "runtime/walk/query/link.h"

#include <stdlib.h>
#include <string.h>

static bool is_strictly_in(const wendi_navmesh* mesh, uint32_t triangle, wendi_xy point) {
    for (wendi_side side = 4 * triangle; side < 4 * triangle + 3; side++)
        if (wendi_xy_turn(wendi_side_start(mesh, side), wendi_side_end(mesh, side), point) < 1)
            return false;
    return true;
}

// On a side a node would be in two triangles, and rounding can take it out of a sliver.
static void nudge_inside(const wendi_navmesh* mesh, wendi_place place, wendi_route_node* node) {
    static const int32_t nudges[][2] = {{0, 0}, {2, 1}, {-1, 2}, {-2, -1}, {1, -2}};
    for (size_t i = 0; i < sizeof nudges / sizeof *nudges; i++) {
        wendi_route_node tried = *node;
        tried.x += nudges[i][0];
        tried.y += nudges[i][1];
        tried.triangle = wendi_cross_navmesh(mesh, place, wendi_node_xy(&tried), &(wendi_trail){0});
        if (tried.triangle == WENDI_NONE ||
            !is_strictly_in(mesh, tried.triangle, wendi_node_xy(&tried)))
            continue;
        *node = tried;
        return;
    }
}

static uint32_t add_node(wendi_graph_builder* builder, wendi_place place, wendi_footing footing,
                         uint32_t detail) {
    wendi_route_node node = {.x = (int32_t)floor(place.point.x * WENDI_NODE_PARTS + 0.5),
                             .y = (int32_t)floor(place.point.y * WENDI_NODE_PARTS + 0.5),
                             .height = (float)footing.point.at[2],
                             .triangle = place.triangle,
                             .floor_triangle = footing.triangle,
                             .detail = detail};
    nudge_inside(&builder->ground->mesh, place, &node);
    node.next = builder->residents[node.triangle];
    if (!WENDI_PUSH(builder->bake->pool, builder->nodes, node)) return WENDI_NONE;
    return builder->residents[node.triangle] = builder->nodes.count - 1;
}

uint32_t wendi_graph_add_node(wendi_graph_builder* builder, wendi_footing footing,
                              uint32_t detail) {
    wendi_stand stand;
    wendi_stand_at(&builder->query, footing, &stand);
    return add_node(builder, (wendi_place){stand.point, stand.triangle}, footing, detail);
}

wendi_footing wendi_footing_under(const wendi_ground* ground, wendi_place place) {
    const wendi_floor_vertex* corner =
        &ground->mesh.vertices[ground->mesh.triangles[place.triangle].corners[0]];
    wendi_exact point = {{place.point.x, place.point.y, corner->height}};
    wendi_footing likeliest = {point, 0};
    wendi_floor_at(&ground->floor, point, -INFINITY, INFINITY, &likeliest);
    // Of the floors at the point, the right one leads back to the same triangle of the navmesh.
    wendi_footing found = likeliest;
    point.at[2] = -1;
    while (wendi_baked_triangle_at(ground, found.triangle, place.point) != place.triangle) {
        if (!wendi_floor_at(&ground->floor, point, point.at[2], INFINITY, &found)) return likeliest;
        point.at[2] = found.point.at[2] + 1;
    }
    return found;
}

uint32_t wendi_graph_add_place(wendi_graph_builder* builder, wendi_place place, uint32_t detail) {
    return add_node(builder, place, wendi_footing_under(builder->ground, place), detail);
}

static void add_edge(wendi_graph_builder* builder, uint32_t from, wendi_route_edge edge) {
    (void)WENDI_PUSH(builder->bake->pool, builder->edges, (wendi_built_edge){from, edge});
}

void wendi_graph_add_line(wendi_graph_builder* builder, uint32_t a, uint32_t b, double width) {
    if (a == WENDI_NONE || b == WENDI_NONE || a == b) return;
    // Eleven bits of precision compress far better, but a disk that just fits must still pass.
    union {
        float value;
        uint32_t bits;
    } rounded = {(float)width};
    rounded.bits = (rounded.bits + 0xFFF) & ~0xFFFU;
    add_edge(builder, a, (wendi_route_edge){.target = b, .width = rounded.value});
    add_edge(builder, b, (wendi_route_edge){.target = a, .width = rounded.value});
}

bool wendi_graph_connect(wendi_graph_builder* builder, uint32_t a, uint32_t b) {
    if (a == WENDI_NONE || b == WENDI_NONE) return false;
    wendi_place from = wendi_node_place(&builder->nodes.items[a]),
                to = wendi_node_place(&builder->nodes.items[b]);
    wendi_trail trail = {0};
    // A line through a corner can be clear one way only.
    if (wendi_cross_navmesh(&builder->ground->mesh, from, to.point, &trail) != to.triangle ||
        wendi_cross_navmesh(&builder->ground->mesh, to, from.point, &trail) != from.triangle)
        return false;
    wendi_graph_add_line(builder, a, b, trail.width);
    return true;
}

bool wendi_graph_given_point(const wendi_graph_builder* builder, size_t index,
                             wendi_footing* footing) {
    const wendi_ground* ground = builder->ground;
    const double* given = builder->def->points + 3 * index;
    wendi_exact point = wendi_onto_lattice(&ground->lattice, ground->up_axis,
                                           (wendi_exact){{given[0], given[1], given[2]}});
    double rise = ground->record->agent_height / 2 / ground->lattice.unit;
    return wendi_floor_at(&ground->floor, point, point.at[2] - rise, point.at[2] + rise, footing);
}

double wendi_graph_size(wendi_graph_builder* builder, double usual) {
    builder->record.size = builder->def->size > 0 ? builder->def->size : (float)usual;
    return builder->record.size / builder->ground->lattice.unit;
}

wendi_lookout wendi_graph_lookout(const wendi_graph_builder* builder,
                                  wendi_beam_of_sight beams[WENDI_BAKE_BEAMS],
                                  wendi_node_visitor* visit, void* user) {
    return (wendi_lookout){.mesh = &builder->ground->mesh,
                           .nodes = builder->nodes.items,
                           .residents = builder->residents,
                           .beams = beams,
                           .beam_capacity = WENDI_BAKE_BEAMS,
                           .visit = visit,
                           .user = user};
}

static int by_target(const void* a, const void* b) {
    const wendi_route_edge *first = a, *second = b;
    if (first->target != second->target) return first->target < second->target ? -1 : 1;
    return (first->link > second->link) - (first->link < second->link);
}

// Sorts the edges by their nodes, and drops repeats.
static wend_status assemble(wendi_graph_builder* builder, wendi_route_graph* graph) {
    const wendi_bake* bake = builder->bake;
    uint32_t count = builder->nodes.count;
    if (count > WENDI_MAX_ROUTE_NODES || builder->edges.count > WENDI_MAX_ROUTE_EDGES)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "a route graph of %u nodes and %u edges is too large; raise its size",
                          count, builder->edges.count);
    wendi_route_node* nodes = WENDI_NEW(bake->pool, wendi_route_node, count + 1);
    wendi_route_edge* edges = WENDI_NEW(bake->pool, wendi_route_edge, builder->edges.count);
    uint32_t* ends = WENDI_NEW(bake->pool, uint32_t, count + 1);
    WENDI_TRY(wendi_report(bake, "route graphs", 0.8F));
    for (uint32_t i = 0; i < builder->edges.count; i++) ends[builder->edges.items[i].from + 1]++;
    for (uint32_t i = 0; i < count; i++) ends[i + 1] += ends[i];
    for (uint32_t i = 0; i < builder->edges.count; i++)
        edges[ends[builder->edges.items[i].from]++] = builder->edges.items[i].edge;
    uint32_t kept = 0;
    for (uint32_t node = 0, first = 0; node < count; first = ends[node++]) {
        nodes[node] = builder->nodes.items[node];
        nodes[node].first_edge = kept;
        qsort(edges + first, ends[node] - first, sizeof *edges, by_target);
        for (uint32_t i = first; i < ends[node]; i++)
            if (i == first || edges[i].target != edges[kept - 1].target ||
                edges[i].target & WENDI_BY_LINK)
                edges[kept++] = edges[i];
    }
    nodes[count].first_edge = kept;
    WENDI_RELEASE(bake->pool, ends, graph->nodes, graph->edges);
    *graph = (wendi_route_graph){.record = &builder->record,
                                 .nodes = nodes,
                                 .edges = edges,
                                 .residents = builder->residents,
                                 .words = builder->words.items,
                                 .node_count = count,
                                 .edge_count = kept,
                                 .word_count = builder->words.count};
    return WEND_OK;
}

static void drop_landmark_lines(wendi_route_graph* graph) {
    wendi_route_node* nodes = (wendi_route_node*)graph->nodes;
    wendi_route_edge* edges = (wendi_route_edge*)graph->edges;
    uint32_t kept = 0;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        uint32_t first = nodes[node].first_edge;
        nodes[node].first_edge = kept;
        for (uint32_t i = first; i < nodes[node + 1].first_edge; i++)
            if (edges[i].target & WENDI_BY_LINK || edges[i].width >= 0) edges[kept++] = edges[i];
    }
    graph->edge_count = nodes[graph->node_count].first_edge = kept;
}

typedef struct link_end {
    wendi_graph_builder* builder;
    uint32_t node;
    uint32_t least; // of the nodes that it may join
} link_end;

static void join_link_end(void* user, uint32_t node, double width) {
    const link_end* end = user;
    if (node >= end->least) wendi_graph_add_line(end->builder, end->node, node, width);
}

// An end joins the method's nodes as a query's start would. Unless a designer chose the ways, it
// also joins the other ends that it sees, as their floor may have no other node.
static void join_link_ends(wendi_graph_builder* builder, const wendi_route_graph* graph) {
    wendi_beam_of_sight beams[WENDI_BAKE_BEAMS];
    for (uint32_t index = graph->node_count; index < builder->nodes.count; index++) {
        const wendi_route_node* node = &builder->nodes.items[index];
        wendi_xy at = wendi_node_xy(node);
        wendi_stand stand = {.point = at,
                             .footing = {{{at.x, at.y, node->height}}, node->floor_triangle},
                             .baked_triangle = node->triangle,
                             .triangle = node->triangle};
        link_end end = {builder, index, 0};
        wendi_joiner joiner = wendi_joiner_for(&builder->query, graph, &stand, beams,
                                               WENDI_BAKE_BEAMS, join_link_end, &end);
        wendi_graph_method_for(builder->def->method, &builder->query).join(&joiner);
        if (builder->record.is_drawn) continue;
        end.least = index + 1;
        wendi_lookout lookout = wendi_graph_lookout(builder, beams, join_link_end, &end);
        wendi_look_round(&lookout, wendi_node_place(node));
    }
}

// Each end of a link is a node.
static wend_status add_links(wendi_graph_builder* builder, wendi_route_graph* graph) {
    const wendi_navmesh* mesh = &builder->ground->mesh;
    uint32_t* residents = WENDI_NEW(builder->bake->pool, uint32_t, mesh->triangle_count);
    WENDI_TRY(assemble(builder, graph));
    graph->residents =
        memcpy(residents, builder->residents, mesh->triangle_count * sizeof *residents);
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const wendi_link* link = &mesh->links[i];
        const wendi_footing ends[2] = {wendi_link_footing(link, 0), wendi_link_footing(link, 1)};
        uint32_t from = wendi_graph_add_node(builder, ends[0], 0);
        uint32_t to = wendi_graph_add_node(builder, ends[1], 0);
        add_edge(builder, from, (wendi_route_edge){.target = to | WENDI_BY_LINK, .link = i});
        builder->record.has_shortcuts |=
            link->cost + 1 <
            wendi_xy_distance(wendi_xy_of(ends[0].point), wendi_xy_of(ends[1].point));
    }
    join_link_ends(builder, graph);
    wendi_release(builder->bake->pool, residents);
    return WEND_OK;
}

wend_status wendi_build_graph(const wendi_bake* bake, const wendi_ground* ground,
                              const wend_graph_def* def, wendi_misses misses,
                              wendi_graph_method_fn* fill, wendi_contents* contents) {
    uint32_t triangle_count = ground->mesh.triangle_count;
    wendi_route_record* record = WENDI_NEW(bake->pool, wendi_route_record, 1);
    wendi_graph_builder builder = {.bake = bake,
                                   .ground = ground,
                                   .query = {.ground = ground, .mesh = &ground->mesh},
                                   .def = def,
                                   .misses = misses,
                                   .contents = contents,
                                   .record.coverage = 1,
                                   .residents = WENDI_NEW(bake->pool, uint32_t, triangle_count)};
    WENDI_TRY(wendi_report(bake, "route graphs", 0));
    for (uint32_t i = 0; i < triangle_count; i++) builder.residents[i] = WENDI_NONE;
    wendi_route_graph graph = {0};
    WENDI_TRY(fill(&builder));
    if (ground->mesh.link_count > 0) WENDI_TRY(add_links(&builder, &graph));
    WENDI_TRY(assemble(&builder, &graph));
    WENDI_RELEASE(bake->pool, builder.nodes.items, builder.edges.items);
    WENDI_TRY(wendi_add_graph_landmarks(&builder, &graph));
    drop_landmark_lines(&graph);
    *record = builder.record;
    wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    uint32_t index = def->method;
    spans[WENDI_ROUTE_GRAPH][index] = (wendi_span){record, 1, true};
    spans[WENDI_ROUTE_NODES][index] = (wendi_span){graph.nodes, graph.node_count + 1, true};
    spans[WENDI_ROUTE_EDGES][index] = (wendi_span){graph.edges, graph.edge_count, true};
    spans[WENDI_ROUTE_DISTANCES][index] = (wendi_span){graph.landmarks, graph.node_count, true};
    spans[WENDI_ROUTE_RESIDENTS][index] = (wendi_span){graph.residents, triangle_count, true};
    spans[WENDI_ROUTE_WORDS][index] = (wendi_span){graph.words, graph.word_count, graph.word_count};
    return WEND_OK;
}
