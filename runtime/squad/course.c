#include "runtime/squad/course.h"

enum { RETREATS = 3 };

#define KEPT_MARGIN 0.85F

void wendi_course_add(wendi_course* course, wendi_f4 point) {
    uint32_t count = course->count;
    float step = wendi_f4_distance(course->points[count - 1], point);
    course->is_cut |= count == WENDI_COURSE_POINTS;
    if (course->is_cut || step < WENDI_SKIN / 2) return;
    course->points[count] = point;
    course->arcs[count] = course->arcs[count - 1] + step;
    course->count++;
}

wendi_f4 wendi_course_at(const wendi_course* course, float arc) {
    uint32_t next = wendi_course_next(course, arc);
    if (next == course->count) return course->points[next - 1];
    float before = course->arcs[next - 1];
    return wendi_f4_lerp(course->points[next - 1], course->points[next],
                         wendi_max_f32(arc - before, 0) / (course->arcs[next] - before + 1e-9F));
}

void wendi_course_shorten(wendi_course* course, float length) {
    float arc = wendi_course_length(course) - length;
    wendi_f4 end = wendi_course_at(course, arc);
    bool is_cut = course->is_cut;
    course->count = wendi_course_next(course, arc);
    course->is_cut = false;
    wendi_course_add(course, end);
    course->is_cut = is_cut;
}

void wendi_course_join(wendi_course* course, wendi_f4 position) {
    if (course->count < 2) return;
    wendi_f4 first = course->points[0], step = wendi_f4_sub(course->points[1], first);
    course->lookahead =
        course->arcs[1] * wendi_f4_nearest_share(wendi_f4_sub(position, first), step);
}

static void loosen_corner(wendi_f4 bend[3], wendi_air_lookout* look, float room) {
    wendi_f4 out = wendi_f4_unit(
        wendi_f4_add(wendi_f4_toward(bend[0], bend[1]), wendi_f4_toward(bend[2], bend[1])));
    for (uint32_t attempt = 0; attempt < 2; attempt++) {
        wendi_f4 moved = wendi_chart_inside(
            look->chart, wendi_f4_step(bend[1], out, attempt ? room / 4 : room), 0);
        if (!wendi_look_along(look, bend[0], moved) || !wendi_look_along(look, moved, bend[2]))
            continue;
        bend[1] = moved;
        return;
    }
}

void wendi_course_loosen(wendi_course* course, wendi_air_lookout* look, float room,
                         float most_arc) {
    for (uint32_t i = 1; i < course->count; i++) {
        if (i + 1 < course->count && course->arcs[i] < most_arc)
            loosen_corner(&course->points[i - 1], look, room);
        course->arcs[i] =
            course->arcs[i - 1] + wendi_f4_distance(course->points[i - 1], course->points[i]);
    }
}

// The way there must have about the room that the course has, there or where the agent is.
static bool may_head_for(const wendi_course* course, wendi_air_lookout* look, wendi_f4 position,
                         float arc, float margin) {
    wendi_f4 point = wendi_course_at(course, arc);
    if (!wendi_look_along(look, position, point)) return false;
    // An agent that was pushed off its course lacks that room at first.
    wendi_f4 from = wendi_f4_lerp(position, point, 0.25F);
    if (margin == 0 || wendi_look_wider(look, from, point, KEPT_MARGIN * margin)) return true;
    wendi_f4 abreast = wendi_course_at(course, arc - wendi_f4_distance(from, point));
    float gap = wendi_min_f32(wendi_look_for_gap(look, abreast, margin),
                              wendi_look_for_gap(look, point, margin));
    return gap <= 8 * WENDI_SKIN ||
           wendi_look_wider(look, from, point, KEPT_MARGIN * gap - 2 * WENDI_SKIN);
}

bool wendi_course_advance(wendi_course* course, wendi_air_lookout* look, wendi_f4 position,
                          float reach, float least_stride, float margin) {
    wendi_f4 lookahead = wendi_course_at(course, course->lookahead);
    float gap = wendi_f4_distance(position, lookahead);
    float stride = wendi_min_f32(wendi_min_f32(course->stride, reach - gap),
                                 wendi_course_length(course) - course->lookahead);
    if (stride > 0) {
        // From on top of the lookahead, rounding alone can hide the next step.
        if (may_head_for(course, look, position, course->lookahead + stride, margin) ||
            (gap < least_stride && stride <= least_stride)) {
            course->lookahead += stride;
            course->stride = wendi_max_f32(2 * stride, least_stride);
            return true;
        }
        course->stride = wendi_max_f32(stride / 3, least_stride);
        // Another course may replace a new one before a second try, and its first leg is in view.
        float first = wendi_min_f32(course->arcs[1], stride);
        if (course->lookahead == 0 &&
            wendi_look_along(look, position, wendi_course_at(course, first))) {
            course->lookahead = first;
            return true;
        }
    }
    for (uint32_t i = 0; i <= RETREATS; i++) {
        float arc = wendi_max_f32(course->lookahead - gap * (float)i / RETREATS, 0);
        if (!wendi_look_along(look, position, wendi_course_at(course, arc))) continue;
        course->lookahead = arc;
        return true;
    }
    return false;
}
