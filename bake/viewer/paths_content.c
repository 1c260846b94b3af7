#include "bake/viewer/cells.h"
#include "bake/viewer/content.h"
#include "bake/viewer/shapes.h"

#include <string.h>

// A corridor takes many times the room of its path.
enum { MOST_CORRIDORS = 100 };

// A line for each leg, and a point at each end.
static wend_status read_path(const wendi_text* text, const wendi_page_lattice* lattice,
                             uint32_t row, wendi_shapes* shapes, wend_error* error) {
    if (text->field_count % 3 != 0)
        return wendi_text_unexpected(text, "three values a point, \"x y z x y z ...\", or \"none\"",
                                     error);
    wendi_text value = *text;
    wendi_cells cells = wendi_cells_of(text, ' ');
    int32_t leg[6] = {0};
    for (size_t i = 0; wendi_cells_next(&cells, &value.fields[0]); i++) {
        uint32_t axis = (uint32_t)(i % 3);
        WENDI_TRY(wendi_lattice_read(lattice, axis, &value, 0, &leg[3 + axis], error));
        if (axis < 2) continue;
        if (i > 2) wendi_shapes_add(shapes, WEND_SHAPE_LINE, row, leg);
        if (i == 2 || !cells.at) wendi_shapes_add(shapes, WEND_SHAPE_POINT, row, leg + 3);
        memcpy(leg, leg + 3, 3 * sizeof *leg);
    }
    return WEND_OK;
}

wend_status wendi_content_add_paths(json_t* content, const char* path,
                                    const wendi_baked_level* baked, size_t* path_count,
                                    wend_error* error) {
    wendi_text text;
    WENDI_TRY(wendi_text_open(path, &text, error));
    wendi_page_lattice lattice = wendi_lattice_of(baked);
    wendi_shapes shapes = {0}, corridors = {0};
    wend_status status = WEND_OK;
    uint32_t rows = 0;
    *path_count = 0;
    while (status == WEND_OK && wendi_text_next_line(&text)) {
        rows++;
        if (text.field_count == 1 && wendi_text_is(&text, 0, "none")) continue;
        status = read_path(&text, &lattice, rows, &shapes, error);
        if (status == WEND_OK && *path_count < MOST_CORRIDORS)
            status = wendi_shapes_add_corridor(&corridors, baked, &text, rows, error);
        ++*path_count;
    }
    if (rows == 0) status = wendi_text_unexpected(&text, "a line for each path", error);
    wendi_text_close(&text);
    json_t* paths = json_pack("{sI sI s{} s{}}", "rows", (json_int_t)rows, "solved",
                              (json_int_t)*path_count, "shapes", "corridors");
    status = wendi_shapes_finish(&shapes, status, json_object_get(paths, "shapes"), error);
    status = wendi_shapes_finish(&corridors, status, json_object_get(paths, "corridors"), error);
    json_object_set_new(content, "paths", paths);
    return status;
}
