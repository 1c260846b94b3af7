// The ground bake: from triangles or a footprint to the ground's sections.
#ifndef WENDI_BAKE_BAKER_GROUND_H
#define WENDI_BAKE_BAKER_GROUND_H

#include "bake/baker/input.h"

// What the bakes of a level's heights share.
typedef struct wendi_ground_misses {
    wendi_misses links;
    wendi_misses graphs[WENDI_WALK_METHODS];
} wendi_ground_misses;

// Widens the header's bounds and narrows its tolerance.
wend_status wendi_bake_ground(const wendi_bake* bake, const wendi_ground_input* input,
                              const wendi_agent_limits* walker, const wendi_ground_misses* misses,
                              const wendi_soup* soup, wendi_header* header,
                              wendi_contents* contents);

#endif
