// Judges the trace of `wend simulate --crowd` against the triangles that the level was baked from,
// whose up axis is y. Prints one JSON object.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "perf/crowd/trace.h"
#include "perf/mesh/obstacles.h"
#include "perf/standalone/host.h"
#include "perf/walk/referee.h"

static const double step_seconds = 0.1, body_height = 1.8;

typedef struct walker {
    test_point at;
    double velocity[2];
    uint32_t triangle;
    uint32_t steps;
} walker;

typedef struct verdict {
    double wall_distance, walker_distance, speed, acceleration;
    double total_speed, total_acceleration;
    size_t moves, off_floor;
} verdict;

static void judge_move(terrain* ground, walker* self, test_point to, double radius, verdict* out) {
    if (self->steps++ == 0) *self = (walker){.at = to, .triangle = NO_TRIANGLE, .steps = 1};
    out->wall_distance =
        fmin(out->wall_distance, walk_step(ground, &self->triangle, self->at, to, 1.1 * radius));
    out->off_floor += self->triangle == NO_TRIANGLE;
    double x = (to.at[0] - self->at.at[0]) / step_seconds;
    double z = (to.at[2] - self->at.at[2]) / step_seconds;
    double change = hypot(x - self->velocity[0], z - self->velocity[1]) / step_seconds;
    if (self->steps > 2) {
        out->speed = fmax(out->speed, hypot(x, z));
        out->acceleration = fmax(out->acceleration, change);
        out->total_speed += hypot(x, z);
        out->total_acceleration += change;
        out->moves++;
    }
    self->at = to;
    self->velocity[0] = x;
    self->velocity[1] = z;
}

int main(int argc, char** argv) {
    if (argc != 5) {
        fputs("usage: wend_crowd_judge SURFACE TRACE.csv AGENTS RADIUS\n", stderr);
        return 2;
    }
    obstacles level = obstacles_read(argv[1]);
    if (!level.triangles) fail(argv[1], "is not a mesh");
    size_t agents = strtoul(argv[3], NULL, 10);
    crowd_trace trace = crowd_trace_open(argv[2], agents);
    double radius = strtod(argv[4], NULL);
    terrain ground = terrain_join(level.triangles, level.count);
    walker* walkers = allocate((agents + 1) * sizeof *walkers);
    verdict out = {.wall_distance = 1.1 * radius, .walker_distance = 8 * radius};
    while (crowd_trace_next(&trace)) {
        for (size_t i = 0; i < trace.count; i++)
            judge_move(&ground, &walkers[trace.rows[i].agent], trace.rows[i].at, radius, &out);
        out.walker_distance = crowd_trace_nearest(&trace, body_height, out.walker_distance);
    }
    double moves = fmax((double)out.moves, 1);
    printf("{\"off_floor\": %zu, \"wall_distance\": %.5f, \"walker_distance\": %.5f, "
           "\"speed\": %.4f, \"acceleration\": %.3f, \"mean_speed\": %.3f, "
           "\"mean_acceleration\": %.3f}\n",
           out.off_floor, out.wall_distance, out.walker_distance, out.speed, out.acceleration,
           out.total_speed / moves, out.total_acceleration / moves);
    crowd_trace_close(&trace);
    free(walkers);
    terrain_free(&ground);
    obstacles_free(&level);
    return 0;
}
