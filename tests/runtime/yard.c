#include "tests/runtime/yard.h"

#include "platform/random.h"

#include <math.h>
#include <string.h>

polygon rectangle(double x, double z, double width, double depth) {
    return (polygon){{x, z, x + width, z, x + width, z + depth, x, z + depth}, 4};
}

polygon regular_polygon(double x, double z, double radius, uint32_t count, double angle) {
    polygon shape = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        shape.points[2 * i] = x + radius * cos(angle + 2 * M_PI * i / count);
        shape.points[2 * i + 1] = z + radius * sin(angle + 2 * M_PI * i / count);
    }
    return shape;
}

polygon turned(polygon shape, double angle) {
    for (double* at = shape.points; at < shape.points + 2 * shape.count; at += 2) {
        double x = at[0];
        at[0] = x * cos(angle) - at[1] * sin(angle);
        at[1] = x * sin(angle) + at[1] * cos(angle);
    }
    return shape;
}

static double side_of(const double* a, const double* b, const double* point) {
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
}

static double distance_to_segment(const double* a, const double* b, const double* point) {
    double x = b[0] - a[0], z = b[1] - a[1];
    double along = ((point[0] - a[0]) * x + (point[1] - a[1]) * z) / (x * x + z * z + 1e-30);
    along = fmin(fmax(along, 0), 1);
    return test_length(a[0] + along * x - point[0], a[1] + along * z - point[1]);
}

double distance_to_sides(const polygon* shape, wend_vec3 from, wend_vec3 to) {
    const double p[2] = {from.x, from.z}, q[2] = {to.x, to.z};
    double least = INFINITY;
    for (uint32_t i = 0; i < shape->count; i++) {
        const double *a = &shape->points[2 * i], *b = &shape->points[2 * ((i + 1) % shape->count)];
        double gap = fmin(fmin(distance_to_segment(a, b, p), distance_to_segment(a, b, q)),
                          fmin(distance_to_segment(p, q, a), distance_to_segment(p, q, b)));
        // A crossing counts as negative, by how deep it goes.
        bool crosses =
            side_of(a, b, p) * side_of(a, b, q) < 0 && side_of(p, q, a) * side_of(p, q, b) < 0;
        least = fmin(least, crosses ? -gap : gap);
    }
    return least;
}

bool is_inside(const polygon* shape, wend_vec3 point) {
    uint32_t lefts = 0;
    for (uint32_t i = 0; i < shape->count; i++)
        lefts += side_of(&shape->points[2 * i], &shape->points[2 * ((i + 1) % shape->count)],
                         (double[]){point.x, point.z}) > 0;
    return lefts == 0 || lefts == shape->count;
}

yard* yard_of_blob(test_blob blob, const wend_overlay_def* def) {
    yard* place = test_allocate(sizeof *place);
    REQUIRE_STATUS(wendi_baked_level_load(blob.bytes, blob.size, &place->baked, NULL), WEND_OK);
    free(blob.bytes);
    size_t bytes = wend_overlay_size(place->baked.level, def);
    place->overlay_block = memset(test_allocate(bytes), 0xA5, bytes);
    REQUIRE_STATUS(wend_overlay_init(place->baked.level, def, place->overlay_block, bytes,
                                     &place->overlay, NULL),
                   WEND_OK);
    bytes = wend_walk_context_size(NULL);
    place->context_block = test_allocate(bytes);
    REQUIRE_STATUS(wend_walk_context_init(NULL, place->context_block, bytes, &place->context, NULL),
                   WEND_OK);
    place->options = (wend_walk_options){
        .struct_size = sizeof place->options, .work_limit = UINT32_MAX, .overlay = place->overlay};
    place->path = (wend_path){.struct_size = sizeof place->path,
                              .point_capacity = YARD_MAX_POINTS,
                              .points = place->points,
                              .details = place->details};
    return place;
}

