// Follows a walker that the game has moved.
#include "runtime/crowd/lodging.h"
#include "runtime/walk/locate/follow_floor.h"

// In radii: a walker that is placed further than this from where it was has been teleported.
#define LONGEST_MOVE 16.0

// Moves the end of a probe off any wall that it is on. False in a sharp corner.
static bool step_off_walls(wendi_probe* probe) {
    for (uint32_t tries = 0; tries < 3; tries++) {
        probe->from = wendi_settle_in(probe->mesh, probe->triangle, probe->to);
        probe->radius = WENDI_WALKER_SKIN / 2;
        if (!wendi_probe_nearest(probe)) return true;
        probe->to =
            wendi_xy_step(probe->from, wendi_away_from_wall(probe, probe->from), WENDI_WALKER_SKIN);
        probe->radius = 0;
        wendi_probe_advance(probe);
    }
    return false;
}

// By way of the floor that it is on, so that on the border of two it keeps its own.
static bool walk_to(const wendi_plot* plot, wendi_walker* walker, wendi_exact to) {
    const wendi_ground* ground = plot->query.ground;
    wendi_probe probe = {.mesh = &ground->mesh, .triangle = walker->baked_triangle};
    const wendi_xy stops[3] = {wendi_into_plot(plot, wendi_widen(walker->anchor)),
                               wendi_into_plot(plot, walker->position),
                               wendi_into_plot(plot, wendi_xy_of(to))};
    for (uint32_t i = 0; i < 2; i++) {
        probe.from = wendi_settle_in(probe.mesh, probe.triangle, stops[i]);
        probe.to = stops[i + 1];
        if (wendi_probe_advance(&probe) && wendi_xy_distance(probe.to, stops[2]) > walker->radius)
            return false;
    }
    if (!step_off_walls(&probe)) return false;
    wendi_footing footing = wendi_walker_footing(plot, walker);
    footing.point.at[0] = probe.to.x;
    footing.point.at[1] = probe.to.y;
    if (!(walker->flags & WENDI_ON_PLAIN))
        footing =
            wendi_follow_floor(ground, wendi_walker_footing(plot, walker), probe.to, NULL, NULL);
    if (fabs(footing.point.at[2] - to.at[2]) * ground->lattice.unit >
        ground->record->agent_height / 2)
        return false;
    wendi_put_walker(plot, walker, footing, probe.triangle);
    return true;
}

static bool move_on_floor(const wendi_land* land, wendi_walker* walker, wendi_lodging* lodging,
                          wend_vec3 position, float snap) {
    wendi_exact to = wendi_onto_chart(&land->chart, position);
    wendi_plot plot;
    if (wendi_xy_distance(walker->position, wendi_xy_of(to)) > LONGEST_MOVE * walker->radius)
        return false;
    if (wendi_open_lodging(land, walker, lodging, &plot) &&
        wendi_plot_covers(land, &plot, wendi_xy_of(to), WENDI_WALKER_SKIN))
        return walk_to(&plot, walker, to);
    // If that was through a wall, it will lose sight of its route.
    return wendi_drop_walker(land, walker, lodging, position, 0, snap);
}

// Returns false if the walker has strayed so far that it is no longer on its link.
static bool move_on_link(const wendi_land* land, wendi_walker* walker, wendi_lodging* lodging,
                         wend_vec3 position, float snap) {
    wendi_exact to = wendi_onto_chart(&land->chart, position);
    wendi_exact end = wendi_exact_of_floats(walker->link_end);
    double left = wendi_exact_distance(to, end);
    if (left >
        wendi_exact_distance(wendi_walker_point(walker), end) + LONGEST_MOVE * walker->radius)
        return false;
    if (left <= walker->radius) {
        wendi_plot plot;
        wendi_open_lodging(land, walker, lodging, &plot);
        wendi_leave_link(&plot, walker);
        move_on_floor(land, walker, lodging, position, snap);
        return true;
    }
    walker->position = wendi_xy_of(to);
    walker->height = (float)to.at[2];
    return true;
}

bool wendi_move_walker(const wendi_land* land, wendi_walker* walker, wendi_lodging* lodging,
                       wend_vec3 position, float snap) {
    return walker->activity == WEND_WALKER_ON_LINK
               ? move_on_link(land, walker, lodging, position, snap)
               : move_on_floor(land, walker, lodging, position, snap);
}
