// The corridor at a walker: the largest clear disk round it, and the walls that bound that.
//
// It is read from the navmesh when needed and not stored with the route. That costs no memory,
// and stays true when a crowd pushes the walker aside or an obstacle moves.
#include "runtime/crowd/walker.h"

#include "runtime/walk/edit/obstacles.h"
#include "runtime/walk/locate/follow_floor.h"

enum { MOST_BRANCHES = 64, MOST_SIDES = 1024 };

static void follow_on_navmesh(const wendi_navmesh* mesh, wendi_walker* walker) {
    const uint32_t* corners = mesh->triangles[walker->baked_triangle].corners;
    wendi_xy at[3];
    for (uint32_t k = 0; k < 3; k++)
        at[k] = wendi_xy_sub(wendi_xy_at(mesh->vertices[corners[k]].spot), walker->position);
    double least =
        wendi_min_f64(wendi_xy_cross(at[0], at[1]),
                      wendi_min_f64(wendi_xy_cross(at[1], at[2]), wendi_xy_cross(at[2], at[0])));
    if (least < 0) {
        wendi_probe probe = {
            .mesh = mesh,
            .from = wendi_settle_in(mesh, walker->baked_triangle, wendi_widen(walker->anchor)),
            .to = walker->position,
            .triangle = walker->baked_triangle};
        wendi_probe_is_clear(&probe);
        walker->baked_triangle = probe.triangle;
    }
    walker->anchor = wendi_narrow(walker->position);
}

static void find_triangle(wendi_stepper* self) {
    const wendi_walk_query* query = &self->scene->query;
    wendi_walker* walker = self->walker;
    self->mesh = &query->ground->mesh;
    follow_on_navmesh(self->mesh, walker);
    self->triangle = walker->baked_triangle;
    bool is_trapped = false;
    if (query->obstacles) {
        uint32_t carved =
            wendi_obstacles_locate(query->obstacles, self->triangle, walker->position);
        is_trapped = wendi_obstacle_over(query->obstacles, carved) != WENDI_NONE;
        if (!is_trapped) {
            self->mesh = query->mesh;
            self->triangle = carved;
        }
    }
    if (query->prices.areas) {
        self->patch = wendi_patch_at(query->prices.areas, walker->baked_triangle, walker->position);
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
    wendi_xy centre = self->walker->position;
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

WENDI_HOT void wendi_find_walls(wendi_stepper* self) {
    wendi_walker* walker = self->walker;
    const wendi_navmesh* baked = &self->scene->query.ground->mesh;
    find_triangle(self);
    self->has_walls = true;
    self->wall_count = 0;
    self->known = INFINITY;
    walker->room = (float)add_walls(self, self->mesh, self->triangle);
    // It reaches into an obstacle, and so perhaps to a wall that the obstacle hides.
    if (walker->room < walker->radius && self->mesh != baked)
        add_walls(self, baked, walker->baked_triangle);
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
    if (needed > walker->room) {
        wendi_probe probe = {.mesh = self->mesh,
                             .from = walker->position,
                             .to = to,
                             .radius = wendi_min_f64(radius, 0.99 * walker->room),
                             .triangle = self->triangle};
        if (!wendi_probe_is_clear(&probe)) return false;
    }
    double tolerance = self->scene->storey / 4;
    // A long way may lead down a ramp, to end under a point that is level with the walker.
    if (fabs(point.at[2] - walker->height) <= tolerance &&
        (walker->flags & WENDI_ON_PLAIN || needed - radius <= 2 * self->scene->storey))
        return true;
    wendi_footing end =
        wendi_follow_floor(self->scene->query.ground, wendi_walker_footing(walker), to, NULL, NULL);
    return fabs(end.point.at[2] - point.at[2]) <= 2 * tolerance;
}

bool wendi_is_by_wall(wendi_stepper* self, wendi_exact point, double radius) {
    if (!self->has_walls) wendi_find_walls(self);
    wendi_probe probe = {.mesh = self->mesh,
                         .from = self->walker->position,
                         .to = wendi_xy_of(point),
                         .triangle = self->triangle};
    if (wendi_probe_advance(&probe)) return true;
    probe.from = wendi_settle_in(probe.mesh, probe.triangle, probe.to);
    probe.radius = radius;
    return wendi_probe_nearest(&probe);
}
