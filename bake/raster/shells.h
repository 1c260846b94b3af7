// The closed shells among a level's triangles: solids, whose faces mostly point out, and rooms,
// whose faces mostly point in.
#ifndef WENDI_BAKE_RASTER_SHELLS_H
#define WENDI_BAKE_RASTER_SHELLS_H

#include "bake/core/soup.h"

typedef struct wendi_shell {
    wendi_bounds bounds;
    bool is_room;
} wendi_shell;

typedef struct wendi_shell_face {
    uint32_t shell;  // or WENDI_NONE
    bool is_flipped; // against the rest of its shell
} wendi_shell_face;

typedef struct wendi_shells {
    WENDI_ARRAY(wendi_shell) all;
    wendi_shell_face* faces; // one for each triangle of the soup
} wendi_shells;

// False if memory ran out.
bool wendi_find_shells(wendi_pool* pool, const wendi_soup* soup, wendi_shells* shells);

static inline bool wendi_shell_encloses(const wendi_shell* outer, const wendi_bounds* inner) {
    return wendi_bounds_hold(&outer->bounds, inner->low) &&
           wendi_bounds_hold(&outer->bounds, inner->high);
}

#endif
