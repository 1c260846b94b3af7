// One pair of triangles in every mesh format.
#ifndef WEND_TESTS_SAMPLES_H
#define WEND_TESTS_SAMPLES_H

#include "bake/import/mesh/mesh_file.h"
#include "tests/support/scratch.h"

// The corners, triangle by triangle.
extern const double sample_corners[18];

typedef struct sample {
    const char* name;
    uint32_t up_axis;
    // The formats with nodes place the pair twice: as it is, and then turned a quarter about z,
    // within a parent that doubles it and moves it by 10, 20, 30.
    bool has_nodes;
} sample;

// Those that are text come first.
enum { TEXT_SAMPLE_COUNT = 6, SAMPLE_COUNT = 11 };
extern const sample samples[SAMPLE_COUNT];

// Saves all of them in the working folder.
void save_samples(void);

// Replaces the first `old` in a text file.
void save_edited(const char* path, const char* old, const char* replacement);

// Reads a mesh and returns its number of triangles, whose corners are then in `read_corners`.
extern double read_corners[9 * 64];
extern uint32_t read_up_axis;
size_t read_triangles(const char* path);

// Asserts that the mesh has just these corners, nine numbers to a triangle.
void assert_corners(const char* path, size_t triangles, const double* corners);

// Asserts that reading fails, and returns the message.
const char* refusal(const char* path);

#endif
