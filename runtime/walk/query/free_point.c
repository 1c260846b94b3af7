// The free part is bounded by lines and circles. Its nearest point is the plane's own, or the
// nearest of one of those curves, or where two of them cross.
#include "runtime/walk/query/free_point.h"

// A line by a point and its direction, or a circle by its centre.
typedef struct curve {
    wendi_xy point, heading;
    double radius; // 0 for a line
} curve;

typedef struct contest {
    const wendi_free_space* space;
    double square; // of the distance to beat
    wendi_xy* best;
    bool has_found;
    curve curves[3 + 2 * WENDI_KEEP_OUT_CORNERS * WENDI_MAX_KEEP_OUTS];
    uint32_t curve_count;
} contest;

static double height_at(const wendi_free_space* space, wendi_xy point) {
    return space->height + wendi_xy_dot(space->slope, point);
}

static double square_to(const wendi_free_space* space, wendi_xy point) {
    return wendi_xy_dot(point, point) + height_at(space, point) * height_at(space, point);
}

static bool is_kept_out(const wendi_keep_out* shape, wendi_xy point) {
    double least = shape->margin - WENDI_KEEP_OUT_SLACK;
    // Only a side that the point is beyond can be the nearest.
    bool is_inside = true;
    for (uint32_t k = 0; k < shape->count; k++) {
        wendi_xy a = shape->corners[k], b = shape->corners[k + 1 < shape->count ? k + 1 : 0];
        if (shape->count > 2 && wendi_xy_turn(a, b, point) >= 0) continue;
        if (wendi_xy_square(point, wendi_xy_nearest(a, b, point)) < least * least) return true;
        is_inside = false;
    }
    return is_inside;
}

static void offer(contest* state, wendi_xy point) {
    const wendi_free_space* space = state->space;
    double square = square_to(space, point);
    if (!(square < state->square)) return;
    for (uint32_t k = 0; k < 3; k++)
        if (wendi_xy_cross(state->curves[k].heading, wendi_xy_sub(point, space->corners[k])) <
            -0.01)
            return;
    for (uint32_t i = space->keep_out_count; i-- > 0;)
        if (is_kept_out(&space->keep_outs[i], point)) return;
    state->square = square;
    state->has_found = true;
    *state->best = point;
}

static wendi_xy nearest_on_line(const wendi_free_space* space, wendi_xy point, wendi_xy heading) {
    double rise = wendi_xy_dot(space->slope, heading);
    return wendi_xy_step(point, heading,
                         -(wendi_xy_dot(point, heading) + height_at(space, point) * rise) /
                             (1 + rise * rise));
}

// On a slope a circle is an ellipse, whose nearest point has the nearest tangent's.
static wendi_xy nearest_on_circle(const wendi_free_space* space, const curve* circle,
                                  wendi_xy foot) {
    wendi_xy spoke = wendi_xy_unit(wendi_xy_sub(foot, circle->point));
    for (uint32_t i = 0; i < 6 && wendi_xy_dot(space->slope, space->slope) > 0; i++) {
        wendi_xy rim = wendi_xy_step(circle->point, spoke, circle->radius);
        if (wendi_xy_square(foot, circle->point) > circle->radius * circle->radius) break;
        spoke = wendi_xy_unit(
            wendi_xy_sub(nearest_on_line(space, rim, wendi_xy_left(spoke)), circle->point));
    }
    return wendi_xy_step(circle->point, spoke, circle->radius);
}

// A line that all but touches counts, as it does in a gap that only just fits.
static void offer_chord(contest* state, wendi_xy point, wendi_xy heading, const curve* circle) {
    wendi_xy offset = wendi_xy_sub(circle->point, point);
    double beside = fabs(wendi_xy_cross(heading, offset));
    if (beside > circle->radius + WENDI_KEEP_OUT_SLACK) return;
    double along = wendi_xy_dot(heading, offset),
           half = sqrt(wendi_max_f64(circle->radius * circle->radius - beside * beside, 0));
    offer(state, wendi_xy_step(point, heading, along - half));
    offer(state, wendi_xy_step(point, heading, along + half));
}

