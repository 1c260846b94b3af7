// Where floors end, over angles and offsets. The walker is 1.8 tall, with a step of 0.4.
#include "bake/core/strays.h"
#include "bake/floors/floors.h"
#include "platform/random.h"
#include "tests/bake/surface/site.h"

#include <math.h>

enum { SWEEP = 48 };

static const double tolerance = 1.8 / 100;

typedef struct pose {
    double angle;
    test_point offset;
} pose;

// Every fourth is in a level 2 km across, and far from its middle.
static pose bake_posed(site* s, int32_t index) {
    uint64_t seed = (uint64_t)index;
    double far = index % 4 == 3 ? 900 : 0;
    pose at = {index * acos(-1) / SWEEP + (index % 3 ? 0.03 * wendi_random_unit(&seed) : 0),
               AT(far + wendi_random_unit(&seed), 0, wendi_random_unit(&seed) - far)};
    place_site(s, at.angle, at.offset);
    if (far > 0) add_floor(s, -1000, -1000, 1000, 1000, -20);
    bake_site(s);
    return at;
}

static bool walks(const site* s, pose at, test_point a, test_point b, double width) {
    return can_walk(s, placed(a, at.angle, at.offset), placed(b, at.angle, at.offset),
                    (float)width / 2);
}

// The way is `gap` wide.
static void require_fit(const site* s, pose at, test_point a, test_point b, double gap) {
    REQUIRE(walks(s, at, a, b, gap / 1.1), "a gap of %g is shut at angle %g", gap, at.angle);
    REQUIRE(!walks(s, at, a, b, gap / 0.98), "a gap of %g is too wide at angle %g", gap, at.angle);
}

static double gap_of(int32_t index) {
    return (const double[]){0.2, 0.55, 0.8, 1, 2.2}[index % 5];
}

// In a thick wall, a low one and a sheet.
START_TEST(a_door_is_as_wide_as_it_is_drawn) {
    for (int32_t kind = 0; kind < 3; kind++) {
        site* s = new_site();
        double half = gap_of(_i) / 2, top = kind == 1 ? 0.7 : 3, depth = kind == 2 ? 0 : 0.1;
        add_block(s, AT(-6, -1, -6), AT(6, 0, 6), 0);
        add_block(s, AT(-7, 0, -depth), AT(-half, top, depth), 0);
        add_block(s, AT(half, 0, -depth), AT(7, top, depth), 0);
        require_fit(s, bake_posed(s, _i), AT(-2, 0, -3), AT(2, 0, 3), 2 * half);
    }
}
END_TEST

// Solid, and as treads with gaps between them.
START_TEST(stairs_are_as_wide_as_they_are_drawn) {
    for (int32_t kind = 0; kind < 2; kind++) {
        site* s = new_site();
        double half = gap_of(_i) / 2;
        add_floor(s, -6, -3, 0, 3, 0);
        add_block(s, AT(2.24, 1.3, -3), AT(8, 1.5, 3), 0);
        for (int32_t i = 0; i < 8; i++) {
            double top = 0.1875 * (i + 1);
            add_block(s, AT(0.28 * i, kind ? top - 0.04 : 0, -half),
                      AT(0.28 * (i + 1) - 0.03 * kind, top, half), 0);
        }
        require_fit(s, bake_posed(s, _i), AT(-3, 0, 1), AT(5, 1.5, 1), 2 * half);
    }
}
END_TEST

static test_point on_spiral(int32_t step, double radius, double height) {
    return placed(AT(radius, height, 0), step * acos(-1) / 8, AT(0, 0, 0));
}

// Two turns of treads 0.85 wide round a well.
START_TEST(spiral_stairs_are_as_wide_as_they_are_drawn) {
    site* s = new_site();
    double inner = _i % 2 ? 0.3 : 1, outer = inner + 0.85, middle = inner + 0.42;
    for (int32_t i = 0; i < 36; i++) {
        double y = 0.18 * i;
        add_quad(s, on_spiral(i, inner, y), on_spiral(i + 1, inner, y), on_spiral(i + 1, outer, y),
                 on_spiral(i, outer, y));
    }
    require_fit(s, bake_posed(s, _i), on_spiral(3, middle, 0.5), on_spiral(33, middle, 5.9),
                0.85 * cos(acos(-1) / 16));
}
END_TEST

