// Adds the outline's corners, splits the walls that it crosses, flips away the other sides that it
// crosses, and covers what is then inside. Only a crossing with a wall is ever rounded.
#include "runtime/walk/edit/carve.h"

#include "platform/random.h"
#include "runtime/walk/edit/gaps.h"

#include <string.h>

enum { MAX_FLIP_PASSES = 2048 };

// In lattice units. A triangle thinner than this may have no room for a rounded point.
#define SLIVER_HEIGHT (WENDI_NAVMESH_ERROR + 1.0)

// Of the vertex that a side starts from.
WENDI_INLINE wendi_bearing side_bearing(wendi_carver* carver, wendi_side side) {
    uint32_t vertex = wendi_side_vertex(&carver->editor.mesh, side),
             place = vertex % WENDI_KNOWN_BEARINGS;
    if (carver->known_vertices[place] != vertex) {
        carver->known_vertices[place] = vertex;
        carver->known_bearings[place] =
            wendi_bearing_of(carver->outline, carver->editor.vertices[vertex].spot);
    }
    return carver->known_bearings[place];
}

WENDI_INLINE bool is_chosen(const wendi_carver* carver, wendi_side side) {
    return side != WENDI_NONE && carver->store.states[side >> 2].is_chosen;
}

// Splits a chosen triangle at one of its sides, or else inside, and lists its new parts as chosen.
static bool split(wendi_carver* carver, uint32_t triangle, wendi_side side, wendi_spot spot) {
    const wendi_mesh_store* store = &carver->store;
    uint32_t first = store->states[store->first_head + store->unused].next;
    const uint32_t parts[2] = {first, store->states[first].next}; // the pool hands them out next
    uint32_t spare = store->free.triangles;
    uint32_t vertex = side == WENDI_NONE ? wendi_split_triangle(&carver->editor, triangle, spot)
                                         : wendi_split_side(&carver->editor, side, spot);
    carver->editor.suspect_count = 0;
    if (vertex == WENDI_NONE) return false;
    wendi_doubt_vertex(carver, vertex);
    for (uint32_t i = 0; i < 2 && i < spare - store->free.triangles; i++)
        if (is_chosen(carver, 4 * parts[i])) wendi_list_add(carver, &carver->chosen, parts[i]);
    return true;
}

// On every storey that has it.
static void add_corner(wendi_carver* carver, wendi_spot corner) {
    for (uint32_t i = 0; i < carver->chosen.count; i++) {
        uint32_t triangle = carver->chosen.items[i], touched = 0, k = 0;
        wendi_side side = WENDI_NONE;
        wendi_spot spots[3];
        wendi_triangle_spots(&carver->editor.mesh, triangle, spots);
        for (; k < 3; k++) {
            int64_t turn = wendi_turn(spots[k], spots[wendi_next_corner(k)], corner);
            if (turn < 0) break;
            touched += turn == 0;
            side = turn == 0 ? 4 * triangle + k : side;
        }
        if (k == 3 && touched < 2) split(carver, triangle, side, corner);
    }
}

static void cover(wendi_carver* carver, uint32_t triangle) {
    if (wendi_store_can_save(&carver->store, 0))
        wendi_cover_triangle(&carver->store, triangle, carver->slot);
}

static bool is_sliver(const wendi_carver* carver, uint32_t triangle) {
    wendi_spot spots[3];
    wendi_triangle_spots(&carver->editor.mesh, triangle, spots);
    double longest = 0;
    for (uint32_t k = 0; k < 3; k++)
        longest =
            wendi_max_f64(longest, wendi_spot_distance(spots[k], spots[wendi_next_corner(k)]));
    return (double)wendi_turn(spots[0], spots[1], spots[2]) < SLIVER_HEIGHT * longest;
}

// Of the outline's sides in `lines`, the first that a side between two of their lines' bands really
// crosses; else WENDI_NONE.
WENDI_INLINE uint32_t first_crossed(const wendi_carver* carver, wendi_side side, uint32_t lines) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    for (; lines != 0; lines &= lines - 1) {
        uint32_t line = wendi_lowest_bit(lines);
        wendi_spot a = wendi_side_spot(mesh, side),
                   b = wendi_side_spot(mesh, wendi_next_side(side));
        int64_t first = wendi_turn(a, b, carver->outline->points[line]),
                second = wendi_turn(a, b, carver->outline->points[line + 1]);
        if (first != 0 && second != 0 && (first ^ second) < 0) return line;
    }
    return WENDI_NONE;
}

