// The corridor at a walker: the largest clear disk round it, and the walls that bound that.
//
// It is read from the navmesh when needed and not stored with the route. That costs no memory,
// and stays true when a crowd pushes the walker aside or an obstacle moves.
#include "runtime/crowd/scout.h"
#include "runtime/walk/edit/obstacles.h"

enum { MOST_BRANCHES = 64, MOST_SIDES = 1024 };

static void follow_on_navmesh(const wendi_plot* plot, wendi_walker* walker, wendi_xy centre) {
    const wendi_navmesh* mesh = &plot->query.ground->mesh;
    const uint32_t* corners = mesh->triangles[walker->baked_triangle].corners;
    wendi_xy at[3];
    for (uint32_t k = 0; k < 3; k++)
        at[k] = wendi_xy_sub(wendi_xy_at(mesh->vertices[corners[k]].spot), centre);
    double least =
        wendi_min_f64(wendi_xy_cross(at[0], at[1]),
                      wendi_min_f64(wendi_xy_cross(at[1], at[2]), wendi_xy_cross(at[2], at[0])));
    if (least < 0) {
        wendi_probe probe = {
            .mesh = mesh,
            .from = wendi_settle_in(mesh, walker->baked_triangle,
                                    wendi_into_plot(plot, wendi_widen(walker->anchor))),
            .to = centre,
            .triangle = walker->baked_triangle};
        wendi_probe_is_clear(&probe);
        walker->baked_triangle = probe.triangle;
    }
    walker->anchor = wendi_narrow(walker->position);
}

static void find_triangle(wendi_stepper* self) {
    const wendi_walk_query* query = &self->plot->query;
    wendi_walker* walker = self->walker;
    wendi_xy centre = wendi_into_plot(self->plot, walker->position);
    self->mesh = &query->ground->mesh;
    follow_on_navmesh(self->plot, walker, centre);
    self->triangle = walker->baked_triangle;
    bool is_trapped = false;
    if (query->obstacles) {
        uint32_t carved = wendi_obstacles_locate(query->obstacles, self->triangle, centre);
        is_trapped = wendi_obstacle_over(query->obstacles, carved) != WENDI_NONE;
        if (!is_trapped) {
            self->mesh = query->mesh;
            self->triangle = carved;
        }
    }
    if (query->prices.areas) {
        self->patch = wendi_patch_at(query->prices.areas, walker->baked_triangle, centre);
        is_trapped |= wendi_cell_is_closed(query, self->patch);
    }
    if (is_trapped == ((walker->flags & WENDI_TRAPPED) != 0)) return;
    wendi_set_flag(walker, WENDI_TRAPPED, is_trapped);
    wendi_set_flag(walker, WENDI_UNSURE, true);
    self->needs_plan |= is_trapped;
}

// The ends and the nearest point count from the walker.
static void add_wall(wendi_stepper* self, wendi_xy a, wendi_xy b, wendi_xy nearest,
                     double distance) {
    // It may be the tile's edge, and no wall.
    if (distance >= self->horizon &&
        !wendi_plot_covers(&self->scene->land, self->plot,
                           wendi_xy_step(self->walker->position, nearest, 1), 0))
        return;
    uint32_t farthest = 0;
    for (uint32_t i = 0; i < self->wall_count; i++) {
        const wendi_wall* wall = &self->walls[i];
        // To keep off that one is to keep off this, unless it is too near that one already.
        if (wendi_max_f64(wendi_xy_dot(wall->normal, a), wendi_xy_dot(wall->normal, b)) <=
                0.01 - wall->distance &&
            wall->distance >= self->walker->radius)
            return;
        if (wall->distance > self->walls[farthest].distance) farthest = i;
    }
    wendi_wall wall = {distance > 1e-3 ? wendi_xy_scale(nearest, -1 / distance)
                                       : wendi_xy_unit(wendi_xy_left(wendi_xy_sub(b, a))),
                       distance};
    if (self->wall_count < WENDI_MAX_WALLS) {
        self->walls[self->wall_count++] = wall;
        return;
    }
    self->known =
        wendi_min_f64(self->known, wendi_max_f64(distance, self->walls[farthest].distance));
    if (distance < self->walls[farthest].distance) self->walls[farthest] = wall;
}

// Returns the distance to the nearest.
WENDI_HOT static double add_walls(wendi_stepper* self, const wendi_navmesh* mesh,
                                  uint32_t triangle) {
    wendi_xy centre = wendi_into_plot(self->plot, self->walker->position);
    struct {
        wendi_side side;
        wendi_xy a, b;
    } branches[MOST_BRANCHES];
    // Every vertex is on a wall, so the corners bound the search.
    double room_square = INFINITY, reach_square = self->reach * self->reach;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_xy corner = wendi_xy_sub(wendi_side_start(mesh, 4 * triangle + k), centre);
        branches[k].side = 4 * triangle + k;
        branches[k].a = branches[wendi_previous_corner(k)].b = corner;
        room_square = wendi_min_f64(room_square, wendi_xy_dot(corner, corner));
    }
    for (uint32_t count = 3, visits = 0; count > 0; visits++) {
        wendi_side side = branches[--count].side;
        wendi_xy a = branches[count].a, b = branches[count].b;
        wendi_xy nearest = wendi_xy_nearest(a, b, (wendi_xy){0, 0});
        double square = wendi_xy_dot(nearest, nearest);
        // Past a side that faces away lies only what a nearer wall hides.
        if (square >= wendi_max_f64(room_square, reach_square) ||
            (wendi_xy_cross(a, b) < 0 && side >> 2 != triangle))
            continue;
        wendi_side other = wendi_across(mesh, side);
        if (other != WENDI_NONE && count + 2 <= MOST_BRANCHES && visits < MOST_SIDES) {
            wendi_xy apex =
                wendi_xy_sub(wendi_side_start(mesh, wendi_previous_side(other)), centre);
            branches[count].side = wendi_next_side(other);
            branches[count++].b = apex;
            branches[count].side = wendi_previous_side(other);
            branches[count].a = apex;
            branches[count++].b = b;
            continue;
        }
        room_square = wendi_min_f64(room_square, square);
        if (square < reach_square) add_wall(self, a, b, nearest, sqrt(square));
    }
    return sqrt(room_square);
}

