// A level under construction and its baked floors, with brute-force questions about them. Y is up.
#ifndef WEND_TESTS_BAKE_SURFACE_SITE_H
#define WEND_TESTS_BAKE_SURFACE_SITE_H

#include "bake/import/baked_level.h"
#include "tests/support/require.h"
#include "tests/support/triangle_oracle.h"

enum { MOST_SITE_TRIANGLES = 4096 };

typedef struct site {
    test_triangle level[MOST_SITE_TRIANGLES];
    size_t level_count;
    wend_ground_def ground;
    wend_baker_def host;
    wend_error error;
    // After a bake:
    wendi_baked_level baked;
    test_triangle* floors;
    uint32_t* pieces; // equal for floors that are connected
    size_t floor_count, piece_count, wall_count;
    uint64_t blob_hash;
} site;

#define AT(x, y, z) ((test_point){{x, y, z}})

// The one site, emptied.
site* new_site(void);

void add_quad(site* s, test_point a, test_point b, test_point c, test_point d);
void add_floor(site* s, double x0, double z0, double x1, double z1, double y);

// Twelve triangles that face outward, turned by `angle` about the vertical through its middle.
void add_block(site* s, test_point low, test_point high, double angle);

// Turns a point about the vertical through zero, and then moves it; or does so to every triangle.
test_point placed(test_point point, double angle, test_point offset);
void place_site(site* s, double angle, test_point offset);

void flip_triangle(site* s, size_t index);

// A baker with the site's settings and triangles. `bake_with` destroys it.
wend_baker* open_baker(site* s);
wend_status bake_with(site* s, wend_baker* baker);
void bake_site(site* s);

// The floor that is nearest `point` vertically, within `reach`, or -1.
int32_t floor_near(const site* s, test_point point, double reach, double* height);

bool has_floor(const site* s, test_point point);
bool are_connected(const site* s, test_point a, test_point b);
bool can_walk(const site* s, test_point a, test_point b, float radius);
double floor_area(const site* s, double lowest, double highest);

#endif