yard* yard_of_rings(const polygon* rings, uint32_t count, const wend_link_def* link,
                    const wend_overlay_def* def) {
    uint32_t* sizes = test_allocate(count * sizeof *sizes);
    double *points = test_allocate(count * sizeof *rings), *next = points;
    for (uint32_t i = 0; i < count; i++) {
        sizes[i] = rings[i].count;
        memcpy(next, rings[i].points, 2 * sizes[i] * sizeof *next);
        next += 2 * sizes[i];
    }
    wend_footprint_def footprint = {sizeof footprint, count, sizes, points, 0};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_footprint(baker, &footprint, NULL), WEND_OK);
    free(sizes);
    free(points);
    if (link) REQUIRE_STATUS(wend_baker_add_link(baker, link, NULL), WEND_OK);
    return yard_of_blob(test_finish_bake(baker), def);
}

yard* yard_of_quads(const wend_vec3* corners, uint32_t count) {
    wend_vec3* vertices = test_allocate(6 * count * sizeof *vertices);
    for (uint32_t i = 0; i < 6 * count; i++)
        vertices[i] = corners[i / 6 * 4 + (i % 6 < 3 ? i % 6 : (i % 6 - 1) % 4)];
    wend_ground_def ground = {.struct_size = sizeof ground, .flags = WEND_GROUND_AS_GIVEN};
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = vertices,
                          .vertex_count = 6 * count,
                          .triangle_count = 2 * count};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_mesh(baker, &mesh, NULL), WEND_OK);
    free(vertices);
    return yard_of_blob(test_finish_bake(baker), NULL);
}

void yard_free(yard* place) {
    wendi_baked_level_free(&place->baked);
    free(place->overlay_block);
    free(place->context_block);
    free(place);
}

wend_obstacle_def obstacle_of(const polygon* shape, double min_height, double max_height) {
    return (wend_obstacle_def){
        sizeof(wend_obstacle_def), shape->count, shape->points, min_height, max_height, 0, 0};
}

wend_handle yard_add(yard* place, polygon shape) {
    wend_obstacle_def def = obstacle_of(&shape, 0, 2);
    wend_handle handle;
    REQUIRE_STATUS(
        wend_overlay_add_obstacle(place->baked.level, place->overlay, &def, &handle, NULL),
        WEND_OK);
    return handle;
}

wend_status yard_move(yard* place, wend_handle handle, polygon shape) {
    wend_obstacle_def def = obstacle_of(&shape, 0, 2);
    return wend_overlay_move_obstacle(place->baked.level, place->overlay, handle, &def, NULL);
}

wend_status yard_remove(yard* place, wend_handle handle) {
    return wend_overlay_remove(place->baked.level, place->overlay, handle, NULL);
}

wend_status yard_walk(yard* place, wend_vec3 start, wend_vec3 goal, float radius) {
    place->options.radius = radius;
    return wend_walk_find_path(place->baked.level, place->context, start, goal, &place->options,
                               &place->path);
}

wend_status yard_check(yard* place, uint32_t* blocked) {
    return wend_walk_check_path(place->baked.level, &place->path, 0, &place->options, blocked);
}

double yard_clearance(const yard* place, const polygon* shape) {
    double least = INFINITY;
    for (uint32_t i = 1; i < place->path.point_count; i++)
        least = fmin(least, distance_to_sides(shape, place->points[i - 1], place->points[i]));
    return least;
}

uint64_t yard_answers(yard* place, float side) {
    uint64_t seed = 1, sum = 0;
    for (uint32_t i = 0; i < 60; i++) {
        wend_vec3 ends[2] = {{0}};
        for (uint32_t end = 0; end < 2; end++) {
            ends[end].x = side * wendi_random_unit(&seed);
            ends[end].z = side * wendi_random_unit(&seed);
        }
        sum = 31 * sum + yard_walk(place, ends[0], ends[1], 0.2F * (float)(i % 3));
        for (size_t byte = 0; byte < place->path.point_count * sizeof(wend_vec3); byte++)
            sum = 31 * sum + ((const uint8_t*)place->points)[byte];
    }
    return sum;
}
