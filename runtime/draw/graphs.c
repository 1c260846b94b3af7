// The lines of the route graphs, following the floor, and their nodes.
#include "runtime/draw/pen.h"

static void draw_node(const wendi_painter* painter, uint32_t method, uint32_t index) {
    const wendi_ground* ground = painter->ground;
    const wendi_route_graph* graph = &ground->graphs[method];
    const wendi_route_node* node = &graph->nodes[index];
    wendi_xy at = wendi_node_xy(node);
    wendi_footing footing = {{{at.x, at.y, node->height}}, node->floor_triangle};
    wend_vec3 place = wendi_from_ground(ground, footing.point);
    wendi_paint(painter, WEND_SHAPE_POINT, &place, method);
    for (uint32_t i = node->first_edge; i < node[1].first_edge; i++) {
        uint32_t target = graph->edges[i].target;
        if (target & WENDI_BY_LINK || target < index) continue;
        wendi_pen pen = {painter, footing, method};
        wendi_pen_follow_floor(&pen, wendi_node_xy(&graph->nodes[target]));
    }
}

void wendi_draw_graphs(const wendi_painter* painter) {
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++)
        for (uint32_t node = 0; node < painter->ground->graphs[method].node_count; node++)
            draw_node(painter, method, node);
}