static wendi_xy crossing(const wendi_carver* carver, uint32_t line, const wendi_xy wall[2]) {
    wendi_xy p = wendi_xy_at(carver->outline->points[line]),
             q = wendi_xy_at(carver->outline->points[line + 1]);
    double start = wendi_xy_turn(p, q, wall[0]), end = wendi_xy_turn(p, q, wall[1]);
    double fraction = start == end ? 0 : wendi_min_f64(wendi_max_f64(start / (start - end), 0), 1);
    return wendi_xy_lerp(wall[0], wall[1], fraction);
}

static bool clear_and_split(wendi_carver* carver, wendi_side side, wendi_spot spot) {
    wendi_editor* editor = &carver->editor;
    wendi_side twin = wendi_twin(&carver->store, side);
    if (twin != WENDI_NONE && wendi_clear_way(editor, twin, spot, true) == WENDI_NONE) return false;
    side = wendi_clear_way(editor, side, spot, false);
    if (side == WENDI_NONE) return false;
    if (twin != WENDI_NONE) wendi_clear_way(editor, twin, spot, false);
    return split(carver, side >> 2, side, spot);
}

// A needle on one side of a wall may have no room for the nearest spot, but leaves some for
// another.
static bool split_near(wendi_carver* carver, wendi_side side, uint32_t line) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_xy wall[2];
    wendi_line_of(carver, side, wall);
    if (clear_and_split(carver, side, wendi_nearest_spot(crossing(carver, line, wall))))
        return true;
    wall[0] = wendi_side_start(mesh, side);
    wall[1] = wendi_side_end(mesh, side);
    wendi_xy at = crossing(carver, line, wall);
    for (int32_t i = 0; i < 4 && !carver->store.is_full; i++) {
        wendi_spot spot = {(int32_t)floor(at.x) + i % 2, (int32_t)floor(at.y) + i / 2};
        wendi_bearing bearing = wendi_bearing_of(carver->outline, spot);
        if (!((bearing.inner | bearing.outer) >> line & 1) && clear_and_split(carver, side, spot))
            return true;
    }
    return false;
}

// The chosen triangles' border is walls, and on a slope the sides where the obstacle's heights end.
// Returns whether it changed the triangle. `*stuck` becomes a sliver that has no room for a split.
static bool split_border(wendi_carver* carver, wendi_side side, uint32_t* stuck) {
    wendi_bearing from = side_bearing(carver, side),
                  to = side_bearing(carver, wendi_next_side(side));
    wendi_side other = wendi_across(&carver->editor.mesh, side);
    if (from.outer & to.outer || is_chosen(carver, other)) return false;
    uint32_t line = first_crossed(carver, side, (from.inner & to.outer) | (from.outer & to.inner));
    if (line == WENDI_NONE) return false;
    if (split_near(carver, side, line)) return true;
    if (is_sliver(carver, side >> 2))
        *stuck = side >> 2;
    else if (other != WENDI_NONE && is_sliver(carver, other >> 2))
        *stuck = other >> 2;
    return false;
}

// A sliver is covered whole only once nothing can be split. Its sides are then borders, which it
// leaves no room to split either.
static void split_borders(wendi_carver* carver) {
    for (bool has_changed = true; has_changed && !carver->store.is_full;) {
        uint32_t stuck = WENDI_NONE;
        has_changed = false;
        for (uint32_t i = 0; i < carver->chosen.count; i++)
            for (wendi_side side = 4 * carver->chosen.items[i];
                 (side & 3) < 3 && is_chosen(carver, side); side++)
                has_changed |= split_border(carver, side, &stuck);
        if (has_changed || stuck == WENDI_NONE) continue;
        cover(carver, stuck);
        // It may reach far along another obstacle, and would be a wall of its own once that is
        // gone.
        wendi_call_rough(carver, carver->slot);
        has_changed = true;
    }
}

