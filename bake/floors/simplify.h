// Removes the vertices that neither the heights, the walls nor the borders of areas need.
#ifndef WENDI_BAKE_FLOORS_SIMPLIFY_H
#define WENDI_BAKE_FLOORS_SIMPLIFY_H

#include "bake/floors/facets.h"
#include "bake/floors/sheet.h"

wend_status wendi_simplify_sheet(const wendi_bake* bake, const wendi_floor_rules* rules,
                                 wendi_sheet* sheet);

#endif
