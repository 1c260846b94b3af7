// One bake for several walker heights. The right answers follow from the boxes in vent.h.
#include "runtime/format/ground/ground.h"
#include "tests/runtime/vent.h"
#include "tests/support/repack.h"

#include <math.h>
#include <string.h>
#include <wend/corridor.h>

static const wend_vec3 west = {5, 0, 2}, east = {15, 0, 2};
// For a point, by the vent and by the doorway.
#define STRAIGHT 10.0
#define ROUND (2 + 2 * hypot(4, 6))

static wend_vec3 points[256];
static wend_path path;

static wend_status walk(const wend_level* level, wend_walk_options options, wend_vec3 to) {
    wend_walk_context* context = NULL;
    REQUIRE_STATUS(wend_host_create_walk_context(NULL, NULL, &context, NULL), WEND_OK);
    options.struct_size = sizeof options;
    path = (wend_path){.struct_size = sizeof path, .points = points, .point_capacity = 256};
    wend_status status = wend_walk_find_path(level, context, west, to, &options, &path);
    wend_host_destroy(context);
    return status;
}

static void expect_length(const wend_level* level, const wend_overlay* overlay, float height,
                          double length) {
    REQUIRE_STATUS(walk(level, (wend_walk_options){.height = height, .overlay = overlay}, east),
                   WEND_OK);
    ck_assert_double_eq_tol(path.length, length, 0.3);
}

START_TEST(a_walker_gets_the_least_height_that_serves_it) {
    float first = _i ? SHORT : TALL;
    wend_level* level = vent_finish(vent_baker(first));
    wend_level_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_level_get_info(level, &info), WEND_OK);
    ck_assert(info.walker_height_count == 2 && info.walker_heights[0] == first &&
              info.walker_heights[1] == (_i ? TALL : SHORT));
    expect_length(level, NULL, 0, _i ? STRAIGHT : ROUND);
    expect_length(level, NULL, 0.2F, STRAIGHT);
    expect_length(level, NULL, nextafterf(SHORT, 1), STRAIGHT);
    expect_length(level, NULL, 0.71F, ROUND);
    expect_length(level, NULL, TALL, ROUND);
    const float refused[] = {1.81F, -1, NAN, INFINITY};
    for (int32_t i = 0; i < COUNT_OF(refused); i++)
        REQUIRE_STATUS(walk(level, (wend_walk_options){.height = refused[i]}, east),
                       WEND_BAD_HEIGHT);
    wend_host_destroy(level);
}
END_TEST

START_TEST(a_corridor_is_of_the_walkers_own_height) {
    wend_level* level = vent_finish(vent_baker(_i ? SHORT : TALL));
    wend_walk_options options = {.struct_size = sizeof options, .height = _i ? TALL : SHORT};
    REQUIRE_STATUS(walk(level, (wend_walk_options){.radius = 0.3F, .height = options.height}, east),
                   WEND_OK);
    wend_corridor_disk disks[256];
    wend_corridor corridor = {sizeof corridor, COUNT_OF(disks), disks, 0, 0};
    REQUIRE_STATUS(wend_walk_corridor(level, &path, &options, &corridor), WEND_OK);
    uint32_t in_wall = 0;
    for (const wend_corridor_disk* disk = disks; disk < disks + corridor.disk_count; disk++) {
        if (fabsf(disk->centre.x - 10) > 1.01F) continue;
        in_wall++;
        ck_assert_double_eq_tol(disk->centre.z, _i ? 9 : 2, 0.02);
        ck_assert_double_eq_tol(disk->radius, 1, 0.02);
    }
    ck_assert_uint_gt(in_wall, 0);
    wend_host_destroy(level);
}
END_TEST

