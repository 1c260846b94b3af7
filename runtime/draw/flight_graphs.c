// The structures that flight searches run on.
#include "runtime/draw/painter.h"

static wendi_voxel_box piece_bounds(wendi_open_tree* tree, wendi_voxel hub) {
    wendi_voxel corner = wendi_block_voxel(hub, 0);
    wendi_block open = wendi_open_block(tree, corner);
    wendi_block piece = wendi_block_piece(&open, wendi_block_index(hub));
    uint32_t spans[3] = {0}; // a bit for each x, y and z that the piece has
    for (uint32_t row = 0; row < 64; row++) {
        uint32_t bits = piece.planes[row / 8] >> row % 8 * 8 & 0xFF;
        if (!bits) continue;
        spans[0] |= bits;
        spans[1] |= 1U << row % 8;
        spans[2] |= 1U << row / 8;
    }
    wendi_voxel_box box = {corner, corner};
    for (uint32_t axis = 0; axis < 3 && spans[axis]; axis++) {
        box.low.at[axis] += (int32_t)wendi_lowest_bit(spans[axis]);
        box.high.at[axis] += (int32_t)wendi_highest_bit(spans[axis]) + 1;
    }
    return box;
}

// A point's components are numbered from 0. Those that only a wider flier has follow.
static uint32_t component_id(const wendi_cluster_graph* graph, uint32_t cluster,
                             wendi_width girth) {
    uint32_t top = wendi_component_of(graph, cluster, girth);
    return graph->places[top].parent_width ? graph->component_count + top
                                           : graph->places[top].parent;
}

void wendi_draw_clusters(const wendi_painter* painter) {
    wendi_width girth = wendi_girth_of(painter->open->radius);
    const wendi_cluster_graph* graph = &painter->flight->graph;
    for (uint32_t index = 0; index < graph->cluster_count; index++) {
        const wendi_cluster* cluster = &graph->clusters[index];
        const wendi_cluster_place* place = &graph->places[index];
        wendi_voxel_box box;
        if (place->hub_width <= girth || !wendi_visible_cube(painter, wendi_cluster_corner(cluster),
                                                             wendi_cluster_side(cluster), &box))
            continue;
        if (place->is_bead)
            box = (wendi_voxel_box){wendi_cluster_hub(graph, index),
                                    wendi_child_corner(wendi_cluster_hub(graph, index), 7, 1)};
        else if (!place->is_open)
            box = piece_bounds(painter->open, wendi_cluster_hub(graph, index));
        wendi_paint_voxel_box(painter, box, component_id(graph, index, girth));
    }
}

static void draw_portal(const wendi_painter* painter, const wendi_portal* portal,
                        wendi_voxel corner, uint32_t component) {
    uint32_t axis = wendi_portal_axis(portal);
    if (axis == WENDI_STITCH) return; // its beads show it
    corner.at[axis] += portal->plane;
    wendi_voxel_box box = {corner, corner};
    for (uint32_t i = 0; i < 2; i++) {
        box.low.at[(axis + 1 + i) % 3] += portal->first[i];
        box.high.at[(axis + 1 + i) % 3] += portal->last[i] + 1;
    }
    wendi_paint_voxel_face(painter, box, 2 * axis, component);
}

void wendi_draw_portals(const wendi_painter* painter) {
    wendi_width girth = wendi_girth_of(painter->open->radius);
    const wendi_cluster_graph* graph = &painter->flight->graph;
    for (uint32_t index = 0; index < graph->cluster_count; index++) {
        const wendi_cluster* cluster = &graph->clusters[index];
        // Both of its clusters store a portal. The later one draws it.
        for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++)
            if (wendi_portal_target(&graph->portals[i]) < index && graph->portals[i].width > girth)
                draw_portal(painter, &graph->portals[i], wendi_cluster_corner(cluster),
                            component_id(graph, index, girth));
    }
}
