// The first rows of the public walking levels, against their exact optima.
#include "bake/import/areas.h"
#include "tests/runtime/course.h"

#include <stdio.h>
#include <wend/corridor.h>

enum { ROWS = 60 };

static const char* const names[] = {"ParkingLot", "Library",    "as_oilrig",   "Jardin",
                                    "Tower",      "University", "IronHarvest", "City"};

static course* bake_level(const char* name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/data/walk/%s.obj", WEND_SHARED_DIR, name);
    course* site = course_new();
    // The optima take T-junctions as walls.
    wend_ground_def ground = {.struct_size = sizeof ground,
                              .flags = WEND_GROUND_AS_GIVEN | WEND_GROUND_KEEP_SEAMS};
    REQUIRE_STATUS(wend_baker_set_ground(site->baker, &ground, NULL), WEND_OK);
    wendi_mesh_file file;
    REQUIRE_STATUS(wendi_mesh_file_read(path, &file, NULL), WEND_OK);
    REQUIRE_STATUS(
        wendi_mesh_file_add(&file, WENDI_IDENTITY.m, &(wendi_mesh_areas){0}, site->baker, NULL),
        WEND_OK);
    wendi_mesh_file_free(&file);
    course_bake(site);
    return site;
}

// A medial path runs along the borders of the axis's slabs, which makes it the hardest to retract.
static void retract_medial_path(course* site, wend_vec3 start, wend_vec3 goal) {
    static wend_corridor_disk disks[COURSE_POINTS];
    wend_corridor corridor = {sizeof corridor, COURSE_POINTS, disks, 0, 0};
    wend_walk_options options = {.struct_size = sizeof options, .method = WEND_WALK_MEDIAL};
    REQUIRE_STATUS(
        wend_walk_find_path(site->level, site->context, start, goal, &options, &site->path),
        WEND_OK);
    REQUIRE_STATUS(wend_walk_corridor(site->level, &site->path, NULL, &corridor), WEND_OK);
}

// Returns the length at radius 0 over the optimum.
static double walk_row(course* site, char* line) {
    double numbers[7];
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) numbers[i] = strtod(line, &line);
    wend_vec3 start = wendi_level_point(&site->baked, numbers);
    wend_vec3 goal = wendi_level_point(&site->baked, numbers + 3);
    site->options.radius = 0.25F;
    site->options.clearance = 0.5F;
    course_walk(site, start, goal);
    retract_medial_path(site, start, goal);
    site->options.radius = site->options.clearance = 0;
    return course_length(site, start, goal) / numbers[6];
}

START_TEST(paths_are_valid_and_near_the_optimum) {
    course* site = bake_level(names[_i]);
    char line[4096];
    snprintf(line, sizeof line, "%s/data/walk/%s.obj.walkscen", WEND_SHARED_DIR, names[_i]);
    FILE* rows = fopen(line, "r");
    REQUIRE(rows, "%s does not open", line);
    double sum = 0;
    for (int32_t row = -2; row < ROWS; row++) {
        REQUIRE(fgets(line, sizeof line, rows), "row %d is missing", row);
        if (row >= 0) sum += walk_row(site, line);
    }
    fclose(rows);
    ck_assert_double_eq_tol(sum / ROWS, 1.0015, 0.0015);
    course_free(site);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("real walking levels");
    TCase* tests = test_add_case(suite);
    if (test_has_shared("real walking levels"))
        tcase_add_loop_test(tests, paths_are_valid_and_near_the_optimum, 0, COUNT_OF(names));
    return suite;
}
