// An agent's path, and the point that slides along it ahead of the agent.
#ifndef WENDI_COURSE_H
#define WENDI_COURSE_H

#include "platform/space.h"
#include "runtime/squad/lookout.h"

// Far more than is flown between two plans.
enum { WENDI_COURSE_POINTS = 32 };

typedef struct wendi_course {
    wendi_f4 points[WENDI_COURSE_POINTS];
    float arcs[WENDI_COURSE_POINTS]; // how far along each is
    uint32_t count;
    float lookahead; // the arc of the farthest point that the agent has seen
    float stride;    // how far to try to move the lookahead next
    bool is_cut;     // it stops short of its objective

    // Only in a world.
    bool goes_on;     // it is cut, but is the start of a way to `aim`
    bool is_outdated; // one of its tiles has gone or changed
    wendi_f4 aim;
} wendi_course;

static inline void wendi_course_begin(wendi_course* course, wendi_f4 start) {
    course->points[0] = start;
    course->arcs[0] = course->lookahead = 0;
    course->count = 1;
    course->stride = FLT_MAX;
    course->is_cut = course->goes_on = course->is_outdated = false;
}

void wendi_course_add(wendi_course* course, wendi_f4 point);

void wendi_course_shorten(wendi_course* course, float length);

// Puts the lookahead abreast of an agent that has flown on while the course was being found.
void wendi_course_join(wendi_course* course, wendi_f4 position);

static inline float wendi_course_length(const wendi_course* course) {
    return course->arcs[course->count - 1];
}

// The first point that lies past `arc`, or `count`.
static inline uint32_t wendi_course_next(const wendi_course* course, float arc) {
    uint32_t next = 1;
    while (next < course->count && course->arcs[next] <= arc) next++;
    return next;
}

// Clamped to the ends.
wendi_f4 wendi_course_at(const wendi_course* course, float arc);

// How far it is from `position` to the end, by way of the lookahead.
static inline float wendi_course_left(const wendi_course* course, wendi_f4 position) {
    return wendi_f4_distance(position, wendi_course_at(course, course->lookahead)) +
           wendi_course_length(course) - course->lookahead;
}

// Moves the corners before `most_arc` out of their bends by up to `room`. A taut path grazes the
// walls, and leaves an agent no way to round a corner but to stop on it.
void wendi_course_loosen(wendi_course* course, wendi_air_lookout* look, float room, float most_arc);

// Moves the lookahead as far as `position` sees, up to `reach` from it. False if it sees no point.
// It cuts no corner by much of the `margin` that the course has there.
bool wendi_course_advance(wendi_course* course, wendi_air_lookout* look, wendi_f4 position,
                          float reach, float least_stride, float margin);

#endif