START_TEST(a_beam_is_a_wall_for_a_tall_walkers_whole_disk) {
    wend_baker* baker = vent_baker(TALL);
    vent_add_box(baker, 0, 1.3, 4, 4.8, 1.5, 5); // The straight way passes 0.2 from its end.
    wend_level* level = vent_finish(baker);
    wend_vec3 goal = {5, 0, 8};
    REQUIRE_STATUS(walk(level, (wend_walk_options){.radius = 0.6F, .height = SHORT}, goal),
                   WEND_OK);
    ck_assert_double_eq_tol(path.length, 6, 1e-3);
    REQUIRE_STATUS(walk(level, (wend_walk_options){.radius = 0.6F, .height = TALL}, goal), WEND_OK);
    for (uint32_t i = 1; i < path.point_count; i++)
        for (int32_t part = 0; part <= 100; part++) {
            double x = points[i - 1].x + (points[i].x - points[i - 1].x) * (part / 100.0);
            double z = points[i - 1].z + (points[i].z - points[i - 1].z) * (part / 100.0);
            REQUIRE(hypot(fmax(x - 4.8, 0), fmax(fabs(z - 4.5) - 0.5, 0)) >= 0.599,
                    "(%g, %g) reaches under the beam", x, z);
        }
    wend_host_destroy(level);
}
END_TEST

START_TEST(the_default_step_follows_each_height) {
    wend_baker* baker = vent_baker(TALL);
    vent_add_box(baker, 1, 0, 6, 4, 0.33, 9);
    wend_level* level = vent_finish(baker);
    wend_vec3 top = {2.5F, 0.33F, 7.5F};
    REQUIRE_STATUS(walk(level, (wend_walk_options){.height = TALL}, top), WEND_OK);
    REQUIRE_STATUS(walk(level, (wend_walk_options){.height = SHORT}, top), WEND_UNREACHABLE);
    wend_host_destroy(level);
}
END_TEST

static wend_obstacle_def box_over(double* corners, double x0, double z0, double x1, double z1,
                                  double low) {
    memcpy(corners, (const double[]){x0, z0, x1, z0, x1, z1, x0, z1}, 8 * sizeof *corners);
    return (wend_obstacle_def){.struct_size = sizeof(wend_obstacle_def),
                               .point_count = 4,
                               .points = corners,
                               .min_height = low,
                               .max_height = low + 0.2};
}

START_TEST(an_obstacle_blocks_those_who_would_stand_in_it) {
    wend_level* level = vent_finish(vent_baker(_i ? SHORT : TALL));
    wend_overlay* overlay = NULL;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, level, NULL, &overlay, NULL), WEND_OK);
    wend_walk_options tall = {.height = TALL, .overlay = overlay},
                      low = {.height = SHORT, .overlay = overlay};
    double corners[8];
    wend_obstacle_def bar = box_over(corners, 13, -1, 14, 11, 1.3);
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_obstacle(level, overlay, &bar, &handle, NULL), WEND_OK);
    for (int32_t round = 0; round < 2; round++) {
        REQUIRE_STATUS(walk(level, tall, east), WEND_UNREACHABLE);
        expect_length(level, overlay, SHORT, STRAIGHT);
        REQUIRE_STATUS(wend_overlay_set_open(level, overlay, handle, true, NULL), WEND_OK);
        expect_length(level, overlay, TALL, ROUND);
        REQUIRE_STATUS(wend_overlay_set_open(level, overlay, handle, false, NULL), WEND_OK);
    }
    bar.min_height = 0.5;
    REQUIRE_STATUS(wend_overlay_move_obstacle(level, overlay, handle, &bar, NULL), WEND_OK);
    REQUIRE_STATUS(walk(level, tall, east), WEND_UNREACHABLE);
    REQUIRE_STATUS(walk(level, low, east), WEND_UNREACHABLE);
    REQUIRE_STATUS(wend_overlay_remove(level, overlay, handle, NULL), WEND_OK);
    expect_length(level, overlay, TALL, ROUND);
    expect_length(level, overlay, SHORT, STRAIGHT);
    wend_host_destroy(overlay);
    wend_host_destroy(level);
}
END_TEST

