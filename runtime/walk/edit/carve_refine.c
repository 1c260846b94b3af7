// Splits walls where corners make narrow places with them, so that each such place is a side.
#include "runtime/walk/edit/carve.h"
#include "runtime/walk/edit/gaps.h"

enum { MAX_FACING = 1024 };

// In lattice units. A gap narrower than this is one that rounding opened.
#define SLIT_WIDTH (WENDI_NAVMESH_ERROR + 1.5)

static bool is_flat(const wendi_carver* carver, uint32_t vertex) {
    const wendi_added_vertex* added = wendi_added(&carver->store, vertex);
    return added && added->is_flat;
}

static bool is_fresh(const wendi_carver* carver, uint32_t cover) {
    return cover != WENDI_NONE && carver->cuts[cover].is_fresh;
}

// A gap that rounding left no room to mark is moved by growing an obstacle at one end of it.
static void blame_fold(wendi_carver* carver, const wendi_gap_search* gap) {
    const wendi_mesh_store* store = &carver->store;
    uint32_t near = wendi_cover_across(store, wendi_first_side(&carver->editor.mesh, gap->from)),
             far = wendi_cover_across(store, gap->wall);
    uint32_t slot = far == WENDI_NONE || is_fresh(carver, near) ? near : far;
    if (slot != WENDI_NONE) wendi_call_rough(carver, slot);
}

static bool mark_gap(wendi_carver* carver, const wendi_gap_search* gap) {
    wendi_editor* editor = &carver->editor;
    wendi_mesh_store* store = &carver->store;
    wendi_side wall = gap->wall, twin = wendi_twin(store, wall);
    uint32_t cause = wendi_side_vertex(&editor->mesh, gap->from);
    wendi_xy line[2], foot = wendi_xy_lerp(wendi_side_start(&editor->mesh, wall),
                                           wendi_side_end(&editor->mesh, wall), gap->fraction);
    wendi_line_of(carver, wall, line);
    wendi_spot spot = wendi_nearest_spot(wendi_xy_nearest(line[0], line[1], foot));
    if ((twin != WENDI_NONE && wendi_clear_way(editor, twin, spot, true) == WENDI_NONE) ||
        (wall = wendi_clear_way(editor, wall, spot, false)) == WENDI_NONE) {
        blame_fold(carver, gap);
        return false;
    }
    if (twin != WENDI_NONE) wendi_clear_way(editor, twin, spot, false);
    uint32_t vertex = wendi_split_wall(editor, wall, spot, gap->fraction);
    if (vertex == WENDI_NONE) return false;
    wendi_added_vertex* mark = wendi_save_vertex(store, vertex);
    mark->is_flat = true;
    if (wendi_added(store, cause)) {
        wendi_added_vertex* corner = wendi_save_vertex(store, cause);
        mark->cause = cause;
        mark->next_mark = corner->first_mark;
        corner->first_mark = vertex;
    }
    if (twin != WENDI_NONE) wendi_list_corner(carver, vertex);
    return true;
}

// Marks one narrow place of a corner by way of one triangle, and returns whether it did. The baker
// marked those between its own corners and walls.
WENDI_INLINE bool refine_from(wendi_carver* carver, wendi_side from) {
    wendi_gap_search gap;
    if (!wendi_begin_gap_search(&gap, &carver->editor.mesh, from)) return false;
    gap.skips_baked_walls =
        wendi_side_vertex(&carver->editor.mesh, from) < carver->store.baked_vertices;
    while (wendi_next_gap(&gap, &carver->editor))
        if (mark_gap(carver, &gap)) return true;
    return false;
}

// Lists in `flood` the triangles whose circumcircles a wall enters, each by its side toward the
// wall. A narrow place that ends on the wall or passes through it starts at the far corner of one.
static void flood_facing(wendi_carver* carver, wendi_side wall) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_xy a = wendi_side_start(mesh, wall), b = wendi_side_end(mesh, wall);
    uint32_t *entries = carver->flood.items, count = 1;
    uint32_t most = wendi_min_u32(carver->flood.capacity, MAX_FACING);
    entries[0] = wall;
    for (uint32_t i = 0; i < count; i++)
        for (wendi_side side = wendi_next_side(entries[i]); side != entries[i];
             side = wendi_next_side(side)) {
            wendi_side other = wendi_across(mesh, side);
            if (other != WENDI_NONE && count < most &&
                wendi_circle_meets(wendi_circumcircle(mesh, other), a, b))
                entries[count++] = other;
        }
    carver->flood.count = count;
}

