// A world's paths, points, rays and drawings mind the items of its overlay.
#include "tests/runtime/world/twins.h"

#include <math.h>
#include <string.h>
#include <wend/draw.h>

// Where the border after the first tiles lies, along x and along z.
static double border_of(const twins* self) {
    wend_tile_info info = {.struct_size = sizeof info};
    uint32_t tiles[8], count;
    const wend_vec3 within = {6, 0, 6};
    const wend_level* level = self->levels[WORLD].level;
    REQUIRE_STATUS(wend_world_find_tiles(level, within, within, tiles, 8, &count), WEND_OK);
    REQUIRE_STATUS(wend_world_get_tile(level, tiles[0], &info), WEND_OK);
    ck_assert(info.walker_height > 0 && info.bounds_max.x == info.bounds_max.z);
    return info.bounds_max.x;
}

static const double tile_sizes[] = {5, 7.3, 12, 20};

START_TEST(obstacles_come_move_open_and_go) {
    twins self = twins_of(estate_random((uint64_t)_i), tile_sizes[_i % 4], false, ROOMY);
    uint64_t seed = (uint64_t)_i;
    struct {
        item own;
        patch at;
        bool is_open;
    } crates[30] = {0};
    for (uint32_t round = 0; round < 8; round++) {
        self.site = self.baked;
        for (uint32_t k = 0; k < COUNT_OF(crates); k++) {
            wend_handle* handles = crates[k].own.handles;
            double choice = handles->generation ? wendi_random_unit(&seed) : 0;
            if (choice < 0.3) crates[k].at = patch_random(&seed);
            if (choice >= 0.3 && choice < 0.5) crates[k].at.x += choice - 0.1;
            crates[k].is_open ^= choice > 0.8;
            for (uint32_t i = 0; i < 2; i++) {
                if (choice < 0.5)
                    REQUIRE_STATUS(twins_put_obstacle(&self, i, &handles[i], crates[k].at),
                                   WEND_OK);
                REQUIRE_STATUS(wend_overlay_set_open(self.levels[i].level, self.overlays[i],
                                                     handles[i], crates[k].is_open, NULL),
                               WEND_OK);
            }
            patch at = crates[k].at;
            if (choice >= 0.5 && choice < 0.6) {
                twins_remove(&self, crates[k].own);
                memset(&crates[k], 0, sizeof *crates);
            } else if (!crates[k].is_open) {
                estate_add(&self.site, at.x, at.z, at.width, at.depth, 2);
            }
        }
        ck_assert_uint_eq(wend_overlay_revision(self.overlays[WORLD]),
                          wend_overlay_revision(self.overlays[WHOLE]));
        twins_compare_at_random(&self, 30, &seed);
    }
    ck_assert_uint_gt(self.refused, 0);
    twins_require_no_seams(&self, 1.005);
    twins_free(&self);
}
END_TEST

START_TEST(regions_are_closed_and_priced) {
    twins self = twins_of(estate_random((uint64_t)_i + 10), tile_sizes[_i % 4], false, ROOMY);
    uint64_t seed = (uint64_t)_i;
    item regions[12] = {0};
    for (uint32_t round = 0; round < 5; round++) {
        for (uint32_t k = round % 2; k < COUNT_OF(regions); k += round ? 2 : 1) {
            patch at = patch_random(&seed);
            at.width += k % 3 ? 0 : 6;
            at.depth += k % 3 ? 0 : 6;
            regions[k] = twins_paint(&self, regions[k], at, k % 3 ? CLOSED_AREA : DEAR_AREA);
        }
        twins_block(&self, patch_random(&seed));
        twins_compare_at_random(&self, 30, &seed);
    }
    twins_require_no_seams(&self, 1.005);
    twins_free(&self);
}
END_TEST

