#include "tests/runtime/estate.h"

#include <math.h>

static double between(uint64_t* seed, double least, double most) {
    return least + (most - least) * wendi_random_unit(seed);
}

void estate_add(estate* site, double x, double z, double width, double depth, double height) {
    REQUIRE(site->box_count < ESTATE_BOXES, "too many boxes");
    site->boxes[site->box_count++] = (wend_box_def){sizeof(wend_box_def), .min = {x, -0.5, z},
                                                    .max = {x + width, height, z + depth}};
}

estate estate_random(uint64_t seed) {
    estate site = {0};
    for (uint32_t i = 0; i < 36; i++) {
        double x = between(&seed, 0, ESTATE_SIDE - 4), z = between(&seed, 0, ESTATE_SIDE - 4);
        double width = i % 6 == 0 ? between(&seed, 8, 20) : between(&seed, 0.3, 4);
        double depth = i % 6 == 1 ? between(&seed, 8, 20) : between(&seed, 0.3, 4);
        estate_add(&site, x, z, fmin(width, ESTATE_SIDE - x), fmin(depth, ESTATE_SIDE - z),
                   between(&seed, 3, 24));
    }
    double x = between(&seed, 2, 30), z = between(&seed, 2, 30);
    for (uint32_t i = 0; i < 4; i++)
        estate_add(&site, x + 12 * (i == 1), z + 12 * (i == 3), i < 2 ? 0.5 : 12.5,
                   i < 2 ? 12.5 : 0.5, 24);
    return site;
}

wend_baker* estate_baker(const estate* site, double tile_size, const wend_baker_def* def) {
    wend_baker* baker;
    REQUIRE_STATUS(wend_baker_create(def, &baker, NULL), WEND_OK);
    wend_flight_def flight = {sizeof flight, .voxel_size = 0.5F, .bounds_min = {0, -0.25, 0},
                              .bounds_max = {ESTATE_SIDE, ESTATE_HEIGHT - 0.25, ESTATE_SIDE}};
    wend_ground_def ground = {sizeof ground, .bounds_min = {0, -2, 0},
                              .bounds_max = {ESTATE_SIDE, 30, ESTATE_SIDE}};
    wend_box_def floor = {sizeof floor, .min = {0, -1, 0}, .max = {ESTATE_SIDE, 0, ESTATE_SIDE}};
    if (!site->has_no_fliers) REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_box(baker, &floor, NULL), WEND_OK);
    for (uint32_t i = 0; i < site->box_count; i++)
        REQUIRE_STATUS(wend_baker_add_box(baker, &site->boxes[i], NULL), WEND_OK);
    wend_world_def world = {sizeof world, .tile_size = tile_size};
    if (tile_size > 0) REQUIRE_STATUS(wend_baker_set_world(baker, &world, NULL), WEND_OK);
    return baker;
}

double estate_distance(wend_vec3 a, wend_vec3 b) {
    return hypot(hypot((double)a.x - b.x, (double)a.z - b.z), (double)a.y - b.y);
}

static double box_gap(const wend_box_def* box, bool flies, wend_vec3 from, wend_vec3 to,
                      double share) {
    const double at[3] = {from.x + share * ((double)to.x - from.x),
                          from.y + share * ((double)to.y - from.y),
                          from.z + share * ((double)to.z - from.z)};
    double square = 0, depth = INFINITY;
    for (uint32_t axis = 0; axis < 3; axis += flies ? 1 : 2) {
        double out = fmax(box->min[axis] - at[axis], at[axis] - box->max[axis]);
        square += out > 0 ? out * out : 0;
        depth = fmin(depth, -out);
    }
    return square > 0 ? sqrt(square) : -depth;
}

