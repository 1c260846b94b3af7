// Floors as tools export them: corners in a line, faces with two sides, and flat tessellation.
#include "bake/import/mesh/polygon.h"
#include "platform/bits.h"
#include "platform/random.h"
#include "tests/support/source_triangles.h"

#include <math.h>
#include <string.h>

enum { SIDE = 12, MOST_CORNERS = 4 * SIDE };

static triangle_soup soup;

// How the plan is put in space.
static struct {
    float angle, slope, bumps;
    bool is_fanned; // by the exporter, which leaves triangles with no area
    bool has_two_sides;
} style;

static void set_up(void) {
    memset(&soup, 0, sizeof soup);
    memset(&style, 0, sizeof style);
}

// To four decimals, as in a text file.
static wend_vec3 place(uint32_t i, uint32_t j) {
    float x = (float)i * cosf(style.angle) - (float)j * sinf(style.angle);
    float z = (float)i * sinf(style.angle) + (float)j * cosf(style.angle);
    return VEC3(roundf(x * 1e4F) / 1e4F,
                (float)i * style.slope + style.bumps * sinf((float)(i * j + 3 * j)),
                roundf(z * 1e4F) / 1e4F);
}

static void add_face(const wend_vec3* ring, uint32_t count, uint32_t first, uint32_t stride) {
    uint32_t corners[MOST_CORNERS] = {0}, parts[3 * MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++) corners[i] = (first + i * stride) % count;
    wendi_exact exact[MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++)
        exact[i] = (wendi_exact){{ring[i].x, ring[i].y, ring[i].z}};
    ck_assert(wendi_polygon_split(exact, corners, count, parts));
    for (uint32_t i = 0; i + 2 < count; i++)
        if (style.is_fanned)
            soup_add_triangle(&soup, ring[corners[0]], ring[corners[i + 1]], ring[corners[i + 2]]);
        else
            soup_add_triangle(&soup, ring[parts[3 * i]], ring[parts[3 * i + 1]],
                              ring[parts[3 * i + 2]]);
}

// Cuts the square into random rectangles. With `is_whole`, each has a corner at every
// whole number along its sides; without, they meet at T-junctions.
static void add_rooms(uint32_t widest, bool is_whole, uint64_t* seed) {
    bool is_taken[SIDE][SIDE] = {{false}};
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
        uint32_t at[2] = {cell / SIDE, cell % SIDE}, size[2] = {0, 0};
        if (is_taken[at[0]][at[1]]) continue;
        size[0] = wendi_min_u32(1 + wendi_random_below(seed, widest), SIDE - at[0]);
        uint32_t most = wendi_min_u32(1 + wendi_random_below(seed, widest), SIDE - at[1]);
        while (size[1] < most && !is_taken[at[0]][at[1] + size[1]]) size[1]++;
        for (uint32_t k = 0; k < size[0] * size[1]; k++)
            is_taken[at[0] + k / size[1]][at[1] + k % size[1]] = true;
        wend_vec3 ring[MOST_CORNERS];
        uint32_t count = 0;
        for (uint32_t side = 0; side < 4; side++)
            for (uint32_t step = 0; step < size[side % 2]; step++) {
                if (is_whole || step == 0) ring[count++] = place(at[0], at[1]);
                at[side % 2] += side < 2 ? 1 : UINT32_MAX;
            }
        add_face(ring, count, wendi_random_below(seed, count), 1);
        if (style.has_two_sides) add_face(ring, count, wendi_random_below(seed, count), count - 1);
    }
}

// Returns its triangles.
static uint32_t expect_one_square(void) {
    floors* level = floors_of(&soup);
    ck_assert_str_eq(last_warning.message, "");
    ck_assert_double_eq_tol(level->area, SIDE * SIDE, 0.02);
    double walls = 0;
    for (uint32_t i = 0; i < level->walls.count; i++) {
        const wend_vec3* ends = level->walls.items[i].points;
        walls += hypotf(ends[1].x - ends[0].x, ends[1].z - ends[0].z);
    }
    ck_assert_double_eq_tol(walls, 4 * SIDE, 0.01);
    ck_assert_uint_eq(level->baked.info.layers, 1);
    uint32_t count = level->triangles.count;
    floors_free(level);
    return count;
}

// Each bit of the index is one habit of an exporter.
START_TEST(rooms_join_however_they_are_exported) {
    bool is_whole = _i & 1;
    style.is_fanned = _i & 2;
    style.has_two_sides = _i & 4;
    style.slope = _i & 8 ? 0.3F : 0;
    // Whole polygons need no seam closed.
    soup.flags = is_whole && !style.is_fanned ? WEND_GROUND_KEEP_SEAMS : 0;
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = 100 * round + (uint64_t)_i;
        soup.count = 0;
        style.angle = (float)round * 0.37F;
        add_rooms(6, is_whole, &seed);
        expect_one_square();
    }
}
END_TEST

