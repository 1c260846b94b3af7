// A level with an overlay, and a plain list of the polygons in both to judge paths by. Y is up.
#ifndef WEND_TESTS_RUNTIME_YARD_H
#define WEND_TESTS_RUNTIME_YARD_H

#include "tests/support/scene.h"

#include <wend/overlay.h>

enum { YARD_MAX_POINTS = 512 };

typedef struct polygon {
    double points[2 * WEND_MAX_OBSTACLE_POINTS]; // x and z
    uint32_t count;
} polygon;

polygon rectangle(double x, double z, double width, double depth);
polygon regular_polygon(double x, double z, double radius, uint32_t count, double angle);
polygon turned(polygon shape, double angle); // about the origin

// From the segment between two points to the polygon's sides.
double distance_to_sides(const polygon* shape, wend_vec3 from, wend_vec3 to);
bool is_inside(const polygon* shape, wend_vec3 point);

typedef struct yard {
    wendi_baked_level baked;
    wend_overlay* overlay;
    wend_walk_context* context;
    void *overlay_block, *context_block;
    wend_walk_options options; // with the overlay
    wend_path path;
    wend_vec3 points[YARD_MAX_POINTS];
    wend_point_detail details[YARD_MAX_POINTS];
} yard;

// Takes over the blob. `def` may be NULL.
yard* yard_of_blob(test_blob blob, const wend_overlay_def* def);

// A flat floor at height 0: an outline, then holes. `link` may be NULL.
yard* yard_of_rings(const polygon* rings, uint32_t count, const wend_link_def* link,
                    const wend_overlay_def* def);

// Quads of four corners each, baked as they are given.
yard* yard_of_quads(const wend_vec3* corners, uint32_t count);

void yard_free(yard* place);

wend_obstacle_def obstacle_of(const polygon* shape, double min_height, double max_height);

// From height 0 to 2.
wend_handle yard_add(yard* place, polygon shape);
wend_status yard_move(yard* place, wend_handle handle, polygon shape);
wend_status yard_remove(yard* place, wend_handle handle);

// Leaves the path in `place->path`.
wend_status yard_walk(yard* place, wend_vec3 start, wend_vec3 goal, float radius);

// Of the last path, with the last radius.
wend_status yard_check(yard* place, uint32_t* blocked);

// The least distance from the last path to a polygon's sides.
double yard_clearance(const yard* place, const polygon* shape);

// Sums up the answers to some seeded queries in the square from the origin to (side, side).
uint64_t yard_answers(yard* place, float side);

#endif
