// Points of the tight route are retracted one by one, far apart where the way between them has the
// whole margin and close together where it has not. Where the route crosses an opening at a slant,
// points that move all at once go out on either side and miss its middle. So further walks creep
// over what lacks the margin, and let the route turn as it moves. Last, the stretches that have the
// margin are pulled tight again, as if the flier were that much larger.
#include "runtime/fly/smooth/margin.h"

#include "platform/space.h"
#include "runtime/fly/smooth/retract.h"

#include <string.h>

// While the route is widened, each point's mark is the grade of the leg that ends there. A higher
// grade has more room. A raw leg is yet to be walked, or came out too near a wall and is again.
enum { RAW, LEAST_GRADE, FULL_GRADE = UINT8_MAX };
enum { MOST_WALKS = 6, MOST_DROPS = 4 };

// Room for a new point, for a way to it by the old route, and for the way back to that.
enum { SPARE_POINTS = 4 };

#define SHORTEST_STRIDE 0.25F
// The room that a route gains for each voxel from an end that is near a wall.
#define RAMP 0.7F
// The share of its ends' room that a leg must keep, where that is less than the margin.
#define KEPT_SHARE 0.9F
// The most that a corner may lengthen the way by, for each voxel of room that it gains.
#define MOST_DETOUR 0.9F

// The route as it is being widened.
typedef struct widening {
    wendi_widener* walk;
    wendi_polyline* route;
    wendi_sight* sight;
    uint8_t* grades;
    float margin;
} widening;

static float gap_of(const widening* job, uint32_t grade) {
    float root =
        (float)(wendi_max_u32(grade, LEAST_GRADE) - LEAST_GRADE) / (FULL_GRADE - LEAST_GRADE);
    return job->margin * root * root;
}

static uint32_t grade_of(const widening* job, float gap) {
    float root = sqrtf(wendi_clamp_f32(gap / job->margin, 0, 1));
    return LEAST_GRADE + (uint32_t)(root * (FULL_GRADE - LEAST_GRADE));
}

static bool has_grade(const widening* job, wendi_f4 from, wendi_f4 to, uint32_t grade) {
    return wendi_has_leeway(job->sight, from, to, gap_of(job, grade));
}

static void insert(const widening* job, wendi_f4 point, uint32_t grade) {
    wendi_polyline* route = job->route;
    WENDI_ASSERT(route->count < route->capacity);
    uint32_t index = job->walk->corner++, rest = route->count++ - index;
    memmove(&route->points[index + 1], &route->points[index], rest * sizeof point);
    memmove(&job->grades[index + 1], &job->grades[index], rest);
    route->points[index] = point;
    job->grades[index] = (uint8_t)grade;
}

static void drop(const widening* job, uint32_t index) {
    wendi_polyline* route = job->route;
    uint32_t rest = --route->count - index;
    memmove(&route->points[index], &route->points[index + 1], rest * sizeof *route->points);
    memmove(&job->grades[index], &job->grades[index + 1], rest);
    job->walk->corner -= index < job->walk->corner;
}

// Whether a corner is all but in line with its neighbours, or lies too far out for its room.
static bool is_idle(const widening* job, const wendi_f4 bend[3], float gap) {
    wendi_f4 chord = wendi_f4_sub(bend[2], bend[0]), offset = wendi_f4_sub(bend[1], bend[0]);
    float bulge =
        wendi_f4_length(wendi_f4_step(offset, chord, -wendi_f4_nearest_share(offset, chord)));
    if (bulge <= (1 - KEPT_SHARE) * gap + WENDI_SKIN) return true;
    float detour =
        wendi_f4_length(offset) + wendi_f4_distance(bend[1], bend[2]) - wendi_f4_length(chord);
    // A corner between long legs gives room to all of them.
    float spans = wendi_f4_length(chord) / (2 * (job->sight->radius + job->margin + 1));
    float worthwhile = gap + detour / (MOST_DETOUR * wendi_max_f32(spans, 1));
    return wendi_measure_leeway(job->sight, bend[1], job->margin).gap < worthwhile;
}

// Drops the last new point if the way past it to `next` is as roomy, or if the point is idle.
static bool skips_last(const widening* job, wendi_f4 next, uint32_t* grade) {
    uint32_t last = job->walk->corner - 1;
    if (last == 0 || job->sight->most_cost > 1) return false;
    const wendi_f4 bend[3] = {job->route->points[last - 1], job->route->points[last], next};
    uint32_t least = wendi_min_u32(*grade, job->grades[last]);
    uint32_t most = wendi_max_u32(*grade, job->grades[last]);
    if (least == FULL_GRADE || least == RAW ||
        (job->sight->air && wendi_extra_cost(job->sight, bend[0], bend[1]) > 0))
        return false;
    if (has_grade(job, bend[0], next, most))
        *grade = most;
    else if (least < most && is_idle(job, bend, gap_of(job, least)) &&
             has_grade(job, bend[0], next, least))
        *grade = least;
    else
        return false;
    drop(job, last);
    return true;
}

