#include "tests/runtime/course.h"

enum { OBSTACLES = 20, SIDE = 20, ROOMS = 6 };

// Boxes on whole units touch, line up and leave gaps of exactly a disk's width.
static void add_footprint(course* site, bool is_aligned, double angle, uint64_t* seed) {
    double points[4 * (1 + OBSTACLES)][2] = {{0, 0}, {SIDE, 0}, {SIDE, SIDE}, {0, SIDE}};
    uint32_t sizes[1 + OBSTACLES] = {4};
    for (uint32_t ring = 1; ring <= OBSTACLES; ring++) {
        double x = wendi_random_below(seed, SIDE), z = wendi_random_below(seed, SIDE);
        double width = 1 + wendi_random_below(seed, 6), depth = 1 + wendi_random_below(seed, 4);
        // Some are pillars, which a disk can cover whole.
        if (ring % 2) width = depth = ring % 4 == 1 ? 1 : 0.25;
        sizes[ring] = 4;
        for (uint32_t k = 0; k < 4; k++) {
            double* point = points[4 * ring + k];
            point[0] = x + (k == 1 || k == 2 ? width : 0);
            point[1] = z + (k >= 2 ? depth : 0);
            for (uint32_t axis = 0; axis < 2 && !is_aligned; axis++)
                point[axis] += 0.95 * fmin(depth, 1) * wendi_random_unit(seed);
        }
    }
    for (int32_t i = 0; i < COUNT_OF(points); i++) {
        double x = points[i][0], z = points[i][1];
        points[i][0] = x * cos(angle) - z * sin(angle);
        points[i][1] = x * sin(angle) + z * cos(angle);
    }
    wend_footprint_def footprint = {.struct_size = sizeof footprint,
                                    .ring_count = 1 + OBSTACLES,
                                    .ring_sizes = sizes,
                                    .points = points[0]};
    REQUIRE_STATUS(wend_baker_set_footprint(site->baker, &footprint, NULL), WEND_OK);
}

// Missing tiles make pinch points, and each ramp has a wall of zero width beside it.
static void add_storeys(course* site, uint64_t* seed) {
    for (uint32_t storey = 0; storey < 3; storey++) {
        char rows[ROOMS * (ROOMS + 1) + 1] = {0};
        for (uint32_t i = 0; i < ROOMS * (ROOMS + 1); i++) {
            uint32_t column = i % (ROOMS + 1), row = i / (ROOMS + 1);
            bool is_edge = row == 0 || row == ROOMS - 1;
            bool is_floor = is_edge ? column % 4 == 0 || column == 5 : wendi_random_below(seed, 5);
            rows[i] = (char)(column == ROOMS ? '/' : is_floor ? '.' : ' ');
        }
        float y = 3 * (float)storey, z = storey ? 2 * (ROOMS - 1) : 0;
        course_add_tiles(site, rows, 2, y);
        if (storey < 2)
            course_add_quad(site, VEC3(2, y, z), VEC3(2, y, z + 2), VEC3(8, y + 3, z + 2),
                            VEC3(8, y + 3, z));
    }
}

course* course_random(int32_t number) {
    course* site = course_new();
    uint64_t seed = (uint64_t)number;
    switch (number % COURSE_KINDS) {
    case 0: add_footprint(site, false, 0, &seed); break;
    case 1: add_footprint(site, true, 0, &seed); break;
    case 2: add_footprint(site, true, 6 * wendi_random_unit(&seed), &seed); break;
    case 3: add_storeys(site, &seed); break;
    default: course_add_spiral(site, 3, 0.05 + 1.5 * wendi_random_unit(&seed));
    }
    return site;
}