START_TEST(a_ledge_too_shallow_for_a_foot_is_not_a_step) {
    const double depths[] = {0.01, 0.05, 0.12, 0.17, 0.2, 0.3}, depth = depths[_i % 6];
    site* s = new_site();
    add_block(s, AT(-6, -1, -6), AT(6, 0, 6), 0);
    add_block(s, AT(-7, 0, -0.5), AT(7, 0.7, 0.5), 0);
    add_block(s, AT(-7, 0, -0.5 - depth), AT(7, 0.35, 0.5 + depth), 0);
    pose at = bake_posed(s, _i);
    ck_assert(walks(s, at, AT(0, 0, -4), AT(0, 0, 4), 0) == (depth > 0.18));
    ck_assert(walks(s, at, AT(0, 0.7, 0), AT(0, 0, 4), 0) == (depth > 0.18));
}
END_TEST

// Tiles, with cracks that cross.
START_TEST(cracks_are_floor) {
    const double widths[] = {1e-5, 1e-3, 0.02, 0.14, 0.16}, crack = widths[_i % 5];
    site* s = new_site();
    for (int32_t x = 0; x < 6; x++)
        for (int32_t z = 0; z < 6; z++)
            add_floor(s, x, z, x + 1 - crack, z + 1 - crack, 0.01 * ((x + 2 * z) % 3));
    pose at = bake_posed(s, _i);
    if (crack < 0.15)
        ck_assert(walks(s, at, AT(2.5, 0, 2.5), AT(3.4, 0, 3.4), 4.5));
    else
        ck_assert(!walks(s, at, AT(2.5, 0, 2.5), AT(3.4, 0, 2.5), 0));
}
END_TEST

static double gap_to(const test_triangle* triangles, size_t count, test_point point) {
    return oracle_segment_to_triangles(point, point, triangles, count, 1);
}

// A round floor with a round pillar and a box on it.
START_TEST(floors_end_within_a_hundredth_of_the_height_and_never_past) {
    enum { SIDES = 100 };
    site* s = new_site();
    double turn = 2 * acos(-1) / SIDES;
    for (int32_t i = 0; i < SIDES; i++)
        add_quad(s, AT(0, 0, 0), placed(AT(5, 0, 0), i * turn, AT(0, 0, 0)),
                 placed(AT(5, 0, 0), (i + 1) * turn, AT(0, 0, 0)), AT(0, 0, 0));
    size_t floors = s->level_count;
    for (int32_t i = 0; i < SIDES; i++) {
        test_point a = placed(AT(0.8, 0, 0), i * turn, AT(2, 0, 0)),
                   b = placed(AT(0.8, 0, 0), (i + 1) * turn, AT(2, 0, 0));
        add_quad(s, a, b, AT(b.at[0], 3, b.at[2]), AT(a.at[0], 3, a.at[2]));
    }
    add_block(s, AT(-3, 0, -1), AT(-1, 3, 1), 0.4);
    size_t walls = s->level_count - floors;
    pose at = bake_posed(s, _i);
    // Along rays from the middles, the floor is as the level has it, except just before an edge.
    const struct {
        test_point middle;
        double from, to;
    } rays[] = {{AT(0, 0, 0), 4.96, 5.01}, {AT(2, 0, 0), 0.8, 0.84}, {AT(-2, 0, 0), 0.98, 1.45}};
    uint64_t seed = 1;
    for (int32_t i = 0; i < 600; i++) {
        double depth = rays[i % 3].to - rays[i % 3].from, angle = i;
        double out = rays[i % 3].from + depth * wendi_random_unit(&seed);
        test_point point =
            placed(placed(AT(out, 0, 0), angle, rays[i % 3].middle), at.angle, at.offset);
        test_point waist = AT(point.at[0], 1, point.at[2]), sky = AT(point.at[0], 9, point.at[2]);
        double room = i % 3 ? oracle_segment_to_triangles(waist, sky, s->level + floors, walls, 1)
                            : 5 * cos(turn / 2) - out;
        if (has_floor(s, point))
            ck_assert(i % 3 ? room > 0 : gap_to(s->level, floors, point) < 1e-3);
        else
            ck_assert_double_lt(room, tolerance);
    }
    ck_assert_uint_lt(s->wall_count, 2 * SIDES);
}
END_TEST

