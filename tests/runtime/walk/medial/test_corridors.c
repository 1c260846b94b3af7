// Corridors and medial paths, against the walls by brute force.
#include "tests/runtime/walk/medial/flat_floor.h"

#include <math.h>
#include <wend/corridor.h>
#include <wend/overlay.h>

enum { YARDS = 60, PAIRS = 20, CRATES = 12, CAPACITY = 4096 };

static triangle_soup mesh;
static wend_vec3 points[CAPACITY];
static wend_corridor_disk disks[CAPACITY];
static wend_corridor corridor;

static wend_status retract(const floors* level, wend_vec3* route, uint32_t count,
                           const wend_walk_options* options) {
    corridor = (wend_corridor){sizeof corridor, CAPACITY, disks, 0, 0};
    wend_path path = {.struct_size = sizeof path, .points = route, .point_count = count};
    return wend_walk_corridor(level->baked.level, &path, options, &corridor);
}

// The number of points, or 0 if there is no path.
static uint32_t find(const floors* level, wend_vec3 start, wend_vec3 goal,
                     const wend_walk_options* options) {
    size_t bytes = wend_walk_context_size(NULL);
    void* block = test_allocate(bytes);
    wend_walk_context* context;
    REQUIRE_STATUS(wend_walk_context_init(NULL, block, bytes, &context, NULL), WEND_OK);
    wend_path path = {.struct_size = sizeof path, .point_capacity = CAPACITY, .points = points};
    wend_status status =
        wend_walk_find_path(level->baked.level, context, start, goal, options, &path);
    free(block);
    return status == WEND_OK ? path.point_count : 0;
}

static wend_walk_options options_for(uint32_t method, float radius) {
    return (wend_walk_options){
        .struct_size = sizeof(wend_walk_options), .method = method, .radius = radius};
}

static double corridor_length(void) {
    double length = 0;
    for (uint32_t i = 1; i < corridor.disk_count; i++)
        length += flat_distance(disks[i - 1].centre, disks[i].centre);
    return length;
}

static void expect_true_disks(const floors* level, double radius, double rise) {
    for (const wend_corridor_disk* disk = disks; disk < disks + corridor.disk_count; disk++) {
        double errors = fabs(wall_distance(level, disk->centre, rise) - disk->radius);
        for (uint32_t i = 0; i < 2; i++) {
            wend_vec3 foot = i ? disk->left : disk->right;
            errors = fmax(errors, fabs(flat_distance(disk->centre, foot) - disk->radius));
            errors = fmax(errors, wall_distance(level, foot, rise));
        }
        REQUIRE(errors < YARD_SLACK && disk->radius > radius - YARD_SLACK,
                "the disk of %g at " VEC3_FORMAT " is out by %g", disk->radius,
                VEC3_PARTS(disk->centre), errors);
        if (disk == disks) continue;
        wend_vec3 middle = point_between(disk[-1].centre, disk->centre, 0.5F);
        REQUIRE(wall_distance(level, middle, rise) + YARD_SLACK >
                    0.48 * (disk[-1].radius + disk->radius),
                "the disk blended at " VEC3_FORMAT " is too large", VEC3_PARTS(middle));
    }
}

static void expect_to_hold(const wend_corridor_disk* disk, wend_vec3 point) {
    REQUIRE(flat_distance(disk->centre, point) < disk->radius + YARD_SLACK,
            "the end " VEC3_FORMAT " is outside its disk", VEC3_PARTS(point));
}

START_TEST(found_paths_have_true_corridors_and_medial_paths_follow_them) {
    uint64_t seed = (uint64_t)_i;
    floors* level = yard_of(seed);
    uint32_t found = 0;
    for (uint32_t pair = 0; pair < PAIRS || found == 0; pair++) {
        wend_vec3 start = yard_point(level, &seed), goal = yard_point(level, &seed);
        wend_walk_options options = options_for(WEND_WALK_CORRIDOR, pair % 2 ? 0.2F : 0);
        uint32_t count = find(level, start, goal, &options);
        if (count == 0) continue;
        found++;
        REQUIRE_STATUS(retract(level, points, count, NULL), WEND_OK);
        expect_true_disks(level, options.radius, INFINITY);
        expect_to_hold(disks, start);
        expect_to_hold(&disks[corridor.disk_count - 1], goal);
        double axis_length = corridor_length();

        options.method = WEND_WALK_MEDIAL;
        count = find(level, start, goal, &options);
        REQUIRE(count >= 2, "no medial path");
        double length = 0;
        for (uint32_t i = 1; i < count; i++) {
            length += flat_distance(points[i - 1], points[i]);
            for (uint32_t k = 0; k <= 8; k++)
                REQUIRE(wall_distance(level, point_between(points[i - 1], points[i], (float)k / 8),
                                      INFINITY) > options.radius - YARD_SLACK,
                        "too near a wall after " VEC3_FORMAT, VEC3_PARTS(points[i - 1]));
        }
        double expected = flat_distance(start, disks[0].centre) + axis_length +
                          flat_distance(goal, disks[corridor.disk_count - 1].centre);
        REQUIRE(fabs(length - expected) < 0.02 * expected + 0.01, "%g long, not %g", length,
                expected);
    }
    floors_free(level);
}
END_TEST

