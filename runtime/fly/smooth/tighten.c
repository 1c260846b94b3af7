#include "runtime/fly/smooth/tighten.h"

#include <string.h>

enum { SLIDE_TRIES = 5, CUT_TRIES = 3 };

// Shares of the route's length: the least that a move must stand to gain, and that a round must
// have gained for another to follow.
#define LEAST_MOVE_GAIN 0.0005F
#define LEAST_ROUND_GAIN 0.003F
// And of the radius, which rounds every corner, so that there is always a little more to gain.
#define ROUND_GAIN 0.02F
#define MAX_ROUNDS 3
#define PAIR_VOXELS 2.0F
// Once a query has worked this long, it ends with the round that it is in.
#define LAST_ROUND_UNITS 600

typedef struct bend {
    wendi_f4 before, corner, after;
} bend;

WENDI_INLINE float length_via(bend way, wendi_f4 corner) {
    return wendi_f4_distance(way.before, corner) + wendi_f4_distance(corner, way.after);
}

// Moves the corner along its leg to `after`, as far as `before` still sees it. Most corners are
// nearly tight, so each try is nearer the corner than a bisection's would be.
WENDI_INLINE wendi_f4 slide(bend way, float least_gain, wendi_sight* sight) {
    wendi_f4 blocked = way.after;
    float length = length_via(way, way.corner);
    for (uint32_t i = 0; i < SLIDE_TRIES; i++) {
        wendi_f4 moved = wendi_f4_lerp(way.corner, blocked, 0.3F);
        float moved_length = length_via(way, moved);
        if (length - moved_length < least_gain) break;
        if (wendi_sees(sight, way.before, moved)) {
            way.corner = moved;
            length = moved_length;
        } else {
            blocked = moved;
        }
    }
    return way.corner;
}

// Voxel edges run along the axes, so a corner that is caught on one can often still move along it.
static wendi_f4 slide_along_axes(bend way, float least_gain, wendi_sight* sight) {
    static const float axes[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        wendi_f4 along = wendi_f4_load(axes[axis]), across = wendi_f4_sub(wendi_f4_splat(1), along);
        wendi_f4 back = wendi_f4_sub(way.before, way.corner),
                 on = wendi_f4_sub(way.after, way.corner);
        float back_gap = sqrtf(wendi_f4_dot(wendi_f4_mul(back, across), back));
        float on_gap = sqrtf(wendi_f4_dot(wendi_f4_mul(on, across), on));
        wendi_f4 best = wendi_f4_lerp(back, on, back_gap / (back_gap + on_gap + 1e-6F));
        wendi_f4 moved = wendi_f4_add(way.corner, wendi_f4_mul(best, along));
        if (length_via(way, way.corner) - length_via(way, moved) >= 3 * least_gain &&
            wendi_sees(sight, way.before, moved) && wendi_sees(sight, moved, way.after))
            way.corner = moved;
    }
    return way.corner;
}

// Looks for two points on the legs that can stand in for the corner.
static bool find_cut(bend way, float least_gain, wendi_sight* sight, wendi_f4 ends[2]) {
    float back = wendi_f4_distance(way.corner, way.before),
          on = wendi_f4_distance(way.corner, way.after);
    float depth = wendi_min_f32(back, on) * 0.4F;
    for (uint32_t i = 0; i < CUT_TRIES && 2 * depth > least_gain; i++) {
        ends[0] = wendi_f4_lerp(way.corner, way.before, depth / back);
        ends[1] = wendi_f4_lerp(way.corner, way.after, depth / on);
        if (2 * depth - wendi_f4_distance(ends[0], ends[1]) < least_gain) return false;
        if (wendi_sees(sight, ends[0], ends[1])) return true;
        depth /= 2;
    }
    return false;
}

static bool repeats(const wendi_polyline* route, uint32_t index) {
    return index > 0 &&
           wendi_f4_distance_squared(route->points[index - 1], route->points[index]) == 0;
}

static void unsettle(uint8_t* mark) {
    if (*mark != WENDI_CORNER_PINNED) *mark = WENDI_CORNER_UNTRIED;
}

// Puts `count` points in place of the current corner, and steps past them. So that a long route is
// not moved each time, a corner that is dropped becomes a repeat of the point before, until the
// round ends or a new corner takes its room.
static void replace_corner(wendi_tightener* state, wendi_polyline* route, const wendi_f4* points,
                           uint32_t count, wendi_work* work) {
    uint32_t index = state->corner, rest = route->count - index - 1;
    WENDI_ASSERT(index > 0 && rest > 0 && index + count + rest <= route->capacity); // ends stay
    unsettle(&state->marks[index - 1]);
    unsettle(&state->marks[index + 1]);
    if (count == 0) {
        route->points[index] = route->points[index - 1];
        state->marks[state->corner++] = state->marks[index - 1];
        return;
    }
    if (count == 2 && repeats(route, index - 1)) {
        index--;
        state->marks[index - 1] = state->marks[index];
    } else if (count == 2) {
        memmove(&route->points[index + 2], &route->points[index + 1], rest * sizeof *points);
        memmove(&state->marks[index + 2], &state->marks[index + 1], rest);
        route->count++;
        work->spent += 4 * (uint64_t)rest;
    }
    for (uint32_t i = 0; i < count; i++) {
        route->points[index + i] = points[i];
        state->marks[index + i] = WENDI_CORNER_UNTRIED;
    }
    state->corner = index + count;
}