START_TEST(a_change_that_fails_for_one_height_changes_none) {
    wend_level* level = vent_finish(vent_baker(SHORT));
    wend_overlay_def def = {.struct_size = sizeof def, .max_obstacles = 256, .max_triangles = 200};
    wend_overlay* overlay = NULL;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, level, &def, &overlay, NULL), WEND_OK);
    // Lamps use up the triangles of the second height alone.
    double corners[8];
    wend_handle handle;
    wend_status status = WEND_OK;
    double x = 0, z = 0;
    for (int32_t i = 0; status == WEND_OK && i < 240; i++) {
        int32_t row = i / 15;
        x = 0.5 + 0.5 * (i % 15), z = 1 + 0.5 * row;
        wend_obstacle_def lamp = box_over(corners, x, z, x + 0.2, z + 0.2, 1.3);
        status = wend_overlay_add_obstacle(level, overlay, &lamp, &handle, NULL);
    }
    REQUIRE_STATUS(status, WEND_OUT_OF_MEMORY);
    uint32_t revision = wend_overlay_revision(overlay);
    wend_obstacle_def crate = box_over(corners, x, z, x + 0.2, z + 0.2, 0);
    REQUIRE_STATUS(wend_overlay_add_obstacle(level, overlay, &crate, &handle, NULL),
                   WEND_OUT_OF_MEMORY);
    ck_assert_uint_eq(wend_overlay_revision(overlay), revision);
    wend_vec3 inside = {(float)x + 0.1F, 0, (float)z + 0.1F};
    REQUIRE_STATUS(walk(level, (wend_walk_options){.overlay = overlay}, inside), WEND_OK);
    wend_host_destroy(overlay);
    wend_host_destroy(level);
}
END_TEST

START_TEST(a_link_serves_the_heights_that_have_its_floors) {
    wend_link_def link = {
        .struct_size = sizeof link, .id = 7, .from = {10, 0, 2}, .to = {10, 4, 5}, .cost = 1};
    wend_link_def lost = link;
    lost.to[1] = 9;
    wend_baker* baker = vent_baker(_i & 1 ? SHORT : TALL);
    bool is_baked = _i & 2;
    if (is_baked) REQUIRE_STATUS(wend_baker_add_link(baker, &link, NULL), WEND_OK);
    wend_level* level = vent_finish(baker);
    wend_overlay* overlay = NULL;
    wend_handle handle;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, level, NULL, &overlay, NULL), WEND_OK);
    REQUIRE_STATUS(wend_overlay_add_link(level, overlay, &lost, &handle, NULL), WEND_BAD_GOAL);
    if (!is_baked)
        REQUIRE_STATUS(wend_overlay_add_link(level, overlay, &link, &handle, NULL), WEND_OK);
    wend_vec3 roof = {10, 4, 6};
    REQUIRE_STATUS(walk(level, (wend_walk_options){.height = SHORT, .overlay = overlay}, roof),
                   WEND_OK);
    REQUIRE_STATUS(walk(level, (wend_walk_options){.height = TALL, .overlay = overlay}, roof),
                   WEND_UNREACHABLE);
    wend_host_destroy(overlay);
    wend_host_destroy(level);

    baker = vent_baker(TALL);
    REQUIRE_STATUS(wend_baker_add_link(baker, &lost, NULL), WEND_OK);
    const void* blob;
    size_t bytes;
    wend_error error;
    REQUIRE_STATUS(wend_baker_bake(baker, &blob, &bytes, &error), WEND_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "link 7"));
    wend_baker_destroy(baker);
}
END_TEST