// A hall from x = 0 to 12 and z = 0 to 2, with a side branch at x = 4 to 6 up to z = 8.
static floors* hall(void) {
    mesh.count = 0;
    for (uint32_t i = 0; i < 6; i++) soup_add_rectangle(&mesh, 2 * (float)i, 0, 2, 2, 0);
    soup_add_rectangle(&mesh, 4, 2, 2, 6, 0);
    return floors_of(&mesh);
}

START_TEST(a_rough_route_leaves_no_spur) {
    floors* level = hall();
    wend_vec3 straight[] = {{2, 0, 0.3F}, {10, 0, 1.5F}};
    REQUIRE_STATUS(retract(level, straight, 2, NULL), WEND_OK);
    uint32_t count = corridor.disk_count;
    // Along the walls, through both corners, into the branch with a halt, and past the end.
    wend_vec3 rough[] = {{2, 0, 0.3F}, {1, 0, 2}, {4, 0, 2},  {4, 0, 8},  {5.5F, 9, 7},
                         {5.5F, 9, 7}, {6, 0, 2}, {12, 0, 2}, {12, 0, 0}, {10, 0, 1.5F}};
    REQUIRE_STATUS(retract(level, rough, COUNT_OF(rough), NULL), WEND_OK);
    ck_assert_uint_eq(corridor.disk_count, count);
    expect_true_disks(level, 1, INFINITY);
    for (uint32_t i = 1; i < count; i++) {
        REQUIRE(disks[i].centre.x > disks[i - 1].centre.x - YARD_SLACK, "it turns back");
        REQUIRE(disks[i].left.z < YARD_SLACK && disks[i].right.z > 2 - YARD_SLACK, "wrong hand");
    }
    ck_assert_double_eq_tol(disks[0].centre.x, 2, YARD_SLACK);
    ck_assert_double_eq_tol(disks[count - 1].centre.x, 10, YARD_SLACK);
    floors_free(level);
}
END_TEST

START_TEST(a_route_may_touch_any_corner) {
    floors* level = yard_of((uint64_t)_i);
    for (uint32_t i = 0; i < level->triangles.count; i++) {
        const wend_vec3* at = level->triangles.items[i].points;
        wend_vec3 middle = point_between(point_between(at[0], at[1], 0.5F), at[2], 0.3F);
        wend_vec3 route[] = {middle, at[0], middle, at[1], middle, at[2], middle};
        // Where the axis runs straight at a wall, rounding alone parts the two ends along it.
        REQUIRE_STATUS(retract(level, (wend_vec3[]){middle, middle}, 2, NULL), WEND_OK);
        double least = corridor_length();
        REQUIRE_STATUS(retract(level, route, COUNT_OF(route), NULL), WEND_OK);
        REQUIRE(corridor_length() < least + YARD_SLACK, "a spur from " VEC3_FORMAT,
                VEC3_PARTS(middle));
    }
    floors_free(level);
}
END_TEST

START_TEST(each_fault_has_its_status) {
    floors* level = hall();
    wend_vec3 route[] = {{1, 0, 1}, {2, 0, 1}, {5, 0, 7}};
    REQUIRE_STATUS(retract(level, route, 3, NULL), WEND_BLOCKED);
    ck_assert(corridor.failed_point == 2 && corridor.disk_count == 0);
    REQUIRE_STATUS(retract(level, route, 0, NULL), WEND_BAD_ARGUMENT);
    REQUIRE_STATUS(retract(level, route, 1, NULL), WEND_OK);
    ck_assert_uint_eq(corridor.disk_count, 1);
    route[1].x = NAN;
    REQUIRE_STATUS(retract(level, route, 2, NULL), WEND_BAD_ARGUMENT);
    route[0].z = 5;
    REQUIRE_STATUS(retract(level, route, 2, NULL), WEND_BAD_START);

    wend_vec3 ends[] = {{1, 0, 1}, {11, 0, 1}};
    REQUIRE_STATUS(retract(level, ends, 2, NULL), WEND_OK);
    wend_path path = {.struct_size = sizeof path, .points = ends, .point_count = 2};
    wend_corridor_disk only;
    wend_corridor small = {sizeof small, 1, &only, 0, 0};
    REQUIRE_STATUS(wend_walk_corridor(level->baked.level, &path, NULL, &small), WEND_OUT_OF_POINTS);
    ck_assert_uint_eq(small.disk_count, corridor.disk_count);
    floors_free(level);
}
END_TEST

