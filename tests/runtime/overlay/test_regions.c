// Random regions come, move and go among obstacles, and are judged by a plain list of outlines.
#include "runtime/search/overlay.h"
#include "runtime/walk/areas/prices.h"
#include "runtime/walk/query/changes.h"
#include "tests/runtime/course.h"
#include "tests/runtime/yard.h"

#include <string.h>
#include <wend/host.h>

enum { REGIONS = 12, OBSTACLES = 3, CORNERS = 12, PLACES = 200, PAIRS = 8, CLOSED = 3 };

// Nearer than this to a border, a place may be on either side.
#define BLUR 0.005

typedef struct region {
    wend_handle handle;
    wend_region_def def;
    polygon outline;
} region;

static course* site;
static wend_overlay* overlay;
static region regions[REGIONS]; // from the bottom up
static uint32_t region_count;
static wend_vec3 places[PLACES];
static uint64_t seed;
static const wend_filter filter = {.struct_size = sizeof filter, .closed_areas = 1U << CLOSED};

static uint32_t below(uint32_t count) {
    return wendi_random_below(&seed, count);
}

static double between(double least, double most) {
    return least + (most - least) * wendi_random_unit(&seed);
}

static polygon random_outline(wend_vec3 at) {
    static const double sizes[] = {0.002, 0.05, 1, 3, 3, 8, 40, 1e5};
    double size = sizes[below(COUNT_OF(sizes))];
    uint32_t kind = below(6);
    // These abut each other, and the walls.
    if (kind < 2) return rectangle(floorf(at.x), floorf(at.z), 1 + below(4), 1 + below(4));
    if (kind == 2 && region_count > 0) {
        polygon twin = regions[below(region_count)].outline;
        return turned(twin, below(2) ? 0 : between(0, 0.001));
    }
    polygon shape = regular_polygon(0, 0, size, 3 + below(CORNERS - 2), between(0, 6));
    for (size_t i = 0; i < shape.count; i++) {
        double reach = between(kind == 3 ? -1 : 0.2, 1); // so that some cross themselves
        shape.points[2 * i] = at.x + reach * shape.points[2 * i];
        shape.points[2 * i + 1] = at.z + reach * shape.points[2 * i + 1];
    }
    return shape;
}

static region random_region(void) {
    wend_vec3 at = places[below(PLACES)];
    region made = {.outline = random_outline(at)};
    double reach = below(3) ? between(0.1, 4) : INFINITY;
    made.def = (wend_region_def){.struct_size = sizeof made.def,
                                 .point_count = made.outline.count,
                                 .min_height = at.y - reach,
                                 .max_height = at.y + reach,
                                 .cost = (float)(2 + below(30))};
    made.def.area = below(CLOSED + 1);
    return made;
}

// Returns whether it had room.
static bool change_a_region(void) {
    uint32_t index = below(REGIONS);
    region made = random_region();
    made.def.points = made.outline.points;
    bool is_new = index >= region_count, goes = !is_new && below(2);
    if (!is_new) made.handle = regions[index].handle;
    uint32_t revision = wend_overlay_revision(overlay);
    wend_status status =
        is_new ? wend_overlay_add_region(site->level, overlay, &made.def, &made.handle, NULL)
        : goes ? wend_overlay_remove(site->level, overlay, made.handle, NULL)
               : wend_overlay_move_region(site->level, overlay, made.handle, &made.def, NULL);
    if (status == WEND_OUT_OF_MEMORY && !goes) {
        REQUIRE(wend_overlay_revision(overlay) == revision, "a failure is a revision");
        return false;
    }
    REQUIRE_STATUS(status, WEND_OK);
    if (!is_new)
        memmove(regions + index, regions + index + 1, (--region_count - index) * sizeof *regions);
    if (!goes) regions[region_count++] = made;
    return true;
}