// The last point stays, even if the route comes back to where it began.
static void drop_repeats(wendi_tightener* state, wendi_polyline* route) {
    uint32_t last = 0;
    for (uint32_t i = 1; i < route->count; i++) {
        last += wendi_f4_distance_squared(route->points[last], route->points[i]) > 0 ||
                (last == 0 && i + 1 == route->count);
        route->points[last] = route->points[i];
        state->marks[last] = state->marks[i];
    }
    route->count = wendi_min_u32(route->count, last + 1);
}

// Whether `count` points in place of a corner in a costly volume leave the way no dearer.
static bool saves(bend way, float extra, const wendi_f4* points, uint32_t count,
                  const wendi_sight* sight) {
    if (extra == 0) return true;
    float left = length_via(way, way.corner) + extra;
    for (uint32_t i = 0; i <= count; i++) {
        wendi_f4 from = i > 0 ? points[i - 1] : way.before, to = i < count ? points[i] : way.after;
        left -= wendi_f4_distance(from, to) + wendi_extra_cost(sight, from, to);
    }
    return left > -1e-4F * extra;
}

static void pull_corner(wendi_tightener* state, wendi_polyline* route, bend way, float extra,
                        wendi_sight* sight) {
    const bend old = way;
    float gain = state->least_gain + sight->radius * ROUND_GAIN,
          length = length_via(way, way.corner);
    state->marks[state->corner] = WENDI_CORNER_TIGHT;
    wendi_f4 points[2];
    uint32_t count = 0;
    if (length - wendi_f4_distance(way.before, way.after) >= gain) {
        way.corner = slide_along_axes(way, gain, sight);
        way.corner = slide(way, gain, sight);
        way.corner = slide((bend){way.after, way.corner, way.before}, gain, sight);
        if (route->count < route->capacity && find_cut(way, gain, sight, points))
            count = 2;
        else if (length_via(way, way.corner) < length)
            points[count++] = way.corner;
    }
    if (count > 0 && saves(old, extra, points, count, sight))
        replace_corner(state, route, points, count, sight->work);
    else
        state->corner++;
}

void wendi_tighten_begin(wendi_tightener* state, const wendi_polyline* route) {
    float length = wendi_polyline_length(route);
    *state = (wendi_tightener){state->marks, 0, 1, length, length * LEAST_MOVE_GAIN + 1e-3F};
}

// Round 0 only drops corners, which is cheap and leaves fewer to pull.
static bool next_round(wendi_tightener* state, wendi_polyline* route, const wendi_work* work) {
    drop_repeats(state, route);
    float length = wendi_polyline_length(route);
    bool is_worthwhile = state->length - length > LEAST_ROUND_GAIN * length &&
                         work->spent < (uint64_t)LAST_ROUND_UNITS * WENDI_CYCLES_PER_UNIT;
    state->length = length;
    state->corner = 1;
    return route->count > 2 && ++state->round < MAX_ROUNDS && (is_worthwhile || state->round == 1);
}

// A flood's way leaves corners close together, and one ray can often skip two.
static bool drops_pair(wendi_tightener* state, wendi_polyline* route, wendi_sight* sight) {
    const wendi_f4* corner = &route->points[state->corner];
    if (state->corner + 2 >= route->count ||
        state->marks[state->corner + 1] == WENDI_CORNER_PINNED ||
        wendi_f4_distance(corner[0], corner[1]) >= PAIR_VOXELS ||
        !wendi_sees(sight, corner[-1], corner[2]))
        return false;
    replace_corner(state, route, NULL, 0, sight->work);
    replace_corner(state, route, NULL, 0, sight->work);
    return true;
}

bool wendi_tighten_step(wendi_tightener* state, wendi_polyline* route, wendi_sight* sight) {
    while (state->corner + 1 < route->count && state->marks[state->corner] >= WENDI_CORNER_TIGHT)
        state->corner++;
    uint32_t index = state->corner;
    if (index + 1 >= route->count) return next_round(state, route, sight->work);
    sight->work->spent += WENDI_TIGHTEN_STEP_CYCLES;
    bend way = {route->points[index - 1], route->points[index], route->points[index + 1]};
    float extra = wendi_extra_cost(sight, way.before, way.corner) +
                  wendi_extra_cost(sight, way.corner, way.after);
    // A bend that is outside all costly volumes is pulled tight round them, as round walls.
    sight->most_cost = extra == 0 ? 1 : FLT_MAX;
    if (state->round == 0 && extra == 0 && drops_pair(state, route, sight)) return true;
    if (state->marks[index] == WENDI_CORNER_UNTRIED && wendi_sees(sight, way.before, way.after) &&
        saves(way, extra, NULL, 0, sight))
        replace_corner(state, route, NULL, 0, sight->work);
    else if (state->round == 0)
        state->marks[state->corner++] = WENDI_CORNER_NEEDED;
    else
        pull_corner(state, route, way, extra, sight);
    return true;
}
