#include "runtime/format/ground/axis.h"

#include "platform/error.h"

static bool is_on_lattice(float value) {
    return value >= 0 && value <= WENDI_LATTICE_SIDE;
}

static bool arc_is_sound(const wendi_axis* axis, const wendi_navmesh* mesh, uint32_t index) {
    uint32_t next = wendi_arc_next(axis, index);
    wendi_side wall = wendi_arc_site(axis, index) & ~WENDI_CORNER;
    return wendi_arc_node(axis, index) < axis->node_count && next < axis->arc_count &&
           wendi_arc_node(axis, next) == wendi_arc_node(axis, index ^ 1) &&
           wall >> 2 < mesh->triangle_count && (wall & 3) != 3 &&
           wendi_across(mesh, wall) == WENDI_NONE;
}

static wend_status mismatch(wend_error* error) {
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the medial axis does not match the navmesh");
}

wend_status wendi_axis_check_sliced(const wendi_axis* axis, const wendi_navmesh* mesh,
                                    uint32_t floor_triangle_count, wendi_slice* slice,
                                    wend_error* error) {
    if (axis->arc_count % 2 || axis->arc_count >= 1U << 29 ||
        axis->entry_count != mesh->vertex_count)
        return mismatch(error);
    WENDI_PASS(slice, i, axis->entry_count, WENDI_LOAD_INDEX_CYCLES) {
        uint32_t entry = wendi_index_at(axis->entries, i);
        if (entry != WENDI_NONE && entry >= axis->arc_count) return mismatch(error);
    }
    WENDI_PASS(slice, i, axis->node_count, WENDI_LOAD_AXIS_NODE_CYCLES) {
        wendi_axis_node node = wendi_axis_node_at(axis, i);
        if (!is_on_lattice(node.x) || !is_on_lattice(node.y) ||
            node.floor_triangle >= floor_triangle_count)
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "node %u of the medial axis is malformed",
                              i);
    }
    WENDI_PASS(slice, i, axis->arc_count, WENDI_LOAD_AXIS_ARC_CYCLES) {
        if (!arc_is_sound(axis, mesh, i))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "arc %u of the medial axis is malformed",
                              i);
    }
    return WEND_OK;
}
