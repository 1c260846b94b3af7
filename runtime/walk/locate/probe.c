// The way's own triangles form a spine, and the rest of the disk's reach branches off it. With no
// vertex away from a wall, a branch can only loop by going round a wall, so none needs marking.
#include "runtime/walk/locate/probe.h"

// Past DEEP_BRANCHES the oldest is taken first, or a branch could circle a pillar that is wholly
// within reach, and always leave its walls for later.
enum { MAX_BRANCHES = 256, DEEP_BRANCHES = 32 };

typedef enum wanted { ANY_WALL, FIRST_WALL, NEAREST_WALL } wanted;

// Points count from the way's start: x along it, and y to its left.
typedef struct walk {
    wendi_probe* probe;
    wendi_xy heading;
    double length;
    uint32_t last_step;
    bool has_met;
} walk;

WENDI_INLINE wendi_xy local(const walk* state, wendi_side side) {
    wendi_xy offset = wendi_xy_sub(wendi_side_start(state->probe->mesh, side), state->probe->from);
    return (wendi_xy){wendi_xy_dot(state->heading, offset), wendi_xy_cross(state->heading, offset)};
}

// Where the way's line crosses a side whose ends are either side of it.
WENDI_INLINE double crossing(wendi_xy a, wendi_xy b) {
    return a.x + (b.x - a.x) * a.y / (a.y - b.y);
}

static bool is_within_reach(const walk* state, wendi_xy a, wendi_xy b) {
    const wendi_xy ends[2] = {{0, 0}, {state->length, 0}};
    double square = state->probe->radius * state->probe->radius;
    for (uint32_t i = 0; i < 2; i++) {
        wendi_xy corner = i ? a : b;
        if (wendi_xy_square(corner, wendi_xy_nearest(ends[0], ends[1], corner)) < square ||
            wendi_xy_square(ends[i], wendi_xy_nearest(a, b, ends[i])) < square)
            return true;
    }
    return (a.y > 0) != (b.y > 0) && crossing(a, b) > 0 && crossing(a, b) < state->length;
}

WENDI_INLINE bool is_near(const walk* state, wendi_xy a, wendi_xy b) {
    double radius = state->probe->radius;
    double beside = wendi_max_f64(wendi_min_f64(a.y, b.y), -wendi_max_f64(a.y, b.y));
    double beyond =
        wendi_max_f64(wendi_min_f64(a.x, b.x) - state->length, -wendi_max_f64(a.x, b.x));
    return wendi_max_f64(beside, beyond) < radius && radius > 0 && is_within_reach(state, a, b);
}

// How far the disk goes before it touches a wall that it is closing on.
static double distance_to_contact(wendi_xy a, wendi_xy b, double radius) {
    double first = INFINITY;
    wendi_xy along = wendi_xy_unit(wendi_xy_sub(b, a));
    double height = wendi_xy_cross(a, along);
    if (along.y > 1e-9 && height > -1) {
        double travel = wendi_max_f64((height - radius) / along.y, 0);
        double foot = wendi_xy_dot(wendi_xy_sub((wendi_xy){travel, 0}, a), along);
        if (foot >= 0 && foot * foot <= wendi_xy_square(a, b)) return travel;
    }
    for (uint32_t i = 0; i < 2; i++) {
        wendi_xy corner = i ? a : b;
        if (corner.x <= 1e-6 || fabs(corner.y) >= radius) continue;
        first = wendi_min_f64(
            first, wendi_max_f64(corner.x - sqrt(radius * radius - corner.y * corner.y), 0));
    }
    return first;
}

static void note_wall(walk* state, wendi_side wall) {
    state->probe->wall = wall;
    state->has_met = true;
}

