#include "tests/support/source_triangles.h"

#include "platform/random.h"

#include <math.h>
#include <stdio.h>

wend_error last_warning;

void soup_add_triangle(triangle_soup* soup, wend_vec3 a, wend_vec3 b, wend_vec3 c) {
    REQUIRE(soup->count < MAX_TRIANGLES, "the soup is full");
    wend_vec3* corners = &soup->corners[3 * soup->count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

void soup_add_quad(triangle_soup* soup, wend_vec3 a, wend_vec3 b, wend_vec3 c, wend_vec3 d) {
    soup_add_triangle(soup, a, b, c);
    soup_add_triangle(soup, a, c, d);
}

void soup_add_rectangle(triangle_soup* soup, float x, float z, float width, float depth, float y) {
    soup_add_quad(soup, VEC3(x, y, z), VEC3(x, y, z + depth), VEC3(x + width, y, z + depth),
                  VEC3(x + width, y, z));
}

static wend_vec3 on_spiral(uint32_t segment, double radius) {
    double turns = 2.0 * segment / SPIRAL_SEGMENTS;
    return VEC3(radius * cos(2 * M_PI * turns), 3 * turns, radius * sin(2 * M_PI * turns));
}

void soup_add_spiral(triangle_soup* soup) {
    for (uint32_t i = 0; i < SPIRAL_SEGMENTS; i++)
        soup_add_quad(soup, on_spiral(i, 2), on_spiral(i, 4), on_spiral(i + 1, 4),
                      on_spiral(i + 1, 2));
}

static wend_vec3 on_field(uint32_t x, uint32_t z, uint64_t seed) {
    seed += 100 * x + z;
    return VEC3(2.0 * x - 8, -2 - wendi_random_unit(&seed), 2.0 * z - 8);
}

static wend_vec3 near_to(wend_vec3 point, float reach, uint64_t* seed) {
    point.x += reach * (2 * wendi_random_unit(seed) - 1);
    point.y += reach * (wendi_random_unit(seed) - 0.5F);
    point.z += reach * (2 * wendi_random_unit(seed) - 1);
    return point;
}

void soup_add_landscape(triangle_soup* soup, uint64_t seed) {
    const uint64_t field = seed;
    soup_add_spiral(soup);
    for (uint32_t cell = 0; cell < 64; cell++) {
        uint32_t x = cell % 8, z = cell / 8;
        if (wendi_random_below(&seed, 5) == 0) continue;
        soup_add_quad(soup, on_field(x, z, field), on_field(x + 1, z, field),
                      on_field(x + 1, z + 1, field), on_field(x, z + 1, field));
    }
    for (uint32_t i = 0; i < 20; i++) {
        wend_vec3 first = near_to(VEC3(0, 10, 0), 10, &seed);
        wend_vec3 second = near_to(first, 4, &seed);
        soup_add_triangle(soup, first, second, near_to(first, 4, &seed));
    }
}

wend_status soup_set_ground(const triangle_soup* soup, wend_baker* baker, wend_error* error) {
    wend_ground_def ground = {.struct_size = sizeof ground,
                              .flags = WEND_GROUND_AS_GIVEN | soup->flags};
    return wend_baker_set_ground(baker, &ground, error);
}

wend_status soup_add_to_baker(const triangle_soup* soup, wend_baker* baker, wend_error* error) {
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = soup->corners,
                          .vertex_count = 3 * soup->count,
                          .triangle_count = soup->count,
                          .transform = soup->transform};
    return wend_baker_add_mesh(baker, &mesh, error);
}

static void note_warning(const char* message, void* user) {
    (void)user;
    snprintf(last_warning.message, sizeof last_warning.message, "%s", message);
}

test_blob soup_bake(const triangle_soup* soup, const wend_baker_def* def) {
    wend_baker_def own = def ? *def : (wend_baker_def){.struct_size = sizeof own};
    own.up_axis = soup->up_axis;
    own.warning = note_warning;
    last_warning = (wend_error){0};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(&own, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(soup_set_ground(soup, baker, NULL), WEND_OK);
    REQUIRE_STATUS(soup_add_to_baker(soup, baker, NULL), WEND_OK);
    return test_finish_bake(baker);
}

double distance_between(wend_vec3 a, wend_vec3 b) {
    return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}

static double upward_area(const wend_vec3* at, uint32_t up_axis) {
    double u[3] = {at[1].x - at[0].x, at[1].y - at[0].y, at[1].z - at[0].z};
    double v[3] = {at[2].x - at[0].x, at[2].y - at[0].y, at[2].z - at[0].z};
    return (up_axis == 1 ? u[2] * v[0] - u[0] * v[2] : u[0] * v[1] - u[1] * v[0]) / 2;
}

static void collect(const wend_shape* shape, void* user) {
    floors* level = user;
    shape_list* list = &level->connections;
    if (shape->kind == WEND_DRAW_FLOORS) {
        list = &level->triangles;
        level->area += upward_area(shape->points, level->baked.info.up_axis);
    } else if (shape->kind == WEND_DRAW_WALLS) {
        list = &level->walls;
        level->wall_length += distance_between(shape->points[0], shape->points[1]);
    }
    REQUIRE(list->count < (uint32_t)COUNT_OF(list->items), "too many shapes");
    list->items[list->count++] = *shape;
}

void floors_draw(floors* level) {
    wend_draw_def def = {.struct_size = sizeof def,
                         .kinds = WEND_DRAW_FLOORS | WEND_DRAW_WALLS | WEND_DRAW_CONNECTIONS,
                         .draw = collect,
                         .user = level};
    REQUIRE_STATUS(wend_level_draw(level->baked.level, &def), WEND_OK);
}

floors* floors_of(const triangle_soup* soup) {
    test_blob blob = soup_bake(soup, NULL);
    floors* level = test_allocate(sizeof *level);
    REQUIRE_STATUS(wendi_baked_level_load(blob.bytes, blob.size, &level->baked, NULL), WEND_OK);
    free(blob.bytes);
    floors_draw(level);
    ck_assert_uint_eq(level->triangles.count, level->baked.info.floor_triangles);
    ck_assert_uint_eq(level->connections.count, level->baked.info.connections);
    return level;
}

void floors_free(floors* level) {
    wendi_baked_level_free(&level->baked);
    free(level);
}