static bool winds_round(const polygon* shape, wend_vec3 at) {
    int32_t turns = 0;
    for (size_t i = 0, last = shape->count - 1; i < shape->count; last = i++) {
        const double *a = &shape->points[2 * last], *b = &shape->points[2 * i];
        if ((a[0] > at.x) != (b[0] > at.x) &&
            a[1] + (b[1] - a[1]) * (at.x - a[0]) / (b[0] - a[0]) > at.z)
            turns += a[0] > at.x ? 1 : -1;
    }
    return turns != 0;
}

static bool is_by_a_border(wend_vec3 at) {
    for (const region* item = regions; item < regions + region_count; item++)
        if (fabs(fmin(at.y - item->def.min_height, item->def.max_height - at.y)) < BLUR ||
            distance_to_sides(&item->outline, at, at) < BLUR)
            return true;
    return false;
}

static double listed_rate(wend_vec3 at) {
    double own = 1, added = 0;
    for (const region* item = regions; item < regions + region_count; item++) {
        if (at.y < item->def.min_height || at.y > item->def.max_height ||
            !winds_round(&item->outline, at))
            continue;
        if (item->def.area == 0)
            added += item->def.cost - 1;
        else
            own = item->def.area == CLOSED ? INFINITY : item->def.cost;
    }
    return own + added;
}

static bool is_closed(wend_vec3 at) {
    return listed_rate(at) == INFINITY && !is_by_a_border(at);
}

static void check_prices(uint32_t step) {
    const wendi_area_mesh* areas = &overlay->ground->areas.areas;
    const wendi_ground* ground = &site->level->ground;
    for (const wend_vec3* at = places; at < places + PLACES; at++) {
        double expected = listed_rate(*at);
        wendi_exact point = wendi_to_ground(ground, *at);
        wendi_footing footing;
        double slack = BLUR / ground->lattice.unit;
        REQUIRE(wendi_floor_at(&ground->floor, point, point.at[2] - slack, point.at[2] + slack,
                               &footing),
                "no floor");
        uint32_t home = wendi_baked_triangle_at(ground, footing.triangle, wendi_xy_of(point));
        double rate =
            wendi_patch_price(areas, &filter, wendi_patch_at(areas, home, wendi_xy_of(point))).rate;
        REQUIRE(rate == expected || is_by_a_border(*at),
                "after step %u, " VEC3_FORMAT " costs %g, not %g", step, VEC3_PARTS(*at), rate,
                expected);
    }
}

static void check_mesh(uint32_t step) {
    const wendi_area_mesh* areas = &overlay->ground->areas.areas;
    const wendi_navmesh* mesh = &areas->mesh;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        REQUIRE(wendi_triangle_is_sound(mesh, i) &&
                    wendi_turn(wendi_side_spot(mesh, 4 * i), wendi_side_spot(mesh, 4 * i + 1),
                               wendi_side_spot(mesh, 4 * i + 2)) > 0,
                "after step %u, patch %u is unsound", step, i);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t top = mesh->triangles[i].marking;
        REQUIRE(top == WENDI_NONE || (top < areas->marking_count && areas->markings[top].cost > 0),
                "after step %u, patch %u has a marking that was removed", step, i);
    }
    for (uint32_t home = 0; home < site->level->ground.mesh.triangle_count; home++)
        REQUIRE(areas->entries[home] < mesh->triangle_count &&
                    mesh->triangles[areas->entries[home]].home == home,
                "after step %u, triangle %u has lost its patches", step, home);
}

