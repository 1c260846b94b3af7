// A level's source geometry, as its file gives it.
#ifndef WEND_PERF_OBSTACLES_H
#define WEND_PERF_OBSTACLES_H

#include "tests/support/triangle_oracle.h"

// Either triangles or unit cubes.
typedef struct obstacles {
    test_triangle* triangles;
    wend_voxel* cubes;
    size_t count;
} obstacles;

// Reads a mesh, a level file of meshes, or a .3dmap that lists its blocked voxels. A failure ends
// the program.
obstacles obstacles_read(const char* file_name);
void obstacles_free(obstacles* all);

// Three for each triangle. The caller frees them.
wend_vec3* obstacle_corners(const obstacles* all);

double obstacle_distance(const obstacles* all, size_t index, test_point point);

#endif
