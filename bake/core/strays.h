// The bounds of a level that has triangles, less any stray few that lie far from all the rest.
#ifndef WENDI_BAKE_CORE_STRAYS_H
#define WENDI_BAKE_CORE_STRAYS_H

#include "bake/core/parts.h"

wend_status wendi_parts_bounds(const wendi_bake* bake, const wendi_parts* parts,
                               wendi_bounds* bounds);
wendi_bounds wendi_soup_bounds(const wendi_bake* bake, const wendi_soup* soup);

#endif