// The signed distance to a box is convex along a line.
double estate_gap(const estate* site, bool flies, wend_vec3 from, wend_vec3 to) {
    double least = flies ? fminf(from.y, to.y)
                         : fminf(fminf(fminf(from.x, to.x), fminf(from.z, to.z)),
                                 ESTATE_SIDE - fmaxf(fmaxf(from.x, to.x), fmaxf(from.z, to.z)));
    double half = estate_distance(from, to) / 2;
    for (const wend_box_def* box = site->boxes; box < site->boxes + site->box_count; box++) {
        if (box_gap(box, flies, from, to, 0.5) - half > least) continue;
        double low = 0, high = 1;
        while ((high - low) * half > 1e-5) {
            double third = (high - low) / 3;
            if (box_gap(box, flies, from, to, low + third) <
                box_gap(box, flies, from, to, high - third))
                high -= third;
            else
                low += third;
        }
        least = fmin(least, box_gap(box, flies, from, to, low));
    }
    return least;
}

wend_vec3 estate_place(const estate* site, bool flies, double radius, uint64_t* seed) {
    for (;;) {
        wend_vec3 place = {(float)between(seed, 0, ESTATE_SIDE), 0, 0};
        place.y = flies ? (float)between(seed, 0, ESTATE_HEIGHT - 1) : 0;
        place.z = (float)between(seed, 0, ESTATE_SIDE);
        if (estate_gap(site, flies, place, place) > radius + (flies ? 0.6 : 0.1)) return place;
    }
}

tenancy tenancy_of(test_blob blob, size_t tile_room) {
    wend_level_needs needs = {.struct_size = sizeof needs};
    REQUIRE_STATUS(wend_level_measure(blob.bytes, blob.size, &needs, NULL), WEND_OK);
    size_t bytes = tile_room ? needs.index_bytes + tile_room : needs.level_bytes;
    tenancy held = {blob, NULL, test_allocate(bytes), test_allocate(needs.scratch_bytes),
                    needs.scratch_bytes};
    wend_load_def def = {.struct_size = sizeof def,
                         .blob = blob.bytes,
                         .blob_bytes = blob.size,
                         .level_block = held.block,
                         .level_bytes = bytes,
                         .scratch_block = held.scratch,
                         .scratch_bytes = held.scratch_bytes,
                         .flags = tile_room ? WEND_LOAD_NO_TILES : 0};
    wend_error error = {0};
    REQUIRE(wend_level_load(&def, &held.level, &error) == WEND_OK, "%s", error.message);
    return held;
}

void tenancy_free(tenancy* held) {
    wend_level_unload(held->level);
    free(held->block);
    free(held->scratch);
    free(held->blob.bytes);
}

uint32_t tenancy_load_blob(const tenancy* held, const void* blob, size_t bytes,
                           uint32_t work_slice) {
    wend_tile_def def = {sizeof def, work_slice, blob, bytes, held->scratch, held->scratch_bytes};
    wend_error error = {0};
    wend_level* same;
    uint32_t calls = 1;
    wend_status status = wend_world_load_tile(held->level, &def, &error);
    for (; status == WEND_PENDING; calls++)
        status = wend_level_resume(held->scratch, work_slice, &same, &error);
    REQUIRE(status == WEND_OK, "%s", error.message);
    return calls;
}

uint32_t tenancy_load(const tenancy* held, uint32_t tile, uint32_t work_slice) {
    wend_tile_info info = {.struct_size = sizeof info};
    REQUIRE_STATUS(wend_world_get_tile(held->level, tile, &info), WEND_OK);
    if (info.blob_bytes == 0) return 0;
    return tenancy_load_blob(held, held->blob.bytes + info.blob_offset, info.blob_bytes,
                             work_slice);
}

void tenancy_keep(const tenancy* held, wend_residency_def def) {
    def.struct_size = sizeof def;
    for (;;) {
        uint32_t tile;
        wend_status status = wend_world_next_tile(held->level, &def, &tile);
        if (status == WEND_NOT_FOUND || status == WEND_OUT_OF_MEMORY) return;
        if (status == WEND_PENDING) {
            wend_world_reclaim(held->level);
            continue;
        }
        REQUIRE_STATUS(status, WEND_OK);
        tenancy_load(held, tile, 0);
    }
}

