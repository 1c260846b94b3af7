// Convex rooms that cover the floor: NaviGator's, or the cells of a quadtree or a grid.
#ifndef WENDI_FORMAT_GROUND_ROOMS_H
#define WENDI_FORMAT_GROUND_ROOMS_H

#include "runtime/format/blob/sections.h"
#include "runtime/format/ground/floor.h"

enum { WENDI_MAX_ROOM_CORNERS = 24, WENDI_MAX_ROOMS = 1 << 20 };

// Corners are finer than the lattice, so that rounding them leaves no overlap to speak of.
enum { WENDI_ROOM_STEPS_PER_UNIT = 128 };

typedef struct wendi_room_corner {
    uint32_t x, y;
} wendi_room_corner;

// The graph's words begin with a wendi_cell_grid. Then come the starts of lists among the words,
// and the end of the last: each room's nodes, then the rooms that touch each cell of that grid.
enum { WENDI_ROOM_LIST_STARTS = 3 };

// It lies in one layer.
typedef struct wendi_room {
    float centre[2];
    uint32_t triangle;     // of the floor, under the centre
    uint32_t first_corner; // they run counter-clockwise, up to the next room's
} wendi_room;

// From one end to the other, `rooms[0]` is on the left.
typedef struct wendi_room_crossing {
    wendi_room_corner ends[2];
    uint32_t rooms[2];
} wendi_room_crossing;

_Static_assert(sizeof(wendi_room) == 16 && sizeof(wendi_room_crossing) == 24,
               "blob layout changed");

typedef struct wendi_rooms {
    const wendi_room* items;
    const wendi_room_corner* corners;
    const wendi_room_crossing* crossings; // only NaviGator keeps them
    uint32_t count;
    uint32_t corner_count;
    uint32_t crossing_count;
} wendi_rooms;

// Validates the decoded sections of one method, if there are any, and points `rooms` at them.
wend_status wendi_rooms_link(wendi_rooms* rooms, uint32_t method, const wendi_contents* contents,
                             const wendi_floor* floor, wendi_slice* slice, wend_error* error);

static inline uint32_t wendi_room_corner_count(const wendi_rooms* rooms, uint32_t room) {
    return (room + 1 < rooms->count ? rooms->items[room + 1].first_corner : rooms->corner_count) -
           rooms->items[room].first_corner;
}

static inline wendi_xy wendi_room_xy(wendi_room_corner corner) {
    return wendi_xy_scale((wendi_xy){corner.x, corner.y}, 1.0 / WENDI_ROOM_STEPS_PER_UNIT);
}

static inline wendi_xy wendi_room_centre(const wendi_room* room) {
    return (wendi_xy){room->centre[0], room->centre[1]};
}

#endif