START_TEST(a_link_splits_the_corridor) {
    floors* level = hall();
    wend_vec3 route[] = {{1.5F, 0, 1}, {2, 0, 1}, {5, 0, 6}, {5, 0, 5}};
    wend_point_detail details[4] = {[1] = {.link = 7}};
    wend_path path = {
        .struct_size = sizeof path, .points = route, .point_count = 4, .details = details};
    corridor = (wend_corridor){sizeof corridor, CAPACITY, disks, 0, 0};
    REQUIRE_STATUS(wend_walk_corridor(level->baked.level, &path, NULL, &corridor), WEND_OK);
    ck_assert_uint_eq(corridor.disk_count, 4);
    for (uint32_t i = 0; i < 4; i++)
        ck_assert(disks[i].link == details[i].link &&
                  distance_between(disks[i].centre, route[i]) < YARD_SLACK);
    floors_free(level);
}
END_TEST

START_TEST(a_corridor_climbs_a_spiral_on_its_own_turn) {
    mesh.count = 0;
    soup_add_spiral(&mesh);
    floors* level = floors_of(&mesh);
    wend_vec3 start = point_between(mesh.corners[0], mesh.corners[2], 0.5F);
    const wend_vec3* top = &mesh.corners[3 * mesh.count - 3];
    wend_vec3 goal = point_between(point_between(top[0], top[1], 0.5F), top[2], 0.3F);
    REQUIRE_STATUS(retract(level, points, find(level, start, goal, NULL), NULL), WEND_OK);
    expect_true_disks(level, 0, 1.5);
    const wend_corridor_disk* last = &disks[corridor.disk_count - 1];
    ck_assert(fabsf(last->centre.y - goal.y) < 0.3F && last->layer != disks[0].layer);
    ck_assert_double_eq_tol(corridor_length(), 4 * M_PI * 3, 3);
    floors_free(level);
}
END_TEST

// To a square of side 0.4.
static double crate_distance(wend_vec3 crate, wend_vec3 point) {
    return hypot(fmax(fabsf(point.x - crate.x) - 0.2, 0), fmax(fabsf(point.z - crate.z) - 0.2, 0));
}

// The caller frees it.
static void* overlay_with(const floors* level, const wend_vec3* crates, uint32_t count,
                          wend_overlay** overlay) {
    size_t bytes = wend_overlay_size(level->baked.level, NULL);
    void* block = test_allocate(bytes);
    REQUIRE_STATUS(wend_overlay_init(level->baked.level, NULL, block, bytes, overlay, NULL),
                   WEND_OK);
    for (const wend_vec3* at = crates; at < crates + count; at++) {
        const double outline[] = {at->x - 0.2, at->z - 0.2, at->x + 0.2, at->z - 0.2,
                                  at->x + 0.2, at->z + 0.2, at->x - 0.2, at->z + 0.2};
        wend_obstacle_def def = {sizeof def, 4, outline, -1, 1, 0, 0};
        wend_handle handle;
        REQUIRE_STATUS(wend_overlay_add_obstacle(level->baked.level, *overlay, &def, &handle, NULL),
                       WEND_OK);
    }
    return block;
}

START_TEST(medial_paths_keep_their_radius_among_obstacles) {
    uint64_t seed = (uint64_t)_i;
    floors* level = yard_of(seed);
    wend_vec3 crates[CRATES];
    for (uint32_t i = 0; i < CRATES; i++) crates[i] = yard_point(level, &seed);
    wend_overlay* overlay;
    void* block = overlay_with(level, crates, CRATES, &overlay);
    wend_walk_options options = options_for(WEND_WALK_MEDIAL, 0.15F);
    options.overlay = overlay;
    for (uint32_t found = 0; found < PAIRS / 2;) {
        wend_vec3 start = yard_point(level, &seed);
        uint32_t count = find(level, start, yard_point(level, &seed), &options);
        found += count > 0;
        for (uint32_t sample = 0; sample + 16 < 16 * count; sample++) {
            wend_vec3 at = point_between(points[sample / 16], points[sample / 16 + 1],
                                         (float)(sample % 16) / 16);
            double room = wall_distance(level, at, 1);
            for (uint32_t i = 0; i < CRATES; i++) room = fmin(room, crate_distance(crates[i], at));
            REQUIRE(room > 0.15 - YARD_SLACK, VEC3_FORMAT " has %g", VEC3_PARTS(at), room);
        }
    }
    free(block);
    floors_free(level);
}
END_TEST