static void extend(const widening* job, wendi_f4 point, uint32_t grade) {
    const wendi_polyline* route = job->route;
    if (wendi_f4_distance_squared(route->points[job->walk->corner - 1], point) == 0) return;
    job->sight->work->spent +=
        WENDI_TIGHTEN_STEP_CYCLES + 4 * (uint64_t)(route->count - job->walk->corner);
    for (uint32_t i = 0; i < MOST_DROPS && skips_last(job, point, &grade); i++) continue;
    insert(job, point, grade);
}

// The leg's direction, which turns into its neighbours' within `span` of its ends.
static wendi_f4 tangent_at(const widening* job, float along, float span) {
    const wendi_widener* walk = job->walk;
    wendi_f4 corner = job->route->points[walk->corner];
    wendi_f4 next = job->route->points[wendi_min_u32(walk->corner + 1, job->route->count - 1)];
    float length = wendi_f4_distance(walk->leg_start, corner);
    span = wendi_min_f32(span, length) + 1e-6F;
    wendi_f4 tangent = wendi_f4_step(wendi_f4_toward(walk->leg_start, corner), walk->last_direction,
                                     wendi_max_f32(1 - along / span, 0));
    return wendi_f4_unit(wendi_f4_step(tangent, wendi_f4_toward(corner, next),
                                       wendi_max_f32(1 - (length - along) / span, 0)));
}

static wendi_bead retract_at(const widening* job, wendi_f4 source, float along, bool stays) {
    const wendi_widener* walk = job->walk;
    float size = job->sight->radius + job->margin;
    // A little more than the margin, so that the chords between the points have it too.
    float spare = wendi_min_f32(0.1F * size, job->margin / 2) + 4 * WENDI_SKIN;
    float wanted = job->margin + spare;
    for (uint32_t i = 0; i < 2; i++) {
        wendi_f4 end = job->route->points[i ? job->route->count - 1 : 0];
        wanted = wendi_min_f32(wanted, walk->end_gaps[i] + RAMP * wendi_f4_distance(source, end));
    }
    wendi_point_retraction task = {.source = source,
                                   .tangent = tangent_at(job, along, size),
                                   .wanted = wanted,
                                   .first_move = 1.5F * walk->gap + 0.5F,
                                   .longest_move = stays ? 0 : 2 * size,
                                   .creeps = walk->walks > 1};
    return wendi_retract(job->sight, &task);
}

// No turn in the walls can hide within a stride that is about as long as the room is wide.
static float usual_stride(const widening* job) {
    return wendi_max_f32(job->sight->radius + job->walk->gap, 1);
}

// The grade of a leg to `bead`, or RAW if it lacks the room that its ends have.
static uint32_t grade_leg(const widening* job, wendi_bead bead, float stride) {
    wendi_f4 last = job->route->points[job->walk->corner - 1];
    float gap = wendi_min_f32(job->walk->gap, bead.gap);
    if (gap > job->margin && has_grade(job, last, bead.point, FULL_GRADE)) return FULL_GRADE;
    if (stride > 1.25F * (gap > job->margin ? SHORTEST_STRIDE : usual_stride(job))) return RAW;
    uint32_t grade = grade_of(job, KEPT_SHARE * wendi_min_f32(gap, job->margin) - 2 * WENDI_SKIN);
    return has_grade(job, last, bead.point, grade) ? grade : RAW;
}

static void begin_leg(const widening* job, wendi_f4 start) {
    wendi_widener* walk = job->walk;
    walk->last_direction = wendi_f4_toward(walk->leg_start, start);
    walk->leg_start = walk->source = start;
    walk->along = 0;
}

// Tries one stride along a raw leg.
static void take_stride(const widening* job) {
    wendi_widener* walk = job->walk;
    const wendi_polyline* route = job->route;
    wendi_f4 corner = route->points[walk->corner];
    float length = wendi_f4_distance(walk->leg_start, corner), usual = usual_stride(job);
    bool is_at_corner = length - walk->along <= 1.25F * walk->stride;
    float along = is_at_corner ? length : walk->along + walk->stride, stride = along - walk->along;
    wendi_f4 source =
        is_at_corner ? corner : wendi_f4_lerp(walk->leg_start, corner, along / length);
    bool stays =
        is_at_corner && (walk->corner + 1 == route->count || job->grades[walk->corner + 1] != RAW);
    // What is outside the costly volumes stays outside them.
    job->sight->most_cost = wendi_extra_cost(job->sight, walk->source, source) == 0 ? 1 : FLT_MAX;
    job->sight->work->spent += WENDI_WIDEN_STEP_CYCLES;
    wendi_bead bead = retract_at(job, source, along, stays);
    uint32_t grade = grade_leg(job, bead, stride);
    if (grade == RAW && stride > 1.25F * SHORTEST_STRIDE) {
        walk->stride = stride > 1.25F * usual ? wendi_max_f32(stride / 3, usual) : stride / 2;
        return;
    }
    if (grade == RAW && !wendi_sees(job->sight, route->points[walk->corner - 1], bead.point)) {
        extend(job, walk->source, RAW);
        extend(job, source, RAW);
    }
    bool is_unsettled = bead.was_held || walk->was_held;
    if (is_unsettled && grade < FULL_GRADE && walk->walks < MOST_WALKS) grade = RAW;
    extend(job, bead.point, grade);
    walk->was_held = bead.was_held;
    walk->source = source;
    walk->along = along;
    walk->gap = bead.gap;
    walk->stride = 2 * wendi_max_f32(stride, wendi_min_f32(walk->stride, usual));
    if (bead.gap <= job->margin) walk->stride = wendi_min_f32(walk->stride, usual_stride(job));
    if (!is_at_corner) return;
    drop(job, walk->corner);
    begin_leg(job, corner);
}

