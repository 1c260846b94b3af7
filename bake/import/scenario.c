#include "bake/import/scenario.h"

#include "bake/import/common/text.h"

#include <stdlib.h>
#include <string.h>

enum { OPTIMUM_COLUMN = 6, VERSION_1_COLUMNS = 8, VERSION_2_COLUMNS = 9 };

static bool looks_like_row(const wendi_text* text) {
    if (text->field_count < OPTIMUM_COLUMN) return false;
    double ignored = 0;
    for (size_t i = 0; i < OPTIMUM_COLUMN; i++)
        if (!wendi_parse_number(text->fields[i].begin, text->fields[i].end, &ignored)) return false;
    return true;
}

static wend_status read_header(wendi_text* text, size_t* column_count, wend_error* error) {
    wendi_text_next_line(text);
    int32_t version = 0;
    if (text->field_count != 2 || !wendi_text_is(text, 0, "version") ||
        wendi_text_integer(text, 1, "the version", &version, NULL) != WEND_OK ||
        (version != 1 && version != 2))
        return wendi_text_unexpected(text, "the header \"version 1\" or \"version 2\"", error);
    *column_count = version == 1 ? VERSION_1_COLUMNS : VERSION_2_COLUMNS;
    // Taking a row for the name would lose it without a word.
    if (!wendi_text_next_line(text) || looks_like_row(text))
        return wendi_text_unexpected(text, "the map's name", error);
    return WEND_OK;
}

static const char* const column_names[VERSION_2_COLUMNS] = {
    "sx", "sy", "sz", "gx", "gy", "gz", "the optimum", "the ratio", "the last column"};

// `voxels` is for a .3dscen, and `positions` for a .walkscen. The other is NULL.
static wend_status read_row(const wendi_text* text, wendi_scenario_row* voxels,
                            wendi_position_row* positions, wend_error* error) {
    double values[VERSION_2_COLUMNS] = {0};
    for (size_t i = 0; i < text->field_count; i++) {
        if (voxels && i < OPTIMUM_COLUMN)
            WENDI_TRY(wendi_text_integer(text, i, column_names[i],
                                         i < 3 ? &voxels->start[i] : &voxels->goal[i - 3], error));
        else
            WENDI_TRY(wendi_text_real(text, i, column_names[i], &values[i], error));
    }
    if (voxels) voxels->optimum = values[OPTIMUM_COLUMN];
    if (positions) memcpy(positions, values, sizeof *positions);
    return WEND_OK;
}

static wend_status read_rows(wendi_text* text, bool has_voxels, void** rows, size_t* count,
                             wend_error* error) {
    size_t column_count = VERSION_1_COLUMNS;
    size_t row_bytes = has_voxels ? sizeof(wendi_scenario_row) : sizeof(wendi_position_row);
    WENDI_TRY(read_header(text, &column_count, error));
    const char* layout =
        column_count == VERSION_1_COLUMNS
            ? "the 8 values \"sx sy sz gx gy gz optimum ratio\""
            : "version 2's 9 values, \"sx sy sz gx gy gz optimum ratio\" and one more";
    WENDI_TRY(wendi_text_allocate_rows(text, column_count, row_bytes, rows, error));
    while (wendi_text_next_line(text)) {
        void* row = (char*)*rows + row_bytes * (*count)++;
        WENDI_TRY(wendi_text_expect_fields(text, column_count, layout, error));
        WENDI_TRY(read_row(text, has_voxels ? row : NULL, has_voxels ? NULL : row, error));
    }
    return WEND_OK;
}

static wend_status read_file(const char* path, bool has_voxels, void** rows, size_t* count,
                             wend_error* error) {
    *count = 0;
    wendi_text text;
    WENDI_TRY(wendi_text_open(path, &text, error));
    wend_status status = read_rows(&text, has_voxels, rows, count, error);
    wendi_text_close(&text);
    if (status == WEND_OK) return WEND_OK;
    free(*rows);
    *rows = NULL;
    *count = 0;
    return status;
}

wend_status wendi_scenario_read(const char* path, wendi_scenario* scenario, wend_error* error) {
    void* rows = NULL;
    wend_status status = read_file(path, true, &rows, &scenario->row_count, error);
    scenario->rows = rows;
    return status;
}

wend_status wendi_position_rows_read(const char* path, wendi_position_row** rows, size_t* count,
                                     wend_error* error) {
    void* items = NULL;
    wend_status status = read_file(path, false, &items, count, error);
    *rows = items;
    return status;
}

void wendi_scenario_free(wendi_scenario* scenario) {
    free(scenario->rows);
    *scenario = (wendi_scenario){0};
}

wend_vec3 wendi_row_end(const wend_level_info* level, const int32_t voxel[3]) {
    double size = level->voxel_size;
    return (wend_vec3){(float)(level->bounds_min.x + (voxel[0] + 0.5) * size),
                       (float)(level->bounds_min.y + (voxel[1] + 0.5) * size),
                       (float)(level->bounds_min.z + (voxel[2] + 0.5) * size)};
}
