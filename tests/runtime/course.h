// A level for walkers: built, baked, and then queried with every path judged by the oracle.
#ifndef WEND_TESTS_RUNTIME_COURSE_H
#define WEND_TESTS_RUNTIME_COURSE_H

#include "platform/random.h"
#include "tests/runtime/floor_oracle.h"
#include "tests/support/scene.h"

#include <wend/walk.h>

enum { COURSE_POINTS = 4096, COURSE_LINKS = 32 };

// How far a disk may overlap a wall, as walk.h promises.
#define FIT_TOLERANCE 0.001

typedef struct course {
    wend_baker* baker; // until the bake
    wend_link_def links[COURSE_LINKS];
    uint32_t link_count;
    wendi_baked_level baked;
    const wend_level* level;
    floor_oracle floor;
    void* block;
    wend_walk_context* context;
    wend_walk_options options; // of the queries below
    wend_path path;
    double cost; // of the last path, with each link at its own cost and no regions
    wend_vec3 points[COURSE_POINTS];
    wend_point_detail details[COURSE_POINTS];
} course;

// Its meshes are floors as given.
course* course_new(void);
void course_free(course* site);

void course_add_quad(course* site, wend_vec3 a, wend_vec3 b, wend_vec3 c, wend_vec3 d);

// Square tiles from the origin, a row to each unit of z: '.' is floor, and '/' ends a row.
void course_add_tiles(course* site, const char* rows, float side, float height);

// Turns about the y axis, from radius `inner` to 4, rising 3 a turn from zero.
void course_add_spiral(course* site, uint32_t turns, double inner);

// Its id is one more than the number before it.
void course_add_link(course* site, wend_vec3 from, wend_vec3 to, float cost, bool is_one_way);

// A square of area 1, within a unit of the centre's height.
void course_add_mud(course* site, wend_vec3 centre, double half_side, float cost);

void course_bake(course* site);
void course_resize(course* site, uint32_t max_nodes);

// Level `number` of an endless series, not yet baked. It cycles through footprints with loose,
// grid-aligned and rotated obstacles, storeys with ramps, and spirals.
enum { COURSE_KINDS = 5 };
course* course_random(int32_t number);

// A point of the floor where a disk fits with a little to spare.
wend_vec3 course_place(course* site, double radius, uint64_t* seed);

// Whether a point is on the floor with no wall nearer than `radius`.
bool course_fits(course* site, wend_vec3 point, double radius);

// Finds a path, and fails the test unless any that comes back is all that the header promises.
wend_status course_walk(course* site, wend_vec3 start, wend_vec3 goal);

// The same, and the status must be WEND_OK. Returns the length.
double course_length(course* site, wend_vec3 start, wend_vec3 goal);

// Finds the last path again in the smallest slices, and fails the test unless it is the same.
void course_check_pauses(course* site, wend_vec3 start, wend_vec3 goal, wend_status expected);

#endif
