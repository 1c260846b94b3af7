// The public functions that check and keep meshes and boxes.
#include "bake/baker/input.h"

bool wendi_given_bounds(const wendi_flight_input* input, wendi_bounds* bounds) {
    const wendi_grid_record* grid = &input->grid;
    *bounds = input->bounds;
    for (uint32_t axis = 0; axis < 3 && grid->voxel_size > 0; axis++) {
        bounds->low.at[axis] = grid->corner[axis];
        bounds->high.at[axis] = grid->corner[axis] + (double)grid->voxel_size * grid->counts[axis];
    }
    return wendi_longest_side(*bounds) > 0;
}

wend_status wendi_read_bounds(const double min[3], const double max[3], wendi_bounds* bounds,
                              wend_error* error) {
    wendi_bounds given = {{{min[0], min[1], min[2]}}, {{max[0], max[1], max[2]}}};
    bool is_default = wendi_exact_length(given.low) == 0 && wendi_exact_length(given.high) == 0;
    for (uint32_t axis = 0; axis < 3 && !is_default; axis++)
        if (!(min[axis] < max[axis] &&
              fabs(min[axis]) + fabs(max[axis]) <= WENDI_FARTHEST_COORDINATE))
            return WENDI_FAIL(
                error, WEND_BAD_INPUT,
                "the bounds run from %g to %g along %.*s; they must be finite, with min below max",
                min[axis], max[axis], 1, &"xyz"[axis]);
    *bounds = given;
    return WEND_OK;
}

wend_status wendi_check_geometry(const wend_baker* baker, uint64_t triangle_count,
                                 wend_error* error) {
    bool needs_geometry = baker->flight.is_wanted || baker->ground.footprint.points.count == 0;
    if (!needs_geometry || baker->world.given.count > 0 || baker->flight.grid.voxel_size > 0 ||
        triangle_count > 0 || baker->flight.prefabs.placements.count > 0)
        return WEND_OK;
    return WENDI_FAIL(
        error, WEND_BAD_INPUT,
        "there is nothing to bake: no triangle, box or prefab was placed, and no grid was set");
}

wend_status wendi_host_failed(wend_status status, const wend_error* cause, const char* callback,
                              uint32_t item, wend_error* error) {
    if (cause->message[0]) return WENDI_FAIL(error, status, "%s", cause->message);
    return WENDI_FAIL(error, status, "%s failed for number %u", callback, item);
}

wend_status wend_baker_add_mesh(wend_baker* baker, const wend_mesh_def* mesh, wend_error* error) {
    wend_mesh_def known;
    if (!baker || !mesh || !wendi_read_sized(&known, sizeof known, mesh) || known.reserved)
        return WENDI_BAD_CALL(error, "baker or mesh is NULL, or mesh has a wrong struct_size");
    if (baker->flight.grid.voxel_size > 0) return WENDI_BAD_CALL(error, WENDI_EITHER_OR);
    return wendi_soup_add_mesh(&baker->input_pool, &baker->soup, &known, error);
}

wend_status wend_baker_add_box(wend_baker* baker, const wend_box_def* box, wend_error* error) {
    wend_box_def known;
    if (!baker || !box || !wendi_read_sized(&known, sizeof known, box))
        return WENDI_BAD_CALL(error, "baker or box is NULL, or box has a wrong struct_size");
    if (baker->flight.grid.voxel_size > 0) return WENDI_BAD_CALL(error, WENDI_EITHER_OR);
    return wendi_soup_add_box(&baker->input_pool, &baker->soup, &known, error);
}
