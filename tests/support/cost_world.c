#include "tests/support/cost_world.h"

#include "platform/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <wend/bake.h>

// Each region has about the square of this to itself.
#define PITCH 4.5

static wend_error error;

static void must(wend_status status) {
    if (status == WEND_OK) return;
    fprintf(stderr, "cost world: %s\n", error.message);
    abort();
}

static void* zeroed(size_t bytes) {
    void* block = calloc(1, bytes + 1);
    if (!block) abort();
    return block;
}

static double within(double low, double high, uint64_t* seed) {
    return low + (high - low) * wendi_random_unit(seed);
}

static cost_shape oblong(cost_point centre, double length, double width, double angle,
                         double rate) {
    cost_shape shape = {.count = 4, .rate = rate};
    for (uint32_t i = 0; i < 4; i++) {
        double u = (i == 1 || i == 2 ? length : -length) / 2, v = (i < 2 ? -width : width) / 2;
        shape.corners[i] = (cost_point){centre.x + u * cos(angle) - v * sin(angle),
                                        centre.z + u * sin(angle) + v * cos(angle)};
    }
    return shape;
}

static cost_shape blot(cost_point centre, double rate, uint64_t* seed) {
    cost_shape shape = {.count = 3 + wendi_random_below(seed, 5), .rate = rate};
    double turn = within(0, 7, seed), size = within(0.3, 0.7, seed) * PITCH;
    for (uint32_t i = 0; i < shape.count; i++) {
        double angle = turn + 6.283185307 * i / shape.count, reach = size * within(0.5, 1, seed);
        shape.corners[i] =
            (cost_point){centre.x + reach * cos(angle), centre.z + reach * sin(angle)};
    }
    return shape;
}

static cost_shape make_region(cost_world_kind kind, double side, uint32_t index, uint64_t* seed) {
    static const double rates[] = {1.5, 2, 3, 5, 10, 100};
    double rate = rates[wendi_random_below(seed, 6)];
    cost_point centre = {within(0, side, seed), within(0, side, seed)};
    uint32_t columns = (uint32_t)(side / PITCH + 0.5), row = index / columns;
    if (kind == COST_WORLD_TILES)
        return oblong((cost_point){(index % columns + 0.5) * PITCH, (row + 0.5) * PITCH}, PITCH,
                      PITCH, 0, wendi_random_below(seed, 2) ? rate : 1);
    if (kind == COST_WORLD_TOWN && index % 25 == 0)
        return oblong(centre, 12 * PITCH, 2, within(0, 7, seed), 0.5);
    return blot(centre, kind == COST_WORLD_TOWN && index % 4 == 1 ? INFINITY : rate, seed);
}

wend_region_def cost_world_region(const cost_shape* shape) {
    bool is_closed = shape->rate == INFINITY;
    return (wend_region_def){sizeof(wend_region_def),
                             shape->count,
                             &shape->corners->x,
                             -1,
                             1,
                             is_closed ? 1 : (float)shape->rate,
                             is_closed ? COST_WORLD_CLOSED : 1};
}

static void bake(cost_world* world, uint32_t in_play) {
    uint32_t walls = in_play & COST_WORLD_WALLS ? 0 : world->count - world->region_count;
    uint32_t* sizes = zeroed((walls + 1) * sizeof *sizes);
    cost_point* points = zeroed(4 * sizeof *points * (walls + 1));
    cost_shape outline =
        oblong((cost_point){world->side / 2, world->side / 2}, world->side, world->side, 0, 0);
    for (uint32_t i = 0; i < 4 * (walls + 1); i++) {
        sizes[i / 4] = 4;
        points[i] =
            (i < 4 ? &outline : &world->shapes[world->region_count + i / 4 - 1])->corners[i % 4];
    }
    wend_baker* baker;
    wend_footprint_def floor = {sizeof floor, walls + 1, sizes, &points->x, 0};
    must(wend_baker_create(NULL, &baker, &error));
    must(wend_baker_set_footprint(baker, &floor, &error));
    for (uint32_t i = 0; i < world->region_count && !(in_play & COST_WORLD_REGIONS); i++) {
        wend_region_def region = cost_world_region(&world->shapes[i]);
        must(wend_baker_add_region(baker, &region, &error));
    }
    wend_load_def load = {.struct_size = sizeof load};
    wend_level_needs needs = {.struct_size = sizeof needs};
    must(wend_baker_bake(baker, &load.blob, &load.blob_bytes, &error));
    must(wend_level_measure(load.blob, load.blob_bytes, &needs, &error));
    load.level_block = world->blocks[0] = zeroed(load.level_bytes = (size_t)needs.level_bytes);
    load.scratch_block = zeroed(load.scratch_bytes = (size_t)needs.scratch_bytes);
    must(wend_level_load(&load, &world->level, &error));
    wend_baker_destroy(baker);
    free(load.scratch_block);
    free(points);
    free(sizes);
}

