// The triangles round one vertex of a sheet, and those that could take their place. An edit stays
// within them, so no wall can cross another and no storey can meet another.
#ifndef WENDI_BAKE_FLOORS_STAR_H
#define WENDI_BAKE_FLOORS_STAR_H

#include "bake/floors/sheet.h"

enum { WENDI_MOST_SPOKES = 64 };

typedef struct wendi_star {
    wendi_floor_vertex hub;
    uint32_t spokes[WENDI_MOST_SPOKES];    // the edges that leave it, counter-clockwise
    wendi_spare spares[WENDI_MOST_SPOKES]; // of their triangles
    uint32_t spoke_count;
    // Its neighbours: at a wall, one more than the spokes. The first is repeated after the last.
    uint32_t names[WENDI_MOST_SPOKES + 2];
    wendi_floor_vertex rim[WENDI_MOST_SPOKES + 2];
    uint32_t rim_count;
    // If a wall or a border between areas passes the hub, it runs from this neighbour to the first.
    uint32_t seam;
    bool is_junction; // more such lines meet here
    bool is_level;
    // What wendi_fill_star makes, as indices into the rim: first those on the seam's left.
    wendi_corner_indices fill[WENDI_MOST_SPOKES];
    wendi_spare fill_spares[WENDI_MOST_SPOKES];
} wendi_star;

// False if the vertex has too many spokes.
bool wendi_find_star(const wendi_sheet* sheet, uint32_t hub, wendi_star* star);

// Triangulates the rim without the hub, with the seam as one side. False if that cannot be done.
bool wendi_fill_star(const wendi_sheet* sheet, double tolerance, wendi_star* star);

// The price of an edit is the greatest part that it takes of what a triangle has to spare.

// Sets the fill's spares, if the price is at most 1. It is infinite if a new triangle is steeper
// than both `steepest` and the old ones, as a sliver that stands on its edge is.
double wendi_price_fill(wendi_star* star, double steepest);

// Puts the fill in the star's place.
void wendi_remove_hub(wendi_sheet* sheet, const wendi_star* star);

// Sets the height of a new place for the hub, and the spares that it leaves. The price is infinite
// if a triangle would fold.
double wendi_price_move(const wendi_star* star, wendi_floor_vertex* to, wendi_spare* spares);

#endif
