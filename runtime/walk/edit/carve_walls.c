// What it takes to split a wall of an overlay's navmesh at a rounded point.
#include "runtime/walk/edit/carve.h"

enum { MAX_CLEARING_FLIPS = 16 };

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

wendi_side wendi_clear_way(wendi_editor* editor, wendi_side wall, wendi_spot spot, bool is_trial) {
    const wendi_navmesh* mesh = &editor->mesh;
    const wendi_triangle_state* states = editor->store->states;
    wendi_spot a = wendi_side_spot(mesh, wall), b = wendi_side_spot(mesh, wendi_next_side(wall)),
               top = wendi_side_spot(mesh, wendi_previous_side(wall));
    bool is_at_start = wendi_turn(a, spot, top) <= 0;
    wendi_side side = is_at_start ? wendi_previous_side(wall) : wendi_next_side(wall);
    uint32_t flips = 0;
    for (; wendi_turn(a, spot, top) <= 0 || wendi_turn(spot, b, top) <= 0; flips++) {
        wendi_side other = wendi_across(mesh, side);
        if (other == WENDI_NONE || flips == MAX_CLEARING_FLIPS ||
            states[other >> 2].is_chosen != states[wall >> 2].is_chosen)
            return WENDI_NONE;
        wendi_spot far = wendi_side_spot(mesh, wendi_previous_side(other));
        if (wendi_turn(a, b, far) <= 0 ||
            (is_at_start ? wendi_turn(b, top, far) : wendi_turn(far, top, a)) <= 0)
            return WENDI_NONE;
        top = far;
        side = is_at_start ? wendi_previous_side(other) : wendi_next_side(other);
    }
    for (; !is_trial && flips > 0 && wendi_store_can_save(editor->store, 0); flips--) {
        side = is_at_start ? wendi_previous_side(wall) : wendi_next_side(wall);
        wall = is_at_start ? (wendi_across(mesh, side) & ~3U) + 1 : side & ~3U;
        wendi_flip(editor, side);
        wendi_suspect_side(editor, (side & ~3U) + 2);
    }
    return wall;
}
