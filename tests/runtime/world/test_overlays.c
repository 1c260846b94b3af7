// Obstacles, links and regions on a world, against the same on the level baked whole.
#include "tests/runtime/estate.h"

#include <math.h>
#include <string.h>
#include <wend/draw.h>

enum { CLOSED_AREA = 3, DEAR_AREA = 4, ROOMY = 1 << 23 };

// An estate in tiles and whole, each with an overlay.
typedef struct twins {
    estate baked, site; // the second has the obstacles too
    tenancy levels[2];
    wend_overlay* overlays[2];
    tenant* agent;
    wend_filter filter;
    double ratios;
    uint32_t solved, refused;
} twins;

enum { WHOLE, WORLD };

typedef struct item {
    wend_handle handles[2];
} item;

typedef struct patch {
    double x, z, width, depth;
} patch;

static wend_overlay* overlay_of(const wend_level* level, uint32_t tile_room) {
    wend_overlay_def def = {sizeof def, .max_triangles = 4096, .tile_room = tile_room};
    wend_overlay* overlay;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, level, &def, &overlay, NULL), WEND_OK);
    return overlay;
}

static twins twins_of(estate site, double tile_size, bool streams, uint32_t tile_room) {
    site.has_no_fliers = true;
    twins self = {site, site, .agent = tenant_new(false, 0.4F),
                  .filter = {sizeof(wend_filter), .closed_areas = 1 << CLOSED_AREA}};
    for (uint32_t i = 0; i < 2; i++) {
        self.levels[i] = tenancy_of(test_finish_bake(estate_baker(&site, i * tile_size, NULL)),
                                    i && streams ? 1 << 24 : 0);
        self.overlays[i] = overlay_of(self.levels[i].level, tile_room);
    }
    return self;
}

static void twins_free(twins* self) {
    for (uint32_t i = 0; i < 2; i++) {
        wend_host_destroy(self->overlays[i]);
        tenancy_free(&self->levels[i]);
    }
    tenant_free(self->agent);
}

static void outline(patch at, double points[8]) {
    for (size_t i = 0; i < 4; i++) {
        points[2 * i] = at.x + (i == 1 || i == 2) * at.width;
        points[2 * i + 1] = at.z + (i >= 2) * at.depth;
    }
}

// Adds it, or else moves it.
static wend_status put_obstacle(twins* self, uint32_t which, wend_handle* handle, patch at) {
    double points[8];
    outline(at, points);
    wend_obstacle_def def = {sizeof def, 4, points, .min_height = -1, .max_height = 2};
    const wend_level* level = self->levels[which].level;
    return handle->generation
               ? wend_overlay_move_obstacle(level, self->overlays[which], *handle, &def, NULL)
               : wend_overlay_add_obstacle(level, self->overlays[which], &def, handle, NULL);
}

static item block(twins* self, patch at) {
    item made = {0};
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE_STATUS(put_obstacle(self, i, &made.handles[i], at), WEND_OK);
    estate_add(&self->site, at.x, at.z, at.width, at.depth, 2);
    return made;
}

static item paint(twins* self, item own, patch at, uint32_t area) {
    double points[8];
    outline(at, points);
    wend_region_def def = {sizeof def, 4, points, -1, 1, area == DEAR_AREA ? 3 : 1, area};
    for (uint32_t i = 0; i < 2; i++) {
        const wend_level* level = self->levels[i].level;
        wend_handle* handle = &own.handles[i];
        REQUIRE_STATUS(handle->generation
                           ? wend_overlay_move_region(level, self->overlays[i], *handle, &def, NULL)
                           : wend_overlay_add_region(level, self->overlays[i], &def, handle, NULL),
                       WEND_OK);
    }
    self->agent->walker.filter = &self->filter;
    return own;
}

static item join(twins* self, wend_vec3 from, wend_vec3 to, bool is_one_way) {
    wend_link_def def = {
        sizeof def, 7, {from.x, from.y, from.z}, {to.x, to.y, to.z}, .is_one_way = is_one_way};
    item made;
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE_STATUS(wend_overlay_add_link(self->levels[i].level, self->overlays[i], &def,
                                             &made.handles[i], NULL),
                       WEND_OK);
    return made;
}

