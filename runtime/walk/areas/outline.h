// Where a region's border lies on the floor.
#ifndef WENDI_WALK_AREAS_OUTLINE_H
#define WENDI_WALK_AREAS_OUTLINE_H

#include "runtime/walk/areas/regions.h"

// Cuts along the outline, on each floor within the heights, and where a slope leaves those.
void wendi_cut_region(wendi_area_editor* self, const wendi_ground* ground,
                      const wendi_region* region, wendi_region_box box);

// Whether the outline winds round a point.
bool wendi_region_surrounds(const wendi_ground* ground, const wendi_region* region, wendi_xy point);

#endif
