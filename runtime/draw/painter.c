#include "runtime/draw/painter.h"

#include "runtime/pieces/pieces.h"

static bool is_in_view(const wend_draw_def* def, const wend_vec3* points, uint32_t count) {
    wend_vec3 low = def->view_min, high = def->view_max;
    uint32_t sides_reached = 0;
    for (const wend_vec3* at = points; at < points + count; at++)
        sides_reached |= (at->x >= low.x ? 1U : 0) | (at->x <= high.x ? 2U : 0) |
                         (at->y >= low.y ? 4U : 0) | (at->y <= high.y ? 8U : 0) |
                         (at->z >= low.z ? 16U : 0) | (at->z <= high.z ? 32U : 0);
    return sides_reached == 63;
}

static void hand_over(const wendi_painter* painter, uint32_t type, const wend_vec3* points,
                      uint32_t id) {
    wend_shape shape = {.kind = painter->kind,
                        .type = type,
                        .id = id,
                        .point_count = type == WEND_SHAPE_BOX ? 2 : type + 1};
    for (uint32_t i = 0; i < shape.point_count; i++)
        shape.points[i] = wendi_point_out(painter->rigid, points[i]);
    if (is_in_view(&painter->def, shape.points, shape.point_count))
        painter->def.draw(&shape, painter->def.user);
}

// Each bit of `corner` chooses an end of one axis.
static wend_vec3 corner_of(const wend_vec3 box[2], uint32_t corner) {
    return (wend_vec3){box[corner & 1].x, box[corner >> 1 & 1].y, box[corner >> 2].z};
}

// A piece's box may be turned, so it is drawn as its edges.
void wendi_paint_whole(const wendi_painter* painter, uint32_t type, const wend_vec3* points,
                       uint32_t id) {
    if (!painter->rigid || type != WEND_SHAPE_BOX) {
        hand_over(painter, type, points, id);
        return;
    }
    for (uint32_t corner = 0; corner < 8; corner++)
        for (uint32_t bit = 1; bit < 8; bit *= 2) {
            wend_vec3 ends[2] = {corner_of(points, corner), corner_of(points, corner | bit)};
            if (!(corner & bit)) hand_over(painter, WEND_SHAPE_LINE, ends, id);
        }
}

static wend_vec3 place_of(const wendi_painter* painter, wendi_voxel corner) {
    const wendi_flight* flight = &painter->level->flight;
    float place[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        place[axis] = (float)(flight->corner[axis] + corner.at[axis] * flight->voxel_size);
    return (wend_vec3){place[0], place[1], place[2]};
}

bool wendi_visible_cube(const wendi_painter* painter, wendi_voxel corner, int32_t side,
                        wendi_voxel_box* box) {
    const wendi_octree* tree = &painter->flight->tree;
    if (!wendi_in_bounds(tree, corner)) return false;
    box->low = corner;
    for (uint32_t axis = 0; axis < 3; axis++)
        box->high.at[axis] = wendi_clamp_i32(corner.at[axis] + side, 0, tree->counts[axis]);
    wend_vec3 corners[2] = {place_of(painter, box->low), place_of(painter, box->high)};
    if (!painter->rigid) return is_in_view(&painter->def, corners, 2);
    wend_vec3 placed[8];
    for (uint32_t i = 0; i < 8; i++)
        placed[i] = wendi_point_out(painter->rigid, corner_of(corners, i));
    return is_in_view(&painter->def, placed, 8);
}

void wendi_paint_voxel_box(const wendi_painter* painter, wendi_voxel_box box, uint32_t id) {
    wend_vec3 corners[2] = {place_of(painter, box.low), place_of(painter, box.high)};
    wendi_paint(painter, WEND_SHAPE_BOX, corners, id);
}

void wendi_paint_voxel_face(const wendi_painter* painter, wendi_voxel_box box, uint32_t face,
                            uint32_t id) {
    uint32_t axis = face / 2, is_positive = face & 1;
    uint32_t first = (axis + 2 - is_positive) % 3, second = (axis + 1 + is_positive) % 3;
    wendi_voxel corner = box.low;
    if (is_positive) corner.at[axis] = box.high.at[axis];
    wend_vec3 corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        corner.at[first] = (i == 1 || i == 2 ? box.high : box.low).at[first];
        corner.at[second] = (i >= 2 ? box.high : box.low).at[second];
        corners[i] = place_of(painter, corner);
    }
    wendi_paint(painter, WEND_SHAPE_QUAD, corners, id);
}