static void take_away(twins* self, item own) {
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE_STATUS(
            wend_overlay_remove(self->levels[i].level, self->overlays[i], own.handles[i], NULL),
            WEND_OK);
}

static wend_status find(twins* self, uint32_t which, wend_vec3 start, wend_vec3 goal) {
    self->agent->walker.overlay = self->overlays[which];
    return tenant_find(self->agent, self->levels[which].level, start, goal);
}

// The world must give the whole level's verdict, and a path that is clear on both.
static wend_status compare(twins* self, wend_vec3 start, wend_vec3 goal) {
    tenant* agent = self->agent;
    wend_status expected = find(self, WHOLE, start, goal);
    double cost = agent->path.cost;
    wend_status status = find(self, WORLD, start, goal);
    REQUIRE(status == expected, VEC3_FORMAT " to " VEC3_FORMAT " for %g gives %s, and whole %s",
            VEC3_PARTS(start), VEC3_PARTS(goal), (double)agent->radius, wend_status_name(status),
            wend_status_name(expected));
    REQUIRE_STATUS(tenant_reaches(agent, self->levels[WORLD].level, start, goal), expected);
    self->refused += status == WEND_UNREACHABLE;
    if (status != WEND_OK) return status;
    tenant_judge(agent, &self->site);
    for (uint32_t i = 0; i < 2; i++) {
        agent->walker.overlay = self->overlays[i];
        REQUIRE_STATUS(
            wend_walk_check_path(self->levels[i].level, &agent->path, 0, &agent->walker, NULL),
            WEND_OK);
    }
    self->ratios += agent->path.cost / cost;
    self->solved++;
    return status;
}

static void compare_at_random(twins* self, uint32_t count, uint64_t* seed) {
    for (uint32_t i = 0; i < count; i++) {
        float radius = self->agent->radius = 0.35F * (float)(i % 3);
        wend_vec3 start = estate_place(&self->site, false, radius, seed);
        compare(self, start, estate_place(&self->site, false, radius, seed));
    }
}

static void require_no_seams(const twins* self, double most) {
    REQUIRE(self->solved > 0 && self->ratios / self->solved < most,
            "%u paths cost %g of the whole level's", self->solved, self->ratios / self->solved);
}

static patch random_patch(uint64_t* seed) {
    double kind = wendi_random_unit(seed), sizes[4];
    for (uint32_t i = 0; i < 4; i++) sizes[i] = wendi_random_unit(seed);
    return (patch){50 * sizes[0] - 4, 50 * sizes[1] - 4, 0.05 + sizes[2] * (kind < 0.2 ? 25 : 2),
                   0.05 + sizes[3] * (kind > 0.8 ? 25 : 2)};
}

static uint32_t tile_count_of(const tenancy* held) {
    wend_world_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_world_get_info(held->level, &info), WEND_OK);
    return info.tile_count;
}

static void load_all(const tenancy* held) {
    for (uint32_t tile = 0; tile < tile_count_of(held); tile++) tenancy_load(held, tile, 0);
    wend_world_reclaim(held->level);
}

static void unload_all(const tenancy* held) {
    for (uint32_t tile = 0; tile < tile_count_of(held); tile++)
        REQUIRE_STATUS(wend_world_unload_tile(held->level, tile), WEND_OK);
    wend_world_reclaim(held->level);
}

static wend_status update(const twins* self) {
    return wend_overlay_update(self->levels[WORLD].level, self->overlays[WORLD], NULL);
}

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
            if (choice < 0.3) crates[k].at = random_patch(&seed);
            if (choice >= 0.3 && choice < 0.5) crates[k].at.x += choice - 0.1;
            crates[k].is_open ^= choice > 0.8;
            for (uint32_t i = 0; i < 2; i++) {
                if (choice < 0.5)
                    REQUIRE_STATUS(put_obstacle(&self, i, &handles[i], crates[k].at), WEND_OK);
                REQUIRE_STATUS(wend_overlay_set_open(self.levels[i].level, self.overlays[i],
                                                     handles[i], crates[k].is_open, NULL),
                               WEND_OK);
            }
            patch at = crates[k].at;
            if (choice >= 0.5 && choice < 0.6) {
                take_away(&self, crates[k].own);
                memset(&crates[k], 0, sizeof *crates);
            } else if (!crates[k].is_open) {
                estate_add(&self.site, at.x, at.z, at.width, at.depth, 2);
            }
        }
        ck_assert_uint_eq(wend_overlay_revision(self.overlays[WORLD]),
                          wend_overlay_revision(self.overlays[WHOLE]));
        compare_at_random(&self, 30, &seed);
    }
    ck_assert_uint_gt(self.refused, 0);
    require_no_seams(&self, 1.005);
    twins_free(&self);
}
END_TEST

