#include "bake/import/placement.h"

#include <math.h>
#include <string.h>

wend_status wendi_point_read(const wendi_json* node, void* point, wend_error* error) {
    return wendi_json_numbers(node, 3, "three numbers, [x, y, z]", point, error);
}

static wend_status read_matrix(const wendi_json* node, wendi_transform* transform,
                               wend_error* error) {
    double m[16] = {[15] = 1};
    size_t count = json_array_size(node->value) == 16 ? 16 : 12;
    WENDI_TRY(wendi_json_numbers(node, count, "12 or 16 numbers, row by row", m, error));
    if (m[12] != 0 || m[13] != 0 || m[14] != 0 || m[15] != 1)
        return WENDI_JSON_FAIL(node, error,
                               "the last row is not 0, 0, 0, 1; write the matrix row by row, with "
                               "the position in the last column");
    memcpy(transform->m, m, sizeof transform->m);
    return WEND_OK;
}

static wend_status read_scale(const wendi_json* node, wendi_transform* transform,
                              wend_error* error) {
    const char* wanted = "a number or [x, y, z], none of them 0";
    double all = json_number_value(node->value);
    double scale[3] = {all, all, all};
    if (!json_is_number(node->value)) WENDI_TRY(wendi_json_numbers(node, 3, wanted, scale, error));
    if (scale[0] == 0 || scale[1] == 0 || scale[2] == 0)
        return wendi_json_unexpected(node, wanted, error);
    *transform = wendi_transform_scaling(scale[0], scale[1], scale[2]);
    return WEND_OK;
}

static wend_status add_rotation(const wendi_json* node, wendi_transform* transform,
                                wend_error* error) {
    const char* wanted = "degrees about [x, y, z], or a unit quaternion [x, y, z, w]";
    double q[4] = {0};
    size_t count = json_array_size(node->value) == 4 ? 4 : 3;
    WENDI_TRY(wendi_json_numbers(node, count, wanted, q, error));
    if (count == 3) {
        for (size_t axis = 0; axis < 3; axis++)
            *transform = wendi_transform_then(transform->m, wendi_transform_turn(axis, q[axis]).m);
        return WEND_OK;
    }
    // Loose enough for two decimals, and tight enough to catch an axis with an angle.
    if (fabs(hypot(hypot(q[0], q[1]), hypot(q[2], q[3])) - 1) > 0.02)
        return wendi_json_unexpected(node, wanted, error);
    *transform = wendi_transform_then(transform->m, wendi_transform_quaternion(q).m);
    return WEND_OK;
}

wend_status wendi_placement_read(const wendi_json* object, wendi_transform* transform,
                                 wend_error* error) {
    wendi_json position = wendi_json_member(object, "position");
    wendi_json rotation = wendi_json_member(object, "rotation");
    wendi_json scale = wendi_json_member(object, "scale");
    wendi_json matrix = wendi_json_member(object, "matrix");
    if (matrix.value && (position.value || rotation.value || scale.value))
        return WENDI_JSON_FAIL(object, error,
                               "give either a matrix, or position, rotation and scale");
    if (matrix.value) return read_matrix(&matrix, transform, error);
    *transform = wendi_transform_scaling(1, 1, 1);
    if (scale.value) WENDI_TRY(read_scale(&scale, transform, error));
    if (rotation.value) WENDI_TRY(add_rotation(&rotation, transform, error));
    double offset[3] = {0};
    if (position.value) WENDI_TRY(wendi_point_read(&position, offset, error));
    *transform = wendi_transform_moved(*transform, offset, 1);
    return WEND_OK;
}
