// The flight bake: from voxels, triangles and prefabs to the sections of every flier size.
#ifndef WENDI_BAKE_BAKER_FLIGHT_H
#define WENDI_BAKE_BAKER_FLIGHT_H

#include "bake/baker/input.h"

// Bakes the prefabs with the voxels if the grid is set, and with the soup if not. Widens the
// header's bounds and narrows its tolerance.
wend_status wendi_bake_flight(const wendi_bake* bake, const wendi_flight_input* input,
                              const wendi_soup* soup, wendi_header* header,
                              wendi_contents* contents);

// The bounds may have been set or changed since a prefab was placed.
wend_status wendi_check_placements(const wendi_flight_input* input, wend_error* error);

#endif