// Returns whether the walk is over.
static bool meet_wall(walk* state, wanted kind, wendi_side wall, wendi_xy a, wendi_xy b) {
    if (kind == FIRST_WALL) {
        double travel = distance_to_contact(a, b, state->probe->radius);
        if (travel >= state->length) return false;
        state->length = travel;
    } else if (kind == NEAREST_WALL) {
        if (wendi_xy_cross(a, b) < 0) return false; // the far face of a wall with no width
        wendi_xy origin = {0, 0};
        // A hair less, so that no side at the same distance is crossed.
        state->probe->radius =
            wendi_xy_distance(origin, wendi_xy_nearest(a, b, origin)) * (1 - 1e-12);
    }
    note_wall(state, wall);
    return kind == ANY_WALL;
}

static bool give_up(walk* state) {
    note_wall(state, WENDI_NONE);
    state->length = 0;
    return true;
}

// Follows the disk's reach across a side that it overlaps. Returns whether the walk is over.
static bool branch_out(walk* state, wanted kind, wendi_side first) {
    wendi_probe* probe = state->probe;
    wendi_side ring[MAX_BRANCHES];
    ring[0] = first;
    for (uint32_t oldest = 0, end = 1; end != oldest;) {
        bool is_deep = kind != NEAREST_WALL && end - oldest > DEEP_BRANCHES;
        wendi_side side = ring[(is_deep ? oldest++ : --end) % MAX_BRANCHES],
                   other = wendi_across(probe->mesh, side);
        wendi_xy a = local(state, side), b = local(state, wendi_next_side(side));
        if (!is_near(state, a, b)) continue;
        if (other == WENDI_NONE) {
            if (meet_wall(state, kind, side, a, b)) return true;
            continue;
        }
        // Past a side that faces away from the start lies only what a nearer wall hides.
        if (kind != ANY_WALL && wendi_xy_cross(a, b) < 0 &&
            wendi_xy_turn(a, b, (wendi_xy){state->length, 0}) < 0 && side != first)
            continue;
        if (end - oldest + 2 > MAX_BRANCHES || ++probe->steps == state->last_step)
            return give_up(state);
        ring[end++ % MAX_BRANCHES] = wendi_next_side(other);
        ring[end++ % MAX_BRANCHES] = wendi_previous_side(other);
    }
    return false;
}

// The side of the first triangle by which the way's line leaves it.
static uint32_t first_exit(const wendi_xy corners[3], double length) {
    uint32_t exit = 0;
    double least = INFINITY;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_xy a = corners[k], b = corners[wendi_next_corner(k)];
        if (a.y <= 0 && b.y > 0) return k;
        // Rounding has the line miss the triangle, so head for the way's end.
        double turn = wendi_xy_turn(a, b, (wendi_xy){length, 0});
        exit = turn < least ? k : exit;
        least = wendi_min_f64(least, turn);
    }
    return exit;
}

// The way itself runs into a wall.
static void stop_at_wall(walk* state, wanted kind, wendi_side exit, wendi_xy right, wendi_xy left) {
    if (kind == FIRST_WALL) meet_wall(state, kind, exit, right, left);
    if (kind != FIRST_WALL || !state->has_met) note_wall(state, exit);
    if (left.y != right.y)
        state->length = wendi_min_f64(state->length, wendi_max_f64(crossing(right, left), 0));
}

WENDI_INLINE void follow(walk* state, wanted kind) {
    wendi_probe* probe = state->probe;
    wendi_xy corners[3];
    for (uint32_t k = 0; k < 3; k++) corners[k] = local(state, 4 * probe->triangle + k);
    uint32_t first = first_exit(corners, state->length);
    for (uint32_t k = 0; k < 3; k++)
        if (k != first && is_near(state, corners[k], corners[wendi_next_corner(k)]) &&
            branch_out(state, kind, 4 * probe->triangle + k))
            return;

    wendi_side exit = 4 * probe->triangle + first;
    wendi_xy right = corners[first], left = corners[wendi_next_corner(first)];
    while (wendi_xy_turn(right, left, (wendi_xy){state->length, 0}) < 0) {
        wendi_side entry = wendi_across(probe->mesh, exit);
        if (entry == WENDI_NONE) {
            stop_at_wall(state, kind, exit, right, left);
            return;
        }
        if (++probe->steps == state->last_step) {
            give_up(state);
            return;
        }
        probe->triangle = entry >> 2;
        wendi_xy apex = local(state, wendi_previous_side(entry));
        bool is_left = apex.y > 0;
        wendi_xy passed = is_left ? left : right;
        *(is_left ? &left : &right) = apex;
        exit = is_left ? wendi_next_side(entry) : wendi_previous_side(entry);
        if (is_near(state, passed, apex) &&
            branch_out(state, kind, is_left ? wendi_previous_side(entry) : wendi_next_side(entry)))
            return;
    }
    if (is_near(state, right, left)) branch_out(state, kind, exit);
}

