#include "bake/layers/environment.h"

static wendi_height_range height_of(const wendi_surface* surface, uint32_t triangle) {
    wendi_height_range range = {INT32_MAX, INT32_MIN};
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t corner = surface->triangles.items[triangle].corners[k];
        int32_t height = surface->vertices.items[corner].height;
        range = wendi_join_ranges(range, (wendi_height_range){height, height});
    }
    return range;
}

static int64_t side_length(const wendi_surface* surface, uint32_t triangle, uint32_t side) {
    wendi_spot from = wendi_surface_spot(surface, triangle, side);
    wendi_spot to = wendi_surface_spot(surface, triangle, wendi_next_corner(side));
    return (int64_t)(wendi_spot_distance(from, to) + 0.5);
}

wend_status wendi_build_environment(const wendi_bake* bake, const wendi_surface* surface,
                                    bool weighs_length, wendi_layer_graph* graph) {
    uint32_t count = surface->triangles.count, join_count = 0;
    wendi_layer_edge_def* joins =
        WENDI_NEW(bake->pool, wendi_layer_edge_def, 3 * (size_t)count / 2);
    if (!joins || !wendi_layer_graph_init(bake->pool, graph, count))
        return wendi_out_of_memory(bake);
    if (weighs_length) graph->weight_unit = surface->lattice.unit;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        graph->heights[triangle] = height_of(surface, triangle);
        for (uint32_t side = 0; side < 3; side++) {
            uint32_t neighbour = surface->triangles.items[triangle].neighbours[side];
            if (neighbour >= triangle) continue;
            int64_t weight = weighs_length ? side_length(surface, triangle, side) : 1;
            joins[join_count++] = (wendi_layer_edge_def){{triangle, neighbour}, weight};
        }
    }
    if (!wendi_set_joins(bake->pool, graph, joins, join_count)) return wendi_out_of_memory(bake);
    wendi_release(bake->pool, joins);
    return WEND_OK;
}

uint32_t wendi_count_storeys(const wendi_surface* surface) {
    enum { SAMPLES = 8 };
    wendi_floor floor = wendi_floor_of(surface);
    uint32_t total = 0;
    for (uint64_t sample = 0; sample < SAMPLES; sample++) {
        wendi_xy centre = wendi_floor_centre(
            &floor, (uint32_t)((2 * sample + 1) * floor.triangle_count / (2ULL * SAMPLES)));
        wendi_spot spot = {(int32_t)centre.x, (int32_t)centre.y};
        for (uint32_t i = 0; i < floor.triangle_count; i++) {
            wendi_spot a = wendi_surface_spot(surface, i, 0), b = wendi_surface_spot(surface, i, 1),
                       c = wendi_surface_spot(surface, i, 2);
            total +=
                (wendi_turn(a, b, spot) | wendi_turn(b, c, spot) | wendi_turn(c, a, spot)) >= 0;
        }
    }
    return total / SAMPLES;
}
