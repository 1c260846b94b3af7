#include "tests/runtime/world/twins.h"

wend_overlay* overlay_of(const wend_level* level, uint32_t tile_room) {
    wend_overlay_def def = {sizeof def, .max_triangles = 4096, .tile_room = tile_room};
    wend_overlay* overlay;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, level, &def, &overlay, NULL), WEND_OK);
    return overlay;
}

twins twins_of(estate site, double tile_size, bool streams, uint32_t tile_room) {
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

void twins_free(twins* self) {
    for (uint32_t i = 0; i < 2; i++) {
        wend_host_destroy(self->overlays[i]);
        tenancy_free(&self->levels[i]);
    }
    tenant_free(self->agent);
}

void patch_outline(patch at, double points[8]) {
    for (size_t i = 0; i < 4; i++) {
        points[2 * i] = at.x + (i == 1 || i == 2) * at.width;
        points[2 * i + 1] = at.z + (i >= 2) * at.depth;
    }
}

wend_status twins_put_obstacle(twins* self, uint32_t which, wend_handle* handle, patch at) {
    double points[8];
    patch_outline(at, points);
    wend_obstacle_def def = {sizeof def, 4, points, .min_height = -1, .max_height = 2};
    const wend_level* level = self->levels[which].level;
    return handle->generation
               ? wend_overlay_move_obstacle(level, self->overlays[which], *handle, &def, NULL)
               : wend_overlay_add_obstacle(level, self->overlays[which], &def, handle, NULL);
}

item twins_block(twins* self, patch at) {
    item made = {0};
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE_STATUS(twins_put_obstacle(self, i, &made.handles[i], at), WEND_OK);
    estate_add(&self->site, at.x, at.z, at.width, at.depth, 2);
    return made;
}

item twins_paint(twins* self, item own, patch at, uint32_t area) {
    double points[8];
    patch_outline(at, points);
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

item twins_join(twins* self, wend_vec3 from, wend_vec3 to, bool is_one_way) {
    wend_link_def def = {
        sizeof def, 7, {from.x, from.y, from.z}, {to.x, to.y, to.z}, .is_one_way = is_one_way};
    item made;
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE_STATUS(wend_overlay_add_link(self->levels[i].level, self->overlays[i], &def,
                                             &made.handles[i], NULL),
                       WEND_OK);
    return made;
}

void twins_remove(twins* self, item own) {
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE_STATUS(
            wend_overlay_remove(self->levels[i].level, self->overlays[i], own.handles[i], NULL),
            WEND_OK);
}

wend_status twins_find(twins* self, uint32_t which, wend_vec3 start, wend_vec3 goal) {
    self->agent->walker.overlay = self->overlays[which];
    return tenant_find(self->agent, self->levels[which].level, start, goal);
}

wend_status twins_compare(twins* self, wend_vec3 start, wend_vec3 goal) {
    tenant* agent = self->agent;
    wend_status expected = twins_find(self, WHOLE, start, goal);
    double cost = agent->path.cost;
    wend_status status = twins_find(self, WORLD, start, goal);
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

void twins_compare_at_random(twins* self, uint32_t count, uint64_t* seed) {
    for (uint32_t i = 0; i < count; i++) {
        float radius = self->agent->radius = 0.35F * (float)(i % 3);
        wend_vec3 start = estate_place(&self->site, false, radius, seed);
        twins_compare(self, start, estate_place(&self->site, false, radius, seed));
    }
}

void twins_require_no_seams(const twins* self, double most) {
    REQUIRE(self->solved > 0 && self->ratios / self->solved < most,
            "%u paths cost %g of the whole level's", self->solved, self->ratios / self->solved);
}

patch patch_random(uint64_t* seed) {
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

void tenancy_load_all(const tenancy* held) {
    for (uint32_t tile = 0; tile < tile_count_of(held); tile++) tenancy_load(held, tile, 0);
    wend_world_reclaim(held->level);
}

void tenancy_unload_all(const tenancy* held) {
    for (uint32_t tile = 0; tile < tile_count_of(held); tile++)
        REQUIRE_STATUS(wend_world_unload_tile(held->level, tile), WEND_OK);
    wend_world_reclaim(held->level);
}