// Goes on to the next raw leg. False if there is none.
static bool find_raw_leg(const widening* job) {
    wendi_widener* walk = job->walk;
    const wendi_polyline* route = job->route;
    while (walk->corner < route->count && job->grades[walk->corner] != RAW) {
        wendi_f4 corner = route->points[walk->corner];
        uint32_t grade = job->grades[walk->corner];
        if (walk->gap >= 0 && skips_last(job, corner, &grade))
            job->grades[walk->corner] = (uint8_t)grade;
        walk->corner++;
        walk->gap = -1;
        begin_leg(job, corner);
    }
    if (walk->corner == route->count) return false;
    if (walk->gap >= 0) return true;
    walk->was_held = false;
    walk->gap =
        wendi_max_f32(wendi_measure_leeway(job->sight, walk->source, job->margin + 1).gap, 0);
    walk->stride = walk->gap > job->margin ? INFINITY : usual_stride(job);
    return true;
}

static void begin_walk(wendi_widener* walk, const wendi_polyline* route) {
    walk->leg_start = walk->source = route->points[0];
    walk->last_direction = wendi_f4_splat(0);
    walk->corner = 1;
    walk->along = 0;
    walk->gap = -1;
    walk->walks++;
}

static void begin_widening(wendi_shaper* state, const wendi_polyline* route,
                           const wendi_sight* sight) {
    state->phase = WENDI_RETRACTING;
    memset(state->tightener.marks, RAW, route->count);
    for (uint32_t i = 0; i < 2; i++)
        state->widener.end_gaps[i] =
            wendi_measure_leeway(sight, route->points[i ? route->count - 1 : 0],
                                 2 * state->margin + 1)
                .gap;
    state->widener.walks = 0;
    begin_walk(&state->widener, route);
}

static void walk_again(const widening* job) {
    for (uint32_t i = 1; job->walk->walks == 1 && i < job->route->count; i++)
        if (job->grades[i] < FULL_GRADE) job->grades[i] = RAW;
    begin_walk(job->walk, job->route);
}

static void begin_pulling_wide(wendi_shaper* state, const wendi_polyline* route) {
    uint8_t* marks = state->tightener.marks;
    for (uint32_t i = 1; i + 1 < route->count; i++)
        marks[i] = marks[i] == FULL_GRADE && marks[i + 1] == FULL_GRADE ? WENDI_CORNER_UNTRIED
                                                                        : WENDI_CORNER_PINNED;
    state->phase = WENDI_PULLING_WIDE;
    wendi_tighten_begin(&state->tightener, route);
}

void wendi_shape_begin(wendi_shaper* state, const wendi_polyline* route) {
    state->phase = WENDI_PULLING_TIGHT;
    memset(state->tightener.marks, WENDI_CORNER_UNTRIED, route->count);
    wendi_tighten_begin(&state->tightener, route);
}

bool wendi_shape_step(wendi_shaper* state, wendi_polyline* route, wendi_sight* sight) {
    if (state->phase == WENDI_PULLING_TIGHT) {
        if (wendi_tighten_step(&state->tightener, route, sight)) return true;
        if (state->margin == 0 || route->count < 2) return false;
        begin_widening(state, route, sight);
        return true;
    }
    if (state->phase == WENDI_PULLING_WIDE) {
        wendi_airspace air;
        wendi_sight wider = wendi_wider_sight(sight, state->margin, &air);
        return wendi_tighten_step(&state->tightener, route, &wider);
    }
    if (route->count + SPARE_POINTS > route->capacity) return false;
    widening job = {&state->widener, route, sight, state->tightener.marks, state->margin};
    if (find_raw_leg(&job))
        take_stride(&job);
    else if (state->widener.walks < MOST_WALKS)
        walk_again(&job);
    else
        begin_pulling_wide(state, route);
    return true;
}

void wendi_shape_end(wendi_shaper* state, wendi_polyline* route) {
    wendi_widener* walk = &state->widener;
    if (state->phase == WENDI_RETRACTING && walk->corner < route->count &&
        wendi_f4_distance_squared(route->points[walk->corner - 1], walk->source) > 0)
        insert(&(widening){walk, route, .grades = state->tightener.marks}, walk->source, RAW);
    state->phase = WENDI_PULLING_TIGHT;
}
