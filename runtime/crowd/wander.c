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

// Whether a side with nothing across it is a tile's edge, and the floor that goes on is loaded.
static bool leads_on(const wendi_stepper* self, wendi_side side) {
    const wendi_land* land = &self->scene->land;
    wendi_xy middle = wendi_out_of_plot(self->plot, middle_of(self->mesh, side));
    return !wendi_plot_covers(land, self->plot, middle, 0) &&
           !wendi_lacks_tile(self->scene, wendi_cell_on_land(land, middle));
}

// Of the sides that the walker fits through, other than the one that it came in by. A dead end is
// seldom taken, and at the start neither is a side that lies behind.
static wendi_side choose_exit(const wendi_stepper* self, uint32_t triangle, wendi_side entry) {
    const wendi_navmesh* mesh = self->mesh;
    wendi_walker* walker = self->walker;
    wendi_xy centre = wendi_into_plot(self->plot, walker->position);
    wendi_side best = entry;
    double best_score = 0, width = 2.2 * walker->radius;
    for (wendi_side side = 4 * triangle; side < 4 * triangle + 3; side++) {
        wendi_side other = wendi_across(mesh, side);
        if (side == entry || (other == WENDI_NONE && !leads_on(self, side)) ||
            wendi_xy_square(wendi_side_start(mesh, side), wendi_side_end(mesh, side)) <
                width * width)
            continue;
        double score = 0.01 + wendi_random_unit(&walker->seed);
        if (other != WENDI_NONE && mesh->triangles[other >> 2].pocket & ~WENDI_MAY_LEAP) score /= 2;
        if (entry == WENDI_NONE && wendi_xy_dot(wendi_xy_sub(middle_of(mesh, side), centre),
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
wendi_exact wendi_wander_goal(const wendi_scene* scene, const wendi_plot* plot,
                              wendi_walker* walker) {
    wendi_stepper stepper;
    wendi_stepper_init(&stepper, scene, plot, walker, NULL, 0);
    wendi_find_walls(&stepper);
    const wendi_navmesh* mesh = stepper.mesh;
    const wendi_walk_query* query = &plot->query;
    wendi_footing at = wendi_walker_footing(plot, walker), goal = at;
    wendi_side entry = WENDI_NONE;
    double left = STROLL_SECONDS * walker->speed;
    for (uint32_t i = 0, triangle = stepper.triangle; i < MOST_TRIANGLES && left > 0; i++) {
        wendi_side exit = choose_exit(&stepper, triangle, entry);
        // In a dead end it walks on to the middle, and a later walk leads out.
        bool is_dead_end = exit == entry;
        wendi_xy from = wendi_side_start(mesh, 4 * triangle);
        wendi_xy to = is_dead_end
                          ? wendi_xy_lerp(from, middle_of(mesh, 4 * triangle + 1), 2.0 / 3)
                          : wendi_xy_lerp(wendi_side_start(mesh, exit), wendi_side_end(mesh, exit),
                                          0.3 + 0.4 * wendi_random_unit(&walker->seed));
        entry = is_dead_end ? WENDI_NONE : wendi_across(mesh, exit);
        // At a tile's edge it stops within the apron, and the next walk is in the tile beyond.
        if (!is_dead_end && entry == WENDI_NONE) {
            wendi_xy along = wendi_xy_sub(wendi_side_end(mesh, exit), wendi_side_start(mesh, exit));
            to = wendi_xy_step(to, wendi_xy_left(wendi_xy_unit(along)), WENDI_WALKER_SKIN);
        }
        left -= wendi_xy_distance(wendi_xy_of(at.point), to);
        at = wendi_follow_floor(query->ground, at, to, NULL, NULL);
        if (!is_closed(query, at)) {
            goal = at;
        } else if (i == 0) {
            to = wendi_stop_before_closed(query, stepper.patch, wendi_xy_of(goal.point), to, NULL);
            goal = wendi_follow_floor(query->ground, goal, to, NULL, NULL);
        }
        if (entry == WENDI_NONE) break;
        triangle = entry >> 2;
    }
    return wendi_chart_point(plot, goal.point);
}
