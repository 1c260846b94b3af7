// The childless cubes of the open tree.
#include "runtime/draw/painter.h"

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void draw_children(const wendi_painter* painter, wendi_voxel parent, uint32_t shift) {
    for (uint32_t slot = 0; slot < 8; slot++) {
        wendi_voxel corner = wendi_child_corner(parent, slot, 1 << shift);
        wendi_voxel_box box;
        if (!wendi_visible_cube(painter, corner, 1 << shift, &box)) continue;
        if (shift > 2 && wendi_cube_at(painter->open, corner, shift).kind == WENDI_SPACE_MIXED)
            draw_children(painter, corner, shift - 1);
        else
            wendi_paint_voxel_box(painter, box, shift - 2);
    }
}

void wendi_draw_octree(const wendi_painter* painter) {
    draw_children(painter, (wendi_voxel){{0, 0, 0}}, painter->open->stored->root_shift - 1);
}
