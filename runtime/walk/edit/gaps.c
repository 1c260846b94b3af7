#include "runtime/walk/edit/gaps.h"

enum { MAX_LOOKS = 4096, MAX_CLEARING_FLIPS = 16 };

// Whether the way from the corner to its foot on the wall is a narrow place that no side stands
// for.
WENDI_INLINE bool is_unmarked_narrow(wendi_gap_search* search, const wendi_navmesh* mesh,
                                     const wendi_gap_side* wall) {
    wendi_xy a = wall->start, b = wall->end, along = wendi_xy_sub(b, a);
    search->wall = wall->side;
    search->fraction = -wendi_xy_dot(a, along) / wendi_xy_dot(along, along);
    wendi_xy foot = wendi_xy_step(a, along, search->fraction);
    double nearer_end = sqrt(wendi_min_f64(wendi_xy_dot(a, a), wendi_xy_dot(b, b)));
    if (nearer_end < sqrt(wendi_xy_dot(foot, foot)) + 1) return false;
    // A vertex within the disk across the gap makes two narrower gaps of it.
    const wendi_side others[3] = {wendi_next_side(search->from), wendi_previous_side(search->from),
                                  wendi_previous_side(wall->side)};
    for (uint32_t i = 0; i < 3; i++) {
        wendi_xy other = wendi_xy_sub(wendi_side_start(mesh, others[i]), search->corner);
        if (wendi_xy_dot(other, wendi_xy_sub(other, foot)) < 0) return false;
    }
    return true;
}

WENDI_INLINE bool may_cross(wendi_xy antipode, wendi_xy a, wendi_xy b) {
    return wendi_foot_within(a, b) > 0 &&
           wendi_min_f64(wendi_xy_cross(a, b), wendi_xy_turn(a, antipode, b)) > 0;
}

// Such a gap passes neither of the first triangle's other corners, so each side that it crosses
// hides the antipode. Each also has the corner's foot within it, which leaves few to look at.
bool wendi_next_gap(wendi_gap_search* search, const wendi_editor* editor) {
    const wendi_navmesh* mesh = &editor->mesh;
    uint32_t depth = search->depth;
    for (; depth > 0 && search->looks < MAX_LOOKS; search->looks++) {
        const wendi_gap_side* at = &search->stack[--depth];
        wendi_side other = wendi_across(mesh, at->side);
        if (other == WENDI_NONE) {
            if ((search->skips_baked_walls &&
                 wendi_joint_of(editor->store, at->side) == WENDI_NONE) ||
                !is_unmarked_narrow(search, mesh, at))
                continue;
            search->depth = depth;
            return true;
        }
        if (depth + 2 > WENDI_GAP_BRANCHES) continue;
        wendi_xy end = at->end,
                 apex = wendi_xy_sub(wendi_vertex_place(mesh, wendi_apex(mesh, other)),
                                     search->corner);
        if (may_cross(search->antipode, at->start, apex)) {
            search->stack[depth].end = apex;
            search->stack[depth++].side = wendi_next_side(other);
        }
        if (may_cross(search->antipode, apex, end))
            search->stack[depth++] = (wendi_gap_side){apex, end, wendi_previous_side(other)};
    }
    search->depth = 0;
    return false;
}

bool wendi_sticks_out(const wendi_navmesh* mesh, wendi_side wall, wendi_side* last) {
    wendi_xy corner = wendi_side_start(mesh, wall), along = wendi_side_end(mesh, wall);
    for (wendi_side side = wall, left;; side = left) {
        if (wendi_xy_turn(corner, along, wendi_vertex_place(mesh, wendi_apex(mesh, side))) < 0)
            return true;
        if ((left = wendi_turn_left(mesh, side)) == WENDI_NONE) {
            *last = side;
            return false;
        }
    }
}

