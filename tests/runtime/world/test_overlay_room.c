// An overlay's items hold while tiles come and go, and in a room that is full.
#include "tests/runtime/world/twins.h"

#include <string.h>

static estate walled(bool has_gap) {
    estate site = {.has_no_fliers = true};
    estate_add(&site, 29.5, -1, 1, has_gap ? 21 : 27, 24);
    estate_add(&site, 29.5, 26, 1, 23, 24);
    return site;
}

static wend_status update(const twins* self) {
    return wend_overlay_update(self->levels[WORLD].level, self->overlays[WORLD], NULL);
}

START_TEST(items_hold_while_tiles_come_and_go) {
    twins self = twins_of(walled(false), 12, true, 0);
    const tenancy* held = &self.levels[WORLD];
    const wend_vec3 start = {3, 0, 3}, goal = {45, 0, 5};
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_UNREACHABLE);
    twins_block(&self, (patch){10, -1, 1, 40});
    // One link lies within a tile, and the other does not.
    item link = twins_join(&self, (wend_vec3){_i ? 28 : 20, 0, 41}, (wend_vec3){32, 0, 41}, false);
    uint32_t revision = wend_overlay_revision(self.overlays[WORLD]);
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_NOT_LOADED);
    tenancy_load_all(held);
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_NOT_LOADED);
    wend_walk_hit hit = {.struct_size = sizeof hit};
    REQUIRE_STATUS(
        wend_walk_raycast(held->level, (wend_vec3){20, 0, 3}, start, &self.agent->walker, &hit),
        WEND_NOT_LOADED);
    REQUIRE_STATUS(update(&self), WEND_OK);
    ck_assert_uint_eq(wend_overlay_revision(self.overlays[WORLD]), revision);
    REQUIRE_STATUS(
        wend_walk_raycast(held->level, (wend_vec3){20, 0, 3}, start, &self.agent->walker, &hit),
        WEND_BLOCKED);
    ck_assert_float_eq_tol(hit.point.x, 11.4F, 0.01F);
    REQUIRE_STATUS(twins_compare(&self, start, goal), WEND_OK);

    tenancy_unload_all(held);
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_NOT_LOADED);
    twins_block(&self, (patch){34, 20, 20, 1});
    twins_remove(&self, link);
    tenancy_load_all(held);
    REQUIRE_STATUS(update(&self), WEND_OK);
    REQUIRE_STATUS(twins_compare(&self, start, goal), WEND_UNREACHABLE);

    // The gap that a rebake opens is half shut by an obstacle that lay in the wall.
    twins_block(&self, (patch){29, 19, 2, 4});
    estate open = walled(true);
    tenancy_rebake(held, &open, (wend_vec3){29.5F, -1, 20}, (wend_vec3){30.5F, 24, 26});
    self.site.boxes[0] = open.boxes[0];
    ck_assert_int_ne(twins_find(&self, WORLD, start, goal), WEND_OK);
    REQUIRE_STATUS(update(&self), WEND_OK);
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_OK);
    tenant_judge(self.agent, &self.site);
    twins_free(&self);
}
END_TEST