START_TEST(each_height_has_its_own_route_graph) {
    // The first is in the vent, and the last two are in the doorway.
    static const double places[] = {10, 0, 2, 6, 0, 2, 14, 0, 2, 8.5, 0, 8.5, 11.5, 0, 8.5};
    static const uint32_t edges[] = {1, 0, 0, 2, 1, 3, 3, 4, 4, 2};
    uint32_t method = (uint32_t)_i;
    wend_graph_def graph = {
        .struct_size = sizeof graph, .method = method, .points = places, .edges = edges};
    if (method == WEND_WALK_WAYPOINT || method == WEND_WALK_NAVIGATOR) graph.point_count = 5;
    if (method == WEND_WALK_WAYPOINT) graph.edge_count = 5;
    wend_baker* baker = vent_baker(TALL);
    REQUIRE_STATUS(wend_baker_add_graph(baker, &graph, NULL), WEND_OK);
    wend_level* level = vent_finish(baker);
    REQUIRE_STATUS(walk(level, (wend_walk_options){.method = method, .height = SHORT}, east),
                   WEND_OK);
    ck_assert(path.length < 13 && !(path.flags & WEND_PATH_FELL_BACK));
    REQUIRE_STATUS(walk(level, (wend_walk_options){.method = method, .height = TALL}, east),
                   WEND_OK);
    ck_assert(path.length > ROUND - 0.01 && !(path.flags & WEND_PATH_FELL_BACK));
    wend_host_destroy(level);
}
END_TEST

START_TEST(a_height_may_have_none_of_the_given_points) {
    wend_graph_def graph = {.struct_size = sizeof graph,
                            .method = _i ? WEND_WALK_NAVIGATOR : WEND_WALK_WAYPOINT,
                            .points = (const double[]){10, 0, 2},
                            .point_count = 1};
    wend_baker* baker = vent_baker(TALL);
    REQUIRE_STATUS(wend_baker_add_graph(baker, &graph, NULL), WEND_OK);
    wend_level* level = vent_finish(baker);
    REQUIRE_STATUS(walk(level, (wend_walk_options){.method = graph.method}, east), WEND_OK);
    ck_assert(path.length > ROUND - 0.01);
    wend_host_destroy(level);
}
END_TEST

START_TEST(a_footprint_is_stored_once) {
    wend_footprint_def yard = {.struct_size = sizeof yard,
                               .ring_count = 1,
                               .ring_sizes = (const uint32_t[]){4},
                               .points = (const double[]){0, 0, 20, 0, 20, 10, 0, 10}};
    wend_baker* baker = vent_baker(TALL);
    REQUIRE_STATUS(wend_baker_set_footprint(baker, &yard, NULL), WEND_OK);
    test_blob blob = test_finish_bake(baker);
    blob_parts parts = unpack(blob);
    uint32_t own = 0;
    for (uint32_t i = 0; i < parts.header.section_count; i++)
        own += parts.sections[i].index >= WENDI_MAX_SECTION_INDEX;
    ck_assert_uint_eq(own, 1);
    wend_level* level = NULL;
    REQUIRE_STATUS(wend_host_load_level(NULL, blob.bytes, blob.size, NULL, &level, NULL), WEND_OK);
    expect_length(level, NULL, SHORT, STRAIGHT);
    wend_host_destroy(level);
    free_parts(&parts);
    free(blob.bytes);
}
END_TEST

static void count_in_vent(const wend_shape* shape, void* user) {
    bool is_inside = fabsf(shape->points[0].y) < 0.1F;
    for (uint32_t k = 0; k < 3; k++) {
        wend_vec3 a = shape->points[k], b = shape->points[(k + 1) % 3];
        is_inside &= (b.z - a.z) * (10.03 - a.x) - (b.x - a.x) * (2.01 - a.z) > 0;
    }
    *(int32_t*)user += is_inside;
}

START_TEST(drawing_shows_one_heights_floors) {
    wend_level* level = vent_finish(vent_baker(TALL));
    int32_t count = 0;
    wend_draw_def def = {sizeof def, WEND_DRAW_FLOORS, count_in_vent, &count,
                         .height = _i ? SHORT : TALL};
    REQUIRE_STATUS(wend_level_draw(level, &def), WEND_OK);
    ck_assert_int_eq(count, _i);
    def.height = 2;
    REQUIRE_STATUS(wend_level_draw(level, &def), WEND_BAD_HEIGHT);
    wend_host_destroy(level);
}
END_TEST

