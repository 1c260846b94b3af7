#include "runtime/walk/locate/follow_floor.h"

// The most that a line between two points may be above or below the floor, in level units and as a
// share of the agent's height.
#define HEIGHT_ERROR 0.18
#define HEIGHT_ERROR_SHARE 0.1

// Keeps as few of a way's heights as will do: the slopes from the last point kept that pass near
// all the heights since form a range, and a height outside it means that the one before is needed.
typedef struct profile {
    wendi_floor_visitor* visit;
    void* user;
    double error;
    double kept_distance, kept_height;
    double least_slope, most_slope;
    wendi_footing last;
    double last_distance;
} profile;

static void add_height(profile* state, wendi_footing footing, double distance) {
    double run = distance - state->kept_distance, rise = footing.point.at[2] - state->kept_height;
    if (state->last_distance > state->kept_distance &&
        (rise < state->least_slope * run || rise > state->most_slope * run)) {
        state->visit(state->user, state->last);
        state->kept_distance = state->last_distance;
        state->kept_height = state->last.point.at[2];
        state->least_slope = -INFINITY;
        state->most_slope = INFINITY;
        run = distance - state->kept_distance;
        rise = footing.point.at[2] - state->kept_height;
    }
    if (run > 0) {
        state->least_slope = wendi_max_f64(state->least_slope, (rise - state->error) / run);
        state->most_slope = wendi_min_f64(state->most_slope, (rise + state->error) / run);
    }
    state->last = footing;
    state->last_distance = distance;
}

typedef struct way {
    const wendi_floor* floor;
    wendi_xy from, heading;
    double length;
} way;

// Where the way leaves a triangle. False if its line misses the triangle.
WENDI_INLINE bool find_exit(const way* line, uint32_t index, uint32_t* side, wendi_exact* point) {
    wendi_exact corners[3];
    double lefts[3];
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = wendi_floor_point(line->floor, wendi_floor_corner(line->floor, index, k));
        lefts[k] = wendi_xy_cross(line->heading, wendi_xy_sub(wendi_xy_of(corners[k]), line->from));
    }
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t next = wendi_next_corner(k);
        if (lefts[k] > 0 || lefts[next] <= 0) continue;
        *side = k;
        *point = wendi_exact_lerp(corners[k], corners[next], lefts[k] / (lefts[k] - lefts[next]));
        return true;
    }
    return false;
}

// A way that grazes a wall can be just off the floor, as the navmesh's walls are not exactly the
// floor's. The grid finds the floor again a little further on.
static bool skip_ahead(const way* line, double reach, double* distance, wendi_footing* at) {
    *distance += WENDI_FLOOR_MARGIN + *distance / 64;
    wendi_xy next =
        wendi_xy_step(line->from, line->heading, wendi_min_f64(*distance, line->length));
    double height = at->point.at[2];
    return wendi_floor_at(line->floor, (wendi_exact){{next.x, next.y, height}}, height - reach,
                          height + reach, at);
}

wendi_footing wendi_follow_counted(const wendi_ground* ground, wendi_footing from, wendi_xy to,
                                   wendi_floor_visitor* visit, void* user, uint32_t* steps) {
    if (wendi_is_on_a_plain(ground, from.triangle) && visit)
        return (wendi_footing){{{to.x, to.y, from.point.at[2]}}, from.triangle};
    wendi_xy start = wendi_xy_of(from.point);
    way line = {&ground->floor, start, wendi_xy_unit(wendi_xy_sub(to, start)),
                wendi_xy_distance(start, to)};
    double agent_height = ground->record->agent_height, unit = ground->lattice.unit;
    profile heights = {.visit = visit,
                       .user = user,
                       .error =
                           wendi_min_f64(HEIGHT_ERROR, HEIGHT_ERROR_SHARE * agent_height) / unit,
                       .kept_height = from.point.at[2],
                       .least_slope = -INFINITY,
                       .most_slope = INFINITY};
    wendi_footing at = from;
    double distance = 0;
    for (; distance < line.length && *steps <= line.floor->triangle_count + 1024; ++*steps) {
        uint32_t side, next = WENDI_NONE;
        wendi_exact exit;
        if (find_exit(&line, at.triangle, &side, &exit)) {
            double reached = wendi_xy_dot(line.heading, wendi_xy_sub(wendi_xy_of(exit), start));
            if (reached >= line.length) break;
            next = wendi_floor_neighbour(line.floor, at.triangle, side);
            if (reached > distance) {
                distance = reached;
                at.point = exit;
                if (visit) add_height(&heights, at, distance);
            }
        }
        if (next != WENDI_NONE)
            at.triangle = next;
        else if (skip_ahead(&line, agent_height / 2 / unit, &distance, &at) && visit &&
                 distance < line.length)
            add_height(&heights, at, distance);
    }
    at.point = (wendi_exact){{to.x, to.y, wendi_floor_height(line.floor, at.triangle, to.x, to.y)}};
    if (visit) add_height(&heights, at, line.length);
    return at;
}