static void play(cost_world* world, uint32_t in_play) {
    wend_overlay_def def = {.struct_size = sizeof def,
                            .max_obstacles = world->count - world->region_count + 1,
                            .max_influences = world->region_count};
    size_t bytes = wend_overlay_size(world->level, &def);
    world->blocks[1] = zeroed(bytes);
    must(wend_overlay_init(world->level, &def, world->blocks[1], bytes, &world->overlay, &error));
    for (uint32_t i = 0; i < world->count; i++) {
        const cost_shape* shape = &world->shapes[i];
        wend_region_def region = cost_world_region(shape);
        wend_obstacle_def wall = {sizeof wall, shape->count, region.points, -1, 1, 0, 0};
        if (shape->rate > 0 && in_play & COST_WORLD_REGIONS)
            must(wend_overlay_add_region(world->level, world->overlay, &region, &world->handles[i],
                                         &error));
        if (shape->rate == 0 && in_play & COST_WORLD_WALLS)
            must(wend_overlay_add_obstacle(world->level, world->overlay, &wall, &world->handles[i],
                                           &error));
    }
}

cost_world* cost_world_new(cost_world_kind kind, uint32_t region_count, uint32_t in_play,
                           uint64_t seed) {
    cost_world* world = zeroed(sizeof *world);
    *world = (cost_world){
        .side = ceil(sqrt(region_count)) * PITCH,
        .count = region_count + (kind == COST_WORLD_TOWN ? region_count / 5 : 0),
        .region_count = region_count,
        .filter = {.struct_size = sizeof world->filter, .closed_areas = 1U << COST_WORLD_CLOSED}};
    world->shapes = zeroed(world->count * sizeof *world->shapes);
    world->handles = zeroed(world->count * sizeof *world->handles);
    for (uint32_t i = 0; i < region_count; i++)
        world->shapes[i] = make_region(kind, world->side, i, &seed);
    for (uint32_t i = region_count; i < world->count; i++) {
        cost_point centre = {within(0, world->side, &seed), within(0, world->side, &seed)};
        double length = within(2, 8, &seed), width = within(0.2, 4, &seed);
        world->shapes[i] = oblong(centre, length, width, within(0, 7, &seed), 0);
    }
    bake(world, in_play);
    if (in_play) play(world, in_play);
    return world;
}

void cost_world_free(cost_world* world) {
    free(world->blocks[0]);
    free(world->blocks[1]);
    free(world->handles);
    free(world->shapes);
    free(world);
}

cost_point cost_world_place(const cost_world* world, const cost_oracle* oracle, uint64_t* seed) {
    for (;;) {
        cost_point at;
        at.x = (float)within(0, world->side, seed);
        at.z = (float)within(0, world->side, seed);
        double sum = 0;
        for (uint32_t i = 0; i < 4; i++)
            sum += cost_oracle_price(
                oracle, at,
                (cost_point){at.x + (i & 1 ? 0.02 : -0.02), at.z + (i & 2 ? 0.02 : -0.02)});
        if (sum < INFINITY) return at;
    }
}

double cost_world_price(const cost_oracle* oracle, const wend_path* path) {
    double cost = 0;
    for (const wend_vec3* at = path->points; at + 1 < path->points + path->point_count; at++)
        cost +=
            cost_oracle_price(oracle, (cost_point){at->x, at->z}, (cost_point){at[1].x, at[1].z});
    return cost;
}
