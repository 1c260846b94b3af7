// Finds the narrow places between corners and walls that no side of the navmesh stands for yet.
#ifndef WENDI_WALK_EDIT_GAPS_H
#define WENDI_WALK_EDIT_GAPS_H

#include "runtime/walk/edit/edit.h"

enum { WENDI_GAP_BRANCHES = 64 };

// With its ends as offsets from the corner. Doubles hold their products exactly.
typedef struct wendi_gap_side {
    wendi_xy start, end;
    wendi_side side;
} wendi_gap_side;

typedef struct wendi_gap_search {
    wendi_side wall; // of the gap that was found last
    double fraction; // how far along that the corner's foot is
    wendi_side from;
    wendi_xy corner;
    wendi_xy antipode; // from the corner, in the circumcircle of its triangle
    bool skips_baked_walls;
    uint32_t depth, looks;
    wendi_gap_side stack[WENDI_GAP_BRANCHES];
} wendi_gap_search;

// Above zero if the origin has its foot between two points.
WENDI_INLINE double wendi_foot_within(wendi_xy a, wendi_xy b) {
    return wendi_min_f64(wendi_xy_dot(a, a), wendi_xy_dot(b, b)) - wendi_xy_dot(a, b);
}

// Looks from the corner that `from` starts at, by way of its triangle, whose other corners are at
// those offsets. False if there is surely nothing to find.
WENDI_INLINE bool wendi_begin_gap_search(wendi_gap_search* search, wendi_side from, wendi_xy corner,
                                         wendi_xy start, wendi_xy end) {
    if (wendi_foot_within(start, end) <= 0) return false;
    search->from = from;
    search->corner = corner;
    search->antipode = wendi_antipode(start, end);
    search->stack[0] = (wendi_gap_side){start, end, wendi_next_side(from)};
    search->depth = 1;
    search->looks = 0;
    search->skips_baked_walls = false;
    return true;
}

WENDI_INLINE bool wendi_begin_gap_search_at(wendi_gap_search* search, const wendi_navmesh* mesh,
                                            wendi_side from) {
    wendi_xy corner = wendi_side_start(mesh, from);
    return wendi_begin_gap_search(
        search, from, corner, wendi_xy_sub(wendi_side_end(mesh, from), corner),
        wendi_xy_sub(wendi_side_start(mesh, wendi_previous_side(from)), corner));
}

// False if there are no more.
bool wendi_next_gap(wendi_gap_search* search, const wendi_editor* editor);

// Whether the floor takes more than half a turn round the vertex that a wall starts from. If not,
// `*last` becomes the last side from there.
bool wendi_sticks_out(const wendi_navmesh* mesh, wendi_side wall, wendi_side* last);

// Flips away the sides of a wall's triangles that pass between the wall and a rounded point of it.
// Returns what the wall is then; or WENDI_NONE, with nothing flipped, if they cannot be.
wendi_side wendi_clear_way(wendi_editor* editor, wendi_side wall, wendi_spot spot);

// For the baker. If `vertex` sticks out, splits each wall that it makes a narrow place with, of up
// to that width.
void wendi_refine_corner(wendi_editor* editor, uint32_t vertex, double widest);

#endif