void tenancy_rebake(const tenancy* held, const estate* site, wend_vec3 low, wend_vec3 high) {
    wend_baker* baker = estate_baker(site, 0, NULL);
    REQUIRE_STATUS(
        wend_baker_set_world(baker, &(wend_world_def){sizeof(wend_world_def), .level = held->level},
                             NULL),
        WEND_OK);
    uint32_t tiles[128], count;
    REQUIRE_STATUS(wend_world_find_tiles(held->level, low, high, tiles, COUNT_OF(tiles), &count),
                   WEND_OK);
    ck_assert_uint_le(count, COUNT_OF(tiles));
    for (uint32_t i = 0; i < count; i++) {
        const void* blob;
        size_t bytes;
        REQUIRE_STATUS(wend_baker_bake_tile(baker, tiles[i], &blob, &bytes, NULL), WEND_OK);
        tenancy_load_blob(held, blob, bytes, 50);
    }
    wend_world_reclaim(held->level);
    wend_baker_destroy(baker);
}

tenant* tenant_new(bool flies, float radius) {
    tenant* agent = test_allocate(sizeof *agent);
    agent->flies = flies;
    agent->radius = radius;
    agent->walker.struct_size = sizeof agent->walker;
    agent->flier.struct_size = sizeof agent->flier;
    agent->path = (wend_path){.struct_size = sizeof agent->path,
                              .point_capacity = ESTATE_POINTS,
                              .points = agent->points,
                              .details = flies ? NULL : agent->details,
                              .tiles = agent->tiles,
                              .tile_capacity = COUNT_OF(agent->tiles)};
    REQUIRE_STATUS(flies ? wend_host_create_fly_context(NULL, NULL, &agent->fly_context, NULL)
                         : wend_host_create_walk_context(NULL, NULL, &agent->walk_context, NULL),
                   WEND_OK);
    return agent;
}

void tenant_free(tenant* agent) {
    wend_host_destroy(agent->fly_context);
    wend_host_destroy(agent->walk_context);
    free(agent);
}

wend_status tenant_find(tenant* agent, const wend_level* level, wend_vec3 start, wend_vec3 goal) {
    agent->walker.radius = agent->flier.radius = agent->radius;
    return agent->flies ? wend_fly_find_path(level, agent->fly_context, start, goal, &agent->flier,
                                             &agent->path)
                        : wend_walk_find_path(level, agent->walk_context, start, goal,
                                              &agent->walker, &agent->path);
}

wend_status tenant_resume(tenant* agent, const wend_level* level, uint32_t work_slice) {
    return agent->flies ? wend_fly_resume(level, agent->fly_context, work_slice, &agent->path)
                        : wend_walk_resume(level, agent->walk_context, work_slice, &agent->path);
}

wend_status tenant_reaches(tenant* agent, const wend_level* level, wend_vec3 start,
                           wend_vec3 goal) {
    agent->walker.radius = agent->flier.radius = agent->radius;
    return agent->flies
               ? wend_fly_reachable(level, agent->fly_context, start, goal, &agent->flier)
               : wend_walk_reachable(level, agent->walk_context, start, goal, &agent->walker);
}

double tenant_judge(const tenant* agent, const estate* site) {
    double length = 0;
    for (uint32_t i = 1; i < agent->path.point_count; i++) {
        wend_vec3 from = agent->points[i - 1], to = agent->points[i];
        length += estate_distance(from, to);
        if (!agent->flies && agent->details[i - 1].link) continue;
        double gap = estate_gap(site, agent->flies, from, to);
        REQUIRE(agent->flies ? gap > agent->radius
                             : gap > agent->radius - 0.001 && fabsf(to.y) < 0.15F,
                VEC3_FORMAT " to " VEC3_FORMAT " has %g of room", VEC3_PARTS(from), VEC3_PARTS(to),
                gap);
    }
    REQUIRE(fabs(length - agent->path.length) < 0.01, "%g is not %g", length,
            (double)agent->path.length);
    return length;
}
