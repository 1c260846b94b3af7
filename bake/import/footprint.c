#include "bake/import/footprint.h"

#include "bake/import/common/encoding.h"

#include <stdlib.h>
#include <string.h>

static wend_status read_pair(const wendi_json* node, double pair[2], wend_error* error) {
    return wendi_json_numbers(node, 2, "two numbers, a point on the ground plane", pair, error);
}

static wend_status read_extent(const wendi_json* node, double low[2], double high[2],
                               wend_error* error) {
    static const char* const keys[] = {"width", "height", "origin", NULL};
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    wendi_json origin = wendi_json_member(node, "origin");
    low[0] = low[1] = 0;
    if (origin.value) WENDI_TRY(read_pair(&origin, low, error));
    for (size_t axis = 0; axis < 2; axis++) {
        wendi_json size = wendi_json_member(node, keys[axis]);
        WENDI_TRY(wendi_json_positive(&size, &high[axis], error));
        high[axis] += low[axis];
    }
    return WEND_OK;
}

static wend_status read_min_and_max(const wendi_json* node, double low[2], double high[2],
                                    wend_error* error) {
    static const char* const keys[] = {"min", "max", NULL};
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    wendi_json min = wendi_json_member(node, "min");
    wendi_json max = wendi_json_member(node, "max");
    WENDI_TRY(read_pair(&min, low, error));
    return read_pair(&max, high, error);
}

static wend_status read_rectangle(const wendi_json* node, double* points, wend_error* error) {
    bool has_extent =
        json_object_get(node->value, "width") || json_object_get(node->value, "origin");
    double low[2], high[2];
    WENDI_TRY((has_extent ? read_extent : read_min_and_max)(node, low, high, error));
    if (low[0] >= high[0] || low[1] >= high[1])
        return WENDI_JSON_FAIL(node, error, "it has no area; put max above min on both axes");
    double corners[8] = {low[0], low[1], high[0], low[1], high[0], high[1], low[0], high[1]};
    memcpy(points, corners, sizeof corners);
    return WEND_OK;
}

size_t wendi_ring_size(const json_t* ring) {
    return json_is_object(ring) ? 4 : json_array_size(ring);
}

wend_status wendi_ring_read(const wendi_json* node, double* points, wend_error* error) {
    size_t size = wendi_ring_size(node->value);
    if (size < 3)
        return wendi_json_unexpected(
            node, "a list of three or more points, or a rectangle's \"min\" and \"max\"", error);
    if (json_is_object(node->value)) return read_rectangle(node, points, error);
    for (size_t i = 0; i < size; i++) {
        wendi_json point = wendi_json_item(node, i);
        WENDI_TRY(read_pair(&point, points + 2 * i, error));
    }
    return WEND_OK;
}

static wend_status read_ring(const wendi_json* node, wendi_filed_footprint* footprint,
                             wend_error* error) {
    WENDI_TRY(wendi_ring_read(node, footprint->points + 2 * footprint->point_count, error));
    size_t size = wendi_ring_size(node->value);
    footprint->ring_sizes[footprint->ring_count++] = (uint32_t)size;
    footprint->point_count += size;
    return WEND_OK;
}

wend_status wendi_filed_footprint_read(const wendi_json* node, wendi_filed_footprint* footprint,
                                       wend_error* error) {
    static const char* const keys[] = {"outline", "obstacles", "elevation", NULL};
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    wendi_json outline = wendi_json_member(node, "outline");
    wendi_json obstacles = wendi_json_member(node, "obstacles");
    wendi_json elevation = wendi_json_member(node, "elevation");
    if (obstacles.value && !json_is_array(obstacles.value))
        return wendi_json_unexpected(&obstacles, "a list, [...]", error);
    if (elevation.value && !json_is_number(elevation.value))
        return wendi_json_unexpected(&elevation, "a number", error);
    footprint->elevation = json_number_value(elevation.value);

    size_t obstacle_count = json_array_size(obstacles.value);
    size_t point_count = wendi_ring_size(outline.value);
    for (size_t i = 0; i < obstacle_count; i++)
        point_count += wendi_ring_size(json_array_get(obstacles.value, i));
    footprint->ring_sizes = calloc(obstacle_count + 1, sizeof *footprint->ring_sizes);
    footprint->points = calloc(2 * point_count + 1, sizeof *footprint->points);
    if (!footprint->ring_sizes || !footprint->points)
        return wendi_no_memory_to_read(node->path, error);
    WENDI_TRY(read_ring(&outline, footprint, error));
    for (size_t i = 0; i < obstacle_count; i++) {
        wendi_json obstacle = wendi_json_item(&obstacles, i);
        WENDI_TRY(read_ring(&obstacle, footprint, error));
    }
    return WEND_OK;
}

wend_status wendi_filed_footprint_add(const wendi_filed_footprint* footprint, double scale,
                                      wend_baker* baker, wend_error* error) {
    double* points = calloc(2 * footprint->point_count + 1, sizeof *points);
    if (!points) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for the footprint");
    for (size_t i = 0; i < 2 * footprint->point_count; i++)
        points[i] = footprint->points[i] * scale;
    wend_footprint_def def = {.struct_size = sizeof def,
                              .ring_count = footprint->ring_count,
                              .ring_sizes = footprint->ring_sizes,
                              .points = points,
                              .height = footprint->elevation * scale};
    wend_status status = wend_baker_set_footprint(baker, &def, error);
    free(points);
    return status;
}

void wendi_filed_footprint_free(wendi_filed_footprint* footprint) {
    free(footprint->ring_sizes);
    free(footprint->points);
    *footprint = (wendi_filed_footprint){0};
}
