// The table of methods.
#include "bake/graphs/graphs.h"

#include "bake/core/soup.h"

const char* const wendi_walker_methods[] = {[WEND_WALK_CORRIDOR] = "corridor",
                                            [WEND_WALK_MEDIAL] = "medial",
                                            [WEND_WALK_VISIBILITY] = "visibility",
                                            [WEND_WALK_VORONOI_VISIBILITY] = "voronoi-visibility",
                                            [WEND_WALK_WAYPOINT] = "waypoint",
                                            [WEND_WALK_NAVIGATOR] = "navigator",
                                            [WEND_WALK_QUADTREE] = "quadtree",
                                            [WEND_WALK_GRID] = "grid",
                                            NULL};

static const struct {
    wendi_graph_method_fn* fill;
    const char* size_name;
    bool takes_points;
} methods[WENDI_WALK_METHODS] = {
    [WEND_WALK_VISIBILITY] = {wendi_fill_visibility, NULL, false},
    [WEND_WALK_VORONOI_VISIBILITY] = {wendi_fill_voronoi_visibility, "clearance", false},
    [WEND_WALK_WAYPOINT] = {wendi_fill_waypoints, "spacing", true},
    [WEND_WALK_NAVIGATOR] = {wendi_fill_navigator, "unity", true},
    [WEND_WALK_QUADTREE] = {wendi_fill_quadtree, "cell", false},
    [WEND_WALK_GRID] = {wendi_fill_grid, "cell", false},
};

const char* wendi_graph_size_name(uint32_t method) {
    return methods[method].size_name;
}

wend_status wendi_check_graph(const wend_graph_def* def, wend_error* error) {
    const char *name = wendi_walker_methods[def->method], *size = methods[def->method].size_name;
    if (!size && def->size != 0)
        return WENDI_FAIL(error, WEND_BAD_INPUT, "the %s graph has no size; leave it out", name);
    if (!(def->size >= 0 && def->size < 1e9F))
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "the %s graph's %s is %g; give a length above 0, or none for the default",
                          name, size, (double)def->size);
    if ((def->point_count > 0 && !methods[def->method].takes_points) ||
        (def->edge_count > 0 && def->method != WEND_WALK_WAYPOINT))
        return WENDI_FAIL(error, WEND_BAD_INPUT, "the %s graph takes no %s; leave them out", name,
                          def->edge_count ? "edges" : "points");
    if (def->point_count > WENDI_MAX_ROUTE_NODES || def->edge_count > WENDI_MAX_ROUTE_EDGES)
        return WENDI_FAIL(error, WEND_BAD_INPUT, "a graph has at most %d points and %d edges",
                          WENDI_MAX_ROUTE_NODES, WENDI_MAX_ROUTE_EDGES);
    for (size_t i = 0; i < 3 * def->point_count; i++)
        if (!(fabs(def->points[i]) <= WENDI_FARTHEST_COORDINATE))
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "point %zu of the %s graph must be finite and within %g of zero",
                              i / 3, name, WENDI_FARTHEST_COORDINATE);
    for (size_t i = 0; i < 2 * def->edge_count; i++)
        if (def->edges[i] >= def->point_count)
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "edge %zu names waypoint %u, but there are %zu, counted from 0",
                              i / 2, def->edges[i], def->point_count);
    return WEND_OK;
}

wend_status wendi_add_graphs(const wendi_bake* bake, const wend_graph_def defs[WENDI_WALK_METHODS],
                             const wendi_misses misses[WENDI_WALK_METHODS],
                             const wendi_header* header, wendi_contents* contents) {
    wendi_ground ground = {0};
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++) {
        if (defs[method].struct_size == 0) continue;
        if (!methods[method].fill)
            return WENDI_FAIL(bake->error, WEND_BAD_INPUT, "this release has no %s graph",
                              wendi_walker_methods[method]);
        if (!ground.record)
            WENDI_TRY(wendi_ground_link(&ground, header, contents, (const double[3]){0},
                                        WENDI_WHOLE, bake->error));
        WENDI_TRY(wendi_build_graph(bake, &ground, &defs[method], misses[method],
                                    methods[method].fill, contents));
    }
    return WEND_OK;
}
