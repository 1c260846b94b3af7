#include "runtime/fly/smooth/tighten.h"

#include "runtime/fly/smooth/bend.h"

#include <string.h>

// Shares of the route's length: the least that a move must stand to gain, and that a round must
// have gained for another to follow.
#define LEAST_MOVE_GAIN 0.0005F
#define LEAST_ROUND_GAIN 0.015F
// And of the radius, which rounds every corner, so that there is always a little more to gain.
#define ROUND_GAIN 0.02F
// A move of fewer least gains gives its neighbours nothing new to try.
#define UNSETTLING_GAINS 12.0F
#define MAX_ROUNDS 5
// Two corners this close are tried together, unless the way by them is this many times the chord.
#define PAIR_VOXELS 4.0F
#define PAIR_DETOUR 1.25F
// A corner that was needed seldom ceases to be, if it turns by more than this.
#define GENTLE_COSINE 0.85F
// Once a query has worked this long, it ends with the round that it is in.
#define LAST_ROUND_UNITS 600

static bool repeats(const wendi_polyline* route, uint32_t index) {
    return index > 0 &&
           wendi_f4_distance_squared(route->points[index - 1], route->points[index]) == 0;
}

static void unsettle_neighbours(const wendi_tightener* state) {
    for (uint32_t index = state->corner - 1; index <= state->corner + 1; index += 2)
        if (state->marks[index] != WENDI_CORNER_PINNED) state->marks[index] = WENDI_CORNER_UNTRIED;
}

// Puts `count` points in place of the current corner, and steps past them. So that a long route is
// not moved each time, a corner that is dropped becomes a repeat of the point before, until the
// round ends or a new corner takes its room.
static void replace_corner(wendi_tightener* state, wendi_polyline* route, const wendi_f4* points,
                           uint32_t count, wendi_work* work) {
    uint32_t index = state->corner, rest = route->count - index - 1;
    WENDI_ASSERT(index > 0 && rest > 0 && index + count + rest <= route->capacity); // ends stay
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
        state->marks[index + i] = count == 1 ? WENDI_CORNER_TIGHT : WENDI_CORNER_NEEDED;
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
static bool saves(const wendi_f4* corner, float extra, const wendi_f4* points, uint32_t count,
                  const wendi_sight* sight) {
    if (extra == 0) return true;
    float left =
        wendi_f4_distance(corner[-1], corner[0]) + wendi_f4_distance(corner[0], corner[1]) + extra;
    for (uint32_t i = 0; i <= count; i++) {
        wendi_f4 from = i > 0 ? points[i - 1] : corner[-1], to = i < count ? points[i] : corner[1];
        left -= wendi_f4_distance(from, to) + wendi_extra_cost(sight, from, to);
    }
    return left > -1e-4F * extra;
}

static void drop_corner(wendi_tightener* state, wendi_polyline* route, wendi_work* work) {
    unsettle_neighbours(state);
    replace_corner(state, route, NULL, 0, work);
}

WENDI_INLINE bool is_straight(const wendi_f4* corner) {
    wendi_f4 in = wendi_f4_sub(corner[0], corner[-1]), out = wendi_f4_sub(corner[1], corner[0]);
    wendi_f4 cross =
        wendi_f4_sub(wendi_f4_mul(in, wendi_f4_yzx(out)), wendi_f4_mul(wendi_f4_yzx(in), out));
    return wendi_f4_at_most(wendi_f4_abs(cross), wendi_f4_splat(0)) == 15;
}

// A flood's way leaves corners close together, and one ray can often skip two.
static bool drops_pair(wendi_tightener* state, wendi_polyline* route, wendi_sight* sight) {
    const wendi_f4* corner = &route->points[state->corner];
    if (state->corner + 2 >= route->count || state->marks[state->corner + 1] == WENDI_CORNER_PINNED)
        return false;
    float gap = wendi_f4_distance(corner[0], corner[1]);
    if (gap >= PAIR_VOXELS || is_straight(corner) ||
        wendi_f4_distance(corner[-1], corner[0]) + gap + wendi_f4_distance(corner[1], corner[2]) >
            PAIR_DETOUR * wendi_f4_distance(corner[-1], corner[2]) ||
        !wendi_sees(sight, corner[-1], corner[2]))
        return false;
    drop_corner(state, route, sight->work);
    drop_corner(state, route, sight->work);
    return true;
}

static bool drops(wendi_tightener* state, wendi_polyline* route, float extra, wendi_sight* sight) {
    const wendi_f4* corner = &route->points[state->corner];
    if (!is_straight(corner) &&
        !(wendi_sees(sight, corner[-1], corner[1]) && saves(corner, extra, NULL, 0, sight)))
        return false;
    drop_corner(state, route, sight->work);
    return true;
}

WENDI_INLINE bool is_gentle(const wendi_fly_bend* bend) {
    float back = bend->legs[0], on = bend->legs[1];
    return bend->chord * bend->chord >= back * back + on * on + 2 * GENTLE_COSINE * back * on;
}

static void pull_corner(wendi_tightener* state, wendi_polyline* route, float extra,
                        wendi_sight* sight) {
    const wendi_f4* corner = &route->points[state->corner];
    wendi_fly_bend bend = wendi_bend_at(corner);
    float gain = state->least_gain + sight->radius * ROUND_GAIN, slack = wendi_bend_slack(&bend);
    bool may_drop = state->marks[state->corner] == WENDI_CORNER_UNTRIED;
    if (slack < gain) {
        if (!(may_drop && is_gentle(&bend) && drops(state, route, extra, sight)))
            state->marks[state->corner++] = WENDI_CORNER_TIGHT;
        return;
    }
    wendi_f4 points[2];
    uint32_t count =
        wendi_pull_bend(&bend, gain, may_drop, route->count < route->capacity, sight, points);
    if (!saves(corner, extra, points, count, sight)) {
        state->marks[state->corner++] = WENDI_CORNER_TIGHT;
        return;
    }
    if (count != 1 || slack - wendi_bend_slack(&bend) >= UNSETTLING_GAINS * gain)
        unsettle_neighbours(state);
    replace_corner(state, route, points, count, sight->work);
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

bool wendi_tighten_step(wendi_tightener* state, wendi_polyline* route, wendi_sight* sight) {
    while (state->corner + 1 < route->count && state->marks[state->corner] >= WENDI_CORNER_TIGHT)
        state->corner++;
    if (state->corner + 1 >= route->count) return next_round(state, route, sight->work);
    sight->work->spent += WENDI_TIGHTEN_STEP_CYCLES;
    const wendi_f4* corner = &route->points[state->corner];
    float extra = wendi_extra_cost(sight, corner[-1], corner[0]) +
                  wendi_extra_cost(sight, corner[0], corner[1]);
    // A bend that is outside all costly volumes is pulled tight round them, as round walls.
    sight->most_cost = extra == 0 ? 1 : FLT_MAX;
    if (state->round > 0)
        pull_corner(state, route, extra, sight);
    else if (!(extra == 0 && drops_pair(state, route, sight)) && !drops(state, route, extra, sight))
        state->marks[state->corner++] = WENDI_CORNER_NEEDED;
    return true;
}
