// The walkable surface. A level without one has no triangles.
#include "runtime/draw/painter.h"

static wend_vec3 place_of(const wendi_ground* ground, uint32_t vertex) {
    return wendi_from_ground(ground, wendi_floor_point(&ground->floor, vertex));
}

void wendi_draw_floors(const wendi_painter* painter) {
    const wendi_ground* ground = painter->ground;
    for (uint32_t index = 0; index < ground->floor.triangle_count; index++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(&ground->floor, index);
        wend_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) corners[k] = place_of(ground, triangle.corners[k]);
        wendi_paint(painter, WEND_SHAPE_TRIANGLE, corners, triangle.layer);
    }
}

static void draw_sides(const wendi_painter* painter, bool walls) {
    const wendi_ground* ground = painter->ground;
    for (uint32_t index = 0; index < ground->floor.triangle_count; index++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(&ground->floor, index);
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = triangle.neighbours[k];
            bool is_wanted =
                next == WENDI_NONE
                    ? walls
                    : !walls && wendi_floor_layer(&ground->floor, next) > triangle.layer;
            if (!is_wanted) continue;
            wend_vec3 ends[2] = {place_of(ground, triangle.corners[k]),
                                 place_of(ground, triangle.corners[wendi_next_corner(k)])};
            wendi_paint(painter, WEND_SHAPE_LINE, ends, triangle.layer);
        }
    }
}

void wendi_draw_walls(const wendi_painter* painter) {
    draw_sides(painter, true);
}

void wendi_draw_connections(const wendi_painter* painter) {
    draw_sides(painter, false);
}
