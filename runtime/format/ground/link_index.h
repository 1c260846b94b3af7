// Finds the links that begin or end near a place. It is derived at load, and an overlay keeps its
// own.
#ifndef WENDI_FORMAT_GROUND_LINK_INDEX_H
#define WENDI_FORMAT_GROUND_LINK_INDEX_H

#include "platform/arena.h"
#include "runtime/format/ground/navmesh.h"

// The bounds on a point's landmark distances, which are known only at its triangle's corners.
typedef struct wendi_bearings {
    wendi_navmesh_landmarks least, most;
} wendi_bearings;

typedef struct wendi_link_exit {
    float x, y;
    uint32_t piece;
    uint32_t next; // in the same cell, or WENDI_NONE
} wendi_link_exit;

// Columns and rows, both ends included. It is empty if `low` is above `high`.
typedef struct wendi_link_box {
    int16_t low[2], high[2];
} wendi_link_box;

typedef struct wendi_link_index {
    wendi_link_exit* exits;        // by link
    wendi_bearings (*bearings)[2]; // by link and end
    uint32_t* next_entries;        // by link: another that begins in the same cell, or WENDI_NONE
    uint32_t (*cells)[2]; // row by row: the first link that begins there, and that ends there
    wendi_link_box* piece_boxes; // round the exits, by piece modulo `cell_count`
    // By area: the least that a link costs for each unit of ground that it passes over.
    float* least_rates;
    uint32_t cell_count; // a power of two, or 0 if there is no room for links
    uint32_t counts[2];  // columns and rows
    double cell_side;
} wendi_link_index;

// They hold for all of the triangle that is within `spread` of the point.
wendi_bearings wendi_bearings_at(const wendi_navmesh* baked, uint32_t triangle, wendi_xy point,
                                 double spread);

wendi_link_index wendi_link_index_lay_out(uint32_t link_capacity, wendi_arena* arena);

// Spreads the cells over the floor's, and empties them.
wend_status wendi_link_index_clear(wendi_link_index* index, const wendi_cell_grid* floor,
                                   wendi_slice* slice);

// Takes a link that was made on the baked navmesh.
void wendi_link_index_measure(wendi_link_index* index, const wendi_navmesh* baked, uint32_t number,
                              const wendi_link* link);

// Takes a link that has been measured.
void wendi_link_index_add(wendi_link_index* index, uint32_t number, const wendi_link* link);

// The nearest column or row.
static inline int16_t wendi_link_grid_line(const wendi_link_index* index, uint32_t axis,
                                           double at) {
    return (int16_t)wendi_min_f64(wendi_max_f64(at / index->cell_side, 0), index->counts[axis] - 1);
}

static inline uint32_t wendi_link_grid_cell(const wendi_link_index* index, int32_t column,
                                            int32_t row) {
    return (uint32_t)row * index->counts[0] + (uint32_t)column;
}

#endif