WENDI_INLINE walk walk_for(wendi_probe* probe, wendi_xy to) {
    double length = wendi_xy_distance(probe->from, to);
    wendi_xy heading = length > 1e-9 ? wendi_xy_scale(wendi_xy_sub(to, probe->from), 1 / length)
                                     : (wendi_xy){1, 0};
    uint32_t most = probe->most_steps ? probe->most_steps : 4 * probe->mesh->triangle_count + 64;
    return (walk){probe, heading, length, probe->steps + most, false};
}

static void find_contact(wendi_probe* probe, wendi_xy centre) {
    probe->contact = probe->wall == WENDI_NONE
                         ? centre
                         : wendi_xy_nearest(wendi_side_start(probe->mesh, probe->wall),
                                            wendi_side_end(probe->mesh, probe->wall), centre);
}

bool wendi_probe_is_clear(wendi_probe* probe) {
    walk state = walk_for(probe, probe->to);
    follow(&state, ANY_WALL);
    return !state.has_met;
}

bool wendi_probe_advance(wendi_probe* probe) {
    wendi_probe thin = *probe;
    walk state = walk_for(probe, probe->to);
    follow(&state, FIRST_WALL);
    if (!state.has_met) return false;
    // The walk may have passed the contact's triangle before it found the contact.
    thin.radius = 0;
    thin.to = wendi_xy_step(probe->from, state.heading, wendi_max_f64(state.length - 1e-3, 0));
    wendi_probe_is_clear(&thin);
    probe->to = thin.to;
    probe->triangle = thin.triangle;
    find_contact(probe, probe->to);
    return true;
}

bool wendi_probe_nearest(wendi_probe* probe) {
    walk state = walk_for(probe, probe->from);
    // Every vertex is on a wall, so the triangle's own corners bound the search.
    for (uint32_t k = 0; k < 3; k++)
        probe->radius = wendi_min_f64(
            probe->radius,
            1 + wendi_xy_distance(probe->from,
                                  wendi_side_start(probe->mesh, 4 * probe->triangle + k)));
    for (uint32_t k = 0; k < 3; k++) branch_out(&state, NEAREST_WALL, 4 * probe->triangle + k);
    if (state.has_met) find_contact(probe, probe->from);
    return state.has_met;
}

wendi_xy wendi_settle_in(const wendi_navmesh* mesh, uint32_t triangle, wendi_xy point) {
    wendi_xy centre = {0, 0}, nearest = point;
    double nearest_square = INFINITY;
    for (wendi_side side = 4 * triangle; side < 4 * triangle + 3; side++) {
        wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side);
        // Uneven weights, so that no line through lattice points passes through the result.
        centre = wendi_xy_step(centre, a, 1.0 / 3 + 0.0137 * ((double)(side & 3) - 1));
        if (wendi_xy_turn(a, b, point) >= 0) continue;
        wendi_xy on_side = wendi_xy_nearest(a, b, point);
        if (wendi_xy_square(on_side, point) >= nearest_square) continue;
        nearest_square = wendi_xy_square(on_side, point);
        nearest = on_side;
    }
    return wendi_xy_lerp(nearest, centre,
                         wendi_min_f64(0.5, 0.25 / (wendi_xy_distance(nearest, centre) + 1e-9)));
}
