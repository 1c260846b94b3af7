// Adds the outline's corners, splits the walls that it crosses, flips away the other sides that it
// crosses, and covers what is then inside. Only a crossing with a wall is ever rounded.
#include "runtime/walk/edit/carve.h"

#include "platform/random.h"
#include "runtime/walk/edit/gaps.h"

#include <string.h>

enum { MAX_FLIP_PASSES = 2048 };

// In `clear_of`, above the bits of the outline's sides.
#define NO_CROSSED_BORDER (1U << 31)

// In lattice units. A triangle thinner than this may have no room for a rounded point.
#define SLIVER_HEIGHT (WENDI_NAVMESH_ERROR + 1.0)

// Of the vertex that a side starts from.
WENDI_INLINE wendi_bearing side_bearing(wendi_carver* carver, wendi_side side) {
    return wendi_vertex_bearing(carver, wendi_side_vertex(&carver->editor.mesh, side));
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

// Adds those of the outline's corners that a triangle has. Its new parts wait for their turn.
static void add_corners(wendi_carver* carver, uint32_t triangle) {
    const wendi_outline* outline = carver->outline;
    wendi_bearing at[3];
    wendi_triangle_bearings(carver, triangle, at);
    if (at[0].outer & at[1].outer & at[2].outer) return;
    uint32_t within = at[0].inner & at[1].inner & at[2].inner;
    uint32_t left =
        wendi_all_sides(outline) & ~(within | within << 1 | within >> (outline->count - 1));
    wendi_xy places[3];
    wendi_triangle_places(&carver->editor.mesh, triangle, places);
    for (; left != 0; left &= left - 1) {
        wendi_spot corner = outline->points[wendi_lowest_bit(left)];
        wendi_xy to[3];
        for (uint32_t k = 0; k < 3; k++) to[k] = wendi_xy_sub(places[k], wendi_xy_at(corner));
        double a = wendi_xy_cross(to[0], to[1]), b = wendi_xy_cross(to[1], to[2]),
               c = wendi_xy_cross(to[2], to[0]), least = wendi_min_f64(a, wendi_min_f64(b, c));
        if (least < 0 || (a == 0) + (b == 0) + (c == 0) > 1) continue;
        split(carver, triangle, least > 0 ? WENDI_NONE : 4 * triangle + (b == 0) + 2U * (c == 0),
              corner);
        wendi_triangle_places(&carver->editor.mesh, triangle, places);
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
WENDI_INLINE uint32_t first_crossed(const wendi_outline* outline, wendi_xy a, wendi_xy b,
                                    uint32_t lines) {
    for (; lines != 0; lines &= lines - 1) {
        uint32_t line = wendi_lowest_bit(lines);
        double first = wendi_xy_turn(a, b, wendi_xy_at(outline->points[line])),
               second = wendi_xy_turn(a, b, wendi_xy_at(outline->points[line + 1]));
        if (first * second < 0) return line;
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
    side = wendi_clear_way(&carver->editor, side, spot);
    return side != WENDI_NONE && split(carver, side >> 2, side, spot);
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
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_side other = wendi_across(mesh, side), next = wendi_next_side(side);
    wendi_bearing from = side_bearing(carver, side), to = side_bearing(carver, next);
    if (from.outer & to.outer) return false;
    uint32_t line =
        first_crossed(carver->outline, wendi_side_start(mesh, side), wendi_side_start(mesh, next),
                      (from.inner & to.outer) | (from.outer & to.inner));
    if (line == WENDI_NONE) return false;
    carver->store.states[side >> 2].clear_of = 0;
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
    wendi_triangle_state* states = carver->store.states;
    for (bool has_changed = true; has_changed && !carver->store.is_full;) {
        uint32_t stuck = WENDI_NONE;
        has_changed = false;
        for (uint32_t i = 0; i < carver->chosen.count; i++) {
            uint32_t triangle = carver->chosen.items[i];
            if (states[triangle].clear_of == NO_CROSSED_BORDER) continue;
            states[triangle].clear_of = NO_CROSSED_BORDER;
            const wendi_side* across = carver->editor.triangles[triangle].across;
            for (uint32_t k = 0; k < 3; k++)
                has_changed |= !is_chosen(carver, across[k]) && is_chosen(carver, 4 * triangle) &&
                               split_border(carver, 4 * triangle + k, &stuck);
        }
        if (has_changed || stuck == WENDI_NONE) continue;
        for (uint32_t i = 0; i < carver->chosen.count; i++)
            states[carver->chosen.items[i]].clear_of = 0;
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
    wendi_side other = wendi_across(mesh, side);
    wendi_bearing near = side_bearing(carver, wendi_previous_side(side)),
                  far = side_bearing(carver, wendi_previous_side(other));
    bool is_cure = !(((near.inner & far.outer) | (near.outer & far.inner)) >> line & 1);
    if (!wendi_can_flip(mesh, side) || !(is_cure || wendi_random(seed) & 1)) return;
    if (carver->store.states[other >> 2].clear_of == UINT32_MAX)
        wendi_list_add(carver, &carver->flood, other >> 2);
    wendi_flip(&carver->editor, side);
    carver->editor.suspect_count = 0;
}

// The side by which a triangle's rim leaves the outline across `line`, or WENDI_NONE.
static wendi_side find_exit(wendi_carver* carver, uint32_t triangle, uint32_t line) {
    const wendi_navmesh_triangle* own = &carver->editor.triangles[triangle];
    wendi_bearing at[3];
    wendi_triangle_bearings(carver, triangle, at);
    uint32_t clear_of = UINT32_MAX;
    wendi_side exit = WENDI_NONE;
    for (uint32_t k = 2, next = 0; next < 3; k = next++) {
        uint32_t between = at[k].inner & at[next].outer;
        if ((between == 0) | ((at[k].outer & at[next].outer) != 0) ||
            !is_chosen(carver, own->across[k]))
            continue;
        uint32_t crossed = first_crossed(
            carver->outline, wendi_vertex_place(&carver->editor.mesh, own->corners[k]),
            wendi_vertex_place(&carver->editor.mesh, own->corners[next]), between);
        if (crossed == WENDI_NONE) continue;
        clear_of &= ~(1U << crossed);
        if (crossed == line) exit = 4 * triangle + k;
    }
    carver->store.states[triangle].clear_of = clear_of;
    return exit;
}

// One side of the outline after another. One that nothing crosses stays so. `flood` lists the
// triangles that are not known to be clear of all.
static void flip_crossings(wendi_carver* carver) {
    wendi_index_list* crossed = &carver->flood;
    const wendi_triangle_state* states = carver->store.states;
    crossed->count = carver->chosen.count;
    memcpy(crossed->items, carver->chosen.items, crossed->count * sizeof *crossed->items);
    uint64_t seed = 0;
    for (uint32_t line = 0, pass = 0; line < carver->outline->count && pass < MAX_FLIP_PASSES;
         pass++) {
        bool is_crossed = false;
        for (uint32_t i = 0; i < crossed->count && !carver->store.is_full;) {
            uint32_t triangle = crossed->items[i];
            wendi_side exit = states[triangle].clear_of >> line & 1
                                  ? WENDI_NONE
                                  : find_exit(carver, triangle, line);
            if (exit != WENDI_NONE) flip_crossing(carver, exit, line, &seed);
            is_crossed |= exit != WENDI_NONE;
            if (states[triangle].clear_of == UINT32_MAX)
                crossed->items[i] = crossed->items[--crossed->count];
            else
                i++;
        }
        line += !is_crossed;
    }
}

// False if a triangle was partly outside.
static bool cover_inside(wendi_carver* carver) {
    bool is_clean = true;
    for (uint32_t i = 0; i < carver->chosen.count; i++) {
        uint32_t triangle = carver->chosen.items[i];
        wendi_bearing at[3];
        wendi_triangle_bearings(carver, triangle, at);
        uint32_t inner = at[0].inner | at[1].inner | at[2].inner,
                 outer = at[0].outer | at[1].outer | at[2].outer;
        if (!is_chosen(carver, 4 * triangle) ||
            (outer != 0 && inner != wendi_all_sides(carver->outline)))
            continue;
        wendi_spot spots[3];
        wendi_triangle_spots(&carver->editor.mesh, triangle, spots);
        if (outer != 0 && !wendi_bearings_overlap(carver->outline, spots, at, 3)) continue;
        cover(carver, triangle);
        is_clean &= outer == 0;
    }
    return is_clean;
}

void wendi_carve(wendi_carver* carver, const wendi_ground* ground,
                 const wendi_obstacle_shape* shape, uint32_t slot, uint32_t from) {
    carver->outline = &carver->cuts[slot].outline;
    carver->slot = slot;
    memset(carver->known_vertices, 0xFF, sizeof carver->known_vertices);
    wendi_choose_triangles(carver, ground, shape, from);
    if (carver->chosen.count == 0) return;
    carver->cuts[slot].is_fresh = true;
    wendi_list_add(carver, &carver->fresh, slot);
    for (uint32_t i = 0; i < carver->chosen.count; i++)
        add_corners(carver, carver->chosen.items[i]);
    split_borders(carver);
    flip_crossings(carver);
    if (!cover_inside(carver)) wendi_call_rough(carver, slot);
    for (uint32_t i = 0; i < carver->chosen.count; i++)
        carver->store.states[carver->chosen.items[i]].is_chosen = false;
}
