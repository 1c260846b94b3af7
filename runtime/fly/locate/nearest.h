// Finds the free voxel that is nearest a point and passes a test.
#ifndef WENDI_FLY_LOCATE_NEAREST_H
#define WENDI_FLY_LOCATE_NEAREST_H

#include "runtime/format/flight/coordinates.h"
#include "runtime/work/budget.h"

typedef bool wendi_voxel_test(const void* user, wendi_voxel voxel);

typedef struct wendi_nearest {
    const wendi_octree* tree;
    wendi_exact point;
    double inset;           // distances are to the voxel shrunk by this much; 0.5 is its centre
    double distance;        // going in, the limit; coming out, the distance found
    wendi_voxel_test* test; // may be NULL
    const void* user;
    wendi_work* work;
    wendi_voxel voxel;
} wendi_nearest;

// Gives up, with the best so far, after a fixed number of failed tests.
bool wendi_find_nearest(wendi_nearest* query);

#endif
