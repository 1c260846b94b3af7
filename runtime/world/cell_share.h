// A cell's share of space. Shares do not overlap, and together they have no end.
#ifndef WENDI_WORLD_CELL_SHARE_H
#define WENDI_WORLD_CELL_SHARE_H

#include "runtime/format/world/tiling.h"
#include "runtime/walk/edit/obstacle_shape.h"

typedef struct wendi_cell_share {
    wendi_exact low, high;
} wendi_cell_share;

static inline wendi_cell_share wendi_share_of(const wendi_tiling* tiling, wendi_cell cell,
                                              double margin) {
    wendi_exact corner = wendi_cell_corner_of(tiling, cell);
    wendi_cell_share share;
    for (uint32_t axis = 0; axis < 3; axis++) {
        bool is_last = cell.at[axis] + 1 == tiling->counts[axis];
        share.low.at[axis] = cell.at[axis] == 0 ? -INFINITY : corner.at[axis] - margin;
        share.high.at[axis] = is_last ? INFINITY : corner.at[axis] + tiling->side + margin;
    }
    return share;
}

static inline bool wendi_share_holds(const wendi_cell_share* share, wendi_exact point) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(point.at[axis] >= share->low.at[axis] && point.at[axis] < share->high.at[axis]))
            return false;
    return true;
}

static inline void wendi_clip_to_share(const wendi_cell_share* share, wendi_clipped* polygon) {
    for (uint32_t face = 0; face < 6; face++) {
        wendi_exact normal = {{0, 0, 0}};
        normal.at[face / 2] = face & 1 ? -1 : 1;
        double least = face & 1 ? -share->high.at[face / 2] : share->low.at[face / 2];
        if (least > -INFINITY) wendi_clip(polygon, normal, least);
    }
}

#endif