START_TEST(an_obstacle_on_the_axis_is_passed_and_shrinks_the_disks) {
    mesh.count = 0;
    soup_add_rectangle(&mesh, 0, 0, 60, 2, 0);
    floors* level = floors_of(&mesh);
    const wend_vec3 crate = {30, 0, 1.1F};
    wend_overlay* overlay;
    void* block = overlay_with(level, &crate, 1, &overlay);
    wend_walk_options options = options_for(WEND_WALK_MEDIAL, 0.25F);
    options.overlay = overlay;
    uint32_t count = find(level, VEC3(2, 0, 0.3F), VEC3(58, 0, 0.3F), &options);
    REQUIRE(count > 2, "no medial path");
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t k = 0; k <= 256; k++) {
            wend_vec3 at = point_between(points[i - 1], points[i], (float)k / 256);
            REQUIRE(fmin(crate_distance(crate, at), wall_distance(level, at, 1)) >
                        0.25 - YARD_SLACK,
                    VEC3_FORMAT " is too near", VEC3_PARTS(at));
            bool is_far = fabsf(fabsf(at.x - 30) - 16) < 11;
            REQUIRE(!is_far || fabsf(at.z - 1) < YARD_SLACK, "off the axis at %g", at.x);
        }
    REQUIRE_STATUS(retract(level, points, count, &options), WEND_OK);
    double least = INFINITY;
    for (uint32_t i = 0; i < corridor.disk_count; i++) {
        ck_assert_double_eq_tol(disks[i].radius, fmin(1, crate_distance(crate, disks[i].centre)),
                                0.002);
        least = fmin(least, disks[i].radius);
    }
    ck_assert_double_lt(least, 0.4);
    free(block);
    floors_free(level);
}
END_TEST

START_TEST(a_medial_path_keeps_out_of_costly_ground) {
    mesh.count = 0;
    soup_add_rectangle(&mesh, 0, 0, 60, 2, 0);
    const double outline[] = {29, 0.8, 31, 0.8, 31, 1.2, 29, 1.2};
    wend_region_def mud = {sizeof mud, 4, outline, -1, 1, 50, 1};
    wend_baker* baker;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(soup_set_ground(&mesh, baker, NULL), WEND_OK);
    REQUIRE_STATUS(soup_add_to_baker(&mesh, baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_region(baker, &mud, NULL), WEND_OK);
    floors* level = test_allocate(sizeof *level);
    test_blob blob = test_finish_bake(baker);
    REQUIRE_STATUS(wendi_baked_level_load(blob.bytes, blob.size, &level->baked, NULL), WEND_OK);
    free(blob.bytes);
    wend_walk_options options = options_for(WEND_WALK_MEDIAL, 0);
    uint32_t count = find(level, VEC3(2, 0, 0.3F), VEC3(58, 0, 0.3F), &options);
    REQUIRE(count > 4 && fabsf(points[1].z - 1) < YARD_SLACK, "it does not take to the axis");
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t k = 0; k <= 256; k++) {
            wend_vec3 at = point_between(points[i - 1], points[i], (float)k / 256);
            REQUIRE(fabsf(at.x - 30) > 1 || fabsf(at.z - 1) > 0.2, "in the mud at %g", at.x);
        }
    floors_free(level);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("corridors");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, found_paths_have_true_corridors_and_medial_paths_follow_them, 0,
                        YARDS);
    tcase_add_test(tests, a_rough_route_leaves_no_spur);
    tcase_add_loop_test(tests, a_route_may_touch_any_corner, 0, 40);
    tcase_add_test(tests, each_fault_has_its_status);
    tcase_add_test(tests, a_link_splits_the_corridor);
    tcase_add_test(tests, a_corridor_climbs_a_spiral_on_its_own_turn);
    tcase_add_loop_test(tests, medial_paths_keep_their_radius_among_obstacles, 0, YARDS / 2);
    tcase_add_test(tests, an_obstacle_on_the_axis_is_passed_and_shrinks_the_disks);
    tcase_add_test(tests, a_medial_path_keeps_out_of_costly_ground);
    return suite;
}
