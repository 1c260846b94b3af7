#include "runtime/format/ground/floor.h"

#include "platform/error.h"

static bool has_side(const wendi_floor* floor, uint32_t index, uint32_t from, uint32_t to,
                     uint32_t neighbour) {
    for (uint32_t k = 0; k < 3; k++)
        if (wendi_floor_corner(floor, index, k) == from &&
            wendi_floor_corner(floor, index, wendi_next_corner(k)) == to)
            return wendi_floor_neighbour(floor, index, k) == neighbour;
    return false;
}

static bool triangle_is_sound(const wendi_floor* floor, uint32_t index) {
    wendi_floor_triangle triangle = wendi_floor_triangle_at(floor, index);
    const uint32_t* corners = triangle.corners;
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t next = triangle.neighbours[k];
        if (corners[k] >= floor->vertex_count) return false;
        if (next != WENDI_NONE &&
            (next >= floor->triangle_count ||
             !has_side(floor, next, corners[wendi_next_corner(k)], corners[k], index)))
            return false;
    }
    const wendi_floor_vertex* vertices = floor->vertices;
    return triangle.layer < floor->layer_count &&
           wendi_turn(vertices[corners[0]].spot, vertices[corners[1]].spot,
                      vertices[corners[2]].spot) > 0;
}

static wend_status malformed_grid(wend_error* error) {
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the floor's grid is malformed");
}

static wend_status check_cells(const wendi_floor* floor, wendi_slice* slice, wend_error* error) {
    uint32_t cells = floor->grid.counts[0] * floor->grid.counts[1];
    WENDI_PASS(slice, cell, cells, WENDI_LOAD_INDEX_CYCLES) {
        if (wendi_cell_start(floor, cell) > wendi_cell_start(floor, cell + 1))
            return malformed_grid(error);
    }
    WENDI_PASS(slice, i, floor->cell_triangle_count, WENDI_LOAD_INDEX_CYCLES) {
        if (wendi_cell_triangle(floor, i) >= floor->triangle_count) return malformed_grid(error);
    }
    return wendi_cell_start(floor, cells) == floor->cell_triangle_count ? WEND_OK
                                                                        : malformed_grid(error);
}

wend_status wendi_floor_check(const wendi_floor* floor, wendi_slice* slice, wend_error* error) {
    WENDI_PASS(slice, i, floor->triangle_count, WENDI_LOAD_FLOOR_TRIANGLE_CYCLES) {
        if (!triangle_is_sound(floor, i))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "floor triangle %u of %u is malformed", i,
                              floor->triangle_count);
    }
    return check_cells(floor, slice, error);
}
