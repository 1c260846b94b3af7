// A cube of sparse debris as plain triangles: clouds of rocks, each round a hull with one open end.
// Its distances share no code with Wend.
#ifndef WEND_PERF_WORLD_BELT_H
#define WEND_PERF_WORLD_BELT_H

#include "tests/support/triangle_oracle.h"

// In metres. A hull has this much room round its centre, and more.
#define BELT_HULL_ROOM 7.0

// A rock or a hull. Its ball is apart from those of the rest of its cloud.
typedef struct belt_piece {
    test_point centre;
    double radius;
    size_t first, count; // of its triangles
} belt_piece;

// Each cloud's first piece is its hull.
enum { BELT_CLOUD_PIECES = 7 };

typedef struct belt {
    double side;
    belt_piece* pieces;
    test_triangle* triangles;
    size_t piece_count, triangle_count;
} belt;

// The cube is cut into `cuts` cubed plots, and each has a cloud.
belt belt_scatter(double side, uint32_t cuts, uint64_t seed);
void belt_free(belt* debris);

// The pieces round a moving point. It starts as zeros.
typedef struct belt_watch {
    test_point centre;
    const belt_piece* pieces[16 * BELT_CLOUD_PIECES];
    size_t count;
    bool has_looked;
} belt_watch;

// The least distance from a step of a few metres to any triangle, or `limit` if that is less.
double belt_gap(const belt* debris, belt_watch* watch, test_point from, test_point to,
                double limit);

double belt_distance(test_point a, test_point b);

#endif