// A road in the ground's own plane, across a strip of mud that is part of the ground.
START_TEST(areas_end_where_their_triangles_do) {
    site* s = new_site();
    add_floor(s, -5, -5, 0, 5, 0);
    add_floor(s, 0, -5, 2, 5, 0);
    add_floor(s, 2, -5, 5, 5, 0);
    add_floor(s, -4, -1, 4, 0.5, 0);
    double angle = 0.07 * _i;
    place_site(s, angle, AT(0, 0, 0));
    wend_vec3 corners[24];
    for (size_t i = 0; i < 24; i++) {
        const double* at = s->level[i / 3].corners[i % 3].at;
        corners[i] = (wend_vec3){(float)at[0], (float)(at[0] / 4), (float)at[2]};
    }
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = corners,
                          .vertex_count = 24,
                          .triangle_count = 8,
                          .triangle_areas = (const uint8_t[]){0, 0, 1, 1, 0, 0, 2, 2}};
    wendi_pool pool;
    wendi_pool_init(&pool, wendi_allocator_or_default((wend_allocator){0}));
    wendi_bake bake = {.pool = &pool};
    wendi_soup soup = {0};
    wendi_surface surface = {.lattice = {{-8, -8, -8}, 0x1p-14}, .up_axis = 1};
    REQUIRE_STATUS(wendi_soup_add_mesh(&pool, &soup, &mesh, NULL), WEND_OK);
    REQUIRE_STATUS(wendi_find_floors(&bake, &soup, NULL, wendi_soup_bounds(&bake, &soup),
                                     &(wendi_agent_limits){1.8, 0.4, 45, 0.15}, &surface),
                   WEND_OK);
    REQUIRE_STATUS(wendi_link_surface(&bake, &surface), WEND_OK);
    double sums[3] = {0, 0, 0};
    for (uint32_t i = 0; i < surface.triangles.count; i++)
        sums[surface.areas[i]] += 0x1p-29 * (double)wendi_turn(wendi_surface_spot(&surface, i, 0),
                                                               wendi_surface_spot(&surface, i, 1),
                                                               wendi_surface_spot(&surface, i, 2));
    ck_assert_double_eq_tol(sums[0], 71, 0.005);
    ck_assert_double_eq_tol(sums[1], 17, 0.005);
    ck_assert_double_eq_tol(sums[2], 12, 0.005);
    ck_assert_uint_le(surface.triangles.count, 22);
    wendi_pool_release_all(&pool);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("floor edges");
    TCase* tests = test_add_case(suite);
    int32_t count = test_sample(SWEEP);
    tcase_add_loop_test(tests, a_door_is_as_wide_as_it_is_drawn, 0, count);
    tcase_add_loop_test(tests, stairs_are_as_wide_as_they_are_drawn, 0, count);
    tcase_add_loop_test(tests, spiral_stairs_are_as_wide_as_they_are_drawn, 0, count);
    tcase_add_loop_test(tests, a_ledge_too_shallow_for_a_foot_is_not_a_step, 0, count);
    tcase_add_loop_test(tests, cracks_are_floor, 0, count);
    tcase_add_loop_test(tests, floors_end_within_a_hundredth_of_the_height_and_never_past, 0,
                        count / 3);
    tcase_add_loop_test(tests, areas_end_where_their_triangles_do, 0, count);
    return suite;
}
