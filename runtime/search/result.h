// Fills a caller's wend_path.
#ifndef WENDI_RESULT_H
#define WENDI_RESULT_H

#include "platform/sized.h"

#include <math.h>
#include <wend/base.h>

// The size of the first release's wend_path, which stays valid as the struct grows.
#define WENDI_FIRST_PATH_BYTES (offsetof(wend_path, details) + sizeof(wend_point_detail*))

// Empties the caller's result, and copies its buffers into one that is safe to fill.
static inline bool wendi_open_result(wend_path* result, wend_path* path) {
    if (!wendi_is_sized(path) || path->struct_size < WENDI_FIRST_PATH_BYTES) return false;
    *result = (wend_path){
        .point_capacity = path->point_capacity, .points = path->points, .details = path->details};
    if (path->struct_size >= sizeof *path) result->pieces = path->pieces;
    if (path->struct_size >= offsetof(wend_path, pieces) && path->tiles) {
        result->tiles = path->tiles;
        result->tile_capacity = path->tile_capacity;
    }
    wendi_write_sized(path, result, sizeof *result);
    return result->points || result->point_capacity == 0;
}

// Whether a path that the caller gives can be read. After WEND_OUT_OF_POINTS its count is past its
// buffer, while one that the caller drew may name no capacity.
static inline bool wendi_holds_route(const wend_path* path) {
    return wendi_is_sized(path) && path->struct_size >= WENDI_FIRST_PATH_BYTES && path->points &&
           path->point_count > 0 &&
           (path->point_capacity == 0 || path->point_count <= path->point_capacity);
}

static inline bool wendi_is_same_place(wend_vec3 a, wend_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Counts the point even if there is no room for it.
static inline void wendi_add_point(wend_path* path, wend_vec3 point, wend_point_detail detail) {
    if (path->point_count < path->point_capacity) {
        path->points[path->point_count] = point;
        if (path->details) path->details[path->point_count] = detail;
        if (path->pieces) path->pieces[path->point_count] = (wend_handle){0};
    }
    path->point_count++;
}

static inline void wendi_set_path_piece(wend_path* path, wend_handle piece) {
    for (uint32_t i = 0; path->pieces && i < path->point_count && i < path->point_capacity; i++)
        path->pieces[i] = piece;
}

static inline float wendi_length_of(const wend_path* path) {
    double length = 0;
    for (uint32_t i = 1; i < path->point_count; i++) {
        wend_vec3 a = path->points[i - 1], b = path->points[i];
        double x = (double)a.x - b.x, y = (double)a.y - b.y, z = (double)a.z - b.z;
        length += sqrt(x * x + y * y + z * z);
    }
    return (float)length;
}

// Measures a path through the air, and hands it to the caller.
static inline wend_status wendi_close_result(wend_path* result, wend_path* path) {
    bool fits = result->point_count <= result->point_capacity;
    if (fits) result->cost = result->length = wendi_length_of(result);
    wendi_write_sized(path, result, sizeof *result);
    return fits ? WEND_OK : WEND_OUT_OF_POINTS;
}

#endif