START_TEST(regions_are_closed_and_priced) {
    twins self = twins_of(estate_random((uint64_t)_i + 10), tile_sizes[_i % 4], false, ROOMY);
    uint64_t seed = (uint64_t)_i;
    item regions[12] = {0};
    for (uint32_t round = 0; round < 5; round++) {
        for (uint32_t k = round % 2; k < COUNT_OF(regions); k += round ? 2 : 1) {
            patch at = random_patch(&seed);
            at.width += k % 3 ? 0 : 6;
            at.depth += k % 3 ? 0 : 6;
            regions[k] = paint(&self, regions[k], at, k % 3 ? CLOSED_AREA : DEAR_AREA);
        }
        block(&self, random_patch(&seed));
        compare_at_random(&self, 30, &seed);
    }
    require_no_seams(&self, 1.005);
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
            walls[k] = _i ? paint(&self, (item){0}, parts[k], CLOSED_AREA) : block(&self, parts[k]);
            for (uint32_t size = 0; size < 3 && k > 0; size++) {
                self.agent->radius = 0.25F * (float)size + (size == 1 ? 0.17F : 0);
                bool passes = k == 1 && (_i || size < 2);
                REQUIRE_STATUS(compare(&self, (wend_vec3){3, 0, 44}, (wend_vec3){45, 0, 41}),
                               passes ? WEND_OK : WEND_UNREACHABLE);
                compare(&self, (wend_vec3){(float)x + 1.1F, 0, 25},
                        (wend_vec3){(float)x - 0.6F, 0, 26});
            }
        }
        for (uint32_t k = 0; k < 3; k++) take_away(&self, walls[k]);
    }
    require_no_seams(&self, 1.005);
    twins_free(&self);
}
END_TEST

// The way leaves a tile and comes back, on either side of the wall, by what was one gate.
START_TEST(a_wall_across_a_border_is_rounded_in_the_next_tile) {
    twins self = twins_of((estate){0}, 16, false, 0);
    const patch wall = {-1, 4, border_of(&self) + 6, 0.05};
    if (_i)
        paint(&self, (item){0}, wall, CLOSED_AREA);
    else
        block(&self, wall);
    REQUIRE_STATUS(compare(&self, (wend_vec3){3, 0, 3}, (wend_vec3){3, 0, 5}), WEND_OK);
    require_no_seams(&self, 1.005);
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
        REQUIRE_STATUS(compare(&self, start, goal), WEND_OK);
        patch at = {x + 6 * (i == 3), z + 6 * (i == 1), i < 2 ? 6.4 : 0.4, i < 2 ? 0.4 : 6.4};
        side = _i < 3 ? block(&self, at) : paint(&self, (item){0}, at, CLOSED_AREA);
    }
    REQUIRE_STATUS(compare(&self, start, goal), WEND_UNREACHABLE);
    REQUIRE_STATUS(compare(&self, goal, start), WEND_UNREACHABLE);
    self.agent->walker.flags = WEND_WALK_ALLOW_PARTIAL;
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_PARTIAL);
    tenant_judge(self.agent, &self.site);
    self.agent->walker.flags = 0;
    item way_in =
        join(&self, (wend_vec3){40, 0, 5}, (wend_vec3){goal.x + 2.5F, 0, goal.z - 2}, true);
    REQUIRE_STATUS(compare(&self, start, goal), WEND_OK);
    REQUIRE_STATUS(compare(&self, goal, start), WEND_UNREACHABLE);
    take_away(&self, way_in);
    REQUIRE_STATUS(compare(&self, start, goal), WEND_UNREACHABLE);
    take_away(&self, side);
    self.site.box_count -= _i < 3;
    REQUIRE_STATUS(compare(&self, start, goal), WEND_OK);
    require_no_seams(&self, 1.01);
    twins_free(&self);
}
END_TEST

