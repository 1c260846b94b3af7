// A slab is convex, and neighbours compute the corners that they share alike. So a line is followed
// by the side of it that each corner is on, and cannot slip between slabs however thin they are.
#include "runtime/walk/locate/probe.h"
#include "runtime/walk/medial/axis.h"

// A way that meets a wall steps this many lattice units off it and tries again, a few times.
#define STEP_OFF 12.0137
enum { MAX_GRAZES = 8 };

// Counter-clockwise, each from the corner with its number.
enum { WALL_SIDE, NEXT_SIDE, AXIS_SIDE, PREVIOUS_SIDE, SLAB_SIDES };

static void slab_corners(const wendi_ground* ground, uint32_t arc, wendi_xy corners[SLAB_SIDES]) {
    const wendi_axis* axis = &ground->axis;
    corners[3] = wendi_arc_start(axis, arc);
    corners[2] = wendi_arc_start(axis, arc ^ 1);
    corners[1] =
        wendi_site_foot(&ground->mesh, wendi_arc_site(axis, wendi_arc_next(axis, arc)), corners[2]);
    corners[0] = wendi_site_foot(&ground->mesh, wendi_arc_site(axis, arc), corners[3]);
}

static wendi_xy slab_middle(const wendi_xy corners[SLAB_SIDES]) {
    return wendi_xy_lerp(wendi_xy_lerp(corners[0], corners[1], 0.4863),
                         wendi_xy_lerp(corners[3], corners[2], 0.4863), 0.5);
}

// Takes a point on or just outside a slab's border a lattice unit in. From any farther, the
// straight way on might meet a wall that the route itself passes.
static wendi_xy just_inside(const wendi_xy corners[SLAB_SIDES], wendi_xy point) {
    wendi_xy nearest = corners[0], middle = slab_middle(corners);
    for (uint32_t k = 0; k < SLAB_SIDES; k++) {
        wendi_xy on_side = wendi_xy_nearest(corners[k], corners[(k + 1) % SLAB_SIDES], point);
        if (wendi_xy_square(on_side, point) < wendi_xy_square(nearest, point)) nearest = on_side;
    }
    return wendi_xy_lerp(nearest, middle, 1 / wendi_max_f64(wendi_xy_distance(nearest, middle), 1));
}

static uint32_t previous_arc(const wendi_axis* axis, uint32_t arc) {
    uint32_t previous = arc ^ 1;
    for (uint32_t turns = 0; turns < axis->arc_count && wendi_arc_next(axis, previous) != arc;
         turns++)
        previous = wendi_arc_next(axis, previous) ^ 1;
    return previous;
}

static void leave_by(wendi_slab_walk* walk, uint32_t side) {
    const wendi_axis* axis = &walk->ground->axis;
    uint32_t passed = side == PREVIOUS_SIDE ? previous_arc(axis, walk->arc) ^ 1 : walk->arc;
    walk->arc = side == NEXT_SIDE ? wendi_arc_next(axis, passed) : passed ^ 1;
    if (walk->visit) walk->visit(walk->user, passed);
}

// The side by which a line leaves, and how far along; SLAB_SIDES if it misses the slab.
static uint32_t find_exit(const wendi_xy corners[SLAB_SIDES], wendi_xy from, wendi_xy heading,
                          double* distance) {
    double lefts[SLAB_SIDES];
    for (uint32_t k = 0; k < SLAB_SIDES; k++)
        lefts[k] = wendi_xy_cross(heading, wendi_xy_sub(corners[k], from));
    for (uint32_t k = SLAB_SIDES; k-- > 0;) {
        uint32_t next = (k + 1) % SLAB_SIDES;
        if (lefts[k] > 0 || lefts[next] <= 0) continue;
        wendi_xy at = wendi_xy_lerp(corners[k], corners[next], lefts[k] / (lefts[k] - lefts[next]));
        *distance = wendi_xy_dot(heading, wendi_xy_sub(at, from));
        return k;
    }
    return SLAB_SIDES;
}

// Stops where it meets a wall, and a little short of an end on one, so as to keep to its own side.
static bool go_straight(wendi_slab_walk* walk, wendi_xy to) {
    wendi_xy heading = wendi_xy_unit(wendi_xy_sub(to, walk->point)), corners[SLAB_SIDES];
    double length = wendi_xy_distance(walk->point, to), entered = 0;
    if (length < 1e-3) return true; // too short to have a heading
    for (uint32_t steps = 0; steps <= 2 * walk->ground->axis.arc_count; steps++) {
        slab_corners(walk->ground, walk->arc, corners);
        double distance = 0;
        uint32_t side = find_exit(corners, walk->point, heading, &distance);
        if (side == SLAB_SIDES) {
            walk->point = just_inside(corners, walk->point);
            return false;
        }
        bool ends_on_wall = wendi_xy_square(to, wendi_xy_nearest(corners[0], corners[1], to)) <
                            WENDI_NAVMESH_ERROR * WENDI_NAVMESH_ERROR;
        double end = ends_on_wall ? wendi_max_f64(length - STEP_OFF / 2, entered) : length;
        if (distance >= end || side == WALL_SIDE) {
            walk->point = wendi_xy_step(walk->point, heading, wendi_min_f64(distance, end));
            return distance >= end;
        }
        leave_by(walk, side);
        entered = distance;
    }
    return false;
}