static void offer_crossings(contest* state, const curve* a, const curve* b) {
    wendi_xy offset = wendi_xy_sub(b->point, a->point);
    if (a->radius == 0 && b->radius == 0) {
        double sine = wendi_xy_cross(a->heading, b->heading);
        if (fabs(sine) > 1e-12)
            offer(state,
                  wendi_xy_step(a->point, a->heading, wendi_xy_cross(offset, b->heading) / sine));
    } else if (a->radius == 0) {
        offer_chord(state, a->point, a->heading, b);
    } else if (b->radius == 0) {
        offer_chord(state, b->point, b->heading, a);
    } else {
        double square = wendi_xy_dot(offset, offset), most = a->radius + b->radius;
        if (square == 0 || square > most * most) return;
        double fraction = 0.5 + (a->radius - b->radius) * most / (2 * square);
        offer_chord(state, wendi_xy_step(a->point, offset, fraction),
                    wendi_xy_left(wendi_xy_unit(offset)), a);
    }
}

static curve line_through(wendi_xy from, wendi_xy to, double to_the_right) {
    wendi_xy heading = wendi_xy_unit(wendi_xy_sub(to, from));
    return (curve){wendi_xy_step(from, wendi_xy_left(heading), -to_the_right), heading, 0};
}

// Unless it misses the triangle.
static void add_line(contest* state, curve line) {
    uint32_t lefts = 0;
    for (uint32_t k = 0; k < 3; k++)
        lefts +=
            wendi_xy_cross(line.heading, wendi_xy_sub(state->space->corners[k], line.point)) > 0;
    if (lefts % 3 != 0) state->curves[state->curve_count++] = line;
}

// Likewise. A circle that is as small as rounding moves the answer by no more than that.
static void add_circle(contest* state, wendi_xy centre, double radius) {
    if (radius <= WENDI_SMALL_MARGIN) return;
    for (uint32_t k = 0; k < 3; k++) {
        const curve* side = &state->curves[k];
        if (wendi_xy_cross(side->heading, wendi_xy_sub(centre, side->point)) < -radius) return;
    }
    for (const curve* old = state->curves; old < state->curves + state->curve_count; old++)
        if (old->radius == radius && wendi_xy_square(old->point, centre) == 0) return;
    state->curves[state->curve_count++] = (curve){.point = centre, .radius = radius};
}

bool wendi_nearest_free_point(const wendi_free_space* space, double reach, wendi_xy* found,
                              uint32_t* pairs) {
    contest state;
    state.space = space;
    state.square = reach * reach;
    state.best = found;
    state.has_found = false;
    state.curve_count = 3;
    for (uint32_t k = 0; k < 3; k++)
        state.curves[k] = line_through(space->corners[k], space->corners[(k + 1) % 3], 0);
    wendi_xy foot = wendi_xy_scale(space->slope,
                                   -space->height / (1 + wendi_xy_dot(space->slope, space->slope)));
    offer(&state, foot);
    if (state.has_found) return true;
    for (uint32_t i = 0; i < space->keep_out_count; i++) {
        const wendi_keep_out* shape = &space->keep_outs[i];
        for (uint32_t k = 0; k < shape->count; k++) {
            add_line(&state, line_through(shape->corners[k], shape->corners[(k + 1) % shape->count],
                                          shape->margin));
            add_circle(&state, shape->corners[k], shape->margin);
        }
    }
    const curve *curves = state.curves, *end = curves + state.curve_count;
    for (const curve* at = curves; at < end; at++)
        offer(&state, at->radius == 0 ? nearest_on_line(space, at->point, at->heading)
                                      : nearest_on_circle(space, at, foot));
    for (const curve* at = curves; at < end; at++)
        for (const curve* other = curves; other < at; other++) offer_crossings(&state, other, at);
    *pairs += 2 * space->keep_out_count + state.curve_count * (state.curve_count + 1) / 2;
    return state.has_found;
}