// Nothing is cut yet, so only the tiles can tell.
START_TEST(a_way_is_not_promised_through_items_on_unloaded_tiles) {
    twins self = twins_of((estate){0}, 12, true, 0);
    const wend_vec3 ends[2] = {{6, 0, 6}, {42, 0, 6}};
    tenancy_keep(&self.levels[WORLD], (wend_residency_def){.point_count = 2, .points = ends});
    twins_block(&self, (patch){18, -1, 1, 50});
    self.agent->walker.overlay = self.overlays[WORLD];
    REQUIRE_STATUS(tenant_reaches(self.agent, self.levels[WORLD].level, ends[0], ends[1]),
                   WEND_NOT_LOADED);
    wend_status status = WEND_NOT_LOADED;
    // Only the tiles that a path names stay, and what was learnt of the others is not forgotten.
    for (uint32_t round = 0; round < 20 && status == WEND_NOT_LOADED; round++) {
        status = twins_find(&self, WORLD, ends[0], ends[1]);
        wend_residency_def def = {.point_count = 2,
                                  .points = ends,
                                  .tiles = self.agent->tiles,
                                  .tile_count = self.agent->path.tile_count};
        for (uint32_t i = 0; i < def.tile_count; i++)
            tenancy_load(&self.levels[WORLD], def.tiles[i], 0);
        REQUIRE_STATUS(update(&self), WEND_OK);
        tenancy_unload_all(&self.levels[WORLD]);
        tenancy_keep(&self.levels[WORLD], (wend_residency_def){.point_count = 2, .points = ends});
        REQUIRE_STATUS(update(&self), WEND_OK);
    }
    REQUIRE_STATUS(status, WEND_UNREACHABLE);
    twins_free(&self);
}
END_TEST

START_TEST(a_full_room_loses_nothing) {
    twins self = twins_of(estate_random(5), 12, true, 200000 + 40000 * (uint32_t)_i);
    const tenancy* held = &self.levels[WORLD];
    tenancy_load_all(held);
    uint64_t seed = (uint64_t)_i;
    item crates[24] = {0};
    patch places[COUNT_OF(crates)] = {0};
    uint32_t refusals = 0;
    for (uint32_t step = 0; step < 150; step++) {
        uint32_t k = step % COUNT_OF(crates);
        patch at = patch_random(&seed);
        wend_status status = twins_put_obstacle(&self, WORLD, &crates[k].handles[WORLD], at);
        if (status == WEND_OK) {
            REQUIRE_STATUS(twins_put_obstacle(&self, WHOLE, &crates[k].handles[WHOLE], at),
                           WEND_OK);
            places[k] = at;
            continue;
        }
        REQUIRE_STATUS(status, WEND_OUT_OF_MEMORY);
        refusals++;
        self.site = self.baked;
        for (k = 0; k < COUNT_OF(crates); k++)
            if (crates[k].handles->generation)
                estate_add(&self.site, places[k].x, places[k].z, places[k].width, places[k].depth,
                           2);
        twins_compare_at_random(&self, 2, &seed);
    }
    ck_assert_uint_gt(refusals, 10);
    // Tiles that are not loaded give way, and those that find no room are not walked in.
    tenancy_unload_all(held);
    for (uint32_t i = 0; i < 4; i++) twins_block(&self, (patch){-1, 5 + 12.0 * i, 50, 0.1});
    tenancy_load_all(held);
    wend_error error;
    REQUIRE_STATUS(wend_overlay_update(held->level, self.overlays[WORLD], &error),
                   WEND_OUT_OF_MEMORY);
    ck_assert_ptr_nonnull(strstr(error.message, "tile_room"));
    for (uint32_t i = 0; i < 20; i++) {
        wend_vec3 start = estate_place(&self.site, false, 0.7, &seed);
        wend_vec3 goal = {start.x, 0, start.z + (start.z < 24 ? 12.0F : -12.0F)};
        ck_assert_int_ne(twins_find(&self, WORLD, start, goal), WEND_OK);
    }
    twins_free(&self);
}
END_TEST

START_TEST(a_paused_search_minds_changes_but_not_updates) {
    twins self = twins_of((estate){0}, 12, true, 0);
    const tenancy* held = &self.levels[WORLD];
    const wend_vec3 start = {3, 0, 3}, goal = {45, 0, 5};
    twins_block(&self, (patch){22, -1, 4, 30});
    tenancy_load_all(held);
    self.agent->walker.work_slice = 1;
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_PENDING);
    REQUIRE_STATUS(update(&self), WEND_OK);
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING) status = tenant_resume(self.agent, held->level, 1);
    REQUIRE_STATUS(status, WEND_OK);
    tenant_judge(self.agent, &self.site);
    REQUIRE_STATUS(twins_find(&self, WORLD, start, goal), WEND_PENDING);
    twins_block(&self, (patch){40, 40, 1, 1});
    REQUIRE_STATUS(tenant_resume(self.agent, held->level, 1), WEND_STALE_LEVEL);
    self.agent->walker.overlay = self.overlays[WHOLE];
    REQUIRE_STATUS(tenant_find(self.agent, held->level, start, goal), WEND_STALE_LEVEL);
    twins_free(&self);
}
END_TEST

