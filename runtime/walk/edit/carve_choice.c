// The floor knows heights and the navmesh does not, so the way to an obstacle's triangles leads
// from the floor's grid to the baked navmesh, and from there to the overlay's.
#include "runtime/walk/edit/anchors.h"
#include "runtime/walk/edit/carve.h"

#include <string.h>

enum { KNOWN_FLOORS = 64 };

typedef struct choice {
    wendi_carver* carver;
    const wendi_ground* ground;
    const wendi_obstacle_shape* shape;
    uint32_t from;
} choice;

void wendi_learn_bearing(wendi_carver* carver, uint32_t vertex) {
    uint32_t place = vertex % WENDI_KNOWN_BEARINGS, spare = place + WENDI_KNOWN_BEARINGS;
    wendi_bearing bearing =
        carver->known_vertices[spare] == vertex
            ? carver->known_bearings[spare]
            : wendi_bearing_of(carver->outline, carver->editor.vertices[vertex].spot);
    carver->known_vertices[spare] = carver->known_vertices[place];
    carver->known_bearings[spare] = carver->known_bearings[place];
    carver->known_vertices[place] = vertex;
    carver->known_bearings[place] = bearing;
}

static void choose(const choice* state, uint32_t triangle) {
    wendi_mesh_store* store = &state->carver->store;
    uint32_t cover = store->states[triangle].cover;
    if (store->states[triangle].is_chosen || !wendi_store_can_save(store, 0)) return;
    if (cover == state->from) {
        wendi_triangle_state* chosen = wendi_save_triangle(store, triangle);
        chosen->is_chosen = true;
        chosen->clear_of = 0;
        wendi_list_add(state->carver, &state->carver->chosen, triangle);
    } else if (cover != WENDI_NONE && cover != state->carver->slot) {
        wendi_save_triangle(store, store->first_head + cover)->is_shared = true;
        state->carver->has_met_another = true;
    }
}

// The part of a floor triangle that the obstacle blocks.
static void clip_floor(const choice* state, uint32_t index, wendi_clipped* piece) {
    const wendi_floor* floor = &state->ground->floor;
    const wendi_outline* outline = state->carver->outline;
    wendi_spot spots[3];
    piece->count = 0;
    uint32_t below = 0, above = 0;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_floor_vertex corner = floor->vertices[wendi_floor_corner(floor, index, k)];
        spots[k] = corner.spot;
        below += corner.height < state->shape->lowest;
        above += corner.height > state->shape->highest;
    }
    uint32_t cutting;
    if (below == 3 || above == 3 || !wendi_outline_cuts(outline, spots, &cutting)) return;
    state->carver->rim_floors += (cutting | below | above) != 0;
    for (; piece->count < 3; piece->count++)
        piece->points[piece->count] =
            wendi_floor_point(floor, wendi_floor_corner(floor, index, piece->count));
    if (below) wendi_clip(piece, (wendi_exact){{0, 0, 1}}, state->shape->lowest);
    if (above) wendi_clip(piece, (wendi_exact){{0, 0, -1}}, -state->shape->highest);
    for (; cutting != 0 && piece->count > 0; cutting &= cutting - 1) {
        uint32_t side = wendi_lowest_bit(cutting);
        wendi_xy from = wendi_xy_at(outline->points[side]);
        wendi_xy inward = wendi_xy_left(wendi_xy_sub(wendi_xy_at(outline->points[side + 1]), from));
        wendi_clip(piece, (wendi_exact){{inward.x, inward.y, 0}}, wendi_xy_dot(inward, from));
    }
}

// Whether some of a piece is beyond a side, or within the navmesh's error of that.
static bool reaches_past(const wendi_clipped* piece, wendi_xy a, wendi_xy b) {
    double most = (WENDI_NAVMESH_ERROR + 1) * wendi_xy_distance(a, b);
    for (uint32_t i = 0; i < piece->count; i++)
        if (wendi_xy_turn(a, b, wendi_xy_of(piece->points[i])) < most) return true;
    return false;
}