// From the walker to a side of its cell, as wendi_cell_beside counts them. Negative beyond it.
static double gap_to_border(const wendi_stepper* self, uint32_t side) {
    const wendi_parcel* parcel = &self->plot->parcel;
    double at = side / 2 ? self->walker->position.y : self->walker->position.x;
    return side & 1 ? parcel->high[side / 2] - at : at - parcel->low[side / 2];
}

// The border of a tile that is not loaded is a wall to a walker's centre. As a tile may go at any
// time, every border bounds its room. Returns the gap to the nearest.
static double add_borders(wendi_stepper* self) {
    static const wendi_xy outward[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const wendi_land* land = &self->scene->land;
    double least = INFINITY;
    for (uint32_t side = 0; side < 4; side++) {
        double gap = gap_to_border(self, side);
        double distance = wendi_max_f64(gap + self->walker->radius, 1);
        least = wendi_min_f64(least, gap);
        if (distance >= self->reach ||
            !wendi_lacks_tile(self->scene, wendi_cell_beside(land, self->plot->parcel.cell, side)))
            continue;
        wendi_xy nearest = wendi_xy_scale(outward[side], distance);
        wendi_xy along = wendi_xy_left(outward[side]);
        add_wall(self, wendi_xy_step(nearest, along, -self->reach),
                 wendi_xy_step(nearest, along, self->reach), nearest, distance);
        wendi_set_flag(self->walker, WENDI_UNSURE, true);
    }
    return least;
}

WENDI_HOT void wendi_find_walls(wendi_stepper* self) {
    wendi_walker* walker = self->walker;
    const wendi_navmesh* baked = &self->plot->query.ground->mesh;
    find_triangle(self);
    self->has_walls = true;
    self->wall_count = 0;
    self->known = self->horizon = INFINITY;
    double gap = INFINITY;
    if (self->scene->land.world) {
        gap = add_borders(self);
        self->horizon = wendi_max_f64(gap + self->scene->land.apron, 0);
    }
    walker->room = (float)add_walls(self, self->mesh, self->triangle);
    // It reaches into an obstacle, and so perhaps to a wall that the obstacle hides.
    if (walker->room < walker->radius && self->mesh != baked)
        add_walls(self, baked, walker->baked_triangle);
    walker->room = wendi_min_f32(walker->room, (float)wendi_max_f64(gap + walker->radius, 0));
}

uint32_t wendi_walker_patch(wendi_stepper* self) {
    if (!self->has_walls) wendi_find_walls(self);
    return self->patch;
}

bool wendi_walker_sees(wendi_stepper* self, wendi_exact point, double radius) {
    const wendi_walker* walker = self->walker;
    wendi_xy to = wendi_xy_of(point);
    // A point may lie on a wall.
    if (radius == 0)
        to = wendi_xy_step(
            to, wendi_xy_capped(wendi_xy_sub(walker->position, to), WENDI_WALKER_SKIN), 1);
    double needed = wendi_xy_distance(walker->position, to) + radius;
    if (needed > walker->room && !self->has_walls) wendi_find_walls(self);
    wendi_scout scout;
    wendi_send_scout(&scout, self);
    double probed = wendi_min_f64(radius, 0.99 * walker->room);
    for (;;) {
        wendi_take_piece(&scout, to, probed);
        wendi_probe probe = wendi_piece_probe(&scout, probed);
        if (needed > walker->room && !wendi_probe_is_clear(&probe)) return false;
        if (scout.beyond == WENDI_NONE) break;
        if (!wendi_cross_border(&scout)) return false;
    }
    double tolerance = self->scene->storey / 4;
    bool is_on_plain = walker->flags & WENDI_ON_PLAIN && scout.plot == self->plot;
    // A long way may lead down a ramp, to end under a point that is level with the walker.
    if (fabs(point.at[2] - walker->height) <= tolerance &&
        (is_on_plain || needed - radius <= 2 * self->scene->storey))
        return true;
    wendi_footing end =
        wendi_follow_floor(scout.plot->query.ground, scout.footing, scout.to, NULL, NULL);
    return fabs(end.point.at[2] - point.at[2]) <= 2 * tolerance;
}

bool wendi_is_by_wall(wendi_stepper* self, wendi_exact point, double radius) {
    if (!self->has_walls) wendi_find_walls(self);
    wendi_scout scout;
    wendi_send_scout(&scout, self);
    if (wendi_advance_scout(&scout, wendi_xy_of(point), 0, false)) return true;
    wendi_probe probe = wendi_piece_probe(&scout, radius);
    probe.from = wendi_settle_in(probe.mesh, probe.triangle, probe.to);
    return wendi_probe_nearest(&probe);
}