// The search's first route is a single leg, and it must not then try all the world.
START_TEST(a_goal_that_is_shut_in_beside_the_start_is_soon_refused) {
    twins self = twins_of((estate){0}, 3, false, 0);
    float at = (float)border_of(&self) + 18;
    for (uint32_t i = 0; i < 4; i++)
        block(&self, (patch){at + 1.0 + (i == 3), at + 1.0 + (i == 1), i < 2 ? 1.1 : 0.1,
                             i < 2 ? 0.1 : 1.1});
    self.agent->radius = 0;
    const wend_vec3 start = {at + 0.5F, 0, at + 0.5F}, goal = {at + 1.5F, 0, at + 1.5F};
    REQUIRE_STATUS(find(&self, WORLD, (wend_vec3){1, 0, 1}, start), WEND_OK);
    uint32_t usual = self.agent->path.work;
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_UNREACHABLE);
    ck_assert_uint_lt(self.agent->path.work, 4 * usual);
    twins_free(&self);
}
END_TEST

START_TEST(links_join_any_two_places) {
    twins self = twins_of(estate_random((uint64_t)_i + 20), tile_sizes[_i % 4], false, ROOMY);
    uint64_t seed = (uint64_t)_i;
    block(&self, (patch){-1, 22, 50, 0.5});
    for (uint32_t i = 0; i < 16; i++) {
        wend_vec3 from = estate_place(&self.site, false, 0.1, &seed), to;
        do to = estate_place(&self.site, false, 0.1, &seed);
        while (i % 2 && estate_distance(from, to) > 6);
        join(&self, from, to, i % 3 == 0);
        // An obstacle closes a link, or narrows it.
        if (i % 5 == 4) block(&self, (patch){to.x + (i == 4 ? -0.2 : 0.2), to.z - 0.2, 0.4, 0.4});
        compare_at_random(&self, 12, &seed);
    }
    require_no_seams(&self, 1.005);
    wend_link_def def = {sizeof def, 1, {-9, 0, 5}, {1, 9, 1}, .cost = 1};
    wend_handle handle;
    const wend_level* world = self.levels[WORLD].level;
    REQUIRE_STATUS(wend_overlay_add_link(world, self.overlays[WORLD], &def, &handle, NULL),
                   WEND_BAD_START);
    twins_free(&self);
}
END_TEST

static estate walled(bool has_gap) {
    estate site = {.has_no_fliers = true};
    estate_add(&site, 29.5, -1, 1, has_gap ? 21 : 27, 24);
    estate_add(&site, 29.5, 26, 1, 23, 24);
    return site;
}

START_TEST(items_hold_while_tiles_come_and_go) {
    twins self = twins_of(walled(false), 12, true, 0);
    const tenancy* held = &self.levels[WORLD];
    const wend_vec3 start = {3, 0, 3}, goal = {45, 0, 5};
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_UNREACHABLE);
    block(&self, (patch){10, -1, 1, 40});
    // One link lies within a tile, and the other does not.
    item link = join(&self, (wend_vec3){_i ? 28 : 20, 0, 41}, (wend_vec3){32, 0, 41}, false);
    uint32_t revision = wend_overlay_revision(self.overlays[WORLD]);
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_NOT_LOADED);
    load_all(held);
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_NOT_LOADED);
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
    REQUIRE_STATUS(compare(&self, start, goal), WEND_OK);

    unload_all(held);
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_NOT_LOADED);
    block(&self, (patch){34, 20, 20, 1});
    take_away(&self, link);
    load_all(held);
    REQUIRE_STATUS(update(&self), WEND_OK);
    REQUIRE_STATUS(compare(&self, start, goal), WEND_UNREACHABLE);

    // The gap that a rebake opens is half shut by an obstacle that lay in the wall.
    block(&self, (patch){29, 19, 2, 4});
    estate open = walled(true);
    tenancy_rebake(held, &open, (wend_vec3){29.5F, -1, 20}, (wend_vec3){30.5F, 24, 26});
    self.site.boxes[0] = open.boxes[0];
    ck_assert_int_ne(find(&self, WORLD, start, goal), WEND_OK);
    REQUIRE_STATUS(update(&self), WEND_OK);
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_OK);
    tenant_judge(self.agent, &self.site);
    twins_free(&self);
}
END_TEST

