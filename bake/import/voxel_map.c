#include "bake/import/voxel_map.h"

#include "bake/import/common/text.h"

#include <stdlib.h>

static wend_status read_header(wendi_text* text, wend_grid_def* grid, wend_error* error) {
    static const char* const names[] = {"the size in x", "the size in y", "the size in z"};
    const char* layout = "the header \"voxel X Y Z\" or \"rev_voxel X Y Z\"";
    wendi_text_next_line(text);
    WENDI_TRY(wendi_text_expect_fields(text, 4, layout, error));
    *grid = (wend_grid_def){.struct_size = sizeof *grid,
                            .voxel_size = 1,
                            .listed_are_free = wendi_text_is(text, 0, "rev_voxel")};
    if (!grid->listed_are_free && !wendi_text_is(text, 0, "voxel"))
        return wendi_text_unexpected(text, layout, error);
    for (size_t axis = 0; axis < 3; axis++) {
        int32_t count = 0;
        WENDI_TRY(wendi_text_integer(text, axis + 1, names[axis], &count, error));
        if (count < 1 || count > WEND_MAX_VOXELS_PER_SIDE)
            return WENDI_TEXT_FAIL(text, error, "%s is %d, but must be from 1 to %d", names[axis],
                                   count, WEND_MAX_VOXELS_PER_SIDE);
        grid->voxel_counts[axis] = (uint32_t)count;
    }
    return WEND_OK;
}

static wend_status read_voxel(const wendi_text* text, const wend_grid_def* grid, wend_voxel* voxel,
                              wend_error* error) {
    static const char* const names[] = {"x", "y", "z"};
    WENDI_TRY(wendi_text_expect_fields(text, 3, "the 3 values \"x y z\"", error));
    int32_t at[3] = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        WENDI_TRY(wendi_text_integer(text, axis, names[axis], &at[axis], error));
        if (at[axis] < 0 || (uint32_t)at[axis] >= grid->voxel_counts[axis])
            return WENDI_TEXT_FAIL(text, error, "%s is %d, outside the header's range of 0 to %u",
                                   names[axis], at[axis], grid->voxel_counts[axis] - 1);
    }
    *voxel = (wend_voxel){(uint32_t)at[0], (uint32_t)at[1], (uint32_t)at[2]};
    return WEND_OK;
}

static wend_status read_map(wendi_text* text, wendi_voxel_map* map, wend_error* error) {
    WENDI_TRY(read_header(text, &map->grid, error));
    void* rows = NULL;
    WENDI_TRY(wendi_text_allocate_rows(text, 3, sizeof *map->voxels, &rows, error));
    map->voxels = rows;
    while (wendi_text_next_line(text))
        WENDI_TRY(read_voxel(text, &map->grid, &map->voxels[map->voxel_count++], error));
    return WEND_OK;
}

wend_status wendi_voxel_map_read(const char* path, wendi_voxel_map* map, wend_error* error) {
    *map = (wendi_voxel_map){0};
    wendi_text text;
    WENDI_TRY(wendi_text_open(path, &text, error));
    wend_status status = read_map(&text, map, error);
    wendi_text_close(&text);
    if (status != WEND_OK) wendi_voxel_map_free(map);
    return status;
}

void wendi_voxel_map_free(wendi_voxel_map* map) {
    free(map->voxels);
    *map = (wendi_voxel_map){0};
}