START_TEST(warped_quads_with_two_sides_are_one_floor) {
    style.bumps = 0.2F;
    style.has_two_sides = true;
    add_rooms(1, true, &(uint64_t){1});
    expect_one_square();
}
END_TEST

START_TEST(a_plain_underside_is_one_floor_with_its_tiles) {
    add_rooms(1, true, &(uint64_t){1});
    soup_add_quad(&soup, place(0, 0), place(0, SIDE), place(SIDE, SIDE), place(SIDE, 0));
    ck_assert_uint_eq(expect_one_square(), 2);
}
END_TEST

START_TEST(a_vault_is_not_the_other_side_of_its_floor) {
    const wend_vec3 corners[4] = {place(0, 0), place(0, 4), place(4, 4), place(4, 0)};
    soup_add_quad(&soup, corners[0], corners[1], corners[2], corners[3]);
    for (uint32_t i = 0; i < 4; i++)
        soup_add_triangle(&soup, corners[i], corners[(i + 1) % 4], VEC3(2, 3, 2));
    floors* level = floors_of(&soup);
    ck_assert_double_eq_tol(level->area, 32, 0.01);
    floors_free(level);
}
END_TEST

START_TEST(a_tiled_plane_becomes_two_triangles) {
    style.slope = 0.137F * (float)_i;
    add_rooms(1, true, &(uint64_t){1});
    ck_assert_uint_eq(expect_one_square(), 2);
}
END_TEST

// A valley, a hill too gentle to show between two tiles, and noise.
static float height_of(int32_t shape, uint32_t i, uint32_t j) {
    float x = (float)i - 5, z = (float)j - 7;
    return shape == 0 ? fabsf(x) / 3 : shape == 1 ? (x * x + z * z) * 1e-4F : i * j % 5 ? 0 : 0.01F;
}

START_TEST(merging_keeps_every_height) {
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
        wend_vec3 at[4];
        for (uint32_t k = 0; k < 4; k++) {
            uint32_t i = cell / SIDE + k / 2, j = cell % SIDE + (k + 1) / 2 % 2;
            at[k] = VEC3(i, height_of(_i, i, j), j);
        }
        soup_add_quad(&soup, at[0], at[1], at[2], at[3]);
    }
    floors* level = floors_of(&soup);
    if (_i == 0) ck_assert_uint_eq(level->triangles.count, 4);
    for (uint32_t i = 0; i < soup.count; i++) {
        const wend_vec3* at = &soup.corners[3 * i];
        wend_vec3 centre =
            VEC3((at[0].x + at[1].x + at[2].x) / 3, (at[0].y + at[1].y + at[2].y) / 3,
                 (at[0].z + at[1].z + at[2].z) / 3);
        wend_floor_point found = {.struct_size = sizeof found};
        REQUIRE_STATUS(wend_walk_nearest_floor(level->baked.level, centre, 0.0006F, &found),
                       WEND_OK);
    }
    floors_free(level);
}
END_TEST

// Once both its sides are straight, they have the same two ends.
START_TEST(a_kept_seam_stays_a_wall_when_it_is_merged) {
    soup.flags = WEND_GROUND_KEEP_SEAMS;
    for (uint32_t i = 0; i < 4; i++)
        soup_add_rectangle(&soup, i % 2 ? 4 : 0, i / 2 ? 6 : -2, 4, 2, 0);
    for (uint32_t i = 0; i < 2; i++) soup_add_rectangle(&soup, 0, 3 * (float)i, 4, 3, 0);
    for (uint32_t i = 0; i < 3; i++) soup_add_rectangle(&soup, 4, 2 * (float)i, 4, 2, 0);
    floors* level = floors_of(&soup);
    ck_assert_double_eq_tol(level->wall_length, 36 + 12, 0.01);
    ck_assert_uint_eq(level->walls.count, 6);
    floors_free(level);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("exported surfaces");
    TCase* tests = test_add_case(suite);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, rooms_join_however_they_are_exported, 0, 16);
    tcase_add_test(tests, warped_quads_with_two_sides_are_one_floor);
    tcase_add_test(tests, a_plain_underside_is_one_floor_with_its_tiles);
    tcase_add_test(tests, a_vault_is_not_the_other_side_of_its_floor);
    tcase_add_loop_test(tests, a_tiled_plane_becomes_two_triangles, 0, 4);
    tcase_add_loop_test(tests, merging_keeps_every_height, 0, 3);
    tcase_add_test(tests, a_kept_seam_stays_a_wall_when_it_is_merged);
    return suite;
}
