#include "runtime/walk/locate/trail.h"

static bool note_side(const wendi_navmesh* mesh, wendi_trail* trail, wendi_side exit) {
    if (trail->count > 0 && trail->sides[trail->count - 1] == wendi_across(mesh, exit)) {
        trail->count--;
        return true;
    }
    if (trail->count == trail->capacity) return false;
    trail->sides[trail->count++] = exit;
    return true;
}

// The side that `to` lies beyond and the line passes, or WENDI_NONE if `to` is in the triangle.
static wendi_side first_exit(const wendi_navmesh* mesh, wendi_place from, wendi_xy to) {
    wendi_side exit = WENDI_NONE;
    for (wendi_side side = 4 * from.triangle; side < 4 * from.triangle + 3; side++) {
        wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side);
        if (wendi_xy_turn(a, b, to) >= 0) continue;
        exit = side;
        if (wendi_xy_turn(from.point, to, a) <= 0 && wendi_xy_turn(from.point, to, b) > 0) break;
    }
    return exit;
}

static bool cuts_close(wendi_xy from, wendi_xy to, wendi_xy corner, double berth) {
    double ends = wendi_min_f64(wendi_xy_square(from, corner), wendi_xy_square(to, corner));
    return wendi_xy_square(corner, wendi_xy_nearest(from, to, corner)) <
           0.9 * wendi_min_f64(berth * berth, ends);
}

uint32_t wendi_cross_navmesh(const wendi_navmesh* mesh, wendi_place from, wendi_xy to,
                             wendi_trail* trail) {
    trail->width = 2.0 * WENDI_LATTICE_SIDE;
    wendi_side exit = first_exit(mesh, from, to);
    if (exit == WENDI_NONE) return from.triangle;
    wendi_xy right = wendi_side_start(mesh, exit), left = wendi_side_end(mesh, exit);
    if (trail->berth > 0 && (cuts_close(from.point, to, right, trail->berth) ||
                             cuts_close(from.point, to, left, trail->berth)))
        return WENDI_NONE;
    double narrowest = INFINITY;
    for (uint32_t step = 0; step < mesh->triangle_count; step++) {
        wendi_side entry = wendi_across(mesh, exit);
        if (entry == WENDI_NONE || (trail->sides && !note_side(mesh, trail, exit))) break;
        trail->steps++;
        narrowest = wendi_min_f64(narrowest, wendi_xy_square(right, left));
        wendi_xy apex = wendi_side_start(mesh, wendi_previous_side(entry));
        if (trail->berth > 0 && cuts_close(from.point, to, apex, trail->berth)) break;
        bool is_left = wendi_xy_turn(from.point, to, apex) > 0;
        *(is_left ? &left : &right) = apex;
        exit = is_left ? wendi_next_side(entry) : wendi_previous_side(entry);
        if (wendi_xy_turn(right, left, to) < 0) continue;
        trail->width = sqrt(narrowest);
        return entry >> 2;
    }
    return WENDI_NONE;
}
