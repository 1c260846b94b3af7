// Joins treads to their neighbours, trims those that hang over an edge, and agrees on the heights
// of the corners that they share.
#include "bake/raster/heightfield.h"

// The treads that are joined round one corner of the grid. More than four wind up a spiral.
typedef struct fan {
    uint32_t treads[5];
    uint32_t first_corner; // each tread after the first meets the others at its next corner
    uint32_t count;
    bool is_closed;
} fan;

WENDI_INLINE bool can_step(const wendi_raster* raster, const wendi_tread* a, const wendi_tread* b,
                           uint32_t side) {
    int32_t top = wendi_higher(a->top, b->top);
    if (wendi_lower(a->ceiling, b->ceiling) - top < raster->headroom) return false;
    if (top - wendi_lower(a->top, b->top) <= raster->step) return true;
    // A ramp may rise by more than a step in one cell, so compare the heights where they meet.
    int32_t near = a->own_heights[side] - b->own_heights[(side + 3) & 3];
    int32_t far = a->own_heights[(side + 1) & 3] - b->own_heights[(side + 2) & 3];
    return wendi_lower(near, far) <= raster->step && wendi_higher(near, far) >= -raster->step;
}

WENDI_INLINE void link_columns(wendi_heightfield* window, const wendi_column* from,
                               const wendi_column* to, uint32_t side) {
    wendi_tread* treads = window->treads.items;
    uint32_t a_end = from->end_tread, b_end = to->end_tread;
    for (uint32_t a = from->first_tread, b = to->first_tread; a < a_end && b < b_end;) {
        if (can_step(window->raster, &treads[a], &treads[b], side)) {
            treads[a].links[side] = b;
            treads[b++].links[side ^ 2] = a++;
        } else if (treads[a].ceiling < treads[b].ceiling) {
            a++;
        } else {
            b++;
        }
    }
}

static fan find_fan(const wendi_tread* treads, uint32_t tread, uint32_t corner) {
    for (uint32_t i = 0; i < 4 && treads[tread].links[corner]; i++) {
        tread = treads[tread].links[corner];
        corner = (corner + 3) & 3;
    }
    fan found = {.first_corner = corner};
    for (; tread && found.count < 5 && !found.is_closed; corner = (corner + 1) & 3) {
        found.treads[found.count++] = tread;
        tread = treads[tread].links[(corner + 3) & 3];
        found.is_closed = tread == found.treads[0];
    }
    return found;
}

// The usual fan, of four treads, from the one that meets the others at its corner 2.
WENDI_INLINE bool find_closed_fan(const wendi_tread* treads, uint32_t tread, fan* found) {
    uint32_t east = treads[tread].links[1], north = treads[tread].links[2];
    uint32_t across = treads[east].links[2];
    *found = (fan){{across, north, tread, east}, 0, 4, true};
    return across && treads[north].links[1] == across;
}

// A partial tread is a crack if there is floor all round it, and otherwise overhangs an edge. The
// axis of a spiral has no one height, and becomes a hole.
static bool must_drop(const wendi_tread* treads, uint32_t index) {
    const wendi_tread* tread = &treads[index];
    if (tread->closed_corners == 15) return false;
    if (tread->is_partial) return true;
    for (uint32_t corner = 0; corner < 4; corner++)
        if (!(tread->closed_corners >> corner & 1) && tread->links[corner] &&
            tread->links[(corner + 3) & 3] && find_fan(treads, index, corner).count > 4)
            return true;
    return false;
}

static void unlink_tread(wendi_tread* treads, wendi_tread* tread) {
    for (uint32_t side = 0; side < 4; side++) {
        treads[tread->links[side]].links[side ^ 2] = 0;
        tread->links[side] = 0;
    }
}

static void drop_treads(wendi_tread* treads, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        fan round;
        if (find_closed_fan(treads, i, &round))
            for (uint32_t k = 0; k < 4; k++)
                treads[round.treads[k]].closed_corners |= (uint8_t)(1U << k);
        // The tread's other fans start at earlier treads.
        treads[i].is_taken = must_drop(treads, i);
    }
    for (uint32_t i = 1; i < count; i++) {
        treads[i].closed_corners = 0;
        if (treads[i].is_taken) unlink_tread(treads, &treads[i]);
    }
}

WENDI_INLINE void agree_on_corner(wendi_tread* treads, const fan* round) {
    int32_t low = INT32_MAX, high = 0;
    uint32_t corners = 0;
    for (uint32_t i = 0; i < round->count; i++) {
        uint32_t corner = (round->first_corner + i) & 3;
        low = wendi_lower(low, treads[round->treads[i]].own_heights[corner]);
        high = wendi_higher(high, treads[round->treads[i]].own_heights[corner]);
        corners |= 1U << corner;
    }
    int32_t height = (low + high) >> 1, slack = ((high - low) >> 3) * 5;
    for (uint32_t i = 0; i < round->count; i++) {
        uint32_t corner = (round->first_corner + i) & 3;
        wendi_tread* tread = &treads[round->treads[i]];
        tread->heights[corner] = height;
        tread->fans[corner] = (uint8_t)corners;
        tread->slack = wendi_higher(tread->slack, slack);
        tread->closed_corners |= (uint8_t)((uint32_t)round->is_closed << corner);
    }
}

static void agree_on_corners(wendi_tread* treads, uint32_t index) {
    fan closed;
    if (find_closed_fan(treads, index, &closed)) agree_on_corner(treads, &closed);
    for (uint32_t left = treads[index].closed_corners ^ 15U; left; left &= left - 1) {
        uint32_t corner = wendi_lowest_bit(left);
        if (treads[index].fans[corner]) continue;
        fan open = find_fan(treads, index, corner);
        agree_on_corner(treads, &open);
    }
}

// Takes slack a cell further from each riser, so that a flight of stairs can become one ramp. Links
// lead to later treads on sides 1 and 2, so each sweep reads only what it has not yet changed.
static void spread_slack(wendi_tread* treads, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t* links = treads[i].links;
        int32_t ahead = wendi_higher(treads[links[1]].slack, treads[links[2]].slack);
        treads[i].slack = wendi_higher(treads[i].slack, ahead);
    }
    for (uint32_t i = count - 1; i > 0; i--) {
        const uint32_t* links = treads[i].links;
        int32_t behind = wendi_higher(treads[links[0]].slack, treads[links[3]].slack);
        treads[i].slack = wendi_higher(treads[i].slack, behind);
    }
}

void wendi_join_treads(wendi_heightfield* window) {
    wendi_tread* treads = window->treads.items;
    uint32_t count = window->treads.count;
    if (count == 1) return;
    treads[0] = (wendi_tread){0}; // what a missing link leads to
    for (int32_t y = 0; y < window->side; y++) {
        for (int32_t x = 0; x < window->side; x++) {
            const wendi_column* column = wendi_column_at(window, x, y);
            if (column->first_tread == column->end_tread) continue;
            if (x + 1 < window->side) link_columns(window, column, column + 1, 1);
            if (y + 1 < window->side) link_columns(window, column, column + window->side, 2);
        }
    }
    drop_treads(treads, count);
    for (uint32_t i = 1; i < count; i++)
        if (!treads[i].is_taken) agree_on_corners(treads, i);
    spread_slack(treads, count);
}
