// A leap takes a way through a run of navmesh triangles at once, by the few corners that can bend
// it.
//
// The run's triangles are numbered in a row, and have no other way on but into dead ends. Its
// corners are those of a narrower strip within it, which lacks the bays in its walls. They are
// listed for each direction, as a way meets them: each replaces one end of the last portal.
#ifndef WENDI_FORMAT_GROUND_LEAPS_H
#define WENDI_FORMAT_GROUND_LEAPS_H

#include "runtime/format/ground/navmesh.h"

enum { WENDI_LONGEST_LEAP = 32, WENDI_LEAP_WIDTH_UNIT = 16 };

typedef struct wendi_leap {
    wendi_side entries[2]; // of its first triangle and its last, one for each direction
    uint32_t first_beside, beside_count; // the triangles of the dead ends off it
    uint32_t first_corner;               // those of direction 1 follow those of 0
    uint16_t corner_count;               // in one direction
    uint16_t width; // of the widest disk that it serves, in WENDI_LEAP_WIDTH_UNIT
} wendi_leap;

_Static_assert(sizeof(wendi_leap) == 24, "blob layout changed");

typedef struct wendi_leaps {
    const wendi_leap* items;
    const uint32_t* corners; // twice the vertex, plus 1 on the left
    // By triangle, or NULL: twice the leap that begins there, plus its direction; else WENDI_NONE.
    const uint32_t* starts;
} wendi_leaps;

// Once the navmesh has been checked.
wend_status wendi_leaps_link(wendi_leaps* leaps, const wendi_contents* contents,
                             const wendi_navmesh* mesh, wendi_slice* slice, wend_error* error);

// The next two take one of `starts`.

WENDI_INLINE const uint32_t* wendi_leap_corners(const wendi_leaps* leaps, uint32_t start) {
    const wendi_leap* leap = &leaps->items[start / 2];
    return leaps->corners + leap->first_corner + (size_t)(start % 2) * leap->corner_count;
}

// The side by which it leaves its last triangle.
WENDI_INLINE wendi_side wendi_leap_exit(const wendi_leaps* leaps, uint32_t start) {
    return leaps->items[start / 2].entries[~start % 2];
}

// The side by which a leap that ends at `exit` leaves one of its triangles, or a 3 for none.
static inline uint32_t wendi_side_toward(const wendi_navmesh* mesh, uint32_t triangle,
                                         wendi_side exit) {
    if (triangle == exit >> 2) return exit & 3;
    uint32_t next = triangle < exit >> 2 ? triangle + 1 : triangle - 1, k = 0;
    while (k < 3 && mesh->triangles[triangle].across[k] >> 2 != next) k++;
    return k;
}

#endif