// Nothing is cut yet, so only the tiles can tell.
START_TEST(a_way_is_not_promised_through_items_on_unloaded_tiles) {
    twins self = twins_of((estate){0}, 12, true, 0);
    const wend_vec3 ends[2] = {{6, 0, 6}, {42, 0, 6}};
    tenancy_keep(&self.levels[WORLD], (wend_residency_def){.point_count = 2, .points = ends});
    block(&self, (patch){18, -1, 1, 50});
    self.agent->walker.overlay = self.overlays[WORLD];
    REQUIRE_STATUS(tenant_reaches(self.agent, self.levels[WORLD].level, ends[0], ends[1]),
                   WEND_NOT_LOADED);
    wend_status status = WEND_NOT_LOADED;
    // Only the tiles that a path names stay, and what was learnt of the others is not forgotten.
    for (uint32_t round = 0; round < 20 && status == WEND_NOT_LOADED; round++) {
        status = find(&self, WORLD, ends[0], ends[1]);
        wend_residency_def def = {.point_count = 2,
                                  .points = ends,
                                  .tiles = self.agent->tiles,
                                  .tile_count = self.agent->path.tile_count};
        for (uint32_t i = 0; i < def.tile_count; i++)
            tenancy_load(&self.levels[WORLD], def.tiles[i], 0);
        REQUIRE_STATUS(update(&self), WEND_OK);
        unload_all(&self.levels[WORLD]);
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
    load_all(held);
    uint64_t seed = (uint64_t)_i;
    item crates[24] = {0};
    patch places[COUNT_OF(crates)] = {0};
    uint32_t refusals = 0;
    for (uint32_t step = 0; step < 150; step++) {
        uint32_t k = step % COUNT_OF(crates);
        patch at = random_patch(&seed);
        wend_status status = put_obstacle(&self, WORLD, &crates[k].handles[WORLD], at);
        if (status == WEND_OK) {
            REQUIRE_STATUS(put_obstacle(&self, WHOLE, &crates[k].handles[WHOLE], at), WEND_OK);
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
        compare_at_random(&self, 2, &seed);
    }
    ck_assert_uint_gt(refusals, 10);
    // Tiles that are not loaded give way, and those that find no room are not walked in.
    unload_all(held);
    for (uint32_t i = 0; i < 4; i++) block(&self, (patch){-1, 5 + 12.0 * i, 50, 0.1});
    load_all(held);
    wend_error error;
    REQUIRE_STATUS(wend_overlay_update(held->level, self.overlays[WORLD], &error),
                   WEND_OUT_OF_MEMORY);
    ck_assert_ptr_nonnull(strstr(error.message, "tile_room"));
    for (uint32_t i = 0; i < 20; i++) {
        wend_vec3 start = estate_place(&self.site, false, 0.7, &seed);
        wend_vec3 goal = {start.x, 0, start.z + (start.z < 24 ? 12.0F : -12.0F)};
        ck_assert_int_ne(find(&self, WORLD, start, goal), WEND_OK);
    }
    twins_free(&self);
}
END_TEST

START_TEST(a_paused_search_minds_changes_but_not_updates) {
    twins self = twins_of((estate){0}, 12, true, 0);
    const tenancy* held = &self.levels[WORLD];
    const wend_vec3 start = {3, 0, 3}, goal = {45, 0, 5};
    block(&self, (patch){22, -1, 4, 30});
    load_all(held);
    self.agent->walker.work_slice = 1;
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_PENDING);
    REQUIRE_STATUS(update(&self), WEND_OK);
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING) status = tenant_resume(self.agent, held->level, 1);
    REQUIRE_STATUS(status, WEND_OK);
    tenant_judge(self.agent, &self.site);
    REQUIRE_STATUS(find(&self, WORLD, start, goal), WEND_PENDING);
    block(&self, (patch){40, 40, 1, 1});
    REQUIRE_STATUS(tenant_resume(self.agent, held->level, 1), WEND_STALE_LEVEL);
    self.agent->walker.overlay = self.overlays[WHOLE];
    REQUIRE_STATUS(tenant_find(self.agent, held->level, start, goal), WEND_STALE_LEVEL);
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
    outline((patch){23, -1, 2, 50}, points);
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
    load_all(&self.levels[WORLD]);
    REQUIRE_STATUS(update(&self), WEND_OK);
    REQUIRE_STATUS(compare(&self, (wend_vec3){3, 0, 23}, (wend_vec3){45, 0, 22}), WEND_OK);
    ck_assert_float_gt(self.agent->path.length, 43.5F);
    require_no_seams(&self, 1.01);
    twins_free(&self);
}
END_TEST

