// The visibility graph: a node just off each corner that sticks out, and the sight lines between
// them that are tangent at both ends. Every shortest path is made of such lines.
#include "bake/graphs/corners.h"
#include "bake/graphs/graphs.h"

// In lattice units. A node stands this far off its corner, so that no line touches a wall.
#define OFFSET 1.0371
// So a line this little short of tangent may still be needed.
#define SLACK (3 * OFFSET)

// A line from `point` is tangent unless that is in front of both walls.
static bool is_tangent(const wendi_corner* corner, wendi_xy point) {
    wendi_xy way = wendi_xy_sub(point, corner->point);
    return corner->angle > 4 || wendi_xy_dot(way, corner->normals[0]) < SLACK ||
           wendi_xy_dot(way, corner->normals[1]) < SLACK;
}

static bool is_tangent_at_both(const void* user, uint32_t a, uint32_t b) {
    const wendi_corner* corners = user;
    return is_tangent(&corners[a], corners[b].point) && is_tangent(&corners[b], corners[a].point);
}

wend_status wendi_fill_visibility(wendi_graph_builder* builder) {
    const wendi_navmesh* mesh = &builder->ground->mesh;
    WENDI_ARRAY(wendi_corner) corners = {0}; // by node
    for (wendi_side side = 0; side < 4 * mesh->triangle_count; side++) {
        wendi_corner corner;
        if (!wendi_find_corner(mesh, side, &corner)) continue;
        // Lines to one node cannot go more than half a turn round.
        uint32_t count = corner.angle < 3.5 ? 1 : (uint32_t)corner.angle;
        for (uint32_t i = 0; i < count; i++) {
            double angle = corner.angle * (i + 1) / (count + 1);
            wendi_graph_add_place(builder, wendi_out_from_corner(mesh, &corner, angle, OFFSET), 0);
            (void)WENDI_PUSH(builder->bake->pool, corners, corner);
        }
    }
    builder->record.is_exact = true;
    return wendi_join_sight_lines(
        builder, &(wendi_sight_rules){.wants = is_tangent_at_both, .user = corners.items});
}
