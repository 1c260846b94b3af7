// Mirrors, defaults, seed points and many storeys.
#include "tests/bake/surface/site.h"

#include <string.h>

static const double mirror[12] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

// Adds the site's first twelve triangles again, mirrored in x.
static void bake_with_mirror_image(site* s) {
    wend_vec3 corners[36];
    for (size_t i = 0; i < 36; i++) {
        const double* at = s->level[i / 3].corners[i % 3].at;
        corners[i] = (wend_vec3){(float)at[0], (float)at[1], (float)at[2]};
    }
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = corners,
                          .vertex_count = 36,
                          .triangle_count = 12,
                          .transform = mirror};
    wend_baker* baker = open_baker(s);
    REQUIRE_STATUS(wend_baker_add_mesh(baker, &mesh, NULL), WEND_OK);
    REQUIRE_STATUS(bake_with(s, baker), WEND_OK);
}

START_TEST(a_mirrored_room_has_its_floor) {
    site* s = new_site();
    add_block(s, AT(2, 0, 0), AT(10, 4, 8), 0);
    for (size_t i = 0; i < 12; i++) flip_triangle(s, i);
    bake_with_mirror_image(s);
    ck_assert(has_floor(s, AT(6, 0, 4)) && has_floor(s, AT(-6, 0, 4)));
}
END_TEST

// A mesh, and a box.
START_TEST(a_mirrored_solid_has_none_inside) {
    site* s = new_site();
    add_block(s, AT(2, -1, 0), AT(10, 4, 8), 0);
    add_floor(s, -12, -2, 12, 10, 0);
    wend_box_def box = {
        .struct_size = sizeof box, .min = {2, -1, 0}, .max = {10, 4, 8}, .transform = mirror};
    if (_i) {
        wend_baker* baker = open_baker(s);
        REQUIRE_STATUS(wend_baker_add_box(baker, &box, NULL), WEND_OK);
        REQUIRE_STATUS(bake_with(s, baker), WEND_OK);
    } else {
        bake_with_mirror_image(s);
    }
    ck_assert(has_floor(s, AT(-6, 4, 4)) && !has_floor(s, AT(-6, 0, 4)));
    ck_assert_uint_eq(s->piece_count, 3);
}
END_TEST

// A kerb of 0.39 and one of 0.41, across a crack, in other units.
START_TEST(the_defaults_follow_the_height) {
    double k = (const double[]){0.01, 1, 8, 100}[_i];
    site* s = new_site();
    s->ground.agent_height = (float)(1.8 * k);
    add_floor(s, 0, 0, 4 * k, 4 * k, 0);
    add_floor(s, 4.1 * k, 0, 8 * k, 4 * k, 0.39 * k);
    add_floor(s, 8 * k, 0, 12 * k, 4 * k, 0.8 * k);
    bake_site(s);
    ck_assert(can_walk(s, AT(k, 0, k), AT(6 * k, 0.39 * k, k), (float)k / 2));
    ck_assert(!can_walk(s, AT(k, 0, k), AT(10 * k, 0.8 * k, k), 0));
}
END_TEST

// Five islands and a roof over the first. Links join the second to it, and the fourth to the fifth.
static wend_baker* open_islands(site* s) {
    for (int32_t i = 0; i < 5; i++) add_floor(s, 10 * i, 0, 10 * i + 8, 8, 0);
    add_floor(s, 0, 0, 8, 8, 5);
    wend_baker* baker = open_baker(s);
    wend_link_def links[] = {{sizeof *links, 1, {14, 0, 4}, {4, 0, 4}, .is_one_way = 1},
                             {sizeof *links, 2, {34, 0, 4}, {44, 0, 4}, .is_one_way = 0}};
    for (size_t i = 0; i < 2; i++)
        REQUIRE_STATUS(wend_baker_add_link(baker, &links[i], NULL), WEND_OK);
    return baker;
}

START_TEST(a_seed_keeps_the_floor_under_it_and_those_linked_to_that) {
    site* s = new_site();
    wend_baker* baker = open_islands(s);
    REQUIRE_STATUS(wend_baker_add_seed(baker, (double[]){2, _i ? 4 : 0, 2}, NULL), WEND_OK);
    REQUIRE_STATUS(bake_with(s, baker), WEND_OK);
    ck_assert(has_floor(s, AT(4, 0, 4)) && has_floor(s, AT(14, 0, 4)));
    ck_assert_uint_eq(s->piece_count, 2);
}
END_TEST

START_TEST(a_seed_over_nothing_is_refused_unless_it_is_for_fliers) {
    site* s = new_site();
    wend_baker* baker = open_islands(s);
    wend_flight_def flight = {.struct_size = sizeof flight, .voxel_size = 1};
    if (_i) REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_seed(baker, (double[]){19, 3, 4}, NULL), WEND_OK);
    REQUIRE_STATUS(bake_with(s, baker), _i ? WEND_OK : WEND_BAD_INPUT);
    ck_assert(_i ? s->piece_count == 6 : strstr(s->error.message, "seed point") != NULL);
}
END_TEST

static void* count_bytes(size_t bytes, void* total) {
    *(size_t*)total += bytes;
    return malloc(bytes);
}

static void release(void* block, void* total) {
    (void)total;
    free(block);
}

// Ramps join the storeys. Each overlap that the layers look at takes memory, so that counts work.
static size_t bytes_for_tower(int32_t storeys) {
    static size_t total;
    site* s = new_site();
    total = 0;
    s->host.allocator = (wend_allocator){count_bytes, release, &total};
    for (int32_t i = 0; i < storeys; i++) {
        double y = 3 * i;
        add_floor(s, 0, 0, 12, 10, y);
        add_floor(s, 0, 10, 2, 12, y);
        add_floor(s, 10, 10, 12, 12, y);
        add_quad(s, AT(2, y, 10.5), AT(2, y, 12), AT(10, y + 3, 12), AT(10, y + 3, 10.5));
        add_block(s, AT(4, y, 4), AT(6, y + 3, 6), 0.1 * i);
    }
    bake_site(s);
    ck_assert(are_connected(s, AT(1, 0, 1), AT(1, 3 * (storeys - 1), 1)));
    return total;
}

START_TEST(the_bake_grows_with_the_storeys_and_not_their_square) {
    ck_assert_uint_lt(bytes_for_tower(200), 12 * bytes_for_tower(20));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("floor settings");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_mirrored_room_has_its_floor);
    tcase_add_loop_test(tests, a_mirrored_solid_has_none_inside, 0, 2);
    tcase_add_loop_test(tests, the_defaults_follow_the_height, 0, 4);
    tcase_add_loop_test(tests, a_seed_keeps_the_floor_under_it_and_those_linked_to_that, 0, 2);
    tcase_add_loop_test(tests, a_seed_over_nothing_is_refused_unless_it_is_for_fliers, 0, 2);
    tcase_add_test(tests, the_bake_grows_with_the_storeys_and_not_their_square);
    return suite;
}
