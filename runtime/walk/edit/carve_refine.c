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
    if ((wall = wendi_clear_way(editor, wall, spot)) == WENDI_NONE) {
        blame_fold(carver, gap);
        return false;
    }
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

// Marks one narrow place of a corner by way of one triangle, and returns whether the navmesh may
// have changed. The baker marked those between its own corners and walls.
WENDI_INLINE bool mark_a_gap(wendi_carver* carver, wendi_gap_search* gap, uint32_t vertex) {
    gap->skips_baked_walls = vertex < carver->store.baked_vertices;
    while (wendi_next_gap(gap, &carver->editor))
        if (mark_gap(carver, gap) || carver->store.is_full) return true;
    return false;
}

// Whether a segment enters a triangle's circumcircle, and does not just touch it.
WENDI_INLINE bool meets_circle(const wendi_navmesh* mesh, uint32_t triangle, wendi_xy a,
                               wendi_xy b) {
    wendi_xy at[3];
    wendi_triangle_places(mesh, triangle, at);
    wendi_xy across = wendi_antipode(wendi_xy_sub(at[1], at[0]), wendi_xy_sub(at[2], at[0])),
             centre = wendi_xy_step(at[0], across, 0.5);
    return wendi_xy_square(centre, wendi_xy_nearest(a, b, centre)) <
           wendi_xy_dot(across, across) * (0.25 - 0.25e-12);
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
            if (other != WENDI_NONE && count < most && meets_circle(mesh, other >> 2, a, b))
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
    wendi_xy a = wendi_side_start(mesh, wall), b = wendi_side_end(mesh, wall);
    flood_facing(carver, wall);
    for (uint32_t i = 0; i < carver->flood.count; i++) {
        wendi_side from = wendi_previous_side(carver->flood.items[i]);
        uint32_t vertex = wendi_side_vertex(mesh, from);
        wendi_xy corner = wendi_vertex_place(mesh, vertex), start = wendi_xy_sub(a, corner),
                 end = wendi_xy_sub(b, corner);
        wendi_gap_search gap;
        if (wendi_min_f64(wendi_foot_within(start, end), wendi_xy_cross(start, end)) <= 0 ||
            is_flat(carver, vertex) || !wendi_begin_gap_search_at(&gap, mesh, from))
            continue;
        wendi_side first = wendi_first_side(mesh, from), last;
        if (wendi_across(mesh, first) == WENDI_NONE && wendi_sticks_out(mesh, first, &last) &&
            mark_a_gap(carver, &gap, vertex))
            return true;
    }
    return false;
}

// Returns the wall that ends the stretch of floor after another.
static wendi_side look_for_slit(wendi_carver* carver, wendi_side wall) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_xy corner = wendi_side_start(mesh, wall);
    wendi_side last = wall;
    bool has_slit = false;
    for (wendi_side side; (side = wendi_turn_left(mesh, last)) != WENDI_NONE; last = side)
        has_slit |= wendi_xy_square(corner, wendi_vertex_place(mesh, wendi_apex(mesh, last))) <
                    SLIT_WIDTH * SLIT_WIDTH;
    last = wendi_previous_side(last);
    if (!has_slit) return last;
    uint32_t slot = wendi_cover_across(&carver->store, wall);
    if (!is_fresh(carver, slot)) slot = wendi_cover_across(&carver->store, last);
    if (is_fresh(carver, slot)) wendi_call_rough(carver, slot);
    return last;
}

// Refines from the stretch of floor after a wall, going on from the side to `*reached` if that is
// still there. Returns the wall that ends it, or WENDI_NONE if it changed the navmesh.
static wendi_side refine_stretch(wendi_carver* carver, wendi_side wall, uint32_t* reached) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    uint32_t vertex = wendi_side_vertex(mesh, wall);
    wendi_side side = *reached == WENDI_NONE ? WENDI_NONE : wall;
    while (side != WENDI_NONE && wendi_side_vertex(mesh, wendi_next_side(side)) != *reached)
        side = wendi_turn_left(mesh, side);
    if (side == WENDI_NONE) {
        if (!wendi_sticks_out(mesh, wall, &side)) return wendi_previous_side(side);
        side = wall;
    }
    uint32_t next = wendi_side_vertex(mesh, wendi_next_side(side));
    wendi_xy corner = wendi_vertex_place(mesh, vertex),
             start = wendi_xy_sub(wendi_vertex_place(mesh, next), corner);
    for (;;) {
        uint32_t after = wendi_apex(mesh, side);
        wendi_side left = wendi_turn_left(mesh, side);
        wendi_xy end = wendi_xy_sub(wendi_vertex_place(mesh, after), corner);
        wendi_gap_search gap;
        if (wendi_begin_gap_search(&gap, side, corner, start, end) &&
            mark_a_gap(carver, &gap, vertex)) {
            *reached = next;
            return WENDI_NONE;
        }
        if (left == WENDI_NONE) return wendi_previous_side(side);
        side = left;
        next = after;
        start = end;
    }
}

// Calls `refine_stretch` or `refine_toward` on each stretch of floor round a vertex, until one of
// them changes the navmesh. Returns whether it did.
static bool refine_vertex(wendi_carver* carver, uint32_t vertex, uint32_t* reached) {
    wendi_mesh_store* store = &carver->store;
    wendi_side first = wendi_fan_start(store, vertex), side = first;
    do {
        wendi_side last = wendi_previous_side(side);
        if (wendi_across(&carver->editor.mesh, side) == WENDI_NONE &&
            store->states[side >> 2].cover == WENDI_NONE) {
            if (!reached && is_fresh(carver, wendi_cover_across(store, side)) &&
                refine_toward(carver, side))
                return true;
            last = reached ? refine_stretch(carver, side, reached) : look_for_slit(carver, side);
            if (last == WENDI_NONE) return true;
        }
        side = wendi_twin(store, last);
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
