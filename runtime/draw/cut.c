// Cuts a tile's shapes to its own cell, so that what lies in an apron is drawn once.
#include "runtime/draw/painter.h"
#include "runtime/world/traveller.h"

static void cut_line(const wendi_painter* painter, const wend_vec3* ends, uint32_t id) {
    const wendi_cell_share* share = painter->share;
    wendi_exact from = wendi_exact_at(ends[0]), to = wendi_exact_at(ends[1]);
    double first = 0, last = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double step = to.at[axis] - from.at[axis];
        if (step == 0) continue;
        double low = (share->low.at[axis] - from.at[axis]) / step,
               high = (share->high.at[axis] - from.at[axis]) / step;
        first = wendi_max_f64(first, wendi_min_f64(low, high));
        last = wendi_min_f64(last, wendi_max_f64(low, high));
    }
    if (first >= last || !wendi_share_holds(share, wendi_exact_lerp(from, to, (first + last) / 2)))
        return;
    const wend_vec3 part[2] = {wendi_rounded_vec3(wendi_exact_lerp(from, to, first)),
                               wendi_rounded_vec3(wendi_exact_lerp(from, to, last))};
    wendi_paint_whole(painter, WEND_SHAPE_LINE, part, id);
}

static void cut_triangle(const wendi_painter* painter, const wend_vec3* corners, uint32_t id) {
    wendi_clipped part;
    part.count = 3;
    for (uint32_t k = 0; k < 3; k++) part.points[k] = wendi_exact_at(corners[k]);
    wendi_clip_to_share(painter->share, &part);
    for (uint32_t k = 2; k < part.count; k++) {
        const wend_vec3 piece[3] = {wendi_rounded_vec3(part.points[0]),
                                    wendi_rounded_vec3(part.points[k - 1]),
                                    wendi_rounded_vec3(part.points[k])};
        wendi_paint_whole(painter, WEND_SHAPE_TRIANGLE, piece, id);
    }
}

// Boxes and quads lie along the axes, on the voxels' corners. A quad between two cells is the
// upper one's.
static void cut_block(const wendi_painter* painter, uint32_t type, const wend_vec3* points,
                      uint32_t id) {
    const wendi_cell_share* share = painter->share;
    uint32_t count = type == WEND_SHAPE_BOX ? 2 : 4;
    wendi_exact low = wendi_exact_at(points[0]), high = wendi_exact_at(points[count / 2]);
    double half_voxel = painter->flight->voxel_size / 2;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double first = low.at[axis] + half_voxel,
               last = wendi_max_f64(high.at[axis] - half_voxel, first);
        if (last < share->low.at[axis] || first > share->high.at[axis]) return;
    }
    wend_vec3 part[4];
    for (uint32_t i = 0; i < count; i++)
        part[i] = wendi_rounded_vec3(
            wendi_exact_clamp(wendi_exact_at(points[i]), share->low, share->high));
    wendi_paint_whole(painter, type, part, id);
}

void wendi_paint(const wendi_painter* painter, uint32_t type, const wend_vec3* points,
                 uint32_t id) {
    if (!painter->share || type == WEND_SHAPE_POINT) {
        if (!painter->share || wendi_share_holds(painter->share, wendi_exact_at(*points)))
            wendi_paint_whole(painter, type, points, id);
    } else if (type == WEND_SHAPE_LINE) {
        cut_line(painter, points, id);
    } else if (type == WEND_SHAPE_TRIANGLE) {
        cut_triangle(painter, points, id);
    } else {
        cut_block(painter, type, points, id);
    }
}
