// A level whose answers differ by height: a floor 20 by 10, parted at x = 9 to 11 by a wall. That
// has a vent 1 high from z = 1 to 3, whose roof is 1.2 up, and a doorway from z = 8 on.
#ifndef WEND_TESTS_RUNTIME_VENT_H
#define WEND_TESTS_RUNTIME_VENT_H

#include "tests/support/scene.h"

#include <wend/host.h>

#define TALL 1.8F
#define SHORT 0.7F

void vent_add_box(wend_baker* baker, double x0, double y0, double z0, double x1, double y1,
                  double z1);

// With both heights, and `first` as the default.
wend_baker* vent_baker(float first);

// Ends the baker. wend_host_destroy frees the level.
wend_level* vent_finish(wend_baker* baker);

// On the ground plane, from a point to the vent's floor.
double vent_distance(wend_vec3 point);

#endif
