// A level of solids, with its triangles and boxes as the oracle has them. Its voxels are 1 across
// and its corner is at zero.
#ifndef WEND_TESTS_YARD_H
#define WEND_TESTS_YARD_H

#include "tests/support/model.h"

enum { YARD_SIDE = 64, YARD_TRIANGLES = 2048, YARD_BOXES = 128 };

typedef enum yard_kind {
    YARD_MESH,
    YARD_PLACED_MESH, // turned, and perhaps scaled or mirrored
    YARD_PLACED_VOXELS,
    YARD_NESTED, // both of those in one prefab, which is placed in turn
    YARD_KINDS
} yard_kind;

typedef struct yard_box {
    test_point corners[8];
} yard_box;

typedef struct test_yard {
    test_triangle triangles[YARD_TRIANGLES];
    size_t triangle_count;
    yard_box boxes[YARD_BOXES];
    size_t box_count;
    test_blob blob;
    wendi_baked_level baked;
} test_yard;

// `def` may be NULL.
test_yard* yard_new(yard_kind kind, uint64_t seed, const wend_baker_def* def);
void yard_free(test_yard* yard);

// 0 if the segment starts in a box.
double yard_clearance(const test_yard* yard, test_point from, test_point to);

// A point that floats can hold, within `reach` of a surface and in bounds.
test_point yard_point(const test_yard* yard, double reach, uint64_t* seed);

#endif