// Sloan's method, but a flip that leaves a crossing is only taken by chance, so as not to cycle.
static void flip_crossing(wendi_carver* carver, wendi_side side, uint32_t line, uint64_t* seed) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_bearing near = side_bearing(carver, wendi_previous_side(side)),
                  far = side_bearing(carver, wendi_previous_side(wendi_across(mesh, side)));
    bool is_cure = !(((near.inner & far.outer) | (near.outer & far.inner)) >> line & 1);
    if (wendi_can_flip(mesh, side) && (is_cure || wendi_random(seed) & 1))
        wendi_flip(&carver->editor, side);
    carver->editor.suspect_count = 0;
}

// The side by which a triangle's rim leaves the outline across `line`, or WENDI_NONE.
static wendi_side find_exit(wendi_carver* carver, uint32_t triangle, uint32_t line) {
    wendi_triangle_state* state = &carver->store.states[triangle];
    wendi_side exit = WENDI_NONE, side = 4 * triangle + 2;
    wendi_bearing from = side_bearing(carver, side);
    state->clear_of = UINT32_MAX;
    for (wendi_side next = 4 * triangle; (next & 3) < 3; side = next++) {
        wendi_bearing to = side_bearing(carver, next);
        uint32_t between = from.outer & to.outer ? 0 : from.inner & to.outer;
        from = to;
        uint32_t crossed = first_crossed(carver, side, between);
        if (crossed == WENDI_NONE || !is_chosen(carver, wendi_across(&carver->editor.mesh, side)))
            continue;
        state->clear_of &= ~(1U << crossed);
        if (crossed == line) exit = side;
    }
    return exit;
}

// One side of the outline after another. One that nothing crosses stays so.
static void flip_crossings(wendi_carver* carver) {
    uint64_t seed = 0;
    for (uint32_t line = 0, pass = 0;
         line < carver->outline->count && pass < MAX_FLIP_PASSES && !carver->store.is_full;
         pass++) {
        bool is_crossed = false;
        for (uint32_t i = 0; i < carver->chosen.count; i++) {
            if (carver->store.states[carver->chosen.items[i]].clear_of >> line & 1) continue;
            wendi_side exit = find_exit(carver, carver->chosen.items[i], line);
            if (exit == WENDI_NONE) continue;
            flip_crossing(carver, exit, line, &seed);
            is_crossed = true;
        }
        line += !is_crossed;
    }
}

// False if a triangle was partly outside.
static bool cover_inside(wendi_carver* carver) {
    bool is_clean = true;
    for (uint32_t i = 0; i < carver->chosen.count; i++) {
        uint32_t triangle = carver->chosen.items[i], inner = 0, outer = 0;
        for (wendi_side side = 4 * triangle; (side & 3) < 3; side++) {
            inner |= side_bearing(carver, side).inner;
            outer |= side_bearing(carver, side).outer;
        }
        if (!is_chosen(carver, 4 * triangle) ||
            (outer != 0 && inner + 1 != 1U << carver->outline->count))
            continue;
        wendi_spot spots[3];
        wendi_triangle_spots(&carver->editor.mesh, triangle, spots);
        if (outer != 0 && !wendi_outline_overlaps(carver->outline, spots, 3)) continue;
        cover(carver, triangle);
        is_clean &= outer == 0;
    }
    return is_clean;
}

void wendi_carve(wendi_carver* carver, const wendi_ground* ground,
                 const wendi_obstacle_shape* shape, uint32_t slot, uint32_t from) {
    const wendi_outline* outline = carver->outline = &carver->cuts[slot].outline;
    carver->slot = slot;
    wendi_choose_triangles(carver, ground, shape, from);
    if (carver->chosen.count == 0) return;
    carver->cuts[slot].is_fresh = true;
    wendi_list_add(carver, &carver->fresh, slot);
    memset(carver->known_vertices, 0xFF, sizeof carver->known_vertices);
    for (uint32_t i = 0; i < outline->count; i++) add_corner(carver, outline->points[i]);
    split_borders(carver);
    flip_crossings(carver);
    if (!cover_inside(carver)) wendi_call_rough(carver, slot);
    for (uint32_t i = 0; i < carver->chosen.count; i++)
        carver->store.states[carver->chosen.items[i]].is_chosen = false;
}
