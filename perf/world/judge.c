// Judges each step in the trace of a crowd on a generated terrain, by its source triangles alone.
// Prints one JSON object.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "perf/crowd/trace.h"
#include "perf/standalone/host.h"
#include "perf/walk/referee.h"
#include "perf/world/site.h"

enum { RIM_POINTS = 8, MOST_CORNERS = 5 };

// As the world is baked. Floors may slope by 45 degrees, so one rises by at most its run.
static const double body_height = 1.8, step_height = 0.4, crack = 0.15;
static const double step_seconds = 0.1, stall_reach = 1;

typedef struct walker {
    test_point at, anchor;
    double floor, length;
    size_t steps, anchored_at;
} walker;

typedef struct verdict {
    double wall_gap, walker_gap, speed, height_error, stall;
    size_t steps, off_floor, over_ledge;
} verdict;

typedef struct vicinity {
    const test_triangle* triangles;
    uint32_t count;
} vicinity;

static bool is_gentle(const test_triangle* triangle) {
    const double *a = triangle->corners[0].at, *b = triangle->corners[1].at,
                 *c = triangle->corners[2].at;
    double normal[3];
    for (size_t i = 0; i < 3; i++) {
        size_t j = (i + 1) % 3, k = (i + 2) % 3;
        normal[i] = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
    }
    return normal[1] > 0.999 * hypot(normal[0], normal[2]);
}

// Of the floors within `slack` of the point when seen from above, the height that is nearest its
// own; or INFINITY.
static double floor_at(vicinity near, test_point point, double slack) {
    const terrain ground = {.triangles = near.triangles, .count = near.count};
    double best = INFINITY, height = 0;
    for (uint32_t i = 0; i < near.count; i++)
        if (terrain_height(&ground, i, point, slack, &height) &&
            fabs(height - point.at[1]) < fabs(best - point.at[1]) && is_gentle(&near.triangles[i]))
            best = height;
    return best;
}

static double floor_within(vicinity near, test_point point, double rise) {
    double height = floor_at(near, point, WALK_SLACK);
    if (!(fabs(height - point.at[1]) <= rise)) height = floor_at(near, point, crack);
    return fabs(height - point.at[1]) <= rise ? height : INFINITY;
}

// Keeps the part of a convex polygon that is above `height`, or with a `sign` of -1 below it.
static size_t clip(const test_point* corners, size_t count, double height, double sign,
                   test_point* kept) {
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const double *a = corners[i].at, *b = corners[(i + 1) % count].at;
        bool is_kept = sign * (a[1] - height) > 0;
        if (is_kept) kept[kept_count++] = corners[i];
        if (is_kept == (sign * (b[1] - height) > 0)) continue;
        double share = (height - a[1]) / (b[1] - a[1]);
        kept[kept_count++] =
            (test_point){{a[0] + share * (b[0] - a[0]), height, a[2] + share * (b[2] - a[2])}};
    }
    return kept_count;
}

// Seen from above, from a segment to whatever lies between two heights.
static double distance_in_band(vicinity near, test_point from, test_point to, double low,
                               double high, double limit) {
    from.at[1] = to.at[1] = 0;
    for (uint32_t i = 0; i < near.count; i++) {
        test_point above[MOST_CORNERS], within[MOST_CORNERS];
        size_t count = clip(near.triangles[i].corners, 3, low, 1, above);
        count = clip(above, count, high, -1, within);
        for (size_t k = 0; k < count; k++) within[k].at[1] = 0;
        for (size_t k = 2; k < count; k++) {
            test_triangle part = {{within[0], within[k - 1], within[k]}};
            limit = oracle_segment_to_triangles(from, to, &part, 1, limit);
        }
    }
    return limit;
}