static void check_a_path(uint32_t step) {
    wend_vec3 start = places[below(PLACES)], goal = places[below(PLACES)];
    wend_status status = course_walk(site, start, goal);
    REQUIRE(status == WEND_OK || status == WEND_UNREACHABLE || status == WEND_BAD_START ||
                status == WEND_BAD_GOAL,
            "after step %u, a path is %s", step, wend_status_name(status));
    REQUIRE_STATUS(wend_walk_reachable(site->level, site->context, start, goal, &site->options),
                   status);
    for (uint32_t i = 0; status == WEND_OK && i + 1 < site->path.point_count; i++) {
        wend_vec3 a = site->points[i], b = site->points[i + 1];
        wend_vec3 middle = VEC3((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
        REQUIRE(!is_closed(a) && (a.y != b.y || !is_closed(middle)),
                "after step %u, a path is on closed floor", step);
    }
}

static void move_an_obstacle(wend_handle handles[OBSTACLES]) {
    wend_handle* handle = &handles[below(OBSTACLES)];
    wend_vec3 at = places[below(PLACES)];
    polygon shape = regular_polygon(at.x, at.z, between(0.2, 1.5), 4, between(0, 6));
    wend_obstacle_def def = obstacle_of(&shape, at.y - 0.5, at.y + 0.5);
    REQUIRE_STATUS(handle->generation
                       ? wend_overlay_move_obstacle(site->level, overlay, *handle, &def, NULL)
                       : wend_overlay_add_obstacle(site->level, overlay, &def, handle, NULL),
                   WEND_OK);
}

static void check_baked_answers(void) {
    for (size_t i = 0; i < PAIRS; i++) {
        site->options.overlay = NULL;
        wend_status status = course_walk(site, places[i], places[i + 1]);
        uint64_t digest = test_path_digest(status, &site->path);
        site->options.overlay = overlay;
        status = course_walk(site, places[i], places[i + 1]);
        ck_assert_uint_eq(test_path_digest(status, &site->path), digest);
    }
}

START_TEST(the_floor_is_as_the_regions_in_use_say) {
    seed = (uint64_t)_i;
    site = course_random(_i);
    course_bake(site);
    for (size_t i = 0; i < PLACES; i++) places[i] = course_place(site, 0.2, &seed);
    bool is_cramped = _i % 3 == 0;
    wend_overlay_def def = {sizeof def, .max_influences = REGIONS,
                            .max_region_triangles = is_cramped ? 150 : 20000};
    REQUIRE_STATUS(wend_host_create_overlay(NULL, site->level, &def, &overlay, NULL), WEND_OK);
    site->options.radius = 0.2F;
    site->options.filter = &filter;
    site->options.overlay = overlay;
    wend_handle obstacles[OBSTACLES] = {{0}};
    uint32_t failures = region_count = 0;
    for (uint32_t step = 0; step < 60; step++) {
        if (_i % 2 && step % 4 == 0) move_an_obstacle(obstacles);
        failures += !change_a_region();
        check_mesh(step);
        check_prices(step);
        check_a_path(step);
    }
    ck_assert_int_eq(failures > 0, is_cramped);
    for (uint32_t i = 0; i < region_count; i++)
        REQUIRE_STATUS(wend_overlay_remove(site->level, overlay, regions[i].handle, NULL), WEND_OK);
    for (uint32_t i = 0; i < OBSTACLES; i++)
        if (obstacles[i].generation)
            REQUIRE_STATUS(wend_overlay_remove(site->level, overlay, obstacles[i], NULL), WEND_OK);
    check_mesh(60);
    check_baked_answers();
    const wendi_area_mesh* areas = &overlay->ground->areas.areas;
    ck_assert_uint_eq(areas->marking_count, 0);
    // A vertex that a sliver has kept waits for the next change there.
    ck_assert_uint_le(areas->mesh.triangle_count, site->level->ground.mesh.triangle_count + 10);
    wend_host_destroy(overlay);
    course_free(site);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("regions in play");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, the_floor_is_as_the_regions_in_use_say, 0, test_sample(90));
    // A cut begins off a wall; two short cuts end a storey below; a dent hides a patch; a stop
    // is at a closed corner; two ways are pinched.
    static const int32_t rare[] = {142, 1364, 1989, 2224, 1124, 1213, 2039};
    for (int32_t i = 0; i < COUNT_OF(rare); i++)
        tcase_add_loop_test(tests, the_floor_is_as_the_regions_in_use_say, rare[i], rare[i] + 1);
    return suite;
}