// Its points do not fit in an item, and the caller's go at once.
START_TEST(a_round_influence_is_kept_for_later_tiles) {
    twins self = twins_of((estate){0}, 12, true, 0);
    double points[2 * 60];
    wend_influence_def def = {sizeof def, 60, points, -1, 1, .cost = 50};
    item own = {0};
    for (uint32_t step = 0; step < 2000; step++) {
        uint32_t which = step == 0 ? WHOLE : WORLD;
        for (size_t i = 0; i < 60; i++) {
            points[2 * i] = 24 + 9 * cos((double)i * 0.10471975512);
            points[2 * i + 1] = 24 + 9 * sin((double)i * 0.10471975512);
        }
        const wend_level* level = self.levels[which].level;
        wend_handle* handle = &own.handles[which];
        REQUIRE_STATUS(
            step < 2
                ? wend_overlay_add_influence(level, self.overlays[which], &def, handle, NULL)
                : wend_overlay_move_influence(level, self.overlays[which], *handle, &def, NULL),
            WEND_OK);
    }
    memset(points, 0, sizeof points);
    tenancy_load_all(&self.levels[WORLD]);
    REQUIRE_STATUS(update(&self), WEND_OK);
    REQUIRE_STATUS(twins_compare(&self, (wend_vec3){3, 0, 23}, (wend_vec3){45, 0, 22}), WEND_OK);
    ck_assert_float_gt(self.agent->path.length, 43.5F);
    twins_require_no_seams(&self, 1.01);
    twins_free(&self);
}
END_TEST

START_TEST(the_default_room_holds_what_is_asked_for) {
    estate site = {.has_no_fliers = true};
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 6, NULL)), 0);
    wend_overlay_def def = {sizeof def, .max_obstacles = 128};
    twins self = {.levels[WORLD] = held};
    REQUIRE_STATUS(wend_host_create_overlay(NULL, held.level, &def, &self.overlays[WORLD], NULL),
                   WEND_OK);
    for (uint32_t x = 3; x < ESTATE_SIDE; x += 6)
        for (uint32_t z = 1; z < ESTATE_SIDE; z += 3)
            REQUIRE_STATUS(
                twins_put_obstacle(&self, WORLD, &(wend_handle){0}, (patch){x, z, 0.2, 0.2}),
                WEND_OK);
    wend_host_destroy(self.overlays[WORLD]);
    tenancy_free(&held);
}
END_TEST

START_TEST(an_overlay_is_as_small_for_any_world) {
    size_t sizes[2];
    for (uint32_t i = 0; i < 2; i++) {
        estate site = i ? estate_random(1) : (estate){0};
        tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, i ? 6 : 40, NULL)), 1);
        sizes[i] = wend_overlay_size(held.level, NULL);
        tenancy_free(&held);
    }
    ck_assert_uint_eq(sizes[0], sizes[1]);
    ck_assert(sizes[0] > 0 && sizes[0] <= 1000000);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("overlay room");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, items_hold_while_tiles_come_and_go, 0, 2);
    tcase_add_test(tests, a_way_is_not_promised_through_items_on_unloaded_tiles);
    tcase_add_loop_test(tests, a_full_room_loses_nothing, 0, 3);
    tcase_add_test(tests, a_paused_search_minds_changes_but_not_updates);
    tcase_add_test(tests, a_round_influence_is_kept_for_later_tiles);
    tcase_add_test(tests, the_default_room_holds_what_is_asked_for);
    tcase_add_test(tests, an_overlay_is_as_small_for_any_world);
    return suite;
}
