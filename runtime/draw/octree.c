// The childless cubes of the open tree.
#include "runtime/draw/painter.h"

void wendi_draw_octree(const wendi_painter* painter) {
    wendi_open_tree* tree = painter->open;
    for (wendi_cube_walk at = wendi_first_cube(tree); at.shift < tree->stored->root_shift;) {
        wendi_voxel_box box;
        bool is_visible = wendi_visible_cube(painter, at.corner, 1 << at.shift, &box);
        bool enters = is_visible && at.shift > 2 &&
                      wendi_cube_at(tree, at.corner, at.shift).kind == WENDI_SPACE_MIXED;
        if (is_visible && !enters) wendi_paint_voxel_box(painter, box, at.shift - 2);
        wendi_next_cube(tree, &at, enters);
    }
}
