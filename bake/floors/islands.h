// Drops the islands of floor that are too narrow for a foot, or lie inside a solid.
#ifndef WENDI_BAKE_FLOORS_ISLANDS_H
#define WENDI_BAKE_FLOORS_ISLANDS_H

#include "bake/floors/facets.h"
#include "bake/floors/sheet.h"

typedef struct wendi_island_job {
    const wendi_floor_rules* rules;
    const wendi_soup* soup;
    const wendi_shells* shells;
    const wendi_surface* surface;
    const float* middles; // the true height of each triangle's middle
    bool has_buried;      // set if a solid held one
} wendi_island_job;

// False if memory ran out.
bool wendi_drop_islands(wendi_pool* pool, wendi_island_job* job, wendi_sheet* sheet);

#endif
