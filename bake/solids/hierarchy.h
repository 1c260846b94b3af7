// From bodies to the solids of a blob.
#ifndef WENDI_BAKE_SOLIDS_HIERARCHY_H
#define WENDI_BAKE_SOLIDS_HIERARCHY_H

#include "bake/solids/body.h"

// Adds the sections for a level's own finished body and those placed in it, of which only what is
// within `bounds` need be found. Reorders `placed`.
wend_status wendi_build_solids(const wendi_bake* bake, const wendi_solid_body* own,
                               wendi_placed_bodies* placed, const wendi_bounds* bounds,
                               wendi_contents* contents);

#endif