static uint32_t second_heights_part(const blob_parts* parts, const char* tag) {
    for (uint32_t i = 0; i < parts->header.section_count; i++)
        if (parts->sections[i].index == WENDI_MAX_SECTION_INDEX &&
            memcmp(&parts->sections[i].tag, tag, 4) == 0)
            return i;
    REQUIRE(false, "the second height has no %s", tag);
}

START_TEST(damage_to_a_later_height_is_refused) {
    test_blob blob = test_finish_bake(vent_baker(TALL));
    blob_parts parts = unpack(blob);
    uint32_t part = second_heights_part(&parts, "GRND");
    wendi_ground_record* record = (wendi_ground_record*)parts.payloads[part];
    wendi_section* triangles = &parts.sections[second_heights_part(&parts, "GPTR")];
    switch (_i) {
    case 0: record->lattice.corner[0] += 1; break;
    case 1: record->agent_height = TALL; break;
    case 2: record->agent_height = NAN; break;
    case 3: parts.sections[part].index *= 2; break;
    case 4: triangles->index *= 2; break; // It gets the first height's, which do not fit.
    case 5: *(uint16_t*)parts.payloads[second_heights_part(&parts, "GPHO")] = 1U << 14; break;
    case 6: parts.sections[find_part(&parts, "GRND")].index = 1; break;
    default: triangles->index *= WEND_MAX_WALKER_HEIGHTS; break;
    }
    expect_refusal(&parts, _i < 7 ? WEND_CORRUPT_BLOB : WEND_UNSUPPORTED_BLOB, "");
    free_parts(&parts);
    free(blob.bytes);
}
END_TEST

START_TEST(a_sliced_load_has_every_height) {
    test_blob blob = test_finish_bake(vent_baker(TALL));
    wend_level_needs needs = {.struct_size = sizeof needs};
    REQUIRE_STATUS(wend_level_measure(blob.bytes, blob.size, &needs, NULL), WEND_OK);
    wend_load_def def = {.struct_size = sizeof def,
                         .work_slice = 1,
                         .blob = blob.bytes,
                         .blob_bytes = blob.size,
                         .level_block = test_allocate(needs.level_bytes),
                         .level_bytes = needs.level_bytes,
                         .scratch_block = test_allocate(needs.scratch_bytes),
                         .scratch_bytes = needs.scratch_bytes};
    wend_level* level = NULL;
    wend_status status = wend_level_load(&def, &level, NULL);
    REQUIRE_STATUS(status, WEND_PENDING);
    while (status == WEND_PENDING) status = wend_level_resume(def.scratch_block, 1, &level, NULL);
    REQUIRE_STATUS(status, WEND_OK);
    free(def.scratch_block);
    expect_length(level, NULL, SHORT, STRAIGHT);
    expect_length(level, NULL, TALL, ROUND);
    free(def.level_block);
    free(blob.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("heights");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, a_walker_gets_the_least_height_that_serves_it, 0, 2);
    tcase_add_loop_test(tests, a_corridor_is_of_the_walkers_own_height, 0, 2);
    tcase_add_test(tests, a_beam_is_a_wall_for_a_tall_walkers_whole_disk);
    tcase_add_test(tests, the_default_step_follows_each_height);
    tcase_add_loop_test(tests, an_obstacle_blocks_those_who_would_stand_in_it, 0, 2);
    tcase_add_test(tests, a_change_that_fails_for_one_height_changes_none);
    tcase_add_loop_test(tests, a_link_serves_the_heights_that_have_its_floors, 0, 4);
    tcase_add_loop_test(tests, each_height_has_its_own_route_graph, WEND_WALK_VISIBILITY,
                        WEND_WALK_GRID + 1);
    tcase_add_loop_test(tests, a_height_may_have_none_of_the_given_points, 0, 2);
    tcase_add_test(tests, a_footprint_is_stored_once);
    tcase_add_loop_test(tests, drawing_shows_one_heights_floors, 0, 2);
    tcase_add_loop_test(tests, damage_to_a_later_height_is_refused, 0, 8);
    tcase_add_test(tests, a_sliced_load_has_every_height);
    return suite;
}
