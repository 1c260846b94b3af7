// The ground bake: from triangles or a footprint to the ground's sections.
#ifndef WENDI_BAKE_BAKER_GROUND_H
#define WENDI_BAKE_BAKER_GROUND_H

#include "bake/baker/input.h"

// What the bakes of a level's heights share.
typedef struct wendi_ground_misses {
    wendi_misses links;
    wendi_misses graphs[WENDI_WALK_METHODS];
} wendi_ground_misses;

wendi_lattice wendi_lattice_round(wendi_bounds bounds);

// Warns if it is too coarse for walkers of that height.
void wendi_doubt_lattice(const wendi_bake* bake, const wendi_lattice* lattice, wendi_bounds bounds,
                         double height);

// Widens the header's bounds and narrows its tolerance. WEND_NOT_FOUND if a tile has no floor.
wend_status wendi_bake_ground(const wendi_bake* bake, const wendi_ground_input* input,
                              const wendi_agent_limits* walker, const wendi_ground_misses* misses,
                              const wendi_soup* soup, wendi_header* header,
                              wendi_contents* contents);

#endif