// A wall of obstacles or of closed regions from side to side, on a border or near it.
START_TEST(the_one_gap_in_a_wall_is_found) {
    static const double offsets[] = {-0.25, 0, -0.5, 0.2, -1, 1.2, 3};
    twins self = twins_of((estate){0}, 16, false, 0);
    double border = border_of(&self);
    const double gaps[] = {5.3, border - 0.45, border + 8, 2 * border + 0.3};
    for (uint32_t i = 0; i < COUNT_OF(offsets) * COUNT_OF(gaps); i++) {
        double x = border + offsets[i / COUNT_OF(gaps)], gap = gaps[i % COUNT_OF(gaps)];
        const patch parts[3] = {
            {x, -1, 0.5, gap + 1}, {x, gap + 0.9, 0.5, 50}, {x, gap - 1, 0.5, 3}};
        item walls[3];
        self.site = self.baked;
        for (uint32_t k = 0; k < 3; k++) {
            walls[k] = _i ? twins_paint(&self, (item){0}, parts[k], CLOSED_AREA)
                          : twins_block(&self, parts[k]);
            for (uint32_t size = 0; size < 3 && k > 0; size++) {
                self.agent->radius = 0.25F * (float)size + (size == 1 ? 0.17F : 0);
                bool passes = k == 1 && (_i || size < 2);
                REQUIRE_STATUS(twins_compare(&self, (wend_vec3){3, 0, 44}, (wend_vec3){45, 0, 41}),
                               passes ? WEND_OK : WEND_UNREACHABLE);
                twins_compare(&self, (wend_vec3){(float)x + 1.1F, 0, 25},
                              (wend_vec3){(float)x - 0.6F, 0, 26});
            }
        }
        for (uint32_t k = 0; k < 3; k++) twins_remove(&self, walls[k]);
    }
    twins_require_no_seams(&self, 1.005);
    twins_free(&self);
}
END_TEST

// The way leaves a tile and comes back, on either side of the wall, by what was one gate.
START_TEST(a_wall_across_a_border_is_rounded_in_the_next_tile) {
    twins self = twins_of((estate){0}, 16, false, 0);
    const patch wall = {-1, 4, border_of(&self) + 6, 0.05};
    if (_i)
        twins_paint(&self, (item){0}, wall, CLOSED_AREA);
    else
        twins_block(&self, wall);
    REQUIRE_STATUS(twins_compare(&self, (wend_vec3){3, 0, 3}, (wend_vec3){3, 0, 5}), WEND_OK);
    twins_require_no_seams(&self, 1.005);
    twins_free(&self);
}
END_TEST

START_TEST(a_ring_shuts_the_goal_in) {
    twins self = twins_of((estate){0}, 12, false, 0);
    // Within a tile, over a border, and round a corner.
    double border = 2 * border_of(&self);
    double x = _i % 3 ? border - 3.2 : border + 2.5, z = _i % 3 == 2 ? border - 2.1 : border + 2.5;
    const wend_vec3 start = {2, 0, 3}, goal = {(float)x + 2, 0, (float)z + 4};
    item side = {0};
    for (uint32_t i = 0; i < 4; i++) {
        REQUIRE_STATUS(twins_compare(&self, start, goal), WEND_OK);
        patch at = {x + 6 * (i == 3), z + 6 * (i == 1), i < 2 ? 6.4 : 0.4, i < 2 ? 0.4 : 6.4};
        side = _i < 3 ? twins_block(&self, at) : twins_paint(&self, (item){0}, at, CLOSED_AREA);
    }
    REQUIRE_STATUS(twins_compare(&self, start, goal), WEND_UNREACHABLE);
    REQUIRE_STATUS(twins_compare(&self, goal, start), WEND_UNREACHABLE);
    self.agent->walker.flags = WEND_WALK_ALLOW_PARTIAL;
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_PARTIAL);
    tenant_judge(self.agent, &self.site);
    self.agent->walker.flags = 0;
    item way_in =
        twins_join(&self, (wend_vec3){40, 0, 5}, (wend_vec3){goal.x + 2.5F, 0, goal.z - 2}, true);
    REQUIRE_STATUS(twins_compare(&self, start, goal), WEND_OK);
    REQUIRE_STATUS(twins_compare(&self, goal, start), WEND_UNREACHABLE);
    twins_remove(&self, way_in);
    REQUIRE_STATUS(twins_compare(&self, start, goal), WEND_UNREACHABLE);
    twins_remove(&self, side);
    self.site.box_count -= _i < 3;
    REQUIRE_STATUS(twins_compare(&self, start, goal), WEND_OK);
    twins_require_no_seams(&self, 1.01);
    twins_free(&self);
}
END_TEST