void wendi_list_facing_corners(wendi_carver* carver, wendi_side wall) {
    flood_facing(carver, wall);
    for (uint32_t i = 0; i < carver->flood.count; i++)
        wendi_list_corner(carver, wendi_side_vertex(&carver->editor.mesh,
                                                    wendi_previous_side(carver->flood.items[i])));
}

// Returns whether it changed the navmesh.
static bool refine_toward(wendi_carver* carver, wendi_side wall) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_spot a = wendi_side_spot(mesh, wall), b = wendi_side_spot(mesh, wendi_next_side(wall));
    flood_facing(carver, wall);
    for (uint32_t i = 0; i < carver->flood.count; i++) {
        wendi_side from = wendi_previous_side(carver->flood.items[i]);
        if (!wendi_has_foot(a, b, wendi_side_spot(mesh, from)) ||
            is_flat(carver, wendi_side_vertex(mesh, from)))
            continue;
        wendi_side first = wendi_first_side(mesh, from);
        if (wendi_across(mesh, first) == WENDI_NONE && wendi_sticks_out(mesh, first) &&
            refine_from(carver, from))
            return true;
    }
    return false;
}

static void look_for_slit(wendi_carver* carver, wendi_side wall) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_xy corner = wendi_side_start(mesh, wall);
    wendi_side last = wall;
    bool has_slit = false;
    for (wendi_side side; (side = wendi_turn_left(mesh, last)) != WENDI_NONE; last = side)
        has_slit |= wendi_xy_square(corner, wendi_side_end(mesh, side)) < SLIT_WIDTH * SLIT_WIDTH;
    if (!has_slit) return;
    uint32_t slot = wendi_cover_across(&carver->store, wall);
    if (!is_fresh(carver, slot))
        slot = wendi_cover_across(&carver->store, wendi_previous_side(last));
    if (is_fresh(carver, slot)) wendi_call_rough(carver, slot);
}

// Refines from the stretch of floor after a wall, going on from the side to `*reached` if that is
// still there. Returns whether it changed the navmesh.
static bool refine_stretch(wendi_carver* carver, wendi_side wall, uint32_t* reached) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_side side = *reached == WENDI_NONE ? WENDI_NONE : wall;
    while (side != WENDI_NONE && wendi_side_vertex(mesh, wendi_next_side(side)) != *reached)
        side = wendi_turn_left(mesh, side);
    if (side == WENDI_NONE && wendi_sticks_out(mesh, wall)) side = wall;
    for (; side != WENDI_NONE; side = wendi_turn_left(mesh, side)) {
        *reached = wendi_side_vertex(mesh, wendi_next_side(side));
        if (refine_from(carver, side)) return true;
    }
    return false;
}

// Calls `refine_stretch` or `refine_toward` on each stretch of floor round a vertex, until one of
// them changes the navmesh. Returns whether it did.
static bool refine_vertex(wendi_carver* carver, uint32_t vertex, uint32_t* reached) {
    const wendi_mesh_store* store = &carver->store;
    wendi_side first = wendi_fan_start(store, vertex), side = first;
    do {
        if (wendi_across(&carver->editor.mesh, side) == WENDI_NONE &&
            store->states[side >> 2].cover == WENDI_NONE) {
            if (reached ? refine_stretch(carver, side, reached)
                        : is_fresh(carver, wendi_cover_across(store, side)) &&
                              refine_toward(carver, side))
                return true;
            if (!reached) look_for_slit(carver, side);
        }
        side = wendi_twin(store, wendi_previous_side(side));
    } while (side != WENDI_NONE && side != first);
    return false;
}

void wendi_refine(wendi_carver* carver) {
    const wendi_mesh_store* store = &carver->store;
    for (uint32_t i = 0; i < carver->corners.count; i++) {
        uint32_t vertex = carver->corners.items[i], reached = WENDI_NONE;
        const wendi_added_vertex* added = wendi_added(store, vertex);
        if (added && (added->is_gone || added->is_flat)) continue;
        while (!store->is_full && refine_vertex(carver, vertex, &reached)) continue;
    }
    for (uint32_t i = 0; carver->fresh.count > 0 && i < carver->corners.count; i++) {
        const wendi_added_vertex* added = wendi_added(store, carver->corners.items[i]);
        if (added && added->is_gone) continue;
        while (!store->is_full && refine_vertex(carver, carver->corners.items[i], NULL)) continue;
    }
}
