#include "tests/runtime/floor_oracle.h"

enum { SPOKES = 8, MOST_NODES = 4096 };

typedef struct graph_node {
    wend_vec3 place;
    uint32_t tile;
    double spoke[2]; // from its corner; zero if it has none
    double cost;
    bool is_closed;
} graph_node;

typedef struct graph {
    floor_oracle* floor;
    double radius;
    graph_node nodes[MOST_NODES];
    uint32_t count;
} graph;

static void add_node(graph* all, wend_vec3 place, uint32_t holder, double x, double z) {
    REQUIRE(all->count < MOST_NODES && holder != NO_TILE, "a node has no room or no floor");
    all->nodes[all->count++] = (graph_node){place, holder, {x, z}, INFINITY, false};
}

static wend_vec3 moved(wend_vec3 from, double x, double z, double distance) {
    return (wend_vec3){(float)(from.x + x * distance), from.y, (float)(from.z + z * distance)};
}

// The octagon's points that leave a corner by way of this tile.
static void add_corner(graph* all, uint32_t index, uint32_t k) {
    const wend_vec3* corners = all->floor->tiles[index].corners;
    wend_vec3 corner = corners[k], a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
    for (uint32_t i = 0; i < SPOKES; i++) {
        double angle = 0.1 + 2 * M_PI * i / SPOKES, x = cos(angle), z = sin(angle);
        if ((a.z - corner.z) * x < (a.x - corner.x) * z ||
            (b.z - corner.z) * x >= (b.x - corner.x) * z)
            continue;
        wend_vec3 place = moved(corner, x, z, (all->radius + 0.004) / cos(M_PI / SPOKES));
        uint32_t holder = oracle_sweep(all->floor, index, moved(corner, x, z, 0.002), place, 0);
        if (holder != NO_TILE &&
            oracle_sweep(all->floor, holder, place, place, all->radius) != NO_TILE)
            add_node(all, place, holder, x, z);
    }
}

// Only a line that touches an octagon from outside can be part of a shortest way.
static bool is_tangent(const graph_node* node, wend_vec3 other, double length) {
    return fabs(node->spoke[0] * (other.x - node->place.x) +
                node->spoke[1] * (other.z - node->place.z)) <= 0.45 * length;
}

static void walk_from(graph* all, const graph_node* from) {
    for (graph_node* to = all->nodes; to < all->nodes + all->count; to++) {
        double length = level_distance(from->place, to->place);
        if (from->cost + length < to->cost && is_tangent(from, to->place, length) &&
            is_tangent(to, from->place, length) &&
            oracle_sweep(all->floor, from->tile, from->place, to->place, all->radius) == to->tile)
            to->cost = from->cost + length;
    }
}

static graph_node* close_cheapest(graph* all) {
    graph_node* best = NULL;
    for (graph_node* node = all->nodes; node < all->nodes + all->count; node++)
        if (!node->is_closed && node->cost < (best ? best->cost : INFINITY)) best = node;
    if (best) best->is_closed = true;
    return best;
}

void oracle_costs(floor_oracle* floor, const wend_link_def* links, uint32_t link_count,
                  double radius, const wend_vec3* places, uint32_t place_count, double* costs) {
    graph* all = test_allocate(sizeof *all);
    all->floor = floor;
    all->radius = radius;
    for (uint32_t i = 0; i < 2 * link_count; i++) {
        const double* at = i % 2 ? links[i / 2].to : links[i / 2].from;
        wend_vec3 end = {(float)at[0], (float)at[1], (float)at[2]};
        add_node(all, end, oracle_locate(floor, end), 0, 0);
    }
    graph_node* ends = all->nodes + all->count;
    for (uint32_t i = 0; i < place_count; i++)
        add_node(all, places[i], oracle_locate(floor, places[i]), 0, 0);
    for (uint32_t i = 0; i < 3 * floor->count; i++) add_corner(all, i / 3, i % 3);
    ends->cost = 0;
    for (graph_node* node = close_cheapest(all); node; node = close_cheapest(all)) {
        walk_from(all, node);
        size_t index = (size_t)(node - all->nodes);
        if (node >= ends || (index % 2 && links[index / 2].is_one_way)) continue;
        graph_node* far = &all->nodes[index ^ 1];
        if (oracle_sweep(floor, far->tile, far->place, far->place, radius) != NO_TILE)
            far->cost = fmin(far->cost, node->cost + links[index / 2].cost);
    }
    for (uint32_t i = 0; i < place_count; i++) costs[i] = ends[i].cost;
    free(all);
}
