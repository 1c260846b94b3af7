// Finds the narrow places between corners and walls that no side of the navmesh stands for yet.
#ifndef WENDI_WALK_EDIT_GAPS_H
#define WENDI_WALK_EDIT_GAPS_H

#include "runtime/walk/edit/edit.h"

enum { WENDI_GAP_BRANCHES = 64 };

typedef struct wendi_gap_search {
    wendi_side wall; // of the gap that was found last
    double fraction; // how far along that the corner's foot is
    wendi_side from;
    bool skips_baked_walls;
    uint32_t depth, looks;
    wendi_side stack[WENDI_GAP_BRANCHES];
} wendi_gap_search;

// Whether `point` is on the floor's side of the line from `a` to `b`, with its foot between them.
WENDI_INLINE bool wendi_has_foot(wendi_spot a, wendi_spot b, wendi_spot point) {
    int64_t x = b.x - a.x, y = b.y - a.y, out_x = point.x - a.x, out_y = point.y - a.y;
    int64_t along = x * out_x + y * out_y;
    return ((along - 1) | (x * x + y * y - along - 1) | (x * out_y - y * out_x - 1)) >= 0;
}

// Looks from the corner that `from` starts at, by way of its triangle. False if there is surely
// nothing to find.
WENDI_INLINE bool wendi_begin_gap_search(wendi_gap_search* search, const wendi_navmesh* mesh,
                                         wendi_side from) {
    search->from = from;
    search->stack[0] = wendi_next_side(from);
    search->depth = 1;
    search->looks = 0;
    search->skips_baked_walls = false;
    return wendi_has_foot(wendi_side_spot(mesh, wendi_next_side(from)),
                          wendi_side_spot(mesh, wendi_previous_side(from)),
                          wendi_side_spot(mesh, from));
}

// False if there are no more.
bool wendi_next_gap(wendi_gap_search* search, const wendi_editor* editor);

// Whether the floor takes more than half a turn round the vertex that a wall starts from.
bool wendi_sticks_out(const wendi_navmesh* mesh, wendi_side wall);

// Flips away the sides of a wall's triangle that pass between the wall and a rounded point of it.
// Returns what the wall is then; or WENDI_NONE, with nothing flipped, if they cannot be.
wendi_side wendi_clear_way(wendi_editor* editor, wendi_side wall, wendi_spot spot, bool is_trial);

// For the baker. If `vertex` sticks out, splits each wall that it makes a narrow place with, of up
// to that width.
void wendi_refine_corner(wendi_editor* editor, uint32_t vertex, double widest);

#endif