// The search's first route is a single leg, and it must not then try all the world.
START_TEST(a_goal_that_is_shut_in_beside_the_start_is_soon_refused) {
    twins self = twins_of((estate){0}, 3, false, 0);
    float at = (float)border_of(&self) + 18;
    for (uint32_t i = 0; i < 4; i++)
        twins_block(&self, (patch){at + 1.0 + (i == 3), at + 1.0 + (i == 1), i < 2 ? 1.1 : 0.1,
                                   i < 2 ? 0.1 : 1.1});
    self.agent->radius = 0;
    const wend_vec3 start = {at + 0.5F, 0, at + 0.5F}, goal = {at + 1.5F, 0, at + 1.5F};
    REQUIRE_STATUS(twins_find(&self, WORLD, (wend_vec3){1, 0, 1}, start), WEND_OK);
    uint32_t usual = self.agent->path.work;
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_UNREACHABLE);
    ck_assert_uint_lt(self.agent->path.work, 4 * usual);
    twins_free(&self);
}
END_TEST

START_TEST(links_join_any_two_places) {
    twins self = twins_of(estate_random((uint64_t)_i + 20), tile_sizes[_i % 4], false, ROOMY);
    uint64_t seed = (uint64_t)_i;
    twins_block(&self, (patch){-1, 22, 50, 0.5});
    for (uint32_t i = 0; i < 16; i++) {
        wend_vec3 from = estate_place(&self.site, false, 0.1, &seed), to;
        do to = estate_place(&self.site, false, 0.1, &seed);
        while (i % 2 && estate_distance(from, to) > 6);
        twins_join(&self, from, to, i % 3 == 0);
        // An obstacle closes a link, or narrows it.
        if (i % 5 == 4)
            twins_block(&self, (patch){to.x + (i == 4 ? -0.2 : 0.2), to.z - 0.2, 0.4, 0.4});
        twins_compare_at_random(&self, 12, &seed);
    }
    twins_require_no_seams(&self, 1.005);
    wend_link_def def = {sizeof def, 1, {-9, 0, 5}, {1, 9, 1}, .cost = 1};
    wend_handle handle;
    const wend_level* world = self.levels[WORLD].level;
    REQUIRE_STATUS(wend_overlay_add_link(world, self.overlays[WORLD], &def, &handle, NULL),
                   WEND_BAD_START);
    twins_free(&self);
}
END_TEST

START_TEST(a_bar_stops_only_the_tall) {
    estate site = {0};
    wend_baker* baker = estate_baker(&site, 12, NULL);
    const float low = 1;
    wend_ground_def ground = {sizeof ground, .other_heights = &low, .other_height_count = 1};
    REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    tenancy held = tenancy_of(test_finish_bake(baker), 0);
    tenant* agent = tenant_new(false, 0.3F);
    wend_overlay* overlay = overlay_of(held.level, 0);
    agent->walker.overlay = overlay;
    double points[8];
    patch_outline((patch){23, -1, 2, 50}, points);
    wend_obstacle_def bar = {sizeof bar, 4, points, .min_height = 1.3, .max_height = 2};
    wend_link_def link = {sizeof link, 9, {20, 0, 40}, {28, 0, 40}, .cost = 1};
    wend_handle handle;
    REQUIRE_STATUS(wend_overlay_add_obstacle(held.level, overlay, &bar, &handle, NULL), WEND_OK);
    const wend_vec3 start = {3, 0, 3}, goal = {45, 0, 3};
    REQUIRE_STATUS(tenant_find(agent, held.level, start, goal), WEND_UNREACHABLE);
    REQUIRE_STATUS(wend_overlay_add_link(held.level, overlay, &link, &handle, NULL), WEND_OK);
    REQUIRE_STATUS(tenant_find(agent, held.level, start, goal), WEND_OK);
    ck_assert_float_gt(agent->path.length, 80);
    agent->walker.height = low;
    REQUIRE_STATUS(tenant_find(agent, held.level, start, goal), WEND_OK);
    ck_assert_float_eq_tol(agent->path.length, 42, 0.01F);
    wend_host_destroy(overlay);
    tenant_free(agent);
    tenancy_free(&held);
}
END_TEST