static void step(wendi_slab_walk* walk, wendi_xy way, double most) {
    double length = wendi_min_f64(sqrt(wendi_xy_dot(way, way)) / 2, most);
    go_straight(walk, wendi_xy_step(walk->point, wendi_xy_unit(way), length));
}

// Also goes past a corner that sticks out close by, or a route through it would meet it again.
static void step_off_wall(wendi_slab_walk* walk) {
    const wendi_axis* axis = &walk->ground->axis;
    wendi_xy corners[SLAB_SIDES], past = {0, 0};
    slab_corners(walk->ground, walk->arc, corners);
    const uint32_t neighbours[2] = {previous_arc(axis, walk->arc), wendi_arc_next(axis, walk->arc)};
    for (uint32_t end = 0; end < 2; end++)
        if (wendi_arc_site(axis, neighbours[end]) & WENDI_CORNER &&
            wendi_xy_distance(walk->point, corners[end]) < STEP_OFF)
            past = wendi_xy_sub(corners[end], corners[!end]);
    step(walk, wendi_xy_sub(slab_middle(corners), walk->point), STEP_OFF / 2);
    step(walk,
         wendi_xy_step(wendi_xy_sub(corners[3], corners[0]), wendi_xy_sub(corners[2], corners[1]),
                       1),
         STEP_OFF);
    if (past.x != 0 || past.y != 0) step(walk, past, 2.5 * STEP_OFF);
}

bool wendi_cross_slabs(wendi_slab_walk* walk, wendi_xy to) {
    for (uint32_t graze = 0; graze < MAX_GRAZES; graze++) {
        if (go_straight(walk, to) || wendi_xy_distance(walk->point, to) < STEP_OFF) return true;
        step_off_wall(walk);
    }
    return false;
}

// How far a point is to the right of the line from `a` to `b`, or 0.
static double right_of(wendi_xy a, wendi_xy b, wendi_xy point) {
    return wendi_max_f64(wendi_xy_cross(wendi_xy_sub(point, a), wendi_xy_unit(wendi_xy_sub(b, a))),
                         0);
}

// Roughly how far a point is outside a slab, given its nearest wall point.
static double distance_outside(const wendi_xy corners[SLAB_SIDES], wendi_site site,
                               const wendi_probe* nearest) {
    wendi_xy point = nearest->from, contact = nearest->contact;
    double aside = site & WENDI_CORNER ? right_of(corners[3], corners[0], point) +
                                             right_of(corners[1], corners[2], point)
                                       : right_of(corners[0], corners[1], point);
    return aside + wendi_xy_distance(contact, wendi_xy_nearest(corners[0], corners[1], contact));
}

uint32_t wendi_find_slab(const wendi_ground* ground, uint32_t triangle, wendi_xy point) {
    const wendi_navmesh* mesh = &ground->mesh;
    const wendi_axis* axis = &ground->axis;
    wendi_probe probe = {.mesh = mesh, .from = point, .radius = INFINITY, .triangle = triangle};
    if (!wendi_probe_nearest(&probe) || probe.wall == WENDI_NONE) return WENDI_NONE;
    // The slab is one of that wall's, or of the corner at one of its ends.
    uint32_t vertex = wendi_side_vertex(mesh, probe.wall),
             arc = wendi_index_at(axis->entries, vertex);
    wendi_side end = wendi_next_side(probe.wall);
    if (arc == WENDI_NONE) return WENDI_NONE;
    wendi_slab_walk walk = {.ground = ground, .arc = arc};
    double least = INFINITY;
    for (uint32_t steps = 0; steps < axis->arc_count && least > 1e-3; steps++) {
        wendi_xy corners[SLAB_SIDES];
        slab_corners(ground, arc, corners);
        wendi_site site = wendi_arc_site(axis, arc);
        double outside = distance_outside(corners, site, &probe);
        if (outside < least) {
            least = outside;
            walk.arc = arc;
            walk.point = slab_middle(corners);
        }
        uint32_t own = wendi_side_vertex(mesh, site & ~WENDI_CORNER);
        if (own != vertex && !(site & WENDI_CORNER && own == wendi_side_vertex(mesh, end))) break;
        arc = wendi_arc_next(axis, arc);
    }
    wendi_cross_slabs(&walk, point);
    return walk.arc;
}