static void choose_under(const choice* state, uint32_t floor_triangle) {
    wendi_carver* carver = state->carver;
    const wendi_navmesh* mesh = &carver->editor.mesh;
    wendi_mesh_store* store = &carver->store;
    wendi_clipped piece;
    clip_floor(state, floor_triangle, &piece);
    if (piece.count == 0) return;
    wendi_xy centre = {0, 0};
    for (uint32_t i = 0; i < piece.count; i++)
        centre = wendi_xy_step(centre, wendi_xy_of(piece.points[i]), 1.0 / piece.count);
    uint32_t visit = ++carver->visit;
    wendi_xy middle = wendi_floor_centre(&state->ground->floor, floor_triangle);
    uint32_t home =
                 wendi_store_locate(store, wendi_floor_home(state->ground, floor_triangle), middle),
             seed = wendi_store_walk(store, home, middle, centre);
    store->states[seed].visit = visit;
    carver->flood.items[0] = seed;
    for (carver->flood.count = 1; carver->flood.count > 0;) {
        uint32_t triangle = carver->flood.items[--carver->flood.count];
        wendi_spot spots[4];
        wendi_triangle_spots(mesh, triangle, spots);
        wendi_bearing bearings[4];
        wendi_triangle_bearings(carver, triangle, bearings);
        spots[3] = spots[0];
        bearings[3] = bearings[0];
        if (triangle != seed || wendi_bearings_overlap(carver->outline, spots, bearings, 3))
            choose(state, triangle);
        for (uint32_t k = 0; k < 3; k++) {
            if (bearings[k].outer & bearings[k + 1].outer) continue;
            wendi_side other = wendi_twin(store, 4 * triangle + k);
            if (other == WENDI_NONE || store->states[other >> 2].visit == visit ||
                !reaches_past(&piece, wendi_xy_at(spots[k]), wendi_xy_at(spots[k + 1])) ||
                !wendi_bearings_overlap(carver->outline, spots + k, bearings + k, 2))
                continue;
            store->states[other >> 2].visit = visit;
            wendi_list_add(carver, &carver->flood, other >> 2);
        }
    }
}

void wendi_choose_triangles(wendi_carver* carver, const wendi_ground* ground,
                            const wendi_obstacle_shape* shape, uint32_t from) {
    const choice state = {carver, ground, shape, from};
    const wendi_floor* floor = &ground->floor;
    const wendi_cell_grid* grid = &floor->grid;
    wendi_spot low = carver->outline->low, high = carver->outline->high;
    uint32_t first_x = wendi_cell_along(grid, 0, low.x), last_x = wendi_cell_along(grid, 0, high.x);
    const wendi_storey* storeys = carver->storeys.entries;
    uint8_t lowest = wendi_storey_at(&carver->storeys, shape->lowest),
            highest = wendi_storey_at(&carver->storeys, shape->highest);
    uint32_t known[KNOWN_FLOORS]; // as several cells list the same triangle
    memset(known, 0xFF, sizeof known);
    carver->chosen.count = carver->rim_floors = 0;
    carver->has_met_another = false;
    for (uint32_t y = wendi_cell_along(grid, 1, low.y); y <= wendi_cell_along(grid, 1, high.y);
         y++) {
        uint32_t row = y * grid->counts[0], end = wendi_cell_start(floor, row + last_x + 1);
        for (uint32_t i = wendi_cell_start(floor, row + first_x); i < end; i++) {
            if (storeys[i].high < lowest || storeys[i].low > highest) continue;
            uint32_t triangle = wendi_cell_triangle(floor, i);
            if (known[triangle % KNOWN_FLOORS] != triangle) choose_under(&state, triangle);
            known[triangle % KNOWN_FLOORS] = triangle;
        }
    }
}
