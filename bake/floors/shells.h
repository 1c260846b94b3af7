// The closed shells among a level's triangles: solids, whose faces mostly point out, and rooms,
// whose faces mostly point in.
#ifndef WENDI_BAKE_FLOORS_SHELLS_H
#define WENDI_BAKE_FLOORS_SHELLS_H

#include "bake/core/parts.h"
#include "platform/bits.h"

typedef struct wendi_shell {
    wendi_bounds bounds;
    bool is_room;
    bool is_inside_out; // its faces that are not flipped point in
} wendi_shell;

typedef struct wendi_shell_face {
    uint32_t shell;  // or WENDI_NONE
    bool is_flipped; // against the rest of its shell
} wendi_shell_face;

typedef struct wendi_shells {
    WENDI_ARRAY(wendi_shell) all;
    uint32_t* faces; // by triangle of the soup: twice its shell plus its flip, or WENDI_NONE
} wendi_shells;

static inline wendi_shell_face wendi_shell_face_of(const wendi_shells* shells, uint32_t triangle) {
    uint32_t face = shells->faces[triangle];
    return (wendi_shell_face){face == WENDI_NONE ? WENDI_NONE : face >> 1, face & 1};
}

// Triangles that follow each other in a part and have one entry of `faces`.
typedef struct wendi_face_run {
    uint32_t end;
    uint32_t face;
} wendi_face_run;

// The same shells as those of all the parts in one soup.
typedef struct wendi_part_shells {
    wendi_shells whole; // without faces
    WENDI_ARRAY(wendi_face_run) runs;
    uint32_t* first_runs; // by part, and one more
} wendi_part_shells;

wend_status wendi_find_part_shells(const wendi_bake* bake, const wendi_parts* parts,
                                   wendi_part_shells* shells);

// These two return false if memory ran out.
bool wendi_shells_of_part(wendi_pool* pool, const wendi_part_shells* all, uint32_t part,
                          wendi_shells* shells);
bool wendi_find_shells(wendi_pool* pool, const wendi_soup* soup, wendi_shells* shells);

// Whether a solid lies on top of a triangle, given the upward part of its normal.
static inline bool wendi_is_underside(const wendi_shells* shells, uint32_t triangle, double up) {
    wendi_shell_face face = wendi_shell_face_of(shells, triangle);
    if (face.shell == WENDI_NONE) return false;
    const wendi_shell* shell = &shells->all.items[face.shell];
    return !shell->is_room && (up < 0) == (face.is_flipped == shell->is_inside_out);
}

static inline bool wendi_shell_encloses(const wendi_shell* outer, const wendi_bounds* inner) {
    return wendi_bounds_hold(&outer->bounds, inner->low) &&
           wendi_bounds_hold(&outer->bounds, inner->high);
}

#endif
