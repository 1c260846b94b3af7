#include "bake/import/graph_settings.h"

#include "bake/core/stage.h"
#include "bake/import/placement.h"

#include <stdlib.h>

static wend_status read_edge(const wendi_json* node, void* item, wend_error* error) {
    static const char wanted[] = "the numbers of two points, counted from 0";
    double ends[2];
    WENDI_TRY(wendi_json_numbers(node, 2, wanted, ends, error));
    for (size_t i = 0; i < 2; i++) {
        if (!(ends[i] >= 0 && ends[i] <= UINT32_MAX) || ends[i] != floor(ends[i]))
            return wendi_json_unexpected(node, wanted, error);
        ((uint32_t*)item)[i] = (uint32_t)ends[i];
    }
    return WEND_OK;
}

static wend_status read_seed(const wendi_json* node, void* item, wend_error* error) {
    double* seed = item;
    seed[2] = NAN;
    return wendi_json_numbers(node, json_array_size(node->value) == 2 ? 2 : 3,
                              "[x, y, z], or two numbers for a point of the footprint", seed,
                              error);
}

static wend_status read_graph(const wendi_json* node, uint32_t method, wendi_graph_request* graph,
                              wend_error* error) {
    const char* keys[4] = {wendi_graph_size_name(method)};
    if (method == WEND_WALK_NAVIGATOR) keys[1] = "rooms";
    if (method == WEND_WALK_WAYPOINT) {
        keys[1] = "points";
        keys[2] = "edges";
    }
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    graph->is_wanted = true;
    if (keys[0]) WENDI_TRY(wendi_json_size_key(node, keys[0], &graph->size, error));
    wendi_json points = wendi_json_member(node, keys[1]), edges = wendi_json_member(node, keys[2]);
    WENDI_TRY(wendi_json_list(&points, method == WEND_WALK_NAVIGATOR ? read_seed : wendi_point_read,
                              sizeof *graph->points, &graph->points, &graph->point_count, error));
    return wendi_json_list(&edges, read_edge, sizeof *graph->edges, &graph->edges,
                           &graph->edge_count, error);
}

wend_status wendi_graph_requests_read(const wendi_json* node, wendi_graph_requests* graphs,
                                      wend_error* error) {
    WENDI_TRY(wendi_json_expect_object(node, wendi_walker_methods + WEND_WALK_VISIBILITY, error));
    for (uint32_t method = WEND_WALK_VISIBILITY; method < WENDI_WALK_METHODS; method++) {
        wendi_json member = wendi_json_member(node, wendi_walker_methods[method]);
        if (!member.value) continue;
        graphs->has_any = true;
        WENDI_TRY(read_graph(&member, method, &graphs->items[method], error));
    }
    return WEND_OK;
}

void wendi_graph_requests_lift(wendi_graph_requests* graphs, uint32_t up_axis, double elevation) {
    const wendi_graph_request* graph = &graphs->items[WEND_WALK_NAVIGATOR];
    for (size_t i = 0; i < graph->point_count; i++) {
        if (!isnan(graph->points[i][2])) continue;
        graph->points[i][2] = graph->points[i][1];
        graph->points[i][up_axis] = elevation;
    }
}

wend_status wendi_graph_requests_add(const wendi_graph_requests* filed,
                                     const wendi_graph_requests* flagged, double scale,
                                     wend_baker* baker, wend_error* error) {
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++) {
        const wendi_graph_request *graph = &filed->items[method], *flag = &flagged->items[method];
        if (!graph->is_wanted && !flag->is_wanted) continue;
        double* points = calloc(3 * graph->point_count + 1, sizeof *points);
        if (!points) return wendi_no_room(error);
        for (size_t i = 0; i < 3 * graph->point_count; i++)
            points[i] = graph->points[i / 3][i % 3] * scale;
        wend_graph_def def = {.struct_size = sizeof def,
                              .method = method,
                              .size = flag->size > 0 ? flag->size : graph->size,
                              .points = points,
                              .point_count = graph->point_count,
                              .edges = (const uint32_t*)graph->edges,
                              .edge_count = graph->edge_count};
        wend_status status = wend_baker_add_graph(baker, &def, error);
        free(points);
        WENDI_TRY(status);
    }
    return WEND_OK;
}

void wendi_graph_requests_free(wendi_graph_requests* graphs) {
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++) {
        free(graphs->items[method].points);
        free(graphs->items[method].edges);
    }
}