START_TEST(points_and_rays_mind_obstacles) {
    twins self = twins_of(estate_random(30), 7.3, false, ROOMY);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 20; i++) block(&self, random_patch(&seed));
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
    block(&self, (patch){8, 8, 20, 1});
    item door = block(&self, (patch){11, 20, 2, 8});
    paint(&self, (item){0}, (patch){9, 30, 20, 10}, DEAR_AREA);
    join(&self, (wend_vec3){3, 0, 3}, (wend_vec3){43, 0, 3}, true);
    join(&self, (wend_vec3){3, 0, 44}, (wend_vec3){8, 0, 44}, true);
    REQUIRE_STATUS(wend_overlay_set_open(self.levels[WORLD].level, self.overlays[WORLD],
                                         door.handles[WORLD], true, NULL),
                   WEND_OK);
    for (uint32_t is_loaded = 2; is_loaded-- > 0; unload_all(&self.levels[WORLD])) {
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

START_TEST(the_default_room_holds_what_is_asked_for) {
    estate site = {.has_no_fliers = true};
    tenancy held = tenancy_of(test_finish_bake(estate_baker(&site, 6, NULL)), 0);
    wend_overlay_def def = {sizeof def, .max_obstacles = 128};
    twins self = {.levels[WORLD] = held};
    REQUIRE_STATUS(wend_host_create_overlay(NULL, held.level, &def, &self.overlays[WORLD], NULL),
                   WEND_OK);
    for (uint32_t x = 3; x < ESTATE_SIDE; x += 6)
        for (uint32_t z = 1; z < ESTATE_SIDE; z += 3)
            REQUIRE_STATUS(put_obstacle(&self, WORLD, &(wend_handle){0}, (patch){x, z, 0.2, 0.2}),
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
    Suite* suite = suite_create("overlays");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, obstacles_come_move_open_and_go, 0, 4);
    tcase_add_loop_test(tests, regions_are_closed_and_priced, 0, 4);
    tcase_add_loop_test(tests, the_one_gap_in_a_wall_is_found, 0, 2);
    tcase_add_loop_test(tests, a_wall_across_a_border_is_rounded_in_the_next_tile, 0, 2);
    tcase_add_loop_test(tests, a_ring_shuts_the_goal_in, 0, 6);
    tcase_add_test(tests, a_goal_that_is_shut_in_beside_the_start_is_soon_refused);
    tcase_add_loop_test(tests, links_join_any_two_places, 0, 4);
    tcase_add_loop_test(tests, items_hold_while_tiles_come_and_go, 0, 2);
    tcase_add_test(tests, a_way_is_not_promised_through_items_on_unloaded_tiles);
    tcase_add_loop_test(tests, a_full_room_loses_nothing, 0, 3);
    tcase_add_test(tests, a_paused_search_minds_changes_but_not_updates);
    tcase_add_test(tests, a_bar_stops_only_the_tall);
    tcase_add_test(tests, a_round_influence_is_kept_for_later_tiles);
    tcase_add_test(tests, points_and_rays_mind_obstacles);
    tcase_add_test(tests, items_are_drawn_once);
    tcase_add_test(tests, the_default_room_holds_what_is_asked_for);
    tcase_add_test(tests, an_overlay_is_as_small_for_any_world);
    return suite;
}
