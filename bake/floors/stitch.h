// Rounds the pieces of floor to the lattice, as one mesh.
#ifndef WENDI_BAKE_FLOORS_STITCH_H
#define WENDI_BAKE_FLOORS_STITCH_H

#include "bake/floors/pieces.h"
#include "bake/floors/sheet.h"

// Releases the pieces. A vertex takes the highest floor that meets there, so steps become ramps.
// `middles` gets the height that each triangle's middle had before that.
wend_status wendi_stitch_pieces(const wendi_bake* bake, const wendi_floor_rules* rules,
                                const wendi_floor_pieces* pieces, wendi_sheet* sheet,
                                float** middles);

#endif