static wendi_side clear_one_side(wendi_editor* editor, wendi_side wall, wendi_spot spot,
                                 bool is_trial) {
    const wendi_navmesh* mesh = &editor->mesh;
    wendi_mesh_store* store = editor->store;
    wendi_xy a = wendi_side_start(mesh, wall), b = wendi_side_end(mesh, wall),
             top = wendi_vertex_place(mesh, wendi_apex(mesh, wall)), at = wendi_xy_at(spot);
    bool is_at_start = wendi_xy_turn(at, top, a) <= 0;
    wendi_side side = is_at_start ? wendi_previous_side(wall) : wendi_next_side(wall);
    uint32_t flips = 0;
    for (; wendi_xy_turn(at, top, a) <= 0 || wendi_xy_turn(at, top, b) >= 0; flips++) {
        wendi_side other = wendi_across(mesh, side);
        if (other == WENDI_NONE || flips == MAX_CLEARING_FLIPS ||
            (store && store->states[other >> 2].is_chosen != store->states[wall >> 2].is_chosen))
            return WENDI_NONE;
        wendi_xy far = wendi_vertex_place(mesh, wendi_apex(mesh, other));
        if (wendi_xy_turn(a, b, far) <= 0 ||
            (is_at_start ? wendi_xy_turn(b, top, far) : wendi_xy_turn(far, top, a)) <= 0)
            return WENDI_NONE;
        top = far;
        side = is_at_start ? wendi_previous_side(other) : wendi_next_side(other);
    }
    for (; !is_trial && flips > 0 && (!store || wendi_store_can_save(store, 0)); flips--) {
        side = is_at_start ? wendi_previous_side(wall) : wendi_next_side(wall);
        wall = is_at_start ? (wendi_across(mesh, side) & ~3U) + 1 : side & ~3U;
        wendi_flip(editor, side);
        wendi_suspect_side(editor, (side & ~3U) + 2);
    }
    return wall;
}

wendi_side wendi_clear_way(wendi_editor* editor, wendi_side wall, wendi_spot spot) {
    wendi_side twin = editor->store ? wendi_twin(editor->store, wall) : WENDI_NONE;
    if (twin != WENDI_NONE && clear_one_side(editor, twin, spot, true) == WENDI_NONE)
        return WENDI_NONE;
    wall = clear_one_side(editor, wall, spot, false);
    if (twin != WENDI_NONE && wall != WENDI_NONE) clear_one_side(editor, twin, spot, false);
    return wall;
}

static bool split_wall_facing(wendi_editor* editor, wendi_side from, double widest) {
    const wendi_navmesh* mesh = &editor->mesh;
    wendi_gap_search gap;
    if (!wendi_begin_gap_search_at(&gap, mesh, from)) return false;
    while (wendi_next_gap(&gap, editor)) {
        wendi_xy foot = wendi_xy_lerp(wendi_side_start(mesh, gap.wall),
                                      wendi_side_end(mesh, gap.wall), gap.fraction);
        if (wendi_xy_distance(foot, wendi_side_start(mesh, from)) > widest) continue;
        wendi_xy inward = wendi_xy_left(wendi_xy_unit(
            wendi_xy_sub(wendi_side_end(mesh, gap.wall), wendi_side_start(mesh, gap.wall))));
        // A corner that all but touches the wall leaves room for a mark only behind it.
        for (uint32_t behind = 0; behind < 2; behind++) {
            wendi_spot spot = wendi_nearest_spot(wendi_xy_step(foot, inward, -(double)behind));
            wendi_side wall = wendi_clear_way(editor, gap.wall, spot);
            if (wall != WENDI_NONE)
                return wendi_split_wall(editor, wall, spot, gap.fraction) != WENDI_NONE;
        }
    }
    return false;
}

void wendi_refine_corner(wendi_editor* editor, uint32_t vertex, double widest) {
    const wendi_navmesh* mesh = &editor->mesh;
    wendi_side side = wendi_first_side_from(editor, vertex), last;
    if (wendi_across(mesh, side) != WENDI_NONE || !wendi_sticks_out(mesh, side, &last)) return;
    while (side != WENDI_NONE)
        side = split_wall_facing(editor, side, widest) ? wendi_first_side_from(editor, vertex)
                                                       : wendi_turn_left(mesh, side);
}
