#include "runtime/walk/query/touching.h"

enum { MOST_FLOORS = 5 };

// In lattice units: how far rounding can put a point of a wall from it, along the ground and up.
#define ON_WALL 1.0
#define SAME_HEIGHT (2.0 * WENDI_FLOOR_MARGIN)

// A corner counts for the wall that starts there, so each floor has one such triangle.
static bool has_wall_at(const wendi_floor* floor, uint32_t index, wendi_xy point) {
    wendi_floor_triangle triangle = wendi_floor_triangle_at(floor, index);
    for (uint32_t k = 0; k < 3; k++) {
        if (triangle.neighbours[k] != WENDI_NONE) continue;
        wendi_xy a = wendi_xy_at(floor->vertices[triangle.corners[k]].spot),
                 b = wendi_xy_at(floor->vertices[triangle.corners[wendi_next_corner(k)]].spot);
        if (wendi_xy_square(point, wendi_xy_nearest(a, b, point)) <= ON_WALL * ON_WALL &&
            wendi_xy_square(point, b) > ON_WALL * ON_WALL)
            return true;
    }
    return false;
}

static bool is_on_a_side(const wendi_floor* floor, wendi_footing footing) {
    for (uint32_t k = 0; k < 3; k++) {
        wendi_xy
            a = wendi_xy_at(floor->vertices[wendi_floor_corner(floor, footing.triangle, k)].spot),
            b = wendi_xy_at(
                floor->vertices[wendi_floor_corner(floor, footing.triangle, wendi_next_corner(k))]
                    .spot);
        if (wendi_xy_turn(a, b, wendi_xy_of(footing.point)) <=
            ON_WALL * (fabs(b.x - a.x) + fabs(b.y - a.y)))
            return true;
    }
    return false;
}

// The same list, whichever of them `end` is on.
static uint32_t list_stands(const wendi_walk_query* query, const wendi_stand* end,
                            wendi_stand stands[MOST_FLOORS]) {
    const wendi_floor* floor = &query->ground->floor;
    uint32_t count = 0;
    if (query->radius <= WENDI_WALK_SLACK && !end->was_moved && is_on_a_side(floor, end->footing)) {
        wendi_xy point = wendi_xy_of(end->footing.point);
        uint32_t cell = wendi_grid_cell(&floor->grid, point.x, point.y),
                 last = wendi_cell_start(floor, cell + 1);
        for (uint32_t i = wendi_cell_start(floor, cell); i < last && count < MOST_FLOORS; i++) {
            wendi_footing footing = {end->footing.point, wendi_cell_triangle(floor, i)};
            count += has_wall_at(floor, footing.triangle, point) &&
                     fabs(wendi_floor_height(floor, footing.triangle, point.x, point.y) -
                          footing.point.at[2]) <= SAME_HEIGHT &&
                     wendi_stand_at(query, footing, &stands[count]);
        }
    }
    if (count > 1) return count;
    stands[0] = *end;
    return 1;
}

// How far one end sees toward the other.
static double view_toward(const wendi_walk_query* query, const wendi_stand* from,
                          const wendi_stand* to) {
    wendi_probe probe = wendi_probe_from(query, from, to->point, 0);
    wendi_probe_advance(&probe);
    return wendi_xy_distance(from->point, probe.to);
}

bool wendi_choose_floors(const wendi_walk_query* query, wendi_stand* start, wendi_stand* goal,
                         uint32_t* tried) {
    wendi_stand starts[MOST_FLOORS], goals[MOST_FLOORS];
    uint32_t start_count = list_stands(query, start, starts),
             goal_count = list_stands(query, goal, goals), chosen = 0;
    double best = -1;
    for (uint32_t i = 0; i < start_count; i++)
        for (uint32_t j = 0; j < goal_count; j++) {
            uint32_t bit = 1U << (MOST_FLOORS * i + j);
            if (*tried & bit || !wendi_may_connect(query, &starts[i], &goals[j])) continue;
            double view = (start_count > 1 ? view_toward(query, &starts[i], &goals[j]) : 0) +
                          (goal_count > 1 ? view_toward(query, &goals[j], &starts[i]) : 0);
            if (view <= best) continue;
            best = view;
            chosen = bit;
            *start = starts[i];
            *goal = goals[j];
        }
    *tried |= chosen;
    return chosen != 0;
}
