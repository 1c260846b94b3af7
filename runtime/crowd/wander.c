// A random walk over the navmesh's triangles, whose forks are those of the medial axis. It turns
// back only at a dead end.
#include "runtime/crowd/crowd.h"

#include "platform/random.h"
#include "runtime/walk/locate/follow_floor.h"

#define STROLL_SECONDS 20.0

enum { MOST_TRIANGLES = 48 };

static wendi_xy middle_of(const wendi_navmesh* mesh, wendi_side side) {
    return wendi_xy_lerp(wendi_side_start(mesh, side), wendi_side_end(mesh, side), 0.5);
}

// Of the sides that the walker fits through, other than the one that it came in by. A dead end is
// seldom taken, and at the start neither is a side that lies behind.
static wendi_side choose_exit(const wendi_navmesh* mesh, wendi_walker* walker, uint32_t triangle,
                              wendi_side entry) {
    wendi_side best = entry;
    double best_score = 0, width = 2.2 * walker->radius;
    for (wendi_side side = 4 * triangle; side < 4 * triangle + 3; side++) {
        wendi_side other = wendi_across(mesh, side);
        if (side == entry || other == WENDI_NONE ||
            wendi_xy_square(wendi_side_start(mesh, side), wendi_side_end(mesh, side)) <
                width * width)
            continue;
        double score = 0.01 + wendi_random_unit(&walker->seed);
        if (mesh->triangles[other >> 2].pocket) score /= 2;
        if (entry == WENDI_NONE &&
            wendi_xy_dot(wendi_xy_sub(middle_of(mesh, side), walker->position),
                         wendi_widen(walker->velocity)) < 0)
            score /= 100;
        if (score <= best_score) continue;
        best_score = score;
        best = side;
    }
    return best;
}

static bool is_closed(const wendi_walk_query* query, wendi_footing at) {
    if (!query->prices.has_closed) return false;
    wendi_xy point = wendi_xy_of(at.point);
    uint32_t home = wendi_baked_triangle_at(query->ground, at.triangle, point);
    return wendi_cell_is_closed(query, wendi_patch_at(query->prices.areas, home, point));
}

// The walk may pass over closed floor, which the route will go round, but does not end on it.
wendi_exact wendi_wander_goal(const wendi_scene* scene, wendi_walker* walker) {
    wendi_stepper stepper;
    wendi_stepper_init(&stepper, scene, walker, NULL, 0);
    wendi_find_walls(&stepper);
    const wendi_navmesh* mesh = stepper.mesh;
    const wendi_walk_query* query = &scene->query;
    wendi_footing at = wendi_walker_footing(walker), goal = at;
    wendi_side entry = WENDI_NONE;
    double left = STROLL_SECONDS * walker->speed;
    for (uint32_t i = 0, triangle = stepper.triangle; i < MOST_TRIANGLES && left > 0; i++) {
        wendi_side exit = choose_exit(mesh, walker, triangle, entry);
        // In a dead end it walks on to the middle, and a later walk leads out.
        bool is_dead_end = exit == entry;
        wendi_xy from = wendi_side_start(mesh, 4 * triangle);
        wendi_xy to = is_dead_end
                          ? wendi_xy_lerp(from, middle_of(mesh, 4 * triangle + 1), 2.0 / 3)
                          : wendi_xy_lerp(wendi_side_start(mesh, exit), wendi_side_end(mesh, exit),
                                          0.3 + 0.4 * wendi_random_unit(&walker->seed));
        left -= wendi_xy_distance(wendi_xy_of(at.point), to);
        at = wendi_follow_floor(query->ground, at, to, NULL, NULL);
        if (!is_closed(query, at)) {
            goal = at;
        } else if (i == 0) {
            to = wendi_stop_before_closed(query, stepper.patch, walker->position, to, NULL);
            goal = wendi_follow_floor(query->ground, goal, to, NULL, NULL);
        }
        if (is_dead_end) break;
        entry = wendi_across(mesh, exit);
        triangle = entry >> 2;
    }
    return goal.point;
}
