// The public functions that check and keep the voxels and the settings for fliers.
#include "bake/baker/input.h"
#include "bake/baker/voxel_grid.h"

_Static_assert(WEND_MAX_VOXELS_PER_SIDE == WENDI_MAX_SIDE, "the public limit is the format's");

wend_status wend_baker_set_grid(wend_baker* baker, const wend_grid_def* grid, wend_error* error) {
    wend_grid_def known;
    if (!baker || !grid || !wendi_read_sized(&known, sizeof known, grid))
        return WENDI_BAD_CALL(error, "baker or grid is NULL, or grid has a wrong struct_size");
    if (baker->flight.grid.voxel_size > 0) return WENDI_BAD_CALL(error, "the grid is already set");
    if (baker->soup.triangles.count > 0) return WENDI_BAD_CALL(error, WENDI_EITHER_OR);
    wendi_grid_record record = {.voxel_size = known.voxel_size == 0 ? 1 : known.voxel_size};
    memcpy(record.counts, known.voxel_counts, sizeof record.counts);
    memcpy(record.corner, known.corner, sizeof record.corner);
    WENDI_TRY(wendi_check_grid(&record, error));
    baker->flight.is_wanted = true;
    baker->flight.grid = record;
    baker->flight.listed_are_free = known.listed_are_free != 0;
    return WEND_OK;
}

static wend_status add_radius(wendi_flight_input* flight, float radius, wend_error* error) {
    if (!(radius >= 0 && isfinite(radius)))
        return WENDI_FAIL(error, WEND_BAD_INPUT, "a flier's radius is %g; it must be 0 or more",
                          radius);
    uint32_t at = 0;
    while (at < flight->size_count && flight->radii[at] < radius) at++;
    if (at < flight->size_count && flight->radii[at] == radius) return WEND_OK;
    if (flight->size_count == WEND_MAX_FLIER_SIZES)
        return WENDI_FAIL(error, WEND_BAD_INPUT, "a level has at most %d flier radii besides 0",
                          WEND_MAX_FLIER_SIZES - 1);
    memmove(&flight->radii[at + 1], &flight->radii[at],
            (flight->size_count++ - at) * sizeof radius);
    flight->radii[at] = radius;
    return WEND_OK;
}

wend_status wend_baker_set_flight(wend_baker* baker, const wend_flight_def* flight,
                                  wend_error* error) {
    wend_flight_def known;
    if (!baker || !wendi_read_sized(&known, sizeof known, flight) ||
        (!known.radii && known.radius_count))
        return WENDI_BAD_CALL(error, "baker or radii is NULL, or flight has a wrong struct_size");
    if (known.voxel_size != 0 && !(known.voxel_size >= 1e-6F && known.voxel_size <= 1e6F))
        return wendi_check_grid(&(wendi_grid_record){.voxel_size = known.voxel_size}, error);
    wendi_flight_input changed = baker->flight;
    changed.voxel_size = known.voxel_size;
    WENDI_TRY(wendi_read_bounds(known.bounds_min, known.bounds_max, &changed.bounds, error));
    changed.is_wanted = true;
    changed.size_count = 1;
    for (size_t i = 0; i < known.radius_count; i++)
        WENDI_TRY(add_radius(&changed, known.radii[i], error));
    baker->flight = changed;
    return WEND_OK;
}

wend_status wend_baker_add_seed(wend_baker* baker, const double point[3], wend_error* error) {
    if (!baker || !point) return WENDI_BAD_CALL(error, "baker or point is NULL");
    if (!isfinite(point[0] + point[1] + point[2]))
        return WENDI_FAIL(error, WEND_BAD_INPUT, "the seed point (%g, %g, %g) is not finite",
                          point[0], point[1], point[2]);
    return WENDI_PUSH(&baker->input_pool, baker->flight.seeds,
                      (wendi_exact){{point[0], point[1], point[2]}})
               ? WEND_OK
               : wendi_no_room(error);
}

static wendi_voxel inner_voxel(wend_voxel voxel) {
    return (wendi_voxel){{(int32_t)voxel.x, (int32_t)voxel.y, (int32_t)voxel.z}};
}

wend_status wend_baker_add_voxels(wend_baker* baker, const wend_voxel* voxels, size_t count,
                                  wend_error* error) {
    if (!baker || (!voxels && count)) return WENDI_BAD_CALL(error, "baker or voxels is NULL");
    if (baker->flight.grid.voxel_size == 0)
        return WENDI_BAD_CALL(error, "call wend_baker_set_grid before adding voxels");
    const int32_t* counts = baker->flight.grid.counts;
    for (size_t i = 0; i < count; i++)
        if (voxels[i].x >= (uint32_t)counts[0] || voxels[i].y >= (uint32_t)counts[1] ||
            voxels[i].z >= (uint32_t)counts[2])
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "voxel (%u, %u, %u) is outside the grid of %d x %d x %d", voxels[i].x,
                              voxels[i].y, voxels[i].z, counts[0], counts[1], counts[2]);
    // The first pass only makes the blocks, so that running out of memory adds no voxel.
    for (uint32_t pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < count; i++) {
            wendi_voxel voxel = inner_voxel(voxels[i]);
            wendi_block* block = wendi_voxel_set_block(&baker->input_pool, &baker->flight.voxels,
                                                       wendi_block_key(voxel));
            if (!block) return wendi_no_room(error);
            if (pass == 1) wendi_block_add(block, wendi_block_index(voxel));
        }
    return WEND_OK;
}
