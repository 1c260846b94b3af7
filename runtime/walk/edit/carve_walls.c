// Finds the line that a wall of an overlay's navmesh was rounded from.
#include "runtime/walk/edit/carve.h"

static bool find_outline_side(const wendi_carver* carver, uint32_t cover, wendi_side side,
                              wendi_xy line[2]) {
    if (cover == WENDI_NONE) return false;
    const wendi_navmesh* mesh = &carver->editor.mesh;
    const wendi_outline* outline = &carver->cuts[cover].outline;
    uint32_t found = wendi_outline_side_under(outline, wendi_side_spot(mesh, side),
                                              wendi_side_spot(mesh, wendi_next_side(side)));
    if (found == WENDI_NONE) return false;
    line[0] = wendi_xy_at(outline->points[found]);
    line[1] = wendi_xy_at(outline->points[found + 1]);
    return true;
}

void wendi_line_of(const wendi_carver* carver, wendi_side side, wendi_xy line[2]) {
    const wendi_mesh_store* store = &carver->store;
    wendi_joint joint = wendi_joint_of(store, side);
    if (joint == WENDI_NONE) {
        uint32_t ends[2];
        wendi_baked_wall_of(store, side, ends);
        for (uint32_t i = 0; i < 2; i++) line[i] = wendi_xy_at(store->vertices[ends[i]].spot);
        return;
    }
    if (joint >= WENDI_BORDER &&
        (find_outline_side(carver, wendi_cover_across(store, side), side, line) ||
         find_outline_side(carver, store->states[side >> 2].cover, side, line)))
        return;
    line[0] = wendi_side_start(&carver->editor.mesh, side);
    line[1] = wendi_side_end(&carver->editor.mesh, side);
}