START_TEST(points_and_rays_mind_obstacles) {
    twins self = twins_of(estate_random(30), 7.3, false, ROOMY);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 20; i++) twins_block(&self, patch_random(&seed));
    uint32_t stopped = 0;
    for (uint32_t i = 0; i < 300; i++) {
        wend_vec3 from = estate_place(&self.site, false, 0.4, &seed),
                  to = estate_place(&self.baked, false, 0.4, &seed);
        wend_walk_hit rays[2], walls[2];
        for (uint32_t k = 0; k < 2; k++) {
            const wend_level* level = self.levels[k].level;
            wend_walk_options options = {sizeof options, .radius = 0.4F,
                                         .overlay = self.overlays[k]};
            rays[k] = walls[k] = (wend_walk_hit){.struct_size = sizeof(wend_walk_hit)};
            stopped += wend_walk_raycast(level, from, to, &options, &rays[k]) == WEND_BLOCKED;
            wend_walk_clearance(level, from, 20, &options, &walls[k]);
        }
        ck_assert_double_lt(estate_distance(rays[WHOLE].point, rays[WORLD].point), 0.05);
        ck_assert_double_gt(estate_gap(&self.site, false, from, rays[WORLD].point), 0.39);
        ck_assert_double_eq_tol(walls[WORLD].distance, estate_gap(&self.site, false, from, from),
                                0.01);
    }
    ck_assert_uint_gt(stopped, 300);
    twins_free(&self);
}
END_TEST

static void add_length(const wend_shape* shape, void* user) {
    double* lengths = user;
    if (shape->type != WEND_SHAPE_LINE) return;
    lengths[shape->kind == WEND_DRAW_OBSTACLES ? shape->id
                                               : 2 + (shape->kind == WEND_DRAW_LINKS)] +=
        estate_distance(shape->points[0], shape->points[1]);
}

START_TEST(items_are_drawn_once) {
    twins self = twins_of((estate){0}, 12, false, 0);
    twins_block(&self, (patch){8, 8, 20, 1});
    item door = twins_block(&self, (patch){11, 20, 2, 8});
    twins_paint(&self, (item){0}, (patch){9, 30, 20, 10}, DEAR_AREA);
    twins_join(&self, (wend_vec3){3, 0, 3}, (wend_vec3){43, 0, 3}, true);
    twins_join(&self, (wend_vec3){3, 0, 44}, (wend_vec3){8, 0, 44}, true);
    REQUIRE_STATUS(wend_overlay_set_open(self.levels[WORLD].level, self.overlays[WORLD],
                                         door.handles[WORLD], true, NULL),
                   WEND_OK);
    for (uint32_t is_loaded = 2; is_loaded-- > 0; tenancy_unload_all(&self.levels[WORLD])) {
        double lengths[4] = {0};
        wend_draw_def def = {sizeof def,
                             WEND_DRAW_OBSTACLES | WEND_DRAW_INFLUENCES | WEND_DRAW_LINKS,
                             add_length, lengths, .overlay = self.overlays[WORLD]};
        REQUIRE_STATUS(wend_level_draw(self.levels[WORLD].level, &def), WEND_OK);
        // Two outlines, and four upright edges.
        ck_assert(lengths[0] >= 2 * 42 + 4 * 3 && lengths[0] <= 2 * 42 + 4 * 5);
        ck_assert_double_eq_tol(lengths[3], 40 + 5 * is_loaded, 0.01);
        ck_assert_double_eq_tol(lengths[0] - lengths[1], 2 * (42 - 20), 0.01);
        ck_assert_double_eq_tol(lengths[2], 60 * is_loaded, 0.01);
    }
    twins_free(&self);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("overlays");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, obstacles_come_move_open_and_go, 0, 4);
    tcase_add_loop_test(tests, regions_are_closed_and_priced, 0, 4);
    tcase_add_loop_test(tests, the_one_gap_in_a_wall_is_found, 0, 2);
    tcase_add_loop_test(tests, a_wall_across_a_border_is_rounded_in_the_next_tile, 0, 2);
    tcase_add_loop_test(tests, a_ring_shuts_the_goal_in, 0, 6);
    tcase_add_test(tests, a_goal_that_is_shut_in_beside_the_start_is_soon_refused);
    tcase_add_loop_test(tests, links_join_any_two_places, 0, 4);
    tcase_add_test(tests, a_bar_stops_only_the_tall);
    tcase_add_test(tests, points_and_rays_mind_obstacles);
    tcase_add_test(tests, items_are_drawn_once);
    return suite;
}
