#include "bake/import/trips.h"

#include "platform/error.h"

#include <stdlib.h>

wend_status wendi_trips_allocate(size_t count, wendi_trips* trips, wend_error* error) {
    *trips = (wendi_trips){calloc(count + 1, sizeof *trips->items), count};
    if (trips->items) return WEND_OK;
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for %zu rows", count);
}

wend_status wendi_trips_read(const char* path, const wendi_baked_level* baked, wendi_trips* trips,
                             wend_error* error) {
    *trips = (wendi_trips){0};
    wendi_position_row* rows = NULL;
    size_t count = 0;
    WENDI_TRY(wendi_position_rows_read(path, &rows, &count, error));
    wend_status status = wendi_trips_allocate(count, trips, error);
    for (size_t i = 0; status == WEND_OK && i < count; i++)
        trips->items[i] = (wendi_trip){wendi_level_point(baked, rows[i].start),
                                       wendi_level_point(baked, rows[i].goal), rows[i].optimum};
    free(rows);
    return status;
}

wend_status wendi_trips_of_voxels(const wendi_scenario* scenario, const wend_level_info* info,
                                  wendi_trips* trips, wend_error* error) {
    WENDI_TRY(wendi_trips_allocate(scenario->row_count, trips, error));
    for (size_t i = 0; i < trips->count; i++) {
        const wendi_scenario_row* row = &scenario->rows[i];
        trips->items[i] =
            (wendi_trip){wendi_row_end(info, row->start), wendi_row_end(info, row->goal),
                         row->optimum * info->voxel_size};
    }
    return WEND_OK;
}