static bool has_floor_all_round(vicinity near, test_point centre, double radius) {
    for (uint32_t i = 0; i < RIM_POINTS; i++) {
        double angle = 8 * atan(1) * i / RIM_POINTS;
        test_point rim = centre;
        rim.at[0] += radius * cos(angle);
        rim.at[2] += radius * sin(angle);
        if (floor_within(near, rim, step_height + radius) == INFINITY) return false;
    }
    return true;
}

static void judge_step(site* world, walker* self, test_point to, double radius, verdict* out) {
    if (self->steps++ == 0) *self = (walker){to, to, to.at[1], .steps = 1};
    double run = walk_distance(self->at, to);
    out->steps++;
    out->speed = fmax(out->speed, run / step_seconds);
    vicinity near;
    near.count =
        (uint32_t)site_triangles_near(world, to, 2 * radius + fmin(run, 1), &near.triangles);
    double floor = floor_within(near, to, step_height);
    if (fabs(floor - self->floor) <= step_height + run) {
        out->height_error = fmax(out->height_error, fabs(floor - to.at[1]));
        out->over_ledge +=
            !has_floor_all_round(near, (test_point){{to.at[0], floor, to.at[2]}}, radius);
    } else {
        out->off_floor++;
        floor = to.at[1];
    }
    // The floor under its rim may be higher or lower than that under its centre.
    double low = fmax(floor, self->floor) + step_height + radius;
    double high = fmin(floor, self->floor) + body_height - radius;
    out->wall_gap =
        fmin(out->wall_gap, distance_in_band(near, self->at, to, low, high, 2 * radius) - radius);
    if (walk_distance(self->anchor, to) > stall_reach) {
        self->anchor = to;
        self->anchored_at = self->steps;
    }
    out->stall = fmax(out->stall, (double)(self->steps - self->anchored_at) * step_seconds);
    self->at = to;
    self->floor = floor;
    self->length += run;
}

static void print_verdict(const verdict* out, const walker* walkers, size_t count) {
    printf("{\"steps\": %zu, \"off_floor\": %zu, \"over_ledge\": %zu, \"wall_gap\": %.5f, "
           "\"walker_gap\": %.5f, \"speed\": %.4f, \"height_error\": %.4f, \"stall\": %.1f, "
           "\"walkers\": [",
           out->steps, out->off_floor, out->over_ledge, out->wall_gap, out->walker_gap, out->speed,
           out->height_error, out->stall);
    for (const walker* it = walkers; it < walkers + count; it++)
        printf("%s\n{\"end\": [%.3f, %.3f, %.3f], \"length\": %.1f, \"seconds\": %.1f}",
               it == walkers ? "" : ",", it->at.at[0], it->at.at[1], it->at.at[2], it->length,
               (double)it->steps * step_seconds);
    puts("]}");
}

int main(int argc, char** argv) {
    int64_t size = argc == 6 ? strtol(argv[1], NULL, 10) : 0;
    if (size < WENDI_MIN_TERRAIN_SIZE || size > WENDI_MAX_TERRAIN_SIZE) {
        fputs("usage: wend_world_judge TERRAIN_SIZE SEED TRACE.csv AGENTS RADIUS\n", stderr);
        return 2;
    }
    site* world = site_new((wendi_landscape){(int32_t)size, strtoull(argv[2], NULL, 10)});
    size_t agents = strtoul(argv[4], NULL, 10);
    double radius = strtod(argv[5], NULL), nearest = 4 * radius;
    crowd_trace trace = crowd_trace_open(argv[3], agents);
    walker* walkers = allocate((agents + 1) * sizeof *walkers);
    verdict out = {.wall_gap = radius};
    while (crowd_trace_next(&trace)) {
        for (size_t i = 0; i < trace.count; i++)
            judge_step(world, &walkers[trace.rows[i].agent], trace.rows[i].at, radius, &out);
        nearest = crowd_trace_nearest(&trace, body_height, nearest);
    }
    out.walker_gap = nearest - 2 * radius;
    print_verdict(&out, walkers, agents);
    crowd_trace_close(&trace);
    free(walkers);
    site_free(world);
    return 0;
}
