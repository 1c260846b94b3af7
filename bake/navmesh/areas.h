// Makes the area mesh, from the floor's own areas and the level's regions.
#ifndef WENDI_BAKE_NAVMESH_AREAS_H
#define WENDI_BAKE_NAVMESH_AREAS_H

#include "bake/navmesh/features.h"

// `ground` has its floor and navmesh. `floor_areas` is by floor triangle, or NULL. Adds no section
// if no floor is marked.
wend_status wendi_add_areas(const wendi_bake* bake, const wendi_ground* ground,
                            const uint8_t* floor_areas, const wendi_features* features,
                            wendi_contents* contents);

#endif
